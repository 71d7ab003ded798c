//! A plan's figures, drawn on cells layer by layer.

use super::{
    Effect, Figure, Plan, Point, Sheet,
    edges::{self, Gates},
    stencil::Stencil,
};
use crate::{Error, Result};
use defilade_core::{BitGrid, Cancel, Cell, Layer, NamedArea, Rect, Size};
use std::collections::HashMap;

/// How far a figure may spill into a cell and leave it free: this many pixels,
const SPILL_PIXELS: f64 = 1.0 + 1e-6;
/// but at most this share of the cell.
const SPILL_CELLS: f64 = 0.25;
/// A figure thinner than this, in cells, covers little of what it blocks. Half a tile, cut along
/// its diagonal, is just thicker.
pub(super) const THIN: f64 = 0.28;

/// Where the cells lie among the pixels.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub size: Size,
    pub origin: Point,
    pub step: Point,
    pub cells_per_tile: f64,
}

impl Grid {
    pub(super) fn over(plan: &Plan, cells_per_tile: f64) -> Result<Self> {
        if !(cells_per_tile.is_finite() && cells_per_tile > 0.0) {
            return Err(Error::new("the scale and the cell size must be finite and above 0"));
        }
        let step = plan.tile.map(|side| side / cells_per_tile);
        // The rounding of an `f32` cell size must not add a column.
        let [width, height] =
            [0, 1].map(|axis| (plan.bounds.size()[axis] / step[axis] - 2e-3).ceil().max(1.0));
        let size = Size::new(width as usize, height as usize)?;
        Ok(Self { size, origin: plan.bounds.low, step, cells_per_tile })
    }

    pub(super) fn cells(self, pixel: Point) -> Point {
        [0, 1].map(|axis| (pixel[axis] - self.origin[axis]) / self.step[axis])
    }

    pub(super) fn centre(self, cell: Cell) -> Point {
        [0, 1].map(|axis| {
            self.origin[axis] + (f64::from([cell.x, cell.y][axis]) + 0.5) * self.step[axis]
        })
    }

    fn slack(self) -> Point {
        self.step.map(|pixels| (SPILL_PIXELS / pixels).min(SPILL_CELLS))
    }

    /// Whether a sheet's tiles are out of step with the cells.
    pub(super) fn splits(self, sheet: &Sheet) -> bool {
        let mut corners = sheet.patches.iter().map(|patch| self.cells(patch.corner));
        corners
            .any(|at| (0..2).any(|axis| (at[axis] - at[axis].round()).abs() > self.slack()[axis]))
    }

    /// The cells of the grid that the box round a figure is on.
    fn under(self, figure: &Figure) -> Rect {
        let last = [self.size.width(), self.size.height()].map(|side| side as f64 - 1.0);
        let bounds = figure.bounds();
        let [low, high] = [bounds.low, bounds.high]
            .map(|at| [0, 1].map(|axis| at[axis].clamp(0.0, last[axis]) as i32));
        Rect::between(low.into(), high.into())
    }
}

/// The areas with costs, and for each cell its place among them from 1.
#[derive(Default)]
pub(super) struct Areas {
    pub list: Vec<NamedArea>,
    pub labels: Option<Layer<u16>>,
    pub places: HashMap<(String, u32), usize>,
}

pub(super) struct Canvas {
    grid: Grid,
    centres_only: bool,
    pub walls: Stencil,
    /// What blocks movement only.
    pub pits: Stencil,
    pub areas: Areas,
    pub gates: Gates,
    pub thin_figures: usize,
    /// If there is a list, figures with thin walls on the edges of cells are put on it and not drawn.
    pub set_aside: Option<Vec<Figure>>,
    /// Empty between figures.
    scratch: BitGrid,
}

impl Canvas {
    pub(super) fn new(grid: Grid, centres_only: bool) -> Result<Self> {
        defilade_core::require_memory("drawing the map", grid.size.cell_count())?;
        let [walls, pits] = [(); 2].map(|()| Stencil::new(grid.size, grid.slack()));
        let (areas, gates, thin_figures, set_aside) = Default::default();
        let scratch = BitGrid::filled(grid.size, false);
        Ok(Self { grid, centres_only, walls, pits, areas, gates, thin_figures, set_aside, scratch })
    }

    pub(super) fn draw_plan(&mut self, plan: &Plan) -> Result<()> {
        let mut sheets = Vec::from_iter(&plan.sheets);
        sheets.sort_by_key(|sheet| sheet.is_firm);
        for sheet in sheets {
            if sheet
                .stamps
                .values()
                .flatten()
                .chain(&sheet.figures)
                .any(|figure| figure.effect == Effect::Opens)
            {
                self.walls.settle();
                self.pits.settle();
            }
            self.draw_tiles(plan, sheet)?;
            sheet
                .figures
                .iter()
                .try_for_each(|figure| self.draw(figure.clone(), figure.bounds().centre()))?;
        }
        Ok(())
    }

