//! Which threads do the work, in this process and in any that is forked from it.
//!
//! A fork copies a pool but not its threads, so work that is sent there waits for ever. Each process
//! therefore notes its id when it first needs threads, and one that finds another's starts its own.

use crate::{
    Result,
    cancel::{self, Heeded},
    error::ensure,
};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::{
    sync::{OnceLock, mpsc},
    time::Duration,
};

/// How often a thread that waits for the pool asks whether to stop.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// The threads of one process. A list, and no lock, since a fork would copy a lock as it was.
struct Generation {
    process: u32,
    pool: Pool,
    count: usize,
    child: OnceLock<Box<Generation>>,
}

enum Pool {
    /// Rayon's global pool, which the program may have set up.
    Global,
    Own(ThreadPool),
    /// No thread could be started, so the caller does the work.
    None,
}

static FIRST: OnceLock<Box<Generation>> = OnceLock::new();

/// Gives this process's work so many threads of its own, in place of rayon's global pool; 0 is one for
/// each core. Work that is called from inside a rayon pool still stays there.
///
/// Fails if the threads have started, and are not as many.
pub fn set_thread_count(count: usize) -> Result<()> {
    let count_now = generation(Some(count)).count;
    let is_set = count == 0 || count_now == count;
    ensure(is_set, "the threads have started; set their number before any other work")
}

fn generation(wanted: Option<usize>) -> &'static Generation {
    let process = std::process::id();
    let start = |count: Option<usize>| {
        let pool = match count.map(|count| ThreadPoolBuilder::new().num_threads(count).build()) {
            None => Pool::Global,
            Some(built) => built.map_or(Pool::None, Pool::Own),
        };
        let count = match &pool {
            Pool::Global => rayon::current_num_threads(),
            Pool::Own(pool) => pool.current_num_threads(),
            Pool::None => 1,
        };
        Box::new(Generation { process, pool, count, child: OnceLock::new() })
    };
    let mut last = FIRST.get_or_init(|| start(wanted));
    while let Some(child) = last.child.get() {
        last = child;
    }
    if last.process == process {
        return last;
    }
    last.child.get_or_init(|| start(wanted.or(Some(last.count))))
}

pub(crate) fn thread_count() -> usize {
    match rayon::current_thread_index() {
        Some(_) => rayon::current_num_threads(),
        None => generation(None).count,
    }
}

/// Runs `work` on a thread of the pool. Each piece that it hands out must enter the [`Heeded`] that it
/// is given: a thread that waits takes up other callers' pieces, so it can heed nothing by itself.
pub(crate) fn run<T: Send>(work: impl FnOnce(&Heeded) -> T + Send) -> T {
    let caller = Heeded::current();
    let for_pieces = caller.for_helper();
    let _waiting = cancel::hold();
    if rayon::current_thread_index().is_some() {
        return work(&for_pieces);
    }
    let dedicated = match &generation(None).pool {
        Pool::Own(pool) => Some(pool),
        _ => None,
    };
    if !caller.polls() {
        return match dedicated {
            Some(pool) => pool.install(|| work(&for_pieces)),
            None => work(&for_pieces),
        };
    }
    let mut result = None;

    poll_until_done(dedicated, &caller, || result = Some(work(&for_pieces)));
    result.expect("the work has ended, or its panic has been passed on")
}

fn poll_until_done<'a>(
    pool: Option<&ThreadPool>,
    caller: &Heeded,
    work: impl FnOnce() + Send + 'a,
) {
    let wait = |scope: &rayon::Scope<'a>| {
        let (is_running, ended) = mpsc::channel::<()>();
        scope.spawn(move |_| {
            work();
            drop(is_running);
        });
        while ended.recv_timeout(POLL_INTERVAL) == Err(mpsc::RecvTimeoutError::Timeout) {
            caller.poll();
        }
    };
    match pool {
        Some(pool) => pool.in_place_scope(wait),
        None => rayon::in_place_scope(wait),
    }
}
