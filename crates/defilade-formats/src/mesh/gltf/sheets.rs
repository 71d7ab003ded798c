//! Double-sided sheets that face down, such as a bridge that is one plane. They are drawn from above, and so are floors.

use defilade_core::Mesh;
use glam::{DVec3, Vec3};

/// A triangle faces down if the cosine of its angle from up is under this. It allows for an `up` that is rounded.
const DOWN: f64 = -0.25;

/// What the triangles of one connected part add up to. The normals are as long as the areas.
#[derive(Clone, Copy, Default)]
struct Tally {
    upwards: f64,
    either_way: f64,
    first_normal: Option<DVec3>,
    is_bent: bool,
}

/// The mesh with a back on each such triangle, if it has any. A solid faces up as much as down, so it gets none.
pub(super) fn with_backs(mesh: &Mesh, up: DVec3) -> Option<Mesh> {
    let normal = |triangle: &[u32; 3]| {
        let [a, b, c] =
            triangle.map(|index| Vec3::from(mesh.vertices()[index as usize]).as_dvec3());
        (b - a).cross(c - a)
    };
    let faces_down = |triangle: &&[u32; 3]| normal(triangle).normalize_or_zero().dot(up) < DOWN;
    mesh.triangles().iter().find(faces_down)?;

    let parts = parts(mesh);
    let part = |triangle: &[u32; 3]| parts[triangle[0] as usize] as usize;
    let mut tallies = vec![Tally::default(); parts.len()];
    for triangle in mesh.triangles() {
        let (tally, normal) = (&mut tallies[part(triangle)], normal(triangle));
        tally.upwards += normal.dot(up);
        tally.either_way += normal.dot(up).abs();
        if let Some(unit) = normal.try_normalize() {
            tally.is_bent |= tally.first_normal.get_or_insert(unit).dot(unit).abs() < 0.999;
        }
    }
    let is_sheet = |tally: Tally| !tally.is_bent || tally.upwards < -0.5 * tally.either_way;
    let fronts = mesh
        .triangles()
        .iter()
        .filter(|triangle| is_sheet(tallies[part(triangle)]))
        .filter(faces_down);
    let backs = Vec::from_iter(fronts.map(|&[a, b, c]| [a, c, b]));
    backs.first()?;
    Mesh::new(mesh.vertices(), &[mesh.triangles(), &backs].concat()).ok()
}

/// For each vertex, the first of its connected part. Vertices in one place are connected.
fn parts(mesh: &Mesh) -> Vec<u32> {
    let mut parents = Vec::from_iter(0..mesh.vertices().len() as u32);
    // Adding 0 turns -0 into 0.
    let places = mesh.vertices().iter().map(|vertex| vertex.map(|at| (at + 0.0).to_bits()));
    let mut sorted = Vec::from_iter(places.zip(0..));
    sorted.sort_unstable();
    let twins =
        sorted.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| [pair[0].1, pair[1].1]);
    for pair in twins.chain(mesh.triangles().iter().flat_map(|&[a, b, c]| [[a, b], [a, c]])) {
        let [one, other] = pair.map(|vertex| root(&mut parents, vertex));
        parents[one.max(other) as usize] = one.min(other);
    }
    for vertex in 0..parents.len() {
        parents[vertex] = parents[parents[vertex] as usize];
    }
    parents
}

fn root(parents: &mut [u32], mut vertex: u32) -> u32 {
    while parents[vertex as usize] != vertex {
        parents[vertex as usize] = parents[parents[vertex as usize] as usize];
        vertex = parents[vertex as usize];
    }
    vertex
}
