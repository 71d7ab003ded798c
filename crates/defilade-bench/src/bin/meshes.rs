//! Sight and cover on every real mesh, upright and turned, beside Embree on one thread.

use anyhow::Result;
use clap::Parser;
use defilade::{Eye, View, ViewOptions};
use defilade_bench::{
    Race, figure,
    trial::{MESHES, Score, Trial},
};
use std::{hint::black_box, path::PathBuf, time::Instant};

const LINES: usize = 50_000;
const VIEWS: usize = 8;
const COVERS: usize = 100;
const RAYS_FOR_COVER: f64 = 2000.0;

#[derive(Parser)]
struct Arguments {
    /// The folder of levels
    #[arg(long)]
    data: PathBuf,
    /// Only the levels with this in their names
    #[arg(long, default_value = "")]
    only: String,
}

/// The seconds for one item, in the best of several passes over all.
fn seconds<T: Copy, U>(items: &[T], mut work: impl FnMut(T) -> U) -> f64 {
    let pass = |_| {
        let start = Instant::now();
        items.iter().for_each(|&item| drop(black_box(work(black_box(item)))));
        start.elapsed().as_secs_f64() / items.len() as f64
    };
    (0..3).map(pass).fold(f64::INFINITY, f64::min)
}

/// Ours and Embree's, for a line between points, one between positions, a view and a cover.
fn times(trial: &mut Trial) -> Result<[[f64; 2]; 4]> {
    let pairs = Vec::from_iter((0..LINES).map(|_| [trial.place(), trial.place()]));
    let alarms = trial.alarms(COVERS)?;
    let Trial { world, embree, .. } = &*trial;
    let sight = world.sight()?;
    let eyes = pairs
        .iter()
        .map(|&[a, b]| Ok([world.eye(a, Eye::STANDING)?, world.eye(b, Eye::STANDING)?]));
    let eyes = eyes.collect::<Result<Vec<_>>>()?;
    let lines = Vec::from_iter(pairs.iter().map(|&pair| trial.line(pair)));
    let ray = seconds(&lines, |line| embree.is_open(line));
    let points = eyes.iter().map(|&[a, b]| Ok([sight.point_of(a)?, sight.point_of(b)?]));
    let line = seconds(&points.collect::<Result<Vec<_>>>()?, |[a, b]| sight.is_clear(a, b));
    let sees = seconds(&pairs, |[a, b]| world.sees(a, b));

    let mut view = View::new();
    let own_view =
        seconds(&eyes[..VIEWS], |[eye, _]| sight.view(eye, &ViewOptions::default(), &mut view));
    let terrain = world.terrain();
    let is_low = |cell| {
        terrain.storeys().storey(cell) == 0
            && terrain.tile(cell).is_some_and(|tile| tile.blocker_height < Eye::STANDING)
    };
    let cells = terrain.size().cells().filter(|&cell| terrain.walkable().get(cell) || is_low(cell));
    let targets = Vec::from_iter(cells.map(|cell| trial.over(trial.centre(cell), Eye::STANDING)));
    let its_view = seconds(&lines[..VIEWS], |[eye, _]| {
        targets.iter().filter(|&&target| embree.is_open([eye, target])).count()
    });
    let cover = seconds(&alarms, |alarm| trial.cover(alarm));
    Ok([[line, ray], [sees, ray], [own_view, its_view], [cover, RAYS_FOR_COVER * ray]])
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    let meshes = Vec::from_iter(MESHES.into_iter().filter(|mesh| mesh.0.contains(&arguments.only)));
    let on = format!("{} meshes, upright and turned", meshes.len());
    let mut races = [
        ("a line among triangles", "Embree", Some(1.0)),
        ("the same by `World::sees`, which finds both floors", "Embree", None),
        ("a view among triangles", "an Embree ray a cell", Some(5.0)),
        ("`take_cover` within 20 m", "2,000 Embree rays", Some(1.0)),
    ]
    .map(|(job, peer, target)| Race {
        job: job.into(),
        on: on.clone(),
        peer: peer.into(),
        target,
        ..Race::default()
    });
    let mut scores = Vec::new();
    for (name, scale) in meshes {
        let mut score = [Score::default(); 3];
        for degrees in [0.0, 31.0] {
            let mut trial = Trial::new(&arguments.data.join(name), scale, degrees)?;
            trial.judge_lines(LINES, &mut score[0])?;
            trial.judge_views(VIEWS, &mut score[1])?;
            trial.judge_covers(COVERS, &mut score[2])?;
            let times = times(&mut trial)?;
            eprintln!(
                "{name} {degrees}: {:.3?}, µs {:.2?}",
                score.map(Score::percent),
                times.map(|pair| pair.map(|time| time * 1e6))
            );
            races.iter_mut().zip(times).for_each(|(race, pair)| race.add(pair, [0.0; 2]));
        }
        scores.push(score);
    }

    races.iter().for_each(Race::print);
    let names = [
        "lines of sight that agree with Embree",
        "cells of a view that agree with Embree",
        "best covers that hide head and shoulders from Embree's rays",
    ];
    for (job, (name, target)) in names.into_iter().zip([99.9, 99.5, 99.0]).enumerate() {
        let each = scores.iter().map(|score| score[job]);
        let all = each
            .clone()
            .fold(Score::default(), |all, score| Score(all.0 + score.0, all.1 + score.1));
        let lowest = each.map(Score::percent).fold(100.0, f64::min);
        figure(
            format!("{name}, {on}"),
            format!("{:.3}% of {}; {lowest:.2}% on the worst", all.percent(), all.1),
            &format!("{target}%"),
            lowest >= target,
        );
    }
    Ok(())
}
