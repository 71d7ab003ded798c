//! Defilade's C interface. `docs/c.md` is the guide, and `include/defilade.h` is generated from this crate.
//!
//! A handle crosses as an optional reference or box, so a null pointer is an ordinary error.

#![allow(unsafe_code, reason = "this is the C boundary")]
#![allow(
    clippy::missing_safety_doc,
    reason = "one rule holds for all: a pointer is null, or to as much as is said"
)]

mod analysis;
mod answers;
mod boundary;
mod crowd;
mod doors;
mod edits;
mod filter;
mod influence;
mod levels;
mod regions;
mod routes;
mod seekers;
mod senses;
mod sight;
mod storeys;
mod tactics;
mod terrain;
mod world;
