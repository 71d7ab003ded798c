//! Some triangles under a tree, and the walk of lines through that.

use super::{
    Spot,
    ground::Ground,
    leaf::{Leaf, bits, exactly_blocks, splat},
    tree::{self, Bounds, Item, LEAF, Node, STACK, WIDTH},
};
use crate::{grid::set_bits, terrain::Heightfield};
use fearless_simd::{f32x8, prelude::*};

/// The object of a heightmap's triangles.
pub(super) const GROUND: u32 = u32::MAX;
/// Rounding makes no box look further off than this factor does.
pub(super) const SLACK: f32 = 1.0 + 1e-6;

#[derive(Clone, Debug, Default)]
pub(super) struct Tracer {
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
    root: Option<u32>,
    pub ground: Option<Ground>,
}

/// What a walk looks for.
pub(super) trait Seeker<S: Simd> {
    /// The children that it may meet.
    fn enters(&mut self, node: &Node) -> u8;
    /// Returns whether the walk is over.
    fn visits(&mut self, number: u32, leaf: &Leaf) -> bool;
}

impl Tracer {
    /// Each triangle comes with its object. `tall` is the length of a unit of height in those of the plan.
    pub fn new(triangles: &[([Spot; 3], u32)], tall: f32) -> Self {
        let mut tracer = Self::default();
        if triangles.is_empty() {
            return tracer;
        }
        let bounds = triangles
            .iter()
            .map(|(corners, _)| corners.iter().copied().fold(Bounds::EMPTY, Bounds::with));
        let mut items = Vec::from_iter(bounds.zip(0..));
        let mut make_leaf = |items: &[Item]| {
            let mut leaf = Leaf::default();
            items
                .iter()
                .map(|item| triangles[item.1 as usize])
                .for_each(|(corners, object)| leaf.push(corners, object));
            tracer.leaves.push(leaf);
            tracer.leaves.len() as u32 - 1
        };
        tracer.root = Some(tree::build(&mut tracer.nodes, &mut items, tall, &mut make_leaf));
        tracer
    }

    /// Of the part of a heightmap that is within some bounds.
    pub fn of_ground(field: &Heightfield, within: Bounds) -> Self {
        let ground = Ground::new(field);
        let mut nodes = Vec::new();
        let root = ground.build(&mut nodes, within);
        Self { nodes, leaves: Vec::new(), root, ground: Some(ground) }
    }

    pub fn is_empty(&self) -> bool {
        self.root.is_none()
    }

    /// Hides the triangles of some objects, or shows them again. Object 0 must not be among them.
    pub fn show(&mut self, is_meant: impl Fn(u32) -> bool, is_shown: bool) {
        for leaf in &mut self.leaves {
            let lanes = leaf
                .objects
                .iter()
                .rev()
                .fold(0, |lanes, &object| lanes << 1 | u8::from(is_meant(object)));
            leaf.lanes = if is_shown { leaf.lanes | lanes } else { leaf.lanes & !lanes };
        }
    }

