//! Sight among triangles. A line is blocked if any is strictly between its ends.
//!
//! | file | job |
//! |---|---|
//! | `tree`, `tracer` | boxes round the triangles, and walks through them |
//! | `leaf`, `bundle` | the exact test, of one line and of 64 from one eye |
//! | `ground`, `samples` | a heightmap's triangles, and its heights for a sweep |
//! | `changes` | obstacles, doors, painted walls and edits |
//! | `blocks` | the grid's cells as the ends of bundles |
//!
//! Points are rounded to 1/1024 of a cell and to a millimetre of height. From there the test is exact: no line slips
//! between two triangles, and one that just touches an edge is blocked. The tracer is Defilade's own because those in
//! other crates test in floats, and so are neither symmetric nor the same on every processor.

mod blocks;
mod bundle;
mod changes;
mod ground;
mod leaf;
mod samples;
mod tracer;
mod tree;

pub(super) use blocks::{Blocks, aside, centre};
pub(super) use bundle::Bundle;
pub(super) use samples::Samples;

use crate::{
    Cancel, Result,
    grid::{Rect, set_bits},
    memory,
    simd::InstructionSet,
    terrain::{Scenery, Terrain},
};
use bundle::Recent;
use changes::{DoorLeaf, Edits};
use fearless_simd::{Simd, dispatch};
use leaf::{Leaf, exact_share};
use std::sync::{Arc, OnceLock};
use tracer::{GROUND, Tracer};
use tree::Bounds;

/// A point of the [`Scenery`], whose coordinates are whole numbers.
pub(super) type Spot = [f32; 3];

/// Adding this and taking it away rounds a number of under a third of it, in a way that vectors can.
pub(super) const ROUNDER: f32 = 12_582_912.0;

/// Objects that are not the bake's. Those are numbered from 0.
const FIRST_SCREEN: u32 = 1 << 31;
const FIRST_DOOR: u32 = 3 << 30;
const EDIT: u32 = GROUND - 1;
const BUSH: u32 = GROUND - 2;

#[inline(always)]
pub(super) fn spot(point: [i32; 3]) -> Spot {
    point.map(|at| at as f32)
}

#[derive(Clone, Debug)]
pub(super) struct Solids {
    scenery: Scenery,
    objects: Arc<Tracer>,
    ground: Arc<Tracer>,
    /// If the ground can be swept.
    pub samples: Option<Arc<Samples>>,
    edits: Arc<Edits>,
    doors: Vec<DoorLeaf>,
    /// Built when it is first asked for, so that the edits of one frame share that work.
    added: OnceLock<Tracer>,
    /// A millimetre in parts of a cell.
    tall: f32,
    pub blocks: Blocks,
    simd: InstructionSet,
}

/// What a triangle is part of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Owner {
    Object { number: usize, is_bush: bool },
    Screen(u64),
    Edit { is_bush: bool },
    Ground,
}

/// What the bundles of one view hand on to each other.
#[derive(Default)]
pub(super) struct Memory {
    recent: [Recent; 3],
    /// Whether the ground is known not to block.
    pub skips_ground: bool,
    /// About the nanoseconds so far, by a count.
    pub work: usize,
}

impl Solids {
    pub fn new(
        terrain: &Terrain,
        scenery: &Scenery,
        ignores_bushes: bool,
        simd: InstructionSet,
    ) -> Result<Self> {
        let occluders = scenery.occluders();
        let count: usize = occluders.objects.iter().map(|object| object.triangles.len()).sum();
        let samples =
            occluders.ground.as_ref().map_or(0, |ground| ground.heights.size().cell_count());
        memory::require("sight", 160 * count + 16 * samples)?;

        let plan = terrain.storeys().plan();
        let [width, depth] =
            [plan.width(), plan.height()].map(|cells| (cells as i32 * Scenery::PARTS) as f32);
        let level = Bounds([[0.0, 0.0, f32::MIN], [width, depth, f32::MAX]]);
        let mut triangles = Vec::with_capacity(count);
        for (number, object) in
            (0..).zip(&occluders.objects).filter(|(_, object)| !(ignores_bushes && object.is_bush))
        {
            crate::cancel::check_now_and_then(number as usize);
            let corners = object
                .triangles
                .iter()
                .map(|corners| corners.map(|index| spot(object.vertices[index as usize])));
            let is_in_level = |corners: &[Spot; 3]| {
                corners.iter().copied().fold(Bounds::EMPTY, Bounds::with).overlaps(level)
            };
            triangles.extend(corners.filter(is_in_level).map(|corners| (corners, number)));
        }
        let tall = Scenery::PARTS as f32 / (1000.0 * terrain.cell_size());
        let ground = occluders
            .ground
            .as_ref()
            .map(|field| Tracer::of_ground(field, level))
            .unwrap_or_default();
        Ok(Self {
            scenery: scenery.clone(),
            objects: Tracer::new(&triangles, tall).into(),
            samples: occluders
                .ground
                .as_ref()
                .and_then(|field| Samples::new(field, terrain))
                .map(Arc::new),
            ground: ground.into(),
            edits: Edits::new(terrain, scenery, ignores_bushes).into(),
            doors: terrain.doors().iter().map(DoorLeaf::of).collect(),
            added: OnceLock::new(),
            tall,
            blocks: Blocks::new(terrain),
            simd,
        })
    }

