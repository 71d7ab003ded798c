//! A straight line of the plan, followed over the floor from cell to cell and across seams.

use crate::{
    grid::{BitGrid, Cell, SIDES},
    route::RouteMap,
};
use std::hint::select_unpredictable;

/// Calls `visit` with each cell after the first that the line between two free cells enters, until it returns
/// false. Returns whether the line keeps to free cells, and ends on the very floor of the second.
pub(crate) fn follow_line(
    map: &RouteMap,
    [from, to]: [Cell; 2],
    visit: impl FnMut(Cell) -> bool,
) -> bool {
    follow_towards(map, &map.free, from, map.storeys().plan_cell(to), visit) == Some(to)
}

/// The same over all walkable cells. A line that is clear for a disc may cross some on whose centre it does not fit.
#[inline]
pub(crate) fn follow_clear_line(
    map: &RouteMap,
    [from, to]: [Cell; 2],
    mut visit: impl FnMut(Cell),
) {
    follow_towards(map, &map.walkable, from, map.storeys().plan_cell(to), |cell| {
        visit(cell);
        true
    });
}

/// The same to a place in the plan, over any set of cells. Returns the floor that it ends on.
#[inline]
pub(crate) fn follow_towards(
    map: &RouteMap,
    open: &BitGrid,
    from: Cell,
    in_plan: Cell,
    mut visit: impl FnMut(Cell) -> bool,
) -> Option<Cell> {
    let storeys = map.storeys();
    let (dx, dy) = (in_plan.x - from.x, in_plan.y - storeys.plan_cell(from).y);
    let across = if dx > 0 { 0 } else { 4 };
    let down = if dy > 0 { 2 } else { 6 };
    let diagonal = [[5, 7], [3, 1]][usize::from(dy > 0)][usize::from(dx > 0)];

    let (right, below) = (dx.signum(), dy.signum());

    let mut cell = from;
    let mut borders = dx.abs() + dy.abs();
    // Below 0 while the border to the next column comes before that to the next row, and 0 where they meet.
    let mut lead = dy.abs() - dx.abs();
    while borders > 0 {
        if lead == 0 {
            let in_sheet = cell.offset(right, below);
            let is_plain = open.get(in_sheet)
                & open.get(cell.offset(right, 0))
                & open.get(cell.offset(0, below));
            cell = if is_plain { in_sheet } else { storeys.free_step(open, cell, diagonal)? };
            lead += 2 * (dy.abs() - dx.abs());
            borders -= 2;
        } else {
            let (in_sheet, direction, change) = select_unpredictable(
                lead < 0,
                (cell.offset(right, 0), across, 2 * dy.abs()),
                (cell.offset(0, below), down, -2 * dx.abs()),
            );
            cell = if open.get(in_sheet) {
                in_sheet
            } else {
                storeys.free_step(open, cell, direction)?
            };
            lead += change;
            borders -= 1;
        }
        visit(cell).then_some(())?;
    }
    Some(cell)
}

/// As [`follow_line`], for a line that needs all four centres round each of its points to be free.
pub(super) fn follow_wide_line(map: &RouteMap, ends @ [from, to]: [Cell; 2]) -> bool {
    let storeys = map.storeys();
    let [start, end] = [from, to].map(|cell| storeys.plan_cell(cell));
    let (dx, dy) = (end.x - start.x, end.y - start.y);
    let is_near_line = |cell: Cell| {
        let is_between = (cell.x - start.x) * (cell.x - end.x) <= 0
            && (cell.y - start.y) * (cell.y - end.y) <= 0;
        is_between
            && ((cell.x - start.x) * dy - (cell.y - start.y) * dx).abs() < dx.abs() + dy.abs()
    };
    let has_room = |cell: Cell| {
        // Free cells side by side in a sheet are always joined.
        if SIDES.iter().all(|&(dx, dy)| map.free.get(cell.offset(dx, dy))) {
            return true;
        }
        let in_plan = storeys.plan_cell(cell);
        SIDES.iter().enumerate().all(|(side, &(dx, dy))| {
            !is_near_line(in_plan.offset(dx, dy)) || map.free.get(storeys.step(cell, side))
        })
    };
    has_room(from) && follow_line(map, ends, has_room)
}
