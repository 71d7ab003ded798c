//! Agents that walk a world.

use crate::{
    arrays::Array,
    convert::{Object, OrRaise, record, set_options},
    filter::{Filter, checked},
    position::At,
    signals::Interruptible,
    world::World,
};
use defilade::{AgentId, AgentOptions, CrowdAgent, CrowdOptions, FlowId, Position};
use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::{prelude::*, types::PyDict};

/// Agents that walk to their goals, keep off the walls and each other, and take turns at doors.
#[pyclass(module = "defilade")]
pub struct Crowd {
    pub inner: defilade::Crowd,
    world: Py<World>,
}

impl Crowd {
    pub fn change<T>(
        &mut self,
        py: Python,
        change: impl FnOnce(&mut defilade::Crowd, &defilade::World) -> defilade::Result<T>,
    ) -> PyResult<T> {
        change(&mut self.inner, &self.world.try_borrow(py)?.inner).or_raise()
    }

    fn rows<'py>(
        &self,
        py: Python<'py>,
        row: impl Fn(CrowdAgent) -> Position,
    ) -> PyResult<Array<'py, f64>> {
        let world = &self.world.try_borrow(py)?.inner;
        let width = if world.frame().up().is_some() { 3 } else { 2 };
        let agents = self.inner.agents(world);
        let shape = [agents.len(), width];
        let mut numbers = Vec::with_capacity(agents.len() * width);
        agents.for_each(|agent| numbers.extend_from_slice(&row(agent)));
        numbers.into_pyarray(py).reshape(shape.as_slice())
    }
}

fn changed(mut options: AgentOptions, keywords: Option<&Bound<PyDict>>) -> PyResult<AgentOptions> {
    set_options!(keywords, options, [radius, speed, acceleration]);
    Ok(options)
}

fn agent_record(py: Python, agent: CrowdAgent) -> PyResult<Object> {
    record(
        py,
        "CrowdAgent",
        (
            agent.id.0,
            At(agent.position),
            At(agent.velocity),
            agent.state.name(),
            agent.link.map(|(kind, _)| kind.name()),
            agent.link.map_or(0, |(_, tag)| tag),
            agent.door.map(|door| door.0),
            agent.is_crouched,
        ),
    )
}

fn positions(goals: Vec<At>) -> Vec<Position> {
    goals.into_iter().map(Position::from).collect()
}

#[pymethods]
impl Crowd {
    #[new]
    #[pyo3(signature = (world, **options))]
    fn new(world: Py<World>, options: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let mut chosen = CrowdOptions::default();
        set_options!(options, chosen, [searches, height]);
        Ok(Self { inner: defilade::Crowd::new(&chosen).or_raise()?, world })
    }

