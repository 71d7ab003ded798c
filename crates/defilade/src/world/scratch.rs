//! The buffers of searches, which a world lends to each call.

use defilade_core::{
    grid::Cell,
    route::{Field, Path, PathFinder},
    sight::Eye,
    tactics::Querier,
};
use std::{
    fmt,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

#[derive(Default)]
pub(super) struct Scratch {
    pub finder: PathFinder,
    pub field: Field,
    pub path: Path,
    pub querier: Querier,
    pub cells: Vec<Cell>,
    pub eyes: Vec<Eye>,
}

/// It grows to one for each thread that asks at once, and clones share it.
#[derive(Clone, Default)]
#[allow(clippy::vec_box, reason = "a scratch is large, and moves in and out with every call")]
pub(super) struct Pool(Arc<Mutex<Vec<Box<Scratch>>>>);

impl Pool {
    pub fn lend<T>(&self, work: impl FnOnce(&mut Scratch) -> T) -> T {
        let mut scratch = self.idle().pop().unwrap_or_default();
        let result = work(&mut scratch);
        self.idle().push(scratch);
        result
    }

    #[allow(clippy::vec_box, reason = "see the type")]
    fn idle(&self) -> MutexGuard<'_, Vec<Box<Scratch>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Pool {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Pool")
    }
}
