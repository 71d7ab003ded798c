//! A level's links, areas, low passages and doors, and those that a path passes: as JSON and in words.

use super::{World, cells, number};
use defilade::{Cell, DoorState, Link, LinkKind, Passage, Terrain};
use defilade_formats::Level;
use serde_json::{Value, json};
use std::io::{self, Write};

/// Adds all that the level has.
pub fn add(document: &mut Value, level: &Level) {
    let terrain = &level.terrain;
    let world = World::new(level);
    let link = |link: &Link| {
        json!({
            "kind": link.kind.name(),
            "tag": link.tag,
            "ends": cells(terrain.storeys(), &[link.from, link.to]),
            "world_ends": [world.at(link.from), world.at(link.to)],
            "cost": number(link.cost),
            "two_way": link.is_two_way,
            "radii": link.radii.map(|radii| radii.map(number)),
        })
    };
    let door = |door: &defilade::terrain::Door| {
        json!({
            "name": &*door.name,
            "state": door.state.name(),
            "cells": cells(terrain.storeys(), door.cells()),
            "posts": door.posts.map(|post| level.frame_or_metres().position_at(post)),
        })
    };
    document["links"] = terrain.links().iter().map(link).collect();
    document["doors"] = terrain.doors().iter().map(door).collect();
    document["areas"] = areas(terrain)
        .map(
            |(area, count)| json!({ "name": area.name, "cost": number(area.cost), "cells": count }),
        )
        .collect();
    document["low_cells"] = terrain.low_cells().map_or(0, |cells| cells.count()).into();
}

/// A line for each of the four that the level has.
pub fn describe(out: &mut dyn Write, terrain: &Terrain) -> io::Result<()> {
    let of_kind = |kind: &LinkKind| {
        (kind.name(), terrain.links().iter().filter(|link| link.kind == *kind).count())
    };
    let in_state = |state: &DoorState| {
        (state.name(), terrain.doors().iter().filter(|door| door.state == *state).count())
    };
    for (noun, counts) in [
        ("links", Vec::from_iter(LinkKind::ALL.iter().map(of_kind))),
        ("doors", DoorState::ALL.iter().map(in_state).collect()),
    ] {
        let words = Vec::from_iter(
            counts
                .iter()
                .filter(|(_, count)| *count > 0)
                .map(|(name, count)| format!("{count} {name}")),
        );
        if !words.is_empty() {
            writeln!(out, "  {noun}: {}", words.join(", "))?;
        }
    }
    areas(terrain).try_for_each(|(area, count)| {
        writeln!(out, "  area {:?}: {count} cells at a cost of {}", area.name, area.cost)
    })?;
    terrain
        .low_cells()
        .map_or(Ok(()), |cells| writeln!(out, "  low passages: {} cells", cells.count()))
}

/// Each with the number of its cells.
fn areas(terrain: &Terrain) -> impl Iterator<Item = (&defilade::NamedArea, usize)> {
    let mut counts = vec![0; terrain.areas().len() + 1];
    terrain
        .area_labels()
        .into_iter()
        .flat_map(|labels| labels.values())
        .for_each(|&label| counts[usize::from(label)] += 1);
    terrain.areas().iter().zip(counts.into_iter().skip(1))
}

pub fn passage(level: &Level, (passage, ends): (Passage, [Cell; 2])) -> Value {
    let terrain = &level.terrain;
    let mut fields = match passage {
        Passage::Link { kind, tag } => json!({ "kind": kind.name(), "tag": tag }),
        Passage::Door(id) => {
            let door = &terrain.doors()[id.0 as usize];
            json!({ "door": id.0, "name": &*door.name, "state": door.state.name() })
        }
        Passage::Area(area) => json!({ "name": terrain.areas()[area].name }),
        _ => json!({}),
    };
    fields["type"] = passage.name().into();
    fields["ends"] = json!(cells(terrain.storeys(), &ends));
    fields["world_ends"] = json!(ends.map(|end| World::new(level).at(end)));
    fields
}

/// What follows its ends, in the text of a path.
pub fn passage_in_words(terrain: &Terrain, passage: Passage, ends: [Cell; 2]) -> String {
    match passage {
        Passage::Link { kind: LinkKind::Other, tag: 0 } => String::new(),
        Passage::Link { kind, tag } => {
            let [from, to] = ends.map(|end| terrain.ground_height(end).unwrap_or(0.0));
            let way = if to > from { "up" } else { "down" };
            let height =
                ((to - from).abs() >= 0.005).then(|| format!(", {:.2} m {way}", (to - from).abs()));
            let tag = (tag > 0).then(|| format!(", tag {tag}"));
            format!(" ({}{}{})", kind.name(), height.unwrap_or_default(), tag.unwrap_or_default())
        }
        Passage::Door(id) => {
            let door = &terrain.doors()[id.0 as usize];
            format!(" ({:?}, {})", door.name, door.state.name())
        }
        Passage::Area(area) => format!(" ({:?})", terrain.areas()[area].name),
        _ => String::new(),
    }
}
