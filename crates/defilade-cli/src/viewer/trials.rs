//! What the pointer asks: a cell's facts, a view, and two routes.
//!
//! For the least exposed route, a cell of the level's mean exposure costs 20 times its length on top of that length.
//! A unit crouches if the level was baked for that.

use super::{
    reply::{Reply, runs},
    snapshot::Study,
};
use crate::{
    json::{self, Address, World},
    report::kinds,
};
use anyhow::{Context, Result, ensure};
use defilade::{
    Cell, CoverOptions, Exposure, Eye, Filter, Outcome, Path, RouteMap, Shape, Traveller, View,
    ViewOptions,
};
use serde::Deserialize;
use serde_json::json;

/// Two cells for the tools to begin with: start points, or else the middles of the largest regions.
pub fn places(study: &Study) -> Result<Reply> {
    let moving = study.for_movement()?;
    let partition = moving.world.partition()?;
    let mut regions = Vec::from_iter(partition.regions());
    regions.sort_by_key(|region| std::cmp::Reverse(region.cell_count()));
    let starts = study.terrain().start_points();
    let size = study.world.storeys().plan();
    let cells = starts.iter().copied().chain(regions.iter().map(|region| region.centre()));
    let corners = [[0, 0], [size.width() as i32 - 1, size.height() as i32 - 1]];
    Ok(json!({ "places": Vec::from_iter(cells.chain(corners.map(Cell::from)).take(2).map(|cell| study.address(cell))) }).into())
}

#[derive(Deserialize)]
pub struct Place {
    cell: Address,
}

pub fn probe(study: &Study, place: Place) -> Result<Reply> {
    let cell = study.cell(place.cell)?;
    let level = study.level();
    let terrain = study.terrain();
    let tile = terrain.tile(cell).context("this is outside the level")?;
    let partition = study.world.partition()?;
    let sight = study.world.sight()?;
    let region = partition
        .region_at(cell)
        .map(|id| json!({ "id": id.get(), "area": partition.region(id).area() }));
    let shape = Shape::probe(terrain, cell, &study.world.options().shape).ok().map(|probe| {
        let reach =
            |ray: &defilade::Ray| ray.direction.map(|part| part * ray.length / terrain.cell_size());
        json!({ "name": probe.shape.name(), "rays": Vec::from_iter(probe.rays.iter().map(reach)) })
    });
    Ok(json!({
        "cell": place.cell,
        "world": level.frame.map(|_| World::new(level).at(cell)),
        "terrain": kinds::name(&study.world, cell),
        "blockedBy": (!tile.walkable).then(|| study.world.blocked_by(cell).name()),
        "isUnderObstacle": study.is_under_obstacle(cell),
        "area": terrain.area_at(cell).map(|area| &terrain.areas()[area]).map(|area| json!({ "name": area.name, "cost": area.cost })),
        "isLow": terrain.needs_crouch(cell, 0.0),
        "height": tile.ground_height,
        "clearance": study.world.build_clearance()?.at(cell),
        "region": region,
        "shape": shape,
        "exposure": tile.walkable.then(|| sight.exposure_at(cell, &study.world.options().exposure)).transpose()?,
        "cover": sight.cover(cell, &CoverOptions::default()).map_or(0, |ring| ring.to_bits()),
    })
    .into())
}

#[derive(Deserialize)]
pub struct Observer {
    pub cell: Address,
    facing: f32,
    cone: f32,
    range: f32,
}

impl Observer {
    pub fn view(&self, study: &Study) -> Result<View> {
        let mut options = ViewOptions::default();
        let mut view = View::new();
        (options.facing, options.cone, options.range) = (self.facing, self.cone, self.range);
        options.target_height = study.world.options().exposure.target_height;
        let cell = study.cell(self.cell)?;
        let looked = study.world.sight()?.view(
            Eye::new(cell, study.settings.eye_height)?,
            &options,
            &mut view,
        );
        ensure!(
            looked.is_ok() || study.terrain().walkable().get(cell),
            "the observer cannot stand in a blocked cell; move it onto open floor"
        );
        looked?;
        Ok(view)
    }
}

pub fn view(study: &Study, observer: Observer) -> Result<Reply> {
    let view = observer.view(study)?;
    Ok(json!({ "count": view.count(), "runs": runs(view.as_grid()) }).into())
}

