//! `defilade bf1942`: Battlefield 1942's pathfinding files.

mod beside;
mod census;
mod choice;
mod convert;
mod generate;
mod generate_flags;
mod inspect;
mod pack;
mod paint;
mod route;
mod search_map;
mod source;
mod summary;
mod target;
mod unpack;
mod whole_level;

pub use summary::remarks;

use super::Answer;
use crate::{
    flags::{CommonFlags, numbers},
    output::{Outputs, warn},
};
use anyhow::{Result, ensure};
use clap::Subcommand;
use defilade::bf1942::SearchMap;
use defilade_formats::bf1942::{LevelFolder, is_archive};
use std::path::Path;

#[derive(Subcommand)]
pub enum Command {
    /// Write the search maps, info file and smallOnes file of each vehicle
    #[command(
        after_help = "The flags from Level to Baking, and --cell-size, are for a source of another format. A level of the game takes paint,\nand the roles and scale of its --obstacles; its script has each vehicle's slope and depth.\n\nExample:\n  defilade bf1942 generate Berlin.rfa -o Berlin_001.rfa --mod Mods/bf1942\n  defilade bf1942 generate MyLevel -o MyLevel --spawn 804,1019\n  defilade bf1942 generate Tank0Level0Map.bmp -o MyLevel"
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
    /// Write the files of an archive, with its patches over it, to a folder
    #[command(after_help = "Example:\n  defilade bf1942 unpack Berlin.rfa -o Berlin")]
    Unpack(unpack::Arguments),
    /// Make an archive of a level's folder, or of a folder that was unpacked
    #[command(after_help = "Example:\n  defilade bf1942 pack Berlin -o release/Berlin.rfa")]
    Pack(pack::Arguments),
}

impl Command {
    pub fn run(&self, common: &CommonFlags, outputs: &Outputs) -> Result<Answer> {
        if common.cell_size.is_some() && !matches!(self, Self::Generate(_)) {
            warn(format_args!("--cell-size does nothing here: the game's maps have their own"));
        }
        match self {
            Self::Generate(arguments) => generate::run(arguments, common, outputs)?,
            Self::Inspect(arguments) => return inspect::run(arguments, common, outputs),
            Self::Convert(arguments) => convert::run(arguments, common, outputs)?,
            Self::Unpack(arguments) => unpack::run(arguments, common, outputs)?,
            Self::Pack(arguments) => pack::run(arguments, common, outputs)?,
            Self::Route(arguments) => return route::run(arguments, common, outputs),
        }
        Ok(Answer::Yes)
    }
}

fn open_level(path: &Path) -> Result<LevelFolder> {
    ensure!(
        path.is_dir() || is_archive(path),
        "{} is not a folder or an archive; give a level's .rfa, its folder or its Pathfinding folder",
        path.display()
    );
    Ok(LevelFolder::open(path)?)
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