    /// Whether a terrain has the triangles that these were made from.
    pub fn are_of(&self, terrain: &Terrain) -> bool {
        terrain.scenery().is_some_and(|scenery| scenery.shares_bake_with(&self.scenery))
    }

    /// Takes in the obstacles and edits of a terrain that they are of.
    pub fn update(&mut self, terrain: &Terrain, edit: Rect, ignores_bushes: bool) {
        self.blocks.update(terrain, edit);
        self.samples.take_if(|samples| !samples.carry(terrain, edit));
        let Some(scenery) = terrain.scenery() else { return };
        if !scenery.shares_edits_with(&self.scenery) {
            self.edits = Edits::new(terrain, scenery, ignores_bushes).into();
        }
        if !(scenery.shares_edits_with(&self.scenery) && scenery.shares_screens_with(&self.scenery))
        {
            self.added = OnceLock::new();
        }
        self.scenery = scenery.clone();
        self.follow_doors(terrain);
    }

    /// The tree has every door, so one that opens or shuts only hides or shows its triangles.
    fn follow_doors(&mut self, terrain: &Terrain) {
        let doors = terrain.doors().iter().map(DoorLeaf::of);
        if !doors.clone().map(DoorLeaf::place).eq(self.doors.iter().copied().map(DoorLeaf::place)) {
            self.doors = doors.collect();
            self.added = OnceLock::new();
            return;
        }
        for (object, (old, new)) in (FIRST_DOOR..).zip(self.doors.iter_mut().zip(doors)) {
            if std::mem::replace(&mut old.is_shut, new.is_shut) != new.is_shut
                && let Some(added) = self.added.get_mut()
            {
                added.show(|other| other == object, new.is_shut);
            }
        }
    }

    fn added_tracer(&self) -> Tracer {
        let mut tracer =
            Tracer::new(&self.edits.with_screens(&self.scenery, &self.doors), self.tall);
        let door = |object: u32| self.doors.get(object.checked_sub(FIRST_DOOR)? as usize);
        tracer.show(|object| door(object).is_some_and(|door| !door.is_shut), false);
        tracer
    }

    /// The ground, the objects, and what was put up after the bake.
    #[inline(always)]
    fn tracers(&self) -> [&Tracer; 3] {
        let build = || Cancel::shield(|| self.added_tracer());
        [&self.ground, &self.objects, self.added.get_or_init(build)]
    }

    /// Whether there is a heightmap and nothing else of the bake.
    pub fn are_hills(&self) -> bool {
        !self.ground.is_empty() && self.objects.is_empty()
    }

    pub fn has_holes(&self) -> bool {
        self.edits.has_holes()
    }

