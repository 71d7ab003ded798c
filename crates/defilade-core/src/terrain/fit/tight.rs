//! Opens the gaps of a drawn grid that a disc fits through, but on no cell's centre.
//!
//! The middle of a gap of two cells is the line between them. So a disc may also stand on the middle of a cell's
//! side, or on its corner. Such a point is *tight* if the disc fits there, and on no centre beside it:
//!
//! ```text
//!     . . . . . .
//!     # # oxo # #      x is tight, and frees both cells o
//!     . . . . . .
//! ```
//!
//! A corner is tight too if the disc fits on just two centres beside it, and those lie across it, as in a slanting
//! passage. A path cuts no corner, so it could not step from the one to the other.
//!
//! A wall's corners are nearest to a line of these points at one of the points. So a disc can slide between any
//! two that it fits on, and a cell is freed only if that takes it to each free cell beside it.
//!
//! On its way through such a gap, the disc may graze a corner by a quarter of a cell.

use crate::grid::{BitGrid, Cell, SIDES};

/// The points of a cell that the disc fits on, as nine bits row by row. The centre is bit 4.
type Points = u16;

const CENTRE: Points = 1 << 4;
/// The three points on each of the [`SIDES`].
const ON_SIDE: [Points; 4] = [0b100_100_100, 0b111_000_000, 0b001_001_001, 0b000_000_111];

/// `centred` has the cells on whose centre a disc of this radius, in cells, fits.
pub(super) fn with_tight_gaps(walkable: &BitGrid, centred: &BitGrid, radius: f64) -> BitGrid {
    if 2.0 * radius > walkable.size().width().min(walkable.size().height()) as f64 {
        return centred.clone();
    }
    // Where it fits on the middle of each cell's right side, of its bottom side, and on the corner between.
    let shifted = [[1, 0], [0, 1], [1, 1]].map(|shift| (shift, fits_at(walkable, radius, shift)));

    let mut candidates = Vec::new();
    for ([dx, dy], fits) in &shifted {
        let mut tight = fits.zip(centred, |fits, centred| fits & !centred);
        for [x, y] in [[*dx, 0], [0, *dy], [*dx, *dy]] {
            tight.keep_where(centred, [x, y], |tight, centred| tight & !centred);
        }
        let squeezes = ([dx, dy] == [&1, &1]).then(|| slanting_squeezes(fits, centred));
        for cell in tight.cells().chain(squeezes.iter().flat_map(BitGrid::cells)) {
            candidates
                .extend([[0, 0], [*dx, 0], [0, *dy], [*dx, *dy]].map(|[x, y]| cell.offset(x, y)));
        }
    }
    candidates.sort_unstable();
    candidates.dedup();

    let points_of = |cell: Cell| {
        points_where(|x, y| match [x != 0, y != 0] {
            [false, false] => centred.get(cell),
            [is_x, is_y] => {
                let grid = &shifted[usize::from(is_x) + 2 * usize::from(is_y) - 1].1;
                grid.get(cell.offset(x.min(0), y.min(0)))
            }
        })
    };
    let is_sound = |&cell: &Cell| {
        let points = points_of(cell);
        let leads_to = |(&(dx, dy), on_side): (&(i32, i32), Points)| {
            let next = cell.offset(dx, dy);
            points & on_side != 0 || !(centred.get(next) || candidates.binary_search(&next).is_ok())
        };
        are_joined(points) && SIDES.iter().zip(ON_SIDE).all(leads_to)
    };
    let freed = Vec::from_iter(candidates.iter().copied().filter(is_sound));
    let mut fitting = centred.clone();
    freed.into_iter().for_each(|cell| fitting.set(cell, true));
    fitting
}

/// The cells whose lower right corner the disc fits on, between two centres that it fits on and two that it does not.
fn slanting_squeezes(on_corners: &BitGrid, centred: &BitGrid) -> BitGrid {
    let with_centres = |fits: [bool; 4]| {
        let mut cells = on_corners.clone();
        for (shift, fits) in [[0, 0], [1, 0], [0, 1], [1, 1]].into_iter().zip(fits) {
            cells.keep_where(centred, shift, |cells, centred| {
                cells & if fits { centred } else { !centred }
            });
        }
        cells
    };
    with_centres([true, false, false, true])
        .zip(&with_centres([false, true, true, false]), |falling, rising| falling | rising)
}

/// Where a disc stands in a cell that it fits on, in half cells from the centre. Of the points that it fits on,
/// that is the nearest to their middle.
pub(crate) fn stand_in(walkable: &BitGrid, radius: f64, cell: Cell) -> [i32; 2] {
    let fits = |x: i32, y: i32| {
        let corner = cell.offset(x.min(0), y.min(0));
        rows_covered(radius, [x.abs(), y.abs()]).all(|(dy, [first, last])| {
            let start = corner.offset(first, dy);
            walkable.next_clear(start) > corner.x + last
        })
    };
    if fits(0, 0) {
        return [0, 0];
    }
    let points = points_where(fits);
    let all =
        || (0..9).filter(move |bit| points >> bit & 1 == 1).map(|bit| [bit % 3 - 1, bit / 3 - 1]);
    let spread =
        |[x, y]: [i32; 2]| all().map(|[a, b]| (a - x).pow(2) + (b - y).pow(2)).sum::<i32>();
    all().min_by_key(|&point| (spread(point), point[0].abs() + point[1].abs())).unwrap_or([0, 0])
}

fn points_where(fits: impl Fn(i32, i32) -> bool) -> Points {
    (0..9).fold(0, |points, bit| points | Points::from(fits(bit % 3 - 1, bit / 3 - 1)) << bit)
}

/// Whether a disc can slide between all the points, round a centre that it does not fit on.
fn are_joined(points: Points) -> bool {
    const RING: [u32; 8] = [0, 1, 2, 5, 8, 7, 6, 3];
    let has = |place: usize| points >> RING[place % 8] & 1 == 1;
    points & CENTRE != 0 || (0..8).filter(|&place| has(place) && !has(place + 1)).count() <= 1
}

/// The cells from whose centre, moved right and down by so many half cells, a disc overlaps no blocked square.
fn fits_at(walkable: &BitGrid, radius: f64, shift: [i32; 2]) -> BitGrid {
    let mut rows = Vec::from_iter(rows_covered(radius, shift));
    rows.sort_unstable_by_key(|&(_, [first, last])| last - first);

    let mut fitting = walkable.clone();
    // The cells with walkable ones on both sides, as far as `done`.
    let mut narrowed = walkable.clone();
    let mut done = [0, 0];
    for (dy, [first, last]) in rows {
        (first..done[0]).for_each(|_| narrowed.narrow(true));
        (done[1]..last).for_each(|_| narrowed.narrow(false));
        done = [first, last];
        fitting.keep_where(&narrowed, [0, dy], |fitting, narrowed| fitting & narrowed);
    }
    fitting
}

/// Each row that such a disc overlaps, with its first and last column, counted from the cell.
fn rows_covered(radius: f64, [x, y]: [i32; 2]) -> impl Iterator<Item = (i32, [i32; 2])> {
    let reach = radius as i32 + 2;
    let gap = |offset: i32, shift: i32| (f64::from((2 * offset - shift).abs() - 1) / 2.0).max(0.0);
    (-reach..=reach).filter_map(move |dy| {
        let overlaps = |dx: &i32| gap(*dx, x).powi(2) + gap(dy, y).powi(2) < radius * radius;
        let last = (0..=reach).take_while(overlaps).last()?;
        Some((dy, [x - last, last]))
    })
}