    /// All but those of a heightmap.
    pub fn triangles(&self) -> impl Iterator<Item = [Spot; 3]> + '_ {
        self.leaves
            .iter()
            .flat_map(|leaf| set_bits(leaf.lanes).map(|lane| leaf.triangle(lane as usize)))
    }

    /// Returns whether the seeker ended it.
    #[inline(always)]
    pub fn walk<S: Simd>(&self, seeker: &mut impl Seeker<S>) -> bool {
        let Some(mut next) = self.root else { return false };
        let mut stack = [0; STACK];
        let mut count = 0;
        loop {
            if next & LEAF == 0 {
                let node = &self.nodes[next as usize];
                let lanes = seeker.enters(node);
                if let Some(last) = lanes.checked_ilog2() {
                    for lane in set_bits(lanes ^ 1 << last) {
                        stack[count % STACK] = node.children[lane as usize % WIDTH];
                        count += 1;
                    }
                    next = node.children[last as usize];
                    continue;
                }
            } else if self.visit(next & !LEAF, seeker) {
                return true;
            }
            let Some(last) = count.checked_sub(1) else { return false };
            (count, next) = (last, stack[last % STACK]);
        }
    }

    #[inline(always)]
    pub fn visit<S: Simd>(&self, number: u32, seeker: &mut impl Seeker<S>) -> bool {
        let patch;
        let leaf = match self.leaves.get(number as usize) {
            Some(leaf) => leaf,
            None => {
                patch = self.ground.as_ref().expect("other leaves are stored").patch(number);
                &patch
            }
        };
        seeker.visits(number, leaf)
    }

    /// Whether any triangle is between the ends of a line.
    #[inline(always)]
    pub fn blocks<S: Simd>(&self, simd: S, line: [Spot; 2]) -> bool {
        self.follow(
            simd,
            line,
            #[inline(always)]
            |leaf: &Leaf, [surely, maybe]: [u8; 2]| {
                surely != 0
                    || set_bits(maybe)
                        .any(|lane| exactly_blocks(leaf.triangle(lane as usize), line))
            },
        )
    }

    /// Tells of each leaf near a line which lanes it surely meets and which it may, until `is_done`.
    #[inline(always)]
    pub fn follow<S: Simd>(
        &self,
        simd: S,
        [from, to]: [Spot; 2],
        is_done: impl FnMut(&Leaf, [u8; 2]) -> bool,
    ) -> bool {
        let way = [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
        let inverse = [reciprocal(way[0]), reciprocal(way[1]), reciprocal(way[2])];
        self.walk(&mut Line {
            simd,
            from: splat(simd, from),
            way: splat(simd, way),
            inverses: [
                splat(simd, inverse),
                splat(simd, [SLACK * inverse[0], SLACK * inverse[1], SLACK * inverse[2]]),
            ],
            near_sides: [
                usize::from(way[0] < 0.0),
                usize::from(way[1] < 0.0),
                usize::from(way[2] < 0.0),
            ],
            length: way[0].abs().max(way[1].abs()).max(way[2].abs()),
            is_done,
        })
    }

    /// Whether the box of any leaf meets some bounds.
    #[inline(always)]
    pub fn is_near<S: Simd>(&self, simd: S, bounds: Bounds) -> bool {
        self.walk(&mut Near { simd, bounds })
    }
}

/// Of a whole number, where 0 counts as next to nothing.
#[inline(always)]
pub(super) fn reciprocal(value: f32) -> f32 {
    1.0 / if value == 0.0 { 1e-20 } else { value }
}

struct Line<S: Simd, F> {
    simd: S,
    from: [f32x8<S>; 3],
    way: [f32x8<S>; 3],
    /// Of the way, for the near sides of a box and for the far ones.
    inverses: [[f32x8<S>; 3]; 2],
    near_sides: [usize; 3],
    length: f32,
    is_done: F,
}

impl<S: Simd, F> Line<S, F> {
    /// How far along it the near sides of the children are, or the far ones.
    #[inline(always)]
    fn shares(&self, node: &Node, is_far: usize) -> [f32x8<S>; 3] {
        let mut shares = self.inverses[is_far];
        for (axis, share) in shares.iter_mut().enumerate() {
            let sides = &node.sides[axis][(self.near_sides[axis] ^ is_far) & 1];
            *share *= f32x8::load_array_ref(self.simd, sides) - self.from[axis];
        }
        shares
    }
}

impl<S: Simd, F: FnMut(&Leaf, [u8; 2]) -> bool> Seeker<S> for Line<S, F> {
    #[inline(always)]
    fn enters(&mut self, node: &Node) -> u8 {
        let [near, far] = [self.shares(node, 0), self.shares(node, 1)];
        let entered = near[0].max(near[1]).max(near[2].max(0.0));
        bits(entered.simd_le(far[0].min(far[1]).min(far[2].min(SLACK))))
    }

    #[inline(always)]
    fn visits(&mut self, _: u32, leaf: &Leaf) -> bool {
        let lanes = leaf.meets(self.simd, &self.from, &self.way, self.length);
        lanes[1] != 0 && (self.is_done)(leaf, lanes)
    }
}

struct Near<S> {
    simd: S,
    bounds: Bounds,
}

impl<S: Simd> Seeker<S> for Near<S> {
    #[inline(always)]
    fn enters(&mut self, node: &Node) -> u8 {
        let [low, high] = self.bounds.0;
        let mut lanes = u8::MAX;
        for (axis, [least, most]) in node.sides.iter().enumerate() {
            lanes &= bits(
                f32x8::load_array_ref(self.simd, least)
                    .simd_le(f32x8::splat(self.simd, high[axis])),
            );
            lanes &= bits(
                f32x8::load_array_ref(self.simd, most).simd_ge(f32x8::splat(self.simd, low[axis])),
            );
        }
        lanes
    }

    #[inline(always)]
    fn visits(&mut self, _: u32, _: &Leaf) -> bool {
        true
    }
}
