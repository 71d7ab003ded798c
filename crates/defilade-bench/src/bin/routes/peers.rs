//! Other crates' methods, each set up as its documentation shows, in eight directions.

use crate::{COST_PARTS, Case, Entrant, Ground, Solver};
use anyhow::Result;
use defilade::{Cell, Direction};
use grid_pathfinding::PathingGrid;
use grid_util::{ValueGrid, point::Point};
use hierarchical_pathfinding::prelude::{MooreNeighborhood, PathCache, PathCacheConfig};

const STRAIGHT: u32 = 5741;
const DIAGONAL: u32 = 8119;

/// In the order of [`Ground`].
pub static PACERS: [Entrant; 3] = [
    Entrant::optimal("pathfinding A*", astar::<false>),
    Entrant::optimal("pathfinding A*, costs in patches", astar::<true>).on(Ground::Patches),
    Entrant::optimal("pathfinding A*, costs on slopes", astar::<true>).on(Ground::Slopes),
];

/// The first two cut corners, and the second counts a diagonal as 1; their paths are measured as
/// they are. The third runs on the graph of all cells.
pub static OTHERS: [Entrant; 3] = [
    Entrant::inexact("grid_pathfinding", jump_points),
    Entrant::inexact("hierarchical_pathfinding", chunks),
    Entrant::optimal("fast_paths", contraction),
];

/// The legal steps from a cell, with their lengths.
fn steps(
    is_free: impl Fn(i32, i32) -> bool + Copy,
    (x, y): (i32, i32),
) -> impl Iterator<Item = ((i32, i32), u32)> {
    Direction::ALL.into_iter().map(Direction::step).filter_map(move |[dx, dy]| {
        let is_diagonal = dx != 0 && dy != 0;
        let is_legal =
            is_free(x + dx, y + dy) && (!is_diagonal || is_free(x + dx, y) && is_free(x, y + dy));
        is_legal.then_some(((x + dx, y + dy), if is_diagonal { DIAGONAL } else { STRAIGHT }))
    })
}

fn length(points: impl Iterator<Item = (i32, i32)>) -> f64 {
    let points = Vec::from_iter(points);
    points
        .windows(2)
        .map(|ends| {
            f64::from((ends[0].0 - ends[1].0).pow(2) + (ends[0].1 - ends[1].1).pow(2)).sqrt()
        })
        .sum()
}

fn astar<const HAS_COSTS: bool>(case: &Case, ground: Ground) -> Result<Solver<'_>> {
    let is_free = |x, y| case.free.get(Cell::new(x, y));
    let costs = &case.costs[ground as usize];
    let plain = 2 * COST_PARTS;
    let extra = move |(x, y)| if HAS_COSTS { u32::from(costs[Cell::new(x, y)]) } else { 0 };
    Ok(Box::new(move |[start, goal]| {
        let onward = |&at: &(i32, i32)| {
            steps(is_free, at).map(move |(to, step)| (to, step * (plain + extra(at) + extra(to))))
        };
        let estimate = |&(x, y): &(i32, i32)| {
            let (dx, dy) = (x.abs_diff(goal.x), y.abs_diff(goal.y));
            plain * (STRAIGHT * dx.max(dy) + (DIAGONAL - STRAIGHT) * dx.min(dy))
        };
        let found = pathfinding::prelude::astar(&(start.x, start.y), onward, estimate, |&at| {
            at == (goal.x, goal.y)
        });
        found.map(|(_, cost)| f64::from(cost) / f64::from(plain * STRAIGHT))
    }))
}

fn jump_points(case: &Case, _: Ground) -> Result<Solver<'_>> {
    let mut grid = PathingGrid::new(case.free.size().width(), case.free.size().height(), true);
    case.free.cells().for_each(|cell| grid.set(cell.x, cell.y, false));
    grid.initialize();
    grid.generate_components();
    Ok(Box::new(move |ends| {
        let [start, goal] = ends.map(|end| Point::new(end.x, end.y));
        let points = grid.get_path_single_goal(start, goal, false)?;
        Some(length(points.iter().map(|point| (point.x, point.y))))
    }))
}

fn chunks(case: &Case, _: Ground) -> Result<Solver<'_>> {
    let (width, height) = (case.free.size().width(), case.free.size().height());
    let cost =
        |(x, y): (usize, usize)| if case.free.get(Cell::new(x as i32, y as i32)) { 1 } else { -1 };
    let cache = PathCache::new(
        (width, height),
        cost,
        MooreNeighborhood::new(width, height),
        PathCacheConfig::default(),
    );
    Ok(Box::new(move |ends| {
        let [start, goal] = ends.map(|end| (end.x as usize, end.y as usize));
        let points = [start].into_iter().chain(cache.find_path(start, goal, cost)?.resolve(cost));
        Some(length(points.map(|(x, y)| (x as i32, y as i32))))
    }))
}

fn contraction(case: &Case, _: Ground) -> Result<Solver<'_>> {
    let cells = Vec::from_iter(case.free.cells());
    let mut graph = fast_paths::InputGraph::new();
    let node = move |cell: Cell| cells.binary_search(&cell).expect("the cell is free");
    for cell in case.free.cells() {
        for ((x, y), step) in steps(|x, y| case.free.get(Cell::new(x, y)), (cell.x, cell.y)) {
            graph.add_edge(node(cell), node(Cell::new(x, y)), step as usize);
        }
    }
    graph.freeze();
    // Shorter searches for witnesses than its default, with which one open map takes over five minutes.
    let graph = fast_paths::prepare_with_params(&graph, &fast_paths::Params::new(0.1, 10, 3, 100));
    let mut calculator = fast_paths::create_calculator(&graph);
    Ok(Box::new(move |[start, goal]| {
        let path = calculator.calc_path(&graph, node(start), node(goal))?;
        Some(path.get_weight() as f64 / f64::from(STRAIGHT))
    }))
}
