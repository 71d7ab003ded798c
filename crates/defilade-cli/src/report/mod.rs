//! `report.html`: one page that holds its style, script and data, and fetches nothing.
//!
//! It has every layer, in 3D too if the level is, with a hover probe, what was baked, the review's findings (up to 50
//! for each rule) and a sortable table of chokes. It has no View or Peek layer if an edit has cleared cells of a
//! mesh. On a level of more than 600² cells, the range of those layers starts at 300 cells.

pub mod baking;
pub mod kinds;
pub mod model;
pub mod modules;
mod packing;
mod pathmaps;
mod scenery;

pub use pathmaps::write_pathmaps;
pub use scenery::Blockers;

use crate::{
    json::{self, Streamed},
    picture::palette,
};
use anyhow::Result;
use defilade::{
    Analysis, BlockedBy, Cell, Choke, Cover, CoverRing, Layer, Shape, Storeys, Terrain, World,
};
use model::{Model, Recipe};
use modules::{Module, modules};
use packing::{Prediction, write_json, write_numbers};
use serde_json::{Value, json};
use std::io::Write;

/// In millimetres; above any ground and eye together.
const UNBOUNDED: i32 = 1_000_000_000;
const PAGE: &str = include_str!("assets/page.html");
const HEAD: &str = include_str!("assets/head.html");
const MAP: &str = include_str!("assets/map.html");
const STYLE: &str = include_str!("assets/style.css");
const SCRIPTS: &[Module] =
    modules!("report": "sight-layers.js", "triangles.js", "sight.js", "report.js");

/// What a report shows.
pub struct Contents<'a> {
    pub name: &'a str,
    pub world: &'a World,
    pub recipe: Option<&'a Recipe>,
    pub analysis: &'a Analysis,
    pub blockers: &'a Blockers,
    pub cover: &'a Layer<CoverRing>,
    pub findings: &'a Value,
}

pub fn write(out: impl Write, contents: &Contents) -> Result<()> {
    let &Contents { name, world, recipe, analysis, blockers, cover, findings } = contents;
    let terrain = world.terrain();
    let model = Model::of(world.level(), recipe);
    let for_space = if model.is_some() { modules::SPACE } else { &[] };
    fill(out, PAGE, name, &[for_space, modules::ANALYSIS, SCRIPTS].concat(), |out| {
        write_json(out, "findings", findings)?;
        write_json(out, "baking", &baking::summary(world, recipe))?;
        write_data(out, world, analysis)?;
        scenery::write(out, terrain, blockers)?;
        model::write(out, model.as_ref())?;
        if model.is_some() {
            let reasons = terrain.size().cells().map(|cell| world.blocked_by(cell) as u32);
            write_numbers(out, "reasons", Prediction::Zero, reasons)?;
        }
        write_sight(out, terrain, analysis, blockers, cover)
    })
}

/// A page with the report's style and drawing code, which may ask the server that it came from.
pub fn write_live_page(out: impl Write, page: &str, name: &str, scripts: &[Module]) -> Result<()> {
    let head = HEAD.replace("default-src 'none';", "default-src 'none'; connect-src 'self';");
    let scripts = [modules::SPACE, modules::ANALYSIS, scripts].concat();
    fill(out, &page.replace("§head§", &head), name, &scripts, |_| Ok(()))
}

fn fill<W: Write>(
    mut out: W,
    page: &str,
    name: &str,
    scripts: &[Module],
    write_data: impl Fn(&mut W) -> Result<()>,
) -> Result<()> {
    // Only the template is searched for its slots, so a name that looks like one stays a name.
    for (place, part) in page.replace("§head§", HEAD).split('§').enumerate() {
        match (place % 2, part) {
            (0, text) => out.write_all(text.as_bytes())?,
            (_, "name") => html_escape::encode_text_to_writer(name, &mut out)?,
            (_, "style") => out.write_all(STYLE.as_bytes())?,
            (_, "map") => out.write_all(MAP.as_bytes())?,
            (_, "script") => modules::write(&mut out, scripts)?,
            (_, "data") => write_data(&mut out)?,
            (_, slot) => unreachable!("the page has no slot {slot}"),
        }
    }
    Ok(())
}

pub fn palette(terrain: &Terrain) -> Value {
    let shapes = Shape::ALL.iter().map(|shape| shape.name()).zip(palette::SHAPES);
    json!({
        "kinds": kinds::entries(terrain),
        "regions": palette::REGIONS,
        "shapes": Vec::from_iter(shapes),
        "ramp": palette::ramp_steps(),
        "route": palette::ROUTE,
        "choke": palette::CHOKE,
        "critical": palette::CRITICAL_CHOKE,
        "start": palette::START_POINT,
        "post": palette::WATCH_POST,
        "ambush": palette::AMBUSH,
        "observer": palette::OBSERVER,
        "seen": palette::SEEN,
        "peek": palette::PEEK,
        "hidden": palette::HIDDEN,
        "cover": palette::COVER,
        "reasons": Vec::from_iter(BlockedBy::ALL.iter().map(|reason| reason.name())),
    })
}

