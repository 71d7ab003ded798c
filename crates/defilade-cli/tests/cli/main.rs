//! The program, run as users run it.

mod analyze;
mod bad_input;
mod bake;
mod bf1942;
mod genpathmaps;
#[cfg(unix)]
mod interruptions;
mod layer;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod manual;
mod path;
mod probe;
mod real_maps;
mod review;
mod roadmap;
mod sandbox;
mod sight;
mod tactics;
mod view;
