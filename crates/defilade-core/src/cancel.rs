//! Stops long work when asked.
//!
//! Loops call [`check`], which unwinds to [`Cancel::run`] without a panic's message, as salsa does. So no
//! stage can go on with half a result, and none needs a way to return one. Code that changes a lasting
//! object takes a [`hold`], and so runs whole or not at all.

use crate::{Error, Result};
use std::{
    cell::RefCell,
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

/// Stops work from another thread, or from a signal's handler. Clones stop the same work.
///
/// ```
/// use defilade_core::{Analysis, AnalysisOptions, Cancel, Error, Size, Terrain};
///
/// let terrain = Terrain::new(Size::new(512, 512)?);
/// let cancel = Cancel::new();
/// let stop_button = cancel.clone();
/// stop_button.cancel();
///
/// let analysis = cancel.run(|| Analysis::new(&terrain, &AnalysisOptions::default()));
/// assert_eq!(analysis.err(), Some(Error::Cancelled));
/// # Ok::<(), defilade_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

/// What unwinds.
struct Cancelled;

/// What a thread heeds.
#[derive(Clone, Default)]
pub(crate) struct Heeded {
    token: Option<Cancel>,
    /// Only on the thread that called [`Cancel::run_polling`].
    poll: Option<fn() -> bool>,
}

thread_local! {
    static HEEDED: RefCell<Heeded> = const { RefCell::new(Heeded { token: None, poll: None }) };
}

impl Cancel {
    /// One that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops all work that runs under it, now or later.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`Cancel::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }

    /// Runs any calls of this crate, and fails with [`Error::Cancelled`] soon after [`Cancel::cancel`].
    ///
    /// An edit or an update that has begun is finished first. Finders and other scratch objects
    /// stay usable, but a path, field or layer that was being filled must be filled again.
    ///
    /// The work is stopped by unwinding, so a lock that it holds is poisoned. In a build with
    /// `panic = "abort"` it can be stopped only before it starts.
    pub fn run<T, E: From<Error>>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        self.run_heeding(None, work)
    }

    /// As [`Cancel::run`], but also cancels once `should_stop` returns true. That is called often, and on
    /// this thread only, which suits a deadline or an interpreter's signals.
    pub fn run_polling<T, E: From<Error>>(
        &self,
        should_stop: fn() -> bool,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        self.run_heeding(Some(should_stop), work)
    }

    /// For the caller's own loops inside [`Cancel::run`]: stops the work here if it has been cancelled.
    pub fn check_here() {
        check();
    }

    /// Inside [`Cancel::run`], lets work that must not stop half way run to its end.
    pub fn shield<T>(work: impl FnOnce() -> T) -> T {
        let _whole = hold();
        work()
    }

    fn run_heeding<T, E: From<Error>>(
        &self,
        poll: Option<fn() -> bool>,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        if self.is_cancelled() {
            return Err(Error::Cancelled.into());
        }
        let _scope = Heeded { token: Some(self.clone()), poll }.enter();
        match panic::catch_unwind(AssertUnwindSafe(work)) {
            Ok(result) => result,
            Err(payload) if payload.is::<Cancelled>() => Err(Error::Cancelled.into()),
            Err(payload) => panic::resume_unwind(payload),
        }
    }
}

impl Heeded {
    /// That of this thread.
    #[cfg(feature = "threads")]
    pub(crate) fn current() -> Self {
        HEEDED.with_borrow(Clone::clone)
    }

    /// The same for a thread that helps.
    #[cfg(feature = "threads")]
    pub(crate) fn for_helper(&self) -> Self {
        Self { token: self.token.clone(), poll: None }
    }

    #[cfg(feature = "threads")]
    pub(crate) fn polls(&self) -> bool {
        self.poll.is_some()
    }

    /// Asks the caller's function, and passes on its answer to the other threads.
    pub(crate) fn poll(&self) {
        if let Some(token) = &self.token
            && !token.is_cancelled()
            && self.poll.is_some_and(|should_stop| should_stop())
        {
            token.cancel();
        }
    }

    pub(crate) fn enter(self) -> Scope {
        Scope(HEEDED.replace(self))
    }
}

/// Puts back what the thread heeded before.
#[must_use]
pub(crate) struct Scope(Heeded);

impl Drop for Scope {
    fn drop(&mut self) {
        HEEDED.set(std::mem::take(&mut self.0));
    }
}

/// Nothing is cancelled while the result lives.
pub(crate) fn hold() -> Scope {
    Heeded::default().enter()
}

/// Stops here if the work has been cancelled. It takes a few nanoseconds, or some tens with polling.
#[inline(never)]
pub(crate) fn check() {
    let Some(heeded) = HEEDED.with_borrow(|heeded| heeded.token.is_some().then(|| heeded.clone()))
    else {
        return;
    };
    // The caller's function may itself call this crate.
    let whole = hold();
    heeded.poll();
    drop(whole);
    if cfg!(panic = "unwind") && heeded.token.is_some_and(|token| token.is_cancelled()) {
        panic::resume_unwind(Box::new(Cancelled));
    }
}

/// [`check`] for a loop whose steps are too short to pay for it each time.
#[inline(always)]
pub(crate) fn check_now_and_then(step: usize) {
    if step % 1024 == 1023 {
        check();
    }
}

/// [`check`] for a loop over the rows of a grid.
#[inline(always)]
pub(crate) fn check_at_row(y: usize) {
    if y % 32 == 31 {
        check();
    }
}

/// The same items, with a [`check`] now and then.
#[inline(always)]
pub(crate) fn checked<I: IntoIterator>(items: I) -> impl Iterator<Item = I::Item> {
    items.into_iter().enumerate().map(|(step, item)| {
        check_now_and_then(step);
        item
    })
}

/// An unstable sort that can be cancelled: a long slice is first halved at its median.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K + Copy) {
    const SORTED_AT_ONCE: usize = 1 << 17;
    if items.len() <= SORTED_AT_ONCE {
        return items.sort_unstable_by_key(key);
    }
    let (lower, _, upper) = items.select_nth_unstable_by_key(items.len() / 2, key);
    for half in [lower, upper] {
        check();
        sort_by_key(half, key);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_long_sort_equals_the_plain_one() {
        let mut roll = crate::testing::dice();
        let mut numbers = Vec::from_iter((0..600_000).map(|_| roll(50_000)));
        let mut expected = numbers.clone();
        expected.sort_unstable();
        super::sort_by_key(&mut numbers, |&number| number);
        assert!(numbers == expected);
    }
}
