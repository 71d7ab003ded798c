//! From a plan in pixels to a level in cells.
//!
//! A cell is a tile, and a tile is 1 m. The scale or the cell size alone sets both, and together they divide a tile.
//! Cells are square, so tiles that are not give a warning. Another warning suggests finer cells when small shapes
//! block whole tiles. A start point is at its object's centre, and one that is blocked or off the grid is left out
//! with a warning.
//!
//! A map with walls between tiles gets 5 × 5 cells a tile, with a warning. It gets 3 × 3 if that would pass 16
//! million cells, and stays as it is past 67 million. The wall takes one row of cells, so at 5 × 5 a unit between two
//! walls has 0.8 of a tile. If the user gives both the scale and the cell size, those hold, and at one cell a tile
//! the wall blocks a whole tile.

use super::{
    Effect, Figure, Plan,
    canvas::{Areas, Canvas, Grid},
    edges::{self, Gates},
    stencil::Stencil,
};
use crate::{Level, ReadOptions, Result};
use defilade_core::{BitGrid, Cell, Frame, Link, Space, Terrain, TileShape, Tiling};

const FINER: &str = "`--scale 1 --cell-size 0.25` gives finer cells";
/// The cells along a tile, where one is too few, each with the most cells that the map may then have. They are odd, so
/// that the middle of a tile is that of a cell.
const DIVISIONS: [(f32, usize); 2] = [(5.0, 1 << 24), (3.0, 1 << 26)];

impl Plan {
    /// The level at the scale and cell size that the options ask for.
    pub(crate) fn level(&self, options: &ReadOptions) -> Result<Level> {
        let (scale, mut cell_size) = options.sides();
        let mut grid = Grid::over(self, f64::from(scale) / f64::from(cell_size))?;
        let mut warnings = self.warnings.clone();
        let has_hexagons = self.projection.is_some_and(|projection| projection.has_hexagons());
        let is_chosen = options.scale.is_some() && options.cell_size.is_some();
        let divided = |(parts, most): (f32, usize)| {
            Grid::over(self, parts.into())
                .ok()
                .filter(|grid| grid.size.cell_count() <= most)
                .map(|grid| (parts, grid))
        };
        if !is_chosen
            && (has_hexagons || self.has_walls_between_tiles(grid, options.centre_ray)?)
            && let Some((parts, finer)) = DIVISIONS.into_iter().find_map(divided)
        {
            (grid, cell_size) = (finer, scale / parts);
            let reason =
                if has_hexagons { "the tiles are hexagons" } else { "walls lie between tiles" };
            warnings.push(format!(
                "{reason}, so a tile is {parts} cells across; --world takes pixels, and --scale with --cell-size chooses other cells"
            ));
        }
        let terrain = self.terrain(grid, (cell_size, options.centre_ray), &mut warnings)?;
        let frame = match &self.projection {
            Some(projection) => projection.frame(grid.origin, grid.step)?,
            None => Frame::flat(grid.origin, grid.step)?.with_tiling(Tiling::new(
                TileShape::Rectangle,
                self.tile,
                [0.0; 2],
            )?),
        };
        Ok(Level { frame: Some(frame), ..Level::new(terrain, warnings) })
    }

    /// `tiles` has a cell for each.
    fn has_walls_between_tiles(&self, tiles: Grid, centres_only: bool) -> Result<bool> {
        let may_be_one = |figure: &Figure| {
            let in_tiles = figure.clone().mapped(|[x, y]| [x / self.tile[0], y / self.tile[1]]);
            matches!(figure.effect, Effect::Gates(_))
                || edges::thin_walls(&in_tiles, centres_only).next().is_some()
        };
        if !self
            .sheets
            .iter()
            .any(|sheet| sheet.stamps.values().flatten().chain(&sheet.figures).any(may_be_one))
        {
            return Ok(false);
        }
        let mut draft = Canvas::new(tiles, centres_only)?;
        draft.set_aside = Some(Vec::new());
        draft.draw_plan(self)?;
        let [free, _] = spaces(self.floor(tiles), draft.walls, draft.pits);
        let mut walls = draft
            .set_aside
            .iter()
            .flatten()
            .flat_map(|figure| edges::thin_walls(figure, centres_only));
        Ok(!draft.gates.is_empty() || walls.any(|wall| edges::parts_free_tiles(&free, wall)))
    }

