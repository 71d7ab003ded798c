//! The view over heights: bounds on the horizon from a fan of rays, and a line test in between.
//!
//! The horizon in a direction is the steepest gradient to any column so far, and a target is seen if
//! it is above that. Rays are swept outwards, a vector of them at a time, and are never more than a
//! fraction of a cell apart. No column fits between two, so the horizon between them is no higher
//! than the higher of theirs, and no lower than what both have met in the same step. That decides
//! nearly every cell. The few that are too close to call get the exact line test, so rounding never
//! shows in the answer.

use super::field::Field;
use crate::{
    grid::Cell,
    sight::{
        CornerRule,
        eye::Height,
        relief::{Column, Relief},
    },
};
use fearless_simd::{Simd, prelude::*};

/// At the far edge of the view. More rays cost time, and fewer leave more cells undecided.
const RAYS_PER_CELL: u32 = 4;
/// Rays are swept in sectors, so that those which are walled in can stop early.
const SECTOR_RAYS: usize = 256;
const SECTOR_CELLS: usize = SECTOR_RAYS / 2 + 32;
const MAX_LANES: usize = 16;
/// Slopes are in units of 2⁻¹⁶ cells along for each cell away.
const POINT: u32 = 16;
const DIAGONAL: u32 = 1 << POINT;
/// Far more than the few roundings of a gradient in `f32` can add up to.
const SLACK: f32 = 1e-5;

pub(super) struct Horizon<'a> {
    pub relief: &'a Relief,
    pub field: &'a Field,
    /// No cell outside these two is in line of sight.
    pub corners: [Cell; 2],
    pub rule: CornerRule,
    /// The absolute height of the observer's eyes, and the targets' above their ground.
    pub eye: Height,
    pub target: Height,
}

/// An eighth of the circle: from one axis to the diagonal.
#[derive(Clone, Copy)]
struct Octant {
    away: [i32; 2],
    along: [i32; 2],
    /// How many cells it has beyond the observer in each of those directions.
    depth: u32,
    width: u32,
}

/// What is known of the horizon in one sector.
struct Sector {
    /// The slope of the first ray, and from one ray to the next.
    first: u32,
    gap: u32,
    /// The horizon on each ray, and a lower bound for all between it and the next.
    on_ray: [f32; SECTOR_RAYS + MAX_LANES],
    least: [f32; SECTOR_RAYS + MAX_LANES],
    /// The tops of the cells that the rays are crossing, above the eye.
    tops: [f32; SECTOR_CELLS],
}