#[derive(Deserialize)]
pub struct Ends {
    /// The start and the goal.
    ends: [Address; 2],
    /// Whether the goal was moved last, and so is likely to move again.
    #[serde(default, rename = "isGoalMoving")]
    is_goal_moving: bool,
    /// Leaves out the least exposed route, which must wait for the exposure of every cell.
    #[serde(default, rename = "isQuick")]
    is_quick: bool,
}

/// An end that the unit does not fit on moves to the nearest cell that it does.
pub fn routes(study: &Study, Ends { ends, is_goal_moving, is_quick }: Ends) -> Result<Reply> {
    let map = study.routes()?;
    let [from, to] = ends.map(|end| {
        let end = study.cell(end)?;
        ensure!(
            map.size().contains(end),
            "an end of the route is outside the level; click to move it"
        );
        snap(&map, end)
    });
    let ends = [from?, to?];
    let mut shortest = Path::new();
    if study.finder().find(&map, ends[0], ends[1], &mut shortest)? != Outcome::Found {
        return Ok(json!({ "ends": ends.map(|end| study.address(end)), "routes": [], "causes": causes_of_no_way(study, &map, ends)? }).into());
    }
    let exposure = (!is_quick).then(|| study.world.exposure()).transpose()?;
    let describe = |cells: &[Cell]| {
        let seen_by = |exposure: &Exposure| {
            cells.iter().map(|&cell| f64::from(exposure.counts()[cell])).sum::<f64>()
        };
        json!({
            "cells": json::cells(map.storeys(), cells),
            "length": cells.windows(2).map(|step| step_length(study, &map, [step[0], step[1]])).sum::<f64>(),
            "exposure": exposure.map(|exposure| seen_by(exposure) / cells.len() as f64),
        })
    };
    let mut routes = vec![describe(shortest.points())];
    if !is_quick {
        let [fixed, moving] = if is_goal_moving { ends } else { [ends[1], ends[0]] };
        let ways = study.hidden_ways(fixed, is_goal_moving)?;
        let mut cells =
            Vec::from_iter(std::iter::successors(Some(moving), |&cell| ways.next(cell)));
        if is_goal_moving {
            cells.reverse();
        }
        // The search does not count who sees a link, so one may lure it to a worse route.
        let hidden = describe(&cells);
        let is_better = hidden["exposure"].as_f64() < routes[0]["exposure"].as_f64();
        routes.push(if is_better { hidden } else { routes[0].clone() });
    }
    let has_costs = !study.terrain().areas().is_empty() || study.filter != Filter::default();
    Ok(json!({ "ends": ends.map(|end| study.address(end)), "routes": routes, "hasCosts": has_costs }).into())
}

/// Sentences on what would give a way.
fn causes_of_no_way(
    study: &Study,
    map: &RouteMap,
    [start, goal]: [Cell; 2],
) -> Result<Vec<&'static str>> {
    let leads =
        |map: &RouteMap, from, to| matches!(study.finder().distance(map, from, to), Ok(Some(_)));
    let with_keys = study.filter.clone().with_opens_doors(true).with_unlocks_doors(true);
    let has_doors = !study.terrain().doors().is_empty();
    let through_doors = has_doors
        .then(|| study.world.route_map(Traveller::new(study.unit, with_keys)))
        .transpose()?;
    let causes = [
        (through_doors.is_some_and(|map| leads(&map, start, goal)), "A door is in the way."),
        (leads(map, goal, start), "There is a way back, over a link that leads one way."),
        (study.terrain().is_aside(start), "A is outside the play area."),
        (study.terrain().is_aside(goal), "B is outside the play area."),
    ];
    Ok(causes.into_iter().filter_map(|(holds, cause)| holds.then_some(cause)).collect())
}

pub fn snap(map: &RouteMap, cell: Cell) -> Result<Cell> {
    map.snap(cell).with_context(|| {
        format!(
            "the unit fits nowhere near {}; choose open floor, or lower the unit's radius",
            map.storeys().name(cell)
        )
    })
}

/// In metres: the distance between neighbours, or the cost of a link where that is less or the only way.
fn step_length(study: &Study, map: &RouteMap, [from, to]: [Cell; 2]) -> f64 {
    let [a, b] = [from, to].map(|cell| study.world.storeys().plan_cell(cell));
    let squared = (a.x - b.x).pow(2) + (a.y - b.y).pow(2);
    let walk = (1..=2)
        .contains(&squared)
        .then(|| f64::from(squared).sqrt() * f64::from(study.terrain().cell_size()));
    let links = map.link_between(from, to).into_iter();
    links.map(|link| f64::from(link.cost)).chain(walk).fold(f64::INFINITY, f64::min)
}
