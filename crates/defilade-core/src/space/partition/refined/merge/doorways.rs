//! Tells a doorway from other narrow places: it is a gap in a thin wall.
//!
//! ```text
//!   two jambs         one jamb             none
//!                             #####      ####   ####
//!   ####....####      ####....#####      ####...####
//!                             #####      ####   ####
//! ```

use super::{Opening, Regions, Rules};
use crate::{
    grid::{BitGrid, Cell},
    space::partition::span,
};

/// How far a wall must run on behind an end, as a share of the opening's width.
const LENGTH: f32 = 0.25;
/// How thick it may be there, as a share of the opening's width.
const THICKNESS: f32 = 0.65;
/// In cells.
const BUILT_LENGTH: f32 = 3.0;
/// A region is a dead end behind an opening if all its exits come to no more than this many times
/// that opening's width.
const DEAD_END: f32 = 1.5;

/// How many of a cut's two ends are the tips of thin walls in line with it.
pub(super) fn jambs(free: &BitGrid, [a, b]: [Cell; 2]) -> u8 {
    let width = span::gap([a, b]);
    let length = LENGTH * width;
    let thickness = THICKNESS * width;
    u8::from(is_jamb(free, [a, b], length, thickness))
        + u8::from(is_jamb(free, [b, a], length, thickness))
}

/// Whether both ends are jambs too long to be chance bumps in a cliff.
pub(super) fn is_built(free: &BitGrid, [a, b]: [Cell; 2]) -> bool {
    let width = span::gap([a, b]);
    let length = (LENGTH * width).max(BUILT_LENGTH);
    let thickness = (THICKNESS * width).max(2.0);
    is_jamb(free, [a, b], length, thickness) && is_jamb(free, [b, a], length, thickness)
}

fn is_jamb(free: &BitGrid, [end, other]: [Cell; 2], length: f32, thickness: f32) -> bool {
    let apart = end.distance(other);
    let (x, y) = ((end.x - other.x) as f32 / apart, (end.y - other.y) as f32 / apart);
    let is_free = |behind: f32, aside: i32| {
        let (dx, dy) = (x * behind - y * aside as f32, y * behind + x * aside as f32);
        free.get(end.offset(dx.round() as i32, dy.round() as i32))
    };
    let thickest = thickness.ceil() as i32;
    // A cell either way allows for a wall that is not quite in line.
    let runs_on = (1..=length.ceil() as i32)
        .all(|behind| [0, -1, 1].into_iter().any(|aside| !is_free(behind as f32, aside)));
    let to_free = |way: i32, limit: i32| (1..=limit).find(|step| is_free(length, way * step));
    runs_on && to_free(1, thickest).and_then(|one| to_free(-1, thickest + 1 - one)).is_some()
}

/// The tips of partitions along a corridor face each other just as a door's jambs do. So a
/// doorway keeps its higher ratio only if it closes off a dead end.
pub(super) fn doubt(regions: &mut Regions, openings: &mut [Opening], rules: &Rules) {
    let mut exits = vec![0.0; regions.piece_count()];
    for opening in openings.iter() {
        let [a, b] = regions.sides(opening);
        if a != b {
            exits[a] += opening.gap;
            exits[b] += opening.gap;
        }
    }
    for opening in openings {
        let sides = regions.sides(opening);
        if sides.iter().all(|&side| exits[side] > DEAD_END * opening.width) {
            opening.ratio = rules.merge_ratio;
        }
    }
}
