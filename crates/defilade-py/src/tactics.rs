//! Seekers, the hider and position queries.

use crate::{
    arrays::{self, Array, Out},
    convert::{Object, OrRaise, Point, cells, record, require, set_options},
    routes::RouteMap,
    sight::Sight,
    signals::Interruptible,
};
use defilade::{
    Answer, CoverOptions, Exposure, Eye, HiderOptions, HuntOptions, Partition, Pose, Querier,
    Situation, Space,
};
use defilade_formats::QueryFile;
use pyo3::{prelude::*, types::IntoPyDict, types::PyDict};
use std::collections::BTreeMap;

/// One or more seekers after one target. It gives each a state and a goal; moving them is the game's part.
#[pyclass(module = "defilade")]
pub struct Hunt {
    inner: defilade::Hunt,
    routes: Py<RouteMap>,
    sight: Py<Sight>,
}

pub fn state_name(state: impl std::fmt::Debug) -> String {
    format!("{state:?}").to_lowercase()
}

pub fn hunt_options(options: Option<&Bound<PyDict>>) -> PyResult<HuntOptions> {
    let mut settings = HuntOptions::default();
    set_options!(
        options,
        settings,
        [
            range,
            cone,
            eye_height,
            target_height,
            target_speed,
            give_up,
            patrol_range,
            spacing,
            seed
        ]
    );
    Ok(settings)
}

#[pymethods]
impl Hunt {
    #[new]
    #[pyo3(signature = (routes, sight, **options))]
    fn new(
        py: Python,
        routes: Py<RouteMap>,
        sight: Py<Sight>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Self> {
        let settings = hunt_options(options)?;
        let inner = defilade::Hunt::new(&routes.try_borrow(py)?.inner, &settings).or_raise()?;
        Ok(Self { inner, routes, sight })
    }

    /// Seekers are `(cell, facing)`. The hunt itself works out whether they see the target.
    fn tick<'py>(
        &mut self,
        py: Python<'py>,
        seconds: f32,
        seekers: Vec<(Point, f32)>,
        target: Option<Point>,
    ) -> PyResult<Vec<Object<'py>>> {
        let hunt = &mut self.inner;
        let map = &self.routes.try_borrow(py)?.inner;
        let poses =
            seekers.into_iter().map(|(at, facing)| Ok(Pose::new(at.on(map.storeys())?, facing)));
        let poses = poses.collect::<PyResult<Vec<_>>>()?;
        let target = target.map(|seen| seen.on(map.storeys())).transpose()?;
        let sight = &self.sight.try_borrow(py)?.inner;
        let orders = py.work(|| hunt.tick(map, sight, seconds, &poses, target))?.or_raise()?;
        orders
            .iter()
            .map(|order| {
                record(py, "Order", (state_name(order.state), Point::of(map.storeys(), order.goal)))
            })
            .collect()
    }

    #[pyo3(signature = (cell, radius, certainty=1.0))]
    fn hear(&mut self, py: Python, cell: Point, radius: f32, certainty: f32) -> PyResult<()> {
        let map = &self.routes.try_borrow(py)?.inner;
        self.inner.hear(map, cell.on(map.storeys())?, radius, certainty).or_raise()
    }

    /// How likely the target is to be on each cell.
    #[pyo3(signature = (*, out=None))]
    fn occupancy<'py>(&self, py: Python<'py>, out: Out<'_, 'py>) -> PyResult<Array<'py, f32>> {
        let map = &self.routes.try_borrow(py)?.inner;
        let mut layer = arrays::zeros(map.size())?;
        self.inner.copy_occupancy_to(&mut layer).or_raise()?;
        arrays::from_layer(py, map.storeys(), layer, out)
    }

    fn __getnewargs__(&self, py: Python) -> (Py<RouteMap>, Py<Sight>) {
        (self.routes.clone_ref(py), self.sight.clone_ref(py))
    }

    fn __getstate__(&self) -> PyResult<String> {
        serde_json::to_string(&self.inner).or_raise()
    }

    fn __setstate__(&mut self, state: &str) -> PyResult<()> {
        serde_json::from_str(state).map(|inner| self.inner = inner).or_raise()
    }
}

/// A unit that flees from threats and hides.
#[pyclass(module = "defilade")]
pub struct Hider {
    inner: defilade::Hider,
    exposure: Exposure,
    routes: Py<RouteMap>,
    sight: Py<Sight>,
}

