//! Ever coarser maps, where a cell is blocked if any of its four is.

use crate::grid::{BitGrid, Rect, Size};

/// The maps at half the size, a quarter, and so on down to one cell. Odd sides round up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Pyramid(pub Vec<BitGrid>);

impl Pyramid {
    pub(super) fn new(free: &BitGrid) -> Self {
        let half = |size: &Size| {
            let halved = Size::new(size.width().div_ceil(2), size.height().div_ceil(2));
            halved.ok().filter(|halved| halved != size)
        };
        let sizes = std::iter::successors(half(&free.size()), half);
        let mut pyramid = Self(sizes.map(|size| BitGrid::filled(size, false)).collect());
        pyramid.update(free, Rect::whole(free.size()));
        pyramid
    }

    pub(super) fn update<'a>(&'a mut self, mut fine: &'a BitGrid, mut changed: Rect) {
        for coarse in &mut self.0 {
            changed = changed.coarsened(1);
            halve(fine, coarse, changed);
            fine = coarse;
        }
    }
}

/// Works out a rectangle of the map at half the size.
pub(crate) fn halve(fine: &BitGrid, coarse: &mut BitGrid, part: Rect) {
    for y in part.rows().filter(|y| 2 * y + 1 < fine.size().height()) {
        let (upper, lower, row) = (fine.row(2 * y), fine.row(2 * y + 1), coarse.row_mut(y));
        let half = |index: usize| upper.get(index).map_or(0, |word| pairs(word & lower[index]));
        for (index, word) in row[..=part.last.x as usize / 64]
            .iter_mut()
            .enumerate()
            .skip(part.first.x as usize / 64)
        {
            *word = half(2 * index) | half(2 * index + 1) << 32;
        }
    }
}

/// A bit for each two of a word, set where both are.
pub(crate) fn pairs(word: u64) -> u64 {
    let mut bits = word & word >> 1 & 0x5555_5555_5555_5555;
    bits = (bits | bits >> 1) & 0x3333_3333_3333_3333;
    bits = (bits | bits >> 2) & 0x0f0f_0f0f_0f0f_0f0f;
    bits = (bits | bits >> 4) & 0x00ff_00ff_00ff_00ff;
    bits = (bits | bits >> 8) & 0x0000_ffff_0000_ffff;
    (bits | bits >> 16) & 0xffff_ffff
}
