//! Where and when the viewer's world does its work.

use super::lock;
use defilade::{
    Result, World,
    world::{Monitor, Stage, Work},
};
use rayon::ThreadPool;
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

/// Requests that need one part take turns, so that it is built once. Long stages run on a pool of their own,
/// so that what the pointer waits for does not queue behind them.
#[derive(Debug)]
pub struct Turns {
    background: Arc<ThreadPool>,
    locks: Mutex<BTreeMap<Stage, Arc<Mutex<()>>>>,
}

impl Turns {
    pub fn new(background: Arc<ThreadPool>) -> Self {
        Self { background, locks: Mutex::default() }
    }
}

impl Monitor for Turns {
    /// Never on a pool's thread: while it waits, that thread may take up work that needs the lock.
    fn run(&self, _: &World, stage: Stage, work: Work) -> Result<()> {
        let of_stage = lock(&self.locks).entry(stage).or_default().clone();
        let _turn = lock(&of_stage);
        let mut run = || work(&|_, _| ());
        match stage {
            Stage::Traffic
            | Stage::Shape
            | Stage::Exposure
            | Stage::Watch
            | Stage::Roadmap
            | Stage::Review => self.background.install(run),
            _ => run(),
        }
    }
}
