//! Layers of numbers that are worked on every frame. `docs/influence.md` is the guide.

mod aligned;
mod arithmetic;
mod blend;
mod curve;
mod front;
mod kernel;
mod portable;
mod spread;
mod surveyor;
mod tiles;

pub use blend::Blend;
pub use curve::Curve;
pub use front::Front;
pub(crate) use kernel::Shares;
pub use spread::{Influence, SpreadOptions};
pub use surveyor::{Lamp, Presence, Surveyor, Weapon};

#[cfg(test)]
mod tests;
