//! The simple colliders of the physics extensions, as meshes.

use defilade_core::Mesh;
use serde_json::Value;

const SIDES: u32 = 16;
/// From a ball's pole to its equator.
const RINGS: u32 = 4;

/// `None` for a kind that is not simple.
pub(super) fn mesh(
    kind: &str,
    sizes: &Value,
    is_khronos: bool,
) -> Option<defilade_core::Result<Mesh>> {
    let number = |value: &Value, default: f64| value.as_f64().unwrap_or(default) as f32;
    // The two extensions differ in their defaults.
    let radius = number(&sizes["radius"], if is_khronos && kind != "sphere" { 0.25 } else { 0.5 });
    let half_height =
        |default: f64| number(&sizes["height"], if is_khronos { 0.5 } else { default }) / 2.0;
    let [bottom, top] = ["radiusBottom", "radiusTop"].map(|key| number(&sizes[key], radius.into()));
    Some(match kind {
        "box" => {
            // The oldest form gives the halves.
            let half = |axis: usize| {
                number(&sizes["extents"][axis], f64::from(number(&sizes["size"][axis], 1.0)) / 2.0)
            };
            let [x, y, z] = [0, 1, 2].map(half);
            lathe(
                &[[0.0, -y], [1.0, -y], [1.0, y], [0.0, y]],
                &[[x, z], [x, -z], [-x, -z], [-x, z]],
            )
        }
        "cylinder" => {
            let y = half_height(2.0);
            lathe(&[[0.0, -y], [bottom, -y], [top, y], [0.0, y]], &circle())
        }
        "sphere" => lathe(&capsule([radius; 2], 0.0), &circle()),
        // The older form has one radius, and a height that includes the caps.
        "capsule" if sizes["radius"].is_number() && !is_khronos => {
            lathe(&capsule([radius; 2], (half_height(2.0) - radius).max(0.0)), &circle())
        }
        "capsule" => lathe(&capsule([bottom, top], half_height(1.0)), &circle()),
        "plane" => {
            let [x, z] =
                [sizes["sizeX"].as_f64()?, sizes["sizeZ"].as_f64()?].map(|side| side as f32 / 2.0);
            Mesh::new(
                &[[-x, 0.0, -z], [-x, 0.0, z], [x, 0.0, z], [x, 0.0, -z]],
                &[[0, 1, 2], [0, 2, 3]],
            )
        }
        _ => return None,
    })
}

/// The sine and the cosine of a part of a turn. glam's are portable, with its `libm` feature.
fn turn(part: u32, whole: u32) -> [f32; 2] {
    let unit = glam::Vec2::from_angle(std::f32::consts::TAU * part as f32 / whole as f32);
    [unit.y, unit.x]
}

fn circle() -> Vec<[f32; 2]> {
    (0..SIDES).map(|side| turn(side, SIDES)).collect()
}

fn capsule([bottom, top]: [f32; 2], half: f32) -> Vec<[f32; 2]> {
    let quarter = (0..=RINGS).map(|ring| turn(ring, 4 * RINGS));
    let lower = quarter.clone().map(|[out, along]| [bottom * out, -half - bottom * along]);
    let upper = quarter
        .rev()
        .skip(usize::from(half == 0.0))
        .map(|[out, along]| [top * out, half + top * along]);
    lower.chain(upper).collect()
}

/// Sweeps a profile of radii and heights, from the bottom's centre to the top's, round an outline.
fn lathe(profile: &[[f32; 2]], outline: &[[f32; 2]]) -> defilade_core::Result<Mesh> {
    let ring =
        |&[radius, y]: &[f32; 2]| outline.iter().map(move |[x, z]| [radius * x, y, radius * z]);
    let vertices = Vec::from_iter(profile.iter().flat_map(ring));
    let sides = outline.len() as u32;
    let mut triangles = Vec::new();
    for (level, pair) in (0..).zip(profile.windows(2)) {
        for side in 0..sides {
            let [a, b] = [side, (side + 1) % sides].map(|side| level * sides + side);
            triangles.extend((pair[0][0] != 0.0).then_some([a, b, b + sides]));
            triangles.extend((pair[1][0] != 0.0).then_some([a, b + sides, a + sides]));
        }
    }
    Mesh::new(&vertices, &triangles)
}
