//! Lines of sight and views, between positions.

use super::{Position, World};
use defilade_core::{
    Result,
    sight::{Eye, View, ViewOptions},
};

impl World {
    /// Whether a unit that stands at one position sees one that stands at the other. Fails if the observer
    /// has no [footing](World::footing), or the target is outside the level.
    #[inline(always)]
    pub fn sees(&self, observer: impl Into<Position>, target: impl Into<Position>) -> Result<bool> {
        self.sight()?.sees(self.footing(observer)?, self.footing_or_cell(target)?)
    }

    /// As [`World::sees`], with each one's eyes so many metres above its floor.
    pub fn sees_with(
        &self,
        observer: impl Into<Position>,
        eye_height: f32,
        target: impl Into<Position>,
        target_height: f32,
    ) -> Result<bool> {
        let observer = Eye::new(self.footing(observer)?, eye_height)?;
        let target = Eye::new(self.footing_or_cell(target)?, target_height)?;
        self.sight()?.sees(observer, target)
    }

    /// Fills `view` with all that an observer sees. Here the options' `facing` turns from the level's first
    /// axis along the ground towards its second.
    pub fn view(
        &self,
        observer: impl Into<Position>,
        eye_height: f32,
        options: &ViewOptions,
        view: &mut View,
    ) -> Result<()> {
        let observer = Eye::new(self.footing(observer)?, eye_height)?;
        let on_grid = options.clone().with_facing(self.facing_on_grid(options.facing));
        self.sight()?.view(observer, &on_grid, view)
    }

    /// Whether a position is in a view, as [`World::sees`] would take it.
    pub fn is_in_view(&self, view: &View, position: impl Into<Position>) -> bool {
        self.footing_or_cell(position).is_ok_and(|cell| view.contains(cell))
    }

    /// A direction in the level's own coordinates, as the grid has it: degrees clockwise from east.
    pub fn facing_on_grid(&self, degrees: f32) -> f32 {
        let [right, down] = self.frame.step().map(|step| step > 0.0);
        let mirrored = if right { degrees } else { 180.0 - degrees };
        if down { mirrored } else { -mirrored }
    }
}
