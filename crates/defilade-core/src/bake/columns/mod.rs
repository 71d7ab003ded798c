//! From geometry to floors: each row of cells gathers the strips of the triangles over it, and each
//! block's strips become its tiers of floors.

mod deep;
mod face;
mod geometry;
mod ground;
mod planks;
mod single;
mod solids;
mod stack;
mod strip;

pub(super) use geometry::{BAND_ROWS, Geometry};

use super::{
    BlockedBy, Brush, Role, Sampling, Scene,
    floors::{FloorRow, Tier},
    lanes::{self, LANES, Lanes, bits, splat},
    paint::Coat,
    rules::Rules,
};
use crate::{
    Result,
    grid::{Cell, Rect},
    memory::Meter,
    parallel,
};
use deep::Deep;
use face::{Face, ROWS};
use fearless_simd::{dispatch, prelude::*};

use ground::GroundRows;
use planks::Planks;
use solids::Solids;
use stack::{Room, Stack};
use std::ops::Range;
use strip::{Pile, Strip, TREADS};

#[derive(Clone, Copy)]
pub(super) struct Columns<'a> {
    pub scene: &'a Scene,
    pub geometry: &'a Geometry,
    pub rules: &'a Rules,
    pub coat: &'a Coat,
}

/// The faces of a band.
#[derive(Clone, Copy)]
struct Faces<'a> {
    all: &'a [Face],
    of: &'a Columns<'a>,
}

impl Faces<'_> {
    /// The top of the opening in the surface that a strip is part of. It is minus infinity if that is
    /// closed, and infinity if it is no solid at all.
    #[inline(always)]
    fn rim(&self, strip: &Strip) -> f32 {
        self.all.get(strip.face as usize).map_or(f32::INFINITY, |face| {
            self.of.geometry.rim(self.of.scene, face.object as usize, face.triangle)
        })
    }
}

/// One thread's work on some whole blocks of each row.
struct Worker<'a> {
    of: Columns<'a>,
    columns: Range<i32>,
    ground: GroundRows<'a>,
    faces: Vec<Face>,
    /// The faces over each group of rows in the band, and the piles of one group.
    groups: [Vec<u32>; BAND_ROWS / ROWS],
    piles: [Vec<Pile>; ROWS],
    hits: Vec<Lanes>,
    deep: Deep,
    planks: Planks,
    solids: Solids,
    tiers: Vec<Tier>,
}

impl<'a> Columns<'a> {
    /// A row for each of the rectangle's, with the blocks that it overlaps.
    pub(super) fn floors(self, rect: Rect) -> Result<Vec<FloorRow>> {
        let rows = rect.rows();
        let first = rows.start / BAND_ROWS * BAND_ROWS;
        let mut result = vec![FloorRow::default(); rows.end - first];
        let meter = Meter::new("baking");
        parallel::share_chunks(
            &mut result,
            BAND_ROWS,
            || self.worker(rect),
            |worker, number, band| {
                if meter.check().is_err() {
                    return;
                }
                let top = first + number * BAND_ROWS;
                dispatch!(self.rules.instructions, simd => {
                    worker.start_band(top);
                    for (top, group) in (top..).step_by(ROWS).zip(band.chunks_mut(ROWS)) {
                        if top + ROWS > rows.start {
                            worker.cut_rows(simd, top);
                            for (y, row) in (top..).zip(group) {
                                *row = worker.stack_row(simd, y);
                            }
                        } } });
                meter.add(band.iter().map(FloorRow::bytes).sum());
            },
        );
        meter.check()?;
        result.drain(..rows.start - first);
        Ok(result)
    }

    fn worker(self, rect: Rect) -> Worker<'a> {
        let blocks = lanes::blocks(rect.columns());
        let width = self.geometry.extent.size.width();
        let columns = (blocks.start * LANES) as i32..width.min(blocks.end * LANES) as i32;
        Worker {
            of: self,
            ground: GroundRows::new(self.scene, self.geometry, &columns),
            columns,
            faces: Vec::new(),
            groups: Default::default(),
            piles: std::array::from_fn(|_| vec![Pile::default(); blocks.len()]),
            hits: Vec::new(),
            deep: Deep::default(),
            planks: Planks::default(),
            solids: Solids::default(),
            tiers: Vec::new(),
        }
    }

    /// The object that is in the way of someone at this height, and whether it is all around them.
    /// Of several, the first in the scene.
    pub(super) fn object_at(self, cell: Cell, height: f32) -> Option<(usize, bool)> {
        let mut worker = self.worker(Rect::between(cell, cell));
        let y = cell.y as usize;
        let lane = cell.x as usize % LANES;
        dispatch!(self.rules.instructions, simd => {
            worker.start_band(y / BAND_ROWS * BAND_ROWS);
            worker.cut_rows(simd, y / ROWS * ROWS);
            let pile = &worker.piles[y % ROWS][0];
            let faces = Faces { all: &worker.faces, of: &self };
            let first = |is_it: &dyn Fn(&Strip) -> bool| {
                let found = pile.iter().flatten().filter(|strip| is_it(strip));
                found.filter_map(|strip| Some(faces.all.get(strip.face as usize)?.object as usize)).min()
            };
            let mut stack = Stack { simd, pile, rules: self.rules, faces, solids: &mut worker.solids };
            let height = splat(simd, height);
            let around = [Role::WalkOn, Role::Obstacle].into_iter().find_map(|role| {
                let lid = stack.lid_over(height, role);
                first(&|strip| lid.lanes >> lane & 1 == 1 && strip.role() == role && strip.centre[lane] == lid.centre[lane])
            });
            let room = Room::new(height, height, self.rules);
            let beside = || first(&|strip| match strip.role() {
                Role::WalkOn => bits(room.has_walk_on(strip)) >> lane & 1 == 1,
                role => role == Role::Obstacle && bits(room.has_prop(strip)) >> lane & 1 == 1,
            });
            around.map(|object| (object, true)).or_else(|| beside().map(|object| (object, false)))
        })
    }
}

