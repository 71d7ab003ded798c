//! Traces the outer border of a region along the sides of its cells.

use crate::grid::{Cell, Layer};

/// The corners at which the border turns. `first` is the region's first cell in cell order, so its
/// top left corner is on the outer border, and the border passes it only once.
pub(super) fn trace(labels: &Layer<u32>, first: Cell) -> Vec<[i32; 2]> {
    // Clockwise from east: a step, and the cell on its right as an offset from where it starts.
    const STEPS: [((i32, i32), (i32, i32)); 4] =
        [((1, 0), (0, 0)), ((0, 1), (-1, 0)), ((-1, 0), (-1, -1)), ((0, -1), (0, -1))];
    let has_region_on_right = |corner: Cell, heading: usize| {
        let (dx, dy) = STEPS[heading % 4].1;
        labels.get(corner.offset(dx, dy)) == Some(labels[first])
    };
    let mut corners = vec![first.into()];
    let mut corner = first;
    let mut heading = 0;
    loop {
        let (dx, dy) = STEPS[heading].0;
        corner = corner.offset(dx, dy);
        if corner == first {
            return corners;
        }
        // Turning right first keeps cells that only touch at a corner apart.
        let turn = if !has_region_on_right(corner, heading) {
            1
        } else if has_region_on_right(corner, heading + 3) {
            3
        } else {
            continue;
        };
        heading = (heading + turn) % 4;
        corners.push(corner.into());
    }
}
