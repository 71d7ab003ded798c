//! The only place that knows whether there are threads.

#[cfg(feature = "threads")]
use rayon::prelude::*;

/// How many pieces of work can run at once.
pub(crate) fn thread_count() -> usize {
    #[cfg(feature = "threads")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "threads"))]
    1
}

/// Runs `work` on each chunk with its number, reusing a scratch value between chunks.
pub(crate) fn for_each_chunk<T: Send, Scratch>(
    values: &mut [T],
    chunk_len: usize,
    new_scratch: impl Fn() -> Scratch + Sync,
    work: impl Fn(&mut Scratch, usize, &mut [T]) + Sync,
) {
    #[cfg(feature = "threads")]
    if thread_count() > 1 && values.len() > chunk_len {
        return values
            .par_chunks_mut(chunk_len)
            .enumerate()
            .for_each_init(&new_scratch, |scratch, (number, chunk)| work(scratch, number, chunk));
    }
    let mut scratch = new_scratch();
    for (number, chunk) in values.chunks_mut(chunk_len).enumerate() {
        work(&mut scratch, number, chunk);
    }
}

/// `work(0)` to `work(count - 1)`, in that order, whichever thread computed each.
pub(crate) fn map<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    #[cfg(feature = "threads")]
    if thread_count() > 1 && count > 1 {
        return (0..count).into_par_iter().map(&work).collect();
    }
    (0..count).map(work).collect()
}
