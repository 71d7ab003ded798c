//! Spreads work over threads, if there are any. Between two pieces it can be cancelled.

use crate::cancel;
use std::{mem::MaybeUninit, sync::Mutex};
#[cfg(feature = "threads")]
use {crate::pool, rayon::prelude::*};

/// Each job has its own scratch space, so this bounds the memory on a machine with many cores.
#[cfg(feature = "threads")]
const MAX_JOBS: usize = 16;

/// How many pieces of work can run at once.
pub(crate) fn thread_count() -> usize {
    #[cfg(feature = "threads")]
    return pool::thread_count();
    #[cfg(not(feature = "threads"))]
    1
}

/// The part of a vector that one piece of work must fill, from the front.
pub(crate) struct Unfilled<'a, T>(&'a mut [MaybeUninit<T>]);

impl<'a, T: Copy> Unfilled<'a, T> {
    /// The number of values still to come.
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// Appends the conversion of each source value, and lends the new values for further changes.
    #[inline(always)]
    #[allow(unsafe_code, reason = "see `fill_chunks`")]
    pub(crate) fn push<S: Copy>(&mut self, source: &[S], convert: impl Fn(S) -> T) -> &'a mut [T] {
        let new = self.0.split_off_mut(..source.len()).expect("the chunk has room");
        for (slot, &value) in new.iter_mut().zip(source) {
            slot.write(convert(value));
        }
        // SAFETY: each slot was just written, and `MaybeUninit<T>` is laid out as `T`.
        unsafe { &mut *(std::ptr::from_mut(new) as *mut [T]) }
    }

    /// Appends one value many times, and lends the new values for further changes.
    #[inline(always)]
    pub(crate) fn push_repeated(&mut self, value: T, count: usize) -> &'a mut [T] {
        // A vector of units is only a length: it allocates nothing.
        self.push(&vec![(); count], |()| value)
    }
}

/// Makes `len` values, a chunk at a time. `work` gets a scratch value that is reused between
/// chunks, the chunk's number, and the chunk to fill.
///
/// Safe Rust would have to zero the vector first, which for a large level is a serial pass that
/// takes a third as long as computing its clearance.
#[allow(unsafe_code, reason = "threads write each value once, into memory that is not zeroed")]
pub(crate) fn fill_chunks<T: Copy + Send, Scratch>(
    (len, chunk_len): (usize, usize),
    new_scratch: impl Fn() -> Scratch + Sync,
    work: impl for<'a> Fn(&mut Scratch, usize, &mut Unfilled<'a, T>) + Sync,
) -> Vec<T> {
    let mut values = Vec::with_capacity(len);
    let slots = &mut values.spare_capacity_mut()[..len];
    for_each_chunk(slots, chunk_len, new_scratch, |scratch, number, chunk| {
        let mut chunk = Unfilled(chunk);
        work(scratch, number, &mut chunk);
        assert_eq!(chunk.len(), 0, "a chunk must be filled");
    });
    // SAFETY: the chunks cover the first `len` slots, and each was checked to be full.
    unsafe { values.set_len(len) };
    values
}

/// As [`fill_chunks`], with one chunk on this thread. It is inlined, so `work` keeps the instruction
/// set of its caller.
#[inline(always)]
#[allow(unsafe_code, reason = "see `fill_chunks`")]
pub(crate) fn fill<T: Copy>(len: usize, work: impl for<'a> FnOnce(&mut Unfilled<'a, T>)) -> Vec<T> {
    let mut values = Vec::with_capacity(len);
    let mut slots = Unfilled(&mut values.spare_capacity_mut()[..len]);
    work(&mut slots);
    assert_eq!(slots.len(), 0, "a chunk must be filled");
    // SAFETY: the first `len` slots were checked to be full.
    unsafe { values.set_len(len) };
    values
}

/// Runs `work` on each chunk of `values`, as [`fill_chunks`] does.
pub(crate) fn for_each_chunk<T: Send, Scratch>(
    values: &mut [T],
    chunk_len: usize,
    new_scratch: impl Fn() -> Scratch + Sync,
    work: impl Fn(&mut Scratch, usize, &mut [T]) + Sync,
) {
    #[cfg(feature = "threads")]
    if values.len() > chunk_len && thread_count() > 1 {
        let chunks_in_job = values.len().div_ceil(chunk_len).div_ceil(MAX_JOBS);
        return pool::run(|heeded| {
            let chunks = values.par_chunks_mut(chunk_len).enumerate();
            let jobs = chunks.with_min_len(chunks_in_job).with_max_len(chunks_in_job);
            jobs.for_each_init(&new_scratch, |scratch, (number, chunk)| {
                let _scope = heeded.clone().enter();
                cancel::check();
                work(scratch, number, chunk);
            });
        });
    }
    let mut scratch = new_scratch();
    for (number, chunk) in values.chunks_mut(chunk_len).enumerate() {
        cancel::check();
        work(&mut scratch, number, chunk);
    }
}

/// Runs `work` on each chunk of `values`, for work that is long and uneven: each thread keeps one
/// scratch value, and takes the next chunk whenever it is free.
pub(crate) fn share_chunks<T: Send, Scratch>(
    values: &mut [T],
    chunk_len: usize,
    new_scratch: impl Fn() -> Scratch + Sync,
    work: impl Fn(&mut Scratch, usize, &mut [T]) + Sync,
) {
    let workers = thread_count().min(values.len().div_ceil(chunk_len));
    let chunks = Mutex::new(values.chunks_mut(chunk_len).enumerate());
    let take = || chunks.lock().expect("taking a chunk does not panic").next();
    map(workers, |_| {
        let mut scratch = new_scratch();
        while let Some((number, chunk)) = take() {
            cancel::check();
            work(&mut scratch, number, chunk);
        }
    });
}

/// Runs `work` on each number below `count`, as [`share_chunks`] does.
pub(crate) fn for_each<Scratch>(
    count: usize,
    new_scratch: impl Fn() -> Scratch + Sync,
    work: impl Fn(&mut Scratch, usize) + Sync,
) {
    share_chunks(&mut vec![(); count], 1, new_scratch, |scratch, number, _| work(scratch, number));
}

/// `work(0)` to `work(count - 1)`, in that order, whichever thread computed each.
pub(crate) fn map<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let checked = |number| {
        cancel::check();
        work(number)
    };
    #[cfg(feature = "threads")]
    if count > 1 && thread_count() > 1 {
        return pool::run(|heeded| {
            let piece = |number| {
                let _scope = heeded.clone().enter();
                checked(number)
            };
            (0..count).into_par_iter().map(piece).collect()
        });
    }
    (0..count).map(checked).collect()
}
