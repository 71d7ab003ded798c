//! One line of sight, and what stops it.

use super::{reply::Reply, snapshot::Study, trials::Observer};
use crate::{json::Address, report::kinds};
use anyhow::Result;
use defilade::{DoorState, Eye, Hit, Point, Surface};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
pub struct Aim {
    observer: Observer,
    target: Address,
}

/// From the observer's eyes to a cell, as in its view.
pub fn from_observer(study: &Study, aim: Aim) -> Result<Reply> {
    let cell = study.cell(aim.target)?;
    let eye = Eye::new(study.cell(aim.observer.cell)?, study.settings.eye_height)?;
    let mut line =
        between(study, eye, Eye::new(cell, study.world.options().exposure.target_height)?)?;
    line["isSeen"] = aim.observer.view(study)?.as_grid().get(cell).into();
    Ok(line.into())
}

/// Its places are cells of the plan, and metres up.
pub fn between(study: &Study, eye: Eye, target: Eye) -> Result<Value> {
    let sight = study.world.sight()?;
    let cell_size = study.terrain().cell_size();
    let place = |point: Point| [point.x / cell_size, point.y / cell_size, point.z];
    let ends = [sight.point_of(eye)?, sight.point_of(target)?];
    let is_clear = sight.sees(eye, target)?;
    let hit = sight.cast(ends[0], ends[1])?.filter(|_| !is_clear);
    let stop = hit.map(|hit| {
        let object = hit.object.and_then(|object| sight.object_name(object));
        json!({
            "place": place(hit.point),
            "distance": hit.distance,
            "object": object,
            "what": unnamed(study, &hit),
            "isTriangle": object.is_some() || sight.is_by_triangles() && hit.surface == Surface::Ground,
        })
    });
    Ok(json!({ "ends": ends.map(place), "isClear": is_clear, "stop": stop }))
}

/// What to call something that is none of the level's objects.
fn unnamed(study: &Study, hit: &Hit) -> String {
    let in_plan = |cell| study.world.storeys().plan_cell(cell);
    let mut shut = study.terrain().doors().iter().filter(|door| door.state != DoorState::Open);
    if shut.any(|door| door.cells().iter().any(|&cell| in_plan(cell) == in_plan(hit.cell))) {
        "a shut door".to_owned()
    } else if hit.screen.is_some() || study.is_under_obstacle(hit.cell) {
        "an obstacle".to_owned()
    } else if hit.surface == Surface::Ground {
        "the ground".to_owned()
    } else {
        format!("a {}", kinds::name(&study.world, hit.cell))
    }
}
