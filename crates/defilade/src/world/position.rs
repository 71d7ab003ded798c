//! Points in the level's own coordinates, and the cells that they stand on.

use super::{World, figure::Figure};
use defilade_core::{
    Error, Result,
    bake::{BlockedBy, Place},
    grid::Cell,
};
use std::{fmt, ops::Deref};

/// A unit is at least this many metres from a wall. So there is no wall between it and a floor that is nearer.
const LEAST_RADIUS: f64 = 0.25;
/// Floors side by side that differ by more metres than this are taken to be the two sides of a ledge.
const LEDGE: f32 = 0.5;
/// The eight cells round one, each beside the last.
const RING: [[i32; 2]; 8] = [[-1, -1], [0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0]];

/// A point in the level's own coordinates, as a slice of two numbers or three.
///
/// Any call takes the two along the ground, such as `[x, z]` where y is up, or all three. Answers have
/// three in a 3D level, and else two.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Position(Coordinates);

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Coordinates {
    Two([f64; 2]),
    Three([f64; 3]),
}

impl Position {
    /// A copy for a cold call. Passing the original would keep it in memory on the hot path too.
    #[inline(always)]
    fn rebuilt(self) -> Self {
        match self.0 {
            Coordinates::Two([a, b]) => [a, b].into(),
            Coordinates::Three([x, y, z]) => [x, y, z].into(),
        }
    }
}

impl From<[f64; 2]> for Position {
    #[inline]
    fn from(numbers: [f64; 2]) -> Self {
        Self(Coordinates::Two(numbers))
    }
}

impl From<[f64; 3]> for Position {
    #[inline]
    fn from(numbers: [f64; 3]) -> Self {
        Self(Coordinates::Three(numbers))
    }
}

impl From<[f32; 2]> for Position {
    #[inline]
    fn from(numbers: [f32; 2]) -> Self {
        numbers.map(f64::from).into()
    }
}

impl From<[f32; 3]> for Position {
    #[inline]
    fn from(numbers: [f32; 3]) -> Self {
        numbers.map(f64::from).into()
    }
}

impl From<Position> for Place {
    #[inline]
    fn from(position: Position) -> Self {
        match position.0 {
            Coordinates::Two(numbers) => Self::Position(numbers),
            Coordinates::Three(numbers) => Self::Point(numbers),
        }
    }
}

impl Deref for Position {
    type Target = [f64];

    fn deref(&self) -> &[f64] {
        match &self.0 {
            Coordinates::Two(numbers) => numbers,
            Coordinates::Three(numbers) => numbers,
        }
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(out)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Place::from(*self).fmt(out)
    }
}

impl World {
    /// The cell under a position: the floor that it stands on, or else the cell of storey 0. Fails if that is outside
    /// the level.
    #[inline(always)]
    pub fn cell(&self, position: impl Into<Position>) -> Result<Cell> {
        let position = position.into();
        let cell = self.frame.cell(position.into());
        match self.storeys().plan().contains(cell) {
            true if self.storeys().are_several() => {
                Ok(self.floor_at(position, cell).unwrap_or(cell))
            }
            true => Ok(cell),
            false => Err(self.misplaced(position.rebuilt(), "is outside the level")),
        }
    }

    /// The centre of a cell, on its floor.
    #[inline]
    pub fn position(&self, cell: Cell) -> Position {
        self.on_floor(self.frame.position(self.storeys().plan_cell(cell)), cell)
    }

    /// The column and the row of the editor's tile at a position, if the level is a tile map.
    pub fn tile_at(&self, position: impl Into<Position>) -> Option<[i32; 2]> {
        Some(self.frame.tiling()?.tile(self.frame.ground(position.into().into())))
    }

    /// The position of the middle of such a tile.
    pub fn tile_centre(&self, tile: [i32; 2]) -> Option<Position> {
        Some(self.frame.tiling()?.centre(tile).into())
    }

    /// The walkable cell that a unit at a position stands on.
    ///
    /// Three coordinates mean [the floor at that height](defilade_core::Terrain::floor_at), and never another.
    ///
    /// A wall blocks every cell that it touches, so a unit that leans on one may be over a blocked cell. It
    /// then stands on the nearest of the eight round that, on its own side of any obstacle. Fails, and names the
    /// nearest floor, if none of them is walkable at the position's height, or if the grid cannot tell which
    /// side of a wall it is on.
    ///
    /// The grid does not know where in a cell a baked wall stands. So beside a wall with floor on both sides, the
    /// position must be within 0.25 m of a walkable cell, and is taken to be at least that far from the wall.
    #[inline(always)]
    pub fn footing(&self, position: impl Into<Position>) -> Result<Cell> {
        let position = position.into();
        match self.find_footing(position) {
            Some(footing) => Ok(footing),
            None => Err(self.off_the_floor(position.rebuilt())),
        }
    }

