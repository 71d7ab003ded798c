//! How far each cell can see at most, for all cells at once.

use super::{
    sample,
    sweep::{Sweep, Wanted},
};
use crate::{
    Result,
    grid::{BitGrid, Cell, Layer},
    memory,
    sight::{Eye, Sight, Test, View, ViewOptions, plane::Plane},
};
use std::borrow::Cow;

const TRIAL_VIEWS: usize = 32;

/// Bounds the lines between eyes of one height by the blockers that stop every one of them. On level
/// ground those are all that stop any, so the bounds are then exact.
pub(crate) struct SightBounds<'a> {
    sight: &'a Sight,
    eye: Eye,
    plane: Cow<'a, Plane>,
}

impl<'a> SightBounds<'a> {
    pub(crate) fn new(sight: &'a Sight, eye: Eye) -> Self {
        let plane = match sight.test(eye, eye.height) {
            Test::Flat(plane) => Cow::Borrowed(plane),
            Test::Columns(relief) => {
                // No line between two eyes rises above the highest of all eyes.
                let grounds = sight.walkable.cells().map(|cell| relief.at(cell).ground);
                let ceiling = grounds.max().unwrap_or(0) + eye.height;
                let clear = BitGrid::from_fn(sight.size(), |cell| relief.at(cell).top < ceiling);
                Cow::Owned(Plane::unbounded(clear, &sight.walkable))
            }
            Test::Cliffs(..) | Test::Solids(_) => Cow::Borrowed(&sight.planes[0]),
        };
        Self { sight, eye, plane }
    }

    /// About the nanoseconds that [`SightBounds::squared_reach`] takes, by a count and not a clock.
    pub(crate) fn cost(&self) -> Result<usize> {
        if self.sight.is_by_triangles() {
            return Ok(0);
        }
        let walkable = &self.sight.walkable;
        let mut view = View::runs_only();
        let gaze = self.sight.gaze(&ViewOptions::default())?;
        let trials = sample::stratified(walkable, TRIAL_VIEWS.min(walkable.count()), 0);
        let runs = trials.iter().map(|&cell| {
            self.sight.look_by(Test::Flat(&self.plane), self.eye.moved_to(cell), gaze, &mut view);
            view.runs().len()
        });
        Ok((runs.sum::<usize>() / trials.len().max(1)).saturating_mul(walkable.count()))
    }

    /// For each walkable cell, no less than the squared distance in cells to the furthest that it sees.
    /// A bush is in no run of the sweep, so it gets no bound, and lines that end in it count for it alone.
    pub(crate) fn squared_reach(&self) -> Result<Layer<u32>> {
        let Sight { walkable, options, simd, .. } = self.sight;
        memory::require_for_cells("searching for lines of sight", walkable.size(), 12)?;
        if self.sight.is_by_triangles() {
            // No plane bounds the lines among triangles.
            return Ok(Layer::filled(walkable.size(), u32::MAX));
        }
        let sweep = Sweep::new(&self.plane.clear, walkable, Wanted::Furthest, options.corners);
        let mut reach = sweep.run(walkable.size(), *simd, &|_, _| ());
        let bushes = walkable.zip(&self.plane.clear, |walkable, clear| walkable & !clear);
        bushes.cells().for_each(|bush: Cell| reach[bush] = u32::MAX);
        Ok(reach)
    }
}
