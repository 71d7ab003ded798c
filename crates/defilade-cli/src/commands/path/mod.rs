//! `defilade path`: one route, or all those of a scenario.
//!
//! `--method index` builds the index unless the baked file has one for the unit. The default method uses a stored
//! index, but builds none.

mod scenario;

use super::Answer;
use crate::{
    flags::{
        CommonFlags, LevelFlags, Locator, Point, RouteFlags, UnitFlags, parse_point, with_snap_hint,
    },
    job::{self, build_index},
    json,
    output::{self, Outputs},
    picture,
    stopwatch::Stopwatch,
};
use anyhow::Result;
use clap::{
    Args,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
};
use defilade::{
    Cell, CornerIndex, DoorState, Layer, Method, Outcome, Path, PathFinder, PathOptions, RouteMap,
    RouteOptions, Storeys, World,
};
use defilade_formats::Level;
use serde_json::{Value, json};
use std::{io::Write, path::PathBuf};

const METHODS: [(Method, &str); 6] = [
    (Method::Auto, "The fastest optimal method that is right for the request"),
    (Method::AStar, "Optimal; takes every flag"),
    (Method::Jps, "Optimal, with no preprocessing; for uniform costs"),
    (Method::Index, "Optimal and the fastest, once built; `bake --index` stores it"),
    (Method::Tiles, "Nearly optimal, for huge maps"),
    (Method::AnyAngle, "Straight lines that keep the unit clear of walls"),
];

#[derive(Args)]
pub struct Arguments {
    /// Where the route starts
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true)]
    #[arg(required_unless_present = "scenario")]
    from: Option<Point>,
    /// Where it ends; given more than once, the cheapest to reach wins
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true)]
    #[arg(required_unless_present = "scenario")]
    to: Vec<Point>,
    /// Find every route of a Moving AI scenario instead
    #[arg(long, value_name = "FILE.scen", conflicts_with_all = ["from", "to", "closest"])]
    scenario: Option<PathBuf>,
    /// How to search; a method that cannot answer the request refuses it
    #[arg(long, value_name = "NAME", default_value = "auto", ignore_case = true, value_parser = method_parser())]
    method: Method,
    /// With `--method any-angle`: first build a corner index, which finds the shortest route, and many routes quickly
    #[arg(long, conflicts_with = "costs")]
    corner_index: bool,
    /// If no goal can be reached, go as near as can be
    #[arg(long)]
    closest: bool,
    /// Draw the route, or a scenario's routes
    #[arg(short, long, value_name = "FILE.png")]
    output: Option<PathBuf>,
    #[command(flatten)]
    level: LevelFlags,
    #[command(flatten)]
    unit: UnitFlags,
    #[command(flatten)]
    routes: RouteFlags,
}

fn method_parser() -> impl TypedValueParser<Value = Method> {
    let names = METHODS.map(|(method, help)| PossibleValue::new(method.name()).help(help));
    PossibleValuesParser::new(names).map(|name| {
        let mut methods = METHODS.into_iter().map(|(method, _)| method);
        methods.find(|method| method.name().eq_ignore_ascii_case(&name)).unwrap_or_default()
    })
}

/// A level that is ready for its routes.
struct Request<'a> {
    arguments: &'a Arguments,
    outputs: &'a Outputs,
    level: &'a Level,
    map: RouteMap,
    options: PathOptions,
    /// The values behind the cost layer, for the picture.
    costs: Option<Layer>,
    stopwatch: Stopwatch,
    is_json: bool,
}

