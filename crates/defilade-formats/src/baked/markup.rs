//! The sections of a level's links, areas, low passages and doors.

use super::{
    container::{List, Sections, SectionsWriter, Tag},
    floors::{WallRecord, wall_feet, wall_record},
    runs,
};
use crate::{Error, Result};
use defilade_core::{BitGrid, Cell, Door, DoorState, Link, LinkKind, NamedArea, Terrain};
use serde::{Deserialize, Serialize};
use std::io::{self, Write};

const LINKS: Tag = *b"LINK";
const AREAS: Tag = *b"AREA";
const LOW: Tag = *b"LOWP";
const DOORS: Tag = *b"DOOR";

#[derive(Serialize, Deserialize)]
struct LinkRecord {
    ends: [[i32; 2]; 2],
    cost: f32,
    is_two_way: bool,
    kind: u8,
    tag: u32,
    radii: Option<[f32; 2]>,
}

#[derive(Serialize, Deserialize)]
struct AreasRecord<'a> {
    /// Names and costs.
    list: Vec<(String, f32)>,
    #[serde(with = "serde_bytes")]
    labels: &'a [u8],
}

#[derive(Serialize, Deserialize)]
struct LowRecord {
    cells: Vec<u8>,
    standing_walls: Option<Vec<WallRecord>>,
}

#[derive(Serialize, Deserialize)]
struct DoorRecord<'a> {
    name: &'a str,
    posts: [[f64; 2]; 2],
    heights: [f32; 2],
    state: u8,
    cells: Vec<[i32; 2]>,
}

pub(super) fn write(out: &mut SectionsWriter<impl Write>, terrain: &Terrain) -> io::Result<()> {
    if !terrain.links().is_empty() {
        out.put(LINKS, &List(|| terrain.links().iter().map(link_record)))?;
    }
    if let Some(labels) = terrain.area_labels() {
        let list = terrain.areas().iter().map(|area| (area.name.clone(), area.cost)).collect();
        out.put(AREAS, &AreasRecord { list, labels: &runs::pack(labels.values().iter())? })?;
    }
    if let Some(cells) = terrain.low_cells() {
        let standing_walls =
            terrain.standing_wall_feet().map(|feet| feet.iter().map(wall_record).collect());
        out.put(LOW, &LowRecord { cells: cells.to_bytes(), standing_walls })?;
    }
    if !terrain.doors().is_empty() {
        out.put(DOORS, &List(|| terrain.doors().iter().map(door_record)))?;
    }
    Ok(())
}

pub(super) fn read(sections: &Sections, terrain: &mut Terrain) -> Result<()> {
    let size = terrain.size();
    if sections.has(LINKS) {
        terrain.set_links(
            sections.get::<Vec<_>>(LINKS)?.into_iter().map(link).collect::<Result<_>>()?,
        )?;
    }
    if sections.has(AREAS) {
        let AreasRecord { list, labels } = sections.get(AREAS)?;
        let list = list.into_iter().map(|(name, cost)| NamedArea::new(name, cost)).collect();
        terrain.set_areas(list, runs::unpack_layer(labels, size, Ok)?)?;
    }
    if sections.has(LOW) {
        let LowRecord { cells, standing_walls } = sections.get(LOW)?;
        terrain.set_low_cells(BitGrid::from_bytes(size, &cells)?, standing_walls.map(wall_feet))?;
    }
    if sections.has(DOORS) {
        for DoorRecord { name, posts, heights, state, cells } in sections.get::<Vec<_>>(DOORS)? {
            let id = terrain.restore_door(
                name,
                posts,
                heights,
                cells.into_iter().map(Cell::from).collect(),
            )?;
            terrain.set_door(id, numbered(DoorState::ALL, state)?)?;
        }
    }
    Ok(())
}

fn link_record(&Link { from, to, cost, is_two_way, kind, tag, radii, .. }: &Link) -> LinkRecord {
    LinkRecord { ends: [from.into(), to.into()], cost, is_two_way, kind: kind as u8, tag, radii }
}

fn link(
    LinkRecord { ends: [from, to], cost, is_two_way, kind, tag, radii }: LinkRecord,
) -> Result<Link> {
    let make = if is_two_way { Link::two_way } else { Link::one_way };
    Ok(make(from.into(), to.into(), cost)
        .with_kind(numbered(LinkKind::ALL, kind)?)
        .with_tag(tag)
        .with_radii(radii))
}

fn door_record(door: &Door) -> DoorRecord<'_> {
    let cells = door.cells().iter().map(|&cell| cell.into()).collect();
    DoorRecord {
        name: &door.name,
        posts: door.posts,
        heights: door.heights,
        state: door.state as u8,
        cells,
    }
}

fn numbered<T: Copy>(all: &[T], number: u8) -> Result<T> {
    all.get(usize::from(number))
        .copied()
        .ok_or_else(|| Error::new("a link or a door is of an unknown kind"))
}
