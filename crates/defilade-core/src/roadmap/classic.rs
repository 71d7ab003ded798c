//! The probabilistic roadmap of Kavraki, Švestka, Latombe and Overmars (1996), with the usual remedies.
//!
//! Random nodes seldom fall in line with a narrow door. On `samples/village.toml`, 60 of them cover nearly all the
//! ground, but miss the gate and the courtyard's door. That leaves three components, and nearly half of all routes
//! unanswered.

use super::{Roadmap, RoadmapInputs};
use crate::{
    Result, cancel,
    error::{check_not_negative, check_range},
    grid::{Cell, Rect},
    route::RouteMap,
};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// Sampling ends after so many tries for each node that was asked for.
const TRIES_FOR_A_NODE: usize = 200;

/// A node that is added for a lonely one lies within so many cells of it.
const NEARBY: i32 = 10;

/// The steps of the classic recipe, for [`Roadmap::classic`]. Lengths are in metres.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClassicOptions {
    /// How many nodes to place at random, up to 20,000. Default 500.
    pub nodes: usize,
    /// Nodes this near, with a straight walkable line, are joined. Default infinite; 0 joins none.
    pub join_range: f32,
    /// How many more to add near those with the fewest edges, up to 20,000. Default 0.
    pub extra_nodes: usize,
    /// A sample this near a node is rejected. Default 0.
    pub min_spacing: f32,
    /// An edge is removed, the longest first, while both its ends have more. Default no limit.
    pub max_edges: usize,
    /// Default 0.
    pub seed: u64,
}

impl ClassicOptions {
    crate::options::with_methods! {
        with_nodes(nodes: usize),
        with_join_range(join_range: f32),
        with_extra_nodes(extra_nodes: usize),
        with_min_spacing(min_spacing: f32),
        with_max_edges(max_edges: usize),
        with_seed(seed: u64),
    }
}

impl Default for ClassicOptions {
    fn default() -> Self {
        Self {
            nodes: 500,
            join_range: f32::INFINITY,
            extra_nodes: 0,
            min_spacing: 0.0,
            max_edges: usize::MAX,
            seed: 0,
        }
    }
}

impl Roadmap {
    /// It promises neither coverage nor connectivity, and has fewer nodes than asked for if the tries run out.
    /// Fails as [`Roadmap::new`] does.
    pub fn classic(
        map: &RouteMap,
        inputs: &RoadmapInputs,
        recipe: &ClassicOptions,
    ) -> Result<Self> {
        for (name, count) in [
            ("the number of nodes", recipe.nodes),
            ("the number of extra nodes", recipe.extra_nodes),
        ] {
            check_range(name, count as f32, ..=20_000.0, "at most 20000")?;
        }
        check_range("the range of joining", recipe.join_range, 0.0.., "0 or more metres")?;
        check_not_negative("the least spacing", recipe.min_spacing)?;
        inputs.check(map)?;
        let mut roadmap = Self::empty(map)?;
        let whole = Rect::whole(map.size());
        let mut random = Pcg64Mcg::seed_from_u64(recipe.seed);
        for is_extra in [false, true] {
            let wanted = if is_extra { recipe.extra_nodes } else { recipe.nodes };
            let end = roadmap.nodes().len() + wanted;
            let mut tries = 0..wanted * TRIES_FOR_A_NODE;
            while roadmap.nodes().len() < end && tries.next().is_some() {
                let mut below = |count: usize| (random.next_u64() % count as u64) as usize;
                let mut area = whole;
                if let (true, count @ 1..) = (is_extra, roadmap.nodes().len()) {
                    // The loneliest of a few, so that one hopeless node does not take every try.
                    let few = [(); 8].map(|()| below(count));
                    let lonely = few
                        .into_iter()
                        .min_by_key(|&node| roadmap.neighbours(node).len())
                        .unwrap_or(0);
                    let cell = roadmap.nodes()[lonely].cell;
                    area = Rect::between(cell, cell).grown(NEARBY, map.size());
                }
                let cell = area
                    .first
                    .offset(below(area.columns().len()) as i32, below(area.rows().len()) as i32);
                cancel::check();
                roadmap.try_sample(map, recipe, cell);
            }
        }
        roadmap.prune(recipe.max_edges);
        roadmap.graph.describe(map, inputs, whole)?;
        Ok(roadmap)
    }

    fn try_sample(&mut self, map: &RouteMap, recipe: &ClassicOptions, cell: Cell) {
        let [least, most] = [recipe.min_spacing, recipe.join_range]
            .map(|metres| (metres / map.cell_size()).powi(2));
        let squared = |other: Cell| map.storeys().gap_squared(cell, other, map.cell_size()) as f32;
        let is_crowded =
            || least > 0.0 && self.nodes().iter().any(|node| squared(node.cell) < least);
        if !map.free_cells().get(cell) || self.graph.node_at(cell).is_some() || is_crowded() {
            return;
        }
        let node = self.graph.add(cell);
        for other in 0..node {
            let there = self.graph.cell(other);
            if squared(there) <= most && self.ground.is_walkable(map, cell, there) {
                self.graph.link(other, node);
            }
        }
    }

    fn prune(&mut self, most: usize) {
        if self.graph.edges.iter().all(|edges| edges.len() <= most) {
            return;
        }
        let mut degrees = Vec::from_iter(self.graph.edges.iter().map(Vec::len));
        let mut edges = Vec::from_iter(self.edges());
        edges.sort_by_key(|&[a, b]| {
            self.graph.storeys.distance_squared(self.nodes()[a].cell, self.nodes()[b].cell)
        });
        self.graph.edges.iter_mut().for_each(Vec::clear);
        for [a, b] in edges.into_iter().rev() {
            if degrees[a] > most && degrees[b] > most {
                (degrees[a], degrees[b]) = (degrees[a] - 1, degrees[b] - 1);
            } else {
                self.graph.link(a as u32, b as u32);
            }
        }
    }
}