    #[inline(always)]
    pub(super) fn find_footing(&self, position: Position) -> Option<Cell> {
        let cell = self.frame.cell(position.into());
        let terrain = &self.level.terrain;
        let is_near = |height| terrain.is_at_floor_height(cell, height);
        let is_plain_floor = !terrain.storeys().are_several()
            && terrain.walkable().get(cell)
            && !terrain.is_aside(cell)
            && self.frame.height(position.into()).is_none_or(is_near);
        if is_plain_floor { Some(cell) } else { self.search_footing(position.rebuilt(), cell) }
    }

    #[cold]
    fn search_footing(&self, position: Position, cell: Cell) -> Option<Cell> {
        let own = self.floor_at(position, cell);
        // With no height given, a unit that leans on a wall is not on the roof over that.
        if own.is_some_and(|own| {
            !self.terrain().is_aside(own) || self.frame.height(position.into()).is_some()
        }) {
            return own;
        }
        let beside = self.floor_beside(position, cell);
        beside.filter(|&floor| own.is_none() || !self.terrain().is_aside(floor)).or(own)
    }

    /// The [footing](World::footing) of a position that may also be where no unit can stand, as on a wall or over
    /// water; it then gets that blocked cell. Fails if it is outside the level, or in the air over or under a floor.
    #[inline(always)]
    pub fn footing_or_cell(&self, position: impl Into<Position>) -> Result<Cell> {
        let position = position.into();
        match self.find_footing(position) {
            Some(footing) => Ok(footing),
            None => self.blocked_cell(position.rebuilt()),
        }
    }

    /// The blocked cell of a column at the position's height. With one storey, that may be anywhere in its wall.
    #[cold]
    fn blocked_cell(&self, position: Position) -> Result<Cell> {
        let lowest = self.cell(position)?;
        let Some(height) = self.frame.height(position.into()) else { return Ok(lowest) };
        let terrain = self.terrain();
        let is_there = |&cell: &Cell| {
            let tile = terrain.tile(cell).unwrap_or_default();
            let is_in_wall =
                !self.storeys().are_several() && height <= tile.ground_height + tile.blocker_height;
            !tile.walkable && (is_in_wall || terrain.is_at_floor_height(cell, height))
        };
        let places =
            self.storeys().column(lowest).filter(|&cell| cell == lowest || !self.is_void(cell));
        places.into_iter().find(is_there).ok_or_else(|| self.off_the_floor(position))
    }

    /// Whether a cell only fills a sheet.
    pub(super) fn is_void(&self, cell: Cell) -> bool {
        matches!(self.blocked_by(cell), BlockedBy::NoFloor | BlockedBy::Storey)
    }

    #[inline(always)]
    fn floor_at(&self, position: Position, plan_cell: Cell) -> Option<Cell> {
        self.terrain().floor_at(plan_cell, self.frame.height(position.into()))
    }

    /// The floor that is nearest in space, or seen from above if the position has no height.
    pub(super) fn nearest_floor(&self, position: Position) -> Option<Cell> {
        self.terrain()
            .nearest_floor(self.frame.cell(position.into()), self.frame.height(position.into()))
    }

