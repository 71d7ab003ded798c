//! `defilade diff`: the regions, chokes and route lengths that an edit changed.
//!
//! The two levels are lined up by their own coordinates, to the nearest cell.

use super::Answer;
use crate::{
    flags::{AnalysisFlags, CommonFlags, LevelFlags},
    job::Job,
    json::{self, Address, number},
    output,
};
use anyhow::{Context, Result, ensure};
use clap::Args;
use defilade::{Cell, Changes, ChokeId, Partition, RegionId, grid::CellName};
use serde_json::{Value, json};
use std::{
    io::{self, Write},
    path::PathBuf,
};

const SHOWN_OF_EACH_KIND: usize = 30;

#[derive(Args)]
#[command(mut_arg("level", |old| old.value_name("OLD").index(1).help("The level before the edit")))]
pub struct Arguments {
    #[command(flatten)]
    level: LevelFlags,
    /// The level after it. The flags apply to both
    #[arg(index = 2)]
    new: PathBuf,
    /// Exit with 1 if anything differs
    #[arg(long)]
    exit_code: bool,
    #[command(flatten)]
    analysis: AnalysisFlags,
}

/// One version's regions, and where its cells are on the new grid.
struct Version<'a> {
    partition: &'a Partition,
    shift: Cell,
}

pub fn run(arguments: &Arguments, common: &CommonFlags) -> Result<Answer> {
    // The regions alone are kept, so that one version's clearance is gone before the other's is made.
    let open = |flags: &LevelFlags| {
        let mut job = Job::open(flags, &arguments.analysis, common)?;
        let partition = job.world.partition()?.clone();
        job.world.forget_parts();
        anyhow::Ok((job, partition))
    };
    let (old, before) = &open(&arguments.level)?;
    let (new, after) = &open(&arguments.level.of(&arguments.new))?;
    let names = || format!("cannot compare {} with {}", old.name, new.name);
    let shift = shift(old, new).with_context(names)?;
    let places = [&new.review.objectives[..], &new.options().traffic.points].concat();
    let versions = [(old.world.terrain(), before), (new.world.terrain(), after)];
    let changes = new
        .stopwatch
        .stage("diff", |_| Changes::between(versions, shift, &places))
        .with_context(names)?;
    let versions = [
        Version { partition: before, shift },
        Version { partition: after, shift: Cell::default() },
    ];
    output::print(|out| match common.json {
        true => json::write(out, &document(&changes, &versions, new.stopwatch.timings_ms())),
        false => summarise(out, &changes, &versions),
    })?;
    Ok(if arguments.exit_code && !changes.is_empty() { Answer::No } else { Answer::Yes })
}

/// An edit to a mesh can move the grid's corner.
fn shift(old: &Job, new: &Job) -> Result<Cell> {
    let [old, new] = [old, new].map(|job| job.level().frame_or_metres());
    ensure!(old.step() == new.step(), "their cells differ in size; give both the same --cell-size");
    let cells = new.in_cells(defilade::Place::Position(old.origin()));
    Ok(cells.map(|cells| cells.round() as i32).into())
}

impl Version<'_> {
    fn cell(&self, cell: Cell) -> Address {
        let name = self.partition.storeys().name(cell);
        Address(CellName { plan_cell: name.plan_cell.offset(self.shift.x, self.shift.y), ..name })
    }

    /// Its centre and its area.
    fn region(&self, id: RegionId) -> (Address, f32) {
        let region = self.partition.region(id);
        (self.cell(region.centre()), region.area())
    }

    /// Its cell and its width.
    fn choke(&self, id: ChokeId) -> (Address, f32) {
        let choke = self.partition.choke(id);
        (self.cell(choke.cell()), choke.width())
    }
}

