//! Cover among triangles, which must hide a body and not a point.
//!
//! ```text
//!     o  .  o  .  o      The points run from the stance's height down to the chest, across the unit's width.
//!     .  o  .  .  .      No two of the inner ones share a height or a side, so that slats and bars do not
//!     o  .  .  o  .      hide them all by luck.
//!     o  .  o  .  o
//! ```

use super::{Cover, Direction, stance};
use crate::{
    Result,
    grid::{BitGrid, Cell, Rect},
    sight::{
        Eye, Sight,
        solid::{Memory, Solids, Spot, aside},
    },
    terrain::Scenery,
};
use fearless_simd::dispatch;

/// In metres. A unit with a smaller radius, or none, still has these shoulders.
pub(super) const LEAST_HALF_WIDTH: f32 = 0.25;
/// Each as a share of the half width to the side, and millimetres below the stance's height. Those most likely
/// to show are first.
const BODY: [[f32; 2]; 14] = [
    [0.0, 0.0],
    [1.0, 0.0],
    [-1.0, 0.0],
    [1.0, CHEST],
    [-1.0, CHEST],
    [0.0, 140.0],
    [-1.0, 110.0],
    [1.0, 165.0],
    [0.4, 30.0],
    [-0.4, 55.0],
    [0.7, 85.0],
    [-0.7, 195.0],
    [0.2, 220.0],
    [-0.2, CHEST],
];
/// In millimetres below the stance's height.
const CHEST: f32 = 250.0;
/// A unit leans so many metres past its shoulder.
const LEAN: f32 = 0.3;

/// How a unit can get a threat in its sights without leaving its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shots {
    /// By standing up.
    pub rise: bool,
    /// By leaning to its left as it faces the threat, standing or crouching.
    pub lean_left: bool,
    /// The same to its right.
    pub lean_right: bool,
}

impl Sight {
    /// How a unit of a radius in metres sees a threat from a cell. Fails as [`Sight::sees`] does.
    pub fn shots(&self, cell: Cell, radius: f32, threat: impl Into<Eye>) -> Result<Shots> {
        let threat = threat.into();
        let rise = self.sees(cell, threat)?;
        let leans = |side: f32| {
            [Eye::standing(cell), Eye::crouching(cell)].into_iter().any(|eye| {
                let [from, own] = [threat, eye].map(|eye| self.spot(eye));
                let out = aside(from, own, side * (self.half_width(radius) + self.parts(LEAN)));
                let Some(solids) = &self.solids else {
                    // Where cells decide, it looks from the next one.
                    let step = |axis: usize| {
                        (out[axis] - own[axis]) / (self.half_width(radius) + self.parts(LEAN))
                    };
                    let next = cell.offset(step(0).round() as i32, step(1).round() as i32);
                    return self.walkable.get(next) && self.is_in_line(eye.moved_to(next), threat);
                };
                solids.is_open([own, out]) && solids.is_open([out, from])
            })
        };
        // The threat's right is the unit's left.
        Ok(Shots { rise, lean_left: leans(1.0), lean_right: leans(-1.0) })
    }

    fn parts(&self, metres: f32) -> f32 {
        (metres / self.cell_size).min(1000.0) * Scenery::PARTS as f32
    }

    fn half_width(&self, radius: f32) -> f32 {
        self.parts(radius.max(LEAST_HALF_WIDTH))
    }

    /// Whether a threat sees no part of a unit.
    pub(super) fn hides_body(&self, solids: &Solids, threat: Eye, unit: Eye, radius: f32) -> bool {
        let eye = self.spot(threat);
        let half_width = self.half_width(radius);
        BODY.into_iter().all(|[side, lower]| {
            let middle = self.spot(Eye { height: unit.height - lower as i32, ..unit });
            !solids.is_open([eye, aside(eye, middle, side * half_width)])
        })
    }

    /// Takes out of a set, which is within some bounds, each cell where a threat sees any part of a unit in this
    /// stance. Triangles must decide.
    pub(crate) fn keep_hidden(
        &self,
        cells: &mut BitGrid,
        within: Rect,
        threat: Eye,
        (stance, radius): (Eye, f32),
    ) {
        let solids = self.solids.as_ref().expect("triangles decide");
        let eye = self.spot(threat);
        let half_width = self.half_width(radius);
        let mut memory = Memory::default();
        dispatch!(self.simd, simd => solids.blocks.sift(cells, [within.first.x, within.last.x], within.rows(), #[inline(always)] |block, given| {
            let floors = given & block.floors;
            if floors == 0 {
                return 0;
            }
            let heads = block.bundle(simd, eye, floors, stance.height as f32);
            let mut hidden = floors & !solids.open_lines(simd, &heads, floors, &mut memory);
            if hidden == 0 {
                return 0;
            }
            // Mostly the triangle that hides a head hides the whole body.
            let half_box = [half_width + 1.0, half_width + 1.0, CHEST / 2.0];
            let whole = solids.thickly_blocked(simd, &heads.moved(simd, 0.0, CHEST / 2.0), hidden, half_box, &memory);
            hidden &= !whole;
            for &[side, lower] in &BODY[1..] {
                if hidden == 0 {
                    break;
                }
                hidden &= !solids.open_lines(simd, &heads.moved(simd, side * half_width, lower), hidden, &mut memory);
            }
            hidden | whole
        }));
    }

    /// Whether anything is within reach of a unit that could be cover.
    pub(super) fn is_near_cover(&self, solids: &Solids, cell: Cell, reach: i32) -> bool {
        let [x, y, ground] = self.spot(Eye { height: 0, ..Eye::standing(cell) });
        let away = self.cover_distance(reach) + self.half_width(0.0);
        let height = ground + stance(Cover::Low) as f32;
        if solids.steepest.is_some() && solids.triangles().next().is_none() {
            // The cells are the ground's samples, and quicker to read than its tree.
            let near = Rect::between(cell, cell)
                .grown((away / Scenery::PARTS as f32) as i32 + 1, self.size());
            return near.cells().any(|other| self.column(other).ground as f32 >= height);
        }
        solids.is_near([[x - away, y - away, height], [x + away, y + away, height]])
    }

    /// In parts of a cell along each axis: to the far side of the last cell, and as much as a slanting wall
    /// is further from a shoulder.
    fn cover_distance(&self, reach: i32) -> f32 {
        ((reach as f32 + 0.5) * Scenery::PARTS as f32 + self.half_width(0.0)).round()
    }

    /// The cover from what comes level, from far away in a direction.
    pub(super) fn cover_among(
        &self,
        solids: &Solids,
        cell: Cell,
        direction: Direction,
        reach: i32,
    ) -> Cover {
        let [dx, dy] = direction.step().map(|step| step as f32 * self.cover_distance(reach));
        let further = |[x, y, z]: Spot| [x + dx, y + dy, z];
        let hides = |cover: &Cover| {
            BODY.into_iter().all(|[side, lower]| {
                let middle =
                    self.spot(Eye { height: stance(*cover) - lower as i32, ..Eye::standing(cell) });
                let part = aside(further(middle), middle, side * self.half_width(0.0));
                // A shoulder that would be inside a wall is hidden by that.
                !solids.is_open([part, further(part)])
                    || (side != 0.0 && !solids.is_open([middle, part]))
            })
        };
        [Cover::Low, Cover::Full].into_iter().take_while(hides).last().unwrap_or_default()
    }
}
