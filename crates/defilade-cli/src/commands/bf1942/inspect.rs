//! `defilade bf1942 inspect`: the faults of a level's files, and a report that draws them.

use super::{
    beside::{Beside, ObjectFlags},
    open_level,
};
use crate::{
    commands::Answer,
    flags::CommonFlags,
    json,
    output::{self, FileSet, Outputs, Writer},
    picture::pathmaps::{Backdrop, Chart},
    report,
    stopwatch::Stopwatch,
};
use anyhow::{Context, Result};
use clap::Args;
use defilade_formats::bf1942::{Finding, Inspection, LevelFolder, VehicleFiles};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Arguments {
    /// A level's .rfa, its folder or its Pathfinding folder
    #[arg(value_name = "LEVEL")]
    folder: PathBuf,
    /// Only this vehicle
    #[arg(long, value_name = "NAME")]
    vehicle: Option<String>,
    /// The report (.html), a picture of the first vehicle (.png), or a folder for the report and all pictures
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    #[command(flatten)]
    objects: ObjectFlags,
}

pub fn run(arguments: &Arguments, common: &CommonFlags, outputs: &Outputs) -> Result<Answer> {
    let stopwatch = Stopwatch::new(common.repeat);
    let folder = open_level(&arguments.folder)?;
    let (_, footprints) = Beside::level(&arguments.folder).footprints(&arguments.objects)?;
    let inspect = |_: &_| folder.inspect_with(&arguments.objects.mods, &footprints);
    let mut inspection = stopwatch.stage("inspect", inspect)?;
    if let Some(name) = &arguments.vehicle {
        let name = folder.vehicle(name)?.name;
        inspection.vehicles.retain(|files| files.vehicle.name == name);
        for list in [&mut inspection.findings, &mut inspection.notes] {
            list.retain(|finding| finding.vehicle.as_ref().is_none_or(|vehicle| *vehicle == name));
        }
    }
    let mut document = document(&inspection);
    if let Some(output) = &arguments.output {
        let whole = arguments.folder.canonicalize()?;
        let name = whole.file_name().unwrap_or_default().to_string_lossy();
        stopwatch
            .stage("write", |_| write(outputs, output, &name, &folder, (&inspection, &document)))?;
    }
    let errors = inspection.findings.iter().filter(|finding| finding.is_error).count();
    document["timings_ms"] = stopwatch.timings_ms();
    output::print(|out| {
        if common.json {
            return json::write(out, &document);
        }
        let findings = inspection.findings.iter().map(|finding| (severity(finding), finding));
        for (kind, Finding { rule, vehicle, message, .. }) in
            findings.chain(inspection.notes.iter().map(|note| ("note", note)))
        {
            writeln!(out, "{kind}: {}: {message} [{rule}]", vehicle.as_deref().unwrap_or("level"))?;
        }
        if let Some(output) = &arguments.output {
            let file = if output.is_dir() { output.join("report.html") } else { output.clone() };
            writeln!(out, "wrote {}", file.display())?;
        }
        let vehicles = inspection.vehicles.len();
        let warnings = inspection.findings.len() - errors;
        writeln!(out, "{vehicles} vehicle(s): {errors} error(s), {warnings} warning(s)")
    })?;
    Ok(if errors == 0 { Answer::Yes } else { Answer::No })
}

fn severity(finding: &Finding) -> &'static str {
    if finding.is_error { "error" } else { "warning" }
}

fn document(inspection: &Inspection) -> Value {
    let entry = |finding: &Finding, severity: &str| {
        let Finding { rule, vehicle, message, spots, .. } = finding;
        json!({ "rule": rule, "vehicle": vehicle, "severity": severity, "message": message, "places": spots })
    };
    let vehicles =
        inspection.vehicles.iter().map(|VehicleFiles { vehicle, small_ones, .. }| {
            json!({
                "name": vehicle.name,
                "map": vehicle.map.name,
                "base_level": vehicle.base_level,
                "spawn_points": vehicle.map.spawn_points,
                "areas": small_ones.as_ref().map(|graph| graph.points().count()),
                "links": small_ones.as_ref().map(|graph| graph.links().count()),
            })
        });
    json!({
        "world_size": inspection.world_size,
        "vehicles": Vec::from_iter(vehicles),
        "findings": Vec::from_iter(inspection.findings.iter().map(|finding| entry(finding, severity(finding)))),
        "notes": Vec::from_iter(inspection.notes.iter().map(|note| entry(note, "note"))),
    })
}

fn write(
    outputs: &Outputs,
    output: &Path,
    name: &str,
    folder: &LevelFolder,
    (inspection, document): (&Inspection, &Value),
) -> Result<()> {
    let backdrop = Backdrop::of(folder);
    let charts =
        Vec::from_iter(inspection.vehicles.iter().map(|files| Chart::of(&backdrop, files)));
    let page = |out: &mut Writer| report::write_pathmaps(out, name, document, &backdrop, &charts);
    let picture = |out: &mut Writer, files: &VehicleFiles, chart: &Chart| {
        let errors = inspection.findings.iter().filter(|finding| {
            finding.is_error && finding.vehicle.as_ref() == Some(&files.vehicle.name)
        });
        let faults = Vec::from_iter(errors.flat_map(|finding| finding.spots.iter().copied()));
        chart.write_faults(out, &faults, &files.vehicle.map.spawn_points)
    };
    let mut drawn = inspection
        .vehicles
        .iter()
        .zip(&charts)
        .filter_map(|(files, chart)| Some((files, chart.as_ref()?)));
    match output.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "html" => outputs.write(output, page),
        Some(extension) if extension == "png" => {
            let (files, chart) = drawn.next().context("there is no search map to draw")?;
            outputs.write(output, |out| picture(out, files, chart))
        }
        _ => {
            let set = FileSet::open(output, &[])?;
            let mut staged = vec![set.stage(&outputs.create(&output.join("report.html"))?, page)?];
            for (files, chart) in drawn {
                let place = outputs.create(&output.join(format!("{}.png", files.vehicle.name)))?;
                staged.push(set.stage(&place, |out| picture(out, files, chart))?);
            }
            set.commit(staged)
        }
    }
}