    /// All but those of a heightmap.
    pub fn triangles(&self) -> impl Iterator<Item = [Spot; 3]> + '_ {
        self.tracers().into_iter().flat_map(Tracer::triangles)
    }

    /// Whether the heightmap is between the ends of a line.
    #[inline(never)]
    pub fn ground_blocks(&self, line: [Spot; 2]) -> bool {
        dispatch!(self.simd, simd => self.ground.blocks(simd, line))
    }

    pub fn name(&self, object: usize) -> Option<&str> {
        self.scenery.occluders().objects.get(object).map(|object| &*object.name)
    }

    pub fn is_open(&self, line: [Spot; 2]) -> bool {
        if self.edits.has_holes() {
            return self.first_hit(line).is_none_or(|(share, ..)| share[0] == share[1]);
        }
        dispatch!(self.simd, simd => {
            let mut is_blocked = false;
            for tracer in self.tracers() {
                is_blocked = is_blocked || (!tracer.is_empty() && tracer.blocks(simd, line));
            }
            !is_blocked
        })
    }

    /// Whether any triangle may be in the box between two corners.
    pub fn is_near(&self, [a, b]: [Spot; 2]) -> bool {
        let bounds = Bounds::EMPTY.with(a).with(b);
        self.tracers()
            .into_iter()
            .any(|tracer| dispatch!(self.simd, simd => tracer.is_near(simd, bounds)))
    }

    /// The share of a line at which it first meets a triangle, which may be at its end, and that triangle.
    pub fn first_hit(&self, line @ [from, to]: [Spot; 2]) -> Option<([i128; 2], [Spot; 3], Owner)> {
        let fraction = |[part, whole]: [i128; 2]| part as f64 / whole as f64;
        // Ties go by the triangles themselves, and not by their order in the tree.
        let rank = |(share, triangle, object): ([i128; 2], [Spot; 3], u32)| {
            (share[0] == share[1], fraction(share), object, triangle)
        };
        let mut first = None;
        for (tracer, is_baked) in self.tracers().into_iter().zip([true, true, false]) {
            let mut take = |leaf: &Leaf, [_, maybe]: [u8; 2]| {
                for lane in set_bits(maybe).map(|lane| lane as usize) {
                    let Some(share) = exact_share(leaf.triangle(lane), line) else { continue };
                    let at = [0, 1, 2].map(|axis| {
                        f64::from(from[axis]) + fraction(share) * f64::from(to[axis] - from[axis])
                    });
                    let hit = (share, leaf.triangle(lane), leaf.objects[lane]);
                    if !(is_baked && self.edits.is_in_hole(at))
                        && first.is_none_or(|first| rank(hit) < rank(first))
                    {
                        first = Some(hit);
                    }
                }
                false
            };
            dispatch!(self.simd, simd => tracer.follow(simd, line, &mut take));
        }
        first.map(|(share, triangle, object)| (share, triangle, self.owner(object)))
    }

    fn owner(&self, object: u32) -> Owner {
        match object {
            GROUND => Owner::Ground,
            EDIT | BUSH => Owner::Edit { is_bush: object == BUSH },
            FIRST_DOOR.. => Owner::Edit { is_bush: false },
            FIRST_SCREEN.. => Owner::Screen(
                self.scenery
                    .screens()
                    .keys()
                    .nth((object - FIRST_SCREEN) as usize)
                    .copied()
                    .unwrap_or(0),
            ),
            _ => Owner::Object {
                number: object as usize,
                is_bush: self.scenery.occluders().objects[object as usize].is_bush,
            },
        }
    }

    /// Of some lines, those that a triangle at hand blocks wherever in a box round it the end is. Others may be
    /// blocked too.
    #[inline(always)]
    pub fn thickly_blocked<S: Simd>(
        &self,
        simd: S,
        bundle: &Bundle,
        lines: u64,
        half_box: Spot,
        memory: &Memory,
    ) -> u64 {
        if self.edits.has_holes() {
            return 0;
        }
        self.objects.thickly_blocked(simd, bundle, (lines, half_box), &memory.recent[1])
    }

    /// Those of some lines of a bundle that are open.
    #[inline(always)]
    pub fn open_lines<S: Simd>(
        &self,
        simd: S,
        bundle: &Bundle,
        lines: u64,
        memory: &mut Memory,
    ) -> u64 {
        let mut open = lines;
        for (tracer, recent) in
            self.tracers().into_iter().zip(&mut memory.recent).skip(memory.skips_ground.into())
        {
            if open != 0 && !tracer.is_empty() {
                open = tracer.open_lines(simd, bundle, open, recent, &mut memory.work);
            }
        }
        if self.edits.has_holes() && bundle.bounds.with(bundle.eye).overlaps(self.edits.hole_bounds)
        {
            for line in set_bits(lines & !open) {
                memory.work += 500;
                open |= u64::from(self.is_open([bundle.eye, bundle.end(line)])) << line;
            }
        }
        open
    }
}
