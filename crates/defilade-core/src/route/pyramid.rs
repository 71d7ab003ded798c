//! Ever coarser maps, where a cell is blocked if any of its four is.

use crate::grid::{BitGrid, Rect, Size};

/// The maps at half the size, a quarter, and so on down to one cell. Odd sides round up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Pyramid(pub Vec<BitGrid>);

impl Pyramid {
    pub(super) fn new(free: &BitGrid) -> Self {
        let half = |size: &Size| {
            let halved = Size::stacked(size.width().div_ceil(2), size.height().div_ceil(2));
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
#[inline(always)]
pub(crate) fn halve(fine: &BitGrid, coarse: &mut BitGrid, part: Rect) {
    let (first, last) = (part.first.x as usize / 64, part.last.x as usize / 64);
    for y in part.rows().filter(|y| 2 * y + 1 < fine.size().height()) {
        let [(upper, upper_rest), (lower, lower_rest)] =
            [2 * y, 2 * y + 1].map(|y| fine.row(y)[2 * first..].as_chunks());
        let words = &mut coarse.row_mut(y)[first..=last];
        for ((word, [a, b]), [c, d]) in words.iter_mut().zip(upper).zip(lower) {
            *word = pairs(a & c) | pairs(b & d) << 32;
        }
        if let (Some(word), [a], [c]) = (words.get_mut(upper.len()), upper_rest, lower_rest) {
            *word = pairs(a & c);
        }
    }
}

/// A bit for each two of a word, set where both are.
#[inline(always)]
pub(crate) fn pairs(word: u64) -> u64 {
    let mut bits = word & word >> 1 & 0x5555_5555_5555_5555;
    bits = (bits | bits >> 1) & 0x3333_3333_3333_3333;
    bits = (bits | bits >> 2) & 0x0f0f_0f0f_0f0f_0f0f;
    bits = (bits | bits >> 4) & 0x00ff_00ff_00ff_00ff;
    bits = (bits | bits >> 8) & 0x0000_ffff_0000_ffff;
    (bits | bits >> 16) & 0xffff_ffff
}
