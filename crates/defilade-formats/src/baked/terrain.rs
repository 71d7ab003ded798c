//! The terrain section.

use super::{
    container::{Sections, SectionsWriter, Tag},
    runs,
};
use crate::Result;
use defilade::{BitGrid, Size, Space, Terrain, Tile};
use serde::{Deserialize, Serialize};
use std::io::{self, Write};

const TERRAIN: Tag = *b"TERR";

#[derive(Serialize, Deserialize)]
struct TerrainRecord<'a> {
    width: u32,
    height: u32,
    cell_size: f32,
    start_points: Vec<[i32; 2]>,
    #[serde(borrow)]
    tiles: Tiles<'a>,
}

#[derive(Serialize, Deserialize)]
enum Tiles<'a> {
    Bits { walkable: &'a [u8], transparent: &'a [u8] },
    Runs(&'a [u8]),
}

#[derive(Serialize, Deserialize, PartialEq)]
struct TileRecord {
    walkable: bool,
    ground_height: f32,
    cost: f32,
    blocker_height: f32,
}

pub(super) fn write(out: &mut SectionsWriter<impl Write>, terrain: &Terrain) -> io::Result<()> {
    let size = terrain.size();
    let (walkable, transparent, packed);
    let tiles = if terrain.is_plain() {
        let bits = |space| terrain.free_cells(space).map_err(io::Error::other);
        (walkable, transparent) = (bits(Space::Move)?.to_bytes(), bits(Space::SIGHT)?.to_bytes());
        Tiles::Bits { walkable: &walkable, transparent: &transparent }
    } else {
        packed = runs::pack(size.cells().filter_map(|cell| terrain.tile(cell)).map(|tile| {
            let Tile { walkable, ground_height, cost, blocker_height, .. } = tile;
            TileRecord { walkable, ground_height, cost, blocker_height }
        }))?;
        Tiles::Runs(&packed)
    };
    let record = TerrainRecord {
        width: size.width() as u32,
        height: size.height() as u32,
        cell_size: terrain.cell_size(),
        start_points: terrain.start_points().iter().map(|&cell| cell.into()).collect(),
        tiles,
    };
    out.put(TERRAIN, &record)
}

pub(super) fn read(sections: &Sections) -> Result<Terrain> {
    let record: TerrainRecord = sections.get(TERRAIN)?;
    let size = Size::new(record.width as usize, record.height as usize)?;
    let mut terrain = match record.tiles {
        Tiles::Bits { walkable, transparent } => Terrain::from_spaces(
            BitGrid::from_bytes(size, walkable)?,
            BitGrid::from_bytes(size, transparent)?,
        )?,
        Tiles::Runs(packed) => read_tiles(packed, size)?,
    };
    terrain.set_cell_size(record.cell_size)?;
    for point in record.start_points {
        terrain.add_start_point(point.into())?;
    }
    Ok(terrain)
}

fn read_tiles(packed: &[u8], size: Size) -> Result<Terrain> {
    let (mut terrain, mut cells) = (Terrain::new(size), size.cells());
    runs::unpack(packed, size, |record: TileRecord, count| {
        let mut tile = Tile::GROUND;
        (tile.walkable, tile.ground_height) = (record.walkable, record.ground_height);
        (tile.cost, tile.blocker_height) = (record.cost, record.blocker_height);
        Ok(cells.by_ref().take(count).try_for_each(|cell| terrain.set_tile(cell, tile))?)
    })?;
    Ok(terrain)
}
