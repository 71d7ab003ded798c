//! The report of `bf1942 inspect`.

use super::{
    fill,
    modules::{Module, modules},
    packing::{Prediction, write_json, write_numbers},
};
use crate::picture::{
    palette,
    pathmaps::{Backdrop, CLASSES, Chart, GRID, LINK},
};
use anyhow::Result;
use serde_json::{Value, json};
use std::io::Write;

const PAGE: &str = include_str!("assets/pathmaps.html");
const SCRIPTS: &[Module] = modules!("report": "pathmap-chart.js", "pathmaps.js");

/// `inspection` is the command's JSON, and `charts` has an entry for each of its vehicles.
pub fn write_pathmaps(
    out: impl Write,
    name: &str,
    inspection: &Value,
    backdrop: &Backdrop,
    charts: &[Option<Chart>],
) -> Result<()> {
    fill(out, PAGE, name, SCRIPTS, |out| {
        write_json(out, "inspection", inspection)?;
        let meshes = charts.iter().map(|chart| {
            chart.as_ref().map(|chart| {
                let points = chart.points().map(|(area, point)| {
                    json!([
                        point[0],
                        point[1],
                        area.number,
                        chart.small_ones.is_some_and(|graph| graph.is_crowded(area.tile))
                    ])
                });
                json!({ "points": Vec::from_iter(points), "links": Vec::from_iter(chart.links()) })
            })
        });
        let drawing = json!({
            "meshes": Vec::from_iter(meshes),
            "spacing": backdrop.spacing,
            "classes": CLASSES,
            "palette": { "link": LINK, "grid": GRID, "spawn": palette::START_POINT, "error": palette::CRITICAL_CHOKE, "warning": palette::CHOKE },
        });
        write_json(out, "drawing", &drawing)?;
        let colours = backdrop
            .colours
            .values()
            .iter()
            .map(|&[red, green, blue]| u32::from_le_bytes([red, green, blue, 0]));
        write_numbers(out, "backdrop", Prediction::Same, colours)?;
        for (number, chart) in
            charts.iter().enumerate().filter_map(|(number, chart)| Some((number, chart.as_ref()?)))
        {
            let classes =
                chart.map.free_cells().size().cells().map(|pixel| chart.class(pixel).into());
            write_numbers(out, &format!("classes-{number}"), Prediction::Zero, classes)?;
        }
        Ok(())
    })
}
