//! From two positions to the corners between them, beside Detour from Debian's `librecast-dev`.

use crate::{Run, mean};
use anyhow::{Result, ensure};
use defilade::{
    Position, Unit, World,
    formats::{AgentOptions, ReadOptions, Source},
};
use defilade_bench::{NativePeer, Race, figure};
use std::path::Path;

const MESHES: [(&str, &str, f32); 5] = [
    ("recast", "dungeon", 1.0),
    ("recast", "nav_test", 1.0),
    ("cube2/tesseract", "complex", 0.125),
    ("cube2/tesseract", "turbine", 0.125),
    ("cube2/redeclipse", "dutility", 0.125),
];
const RADIUS: f32 = 0.3;
const STEP: f32 = 0.6;
/// The largest with which Recast passes the doors that our default does; `floors.py` finds it.
const RECAST_CELL: f32 = 0.15;
const ROUNDS: usize = 200;

pub fn race(data: &Path) -> Result<()> {
    let flags = ["-I/usr/include/recastnavigation", "-lRecast", "-lDetour"];
    let detour = NativePeer::compile("detour_paths", "librecast-dev", &flags)?;
    let unit = Unit::disc(RADIUS)?;
    let mut races = ["a smooth route", "a smooth route, with a corner index"].map(|job| Race {
        job: job.into(),
        on: format!("{} meshes", MESHES.len()),
        peer: "Detour".into(),
        target: Some(1.0),
        ..Race::default()
    });
    let mut excess = Vec::new();
    for (folder, name, scale) in MESHES {
        let level = data.join(format!("levels/obj/{folder}/{name}.obj"));
        let table = data.join(format!("detour-routes/{name}.csv"));
        let trips = read_trips(&table)?;
        let agent = AgentOptions::default().with_step(Some(STEP));
        let options = ReadOptions::default().with_scale(Some(scale)).with_agent(agent);
        let mut world = World::from(Source::read(&level, &options)?.bake()?);
        let its = run_detour(&detour, [&level, &table], scale)?;

        let plain = Run::ours(&world, unit, &trips, ROUNDS);
        world.build_corner_index_for(unit)?;
        let indexed = Run::ours(&world, unit, &trips, ROUNDS);
        let found_by_both = plain.excess_over(&its);
        ensure!(found_by_both.len() * 100 >= trips.len() * 95, "{name}: one side lost its way");
        excess.push(mean(&found_by_both));
        races[0].add([plain.seconds, its.seconds], [0.0; 2]);
        races[1].add([indexed.seconds, its.seconds], [0.0; 2]);
    }
    races.iter().for_each(Race::print);
    let worst = excess.iter().copied().fold(f64::MIN, f64::max);
    let value = format!("{:+.2}%; {worst:+.2}%", mean(&excess));
    figure("smooth routes' length over Detour's: mean; worst mesh", value, "0%", worst <= 0.0);
    Ok(())
}

fn run_detour(detour: &NativePeer, [level, table]: [&Path; 2], scale: f32) -> Result<Run> {
    let mut arguments = vec![level.display().to_string()];
    arguments.extend([scale, RECAST_CELL, RADIUS, STEP].map(|number| number.to_string()));
    arguments.extend([table.display().to_string(), ROUNDS.to_string()]);
    let numbers = detour.run(&arguments, "")?;
    let lengths = numbers[1..].iter().map(|&length| (length >= 0.0).then_some(length));
    Ok(Run { seconds: numbers[0], lengths: lengths.collect() })
}

fn read_trips(table: &Path) -> Result<Vec<[Position; 2]>> {
    let trip = |row: &str| {
        let numbers = row.split(',').map(str::parse).collect::<Result<Vec<f64>, _>>()?;
        Ok([0, 3].map(|x| Position::from([numbers[x], numbers[x + 1], numbers[x + 2]])))
    };
    std::fs::read_to_string(table)?.lines().skip(1).map(trip).collect()
}
