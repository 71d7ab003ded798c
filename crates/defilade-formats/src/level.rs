//! From a file's name to its reader.

use crate::{
    Error, Result, TileOptions, array, baked, file, heightmap, ldtk, moving_ai, picture, plan,
    table, text, tiled,
};
use defilade::{Analysis, RouteIndex, Terrain};
use std::path::Path;

/// A kind of level file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `.txt`: one character a cell.
    Text,
    /// `.map`: a Moving AI benchmark map.
    MovingAi,
    /// `.png`, `.pgm` (also `.pbm` and `.ppm`) or `.bmp`: light is free and dark is blocked.
    Image,
    /// `.dfl`: a terrain with its analysis.
    Baked,
    /// `.tmx` or `.tmj`: a Tiled map, in XML or JSON.
    Tiled,
    /// `.ldtk`: an LDtk project.
    Ldtk,
    /// `.npy`: a NumPy array, in which 0 is blocked.
    Npy,
    /// `.csv` or `.tsv`: a grid of numbers, in which 0 is blocked.
    Csv,
}

impl Format {
    /// The format that a file's extension stands for, in any letter case.
    pub fn from_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "txt" => Some(Self::Text),
            "map" => Some(Self::MovingAi),
            "png" | "pgm" | "pbm" | "ppm" | "bmp" => Some(Self::Image),
            "dfl" => Some(Self::Baked),
            "tmx" | "tmj" => Some(Self::Tiled),
            "ldtk" => Some(Self::Ldtk),
            "npy" => Some(Self::Npy),
            "csv" | "tsv" => Some(Self::Csv),
            _ => None,
        }
    }
}

/// Options for [`read_level`] and [`parse_level`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// In an image, pixels at least this light are free, on a scale of 0 to 255 at any bit depth.
    /// Default 128.
    pub threshold: u8,
    /// In an image, dark is free and light is blocked. Default false.
    pub invert: bool,
    /// Reads an image as the heights of open ground: black is 0 and white is this many metres, or
    /// the reverse with `invert`. Default `None`.
    pub height_scale: Option<f32>,
    /// What to take from a Tiled map or an LDtk project.
    pub tiles: TileOptions,
    /// The side of a tile in metres. Default `None`: the cell size, or else 1.
    pub scale: Option<f32>,
    /// The side of a cell in a tile map, in metres. Default `None`: a cell is a tile.
    pub cell_size: Option<f32>,
    /// A shape blocks only the cells whose centre it covers. Default false.
    pub centre_ray: bool,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            threshold: 128,
            invert: false,
            height_scale: None,
            tiles: TileOptions::default(),
            scale: None,
            cell_size: None,
            centre_ray: false,
        }
    }
}

/// What a level file holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// The grid.
    pub terrain: Terrain,
    /// The stored analysis, in a baked file that has one.
    pub analysis: Option<Analysis>,
    /// The stored route indexes, in a baked file that has any; one for each size of unit.
    pub indexes: Vec<RouteIndex>,
    /// Choices that the reader made and the user should hear of.
    pub warnings: Vec<String>,
}

impl Level {
    pub(crate) fn new(terrain: Terrain, warnings: Vec<String>) -> Self {
        Self { terrain, analysis: None, indexes: Vec::new(), warnings }
    }
}

/// Reads a level file of any supported format, which its extension tells.
pub fn read_level(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Level> {
    let path = path.as_ref();
    let read = || {
        let file = file::open(path)?;
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
            let bytes = file::read(file)?;
            let format = plan::source::json_format(&file::text(&bytes))?;
            return parse_in(&bytes, format, path.parent(), options);
        }
        let format = Format::from_path(path).ok_or_else(|| {
            Error::new("this is not a level file; use a .txt, .map, .png, .pgm, .bmp, .tmx, .tmj, .ldtk, .npy, .csv or .dfl file")
        })?;
        parse_in(&file::read(file)?, format, path.parent(), options)
    };
    read().map_err(|error| error.in_file(path))
}

/// Reads a level from the bytes of its file. Text is UTF-8, or UTF-16 with a byte-order mark.
pub fn parse_level(bytes: &[u8], format: Format, options: &ReadOptions) -> Result<Level> {
    parse_in(bytes, format, None, options)
}

fn parse_in(
    bytes: &[u8],
    format: Format,
    folder: Option<&Path>,
    options: &ReadOptions,
) -> Result<Level> {
    if bytes.is_empty() {
        return Err(Error::new("this file is empty; save or export the level again"));
    }
    match format {
        Format::Text => text::parse(&file::text(bytes)),
        Format::MovingAi => moving_ai::parse(&file::text(bytes)),
        Format::Image => match options.height_scale {
            Some(scale) => heightmap::parse(bytes, scale, options.invert),
            None => picture::parse(bytes, options),
        },
        Format::Baked => baked::parse(bytes),
        Format::Tiled => tiled::parse(&file::text(bytes), folder, &options.tiles)?.level(options),
        Format::Ldtk => ldtk::parse(&file::text(bytes), folder, &options.tiles)?.level(options),
        Format::Npy => array::level(array::parse_grid(bytes)?, options),
        Format::Csv => array::level(table::parse(&file::text(bytes))?, options),
    }
}
