//! Whether a unit can go in a straight line between two cells that it fits on.
//!
//! Row by row, the bits of a strip a little wider than the unit are scanned. A blocked cell in the
//! strip gets an exact test in integers.

use super::follow::{follow_line, follow_wide_line};
use crate::{
    grid::{BitGrid, Cell, Rect, find_bit},
    route::RouteMap,
    terrain::{Outline, Unit},
};

/// Radii are whole multiples of this part of a cell.
const RADIUS_PARTS: i128 = 1024;

pub(in crate::route) fn is_clear(map: &RouteMap, from: Cell, to: Cell) -> bool {
    let storeys = map.storeys();
    if !storeys.are_several() {
        return is_clear_in_sheet(map, from, to);
    }
    let is_on_one_sheet = to.y - from.y == storeys.plan_cell(to).y - storeys.plan_cell(from).y;
    (is_on_one_sheet && is_clear_in_sheet(map, from, to))
        || match map.unit == Unit::default() {
            true => follow_line(map, [from, to], |_| true),
            false => follow_wide_line(map, [from, to]),
        }
}

/// Whether a line meets a wall where it passes one of some corners, which is where a short cut usually fails.
/// The unit must fit on every cell that a clear line crosses.
#[inline]
pub(super) fn is_plainly_blocked(map: &RouteMap, ends: [Cell; 2], corners: &[Cell]) -> bool {
    let storeys = map.storeys();
    let [from, to] = ends.map(|end| storeys.plan_cell(end));
    let way = [(to.x - from.x) as f32, (to.y - from.y) as f32];
    let per_squared = 1.0 / (way[0] * way[0] + way[1] * way[1]).max(1.0);
    corners.iter().any(|&corner| {
        let corner = storeys.plan_cell(corner);
        let along = (corner.x - from.x) as f32 * way[0] + (corner.y - from.y) as f32 * way[1];
        let share = (along * per_squared).clamp(0.0, 1.0);
        let near = |first: i32, way: f32| (first as f32 + 0.5 + share * way) as i32;
        let on_line = Cell::new(near(from.x, way[0]), near(from.y, way[1]));
        storeys.column(on_line).all(|cell| !map.free.get(cell))
    })
}

#[inline]
fn is_clear_in_sheet(map: &RouteMap, from: Cell, to: Cell) -> bool {
    let (dx, dy) = (i64::from(to.x - from.x), i64::from(to.y - from.y));
    let span = dx.abs() + dy.abs();
    let squared = dx * dx + dy * dy;
    let ends = Rect::between(from, to);
    // The line's length times a cell's distance from it.
    let off_line =
        |cell: Cell| (i64::from(cell.x - from.x) * dy - i64::from(cell.y - from.y) * dx).abs();
    let has_centres_around =
        || !any_in_strip(&map.free, [from, to], ends, span as f64, |cell| off_line(cell) < span);
    match map.unit.outline(map.cell_size) {
        // Between centres, a square needs all four cells around it to be ones that it fits on.
        Outline::Square { .. } => has_centres_around(),
        // So does a disc among true walls, which are not the blocked squares.
        Outline::Disc { radius } if radius > 0.0 && !map.ground().is_drawn() => {
            has_centres_around()
        }
        Outline::Disc { radius } => {
            let parts = (radius * RADIUS_PARTS as f64) as i128;
            let is_grazed = |cell: Cell| {
                [(-1, -1), (1, -1), (-1, 1), (1, 1)].into_iter().any(|(right, down)| {
                    // In half cells. The discs at the two ends are known to be clear.
                    let (x, y) = (
                        i64::from(2 * (cell.x - from.x) + right),
                        i64::from(2 * (cell.y - from.y) + down),
                    );
                    (0..2 * squared).contains(&(x * dx + y * dy))
                        && (i128::from(x * dy - y * dx) * RADIUS_PARTS).pow(2)
                            < 4 * parts * parts * i128::from(squared)
                })
            };
            let is_touched = |cell| ends.gaps_to(cell) == [0, 0] && 2 * off_line(cell) <= span;
            let width = span as f64 / 2.0 + radius * (squared as f64).sqrt();
            let bounds = ends.grown(map.unit.reach(map.cell_size), map.size());
            let is_in_the_way = |cell| is_touched(cell) || is_grazed(cell);
            if map.stands_off_centre(from) || map.stands_off_centre(to) {
                // In a tight gap it keeps to the steps of the grid.
                return (dx * dy == 0 || dx.abs() == dy.abs()) && has_centres_around();
            }
            !any_in_strip(&map.walkable, [from, to], bounds, width, is_in_the_way)
                || (dx * dy == 0 && has_centres_around())
        }
    }
}

/// The same for a point on any set of cells.
pub(crate) fn is_open_line(free: &BitGrid, from: Cell, to: Cell) -> bool {
    let (dx, dy) = (i64::from(to.x - from.x), i64::from(to.y - from.y));
    let span = dx.abs() + dy.abs();
    let is_touched = |cell: Cell| {
        2 * (i64::from(cell.x - from.x) * dy - i64::from(cell.y - from.y) * dx).abs() <= span
    };
    !any_in_strip(free, [from, to], Rect::between(from, to), span as f64 / 2.0, is_touched)
}

/// Whether `blocks` holds for a cell that is not free, inside the bounds and within `width` of the
/// line, times its length.
fn any_in_strip(
    free: &BitGrid,
    [from, to]: [Cell; 2],
    bounds: Rect,
    width: f64,
    blocks: impl Fn(Cell) -> bool,
) -> bool {
    let (slope, half) = match f64::from(to.y - from.y) {
        0.0 => (0.0, f64::from(i32::MAX)),
        dy => (f64::from(to.x - from.x) / dy, width / dy.abs() + 1e-3),
    };
    bounds.rows().any(|y| {
        let middle = f64::from(from.x) + slope * f64::from(y as i32 - from.y);
        let first = ((middle - half + 1.0) as i32).max(bounds.first.x) as usize;
        let end = ((middle + half + 1.0) as i32).clamp(0, bounds.last.x + 1) as usize;
        let row = free.row(y);
        let mut x = first;
        loop {
            x = find_bit(row, false, x, end);
            if x >= end || blocks(Cell::new(x as i32, y as i32)) {
                return x < end;
            }
            x += 1;
        }
    })
}
