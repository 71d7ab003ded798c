//! Shortens a chain of lines by trial, where a line's cost or room is more than the gates can tell.
//!
//! Each pass drops the corners that are not needed, and slides the rest towards their walls. Only lines that
//! were tested clear go in, and only if they make the chain cheaper.

use super::{follow_towards, is_clear, ruler::Ruler};
use crate::{
    grid::Cell,
    route::{RouteMap, moves::DIRECTIONS},
};

/// Later passes gain next to nothing.
const MOST_PASSES: usize = 6;
/// A gain in cells below this is rounding.
const LEAST_GAIN: f64 = 1e-6;

/// Two corners in the place of one, as far back along its lines as they can see each other; or else the one.
pub(super) fn cut_corner(
    ruler: Ruler,
    [before, corner, after]: [Cell; 3],
) -> impl Iterator<Item = Cell> {
    let map = ruler.map;
    let length = |a, b| ruler.cost(a, b);
    let back = |end: Cell, share: i32| {
        let (dx, dy) = way(map, corner, end);
        moved(map, corner, (dx / share, dy / share))
    };
    let mut cuts =
        [2, 4, 8].into_iter().filter_map(|share| Some([back(before, share)?, back(after, share)?]));
    let cut = cuts.find(|&[a, b]| {
        let whole = length(before, a) + length(a, b) + length(b, after);
        whole < length(before, corner) + length(corner, after) - LEAST_GAIN
            && [a, b].iter().all(|&cell| map.free.get(cell))
            && [(a, b), (before, a), (b, after)].iter().all(|&(from, to)| is_clear(map, from, to))
    });
    cut.into_iter().flatten().chain(cut.is_none().then_some(corner))
}

pub(super) fn tighten(ruler: Ruler, corners: &mut Vec<Cell>, pulled: &mut Vec<Cell>) {
    pulled.clear();
    for _ in 0..MOST_PASSES {
        let before = ruler.total(corners);
        // From each end in turn, since a pass cuts only the far side of a corner.
        for _ in 0..2 {
            pass(ruler, corners, pulled);
            corners.clear();
            corners.extend(pulled.drain(..).rev());
        }
        if before - ruler.total(corners) < LEAST_GAIN {
            return;
        }
    }
}

fn pass(ruler: Ruler, corners: &[Cell], pulled: &mut Vec<Cell>) {
    pulled.push(corners[0]);
    for pair in corners[1..].windows(2) {
        let before = pulled[pulled.len() - 1];
        let corner = pair[0];
        let after = pair[1];
        if !ruler.can_cut([before, corner, after]) {
            pulled.push(better_corner(ruler, [before, corner, after]));
        }
    }
    pulled.extend(corners[1..].last());
}

fn better_corner(ruler: Ruler, [before, mut corner, after]: [Cell; 3]) -> Cell {
    let map = ruler.map;
    let detour = |cell| ruler.cost(before, cell) + ruler.cost(cell, after);
    let improves = |cell, on| {
        detour(cell) < detour(on) - LEAST_GAIN
            && map.free.get(cell)
            && is_clear(map, before, cell)
            && is_clear(map, cell, after)
    };
    // First in long strides along the line that leaves the corner, and then cell by cell.
    let (dx, dy) = way(map, corner, after);
    let mut stride = dx.abs().max(dy.abs()) / 2;
    while stride > 1 {
        let (dx, dy) = way(map, corner, after);
        let steps = dx.abs().max(dy.abs()).max(1);
        let part = |whole: i32| (2 * whole * stride + whole.signum() * steps) / (2 * steps);
        let along = moved(map, corner, (part(dx), part(dy)));
        corner = along.filter(|&along| improves(along, corner)).unwrap_or(corner);
        stride /= 2;
    }
    while let Some(next) = DIRECTIONS
        .iter()
        .filter_map(|&step| moved(map, corner, step))
        .find(|&next| improves(next, corner))
    {
        corner = next;
    }
    corner
}

/// The columns and rows of the plan from one cell to another.
#[inline]
fn way(map: &RouteMap, from: Cell, to: Cell) -> (i32, i32) {
    let [from, to] = [from, to].map(|cell| map.storeys().plan_cell(cell));
    (to.x - from.x, to.y - from.y)
}

/// The cell so many columns and rows on. On several storeys, it is the floor that a line there ends on.
#[inline]
fn moved(map: &RouteMap, from: Cell, (dx, dy): (i32, i32)) -> Option<Cell> {
    match map.storeys().are_several() {
        true => follow_towards(
            map,
            &map.free,
            from,
            map.storeys().plan_cell(from).offset(dx, dy),
            |_| true,
        ),
        false => Some(from.offset(dx, dy)),
    }
}
