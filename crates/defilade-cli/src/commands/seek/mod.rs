//! `defilade seek`: rounds of hide and seek, beside seekers that keep no occupancy layer.

mod film;
mod round;

use crate::{
    flags::{CommonFlags, LevelFlags},
    job, json,
    output::{self, Outputs},
    players,
    sampler::{self, Sampler},
    stopwatch::Stopwatch,
};
use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use defilade::{AnalysisOptions, Eye, Hider, HiderOptions, Hunt, HuntOptions, World};
use rayon::prelude::*;
use round::Game;
use serde_json::json;
use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

const MAX_TICKS: f32 = 1e6;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// How many rounds to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=10_000_000))]
    rounds: u32,
    /// Another seed gives other rounds
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Draw one round as an animation
    #[arg(short, long, value_name = "FILE.gif")]
    output: Option<PathBuf>,
    /// The round to draw, from 1 [default: the one whose successful search is of median length]
    #[arg(long, value_name = "N", requires = "output", value_parser = value_parser!(u32).range(1..))]
    draw: Option<u32>,
    /// Seekers that share one search
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    seekers: u16,
    /// How far a seeker sees
    #[arg(long, value_name = "M", default_value_t = HuntOptions::default().range)]
    range: f32,
    /// The whole angle of its view
    #[arg(long, value_name = "DEG", default_value_t = HuntOptions::default().cone)]
    cone: f32,
    /// A seeker's speed in metres a second
    #[arg(long, value_name = "V", default_value_t = HuntOptions::default().target_speed)]
    speed: f32,
    /// The hider's speed [default: the same]
    #[arg(long, value_name = "V")]
    hider_speed: Option<f32>,
    /// How far the hider runs for one hiding place
    #[arg(long, value_name = "M", default_value_t = HiderOptions::default().range)]
    hider_range: f32,
    /// The hider crouches, so that low walls hide it
    #[arg(long)]
    crouch: bool,
    /// How long a walk the next point of a patrol may be
    #[arg(long, value_name = "M", default_value_t = HuntOptions::default().patrol_range)]
    patrol_range: f32,
    /// Seconds that the seekers watch before they give chase
    #[arg(long, value_name = "S", default_value_t = 0.0)]
    head_start: f32,
    /// Seconds to find the hider again
    #[arg(long, value_name = "S", default_value_t = HuntOptions::default().give_up)]
    time_limit: f32,
    /// Seconds in a tick
    #[arg(long, value_name = "S", default_value_t = 0.1)]
    tick: f32,
    #[command(flatten)]
    level: LevelFlags,
}

struct Played {
    /// The ticks that the seekers took, and the baseline.
    ticks: [Option<u32>; 2],
    starts_given_up: u32,
    thinking: Duration,
}

impl Arguments {
    fn ticks(&self, flag: &str, seconds: f32) -> Result<u32> {
        let ticks = (seconds / self.tick).round();
        ensure!(
            seconds >= 0.0 && ticks <= MAX_TICKS,
            "{flag} is {seconds}, but it must be 0 or more, and at most a million ticks"
        );
        Ok(ticks as u32)
    }

    fn options(&self) -> Result<(HuntOptions, HiderOptions)> {
        let mut hunt = HuntOptions::default();
        let mut hider = HiderOptions::default();
        (hunt.range, hunt.cone, hunt.patrol_range, hunt.seed) =
            (self.range, self.cone, self.patrol_range, self.seed);
        (hunt.target_speed, hunt.give_up) = (self.hider_speed.unwrap_or(self.speed), f32::INFINITY);
        hunt.target_height = if self.crouch { Eye::CROUCHING } else { Eye::STANDING };
        (hider.range, hider.height) = (self.hider_range, hunt.target_height);
        Hider::new(&hider)?;
        for (flag, value) in
            [("--tick", self.tick), ("--speed", self.speed), ("--range", self.range)]
        {
            ensure!(
                value > 0.0 && (value.is_finite() || flag == "--range"),
                "{flag} is {value}, but it must be a number above 0"
            );
        }
        ensure!(
            self.ticks("--time-limit", self.time_limit)? > 0,
            "--time-limit is less than a tick; give a longer one"
        );
        ensure!(
            self.draw <= Some(self.rounds),
            "--draw is past the last of the {} rounds",
            self.rounds
        );
        output::require_extension(self.output.as_deref(), "gif")?;
        Ok((hunt, hider))
    }
}

