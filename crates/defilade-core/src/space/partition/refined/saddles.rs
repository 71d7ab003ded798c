//! Finds the cells at which a flood from widest to narrowest joins two sides.
//!
//! Those are the cells whose earlier-flooded neighbours fall into two or more groups around
//! them. The test is local, so it runs on a vector of cells at a time.

use super::Rank;
use crate::{
    cancel,
    grid::{Cell, Rect},
    parallel,
    simd::InstructionSet,
    terrain::Clearance,
};
use fearless_simd::{dispatch, prelude::*};

const BAND_ROWS: usize = 128;

/// All saddles, in flood order.
pub(super) fn find(clearance: &Clearance, instructions: InstructionSet) -> Vec<Rank> {
    let whole = Rect::whole(clearance.size());
    let band_of = |number: usize| {
        let top = (number * BAND_ROWS) as i32;
        let bottom = whole.last.y.min(top + BAND_ROWS as i32 - 1);
        Rect::between(Cell::new(0, top), Cell::new(whole.last.x, bottom))
    };
    let bands = clearance.size().height().div_ceil(BAND_ROWS);
    let mut saddles =
        parallel::map(bands, |band| within(clearance, band_of(band), instructions)).concat();
    cancel::sort_by_key(&mut saddles, |&saddle| std::cmp::Reverse(saddle));
    saddles
}

/// Those in a rectangle, in cell order.
pub(super) fn within(clearance: &Clearance, rect: Rect, instructions: InstructionSet) -> Vec<Rank> {
    let mut saddles = dispatch!(instructions, simd => scan(simd, clearance, rect));
    saddles.retain(|saddle| rect.columns().contains(&(saddle.cell().x as usize)));
    saddles
}

/// Goes by whole words of columns.
#[inline(always)]
fn scan<S: Simd>(simd: S, clearance: &Clearance, rect: Rect) -> Vec<Rank> {
    let size = clearance.size();
    let lanes = S::u32s::LEN;
    let first = rect.rows().start;
    let words = rect.columns().start / 64..rect.columns().end.div_ceil(64);
    let left = 64 * words.start;
    let read = left.saturating_sub(1)..size.width().min(64 * words.end + 1);
    // Three rows, each with a cell more at both ends. What is outside the level is blocked.
    let mut rows = [(); 3].map(|()| vec![0; 64 * words.len() + 2]);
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
        for (index, &free) in
            clearance.free_cells().row(below - 1)[words.clone()].iter().enumerate()
        {
            if free == 0 {
                continue;
            }
            let mut found = 0;
            for part in (0..64).step_by(lanes) {
                let x = index * 64 + part;
                let window = [&rows[0][x..], &rows[1][x..], &rows[2][x..]];
                found |= saddle_bits(simd, window) << part;
            }
            found &= free;
            while found != 0 {
                let x = index * 64 + found.trailing_zeros() as usize;
                saddles.push(Rank::new(
                    rows[1][x + 1],
                    Cell::new((left + x) as i32, below as i32 - 1),
                ));
                found &= found - 1;
            }
        }
    }
    saddles
}

/// One bit for each lane of the middle row, from its second cell on.
#[inline(always)]
fn saddle_bits<S: Simd>(simd: S, [above, middle, below]: [&[u32]; 3]) -> u64 {
    let lanes = S::u32s::LEN;
    let above = &above[..lanes + 2];
    let middle = &middle[..lanes + 2];
    let below = &below[..lanes + 2];
    let centre = S::u32s::from_slice(simd, &middle[1..=lanes]);
    // Of equal cells, those earlier in cell order flood first.
    let north_west = S::u32s::from_slice(simd, &above[..lanes]).simd_ge(centre);
    let north = S::u32s::from_slice(simd, &above[1..=lanes]).simd_ge(centre);
    let north_east = S::u32s::from_slice(simd, &above[2..]).simd_ge(centre);
    let west = S::u32s::from_slice(simd, &middle[..lanes]).simd_ge(centre);
    let east = S::u32s::from_slice(simd, &middle[2..]).simd_gt(centre);
    let south_west = S::u32s::from_slice(simd, &below[..lanes]).simd_gt(centre);
    let south = S::u32s::from_slice(simd, &below[1..=lanes]).simd_gt(centre);
    let south_east = S::u32s::from_slice(simd, &below[2..]).simd_gt(centre);
    // Going clockwise, a side starts a group unless it is linked to the side before it.
    let a = north & !(west & north_west);
    let b = east & !(north & north_east);
    let c = south & !(east & south_east);
    let d = west & !(south & south_west);
    (a & b | c & d | (a | b) & (c | d)).to_bitmask()
}

/// The widest neighbour in each group around a cell.
#[inline]
pub(super) fn sides(clearance: &Clearance, saddle: Rank) -> impl Iterator<Item = Cell> {
    let (ring, _) = Rank::around(clearance, saddle.cell());
    let flooded = (0..8).fold(0_u8, |bits, place| bits | u8::from(ring[place] > saddle) << place);
    // Even places are sides. One is linked to the side before it if the corner between is flooded.
    let linked = flooded & flooded.rotate_left(1) & flooded.rotate_left(2);
    let mut starts = flooded & !linked & 0b0101_0101;
    std::iter::from_fn(move || {
        let mut place = (starts != 0).then(|| starts.trailing_zeros() as usize)?;
        starts &= starts - 1;
        let mut widest = ring[place];
        while linked >> ((place + 2) % 8) & 1 == 1 {
            place = (place + 2) % 8;
            widest = widest.max(ring[place]);
        }
        Some(widest.cell())
    })
}
