//! Checks a roadmap with none of the generator's code: lines cell by cell, and floods.

use defilade::{BitGrid, Cell, Layer, Roadmap};

/// Whether a segment between two centres touches no blocked square, not even at a corner.
pub fn is_walkable(free: &BitGrid, a: Cell, b: Cell) -> bool {
    let across = (b.x - a.x).abs();
    let down = (b.y - a.y).abs();
    let at = |x: i32, y: i32| {
        free.get(Cell::new(a.x + x * (b.x - a.x).signum(), a.y + y * (b.y - a.y).signum()))
    };
    let (mut x, mut y) = (0, 0);
    while at(x, y) {
        if (x, y) == (across, down) {
            return true;
        }
        let lead = (2 * x + 1) * down - (2 * y + 1) * across;
        if lead == 0 && !(at(x + 1, y) && at(x, y + 1)) {
            break;
        }
        (x, y) = (x + i32::from(lead <= 0), y + i32::from(lead >= 0));
    }
    false
}

/// The number of free cells with no line to a node. Each tries the node that served the last cell, and then
/// every node, from the nearest row outwards.
pub fn uncovered(free: &BitGrid, roadmap: &Roadmap) -> usize {
    let mut nodes = Vec::from_iter(roadmap.nodes().iter().map(|node| node.cell));
    nodes.sort_unstable();
    let mut latest = Layer::filled(free.size(), None);
    let is_covered = |&cell: &Cell| {
        let middle = nodes.partition_point(|&node| node < cell);
        let sees = |node: &Cell| is_walkable(free, cell, *node);
        let beside = [(-1, 0), (0, -1)]
            .map(|(x, y)| latest.get(Cell::new(cell.x + x, cell.y + y)).flatten());
        let outwards =
            (0..nodes.len()).flat_map(|step| [middle + step, middle.wrapping_sub(step + 1)]);
        let all = outwards.filter_map(|place| nodes.get(place).copied());
        let near = all
            .clone()
            .take_while(|node| (node.y - cell.y).abs() < 9)
            .filter(|node| (node.x - cell.x).abs() < 9);
        latest[cell] = beside.into_iter().flatten().chain(near).chain(all).find(sees);
        latest[cell].is_some()
    };
    free.count() - free.cells().filter(is_covered).count()
}

/// Whether every edge is walkable, and two nodes are connected exactly if their cells are.
pub fn connects_as_the_grid(free: &BitGrid, roadmap: &Roadmap) -> bool {
    let cell = |node: usize| roadmap.nodes()[node].cell;
    let mut flooded = BitGrid::filled(free.size(), false);
    let mut is_reached = vec![false; roadmap.nodes().len()];
    for first in 0..is_reached.len() {
        if !is_reached[first] && flooded.get(cell(first)) {
            return false;
        }
        let mut nodes = vec![first];
        let mut cells = vec![cell(first)];
        while let Some(node) = nodes.pop() {
            if !std::mem::replace(&mut is_reached[node], true) {
                nodes.extend(roadmap.neighbours(node));
            }
        }
        while let Some(at @ Cell { x, y }) = cells.pop() {
            if free.get(at) && !flooded.get(at) {
                flooded.set(at, true);
                cells.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].map(Cell::from));
            }
        }
    }
    roadmap.edges().all(|[a, b]| is_walkable(free, cell(a), cell(b)))
}
