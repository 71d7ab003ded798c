//! What is said about new sets: warnings, the summary and the JSON.

use super::{
    beside::{GUIDE, PAINT},
    target::Written,
    whole_level::WholeLevel,
};
use crate::{json, output, stopwatch::Stopwatch};
use anyhow::Result;
use defilade::bf1942::{Dropped, PathSet, SearchMap};
use defilade_formats::bf1942::Vehicle;
use serde_json::json;
use std::path::Path;

const CUTS_LISTED: usize = 5;

pub struct Made {
    pub vehicle: Vehicle,
    pub set: PathSet,
    pub dropped: Dropped,
    /// Square metres in which kept paint overrules the bake.
    pub painted_area: usize,
}

pub fn levels(set: &PathSet) -> [u32; 2] {
    [set.maps().first(), set.maps().last()].map(|map| map.map_or(0, SearchMap::level))
}

/// The warnings about a new set.
pub fn remarks(vehicle: &Vehicle, set: &PathSet, dropped: &Dropped) -> Vec<String> {
    let mut remarks = Vec::new();
    let top = levels(set)[1];
    if set.small_ones().points().next().is_none() {
        remarks.push(
            "no ground is free; in a painted map black is free, in a mask it blocks, and a boat needs water of its depth"
                .to_owned(),
        );
    }
    if top < *vehicle.map.levels.end() {
        remarks.push(format!("levels above {top} would be less than a tile, and are left out; a script must not ask for them"));
    }
    if !dropped.cuts.is_empty() {
        let places = dropped.cuts.iter().take(CUTS_LISTED).map(|[x, z]| format!("{x},{z}"));
        let more = if dropped.cuts.len() > CUTS_LISTED { " and more" } else { "" };
        remarks.push(format!(
            "dropping a tile's fifth area cuts {} route(s), at {}{more}; join or block some of the areas in that 64 m tile",
            dropped.cuts.len(),
            Vec::from_iter(places).join(" and ")
        ));
    }
    remarks.into_iter().map(|remark| format!("{}: {remark}", vehicle.name)).collect()
}

pub fn print_json(
    made: &[Made],
    level: Option<&WholeLevel>,
    written: &Written,
    warnings: &[String],
    stopwatch: &Stopwatch,
) -> Result<()> {
    let vehicles = made.iter().map(|Made { vehicle, set, dropped, painted_area }| {
        json!({
            "name": vehicle.name,
            "map": vehicle.map.name,
            "levels": levels(set),
            "free": set.base_map().free_cells().count(),
            "areas": set.small_ones().points().count(),
            "links": set.small_ones().links().count(),
            "dropped": dropped.count,
            "cuts": dropped.cuts,
            "painted": painted_area,
        })
    });
    let document = json!({
        "world_size": made.first().map(|made| made.set.base_map().world_size()),
        "vehicles": Vec::from_iter(vehicles),
        "objects": level.map(|level| level.census().document()),
        "guide": level.map(|level| level.beside.new_path(GUIDE).to_string_lossy().into_owned()),
        "paint": level.map(|level| level.beside.path(PAINT).to_string_lossy().into_owned()),
        "files": Vec::from_iter(written.files.iter().map(|path| path.to_string_lossy())),
        "backup": written.backup.as_deref().map(Path::to_string_lossy),
        "warnings": warnings,
        "timings_ms": stopwatch.timings_ms(),
    });
    output::print(|out| json::write(out, &document))
}

pub fn print_summary(
    made: &[Made],
    level: Option<&WholeLevel>,
    written: &Written,
    script: Option<&Path>,
) -> Result<()> {
    output::print(|out| {
        for Made { vehicle, set, dropped, painted_area } in made {
            let free = set.base_map().free_cells();
            let [lowest, highest] = levels(set);
            writeln!(
                out,
                "{}: {} levels {lowest} to {highest} of {} m, {:.1}% free, {} areas ({} dropped), {} links",
                vehicle.name,
                vehicle.map.name,
                set.base_map().world_size(),
                100.0 * free.count() as f64 / free.size().cell_count() as f64,
                set.small_ones().points().count(),
                dropped.count,
                set.small_ones().links().count()
            )?;
            if *painted_area > 0 {
                writeln!(out, "  {painted_area} m² of paint are kept; --fresh drops them")?;
            }
        }
        if let Some(level) = level {
            writeln!(out, "{}", level.census().line())?;
            let [guide, paint] = [level.beside.new_path(GUIDE), level.beside.path(PAINT)];
            let [blocked, freed] = level.painted_areas();
            writeln!(out, "{} shows the level", guide.display())?;
            writeln!(
                out,
                "{} blocks {blocked} m² with white, and frees {freed} m² with black",
                paint.display()
            )?;
        }
        writeln!(out, "the files are in {}", written.place.display())?;
        let backup = written.backup.as_deref();
        script.map_or(Ok(()), |script| writeln!(out, "wrote {}", script.display()))?;
        backup.map_or(Ok(()), |backup| writeln!(out, "the old ones are in {}", backup.display()))
    })
}
