//! A level as one kind of unit finds it.

use super::{
    Area, Filter, Link, MoveRule, Moves, RouteIndex,
    access::Access,
    corners::HeldIndex,
    costs::GroundCosts,
    goals::Reach,
    lanes::{Lanes, Marks},
    links::Links,
    placed_links::PlacedLinks,
    pyramid::Pyramid,
    snap::Snapper,
    tiles::Tiles,
};
use crate::{
    Error, Result,
    error::ensure,
    grid::{BitGrid, Cell, Rect, Size, Storeys},
    memory,
    simd::InstructionSet,
    terrain::{Clearance, Ground, Outline, Terrain, Unit, Walls, check_links, stand_in},
};
use std::sync::Arc;

/// Options for [`RouteMap::new`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RouteOptions {
    /// The ground that the unit covers. Default a point.
    pub unit: Unit,
    /// Default [`MoveRule::Eight`].
    pub moves: MoveRule,
    /// Ladders, jumps and teleports, beside the [level's own](Terrain::links). Default none.
    pub links: Vec<Link>,
    /// The areas, links, low passages and doors that it may use.
    pub filter: Filter,
}

impl RouteOptions {
    crate::options::with_methods! {
        with_unit(unit: Unit),
        with_moves(moves: MoveRule),
        with_links(links: Vec<Link>),
        with_filter(filter: Filter),
    }
}

/// A level prepared for the routes of one kind of unit. Make it once, and share it between threads;
/// each thread asks through a [`PathFinder`](super::PathFinder) of its own.
#[derive(Clone, Debug)]
pub struct RouteMap {
    pub(super) cell_size: f32,
    pub(super) unit: Unit,
    pub(super) access: Access,
    /// The cells that its filter leaves open.
    pub(super) walkable: BitGrid,
    pub(super) walls: Walls,
    /// The cells that the unit fits on.
    pub(super) free: BitGrid,
    /// Those of them that it fits on by their centre, if that may not be all.
    pub(super) centred: Option<BitGrid>,
    pub(super) moves: Moves,
    pub(super) lanes: Lanes,
    pub(super) costs: GroundCosts,
    pub(super) placed: PlacedLinks,
    pub(super) links: Links,
    pub(super) tiles: Tiles,
    /// The pairs of components that an open link leads between, in order.
    pub(super) bridges: Vec<[u32; 2]>,
    pub(super) pyramid: Pyramid,
    pub(super) index: Option<RouteIndex>,
    /// Trips whose ends are nearer than this squared distance are left to jump point search, or with `None` all.
    pub(super) index_quicker_from: Option<i64>,
    /// How many cells differ from those that the index was built on, and whether any link does.
    pub(super) cells_off_index: usize,
    pub(super) are_links_off_index: bool,
    pub(super) corner_index: Option<HeldIndex>,
    /// Replaced by each change, so that a search in slices can tell.
    pub(super) revision: Arc<()>,
    pub(super) simd: InstructionSet,
}

impl RouteMap {
    /// Takes about three bytes a cell, and four more if it has costs. Fails if a link has an end outside the level, or
    /// a cost of a link or of the filter is out of range.
    pub fn new(terrain: &Terrain, options: &RouteOptions) -> Result<Self> {
        let size = terrain.size();
        let cell_size = terrain.cell_size();
        let storeys = terrain.storeys();
        check_links(&options.links, size, cell_size)?;
        options.filter.check()?;
        let access = Access::new(terrain, &options.filter);
        let bytes_for_a_cell = if access.has_costs(terrain) { 7 } else { 3 };
        memory::require_for_runs("a route map", terrain.walkable(), bytes_for_a_cell, 28)?;
        let walkable = access.open_cells(terrain);
        let walls = access.walls(terrain).clone();
        let ground = Ground { walkable: &walkable, storeys, walls: &walls, cell_size };
        let (free, centred) = ground.fitting_cells_in(options.unit, Rect::whole(size));
        let rule = options.moves.on(storeys);
        let costs = GroundCosts::new(terrain, &access);
        let radius = options.unit.half_width(cell_size);
        let own_links = terrain.links().iter().filter(|link| link.is_for(radius));
        let mut map = Self {
            cell_size,
            unit: options.unit,
            access,
            walkable,
            walls,
            moves: Moves::new(&free, storeys, rule),
            lanes: Lanes::new(&free, Marks::JumpPoints),
            tiles: Tiles::new(&free, storeys, &costs, rule),
            pyramid: Pyramid::new(&free),
            costs,
            placed: PlacedLinks::new(&options.links, own_links.copied().collect()),
            links: Links::new(std::iter::empty(), &options.filter, storeys, cell_size),
            bridges: Vec::new(),
            free,
            centred,
            index: None,
            index_quicker_from: None,
            cells_off_index: 0,
            are_links_off_index: false,
            corner_index: None,
            revision: Arc::default(),
            simd: crate::simd::best(),
        };
        map.place_links(terrain, Rect::whole(storeys.plan()));
        map.reopen_links();
        Ok(map)
    }

