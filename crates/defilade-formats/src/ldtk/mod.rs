//! Projects from the LDtk editor: the IntGrid layers of one level, or of a whole world.

mod document;
mod levels;
mod values;

use crate::{
    Result, TileOptions,
    plan::{Figure, Plan, Sheet, source},
};
use document::{Project, World};
use std::{collections::BTreeMap, path::Path};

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
    let blocking = match &options.collision[..] {
        [] => values::guessed(&values, &mut plan.warnings),
        picks => values::picked(&values, picks, &mut plan.warnings)?,
    };
    let mut layers = BTreeMap::<String, Vec<(u32, bool)>>::new();
    for value in blocking {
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
            });
        }
    }
    // A tile is that of the finest layer that blocks, which need not be the project's.
    let finest = plan.sheets.iter().map(|sheet| sheet.step[0]).reduce(f64::min);
    let default = default_grid_size.filter(|&size| size > 0).unwrap_or(DEFAULT_GRID_SIZE);
    plan.tile = [finest.unwrap_or(default.into()); 2];
    Ok(plan)
}