/// For `storeys.js`: each band of rows above storey 0 as its storey, its first y and its number of rows.
pub fn bands(storeys: &Storeys) -> Value {
    Value::from_iter(
        storeys.bands().iter().map(|band| json!([band.storey, band.rows.start, band.rows.len()])),
    )
}

fn write_data(out: &mut impl Write, world: &World, analysis: &Analysis) -> Result<()> {
    let terrain = world.terrain();
    let size = terrain.size();
    let partition = analysis.partition();
    let level = json!({
        "width": size.width(),
        "height": terrain.storeys().plan().height(),
        "bands": bands(terrain.storeys()),
        "cellSize": json::number(terrain.cell_size()),
        "options": json::options(analysis),
        "routes": analysis.traffic().route_count(),
        "exposure": json::exposure(analysis.exposure()),
        "hasHeights": !terrain.is_plain(),
        "startPoints": json::cells(terrain.storeys(), terrain.start_points()),
        "links": baking::links(world),
        "doors": baking::doors(world),
        "walls": model::painted_walls(terrain),
        "palette": self::palette(terrain),
    });
    write_json(out, "level", &level)?;
    let chokes = Streamed(|| partition.chokes().iter().map(|choke| json::choke(analysis, choke)));
    write_json(out, "chokes", &chokes)?;

    let areas = partition.regions().iter().map(|region| region.cell_count() as u32);
    write_numbers(out, "region-cells", Prediction::Zero, std::iter::once(0).chain(areas))?;
    let colours = palette::region_colours(partition).into_iter().map(u32::from);
    write_numbers(out, "region-colours", Prediction::Zero, colours)?;
    let kinds = size.cells().map(|cell| kinds::of(world, cell).into());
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

/// The page works out views itself, so it gets the heights too, in millimetres as sight rounds them.
fn write_sight(
    out: &mut impl Write,
    terrain: &Terrain,
    analysis: &Analysis,
    blockers: &Blockers,
    cover: &Layer<CoverRing>,
) -> Result<()> {
    write_numbers(
        out,
        "exposure",
        Prediction::Same,
        analysis.exposure().counts().values().iter().copied(),
    )?;
    write_numbers(
        out,
        "cover",
        Prediction::Zero,
        cover.values().iter().map(|ring| ring.to_bits().into()),
    )?;
    write_numbers(
        out,
        "watch",
        Prediction::Zero,
        analysis.partition().chokes().iter().flat_map(|choke| watch_numbers(analysis, choke)),
    )?;
    if !terrain.is_plain() {
        let millimetres =
            |metres: f32| ((f64::from(metres) * 1000.0).round() as i32).min(UNBOUNDED) as u32;
        let ground = if matches!(blockers, Blockers::Cells) {
            Terrain::ground_height
        } else {
            Terrain::ground_for_sight
        };
        let cells = || terrain.size().cells();
        write_numbers(
            out,
            "ground",
            Prediction::Same,
            cells().filter_map(|cell| ground(terrain, cell)).map(millimetres),
        )?;
        let tiles = cells().filter_map(|cell| terrain.tile(cell));
        write_numbers(
            out,
            "blockers",
            Prediction::Same,
            tiles.map(|tile| millimetres(tile.blocker_height)),
        )?;
    }
    Ok(())
}

/// The numbers of posts and of ambushes, and then each as its offset from the choke, its cover and
/// its own figures. As JSON, those of a noisy level would be more than a browser can hold.
fn watch_numbers<'a>(analysis: &'a Analysis, choke: &'a Choke) -> impl Iterator<Item = u32> + 'a {
    let posts = analysis.watch().posts(choke.id());
    let ambushes = analysis.watch().ambushes(choke.id());
    let counts = [posts.len() as u32, ambushes.len() as u32];
    let spot = |cell: Cell, cover: Cover| {
        [(cell.x - choke.cell().x) as u32, (cell.y - choke.cell().y) as u32, cover as u32]
    };
    let hundredths = |value: f32| (100.0 * value).round() as u32;
    let cell_size = analysis.clearance().cell_size();
    let posts = posts.flat_map(move |post| {
        spot(post.cell, post.cover).into_iter().chain([post.share, post.score].map(hundredths))
    });
    let ambushes = ambushes.flat_map(move |ambush| {
        spot(ambush.cell, ambush.cover).into_iter().chain([hundredths(ambush.distance / cell_size)])
    });
    counts.into_iter().chain(posts).chain(ambushes)
}
