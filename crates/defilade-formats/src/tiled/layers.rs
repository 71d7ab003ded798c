//! A map's tree of layers as a list, with the tiles unpacked and what groups hand down applied.

use super::{
    classes::Classes,
    document::{Chunk, Layer, Map, Object},
    tile_kind::Label,
};
use crate::{
    Error, Result,
    plan::{Patch, Plan, Point, TileCount, source::within},
};
use std::{mem::take, rc::Rc};

/// The most groups around a layer.
const MAX_DEPTH: usize = 32;

/// A layer or a group, without the layers in it.
#[derive(Default)]
pub(super) struct FlatLayer {
    /// Its own label, then those of its groups from the inside out.
    pub labels: Vec<Rc<Label>>,
    pub offset: Point,
    /// Hidden, or scrolling at another speed than the map.
    pub is_backstage: bool,
    pub patches: Vec<Patch>,
    pub objects: Vec<Object>,
}

impl FlatLayer {
    pub(super) fn name(&self) -> &str {
        &self.labels[0].name
    }
}

pub(super) fn check_depth(name: &str, depth: usize) -> Result<()> {
    if depth <= MAX_DEPTH {
        return Ok(());
    }
    Err(Error::new(format!("layer {name:?} is inside more than {MAX_DEPTH} groups; ungroup some")))
}

/// Takes the layers out of a map.
pub(super) fn flatten(
    map: &mut Map,
    plan: &Plan,
    classes: &Classes,
    tiles: &mut TileCount,
) -> Result<Vec<FlatLayer>> {
    let mut layers = take(&mut map.layers);
    layers.iter_mut().try_for_each(|layer| measure(layer, map, 0, tiles))?;
    let mut flat = Vec::new();
    for layer in layers {
        unpack(layer, &FlatLayer::default(), (plan, classes), &mut flat)?;
    }
    Ok(flat)
}

/// Puts all tiles in chunks, and checks the limits before anything is unpacked.
fn measure(layer: &mut Layer, map: &Map, depth: usize, tiles: &mut TileCount) -> Result<()> {
    check_depth(&layer.name, depth)?;
    // An empty layer of an infinite map may have an empty list in place of chunks.
    if let Some(data) = layer.data.take().filter(|data| !(map.infinite && data.is_empty())) {
        let (width, height) =
            (layer.width.unwrap_or(map.width), layer.height.unwrap_or(map.height));
        layer.chunks.push(Chunk { x: 0, y: 0, width, height, data });
    }
    if layer.kind == "tilelayer" && layer.chunks.is_empty() && !map.infinite {
        let name = &layer.name;
        return Err(Error::new(format!(
            "layer {name:?} has no tile data; save the map again from Tiled"
        )));
    }
    let counted = layer.chunks.iter().try_for_each(|chunk| tiles.add(chunk.width, chunk.height));
    counted.map_err(within(format_args!("layer {:?}", layer.name)))?;
    layer.layers.iter_mut().try_for_each(|inner| measure(inner, map, depth + 1, tiles))
}

fn unpack(
    mut layer: Layer,
    group: &FlatLayer,
    (plan, classes): (&Plan, &Classes),
    flat: &mut Vec<FlatLayer>,
) -> Result<()> {
    let offset = [group.offset[0] + layer.offsetx, group.offset[1] + layer.offsety];
    // Under a projection a patch's corner only counts tiles, and their figures take the offset.
    let shift = if plan.projection.is_some() { [0.0; 2] } else { offset };
    let patches = layer.chunks.into_iter().map(|Chunk { x, y, width, height, data }| {
        let values = data.decode(&layer.encoding, &layer.compression, width * height);
        let values = values.map_err(|error| match (x, y) {
            (0, 0) => within(format!("layer {:?}", layer.name))(error),
            _ => within(format!("layer {:?}, chunk {x},{y}", layer.name))(error),
        })?;
        let corner = [
            shift[0] + (layer.x + f64::from(x)) * plan.tile[0],
            shift[1] + (layer.y + f64::from(y)) * plan.tile[1],
        ];
        Ok(Patch { corner, columns: width, values })
    });
    let patches = patches.collect::<Result<_>>()?;
    let drifts = [layer.parallaxx, layer.parallaxy].iter().flatten().any(|&speed| speed != 1.0);
    classes.complete(&layer.class, &mut layer.properties);
    let label =
        Rc::new(Label { name: layer.name, class: layer.class, properties: layer.properties });
    let flattened = FlatLayer {
        labels: [&[label], &group.labels[..]].concat(),
        offset,
        is_backstage: group.is_backstage || layer.visible == Some(false) || drifts,
        patches,
        objects: layer.objects,
    };
    layer
        .layers
        .into_iter()
        .try_for_each(|inner| unpack(inner, &flattened, (plan, classes), flat))?;
    flat.push(flattened);
    Ok(())
}
