//! Paths between positions, and positions that a unit can get to.

use super::{Position, RoutePassage, World};
use defilade_core::{
    Result,
    bake::Place,
    grid::Cell,
    route::{
        FieldOptions, Method, MoveRule, Outcome, Passage, Path, PathOptions, RouteMap, Traveller,
        Waypoint,
    },
};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// So many cells of the whole level are drawn before those that can be reached are listed instead.
const BLIND_DRAWS: usize = 64;

/// A path as positions. Make one and use it again, and no search allocates for it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    positions: Vec<Position>,
    length: f64,
    path: Path,
    traveller: Traveller,
    passages: Vec<RoutePassage>,
    /// The same in cells.
    passed: Vec<(Passage, [Cell; 2])>,
    /// Whether its positions turn nearer to the walls than the cells of its path.
    hugs_walls: bool,
}

impl Route {
    /// An empty route.
    pub fn new() -> Self {
        Self::default()
    }

    /// The start, each corner, each place where the floor bends up or down, and the goal; or in its place the
    /// nearest position where the unit fits.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// In metres, seen from above. A link counts as its cost.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The links, doors, low passages and areas on it, in the order that they begin.
    pub fn passages(&self) -> &[RoutePassage] {
        &self.passages
    }

    /// The same way in cells, with its cost and its links.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl World {
    /// The cheapest path on the grid, or `None` if the unit has no way. That is a [`Unit`](crate::Unit), or a [`Traveller`]
    /// with a filter, here and wherever a method takes one.
    ///
    /// A unit that stands beside a wall, where it fits on no cell's centre, first steps to one. Fails if an
    /// end has no [footing](World::footing).
    ///
    /// At either end, that cell must be within one and a half radii and two cells. Deeper in a gap that is too narrow
    /// for it, the unit has no path, and [`World::nearest`] says where it would fit. The whole body keeps out of what
    /// its filter forbids, so there is no path from or to a place deep inside that either.
    pub fn path(
        &self,
        start: impl Into<Position>,
        goal: impl Into<Position>,
        unit: impl Into<Traveller>,
    ) -> Result<Option<Route>> {
        let mut route = Route::new();
        let outcome = self.path_with(start, goal, unit, &PathOptions::default(), &mut route)?;
        Ok((outcome == Outcome::Found).then_some(route))
    }

    /// As [`World::path`], with a method, costs and limits. Once warm, it allocates nothing.
    pub fn path_with(
        &self,
        start: impl Into<Position>,
        goal: impl Into<Position>,
        unit: impl Into<Traveller>,
        options: &PathOptions,
        route: &mut Route,
    ) -> Result<Outcome> {
        let [start, goal] = [start.into(), goal.into()];
        route.traveller = unit.into();
        let map = self.route_map_by(&route.traveller, self.moves())?;
        route.positions.clear();
        route.passages.clear();
        route.path.clear();
        route.length = 0.0;

        let outcome = self.scratch.lend(|scratch| {
            let finder = &mut scratch.finder;
            let from = finder.standing_room(&map, self.footing(start)?);
            let to = match self.find_footing(goal) {
                None if options.closest => None,
                _ => finder.standing_room(&map, self.footing(goal)?),
            };
            let (Some(from), true) = (from, to.is_some() || options.closest) else {
                return Ok(Outcome::NoPath);
            };
            let to = to.map_or_else(|| self.cell_to_leave(goal), Ok)?;
            let places = [start, goal].map(|end| self.frame.in_cells(end.into()));
            let add = |at| route.positions.push(self.on_floor(self.frame.position_at(at), from));
            let ground = (&*map, self.terrain());
            let (outcome, hugs_walls) =
                finder.find_hugging(ground, ([from, to], places), options, &mut route.path, add)?;
            route.hugs_walls = hugs_walls;
            Ok(outcome)
        })?;
        if outcome != Outcome::NoPath {
            match route.hugs_walls {
                true => self.place_ends(route, &map, [start, goal]),
                false => self.place(route, &map, [start, goal], options.method),
            }
            map.list_passages(&route.path, self.terrain(), &mut route.passed);
            self.place_passages(&map, &route.passed, &route.positions, &mut route.passages);
        }
        Ok(outcome)
    }

    /// Whether every step of a route can still be taken.
    pub fn holds(&self, route: &Route) -> Result<bool> {
        let map = self.route_map(&route.traveller)?;
        let in_cells = |position: Position| self.frame.in_cells(position.into());
        let is_free = |leg: &[Position]| map.is_free_between(in_cells(leg[0]), in_cells(leg[1]));
        // The first leg may only lead to where the unit fits.
        let starts_aside = |start: &Position| !self.is_over(*start, route.path.points()[0]);
        let legs = route.positions.windows(2);
        let mut legs = legs.skip(route.positions.first().is_some_and(starts_aside).into());
        Ok(!route.positions.is_empty()
            && map.first_break(&route.path, 0).is_none()
            && (!route.hugs_walls || legs.all(is_free)))
    }

