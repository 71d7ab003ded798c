//! The line test on bits, for a line that is wider than it is tall.
//!
//! The cells that such a line touches in one row are side by side, so one load tests them all. Each
//! row also has the union of itself and the next seven: in the open, one load passes eight rows.

use super::CornerRule;
use crate::grid::{BitGrid, Cell};

const BAND_ROWS: usize = 8;
/// A load at any byte holds this many cells from any bit of that byte.
const CELLS_IN_LOAD: usize = 56;
/// Places along a line are in 2⁻³² cells. A line meets a row's edge at a whole number or 2⁻¹⁵ from
/// one, and sums drift by less than 2⁻¹⁷, so a nudge of 2⁻¹⁶ tells the two cases apart exactly.
const POINT: u32 = 32;
const NUDGE: u64 = 1 << 16;

#[derive(Clone, Debug)]
pub(super) struct Obstacles {
    /// A bit for each blocking cell, and then the same for the band that starts at each row.
    bytes: Vec<u8>,
    row_bits: usize,
    band_bits: usize,
}

impl Obstacles {
    pub(super) fn new(clear: &BitGrid) -> Self {
        let (height, row_bytes) = (clear.size().height(), 8 * clear.row(0).len());
        let rows = (0..height).flat_map(|y| clear.row(y)).flat_map(|word| (!word).to_le_bytes());
        let mut bytes = Vec::with_capacity(2 * height * row_bytes + 8);
        bytes.extend(rows);
        bytes.extend_from_within(..);
        let (rows, bands) = bytes.split_at_mut(height * row_bytes);
        for below in 1..BAND_ROWS.min(height) {
            bands.iter_mut().zip(&rows[below * row_bytes..]).for_each(|(band, row)| *band |= row);
        }
        bytes.extend([0; 8]);
        Self { bytes, row_bits: 8 * row_bytes, band_bits: 8 * row_bytes * height }
    }

    pub(super) fn set(&mut self, cell: Cell, blocks: bool) {
        let (x, y, row_bits) = (cell.x as usize, cell.y as usize, self.row_bits);
        self.set_bit(y * row_bits + x, blocks);
        for first in y.saturating_sub(BAND_ROWS - 1)..=y {
            let start = first * row_bits + x;
            let mut band = (start..self.band_bits).step_by(row_bits).take(BAND_ROWS);
            let blocks = band.any(|bit| self.any(bit, bit + 1));
            self.set_bit(self.band_bits + start, blocks);
        }
    }

    fn set_bit(&mut self, bit: usize, value: bool) {
        let byte = &mut self.bytes[bit / 8];
        *byte = *byte & !(1 << (bit % 8)) | u8::from(value) << (bit % 8);
    }

    /// Whether any bit in `from..end` is set.
    #[inline(always)]
    fn any(&self, mut from: usize, end: usize) -> bool {
        let load = |from: usize, count: usize| {
            let bytes = self.bytes[from / 8..from / 8 + 8].try_into().expect("eight bytes");
            u64::from_le_bytes(bytes) >> (from % 8) & !(u64::MAX << count) != 0
        };
        while end - from > CELLS_IN_LOAD {
            if load(from, CELLS_IN_LOAD) {
                return true;
            }
            from += CELLS_IN_LOAD;
        }
        load(from, end - from)
    }

    /// Whether nothing blocks between two cells that are no more rows than columns apart.
    #[inline(always)]
    pub(super) fn is_open(&self, left: Cell, right: Cell, corners: CornerRule) -> bool {
        let (across, down) = ((right.x - left.x) as u64, right.y - left.y);
        let (start, goal) = (left.x as usize, right.x as usize);
        let row = left.y as usize * self.row_bits;
        if down == 0 {
            return across == 0 || !self.any(row + start + 1, row + goal);
        }
        let step = (across << POINT) / u64::from(down.unsigned_abs());
        let mut line = Line {
            row,
            next_row: self.row_bits.wrapping_mul(down.signum() as usize),
            first: start + 1,
            exit: ((2 * start as u64 + 1) << (POINT - 1)) + step / 2,
            step,
        };
        let mut crossings = down.unsigned_abs() as usize;
        while crossings > 0 {
            let count = crossings.min(BAND_ROWS);
            crossings -= count;
            if !self.pass_band(&mut line, count, corners)
                && !(0..count).all(|_| self.pass_row(&mut line, corners))
            {
                return false;
            }
        }
        !self.any(line.row + line.first, line.row + goal)
    }

    /// Moves on by `count` rows if the box around that part of the line is empty.
    #[inline(always)]
    fn pass_band(&self, line: &mut Line, count: usize, corners: CornerRule) -> bool {
        let mut ahead = *line;
        ahead.row = line.row.wrapping_add(line.next_row.wrapping_mul(count - 1));
        ahead.exit += (count as u64 - 1) * line.step;
        let band = self.band_bits + line.row.min(ahead.row);
        // An empty box has the cell beside the last corner in it, so that corner is no pinch.
        let is_empty =
            !self.any(band + line.first.min(line.sides()[0]), band + ahead.sides()[1] + 1);
        if is_empty {
            ahead.cross(corners);
            *line = ahead;
        }
        is_empty
    }

    /// Moves on by one row, and tells whether the line got through it.
    #[inline(always)]
    fn pass_row(&self, line: &mut Line, corners: CornerRule) -> bool {
        let (Line { row, first, .. }, [before, after]) = (*line, line.sides());
        line.cross(corners);
        match corners {
            CornerRule::Strict => !self.any(row + first, row + after + 1),
            CornerRule::Loose => {
                let is_pinched = before != after
                    && self.any(row + after, row + after + 1)
                    && self.any(line.row + before, line.row + after);
                !is_pinched && !self.any(row + first, row + before + 1)
            }
        }
    }
}

/// A line on its way through the rows.
#[derive(Clone, Copy)]
struct Line {
    /// The first bit of the row that it is in, and what to add, wrapping, for the next.
    row: usize,
    next_row: usize,
    /// The first column to test in this row.
    first: usize,
    /// Where it leaves this row, and how much further on it leaves each next one.
    exit: u64,
    step: u64,
}

impl Line {
    /// The columns before and after its exit. They differ only at a corner.
    #[inline(always)]
    fn sides(self) -> [usize; 2] {
        [self.exit - NUDGE, self.exit + NUDGE].map(|place| (place >> POINT) as usize)
    }

    #[inline(always)]
    fn cross(&mut self, corners: CornerRule) {
        self.first = self.sides()[usize::from(corners == CornerRule::Loose)];
        self.row = self.row.wrapping_add(self.next_row);
        self.exit += self.step;
    }
}
