//! What a 2D editor's level comes down to: the figures that block, in the editor's pixels.
//!
//! The Tiled and LDtk readers decide what blocks. Only [`Plan::level`] and what it calls know about cells.

mod canvas;
mod drawing;
mod edges;
mod figure;
pub(crate) mod names;
mod projection;
mod raster;
#[cfg(any(feature = "ldtk", feature = "tiled"))]
pub(crate) mod source;
mod stencil;

pub use drawing::{Drawing, Fill};
pub(crate) use edges::Gate;
pub(crate) use figure::{Bounds, Effect, Figure, Point};
pub(crate) use projection::Projection;

use crate::{Error, Result};
use defilade_core::Size;
use std::collections::BTreeMap;

/// What to take from a Tiled map or an LDtk project. Names match in any letter case.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TileOptions {
    /// What blocks. In Tiled: layers, groups, classes, and properties as `NAME` or `NAME=VALUE`.
    /// In LDtk: IntGrid layers, and values by name or number, alone or as `LAYER=VALUE`, and enum tags.
    /// In an array: numbers.
    /// Default none, which takes what the author marked.
    pub collision: Vec<String>,
    /// The level of an LDtk project, or a world or `all` to join levels. Default the first level.
    /// It also names the scene of a glTF file, a map of a Tiled world, and an array of an `.npz` file.
    pub level: Option<String>,
}

impl TileOptions {
    crate::with_methods::with_methods! {
        with_collision(collision: Vec<String>),
        with_level(level: Option<String>),
    }
}

/// A level in pixels, x right and y down, as it is seen from above.
#[derive(Debug, Default)]
pub(crate) struct Plan {
    /// What the grid covers.
    pub bounds: Bounds,
    /// The width and height of a tile.
    pub tile: Point,
    /// If there are any, everything outside them is blocked.
    pub rooms: Vec<Bounds>,
    /// Unless the tiles are in rows and columns.
    pub projection: Option<Projection>,
    /// From the bottom up.
    pub sheets: Vec<Sheet>,
    /// Start points, each with the words that name it in a message.
    pub starts: Vec<(String, Point)>,
    pub warnings: Vec<String>,
}

/// A layer. Figures are kept once for each kind of tile, not for each place.
#[derive(Debug, Default)]
pub(crate) struct Sheet {
    /// From one tile to the next.
    pub step: Point,
    /// What each value blocks, from the top left corner of its place.
    pub stamps: BTreeMap<u32, Vec<Figure>>,
    pub patches: Vec<Patch>,
    /// Its stamps are cut to this, so they must be rectangles.
    pub within: Option<Bounds>,
    /// Those of no tile.
    pub figures: Vec<Figure>,
    /// It is made to block, so no bridge opens it.
    pub is_firm: bool,
}

/// A rectangle of tiles, row by row.
#[derive(Debug)]
pub(crate) struct Patch {
    pub corner: Point,
    pub columns: usize,
    pub values: Vec<u32>,
}

impl Patch {
    /// Each stretch of one value other than 0 in a row: the value, its corner and its length.
    pub(crate) fn runs(&self, step: Point) -> impl Iterator<Item = (u32, Point, usize)> + '_ {
        let rows = self.values.chunks(self.columns.max(1)).enumerate();
        let runs = rows.flat_map(move |(y, row)| {
            row.chunk_by(u32::eq).scan(0, move |x, run| {
                let corner =
                    [self.corner[0] + *x as f64 * step[0], self.corner[1] + y as f64 * step[1]];
                *x += run.len();
                Some((run[0], corner, run.len()))
            })
        });
        runs.filter(|run| run.0 != 0)
    }
}

/// Counts the tiles that a file declares, before room is made for them.
#[derive(Default)]
pub(crate) struct TileCount(usize);

impl TileCount {
    /// For all layers together: one layer of the largest size, or 1 GiB.
    const MAX: usize = Size::MAX_SIDE * Size::MAX_SIDE;

    pub(crate) fn add(&mut self, columns: usize, rows: usize) -> Result<()> {
        self.0 += Size::new(columns, rows)?.cell_count();
        if self.0 <= Self::MAX {
            return Ok(());
        }
        let message =
            format!("the layers hold over {} tiles; crop the level or remove some", Self::MAX);
        Err(Error::new(message))
    }
}
