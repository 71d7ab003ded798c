//! The grid.

use crate::{
    arrays::{self, Array, Out},
    convert::{Object, OrRaise, Point, invalid, require, require_memory, set_options},
    signals::Interruptible,
};
use defilade::{
    Baked, BlockedBy, Cancel, Cell, Frame, Layer, Place, Shape, ShapeOptions, Space, Tile, Unit,
    grid::CellName,
};
use defilade_formats::{BakedFile, Format, Level, ReadOptions, parse_level};
use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple, PyType},
};
use std::sync::OnceLock;

/// A level as a grid. It never changes: `edited` gives a new one.
#[pyclass(frozen, module = "defilade")]
pub struct Terrain {
    pub inner: defilade::Terrain,
    pub frame: Option<Frame>,
    pub reasons: Option<Layer<BlockedBy>>,
    /// Kept for queries, once one has needed them.
    pub for_queries: (OnceLock<defilade::Clearance>, OnceLock<defilade::Partition>),
}

impl Terrain {
    pub fn placed(
        inner: defilade::Terrain,
        frame: Option<Frame>,
        reasons: Option<Layer<BlockedBy>>,
    ) -> Self {
        Self { inner, frame, reasons, for_queries: Default::default() }
    }

    pub fn of(level: Level) -> Self {
        Self::placed(level.terrain, level.frame, level.blocked_by)
    }

    pub fn file(&self) -> BakedFile<'_> {
        BakedFile::new(&self.inner).frame(&self.frame).blocked_by(&self.reasons)
    }

    pub fn frame(&self) -> Frame {
        self.frame.unwrap_or_else(|| Frame::of(&self.inner))
    }
}

/// The fields of a tile that an edit gives.
#[derive(Default)]
struct TileChange {
    walkable: Option<bool>,
    ground_height: Option<f32>,
    blocker_height: Option<f32>,
    cost: Option<f32>,
}

impl TileChange {
    fn has_numbers(&self) -> bool {
        self.ground_height.or(self.blocker_height).or(self.cost).is_some()
    }

    fn applied_to(&self, mut tile: Tile) -> Tile {
        if let Some(walkable) = self.walkable.filter(|&walkable| walkable != tile.walkable) {
            tile.walkable = walkable;
            tile.blocker_height =
                if walkable { Tile::GROUND } else { Tile::BUILDING }.blocker_height;
        }
        tile.ground_height = self.ground_height.unwrap_or(tile.ground_height);
        tile.blocker_height = self.blocker_height.unwrap_or(tile.blocker_height);
        tile.cost = self.cost.unwrap_or(tile.cost);
        tile
    }
}

/// Movement, or sight at a height.
pub fn space(eye_height: Option<f32>) -> Space {
    eye_height.map_or(Space::Move, |eye_height| Space::Sight { eye_height })
}

pub fn file_bytes(file: BakedFile) -> PyResult<Vec<u8>> {
    let mut bytes = Vec::new();
    file.write(&mut bytes)?;
    Ok(bytes)
}

pub fn parse_baked(py: Python, data: &[u8]) -> PyResult<Level> {
    py.work(|| parse_level(data, Format::Baked, &ReadOptions::default()))?.or_raise()
}

#[pymethods]
impl Terrain {
    #[new]
    #[pyo3(signature = (walkable, *, heights=None, blockers=None, costs=None, cell_size=1.0, start_points=Vec::new()))]
    fn new(
        walkable: &Object,
        heights: Out,
        blockers: Out,
        costs: Out,
        cell_size: f32,
        start_points: Vec<Point>,
    ) -> PyResult<Self> {
        let py = walkable.py();
        let free = arrays::grid(walkable, "walkable")?;
        let read = |array: Out, name| {
            array.map(|given| arrays::layer(given, name, Some(free.size()))).transpose()
        };
        let layers =
            [read(heights, "heights")?, read(blockers, "blockers")?, read(costs, "costs")?];
        require_memory(free.size(), 1 + 4 * layers.iter().flatten().count())?;
        let make = || {
            let mut inner = defilade::Terrain::from_walkable(free);
            inner.set_cell_size(cell_size)?;
            for cell in layers.iter().flatten().take(1).flat_map(|layer| layer.size().cells()) {
                if cell.x == 0 {
                    Cancel::check_here();
                }
                let mut tile = inner.tile(cell).unwrap_or_default();
                for (field, layer) in
                    [&mut tile.ground_height, &mut tile.blocker_height, &mut tile.cost]
                        .into_iter()
                        .zip(&layers)
                {
                    *field = layer.as_ref().map_or(*field, |layer| layer[cell]);
                }
                inner.set_tile(cell, tile)?;
            }
            start_points
                .iter()
                .try_for_each(|point| inner.add_start_point(inner.storeys().find(point.0)?))
                .map(|()| inner)
        };
        Ok(Self::placed(py.work(make)?.or_raise()?, None, None))
    }

