//! The sections of a level of meshes: its storeys, its walls, and its play area.

use super::container::{List, Sections, SectionsWriter, Tag};
use crate::{Error, Result};
use defilade_core::{
    BitGrid, Cell, Layer, Storeys, Terrain,
    grid::Band,
    terrain::{Headroom, WallFoot},
};
use serde::{Deserialize, Serialize};
use std::io::{self, Write};

pub(super) const STOREYS: Tag = *b"STOR";
const WALLS: Tag = *b"WALL";
const SET_ASIDE: Tag = *b"ASID";

#[derive(Serialize, Deserialize)]
struct StoreysRecord<Rows> {
    /// A storey, and the first row of the plan and the one after the last.
    bands: Vec<(u16, [i32; 2])>,
    seams: Vec<[[i32; 2]; 2]>,
    headroom: Rows,
}

/// Columns side by side with the same floors.
#[derive(Serialize, Deserialize)]
struct ColumnsRecord {
    x: u16,
    count: u16,
    /// For each floor from the lowest: its storey, and then its ground, blocker and ceiling.
    floors: Vec<(Option<u16>, [f32; 3])>,
}

/// A cell, a side, and three points.
pub(super) type WallRecord = ([i32; 2], u8, [[i8; 2]; 3]);

pub(super) fn wall_record(foot: &WallFoot) -> WallRecord {
    (foot.cell.into(), foot.side, foot.points)
}

pub(super) fn wall_feet(records: Vec<WallRecord>) -> Vec<WallFoot> {
    records
        .into_iter()
        .map(|(cell, side, points)| WallFoot { cell: cell.into(), side, points })
        .collect()
}

pub(super) fn write(out: &mut SectionsWriter<impl Write>, terrain: &Terrain) -> io::Result<()> {
    let storeys = terrain.storeys();
    if storeys.are_several() {
        let bands =
            storeys.bands().iter().map(|band| (band.storey, [band.rows.start, band.rows.end]));
        let record = StoreysRecord {
            bands: bands.collect(),
            seams: storeys.seams().map(|ends| ends.map(Into::into)).collect(),
            headroom: List(|| terrain.headroom().iter().map(|row| pack(row))),
        };
        out.put(STOREYS, &record)?;
    }
    if let Some(feet) = terrain.wall_feet() {
        out.put(WALLS, &List(|| feet.iter().map(wall_record)))?;
    }
    terrain.set_aside_cells().map_or(Ok(()), |cells| out.put(SET_ASIDE, &cells.to_bytes()))
}

pub(super) fn read(sections: &Sections, terrain: &mut Terrain) -> Result<()> {
    let size = terrain.size();
    if sections.has(STOREYS) {
        let StoreysRecord::<Vec<Vec<ColumnsRecord>>> { bands, seams, headroom } =
            sections.get(STOREYS)?;
        let floors = headroom
            .iter()
            .flatten()
            .map(|columns| usize::from(columns.count) * columns.floors.len());
        let bytes = size_of::<Headroom>().saturating_mul(floors.fold(0, usize::saturating_add));
        defilade_core::require_memory(
            "reading the storeys",
            bytes.saturating_add(4 * size.cell_count()),
        )?;

        let bands =
            bands.into_iter().map(|(storey, [start, end])| Band { storey, rows: start..end });
        let seams = Vec::from_iter(seams.into_iter().map(|ends| ends.map(Cell::from)));
        let heights = Layer::from_fn(size, |cell| terrain.ground_height(cell).unwrap_or(0.0));
        let storeys = Storeys::from_parts(bands.collect(), &seams, heights)?;
        let headroom = headroom.iter().map(|row| unpack(row, size.width()));
        terrain.set_storeys(storeys, headroom.collect::<Result<_>>()?)?;
    }
    if sections.has(WALLS) {
        terrain.set_wall_feet(wall_feet(sections.get(WALLS)?))?;
    }
    if sections.has(SET_ASIDE) {
        terrain.set_aside(Some(BitGrid::from_bytes(size, sections.get(SET_ASIDE)?)?))?;
    }
    Ok(())
}

fn pack(row: &[Headroom]) -> Vec<ColumnsRecord> {
    let mut records = Vec::<ColumnsRecord>::new();
    for column in row.chunk_by(|a, b| a.x == b.x) {
        let x = column[0].x;
        let floors =
            column.iter().map(|room| (room.storey, [room.ground, room.blocker, room.ceiling]));
        match records.last_mut() {
            Some(last)
                if last.x + last.count == x && floors.clone().eq(last.floors.iter().copied()) =>
            {
                last.count += 1
            }
            _ => records.push(ColumnsRecord { x, count: 1, floors: floors.collect() }),
        }
    }
    records
}

fn unpack(records: &[ColumnsRecord], width: usize) -> Result<Vec<Headroom>> {
    let mut row = Vec::new();
    for ColumnsRecord { x, count, floors } in records {
        if usize::from(*x) + usize::from(*count) > width {
            return Err(Error::new("a floor is outside the level"));
        }
        for x in *x..x + count {
            row.extend(floors.iter().map(|&(storey, [ground, blocker, ceiling])| Headroom {
                x,
                storey,
                ground,
                blocker,
                ceiling,
            }));
        }
    }
    Ok(row)
}