impl Horizon<'_> {
    /// Calls `see` once for each cell but the observer's that is in line of sight, with its column.
    /// Cells outside the field may be left out or not.
    #[inline(always)]
    pub(super) fn run<S: Simd>(&self, simd: S, see: &mut impl FnMut(Cell, Column)) {
        let (origin, [first, last]) = (self.field.origin, self.corners);
        let room = |[x, y]: [i32; 2]| {
            let edge = if x + y > 0 { last } else { first };
            (x * (edge.x - origin.x) + y * (edge.y - origin.y)) as u32
        };
        for away in [[1, 0], [0, 1], [-1, 0], [0, -1]] {
            for (turn, owns_edges) in [(1, true), (-1, false)] {
                let along = [-turn * away[1], turn * away[0]];
                let octant = Octant { away, along, depth: room(away), width: room(along) };
                if owns_edges {
                    self.sweep_diagonal(octant, see);
                }
                self.sweep_octant(simd, octant, owns_edges, see);
            }
        }
    }

    #[inline(always)]
    fn sweep_octant<S: Simd>(
        &self,
        simd: S,
        octant: Octant,
        owns_axis: bool,
        see: &mut impl FnMut(Cell, Column),
    ) {
        let gap = (DIAGONAL / (RAYS_PER_CELL * (octant.depth + 1))).max(1);
        let directions = [octant.away, octant.along].map(|direction| direction.map(i64::from));
        let in_cone = self
            .field
            .cone
            .map_or([[0.0, 1.0], [1.0, 0.0]], |cone| cone.slopes(directions[0], directions[1]));
        let [one, other] = in_cone.map(|slopes| {
            slopes.map(|slope| (slope.clamp(-1.0, 2.0) * f64::from(DIAGONAL)).floor() as i32)
        });
        // The second part of a reflex cone must not go over the first again.
        for [from, to] in [one, [other[0].max(one[1] + 1), other[1]]] {
            let (mut first, end) = (from.max(0) as u32, (to + 1).clamp(0, DIAGONAL as i32) as u32);
            while first < end {
                let sector_end = end.min(first + gap * (SECTOR_RAYS as u32 - 1));
                let unknown = [f32::MIN; SECTOR_RAYS + MAX_LANES];
                let mut sector = Sector {
                    first,
                    gap,
                    on_ray: unknown,
                    least: unknown,
                    tops: [0.0; SECTOR_CELLS],
                };
                self.sweep_sector(simd, octant, &mut sector, (sector_end, owns_axis), see);
                first = sector_end;
            }
        }
    }

    /// Decides the cells whose slopes are from the sector's first up to, but not including, `end`.
    #[inline(always)]
    fn sweep_sector<S: Simd>(
        &self,
        simd: S,
        octant: Octant,
        sector: &mut Sector,
        (end, owns_axis): (u32, bool),
        see: &mut impl FnMut(Cell, Column),
    ) {
        let offset = |[x, y]: [i32; 2]| x as isize + y as isize * self.relief.stride as isize;
        let (away, along) = (offset(octant.away), offset(octant.along));
        let mut axis = self.relief.index(self.field.origin);
        let rays = (end - sector.first).div_ceil(sector.gap) as usize + 1;
        let highest_target = (self.relief.highest_ground + self.target - self.eye) as f32;
        for depth in 1..=octant.depth {
            axis = axis.wrapping_add_signed(away);
            let column = |across: u32| {
                self.relief.columns[axis.wrapping_add_signed(along * across as isize)]
            };
            let width = self.field.room_across(depth).min(octant.width);
            let first_entered = place(sector.first, 2 * depth - 1);
            if sector.first * depth > width << POINT {
                return;
            }

            let targets = (sector.first * depth).div_ceil(DIAGONAL).max(u32::from(!owns_axis))
                ..(end * depth).div_ceil(DIAGONAL).min(width + 1);
            // Exact, as a ray's number is a whole number or at least 2⁻³⁰ from one.
            let rays_per_cell = f64::from(DIAGONAL) / f64::from(depth * sector.gap);
            let first_ray = f64::from(sector.first) / f64::from(sector.gap) - 1e-10;
            let fixed = |number: f64| (number * (1_u64 << 46) as f64) as i64;
            let (mut ray, ray_step) =
                (fixed(f64::from(targets.start) * rays_per_cell - first_ray), fixed(rays_per_cell));
            let per_depth = 1.0 / depth as f32;
            for across in targets {
                let (column, before) = (column(across), (ray >> 46) as usize % SECTOR_RAYS);
                ray += ray_step;
                let height = column.ground + self.target;
                let gradient = (height - self.eye) as f32 * per_depth;
                let slack = gradient.abs() * SLACK;
                if gradient + slack <= sector.least[before] {
                    continue;
                }
                let cell = octant.cell(self.field.origin, depth, across);
                let is_above = |ray: usize| gradient - slack > sector.on_ray[ray];
                if (is_above(before) & is_above(before + 1))
                    || self.relief.passes_over(
                        (self.field.origin, self.eye),
                        (cell, height),
                        self.rule,
                    )
                {
                    see(cell, column);
                }
            }

            let last_left = place((end + sector.gap).min(DIAGONAL), 2 * depth + 1);
            for (top, across) in sector.tops.iter_mut().zip(first_entered..=last_left) {
                *top = (column(across.min(octant.width)).top - self.eye) as f32;
            }
            sector.cross(simd, depth, rays);
            if depth % 8 == 0 && sector.is_above(simd, highest_target.max(0.0) * per_depth, rays) {
                return;
            }
        }
    }

    /// The diagonal passes through a corner at every step, so it keeps its own exact horizon.
    fn sweep_diagonal(&self, octant: Octant, see: &mut impl FnMut(Cell, Column)) {
        let cell = |depth, across| octant.cell(self.field.origin, depth, across);
        let top = |depth, across| self.relief.at(cell(depth, across)).top;
        // A gradient as a rise over a distance in half cells.
        let gradient =
            |height: Height, half_cells: u32| [i64::from(height - self.eye), i64::from(half_cells)];
        let is_steeper = |a: [i64; 2], b: [i64; 2]| a[0] * b[1] > b[0] * a[1];
        let steeper = |a, b| if is_steeper(a, b) { a } else { b };
        let mut horizon = [-1, 0];
        for depth in 1..=octant.depth.min(octant.width) {
            let beside = [top(depth - 1, depth), top(depth, depth - 1)];
            horizon = steeper(gradient(self.rule.deciding(beside), 2 * depth - 1), horizon);
            let column = self.relief.at(cell(depth, depth));
            if is_steeper(gradient(column.ground + self.target, 2 * depth), horizon) {
                see(cell(depth, depth), column);
            }
            horizon = steeper(gradient(column.top, 2 * depth - 1), horizon);
            horizon = steeper(gradient(column.top, 2 * depth + 1), horizon);
        }
    }
}

