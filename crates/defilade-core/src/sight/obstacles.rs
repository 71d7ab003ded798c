//! The line test on bits, for a line that is wider than it is tall.
//!
//! The level is stored in strips eight columns wide, a byte to a row, so one load holds all that a
//! line can touch in a strip. A table gives a mask a little thicker than the line. Most strips have
//! nothing under it; a blocker that is gets an exact test in integers.

use super::CornerRule;
use crate::grid::{BitGrid, Cell};

/// Rows and slopes are in units of 2⁻³².
const POINT: u32 = 32;
/// The table has 2⁵ slopes between level and diagonal, and 2³ places within a row.
const SLOPE_BITS: u32 = 5;
const PLACE_BITS: u32 = 3;
const SLOPES: usize = 2 * (1 << SLOPE_BITS) + 1;
/// How far above the row where a line enters a strip its mask starts, if it falls and if it rises.
const ROWS_ABOVE: [i64; 2] = [1, 9];
/// Empty rows above and below each strip, since a line is followed through whole strips.
const MARGIN: usize = 24;

/// The columns of a strip from each one on, in eight rows.
const COLUMNS_FROM: [u64; 9] = {
    const ROWS: u64 = 0x0101_0101_0101_0101;
    [
        255 * ROWS,
        254 * ROWS,
        252 * ROWS,
        248 * ROWS,
        240 * ROWS,
        224 * ROWS,
        192 * ROWS,
        128 * ROWS,
        0,
    ]
};
static MASKS: [[u128; 1 << PLACE_BITS]; SLOPES] = masks();

#[derive(Clone, Debug)]
pub(super) struct Obstacles {
    /// A bit for each blocking cell.
    bytes: Vec<u8>,
    strip_len: usize,
}

impl Obstacles {
    pub(super) fn new(clear: &BitGrid) -> Self {
        let size = clear.size();
        let strip_len = clear.size().height() + 2 * MARGIN;
        let mut bytes = vec![0; size.width().div_ceil(8) * strip_len];
        for (number, strip) in bytes.chunks_mut(strip_len).enumerate() {
            for (y, byte) in strip[MARGIN..][..size.height()].iter_mut().enumerate() {
                *byte = !clear.row(y)[number / 8].to_le_bytes()[number % 8];
            }
        }
        Self { bytes, strip_len }
    }

    pub(super) fn set(&mut self, cell: Cell, blocks: bool) {
        let index = self.index(cell);
        let bit = cell.x % 8;
        self.bytes[index] = self.bytes[index] & !(1 << bit) | u8::from(blocks) << bit;
    }

    #[inline(always)]
    fn index(&self, cell: Cell) -> usize {
        cell.x as usize / 8 * self.strip_len + MARGIN + cell.y as usize
    }

    /// Whether nothing blocks between two cells that are no more rows than columns apart.
    #[inline(always)]
    pub(super) fn is_open(&self, left: Cell, right: Cell, corners: CornerRule) -> bool {
        let slope = (i64::from(right.y - left.y) << POINT) / i64::from(right.x - left.x).max(1);
        let masks = &MASKS[((slope >> (POINT - SLOPE_BITS)) + (1 << SLOPE_BITS)) as usize];
        // Where the line enters a strip, counted in bytes from the start, less the rows above.
        let centre = ((self.index(left) as i64 - ROWS_ABOVE[usize::from(slope < 0)]) << POINT)
            + (1 << (POINT - 1));
        let mut entry = centre - (slope >> 1) * i64::from(2 * (left.x & 7) + 1);
        let stride = 8 * slope + ((self.strip_len as i64) << POINT);
        let is_blocked = |entry: i64, columns: u64| {
            let start = (entry >> POINT) as usize;
            let window =
                u128::from_le_bytes(self.bytes[start..start + 16].try_into().expect("16 bytes"));
            let near = window & masks[(entry >> (POINT - PLACE_BITS)) as usize % (1 << PLACE_BITS)];
            (near as u64 | (near >> 64) as u64) & columns != 0
                && self.any_in_way(
                    near & (u128::from(columns) << 64 | u128::from(columns)),
                    start,
                    [left, right],
                    corners,
                )
        };
        let mut columns = COLUMNS_FROM[left.x as usize % 8];
        for _ in left.x as usize / 8..right.x as usize / 8 {
            if is_blocked(entry, columns) {
                return false;
            }
            (entry, columns) = (entry + stride, u64::MAX);
        }
        !is_blocked(entry, columns & !COLUMNS_FROM[right.x as usize % 8 + 1])
    }

    /// Whether any of the blockers in a window that starts at this byte blocks a line.
    #[cold]
    fn any_in_way(
        &self,
        mut blockers: u128,
        start: usize,
        [left, right]: [Cell; 2],
        rule: CornerRule,
    ) -> bool {
        let corner = Cell::new(
            8 * (start / self.strip_len) as i32,
            (start % self.strip_len) as i32 - MARGIN as i32,
        );
        let (dx, dy) = (right.x - left.x, right.y - left.y);
        while blockers != 0 {
            let bit = blockers.trailing_zeros() as i32;
            blockers &= blockers - 1;
            let cell = corner.offset(bit % 8, bit / 8);
            // The line meets a square if it passes the centre by no more than the corners do.
            let aside = 2 * (dx * (cell.y - left.y) - dy * (cell.x - left.x));
            let is_between = (left.y.min(right.y)..=left.y.max(right.y)).contains(&cell.y)
                && cell != left
                && cell != right;
            let other_side = || {
                let other = cell.offset(aside.signum() * dy.signum(), -aside.signum());
                self.bytes[self.index(other)] >> (other.x % 8) & 1 == 1
            };
            let margin = dx + dy.abs() - aside.abs();
            if is_between
                && (margin > 0 || (margin == 0 && (rule == CornerRule::Strict || other_side())))
            {
                return true;
            }
        }
        false
    }
}

/// For each range of slopes and of places of entry, every cell that such a line can touch.
const fn masks() -> [[u128; 1 << PLACE_BITS]; SLOPES] {
    const ROW: i64 = 1 << SLOPE_BITS;
    const PLACE: i64 = ROW >> PLACE_BITS;
    let mut masks = [[0; 1 << PLACE_BITS]; SLOPES];
    let mut number = 0;
    while number < (SLOPES << PLACE_BITS) * 8 {
        let column = number % 8;
        let place = number / 8 % (1 << PLACE_BITS);
        let slopes = (number / 8) >> PLACE_BITS;
        let slope = slopes as i64 - ROW;
        let x = column as i64;
        let entry = ROWS_ABOVE[(slope < 0) as usize] * ROW + place as i64 * PLACE;
        // One unit more on each side takes in corners, and the rounding of the slope.
        let top = entry + slope * if slope < 0 { x + 1 } else { x } - 1;
        let bottom = entry + PLACE + (slope + 1) * if slope < 0 { x } else { x + 1 } + 1;
        let mut row = top / ROW;
        while row <= bottom / ROW {
            masks[slopes][place] |= 1 << (8 * row + x);
            row += 1;
        }
        number += 1;
    }
    masks
}
