//! Points as they are typed, and the cells that they stand for.

use crate::{json, output::warn};
use anyhow::{Result, anyhow, ensure};
use defilade::{BlockedBy, Cell, Eye, Place, Position, World, grid::CellName};
use std::cell::RefCell;

/// Two or three numbers, which `--world` gives their meaning.
#[derive(Clone, Copy)]
pub struct Point(Place);

pub fn parse_point(text: &str) -> Result<Point, &'static str> {
    match numbers(text).as_deref() {
        Some(&[a, b]) => Ok(Point(Place::Position([a, b]))),
        Some(&[x, y, z]) => Ok(Point(Place::Point([x, y, z]))),
        _ => Err(
            "give a cell as two whole numbers, such as 12,40, or with --world a position as X,Z or X,Y,Z",
        ),
    }
}

/// Finite numbers between commas.
pub fn numbers(text: &str) -> Option<Vec<f64>> {
    text.split(',')
        .map(|word| word.trim().parse().ok().filter(|value: &f64| value.is_finite()))
        .collect()
}

impl From<Place> for Point {
    fn from(numbers: Place) -> Self {
        Self(numbers)
    }
}

impl Point {
    /// For a bake, which has no storeys yet.
    pub fn place(self, is_world: bool) -> Result<Place> {
        match self.name() {
            _ if is_world => Ok(self.0),
            Some(name) if matches!(self.0, Place::Position(_)) => Ok(Place::Cell(name.plan_cell)),
            _ => Err(self.not_a_cell()),
        }
    }

    /// The same, where a cell may have a storey, which is then left out.
    pub fn place_in_plan(self, is_world: bool) -> Result<Place> {
        self.name()
            .filter(|_| !is_world)
            .map_or_else(|| self.place(is_world), |name| Ok(Place::Cell(name.plan_cell)))
    }

    fn name(self) -> Option<CellName> {
        let numbers @ [x, y, storey] = match self.0 {
            Place::Position([x, y]) => [x, y, 0.0],
            Place::Point(numbers) => numbers,
            _ => return None,
        };
        let is_whole = |value: &f64| value.fract() == 0.0 && value.abs() <= i32::MAX.into();
        (numbers.iter().all(is_whole) && storey >= 0.0)
            .then(|| CellName { plan_cell: Cell::new(x as i32, y as i32), storey: storey as usize })
    }

    fn not_a_cell(self) -> anyhow::Error {
        anyhow!(
            "{} is not a cell; give two whole numbers, such as 12,40, or add --world for the level's own coordinates",
            self.0
        )
    }
}

/// Finds the cells of points on one level.
pub struct Locator {
    is_world: bool,
    /// Whether a position in the air moves to the nearest floor.
    snaps: bool,
    /// What an error about each cell so far should add.
    notes: RefCell<Vec<(CellName, String)>>,
    /// The cell of each point so far that was a position.
    positions: RefCell<Vec<(Cell, Position)>>,
}

impl Locator {
    pub fn new(is_world: bool) -> Self {
        Self { is_world, snaps: false, notes: RefCell::default(), positions: RefCell::default() }
    }

    pub fn snapping(self, snaps: bool) -> Self {
        Self { snaps, ..self }
    }

    /// Where a unit at the point stands. That may be a blocked cell, but is never a floor at another height.
    pub fn cell(&self, world: &World, point: Point) -> Result<Cell> {
        let cell = if self.is_world {
            self.cell_under(world, point.0)?
        } else {
            named_cell(world, point)?
        };
        let name = world.storeys().name(cell);
        let place = point.0;
        match place {
            Place::Position(position) if self.is_world => {
                self.positions.borrow_mut().push((cell, position.into()))
            }
            Place::Point(point) if self.is_world => {
                self.positions.borrow_mut().push((cell, point.into()))
            }
            _ => {}
        }
        let reason = world.level().blocked_by.as_ref().and_then(|reasons| reasons.get(cell));
        let reason = reason.filter(|&reason| reason != BlockedBy::Nothing).map(BlockedBy::name);
        let note = match (self.is_world, reason) {
            (true, Some(reason)) => {
                let height = world.frame().height(place);
                let nearest =
                    height.and_then(|_| world.terrain().nearest_floor(name.plan_cell, height));
                let nearest = nearest.map(|floor| {
                    format!(
                        "; the nearest floor is at {}",
                        json::World::new(world.level()).at(floor)
                    )
                });
                format!(
                    "{place} is cell {name}, which is blocked by: {reason}{}",
                    nearest.unwrap_or_default()
                )
            }
            (true, None) => format!("{place} is cell {name}"),
            (false, Some(reason)) => format!("{name} is blocked by: {reason}"),
            (false, None) if matches!(place, Place::Point(_)) => format!(
                "{place} is read as a cell and its storey; --world takes the level's own coordinates"
            ),
            (false, None) => return Ok(cell),
        };
        self.notes.borrow_mut().push((name, note));
        Ok(cell)
    }

