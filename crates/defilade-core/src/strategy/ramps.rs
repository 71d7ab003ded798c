//! Ramps and the plateaus between them, from heights alone.
//!
//! A ramp is a patch of sloping ground that cannot be built on, and that rises by a cliff's height from one side to another.
//! What is left of the ground falls into plateaus.

use super::{Spot, StrategyLevel, StrategyMap, StrategyOptions};
use crate::grid::{BitGrid, Cell, DIRECTIONS, Layer, Runs};
use glam::DVec2;

/// Ground is sloping if it rises by this much in a metre.
const LEAST_SLOPE: f32 = 0.1;

/// Ground that can be crossed without taking a ramp.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plateau {
    /// The mean, in metres.
    pub height: f32,
    /// In square metres.
    pub area: f32,
}

/// A slope between two heights.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ramp {
    /// The middle of its upper edge.
    pub top: Spot,
    /// The middle of its lower edge.
    pub bottom: Spot,
    /// Across the slope, in metres.
    pub width: f32,
    /// In metres.
    pub rise: f32,
    /// The places in [`StrategyMap::plateaus`] of those at its top and its bottom.
    pub plateaus: [usize; 2],
    /// In cell order.
    pub cells: Vec<Cell>,
    /// The height halfway up.
    pub(super) middle_height: f32,
}

#[derive(Debug)]
pub(super) struct Relief {
    plateaus: Vec<Plateau>,
    ramps: Vec<Ramp>,
    /// 0 off the ground. The plateaus count from 1, and the ramps go on after them.
    labels: Layer<u32>,
    pub flat: BitGrid,
}

impl Relief {
    pub fn new(level: &StrategyLevel, options: &StrategyOptions) -> Self {
        let sloping = sloping_cells(level);
        let level_ground = level.ground.without(&sloping);
        let parts = Runs::corner_components(&sloping);
        let mut slopes = vec![Vec::new(); parts.count()];
        parts.runs().for_each(|(run, part)| slopes[part].extend(run.cells()));
        let slopes = Vec::from_iter(
            slopes
                .into_iter()
                .filter_map(|cells| Slope::new(cells, level, &level_ground, options.cliff_height)),
        );

        let mut flat = level.ground.clone();
        slopes.iter().flat_map(|slope| &slope.cells).for_each(|&cell| flat.set(cell, false));
        let mut labels = Layer::filled(flat.size(), 0);
        let plateaus = label_plateaus(level, &flat, &mut labels);
        for (label, slope) in (plateaus.len() as u32 + 1..).zip(&slopes) {
            slope.cells.iter().for_each(|&cell| labels[cell] = label);
        }
        let ramps = slopes.into_iter().map(|slope| slope.into_ramp(level, &labels)).collect();
        Self { plateaus, ramps, labels, flat }
    }

    /// The blocked cells that jut into a ramp with a corner.
    pub fn corners(&self, ground: &BitGrid) -> BitGrid {
        let mut corners = BitGrid::filled(ground.size(), false);
        for cell in self.ramps.iter().flat_map(|ramp| &ramp.cells).flat_map(|cell| cell.sides()) {
            let has_ground =
                |(dx, dy)| ground.get(cell.offset(dx, dy)) || ground.get(cell.offset(-dx, -dy));
            if ground.size().contains(cell)
                && !ground.get(cell)
                && has_ground((1, 0))
                && has_ground((0, 1))
            {
                corners.set(cell, true);
            }
        }
        corners
    }
}

fn sloping_cells(level: &StrategyLevel) -> BitGrid {
    let mut cells = level
        .buildable
        .as_ref()
        .map_or_else(|| level.ground.clone(), |buildable| level.ground.without(buildable));
    let least_step = LEAST_SLOPE * level.cell_size;
    for cell in cells.clone().cells() {
        let differs = |other: Cell| {
            level.ground.get(other)
                && (level.heights[other] - level.heights[cell]).abs() >= least_step
        };
        cells.set(cell, DIRECTIONS.iter().any(|&(dx, dy)| differs(cell.offset(dx, dy))));
    }
    cells
}

