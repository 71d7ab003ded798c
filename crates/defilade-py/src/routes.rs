//! Paths, fields and roadmaps.

use crate::{
    arrays::{self, Array, Out},
    convert::{
        Keywords, Object, OrRaise, Point, Recipe, cells, choose, kept, record, require,
        require_memory, set_options,
    },
    filter::{Filter, checked},
    signals::Interruptible,
    terrain::Terrain,
};
use defilade::{
    CostLayer, Field, FieldOptions, Layer, Link, Method, MoveRule, Outcome, Path, PathFinder,
    PathOptions, Presence, RoadmapFinder, RoadmapInputs, RoadmapOptions, RouteOptions, Storeys,
    Surveyor, Unit, grid::CellName,
};
use numpy::{IntoPyArray, PyArray1};
use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};
use std::cell::Cell;

type Scratch = (PathFinder, Field, RoadmapFinder);

thread_local! {
    /// Each thread's own, so that any number can search one map at once.
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

/// It is taken out meanwhile, since a signal's handler may search too.
fn with_scratch<T>(search: impl FnOnce(&mut Scratch) -> T) -> T {
    let mut scratch = SCRATCH.take().unwrap_or_default();
    let result = search(&mut scratch);
    SCRATCH.set(Some(scratch));
    result
}

/// The level as one kind of unit finds it.
#[pyclass(module = "defilade")]
pub struct RouteMap {
    pub inner: defilade::RouteMap,
    pub terrain: Py<Terrain>,
    keywords: Py<PyDict>,
}

impl RouteMap {
    fn field_options(&self, keywords: Keywords) -> PyResult<FieldOptions> {
        let mut settings = FieldOptions::default();
        set_options!(keywords, settings, [max_cost, fear]; "costs" => |value| settings.costs = Some(costs(&value, self.inner.storeys())?));
        Ok(settings)
    }
}

pub fn path_options(keywords: Keywords, storeys: &Storeys) -> PyResult<PathOptions> {
    let methods =
        [Method::Auto, Method::AStar, Method::Jps, Method::Index, Method::Tiles, Method::AnyAngle];
    let mut options = PathOptions::default();
    set_options!(keywords, options, [max_cost, closest];
        "method" => |value| options.method = choose("method", &value.extract::<String>()?, &methods.map(|method| (method.name(), method)))?,
        "costs" => |value| options.costs = Some(costs(&value, storeys)?)
    );
    Ok(options)
}

pub fn costs(array: &Object, storeys: &Storeys) -> PyResult<CostLayer> {
    require_memory(storeys.size(), 8)?;
    CostLayer::new(&arrays::level_layer(array, "costs", storeys)?, 1.0).or_raise()
}

/// Each as `(from, to, cost, is_two_way)`.
pub fn links(list: &Object, storeys: &Storeys) -> PyResult<Vec<Link>> {
    let link = |(from, to, cost, is_two_way): (Point, Point, f32, bool)| {
        let make = if is_two_way { Link::two_way } else { Link::one_way };
        Ok(make(from.on(storeys)?, to.on(storeys)?, cost))
    };
    list.extract::<Vec<_>>()?.into_iter().map(link).collect()
}

fn path_record<'py>(
    py: Python<'py>,
    storeys: &Storeys,
    outcome: Outcome,
    path: &Path,
) -> PyResult<Option<Object<'py>>> {
    let fields = || {
        (
            arrays::cells(py, storeys, path.points().iter().copied()),
            path.length(),
            path.cost(),
            outcome == Outcome::Found,
        )
    };
    (outcome != Outcome::NoPath).then(|| record(py, "Path", fields())).transpose()
}

#[pymethods]
impl RouteMap {
    #[new]
    #[pyo3(signature = (terrain, **options))]
    fn new(py: Python, terrain: Py<Terrain>, options: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let rules = [
            ("eight", MoveRule::Eight),
            ("four", MoveRule::Four),
            ("cut-corners", MoveRule::CutCorners),
            ("squeeze", MoveRule::Squeeze),
        ];
        if let Some(given) = options {
            let has_both = given.contains("radius")? && given.contains("footprint")?;
            require(!has_both, "a unit is round or square; give radius or footprint, not both")?;
        }
        let mut settings = RouteOptions::default();
        set_options!(options, settings, [];
            "radius" => |value| settings.unit = Unit::disc(value.extract()?).or_raise()?,
            "footprint" => |value| settings.unit = Unit::square(value.extract()?).or_raise()?,
            "moves" => |value| settings.moves = choose("rule", &value.extract::<String>()?, &rules)?,
            "filter" => |value| settings.filter = checked(py, Some(value.cast::<Filter>()?.get()), &terrain.get().inner)?,
            "links" => |value| settings.links = links(&value, terrain.get().inner.storeys())?
        );
        let inner =
            py.work(|| defilade::RouteMap::new(&terrain.get().inner, &settings))?.or_raise()?;
        Ok(Self { inner, terrain, keywords: kept(py, options)? })
    }

