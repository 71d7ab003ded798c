//! What the benchmarks share: the rows that `bench/report.py` gathers, a count of memory, and an oracle of sight.

mod embree;
mod memory;
mod native;
pub mod trial;

pub use embree::Embree;
pub use memory::peak_megabytes;
pub use native::NativePeer;
use std::fmt::Display;

/// One job beside one peer.
#[derive(Default)]
pub struct Race {
    /// What is timed.
    pub job: String,
    /// The cases, in words.
    pub on: String,
    /// The peer's name.
    pub peer: String,
    /// Ours and the peer's, in each case.
    pub seconds: Vec<[f64; 2]>,
    /// For the geometric mean of the ratio.
    pub target: Option<f64>,
    /// Ours and the peer's, in the case where each is most.
    pub megabytes: [f64; 2],
}

impl Race {
    /// Adds a case.
    pub fn add(&mut self, seconds: [f64; 2], megabytes: [f64; 2]) {
        self.seconds.push(seconds);
        self.megabytes = [0, 1].map(|side| self.megabytes[side].max(megabytes[side]));
    }

    /// Prints its row.
    pub fn print(&self) {
        let Self { job, on, peer, seconds, target, megabytes: [own_mb, its_mb] } = self;
        let logs = |side: usize| seconds.iter().map(|pair| pair[side].ln()).sum::<f64>();
        let [our_mean, its] = [0, 1].map(|side| (logs(side) / seconds.len() as f64).exp());
        let lowest =
            digits(seconds.iter().map(|[our_time, its]| its / our_time).fold(f64::MAX, f64::min));
        let ratio =
            marked(digits(its / our_mean), target.is_none_or(|target| its / our_mean >= target));
        let our_time = duration(our_mean);
        let its = duration(its);
        let memory = if own_mb + its_mb > 0.0 {
            format!("{own_mb:.1} / {its_mb:.1}")
        } else {
            String::new()
        };
        let target = target.map(|ratio| ratio.to_string()).unwrap_or_default();
        println!(
            "| {job} | {on} | {our_time} | {peer} | {its} | {ratio} | {lowest} | {target} | {memory} |"
        );
    }
}

/// Prints the row of a figure that has no peer.
pub fn figure(name: impl Display, value: impl Display, target: &str, is_met: bool) {
    println!("| {name} | {} | {target} |", marked(value, is_met));
}

/// In bold if it misses its target.
pub fn marked(value: impl Display, is_met: bool) -> String {
    if is_met { value.to_string() } else { format!("**{value}**") }
}

fn digits(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}

fn duration(seconds: f64) -> String {
    let (scale, unit) = [(1.0, "s"), (1e-3, "ms")]
        .into_iter()
        .find(|unit| seconds >= unit.0)
        .unwrap_or((1e-6, "µs"));
    format!("{} {unit}", digits(seconds / scale))
}

/// The folders of the Moving AI maps that are of games and streets. The rest are generated.
const GAME_AND_STREET: [&str; 5] = ["dao", "bg512", "sc1", "wc3", "street"];

/// Whether one of [`map_names`] is of a game or a street.
pub fn is_game_map(name: &str) -> bool {
    GAME_AND_STREET.iter().any(|folder| name.starts_with(folder))
}

/// The maps that have a file with this ending, in order, as in `dao/arena`.
pub fn map_names(data: &std::path::Path, ending: &str) -> std::io::Result<Vec<String>> {
    let mut names = Vec::new();
    for folder in GAME_AND_STREET.into_iter().chain(["rooms", "maze", "random"]) {
        for entry in data.join(folder).read_dir()? {
            let file = entry?.file_name();
            names.extend(
                file.to_string_lossy().strip_suffix(ending).map(|name| format!("{folder}/{name}")),
            );
        }
    }
    names.sort();
    Ok(names)
}

/// The manual's Rust examples run here, in a crate that is not published and has a link to `samples`.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/guides/game-programmer.md")]
#[doc = include_str!("../../../docs/baking.md")]
#[doc = include_str!("../../../docs/crowds.md")]
#[doc = include_str!("../../../docs/hide-and-seek.md")]
#[doc = include_str!("../../../docs/influence.md")]
#[doc = include_str!("../../../docs/roadmaps.md")]
#[doc = include_str!("../../../docs/routes.md")]
#[doc = include_str!("../../../docs/world.md")]
#[doc = include_str!("../../../released-examples/game-programmer.md")]
#[doc = include_str!("../../../released-examples/baking.md")]
#[doc = include_str!("../../../released-examples/hide-and-seek.md")]
#[doc = include_str!("../../../released-examples/influence.md")]
#[doc = include_str!("../../../released-examples/roadmaps.md")]
#[doc = include_str!("../../../released-examples/routes.md")]
struct Manual;
