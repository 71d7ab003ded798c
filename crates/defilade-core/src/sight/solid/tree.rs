//! A tree of boxes with eight children to a node, built by the surface area heuristic on bins (Wald, 2007).
//!
//! No answer depends on its shape: boxes only leave out triangles that cannot be hit.

use super::Spot;
use crate::cancel;
use std::ops::Range;

pub(super) const WIDTH: usize = 8;
pub(super) type Lanes = [f32; WIDTH];
/// Set in a child that is a leaf. The other bits are its number.
pub(super) const LEAF: u32 = 1 << 31;
/// Enough for any tree, since halving takes over from the heuristic at [`DEEPEST_BY_AREA`].
pub(super) const STACK: usize = 128;
const DEEPEST_BY_AREA: usize = 10;
const BINS: usize = 16;

/// The least and the greatest coordinates.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds(pub [Spot; 2]);

/// What goes in a tree: a box, and the number of what is in it.
pub(super) type Item = (Bounds, u32);

#[derive(Clone, Debug)]
#[repr(align(32))]
pub(super) struct Node {
    /// For each axis, the children's least coordinates and then their greatest.
    pub sides: [[Lanes; 2]; 3],
    pub children: [u32; WIDTH],
}

impl Bounds {
    pub const EMPTY: Self = Self([[f32::MAX; 3], [f32::MIN; 3]]);

    #[inline]
    pub fn with(self, point: Spot) -> Self {
        self.union(Self([point; 2]))
    }

    #[inline]
    pub fn union(self, Self([low, high]): Self) -> Self {
        let [least, most] = self.0;
        Self([
            [0, 1, 2].map(|axis| if low[axis] < least[axis] { low[axis] } else { least[axis] }),
            [0, 1, 2].map(|axis| if high[axis] > most[axis] { high[axis] } else { most[axis] }),
        ])
    }

    /// By so much on both sides along each axis.
    #[inline(always)]
    pub fn widened(self, [x, y, z]: Spot) -> Self {
        let [low, high] = self.0;
        Self([[low[0] - x, low[1] - y, low[2] - z], [high[0] + x, high[1] + y, high[2] + z]])
    }

    pub fn overlaps(self, other: Self) -> bool {
        (0..3)
            .all(|axis| self.0[0][axis] <= other.0[1][axis] && other.0[0][axis] <= self.0[1][axis])
    }

    /// `tall` makes heights like the other two coordinates.
    #[inline]
    fn half_area(self, tall: f32) -> f32 {
        let [x, y, z] = [0, 1, 2].map(|axis| (self.0[1][axis] - self.0[0][axis]).max(0.0));
        x * y + (x + y) * z * tall
    }

    #[inline]
    fn twice_middle(self, axis: usize) -> f32 {
        self.0[0][axis] + self.0[1][axis]
    }
}

impl Node {
    /// A child that is not there has a box that nothing meets.
    pub const EMPTY: Self =
        Self { sides: [[[1e12; WIDTH], [-1e12; WIDTH]]; 3], children: [LEAF; WIDTH] };

    /// The box is made wider by a little, so that no side is at a whole number, where a line might run along it.
    #[inline]
    pub fn set(&mut self, lane: usize, Bounds([low, high]): Bounds, child: u32) {
        self.children[lane] = child;
        for (axis, sides) in self.sides.iter_mut().enumerate() {
            sides[0][lane] = (low[axis] - 0.5).next_down();
            sides[1][lane] = (high[axis] + 0.5).next_up();
        }
    }
}

/// Adds a tree over some items to `nodes`, and returns its root. `make_leaf` gets up to [`WIDTH`] items.
pub(super) fn build(
    nodes: &mut Vec<Node>,
    items: &mut [Item],
    tall: f32,
    make_leaf: &mut dyn FnMut(&[Item]) -> u32,
) -> u32 {
    let whole = 0..items.len();
    Builder { nodes, items, tall, make_leaf }.node(whole, 0)
}

struct Builder<'a> {
    nodes: &'a mut Vec<Node>,
    items: &'a mut [Item],

    tall: f32,
    make_leaf: &'a mut dyn FnMut(&[Item]) -> u32,
}