    /// Blocks the cells that figures overlap, or with `centres_only` those whose centre a polygon
    /// covers. A polyline blocks a chain of cells either way.
    fn terrain(
        &self,
        grid: Grid,
        (cell_size, centres_only): (f32, bool),
        warnings: &mut Vec<String>,
    ) -> Result<Terrain> {
        let mut canvas = Canvas::new(grid, centres_only)?;
        canvas.draw_plan(self)?;
        if grid.cells_per_tile <= 1.0 && !centres_only {
            self.warn_of_coarse_cells(grid, canvas.thin_figures, warnings);
        }
        if let ([width, height], None) = (self.tile, self.projection)
            && width != height
        {
            warnings.push(format!(
                "tiles are {width} x {height} pixels but cells are square, so lengths are stretched"
            ));
        }

        let [mut walkable, mut transparent] = spaces(self.floor(grid), canvas.walls, canvas.pits);
        let mut one_ways = Vec::new();
        if grid.cells_per_tile + 1e-3 >= Gates::LEAST_CELLS {
            one_ways = canvas.gates.build(grid.cells_per_tile, &mut walkable, &mut transparent);
        } else if !canvas.gates.is_empty() {
            warnings.push(format!(
                "tiles that are shut on a side are open, since a tile has under 3 cells; {FINER}"
            ));
        }
        let mut terrain = Terrain::from_spaces(walkable, transparent)?;
        terrain.set_cell_size(cell_size)?;
        add_costs(&mut terrain, canvas.areas)?;
        let link = |[from, to]: [Cell; 2]| {
            let cells = from.x.abs_diff(to.x) + from.y.abs_diff(to.y);
            let [one, other] = [from, to].map(|end| terrain.tile(end).unwrap_or_default().cost);
            Link::one_way(from, to, cells as f32 * cell_size * one.midpoint(other))
        };
        terrain.set_links(one_ways.into_iter().map(link).collect())?;
        self.add_starts(&mut terrain, grid, warnings)?;
        Ok(terrain)
    }

    fn warn_of_coarse_cells(&self, grid: Grid, thin_figures: usize, warnings: &mut Vec<String>) {
        if thin_figures > 0 {
            warnings
                .push(format!("{thin_figures} small or thin shape(s) block whole cells; {FINER}"));
        }
        if grid.cells_per_tile == 1.0 && self.sheets.iter().any(|sheet| grid.splits(sheet)) {
            warnings.push(format!("some tiles lie across cells and block all of them; {FINER}"));
        }
    }

    fn add_starts(
        &self,
        terrain: &mut Terrain,
        grid: Grid,
        warnings: &mut Vec<String>,
    ) -> Result<()> {
        for (name, point) in &self.starts {
            let cell = Cell::from(grid.cells(*point).map(|at| at.floor() as i32));
            if terrain.is_free(Space::Move, cell) {
                terrain.add_start_point(cell)?;
            } else {
                let fault = if grid.size.contains(cell) { "blocked" } else { "outside the level" };
                warnings.push(format!(
                    "{name} is no start point, since cell {cell} is {fault}; move it to open ground"
                ));
            }
        }
        Ok(())
    }

    fn floor(&self, grid: Grid) -> BitGrid {
        if let Some(projection) = &self.projection {
            return BitGrid::from_fn(grid.size, |cell| projection.is_in_map(grid.centre(cell)));
        }
        let mut floor = BitGrid::filled(grid.size, self.rooms.is_empty());
        for room in &self.rooms {
            floor.fill_polygon(&room.corners().map(|corner| grid.cells(corner)), true);
        }
        floor
    }
}

/// The cells that can be walked on, and those that can be seen through.
fn spaces(floor: BitGrid, walls: Stencil, pits: Stencil) -> [BitGrid; 2] {
    let mut transparent = floor;
    walls.into_blocked().cells().for_each(|cell| transparent.set(cell, false));
    let mut walkable = transparent.clone();
    pits.into_blocked().cells().for_each(|cell| walkable.set(cell, false));
    [walkable, transparent]
}

fn add_costs(terrain: &mut Terrain, Areas { list, labels, .. }: Areas) -> Result<()> {
    let Some(mut labels) = labels else { return Ok(()) };
    for cell in terrain.size().cells() {
        let area = usize::from(labels[cell]).checked_sub(1).map(|place| &list[place]);
        match area.zip(terrain.tile(cell).filter(|tile| tile.walkable)) {
            Some((area, tile)) => terrain.set_tile(cell, tile.with_cost(area.cost))?,
            None => labels[cell] = 0,
        }
    }
    Ok(terrain.set_areas(list, labels)?)
}

#[cfg(test)]
mod tests {
    use crate::{ReadOptions, TileOptions, ldtk, tiled};

    #[test]
    fn an_infinite_map_starts_at_its_first_tile() {
        let map = r#"<map orientation="orthogonal" tilewidth="16" tileheight="8" infinite="1">
            <tileset firstgid="1"/><layer><data encoding="csv">
            <chunk x="-4" y="-2" width="2" height="2">0,0,0,1</chunk></data></layer></map>"#;
        let plan = tiled::parse(map, None, &TileOptions::default()).unwrap();
        let options = ReadOptions::default().with_scale(Some(4.0)).with_cell_size(Some(1.0));
        let frame = plan.level(&options).unwrap().frame.unwrap();
        assert_eq!((frame.origin(), frame.step()), ([-48.0, -8.0], [4.0, 2.0]));
    }

    #[test]
    fn a_level_starts_at_its_place_in_a_laid_out_world() {
        for (layout, origin) in [("Free", [-32.0, 48.0]), ("LinearVertical", [0.0, 0.0])] {
            let project = format!(
                r#"{{"worldLayout": "{layout}", "defaultGridSize": 8, "defs": {{}}, "levels": [
                {{"worldX": -32, "worldY": 48, "pxWid": 16, "pxHei": 16, "layerInstances": []}}]}}"#
            );
            let plan = ldtk::parse(&project, None, &TileOptions::default()).unwrap();
            let frame = plan.level(&ReadOptions::default()).unwrap().frame.unwrap();
            assert_eq!((frame.origin(), frame.step()), (origin, [8.0, 8.0]));
        }
    }
}
