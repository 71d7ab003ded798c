//! Between a search map and a level: north is up, and world positions are the game's x and z.

use super::{Content, FileName, GameFile, PaintedOptions, names::has_extension, painted};
use crate::{Error, Format, Level, ReadOptions, Result};
use defilade_core::{BitGrid, Cell, Frame, Size, Space, Terrain, bf1942::SearchMap};
use std::path::Path;

/// A world this small still has a level 2.
const SMALLEST_WORLD: usize = 256;

/// Of a file that is named as a search map.
pub(crate) fn format_of(path: &Path) -> Option<Format> {
    let name = FileName::of(path);
    match (name.level()?, has_extension(path, "raw"), name.is_eight_bit) {
        (level, true, true) => Some(Format::SearchMap8Bit(level)),
        (_, true, false) => Some(Format::SearchMap),
        _ => (has_extension(path, "bmp") || has_extension(path, "png"))
            .then_some(Format::SearchMapImage),
    }
}

pub(crate) fn parse_level(bytes: &[u8], format: Format, options: &ReadOptions) -> Result<Level> {
    let threshold = options.threshold;
    let invert = options.invert;
    let painted = PaintedOptions { threshold, invert, ..PaintedOptions::default() };
    let (map, warnings) = match format {
        Format::SearchMap => match GameFile::parse_tiled(bytes)?.content {
            Content::SearchMap(map) => (map, Vec::new()),
            other => {
                return Err(Error::new(format!("this is {}, not a search map", other.describe())));
            }
        },
        Format::SearchMap8Bit(level) => {
            painted::parse_eight_bit(bytes, bytes.len(), level, &painted)?
        }
        _ => painted::parse_image(bytes, 0, &painted)?,
    };
    Ok(Level { warnings, ..Level::from_search_map(&map)? })
}

impl Level {
    /// A search map as a level with north up. Its world positions are the game's x and z.
    pub(crate) fn from_search_map(map: &SearchMap) -> Result<Self> {
        let mut terrain = Terrain::from_walkable(map.free_cells().flipped());
        let side = f64::from(1 << map.level());
        terrain.set_cell_size(side as f32)?;
        // A hair south of the edge, so that a whole z is in the pixel that starts there, as in the game.
        let north = map.world_size() as f64 - side / 1_048_576.0;
        let frame = Frame::flat([0.0, north], [side, -side])?;
        Ok(Self { frame: Some(frame), ..Self::new(terrain, Vec::new()) })
    }

    /// The walkable cells as a level 0 search map, with the grid's bottom left corner at 0,0. A pixel
    /// is free if all of it is. The world is the smallest that holds the level, unless one is given.
    pub fn to_search_map(&self, world_size: Option<usize>) -> Result<SearchMap> {
        let walkable = self.terrain.free_cells(Space::Move)?;
        let metres = self.cell_metres();
        let size = walkable.size();
        let longest = (size.width().max(size.height()) as f64 * metres - SLACK).ceil() as usize;
        let room = world_size.unwrap_or(SearchMap::MAX_WORLD_SIZE);
        if longest > room {
            return Err(Error::new(format!(
                "this level is {longest} m across, which is more than a world of {room} m; crop or scale it"
            )));
        }
        let side = world_size.unwrap_or(longest.next_power_of_two().max(SMALLEST_WORLD));
        SearchMap::check_size(side, side, 0)?;
        let cells_under = Vec::from_iter((0..longest).map(|at| {
            (at as f64 / metres + SLACK) as i32..((at + 1) as f64 / metres - SLACK).ceil() as i32
        }));
        let bottom = size.height() as i32 - 1;
        let free = BitGrid::from_fn(Size::new(side, side)?, |pixel| {
            let [columns, rows] =
                [pixel.x, pixel.y].map(|at| cells_under.get(at as usize).cloned());
            columns.zip(rows).is_some_and(|(columns, mut rows)| {
                rows.all(|up| columns.clone().all(|x| walkable.get(Cell::new(x, bottom - up))))
            })
        });
        Ok(SearchMap::new(free, 0)?)
    }

    /// Where a cell's centre is on [`Level::to_search_map`], as x and z.
    pub fn search_map_position(&self, cell: Cell) -> [f64; 2] {
        let up = self.terrain.size().height() as i32 - 1 - cell.y;
        [cell.x, up].map(|at| (f64::from(at) + 0.5) * self.cell_metres())
    }

    fn cell_metres(&self) -> f64 {
        Frame::of(&self.terrain).step()[0]
    }
}

/// Borders that meet must not overlap by rounding.
const SLACK: f64 = 1e-6;
