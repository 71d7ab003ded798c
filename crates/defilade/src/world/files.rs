//! A world from a level's file or bytes, and a baked file from a world.

use super::World;
use defilade_core::space::AnalysisOptions;
use defilade_formats::{BakedFile, Format, Level, ReadOptions, Result, parse_level, read_level};
use std::{borrow::Cow, path::Path, sync::Arc};

impl World {
    /// Reads a level file of any format, and bakes it if it needs that. The analysis and the route indexes
    /// of a baked file are taken as they are.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, &ReadOptions::default())
    }

    /// As [`World::open`], with options for reading and baking.
    pub fn open_with(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        read_level(path, options).map(Self::from)
    }

    /// As [`World::open`], from the bytes of a file that refers to no other. Its `name` tells the format.
    pub fn from_bytes(bytes: &[u8], name: &str) -> Result<Self> {
        Self::from_bytes_with(bytes, name, &ReadOptions::default())
    }

    /// As [`World::from_bytes`], with options for reading and baking.
    pub fn from_bytes_with(bytes: &[u8], name: &str, options: &ReadOptions) -> Result<Self> {
        let name = Path::new(name);
        let level =
            Format::of_file(name, bytes).and_then(|format| parse_level(bytes, format, options));
        level.map(Self::from).map_err(|error| error.in_file(name))
    }
    /// A baked file of the level with its edits, but without its obstacles. It has the analysis if the world
    /// has one, or has options of its own, which only an analysis keeps.
    pub fn to_bytes(&self) -> defilade_core::Result<Vec<u8>> {
        let mut bare = self.clone();
        self.obstacles().try_for_each(|(id, _)| bare.remove_obstacle(id))?;
        let has_analysis =
            self.parts.analysis.get().is_some() || *self.options != AnalysisOptions::default();
        let analysis = has_analysis.then(|| bare.analysis()).transpose()?;
        let mut bytes = Vec::new();
        let reasons = bare.reasons().map(Cow::into_owned);
        let file = BakedFile::of(bare.level()).blocked_by(&reasons).analysis(analysis);
        file.write(&mut bytes).expect("a vector takes every byte");
        Ok(bytes)
    }
}

impl From<Level> for World {
    fn from(mut level: Level) -> Self {
        let analysis = level.analysis.take();
        let indexes = level.indexes.clone();
        let mut world = Self::of(level);
        world.route_maps.add_stored_indexes(indexes);
        if let Some(analysis) = analysis {
            world.options = Arc::new(analysis.options().clone());
            // A file that was read with another cell size has its lengths wrong.
            if analysis.clearance().cell_size() == world.terrain().cell_size() {
                world.regions.is_stored = true;
                world.parts.add_stored(analysis);
            }
        }
        world
    }
}
