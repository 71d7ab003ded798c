//! One module for each command.

mod analyze;
mod bake;
pub mod bf1942;
mod check;
mod completions;
mod crowd;
mod diff;
mod layer;
mod path;
mod probe;
pub mod query;
mod roadmap;
mod seek;
mod view;

use crate::{flags::CommonFlags, output::Outputs};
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
    /// Walk agents to their goals, and write their tracks or a film
    #[command(
        after_help = "Example:\n  defilade crowd arena.map --agents agents.csv --speed 1.4 -o crowd.gif"
    )]
    Crowd(Box<crowd::Arguments>),
    /// Play hide and seek, and tell how often the seeker finds the hider again
    #[command(after_help = "Example:\n  defilade seek arena.map --rounds 500 -o round.gif")]
    Seek(seek::Arguments),
    /// Find the best positions: cover, overwatch, ambushes, guards, walls or bases
    #[command(
        after_help = "Example:\n  defilade query arena.map take-cover --point self=12,40 --point threats=30,44\n  defilade query arena.map sniper.toml -o posts.png"
    )]
    Query(Box<query::Arguments>),
    /// Look at a level in the browser: probe it, try views and routes, paint it, and play hide and seek
    #[command(after_help = "Example:\n  defilade view arena.map")]
    View(view::Arguments),
    /// Review a level for a build: start points, islands, openings, sight lines and cover
    #[command(
        after_help = "The thresholds are in the project's [check] table.\n\nExample:\n  defilade check arena.toml --objective 60,60 --off long-sight-line"
    )]
    Check(check::Arguments),
    /// Tell which regions, chokes and route lengths an edit changed
    #[command(after_help = "Example:\n  defilade diff old/arena.map arena.map")]
    Diff(diff::Arguments),
    /// Generate, check, convert and route Battlefield 1942's pathfinding files
    #[command(subcommand, after_help = "Example:\n  defilade bf1942 inspect MyLevel -o report")]
    Bf1942(bf1942::Command),
    /// Print a script that completes commands and flags in a shell
    #[command(
        after_help = "Example:\n  defilade completions bash > ~/.local/share/bash-completion/completions/defilade"
    )]
    Completions(completions::Arguments),
}

/// Whether a command found what it was asked for.
pub enum Answer {
    Yes,
    No,
}

impl Command {
    /// Whether it is to run inside a pool of threads. The viewer has its own, and a Battlefield 1942 set
    /// takes a millisecond, so its threads start only if work comes for them.
    pub fn needs_pool(&self, common: &CommonFlags) -> bool {
        match self {
            Self::View(_) | Self::Completions(_) => false,
            Self::Bf1942(_) => common.threads.is_some(),
            _ => true,
        }
    }

    pub fn run(&self, common: &CommonFlags) -> Result<Answer> {
        let outputs = &Outputs::new();
        match self {
            Self::Analyze(arguments) => analyze::run(arguments, common, outputs)?,
            Self::Layer(arguments) => layer::run(arguments, common, outputs)?,
            Self::Path(arguments) => return path::run(arguments, common, outputs),
            Self::Bake(arguments) => bake::run(arguments, common, outputs)?,
            Self::Probe(arguments) => probe::run(arguments, common)?,
            Self::Roadmap(arguments) => return roadmap::run(arguments, common, outputs),
            Self::Crowd(arguments) => crowd::run(arguments, common, outputs)?,
            Self::Seek(arguments) => seek::run(arguments, common, outputs)?,
            Self::Query(arguments) => return query::run(arguments, common, outputs),
            Self::View(arguments) => view::run(arguments, common)?,
            Self::Check(arguments) => return check::run(arguments, common),
            Self::Diff(arguments) => return diff::run(arguments, common),
            Self::Completions(arguments) => completions::run(arguments)?,
            Self::Bf1942(command) => return command.run(common, outputs),
        }
        Ok(Answer::Yes)
    }
}
