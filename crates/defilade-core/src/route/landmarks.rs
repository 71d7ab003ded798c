//! An estimate for a search that knows the walls: distances from a few landmarks (Goldberg and Harrelson, 2005).
//!
//! No way between two cells is shorter than the difference of their distances from any landmark. That stays true
//! for a larger unit, with more cells blocked, and with more costs, so one table serves a whole match.

use super::{RouteMap, flood::Flood};
use crate::{Result, grid::Cell, memory};

const COUNT: usize = 8;

/// The ticks from each landmark, and 0 where it has no way.
pub(super) type Distances = [i32; COUNT];

#[derive(Clone, Debug)]
pub(crate) struct Landmarks(Vec<Distances>);

impl Landmarks {
    #[inline(always)]
    pub(super) fn at(&self, index: usize) -> &Distances {
        &self.0[index]
    }

    /// They lie on the ground that a free cell is on, each as far as can be from those before.
    pub fn new(map: &RouteMap, seed: Cell) -> Result<Self> {
        let layout = map.moves.layout;
        memory::require("landmarks", layout.len() * (size_of::<Distances>() + 6))?;
        let mut table = vec![[0; COUNT]; layout.len()];
        let mut to_nearest = vec![i32::MAX; layout.len()];
        let mut flood = Flood::default();
        let mut source = seed;
        // The first flood only finds the first landmark, and the second overwrites it.
        for landmark in std::iter::once(0).chain(0..COUNT) {
            let mut furthest = (0, layout.index(source));
            flood.restart(&map.moves, &[source]);
            flood.run(&map.moves, u64::MAX, |index, ticks, _| {
                let ticks = ticks.min(i32::MAX as u64) as i32;
                table[index][landmark] = ticks;
                to_nearest[index] =
                    if landmark == 0 { ticks } else { ticks.min(to_nearest[index]) };
                furthest = furthest.max((to_nearest[index], index));
                false
            });
            source = layout.cell(furthest.1 as u32);
        }
        Ok(Self(table))
    }
}

/// No way between two cells has fewer ticks.
#[inline(always)]
pub(super) fn least_ticks(one: &Distances, other: &Distances) -> i32 {
    (0..COUNT).fold(0, |most, landmark| most.max((one[landmark] - other[landmark]).abs()))
}
