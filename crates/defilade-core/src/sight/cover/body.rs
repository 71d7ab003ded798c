//! Cover among triangles, which must hide a body and not a point.
//!
//! ```text
//!     o  .  o  .  o      The points run from the stance's height down to the chest, across the unit's width.
//!     .  o  .  .  .      No two of the inner ones share a height or a side, so that slats and bars do not
//!     o  .  .  o  .      hide them all by luck.
//!     o  .  o  .  o
//! ```

use crate::{
    grid::{BitGrid, Rect},
    sight::{
        Eye, Sight,
        solid::{Memory, Solids, Spot, aside},
    },
    terrain::Scenery,
};
use fearless_simd::dispatch;

/// In metres. A unit with a smaller radius, or none, still has these shoulders.
const LEAST_HALF_WIDTH: f32 = 0.25;
/// Each as a share of the half width to the side, and millimetres below the stance's height. Those most likely
/// to show are first.
pub(super) const BODY: [[f32; 2]; 14] = [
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
/// In metres, the ways in which a threat moves its head. What is thinner than that hides nothing, however near to
/// it that stands.
const SWAYS: [[f32; 3]; 3] = [[0.2, 0.0, 0.1], [-0.1, 0.173, 0.0], [-0.1, -0.173, -0.1]];

impl Sight {
    pub(super) fn parts(&self, metres: f32) -> f32 {
        (metres / self.cell_size).min(1000.0) * Scenery::PARTS as f32
    }

    pub(super) fn half_width(&self, radius: f32) -> f32 {
        self.parts(radius.max(LEAST_HALF_WIDTH))
    }

    /// Where else a threat may have its eyes. One that would be behind a wall stays where it is.
    fn swayed(&self, solids: &Solids, eye @ [x, y, z]: Spot) -> [Spot; 3] {
        SWAYS.map(|[right, down, up]| {
            let other = [
                x + self.parts(right).round(),
                y + self.parts(down).round(),
                z + (1000.0 * up).round(),
            ];
            if solids.first_hit([eye, other]).is_none() { other } else { eye }
        })
    }

    /// Whether a threat sees no part of a unit.
    pub(super) fn hides_body(&self, solids: &Solids, threat: Eye, unit: Eye, radius: f32) -> bool {
        let eye = self.spot(threat);
        let half_width = self.half_width(radius);
        BODY.into_iter().all(|[side, lower]| {
            let middle = self.spot(Eye { height: unit.height - lower as i32, ..unit });
            !solids.is_open([eye, aside(eye, middle, side * half_width)])
        }) && self
            .swayed(solids, eye)
            .into_iter()
            .all(|other| !solids.is_open([other, self.spot(unit)]))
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
        let others = self.swayed(solids, eye);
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
            hidden |= whole;
            for other in others {
                if hidden != 0 {
                    hidden &= !solids.open_lines(simd, &block.bundle(simd, other, hidden, stance.height as f32), hidden, &mut memory);
                }
            }
            hidden
        }));
    }
}
