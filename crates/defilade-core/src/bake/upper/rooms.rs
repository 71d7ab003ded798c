//! Every floor of each column, walkable or not, with the space over it.

use super::floors::UpperFloors;
use crate::{
    bake::{BlockedBy, lanes::LANES, output::Output, rules::Rules},
    grid::Cell,
    parallel,
    terrain::Headroom,
};

/// For each row of the plan, with the reason that each floor is blocked.
pub(super) struct Rooms(Vec<(Vec<Headroom>, Vec<BlockedBy>)>);

impl Rooms {
    /// `storeys` has one for each of the upper floors.
    pub(super) fn new(output: &Output, upper: &UpperFloors, storeys: &[u16]) -> Self {
        let rows = output.choice.floors.rows;
        Self(parallel::map(rows.len(), |y| {
            let count = rows[y].tiers.iter().map(|tier| tier.present().count_ones() as usize).sum();
            let (mut rooms, mut reasons) = (Vec::with_capacity(count), Vec::with_capacity(count));
            let mut dealt = upper.row(y).peekable();
            let mut tiers = Vec::new();
            for (block, places) in rows[y].blocks() {
                tiers.clear();
                tiers.extend(
                    places.rev().map(|place| (place, output.reasons_of(y, place).to_array())),
                );
                for lane in 0..LANES {
                    let x = (block * LANES + lane) as u16;
                    for &(place, why) in
                        tiers.iter().filter(|tier| tier.1[lane] != BlockedBy::NoFloor)
                    {
                        let tier = &rows[y].tiers[place];
                        let is_it = |&floor: &usize| {
                            upper.floors[floor].x == x
                                && upper.details[floor].place as usize == place
                        };
                        let is_chosen = output.kept[y][place].chosen >> lane & 1 == 1;
                        rooms.push(Headroom {
                            x,
                            storey: dealt
                                .next_if(is_it)
                                .map(|floor| storeys[floor])
                                .or(is_chosen.then_some(0)),
                            ground: output.ground_of(tier, lane),
                            blocker: tier.blocker[lane],
                            ceiling: tier.ceiling[lane],
                        });
                        reasons.push(why[lane]);
                    }
                }
            }
            (rooms, reasons)
        }))
    }

    /// Why a unit at a height cannot step into a column, and the ground and the blocker that a storey should show
    /// there. `None` if the ground drops away.
    pub(super) fn in_the_way(
        &mut self,
        column: Cell,
        height: f32,
        storey: u16,
        rules: &Rules,
    ) -> Option<(BlockedBy, [f32; 2])> {
        let (rooms, reasons) = &mut self.0[column.y as usize];
        let first = rooms.partition_point(|room| i32::from(room.x) < column.x);
        let count = rooms[first..].partition_point(|room| i32::from(room.x) == column.x);
        let (rooms, reasons) = (&mut rooms[first..][..count], &reasons[first..][..count]);

        let below = rooms.partition_point(|room| room.ground < height + rules.headroom);
        let shown = match below.checked_sub(1) {
            Some(near)
                if rooms[near].ground >= height - rules.climb - rules.step
                    && reasons[near] != BlockedBy::Nothing =>
            {
                Some(near)
            }
            Some(near)
                if rooms[near].ceiling > height + rules.step
                    && rooms[near].ground + rooms[near].blocker <= height + rules.step =>
            {
                return None;
            }
            None if count == 0 => return None,
            _ => None,
        };
        // The cell may have shown another floor of its column.
        for (place, room) in rooms.iter_mut().enumerate() {
            if room.storey == Some(storey) || (room.storey.is_none() && shown == Some(place)) {
                room.storey = (shown == Some(place)).then_some(storey);
            }
        }
        Some(shown.map_or((BlockedBy::Object, [height, rules.headroom]), |place| {
            (reasons[place], [rooms[place].ground, rooms[place].blocker])
        }))
    }

    pub(super) fn into_headroom(self) -> Vec<Vec<Headroom>> {
        let in_order = |(mut rooms, _): (Vec<Headroom>, _)| {
            // A floor that paint has made may be anywhere in its column.
            if !rooms.is_sorted_by_key(|room| (room.x, room.ground)) {
                rooms.sort_by(|a, b| a.x.cmp(&b.x).then(a.ground.total_cmp(&b.ground)));
            }
            rooms
        };
        self.0.into_iter().map(in_order).collect()
    }
}
