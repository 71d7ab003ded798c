//! Walls of buildings.
//!
//! A wall is a loop of buildings and *banks*, which are the obstacles already there, each so near to the next that the unit
//! does not get between. It parts the inside from the outside exactly if it crosses a line between those an odd number of times.
//!
//! ```text
//!     #############
//!     #   inside  #
//!     ####22 | ####        `site` says where to look, and `pieces` lists what touches what.
//!     ####22333####        `chain` gives the loops, the best first, until a flood finds one that holds.
//!           333
//!        outside
//! ```
//!
//! A gap is one more piece of the loop, which is left out in the end.
//!
//! The best wall has the fewest buildings, nearest to the place, and buildings that share a side are preferred. The
//! search gives up after 4,000 loops that leak. A base's wall stands within 32 m of walking from it.

mod chain;
mod pieces;
mod site;

use super::StrategyMap;
use crate::{
    Result,
    error::check_range,
    grid::{BitGrid, Rect, Runs},
    space::ChokeId,
    terrain::{Terrain, Unit},
};
use pieces::Pieces;
use site::Site;

const MOST_BUILDINGS: usize = 8;

/// What a wall is to close.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WallPlace {
    /// A choke, from either side.
    Choke(ChokeId),
    /// The ramp at this place in [`StrategyMap::ramps`], from above.
    RampTop(usize),
    /// The same from below.
    RampBottom(usize),
    /// Every way from the other players' starts to the base at this place in [`StrategyMap::bases`]. A natural's wall has the
    /// main behind it too, if one can.
    Base(usize),
}

/// Options for [`StrategyMap::wall`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WallOptions {
    /// Of the smallest unit to keep out, in metres. Default 0: the buildings touch.
    pub radius: f32,
    /// The width in cells of the one gap to leave. Default 0, for none.
    pub gap: u16,
}

impl WallOptions {
    crate::options::with_methods! {
        with_radius(radius: f32),
        with_gap(gap: u16),
    }
}

/// Where to build.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wall {
    /// The cells of each building, in the order of the sizes. Those that the wall can do without stand behind it.
    pub buildings: Vec<Rect>,
    /// The cells that would close its gap.
    pub gap: Option<Rect>,
}

impl StrategyMap {
    /// Places buildings of these widths and heights in cells, so that they close a way. `None` if they cannot, or if the way
    /// is closed already. It keeps off the places for town halls.
    ///
    /// Fails if the map has no such place, or unless there are 1 to 8 sizes, each 1 to 32 cells.
    pub fn wall(
        &self,
        place: WallPlace,
        sizes: &[[u16; 2]],
        options: &WallOptions,
    ) -> Result<Option<Wall>> {
        check_range(
            "the number of buildings",
            sizes.len() as f32,
            1.0..=MOST_BUILDINGS as f32,
            "from 1 to 8",
        )?;
        for &side in sizes.as_flattened() {
            check_range("a building's size", side.into(), 1.0..=32.0, "from 1 to 32 cells")?;
        }
        check_range("the gap", options.gap.into(), 0.0..=32.0, "at most 32 cells")?;
        let radius = options.radius / self.level.cell_size;
        check_range(
            "the unit radius",
            options.radius,
            0.0..=8.0 * self.level.cell_size,
            "from 0 to 8 cells",
        )?;
        let unit = Unit::disc(radius)?;
        for site in self.sites(place, unit.reach(1.0).max(options.gap.into()))? {
            let builder = Builder { site: &site, unit, gap: options.gap };
            if builder.is_sealed(&[]) {
                continue;
            }
            let pieces = Pieces::new(&site, sizes, options.gap, (radius, self.options.build_step));
            if let Some(Wall { buildings, gap }) =
                chain::best(&pieces, |chain| builder.finish(&pieces, chain, sizes))
            {
                let on_level = |Rect { first, last }| {
                    Rect::between(site.window.on_level(first), site.window.on_level(last))
                };
                return Ok(Some(Wall {
                    buildings: buildings.into_iter().map(on_level).collect(),
                    gap: gap.map(on_level),
                }));
            }
        }
        Ok(None)
    }
}

/// Tries loops on the grid. Lengths are in cells.
struct Builder<'a> {
    site: &'a Site,
    unit: Unit,
    gap: u16,
}

impl Builder<'_> {
    fn open_with(&self, buildings: &[Rect]) -> BitGrid {
        let mut open = self.site.open.clone();
        buildings
            .iter()
            .flat_map(|building| building.cells())
            .for_each(|cell| open.set(cell, false));
        open
    }

    fn is_sealed(&self, buildings: &[Rect]) -> bool {
        !self.site.rims.are_joined_by(
            &Terrain::from_walkable(self.open_with(buildings)).fitting_cells(self.unit),
        )
    }

    fn has_its_gap(&self, buildings: &[Rect]) -> bool {
        let passes = |unit: Unit| {
            self.site.rims.are_joined_by(&unit.fitting_cells(self.open_with(buildings), 1.0))
        };
        Unit::square(self.gap.into()).map_or(true, passes)
    }

    /// The wall of a loop, if that holds and has room behind it for the other buildings.
    fn finish(&self, pieces: &Pieces, chain: &[usize], sizes: &[[u16; 2]]) -> Option<Wall> {
        let (gaps, built): (Vec<usize>, Vec<usize>) =
            chain.iter().partition(|&&piece| pieces.is_gap(piece));
        let gap = gaps.first().map(|&piece| pieces.all[piece].cells);
        let mut in_loop = Vec::from_iter(built.iter().map(|&piece| pieces.all[piece].cells));
        let closed = Vec::from_iter(in_loop.iter().copied().chain(gap));
        if !self.is_sealed(&closed) || !self.has_its_gap(&in_loop) {
            return None;
        }

        let parts = Runs::side_components(&self.open_with(&closed));
        let inside = parts.part_at(self.site.ends[0]);
        let mut standing = in_loop.clone();
        let mut place = |size: [u16; 2]| {
            let has_size =
                |cells: &Rect| [cells.columns().len(), cells.rows().len()] == size.map(usize::from);
            if let Some(place) = in_loop.iter().position(has_size) {
                return Some(in_loop.remove(place));
            }
            let is_free = |cells: &Rect| {
                parts.part_at(cells.first) == inside
                    && !standing.iter().chain(&gap).any(|other| other.overlaps(*cells))
            };
            let mut spares = Vec::from_iter(pieces.buildings().filter(has_size).filter(is_free));
            spares.sort_by_cached_key(|&spare| {
                closed.iter().map(|&other| pieces::squared_gap(spare, other)).min()
            });
            let spare = spares
                .into_iter()
                .find(|&spare| self.has_its_gap(&[&standing[..], &[spare]].concat()))?;
            standing.push(spare);
            Some(spare)
        };
        Some(Wall { buildings: sizes.iter().map(|&size| place(size)).collect::<Option<_>>()?, gap })
    }
}
