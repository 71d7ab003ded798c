//! Trees of the shortest routes that no hub is on yet, to tell which corners should be the next hubs.

use crate::grid::Lists;
use std::collections::BinaryHeap;

#[derive(Clone, Copy)]
struct Node {
    corner: u16,
    /// A root's is itself.
    parent: u32,
    /// How many routes pass it that no chosen corner is on.
    routes: u32,
}

#[derive(Default)]
pub(super) struct Samples(Vec<Node>);

impl Samples {
    /// Each corner comes with its parent's place in the tree, which is before its own.
    pub fn add_tree(&mut self, tree: impl Iterator<Item = (u16, u16)>) {
        let root = self.0.len();
        let node =
            |(corner, parent)| Node { corner, parent: root as u32 + u32::from(parent), routes: 1 };
        self.0.extend(tree.map(node));
        for child in (root + 1..self.0.len()).rev() {
            let Node { parent, routes, .. } = self.0[child];
            self.0[parent as usize].routes += routes;
        }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Takes the corner on the most routes that are left, until few are.
    pub fn best_hubs(self, corner_count: usize) -> Vec<u16> {
        let Self(mut nodes) = self;
        let places = (0..).zip(&nodes);
        let by_corner = Lists::new(
            corner_count,
            places.clone().map(|(place, node)| (node.corner.into(), place)),
        );
        let children = places.filter(|(place, node)| node.parent != *place);
        let children = Lists::new(nodes.len(), children.map(|(place, node)| (node.parent, place)));
        // The square root keeps one tree from deciding, or corners would win for being near its root.
        let score = |nodes: &[Node], corner: u16| -> u32 {
            let routes =
                by_corner.of(corner.into()).iter().map(|&place: &u32| nodes[place as usize].routes);
            routes.map(|routes| (16.0 * (routes as f32).sqrt()) as u32).sum()
        };
        let mut waiting = BinaryHeap::from_iter(
            (0..=u16::MAX).take(corner_count).map(|corner| (score(&nodes, corner), corner)),
        );

        let mut hubs = Vec::new();
        let mut left = nodes.len();
        let mut covered = Vec::new();
        while let Some((old_score, corner)) = waiting.pop().filter(|_| 2 * left > nodes.len()) {
            let new_score = score(&nodes, corner);
            if new_score < old_score {
                waiting.push((new_score, corner));
                continue;
            }
            hubs.push(corner);
            for &place in by_corner.of(corner.into()) {
                let routes = nodes[place as usize].routes;
                left -= routes as usize;
                let mut above = place as usize;
                while routes > 0 && nodes[above].parent as usize != above {
                    above = nodes[above].parent as usize;
                    nodes[above].routes -= routes;
                }
                covered.push(place);
                while let Some(place) = covered.pop() {
                    if std::mem::take(&mut nodes[place as usize].routes) > 0 {
                        covered.extend(children.of(place));
                    }
                }
            }
        }
        hubs
    }
}
