//! Finds the cells at which a flood from widest to narrowest joins two sides.
//!
//! Those are the cells whose earlier-flooded neighbours fall into two or more groups around
//! them. The test is local, so it runs on a vector of cells at a time.

use super::{Middle, Rank};
use crate::{
    grid::{Cell, Rect, set_bits},
    parallel,
    simd::InstructionSet,
    space::partition::rank::Neighbour,
    terrain::Clearance,
};
use fearless_simd::{dispatch, prelude::*};

const BAND_ROWS: usize = 128;

/// All saddles, in cell order.
pub(super) fn find(
    clearance: &Clearance,
    middle: Middle,
    instructions: InstructionSet,
) -> Vec<Rank> {
    let whole = Rect::whole(clearance.size());
    let band_of = |number: usize| {
        let top = (number * BAND_ROWS) as i32;
        let bottom = whole.last.y.min(top + BAND_ROWS as i32 - 1);
        Rect::between(Cell::new(0, top), Cell::new(whole.last.x, bottom))
    };
    let bands = clearance.size().height().div_ceil(BAND_ROWS);
    parallel::map(bands, |band| within(clearance, middle, band_of(band), instructions)).concat()
}

/// Those in a rectangle, in cell order.
pub(super) fn within(
    clearance: &Clearance,
    middle: Middle,
    rect: Rect,
    instructions: InstructionSet,
) -> Vec<Rank> {
    let mut saddles = dispatch!(instructions, simd => scan(simd, clearance, middle, rect));
    saddles.retain(|saddle| rect.columns().contains(&(saddle.cell().x as usize)));
    saddles
}

/// Goes by whole words of columns.
#[inline(always)]
fn scan<S: Simd>(simd: S, clearance: &Clearance, middle: Middle, rect: Rect) -> Vec<Rank> {
    let size = clearance.size();
    let lanes = S::u32s::LEN;
    let first = rect.rows().start;
    let words = rect.columns().start / 64..rect.columns().end.div_ceil(64);
    let left = 64 * words.start;
    let read = left.saturating_sub(1)..size.width().min(64 * words.end + 1);
    // Three rows, each with a cell more at both ends. What is outside the level is blocked.
    let mut rows = [(); 3].map(|()| vec![0; 64 * words.len() + 2]);
    let columns = left as i32 - 1..=64 * words.end as i32;
    let column_remoteness = Vec::from_iter(columns.map(|x| middle.remoteness_along(0, x)));
    let mut saddles = Vec::new();
    for below in first.saturating_sub(1)..=rect.rows().end {
        rows.rotate_left(1);
        if below < size.height() {
            let values = &clearance.squared_cells().row(below)[read.clone()];
            rows[2][read.start + 1 - left..][..values.len()].copy_from_slice(values);
        } else {
            rows[2].fill(0);
        }
        if below <= first {
            continue;
        }
        let row_remoteness = [2, 1, 0].map(|up| middle.remoteness_along(1, below as i32 - up));
        for (index, &free) in
            clearance.free_cells().row(below - 1)[words.clone()].iter().enumerate()
        {
            if free == 0 {
                continue;
            }
            let mut found = 0;
            for part in (0..64).step_by(lanes) {
                if free >> part & ((1 << lanes) - 1) == 0 {
                    continue;
                }
                let x = index * 64 + part;
                let around = x..x + lanes + 2;
                let window = Window {
                    rows: [0, 1, 2].map(|row| &rows[row][around.clone()]),
                    column_remoteness: &column_remoteness[around],
                    row_remoteness,
                };
                found |= saddle_bits(simd, &window) << part;
            }
            found &= free;
            while found != 0 {
                let x = index * 64 + found.trailing_zeros() as usize;
                saddles.push(
                    middle.rank(rows[1][x + 1], Cell::new((left + x) as i32, below as i32 - 1)),
                );
                found &= found - 1;
            }
        }
    }
    saddles
}

