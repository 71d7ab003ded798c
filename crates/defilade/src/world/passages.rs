//! The links, doors, low passages and areas of a route, as positions.

use super::{Position, World};
use defilade_core::{
    grid::Cell,
    route::{Passage, RouteMap},
};

/// In square metres. Of two legs that are so nearly as near to a place, the later has it.
const TIE: f64 = 1e-9;

/// A stretch of a [`Route`](super::Route) that is more than plain walking.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoutePassage {
    /// What it is.
    pub passage: Passage,
    /// Where it begins.
    pub start: Position,
    /// Where it ends.
    pub end: Position,
    /// The place in [`Route::positions`](super::Route::positions) of the last one before it, or at its start. A link
    /// leads from that very position to the next.
    pub leg: usize,
}

impl World {
    #[inline]
    pub(super) fn place_passages(
        &self,
        map: &RouteMap,
        passed: &[(Passage, [Cell; 2])],
        positions: &[Position],
        passages: &mut Vec<RoutePassage>,
    ) {
        let mut leg = 0;
        for &(passage, ends) in passed {
            let [start, end] = ends.map(|cell| self.stand(map, cell));
            let mut least = f64::INFINITY;
            for (number, ends) in positions.windows(2).enumerate().skip(leg) {
                let squared = squared_to_leg(start, [ends[0], ends[1]]);
                if squared <= least + TIE {
                    least = squared;
                    leg = number;
                } else if least <= TIE {
                    break;
                }
            }
            passages.push(RoutePassage { passage, start, end, leg });
        }
    }
}

fn squared_to_leg(point: Position, [from, to]: [Position; 2]) -> f64 {
    let axes = || (0..point.len()).map(|axis| (point[axis] - from[axis], to[axis] - from[axis]));
    let along: f64 = axes().map(|(offset, way)| offset * way).sum();
    let length: f64 = axes().map(|(_, way)| way * way).sum();
    let share = (along / length.max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    axes().map(|(offset, way)| offset - way * share).map(|off| off * off).sum()
}
