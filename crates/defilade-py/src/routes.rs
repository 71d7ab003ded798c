//! Paths, fields and roadmaps.

use crate::{
    arrays::{self, Array, Out},
    convert::{
        Keywords, Object, OrRaise, Point, Recipe, cells, choose, kept, record, require,
        require_memory, set_options,
    },
    signals::Interruptible,
    terrain::Terrain,
};
use defilade::{
    CostLayer, Field, FieldOptions, Layer, Link, Method, MoveRule, Outcome, Path, PathFinder,
    PathOptions, Presence, RoadmapFinder, RoadmapInputs, RoadmapOptions, RouteOptions, Size,
    Surveyor, Unit,
};
use numpy::{IntoPyArray, PyArray1};
use pyo3::{prelude::*, types::PyDict};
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
        set_options!(keywords, settings, [max_cost, fear]; "costs" => |value| settings.costs = Some(costs(&value, self.inner.size())?));
        Ok(settings)
    }
}

pub fn path_options(keywords: Keywords, size: Size) -> PyResult<PathOptions> {
    let methods =
        [Method::Auto, Method::AStar, Method::Jps, Method::Index, Method::Tiles, Method::AnyAngle];
    let mut options = PathOptions::default();
    set_options!(keywords, options, [max_cost, closest];
        "method" => |value| options.method = choose("method", &value.extract::<String>()?, &methods.map(|method| (method.name(), method)))?,
        "costs" => |value| options.costs = Some(costs(&value, size)?)
    );
    Ok(options)
}

pub fn costs(array: &Object, size: Size) -> PyResult<CostLayer> {
    require_memory(size, 8)?;
    CostLayer::new(&arrays::layer(array, "costs", Some(size))?, 1.0).or_raise()
}

/// Each as `(from, to, cost, is_two_way)`.
pub fn links(list: &Object) -> PyResult<Vec<Link>> {
    let link = |(from, to, cost, is_two_way): (Point, Point, f32, bool)| match is_two_way {
        true => Link::two_way(from.0, to.0, cost),
        false => Link::one_way(from.0, to.0, cost),
    };
    Ok(list.extract::<Vec<_>>()?.into_iter().map(link).collect())
}

fn path_record<'py>(
    py: Python<'py>,
    outcome: Outcome,
    path: &Path,
) -> PyResult<Option<Object<'py>>> {
    let fields = || {
        (
            arrays::cells(py, path.points().iter().copied()),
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
            "links" => |value| settings.links = links(&value)?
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
        let settings = path_options(options, self.inner.size())?;
        let mut path = Path::new();
        let find = || {
            with_scratch(|(finder, ..)| {
                finder.find_with(&self.inner, start.0, &cells(&goals), &settings, &mut path)
            })
        };
        path_record(py, py.work(find)?.or_raise()?, &path)
    }

    /// The cost of the route of each row `(x, y, x, y)`, over threads. It is infinite where there is none.
    #[pyo3(signature = (pairs, **options))]
    fn find_each<'py>(
        &self,
        pairs: &Object<'py>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let py = pairs.py();
        let settings = path_options(options, self.inner.size())?;
        let pairs = arrays::points(pairs, "pairs")?;
        let cost = |outcome, path: &Path| {
            if outcome == Outcome::NoPath { f64::INFINITY } else { path.cost() }
        };
        Ok(py.work(|| self.inner.find_each(&pairs, &settings, cost))?.or_raise()?.into_pyarray(py))
    }

    fn distance(&self, py: Python, start: Point, goal: Point) -> PyResult<Option<f64>> {
        py.work(|| with_scratch(|(finder, ..)| finder.distance(&self.inner, start.0, goal.0)))?
            .or_raise()
    }

    fn connects(&self, start: Point, goal: Point) -> PyResult<bool> {
        let is_inside = [start, goal].iter().all(|end| self.inner.size().contains(end.0));
        require(is_inside, "a point is outside the level")?;
        Ok(self.inner.connects(start.0, goal.0))
    }

    /// The nearest cell that the unit fits on, and can get to without crossing a wall.
    fn snap(&self, cell: Point) -> Option<(i32, i32)> {
        self.inner.snap(cell.0).map(crate::convert::pair)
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
        let find = |(finder, field, _): &mut (PathFinder, Field, _)| {
            finder.distances_from(&self.inner, &cells(&sources), &settings, field)?;
            defilade::require_memory("this call", 4 * self.inner.size().cell_count())?;
            Ok::<_, defilade::Error>(field.to_layer())
        };
        arrays::from_layer(py, py.work(|| with_scratch(find))?.or_raise()?, out)
    }

    /// For each cell, the x and the y of the next one: towards the nearest point, or with `flee` away
    /// from all. They are -1 where there is no step.
    #[pyo3(signature = (points, *, flee=false, **options))]
    fn flow<'py>(
        &self,
        py: Python<'py>,
        points: Vec<Point>,
        flee: bool,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<(Array<'py, i32>, Array<'py, i32>)> {
        let settings = self.field_options(options)?;
        let work = if flee { PathFinder::flee_from } else { PathFinder::flow_to };
        let find = |(finder, field, _): &mut (PathFinder, Field, _)| {
            work(finder, &self.inner, &cells(&points), &settings, field)?;
            defilade::require_memory("this call", 16 * self.inner.size().cell_count())?;
            let next = Layer::from_fn(self.inner.size(), |cell| {
                field.next(cell).map_or([-1; 2], Into::into)
            });
            Ok::<_, defilade::Error>([0, 1].map(|axis| next.map(|step| step[axis])))
        };
        let [xs, ys] = py.work(|| with_scratch(find))?.or_raise()?;
        Ok((arrays::from_layer(py, xs, None)?, arrays::from_layer(py, ys, None)?))
    }

    /// A team's influence by path distance, from members as `(cell, range)`.
    #[pyo3(signature = (members, *, out=None))]
    fn team<'py>(
        &self,
        py: Python<'py>,
        members: Vec<(Point, f32)>,
        out: Out<'_, 'py>,
    ) -> PyResult<Array<'py, f32>> {
        let members =
            Vec::from_iter(members.into_iter().map(|(at, range)| Presence::new(at.0, range)));
        let mut layer = arrays::zeros(self.inner.size())?;
        py.work(|| Surveyor::new().team(&self.inner, &members, &mut layer))?.or_raise()?;
        arrays::from_layer(py, layer, out)
    }

    /// Prepares the fastest method. An update or a pickle leaves the index behind.
    fn build_index(&mut self, py: Python) -> PyResult<()> {
        py.work(|| self.inner.build_index())?.or_raise()
    }

    /// Takes in a terrain that differs from the last only between two corners.
    fn update(
        &mut self,
        py: Python,
        terrain: Py<Terrain>,
        first: Point,
        last: Point,
    ) -> PyResult<()> {
        py.detach(|| self.inner.update(&terrain.get().inner, [first.0, last.0])).or_raise()?;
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
            "pins" => |value| settings.pins = cells(&value.extract::<Vec<Point>>()?),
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

    fn nodes<'py>(&self, py: Python<'py>) -> Array<'py, i32> {
        arrays::cells(py, self.inner.nodes().iter().map(|node| node.cell))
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
        let find = || {
            with_scratch(|(.., finder)| finder.find(&self.inner, map, start.0, goal.0, &mut path))
        };
        path_record(py, py.work(find)?.or_raise()?, &path)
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