#[pymethods]
impl Hider {
    #[new]
    #[pyo3(signature = (routes, sight, **options))]
    fn new(
        py: Python,
        routes: Py<RouteMap>,
        sight: Py<Sight>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Self> {
        let mut settings = HiderOptions::default();
        let mut counting = defilade::ExposureOptions::default();
        set_options!(options, settings, [range, height, patience, seed]);
        counting.mode = defilade::ExposureMode::Auto;
        let inner = defilade::Hider::new(&settings).or_raise()?;
        let seen = &sight.try_borrow(py)?.inner;
        let exposure = py.work(|| Exposure::new(seen, &counting))?.or_raise()?;
        Ok(Self { inner, exposure, routes, sight: sight.clone_ref(py) })
    }

    fn tick<'py>(
        &mut self,
        py: Python<'py>,
        seconds: f32,
        cell: Point,
        threats: Vec<Point>,
    ) -> PyResult<Object<'py>> {
        let Self { inner, exposure, routes, sight } = self;
        let map = &routes.try_borrow(py)?.inner;
        let cell = cell.on(map.storeys())?;
        let threats =
            Vec::from_iter(cells(map.storeys(), &threats)?.into_iter().map(Eye::standing));
        let sight = &sight.try_borrow(py)?.inner;
        let order =
            py.work(|| inner.tick(map, sight, exposure, seconds, cell, &threats))?.or_raise()?;
        record(py, "Order", (state_name(order.state), Point::of(map.storeys(), order.goal)))
    }

    fn __getnewargs__(&self, py: Python) -> (Py<RouteMap>, Py<Sight>) {
        (self.routes.clone_ref(py), self.sight.clone_ref(py))
    }

    fn __getstate__(&self) -> PyResult<String> {
        serde_json::to_string(&self.inner).or_raise()
    }

    fn __setstate__(&mut self, state: &str) -> PyResult<()> {
        serde_json::from_str(state).map(|inner| self.inner = inner).or_raise()
    }
}

fn once<T>(
    slot: &std::sync::OnceLock<T>,
    make: impl FnOnce() -> defilade::Result<T>,
) -> defilade::Result<&T> {
    slot.get().map_or_else(|| make().map(|value| slot.get_or_init(|| value)), Ok)
}

/// The best positions, by the name of a ready query or the text of a query file.
#[pyfunction]
#[pyo3(signature = (routes, sight, query, points, *, layers=BTreeMap::new(), **options))]
pub fn query<'py>(
    routes: &Bound<'py, RouteMap>,
    sight: &Sight,
    query: &str,
    points: BTreeMap<String, Vec<Point>>,
    layers: BTreeMap<String, Object>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Vec<Object<'py>>> {
    let py = routes.py();
    let routes = routes.try_borrow()?;
    let query = parse_query(query, options)?;
    let level = routes.terrain.get();
    let terrain = &level.inner;
    let map = &routes.inner;
    let points = points
        .iter()
        .map(|(name, places)| Ok((name.to_lowercase(), cells(map.storeys(), places)?)));
    let points = points.collect::<PyResult<Vec<_>>>()?;
    let layers = layers.iter().map(|(name, array)| {
        Ok((name.to_lowercase(), arrays::level_layer(array, name, map.storeys())?))
    });
    let layers = layers.collect::<PyResult<Vec<_>>>()?;
    let mut answer = Answer::new();
    py.work(|| {
        let points = Vec::from_iter(points.iter().map(|(name, places)| (&**name, &**places)));
        let layers = Vec::from_iter(layers.iter().map(|(name, layer)| (&**name, layer)));
        let needs = query.needs();
        let (clearance, partition) = &level.for_queries;
        let mut situation = Situation::new(terrain, map, &sight.inner, &points);
        situation.layers = &layers;
        if needs.clearance || needs.partition {
            let clearance = once(clearance, || terrain.clearance(Space::Move))?;
            let partition = || once(partition, || Partition::new(clearance, &Default::default()));
            (situation.clearance, situation.partition) =
                (Some(clearance), needs.partition.then(partition).transpose()?);
        }
        if needs.cover_spots {
            let spots = || sight.inner.cover_spots(&CoverOptions::default());
            situation.cover_spots = Some(once(&sight.cover_spots, spots)?);
        }
        Querier::new().run(&query, &situation, &mut answer)
    })?
    .or_raise()?;
    let each = answer.positions().map(|position| {
        let tests = query
            .tests
            .iter()
            .zip(position.tests)
            .map(|(test, result)| (&test.name, (result.value, result.score)));
        record(
            py,
            "Position",
            (Point::of(map.storeys(), position.cell), position.score, tests.into_py_dict(py)?),
        )
    });
    each.collect()
}

/// By the name of a ready query, or the text of a query file.
pub fn parse_query(text: &str, options: Option<&Bound<PyDict>>) -> PyResult<defilade::Query> {
    #[derive(Default)]
    struct Changes {
        range: Option<f32>,
        footprint: Option<usize>,
        count: Option<usize>,
    }
    let mut changes = Changes::default();
    set_options!(options, changes, [range, footprint, count]);
    let Changes { range, footprint, count } = changes;
    let is_text = text.contains(['=', '[']);
    require(
        !is_text || (range, footprint) == (None, None),
        "range and footprint are for a ready query's name",
    )?;
    let file =
        if is_text { QueryFile::parse(text) } else { QueryFile::ready(text, range, footprint) }
            .or_raise()?;
    require(
        file.points.is_empty() && file.layers.is_empty(),
        "give points and layers as arguments, not in the text",
    )?;
    let mut query = file.query;
    query.count = count.unwrap_or(query.count);
    Ok(query)
}