    /// Adds an agent, which stands until it has a goal, and returns its id.
    #[pyo3(signature = (position, *, filter=None, **options))]
    fn add(
        &mut self,
        py: Python,
        position: At,
        filter: Option<&Filter>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<u32> {
        let options = changed(AgentOptions::default(), options)?;
        let world = &self.world.try_borrow(py)?.inner;
        let filter = checked(py, filter, world.terrain())?;
        let agent = py.work(|| self.inner.add(world, position, &options))?.or_raise()?;
        self.inner
            .set_filter(agent, &filter)
            .inspect_err(|_| _ = self.inner.remove(agent))
            .or_raise()?;
        Ok(agent.0)
    }

    /// Sets the areas, links, low passages and doors that an agent may use.
    fn set_filter(&mut self, py: Python, agent: u32, filter: &Filter) -> PyResult<()> {
        let filter = checked(py, Some(filter), self.world.try_borrow(py)?.inner.terrain())?;
        self.inner.set_filter(AgentId(agent), &filter).or_raise()
    }

    /// Opens each door that an agent asks for, and returns how many. Call it after a step.
    fn open_doors(&self, py: Python) -> PyResult<usize> {
        self.inner.open_doors(&mut self.world.try_borrow_mut(py)?.inner).or_raise()
    }

    fn remove(&mut self, agent: u32) -> PyResult<()> {
        self.inner.remove(AgentId(agent)).or_raise()
    }

    /// Changes an agent's radius, speed or acceleration.
    #[pyo3(signature = (agent, **options))]
    fn set_options(&mut self, agent: u32, options: Option<&Bound<PyDict>>) -> PyResult<()> {
        let options = changed(self.inner.options(AgentId(agent)).or_raise()?, options)?;
        self.inner.set_options(AgentId(agent), &options).or_raise()
    }

    /// Sends an agent to a position. For a target that moves, call it in every frame.
    fn go_to(&mut self, py: Python, agent: u32, goal: At) -> PyResult<()> {
        self.change(py, |crowd, world| crowd.go_to(world, AgentId(agent), goal))
    }

    /// Keeps an agent beside another.
    fn follow(&mut self, py: Python, agent: u32, target: u32) -> PyResult<()> {
        self.change(py, |crowd, world| crowd.follow(world, AgentId(agent), AgentId(target)))
    }

    /// Sends an agent to the nearest goal of a flow.
    fn join_flow(&mut self, py: Python, agent: u32, flow: u32) -> PyResult<()> {
        self.change(py, |crowd, world| crowd.join_flow(world, AgentId(agent), FlowId(flow)))
    }

    /// Takes an agent's goal away.
    fn stop(&mut self, py: Python, agent: u32) -> PyResult<()> {
        self.change(py, |crowd, world| crowd.stop(world, AgentId(agent)))
    }

    /// One or more goals for many agents, which share a flow field for them. Returns its id.
    fn add_flow(&mut self, py: Python, goals: Vec<At>) -> PyResult<u32> {
        self.change(py, |crowd, world| Ok(crowd.add_flow(world, &positions(goals))?.0))
    }

    /// Gives a flow other goals, which its agents then go to.
    fn set_flow(&mut self, py: Python, flow: u32, goals: Vec<At>) -> PyResult<()> {
        self.change(py, |crowd, world| crowd.set_flow(world, FlowId(flow), &positions(goals)))
    }

    fn remove_flow(&mut self, flow: u32) -> PyResult<()> {
        self.inner.remove_flow(FlowId(flow)).or_raise()
    }

    /// Puts an agent where the game has moved it. It keeps its velocity and its goal.
    fn set_position(&mut self, py: Python, agent: u32, position: At) -> PyResult<()> {
        self.change(py, |crowd, world| crowd.set_position(world, AgentId(agent), position))
    }

    /// Moves every agent on by so many seconds.
    fn step(&mut self, py: Python, seconds: f32) -> PyResult<()> {
        let world = &self.world.try_borrow(py)?.inner;
        py.work(|| self.inner.step(world, seconds))?.or_raise()
    }

    fn agent<'py>(&self, py: Python<'py>, agent: u32) -> PyResult<Object<'py>> {
        agent_record(
            py,
            self.inner.agent(&self.world.try_borrow(py)?.inner, AgentId(agent)).or_raise()?,
        )
    }

    /// All agents, in the order that they were added.
    fn agents<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        self.inner
            .agents(&self.world.try_borrow(py)?.inner)
            .map(|agent| agent_record(py, agent))
            .collect()
    }

    /// A row for each agent, in that order.
    fn positions<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, f64>> {
        self.rows(py, |agent| agent.position)
    }

    /// The same, in the level's own units a second.
    fn velocities<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, f64>> {
        self.rows(py, |agent| agent.velocity)
    }

    /// The world that it walks. A crowd from a pickle has its own copy of that.
    #[getter]
    fn world(&self, py: Python) -> Py<World> {
        self.world.clone_ref(py)
    }

    /// A crowd on the same world that goes on exactly as this one does, for rollback.
    fn copy(&self, py: Python) -> Self {
        Self { inner: self.inner.clone(), world: self.world(py) }
    }

    fn __copy__(&self, py: Python) -> Self {
        self.copy(py)
    }

    fn __getnewargs__(&self, py: Python) -> (Py<World>,) {
        (self.world(py),)
    }

    fn __getstate__(&self) -> PyResult<String> {
        serde_json::to_string(&self.inner).or_raise()
    }

    fn __setstate__(&mut self, state: &str) -> PyResult<()> {
        serde_json::from_str(state).map(|inner| self.inner = inner).or_raise()
    }
}
