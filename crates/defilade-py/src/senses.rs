//! What many observers have seen, and the positions that a squad has taken.

use crate::{
    convert::{Object, OrRaise, record},
    position::At,
    signals::Interruptible,
    tactics::parse_query,
    world::World,
};
use defilade::{Observer, Sighting, Target, Unit, world::Request};
use pyo3::{prelude::*, types::PyDict};
use std::collections::BTreeMap;

/// What observers have seen in the last `memory` seconds.
#[pyclass(module = "defilade")]
pub struct Sightings(defilade::Sightings);

fn records<'py>(py: Python<'py>, sightings: &[Sighting]) -> PyResult<Vec<Object<'py>>> {
    let fields = |known: &Sighting| {
        (known.observer, known.target, known.is_seen, At(known.position), known.seconds_ago)
    };
    sightings.iter().map(|known| record(py, "Sighting", fields(known))).collect()
}

#[pymethods]
impl Sightings {
    #[new]
    #[pyo3(signature = (memory=10.0))]
    fn new(memory: f32) -> PyResult<Self> {
        defilade::Sightings::new(memory).map(Self).or_raise()
    }

    /// Lets every `Observer` look for every `Target`, so many seconds after the last look.
    fn look(
        &mut self,
        py: Python,
        world: &World,
        observers: Vec<(u32, At, f32, f32, f32, f32)>,
        targets: Vec<(u32, At, f32)>,
        seconds: f32,
    ) -> PyResult<()> {
        let observers = Vec::from_iter(observers.into_iter().map(
            |(id, position, facing, cone, range, eye_height)| {
                Observer::new(id, position)
                    .with_cone(facing, cone)
                    .with_range(range)
                    .with_eye_height(eye_height)
            },
        ));
        let targets = Vec::from_iter(
            targets
                .into_iter()
                .map(|(id, position, height)| Target::new(id, position).with_height(height)),
        );
        py.work(|| self.0.look(&world.inner, &observers, &targets, seconds))?.or_raise()
    }

    /// All that is known, in the order of the observers' ids and then the targets'.
    fn all<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        records(py, self.0.all())
    }

    /// What one observer knows.
    fn of<'py>(&self, py: Python<'py>, observer: u32) -> PyResult<Vec<Object<'py>>> {
        records(py, self.0.of(observer))
    }

    fn __getstate__(&self) -> PyResult<String> {
        serde_json::to_string(&self.0).or_raise()
    }

    fn __setstate__(&mut self, state: &str) -> PyResult<()> {
        serde_json::from_str(state).map(|inner| self.0 = inner).or_raise()
    }
}

/// One position for each owner. No answer is within `spacing` metres of another owner's.
#[pyclass(module = "defilade")]
pub struct Reservations(defilade::Reservations);

#[pymethods]
#[allow(clippy::too_many_arguments, reason = "most are keywords")]
impl Reservations {
    #[new]
    #[pyo3(signature = (spacing=1.5))]
    fn new(spacing: f32) -> PyResult<Self> {
        defilade::Reservations::new(spacing).map(Self).or_raise()
    }

    /// Gives an owner a position in place of its last one.
    fn reserve(&mut self, owner: u32, position: At) {
        self.0.reserve(owner, position);
    }

    fn release(&mut self, owner: u32) {
        self.0.release(owner);
    }

    fn all(&self) -> BTreeMap<u32, At> {
        self.0.all().iter().map(|&(owner, position)| (owner, At(position))).collect()
    }

    /// As `World.take_cover`. The owner then holds the answer.
    #[pyo3(signature = (world, owner, start, threats, radius=0.0, range=20.0))]
    fn take_cover(
        &mut self,
        py: Python,
        world: &World,
        owner: u32,
        start: At,
        threats: Vec<At>,
        radius: f32,
        range: f32,
    ) -> PyResult<Option<At>> {
        let unit = Unit::disc(radius).or_raise()?;
        Ok(py
            .work(|| self.0.take_cover(&world.inner, owner, start, &threats, unit, range))?
            .or_raise()?
            .map(At))
    }

    /// The best position of `World.query`, which the owner then holds.
    #[pyo3(signature = (world, owner, query, points, radius=0.0, **options))]
    fn query(
        &mut self,
        py: Python,
        world: &World,
        owner: u32,
        query: &str,
        points: BTreeMap<String, Vec<At>>,
        radius: f32,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Option<At>> {
        let query = parse_query(query, options)?;
        let names = Vec::from_iter(points.keys().map(|name| name.to_lowercase()));
        let points = Vec::from_iter(
            names.iter().zip(points.values()).map(|(name, positions)| (&**name, &**positions)),
        );
        let request = Request::new(&points).with_unit(Unit::disc(radius).or_raise()?);
        Ok(py.work(|| self.0.query(&world.inner, owner, &query, &request))?.or_raise()?.map(At))
    }

    fn __getstate__(&self) -> PyResult<String> {
        serde_json::to_string(&self.0).or_raise()
    }

    fn __setstate__(&mut self, state: &str) -> PyResult<()> {
        serde_json::from_str(state).map(|inner| self.0 = inner).or_raise()
    }
}
