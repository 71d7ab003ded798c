//! Refuses work that the memory would not hold, before it starts.
//!
//! A failed allocation aborts a Rust program, and Linux may instead promise the memory and kill the
//! process once it is used. So each large stage states about what it will take, and that is held
//! against both the allocator, which knows the process's limits, and what the system has free.

use crate::{
    Error, Result,
    grid::{BitGrid, Size},
};
use std::sync::{
    OnceLock,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

/// Less is not worth the asking, which takes about a tenth of a millisecond.
const SMALLEST_CHECKED: usize = 16 << 20;
/// For the small allocations that come with any work.
const SPARE: usize = 32 << 20;
/// The allocator may have room in pieces.
const PIECE: usize = 256 << 20;

/// Fails with [`Error::Memory`] unless about so many more bytes can be had. `work` names what needs
/// them. The stages of this crate ask for themselves; this is for a program's own large buffers.
#[inline]
pub fn require_memory(work: &'static str, bytes: usize) -> Result<()> {
    match bytes < SMALLEST_CHECKED || is_available(bytes.saturating_add(SPARE)) {
        true => Ok(()),
        false => Err(Error::Memory { work, bytes }),
    }
}

pub(crate) use require_memory as require;

#[inline]
pub(crate) fn require_for_cells(
    work: &'static str,
    size: Size,
    bytes_for_a_cell: usize,
) -> Result<()> {
    require(work, size.cell_count().saturating_mul(bytes_for_a_cell))
}

/// For work that also keeps something for each run of cells, of which a cluttered level has many.
pub(crate) fn require_for_runs(
    work: &'static str,
    cells: &BitGrid,
    bytes_for_a_cell: usize,
    bytes_for_a_run: usize,
) -> Result<()> {
    let count = cells.size().cell_count();
    if count.saturating_mul(bytes_for_a_cell + bytes_for_a_run) < SMALLEST_CHECKED {
        return Ok(());
    }
    let starts = cells.words().iter().map(|word| (word & !(word << 1)).count_ones() as usize);
    let for_runs = starts.sum::<usize>().saturating_mul(bytes_for_a_run);
    require(work, count.saturating_mul(bytes_for_a_cell).saturating_add(for_runs))
}

/// For work whose need shows only as it goes. Each time that it has taken another step of memory, it
/// asks for half as much again as it has.
pub(crate) struct Meter {
    work: &'static str,
    taken: AtomicUsize,
    refusal: OnceLock<Error>,
}

impl Meter {
    pub(crate) fn new(work: &'static str) -> Self {
        Self { work, taken: AtomicUsize::new(0), refusal: OnceLock::new() }
    }

    pub(crate) fn add(&self, bytes: usize) {
        let before = self.taken.fetch_add(bytes, Relaxed);
        let now = before + bytes;
        if before / SMALLEST_CHECKED < now / SMALLEST_CHECKED
            && let Err(refusal) = require(self.work, SMALLEST_CHECKED + now / 2)
        {
            let _ = self.refusal.set(refusal);
        }
    }

    /// Fails once any thread has been refused.
    pub(crate) fn check(&self) -> Result<()> {
        self.refusal.get().cloned().map_or(Ok(()), Err)
    }
}

#[cold]
fn is_available(bytes: usize) -> bool {
    free_in_system().is_none_or(|free| bytes as u64 <= free) && can_allocate(bytes)
}

/// The memory is never touched, so this costs no more than the asking.
fn can_allocate(bytes: usize) -> bool {
    let mut pieces = Vec::new();
    (0..bytes).step_by(PIECE).all(|start| {
        let mut piece = Vec::<u8>::new();
        let is_had = piece.try_reserve_exact(PIECE.min(bytes - start)).is_ok();
        pieces.push(std::hint::black_box(piece));
        is_had
    })
}

/// With swap, and within a container's limit.
#[cfg(feature = "system-memory")]
fn free_in_system() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    if system.total_memory() == 0 {
        return None;
    }
    let in_machine = system.available_memory() + system.free_swap();
    let container =
        system.cgroup_limits().filter(|limits| limits.total_memory < system.total_memory());
    // A container's own figure for what is free counts its file cache as taken.
    let in_container =
        container.map(|limits| limits.total_memory.saturating_sub(limits.rss) + limits.free_swap);
    Some(in_machine.min(in_container.unwrap_or(u64::MAX)))
}

#[cfg(not(feature = "system-memory"))]
fn free_in_system() -> Option<u64> {
    None
}
