//! Traces the outer border of a region along the sides of its cells.

use crate::grid::{Cell, Layer, Storeys};

/// The corner of a cell at which its border ends, for each heading clockwise from east, with the cell on the right.
const CORNERS: [(i32, i32); 4] = [(1, 0), (1, 1), (0, 1), (0, 0)];

/// The corners at which the border turns. `first` is the region's first cell in cell order, so on one storey its
/// top left corner is on the outer border, and the border passes it only once.
pub(super) fn trace(labels: &Layer<u32>, storeys: &Storeys, first: Cell) -> Vec<[i32; 2]> {
    let step = |cell: Cell, heading: usize| {
        Some(storeys.step(cell, heading % 4))
            .filter(|&next| labels.get(next) == Some(labels[first]))
    };
    // On several storeys, the region may go on further north.
    let mut start = first;
    if storeys.are_several() {
        let cells = labels.size().cells().skip(labels.size().index(first));
        let own = cells.filter(|&cell| labels[cell] == labels[first]);
        start = own.min_by_key(|&cell| storeys.plan_cell(cell)).unwrap_or(first);
    }

    let mut corners = Vec::new();
    let (mut cell, mut heading) = (start, 0);
    while corners.is_empty() || (cell, heading) != (start, 0) {
        let (dx, dy) = CORNERS[heading];
        let corner = storeys.plan_cell(cell).offset(dx, dy);
        // Turning right first keeps cells that only touch at a corner apart.
        (cell, heading) = match step(cell, heading).map(|ahead| (ahead, step(ahead, heading + 3))) {
            None => (cell, (heading + 1) % 4),
            Some((_, Some(left))) => (left, (heading + 3) % 4),
            Some((ahead, None)) => {
                cell = ahead;
                continue;
            }
        };
        corners.push(corner.into());
    }
    corners.rotate_right(1);
    corners
}
