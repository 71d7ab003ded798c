//! The native part of the `defilade` Python package. `docs/python.md` is the guide, and
//! `python/defilade/_core.pyi` has the types.
//!
//! Work that can take more than a few microseconds runs detached from the interpreter, and heeds Ctrl+C.

mod analysis;
mod arrays;
mod bf1942;
mod convert;
mod crowd;
mod filter;
mod influence;
mod partition;
mod position;
mod read;
mod routes;
mod seekers;
mod senses;
mod sight;
mod signals;
mod strategy;
mod tactics;
mod terrain;
mod world;

use pyo3::prelude::*;
use std::ffi::OsString;

/// As in the program. With the system's allocator, regions take up to twice as long.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Sets the number of threads. It must come before any other work.
#[pyfunction]
fn set_threads(count: usize) -> PyResult<()> {
    defilade::set_thread_count(count).map_err(convert::invalid)
}

/// Runs one of the two programs, and returns its exit status.
#[pyfunction]
fn run_program(py: Python, is_genpathmaps: bool, arguments: Vec<OsString>) -> u8 {
    py.detach(|| match is_genpathmaps {
        true => defilade_cli::genpathmaps(arguments),
        false => defilade_cli::defilade(arguments),
    })
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::{
        analysis::Analysis,
        bf1942::{bf1942_generate, bf1942_inspect, bf1942_read, bf1942_route},
        crowd::Crowd,
        filter::Filter,
        influence::{Influence, combine},
        partition::Partition,
        read::{bake, read_level},
        routes::{Roadmap, RouteMap},
        run_program,
        seekers::Seekers,
        senses::{Reservations, Sightings},
        set_threads,
        sight::{Sight, View},
        strategy::Strategy,
        tactics::{Hider, Hunt, query},
        terrain::Terrain,
        world::World,
    };
}
