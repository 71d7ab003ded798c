//! Regions, chokes and their traffic.

use crate::{
    arrays::{self, Array},
    convert::{
        Keywords, Object, OrRaise, Point, Recipe, cells, choose, invalid, kept, record, require,
        require_memory, set_options,
    },
    routes::{costs, links},
    signals::Interruptible,
    terrain::{Terrain, space},
};
use defilade::{
    AnalysisOptions, Cell, Changes, Clearance, PartitionMethod, PartitionOptions, RegionId,
    RegionRouter, Space, Traffic, grid::CellName,
};
use numpy::{IntoPyArray, PyArray1};
use pyo3::{prelude::*, types::PyDict};

/// The free cells as regions, with the chokes between them.
#[pyclass(frozen, module = "defilade")]
pub struct Partition {
    pub inner: defilade::Partition,
    pub clearance: Clearance,
    pub terrain: Py<Terrain>,
    pub keywords: Py<PyDict>,
    pub space: Space,
}

/// The options, and the eye height if it is of sight.
pub fn partition_options(keywords: Keywords) -> PyResult<(PartitionOptions, Option<f32>)> {
    let presets = [
        ("default", PartitionOptions::default as fn() -> PartitionOptions),
        ("indoor", PartitionOptions::indoor),
        ("rts", PartitionOptions::rts),
    ];
    let preset = keywords.map(|given| given.get_item("preset")).transpose()?.flatten();
    let preset = preset.map_or(Ok("default".to_owned()), |name| name.extract())?;
    let mut settings = choose("preset", &preset, &presets)?();
    let mut eye_height = None;
    let methods = [("refined", PartitionMethod::Refined), ("plain", PartitionMethod::Plain)];
    set_options!(keywords, settings, [merge_ratio, doorway_bonus, clutter_size, min_region_area, corridor_length, choke_spacing];
        "preset" => |value| drop(value),
        "method" => |value| settings.method = choose("method", &value.extract::<String>()?, &methods)?,
        "eye_height" => |value| eye_height = value.extract()?
    );
    Ok((settings, eye_height))
}

pub fn require_movement(options: &AnalysisOptions) -> PyResult<()> {
    require(
        options.traffic_of_space() == options.traffic,
        "links and costs are for movement; leave out eye_height",
    )
}

impl Partition {
    fn label(&self, cell: Cell) -> PyResult<u32> {
        self.inner.labels().get(cell).ok_or_else(|| invalid(format!("{cell} is outside the level")))
    }
}

#[pymethods]
impl Partition {
    #[new]
    #[pyo3(signature = (terrain, **options))]
    fn new(py: Python, terrain: Py<Terrain>, options: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let (settings, eye_height) = partition_options(options)?;
        let grid = &terrain.get().inner;
        let clearance = py.work(|| grid.clearance(space(eye_height)))?.or_raise()?;
        let inner = py.work(|| defilade::Partition::new(&clearance, &settings))?.or_raise()?;
        Ok(Self {
            inner,
            clearance,
            terrain,
            keywords: kept(py, options)?,
            space: space(eye_height),
        })
    }

