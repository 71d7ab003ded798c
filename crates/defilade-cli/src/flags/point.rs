//! Points as they are typed, and the cells that they stand for.

use crate::output::warn;
use anyhow::{Result, anyhow, ensure};
use defilade::{BlockedBy, Cell, Frame, Place};
use defilade_formats::Level;
use std::cell::RefCell;

/// A floor this many metres from the height asked for is likely of another storey.
const STOREY: f32 = 2.0;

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
    pub fn place(self, is_world: bool) -> Result<Place> {
        match self.0 {
            place if is_world => Ok(place),
            Place::Position([x, y])
                if [x, y]
                    .iter()
                    .all(|value| value.fract() == 0.0 && value.abs() <= i32::MAX.into()) =>
            {
                Ok(Place::Cell(Cell::new(x as i32, y as i32)))
            }
            place => Err(anyhow!(
                "{place} is not a cell; give two whole numbers, such as 12,40, or add --world for the level's own coordinates"
            )),
        }
    }
}

/// Finds the cells of points on one level.
pub struct Locator {
    frame: Frame,
    is_world: bool,
    /// What an error about each cell so far should add.
    notes: RefCell<Vec<(Cell, String)>>,
}

impl Locator {
    pub fn new(level: &Level, is_world: bool) -> Self {
        Self { frame: level.frame_or_metres(), is_world, notes: RefCell::default() }
    }

    pub fn cell(&self, level: &Level, point: Point) -> Result<Cell> {
        let place = point.place(self.is_world)?;
        let is_flat = matches!(place, Place::Point(_)) && self.frame.up().is_none();
        ensure!(!is_flat, "{place} has three coordinates, but this level is 2D; give X,Y");
        let cell = self.frame.cell(place);
        let floor =
            level.terrain.tile(cell).filter(|tile| tile.walkable).map(|tile| tile.ground_height);
        if let Some((asked, floor)) = self.frame.height(place).zip(floor)
            && (asked - floor).abs() > STOREY
        {
            warn(format_args!(
                "the grid's floor at {place} is {:.1} m {}; to bake another storey, give a --seeder on it or a --band",
                (asked - floor).abs(),
                if floor > asked { "higher" } else { "lower" }
            ));
        }
        let reason = level.blocked_by.as_ref().and_then(|reasons| reasons.get(cell));
        let reason = reason.filter(|&reason| reason != BlockedBy::Nothing).map(BlockedBy::name);
        let note = match (self.is_world, reason) {
            (true, Some(reason)) => {
                format!("{place} is cell {cell}, which is blocked by: {reason}")
            }
            (true, None) => format!("{place} is cell {cell}"),
            (false, Some(reason)) => format!("{cell} is blocked by: {reason}"),
            (false, None) => return Ok(cell),
        };
        self.notes.borrow_mut().push((cell, note));
        Ok(cell)
    }

    pub fn cells(&self, level: &Level, points: &[Point]) -> Result<Vec<Cell>> {
        points.iter().map(|&point| self.cell(level, point)).collect()
    }

    /// The library speaks of cells. This adds which point a cell was, and why the bake blocked it.
    pub fn explain(&self, error: anyhow::Error) -> anyhow::Error {
        let message = format!("{error:#}");
        let words = Vec::from_iter(message.split([' ', ':', ';']));
        match self.notes.borrow().iter().find(|(cell, _)| words.contains(&&*cell.to_string())) {
            Some((_, note)) => anyhow!("{message}\nnote: {note}"),
            None => error,
        }
    }
}
