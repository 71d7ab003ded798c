//! Tells free, blocked and grey pixels apart, 64 at a time.

use super::{
    PaintedOptions,
    bitmap::{Raster, lightness},
};

const FREE: u8 = 1;
const GREY: u8 = 2;

/// Turns 64 stored pixels into a word of the free ones and a word of the grey ones.
pub(super) struct Judge {
    bits: usize,
    /// [`FREE`] and [`GREY`] for each index or, with no palette, for each lightness.
    classes: [u8; 256],
    /// The first index that is free and not grey, and the first that is blocked and not grey.
    pure: [u8; 2],
    has_pure: bool,
}

impl Judge {
    pub(super) fn new(raster: &Raster, options: &PaintedOptions) -> Self {
        let classes: [u8; 256] = std::array::from_fn(|index| {
            let shade = if raster.bits <= 8 { raster.shades[index] } else { index as u8 };
            let is_free = (shade < options.threshold) != options.invert;
            u8::from(is_free) * FREE + u8::from(shade != 0 && shade != u8::MAX) * GREY
        });
        let pure = [FREE, 0].map(|class| classes.iter().position(|&candidate| candidate == class));
        let has_pure = !pure.contains(&None);
        Self {
            bits: raster.bits,
            classes,
            pure: pure.map(|index| index.unwrap_or(0) as u8),
            has_pure,
        }
    }

    pub(super) fn row(&self, row: &[u8], words: &mut [u64], on_grey: impl FnMut(usize, u64)) {
        let class = |index: u8| self.classes[usize::from(index)];
        match self.bits {
            1 => groups(row, words, on_grey, |&pixels: &[u8; 8]| {
                let ones = match u64::from_be_bytes(pixels) {
                    alike @ (0 | u64::MAX) => alike,
                    mixed => mixed.reverse_bits(),
                };
                let all = |index, flag| if class(index) & flag == 0 { 0 } else { u64::MAX };
                [FREE, GREY].map(|flag| !ones & all(0, flag) | ones & all(1, flag))
            }),
            4 => groups(row, words, on_grey, |pixels: &[u8; 32]| {
                gather(|x| class(pixels[x / 2] >> (4 - 4 * (x % 2)) & 15))
            }),
            8 => groups(row, words, on_grey, |pixels: &[u8; 64]| {
                // Comparing is vectorised, and looking up is not.
                let [free, blocked] = self.pure;
                let classes = pixels.map(|pixel| {
                    u8::from(pixel == free) * FREE
                        + u8::from(pixel != free && pixel != blocked) * GREY
                });
                match gather(|x| classes[x]) {
                    [ones, 0] if self.has_pure => [ones, 0],
                    _ => gather(|x| class(pixels[x])),
                }
            }),
            24 => groups(row, words, on_grey, |pixels: &[u8; 192]| self.colours::<3>(pixels)),
            _ => groups(row, words, on_grey, |pixels: &[u8; 256]| self.colours::<4>(pixels)),
        }
    }

    #[inline(always)]
    fn colours<const LEN: usize>(&self, pixels: &[u8]) -> [u64; 2] {
        let pixels = &pixels.as_chunks::<LEN>().0[..64];
        // The lowest bit stands for a pixel that is black or white, and most are.
        let mut whites = 0;
        let mut impure = 0;
        for (x, pixel) in pixels.iter().enumerate() {
            let colour = u32::from_le_bytes([pixel[0], pixel[1], pixel[2], 0]);
            whites |= u64::from(colour & 1) << x;
            impure |= (colour + 1) & 0xff_fffe;
        }
        let all = |shade: u8| if self.classes[usize::from(shade)] == FREE { u64::MAX } else { 0 };
        match impure {
            0 => [whites & all(u8::MAX) | !whites & all(0), 0],
            _ => gather(|x| self.classes[usize::from(lightness(&pixels[x]))]),
        }
    }
}

/// Most groups of a painted map repeat the one before, and comparing is ten times cheaper than judging.
#[inline(always)]
fn groups<const LEN: usize>(
    row: &[u8],
    words: &mut [u64],
    mut on_grey: impl FnMut(usize, u64),
    judge: impl Fn(&[u8; LEN]) -> [u64; 2],
) {
    let groups = row.as_chunks::<LEN>().0;
    let mut verdict = [0; 2];
    for (place, (group, word)) in groups.iter().zip(words).enumerate() {
        if LEN == 8 || place == 0 || *group != groups[place - 1] {
            verdict = judge(group);
        }
        *word = verdict[0];
        if verdict[1] != 0 {
            on_grey(64 * place, verdict[1]);
        }
    }
}

/// The multiplication collects the lowest bit of each of eight bytes in the top byte.
#[inline(always)]
fn gather(class: impl Fn(usize) -> u8) -> [u64; 2] {
    (0..8).fold([0; 2], |words, byte| {
        let classes = u64::from_le_bytes(std::array::from_fn(|x| class(8 * byte + x)));
        [0, 1].map(|flag| {
            let bits =
                (classes >> flag & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080);
            words[flag] | bits >> 56 << (8 * byte)
        })
    })
}
