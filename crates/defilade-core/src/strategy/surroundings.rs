//! The ground on the two sides of a choke or a ramp, cut off from the rest of the map.
//!
//! ```text
//!     ####0000####       : the gate
//!     ##0......0##       0 and 1 the rims, where the two floods from it have ended
//!     ####::::####
//!     ###1....1###
//! ```

use super::{StrategyMap, numbered};
use crate::{
    Result,
    grid::{BitGrid, Cell, Layer, Rect, Runs, Size},
    space::ChokeId,
};

/// A way between two parts of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// One of the [partition's](StrategyMap::partition).
    Choke(ChokeId),
    /// A place in [`StrategyMap::ramps`].
    Ramp(usize),
}

/// A part of the level, with cells of its own. It may reach beyond the edge, where nothing is set.
#[derive(Clone, Copy)]
pub(super) struct Window {
    corner: Cell,
    pub size: Size,
}

impl Window {
    pub fn around(Rect { first, last }: Rect, margin: i32) -> Result<Self> {
        let side = |low: i32, high: i32| (high - low + 1 + 2 * margin) as usize;
        Ok(Self {
            corner: first.offset(-margin, -margin),
            size: Size::new(side(first.x, last.x), side(first.y, last.y))?,
        })
    }

    pub fn local(self, cell: Cell) -> Cell {
        cell.offset(-self.corner.x, -self.corner.y)
    }

    pub fn on_level(self, cell: Cell) -> Cell {
        cell.offset(self.corner.x, self.corner.y)
    }

    pub fn crop(self, grid: &BitGrid) -> BitGrid {
        BitGrid::from_fn(self.size, |cell| grid.get(self.on_level(cell)))
    }
}

/// Two sets of cells that stand for the two sides of something.
#[derive(Clone, Default)]
pub(super) struct Rims(pub [Vec<Cell>; 2]);

impl Rims {
    pub fn are_joined_by(&self, free: &BitGrid) -> bool {
        let parts = Runs::side_components(free);
        let mut is_reached = vec![false; parts.count()];
        self.0[0]
            .iter()
            .filter_map(|&cell| parts.part_at(cell))
            .for_each(|part| is_reached[part] = true);
        self.0[1].iter().filter_map(|&cell| parts.part_at(cell)).any(|part| is_reached[part])
    }
}

/// In the cells of its window. Side 0 is a ramp's top, or a choke's first region.
pub(super) struct Surroundings {
    pub window: Window,
    pub gate: Vec<Cell>,
    /// The gate and both sides. Only the gate leads between those.
    pub cells: BitGrid,
    /// For each of them its side, and its steps from the gate. The gate's own is side 0.
    pub sides: Layer<(u8, i32)>,
    /// The furthest cell of each is last.
    pub rims: Rims,
}

impl Surroundings {
    /// Each side goes on for `reach` steps, and its rim is `1 + rim_depth` steps thick.
    pub fn new(map: &StrategyMap, opening: Opening, reach: i32, rim_depth: i32) -> Result<Self> {
        let (gate, is_second_side): (&[Cell], Box<dyn Fn(Cell) -> bool>) = match opening {
            Opening::Choke(id) => {
                let choke = numbered(map.partition.chokes(), id.index(), "choke")?;
                (
                    choke.frontier(),
                    Box::new(|cell| map.partition.region_at(cell) == Some(choke.regions()[1])),
                )
            }
            Opening::Ramp(number) => {
                let ramp = numbered(map.ramps(), number, "ramp")?;
                (&ramp.cells, Box::new(|cell| map.level.heights[cell] < ramp.middle_height))
            }
        };
        let bounds = gate.iter().copied().fold(Rect::between(gate[0], gate[0]), Rect::with);
        let window = Window::around(bounds.grown(reach, map.level.ground.size()), 1)?;
        let ground = window.crop(&map.level.ground);
        let gate = Vec::from_iter(
            gate.iter().map(|&cell| window.local(cell)).filter(|&cell| ground.get(cell)),
        );

        let mut cells = BitGrid::filled(window.size, false);
        let mut sides = Layer::filled(window.size, (0, 0));
        gate.iter().for_each(|&cell| cells.set(cell, true));
        let mut flooded = gate.clone();
        let mut done = 0;
        while let Some(&cell) = flooded.get(done).filter(|&&cell| sides[cell].1 < reach) {
            done += 1;
            let (side, steps) = sides[cell];
            for next in cell.sides().into_iter().filter(|&next| ground.get(next)) {
                let side =
                    if steps == 0 { is_second_side(window.on_level(next)).into() } else { side };
                let meets_other_side = || {
                    next.sides().into_iter().any(|other| {
                        cells.get(other) && sides[other].1 > 0 && sides[other].0 != side
                    })
                };
                if !cells.get(next) && !meets_other_side() {
                    cells.set(next, true);
                    sides[next] = (side, steps + 1);
                    flooded.push(next);
                }
            }
        }

        let rims = [0, 1].map(|side| {
            let own = flooded[gate.len()..].iter().copied().filter(|&cell| sides[cell].0 == side);
            let furthest = own.clone().next_back().map_or(0, |cell| sides[cell].1);
            own.filter(|&cell| sides[cell].1 >= furthest - rim_depth).collect()
        });
        Ok(Self { window, gate, cells, sides, rims: Rims(rims) })
    }
}
