//! Projects from the LDtk editor: the IntGrid layers and the tagged tiles of one level, or of a whole world.
//!
//! Levels may be in separate files, and a project may have several worlds. A tile has the grid size of the finest
//! layer that blocks, which need not be the project's.

mod document;
mod levels;
mod tags;
mod values;

use crate::{
    Result, TileOptions,
    plan::{Effect, Figure, Plan, Sheet, names, source},
};
use document::{Project, World};
use std::{collections::BTreeMap, path::Path};
use tags::Tags;

/// LDtk's own default, in pixels.
const DEFAULT_GRID_SIZE: u32 = 16;

/// `folder` is where separate level files are looked for.
pub(crate) fn parse(text: &str, folder: Option<&Path>, options: &TileOptions) -> Result<Plan> {
    let Project { defs, default_grid_size, world_layout, levels, mut worlds } =
        source::json(text, "LDtk")?;
    worlds.insert(0, World { world_layout, levels, ..World::default() });
    let mut plan = Plan::default();
    let rooms = levels::read(worlds, options.level.as_deref(), folder, &mut plan.warnings)?;

    let values = values::all(&defs.layers, rooms.iter().flat_map(|room| &room.grids));
    let is_tag = |pick: &String| tags::names_in(&defs.tilesets).any(|tag| names::same(tag, pick));
    let is_value = |pick: &String| !is_tag(pick) || values::is_known(&values, pick);
    let picks = Vec::from_iter(options.collision.iter().filter(|pick| is_value(pick)).cloned());
    let mut doubts = Vec::new();
    let blocking = match options.collision.is_empty() {
        true => values::guessed(&values, &mut doubts),
        false => values::picked(&values, &picks, &mut doubts).map_err(|error| {
            let tags = Vec::from_iter(tags::names_in(&defs.tilesets));
            match tags.is_empty() {
                true => error,
                false => error.clone().reworded(format!(
                    "{}; the tags are {}",
                    error.message(),
                    names::list(tags)
                )),
            }
        })?,
    };
    // Beside an IntGrid that blocks, water may be a tag for its looks or its sound.
    let tags = Tags::new(&defs.tilesets, |tag| match &options.collision[..] {
        [] => names::is_blocker(tag) || names::is_pit(tag) && blocking.is_empty(),
        picks => picks.iter().any(|pick| names::same(tag, pick)),
    });
    let mut layers = BTreeMap::<String, Vec<(u32, bool)>>::new();
    for value in &blocking {
        layers
            .entry(value.layer.to_owned())
            .or_default()
            .push((value.number, value.blocks_sight()));
    }

    let is_joined = rooms.len() > 1;
    for room in rooms {
        plan.bounds = plan.bounds.joined(room.bounds);
        plan.rooms.extend(is_joined.then_some(room.bounds));
        plan.starts.extend(room.starts);
        for grid in room.grids {
            let Some(values) = layers.get(&grid.layer) else { continue };
            let step = [grid.step; 2];
            let stamps = values.iter().map(|&(number, blocks_sight)| {
                (number, vec![Figure { blocks_sight, ..Figure::rectangle(step) }])
            });
            plan.sheets.push(Sheet {
                step,
                stamps: stamps.collect(),
                patches: vec![grid.patch],
                within: Some(room.bounds),
                figures: Vec::new(),
                is_firm: names::is_collision(&grid.layer),
            });
        }
        plan.sheets.extend(
            room.drawings.iter().rev().filter_map(|drawing| tags.sheet(drawing, room.bounds)),
        );
    }
    let tags_block = plan
        .sheets
        .iter()
        .flat_map(|sheet| &sheet.figures)
        .any(|figure| figure.effect == Effect::Blocks);
    if !(tags_block && layers.is_empty()) {
        plan.warnings.append(&mut doubts);
    }
    // A tile is that of the finest layer that blocks, which need not be the project's.
    let finest = plan.sheets.iter().map(|sheet| sheet.step[0]).reduce(f64::min);
    let default = default_grid_size.filter(|&size| size > 0).unwrap_or(DEFAULT_GRID_SIZE);
    plan.tile = [finest.unwrap_or(default.into()); 2];
    Ok(plan)
}