    /// Builds the index that [`Method::Index`](super::Method::Index) needs, unless it is up to date.
    /// Fails as [`RouteIndex::new`] does.
    pub fn build_index(&mut self) -> Result<()> {
        if self.index().is_err() {
            self.set_index(RouteIndex::new(self)?)?;
        }
        Ok(())
    }

    /// Takes an index that was loaded, or built on another thread.
    /// Fails unless it [suits](RouteIndex::suits) the map.
    pub fn set_index(&mut self, index: RouteIndex) -> Result<()> {
        ensure(
            index.suits(self),
            "the route index is of another level or unit size, or has other links; build one for this map",
        )?;
        let quicker_from = || index.quicker_from(self);
        self.index_quicker_from = index.is_contracted().then(quicker_from).flatten();
        self.index = Some(index);
        self.cells_off_index = 0;
        self.are_links_off_index = false;
        Ok(())
    }

    /// The index. Fails with [`Error::Stale`] if there is none, or while edits have left the map
    /// different from the one that it was built on. A door that opens again makes it right again.
    pub fn index(&self) -> Result<&RouteIndex> {
        let fresh =
            self.index.as_ref().filter(|_| self.cells_off_index == 0 && !self.are_links_off_index);
        fresh.ok_or(Error::Stale { what: "route index", remedy: "build_index" })
    }

    /// On the small levels of tests, jump point search would be given every trip.
    #[cfg(test)]
    pub(crate) fn prefer_index(&mut self) {
        self.index_quicker_from =
            self.index.as_ref().is_some_and(RouteIndex::is_contracted).then_some(0);
    }

    pub(super) fn is_index_quicker(&self, [start, goal]: [Cell; 2]) -> bool {
        self.index_quicker_from
            .is_some_and(|least| self.storeys().distance_squared(start, goal) >= least)
    }

    /// The size of the grid.
    pub fn size(&self) -> Size {
        self.free.size()
    }

    /// Those of its level.
    #[inline(always)]
    pub fn storeys(&self) -> &Storeys {
        &self.moves.storeys
    }

