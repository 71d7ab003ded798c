//! Agents of a crowd that hunt one target together.

use crate::{convert::OrRaise, crowd::Crowd, position::At, tactics::hunt_options};
use defilade::AgentId;
use pyo3::{prelude::*, types::PyDict};

/// Agents of a crowd that run after a target while one sees it, search when it is lost, and otherwise patrol.
#[pyclass(module = "defilade")]
pub struct Seekers {
    inner: defilade::Seekers,
    crowd: Py<Crowd>,
}

impl Seekers {
    fn change<T>(
        &mut self,
        py: Python,
        change: impl FnOnce(
            &mut defilade::Seekers,
            &defilade::World,
            &mut defilade::Crowd,
        ) -> defilade::Result<T>,
    ) -> PyResult<T> {
        self.crowd
            .try_borrow_mut(py)?
            .change(py, |crowd, world| change(&mut self.inner, world, crowd))
    }
}

#[pymethods]
impl Seekers {
    #[new]
    #[pyo3(signature = (crowd, agents, **options))]
    fn new(
        py: Python,
        crowd: Py<Crowd>,
        agents: Vec<u32>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Self> {
        let options = hunt_options(options)?;
        let agents = Vec::from_iter(agents.into_iter().map(AgentId));
        let inner = crowd
            .try_borrow_mut(py)?
            .change(py, |crowd, world| defilade::Seekers::new(world, crowd, &agents, &options))?;
        Ok(Self { inner, crowd })
    }

    /// Has them look round, and sends each to its goal. Returns "run", "seek" or "patrol".
    fn tick(&mut self, py: Python, seconds: f32, target: Option<At>) -> PyResult<String> {
        let state = self.change(py, |seekers, world, crowd| {
            seekers.tick(world, crowd, seconds, target.map(Into::into))
        })?;
        Ok(crate::tactics::state_name(state))
    }

    /// The target is believed to be within a walk of `radius` metres of a position.
    #[pyo3(signature = (position, radius, certainty=1.0))]
    fn hear(&mut self, py: Python, position: At, radius: f32, certainty: f32) -> PyResult<()> {
        self.change(py, |seekers, world, crowd| {
            seekers.hear(world, crowd, position, radius, certainty)
        })
    }

    /// Turns an agent towards a position, until it walks on.
    fn face(&mut self, py: Python, agent: u32, position: At) -> PyResult<()> {
        self.change(py, |seekers, world, crowd| {
            seekers.face(world, crowd, AgentId(agent), position)
        })
    }

    /// The crowd that they are in. Seekers from a pickle have their own copy of that.
    #[getter]
    fn crowd(&self, py: Python) -> Py<Crowd> {
        self.crowd.clone_ref(py)
    }

    fn __getnewargs__(&self, py: Python) -> PyResult<(Py<Crowd>, Vec<u32>)> {
        let crowd = &self.crowd.try_borrow(py)?.inner;
        let agents = self.inner.agents().filter(|&agent| crowd.options(agent).is_ok());
        Ok((self.crowd(py), agents.map(|agent| agent.0).collect()))
    }

    fn __getstate__(&self) -> PyResult<String> {
        serde_json::to_string(&self.inner).or_raise()
    }

    fn __setstate__(&mut self, state: &str) -> PyResult<()> {
        serde_json::from_str(state).map(|inner| self.inner = inner).or_raise()
    }
}
