//! A heightmap as triangles, which are made when a line comes near them.
//!
//! Each square between four samples is cut along the diagonal on which x and y both grow.

use super::{
    Spot,
    leaf::Leaf,
    tracer::GROUND,
    tree::{Bounds, LEAF, Node},
};
use crate::{
    cancel,
    terrain::{Heightfield, whole_point},
};

/// Set in the number of a leaf that is a patch: two by two squares. Its row and column have 15 bits each.
const PATCH: u32 = 1 << 30;

#[derive(Clone, Debug)]
pub(super) struct Ground {
    field: Heightfield,
    /// For each axis, where the samples are, and the last once more.
    places: [Vec<f32>; 2],
}

impl Ground {
    pub fn new(field: &Heightfield) -> Self {
        let size = field.heights.size();
        let places = [0, 1].map(|axis| {
            let count = [size.width(), size.height()][axis] as i32;
            let place =
                |sample: i32| field.corner[axis] + field.side * f64::from(sample.min(count - 1));
            Vec::from_iter((0..=count).map(|sample| whole_point([place(sample); 2], 0.0)[0] as f32))
        });
        Self { field: field.clone(), places }
    }

    /// Adds a tree over the patches within some bounds, and returns its root.
    pub fn build(&self, nodes: &mut Vec<Node>, within: Bounds) -> Option<u32> {
        let patches = self.places[0].len().max(self.places[1].len()) / 2;
        let levels = (2 * patches.next_power_of_two().ilog2()).div_ceil(3).max(1);
        Some(self.branch(nodes, [0, 0], levels, within)?.1)
    }

    /// Each level has eight of the one below, four by two and two by four in turn.
    fn branch(
        &self,
        nodes: &mut Vec<Node>,
        first: [usize; 2],
        level: u32,
        within: Bounds,
    ) -> Option<(Bounds, u32)> {
        if (0..2).any(|axis| 2 * first[axis] + 2 >= self.places[axis].len()) {
            return None;
        }
        let Some(below) = level.checked_sub(1) else {
            let bounds = self
                .corners(first)
                .as_flattened()
                .iter()
                .copied()
                .filter(is_ground)
                .fold(Bounds::EMPTY, Bounds::with);
            return bounds
                .overlaps(within)
                .then_some((bounds, LEAF | PATCH | (first[1] << 15 | first[0]) as u32));
        };
        if level == 3 {
            cancel::check();
        }
        let shifts = [(3 * below).div_ceil(2), 3 * below / 2];
        let columns = 1 << ((3 * level).div_ceil(2) - shifts[0]);
        let mut node = Node::EMPTY;
        let mut all = None;
        for lane in 0..8 {
            let first = [
                first[0] + ((lane % columns) << shifts[0]),
                first[1] + ((lane / columns) << shifts[1]),
            ];
            if let Some((bounds, child)) = self.branch(nodes, first, below, within) {
                node.set(lane, bounds, child);
                all = Some(bounds.union(all.unwrap_or(bounds)));
            }
        }
        let bounds = all?;
        nodes.push(node);
        Some((bounds, nodes.len() as u32 - 1))
    }

    #[inline(never)]
    pub fn patch(&self, number: u32) -> Leaf {
        let corners =
            self.corners([number & 0x7fff, number >> 15 & 0x7fff].map(|patch| patch as usize));
        let mut leaf = Leaf::default();
        for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            if !corners[y..y + 2].iter().all(|row| row[x..x + 2].iter().all(is_ground)) {
                continue;
            }
            leaf.push([corners[y][x], corners[y + 1][x], corners[y + 1][x + 1]], GROUND);
            leaf.push([corners[y][x], corners[y + 1][x + 1], corners[y][x + 1]], GROUND);
        }
        leaf
    }

    #[inline(always)]
    fn corners(&self, patch: [usize; 2]) -> [[Spot; 3]; 3] {
        let size = self.field.heights.size();
        let mut corners = [[[0.0; 3]; 3]; 3];
        for (y, corners) in (2 * patch[1]..).zip(&mut corners) {
            let row = self.field.heights.row(y.min(size.height() - 1));
            for (x, corner) in (2 * patch[0]..).zip(corners) {
                let height = whole_millimetres(row[x.min(size.width() - 1)]);
                *corner = [self.places[0][x], self.places[1][y], height];
            }
        }
        corners
    }
}

/// A hole stays one.
#[inline(always)]
pub(super) fn whole_millimetres(metres: f32) -> f32 {
    if metres.is_nan() { metres } else { whole_point([0.0; 2], metres.into())[2] as f32 }
}

fn is_ground(corner: &Spot) -> bool {
    !corner[2].is_nan()
}