    /// The route to the nearest of the goals, or None if there is none.
    #[pyo3(signature = (start, *goals, **options))]
    fn find<'py>(
        &self,
        py: Python<'py>,
        start: Point,
        goals: Vec<Point>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Option<Object<'py>>> {
        let storeys = self.inner.storeys();
        let settings = path_options(options, storeys)?;
        let start = start.on(storeys)?;
        let goals = cells(storeys, &goals)?;
        let mut path = Path::new();
        let find = || {
            with_scratch(|(finder, ..)| {
                finder.find_with(&self.inner, start, &goals, &settings, &mut path)
            })
        };
        path_record(py, storeys, py.work(find)?.or_raise()?, &path)
    }

    /// The cost of the route of each row `(x, y, x, y)`, over threads. It is infinite where there is none.
    #[pyo3(signature = (pairs, **options))]
    fn find_each<'py>(
        &self,
        pairs: &Object<'py>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let py = pairs.py();
        let settings = path_options(options, self.inner.storeys())?;
        let pairs = arrays::points(pairs, "pairs", self.inner.storeys())?;
        let cost = |outcome, path: &Path| {
            if outcome == Outcome::NoPath { f64::INFINITY } else { path.cost() }
        };
        Ok(py.work(|| self.inner.find_each(&pairs, &settings, cost))?.or_raise()?.into_pyarray(py))
    }

    fn distance(&self, py: Python, start: Point, goal: Point) -> PyResult<Option<f64>> {
        let [start, goal] = [start.on(self.inner.storeys())?, goal.on(self.inner.storeys())?];
        py.work(|| with_scratch(|(finder, ..)| finder.distance(&self.inner, start, goal)))?
            .or_raise()
    }

    fn connects(&self, start: Point, goal: Point) -> PyResult<bool> {
        let [start, goal] = [start.on(self.inner.storeys())?, goal.on(self.inner.storeys())?];
        let is_inside = [start, goal].iter().all(|end| self.inner.size().contains(*end));
        require(is_inside, "a point is outside the level")?;
        Ok(self.inner.connects(start, goal))
    }

    /// The nearest cell that the unit fits on, and can get to without crossing a wall.
    fn snap(&self, cell: Point) -> PyResult<Option<Point>> {
        let storeys = self.inner.storeys();
        Ok(self.inner.snap(cell.on(storeys)?).map(|cell| Point::of(storeys, cell)))
    }

    /// The cost from the nearest source to each cell. It is infinite where there is no way.
    #[pyo3(signature = (sources, *, out=None, **options))]
    fn distances_from<'py>(
        &self,
        py: Python<'py>,
        sources: Vec<Point>,
        out: Out<'_, 'py>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Array<'py, f32>> {
        let settings = self.field_options(options)?;
        let sources = cells(self.inner.storeys(), &sources)?;
        let find = |(finder, field, _): &mut (PathFinder, Field, _)| {
            finder.distances_from(&self.inner, &sources, &settings, field)?;
            defilade::require_memory("this call", 4 * self.inner.size().cell_count())?;
            Ok::<_, defilade::Error>(field.to_layer())
        };
        arrays::from_layer(
            py,
            self.inner.storeys(),
            py.work(|| with_scratch(find))?.or_raise()?,
            out,
        )
    }

    /// For each cell, the x, the y and, if there are several, the storey of the next one: towards the nearest point,
    /// or with `flee` away from all. They are -1 where there is no step.
    #[pyo3(signature = (points, *, flee=false, **options))]
    fn flow<'py>(
        &self,
        py: Python<'py>,
        points: Vec<Point>,
        flee: bool,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let storeys = self.inner.storeys();
        let points = cells(storeys, &points)?;
        let settings = self.field_options(options)?;
        let work = if flee { PathFinder::flee_from } else { PathFinder::flow_to };
        let find = |(finder, field, _): &mut (PathFinder, Field, _)| {
            work(finder, &self.inner, &points, &settings, field)?;
            defilade::require_memory("this call", 24 * self.inner.size().cell_count())?;
            let numbers = |name: CellName| [name.plan_cell.x, name.plan_cell.y, name.storey as i32];
            let next = Layer::from_fn(self.inner.size(), |cell| {
                field.next(cell).map_or([-1; 3], |next| numbers(storeys.name(next)))
            });
            let axes = 0..2 + usize::from(storeys.are_several());
            Ok::<_, defilade::Error>(Vec::from_iter(axes.map(|axis| next.map(|step| step[axis]))))
        };
        let layers = py.work(|| with_scratch(find))?.or_raise()?.into_iter();
        let arrays = layers.map(|layer| arrays::from_layer(py, self.inner.storeys(), layer, None));
        PyTuple::new(py, arrays.collect::<PyResult<Vec<_>>>()?)
    }

    /// A team's influence by path distance, from members as `(cell, range)`.
    #[pyo3(signature = (members, *, out=None))]
    fn team<'py>(
        &self,
        py: Python<'py>,
        members: Vec<(Point, f32)>,
        out: Out<'_, 'py>,
    ) -> PyResult<Array<'py, f32>> {
        let members = members
            .into_iter()
            .map(|(at, range)| Ok(Presence::new(at.on(self.inner.storeys())?, range)));
        let members = members.collect::<PyResult<Vec<_>>>()?;
        let mut layer = arrays::zeros(self.inner.size())?;
        py.work(|| Surveyor::new().team(&self.inner, &members, &mut layer))?.or_raise()?;
        arrays::from_layer(py, self.inner.storeys(), layer, out)
    }

    /// Prepares the fastest method. An update or a pickle leaves the index behind.
    fn build_index(&mut self, py: Python) -> PyResult<()> {
        py.work(|| self.inner.build_index())?.or_raise()
    }

    /// Makes the paths of `method="any-angle"` quick, and the shortest. It outlasts edits that only block.
    fn build_corner_index(&mut self, py: Python) -> PyResult<()> {
        py.work(|| self.inner.build_corner_index())?.or_raise()
    }

    /// Takes in a terrain that differs from the last only between two corners.
    fn update(
        &mut self,
        py: Python,
        terrain: Py<Terrain>,
        first: Point,
        last: Point,
    ) -> PyResult<()> {
        let storeys = terrain.get().inner.storeys();
        let corners = [first.on(storeys)?, last.on(storeys)?];
        py.detach(|| self.inner.update(&terrain.get().inner, corners)).or_raise()?;
        self.terrain = terrain;
        Ok(())
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> Recipe<'py, Terrain> {
        ((self.terrain.clone_ref(py),), self.keywords.bind(py).clone())
    }
}

