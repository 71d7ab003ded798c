//! `defilade check`: level review for a build.

use super::Answer;
use crate::{
    flags::{AnalysisFlags, CommonFlags, CostFlags, LevelFlags, LinkFlags, Point, parse_point},
    job::Job,
    json::{self, Streamed},
    output, review,
};
use anyhow::{Result, ensure};
use clap::Args;
use defilade::{Finding, ReviewRule, Space};
use defilade_formats::ReviewSettings;
use serde::Serialize;
use std::io::{self, Write};

const SHOWN_OF_EACH_RULE: usize = 20;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    level: LevelFlags,
    /// A place that the teams race for, besides the project's; the flag can repeat
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true, help_heading = "Review")]
    objective: Vec<Point>,
    /// The unit that every opening must let through [default: the project's, or 0.4]
    #[arg(long, value_name = "M", help_heading = "Review")]
    radius: Option<f32>,
    /// Do not check this rule; the flag can repeat
    #[arg(long, value_name = "RULE", value_parser = ReviewSettings::rule, help_heading = "Review")]
    off: Vec<ReviewRule>,
    /// Give this rule's findings as warnings, which leave the exit status 0; the flag can repeat
    #[arg(long, value_name = "RULE", value_parser = ReviewSettings::rule, help_heading = "Review")]
    warn: Vec<ReviewRule>,
    #[command(flatten)]
    analysis: AnalysisFlags,
    #[command(flatten)]
    links: LinkFlags,
    #[command(flatten)]
    costs: CostFlags,
}

#[derive(Serialize)]
struct Document<Findings> {
    errors: usize,
    warnings: usize,
    findings: Findings,
    timings_ms: serde_json::Value,
}

pub fn run(arguments: &Arguments, common: &CommonFlags) -> Result<Answer> {
    ensure!(
        !arguments.analysis.is_space_sight(),
        "a review is of movement; leave out --space sight"
    );
    let source = arguments.level.asking(&arguments.objective);
    let mut job = Job::open_linked(&source, &arguments.analysis, &arguments.links, common)?;
    job.add_costs(&arguments.costs)?;
    ensure!(
        job.world.terrain().free_cells(Space::Move)?.count() > 0,
        "{} has no walkable cell to review",
        job.name
    );
    let mut options = job.review.clone();
    options.objectives.extend(job.locator.cells(&job.world, &arguments.objective)?);
    options.unit_radius = arguments.radius.unwrap_or(options.unit_radius);
    options.off.extend(&arguments.off);
    options.warn.extend(&arguments.warn);
    options.check()?;
    job.change_options(|options| options.space = Space::Move)?;
    if !job.options().traffic.points.is_empty() {
        job.traffic().map_err(|error| job.locator.explain(error))?;
    }
    let findings = job.world.review(&options).map_err(|error| job.locator.explain(error.into()))?;
    let errors = findings.iter().filter(|finding| finding.is_error).count();
    let warnings = findings.len() - errors;
    output::print(|out| {
        if common.json {
            let findings =
                Streamed(|| findings.iter().map(|finding| review::entry(job.level(), finding)));
            return json::write(
                out,
                &Document { errors, warnings, findings, timings_ms: job.stopwatch.timings_ms() },
            );
        }
        // A designer knows a mesh by its own coordinates, and not by cells.
        list(out, &job, &findings, arguments.level.world || job.level().frame.is_some())?;
        let starts = job.world.terrain().start_points().len();
        writeln!(out, "{errors} error(s) and {warnings} warning(s), with {starts} start point(s)")
    })?;
    Ok(if errors == 0 { Answer::Yes } else { Answer::No })
}

fn list(out: &mut dyn Write, job: &Job, findings: &[Finding], is_world: bool) -> io::Result<()> {
    for alike in findings.chunk_by(|a, b| a.rule == b.rule) {
        let rule = alike[0].rule.name();
        for finding in alike.iter().take(SHOWN_OF_EACH_RULE) {
            let world =
                is_world.then(|| format!(" at {}", json::World::new(job.level()).at(finding.cell)));
            let severity = review::severity(finding);
            let cell = job.world.storeys().name(finding.cell);
            writeln!(out, "{severity}: {cell}{}: {finding} [{rule}]", world.unwrap_or_default())?;
        }
        if let more @ 1.. = alike.len().saturating_sub(SHOWN_OF_EACH_RULE) {
            writeln!(out, "and {more} more of [{rule}], which --json lists")?;
        }
    }
    Ok(())
}