    /// The same, but a point over a blocked cell stays on that, even if a floor is beside it.
    pub fn exact_cell(&self, world: &World, point: Point) -> Result<Cell> {
        let cell = self.cell(world, point)?;
        let [own, found] = [world.frame().cell(point.0), world.storeys().plan_cell(cell)];
        let aside = cell.offset(own.x - found.x, own.y - found.y);
        let is_wall =
            world.storeys().plan_cell(aside) == own && !world.terrain().walkable().get(aside);
        Ok(if self.is_world && is_wall { aside } else { cell })
    }

    pub fn cells(&self, world: &World, points: &[Point]) -> Result<Vec<Cell>> {
        points.iter().map(|&point| self.cell(world, point)).collect()
    }

    /// Eyes at a height on a cell, right over the position that it was last found from, if there is one.
    pub fn eye(&self, world: &World, cell: Cell, height: f32) -> Result<Eye> {
        let positions = self.positions.borrow();
        let position = positions.iter().rfind(|found| found.0 == cell).map(|found| found.1);
        let exact = position.and_then(|position| world.eye(position, height).ok());
        Ok(exact.filter(|eye| eye.cell() == cell).map_or_else(|| Eye::new(cell, height), Ok)?)
    }

    /// Takes over the positions that another has found.
    pub fn adopt(&self, other: Self) {
        self.positions.borrow_mut().extend(other.positions.into_inner());
    }

    /// The floors of those points that are on one. What is wrong with the others is told when they are used.
    pub fn floors(&self, world: &World, points: &[Point]) -> Vec<Cell> {
        let quiet = Self::new(self.is_world);
        points.iter().filter_map(|&point| quiet.cell(world, point).ok()).collect()
    }

    fn cell_under(&self, world: &World, place: Place) -> Result<Cell> {
        let in_plan = world.frame().cell(place);
        let storeys = world.storeys();
        let position = match place {
            Place::Point(point) => {
                ensure!(
                    world.frame().up().is_some(),
                    "{place} has three coordinates, but this level is 2D; give X,Y"
                );
                Position::from(point)
            }
            _ if storeys.are_several() => Position::from(world.frame().ground(place)),
            _ => return Ok(in_plan),
        };
        if !storeys.are_several() && !storeys.plan().contains(in_plan) {
            return Ok(in_plan);
        }
        let nearest = || world.terrain().nearest_floor(in_plan, world.frame().height(place));
        if self.snaps
            && world.footing(position).is_err()
            && let Some(floor) = nearest()
        {
            warn(format_args!(
                "{place} is moved to {}, the nearest floor",
                json::World::new(world.level()).at(floor)
            ));
            return Ok(floor);
        }
        Ok(world.footing_or_cell(position)?)
    }

    /// The library speaks of cells. This adds which point a cell was, and why the bake blocked it.
    pub fn explain(&self, error: anyhow::Error) -> anyhow::Error {
        let message = format!("{error:#}");
        let words = format!(" {} ", message.replace([':', ';'], " "));
        match self.notes.borrow().iter().find(|(name, _)| words.contains(&format!(" {name} "))) {
            Some((_, note)) => anyhow!("{message}\nnote: {note}"),
            None => error,
        }
    }
}

/// Three whole numbers that name no floor are more likely a position than a cell and its storey.
fn named_cell(world: &World, point: Point) -> Result<Cell> {
    let storeys = world.storeys();
    let has_storey = matches!(point.0, Place::Point(_));
    let name = point.name().filter(|_| !has_storey || storeys.are_several());
    storeys.find(name.ok_or_else(|| point.not_a_cell())?).map_err(|error| match has_storey {
        true => anyhow!("{error}; --world takes the level's own coordinates"),
        false => error.into(),
    })
}