/// A sparse graph of waypoints that covers the level.
#[pyclass(module = "defilade")]
pub struct Roadmap {
    inner: defilade::Roadmap,
    routes: Py<RouteMap>,
    keywords: Py<PyDict>,
}

fn classic_recipe(steps: &Bound<PyDict>) -> PyResult<defilade::ClassicOptions> {
    let mut settings = defilade::ClassicOptions::default();
    set_options!(
        Some(steps),
        settings,
        [nodes, join_range, extra_nodes, min_spacing, max_edges, seed]
    );
    Ok(settings)
}

#[pymethods]
impl Roadmap {
    #[new]
    #[pyo3(signature = (routes, **options))]
    fn new(py: Python, routes: Py<RouteMap>, options: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let mut settings = RoadmapOptions::default();
        let mut recipe = None;
        set_options!(options, settings, [spacing, stretch, max_nodes, seed];
            "pins" => |value| settings.pins = cells(routes.try_borrow(py)?.inner.storeys(), &value.extract::<Vec<Point>>()?)?,
            "classic" => |value| recipe = Some(classic_recipe(value.cast()?)?)
        );
        let map = &routes.try_borrow(py)?.inner;
        let inner = py
            .work(|| match &recipe {
                Some(recipe) => defilade::Roadmap::classic(map, &RoadmapInputs::default(), recipe),
                None => defilade::Roadmap::new(map, &RoadmapInputs::default(), &settings),
            })?
            .or_raise()?;
        Ok(Self { inner, routes: routes.clone_ref(py), keywords: kept(py, options)? })
    }

    fn nodes<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i32>> {
        let map = &self.routes.try_borrow(py)?.inner;
        Ok(arrays::cells(py, map.storeys(), self.inner.nodes().iter().map(|node| node.cell)))
    }

    /// Pairs of places in `nodes`.
    fn edges<'py>(&self, py: Python<'py>) -> Array<'py, i32> {
        arrays::rows(py, self.inner.edges().map(|ends| ends.map(|end| end as i32)).collect())
    }

    fn find<'py>(
        &self,
        py: Python<'py>,
        start: Point,
        goal: Point,
    ) -> PyResult<Option<Object<'py>>> {
        let map = &self.routes.try_borrow(py)?.inner;
        let mut path = Path::new();
        let [start, goal] = [start.on(map.storeys())?, goal.on(map.storeys())?];

        let find =
            || with_scratch(|(.., finder)| finder.find(&self.inner, map, start, goal, &mut path));
        path_record(py, map.storeys(), py.work(find)?.or_raise()?, &path)
    }

    /// Takes in every update that its route map has had since.
    fn update(&mut self, py: Python) -> PyResult<()> {
        let inner = &mut self.inner;
        let map = &self.routes.try_borrow(py)?.inner;
        py.detach(|| inner.update(map, &RoadmapInputs::default())).or_raise()
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> Recipe<'py, RouteMap> {
        ((self.routes.clone_ref(py),), self.keywords.bind(py).clone())
    }

    fn _repr_png_(&self, py: Python) -> PyResult<Vec<u8>> {
        let routes = self.routes.try_borrow(py)?;
        let mut figure = defilade_cli::Figure::new(&routes.terrain.get().inner);
        figure.lines =
            self.inner.edges().map(|ends| ends.map(|end| self.inner.nodes()[end].cell)).collect();
        py.work(|| figure.to_png())?.or_raise()
    }
}
