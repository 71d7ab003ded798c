//! Orthogonal maps from the Tiled editor, in XML or JSON.
//!
//! Both spellings are read into one [`document`], so they cannot differ after that.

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
mod xml;

use crate::{
    Error, Result, TileOptions,
    plan::{Bounds, Plan, source},
};
use defilade_core::Size;
use document::Map;
use element::Element;
use library::Library;
use serde::de::DeserializeOwned;
use std::path::Path;
use survey::Survey;

/// `folder` is where the map's tilesets and templates are looked for.
pub(crate) fn parse(text: &str, folder: Option<&Path>, options: &TileOptions) -> Result<Plan> {
    let mut map = read_either(text, xml::map)?;
    let mut plan = blank_plan(&map)?;
    if options.level.is_some() {
        plan.warnings.push("a Tiled map is one level, so `--level` does nothing".to_owned());
    }
    let layers = layers::flatten(&mut map)?;
    let library = Library::new(map.tilesets, folder, plan.tile);
    let mut survey = Survey::new(plan, library, &options.collision, map.infinite);
    layers.into_iter().try_for_each(|layer| survey.add_layer(layer))?;
    survey.into_plan()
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
    if map.orientation != "orthogonal" {
        return Err(Error::new(format!(
            "this map's orientation is {:?}, but only orthogonal maps can be read; export what \
             blocks as an image or a CSV grid",
            map.orientation
        )));
    }
    let tile = [map.tilewidth, map.tileheight].map(f64::from);
    if tile.contains(&0.0) {
        return Err(Error::new("this map's tiles have no size; set Tile Width and Tile Height"));
    }
    if !map.infinite {
        Size::new(map.width, map.height)?;
    }
    let size = [map.width as f64 * tile[0], map.height as f64 * tile[1]];
    Ok(Plan { bounds: Bounds::new([0.0; 2], size), tile, ..Plan::default() })
}
