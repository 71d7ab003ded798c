//! The program, run as users run it.

mod analyze;
mod bad_input;
mod bake;
mod bf1942;
mod bf1942_archives;
mod bf1942_objects;
mod bf1942_paint;
mod bf1942_sample;
mod crowd;
mod genpathmaps;
#[cfg(unix)]
mod interruptions;
mod layer;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod manual;
#[cfg(unix)]
mod outputs;
mod passages;
mod path;
mod probe;
mod real_maps;
mod review;
mod roadmap;
mod sandbox;
mod sight;
mod storeys;
mod tactics;
mod view;
mod view_answers;
mod view_edits;
mod view_server;
