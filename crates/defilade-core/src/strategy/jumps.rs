//! The places where a unit can jump a cliff.

use super::StrategyMap;
use crate::{
    cancel,
    grid::{BitGrid, Cell, DIRECTIONS},
    route::{Link, LinkKind},
};

impl StrategyMap {
    /// The jumps of a unit that fits on some cells of the ground, and that covers `reach` cells beyond its own. Each leads both
    /// ways along one of the eight directions, and its lower end is `from`.
    pub(super) fn jumps_between(&self, fitting: &BitGrid, reach: i32) -> Vec<Link> {
        let Self { level, options, .. } = self;
        let longest = level.in_cells(options.jump_width) as f32 + 1.0 + 2.0 * reach as f32;
        let rises = options.cliff_height..=options.jump_height;
        let jump = |from: Cell, (dx, dy): (i32, i32)| {
            let line = (1..).map(|steps| from.offset(steps * dx, steps * dy));
            let line = line.take_while(|&cell| {
                level.ground.size().contains(cell) && from.distance(cell) <= longest
            });
            let to = line.clone().find(|&cell| fitting.get(cell))?;
            let mut over = line.take_while(|&cell| cell != to);
            // Ground that stands above both ends is a wall, and no cliff.
            let is_cliff = over.clone().any(|cell| !level.ground.get(cell))
                && over.all(|cell| level.heights[cell] < level.heights[to] + options.cliff_height);
            let link = Link::two_way(from, to, from.distance(to) * level.cell_size)
                .with_kind(LinkKind::Jump);
            (is_cliff && rises.contains(&(level.heights[to] - level.heights[from]))).then_some(link)
        };
        let edges = cancel::checked(fitting.cells())
            .filter(|cell| !cell.sides().into_iter().all(|side| fitting.get(side)));
        edges
            .flat_map(|from| {
                DIRECTIONS.into_iter().filter_map(move |direction| jump(from, direction))
            })
            .collect()
    }
}
