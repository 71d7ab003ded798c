//! Which triangles of a mesh belong to a closed surface, and where the others end.
//!
//! A triangle with an edge that no other runs back along is on a border. Taking such triangles away
//! until none is left eats every open sheet and leaves the solids, even those that are welded to a
//! sheet. What remains does not depend on the order of taking.

use super::Mesh;
use crate::grid::UnionFind;

#[derive(Clone, Debug)]
pub(in crate::bake) struct Borders {
    /// For each triangle.
    pub is_open: Vec<bool>,
    /// The sides that no other runs back along.
    sides: Vec<usize>,
    welded: Vec<u32>,
}

impl Borders {
    pub(super) fn new(mesh: &Mesh) -> Self {
        let welded = weld(mesh.vertices());
        let edges = Edges::new(mesh, &welded);
        let mut users = Vec::from_iter(edges.starts.windows(2).map(|pair| pair[1] - pair[0]));
        let is_border = |side: &usize| users[edges.ways[*side] as usize ^ 1] == 0;
        let sides = Vec::from_iter((0..edges.ways.len()).filter(is_border));
        let mut is_open = vec![false; mesh.triangles().len()];
        let mut bare = Vec::from_iter(sides.iter().map(|side| side / 3));
        bare.dedup();
        bare.iter().for_each(|&triangle| is_open[triangle] = true);
        // In the order of finding, so that one step need not wait for the last.
        let mut done = 0;
        while let Some(&triangle) = bare.get(done) {
            for &way in &edges.ways[3 * triangle..][..3] {
                users[way as usize] -= 1;
                for &back in edges
                    .sides_along(way as usize ^ 1)
                    .iter()
                    .take_while(|_| users[way as usize] == 0)
                {
                    let other = back as usize / 3;
                    let count = bare.len();
                    bare.push(other);
                    bare.truncate(
                        count + usize::from(!std::mem::replace(&mut is_open[other], true)),
                    );
                }
            }
            done += 1;
        }
        Self { is_open, sides, welded }
    }

    /// For each open triangle, the highest point on the border of its sheet. Empty if none is open.
    pub(in crate::bake) fn rims(&self, mesh: &Mesh, height_of: impl Fn(u32) -> f32) -> Vec<f32> {
        if self.sides.is_empty() {
            return Vec::new();
        }
        let triangles = mesh.triangles();
        let mut sheets = UnionFind::new(self.welded.len());
        for (triangle, _) in triangles.iter().zip(&self.is_open).filter(|(_, is_open)| **is_open) {
            let [a, b, c] = triangle.map(|index| self.welded[index as usize]);
            sheets.join(a, b);
            sheets.join(a, c);
        }
        let (sheets, count) = sheets.into_numbers();
        let sheet_of = |vertex: u32| sheets[self.welded[vertex as usize] as usize] as usize;
        let mut rims = vec![f32::MIN; count];
        for side in &self.sides {
            for vertex in [*side, side + 1].map(|corner| triangles[side / 3][corner % 3]) {
                rims[sheet_of(vertex)] = rims[sheet_of(vertex)].max(height_of(vertex));
            }
        }
        triangles.iter().map(|triangle| rims[sheet_of(triangle[0])]).collect()
    }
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
    fn new(mesh: &Mesh, welded: &[u32]) -> Self {
        // A side's lower vertex, and twice its higher one plus whether it starts there.
        let mut keys = Vec::with_capacity(3 * mesh.triangles().len());
        for triangle in mesh.triangles() {
            let [a, b, c] = triangle.map(|index| welded[index as usize]);
            let key = |from: u32, to: u32| [from.min(to), 2 * from.max(to) + u32::from(from > to)];
            keys.extend([key(a, b), key(b, c), key(c, a)]);
        }
        let by_higher = sorted(0..keys.len() as u32, 2 * welded.len(), |side| keys[side][1]);
        let sides = sorted(by_higher.iter().copied(), welded.len(), |side| keys[side][0]);
        let mut ways = vec![0; keys.len()];
        let mut starts = vec![0; 2 * keys.len() + 3];
        let mut edges = 0;
        let mut last = [u32::MAX; 2];
        for &side in &sides {
            let [lower, higher] = keys[side as usize];
            edges += u32::from((lower != last[0]) | (higher / 2 != last[1]));
            last = [lower, higher / 2];
            ways[side as usize] = 2 * edges + higher % 2;
            starts[ways[side as usize] as usize + 1] += 1;
        }
        starts.truncate(2 * edges as usize + 3);
        accumulate(&mut starts);
        Self { ways, sides, starts }
    }

    fn sides_along(&self, way: usize) -> &[u32] {
        &self.sides[self.starts[way] as usize..self.starts[way + 1] as usize]
    }
}

/// A stable counting sort, by keys below `limit`.
fn sorted(
    items: impl ExactSizeIterator<Item = u32> + Clone,
    limit: usize,
    key: impl Fn(usize) -> u32,
) -> Vec<u32> {
    let mut starts = vec![0; limit + 1];
    let mut result = vec![0; items.len()];
    items.clone().for_each(|item| starts[key(item as usize) as usize + 1] += 1);
    accumulate(&mut starts);
    for item in items {
        let start = &mut starts[key(item as usize) as usize];
        result[*start as usize] = item;
        *start += 1;
    }
    result
}

fn accumulate(counts: &mut [u32]) {
    counts.iter_mut().fold(0, |sum, count| {
        *count += sum;
        *count
    });
}

/// One number for each position. Exporters split a vertex wherever its normal or texture changes.
fn weld(vertices: &[[f32; 3]]) -> Vec<u32> {
    // An open hash table of vertices.
    let bits = (2 * vertices.len()).next_power_of_two().ilog2().max(1);
    let mut table = vec![u32::MAX; 1 << bits];
    let weld = |(vertex, index): (&[f32; 3], u32)| {
        // Adding 0 turns -0 into 0.
        let hash = vertex.iter().fold(0_u64, |hash, value| {
            (hash.rotate_left(29) ^ u64::from((value + 0.0).to_bits()))
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
        });
        let mut slot = (hash >> (64 - bits)) as usize;
        while vertices.get(table[slot] as usize).is_some_and(|other| other != vertex) {
            slot = (slot + 1) % table.len();
        }
        table[slot] = table[slot].min(index);
        table[slot]
    };
    vertices.iter().zip(0..).map(weld).collect()
}
