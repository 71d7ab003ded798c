//! Where Tiled draws an object or a tile, and so where their collision shapes are.

use super::{
    document::{Object, Vector},
    tile_kind::TileKind,
};
use crate::plan::{Figure, Point, Projection};
use defilade_core::TileShape;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
/// Swaps x and y, before the other two.
const FLIP_DIAGONAL: u32 = 1 << 29;
/// In a map of hexagons this turns a tile by 120°, and the one before by 60°. It can be left set in others.
const TURN_TWICE: u32 = 1 << 28;
pub(super) const FLIP_BITS: u32 = 0xf << 28;

/// The figure of an object that is not a tile. A point and a text have none.
pub(super) fn outline(object: &Object) -> Option<Figure> {
    let size = [object.width, object.height].map(|side| side.unwrap_or(0.0));
    let corner = size.map(|side| side.min(0.0));
    let size = size.map(f64::abs);
    let through =
        |points: &[Vector]| Figure::polygon(points.iter().map(|at| [at.x, at.y]).collect());
    let figure = match object {
        Object { polygon: Some(points), .. } => through(points),
        Object { polyline: Some(points), .. } => Figure { is_closed: false, ..through(points) },
        _ if object.point || object.text.is_some() || size == [0.0; 2] => return None,
        _ if object.ellipse => Figure::rounded(size, size.map(|side| side / 2.0)).moved(corner),
        _ if object.capsule => Figure::rounded(size, [size[0].min(size[1]) / 2.0; 2]).moved(corner),
        _ => Figure::rectangle(size).moved(corner),
    };
    (figure.points.len() > 1).then(|| place(figure, object))
}

/// The figures of a tile in a layer, from the top left corner of its place. A picture stands on the
/// bottom left corner, so a large one reaches up and right.
pub(super) fn tile_in_layer(tile: &TileKind, gid: u32, grid: Point) -> Vec<Figure> {
    let size = if tile.tileset.tilerendersize == "grid" { grid } else { tile.size };
    drawn(tile, gid, size).map(|figure| figure.moved([0.0, grid[1]])).collect()
}

/// On the screen, for an object whose numbers run along the sides of diamonds of some size, from the top of one.
pub(super) fn isometric_outline(
    object: &Object,
    [width, height]: Point,
    top: Point,
) -> Option<Figure> {
    let on_screen = |[x, y]: Point| [(x - y) * width / height / 2.0, (x + y) / 2.0];
    let unplaced = outline(&Object { x: 0.0, y: 0.0, rotation: None, ..object.clone() })?;
    let turned = unplaced.mapped(on_screen).rotated(object.rotation.unwrap_or(0.0));
    Some(turned.moved(on_screen([object.x, object.y])).moved(top))
}

/// As [`tile_in_layer`], on the ground. A picture rises from its tile, so with no shapes that tile is all that it covers.
pub(super) fn tile_on_ground(
    tile: &TileKind,
    gid: u32,
    projection: &Projection,
    offset: Point,
) -> Vec<Figure> {
    if !tile.has_shapes {
        return vec![projection.whole_tile(offset)];
    }
    let size = projection.tiling.size();
    let turns = if projection.has_hexagons() { gid & (FLIP_DIAGONAL | TURN_TWICE) } else { 0 };
    let degrees =
        60.0 * f64::from(turns & FLIP_DIAGONAL != 0) + 120.0 * f64::from(turns & TURN_TWICE != 0);
    let middle = size.map(|side| side / 2.0);
    let turned = |figure: Figure| figure.moved(middle.map(|at| -at)).rotated(degrees).moved(middle);
    let figures = tile_in_layer(tile, gid & !turns, size).into_iter().map(turned);
    figures.map(|figure| projection.stamp(figure.moved(offset))).collect()
}