fn document(changes: &Changes, versions: &[Version; 2], timings_ms: Value) -> Value {
    let storeys = versions[1].partition.storeys();
    let address = |cell| json::cell(storeys, cell);
    let regions = changes.regions.iter().map(|change| {
        let [old, new] = [0, 1].map(|version| {
            Value::from_iter(change.regions[version].iter().map(|&id| {
                let (centre, area) = versions[version].region(id);
                json!({ "id": id.get(), "centre": centre, "area": number(area) })
            }))
        });
        json!({ "change": change.name(), "old": old, "new": new })
    });
    let chokes = changes.chokes.iter().map(|change| {
        let [old, new] = [0, 1].map(|version| {
            change.chokes[version].map(|id| {
                let (cell, width) = versions[version].choke(id);
                json!({ "id": id.get(), "cell": cell, "width": number(width) })
            })
        });
        json!({ "change": change.name(), "old": old, "new": new })
    });
    let routes = changes.routes.iter().map(|route| {
        json!({ "from": address(route.ends[0]), "to": address(route.ends[1]), "old": route.lengths[0], "new": route.lengths[1] })
    });
    json!({
        "changed": !changes.is_empty(),
        "blocked": changes.blocked_and_freed[0],
        "freed": changes.blocked_and_freed[1],
        "bounds": changes.bounds.map(|corners| corners.map(address)),
        "start_points": { "removed": json::cells(storeys, &changes.start_points[0]), "added": json::cells(storeys, &changes.start_points[1]) },
        "regions": Value::from_iter(regions),
        "chokes": Value::from_iter(chokes),
        "routes": Value::from_iter(routes),
        "routes_compared": changes.routes_compared,
        "timings_ms": timings_ms,
    })
}

fn summarise(out: &mut dyn Write, changes: &Changes, versions: &[Version; 2]) -> io::Result<()> {
    if changes.is_empty() {
        return writeln!(out, "no walkable cell, start point, region, choke or route differs");
    }
    let [blocked, freed] = changes.blocked_and_freed;
    let view = if versions[1].partition.storeys().are_several() { ", seen from above" } else { "" };
    let bounds = changes
        .bounds
        .map(|[first, last]| format!(", in the rectangle from {first} to {last}{view}"));
    writeln!(out, "cells: {blocked} blocked and {freed} freed{}", bounds.unwrap_or_default())?;
    for (name, starts) in ["removed", "added"].into_iter().zip(&changes.start_points) {
        starts.iter().try_for_each(|start| {
            writeln!(out, "start point {name} at {}", versions[1].cell(*start))
        })?;
    }
    let line = |name: &str, sides: [String; 2]| {
        format!(
            "{name:<8} {}",
            Vec::from_iter(sides.into_iter().filter(|side| !side.is_empty())).join(" -> ")
        )
    };
    let regions = changes.regions.iter().map(|change| {
        let side = |version: usize| {
            let regions = change.regions[version].iter().map(|&id| versions[version].region(id));
            Vec::from_iter(regions.map(|(centre, area)| format!("{area:.1} m² at {centre}")))
                .join(" and ")
        };
        line(change.name(), [0, 1].map(side))
    });
    section(out, format!("regions: {} change(s)", changes.regions.len()), regions)?;
    let chokes = changes.chokes.iter().map(|change| {
        let side = |version: usize| {
            let choke = change.chokes[version].map(|id| versions[version].choke(id));
            choke.map_or(String::new(), |(cell, width)| format!("{width:.1} m wide at {cell}"))
        };
        line(change.name(), [0, 1].map(side))
    });
    section(out, format!("chokes: {} change(s)", changes.chokes.len()), chokes)?;
    let routes = changes.routes.iter().map(|route| {
        let lengths = route
            .lengths
            .map(|length| length.map_or("no path".to_owned(), |metres| format!("{metres:.1} m")));
        let [from, to] = route.ends.map(|end| versions[1].cell(end));
        line(&format!("{from} to {to}:"), lengths)
    });
    section(
        out,
        format!("routes: {} of {} changed", changes.routes.len(), changes.routes_compared),
        routes,
    )
}

fn section(
    out: &mut dyn Write,
    title: String,
    lines: impl ExactSizeIterator<Item = String>,
) -> io::Result<()> {
    let more = lines.len().saturating_sub(SHOWN_OF_EACH_KIND);
    writeln!(out, "{title}")?;
    lines.take(SHOWN_OF_EACH_KIND).try_for_each(|line| writeln!(out, "  {line}"))?;
    if more > 0 { writeln!(out, "  and {more} more, which --json lists") } else { Ok(()) }
}
