//! Bridges the gap where a cell's centre falls between two planks: treads at one level that cover
//! the middles of opposite sides, or that are less than [`WIDEST_GAP`] apart.

use super::{
    Faces,
    strip::{FACES_UP, NO_FACE, Strip},
};
use crate::bake::{
    lanes::{self, LANES, Lanes, bits, load, mask, raise, splat},
    rules::Rules,
};
use fearless_simd::prelude::*;

/// In metres. Where two gaps of 10 cm cross, it is this far from corner to corner.
const WIDEST_GAP: f32 = 0.145;
/// A hit this little below a tread is on the same surface.
const SAG: f32 = 0.1;

#[derive(Default)]
pub(super) struct Planks {
    /// The place of a tread, and the lanes where no hit is on it or a step above.
    overhanging: Vec<(usize, u8)>,
    /// For one cell: the heights of such treads, and their nearest points from its centre.
    edges: Vec<([f32; 2], [f32; 2])>,
    /// The place of a tread, the lanes where no hit is level with it, and the sides that it covers.
    loose: Vec<(usize, u8, [u8; 4])>,
}

impl Planks {
    /// Adds a tread across each gap, and says whether there was one. `hits` are the heights of the
    /// upward faces at the centres.
    #[inline(always)]
    pub(super) fn bridge<S: Simd>(
        &mut self,
        simd: S,
        treads: &mut Vec<Strip>,
        hits: &[Lanes],
        rules: &Rules,
        place: (Faces, usize, usize),
    ) -> bool {
        self.loose.clear();
        self.overhanging.clear();
        let count = treads.len();
        let (mut once, mut twice) = (0, 0);
        for (place, tread) in treads.iter().enumerate() {
            let [low, high, centre] = tread.load(simd);
            let mut overhangs = low.simd_le(high) & !centre.simd_eq(centre);
            let mut is_loose = overhangs;
            if !overhangs.any_true() {
                continue;
            }
            for hit in hits {
                let hit = load(simd, hit);
                let is_under_step = hit.simd_le(high + rules.step);
                is_loose &= !(hit.simd_ge(low - rules.step) & is_under_step);
                overhangs &= !(hit.simd_ge(low - SAG) & is_under_step);
            }
            let lanes = bits(overhangs);
            if lanes != 0 && tread.face != NO_FACE {
                (twice, once) = (twice | once & lanes, once | lanes);
                self.overhanging.push((place, lanes));
                self.loose.push((place, bits(is_loose), [0; 4]));
            }
        }
        if twice != 0 {
            let bridged = self.bridge_whole_cells(simd, treads, twice, rules.step, place);
            lanes::each(twice & !bridged)
                .for_each(|lane| self.bridge_narrow_gaps(treads, lane, rules, place));
        }
        treads.len() > count
    }

    #[inline(never)]
    fn bridge_narrow_gaps(
        &mut self,
        treads: &mut Vec<Strip>,
        lane: usize,
        rules: &Rules,
        (faces, y, block): (Faces, usize, usize),
    ) {
        let centre = [block * LANES + lane, y].map(|at| at as f64 + 0.5);
        let overhanging = self.overhanging.iter().filter(|&&(_, lanes)| lanes >> lane & 1 == 1);
        self.edges.clear();
        self.edges.extend(overhanging.map(|&(place, _)| {
            let tread = &treads[place];
            ([tread.low[lane], tread.high[lane]], faces.all[tread.face as usize].way_from(centre))
        }));

        let widest = WIDEST_GAP / rules.cell_size;
        for &([low, high], [x, y]) in &self.edges {
            let across = self.edges.iter().filter(|&&([far_low, far_high], [far_x, far_y])| {
                let is_level = low <= far_high + rules.step && far_low <= high + rules.step;
                let [dx, dy] = [x - far_x, y - far_y];
                is_level
                    && x * far_x + y * far_y <= 0.0
                    && (1e-12..=widest * widest).contains(&(dx * dx + dy * dy))
            });
            let heights =
                across.map(|&([far_low, far_high], _)| (low + high + (far_low + far_high)) * 0.25);
            if let Some(height) = heights.reduce(f32::max) {
                let only = |elsewhere: f32| {
                    std::array::from_fn(|each| if each == lane { height } else { elsewhere })
                };
                let [low, high, centre] = [f32::INFINITY, f32::NEG_INFINITY, f32::NAN].map(only);
                treads.push(Strip { low, high, centre, flags: FACES_UP, face: NO_FACE });
            }
        }
    }

    /// Returns the lanes that it has bridged.
    #[inline(always)]
    fn bridge_whole_cells<S: Simd>(
        &mut self,
        simd: S,
        treads: &mut Vec<Strip>,
        twice: u8,
        step: f32,
        (faces, y, block): (Faces, usize, usize),
    ) -> u8 {
        let mut bridged = 0;
        let mut covered = [0; 4];
        for (place, lanes, sides) in
            self.loose.iter_mut().filter(|(_, lanes, _)| lanes & twice != 0)
        {
            let all = faces.all[treads[*place].face as usize].sides(simd, y, block);
            for side in 0..4 {
                sides[side] = all[side] & *lanes;
                covered[side] |= sides[side];
            }
        }
        let opposite = |near: [u8; 4], far: [u8; 4]| near[0] & far[2] | near[1] & far[3];
        for &(near, _, near_sides) in
            self.loose.iter().filter(|near| opposite(near.2, covered) != 0)
        {
            let [low, high, _] = treads[near].load(simd);
            let mut centre = splat(simd, f32::NEG_INFINITY);
            for &(far, _, far_sides) in &self.loose {
                let [far_low, far_high, _] = treads[far].load(simd);
                let is_level = low.simd_le(far_high + step) & far_low.simd_le(high + step);
                let is_gap = is_level & mask(simd, opposite(near_sides, far_sides));
                raise(&mut centre, is_gap, (low + high + (far_low + far_high)) * 0.25);
            }
            let is_gap = centre.simd_gt(f32::NEG_INFINITY);
            treads.push(Strip {
                low: is_gap.select(centre, splat(simd, f32::INFINITY)).to_array(),
                high: centre.to_array(),
                centre: is_gap.select(centre, splat(simd, f32::NAN)).to_array(),
                flags: FACES_UP,
                face: NO_FACE,
            });
            bridged |= bits(is_gap);
        }
        bridged
    }
}