pub fn run(arguments: &Arguments, common: &CommonFlags, outputs: &Outputs) -> Result<Answer> {
    output::require_extension(arguments.output.as_deref(), "png")?;
    anyhow::ensure!(
        !arguments.corner_index || arguments.method == Method::AnyAngle,
        "--corner-index serves only any-angle routes; add `--method any-angle`"
    );
    let stopwatch = Stopwatch::new(common.repeat);
    let flags = &arguments.routes;
    let source = arguments
        .level
        .asking(arguments.from.iter().chain(&arguments.to).chain(&flags.links.ends()));
    let mut world = World::from(job::read_linked(&source, &flags.links, common, &stopwatch)?);
    outputs.check(arguments.output.as_deref())?;
    let locator = Locator::new(source.world).snapping(flags.snap);
    let indexes = world.level().indexes.clone();
    let asked = locator.floors(&world, &source.asked);
    job::add_to_play_area(&mut world, &asked)?;
    let mut options = PathOptions::default();
    let (values, costs) = arguments.routes.costs.read(world.storeys())?.unzip();
    (options.method, options.costs, options.closest) = (arguments.method, costs, arguments.closest);
    options.max_cost = arguments.routes.max_cost.unwrap_or(options.max_cost);

    let links = flags.links.links(&world, &locator).map_err(|error| locator.explain(error))?;
    let mut map = flags.map(world.level(), links, arguments.unit.unit()?, &stopwatch)?;
    options.method.check(&map, &options)?;
    if let Some(index) = indexes.into_iter().find(|index| index.suits(&map)) {
        map.set_index(index)?;
    }
    let start = locator.cells(&world, arguments.from.as_slice())?;
    let goals = locator.cells(&world, &arguments.to)?;
    let mut request = Request {
        arguments,
        outputs,
        level: world.level(),
        map,
        options,
        costs: values,
        stopwatch,
        is_json: common.json,
    };
    match &arguments.scenario {
        Some(file) => scenario::run(&mut request, file).map(|()| Answer::Yes),
        None => request.one_route(start[0], &goals).map_err(|error| locator.explain(error)),
    }
}