impl Octant {
    #[inline(always)]
    fn cell(self, origin: Cell, depth: u32, across: u32) -> Cell {
        let [dx, dy] =
            [0, 1].map(|axis| self.away[axis] * depth as i32 + self.along[axis] * across as i32);
        origin.offset(dx, dy)
    }
}

/// The cell that a ray is in, counted from the axis, at a distance in half cells.
#[inline(always)]
fn place(slope: u32, half_cells: u32) -> u32 {
    (slope * half_cells + DIAGONAL) >> (POINT + 1)
}

impl Sector {
    /// Takes the rays through the cells at one depth. Each enters a cell, and leaves that or the next.
    #[inline(always)]
    fn cross<S: Simd>(&mut self, simd: S, depth: u32, rays: usize) {
        let lanes = S::f32s::LEN;
        let (near, far) = (2 * depth - 1, 2 * depth + 1);
        let (per_near, per_far) = (2.0 / near as f32, 2.0 / far as f32);
        let first_entered = place(self.first, near);
        let gaps = S::u32s::from_fn(simd, |lane| lane as u32 * self.gap);
        let nothing = S::f32s::splat(simd, f32::MIN);
        let (mut next_gradient, mut next_left) = (nothing, S::u32s::splat(simd, 0));
        // Backwards, so that each ray has the one after it at hand.
        for ray in (0..rays.div_ceil(lanes)).rev().map(|vector| vector * lanes) {
            let first = (self.first + ray as u32 * self.gap).min(DIAGONAL);
            let slopes = (gaps + first).min(DIAGONAL);
            let [entered, left] = [
                (slopes * near + DIAGONAL) >> (POINT + 1),
                (slopes * far + DIAGONAL) >> (POINT + 1),
            ];
            let base = place(first, near);
            let tops =
                S::f32s::from_slice(simd, &self.tops[(base - first_entered) as usize..][..lanes]);
            let top_entered =
                tops.swizzle_dyn(((entered - base) * 0x0404_0404 + 0x0302_0100).to_bytes());
            let top_left = tops.swizzle_dyn(((left - base) * 0x0404_0404 + 0x0302_0100).to_bytes());

            let side: S::f32s = ((entered << (POINT)) + DIAGONAL / 2).cast_signed().to_float();
            let per_side = (slopes.cast_signed().to_float::<S::f32s>() / side).max(per_far);
            let gradient = (top_entered * per_near)
                .max(top_left * per_far)
                .max(top_entered.max(top_left) * per_side);
            let on_ray = &mut self.on_ray[ray..][..lanes];
            S::f32s::from_slice(simd, on_ray).max(gradient).store_slice(on_ray);

            // If two rays span three cells, one between them may touch only the middle cell.
            let share_cells = left.slide::<1>(next_left).simd_le(entered + 1);
            let met_by_both =
                share_cells.select(gradient.min(gradient.slide::<1>(next_gradient)), nothing);
            let least = &mut self.least[ray..][..lanes];
            S::f32s::from_slice(simd, least).max(met_by_both).store_slice(least);
            (next_gradient, next_left) = (gradient, left);
        }
    }

    /// Whether the horizon is surely above a gradient everywhere.
    #[inline(always)]
    fn is_above<S: Simd>(&self, _: S, gradient: f32, rays: usize) -> bool {
        self.least[..rays - 1]
            .iter()
            .fold(true, |all, &least| all & (least > gradient * (1.0 + SLACK)))
    }
}
