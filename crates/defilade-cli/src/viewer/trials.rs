//! What the pointer asks: a cell's facts, a view, two routes, and a position query.

use super::{
    reply::{Reply, runs},
    snapshot::Study,
};
use crate::{
    commands::query::{points_in, results, why_empty},
    json::{self, Address, World},
    picture::palette,
};
use anyhow::{Context, Result, ensure};
use defilade::{
    Answer, BlockedBy, Cell, CoverOptions, Eye, Outcome, Path, RouteMap, Shape, View, ViewOptions,
    world::Request,
};
use defilade_formats::QueryFile;
use serde::Deserialize;
use serde_json::{Map, Value, json};

const MAX_THREATS: usize = 64;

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
    let reason = level.blocked_by.as_ref().map_or(BlockedBy::Object, |reasons| reasons[cell]);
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
        "terrain": palette::KINDS[usize::from(palette::kind(terrain, cell))].0,
        "blockedBy": (!tile.walkable).then_some(reason.name()),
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
        study.world.sight()?.view(
            Eye::new(study.cell(self.cell)?, study.settings.eye_height)?,
            &options,
            &mut view,
        )?;
        Ok(view)
    }
}

pub fn view(study: &Study, observer: Observer) -> Result<Reply> {
    let view = observer.view(study)?;
    Ok(json!({ "count": view.count(), "runs": runs(view.as_grid()) }).into())
}

#[derive(Deserialize)]
pub struct Ends {
    /// The one that was moved last is first.
    ends: [Address; 2],
}

/// An end that the unit does not fit on moves to the nearest cell that it does.
pub fn routes(study: &Study, Ends { ends }: Ends) -> Result<Reply> {
    let map = study.routes()?;
    let exposure = study.world.exposure()?;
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
        return Ok(json!({ "ends": ends.map(|end| study.address(end)), "routes": [] }).into());
    }
    let ways = study.hidden_ways_to(ends[1])?;
    let hidden = Vec::from_iter(std::iter::successors(Some(ends[0]), |&cell| ways.next(cell)));
    let routes = [shortest.points(), &hidden].map(|cells| {

        let seen_by: f64 = cells.iter().map(|&cell| f64::from(exposure.counts()[cell])).sum();
        json!({
            "cells": json::cells(map.storeys(), cells),
            "length": cells.windows(2).map(|step| step_length(study, &map, [step[0], step[1]])).sum::<f64>(),
            "exposure": seen_by / cells.len() as f64,
        })
    });
    Ok(json!({ "ends": ends.map(|end| study.address(end)), "routes": routes }).into())
}

pub fn snap(map: &RouteMap, cell: Cell) -> Result<Cell> {
    map.snap(cell).with_context(|| {
        format!("the unit fits nowhere that can be reached from {}", map.storeys().name(cell))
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

#[derive(Deserialize)]
pub struct Enquiry {
    /// The text of a query file.
    text: String,
    unit: Address,
    threats: Vec<Address>,
}

/// Points that the text does not give are the page's: `self` is the unit, and every other name stands for
/// the threats. A query's own files are not read.
pub fn query(study: &Study, enquiry: Enquiry) -> Result<Reply> {
    let file = QueryFile::parse(&enquiry.text)?;
    ensure!(file.layers.is_empty(), "the viewer reads no [layers]; only \"exposure\" is known");
    ensure!(enquiry.threats.len() <= MAX_THREATS, "place at most {MAX_THREATS} threats");
    let typed = points_in(&file, &study.world, study.snapshot.shared.is_world)?;
    let mut cells = typed.clone();
    for name in file.query.point_names().filter(|&name| !typed.contains_key(name)) {
        let placed = if name == "self" { &[enquiry.unit][..] } else { &enquiry.threats };
        ensure!(!placed.is_empty(), "There is no threat yet.");
        cells.insert(
            name.to_owned(),
            placed.iter().map(|&cell| study.cell(cell)).collect::<Result<_>>()?,
        );
    }
    let points = Vec::from_iter(cells.iter().map(|(name, cells)| (&**name, &**cells)));
    let query = file.query;

    let mut answer = Answer::new();
    study.world.query_cells(&query, &Request::new(&points).with_unit(study.unit), &mut answer)?;
    let reason = (answer.positions().len() == 0).then(|| why_empty(&query, &answer));
    let results: Value = results(study.level(), &query, &answer);
    let typed = Map::from_iter(
        typed
            .into_iter()
            .map(|(name, cells)| (name, json!(json::cells(study.world.storeys(), &cells)))),
    );
    let candidates = answer.candidate_count();
    Ok(json!({ "results": results, "candidates": candidates, "reason": reason, "typed": typed })
        .into())
}