    /// ```text
    ///     +---+---+---+
    ///     | a | # | b |     The wall is somewhere in the middle column. An obstacle's outline says where.
    ///     | a |p# | b |     Otherwise p is on side a only if a wall between them would be too near to it.
    ///     | a | # | b |
    ///     +---+---+---+
    /// ```
    #[cold]
    fn floor_beside(&self, position: Position, cell: Cell) -> Option<Cell> {
        let at = self.frame.in_cells(position.into());
        let height = self.frame.height(position.into());
        let is_around = |&cell: &Cell| {
            height.is_none_or(|height| self.terrain().is_at_floor_height(cell, height))
        };
        let under = self.storeys().column(cell).find(is_around).unwrap_or(cell);
        let figures = self.obstacles.figures_on(under);
        let floors = |may_leave_obstacle: bool| {
            RING.map(|[dx, dy]| {
                let other = cell.offset(dx, dy);
                let line = [at, self.frame.in_cells(Place::Cell(other))];
                let stops = |figure: &Figure| {
                    figure.stops(line) && !(may_leave_obstacle && figure.holds(at))
                };
                self.floor_at(position, other).filter(|_| !figures.clone().any(stops))
            })
        };
        let mut ring =
            Some(floors(false)).filter(|ring| *ring != [None; 8]).unwrap_or_else(|| floors(true));
        // At a ledge, the height tells the side. Without one, the play area does.
        let misfit = |floor: Cell| match height {
            Some(height) => (self.ground_height(floor) - height).abs(),
            None => f32::from(self.terrain().is_aside(floor)),
        };
        let least = ring.into_iter().flatten().map(misfit).reduce(f32::min)?;
        let allowed = least + LEDGE.max(height.map_or(0.0, |_| 2.0 * self.terrain().cell_size()));
        ring = ring.map(|floor| floor.filter(|&floor| misfit(floor) <= allowed));

        let in_plan = |floor: Cell| self.storeys().plan_cell(floor);
        let distance =
            |floor: &Cell| self.ground_distance(position.into(), Place::Cell(in_plan(*floor)));
        let nearest = ring.into_iter().flatten().min_by(|a, b| {
            distance(a).total_cmp(&distance(b)).then(in_plan(*a).cmp(&in_plan(*b)))
        })?;

        let sides =
            (0..8).filter(|&place| ring[place].is_some() && ring[(place + 1) % 8].is_none());
        let gap = |at: f64, first: i32| (at - at.clamp(first.into(), f64::from(first) + 1.0)).abs();
        let cells_away = gap(at[0], nearest.x).max(gap(at[1], in_plan(nearest).y));
        let is_certain =
            sides.count() < 2 || cells_away * f64::from(self.terrain().cell_size()) <= LEAST_RADIUS;
        is_certain.then_some(nearest)
    }

    /// In metres, seen from above.
    pub(super) fn ground_distance(&self, a: Place, b: Place) -> f64 {
        let [a, b] = [a, b].map(|place| self.frame.in_cells(place));
        let [dx, dy] = [a[0] - b[0], a[1] - b[1]];
        (dx * dx + dy * dy).sqrt() * f64::from(self.level.terrain.cell_size())
    }

    /// Two coordinates along the ground, at the height of a cell's floor.
    #[inline]
    pub(super) fn on_floor(&self, ground: [f64; 2], cell: Cell) -> Position {
        if self.frame.up().is_none() {
            return ground.into();
        }
        let point = self.frame.point_over(ground, self.ground_height(cell));
        point.map_or(ground.into(), Position::from)
    }

    #[inline]
    pub(super) fn ground_height(&self, cell: Cell) -> f32 {
        self.level.terrain.ground_height(cell).unwrap_or(0.0)
    }

    #[cold]
    fn off_the_floor(&self, position: Position) -> Error {
        let cell = match self.cell(position) {
            Ok(cell) => cell,
            Err(outside) => return outside,
        };
        let height = self.frame.height(position.into());
        let is_near = |&cell: &Cell| {
            !self.is_void(cell)
                && height.is_none_or(|height| self.terrain().is_at_floor_height(cell, height))
        };
        let is_no_floor = self.storeys().column(cell).all(|cell| self.is_void(cell));
        let there = self.storeys().column(cell).find(is_near).or(is_no_floor.then_some(cell));
        match there.map_or(BlockedBy::Nothing, |cell| self.blocked_by(cell)) {
            BlockedBy::Nothing => self.misplaced(position, "is not at the height of a floor"),
            reason => self.misplaced(position, &format!("is blocked by: {}", reason.name())),
        }
    }

    #[cold]
    fn misplaced(&self, position: Position, fault: &str) -> Error {
        if position.iter().any(|number| !number.is_finite()) {
            return Error::Position(format!("{position} is no position; give finite numbers"));
        }
        Error::Position(match self.nearest_floor(position) {
            Some(nearest) => {
                let numbers = self
                    .position(nearest)
                    .iter()
                    .map(|number| ((number * 1e3).round() / 1e3 + 0.0).to_string())
                    .collect::<Vec<_>>();
                format!("{position} {fault}; the nearest floor is at {}", numbers.join(","))
            }
            None => format!("{position} {fault}, and the level has no floor"),
        })
    }
}
