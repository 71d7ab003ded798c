//! `report.html`: one page that holds its style, script and data, and fetches nothing.

mod packing;

use crate::{
    json::{self, Streamed},
    picture::palette,
};
use anyhow::Result;
use defilade::{Analysis, Shape, Terrain};
use packing::{Prediction, write_json, write_numbers};
use serde_json::json;
use std::io::Write;

const PAGE: &str = include_str!("assets/page.html");
const STYLE: &str = include_str!("assets/style.css");
/// One scope, in this order.
const SCRIPTS: [&str; 7] = [
    include_str!("assets/data.js"),
    include_str!("assets/layers.js"),
    include_str!("assets/marks.js"),
    include_str!("assets/map-view.js"),
    include_str!("assets/probe.js"),
    include_str!("assets/choke-table.js"),
    include_str!("assets/report.js"),
];

pub fn write(
    mut out: impl Write,
    name: &str,
    terrain: &Terrain,
    analysis: &Analysis,
) -> Result<()> {
    // Only the template is searched for its slots, so a name that looks like one stays a name.
    for (place, part) in PAGE.split('§').enumerate() {
        match (place % 2, part) {
            (0, text) => out.write_all(text.as_bytes())?,
            (_, "name") => html_escape::encode_text_to_writer(name, &mut out)?,
            (_, "style") => out.write_all(STYLE.as_bytes())?,
            (_, "script") => write_script(&mut out)?,
            (_, "data") => write_data(&mut out, terrain, analysis)?,
            (_, slot) => unreachable!("the page has no slot {slot}"),
        }
    }
    Ok(())
}

/// The files are modules for the linter's sake. In one page they need no imports.
fn write_script(out: &mut impl Write) -> Result<()> {
    let lines = SCRIPTS.iter().flat_map(|script| script.lines());
    for line in lines.filter(|line| !line.starts_with("import ")) {
        writeln!(out, "{line}")?;
    }
    Ok(())
}

fn write_data(out: &mut impl Write, terrain: &Terrain, analysis: &Analysis) -> Result<()> {
    let (size, partition) = (terrain.size(), analysis.partition());
    let shapes = Shape::ALL.iter().map(|shape| shape.name()).zip(palette::SHAPES);
    let level = json!({
        "width": size.width(),
        "height": size.height(),
        "cellSize": json::number(terrain.cell_size()),
        "options": json::options(analysis),
        "routes": analysis.traffic().route_count(),
        "startPoints": json::cells(terrain.start_points()),
        "palette": {
            "kinds": palette::KINDS,
            "regions": palette::REGIONS,
            "shapes": Vec::from_iter(shapes),
            "ramp": palette::ramp_steps(),
            "route": palette::ROUTE,
            "choke": palette::CHOKE,
            "critical": palette::CRITICAL_CHOKE,
            "start": palette::START_POINT,
        },
    });
    write_json(out, "level", &level)?;
    let chokes = Streamed(|| partition.chokes().iter().map(|choke| json::choke(analysis, choke)));
    write_json(out, "chokes", &chokes)?;

    let areas = partition.regions().iter().map(|region| region.cell_count() as u32);
    write_numbers(out, "region-cells", Prediction::Zero, std::iter::once(0).chain(areas))?;
    let colours = palette::region_colours(partition).into_iter().map(u32::from);
    write_numbers(out, "region-colours", Prediction::Zero, colours)?;
    let kinds = size.cells().map(|cell| palette::kind(terrain, cell).into());
    write_numbers(out, "kinds", Prediction::Zero, kinds)?;
    let shapes = analysis.shapes().values().iter().map(|&shape| shape as u32);
    write_numbers(out, "shapes", Prediction::Zero, shapes)?;
    for (id, prediction, layer) in [
        ("labels", Prediction::Same, partition.labels()),
        ("routes", Prediction::Zero, analysis.traffic().cell_counts()),
        ("squared-clearance", Prediction::SameStep, analysis.clearance().squared_cells()),
    ] {
        write_numbers(out, id, prediction, layer.values().iter().copied())?;
    }
    Ok(())
}
