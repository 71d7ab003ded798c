//! Cover among triangles from whatever is beside a unit, and the cover spots that follow from it.

use super::{Cover, CoverSpot, Direction, body::BODY, shots::LEAN, stance};
use crate::{
    cancel,
    grid::{BitGrid, Cell, Rect},
    sight::{
        Eye, Sight,
        solid::{Solids, Spot, aside},
    },
    terrain::{Scenery, rim_of_row},
};
use std::collections::BTreeMap;

/// In metres. A wider cell counts as this wide, since a hill on its far side is not beside the unit.
const WIDEST_CELL: f32 = 2.0;
/// In metres. Spots that can be leant out from may be so near each other, as at the two corners of a crate.
const LEANING_APART: f32 = 0.8;

impl Sight {
    /// Whether anything is within reach of a unit that could be cover.
    pub(super) fn is_near_cover(&self, solids: &Solids, cell: Cell, reach: i32) -> bool {
        let [x, y, ground] = self.spot(Eye { height: 0, ..Eye::standing(cell) });
        let away = self.cover_distance(reach) + self.half_width(0.0);
        let height = ground + stance(Cover::Low) as f32;
        if let Some(samples) =
            solids.samples.as_ref().filter(|_| solids.triangles().next().is_none())
        {
            // The samples are quicker to read than their tree.
            let first = Rect::between(cell, cell.offset(1, 1));
            let near =
                first.grown((away / Scenery::PARTS as f32 + 0.5) as i32, samples.heights.size());
            return near.cells().any(|sample| samples.heights[sample] >= height);
        }
        // Up a slope the lines rise by at most as much as they run.
        let rise = 1500.0 * away / self.parts(1.0);
        solids.is_near([[x - away, y - away, height], [x + away, y + away, height + rise]])
    }

    /// In parts of a cell along each axis: to the far side of the last cell, and as much as a slanting wall
    /// is further from a shoulder.
    fn cover_distance(&self, reach: i32) -> f32 {
        ((reach as f32 + 0.5) * self.parts(self.cell_size.min(WIDEST_CELL)) + self.half_width(0.0))
            .round()
    }

    /// The way from a unit to the end of its reach. It rises as the floor does, so that a slope is no cover.
    fn way_out(&self, cell: Cell, direction: Direction, reach: i32) -> Spot {
        let step = |&cell: &Cell| self.storeys.free_step(&self.walkable, cell, direction as usize);
        let ahead =
            std::iter::successors(Some(cell), step).take(reach as usize + 1).enumerate().last();
        let rise = |from: Cell, to: Cell| {
            (self.column(to).ground - self.column(from).ground).max(0) as f32
        };
        let [dx, dy] = direction.step();
        let behind = cell.offset(-dx, -dy);
        let is_at_border =
            !self.size().contains(cell.offset(dx, dy)) && !self.storeys.are_several();
        let slope = match is_at_border && self.walkable.get(behind) {
            // The ground goes on as it came, to the far side of the last cell.
            true => rise(behind, cell),
            false => ahead.map_or(0.0, |(steps, last)| rise(cell, last) / steps.max(1) as f32),
        };
        let distance = self.cover_distance(reach);
        let [dx, dy] = direction.step().map(|step| step as f32 * distance);
        [dx, dy, (slope * distance / Scenery::PARTS as f32).round()]
    }

    /// The cover from what comes along the floor, from far away in a direction.
    pub(super) fn cover_among(
        &self,
        solids: &Solids,
        cell: Cell,
        direction: Direction,
        reach: i32,
    ) -> Cover {
        let way = self.way_out(cell, direction, reach);
        let hides = |cover: &Cover| {
            BODY.into_iter().all(|[side, lower]| {
                let middle =
                    self.spot(Eye { height: stance(*cover) - lower as i32, ..Eye::standing(cell) });
                !sees_out(solids, middle, side * self.half_width(0.0), way)
            })
        };
        [Cover::Low, Cover::Full].into_iter().take_while(hides).last().unwrap_or_default()
    }

    /// Of the cells from which a unit can go no nearer to its cover, those that keep a spacing in metres. The ones
    /// that it can lean out from go first.
    pub(super) fn spots_among(
        &self,
        solids: &Solids,
        room: &BitGrid,
        radius: f32,
        spacing: f32,
    ) -> Vec<CoverSpot> {
        // Along an axis, a wall at 45° is half as far again.
        let reach = self.reach_in_cells(1.5 * radius) + 2;
        let lean = self.half_width(radius) + self.parts(LEAN);
        let whole = Rect::whole(self.size());
        let mut found = Vec::new();
        for cell in cancel::checked(whole.rows().flat_map(|y| rim_of_row(room, y, whole))) {
            for facing in (0..4)
                .filter(|&side| !room.get(self.storeys.step(cell, side)))
                .map(|side| Direction::ALL[2 * side])
            {
                let cover = self.cover_among(solids, cell, facing, reach);
                if cover > Cover::None {
                    // A wall that slants is further away at the side.
                    let way = self.way_out(cell, facing, 2 * reach);
                    let head = self.spot(Eye { height: stance(cover), ..Eye::standing(cell) });
                    let [lean_left, lean_right] =
                        [lean, -lean].map(|side| sees_out(solids, head, side, way));
                    found.push(CoverSpot { cell, facing, cover, lean_left, lean_right });
                }
            }
        }

        let leans = |spot: &CoverSpot| spot.lean_left || spot.lean_right;
        found.sort_by_key(|spot| {
            (!leans(spot), self.storeys.plan_cell(spot.cell), self.column(spot.cell).ground)
        });
        let bucket_side = (spacing / self.cell_size).clamp(1.0, 1e5) as i32 + 1;
        let mut kept = BTreeMap::<Cell, Vec<CoverSpot>>::new();
        for spot in cancel::checked(found) {
            let in_plan = self.storeys.plan_cell(spot.cell);
            let bucket = Cell::new(in_plan.x / bucket_side, in_plan.y / bucket_side);
            let least =
                if leans(&spot) { spacing.min(LEANING_APART) } else { spacing } / self.cell_size;
            let crowds = |other: &CoverSpot| {
                let is_across_wall = (other.facing as usize + 4) % 8 == spot.facing as usize;
                !is_across_wall
                    && (self.storeys.gap_squared(spot.cell, other.cell, self.cell_size) as f32)
                        < least * least
            };
            let near = Rect::between(bucket.offset(-1, -1), bucket.offset(1, 1)).cells();
            if !near.filter_map(|bucket| kept.get(&bucket)).flatten().any(crowds) {
                kept.entry(bucket).or_default().push(spot);
            }
        }
        kept.into_values().flatten().collect()
    }
}

/// Whether a way is open from a point so many parts of a cell to the left of another. A point that would be inside a
/// wall is hidden by that.
fn sees_out(solids: &Solids, middle: Spot, left: f32, way: Spot) -> bool {
    let further = |[x, y, z]: Spot| [x + way[0], y + way[1], z + way[2]];
    let point = aside(further(middle), middle, left);
    solids.is_open([point, further(point)]) && (left == 0.0 || solids.is_open([middle, point]))
}
