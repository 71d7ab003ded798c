//! From a scene to a grid.
//!
//! Each stage works on whole rows, eight cells at a time: triangles become the floors of each column, floors are judged
//! against their neighbours and joined into runs, runs are joined and ranked, and each cell keeps one
//! floor for storey 0. The floors that are left are dealt into more storeys. Links, areas and doors come last.

mod baker;
mod choice;
mod columns;
mod extent;
mod flat;
mod floors;
mod frame;
mod lanes;
mod links;
mod low_passages;
mod markup;
mod options;
mod outcome;
mod output;
mod paint;
mod play_area;
mod reach;
mod rules;
mod runs;
mod scene;
mod scenery;
mod seeds;
mod sizing;
mod stages;
mod tiling;
mod upper;
mod wall_feet;

pub use baker::Baker;
pub use frame::{Frame, Place, Up};
pub use markup::{AreaPlan, DoorPlan, LinkPlan, Mark};
pub use options::{Agent, BakeOptions, Sampling};
pub use outcome::{BakeWarning, Baked, BlockedBy};
pub use paint::{Brush, Paint};
pub use scene::{Heightmap, Mesh, Object, Role, Scene};
pub use sizing::Sizing;
pub use tiling::{Stagger, TileShape, Tiling};

impl Scene {
    /// Bakes the scene to a grid.
    ///
    /// ```
    /// use defilade_core::{BakeOptions, BlockedBy, Mesh, Object, Place, Role, Scene};
    ///
    /// let square = |side: f32, y: f32| {
    ///     let corners = [[0.0, y, 0.0], [0.0, y, side], [side, y, side], [side, y, 0.0]];
    ///     Mesh::new(&corners, &[[0, 1, 2], [0, 2, 3]])
    /// };
    /// let mut scene = Scene::default();
    /// scene.objects.push(Object::new("yard", square(10.0, 0.0)?, Role::WalkOn));
    /// scene.objects.push(Object::new("table", square(2.0, 0.8)?, Role::Obstacle));
    ///
    /// let baked = scene.bake(&BakeOptions::default())?;
    /// let cell = baked.frame.cell(Place::Position([1.0, 1.0]));
    /// assert_eq!(baked.blocked_by[cell], BlockedBy::Object);
    /// assert_eq!(baked.terrain.size().width(), 50);
    /// # Ok::<(), defilade_core::Error>(())
    /// ```
    ///
    /// Fails if an option is out of range, nothing is walk-on, the grid would be too large, or a
    /// seeder is not on an open floor.
    pub fn bake(&self, options: &BakeOptions) -> crate::Result<Baked> {
        stages::Stages::new(self, options, crate::simd::best())?.finish(self, options)
    }
}

#[cfg(test)]
mod tests;
