//! Which triangles of a mesh belong to a closed surface.
//!
//! A triangle with an edge that no other runs back along is on a border. Taking such triangles away
//! until none is left eats every open sheet and leaves the solids, even those that are welded to a
//! sheet. What remains does not depend on the order of taking.

use super::Mesh;

pub(super) fn triangles(mesh: &Mesh) -> Vec<bool> {
    let edges = Edges::new(mesh);
    let mut is_closed = vec![true; mesh.triangles().len()];
    let mut users = Vec::from_iter(edges.starts.windows(2).map(|pair| pair[1] - pair[0]));
    let mut bare = Vec::from_iter((0..users.len()).filter(|&way| users[way] == 0));
    while let Some(way) = bare.pop() {
        for &side in edges.sides_along(way ^ 1) {
            let triangle = side as usize / 3;
            if std::mem::replace(&mut is_closed[triangle], false) {
                for &own in &edges.ways[3 * triangle..][..3] {
                    users[own as usize] -= 1;
                    bare.extend((users[own as usize] == 0).then_some(own as usize));
                }
            }
        }
    }
    is_closed
}

/// A side is one of a triangle's three. A way is an edge in one direction: `way ^ 1` is the other.
struct Edges {
    /// For each side.
    ways: Vec<u32>,
    /// Sorted by way.
    sides: Vec<u32>,
    /// Where each way starts in `sides`, and at the end their number.
    starts: Vec<u32>,
}

impl Edges {
    fn new(mesh: &Mesh) -> Self {
        let welded = weld(mesh.vertices());
        let mut keyed = Vec::with_capacity(3 * mesh.triangles().len());
        for triangle in mesh.triangles() {
            let [a, b, c] = triangle.map(|index| u64::from(welded[index as usize]));
            for (from, to) in [(a, b), (b, c), (c, a)] {
                let key = from.min(to) << 33 | from.max(to) << 1 | u64::from(from > to);
                keyed.push((key, keyed.len() as u32));
            }
        }
        keyed.sort_unstable_by_key(|&(key, _)| key);
        let (mut ways, mut starts) = (vec![0; keyed.len()], vec![0]);
        for edge in keyed.chunk_by(|a, b| a.0 >> 1 == b.0 >> 1) {
            let (forward, start) = (starts.len() as u32 - 1, starts[starts.len() - 1]);
            edge.iter().for_each(|&(key, side)| ways[side as usize] = forward + (key & 1) as u32);
            let forward_count = edge.iter().filter(|(key, _)| key & 1 == 0).count();
            starts.extend([start + forward_count as u32, start + edge.len() as u32]);
        }
        Self { ways, sides: keyed.into_iter().map(|(_, side)| side).collect(), starts }
    }

    fn sides_along(&self, way: usize) -> &[u32] {
        &self.sides[self.starts[way] as usize..self.starts[way + 1] as usize]
    }
}

/// One number for each position. Exporters split a vertex wherever its normal or texture changes.
fn weld(vertices: &[[f32; 3]]) -> Vec<u32> {
    // Adding 0 turns -0 into 0.
    let keys = vertices.iter().zip(0..).map(|(vertex, index)| {
        vertex.iter().fold(0, |key, value| key << 32 | u128::from((value + 0.0).to_bits())) << 32
            | index
    });
    let mut keys = Vec::from_iter(keys);
    keys.sort_unstable();
    let mut numbers = vec![0; vertices.len()];
    for (number, same) in keys.chunk_by(|a, b| a >> 32 == b >> 32).enumerate() {
        same.iter().for_each(|&key| numbers[key as u32 as usize] = number as u32);
    }
    numbers
}
