//! Finds the routes from one source. On plain ground that is by sweeps where they suit it, and
//! otherwise by a flood, which also takes links. Costs take a field.

use super::site::Site;
use crate::{
    Result,
    grid::Cell,
    memory, parallel,
    route::{
        Field, FieldOptions, Flood, MoveRule, Moves, PathFinder, Raster, RasterSearch, RouteMap,
        RouteOptions,
    },
};

/// Searches run side by side only as far as their buffers fit in this, but two always may.
const SEARCH_MEMORY: usize = 140 << 20;
const FIELD_BYTES_FOR_A_CELL: usize = 24;
const ROUTES_AT_ONCE: usize = 4;

/// The ground that routes run over, which all threads share.
pub(super) enum Network {
    Plain(Box<(Moves, Option<Raster>)>),
    Linked(Box<RouteMap>),
    Weighted(Box<RouteMap>, FieldOptions),
}

impl Network {
    pub(super) fn new(site: &Site) -> Result<Self> {
        let Site { free, options, .. } = site;
        if site.is_plain() {
            let raster = (!site.storeys().are_several()).then(|| Raster::new(free)).flatten();
            return Ok(Self::Plain(
                (Moves::new(free, site.storeys(), MoveRule::Eight), raster).into(),
            ));
        }
        let routes = RouteOptions { links: options.links.clone(), ..RouteOptions::default() };
        let map = RouteMap::new(&*site.terrain()?, &routes)?;
        if !map.has_costs() && options.costs.is_none() {
            return Ok(Self::Linked(map.into()));
        }
        let field = FieldOptions { costs: options.costs.clone(), ..FieldOptions::default() };
        Ok(Self::Weighted(map.into(), field))
    }

    /// How many searches may run at once. Fails if there is no memory for them.
    pub(super) fn worker_count(&self, searches: usize) -> Result<usize> {
        let search_bytes = match self {
            Self::Plain(ground) => {
                ground.1.as_ref().map_or(ground.0.flood_bytes(), Raster::search_bytes)
            }
            Self::Linked(map) => map.moves().flood_bytes(),
            Self::Weighted(map, _) => FIELD_BYTES_FOR_A_CELL * map.size().cell_count(),
        };
        let workers =
            parallel::thread_count().min((SEARCH_MEMORY / search_bytes).max(2)).min(searches);
        // Sweeps may give way to a flood, which takes more.
        let most = match self {
            Self::Plain(ground) => ground.0.flood_bytes().max(search_bytes),
            Self::Linked(_) | Self::Weighted(..) => search_bytes,
        };
        memory::require("searching for traffic", workers * most)?;
        Ok(workers)
    }
}

/// One thread's scratch space.
pub(super) struct Router<'a> {
    network: &'a Network,
    /// Dropped once it has given up, since it would again.
    sweeps: Option<(&'a Raster, RasterSearch)>,
    flood: Flood,
    finder: PathFinder,
    field: Field,
    routes: [Vec<Cell>; ROUTES_AT_ONCE],
}

impl<'a> Router<'a> {
    pub(super) fn new(network: &'a Network) -> Self {
        let raster = match network {
            Network::Plain(ground) => ground.1.as_ref(),
            Network::Linked(_) | Network::Weighted(..) => None,
        };
        Self {
            network,
            sweeps: raster.map(|raster| (raster, RasterSearch::default())),
            flood: Flood::default(),
            finder: PathFinder::new(),
            field: Field::new(),
            routes: Default::default(),
        }
    }

    /// Calls `visit` with the route to each destination that has one, listed from that end.
    pub(super) fn each_route(
        &mut self,
        source: Cell,
        destinations: &[Cell],
        mut visit: impl FnMut(&mut [Cell]),
    ) -> Result<()> {
        crate::cancel::check();
        match self.network {
            Network::Plain(ground) => self.each_plain_route(&ground.0, source, destinations, visit),
            Network::Linked(map) => {
                let Self { flood, routes: [route, ..], .. } = self;
                flood.reach_over_links(map, source, destinations);
                for &destination in destinations {
                    route.clear();
                    flood.trace_over_links(map, destination, route);
                    if !route.is_empty() {
                        visit(route);
                    }
                }
            }
            Network::Weighted(map, options) => {
                let Self { finder, field, routes: [route, ..], .. } = self;
                finder.distances_from(map, &[source], options, field)?;
                for &destination in destinations.iter().filter(|&&cell| field.cost(cell).is_some())
                {
                    route.clear();
                    route
                        .extend(std::iter::successors(Some(destination), |&cell| field.next(cell)));
                    visit(route);
                }
            }
        }
        Ok(())
    }

    /// Both searches give the same routes.
    fn each_plain_route(
        &mut self,
        moves: &Moves,
        source: Cell,
        destinations: &[Cell],
        mut visit: impl FnMut(&mut [Cell]),
    ) {
        let Self { sweeps, flood, routes, .. } = self;
        sweeps.take_if(|(raster, search)| !search.run(raster, source));
        let mut is_flooding = false;
        for batch in destinations.chunks(ROUTES_AT_ONCE) {
            crate::cancel::check();
            routes.iter_mut().for_each(Vec::clear);
            if let Some((_, search)) = sweeps {
                let trace = |place| search.route_from(moves, *batch.get(place)?);
                follow_together(std::array::from_fn(trace), routes);
            }
            for (&destination, route) in batch.iter().zip(&mut *routes) {
                if route.is_empty() {
                    if !std::mem::replace(&mut is_flooding, true) {
                        flood.restart(moves, &[source]);
                    }
                    route.extend(flood.route_from(moves, destination).into_iter().flatten());
                }
                if !route.is_empty() {
                    visit(route);
                }
            }
        }
    }
}

/// Each step of a route waits for the one before it, so the processor gets a step of each route in turn.
fn follow_together(
    mut traces: [Option<impl Iterator<Item = Cell>>; ROUTES_AT_ONCE],
    routes: &mut [Vec<Cell>; ROUTES_AT_ONCE],
) {
    let mut has_moved = true;
    while std::mem::take(&mut has_moved) {
        for (trace, route) in traces.iter_mut().zip(&mut *routes) {
            if let Some(cell) = trace.as_mut().and_then(Iterator::next) {
                route.push(cell);
                has_moved = true;
            }
        }
    }
}