    /// The nearest position where a unit fits, without crossing a wall; `None` if there is none. From inside
    /// a wall, that is out by its nearest face. Fails if the position is outside the level.
    pub fn nearest(
        &self,
        position: impl Into<Position>,
        unit: impl Into<Traveller>,
    ) -> Result<Option<Position>> {
        let position = position.into();
        let map = self.route_map(unit)?;
        let from = self.cell_to_leave(position)?;
        let to = self.scratch.lend(|scratch| scratch.finder.snap(&map, from));
        Ok(to.map(|cell| self.exactly_or_stand(&map, position, cell)))
    }

    /// One of the cells that a unit can walk to within `range` metres, all as likely. The same seed gives the
    /// same position. `None` if the unit has no room where it stands.
    pub fn random_reachable(
        &self,
        from: impl Into<Position>,
        unit: impl Into<Traveller>,
        range: f32,
        seed: u64,
    ) -> Result<Option<Position>> {
        let map = self.route_map(unit)?;
        let footing = self.footing(from)?;
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let mut below = |count: usize| (random.next_u64() % count as u64) as usize;
        self.scratch.lend(|scratch| {
            let Some(from) = scratch.finder.standing_room(&map, footing) else {
                return Ok(None);
            };
            let size = map.size();
            let draws = if range == f32::INFINITY { BLIND_DRAWS } else { 0 };
            let mut drawn = (0..draws)
                .map(|_| Cell::new(below(size.width()) as i32, below(size.height()) as i32));
            if let Some(cell) = drawn.find(|&cell| map.connects(from, cell)) {
                return Ok(Some(self.stand(&map, cell)));
            }
            let within = FieldOptions::default().with_max_cost(range);
            scratch.finder.distances_from(&map, &[from], &within, &mut scratch.field)?;
            let number = below(scratch.field.cells().count());
            Ok(scratch.field.cells().nth(number).map(|cell| self.stand(&map, cell)))
        })
    }

    /// Where to look from for the nearest room, for a position that need not be on a floor.
    pub fn cell_to_leave(&self, position: impl Into<Position>) -> Result<Cell> {
        let position = position.into();
        let cell = self.cell(position)?;
        let in_space = || self.nearest_floor(position).filter(|_| self.storeys().are_several());
        Ok(self.find_footing(position).or_else(in_space).unwrap_or(cell))
    }

    fn is_over(&self, position: Position, cell: Cell) -> bool {
        self.frame.cell(position.into()) == self.storeys().plan_cell(cell)
    }

    fn exactly_or_stand(&self, map: &RouteMap, position: Position, cell: Cell) -> Position {
        match self.is_over(position, cell) && !map.stands_off_centre(cell) {
            true => self.on_floor(self.frame.ground(position.into()), cell),
            false => self.stand(map, cell),
        }
    }

    /// Where the unit of a map stands on a cell that it fits on.
    pub(super) fn stand(&self, map: &RouteMap, cell: Cell) -> Position {
        let [x, y] = self.frame.in_cells(Place::Cell(self.storeys().plan_cell(cell)));
        let [dx, dy] = map.stand(cell);
        self.on_floor(self.frame.position_at([x + dx, y + dy]), cell)
    }

    /// Gives a route that has its positions the very ends that were asked for, and its length.
    fn place_ends(
        &self,
        Route { positions, path, length, .. }: &mut Route,
        map: &RouteMap,
        [start, goal]: [Position; 2],
    ) {
        let cells = path.points();
        let [first, last] = [cells[0], cells[cells.len() - 1]];
        positions.pop();
        positions.push(self.exactly_or_stand(map, goal, last));
        let exact_start = self.on_floor(self.frame.ground(start.into()), first);
        match self.is_over(start, first) {
            true => positions[0] = exact_start,
            false => positions.insert(0, exact_start),
        }
        positions.dedup();
        *length = positions
            .windows(2)
            .map(|leg| self.ground_distance(leg[0].into(), leg[1].into()))
            .sum();
    }