pub fn run(arguments: &Arguments, common: &CommonFlags, outputs: &Outputs) -> Result<()> {
    let (hunt, hider) = arguments.options()?;
    let stopwatch = Arc::new(Stopwatch::new(common.repeat));
    let mut world = World::from(job::read(&arguments.level, common, &stopwatch)?);
    outputs.check(arguments.output.as_deref())?;
    let mut options = AnalysisOptions::default();
    options.exposure.range = hunt.range;
    options.exposure.target_height = hunt.target_height;
    world.set_options(&options)?;
    world.set_monitor(stopwatch.clone());
    let map = world.route_map(players::body(&world, arguments.speed).unit()?)?;
    Hunt::new(&map, &hunt)?;
    ensure!(
        map.free_cells().count() > 1,
        "{}: there is no room to play; the level needs walkable cells",
        arguments.level.level.display()
    );
    let sight = world.sight()?;
    let exposure = world.exposure()?;
    world.partition()?;
    let free = sampler::played(world.terrain(), &map);
    let game = Game {
        world: &world,
        map: &map,
        sight,
        exposure,
        free_cells: Sampler::new(&free),
        cell_size: world.terrain().cell_size(),
        hunt,
        hider,
        seekers: arguments.seekers.into(),
        speed: arguments.speed,
        tick: arguments.tick,
        head_start: arguments.ticks("--head-start", arguments.head_start)?,
        time_limit: arguments.ticks("--time-limit", arguments.time_limit)?,
    };
    let played = stopwatch.stage("seek", |progress| {
        let rounds = (0..arguments.rounds).into_par_iter();
        let done = AtomicUsize::new(0);
        let played = rounds.map(|number| {
            progress.show(done.fetch_add(1, Ordering::Relaxed), arguments.rounds as usize);
            play(&game, number)
        });
        played.collect::<Result<Vec<_>>>()
    })?;

    let [hunted, baseline] = [0, 1].map(|side| {
        let mut found = Vec::from_iter(
            (0..).zip(&played).filter_map(|(number, round)| Some((round.ticks[side]?, number))),
        );
        found.sort_unstable();
        (
            found.len() as f64 / played.len() as f64,
            found.get(found.len().saturating_sub(1) / 2).copied(),
        )
    });
    let drawn = arguments.draw.unwrap_or(hunted.1.map_or(0, |(_, number): (u32, u32)| number) + 1);
    if let Some(path) = &arguments.output {
        stopwatch.stage("write", |_| {
            outputs.write(path, |out| film::write(out, &game, world.terrain(), drawn - 1))
        })?;
    }
    let ticks: f64 =
        played.iter().map(|round| f64::from(round.ticks[0].unwrap_or(game.time_limit))).sum();
    let tick_us =
        played.iter().map(|round| round.thinking).sum::<Duration>().as_secs_f64() * 1e6 / ticks;
    let given_up: u64 = played.iter().map(|round| u64::from(round.starts_given_up)).sum();
    output::print(|out| {
        if common.json {
            let document = json!({
                "rounds": played.len(),
                "found": hunted.0,
                "found_baseline": baseline.0,
                "ticks_median": hunted.1.map(|(ticks, _)| ticks),
                "ticks_median_baseline": baseline.1.map(|(ticks, _)| ticks),
                "starts_given_up": given_up,
                "drawn": arguments.output.as_ref().map(|_| drawn),
                "tick_us_mean": tick_us,
                "timings_ms": stopwatch.timings_ms(),
            });
            return json::write(out, &document);
        }
        writeln!(
            out,
            "{} round(s), from the moment sight is lost, with {} s to search",
            played.len(),
            arguments.time_limit
        )?;
        for (name, (share, median)) in [("seeker:  ", hunted), ("baseline:", baseline)] {
            let median = median.map(|(ticks, _)| {
                format!(", half of them within {:.1} s", ticks as f32 * game.tick)
            });
            writeln!(out, "{name} found {:.1}%{}", 100.0 * share, median.unwrap_or_default())?;
        }
        writeln!(out, "a tick:   {tick_us:.0} µs")?;
        arguments
            .output
            .iter()
            .try_for_each(|path| writeln!(out, "wrote round {drawn} to {}", path.display()))
    })
}

fn play(game: &Game, number: u32) -> Result<Played> {
    let (mut round, starts_given_up) = game.chase(number, &mut |_, _| ())?;
    let baseline = game.search(&mut game.baseline(&round)?, &mut |_| ())?;
    let hunted = game.search(&mut round, &mut |_| ())?;
    Ok(Played { ticks: [hunted, baseline], starts_given_up, thinking: round.thinking })
}
