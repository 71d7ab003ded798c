//! With no seeder, tells the play area from roofs, props and the tops of walls.
//!
//! People play between walls, and what they do not play on mostly ends in a drop. So each connected floor is
//! weighed: its area, times the share of its border that is wall. The top of a sealed arena has walls too, and is
//! told by lying under the sky, above a walled floor that is not much smaller.

use super::{BlockedBy, rules::HAIR};
use crate::{
    grid::{BitGrid, Cell, Layer, Run, Runs},
    terrain::Terrain,
};

/// A floor with at least this share of the greatest weight is in the play area.
const LEAST_SHARE: f64 = 0.1;
/// A floor with no wall at all counts as having this share of them.
const LEAST_WALLS: f64 = 0.02;

/// In metres. A wall that is lower is a parapet, and says no more than a drop does.
const WALL_HEIGHT: f32 = 1.5;
/// A roof is on average so many metres above a floor that has at least this share of its area.
const ROOF_HEIGHT: f64 = 2.0;
const SHARE_UNDER_ROOF: f64 = 0.25;
/// Only so many of the largest floors are tried as the one under a roof.
const MOST_COMPARED: usize = 64;

#[derive(Clone, Copy, Default)]
struct Tally {
    cells: u32,
    /// Sides of cells.
    walls: u32,
    drops: u32,
    /// The sum of the cells' heights, and how many have a ceiling.
    heights: f64,
    covered: u32,
}

impl Tally {
    fn walled(&self) -> f64 {
        f64::from(self.walls) / f64::from(self.walls + self.drops)
    }

    fn weight(&self) -> f64 {
        f64::from(self.cells) * self.walled().max(LEAST_WALLS)
    }

    fn is_roof_over(&self, other: &Self) -> bool {
        let height = |tally: &Self| tally.heights / f64::from(tally.cells);
        self.covered < self.cells / 4
            && other.walled() >= 0.5
            && f64::from(other.cells) >= SHARE_UNDER_ROOF * f64::from(self.cells)
            && height(self) > height(other) + ROOF_HEIGHT
    }
}

/// The floors that are not in the play area, if there are any. A rise of more than `step` metres is a wall.
pub(super) fn set_aside(
    terrain: &Terrain,
    blocked_by: &Layer<BlockedBy>,
    step: f32,
) -> Option<BitGrid> {
    let walkable = terrain.walkable();
    let storeys = terrain.storeys();
    let floors = Runs::side_components(walkable).over_seams(storeys);
    if floors.count() < 2 {
        return None;
    }

    let mut tallies = vec![Tally::default(); floors.count()];
    for (run, floor) in floors.runs() {
        let tally = &mut tallies[floor];
        tally.cells += run.len();
        tally.heights +=
            f64::from(terrain.ground_height(run.cell(run.len() as usize / 2)).unwrap_or(0.0))
                * f64::from(run.len());
        let mut count = |cell: Cell, side: usize| match storeys.step(cell, side) {
            next if walkable.get(next) => {}
            next if is_wall(terrain, blocked_by, [cell, next], step) => tally.walls += 1,
            _ => tally.drops += 1,
        };
        count(run.cell(0), 2);
        count(run.cell(run.len() as usize - 1), 0);
        for (side, y) in [(1, run.y + 1), (3, run.y.wrapping_sub(1))] {
            if usize::from(y) >= walkable.size().height() {
                run.cells().for_each(|cell| count(cell, side));
                continue;
            }
            let open_ends =
                walkable.gaps_within(Run { y, ..run }).map(|gap| Run { y: run.y, ..gap });
            open_ends.flat_map(Run::cells).for_each(|cell| count(cell, side));
        }
    }

    let least = LEAST_SHARE * tallies.iter().map(Tally::weight).fold(0.0, f64::max);
    let mut is_played = Vec::from_iter(tallies.iter().map(|tally| tally.weight() >= least));
    let mut weighty = Vec::from_iter((0..tallies.len()).filter(|&floor| is_played[floor]));
    if weighty.len() > 1 {
        for (y, row) in (0..).zip(terrain.headroom()) {
            let covered = row.iter().filter(|room| room.ceiling.is_finite());
            let cells = covered
                .filter_map(|room| storeys.cell(Cell::new(room.x.into(), y), room.storey?.into()));
            cells
                .filter_map(|cell| floors.part_at(cell))
                .for_each(|floor| tallies[floor].covered += 1);
        }
        weighty.sort_by_key(|&floor| std::cmp::Reverse(tallies[floor].cells));
        let under =
            Vec::from_iter(weighty.iter().take(MOST_COMPARED).map(|&floor| &tallies[floor]));
        for floor in weighty {
            is_played[floor] = !under.iter().any(|other| tallies[floor].is_roof_over(other));
        }
    }

    let mut aside = None;
    for (run, _) in floors.runs().filter(|&(_, floor)| !is_played[floor]) {
        aside
            .get_or_insert_with(|| BitGrid::filled(walkable.size(), false))
            .insert_span(run.row(), run.columns());
    }
    aside
}

fn is_wall(
    terrain: &Terrain,
    blocked_by: &Layer<BlockedBy>,
    [cell, next]: [Cell; 2],
    step: f32,
) -> bool {
    let Some((tile, height)) = terrain.tile(next).zip(terrain.ground_height(cell)) else {
        return false;
    };
    let rise = tile.ground_height - height;
    match blocked_by[next] {
        BlockedBy::NoFloor => false,
        _ if (step..WALL_HEIGHT).contains(&(rise + tile.blocker_height))
            && blocked_by[next] == BlockedBy::Object =>
        {
            false
        }
        BlockedBy::Water | BlockedBy::Paint => true,
        BlockedBy::Object => rise >= -step || rise + tile.blocker_height > step,
        BlockedBy::Slope => rise > HAIR,
        _ => rise > step,
    }
}