    pub(super) fn ground(&self) -> Ground<'_> {
        let Self { walkable, walls, cell_size, .. } = self;
        Ground { walkable, storeys: self.storeys(), walls, cell_size: *cell_size }
    }

    /// Where the unit stands on a free cell, in cells from its centre. That is the centre, but for a disc in a gap
    /// of a drawn grid that it fits through only between two cells.
    pub fn stand(&self, cell: Cell) -> [f64; 2] {
        match self.unit.outline(self.cell_size) {
            Outline::Disc { radius } if self.stands_off_centre(cell) => {
                stand_in(&self.walkable, radius, cell).map(|halves| f64::from(halves) / 2.0)
            }
            _ => [0.0; 2],
        }
    }

    /// Whether [`RouteMap::stand`] is not the centre of a free cell.
    #[inline]
    pub fn stands_off_centre(&self, cell: Cell) -> bool {
        self.centred.as_ref().is_some_and(|centred| !centred.get(cell))
    }

    /// The free cells on whose centre the unit stands.
    pub fn centred_cells(&self) -> &BitGrid {
        self.centred.as_ref().unwrap_or(&self.free)
    }

    /// Whether one step leads from a free cell to another.
    pub(crate) fn is_step(&self, from: Cell, to: Cell) -> bool {
        self.moves.steps(from).any(|(_, next)| next == to)
    }

    /// Where a step from a free cell in one of the eight directions leads, if it can be taken.
    #[inline]
    pub(crate) fn step(&self, from: Cell, direction: usize) -> Option<Cell> {
        self.moves.step(from, direction)
    }

    pub(crate) fn moves(&self) -> &Moves {
        &self.moves
    }

    pub(crate) fn cell_size(&self) -> f32 {
        self.cell_size
    }

    /// It is replaced by each change.
    pub(crate) fn revision(&self) -> &Arc<()> {
        &self.revision
    }

    pub(crate) fn has_costs(&self) -> bool {
        !self.costs.is_uniform()
    }

    pub(crate) fn ground_cost(&self, cell: Cell) -> f32 {
        self.costs.at(self.moves.layout.index(cell))
    }

    pub(crate) fn unit(&self) -> Unit {
        self.unit
    }

    pub(crate) fn walkable(&self) -> &BitGrid {
        &self.walkable
    }

    /// How many cells the unit extends beyond its own, at most.
    pub fn unit_reach(&self) -> i32 {
        self.unit.reach(self.cell_size)
    }

    /// About the largest disc that fits anywhere, in metres, if a cell is walkable.
    pub(crate) fn widest_radius(&self) -> Option<f32> {
        let widest = Clearance::on_storeys(self.walkable.clone(), self.storeys(), self.cell_size)
            .to_layer()
            .min_max()
            .1;
        (widest > 0.0).then_some(widest - self.cell_size / 2.0)
    }

    /// Whether the unit can go in a straight line between two cells that it fits on.
    pub(crate) fn is_clear(&self, from: Cell, to: Cell) -> bool {
        super::any_angle::is_clear(self, from, to)
    }

    /// Whether two cells have a route exactly if straight steps lead between them.
    pub(crate) fn is_joined_by_sides(&self) -> bool {
        self.moves.rule != MoveRule::Squeeze && self.links.open().is_empty()
    }

    /// The links that were given, in their order, and then the level's own for this unit. Some may be closed.
    pub fn links(&self) -> &[Link] {
        &self.placed.all
    }

    /// Those that can be taken now.
    pub fn open_links(&self) -> impl Iterator<Item = &Link> {
        self.placed.open().map(|(_, link)| link)
    }

    /// The cheapest open link that leads from one cell to another.
    pub fn link_between(&self, from: Cell, to: Cell) -> Option<&Link> {
        self.links.between(from, to).map(|hop| &self.links()[hop.link])
    }

    /// What its routes may use.
    #[inline]
    pub fn filter(&self) -> &Filter {
        &self.access.filter
    }

    pub(crate) fn walls(&self) -> &Walls {
        &self.walls
    }

    /// The cells that the unit fits on.
    pub fn free_cells(&self) -> &BitGrid {
        &self.free
    }

    /// The free cells on a map 2ⁿ times as coarse, where a cell is blocked if any of its four is.
    /// Odd sides round up, and so end in blocked cells. `None` past the map of one cell.
    pub fn coarse_cells(&self, n: usize) -> Option<&BitGrid> {
        if n == 0 { Some(&self.free) } else { self.pyramid.0.get(n - 1) }
    }

    /// The nearest cell that the unit fits on and can get to without crossing a wall. From inside a wall
    /// or off the level, that is the nearest way out; of two as near, the one to the larger ground.
    /// `None` if the unit fits nowhere on the ground that it stands on.
    pub fn snap(&self, cell: Cell) -> Option<Cell> {
        Snapper::default().snap(self, cell)
    }

    /// A number, from 0, that two free cells share exactly if steps alone lead between them.
    /// An edit may renumber them.
    pub fn component(&self, cell: Cell) -> Option<u32> {
        self.free.get(cell).then(|| self.tiles.component(cell))
    }

    /// Whether there is a route, by steps and links. It searches no cells.
    pub fn connects(&self, start: Cell, goal: Cell) -> bool {
        let mut reach = Reach::default();
        self.free.get(start) && reach.spread(self, start, &[goal]).contains(self, goal)
    }

    /// The connected areas of the 64 × 64 tiles, tile by tile. An edit may renumber them.
    pub fn areas(&self) -> impl Iterator<Item = Area> + '_ {
        self.tiles.areas()
    }

    /// The place in [`RouteMap::areas`] of the area that a free cell is in.
    pub fn area_at(&self, cell: Cell) -> Option<usize> {
        self.free.get(cell).then(|| self.tiles.area_number(cell))
    }

    /// Fails, naming the nearest cell that would do, unless the unit fits on the cell.
    #[inline]
    pub(crate) fn require_free(&self, action: &'static str, cell: Cell) -> Result<()> {
        if self.free.get(cell) { Ok(()) } else { Err(self.misplaced(action, cell)) }
    }

    #[cold]
    fn misplaced(&self, action: &'static str, cell: Cell) -> Error {
        let fault = match (self.size().contains(cell), self.walkable.get(cell)) {
            (false, _) => "it is outside the level",
            (true, false) => "it cannot be walked on",
            (true, true) => "the unit does not fit there",
        };
        let error = Error::Misplaced {
            action,
            cell,
            fault,
            nearest: self.snap(cell),
            fits_anywhere: self.free.count() > 0,
            has_size: self.unit.reach(self.cell_size) > 0,
        };
        error.on_storeys(self.storeys())
    }
}
