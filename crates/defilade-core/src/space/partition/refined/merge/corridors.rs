//! Finds the corridors: long chains of pieces that are hardly wider than their openings.

use super::{Opening, Regions, Rules};
use crate::cancel;

/// A passage is a corridor only if it is this many times as long as it is wide.
const MIN_ASPECT: f32 = 4.0;
/// In cells: rough or slanting walls leave an opening this much narrower than its corridor.
const SLACK: f32 = 0.5;

/// Marks the openings at the ends of corridors. `trial` is merged to find them, then dropped.
pub(super) fn mark(mut trial: Regions, openings: &mut [Opening], rules: &Rules) {
    for opening in cancel::checked(&*openings) {
        trial.merge_if(opening, Opening::narrows_neither);
    }
    let mut full_width_exits = Vec::new();
    let mut narrowest = vec![f32::INFINITY; trial.piece_count()];
    for (number, opening) in openings.iter().enumerate() {
        let sides = trial.sides(opening);
        for side in sides {
            if sides[0] != sides[1] && opening.width + SLACK >= opening.ratio * trial[side].width {
                narrowest[side] = narrowest[side].min(opening.width);
                full_width_exits.push((number, side));
            }
        }
    }
    // One width for the whole chain, so that its ends cannot disagree.
    for (number, side) in full_width_exits {
        let width = narrowest[side];
        let length = trial[side].area as f32 / width + 1.0;
        openings[number].ends_corridor |= length >= rules.corridor_length.max(MIN_ASPECT * width);
    }
}
