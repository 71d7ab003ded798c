//! `defilade crowd`: agents from a table walk to their goals.

mod film;

use crate::{
    flags::{CommonFlags, FilterFlags, LevelFlags, LinkFlags, Locator},
    job, json,
    output::{self, Outputs},
    stopwatch::Stopwatch,
};
use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use defilade::{
    AgentOptions, AgentState, Crowd, CrowdAgent, CrowdOptions, Filter, Place, Position, World,
};
use defilade_formats::{Journey, read_journeys, write_npy_array};
use serde_json::json;
use std::{
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

const MAX_TICKS: f32 = 1e6;
/// With no time given, the run ends after so many seconds, or when all have stood still for [`QUIET`].
const DEFAULT_TIME: f32 = 600.0;
const QUIET: f32 = 1.0;
/// In metres. An agent that has been so near its goal has arrived.
const NEAR_GOAL: f64 = 0.5;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// A row for each agent: from_x,from_y,to_x,to_y, with from_z and to_z in 3D, in the level's own coordinates
    #[arg(long, value_name = "FILE.csv")]
    agents: PathBuf,
    /// Write the tracks as an array of ticks x agents x coordinates (.npy), or a film (.gif)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Each agent's radius
    #[arg(long, value_name = "M", default_value_t = AgentOptions::default().radius)]
    radius: f32,
    /// Its speed in metres a second
    #[arg(long, value_name = "V", default_value_t = AgentOptions::default().speed)]
    speed: f32,
    /// Its acceleration in metres a second, each second
    #[arg(long, value_name = "A", default_value_t = AgentOptions::default().acceleration)]
    acceleration: f32,
    /// Seconds in a tick
    #[arg(long, value_name = "S", default_value_t = 0.05)]
    tick: f32,
    /// Seconds to run for [default: until all stand still, and 600 at most]
    #[arg(long, value_name = "S")]
    time: Option<f32>,
    /// The most routes that are searched for in a tick [default: 16 for each 1,000 agents]
    #[arg(long, value_name = "N")]
    searches: Option<u32>,
    #[command(flatten)]
    links: LinkFlags,
    #[command(flatten)]
    filter: FilterFlags,
    #[command(flatten)]
    level: LevelFlags,
}

#[derive(Clone, Copy, PartialEq)]
enum Output {
    Tracks,
    Film,
}

#[derive(Default)]
struct Outcome {
    ticks: usize,
    has_arrived: Vec<bool>,
    /// The tick in which the last of those did.
    last_arrival: usize,
    thinking: Duration,
    worst_tick: Duration,
    /// The coordinates of each agent after each tick, if they are to be written.
    tracks: Vec<f32>,
}

impl Arguments {
    fn output_kind(&self) -> Result<Option<Output>> {
        let Some(path) = &self.output else { return Ok(None) };
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "npy" => Ok(Some(Output::Tracks)),
            Some(extension) if extension == "gif" => Ok(Some(Output::Film)),
            _ => {
                bail!("{}: end the name in .npy for tracks, or in .gif for a film", path.display())
            }
        }
    }

    fn most_ticks(&self) -> Result<usize> {
        ensure!(
            (0.001..=10.0).contains(&self.tick),
            "--tick is {}, but it must be from 0.001 to 10 seconds",
            self.tick
        );
        let time = self.time.unwrap_or(DEFAULT_TIME);
        let ticks = (time / self.tick).round();
        ensure!(
            (1.0..=MAX_TICKS).contains(&ticks),
            "--time is {time}, but it must be from one tick to a million"
        );
        Ok(ticks as usize)
    }
}

