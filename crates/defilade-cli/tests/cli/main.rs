//! The program, run as users run it.

mod analyze;
mod bad_input;
mod bake;
mod bf1942;
mod genpathmaps;
mod layer;
mod path;
mod probe;
mod real_maps;
mod review;
mod roadmap;
mod sandbox;
mod sight;
mod tactics;
mod view;
