//! The flags of `defilade bf1942 generate`.

use super::{beside::ObjectFlags, parse_position, parse_world_size};
use crate::flags::LevelFlags;
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
#[command(mut_arg("level", |source| source.value_name("SOURCE").help(
    "A painted image (.bmp or .png; black is free), a search map, a level's .rfa or folder, or a level of any other format"
)))]
#[command(mut_arg("threshold", |flag| flag.help("In a painted map, pixels at least this light are blocked [default: 128]")))]
#[command(mut_arg("invert", |flag| flag.help("In a painted map, white is free")))]
pub struct Arguments {
    /// A level's folder, any other folder, or a patch archive such as Berlin_001.rfa. Files that are replaced are backed up
    #[arg(short, long, value_name = "PATH")]
    pub output: PathBuf,
    /// Only this vehicle; the flag can repeat [default: the one in the source's name, or else all that suit it]
    #[arg(long, value_name = "NAME")]
    pub vehicle: Vec<String>,
    /// Add a spawn point to the script. What none of them reaches is blocked. The flag can repeat
    #[arg(long, value_name = "[VEHICLE=]X,Z", value_parser = parse_spawn)]
    pub spawn: Vec<Spawn>,
    /// A vehicle that gets a --spawn loses the points that the script had for it
    #[arg(long, requires = "spawn")]
    pub replace_spawns: bool,
    /// Bake afresh, without the paint that is in the old maps
    #[arg(long)]
    pub fresh: bool,
    #[command(flatten)]
    pub objects: ObjectFlags,
    /// Bake the terrain alone, without the objects of StaticObjects.con
    #[arg(long, conflicts_with_all = ["mods", "footprints"])]
    pub no_objects: bool,
    /// Meshes that stand on a level's terrain, in the game's coordinates; the flag can repeat
    #[arg(long, value_name = "FILE")]
    pub obstacles: Vec<PathBuf>,
    /// Grow blocked ground by this radius [default: the script's for a level or its .rfa, and else 0]
    #[arg(long, value_name = "M")]
    pub brush: Option<f32>,
    /// The world's side [default: the level's, or else a metre for each pixel]
    #[arg(long, value_name = "M", value_parser = parse_world_size)]
    pub world_size: Option<usize>,
    #[command(flatten)]
    pub level: LevelFlags,
}

#[derive(Clone)]
pub struct Spawn {
    pub vehicle: Option<String>,
    pub position: [f64; 2],
}

fn parse_spawn(text: &str) -> Result<Spawn, &'static str> {
    let (vehicle, position) =
        text.split_once('=').map_or((None, text), |(name, rest)| (Some(name), rest));
    Ok(Spawn { vehicle: vehicle.map(str::to_owned), position: parse_position(position)? })
}
