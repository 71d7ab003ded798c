//! `defilade bf1942`: Battlefield 1942's pathfinding files.

mod choice;
mod convert;
mod generate;
mod generate_flags;
mod inspect;
mod paint;
mod route;
mod search_map;
mod source;
mod summary;

pub use summary::remarks;

use super::Answer;
use crate::{
    flags::{CommonFlags, numbers},
    output::Outputs,
};
use anyhow::{Result, ensure};
use clap::Subcommand;
use defilade::bf1942::SearchMap;
use defilade_formats::bf1942::LevelFolder;
use std::path::Path;

#[derive(Subcommand)]
pub enum Command {
    /// Write the search maps, info file and smallOnes file of each vehicle
    #[command(
        after_help = "Example:\n  defilade bf1942 generate Tank0Level0Map.bmp -o MyLevel\n  defilade bf1942 generate MyLevel -o MyLevel --obstacles houses.obj --spawn 804,1019"
    )]
    Generate(Box<generate_flags::Arguments>),
    /// Check a level's files, and draw them
    #[command(after_help = "Example:\n  defilade bf1942 inspect MyLevel -o report")]
    Inspect(inspect::Arguments),
    /// Convert between game files, images and the smallOnes text form
    #[command(
        after_help = "Example:\n  defilade bf1942 convert Tank0Level0Map.raw -o Tank0Level0Map.png\n  defilade bf1942 convert Tank.raw -o Tank.txt"
    )]
    Convert(convert::Arguments),
    /// Find a route as a bot does, from the files alone
    #[command(
        after_help = "Example:\n  defilade bf1942 route MyLevel --vehicle Tank --from 804,1019 --to 1110,741 -o route.png"
    )]
    Route(route::Arguments),
}

impl Command {
    pub fn run(&self, common: &CommonFlags, outputs: &Outputs) -> Result<Answer> {
        match self {
            Self::Generate(arguments) => generate::run(arguments, common, outputs)?,
            Self::Inspect(arguments) => return inspect::run(arguments, common, outputs),
            Self::Convert(arguments) => convert::run(arguments, common, outputs)?,
            Self::Route(arguments) => return route::run(arguments, common, outputs),
        }
        Ok(Answer::Yes)
    }
}

fn open_folder(folder: &Path) -> Result<LevelFolder> {
    ensure!(
        folder.is_dir(),
        "{} is not a folder; give a level that has been extracted from its .rfa, or its Pathfinding folder",
        folder.display()
    );
    Ok(LevelFolder::open(folder)?)
}

/// Also takes the x/z and x/y/z of the game's scripts.
fn parse_position(text: &str) -> Result<[f64; 2], &'static str> {
    match numbers(&text.replace('/', ",")).as_deref() {
        Some(&[x, z] | &[x, _, z]) => Ok([x, z]),
        _ => Err("give a position in metres as X,Z, such as 804.5,1019"),
    }
}

fn parse_world_size(text: &str) -> Result<usize, String> {
    let size = text.parse().ok().filter(|&size| SearchMap::check_size(size, size, 0).is_ok());
    size.ok_or_else(|| {
        format!("give a power of two up to {}, such as 2048", SearchMap::MAX_WORLD_SIZE)
    })
}
