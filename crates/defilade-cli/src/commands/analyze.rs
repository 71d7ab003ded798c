//! `defilade analyze`: the main job.

use crate::{
    flags::{AnalysisFlags, CommonFlags, LevelFlags},
    job::Job,
    json,
    output::{self, Staged},
    picture, report, review,
};
use anyhow::{Result, ensure};
use clap::Args;
use defilade::{Analysis, Choke, CoverOptions};
use defilade_formats::BakedFile;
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
}

pub fn run(arguments: &Arguments, common: &CommonFlags) -> Result<()> {
    let folder = &arguments.output;
    ensure!(!folder.is_file(), "{} is a file; give a folder to -o", folder.display());
    let picture = folder.join("map.png");
    let mut job = Job::open(&arguments.level, &arguments.analysis, common, Some(&picture))?;
    let analysis = job.analysis().map_err(|error| job.locator.explain(error))?;
    // Points for traffic may be free for sight alone, and the review of movement is no reason to fail.
    let findings = job
        .findings(Some(&analysis))
        .map_err(|error| output::warn(format_args!("there is no review: {error:#}")));
    let findings =
        findings.map_or(serde_json::Value::Null, |findings| review::listing(&job.level, &findings));
    let sight = job.take_sight()?;
    let cover = job.stopwatch.stage("cover", |_| sight.cover_layer(&CoverOptions::default()))?;
    drop(sight);
    let (name, level, terrain) = (&job.name, &job.level, &job.level.terrain);

    // Nothing is replaced until all four files are written.
    let files = job.stopwatch.stage("write", |_| {
        let (report, others) = rayon::join(
            || {
                Staged::write(&folder.join("report.html"), |out| {
                    report::write(out, name, terrain, &analysis, &cover, &findings)
                })
            },
            || {
                let map = Staged::write(&folder.join("map.png"), |out| {
                    picture::write_map(out, terrain, &analysis)
                })?;
                let baked = Staged::write(&folder.join("level.dfl"), |out| {
                    Ok(BakedFile::of(level).analysis(&analysis).write(out)?)
                })?;
                anyhow::Ok([map, baked])
            },
        );
        anyhow::Ok((report?, others?))
    });
    let (report, [map, baked]) = files?;
    let document = json::analysis(name, level, &analysis, job.stopwatch.timings_ms());
    let listing =
        Staged::write(&folder.join("analysis.json"), |out| Ok(json::write(out, &document)?))?;
    [report, map, baked, listing].into_iter().try_for_each(Staged::commit)?;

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

fn summarise(
    out: &mut dyn Write,
    name: &str,
    analysis: &Analysis,
    folder: &Path,
    world: Option<json::World>,
) -> io::Result<()> {
    let (size, partition) = (analysis.clearance().size(), analysis.partition());
    let (regions, chokes) = (partition.regions(), partition.chokes());
    let share = |choke: &Choke| analysis.traffic().through(choke.id());
    writeln!(
        out,
        "{}: {} x {} cells of {} m",
        name.replace(char::is_control, "?"),
        size.width(),
        size.height(),
        analysis.clearance().cell_size()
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
                || choke.cell().to_string(),
                |world| world.at(choke.cell()).to_string()
            ),
            choke.width(),
            100.0 * share(choke),
            if choke.is_critical() { "  critical" } else { "" }
        )?;
    }
    writeln!(out, "exposure: {}", json::exposure_in_words(&json::exposure(analysis.exposure())))?;
    writeln!(out, "report:  {}", folder.join("report.html").display())
}
