//! Scans along a row of integers, a vector at a time.

use fearless_simd::prelude::*;

/// How many values at the start equal the first. There must be a first.
#[inline(always)]
pub(crate) fn equal_prefix<S: Simd>(simd: S, values: &[u32]) -> usize {
    let mut chunks = values.chunks_exact(S::u32s::LEN);
    let mut count = 0;
    for chunk in &mut chunks {
        let different = S::u32s::from_slice(simd, chunk).simd_ne(values[0]).to_bitmask();
        if different != 0 {
            return count + different.trailing_zeros() as usize;
        }
        count += S::u32s::LEN;
    }
    count + chunks.remainder().iter().take_while(|&&value| value == values[0]).count()
}

/// The greatest of the first `count` values, which must be at least one.
/// Values after them only serve to fill the last vector.
#[inline(always)]
pub(crate) fn greatest<S: Simd>(simd: S, values: &[u32], count: usize) -> u32 {
    let lanes = S::u32s::LEN;
    let mut most = S::u32s::splat(simd, 0);
    for start in (0..count).step_by(lanes) {
        let chunk = match values.get(start..start + lanes) {
            Some(chunk) => S::u32s::from_slice(simd, chunk),
            None => S::u32s::from_fn(simd, |lane| values[(start + lane).min(count - 1)]),
        };
        let wanted = S::mask32s::from_bitmask(simd, (1 << (count - start).min(lanes)) - 1);
        most = wanted.select(most.max(chunk), most);
    }
    most.reduce_max()
}

/// Sets the first `count` values. Those after them only serve to fill the last vector.
#[inline(always)]
pub(crate) fn fill_prefix<S: Simd>(simd: S, values: &mut [u32], count: usize, value: u32) {
    let lanes = S::u32s::LEN;
    let Some(whole) = values.get_mut(..count / lanes * lanes + lanes) else {
        return values[..count].fill(value);
    };
    let (full, last) = whole.split_at_mut(whole.len() - lanes);
    let new = S::u32s::splat(simd, value);
    full.chunks_exact_mut(lanes).for_each(
        #[inline(always)]
        |chunk| new.store_slice(chunk),
    );
    let wanted = S::mask32s::from_bitmask(simd, (1 << (count % lanes)) - 1);
    wanted.select(new, S::u32s::from_slice(simd, last)).store_slice(last);
}
