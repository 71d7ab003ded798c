//! Where the analysis turns into behaviour: hide and seek, and queries for positions.
//! `docs/hide-and-seek.md` and `docs/queries.md` are the guides.

mod hider;
mod hunt;
mod query;
#[cfg(feature = "serde")]
mod saved;
mod scratch;

pub use hider::{Hider, HiderOptions, HiderOrder, HiderState};
pub use hunt::{Hunt, HuntOptions, Pose, SeekerOrder, SeekerState};
pub use query::{
    Answer, Candidates, Choice, Measure, Needs, Preference, Querier, Query, Reading, Selection,
    Situation, Test,
};

#[cfg(test)]
mod tests;

/// The next of a stream of random numbers whose whole state is one word, and so is easily saved.
fn draw(state: &mut u64) -> u64 {
    use rand_core::{RngCore, SeedableRng};
    *state = rand_pcg::Pcg64Mcg::seed_from_u64(*state).next_u64();
    *state
}
