//! Finds the routes from one source, by sweeps where the ground suits them and otherwise by a flood.

use crate::{
    grid::Cell,
    route::{Flood, Moves, Raster, RasterSearch},
};

pub(super) struct Router<'a> {
    moves: &'a Moves,
    /// Dropped once it has given up, since it would again.
    sweeps: Option<(&'a Raster, RasterSearch)>,
    flood: Flood,
    route: Vec<Cell>,
}

impl<'a> Router<'a> {
    pub(super) fn new(moves: &'a Moves, raster: Option<&'a Raster>) -> Self {
        let sweeps = raster.map(|raster| (raster, RasterSearch::default()));
        Self { moves, sweeps, flood: Flood::default(), route: Vec::new() }
    }

    /// Calls `visit` with the route from each destination that has one. Both searches give the same.
    pub(super) fn each_route(
        &mut self,
        source: Cell,
        destinations: &[Cell],
        mut visit: impl FnMut(&[Cell]),
    ) {
        let Self { moves, sweeps, flood, route } = self;
        sweeps.take_if(|(raster, search)| !search.run(raster, source));
        let mut is_flooding = false;
        for &destination in destinations {
            route.clear();
            match sweeps.as_ref().and_then(|(_, search)| search.route_from(moves, destination)) {
                Some(cells) => route.extend(cells),
                None => {
                    if !std::mem::replace(&mut is_flooding, true) {
                        flood.restart(moves, &[source]);
                    }
                    route.extend(flood.route_from(moves, destination).into_iter().flatten());
                }
            }
            if !route.is_empty() {
                visit(route);
            }
        }
    }
}
