//! The tables and keys of a project file.
//!
//! An unknown key is an error. A 2D source takes only seeders, start points, paint, links, areas and doors.

use super::{
    markup::{AreaEntry, DoorEntry, LinkEntry},
    place::PlaceEntry,
    review::CheckEntry,
};
use crate::{AgentOptions, Result, mesh::role_named};
use defilade_core::{Brush, Role, Up};
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::Spanned;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ProjectFile {
    #[serde(alias = "sources")]
    pub source: Vec<Spanned<SourceEntry>>,
    pub cell_size: Option<f32>,
    pub scale: Option<f32>,
    pub up: Option<UpName>,
    #[serde(alias = "center_ray")]
    pub centre_ray: bool,
    pub bounds: Option<Corners>,
    pub band: Option<Exactly<f64, 2>>,
    pub water_level: Option<f64>,
    pub agent: Option<String>,
    pub agents: BTreeMap<String, AgentOptions>,
    pub roles: RolesEntry,
    pub seeders: Vec<PlaceEntry>,
    pub start_points: Vec<PlaceEntry>,
    pub paint: Vec<Spanned<PaintEntry>>,
    pub costs: BTreeMap<String, Cost>,
    #[serde(alias = "areas")]
    pub area: Vec<Spanned<AreaEntry>>,
    #[serde(alias = "links")]
    pub link: Vec<Spanned<LinkEntry>>,
    #[serde(alias = "doors")]
    pub door: Vec<Spanned<DoorEntry>>,
    pub check: Option<Spanned<CheckEntry>>,
    #[serde(alias = "buildings")]
    pub building: Vec<Spanned<BuildingEntry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BuildingEntry {
    pub rectangle: Option<Corners>,
    pub polygon: Option<Vec<Position>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SourceEntry {
    pub file: String,
    pub scale: Option<f32>,
    pub up: Option<UpName>,
    pub offset: Option<Exactly<f64, 3>>,
    pub role: Option<RoleName>,
    #[serde(default)]
    pub heightmap: bool,
    pub height_scale: Option<f32>,
    pub raw_size: Option<Exactly<usize, 2>>,
    #[serde(default)]
    pub big_endian: bool,
    #[serde(default)]
    pub invert: bool,
    pub threshold: Option<u8>,
    #[serde(default)]
    pub collision: Vec<String>,
    pub level: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct RolesEntry {
    pub default: Option<RoleName>,
    pub walk_on: Vec<String>,
    pub walk_through: Vec<String>,
    pub obstacle: Vec<String>,
    pub see_through: Vec<String>,
    pub blocks_sight: Vec<String>,
    pub door: Vec<String>,
    pub shut_door: Vec<String>,
    pub locked_door: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct PaintEntry {
    pub stroke: Option<Vec<Position>>,
    pub width: Option<f64>,
    pub polygon: Option<Vec<Position>>,
    pub mask: Option<String>,
    pub corners: Option<Corners>,
    pub walkable: bool,
    pub brush: Option<BrushName>,
    pub band: Option<Exactly<f64, 2>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct BrushName(pub Brush);

impl TryFrom<String> for BrushName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let found = Brush::ALL
            .iter()
            .find(|brush| brush.name().eq_ignore_ascii_case(&name.replace('_', "-")));
        let names = Vec::from_iter(Brush::ALL.iter().map(|brush| brush.name()));
        found
            .copied()
            .map(Self)
            .ok_or_else(|| format!("{name:?} is no brush; write one of {names:?}"))
    }
}

/// A plain array would take the start of a longer list, and so read `[x, y, z]` as `[x, y]`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<T>")]
pub(super) struct Exactly<T, const N: usize>(pub [T; N]);

impl<T, const N: usize> TryFrom<Vec<T>> for Exactly<T, N> {
    type Error = String;

    fn try_from(items: Vec<T>) -> Result<Self, String> {
        let count = items.len();
        items.try_into().map(Self).map_err(|_| format!("a list has {count} items, but needs {N}"))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<f64>")]
pub(super) struct Position(pub [f64; 2]);

impl TryFrom<Vec<f64>> for Position {
    type Error = &'static str;

    fn try_from(numbers: Vec<f64>) -> Result<Self, Self::Error> {
        numbers.try_into().map(Self).map_err(|_| "a position here has no height; write [x, z]")
    }
}

pub(super) type Corners = Exactly<Position, 2>;

impl Corners {
    pub(super) fn positions(self) -> [[f64; 2]; 2] {
        self.0.map(|corner| corner.0)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct UpName(pub Up);

impl TryFrom<String> for UpName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        match &*name.to_lowercase() {
            "y" => Ok(Self(Up::Y)),
            "z" => Ok(Self(Up::Z)),
            _ => Err(format!("{name:?} is no up axis; write \"y\" or \"z\"")),
        }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct RoleName(pub Role);

impl TryFrom<String> for RoleName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let unknown =
            || format!("{name:?} is no role; write \"walk-on\", \"walk-through\" or \"obstacle\"");
        role_named(&name).map(Self).ok_or_else(unknown)
    }
}

/// TOML reads `Mud.001 = 3` as a table, and editors give such names.
#[derive(Clone, Copy, Deserialize)]
#[serde(
    untagged,
    expecting = "a cost is a number, and a name with a dot needs quotes, as in \"Mud.001\" = 3"
)]
pub(super) enum Cost {
    Number(f32),
}
