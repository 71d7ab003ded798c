//! Times each stage of a command, and shows its progress on a terminal.

use crate::output::warn;
use defilade::{
    ExposureMode, World,
    world::{Monitor, Stage, Work},
};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Map, Value};
use std::{
    sync::{
        Mutex, MutexGuard, Once, OnceLock, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

/// A stage this long leaves enough freed scratch space to hand back before the next one starts.
const LONG_STAGE: Duration = Duration::from_millis(50);

const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Debug)]
pub struct Stopwatch {
    repeat: u32,
    /// What must be left after each stage, for turning its result into a layer.
    layer_bytes: AtomicUsize,
    timings_ms: Mutex<Map<String, Value>>,
}

impl Stopwatch {
    pub fn new(repeat: u32) -> Self {
        Self { repeat, layer_bytes: Default::default(), timings_ms: Mutex::default() }
    }

    /// From now on, a stage fails unless it leaves the memory for one layer of this size.
    pub fn keep_room_for_a_layer(&self, size: defilade::Size) {
        self.layer_bytes.store(size_of::<f32>() * size.cell_count(), Relaxed);
    }

    /// Runs a stage as often as `--repeat` asks, and keeps its best time and its last result.
    /// The times of stages with the same name add up.
    pub fn stage<T, E: From<defilade::Error>>(
        &self,
        name: &'static str,
        mut run: impl FnMut(&Progress) -> Result<T, E>,
    ) -> Result<T, E> {
        let progress = Progress::new(name);
        let mut best = Duration::MAX;
        let mut runs = 0;
        loop {
            let start = Instant::now();
            let result = run(&progress)?;
            best = best.min(start.elapsed());
            runs += 1;
            if runs >= self.repeat {
                let mut timings = self.timings();
                let before = timings.get(name).and_then(Value::as_f64).unwrap_or(0.0);
                timings.insert(name.to_owned(), (before + best.as_nanos() as f64 / 1e6).into());
                if best > LONG_STAGE {
                    mimalloc::collect(true);
                }
                if name != "write" {
                    defilade::require_memory("a layer of results", self.layer_bytes.load(Relaxed))?;
                }
                return Ok(result);
            }
        }
    }

    pub fn timings_ms(&self) -> Value {
        self.timings().clone().into()
    }

    fn timings(&self) -> MutexGuard<'_, Map<String, Value>> {
        self.timings_ms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Monitor for Stopwatch {
    fn run(&self, world: &World, stage: Stage, work: Work) -> defilade::Result<()> {
        let could_be_quicker =
            stage == Stage::Exposure && world.options().exposure.mode != ExposureMode::Auto;
        let warning = Once::new();
        self.stage(stage.name(), |progress| {
            let pace = Pace::default();
            work(&|done, total| {
                progress.show(done, total);
                let minutes = pace.time_left(done, total).as_secs() / 60;
                if could_be_quicker && minutes > 0 {
                    warning.call_once(|| progress.aside(|| warn_of_slow_exposure(minutes)));
                }
            })
        })
    }
}

fn warn_of_slow_exposure(minutes: u64) {
    let remedy = "--exposure auto, --samples N or --range M is quicker";
    warn(format_args!("exposure will take about {minutes} more minute(s); {remedy}"));
}

/// A line on standard error that goes away with its stage. It shows on a terminal only.
pub struct Progress(ProgressBar);

impl Progress {
    fn new(name: &'static str) -> Self {
        let style = ProgressStyle::with_template("{spinner} {prefix} {msg} {elapsed}");
        let bar = ProgressBar::new_spinner().with_prefix(name);
        let bar = bar.with_style(style.expect("the template is valid"));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        Self(bar)
    }

    /// Runs `write` with the line out of the way.
    pub fn aside(&self, write: impl FnOnce()) {
        self.0.suspend(write);
    }

    pub fn show(&self, done: usize, total: usize) {
        if !self.0.is_hidden() {
            self.0.set_message(format!("{done}/{total}"));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

/// How fast a stage goes, from its first report on: what comes before that is set-up.
#[derive(Default)]
pub struct Pace(OnceLock<(Instant, usize)>);

impl Pace {
    /// Zero until there has been long enough to tell.
    pub fn time_left(&self, done: usize, total: usize) -> Duration {
        let &(start, first) = self.0.get_or_init(|| (Instant::now(), done));
        match start.elapsed() {
            elapsed if elapsed > PATIENCE && done > first => {
                elapsed.mul_f64((total - done) as f64 / (done - first) as f64)
            }
            _ => Duration::ZERO,
        }
    }
}
