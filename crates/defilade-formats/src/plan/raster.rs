//! From a plan in pixels to a terrain in cells.

use super::{Figure, Plan, Point, Sheet, stencil::Stencil};
use crate::{Error, Result};
use defilade_core::{BitGrid, Cell, Size, Space, Terrain};

/// How far a figure may spill into a cell and leave it free: this many pixels,
const SPILL_PIXELS: f64 = 1.0 + 1e-6;
/// but at most this share of the cell.
const SPILL_CELLS: f64 = 0.25;
/// A figure thinner than this, in cells, covers little of what it blocks. Half a tile, cut along
/// its diagonal, is just thicker.
const THIN: f64 = 0.28;
const FINER: &str = "`--scale 1 --cell-size 0.25` gives finer cells";

pub(crate) struct Raster {
    /// With cells of 1 m.
    pub terrain: Terrain,
    /// The top left corner of the grid, in the editor's pixels.
    pub origin: [f64; 2],
    /// The width and height of a cell in pixels.
    pub step: [f64; 2],
    /// The reader's warnings, and those of this step.
    pub warnings: Vec<String>,
}

impl Plan {
    /// Blocks the cells that figures overlap, or with `centres_only` those whose centre a polygon
    /// covers. A polyline blocks a chain of cells either way.
    pub(crate) fn rasterise(&self, cells_per_tile: f64, centres_only: bool) -> Result<Raster> {
        if !(cells_per_tile.is_finite() && cells_per_tile > 0.0) {
            return Err(Error::new("the scale and the cell size must be finite and above 0"));
        }
        let frame =
            Frame { origin: self.bounds.low, step: self.tile.map(|side| side / cells_per_tile) };
        // The rounding of an `f32` cell size must not add a column.
        let [width, height] =
            frame.cells(self.bounds.high).map(|side| (side - 2e-3).ceil().max(1.0));
        let size = Size::new(width as usize, height as usize)?;

        defilade_core::require_memory("drawing the map", size.cell_count())?;
        let mut canvas = Canvas::new(size, frame, centres_only);
        self.sheets.iter().for_each(|sheet| canvas.draw_sheet(sheet));
        self.figures
            .iter()
            .for_each(|figure| canvas.draw(figure.clone(), figure.bounds().centre()));
        let is_coarse = cells_per_tile <= 1.0 && !centres_only;
        let mut warnings = self.warnings.clone();
        if is_coarse && canvas.thin_figures > 0 {
            let count = canvas.thin_figures;
            warnings.push(format!("{count} small or thin shape(s) block whole cells; {FINER}"));
        }
        if cells_per_tile == 1.0 && is_coarse && self.sheets.iter().any(|sheet| frame.splits(sheet))
        {
            warnings.push(format!("some tiles lie across cells and block all of them; {FINER}"));
        }
        if let [width, height] = self.tile
            && width != height
        {
            warnings.push(format!(
                "tiles are {width} x {height} pixels but cells are square, so lengths are stretched"
            ));
        }

        let mut terrain = canvas.into_terrain(self.floor(size, frame))?;
        for (name, point) in &self.starts {
            let cell = Cell::from(frame.cells(*point).map(|at| at.floor() as i32));
            if terrain.is_free(Space::Move, cell) {
                terrain.add_start_point(cell)?;
            } else {
                let fault = if size.contains(cell) { "blocked" } else { "outside the level" };
                warnings.push(format!(
                    "{name} is no start point, since cell {cell} is {fault}; move it to open ground"
                ));
            }
        }
        Ok(Raster { terrain, origin: frame.origin, step: frame.step, warnings })
    }

    fn floor(&self, size: Size, frame: Frame) -> BitGrid {
        let mut floor = BitGrid::filled(size, self.rooms.is_empty());
        for room in &self.rooms {
            floor.fill_polygon(&room.corners().map(|corner| frame.cells(corner)), true);
        }
        floor
    }
}

/// Where the cells lie among the pixels.
#[derive(Clone, Copy)]
struct Frame {
    origin: Point,
    step: Point,
}

impl Frame {
    fn cells(self, pixel: Point) -> Point {
        [0, 1].map(|axis| (pixel[axis] - self.origin[axis]) / self.step[axis])
    }