    /// Each cell's region, from 1, and 0 where it is blocked.
    #[getter]
    fn labels<'py>(this: &Bound<'py, Self>) -> PyResult<Array<'py, u32>> {
        arrays::borrowed(this, this.get().inner.storeys(), |partition| partition.inner.labels())
    }

    /// None on a blocked cell.
    fn region_at(&self, cell: Point) -> PyResult<Option<u32>> {
        Ok(Some(self.label(cell.on(self.inner.storeys())?)?).filter(|&label| label > 0))
    }

    /// The label of each row `(x, y)`.
    fn regions_at<'py>(&self, cells: &Object<'py>) -> PyResult<Bound<'py, PyArray1<u32>>> {
        let labels = arrays::points(cells, "cells", self.inner.storeys())?
            .into_iter()
            .map(|[cell]| self.label(cell));
        Ok(labels.collect::<PyResult<Vec<_>>>()?.into_pyarray(cells.py()))
    }

    /// The region with id n is at n - 1.
    fn regions<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let each = self.inner.regions().iter().map(|region| {
            py.check_signals()?;
            let neighbours = Vec::from_iter(self.inner.neighbours(region.id()).map(RegionId::get));
            record(
                py,
                "Region",
                (
                    region.id().get(),
                    region.area(),
                    Point::of(self.inner.storeys(), region.centre()),
                    neighbours,
                ),
            )
        });
        each.collect()
    }

    /// The choke with id n is at n - 1.
    fn chokes<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let each = self.inner.chokes().iter().map(|choke| {
            let storey = self.inner.storeys().storey(choke.cell());
            let ends =
                <(_, _)>::from(choke.ends().map(|plan_cell| Point(CellName { plan_cell, storey })));
            let regions = <(_, _)>::from(choke.regions().map(RegionId::get));
            record(
                py,
                "Choke",
                (
                    choke.id().get(),
                    Point::of(self.inner.storeys(), choke.cell()),
                    ends,
                    choke.width(),
                    regions,
                    choke.is_critical(),
                ),
            )
        });
        each.collect()
    }

    /// The corners of a region's border.
    fn outline<'py>(&self, py: Python<'py>, region: usize) -> PyResult<Array<'py, i32>> {
        let found = self
            .inner
            .regions()
            .get(region.wrapping_sub(1))
            .ok_or_else(|| invalid(format!("there is no region {region}")))?;
        Ok(arrays::rows(py, py.work(|| self.inner.outline(found.id()))?))
    }

    /// The ids of the chokes on the way, or None if there is no way.
    fn chokes_between(&self, py: Python, start: Point, goal: Point) -> PyResult<Option<Vec<u32>>> {
        let [start, goal] = [start.on(self.inner.storeys())?, goal.on(self.inner.storeys())?];
        py.work(|| {
            let mut router = RegionRouter::new(&self.inner);
            Ok(router
                .chokes_between(start, goal)
                .or_raise()?
                .map(|ids| ids.iter().map(|id| id.get()).collect()))
        })?
    }

    /// The share of cheapest routes over each cell and through each choke.
    #[pyo3(signature = (**options))]
    fn traffic<'py>(
        &self,
        py: Python<'py>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Object<'py>> {
        let mut whole = AnalysisOptions::default();
        whole.space = self.space;
        let settings = &mut whole.traffic;
        let terrain = &self.terrain.get().inner;
        set_options!(options, settings, [sources, destinations, seed];
            "points" => |value| settings.points = cells(terrain.storeys(), &value.extract::<Vec<Point>>()?)?,
            "links" => |value| settings.links = links(&value, terrain.storeys())?,
            "costs" => |value| settings.costs = Some(costs(&value, terrain.storeys())?)
        );
        require_movement(&whole)?;
        traffic_record(
            py,
            &self.inner,
            &py.work(|| whole.count_traffic(terrain, &self.clearance, &self.inner, &|_, _| {}))?
                .or_raise()?,
        )
    }

    /// What differs in a later version of the level, whose grid starts at the same corner.
    fn changes<'py>(&self, py: Python<'py>, new: &Self) -> PyResult<Object<'py>> {
        let versions = [self, new].map(|version| (&version.terrain.get().inner, &version.inner));
        let found = py.work(|| Changes::between(versions, Cell::default(), &[]))?.or_raise()?;
        let ids = |regions: &Vec<RegionId>| Vec::from_iter(regions.iter().map(|id| id.get()));
        let regions = found
            .regions
            .iter()
            .map(|change| (change.name(), ids(&change.regions[0]), ids(&change.regions[1])));
        let chokes = found.chokes.iter().map(|change| {
            (
                change.name(),
                change.chokes[0].map(|id| id.get()),
                change.chokes[1].map(|id| id.get()),
            )
        });
        let routes = found.routes.iter().map(|change| {
            (
                Point::of(new.inner.storeys(), change.ends[0]),
                Point::of(new.inner.storeys(), change.ends[1]),
                change.lengths[0],
                change.lengths[1],
            )
        });
        let [blocked, freed] = found.blocked_and_freed;
        record(
            py,
            "Changes",
            (
                blocked,
                freed,
                Vec::from_iter(regions),
                Vec::from_iter(chokes),
                Vec::from_iter(routes),
            ),
        )
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> Recipe<'py, Terrain> {
        ((self.terrain.clone_ref(py),), self.keywords.bind(py).clone())
    }

    fn _repr_png_(&self, py: Python) -> PyResult<Vec<u8>> {
        let mut figure = defilade_cli::Figure::new(&self.terrain.get().inner);
        figure.partition = Some(&self.inner);
        py.work(|| figure.to_png())?.or_raise()
    }
}

pub fn traffic_record<'py>(
    py: Python<'py>,
    partition: &defilade::Partition,
    traffic: &Traffic,
) -> PyResult<Object<'py>> {
    require_memory(partition.labels().size(), 4)?;
    let shares = Vec::from_iter(partition.chokes().iter().map(|choke| traffic.through(choke.id())));
    record(
        py,
        "Traffic",
        (
            arrays::from_layer(py, partition.storeys(), traffic.to_layer(), None)?,
            shares.into_pyarray(py),
        ),
    )
}