fn label_plateaus(level: &StrategyLevel, flat: &BitGrid, labels: &mut Layer<u32>) -> Vec<Plateau> {
    let parts = Runs::side_components(flat);
    let mut sums = vec![(0.0, 0); parts.count()];
    for (run, part) in parts.runs() {
        labels.row_mut(run.row())[run.columns()].fill(part as u32 + 1);
        sums[part].0 +=
            level.heights.row(run.row())[run.columns()].iter().copied().map(f64::from).sum::<f64>();
        sums[part].1 += run.len();
    }
    let plateau = |(heights, count): (f64, u32)| Plateau {
        height: (heights / f64::from(count)) as f32,
        area: count as f32 * level.cell_size * level.cell_size,
    };
    sums.into_iter().map(plateau).collect()
}

struct Slope {
    cells: Vec<Cell>,
    /// The steps off its top and its bottom: a cell of its own, and the level one beside it.
    edges: [Vec<[Cell; 2]>; 2],
    /// The heights there.
    heights: [f32; 2],
}

impl Slope {
    fn new(
        cells: Vec<Cell>,
        level: &StrategyLevel,
        level_ground: &BitGrid,
        least_rise: f32,
    ) -> Option<Self> {
        let steps = cells.iter().flat_map(|&cell| cell.sides().map(|side| [cell, side]));
        let steps = Vec::from_iter(steps.filter(|&[_, side]| level_ground.get(side)));
        let beside = steps.iter().map(|&[_, side]| level.heights[side]);
        let heights @ [top, bottom] = [beside.clone().reduce(f32::max)?, beside.reduce(f32::min)?];
        let edge = |height: f32| {
            let is_near = |&[_, side]: &[Cell; 2]| {
                (level.heights[side] - height).abs() <= (top - bottom) / 4.0
            };
            steps.iter().copied().filter(is_near).collect()
        };
        (top - bottom >= least_rise).then(|| Self { edges: heights.map(edge), heights, cells })
    }

    fn into_ramp(self, level: &StrategyLevel, labels: &Layer<u32>) -> Ramp {
        let at = |cell: Cell| DVec2::from(level.position(cell));
        let [top, bottom] = self
            .edges
            .each_ref()
            .map(|edge| edge.iter().map(|&[cell, _]| at(cell)).sum::<DVec2>() / edge.len() as f64);
        let plateaus = self.edges.each_ref().map(|edge| {
            let mut beside =
                Vec::from_iter(edge.iter().map(|&[_, side]| labels[side] as usize - 1));
            beside.sort_unstable();
            beside.chunk_by(PartialEq::eq).max_by_key(|same| same.len()).map_or(0, |same| same[0])
        });
        let across = (top - bottom).perp().normalize_or(DVec2::X);
        let sideways = self.cells.iter().map(|&cell| at(cell).dot(across));
        let extent = sideways.clone().fold(f64::MIN, f64::max) - sideways.fold(f64::MAX, f64::min);
        Ramp {
            top: top.into(),
            bottom: bottom.into(),
            width: extent as f32 + level.cell_size,
            rise: self.heights[0] - self.heights[1],
            plateaus,
            cells: self.cells,
            middle_height: (self.heights[0] + self.heights[1]) / 2.0,
        }
    }
}

impl StrategyMap {
    /// In the order of their first cells.
    pub fn ramps(&self) -> &[Ramp] {
        &self.relief.ramps
    }

    /// In the order of their first cells.
    pub fn plateaus(&self) -> &[Plateau] {
        &self.relief.plateaus
    }

    /// The place in [`StrategyMap::plateaus`] of the one that a cell is on.
    pub fn plateau_at(&self, cell: Cell) -> Option<usize> {
        (self.relief.labels.get(cell)? as usize)
            .checked_sub(1)
            .filter(|&place| place < self.plateaus().len())
    }

    /// The place in [`StrategyMap::ramps`] of the one that a cell is on.
    pub fn ramp_at(&self, cell: Cell) -> Option<usize> {
        (self.relief.labels.get(cell)? as usize).checked_sub(1 + self.plateaus().len())
    }
}
