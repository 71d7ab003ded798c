//! What a view misses: the cells one step out of it, and all the ground in defilade.

use super::{Sight, View};
use crate::{
    Result,
    error::ensure,
    grid::{BitGrid, Layer, Run},
    memory,
};

impl Sight {
    /// The peek layer: 1 on each cell of the view, 0.5 on a hidden cell that a unit could step to
    /// from a seen one, and 0 elsewhere. Fails if the view is of a level of another size.
    pub fn peek(&self, view: &View) -> Result<Layer> {
        memory::require_for_cells("a layer", self.size(), size_of::<f32>())?;
        let mut layer = Layer::filled(self.size(), 0.0);
        self.peek_into(view, &mut layer)?;
        Ok(layer)
    }

    /// Raises each cell of a layer to its value in the [peek layer](Sight::peek). This costs what the
    /// view sees and allocates nothing; several views give a team's layer.
    /// Fails if the view or the layer is of another size.
    pub fn peek_into(&self, view: &View, layer: &mut Layer) -> Result<()> {
        view.require_size(self.size())?;
        ensure(layer.size() == self.size(), "the layer is not the size of the level")?;
        let mut raise = |run: Run, to: f32| {
            layer.row_mut(run.row())[run.columns()]
                .iter_mut()
                .for_each(|value| *value = value.max(to));
        };
        for &run in view.runs() {
            raise(run, 1.0);
            for standing in self.walkable.runs_within(run) {
                let rows =
                    standing.row().saturating_sub(1)..self.size().height().min(standing.row() + 2);
                for y in rows {
                    let straight = Run::new(y, standing.columns());
                    self.walkable.runs_within(straight).for_each(|step| raise(step, 0.5));
                    // A step beyond an end of the run needs both cells beside it free.
                    for (end, dx) in
                        [(standing.cell(0), -1), (standing.cell(standing.len() as usize - 1), 1)]
                    {
                        let dy = y as i32 - end.y;
                        if [(dx, 0), (0, dy), (dx, dy)]
                            .iter()
                            .all(|&(dx, dy)| self.walkable.get(end.offset(dx, dy)))
                        {
                            let x = (end.x + dx) as usize;
                            raise(Run::new(y, x..x + 1), 0.5);
                        }
                    }
                }
            }
        }
        let near_seams = self.storeys.seam_cells().flat_map(|cell| self.storeys.sides(cell));
        for cell in near_seams.filter(|&cell| view.contains(cell) && self.walkable.get(cell)) {
            for next in (0..8).filter_map(|way| self.storeys.free_step(&self.walkable, cell, way)) {
                layer[next] = layer[next].max(0.5);
            }
        }
        Ok(())
    }

    /// The ground in defilade: the walkable cells within a view's range and cone that it does not
    /// see. Fails if the view is of a level of another size.
    pub fn defilade(&self, view: &View) -> Result<BitGrid> {
        view.require_size(self.size())?;
        let mut watched = BitGrid::filled(self.size(), false);
        let [first, last] = view.field.corners;
        for (row, y) in self.storeys.rows_over(first.y..last.y + 1) {
            view.field.clip(y, first.x..last.x + 1, |part| {
                watched.insert_span(row, part.start as usize..part.end as usize);
            });
        }
        let hidden = watched.zip(view.as_grid(), |watched, seen| watched & !seen);
        Ok(hidden.zip(&self.walkable, |hidden, walkable| hidden & walkable))
    }
}