impl Builder<'_> {
    fn node(&mut self, items: Range<usize>, depth: usize) -> u32 {
        cancel::check_now_and_then(self.nodes.len());
        let mut parts =
            Vec::from_iter((!items.is_empty()).then(|| (self.bounds(items.clone()), items)));
        while parts.len() < WIDTH {
            let urge = |(bounds, items): &(Bounds, Range<usize>)| {
                if depth < DEEPEST_BY_AREA {
                    bounds.half_area(self.tall)
                } else {
                    items.len() as f32
                }
            };
            let large = (0..parts.len()).filter(|&part| parts[part].1.len() > WIDTH);
            let Some(part) = large.max_by(|&a, &b| urge(&parts[a]).total_cmp(&urge(&parts[b])))
            else {
                break;
            };
            let (_, items) = parts.swap_remove(part);
            let middle = self.split(items.clone(), depth);
            parts.extend(
                [items.start..middle, middle..items.end]
                    .map(|half| (self.bounds(half.clone()), half)),
            );
        }
        // A walk takes the last child first, and large things hide the most.
        parts.sort_by(|a, b| a.0.half_area(self.tall).total_cmp(&b.0.half_area(self.tall)));

        let number = self.nodes.len();
        self.nodes.push(Node::EMPTY);
        for (lane, (bounds, items)) in parts.into_iter().enumerate() {
            let child = match items.len() <= WIDTH {
                true => LEAF | (self.make_leaf)(&self.items[items]),
                false => self.node(items, depth + 1),
            };
            self.nodes[number].set(lane, bounds, child);
        }
        number as u32
    }

    fn bounds(&self, items: Range<usize>) -> Bounds {
        self.items[items].iter().fold(Bounds::EMPTY, |all, item| all.union(item.0))
    }

    /// Reorders the items, and returns where the second half begins.
    fn split(&mut self, range: Range<usize>, depth: usize) -> usize {
        let tall = self.tall;
        let items = &mut self.items[range.clone()];
        let Bounds([low, high]) = items.iter().fold(Bounds::EMPTY, |all, item| {
            all.with([0, 1, 2].map(|axis| item.0.twice_middle(axis)))
        });
        let scales = [0, 1, 2].map(|axis| BINS as f32 / (high[axis] - low[axis]).max(1.0));
        let bin = |bounds: Bounds, axis: usize| {
            (((bounds.twice_middle(axis) - low[axis]) * scales[axis]) as usize).min(BINS - 1)
        };

        let mut bins = [[(Bounds::EMPTY, 0_usize); BINS]; 3];
        for &(bounds, _) in &*items {
            for (axis, bins) in bins.iter_mut().enumerate() {
                let (all, count) = &mut bins[bin(bounds, axis)];
                (*all, *count) = (all.union(bounds), *count + 1);
            }
        }
        let add = |(all, count): (Bounds, usize), &(more, added): &(Bounds, usize)| {
            (all.union(more), count + added)
        };
        let cost = |(bounds, count): (Bounds, usize)| {
            bounds.half_area(tall) * count.div_ceil(WIDTH) as f32
        };
        let mut best = None;
        for (axis, bins) in bins.iter().enumerate() {
            let mut from_end = *bins;
            (0..BINS - 1)
                .rev()
                .for_each(|place| from_end[place] = add(from_end[place + 1], &bins[place]));
            let mut before = (Bounds::EMPTY, 0);
            for first in 1..BINS {
                before = add(before, &bins[first - 1]);
                let total = cost(before) + cost(from_end[first]);
                if before.1 > 0
                    && from_end[first].1 > 0
                    && best.is_none_or(|(least, _, _)| total < least)
                {
                    best = Some((total, axis, first));
                }
            }
        }

        let Some((_, axis, first)) = best.filter(|_| depth < DEEPEST_BY_AREA) else {
            let axis = (0..3).min_by(|&a, &b| scales[a].total_cmp(&scales[b])).unwrap_or(0);
            items.select_nth_unstable_by(items.len() / 2, |a, b| {
                a.0.twice_middle(axis).total_cmp(&b.0.twice_middle(axis))
            });
            return range.start + items.len() / 2;
        };
        let mut count = 0;
        for place in 0..items.len() {
            if bin(items[place].0, axis) < first {
                items.swap(place, count);
                count += 1;
            }
        }
        range.start + count
    }
}