impl Request<'_> {
    fn one_route(&mut self, start: Cell, goals: &[Cell]) -> Result<Answer> {
        let flags = &self.arguments.routes;
        let start = flags.placed(&self.map, &[start])[0];
        // The closest cell is measured from the goal itself, so that moves only onto the level.
        let stays = |goal| self.options.closest && self.map.size().contains(goal);
        let place =
            |&goal: &Cell| if stays(goal) { goal } else { flags.placed(&self.map, &[goal])[0] };
        let goals = Vec::from_iter(goals.iter().map(place));
        // Before an index is built for nothing.
        self.map.check_ends(start, &goals, &self.options).map_err(with_snap_hint)?;
        let method = self.prepare(goals.len())?;
        let mut finder = PathFinder::new();
        let mut path = Path::new();
        let find = |_: &_| finder.find_with(&self.map, start, &goals, &self.options, &mut path);
        let outcome = self.stopwatch.stage("path", find)?;
        self.draw(std::slice::from_ref(&path), &[&[start], &goals[..]].concat())?;

        output::print(|out| {
            let world = json::World::new(self.level);
            let storeys = self.map.storeys();
            let mut corners = Vec::new();
            self.map.each_waypoint(&path, &self.level.terrain, |corner| {
                corners.push(world.waypoint(corner))
            });
            let mut passages = Vec::new();
            self.map.list_passages(&path, &self.level.terrain, &mut passages);
            if !self.is_json {
                let is_cut_off = !goals.iter().any(|&goal| self.map.connects(start, goal));
                describe(out, storeys, method, outcome, &path, is_cut_off)?;
                if is_cut_off && self.is_cut_off_by_doors(start, &goals) {
                    writeln!(
                        out,
                        "a door on the way is shut or locked; --opens-doors opens those that are shut"
                    )?;
                }
                for &(passage, ends) in &passages {
                    let [from, to] = ends.map(|end| match self.arguments.level.world {
                        true => world.at(end).to_string(),
                        false => json::cell(storeys, end).to_string(),
                    });
                    let words = json::markup::passage_in_words(&self.level.terrain, passage, ends);
                    writeln!(out, "{:<9}{from} to {to}{words}", format!("{}:", passage.name()))?;
                }
                if !self.arguments.level.world || outcome == Outcome::NoPath {
                    return Ok(());
                }
                let corners = Vec::from_iter(corners.iter().map(ToString::to_string));
                return writeln!(out, "world:   {}", corners.join(" "));
            }
            let if_found = |value: f64| (outcome != Outcome::NoPath).then_some(value);
            let links = path
                .links()
                .iter()
                .map(|step| json::cells(storeys, &path.points()[step.point..][..2]));
            let mut document = json!({
                "length": if_found(path.length()),
                "cost": if_found(path.cost()),
                "reached": outcome == Outcome::Found,
                "method": method.name(),
                "points": json::cells(storeys, path.points()),
                "corners": json::cells(storeys, &Vec::from_iter(path.corners())),
                "world_points": Vec::from_iter(path.points().iter().map(|&cell| world.at(cell))),
                "world_corners": corners,
                "links": Value::from_iter(links.map(|ends| json!(ends))),
                "passages": Value::from_iter(passages.iter().map(|&passage| json::markup::passage(self.level, passage))),
                "timings_ms": self.stopwatch.timings_ms(),
            });
            if let Some(tiles) = world.tiles(path.points().iter().copied()) {
                document["tiles"] = json!(tiles);
            }
            json::write(out, &document)
        })?;
        Ok(if outcome == Outcome::NoPath { Answer::No } else { Answer::Yes })
    }

    fn is_cut_off_by_doors(&self, start: Cell, goals: &[Cell]) -> bool {
        let terrain = &self.level.terrain;
        let options = RouteOptions::default()
            .with_unit(self.arguments.unit.unit().unwrap_or_default())
            .with_filter(self.map.filter().clone().with_unlocks_doors(true));
        terrain.doors().iter().any(|door| door.state != DoorState::Open)
            && RouteMap::new(terrain, &options)
                .is_ok_and(|map| goals.iter().any(|&goal| map.connects(start, goal)))
    }

    /// Builds the index if it was asked for and is not stored. Returns the method that will answer.
    fn prepare(&mut self, goal_count: usize) -> Result<Method> {
        if self.options.method == Method::Index && self.map.index().is_err() {
            self.map.set_index(build_index(&self.map, &self.stopwatch)?)?;
        }
        if self.arguments.corner_index {
            let index = self.stopwatch.stage("index", |_| CornerIndex::new(&self.map))?;
            self.map.set_corner_index(index)?;
        }
        Ok(self.map.method_for(&self.options, goal_count)?)
    }

    /// The first of `ends` is a start, and the rest are goals.
    fn draw(&self, paths: &[Path], ends: &[Cell]) -> Result<()> {
        let Some(file) = &self.arguments.output else { return Ok(()) };
        let scene = picture::Scene {
            terrain: &self.level.terrain,
            map: &self.map,
            costs: self.costs.as_ref(),
        };
        self.outputs.write(file, |out| picture::write_routes(out, &scene, paths, ends))
    }
}

fn describe(
    out: &mut dyn Write,
    storeys: &Storeys,
    method: Method,
    outcome: Outcome,
    path: &Path,
    is_cut_off: bool,
) -> std::io::Result<()> {
    match (outcome, path.points().last()) {
        (Outcome::Closest, Some(end)) => {
            writeln!(out, "no path to the goal; the closest cell is {}", storeys.name(*end))?
        }
        (Outcome::Found, _) => {}
        _ if !is_cut_off => {
            return writeln!(out, "no path within --max-cost");
        }
        _ => return writeln!(out, "no path; --closest goes as near as can be"),
    }
    let typed = |cell| json::cell(storeys, cell).to_string();
    writeln!(out, "length:  {:.2} m, by {}", path.length(), method.name())?;
    if path.cost() != path.length() {
        writeln!(out, "cost:    {:.2}", path.cost())?;
    }
    writeln!(out, "corners: {}", Vec::from_iter(path.corners().map(typed)).join(" "))?;
    Ok(())
}