    fn slack(self) -> Point {
        self.step.map(|pixels| (SPILL_PIXELS / pixels).min(SPILL_CELLS))
    }

    /// Whether a sheet's tiles are out of step with the cells.
    fn splits(self, sheet: &Sheet) -> bool {
        let mut corners = sheet.patches.iter().map(|patch| self.cells(patch.corner));
        corners
            .any(|at| (0..2).any(|axis| (at[axis] - at[axis].round()).abs() > self.slack()[axis]))
    }
}

struct Canvas {
    frame: Frame,
    centres_only: bool,
    walls: Stencil,
    /// What blocks movement only.
    pits: Stencil,
    thin_figures: usize,
}

impl Canvas {
    fn new(size: Size, frame: Frame, centres_only: bool) -> Self {
        let [walls, pits] = [(); 2].map(|()| Stencil::new(size, frame.slack()));
        Self { frame, centres_only, walls, pits, thin_figures: 0 }
    }

    fn draw_sheet(&mut self, sheet: &Sheet) {
        let [width, height] = sheet.step;
        for (value, [x, y], len) in sheet.patches.iter().flat_map(|patch| patch.runs(sheet.step)) {
            for figure in sheet.stamps.get(&value).into_iter().flatten() {
                // A row of whole tiles is drawn as one.
                let (count, stretch) =
                    if figure.is_rectangle(sheet.step) { (1, len as f64) } else { (len, 1.0) };
                for left in (0..count).map(|index| x + index as f64 * width) {
                    let placed = figure.clone().mapped(|at| [left + at[0] * stretch, y + at[1]]);
                    let placed = match sheet.within {
                        Some(room) => placed.mapped(|at| {
                            [0, 1].map(|axis| at[axis].clamp(room.low[axis], room.high[axis]))
                        }),
                        None => placed,
                    };
                    if sheet.within.is_none() || !placed.bounds().size().contains(&0.0) {
                        self.draw(placed, [left + width / 2.0, y + height / 2.0]);
                    }
                }
            }
        }
    }

    fn draw(&mut self, figure: Figure, home: Point) {
        let figure = figure.mapped(|pixel| self.frame.cells(pixel));
        self.thin_figures += usize::from(figure.thickness() < THIN);
        let stencil = if figure.blocks_sight { &mut self.walls } else { &mut self.pits };
        stencil.draw(figure, self.frame.cells(home), self.centres_only);
    }

    fn into_terrain(self, floor: BitGrid) -> Result<Terrain> {
        let mut transparent = floor;
        self.walls.into_blocked().cells().for_each(|cell| transparent.set(cell, false));
        let mut walkable = transparent.clone();
        self.pits.into_blocked().cells().for_each(|cell| walkable.set(cell, false));
        Ok(Terrain::from_spaces(walkable, transparent)?)
    }
}

#[cfg(test)]
mod tests {
    use crate::{TileOptions, ldtk, tiled};

    #[test]
    fn an_infinite_map_starts_at_its_first_tile() {
        let map = r#"<map orientation="orthogonal" tilewidth="16" tileheight="8" infinite="1">
            <tileset firstgid="1"/><layer><data encoding="csv">
            <chunk x="-4" y="-2" width="2" height="2">0,0,0,1</chunk></data></layer></map>"#;
        let plan = tiled::parse(map, None, &TileOptions::default()).unwrap();
        let raster = plan.rasterise(4.0, false).unwrap();
        assert_eq!((raster.origin, raster.step), ([-48.0, -8.0], [4.0, 2.0]));
    }

    #[test]
    fn a_level_starts_at_its_place_in_a_laid_out_world() {
        for (layout, origin) in [("Free", [-32.0, 48.0]), ("LinearVertical", [0.0, 0.0])] {
            let project = format!(
                r#"{{"worldLayout": "{layout}", "defaultGridSize": 8, "defs": {{}}, "levels": [
                {{"worldX": -32, "worldY": 48, "pxWid": 16, "pxHei": 16, "layerInstances": []}}]}}"#
            );
            let plan = ldtk::parse(&project, None, &TileOptions::default()).unwrap();
            let raster = plan.rasterise(1.0, false).unwrap();
            assert_eq!((raster.origin, raster.step), (origin, [8.0, 8.0]));
        }
    }
}
