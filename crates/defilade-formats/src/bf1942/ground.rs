//! A level's terrain: `Heightmap.raw`, and the lines of `Init/Terrain.con` that give it its scale.
//!
//! `Heightmap.raw` is N × N little-endian `u16` samples, `worldSize` / N metres apart, from 0,0. A height is the sample
//! times `yScale` / 256, in the same metres as `waterLevel`. The ground between samples is taken as bilinear, where the
//! game has two triangles, and as level beyond the last sample.

use super::{con::Con, listing::Listing};
use crate::{Error, Result};
use defilade_core::{Heightmap, Layer, Size, bf1942::SearchMap};
use std::path::Path;

const WORLD_SIZE: &str = "GeometryTemplate.worldSize";
const SAMPLES: &str = "GeometryTemplate.materialSize";
const Y_SCALE: &str = "GeometryTemplate.yScale";
const WATER_LEVEL: &str = "GeometryTemplate.waterLevel";

/// Sample (i, j) lies at x = i × s and z = j × s, where s is the world's size over the samples a side.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// A square, with z = 0 in the first row.
    pub samples: Layer<u16>,
    /// The terrain's side in metres.
    pub world_size: usize,
    /// The metres in 256 of a sample's units.
    pub y_scale: f64,
    /// The height of the sea in metres, if there is one.
    pub water_level: Option<f64>,
    con: Con,
}

impl Ground {
    /// With no sea, and no other lines in its script.
    pub fn new(samples: Layer<u16>, world_size: usize, y_scale: f64) -> Self {
        Self { samples, world_size, y_scale, water_level: None, con: Con::parse(b"") }
    }

    /// Reads both files. Fails if the script lacks the size or the scale, or the two disagree.
    pub fn read(heightmap: impl AsRef<Path>, terrain_con: impl AsRef<Path>) -> Result<Self> {
        Self::read_from(&Listing::of(Path::new("")), heightmap.as_ref(), terrain_con.as_ref())
    }

    pub(super) fn read_from(level: &Listing, heightmap: &Path, terrain_con: &Path) -> Result<Self> {
        let samples = level.read_with(heightmap, Self::parse_samples)?;
        level.read_with(terrain_con, |bytes| Self::with_script(samples, Con::parse(bytes)))
    }

    /// The samples in the bytes of a `Heightmap.raw`.
    pub fn parse_samples(bytes: &[u8]) -> Result<Layer<u16>> {
        let len = bytes.len();
        let side = (bytes.len() / 2).isqrt();
        if 2 * side * side != len || !side.is_power_of_two() || side > SearchMap::MAX_WORLD_SIZE {
            return Err(Error::new(format!(
                "its {len} bytes are not a square of 16-bit samples, such as 512 x 512; it may be \
                 truncated, so copy or export it again"
            )));
        }
        let samples = bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair));
        Ok(Layer::from_vec(Size::new(side, side)?, samples.collect())?)
    }

    /// The bytes of `Heightmap.raw`.
    pub fn heightmap_bytes(&self) -> Vec<u8> {
        self.samples.values().iter().flat_map(|sample| sample.to_le_bytes()).collect()
    }

    /// The bytes of `Terrain.con`. Only the values that differ from what was read are changed.
    pub fn script_bytes(&self) -> Vec<u8> {
        let mut con = self.con.clone();
        let values = [
            (SAMPLES, Some(self.samples.size().width() as f64)),
            (WORLD_SIZE, Some(self.world_size as f64)),
            (Y_SCALE, Some(self.y_scale)),
            (WATER_LEVEL, self.water_level),
        ];
        for (name, value) in
            values.into_iter().filter(|&(name, value)| self.con.number(name, "") != Ok(value))
        {
            let line =
                value.map_or_else(|| format!("rem {name}"), |value| format!("{name} {value}"));
            let old = con.named(name).last().map(|command| command.line);
            match old {
                Some(old) => con.replace(old, &line),
                None => con.insert(con.len(), &line),
            }
        }
        con.to_bytes()
    }

    /// The metres between samples.
    pub fn spacing(&self) -> f64 {
        self.world_size as f64 / self.samples.size().width() as f64
    }

    /// The samples in metres.
    pub fn heights(&self) -> Layer {
        self.samples.map(|sample| (f64::from(sample) * self.y_scale / 256.0) as f32)
    }

    /// The samples in metres, in their places.
    pub fn heightmap(&self) -> Heightmap {
        Heightmap::new(self.heights(), self.spacing() as f32)
    }

    fn with_script(samples: Layer<u16>, con: Con) -> Result<Self> {
        let missing =
            |name| Error::new(format!("there is no {name} with a value above 0; add that line"));
        let world_size = world_size(&con, WORLD_SIZE)?.ok_or_else(|| missing(WORLD_SIZE))?;
        let y_scale = con.number(Y_SCALE, "the scale")?.filter(|&scale| scale > 0.0);
        let y_scale = y_scale.ok_or_else(|| missing(Y_SCALE))?;
        let side = samples.size().width();
        if let Some(stated) =
            con.number(SAMPLES, "the size")?.filter(|&stated| stated != side as f64)
        {
            return Err(Error::new(format!(
                "{SAMPLES} is {stated}, but the heightmap has {side} samples a side; correct one of them"
            )));
        }
        let water_level = con.number(WATER_LEVEL, "the level")?;
        Ok(Self { samples, world_size, y_scale, water_level, con })
    }
}

/// The size that `Terrain.con` gives the terrain.
pub(super) fn terrain_size(con: &Con) -> Result<Option<usize>> {
    world_size(con, WORLD_SIZE)
}

pub(super) fn world_size(con: &Con, name: &str) -> Result<Option<usize>> {
    let Some(command) = con.named(name).last() else { return Ok(None) };
    let Some(size) = command.number(0, "the size")? else { return Ok(None) };
    match size.fract() == 0.0 && SearchMap::check_size(size as usize, size as usize, 0).is_ok() {
        true => Ok(Some(size as usize)),
        false => Err(command.fault(format!(
            "the size is {size}; give a power of two from 64 to {} m",
            SearchMap::MAX_WORLD_SIZE
        ))),
    }
}
