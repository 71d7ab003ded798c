//! Where a wall may stand, and what it has to part.

use super::WallPlace;
use crate::{
    Error, Result,
    grid::{BitGrid, Cell, Layer, Rect},
    route::{Field, FieldOptions, PathFinder},
    strategy::{
        Opening, StrategyMap, numbered,
        surroundings::{Rims, Surroundings, Window},
    },
};

/// In metres of walking. A wall is so near to its opening, or to its base.
const OPENING_REACH: f32 = 14.0;
const BASE_REACH: f32 = 32.0;
/// So near to a town hall, one place for a wall is as good as another.
const BASE_YARD: f32 = 10.0;

/// In the cells of its window.
#[derive(Clone)]
pub(super) struct Site {
    pub window: Window,
    /// Where units can walk. All else is a bank.
    pub open: BitGrid,
    /// The cells of banks that are really there. The others only close the site off.
    pub solid: BitGrid,
    /// Where buildings may stand.
    pub plots: BitGrid,
    /// How far each cell is from where the wall is wanted, in metres.
    pub remoteness: Layer,
    /// The inside, then the outside.
    pub rims: Rims,
    /// An open cell of each.
    pub ends: [Cell; 2],
}

impl StrategyMap {
    /// Those to try, in turn, for a unit or a gap that needs so many cells round it.
    pub(super) fn sites(&self, place: WallPlace, room: i32) -> Result<Vec<Site>> {
        let mut plots = self.buildable();
        let halls = self.bases.iter().flat_map(|base| base.hall.cells());
        halls.for_each(|cell| plots.set(cell, false));
        let (opening, side) = match place {
            WallPlace::Choke(id) => (Opening::Choke(id), None),
            WallPlace::RampTop(ramp) => (Opening::Ramp(ramp), Some(0)),
            WallPlace::RampBottom(ramp) => (Opening::Ramp(ramp), Some(1)),
            WallPlace::Base(base) => return self.base_sites(base, &plots),
        };
        let around = Surroundings::new(
            self,
            opening,
            self.level.whole_cells(OPENING_REACH) + 2 * room,
            2 * room,
        )?;
        let Surroundings { window, cells, sides, mut rims, .. } = around;
        if side == Some(1) {
            rims.0.reverse();
        }
        let walkable = window.crop(self.walkable());
        let open = walkable.zip(&cells, |walkable, near| walkable & near);
        let [Some(inside), Some(outside)] =
            rims.0.each_ref().map(|rim| rim.iter().copied().rfind(|&cell| open.get(cell)))
        else {
            return Ok(Vec::new());
        };
        let is_on_side =
            |cell: Cell| sides[cell].1 == 0 || side.is_none_or(|side| sides[cell].0 == side);
        let mut plots = BitGrid::from_fn(window.size, |cell| {
            open.get(cell) && plots.get(window.on_level(cell)) && is_on_side(cell)
        });
        rims.0.iter().flatten().for_each(|&cell| plots.set(cell, false));
        let cell_size = self.level.cell_size;
        let remoteness = sides.map(|(_, steps)| steps as f32 * cell_size);
        Ok(vec![Site {
            window,
            open,
            solid: walkable.inverted(),
            plots,
            remoteness,
            rims,
            ends: [inside, outside],
        }])
    }

    fn base_sites(&self, number: usize, plots: &BitGrid) -> Result<Vec<Site>> {
        let base = numbered(&self.bases, number, "base")?;
        if self.starts.len() < 2 {
            return Err(Error::Strategy(
                "a wall for a base needs two starts or more: its owner's and an enemy's".into(),
            ));
        }
        let bare = self.bare_route_map()?;
        let Some(hall) = bare.snap(base.cell()) else { return Ok(Vec::new()) };
        let mut field = Field::new();
        PathFinder::new().distances_from(bare, &[hall], &FieldOptions::default(), &mut field)?;
        let walk = |cell: Cell| field.cost(cell).unwrap_or(f32::INFINITY);
        let mut starts = Vec::from_iter(
            self.starts.iter().filter_map(|start| bare.snap(self.cell(start.position).ok()?)),
        );
        starts.sort_by_key(|&start| walk(start).to_bits());

        // What the players have built elsewhere is no part of this wall, and nor is the hall itself.
        let mut walkable = self.walkable().clone();
        let far_built = self.blockers.built_cells().filter(|&cell| walk(cell) > BASE_REACH);
        let cleared = far_built.chain(base.hall.cells()).chain(starts.iter().copied());
        cleared
            .filter(|&cell| self.level.ground.get(cell))
            .for_each(|cell| walkable.set(cell, true));

        let window = Window::around(Rect::whole(walkable.size()), 1)?;
        let open = window.crop(&walkable);
        let rims = Rims([
            base.hall.cells().map(|cell| window.local(cell)).collect(),
            starts[1..].iter().map(|&cell| window.local(cell)).collect(),
        ]);
        let is_near = |cell: Cell| {
            walk(cell) <= BASE_REACH && base.hall.gaps_to(cell).into_iter().any(|gap| gap > 1)
        };
        let alone = Site {
            window,
            solid: open.inverted(),
            plots: BitGrid::from_fn(window.size, |cell| {
                plots.get(window.on_level(cell)) && is_near(window.on_level(cell))
            }),
            remoteness: Layer::from_fn(window.size, |cell| {
                (walk(window.on_level(cell)).min(BASE_REACH) - BASE_YARD).max(0.0)
            }),
            ends: [window.local(hall), window.local(starts[1])],
            open,
            rims,
        };

        let is_natural = self
            .starts
            .iter()
            .any(|start| start.expansions.first().is_some_and(|first| first.base == number));
        if !is_natural {
            return Ok(vec![alone]);
        }
        // No wall parts the main from the natural if none may stand on the way between them.
        let mut with_main = alone.clone();
        let way = std::iter::successors(Some(starts[0]), |&cell| field.next(cell));
        way.for_each(|cell| with_main.plots.set(window.local(cell), false));
        Ok(vec![with_main, alone])
    }
}
