//! Areas, links and doors as a designer gives them: in the level's own coordinates, or as objects.

use crate::{
    bake::Place,
    terrain::{DoorState, LinkKind, NamedArea},
};

/// What an [object](crate::Object) is beside its role.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Mark {
    /// The floors on it, if it is walk-on. If it is walk-through, those on which a body is in it.
    Area(NamedArea),
    /// A door, as it stands when it is shut. Objects that touch make one, and parts that do not make several.
    Door(DoorState),
    /// A link, whose ends are in the coordinates of its mesh.
    Link(LinkPlan),
}

/// An area within an outline.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AreaPlan {
    /// Its name and its cost.
    pub area: NamedArea,
    /// Three positions or more. It has the cells whose centres are inside.
    pub polygon: Vec<[f64; 2]>,
    /// Only the floors between two heights, in the level's units. Default `None`: every storey.
    pub band: Option<[f64; 2]>,
}

impl AreaPlan {
    /// On every storey.
    pub fn new(area: NamedArea, polygon: Vec<[f64; 2]>) -> Self {
        Self { area, polygon, band: None }
    }

    crate::options::with_methods! {
        with_band(band: Option<[f64; 2]>),
    }
}

/// A ladder, a lift or the like.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LinkPlan {
    /// How it is taken.
    pub kind: LinkKind,
    /// Where it starts and ends. Among meshes, each moves to the nearest floor within 1.5 m that no wall hides.
    /// An object's link may have none, and then leads from the foot of its mesh to the top, or down if it is a drop.
    pub ends: Option<[Place; 2]>,
    /// In metres of plain ground. Default `None`: the distance along the ground, and that in height.
    pub cost: Option<f32>,
    /// Default true, but for a drop.
    pub is_two_way: bool,
    /// A number of the game's own. Default 0.
    pub tag: u32,
}

impl LinkPlan {
    /// Between two places.
    pub fn new(kind: LinkKind, from: Place, to: Place) -> Self {
        Self { ends: Some([from, to]), ..Self::along_mesh(kind) }
    }

    /// For a [`Mark`], with no ends.
    pub fn along_mesh(kind: LinkKind) -> Self {
        Self { kind, ends: None, cost: None, is_two_way: kind != LinkKind::Drop, tag: 0 }
    }

    crate::options::with_methods! {
        with_cost(cost: Option<f32>),
        with_two_way(is_two_way: bool),
        with_tag(tag: u32),
    }
}

/// A door between two posts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DoorPlan {
    /// At the foot of each side of the doorway, or in the walls there.
    pub posts: [Place; 2],
    /// Default none.
    pub name: String,
    /// In metres. Default `None`: up to the ceiling, and 3 at most.
    pub height: Option<f32>,
    /// Default open.
    pub state: DoorState,
}

impl DoorPlan {
    /// An open door with no name.
    pub fn new(post: Place, other_post: Place) -> Self {
        Self {
            posts: [post, other_post],
            name: String::new(),
            height: None,
            state: DoorState::Open,
        }
    }

    crate::options::with_methods! {
        with_name(name: String),
        with_height(height: Option<f32>),
        with_state(state: DoorState),
    }
}