pub fn run(arguments: &Arguments, common: &CommonFlags, outputs: &Outputs) -> Result<()> {
    let options = AgentOptions::default()
        .with_radius(arguments.radius)
        .with_speed(arguments.speed)
        .with_acceleration(arguments.acceleration);
    options.check()?;
    let kind = arguments.output_kind()?;
    let most_ticks = arguments.most_ticks()?;
    let journeys = read_journeys(&arguments.agents)?;
    let stopwatch = Arc::new(Stopwatch::new(common.repeat));
    let world = open(arguments, common, &stopwatch)?;
    outputs.check(arguments.output.as_deref())?;

    let usual = CrowdOptions::default();
    let searches =
        arguments.searches.unwrap_or(usual.searches * journeys.len().div_ceil(1000) as u32);
    let mut start = Crowd::new(&usual.with_searches(searches))?;
    let filter = arguments.filter.filter(world.terrain())?;
    let mut goals = Vec::new();
    for journey in &journeys {
        let place = || format!("{}:{}", arguments.agents.display(), journey.line);
        goals.push(add(&mut start, &world, journey, &options, &filter).with_context(place)?);
    }
    // So that the first tick builds nothing.
    start.step(&world, 0.0)?;
    let keeps_tracks = kind == Some(Output::Tracks);
    let (crowd, outcome) = stopwatch.stage("crowd", |progress| {
        let mut crowd = start.clone();
        let show = |done| progress.show(done, most_ticks);
        walk(&mut crowd, &mut world.clone(), &goals, arguments, keeps_tracks, show)
            .map(|outcome| (crowd, outcome))
    })?;

    if let Some(path) = &arguments.output {
        let shape = [outcome.ticks, goals.len(), goals[0].len()];
        let film = film::Film {
            world: &world,
            start: &start,
            goals: &goals,
            radius: options.radius,
            tick: arguments.tick,
            ticks: outcome.ticks,
        };
        stopwatch.stage("write", |_| {
            outputs.write(path, |out| {
                if keeps_tracks {
                    Ok(write_npy_array(out, &shape, &outcome.tracks)?)
                } else {
                    film.write(out)
                }
            })
        })?;
    }
    let stuck =
        crowd.agents(&world).zip(&journeys).filter(|(agent, _)| agent.state == AgentState::NoWay);
    let no_way = Vec::from_iter(stuck.map(|(_, journey)| journey.line));
    print(arguments, common, &outcome, &no_way, &stopwatch)
}

fn open(arguments: &Arguments, common: &CommonFlags, stopwatch: &Arc<Stopwatch>) -> Result<World> {
    let mut world =
        World::from(job::read_linked(&arguments.level, &arguments.links, common, stopwatch)?);
    world.set_monitor(stopwatch.clone());
    let locator = Locator::new(arguments.level.world);
    let mut options = world.options().clone();
    options.traffic.links =
        arguments.links.links(&world, &locator).map_err(|error| locator.explain(error))?;
    world.set_options(&options)?;
    Ok(world)
}

/// Returns the goal, on its floor.
fn add(
    crowd: &mut Crowd,
    world: &World,
    journey: &Journey,
    options: &AgentOptions,
    filter: &Filter,
) -> Result<Position> {
    let position = |place| match place {
        Place::Point(point) if world.frame().up().is_some() => Ok(Position::from(point)),
        Place::Position(position) => Ok(position.into()),
        _ => Err(anyhow!(
            "{place} has three coordinates, but this level is 2D; give from_x,from_y,to_x,to_y"
        )),
    };
    let agent = crowd.add(world, position(journey.start)?, options).context("the start")?;
    crowd.set_filter(agent, filter)?;
    let goal = position(journey.goal)?;
    crowd.go_to(world, agent, goal).context("the goal")?;
    let ground = world.frame().ground(journey.goal);
    let height = world.terrain().ground_height(world.footing(goal)?).unwrap_or(0.0);
    Ok(world.frame().point_over(ground, height).map_or(ground.into(), Position::from))
}

