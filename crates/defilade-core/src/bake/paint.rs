//! Cells that the designer forces blocked or walkable.

use super::{Frame, Place, rules::HAIR};
use crate::{
    Error, Result,
    error::ensure,
    grid::{BitGrid, Cell, Size},
    terrain::Tile,
};

/// A figure that overrides the generator. It is kept in the level's own coordinates, so it stays
/// in place when the level or the cell size changes.
#[derive(Clone, Debug, PartialEq)]
pub struct Paint {
    figure: Figure,
    brush: Brush,
    band: Option<[f64; 2]>,
}

/// What paint does to the cells under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Brush {
    /// Blocks movement, and leaves sight as it is.
    #[default]
    Block,
    /// Forces them walkable. Reach can still block them.
    Walkable,
    /// Blocks movement, and sight at any height.
    Wall,
    /// Blocks movement, and sight up to 1.2 m.
    LowWall,
    /// Takes earlier paint away.
    Erase,
}

impl Brush {
    /// Every brush.
    pub const ALL: &[Self] = &[Self::Block, Self::Walkable, Self::Wall, Self::LowWall, Self::Erase];

    /// Its name in a project.
    pub const fn name(self) -> &'static str {
        ["block", "walkable", "wall", "low-wall", "erase"][self as usize]
    }

    pub(super) fn blocks(self) -> bool {
        matches!(self, Self::Block | Self::Wall | Self::LowWall)
    }

    pub(super) fn wall_height(self) -> Option<f32> {
        match self {
            Self::Wall => Some(Tile::BUILDING.blocker_height),
            Self::LowWall => Some(Tile::LOW_WALL.blocker_height),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Figure {
    Stroke { points: Vec<[f64; 2]>, width: f64 },
    Polygon(Vec<[f64; 2]>),
    Mask { pixels: BitGrid, corners: Option<[[f64; 2]; 2]> },
}

impl Paint {
    /// Blocks a line through these positions. However thin, it leaves no gap to step through.
    pub fn stroke(points: Vec<[f64; 2]>, width: f64) -> Self {
        Self { figure: Figure::Stroke { points, width }, brush: Brush::Block, band: None }
    }

    /// Blocks every cell that the polygon overlaps.
    pub fn polygon(points: Vec<[f64; 2]>) -> Self {
        Self { figure: Figure::Polygon(points), brush: Brush::Block, band: None }
    }

    /// Blocks every cell that a set pixel overlaps. The mask is stretched between two opposite
    /// corners, or else over the whole grid, whose proportions it must then have.
    pub fn mask(pixels: BitGrid, corners: Option<[[f64; 2]; 2]>) -> Self {
        Self { figure: Figure::Mask { pixels, corners }, brush: Brush::Block, band: None }
    }

    /// Forces the cells walkable instead. Reach can still block them.
    #[must_use]
    pub fn walkable(self) -> Self {
        self.with_brush(Brush::Walkable)
    }

    /// Paints the same figure with another brush.
    #[must_use]
    pub fn with_brush(self, brush: Brush) -> Self {
        Self { brush, ..self }
    }

    /// Paints only the floors between two heights, in the level's units. By default it paints every storey.
    #[must_use]
    pub fn with_band(self, band: Option<[f64; 2]>) -> Self {
        Self { band, ..self }
    }

    /// What it does to the cells under it.
    pub fn brush(&self) -> Brush {
        self.brush
    }

    fn draw(&self, frame: &Frame, cells: &mut BitGrid) -> Result<()> {
        let in_cells = |points: &[[f64; 2]]| {
            let points =
                Vec::from_iter(points.iter().map(|&at| frame.in_cells(Place::Position(at))));
            let is_finite = points.as_flattened().iter().all(|value| value.is_finite());
            ensure(is_finite, "a point is not a finite number").map(|()| points)
        };
        match &self.figure {
            Figure::Stroke { points, width } => {
                ensure(!points.is_empty(), "a stroke needs a point")?;
                ensure((0.0..1e30).contains(width), "a stroke's width must be 0 or more")?;
                cells.fill_stroke(&in_cells(points)?, width / frame.step()[0].abs());
            }
            Figure::Polygon(points) => {
                ensure(points.len() >= 3, "a polygon needs three points")?;
                cells.fill_polygon(&in_cells(points)?, false);
            }
            Figure::Mask { pixels, corners: Some(corners) } => {
                let corners = in_cells(corners)?;
                stretch(pixels, [corners[0], corners[1]], cells);
            }
            Figure::Mask { pixels, corners: None } => {
                let far = check_proportions(pixels.size(), cells.size())?;
                stretch(pixels, [[0.0; 2], far], cells);
            }
        }
        Ok(())
    }
}

/// Returns the grid's far corner. Each side of either may have been rounded by up to two pixels.
fn check_proportions(mask: Size, grid: Size) -> Result<[f64; 2]> {
    let [w, h] = [mask.width(), mask.height()];
    let [columns, rows] = [grid.width(), grid.height()];
    if (w * rows).abs_diff(h * columns) > 2 * w.max(h).max(columns).max(rows) {
        return Err(Error::Bake(format!(
            "the mask has {w} x {h} pixels, but the grid has {columns} x {rows} cells; paint over \
             a picture of this grid, or give the mask's corners"
        )));
    }
    Ok([columns as f64, rows as f64])
}

fn stretch(pixels: &BitGrid, [a, b]: [[f64; 2]; 2], cells: &mut BitGrid) {
    let [from, to] = [pixels.size(), cells.size()].map(|size| [size.width(), size.height()]);
    let span = |axis: usize, pixels: std::ops::Range<usize>| {
        let first = a[axis].min(b[axis]);
        let step = (b[axis] - a[axis]).abs() / from[axis] as f64;
        let start = (first + pixels.start as f64 * step + 1e-6).floor();
        let end = (first + pixels.end as f64 * step - 1e-6).ceil();
        (start as i32).max(0)..(end as i32).min(to[axis] as i32)
    };
    for run in pixels.runs() {
        for y in span(1, run.row()..run.row() + 1) {
            span(0, run.columns()).for_each(|x| cells.set(Cell::new(x, y), true));
        }
    }
}

/// All the paint of a bake, on its grid. No cell is both blocked and walkable.
#[derive(Clone, Debug)]
pub(super) struct Coat {
    pub blocked: BitGrid,
    pub walkable: BitGrid,
    /// The blocked cells that a wall of each height stands on.
    pub walls: Vec<(f32, BitGrid)>,
    /// If any paint keeps to a band of heights, all of it in order, each with its band in metres. The fields above
    /// then have only what makes floor where there is none.
    layers: Vec<(Brush, [f32; 2], BitGrid)>,
}

impl Coat {
    pub(super) fn new(paint: &[Paint], frame: &Frame, size: Size) -> Result<Self> {
        let empty = BitGrid::filled(size, false);
        let mut coat =
            Self { blocked: empty.clone(), walkable: empty, walls: Vec::new(), layers: Vec::new() };
        let has_bands = paint.iter().any(|figure| figure.band.is_some());
        let mut number = 0;
        for alike in paint.chunk_by(|a, b| (a.brush, a.band) == (b.brush, b.band)) {
            let mut cells = BitGrid::filled(size, false);
            for figure in alike {
                number += 1;
                let fault = |error| Error::Bake(format!("paint number {number}: {error}"));
                figure.draw(frame, &mut cells).map_err(fault)?;
            }
            let Paint { brush, band, .. } = alike[0];
            if band.is_none() {
                coat.cover(&cells, brush);
            }
            if has_bands {
                let [low, high] = band.unwrap_or([f64::NEG_INFINITY, f64::INFINITY]);
                if low > high || low.is_nan() || high.is_nan() {
                    return Err(Error::Bake(format!(
                        "paint number {number}: its band is empty; give the lower height first"
                    )));
                }
                coat.layers.push((
                    brush,
                    [frame.metres(low) - HAIR, frame.metres(high) + HAIR],
                    cells,
                ));
            }
        }
        if has_bands {
            coat.blocked.clear();
            coat.walls.clear();
        }
        Ok(coat)
    }

    #[inline(always)]
    pub(super) fn has_bands(&self) -> bool {
        !self.layers.is_empty()
    }

    /// The last paint on a floor, where [some has a band](Self::has_bands).
    pub(super) fn brush_at(&self, cell: Cell, height: f32) -> Brush {
        let mut on_floor = self
            .layers
            .iter()
            .filter(|(_, [low, high], cells)| (*low..=*high).contains(&height) && cells.get(cell));
        on_floor.next_back().map_or(Brush::Erase, |&(brush, ..)| brush)
    }

    /// Whether any floor may be forced walkable.
    pub(super) fn forces_any(&self) -> bool {
        self.walkable.count() > 0 || self.layers.iter().any(|&(brush, ..)| brush == Brush::Walkable)
    }

    fn cover(&mut self, cells: &BitGrid, brush: Brush) {
        let set = |grid: &mut BitGrid, is_set: bool| {
            *grid = grid.zip(cells, |old, cells| if is_set { old | cells } else { old & !cells });
        };
        set(&mut self.blocked, brush.blocks());
        set(&mut self.walkable, brush == Brush::Walkable);
        let wall = brush.wall_height();
        if let Some(height) =
            wall.filter(|&height| self.walls.iter().all(|known| known.0 != height))
        {
            self.walls.push((height, cells.clone()));
        }
        self.walls.iter_mut().for_each(|(height, grid)| set(grid, Some(*height) == wall));
    }
}
