//! `defilade analyze`: the main job.
//!
//! The stages in `timings_ms` are `read`, `bake`, `shape`, `clearance`, `regions` (with chokes), `traffic`, `sight`,
//! `exposure`, `watch`, `review`, `cover` and `write` (the files other than the JSON). A baked level keeps its route
//! indexes.

use crate::{
    flags::{AnalysisFlags, CommonFlags, CostFlags, LevelFlags, LinkFlags},
    job::Job,
    json,
    output::{self, Destination, FileSet, Outputs},
    picture, report, review,
};
use anyhow::{Result, ensure};
use clap::Args;
use defilade::{Analysis, Choke, CoverOptions};
use defilade_formats::{BakedFile, Format};
use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

const BUSIEST_SHOWN: usize = 5;

#[derive(Args)]
pub struct Arguments {
    /// The folder for report.html, analysis.json, map.png and level.dfl
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    level: LevelFlags,
    #[command(flatten)]
    analysis: AnalysisFlags,
    #[command(flatten)]
    links: LinkFlags,
    #[command(flatten)]
    costs: CostFlags,
}

pub fn run(arguments: &Arguments, common: &CommonFlags, outputs: &Outputs) -> Result<()> {
    let folder = &arguments.output;
    ensure!(!folder.is_file(), "{} is a file; give a folder to -o", folder.display());
    let mut job =
        Job::open_linked(&arguments.level, &arguments.analysis, &arguments.links, common)?;
    job.add_costs(&arguments.costs)?;
    defilade::Analysis::require_memory(job.world.terrain())?;
    // A place that cannot be written is refused before the long work.
    destinations(arguments, &job, outputs)?;
    job.traffic().map_err(|error| job.locator.explain(error))?;
    // The review needs the most scratch space, so it goes before the results that it can do without.
    // Points for traffic may be free for sight alone, and the review of movement is no reason to fail.
    let findings = job
        .world
        .review(&job.review)
        .map_err(|error| output::warn(format_args!("there is no review: {error:#}")));
    let findings = findings
        .map_or(serde_json::Value::Null, |findings| review::listing(job.level(), &findings));
    let analysis = job.world.analysis()?.clone();
    let sight = job.world.sight()?;
    let cover = job.stopwatch.stage("cover", |_| sight.cover_layer(&CoverOptions::default()))?;
    let blockers = report::Blockers::of(sight);
    job.world.forget_parts();
    let name = &job.name;
    let level = job.level();
    let terrain = job.world.terrain();

    let set = FileSet::open(folder, &[])?;
    let [baked, map, report, listing] = destinations(arguments, &job, outputs)?;
    let mut files = job.stopwatch.stage("write", |_| {
        let contents = report::Contents {
            name,
            world: &job.world,
            recipe: job.recipe.as_ref(),
            analysis: &analysis,
            blockers: &blockers,
            cover: &cover,
            findings: &findings,
        };
        let write_report = || set.stage(&report, |out| report::write(out, &contents));
        let write_others = || {
            let file = BakedFile::of(level).analysis(&analysis);
            let baked = set.stage(&baked, |out| Ok(file.write(out)?))?;
            let map = set.stage(&map, |out| picture::write_map(out, terrain, &analysis))?;
            anyhow::Ok([baked, map])
        };
        let (report, others) = rayon::join(write_report, write_others);
        anyhow::Ok(Vec::from_iter(others?.into_iter().chain([report?])))
    })?;
    let document = json::analysis(name, level, &analysis, job.stopwatch.timings_ms());
    files.push(set.stage(&listing, |out| Ok(json::write(out, &document)?))?);
    set.commit(files)?;
    drop(set);

    output::print(|out| match common.json {
        true => json::write(out, &document),
        false => summarise(
            out,
            name,
            &analysis,
            folder,
            arguments.level.world.then(|| json::World::new(level)),
        ),
    })
}

/// For the baked file, the map, the report and the JSON. A baked level may get its new analysis in place.
fn destinations(arguments: &Arguments, job: &Job, outputs: &Outputs) -> Result<[Destination; 4]> {
    let folder = &arguments.output;
    let level = &arguments.level.level;
    let baked = match job.is_as_stored && Format::from_path(level) == Some(Format::Baked) {
        true => outputs.update(&folder.join("level.dfl"), level)?,
        false => outputs.create(&folder.join("level.dfl"))?,
    };
    let create = |name| outputs.create(&folder.join(name));
    Ok([baked, create("map.png")?, create("report.html")?, create("analysis.json")?])
}

fn summarise(
    out: &mut dyn Write,
    name: &str,
    analysis: &Analysis,
    folder: &Path,
    world: Option<json::World>,
) -> io::Result<()> {
    let partition = analysis.partition();
    let storeys = partition.storeys();
    let size = storeys.plan();
    let regions = partition.regions();
    let chokes = partition.chokes();
    let share = |choke: &Choke| analysis.traffic().through(choke.id());
    writeln!(
        out,
        "{}: {} x {} cells of {} m{}",
        name.replace(char::is_control, "?"),
        size.width(),
        size.height(),
        analysis.clearance().cell_size(),
        super::bake::storeys_in_words(storeys)
    )?;
    writeln!(out, "regions: {}", regions.len())?;
    let critical = chokes.iter().filter(|choke| choke.is_critical()).count();
    let unused = chokes.iter().filter(|choke| share(choke) == 0.0).count();
    writeln!(out, "chokes:  {} ({critical} critical, {unused} unused)", chokes.len())?;

    for choke in picture::busiest_first(analysis).into_iter().take(BUSIEST_SHOWN) {
        writeln!(
            out,
            "  at {:<11} {:>6.1} m wide {:>4.0}% of routes{}",
            world.map_or_else(
                || json::cell(storeys, choke.cell()).to_string(),
                |world| world.at(choke.cell()).to_string()
            ),
            choke.width(),
            100.0 * share(choke),
            if choke.is_critical() { "  critical" } else { "" }
        )?;
    }
    let traffic = analysis.traffic();
    if traffic.options().points.is_empty() {
        let sources = traffic.options().sources;
        // Two standard errors of a share of one half, if a source's routes all agree.
        let points = 100.0 / (sources as f32).sqrt();
        writeln!(
            out,
            "traffic: sampled from {sources} sources, so a share may be {points:.0} points off; more --sources narrow that"
        )?;
    }
    writeln!(out, "exposure: {}", json::exposure_in_words(&json::exposure(analysis.exposure())))?;
    writeln!(out, "report:  {}", folder.join("report.html").display())
}