fn walk(
    crowd: &mut Crowd,
    world: &mut World,
    goals: &[Position],
    arguments: &Arguments,
    keeps_tracks: bool,
    show: impl Fn(usize),
) -> Result<Outcome> {
    let most_ticks = arguments.most_ticks()?;
    let numbers_in_tick = if keeps_tracks { goals.len() * goals[0].len() } else { 0 };
    let mut outcome = Outcome { has_arrived: vec![false; goals.len()], ..Outcome::default() };
    let mut quiet_for = 0.0;
    while outcome.ticks < most_ticks && (arguments.time.is_some() || quiet_for < QUIET) {
        if outcome.tracks.len() + numbers_in_tick > outcome.tracks.capacity() {
            let ticks = if arguments.time.is_some() { most_ticks } else { outcome.ticks.max(256) };
            defilade::require_memory("the tracks", size_of::<f32>() * numbers_in_tick * ticks)
                .context("give a shorter --time, or a longer --tick")?;
            outcome.tracks.reserve_exact(numbers_in_tick * ticks);
        }
        let began = Instant::now();
        crowd.step(world, arguments.tick)?;
        crowd.open_doors(world)?;
        let took = began.elapsed();
        outcome.thinking += took;
        outcome.worst_tick = outcome.worst_tick.max(took);
        outcome.ticks += 1;
        show(outcome.ticks);

        quiet_for += arguments.tick;
        for ((agent, &goal), has_arrived) in
            crowd.agents(world).zip(goals).zip(&mut outcome.has_arrived)
        {
            if !*has_arrived
                && (agent.state == AgentState::Arrived || is_near(world, agent.position, goal))
            {
                *has_arrived = true;
                outcome.last_arrival = outcome.ticks;
            }
            quiet_for = if is_at_rest(&agent) { quiet_for } else { 0.0 };
            if keeps_tracks {
                outcome.tracks.extend(agent.position.iter().map(|&number| number as f32));
            }
        }
    }
    Ok(outcome)
}

fn is_at_rest(agent: &CrowdAgent) -> bool {
    matches!(agent.state, AgentState::Arrived | AgentState::NoWay)
        && agent.velocity.iter().all(|&speed| speed == 0.0)
}

fn is_near(world: &World, a: Position, b: Position) -> bool {
    let frame = world.frame();
    let [[ax, ay], [bx, by]] = [a, b].map(|position| frame.in_cells(position.into()));
    let [a_up, b_up] =
        [a, b].map(|position| f64::from(frame.height(position.into()).unwrap_or(0.0)));
    let cells = NEAR_GOAL / f64::from(world.terrain().cell_size());
    (ax - bx) * (ax - bx) + (ay - by) * (ay - by) <= cells * cells
        && (a_up - b_up).abs() <= 2.0 * NEAR_GOAL
}

fn print(
    arguments: &Arguments,
    common: &CommonFlags,
    outcome: &Outcome,
    no_way: &[usize],
    stopwatch: &Stopwatch,
) -> Result<()> {
    let count = outcome.has_arrived.len();
    let arrived = outcome.has_arrived.iter().filter(|&&has_arrived| has_arrived).count();
    let [seconds, last_arrival] =
        [outcome.ticks, outcome.last_arrival].map(|ticks| ticks as f32 * arguments.tick);
    let mean = outcome.thinking.as_secs_f64() * 1e6 / outcome.ticks as f64;
    let worst = outcome.worst_tick.as_secs_f64() * 1e6;
    output::print(|out| {
        if common.json {
            let document = json!({
                "agents": count,
                "arrived": arrived,
                "no_way_lines": no_way,
                "ticks": outcome.ticks,
                "last_arrival_tick": outcome.last_arrival,
                "tick_us_mean": mean,
                "tick_us_worst": worst,
                "timings_ms": stopwatch.timings_ms(),
            });
            return json::write(out, &document);
        }
        let last = (arrived > 0).then(|| format!(", the last after {last_arrival:.1} s"));
        writeln!(out, "{arrived} of {count} agents arrived{}", last.unwrap_or_default())?;
        if let [first, ..] = no_way {
            writeln!(
                out,
                "{} have no way for a radius of {} m; the first is on line {first}",
                no_way.len(),
                arguments.radius
            )?;
        }
        writeln!(
            out,
            "{} ticks for {seconds:.1} s: {mean:.0} µs each, and {worst:.0} µs at worst",
            outcome.ticks
        )?;
        arguments.output.iter().try_for_each(|path| writeln!(out, "wrote {}", path.display()))
    })
}
