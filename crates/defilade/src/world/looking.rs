//! Lines of sight and views, between positions.

use super::{ObstacleId, Position, World};
use defilade_core::{
    Error, Result,
    bake::{Place, Up},
    grid::Cell,
    sight::{Eye, Point, Shots, Sight, View, ViewOptions},
    terrain::Unit,
};

/// Where a [ray](World::cast) stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit<'a> {
    /// In the level's own coordinates.
    pub point: [f64; 3],
    /// Of length 1, and towards the ray's start. All 0 if the ray started inside a wall of cells.
    pub normal: [f64; 3],
    /// Metres from the start.
    pub distance: f32,
    /// The name of the object, if it is one of the level's meshes.
    pub object: Option<&'a str>,
    /// The obstacle, if it is one on a level of meshes.
    pub obstacle: Option<ObstacleId>,
}

impl World {
    /// Whether a unit that stands at one position sees one that stands at the other. Fails if the observer
    /// has no [footing](World::footing), or the target is outside the level.
    #[inline(always)]
    pub fn sees(&self, observer: impl Into<Position>, target: impl Into<Position>) -> Result<bool> {
        let sight = self.sight()?;
        if sight.is_by_triangles() {
            return self.sees_with(observer, Eye::STANDING, target, Eye::STANDING);
        }
        sight.sees(self.footing(observer)?, self.footing_or_cell(target)?)
    }

    /// As [`World::sees`], with each one's eyes so many metres above its floor.
    pub fn sees_with(
        &self,
        observer: impl Into<Position>,
        eye_height: f32,
        target: impl Into<Position>,
        target_height: f32,
    ) -> Result<bool> {
        let sight = self.sight()?;
        let [observer, target] = [observer.into(), target.into()];
        let observer = self.eye_on(sight, self.footing(observer)?, observer, eye_height)?;
        let target = self.eye_on(sight, self.footing_or_cell(target)?, target, target_height)?;
        sight.sees(observer, target)
    }

    /// The eyes of a unit at a position, so many metres up. Where triangles decide sight they are right over the
    /// position, and else over the centre of its cell. Fails as [`World::footing_or_cell`] does.
    pub fn eye(&self, position: impl Into<Position>, height: f32) -> Result<Eye> {
        let position = position.into();
        self.eye_on(self.sight()?, self.footing_or_cell(position)?, position, height)
    }

    #[inline(always)]
    pub(super) fn eye_on(
        &self,
        sight: &Sight,
        cell: Cell,
        position: Position,
        height: f32,
    ) -> Result<Eye> {
        let eye = Eye::new(cell, height)?;
        if !sight.is_by_triangles() {
            return Ok(eye);
        }
        let [x, y] = self.frame.in_cells(position.into());
        let [centre_x, centre_y] = self.frame.in_cells(Place::Cell(self.storeys().plan_cell(cell)));
        let over = self.frame.height(position.into()).map(|own| own - self.ground_height(cell));
        Ok(sight.place_eye(eye, [x - centre_x, y - centre_y], over))
    }

    /// The first thing that blocks sight on the straight way between two exact points. A 2D level reads them as x,
    /// metres up, and y. Fails as [`Sight::cast`] does.
    ///
    /// The ray passes through what does not block sight. A hit on a heightmap, paint or an edit names no object and
    /// no obstacle.
    pub fn cast(&self, from: [f64; 3], to: [f64; 3]) -> Result<Option<RayHit<'_>>> {
        let sight = self.sight()?;
        let hit = sight.cast(self.on_grid(from), self.on_grid(to)).map_err(|_| no_ray(from, to))?;
        Ok(hit.map(|hit| {
            let [right, down, up] = hit.unit_normal.map(f64::from);
            let [a, b] =
                [0, 1].map(|axis| [right, down][axis] * self.frame.step()[axis].signum() + 0.0);
            RayHit {
                point: [0, 1, 2].map(|axis| from[axis] + hit.share * (to[axis] - from[axis])),
                normal: if self.frame.up() == Some(Up::Z) { [a, b, up] } else { [a, up, b] },
                distance: hit.distance,
                object: hit.object.and_then(|object| sight.object_name(object)),
                obstacle: hit.screen.and_then(|number| self.obstacles.of_screen(number)),
            }
        }))
    }

    /// Whether a [ray](World::cast) gets to its end. Among triangles that is several times as quick to tell.
    #[inline]
    pub fn is_clear(&self, from: [f64; 3], to: [f64; 3]) -> Result<bool> {
        self.sight()?.is_clear(self.on_grid(from), self.on_grid(to)).map_err(|_| no_ray(from, to))
    }

    #[inline(always)]
    fn on_grid(&self, point: [f64; 3]) -> Point {
        let cell_size = f64::from(self.terrain().cell_size());
        let [x, y] =
            self.frame.in_cells(Place::Point(point)).map(|cells| (cells * cell_size) as f32);
        Point::new(x, y, self.frame.height(Place::Point(point)).unwrap_or(point[1] as f32))
    }

    /// Whether a unit at a position sees a threat by standing up, or by leaning out. Fails as [`World::sees`] does.
    pub fn shots(
        &self,
        position: impl Into<Position>,
        threat: impl Into<Position>,
        unit: Unit,
    ) -> Result<Shots> {
        let radius = unit.half_width(self.terrain().cell_size());
        let (sight, position) = (self.sight()?, position.into());
        sight.shots(
            self.eye_on(sight, self.footing(position)?, position, Eye::STANDING)?,
            radius,
            self.eye(threat, Eye::STANDING)?,
        )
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
        let position = observer.into();
        let observer = self.eye_on(self.sight()?, self.footing(position)?, position, eye_height)?;
        let on_grid = options.clone().with_facing(self.facing_on_grid(options.facing));
        self.sight()?.view(observer, &on_grid, view)
    }

    /// Whether the cell that a position stands on is in a view.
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

#[cold]
fn no_ray(from: [f64; 3], to: [f64; 3]) -> Error {
    let [from, to] = [from, to].map(Place::Point);
    Error::Position(format!(
        "there is no ray from {from} to {to}; give finite points within a million cells of the level and 250 km of its height"
    ))
}
