//! Every cell in line of sight of one observer.

mod field;
mod heights;
mod hills;
mod horizon;
mod options;
mod seen;
mod shadowcast;
mod solid;

pub(super) use field::{Field, range_squared};
pub use options::ViewOptions;
pub(super) use options::{Gaze, check_sight_range};
pub use seen::View;

use super::{Eye, Sight, Test, plane::Plane};
use crate::{
    Result,
    grid::{Cell, Storeys},
};
use fearless_simd::dispatch;
use seen::Collect;
use shadowcast::Shadowcast;

impl Sight {
    /// Fills `view` with exactly the cells that [`Sight::sees`] from the observer, less the walls
    /// and whatever is outside the range or the cone. A wall is a cell that cannot be walked on and
    /// whose blocker reaches the target height. Allocates nothing once `view` is warm.
    ///
    /// Above storey 0 it has only cells that can be walked on.
    ///
    /// Fails, and leaves `view` as it was, if the observer is outside the level or inside a wall, or
    /// an option is out of range.
    ///
    /// On level ground its cost follows what it sees. Turning a cone by a right angle turns its cells with it.
    pub fn view(
        &self,
        observer: impl Into<Eye>,
        options: &ViewOptions,
        view: &mut View,
    ) -> Result<()> {
        let observer = observer.into();
        let gaze = self.gaze(options)?;
        self.require_observer(observer)?;
        self.look(observer, gaze, view);
        Ok(())
    }

    /// Fails as [`Sight::view`] would.
    pub(crate) fn check_view(&self, observer: Eye, options: &ViewOptions) -> Result<()> {
        self.gaze(options)?;
        self.require_observer(observer)
    }

    /// [`Sight::view`] for an observer known to be good.
    pub(super) fn look(&self, observer: Eye, gaze: Gaze, view: &mut View) {
        self.look_by(self.test(observer, gaze.target), observer, gaze, view);
    }

    /// Fills `view` with cells within `range` cells of a target. Of the walkable ones, it has just
    /// those where a watcher of the given stance sees the target.
    pub(crate) fn look_for_watchers(&self, target: Eye, stance: Eye, range: f64, view: &mut View) {
        if self.is_symmetric() {
            return self.look(
                target,
                Gaze { range, cone: None, target: stance.height, lit_walls: false },
                view,
            );
        }
        // The cliff rule is not symmetric, so each cell must be asked.
        view.seen.reset(self.size(), false);
        view.field = Field::new(self.size(), target.cell, range, None);
        let [first, last] = self.extent(view);
        for cell in
            (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
        {
            if self.walkable.get(cell) && self.is_in_line(stance.moved_to(cell), target) {
                view.seen.add_within(&view.field, cell.y, cell.x..cell.x + 1);
            }
        }
    }

    pub(super) fn look_by(&self, test: Test, observer: Eye, gaze: Gaze, view: &mut View) {
        view.seen.reset(self.size(), gaze.lit_walls || !matches!(test, Test::Flat(_)));
        view.cells_with_height = 0;
        let origin = self.storeys.plan_cell(observer.cell);
        view.field = Field::new(self.storeys.plan(), origin, gaze.range, gaze.cone);
        match test {
            Test::Flat(plane) => self.look_on_plane(plane, gaze, view),
            Test::Solids(solids) => self.look_among_solids(solids, observer, gaze, view),
            Test::Columns(relief) => self.look_over_columns(relief, observer, gaze, view),
            Test::Cliffs(relief, ceiling) => self.look_below_cliffs(relief, ceiling, gaze, view),
        }
        if gaze.lit_walls {
            light_faces(view, &self.storeys, |cell| {
                !self.walkable.get(cell)
                    && match test {
                        Test::Flat(plane) => !plane.clear.get(cell),
                        Test::Columns(_) | Test::Solids(_) => {
                            self.column(cell).blocker() >= gaze.target
                        }
                        Test::Cliffs(relief, ceiling) => ceiling.blocks(relief.at(cell)),
                    }
            });
        }
    }

    fn look_on_plane(&self, plane: &Plane, gaze: Gaze, view: &mut View) {
        let View { seen, field, beams, .. } = view;
        let keep = (plane.has_bushes || gaze.lit_walls)
            .then_some(|cell| gaze.lit_walls || self.walkable.get(cell));
        let cast = Shadowcast {
            clear: &plane.clear,
            corners: field.corners,
            field,
            rule: self.options.corners,
        };
        dispatch!(self.simd, _ => cast.run(beams, &mut Collect { seen, field, keep }));
    }
}

/// Adds each wall that has a side towards the observer on a seen cell that is no wall.
fn light_faces(view: &mut View, storeys: &Storeys, is_wall: impl Fn(Cell) -> bool) {
    let View { seen, field, .. } = view;
    let origin = field.origin;
    for number in 0..seen.runs.len() {
        for cell in seen.runs[number].cells().filter(|&cell| !is_wall(cell)) {
            let is_further = |next: &Cell| {
                storeys.distance_squared(*next, origin) > storeys.distance_squared(cell, origin)
            };
            for next in cell.sides().into_iter().filter(is_further) {
                if !seen.bits.get(next)
                    && seen.bits.size().contains(next)
                    && is_wall(next)
                    && field.contains(storeys.plan_cell(next))
                {
                    seen.add(next.y, next.x..next.x + 1);
                }
            }
        }
    }
}
