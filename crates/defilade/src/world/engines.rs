//! What the bindings for game engines share: a level from an engine's scene, and its objects' positions.

use super::{Position, World};
use defilade_core::{
    Result,
    bake::{BakeWarning, Scene},
    grid::{BitGrid, Cell},
    route::Traveller,
};
use defilade_formats::{Level, ReadOptions};

impl World {
    /// As [`World::bake`], with the cells and the bounds [chosen](Scene::sizing) as for a file, unless the options give them.
    pub fn from_scene(scene: &Scene, options: &ReadOptions) -> Result<Self> {
        let mut warnings = Vec::new();
        let baked = scene.bake(&options.for_scene(scene, &mut warnings))?;
        let unusual = baked.warnings.iter().filter(|&warning| *warning != BakeWarning::NoSeeder);
        warnings.extend(unusual.map(ToString::to_string));
        let mut level = Level::from(baked.terrain);
        level.frame = Some(baked.frame);
        level.blocked_by = Some(baked.blocked_by);
        level.warnings = warnings;
        Ok(Self::of(level))
    }

    /// Builds what the first path, look and agent of a unit would. Call it where the level loads, on any thread.
    pub fn prepare(&self, unit: impl Into<Traveller>) -> Result<()> {
        self.partition()?;
        self.sight()?;
        self.route_map(unit).map(drop)
    }

    /// The floor under an object's origin, which may be at its feet, its middle or its eyes, or in a jump. None if there
    /// is none below, as in a wall or outside the level.
    pub fn floor_below(&self, point: impl Into<Position>) -> Option<Position> {
        let point = point.into();
        let below = || {
            let height = self.frame.height(point.into())?;
            let lowest = self.frame.cell(point.into());
            let floors =
                self.storeys().column(lowest).filter(|&cell| self.terrain().walkable().get(cell));
            let below = floors.filter(|&cell| self.ground_height(cell) <= height);
            below.max_by(|&a, &b| self.ground_height(a).total_cmp(&self.ground_height(b)))
        };
        self.cell(point).ok()?;
        let floor = self.find_footing(point).or_else(below)?;
        Some(self.on_floor(self.frame.ground(point.into()), floor))
    }

    /// Where a unit can stand that is meant by any point: [below](World::floor_below) it, or else the
    /// [nearest](World::nearest), even from outside the level. Fails only if the point is not finite.
    pub fn snap(
        &self,
        point: impl Into<Position>,
        unit: impl Into<Traveller>,
    ) -> Result<Option<Position>> {
        let point = point.into();
        let in_level = || {
            let plan = self.storeys().plan();
            let cell = self.frame.cell(point.into());
            let nearest = Cell::new(
                cell.x.clamp(0, plan.width() as i32 - 1),
                cell.y.clamp(0, plan.height() as i32 - 1),
            );
            if nearest == cell || point.iter().any(|number| !number.is_finite()) {
                return point;
            }
            let ground = self.frame.position(nearest);
            let lifted = self
                .frame
                .height(point.into())
                .and_then(|height| self.frame.point_over(ground, height));
            lifted.map_or(ground.into(), Position::from)
        };
        let unit = unit.into();
        let meant = self.floor_below(point).unwrap_or_else(in_level);
        match self.nearest(meant, &unit)? {
            Some(position) => Ok(Some(position)),
            None => Ok(self.room_across_walls(meant, self.route_map(unit)?.free_cells())),
        }
    }

    /// For a point on a floor that is too small for the unit, such as a stair's tread or a table.
    fn room_across_walls(&self, point: Position, room: &BitGrid) -> Option<Position> {
        let middle = self.frame.cell(point.into());
        let cell_size = self.terrain().cell_size();
        let height = self.frame.height(point.into());
        let distance_squared = |&cell: &Cell| {
            let in_plan = self.storeys().plan_cell(cell);
            let [x, y] =
                [in_plan.x - middle.x, in_plan.y - middle.y].map(|cells| cells as f32 * cell_size);
            let rise = height.map_or(0.0, |height| self.ground_height(cell) - height);
            x * x + y * y + rise * rise
        };
        let nearest =
            room.cells().min_by(|a, b| distance_squared(a).total_cmp(&distance_squared(b)));
        nearest.map(|cell| self.position(cell))
    }
}