/// An object's figures and its position, on the ground. Its layer is moved by `offset` on the screen.
pub(super) fn object_on_ground(
    object: &Object,
    tile: Option<&TileKind>,
    projection: Option<&Projection>,
    offset: Point,
) -> (Vec<Figure>, Point) {
    let isometric = projection.filter(|projection| projection.tiling.shape() == TileShape::Diamond);
    let [x, y] = isometric
        .map_or([object.x, object.y], |projection| projection.on_screen([object.x, object.y]));
    let figures = match (tile, isometric) {
        (Some(tile), Some(_)) => tile_as_object(tile, &Object { x, y, ..object.clone() }, "bottom"),
        (Some(tile), None) => tile_as_object(tile, object, "bottomleft"),
        (None, Some(projection)) => Vec::from_iter(isometric_outline(
            object,
            projection.tiling.size(),
            projection.on_screen([0.0; 2]),
        )),
        (None, None) => Vec::from_iter(outline(object)),
    };
    let figures = figures.into_iter().map(|figure| figure.moved(offset));
    let position = [x + offset[0], y + offset[1]];
    let Some(projection) = projection else { return (figures.collect(), position) };
    let on_ground = |figure: Figure| {
        if tile.is_none_or(|tile| tile.has_shapes) {
            return figure.mapped(|at| projection.on_ground(at));
        }
        let picture = figure.bounds();
        let foot = [picture.centre()[0], picture.high[1] - projection.tiling.size()[1] / 2.0];
        projection
            .whole_tile([0.0; 2])
            .moved(projection.tile().map(|side| -side / 2.0))
            .moved(projection.on_ground(foot))
    };
    (figures.map(on_ground).collect(), projection.on_ground(position))
}

/// `alignment` holds unless the tileset has its own.
fn tile_as_object(tile: &TileKind, object: &Object, alignment: &str) -> Vec<Figure> {
    let side = |stated: Option<f64>, of_tile| stated.filter(|&side| side != 0.0).unwrap_or(of_tile);
    let size = [side(object.width, tile.size[0]), side(object.height, tile.size[1])];
    let own = tile.tileset.objectalignment.as_str();
    // The object's position, in shares of its size from the bottom left corner.
    let [right, up] = match if ["", "unspecified"].contains(&own) { alignment } else { own } {
        "topleft" => [0.0, 1.0],
        "top" => [0.5, 1.0],
        "topright" => [1.0, 1.0],
        "left" => [0.0, 0.5],
        "center" => [0.5, 0.5],
        "right" => [1.0, 0.5],
        "bottom" => [0.5, 0.0],
        "bottomright" => [1.0, 0.0],
        _ => [0.0, 0.0],
    };
    let figures = drawn(tile, object.gid.unwrap_or(0), size);
    figures.map(|figure| place(figure.moved([-right * size[0], up * size[1]]), object)).collect()
}

fn place(figure: Figure, object: &Object) -> Figure {
    figure.rotated(object.rotation.unwrap_or(0.0)).moved([object.x, object.y])
}

/// A tile's figures, flipped and scaled to a frame whose bottom left corner is 0,0.
fn drawn(tile: &TileKind, gid: u32, frame: Point) -> impl Iterator<Item = Figure> {
    let mut scale = [frame[0] / tile.size[0], frame[1] / tile.size[1]];
    if tile.tileset.fillmode == "preserve-aspect-fit" {
        scale = [scale[0].min(scale[1]); 2];
    }
    let size = [tile.size[0] * scale[0], tile.size[1] * scale[1]];
    let offset = tile.tileset.tileoffset;
    let left = offset.x * scale[0] + (frame[0] - size[0]) / 2.0;
    let bottom = offset.y * scale[1] - (frame[1] - size[1]) / 2.0;
    let turn = move |[x, y]: Point| if gid & FLIP_DIAGONAL == 0 { [x, y] } else { [y, x] };
    let [width, height] = turn(size);
    tile.figures.iter().map(move |figure| {
        figure.clone().mapped(|[x, y]| {
            let [x, y] = turn([x * scale[0], y * scale[1]]);
            let x = if gid & FLIP_X == 0 { x } else { width - x };
            let y = if gid & FLIP_Y == 0 { y } else { height - y };
            [left + x, bottom - height + y]
        })
    })
}
