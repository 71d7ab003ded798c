//! What a bake made of a level, for `assets/baking.js` and `assets/markup.js`.

use super::model::{Recipe, is_left_out};
use crate::json::{self, number};
use defilade::{BlockedBy, World};
use serde_json::{Value, json};

/// More than a page can draw or tell apart.
const MAX_LINKS: usize = 20_000;

/// Its storeys, and what it left out and why.
pub fn summary(world: &World, recipe: Option<&Recipe>) -> Value {
    let mut summary = json!({ "warnings": world.warnings() });
    if world.terrain().scenery().is_some() {
        summary["storeys"] = storeys(world);
        summary["blocked"] = blocked_areas(world);
    }
    if let Some(Recipe { scene, agent }) = recipe {
        let left_out =
            scene.objects.iter().filter(|object| is_left_out(object) && object.mark.is_none());
        summary["leftOut"] = Value::from_iter(left_out.map(|object| &*object.name));
        summary["agent"] = json!({
            "height": number(agent.crouch.unwrap_or(agent.height)),
            "step": number(agent.step),
            "slope": number(agent.slope),
        });
    }
    summary
}

fn cell_area(world: &World) -> f64 {
    f64::from(world.terrain().cell_size()).powi(2)
}

/// The floor of each in square metres, how much of that is in the play area, and its lowest and highest point.
fn storeys(world: &World) -> Value {
    let terrain = world.terrain();
    let mut storeys =
        vec![([0_u32; 2], [f32::INFINITY, f32::NEG_INFINITY]); world.storeys().count()];
    for cell in terrain.walkable().cells() {
        let height = terrain.ground_height(cell).unwrap_or(0.0);
        let ([all, played], [low, high]) = &mut storeys[world.storeys().storey(cell)];
        *all += 1;
        *played += u32::from(!terrain.is_aside(cell));
        *low = low.min(height);
        *high = high.max(height);
    }
    Value::from_iter(storeys.into_iter().map(|(counts, heights)| {
        let [area, played] = counts.map(|count| f64::from(count) * cell_area(world));
        json!({ "area": area, "played": played, "heights": heights })
    }))
}

/// The square metres that each rule blocks.
fn blocked_areas(world: &World) -> Value {
    let mut counts = [0_u32; BlockedBy::ALL.len()];
    if let Some(reasons) = world.reasons() {
        reasons.values().iter().for_each(|&reason| counts[reason as usize] += 1);
    }
    let is_blocking = |reason| match reason {
        BlockedBy::Nothing | BlockedBy::NoFloor => false,
        // On several storeys it marks the floors that another one has.
        BlockedBy::Storey => !world.storeys().are_several(),
        _ => true,
    };
    let listed = BlockedBy::ALL
        .iter()
        .zip(counts)
        .filter(|&(&reason, count)| is_blocking(reason) && count > 0);
    Value::from_iter(
        listed.map(|(reason, count)| json!([reason.name(), f64::from(count) * cell_area(world)])),
    )
}

pub fn links(world: &World) -> Value {
    let links = world.terrain().links().iter().chain(&world.options().traffic.links);
    Value::from_iter(links.take(MAX_LINKS).map(|link| {
        let ends = json::cells(world.storeys(), &[link.from, link.to]);
        json!({ "ends": ends, "kind": link.kind.name(), "isTwoWay": link.is_two_way })
    }))
}

pub fn doors(world: &World) -> Value {
    Value::from_iter(world.terrain().doors().iter().map(|door| {
        let middle = door.cells().get(door.cells().len() / 2);
        json!({
            "name": &*door.name,
            "state": door.state.name(),
            "posts": door.posts,
            "heights": door.heights,
            "cell": middle.map(|&cell| json::cell(world.storeys(), cell)),
        })
    }))
}
