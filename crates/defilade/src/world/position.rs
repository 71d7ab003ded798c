//! Points in the level's own coordinates, and the cells that they stand on.

use super::{World, figure::Figure};
use defilade_core::{Error, Result, bake::Place, grid::Cell};
use std::{fmt, ops::Deref};

/// A position is on a floor that is no more than this many metres above or below it, which allows for
/// one taken at a unit's middle or eyes.
const FLOOR_TOLERANCE: f32 = 2.0;

/// A unit is at least this many metres from a wall. So there is no wall between it and a floor that is nearer.
const LEAST_RADIUS: f64 = 0.25;
/// The eight cells round one, each beside the last.
const RING: [[i32; 2]; 8] = [[-1, -1], [0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0]];

/// A point in the level's own coordinates, as a slice of two numbers or three.
///
/// Any call takes the two along the ground, such as `[x, z]` where y is up, or all three. Answers have
/// three in a 3D level, and else two.
#[derive(Clone, Copy, PartialEq)]
pub struct Position(Coordinates);

#[derive(Clone, Copy, PartialEq)]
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
    /// The cell under a position. Fails if that is outside the level.
    #[inline(always)]
    pub fn cell(&self, position: impl Into<Position>) -> Result<Cell> {
        let position = position.into();
        let cell = self.frame.cell(position.into());
        match self.level.terrain.size().contains(cell) {
            true => Ok(cell),
            false => Err(self.misplaced(position.rebuilt(), "is outside the level")),
        }
    }

    /// The centre of a cell, on its floor.
    #[inline]
    pub fn position(&self, cell: Cell) -> Position {
        self.on_floor(self.frame.position(cell), cell)
    }

    /// The walkable cell that a unit at a position stands on.
    ///
    /// A wall blocks every cell that it touches, so a unit that leans on one may be over a blocked cell. It
    /// then stands on the nearest of the eight round that, on its own side of any obstacle. Fails, and names the
    /// nearest floor, if none of them is walkable at the position's height, or if the grid cannot tell which
    /// side of a wall it is on.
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
        if self.is_floor_of(position, cell) {
            Some(cell)
        } else {
            self.floor_beside(position.rebuilt(), cell)
        }
    }

    /// For a position that may be where no unit can stand, as on a wall or over water.
    #[inline(always)]
    pub(super) fn footing_or_cell(&self, position: Position) -> Result<Cell> {
        match self.find_footing(position) {
            Some(footing) => Ok(footing),
            None => self.cell(position),
        }
    }

    #[inline(always)]
    fn is_floor_of(&self, position: Position, cell: Cell) -> bool {
        let is_near = |height: f32| (height - self.ground_height(cell)).abs() <= FLOOR_TOLERANCE;
        self.level.terrain.walkable().get(cell)
            && self.frame.height(position.into()).is_none_or(is_near)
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
        let figures = self.obstacles.figures_on(cell);
        let floors = |may_leave_obstacle: bool| {
            RING.map(|[dx, dy]| {
                let other = cell.offset(dx, dy);
                let line = [at, self.frame.in_cells(Place::Cell(other))];
                let stops = |figure: &Figure| {
                    figure.stops(line) && !(may_leave_obstacle && figure.holds(at))
                };
                (self.is_floor_of(position, other) && !figures.clone().any(stops)).then_some(other)
            })
        };
        let ring =
            Some(floors(false)).filter(|ring| *ring != [None; 8]).unwrap_or_else(|| floors(true));
        let distance = |other: &Cell| self.ground_distance(position.into(), Place::Cell(*other));
        let nearest = ring
            .into_iter()
            .flatten()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.cmp(b)))?;

        let sides =
            (0..8).filter(|&place| ring[place].is_some() && ring[(place + 1) % 8].is_none());
        let gap = |at: f64, first: i32| (at - at.clamp(first.into(), f64::from(first) + 1.0)).abs();
        let cells_away = gap(at[0], nearest.x).max(gap(at[1], nearest.y));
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
    fn ground_height(&self, cell: Cell) -> f32 {
        self.level.terrain.ground_height(cell).unwrap_or(0.0)
    }

    #[cold]
    fn off_the_floor(&self, position: Position) -> Error {
        let cell = match self.cell(position) {
            Ok(cell) => cell,
            Err(outside) => return outside,
        };
        match self.blocked_by(cell) {
            super::BlockedBy::Nothing => {
                self.misplaced(position, "is not at the height of its floor")
            }
            reason => self.misplaced(position, &format!("is blocked by: {}", reason.name())),
        }
    }

    #[cold]
    fn misplaced(&self, position: Position, fault: &str) -> Error {
        if position.iter().any(|number| !number.is_finite()) {
            return Error::Position(format!("{position} is no position; give finite numbers"));
        }
        let size = self.level.terrain.size();
        let cell = self.frame.cell(position.into());
        let last = Cell::new(size.width() as i32 - 1, size.height() as i32 - 1);
        let inside = Cell::new(cell.x.clamp(0, last.x), cell.y.clamp(0, last.y));
        Error::Position(match self.level.terrain.walkable().nearest(inside) {
            Some(nearest) => {
                format!("{position} {fault}; the nearest floor is at {}", self.position(nearest))
            }
            None => format!("{position} {fault}, and the level has no floor"),
        })
    }
}
