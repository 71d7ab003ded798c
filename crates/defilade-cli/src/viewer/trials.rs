//! What the pointer asks: a cell's facts, a view, two routes, and a position query.

use super::{
    reply::{Reply, pair, runs},
    snapshot::Study,
};
use crate::{
    commands::query::{points_in, results, why_empty},
    json::{self, World},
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
    let size = study.terrain().size();
    let cells = starts.iter().copied().chain(regions.iter().map(|region| region.centre()));
    let corners = [[0, 0], [size.width() as i32 - 1, size.height() as i32 - 1]];
    Ok(json!({ "places": Vec::from_iter(cells.map(pair).chain(corners).take(2)) }).into())
}

#[derive(Deserialize)]
pub struct Place {
    cell: [i32; 2],
}

pub fn probe(study: &Study, place: Place) -> Result<Reply> {
    let cell = Cell::from(place.cell);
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
    pub cell: [i32; 2],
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
            Eye::new(self.cell.into(), study.settings.eye_height)?,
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
    ends: [[i32; 2]; 2],
}

/// An end that the unit does not fit on moves to the nearest cell that it does.
pub fn routes(study: &Study, Ends { ends }: Ends) -> Result<Reply> {
    let map = study.routes()?;
    let exposure = study.world.exposure()?;
    let [from, to] = ends.map(|end| {
        ensure!(
            map.size().contains(end.into()),
            "an end of the route is outside the level; click to move it"
        );
        snap(&map, end.into())
    });
    let ends = [from?, to?];
    let mut shortest = Path::new();
    if study.finder().find(&map, ends[0], ends[1], &mut shortest)? != Outcome::Found {
        return Ok(json!({ "ends": ends.map(pair), "routes": [] }).into());
    }
    let ways = study.hidden_ways_to(ends[1])?;
    let hidden = Vec::from_iter(std::iter::successors(Some(ends[0]), |&cell| ways.next(cell)));
    let routes = [shortest.points(), &hidden].map(|cells| {

        let seen_by: f64 = cells.iter().map(|&cell| f64::from(exposure.counts()[cell])).sum();
        json!({
            "cells": json::cells(cells),
            "length": cells.windows(2).map(|step| step_length(study, [step[0], step[1]])).sum::<f64>(),
            "exposure": seen_by / cells.len() as f64,
        })
    });
    Ok(json!({ "ends": ends.map(pair), "routes": routes }).into())
}

pub fn snap(map: &RouteMap, cell: Cell) -> Result<Cell> {
    map.snap(cell).with_context(|| format!("the unit fits nowhere that can be reached from {cell}"))
}

/// In metres: the distance between neighbours, or the cost of a link where that is less or the only way.
fn step_length(study: &Study, [from, to]: [Cell; 2]) -> f64 {
    let squared = (to.x - from.x).pow(2) + (to.y - from.y).pow(2);
    let walk =
        (squared <= 2).then(|| f64::from(squared).sqrt() * f64::from(study.terrain().cell_size()));
    let links = study.world.options().traffic.links.iter().filter(|link| {
        [link.from, link.to] == [from, to]
            || (link.is_two_way && [link.to, link.from] == [from, to])
    });
    links.map(|link| f64::from(link.cost)).chain(walk).fold(f64::INFINITY, f64::min)
}

#[derive(Deserialize)]
pub struct Enquiry {
    /// The text of a query file.
    text: String,
    unit: [i32; 2],
    threats: Vec<[i32; 2]>,
}

/// Points that the text does not give are the page's: `self` is the unit, and every other name stands for
/// the threats. A query's own files are not read.
pub fn query(study: &Study, enquiry: Enquiry) -> Result<Reply> {
    let file = QueryFile::parse(&enquiry.text)?;
    ensure!(file.layers.is_empty(), "the viewer reads no [layers]; only \"exposure\" is known");
    ensure!(enquiry.threats.len() <= MAX_THREATS, "place at most {MAX_THREATS} threats");
    let typed = points_in(&file, study.level(), study.snapshot.shared.is_world)?;
    let mut cells = typed.clone();
    for name in file.query.point_names().filter(|&name| !typed.contains_key(name)) {
        let placed = if name == "self" { &[enquiry.unit][..] } else { &enquiry.threats };
        ensure!(!placed.is_empty(), "There is no threat yet.");
        cells.insert(name.to_owned(), placed.iter().map(|&cell| cell.into()).collect());
    }
    let points = Vec::from_iter(cells.iter().map(|(name, cells)| (&**name, &**cells)));
    let query = file.query;

    let mut answer = Answer::new();
    study.world.query_cells(&query, &Request::new(&points).with_unit(study.unit), &mut answer)?;
    let reason = (answer.positions().len() == 0).then(|| why_empty(&query, &answer));
    let results: Value = results(study.level(), &query, &answer);
    let typed =
        Map::from_iter(typed.into_iter().map(|(name, cells)| (name, json!(json::cells(&cells)))));
    let candidates = answer.candidate_count();
    Ok(json!({ "results": results, "candidates": candidates, "reason": reason, "typed": typed })
        .into())
}