    fn draw_tiles(&mut self, plan: &Plan, sheet: &Sheet) -> Result<()> {
        let [width, height] = sheet.step;
        for (value, [x, y], len) in sheet.patches.iter().flat_map(|patch| patch.runs(sheet.step)) {
            for figure in sheet.stamps.get(&value).into_iter().flatten() {
                Cancel::check_here();
                // A row of whole tiles is drawn as one.
                let is_row = plan.projection.is_none() && figure.is_rectangle(sheet.step);
                let (count, stretch) = if is_row { (1, len as f64) } else { (len, 1.0) };
                for left in (0..count).map(|index| x + index as f64 * width) {
                    let tile = [left / width, y / height].map(|place| place.round() as i32);
                    let [left, top] = plan
                        .projection
                        .as_ref()
                        .map_or([left, y], |projection| projection.corner(tile));
                    let placed = figure.clone().mapped(|at| [left + at[0] * stretch, top + at[1]]);
                    let placed = match sheet.within {
                        Some(room) => placed.mapped(|at| {
                            [0, 1].map(|axis| at[axis].clamp(room.low[axis], room.high[axis]))
                        }),
                        None => placed,
                    };
                    if sheet.within.is_none() || !placed.bounds().size().contains(&0.0) {
                        self.draw(placed, [left + width / 2.0, top + height / 2.0])?;
                    }
                }
            }
        }
        Ok(())
    }

    fn draw(&mut self, figure: Figure, home: Point) -> Result<()> {
        let figure = figure.mapped(|pixel| self.grid.cells(pixel));
        match &figure.effect {
            Effect::Blocks => self.block(figure, self.grid.cells(home)),
            Effect::Opens => {
                for cell in self.cells_in(&figure) {
                    self.walls.open(cell);
                    self.pits.open(cell);
                    self.areas.labels.iter_mut().for_each(|labels| labels[cell] = 0);
                }
            }
            Effect::Costs(area) => {
                let cells = self.cells_in(&figure);
                self.areas.lay(area, &cells, self.grid.size)?;
            }
            &Effect::Gates(gate) => {
                let size = [self.grid.size.width(), self.grid.size.height()];
                let bounds = figure.bounds();
                // The tiles whose middles it covers.
                let [first, end] = [bounds.low, bounds.high].map(|at| {
                    [0, 1].map(|axis| {
                        (at[axis].clamp(0.0, size[axis] as f64) / self.grid.cells_per_tile).round()
                            as i32
                    })
                });
                for tile in (first[1]..end[1]).flat_map(|y| (first[0]..end[0]).map(move |x| [x, y]))
                {
                    self.gates.add(tile, gate, figure.blocks_sight);
                }
            }
        }
        Ok(())
    }

    fn block(&mut self, figure: Figure, home: Point) {
        if let Some(list) = &mut self.set_aside
            && edges::thin_walls(&figure, self.centres_only).next().is_some()
        {
            return list.push(figure);
        }
        self.thin_figures += usize::from(figure.thickness() < THIN);
        let centres_only = self.centres_only || figure.is_by_centres;
        let stencil = if figure.blocks_sight { &mut self.walls } else { &mut self.pits };
        stencil.draw(figure, home, centres_only);
    }

    /// Those whose centres a polygon covers.
    fn cells_in(&mut self, figure: &Figure) -> Vec<Cell> {
        if !figure.is_closed {
            return Vec::new();
        }
        self.scratch.fill_polygon(&figure.points, true);
        let cells =
            Vec::from_iter(self.grid.under(figure).cells().filter(|&cell| self.scratch.get(cell)));
        cells.iter().for_each(|&cell| self.scratch.set(cell, false));
        cells
    }
}

impl Areas {
    fn lay(&mut self, area: &NamedArea, cells: &[Cell], size: Size) -> Result<()> {
        if self.labels.is_none() {
            defilade_core::require_memory("drawing the costs", 16 * size.cell_count())?;
        }
        let place =
            *self.places.entry((area.name.clone(), area.cost.to_bits())).or_insert(self.list.len());
        self.list.extend((place == self.list.len()).then(|| area.clone()));
        let label = u16::try_from(place + 1).map_err(|_| {
            Error::new("the map has over 65535 areas with costs; give some one class")
        })?;
        let labels = self.labels.get_or_insert_with(|| Layer::filled(size, 0));
        cells.iter().for_each(|&cell| labels[cell] = label);
        Ok(())
    }
}
