//! Visits cells outwards from some sources, until the caller has what it wants.

use super::{
    Field, FieldOptions, PathFinder, RouteMap, field::metres_in_tick, goals::Reach,
    request::check_max_cost, search::limit_in_ticks,
};
use crate::{Result, error::ensure, grid::Cell};

/// With costs or links, a search goes this many cells, and then further by each factor.
const STAGES: [f32; 4] = [16.0, 64.0, 256.0, f32::INFINITY];

#[derive(Clone, Debug, Default)]
pub(crate) struct Scanner {
    finder: PathFinder,
    field: Field,
    reach: Reach,
}

impl Scanner {
    /// Calls `visit` once with each cell within a cost, and that cost. After it first returns true,
    /// only some cells follow, but among them are all that are no costlier.
    /// Fails as [`PathFinder::distances_from`] does.
    #[inline]
    pub(crate) fn scan(
        &mut self,
        map: &RouteMap,
        sources: &[Cell],
        max_cost: f32,
        mut visit: impl FnMut(Cell, f32) -> bool,
    ) -> Result<()> {
        check_max_cost(max_cost)?;
        ensure(!sources.is_empty(), "a field needs at least one source")?;
        sources.iter().try_for_each(|&source| map.require_free("start at", source))?;
        if map.costs.is_uniform() && map.links.open().is_empty() {
            let per_tick = metres_in_tick(map);
            let layout = map.moves.layout;
            self.finder.flood.require_memory(&map.moves)?;
            self.finder.flood.restart(&map.moves, sources);
            let limit = limit_in_ticks(map, max_cost) as u64;
            self.finder.flood.run(&map.moves, limit, |index, ticks, _| {
                visit(layout.cell(index as u32), (ticks as i64 as f64 * per_tick) as f32)
            });
            return Ok(());
        }
        let mut done = f32::NEG_INFINITY;
        let mut has_enough = false;
        for stage in STAGES.map(|cells| cells * map.cell_size) {
            // A margin, so that rounding leaves no cell between two stages.
            let options =
                FieldOptions { max_cost: max_cost.min(stage * 1.01), ..Default::default() };
            let until = if max_cost <= stage { f32::INFINITY } else { stage };
            self.finder.distances_from(map, sources, &options, &mut self.field)?;
            for cell in self.field.cells() {
                let cost = self.field.cost(cell).filter(|&cost| done < cost && cost <= until);
                has_enough |= cost.is_some_and(|cost| visit(cell, cost));
            }
            if has_enough || max_cost <= stage {
                break;
            }
            done = stage;
        }
        Ok(())
    }

    /// [`RouteMap::connects`] from a free cell, with no allocation.
    pub(crate) fn connects(&mut self, map: &RouteMap, start: Cell, goal: Cell) -> bool {
        self.reach.spread(map, start, &[goal]).contains(map, goal)
    }

    /// [`RouteMap::snap`], with no allocation once warm.
    pub(crate) fn snap(&mut self, map: &RouteMap, cell: Cell) -> Option<Cell> {
        self.finder.snap(map, cell)
    }

    /// The cheapest cell that is wanted; of equals, the first.
    pub(crate) fn nearest(
        &mut self,
        map: &RouteMap,
        from: Cell,
        is_wanted: impl Fn(Cell) -> bool,
    ) -> Result<Option<(f32, Cell)>> {
        let mut best = None;
        self.scan(map, &[from], f32::INFINITY, |cell, cost| {
            if is_wanted(cell) && best.is_none_or(|best| (cost, cell) < best) {
                best = Some((cost, cell));
            }
            best.is_some()
        })?;
        Ok(best)
    }
}
