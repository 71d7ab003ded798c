//! Many views together: what a team sees now, by how many, and what it has ever seen.

use super::View;
use crate::{
    Result,
    error::ensure,
    grid::{BitGrid, Layer, Size},
};

/// The union and the count of views, for a team's vision and fog of war.
///
/// Each frame, [`clear`](Vision::clear) it and [`add`](Vision::add) each unit's view. Neither
/// allocates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vision {
    counts: Layer<u32>,
    seen: BitGrid,
    explored: BitGrid,
}

impl Vision {
    /// Nothing is seen or explored.
    pub fn new(size: Size) -> Self {
        let nothing = BitGrid::filled(size, false);
        Self { counts: Layer::filled(size, 0), seen: nothing.clone(), explored: nothing }
    }

    /// Counts one more view. Fails if it is of a level of another size.
    pub fn add(&mut self, view: &View) -> Result<()> {
        view.require_size(self.seen.size())?;
        for run in view.runs() {
            let counts = &mut self.counts.row_mut(run.row())[run.columns()];
            counts.iter_mut().for_each(|count| *count = count.saturating_add(1));
            self.seen.insert_span(run.row(), run.columns());
            self.explored.insert_span(run.row(), run.columns());
        }
        Ok(())
    }

    /// Forgets the views. What they have explored stays.
    pub fn clear(&mut self) {
        for run in self.seen.runs() {
            self.counts.row_mut(run.row())[run.columns()].fill(0);
        }
        self.seen.clear();
    }

    /// For each cell, how many of the views see it.
    pub fn counts(&self) -> &Layer<u32> {
        &self.counts
    }

    /// The cells that at least one of the views sees.
    pub fn seen(&self) -> &BitGrid {
        &self.seen
    }

    /// The cells that any view has seen since this was made.
    pub fn explored(&self) -> &BitGrid {
        &self.explored
    }
}

impl View {
    pub(super) fn require_size(&self, size: Size) -> Result<()> {
        ensure(
            self.as_grid().size() == size,
            "the view is not of this level; fill it with `Sight::view` first",
        )
    }
}
