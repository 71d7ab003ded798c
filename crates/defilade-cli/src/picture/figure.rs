//! A level with its regions or some lines over it, for the Python package's notebook pictures.

use super::{canvas, palette, panels::Panels};
use anyhow::Result;
use defilade::{Cell, Partition, Terrain};
use tiny_skia::Stroke;

/// A picture of a level.
pub struct Figure<'a> {
    terrain: &'a Terrain,
    /// Tints the regions. Default none.
    pub partition: Option<&'a Partition>,
    /// Drawn on top. Default none.
    pub lines: Vec<[Cell; 2]>,
}

impl<'a> Figure<'a> {
    /// Of the terrain alone.
    pub fn new(terrain: &'a Terrain) -> Self {
        Self { terrain, partition: None, lines: Vec::new() }
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let tints = self.partition.map(palette::region_colours).unwrap_or_default();
        let mut png = Vec::new();
        let colour_of = |cell| match self.partition.map_or(0, |regions| regions.labels()[cell]) {
            0 => palette::KINDS[usize::from(palette::kind(self.terrain, cell))].1,
            label => palette::REGIONS[usize::from(tints[label as usize])],
        };
        canvas::write(&mut png, &Panels::of(self.terrain), colour_of, |strip| {
            strip.lines(
                self.lines.iter().copied(),
                &Stroke { width: 1.5, ..Stroke::default() },
                palette::ROUTE,
                u8::MAX,
            );
            for choke in self.partition.iter().flat_map(|regions| regions.chokes()) {
                strip.circle(choke.cell(), 5.0, palette::CHOKE, 220);
            }
        })?;
        Ok(png)
    }
}
