//! A 2D level that a game hands over while it runs.

use super::{Bounds, Effect, Figure, Plan, Sheet};
use crate::{Error, Level, ReadOptions, Result};
use defilade_core::{BakeWarning, Baked, NamedArea};
use std::rc::Rc;

/// The cells along a tile's side, unless the options say otherwise. An agent then fits between two walls a tile apart.
const CELLS_A_TILE: f32 = 4.0;

/// What a [`Drawing`]'s outline does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fill {
    /// It blocks movement and sight.
    Wall,
    /// It blocks movement alone, as water does.
    Pit,
    /// It has a name and a cost.
    Area(NamedArea),
}

/// A rectangle of open ground with outlines on it, in the game's own pixels.
///
/// ```
/// use defilade_formats::{Drawing, Fill, ReadOptions};
///
/// let mut drawing = Drawing::new([[0.0, 0.0], [160.0, 96.0]], 16.0);
/// drawing.add_rectangle([[64.0, 0.0], [80.0, 64.0]], Fill::Wall);
/// let level = drawing.level(&ReadOptions::default())?;
/// assert_eq!(level.terrain.walkable().count(), 16 * (60 - 4));
/// # Ok::<(), defilade_formats::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Drawing {
    corners: [[f64; 2]; 2],
    tile: f64,
    outlines: Vec<(Vec<[f64; 2]>, Fill)>,
}

impl Drawing {
    /// Between two opposite corners. A tile is so many pixels wide, and counts as a metre.
    pub fn new(corners: [[f64; 2]; 2], tile: f64) -> Self {
        Self { corners, tile, outlines: Vec::new() }
    }

    /// A polygon or, with two points, a thin wall.
    pub fn add(&mut self, points: Vec<[f64; 2]>, fill: Fill) {
        self.outlines.push((points, fill));
    }

    /// Between two opposite corners.
    pub fn add_rectangle(&mut self, [[left, top], [right, bottom]]: [[f64; 2]; 2], fill: Fill) {
        self.add(vec![[left, top], [right, top], [right, bottom], [left, bottom]], fill);
    }

    /// Of the options, the scale is the metres in a tile, and the cell size is by default a quarter of that. Fails if a
    /// number is not finite, the ground has no area, or the grid would be too large.
    pub fn level(&self, options: &ReadOptions) -> Result<Level> {
        let points = self.outlines.iter().flat_map(|(points, _)| points).chain(&self.corners);
        if !points.flatten().all(|number| number.abs() < 1e9) || !(1e-6..1e9).contains(&self.tile) {
            return Err(Error::new("a 2D level needs finite positions, and a tile's size above 0"));
        }
        let bounds = Bounds::new(self.corners[0], [0.0; 2]).with(self.corners[1]);
        if bounds.size().contains(&0.0) {
            return Err(Error::new("this 2D level has no area; give it some tiles"));
        }
        let drawn = self.outlines.iter().filter(|(points, _)| points.len() >= 2);
        let figures = drawn.map(figure).collect::<Result<_>>()?;
        let sheet = Sheet { step: [self.tile; 2], figures, ..Sheet::default() };
        let plan = Plan { bounds, tile: [self.tile; 2], sheets: vec![sheet], ..Plan::default() };
        let scale = options.scale.unwrap_or(1.0);
        let cell_size = options.cell_size.unwrap_or(scale / CELLS_A_TILE);
        let options =
            ReadOptions { scale: Some(scale), cell_size: Some(cell_size), ..options.clone() };
        let level = plan.level(&options)?;
        let frame = level.frame_or_metres();
        let baked = Baked::from_terrain(level.terrain, frame).refine(&options.for_bake())?;
        // The plan's own warnings are about flags and files, which a game has none of.
        let left_out =
            baked.warnings.iter().filter(|warning| matches!(warning, BakeWarning::LeftOut(_)));
        let warnings = left_out.map(ToString::to_string).collect();
        Ok(Level { frame: Some(frame), ..Level::new(baked.terrain, warnings) })
    }
}

fn figure((points, fill): &(Vec<[f64; 2]>, Fill)) -> Result<Figure> {
    let mut figure = Figure::polygon(points.clone());
    figure.is_closed = points.len() > 2;
    figure.blocks_sight = *fill == Fill::Wall;
    if let Fill::Area(area) = fill {
        crate::mesh::check_cost(area)?;
        figure.effect = Effect::Costs(Rc::new(area.clone()));
    }
    Ok(figure)
}
