mod map;
mod travel;
mod walls;

use super::*;
use crate::{testing::*, *};

/// Two mains at height 4 in opposite corners, each with a ramp down to its natural at 2, and a wider one from there to the middle.
///
/// ```text
///   main 0 | ramp | natural | ramp | middle | ramp | natural | ramp | main 1
/// ```
fn ladder() -> StrategyLevel {
    let size = Size::new(140, 30).unwrap();
    let folded = |at: Cell| if at.x < 70 { at } else { cell(139 - at.x, 29 - at.y) };
    let is_cliff = |at: Cell| matches!(at.x, 24..28 | 52..56);
    let is_ramp = |at: Cell| matches!((at.x, at.y), (24..28, 20..24) | (52..56, 18..26));
    let height = |at: Cell| {
        let drop = |first: i32| {
            if is_ramp(at) {
                (at.x - first + 1).clamp(0, 5) as f32 * 0.4
            } else {
                2.0 * f32::from(at.x > first + 1)
            }
        };
        4.0 - drop(24) - drop(52)
    };
    let mut level = StrategyLevel::flat(BitGrid::from_fn(size, |at| {
        !is_cliff(folded(at)) || is_ramp(folded(at))
    }));
    level.buildable = Some(BitGrid::from_fn(size, |at| !is_cliff(folded(at))));
    level.heights = Layer::from_fn(size, |at| height(folded(at)));
    for hall in [11.5, 39.5] {
        let minerals = [-5.5, -3.5, -1.5, 1.5, 3.5, 5.5]
            .map(|dx| Resource::new([hall + dx, 2.5], [2.0, 1.0], false));
        for resource in minerals {
            let [x, y] = resource.position;
            level
                .resources
                .extend([resource, Resource { position: [140.0 - x, 30.0 - y], ..resource }]);
        }
    }
    level.starts = vec![[11.5, 8.5], [128.5, 21.5]];
    level
}

fn map_of(level: StrategyLevel) -> StrategyMap {
    StrategyMap::new(level, &StrategyOptions::default()).unwrap()
}

fn block(first: [i32; 2], last: [i32; 2]) -> Blocker {
    Blocker::solid(Rect::between(first.into(), last.into()).cells())
}
