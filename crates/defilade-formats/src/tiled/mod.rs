//! Maps from the Tiled editor, in XML or JSON.
//!
//! Both spellings are read into one [`document`], so they cannot differ after that.
//!
//! Layers may be XML, CSV, or base64 with no compression, zlib, gzip or zstd. Tilesets and templates may be separate
//! files in either spelling, and a tileset that the map does not use is not needed. XML is read as UTF-8 or UTF-16,
//! whatever it declares. Offsets, flips, rotation, scale, object alignment and tiles larger than the grid apply to
//! collision shapes as Tiled draws them.
//!
//! A finite map's grid is the map. An infinite map's covers its painted tiles, its blocking objects and its start
//! points.

mod classes;
mod data;
mod document;
mod element;
mod layers;
mod library;
mod marks;
mod properties;
mod shapes;
mod survey;
mod tile_kind;
pub(crate) mod world;
mod xml;

use crate::{
    Error, Result, TileOptions,
    plan::{Bounds, Plan, Projection, TileCount, source},
};
use classes::Classes;
use defilade_core::{Size, Stagger, TileShape, Tiling};
use document::Map;
use element::Element;
use library::Library;
use marks::Candidates;
use serde::de::DeserializeOwned;
use std::path::Path;
use survey::Survey;

/// `folder` is where the map's tilesets and templates are looked for.
pub(crate) fn parse(text: &str, folder: Option<&Path>, options: &TileOptions) -> Result<Plan> {
    let (mut plan, candidates) =
        survey(text, folder, options, (&Classes::near(folder)?, &mut TileCount::default()))?;
    options.collision.iter().try_for_each(|pick| candidates.check(pick))?;
    if options.level.is_some() {
        plan.warnings.insert(0, "a Tiled map is one level, so `--level` does nothing".to_owned());
    }
    Ok(plan)
}

/// The maps of a world share the last argument.
fn survey(
    text: &str,
    folder: Option<&Path>,
    options: &TileOptions,
    (classes, tiles): (&Classes, &mut TileCount),
) -> Result<(Plan, Candidates)> {
    let mut map = read_either(text, xml::map)?;
    let plan = blank_plan(&map)?;
    let layers = layers::flatten(&mut map, &plan, classes, tiles)?;
    let library =
        Library::new(map.tilesets, folder, [map.tilewidth, map.tileheight].map(f64::from), classes);
    let mut survey = Survey::new(plan, library, &options.collision, map.infinite);
    layers.into_iter().try_for_each(|layer| survey.add_layer(layer))?;
    Ok(survey.into_plan())
}

/// By the text and not the extension, since maps, tilesets and templates mix the two freely.
fn read_either<T: DeserializeOwned>(text: &str, from_xml: fn(Element) -> Result<T>) -> Result<T> {
    match text.trim_start().chars().next() {
        Some('<') => element::with_root(text, from_xml),
        Some('{') => source::json(text, "Tiled"),
        _ => Err(Error::new("this starts as neither XML nor JSON; save it again from Tiled")),
    }
}

fn blank_plan(map: &Map) -> Result<Plan> {
    if map.tilewidth.min(map.tileheight) == 0 {
        return Err(Error::new("this map's tiles have no size; set Tile Width and Tile Height"));
    }
    if !map.infinite {
        Size::new(map.width, map.height)?;
    }
    let projection = tiling(map)?.map(Projection::new).transpose()?;
    let tile = projection
        .map_or([map.tilewidth, map.tileheight].map(f64::from), |projection| projection.tile());
    let size = [map.width as f64 * tile[0], map.height as f64 * tile[1]];
    Ok(Plan { bounds: Bounds::new([0.0; 2], size), tile, projection, ..Plan::default() })
}

/// `None` for rows and columns.
fn tiling(map: &Map) -> Result<Option<Tiling>> {
    let size = [map.tilewidth, map.tileheight];
    // Tiled shifts by whole pixels.
    let even = size.map(|side| (side & !1).max(2));
    let stagger = |side: u32| {
        let shifts_columns = map.staggeraxis == "x";
        let pitch =
            ((f64::from(even[usize::from(!shifts_columns)]) + f64::from(side)) / 2.0).floor();
        Stagger { shifts_columns, shifts_even: map.staggerindex == "even", pitch }
    };
    let (shape, size, left) = match map.orientation.as_str() {
        "orthogonal" => return Ok(None),
        "isometric" => {
            (TileShape::Diamond, size, (map.height as f64 - 1.0) * f64::from(map.tilewidth) / 2.0)
        }
        "staggered" => (TileShape::Staggered(stagger(0)), even, 0.0),
        "hexagonal" => (TileShape::Hexagon(stagger(map.hexsidelength)), even, 0.0),
        other => {
            return Err(Error::new(format!(
                "this map's orientation is {other:?}, but it must be orthogonal, isometric, staggered or hexagonal; \
                 export what blocks as an image or a CSV grid"
            )));
        }
    };
    Ok(Some(Tiling::new(shape, size.map(f64::from), [left, 0.0])?))
}