    /// That of its arrays: `(rows, columns)`, or `(storeys, rows, columns)` if it has several.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, arrays::shape(self.inner.storeys()))
    }

    #[getter]
    fn storeys(&self) -> usize {
        self.inner.storeys().count()
    }

    #[getter]
    fn cell_size(&self) -> f32 {
        self.inner.cell_size()
    }

    #[getter]
    fn start_points(&self) -> Vec<Point> {
        self.inner
            .start_points()
            .iter()
            .map(|&cell| Point::of(self.inner.storeys(), cell))
            .collect()
    }

    /// The cells that are free for movement or, with an eye height, for sight.
    #[pyo3(signature = (eye_height=None, *, out=None))]
    fn free_cells<'py>(
        &self,
        py: Python<'py>,
        eye_height: Option<f32>,
        out: Out<'_, 'py>,
    ) -> PyResult<Array<'py, bool>> {
        arrays::from_grid(
            py,
            self.inner.storeys(),
            &py.work(|| self.inner.free_cells(space(eye_height)))?.or_raise()?,
            out,
        )
    }

    /// The cells that a disc of this radius fits on.
    #[pyo3(signature = (radius, *, out=None))]
    fn fitting_cells<'py>(
        &self,
        py: Python<'py>,
        radius: f32,
        out: Out<'_, 'py>,
    ) -> PyResult<Array<'py, bool>> {
        let unit = Unit::disc(radius).or_raise()?;
        arrays::from_grid(
            py,
            self.inner.storeys(),
            &py.work(|| self.inner.fitting_cells(unit))?,
            out,
        )
    }

    /// The metres to the nearest cell that is not free.
    #[pyo3(signature = (eye_height=None, *, out=None))]
    fn clearance<'py>(
        &self,
        py: Python<'py>,
        eye_height: Option<f32>,
        out: Out<'_, 'py>,
    ) -> PyResult<Array<'py, f32>> {
        require_memory(self.inner.size(), 9)?;
        arrays::from_layer(
            py,
            self.inner.storeys(),
            py.work(|| {
                self.inner.clearance(space(eye_height)).map(|clearance| clearance.into_layer())
            })?
            .or_raise()?,
            out,
        )
    }

    fn ground_heights<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, f32>> {
        require_memory(self.inner.size(), 4)?;
        arrays::from_layer(py, self.inner.storeys(), py.work(|| self.inner.ground_heights())?, None)
    }

    /// 0 where walkable, and else the reason's number.
    fn blocked_by<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u8>> {
        require_memory(self.inner.size(), 14)?;
        let numbers = |reasons: &Layer<BlockedBy>| reasons.map(|reason| reason as u8);
        let drawn = || numbers(&Baked::from_terrain(self.inner.clone(), self.frame()).blocked_by);
        arrays::from_layer(
            py,
            self.inner.storeys(),
            py.work(|| self.reasons.as_ref().map_or_else(drawn, numbers))?,
            None,
        )
    }

    /// 0 blocked, 1 open ground, 2 street, 3 junction, 4 room.
    #[pyo3(signature = (**options))]
    fn shapes<'py>(
        &self,
        py: Python<'py>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Array<'py, u8>> {
        let mut settings = ShapeOptions::default();
        set_options!(options, settings, [long, narrow]; "eye_height" => |value| settings.space = space(value.extract()?));
        arrays::from_layer(
            py,
            self.inner.storeys(),
            py.work(|| Shape::layer(&self.inner, &settings))?.or_raise()?.map(|shape| shape as u8),
            None,
        )
    }

    /// A copy with the tiles between two corners changed. Unless `blocker_height` is given, a cell that
    /// becomes blocked is a wall and one that becomes walkable is clear, as in a new terrain.
    #[pyo3(signature = (first, last, **tile))]
    fn edited(
        &self,
        py: Python,
        first: Point,
        last: Point,
        tile: Option<&Bound<PyDict>>,
    ) -> PyResult<Self> {
        let mut change = TileChange::default();
        set_options!(tile, change, [walkable, ground_height, blocker_height, cost]);
        require(
            first.0.storey == last.0.storey,
            "the corners are on different storeys; edit one at a time",
        )?;
        let [a, b] = [first.on(self.inner.storeys())?, last.on(self.inner.storeys())?];
        if let Some(corner) = [a, b].into_iter().find(|&corner| !self.inner.size().contains(corner))
        {
            return Err(invalid(format!("{corner} is outside the level")));
        }
        require_memory(
            self.inner.size(),
            if change.has_numbers() || self.inner.has_heights() || self.inner.has_costs() {
                14
            } else {
                2
            },
        )?;
        let edit = || {
            let mut inner = self.inner.clone();
            let mut reasons = self.reasons.clone();
            for y in a.y.min(b.y)..=a.y.max(b.y) {
                Cancel::check_here();
                for cell in (a.x.min(b.x)..=a.x.max(b.x)).map(|x| Cell::new(x, y)) {
                    let old = inner.tile(cell).unwrap_or_default();
                    let new = change.applied_to(old);
                    inner.set_tile(cell, new)?;
                    if let Some(reasons) = reasons.as_mut().filter(|_| new.walkable != old.walkable)
                    {
                        reasons[cell] =
                            if new.walkable { BlockedBy::Nothing } else { BlockedBy::Object };
                    }
                }
            }
            Ok::<_, defilade::Error>(Self::placed(inner, self.frame, reasons))
        };
        py.work(edit)?.or_raise()
    }

    /// A cell's centre in the level's own coordinates, along the ground.
    fn position(&self, cell: Point) -> (f64, f64) {
        self.frame().position(cell.0.plan_cell).into()
    }

    /// The cell of storey 0 at such a position, which may be outside the grid. With three coordinates, the floor there.
    fn cell(&self, position: Vec<f64>) -> PyResult<Point> {
        require(
            position.iter().all(|at| at.is_finite()),
            "a position is two or three finite numbers",
        )?;
        match position[..] {
            [a, b] => Ok(Point(CellName {
                plan_cell: self.frame().cell(Place::Position([a, b])),
                storey: 0,
            })),
            [x, y, z] => {
                let world = defilade::World::placed(self.inner.clone(), self.frame());
                Ok(Point::of(world.storeys(), world.footing([x, y, z]).or_raise()?))
            }
            _ => Err(invalid("a position is two or three finite numbers")),
        }
    }

    /// The bytes of a baked file.
    fn to_bytes(&self, py: Python) -> PyResult<Vec<u8>> {
        require_memory(self.inner.size(), if self.inner.has_heights() { 24 } else { 1 })?;
        py.work(|| file_bytes(self.file()))?
    }

    #[classmethod]
    fn from_bytes(class: &Bound<PyType>, data: &[u8]) -> PyResult<Self> {
        parse_baked(class.py(), data).map(Self::of)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Object<'py>, (Vec<u8>,))> {
        Ok((this.get_type().getattr("from_bytes")?, (this.get().to_bytes(this.py())?,)))
    }

    fn __repr__(&self) -> String {
        let plan = self.inner.storeys().plan();
        let storeys = (self.storeys() > 1).then(|| format!(" on {} storeys", self.storeys()));
        format!(
            "<Terrain of {} x {} cells of {} m{}>",
            plan.width(),
            plan.height(),
            self.cell_size(),
            storeys.unwrap_or_default()
        )
    }

    fn _repr_png_(&self, py: Python) -> PyResult<Vec<u8>> {
        py.work(|| defilade_cli::Figure::new(&self.inner).to_png())?.or_raise()
    }
}