    /// Turns the route's cells into positions.
    ///
    /// A straight or diagonal leg has free cells along both its sides, so it may begin anywhere in its first
    /// cell. Any other leg is clear only from the centre, so the unit goes there first, or in the open to one cell along it:
    ///
    /// ```text
    ///     +---+---+---+        +---+---+---+
    ///     |s__|___|___|        |s  |   |_..|
    ///     |   |   |  g|        | c-|-''|   |
    ///     +---+---+---+        +---+---+---+
    /// ```
    fn place(
        &self,
        route: &mut Route,
        map: &RouteMap,
        [start, goal]: [Position; 2],
        method: Method,
    ) {
        let Route { positions, path, length, .. } = route;
        let cells = path.points();
        let [first, last] = [cells[0], cells[cells.len() - 1]];
        let has_wide_legs =
            method != Method::AnyAngle && matches!(self.moves(), MoveRule::Eight | MoveRule::Four);
        let is_link = |point: usize| path.links().iter().any(|step| step.point == point);
        let is_in = |position, cell| self.is_over(position, cell) && !map.stands_off_centre(cell);

        self.add_corners(map, path, method, positions);
        // The path's own length is from centre to centre, and only its end legs change.
        let leg = |a: Position, b: Position| self.ground_distance(a.into(), b.into());
        let last_leg =
            |positions: &[Position]| positions.last_chunk().map_or(0.0, |&[a, b]| leg(a, b));
        let mut change = 0.0;
        // Moves the end of the positions from a centre to one cell along its line, and returns the metres that this saves.
        let cut_short = |line: [usize; 2], [end, next]: [usize; 2], positions: &mut [Position]| {
            let is_line = method == Method::AnyAngle && !is_link(line[0].min(line[1]));
            let Waypoint { cell, at, .. } =
                map.first_stride([cells[line[0]], cells[line[1]]]).filter(|_| is_line)?;
            let stride = self.on_floor(self.frame.position_at(at), cell);
            let saved = leg(positions[end], stride);
            (2.0 * saved < leg(positions[end], positions[next]))
                .then(|| positions[end] = stride)?;
            Some(saved)
        };
        let has_lines = cells.len() > 1;
        if has_lines && is_in(start, first) {
            change -= cut_short([0, 1], [0, 1], positions).unwrap_or(0.0);
        }
        if has_lines && is_in(goal, last) {
            let [line, ends] = [cells.len(), positions.len()].map(|count| [count - 1, count - 2]);
            change -= cut_short(line, ends, positions).unwrap_or(0.0);
        }
        if is_in(goal, last) {
            if has_wide_legs && cells.len() > 1 && !is_link(cells.len() - 2) {
                change -= last_leg(positions);
                positions.pop();
            }
            positions.push(self.exactly_or_stand(map, goal, last));
            change += last_leg(positions);
        }
        let exact_start = self.on_floor(self.frame.ground(start.into()), first);
        if is_in(start, first) && has_wide_legs && !is_link(0) && positions.len() > 1 {
            change -= leg(positions[0], positions[1]);
            positions[0] = exact_start;
        } else {
            positions.insert(0, exact_start);
        }
        change += leg(positions[0], positions[1]);
        positions.dedup();
        *length = path.length() + change;
    }

    /// Most cells are passed straight through, and this finds the turns of 64 at a time with no branch.
    fn add_corners(
        &self,
        map: &RouteMap,
        path: &Path,
        method: Method,
        positions: &mut Vec<Position>,
    ) {
        let cells = path.points();
        let terrain = self.terrain();
        let is_flat = !terrain.has_heights() && !self.storeys().are_several();
        let is_off_centre =
            map.unit_reach() > 0 && cells.iter().any(|&cell| map.stands_off_centre(cell));
        let is_plain =
            is_flat && !is_off_centre && path.links().is_empty() && method != Method::AnyAngle;
        if cells.len() < 3 || !is_plain {
            return map.each_waypoint(path, terrain, |Waypoint { cell, at, .. }| {
                positions.push(self.on_floor(self.frame.position_at(at), cell))
            });
        }
        positions.push(self.position(cells[0]));
        for start in (0..cells.len() - 2).step_by(64) {
            let stretch = &cells[start..cells.len().min(start + 66)];
            let mut turns = 0_u64;
            let threes = stretch.iter().zip(&stretch[1..]).zip(&stretch[2..]);
            for (bit, ((before, cell), after)) in threes.enumerate() {
                let is_turn =
                    (before.x + after.x != 2 * cell.x) | (before.y + after.y != 2 * cell.y);
                turns |= u64::from(is_turn) << bit;
            }
            while turns != 0 {
                positions.push(self.position(stretch[1 + turns.trailing_zeros() as usize]));
                turns &= turns - 1;
            }
        }
        positions.push(self.position(cells[cells.len() - 1]));
    }
}
