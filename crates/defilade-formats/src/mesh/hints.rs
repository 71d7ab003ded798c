//! What engines read from the name of a mesh: Godot's import hints, and Unreal's prefixes.
//!
//! Names count in any letter case. As in Godot, a hint follows `-` or `_` at the end of a name, before any number
//! such as `.001`, or follows `$` anywhere.
//!
//! - `-colonly` and `-convcolonly` make the mesh, or its convex hull, a collider that is not drawn.
//! - `-col` and `-convcol` do the same, and the mesh is drawn too.
//! - `UCX_`, `UBX_`, `USP_` or `UCP_` before a mesh's name makes a collider that is not drawn.

use super::roles::Absence;

const UNREAL_PREFIXES: [&str; 4] = ["ucx_", "ubx_", "usp_", "ucp_"];
/// Of Godot's others, `navmesh` is found anywhere in a name, and the rest leave a mesh as it is.
const GODOT_HINTS: [(&str, Hint); 9] = [
    ("noimp", Hint::Absent(Absence::NotForImport)),
    ("colonly", Hint::Collider { is_hull: false }),
    ("convcolonly", Hint::Collider { is_hull: true }),
    ("rigid", Hint::Absent(Absence::Moving)),
    ("col", Hint::Solid { is_hull: false }),
    ("convcol", Hint::Solid { is_hull: true }),
    ("occonly", Hint::Absent(Absence::Occluder)),
    ("vehicle", Hint::Absent(Absence::Moving)),
    ("wheel", Hint::Absent(Absence::Moving)),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Hint {
    Absent(Absence),
    /// It is not drawn. Units meet the mesh, or its convex hull.
    Collider {
        is_hull: bool,
    },
    /// It is drawn, and is its own collider.
    Solid {
        is_hull: bool,
    },
}

/// The hint in a name, and the rest of the name in small letters.
pub(super) fn read(name: &str) -> Option<(Hint, String)> {
    let name = name.to_lowercase();
    let bare = without_number(&name);
    if let Some(rest) = UNREAL_PREFIXES.iter().find_map(|prefix| bare.strip_prefix(prefix)) {
        return Some((Hint::Collider { is_hull: false }, rest.to_owned()));
    }
    GODOT_HINTS.into_iter().find_map(|(word, hint)| {
        let before_suffix = bare.strip_suffix(word).and_then(|rest| rest.strip_suffix(['-', '_']));
        let mut dollars = bare.match_indices('$');
        let before_dollar =
            dollars.find(|(at, _)| bare[at + 1..].starts_with(word)).map(|(at, _)| &bare[..at]);
        Some((hint, before_suffix.or(before_dollar)?.to_owned()))
    })
}

/// What a mesh and its colliders have in common: `rock` for `Rock_LOD0`, `UCX_Rock_01` and `Rock-colonly.001`.
pub(super) fn stem(name: &str) -> String {
    let name = read(name).map_or_else(|| name.to_lowercase(), |(_, rest)| rest);
    let bare = without_number(&name);
    without_number(bare.strip_suffix("_lod").unwrap_or(bare)).to_owned()
}

/// Editors number copies after the hint.
fn without_number(name: &str) -> &str {
    name.trim_end_matches(|sign: char| {
        sign.is_ascii_digit() || sign <= ' ' || sign == '_' || sign == '.'
    })
}