impl Worker<'_> {
    #[inline(always)]
    fn start_band(&mut self, top: usize) {
        let Columns { scene, geometry, rules, .. } = self.of;
        geometry.faces(scene, top, &self.columns, rules, &mut self.faces);
        self.groups.iter_mut().for_each(Vec::clear);
        for (number, face) in (0..).zip(&self.faces) {
            let [first, end] =
                face.rows.map(|y| (y - top as i32).clamp(0, BAND_ROWS as i32) as usize);
            self.groups[first / ROWS..end.div_ceil(ROWS)]
                .iter_mut()
                .for_each(|group| group.push(number));
        }
    }

    #[inline(always)]
    fn cut_rows<S: Simd>(&mut self, simd: S, top: usize) {
        for &number in &self.groups[top % BAND_ROWS / ROWS] {
            self.faces[number as usize].cut(simd, top, number, &self.columns, &mut self.piles);
        }
    }

    /// Leaves the row's piles empty.
    #[inline(always)]
    fn stack_row<S: Simd>(&mut self, simd: S, y: usize) -> FloorRow {
        let Self { of, piles, hits, solids, tiers, .. } = self;
        let Columns { rules, coat, .. } = *of;
        let piles = &mut piles[y % ROWS];
        let faces = Faces { all: &self.faces, of };
        self.ground.cut(simd, y, rules, self.columns.len(), piles);
        let blocked = coat.blocked.row(y);
        let walkable = coat.walkable.row(y);
        let mut starts = Vec::with_capacity(piles.len() + 1);
        tiers.clear();
        for (block, pile) in (self.columns.start as usize / LANES..).zip(piles) {
            let start = tiers.len();
            starts.push(start as u32);
            if rules.hull.is_some() || rules.sampling == Sampling::CentreRay {
                let inside = lanes::within(block, self.columns.clone());
                tiers.push(Stack { simd, pile, rules, faces, solids }.single_floor(inside));
            } else if pile.iter().any(|strips| !strips.is_empty()) {
                let mut is_deep = !stack::upward_hits(simd, pile, hits);
                if is_deep {
                    self.deep.upward_hits(pile, hits);
                }
                let treads = &mut pile[TREADS];
                let place = (faces, y, block);
                if treads.len() > 1 && self.planks.bridge(simd, treads, hits, rules, place) {
                    is_deep = !stack::upward_hits(simd, pile, hits);
                    if is_deep {
                        self.deep.upward_hits(pile, hits);
                    }
                }
                let mut stack = Stack { simd, pile, rules, faces, solids };
                match is_deep {
                    true => self.deep.floors(&mut stack, hits, tiers),
                    false => stack.floors(hits, tiers),
                }
            }
            pile.iter_mut().for_each(Vec::clear);
            let painted = [lanes::byte(blocked, block), lanes::byte(walkable, block)];
            if coat.has_bands() {
                paint_in_bands(coat, (y, block), painted, tiers, start);
            } else if painted != [0; 2] {
                paint(painted, tiers, start);
            }
        }
        starts.push(tiers.len() as u32);
        FloorRow { starts, tiers: tiers.clone() }
    }
}

/// Paints the last block, which starts at `start`.
fn paint([blocked, walkable]: [u8; 2], tiers: &mut Vec<Tier>, start: usize) {
    let mut bare = walkable;
    for tier in &mut tiers[start..] {
        paint_tier([blocked, walkable], tier);
        bare &= !tier.forced;
    }
    add_painted_floor(bare, tiers);
}

/// The same where some paint keeps to a band of heights.
#[cold]
fn paint_in_bands(
    coat: &Coat,
    (y, block): (usize, usize),
    [_, walkable]: [u8; 2],
    tiers: &mut Vec<Tier>,
    start: usize,
) {
    let mut bare = walkable;
    for tier in &mut tiers[start..] {
        let mut painted = [0; 2];
        for lane in lanes::each(tier.present()) {
            let brush = coat
                .brush_at(Cell::new((block * LANES + lane) as i32, y as i32), tier.height[lane]);
            painted[0] |= u8::from(brush.blocks()) << lane;
            painted[1] |= u8::from(brush == Brush::Walkable) << lane;
            tier.blocker[lane] = tier.blocker[lane].max(brush.wall_height().unwrap_or(0.0));
        }
        paint_tier(painted, tier);
        bare &= !tier.present() | tier.reasons.lanes(BlockedBy::Storey) & !tier.forced;
    }
    add_painted_floor(bare, tiers);
}

fn paint_tier([blocked, walkable]: [u8; 2], tier: &mut Tier) {
    tier.reasons.set(blocked & tier.present(), BlockedBy::Paint);
    tier.forced = walkable & tier.present() & !tier.reasons.lanes(BlockedBy::Storey);
    tier.reasons.set(tier.forced, BlockedBy::Nothing);
    tier.steep &= !tier.forced;
    tier.cramped &= !tier.forced;
}

fn add_painted_floor(bare: u8, tiers: &mut Vec<Tier>) {
    if bare != 0 {
        let mut tier = Tier { forced: bare, ..Tier::EMPTY };
        tier.reasons.set(bare, BlockedBy::Nothing);
        lanes::each(bare).for_each(|lane| tier.height[lane] = Tier::PAINTED);
        tiers.push(tier);
    }
}
