//! The coarse graph: a point for each area of each tile, and the links between them.
//!
//! The file has two little-endian `i32` counts of tiles, and then 16 bytes for each tile, row by row from z = 0:
//!
//! | offset | holds |
//! |---|---|
//! | 0, 2 | `u16` links to the next row and to the next column; bit 4i + k joins area i here to area k there |
//! | 4 | four points, as x and z in 6 bits each; bit 6 of the first point's bytes flags more than four areas |
//! | 12 | bit 4 + i is set if area i exists |
//! | 13 | padding |

use super::{MAX_AREAS, ONWARD, SearchMap, TILE_METRES};
use crate::{
    Error, Result,
    error::ensure,
    grid::{Cell, Size, set_bits},
};
use std::fmt;

/// Where a record keeps its links, for each of [`ONWARD`].
const LINKS: [usize; 2] = [2, 0];
const POINTS: usize = 4;
const PRESENCE: usize = 12;
const PADDING: usize = 13;
const CROWDED: u8 = 0x40;

/// One of the four areas of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AreaId {
    /// The tile's column and row.
    pub tile: Cell,
    /// From 0 to 3.
    pub number: u8,
}

impl fmt::Display for AreaId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "area {} of tile {}", self.number, self.tile)
    }
}

/// The game's records of 16 bytes a tile, kept as they are, so that stray bits survive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SmallOnes {
    tiles: Size,
    records: Vec<[u8; 16]>,
}

impl SmallOnes {
    /// With no points. Fails unless a search map could have a world of so many metres.
    pub fn new(world_size: usize) -> Result<Self> {
        SearchMap::check_size(world_size, world_size, 0)?;
        let side = world_size / TILE_METRES as usize;
        Ok(Self { tiles: Size::new(side, side)?, records: vec![[0; 16]; side * side] })
    }

    /// The world's side in metres.
    pub fn world_size(&self) -> usize {
        self.tiles.width() * TILE_METRES as usize
    }

    /// The columns and rows of tiles.
    pub fn tiles(&self) -> Size {
        self.tiles
    }

    /// The records as the file has them, row by row.
    pub fn records(&self) -> &[[u8; 16]] {
        &self.records
    }

    /// The same, to change.
    pub fn records_mut(&mut self) -> &mut [[u8; 16]] {
        &mut self.records
    }

    /// An area's point as a spot in the world, if the area exists.
    pub fn point(&self, area: AreaId) -> Option<[i32; 2]> {
        let record = self.record(area.tile).filter(|_| usize::from(area.number) < MAX_AREAS)?;
        let at = |axis: usize| i32::from(record[POINTS + 2 * usize::from(area.number) + axis] & 63);
        (record[PRESENCE] >> (4 + area.number) & 1 == 1)
            .then(|| [area.tile.x * TILE_METRES + at(0), area.tile.y * TILE_METRES + at(1)])
    }

