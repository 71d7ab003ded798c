//! Lets Ctrl+C end work that runs detached from the interpreter.

use defilade::Cancel;
use pyo3::prelude::*;
use std::{
    cell::{Cell, RefCell},
    time::{Duration, Instant},
};

/// Each look takes the GIL, which another thread may be slow to give up.
const LOOK_INTERVAL: Duration = Duration::from_millis(25);

#[derive(Clone, Copy)]
enum Watch {
    /// Short work never reads the clock twice.
    NotStarted,
    LastLook(Instant),
    /// Python handles signals on its main thread only.
    Needless,
}

thread_local! {
    static WATCH: Cell<Watch> = const { Cell::new(Watch::NotStarted) };
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

pub trait Interruptible {
    /// As `detach`, but it ends early with whatever a signal's handler raises.
    fn work<T: Send>(self, work: impl FnOnce() -> T + Send) -> PyResult<T>;
}

impl Interruptible for Python<'_> {
    fn work<T: Send>(self, work: impl FnOnce() -> T + Send) -> PyResult<T> {
        WATCH.set(Watch::NotStarted);
        let run = || Cancel::new().run_polling(has_raised, || Ok::<_, defilade::Error>(work()));
        let result = self.detach(run);
        // The work may have ended just as the handler raised. The exception is due all the same.
        RAISED.take().map_or_else(|| result.map_err(crate::convert::invalid), Err)
    }
}

fn has_raised() -> bool {
    match WATCH.get() {
        Watch::NotStarted => WATCH.set(Watch::LastLook(Instant::now())),
        Watch::LastLook(last) if last.elapsed() >= LOOK_INTERVAL => match Python::attach(look) {
            Ok(watch) => WATCH.set(watch),
            Err(raised) => {
                RAISED.set(Some(raised));
                return true;
            }
        },
        _ => {}
    }
    false
}

fn look(py: Python) -> PyResult<Watch> {
    py.check_signals()?;
    let threading = py.import("threading")?;
    let main = threading.call_method0("main_thread")?.getattr("ident")?;
    let is_main = main.eq(threading.call_method0("get_ident")?)?;
    Ok(if is_main { Watch::LastLook(Instant::now()) } else { Watch::Needless })
}
