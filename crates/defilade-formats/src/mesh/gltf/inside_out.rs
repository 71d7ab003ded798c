//! Solids whose faces point inwards.
//!
//! Under a double-sided material such a solid looks right, so its author never sees the fault, and its
//! top would be no floor. It may also be a room. Giving it both sides, as it is drawn, serves either.
//! Other double-sided solids keep one side: it is many exporters' default, and tells nothing of them.

use glam::{DVec3, Vec3};
use std::hash::{DefaultHasher, Hash, Hasher};

/// Adds the back of each triangle if they close a surface that faces inwards, and tells whether so.
pub(super) fn add_backs(vertices: &[[f32; 3]], triangles: &mut Vec<[u32; 3]>) -> bool {
    let corners = |triangle: &[u32; 3]| triangle.map(|index| Vec3::from(vertices[index as usize]));
    let normal = |triangle: &[u32; 3]| {
        let [a, b, c] = corners(triangle).map(Vec3::as_dvec3);
        (b - a).cross(c - a)
    };
    let volume = triangles.iter().map(|one| normal(one).dot(corners(one)[0].as_dvec3()));
    let is_inside_out = volume.sum::<f64>() < 0.0 && is_closed(triangles.iter().map(corners));
    if is_inside_out {
        let with_area = triangles.iter().filter(|triangle| normal(triangle) != DVec3::ZERO);
        triangles.extend(Vec::from_iter(with_area.map(|&[a, b, c]| [a, c, b])));
    }
    is_inside_out
}

/// Whether each edge has a twin that runs back along it, so that their hashes cancel.
fn is_closed(triangles: impl Iterator<Item = [Vec3; 3]>) -> bool {
    let hash = |ends: [Vec3; 2]| {
        let mut hasher = DefaultHasher::new();
        // Adding 0 turns -0 into 0.
        ends.map(|end| (end + 0.0).to_array().map(f32::to_bits)).hash(&mut hasher);
        i128::from(hasher.finish())
    };
    let edges = triangles.flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
    edges.map(|[from, to]| hash([from, to]) - hash([to, from])).sum::<i128>() == 0
}
