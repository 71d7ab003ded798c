//! The terrain section.

use super::{
    container::{Sections, SectionsWriter, Tag},
    floors, runs,
};
use crate::Result;
use defilade_core::{BitGrid, Size, Space, Terrain, Tile};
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
    Bits {
        #[serde(with = "serde_bytes")]
        walkable: &'a [u8],
        #[serde(with = "serde_bytes")]
        transparent: &'a [u8],
    },
    /// Bits, and then runs of ground heights, costs and blocker heights.
    Layers {
        #[serde(with = "serde_bytes")]
        walkable: &'a [u8],
        numbers: [&'a [u8]; 3],
    },
}

pub(super) fn write(out: &mut SectionsWriter<impl Write>, terrain: &Terrain) -> io::Result<()> {
    let size = terrain.size();
    let bits =
        |space| terrain.free_cells(space).map(|cells| cells.to_bytes()).map_err(io::Error::other);
    let walkable = bits(Space::Move)?;
    let (transparent, packed);
    let pack = |number: fn(Tile) -> f32| {
        runs::pack(size.cells().filter_map(|cell| terrain.tile(cell)).map(number))
    };
    let tiles = if terrain.is_plain() && !terrain.storeys().are_several() {
        transparent = bits(Space::SIGHT)?;
        Tiles::Bits { walkable: &walkable, transparent: &transparent }
    } else {
        packed = [
            pack(|tile| tile.ground_height)?,
            pack(|tile| tile.cost)?,
            pack(|tile| tile.blocker_height)?,
        ];
        Tiles::Layers { walkable: &walkable, numbers: packed.each_ref().map(Vec::as_slice) }
    };
    let record = TerrainRecord {
        width: size.width() as u32,
        height: size.height() as u32,
        cell_size: terrain.cell_size(),
        start_points: terrain.start_points().iter().map(|&cell| cell.into()).collect(),
        tiles,
    };
    out.put(TERRAIN, &record)?;
    floors::write(out, terrain)
}

pub(super) fn read(sections: &Sections) -> Result<Terrain> {
    let record: TerrainRecord = sections.get(TERRAIN)?;
    let sized = if sections.has(floors::STOREYS) { Size::stacked } else { Size::new };
    let size = sized(record.width as usize, record.height as usize)?;
    let mut terrain = match record.tiles {
        Tiles::Bits { walkable, transparent } => Terrain::from_spaces(
            BitGrid::from_bytes(size, walkable)?,
            BitGrid::from_bytes(size, transparent)?,
        )?,
        Tiles::Layers { walkable, numbers } => {
            read_layers(BitGrid::from_bytes(size, walkable)?, numbers)?
        }
    };
    terrain.set_cell_size(record.cell_size)?;
    for point in record.start_points {
        terrain.add_start_point(point.into())?;
    }
    floors::read(sections, &mut terrain)?;
    Ok(terrain)
}

fn read_layers(walkable: BitGrid, [ground, costs, blockers]: [&[u8]; 3]) -> Result<Terrain> {
    let size = walkable.size();
    let mut terrain = Terrain::from_heights(runs::unpack_layer(ground, size, Ok)?)?;
    let mut change = |cell, edit: &dyn Fn(&mut Tile)| {
        let mut tile = terrain.tile(cell).unwrap_or_default();
        edit(&mut tile);
        terrain.set_tile(cell, tile)
    };
    walkable.inverted().cells().try_for_each(|cell| change(cell, &|tile| tile.walkable = false))?;
    let fields: [fn(&mut Tile) -> &mut f32; 2] =
        [|tile| &mut tile.cost, |tile| &mut tile.blocker_height];
    for (packed, field) in [costs, blockers].into_iter().zip(fields) {
        let mut cells = size.cells();
        runs::unpack(packed, size, |value: f32, count| {
            Ok(cells
                .by_ref()
                .take(count)
                .try_for_each(|cell| change(cell, &|tile| *field(tile) = value))?)
        })?;
    }
    Ok(terrain)
}
