//! The moves allowed from each cell: eight directions, where a diagonal needs both cells beside
//! it free.

use crate::{
    grid::{BitGrid, Cell},
    parallel,
};

/// Clockwise from east, so the odd ones are diagonal.
pub(super) const DIRECTIONS: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

const BAND_ROWS: usize = 64;

/// One byte for each cell, with a bit for each direction that a unit can step in.
pub(crate) struct Moves {
    pub(super) allowed: Vec<u8>,
    /// An odd multiple of 32, or a column of a map 2ⁿ wide would fall into one cache set.
    pub(super) stride: usize,
}

impl Moves {
    pub(crate) fn new(free: &BitGrid) -> Self {
        let size = free.size();
        let stride = size.width().next_multiple_of(32) | 32;
        let allowed = parallel::fill_chunks(
            (stride * size.height(), stride * BAND_ROWS),
            || [(); 3].map(|()| vec![0; size.width() + 2]),
            |rows, band, out| {
                let first = (band * BAND_ROWS) as i32;
                free.unpack_row(first - 1, &mut rows[1][1..]);
                free.unpack_row(first, &mut rows[2][1..]);
                for y in first..first + (out.len() / stride) as i32 {
                    rows.rotate_left(1);
                    free.unpack_row(y + 1, &mut rows[2][1..]);
                    fill_row(rows, &mut out.push_repeated(0, stride)[..size.width()]);
                }
            },
        );
        Self { allowed, stride }
    }

    /// The memory that one [`Field`](super::Field) over these moves takes.
    pub(crate) fn field_bytes(&self) -> usize {
        self.allowed.len() * size_of::<u16>()
    }

    pub(super) fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.stride + cell.x as usize
    }
}

/// The rows hold 0 or 255 for each cell, and a blocked cell at each end.
fn fill_row(rows: &[Vec<u8>; 3], out: &mut [u8]) {
    let width = out.len();
    let [east, south_east, south, south_west, west, north_west, north, north_east] =
        DIRECTIONS.map(|(dx, dy)| &rows[(1 + dy) as usize][(1 + dx) as usize..][..width]);
    for x in 0..width {
        out[x] = east[x] & 1
            | east[x] & south[x] & south_east[x] & 2
            | south[x] & 4
            | south[x] & west[x] & south_west[x] & 8
            | west[x] & 16
            | west[x] & north[x] & north_west[x] & 32
            | north[x] & 64
            | north[x] & east[x] & north_east[x] & 128;
    }
}
