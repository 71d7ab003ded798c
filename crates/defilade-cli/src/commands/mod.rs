//! One module for each command.

mod analyze;
mod bake;
pub mod bf1942;
mod layer;
mod path;
mod probe;
mod query;
mod roadmap;
mod seek;

use crate::flags::CommonFlags;
use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {
    /// Find regions, chokes, traffic, shape, exposure and watch posts, and write a report
    #[command(alias = "analyse")]
    #[command(after_help = "Example:\n  defilade analyze arena.map -o out --preset rts")]
    Analyze(analyze::Arguments),
    /// Write one layer as .npy, .csv or .png
    #[command(
        after_help = "Example:\n  defilade layer arena.map clearance -o clearance.npy\n  defilade layer arena.map view --from 12,40 --range 30 -o view.png"
    )]
    Layer(Box<layer::Arguments>),
    /// Find a route, or every route of a scenario
    #[command(
        after_help = "Example:\n  defilade path arena.map --from 12,40 --to 90,7 --radius 1.5 -o route.png\n  defilade path arena.map --scenario arena.map.scen --method index"
    )]
    Path(path::Arguments),
    /// Bake a level to a grid and write it, with a route index if asked
    #[command(
        after_help = "Example:\n  defilade bake town.glb -o town.dfl --obstacle 'crate*' --world --seeder 12.5,-3\n  defilade bake arena.map -o arena.dfl --index"
    )]
    Bake(bake::Arguments),
    /// Tell what is known of one cell, and of the way and the line of sight to another
    #[command(after_help = "Example:\n  defilade probe arena.map --at 12,40 --to 90,7")]
    Probe(probe::Arguments),
    /// Build a sparse graph of waypoints that covers the level
    #[command(
        after_help = "Example:\n  defilade roadmap arena.map --radius 0.4 -o roadmap.png\n  defilade roadmap arena.map --classic 500 --max-edges 6"
    )]
    Roadmap(Box<roadmap::Arguments>),
    /// Play hide and seek, and tell how often the seeker finds the hider again
    #[command(after_help = "Example:\n  defilade seek arena.map --rounds 500 -o round.gif")]
    Seek(seek::Arguments),
    /// Find the best positions: cover, overwatch, ambushes, guards, walls or bases
    #[command(
        after_help = "Example:\n  defilade query arena.map take-cover --point self=12,40 --point threats=30,44\n  defilade query arena.map sniper.toml -o posts.png"
    )]
    Query(Box<query::Arguments>),
    /// Generate, check, convert and route Battlefield 1942's pathfinding files
    #[command(subcommand)]
    Bf1942(bf1942::Command),
}

/// Whether a command found what it was asked for.
pub enum Answer {
    Yes,
    No,
}

impl Command {
    pub fn run(&self, common: &CommonFlags) -> Result<Answer> {
        match self {
            Self::Analyze(arguments) => analyze::run(arguments, common)?,
            Self::Layer(arguments) => layer::run(arguments, common)?,
            Self::Path(arguments) => return path::run(arguments, common),
            Self::Bake(arguments) => bake::run(arguments, common)?,
            Self::Probe(arguments) => probe::run(arguments, common)?,
            Self::Roadmap(arguments) => return roadmap::run(arguments, common),
            Self::Seek(arguments) => seek::run(arguments, common)?,
            Self::Query(arguments) => return query::run(arguments, common),
            Self::Bf1942(command) => return command.run(common),
        }
        Ok(Answer::Yes)
    }
}
