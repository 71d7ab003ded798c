//! A hook round the long work of a world, for timing it, showing its progress or moving it to a pool.

use super::World;
use defilade_core::Result;
use std::{fmt::Debug, sync::Arc};

/// A piece of work that a [`Monitor`] is told of. What it needs has been built before, so stages never nest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Building [`World::clearance`].
    Clearance,
    /// Building [`World::partition`].
    Regions,
    /// Building [`World::traffic`].
    Traffic,
    /// Building [`World::shapes`].
    Shape,
    /// Building [`World::sight`].
    Sight,
    /// Building [`World::exposure`].
    Exposure,
    /// Building [`World::watch`].
    Watch,
    /// Building [`World::cover_spots`].
    Cover,
    /// Building a [`World::route_map`].
    Routes,
    /// Building a [`World::roadmap`].
    Roadmap,
    /// Answering a query.
    Query,
    /// Answering [`World::review`].
    Review,
}

impl Stage {
    /// One word in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Clearance => "clearance",
            Self::Regions => "regions",
            Self::Traffic => "traffic",
            Self::Shape => "shape",
            Self::Sight => "sight",
            Self::Exposure => "exposure",
            Self::Watch => "watch",
            Self::Cover => "cover",
            Self::Routes => "routes",
            Self::Roadmap => "roadmap",
            Self::Query => "query",
            Self::Review => "review",
        }
    }
}

/// Is told how many steps are done, and of how many. Only traffic and exposure tell.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// The work of a stage. Each call does all of it.
pub type Work<'a> = &'a mut (dyn FnMut(Progress) -> Result<()> + Send);

/// Runs each stage on a world's behalf. See [`World::set_monitor`].
pub trait Monitor: Debug + Send + Sync {
    /// Calls `work`, on any thread, or returns an error. The world's call panics if it does neither.
    fn run(&self, world: &World, stage: Stage, work: Work) -> Result<()>;
}

impl World {
    /// Has a monitor run each stage from now on, in this world and in later clones of it.
    pub fn set_monitor(&mut self, monitor: Arc<dyn Monitor>) {
        self.monitor = Some(monitor);
    }

    pub(super) fn run<T: Send>(
        &self,
        stage: Stage,
        mut work: impl FnMut(Progress) -> Result<T> + Send,
    ) -> Result<T> {
        let Some(monitor) = &self.monitor else { return work(&|_, _| ()) };
        let mut result = None;
        monitor.run(self, stage, &mut |progress| {
            // A repeat should not need room for two results.
            result = None;
            result = Some(work(progress)?);
            Ok(())
        })?;
        Ok(result.expect("a monitor does the work or fails"))
    }
}
