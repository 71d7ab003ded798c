//! A tile as its tileset describes it, and the label that it shares with layers and objects.

use super::{document::Tileset, properties::Properties};
use crate::plan::{Figure, Point};
use std::rc::Rc;

/// What an author can say about a layer, a tile or an object. Only a layer's name counts.
#[derive(Default)]
pub(super) struct Label {
    pub name: String,
    pub class: String,
    pub properties: Properties,
}

/// What all copies of one tile share.
pub(super) struct TileKind {
    pub label: Label,
    /// Of its picture, in pixels.
    pub size: Point,
    /// Its collision shapes, or else its whole picture, from the picture's top left corner.
    pub figures: Vec<Figure>,
    pub has_shapes: bool,
    /// It is walkable by its own word or its class's, and not by its tileset's.
    pub is_bridge: bool,
    pub tileset: Rc<Tileset>,
}