/// Three rows of a vector of cells, with a cell more at both ends.
struct Window<'a> {
    rows: [&'a [u32]; 3],
    column_remoteness: &'a [u32],
    row_remoteness: [u32; 3],
}

impl Window<'_> {
    /// The squared clearance and the remoteness at one of the three by three places.
    #[inline(always)]
    fn at<S: Simd>(&self, simd: S, [x, y]: [usize; 2]) -> [S::u32s; 2] {
        let lanes = x..x + S::u32s::LEN;
        let squared = S::u32s::from_slice(simd, &self.rows[y][lanes.clone()]);
        [
            squared,
            S::u32s::from_slice(simd, &self.column_remoteness[lanes]) + self.row_remoteness[y],
        ]
    }

    /// Whether the neighbour there has a greater [`Rank`] than the cell in the middle.
    #[inline(always)]
    fn floods_first<S: Simd>(&self, simd: S, [x, y]: [usize; 2]) -> S::mask32s {
        let [squared, remoteness] = self.at(simd, [x, y]);
        let [own_squared, own_remoteness] = self.at(simd, [1, 1]);
        let wins_tie = match (y, x) < (1, 1) {
            true => remoteness.simd_ge(own_remoteness),
            false => remoteness.simd_gt(own_remoteness),
        };
        wins_tie.select(squared + 1, squared).simd_gt(own_squared)
    }
}

/// One bit for each lane of the middle row, from its second cell on.
#[inline(always)]
fn saddle_bits<S: Simd>(simd: S, window: &Window) -> u64 {
    let north_west = window.floods_first(simd, [0, 0]);
    let north = window.floods_first(simd, [1, 0]);
    let north_east = window.floods_first(simd, [2, 0]);
    let west = window.floods_first(simd, [0, 1]);
    let east = window.floods_first(simd, [2, 1]);
    let south_west = window.floods_first(simd, [0, 2]);
    let south = window.floods_first(simd, [1, 2]);
    let south_east = window.floods_first(simd, [2, 2]);
    // Going clockwise, a side starts a group unless it is linked to the side before it.
    let a = north & !(west & north_west);
    let b = east & !(north & north_east);
    let c = south & !(east & south_east);
    let d = west & !(south & south_west);
    (a & b | c & d | (a | b) & (c | d)).to_bitmask()
}

/// The widest neighbour in each group around a cell, in flood order.
#[inline]
pub(super) fn sides(
    clearance: &Clearance,
    middle: Middle,
    saddle: Rank,
) -> impl Iterator<Item = Cell> {
    let (ring, here) = middle.around(clearance, saddle.cell());
    let flooded = (0..8).fold(0_u8, |bits, place| bits | u8::from(ring[place] > here) << place);
    // Even places are sides. One is linked to the side before it if the corner between is flooded.
    let linked = flooded & flooded.rotate_left(1) & flooded.rotate_left(2);
    let starts = flooded & !linked & 0b0101_0101;
    let mut groups = [Neighbour::default(); 4];
    for (widest, start) in groups.iter_mut().zip(set_bits(starts)) {
        let mut place = start as usize % 8;
        *widest = ring[place];
        while linked >> ((place + 2) % 8) & 1 == 1 {
            place = (place + 2) % 8;
            *widest = ring[place].max(*widest);
        }
    }
    let count = starts.count_ones() as usize;
    greatest_first(groups).into_iter().take(count).map(move |side| side.cell(saddle.cell()))
}

/// A sorting network, which has no branch to mispredict.
#[inline(always)]
pub(super) fn greatest_first<T: Ord + Copy>(mut values: [T; 4]) -> [T; 4] {
    for [high, low] in [[0, 1], [2, 3], [0, 2], [1, 3], [1, 2]] {
        (values[high], values[low]) =
            (values[high].max(values[low]), values[high].min(values[low]));
    }
    values
}