    /// Every area with its point, tile by tile.
    pub fn points(&self) -> impl Iterator<Item = (AreaId, [i32; 2])> + '_ {
        self.tiles.cells().flat_map(|tile| self.points_in(tile))
    }

    /// Every stored link, to the next column or row. In a faulty file, an end may not exist.
    pub fn links(&self) -> impl Iterator<Item = [AreaId; 2]> + '_ {
        self.tiles
            .cells()
            .flat_map(move |tile| (0..2).flat_map(move |axis| self.onward(tile, axis)))
    }

    /// Whether a tile is flagged as having had more than four areas.
    pub fn is_crowded(&self, tile: Cell) -> bool {
        self.record(tile).is_some_and(|record| record[POINTS] & CROWDED != 0)
    }

    /// Makes an area exist, with its point so many metres from its tile's corner. Fails if the area
    /// is off the map or the point is outside the tile.
    pub fn set_point(&mut self, area: AreaId, offset: [u8; 2]) -> Result<()> {
        let index = self.index_of(area)?;
        ensure(offset.iter().all(|&at| at < 64), "a point must be 0 to 63 m into its tile")?;
        let record = &mut self.records[index];
        for (byte, at) in record[POINTS + 2 * usize::from(area.number)..].iter_mut().zip(offset) {
            *byte = *byte & CROWDED | at;
        }
        record[PRESENCE] |= 16 << area.number;
        Ok(())
    }

    /// Links two areas, given in either order. Fails unless their tiles share a side.
    pub fn add_link(&mut self, ends: [AreaId; 2]) -> Result<()> {
        let [near, far] = [ends[0].min(ends[1]), ends[0].max(ends[1])];
        let index = self.index_of(near)?;
        self.index_of(AreaId { tile: near.tile, ..far })?;
        let axis = ONWARD.iter().position(|&(dx, dy)| near.tile.offset(dx, dy) == far.tile);
        let axis = axis.ok_or(Error::Mismatch("a link must join tiles that share a side"))?;
        let bit = usize::from(4 * near.number + far.number);
        self.records[index][LINKS[axis] + bit / 8] |= 1 << (bit % 8);
        Ok(())
    }

    pub(super) fn points_in(&self, tile: Cell) -> impl Iterator<Item = (AreaId, [i32; 2])> + '_ {
        let areas = (0..MAX_AREAS as u8).map(move |number| AreaId { tile, number });
        areas.filter_map(|area| Some((area, self.point(area)?)))
    }

    /// The links of a tile to one of [`ONWARD`].
    pub(super) fn onward(&self, tile: Cell, axis: usize) -> impl Iterator<Item = [AreaId; 2]> {
        let at = LINKS[axis];
        let bits =
            self.record(tile).map_or(0, |record| u16::from_le_bytes([record[at], record[at + 1]]));
        let next = tile.offset(ONWARD[axis].0, ONWARD[axis].1);
        set_bits(bits).map(move |bit| {
            [AreaId { tile, number: bit as u8 / 4 }, AreaId { tile: next, number: bit as u8 % 4 }]
        })
    }

    /// The areas that are linked to one, on all four sides.
    pub(super) fn neighbours(&self, area: AreaId) -> impl Iterator<Item = AreaId> + '_ {
        ONWARD.into_iter().enumerate().flat_map(move |(axis, (dx, dy))| {
            let behind = self.onward(area.tile.offset(-dx, -dy), axis).map(|[a, b]| [b, a]);
            let links = self.onward(area.tile, axis).chain(behind);
            links.filter(move |[from, _]| *from == area).map(|[_, other]| other)
        })
    }

    pub(super) fn has_stray_padding(&self, tile: Cell) -> bool {
        self.record(tile).is_some_and(|record| record[PADDING..] != [0; 3])
    }

    /// A record from its points, as offsets, and its link bits for each of [`ONWARD`].
    pub(super) fn pack(points: &[[u8; 2]], is_crowded: bool, links: [u16; 2]) -> [u8; 16] {
        let mut record = [0; 16];
        for (at, bits) in LINKS.into_iter().zip(links) {
            record[at..at + 2].copy_from_slice(&bits.to_le_bytes());
        }
        record[POINTS..][..2 * points.len()].copy_from_slice(points.as_flattened());
        record[PRESENCE] = ((1 << points.len()) - 1) << 4;
        if is_crowded {
            record[POINTS..POINTS + 2].iter_mut().for_each(|byte| *byte |= CROWDED);
        }
        record
    }

    fn record(&self, tile: Cell) -> Option<&[u8; 16]> {
        self.tiles.contains(tile).then(|| &self.records[self.tiles.index(tile)])
    }

    fn index_of(&self, area: AreaId) -> Result<usize> {
        if !self.tiles.contains(area.tile) || usize::from(area.number) >= MAX_AREAS {
            let last = self.tiles.width() - 1;
            let range = format!("columns and rows run from 0 to {last}, and areas from 0 to 3");
            return Err(Error::Bf1942(format!("there is no {area}; {range}")));
        }
        Ok(self.tiles.index(area.tile))
    }
}
