//! What a unit may use of a level, and what a route passes.

use crate::{
    convert::{Object, OrRaise, choose, kept, record, set_options},
    position::At,
};
use defilade::{DoorId, DoorState, LinkKind, Passage, Traveller, Unit, World, world::RoutePassage};
use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};
use std::collections::BTreeMap;

/// The areas, links, low passages and doors that a unit may use. A cost of infinity forbids.
#[pyclass(module = "defilade", frozen)]
pub struct Filter {
    pub inner: defilade::Filter,
    keywords: Py<PyDict>,
}

#[pymethods]
impl Filter {
    #[new]
    #[pyo3(signature = (**options))]
    fn new(py: Python, options: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let mut inner = defilade::Filter::default();
        set_options!(options, inner, [];
            "areas" => |value| for (name, cost) in value.extract::<BTreeMap<String, f32>>()? {
                inner = inner.with_area_cost(&name, cost);
            },
            "links" => |value| for (name, factor) in value.extract::<BTreeMap<String, f32>>()? {
                inner = inner.with_link_cost(link_kind(&name)?, factor);
            },
            "crouch" => |value| inner = inner.with_crouch(value.extract()?),
            "opens_doors" => |value| inner = inner.with_opens_doors(value.extract()?),
            "unlocks_doors" => |value| inner = inner.with_unlocks_doors(value.extract()?),
            "keys" => |value| inner = value.extract::<Vec<u32>>()?.into_iter().map(DoorId).fold(inner, defilade::Filter::with_key)
        );
        inner.check().or_raise()?;
        Ok(Self { inner, keywords: kept(py, options)? })
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyTuple>, Bound<'py, PyDict>) {
        (PyTuple::empty(py), self.keywords.bind(py).clone())
    }
}

/// Warns of each name that the level lacks.
pub fn checked(
    py: Python,
    filter: Option<&Filter>,
    terrain: &defilade::Terrain,
) -> PyResult<defilade::Filter> {
    let Some(Filter { inner, .. }) = filter else { return Ok(defilade::Filter::default()) };
    inner.misfits(terrain).iter().try_for_each(|misfit| crate::read::warn(py, misfit))?;
    Ok(inner.clone())
}

pub fn traveller(
    py: Python,
    world: &World,
    radius: f32,
    filter: Option<&Filter>,
) -> PyResult<Traveller> {
    Ok(Traveller::new(Unit::disc(radius).or_raise()?, checked(py, filter, world.terrain())?))
}

pub fn link_kind(name: &str) -> PyResult<LinkKind> {
    choose(
        "kind of link",
        name,
        &Vec::from_iter(LinkKind::ALL.iter().map(|&kind| (kind.name(), kind))),
    )
}

pub fn door_state(name: &str) -> PyResult<DoorState> {
    let states = Vec::from_iter(DoorState::ALL.iter().map(|&state| (state.name(), state)));
    DoorState::named(name).map_or_else(|| choose("state of a door", name, &states), Ok)
}

pub fn passage_record<'py>(
    py: Python<'py>,
    world: &World,
    passed: &RoutePassage,
) -> PyResult<Object<'py>> {
    let terrain = world.terrain();
    let (name, tag, door) = match passed.passage {
        Passage::Link { kind, tag } => (kind.name(), tag, None),
        Passage::Door(id) => (&*terrain.doors()[id.0 as usize].name, 0, Some(id.0)),
        Passage::Area(area) => (&*terrain.areas()[area].name, 0, None),
        _ => ("", 0, None),
    };
    record(
        py,
        "Passage",
        (passed.passage.name(), name, At(passed.start), At(passed.end), passed.leg, tag, door),
    )
}
