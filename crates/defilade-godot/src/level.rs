//! A world's questions and edits.

use crate::values::{
    Result, corners, packed, pick, position, record, reported, vector, vector_or_null,
};
use defilade::{
    DoorId, DoorPlan, DoorState, Filter, Method, Obstacle, Outcome, Overlay, PathOptions, Position,
    Traveller, Unit, World,
    world::{ObstacleId, Route},
};
use godot::prelude::*;

/// A baked level, and every question about it.
///
/// A position is a [Vector3], or a [Vector2] in a 2D level. It may be anywhere over its floor, and one that is over
/// none moves to the nearest. Radii, ranges and heights are metres.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct DefiladeLevel {
    pub world: World,
    route: Route,
}

impl DefiladeLevel {
    pub fn of(world: World) -> Gd<Self> {
        Gd::from_object(Self { world, route: Route::new() })
    }

    pub fn is_3d(&self) -> bool {
        self.world.frame().up().is_some()
    }

    pub fn snapped(&self, point: &Variant, unit: impl Into<Traveller>) -> Result<Position> {
        let point = position(point)?;
        match self.world.floor_below(point) {
            Some(floor) => Ok(floor),
            None => Ok(self
                .world
                .snap(point, unit)?
                .ok_or("the level has no floor that is wide enough")?),
        }
    }

    fn all_snapped(&self, points: &VarArray) -> Result<Vec<Position>> {
        points.iter_shared().map(|point| self.snapped(&point, Unit::default())).collect()
    }

    fn obstacle(centre: &Variant, outline: &PackedVector2Array, height: f32) -> Result<Obstacle> {
        Ok(Obstacle::polygon(position(centre)?, corners(outline)).with_height(height))
    }
}

#[godot_api]
impl DefiladeLevel {
    /// The start, each corner and the goal of the shortest way, as a packed array. It is empty if there is none.
    #[func]
    fn path(&mut self, start: Variant, goal: Variant, radius: f32, opens_doors: bool) -> Variant {
        let is_found = reported(|| {
            let filter = if opens_doors {
                Filter::default().with_opens_doors(true)
            } else {
                Filter::default()
            };
            let unit = Traveller::new(Unit::disc(radius)?, filter);
            let [start, goal] = [self.snapped(&start, &unit)?, self.snapped(&goal, &unit)?];
            Ok(self.world.path_with(
                start,
                goal,
                &unit,
                &PathOptions::default().with_method(Method::AnyAngle),
                &mut self.route,
            )? == Outcome::Found)
        });
        packed(if is_found { self.route.positions() } else { &[] }, self.is_3d())
    }

    /// Makes the paths of one radius quick, and the shortest. Build it with the doors open: it outlasts edits that only block.
    /// On a level with links it is less quick, and lasts until any edit.
    #[func]
    fn build_index(&mut self, radius: f32) {
        reported(|| {
            let unit = Unit::disc(radius)?;
            Ok(self
                .world
                .build_corner_index_for(unit)
                .or_else(|_| self.world.build_index_for(unit))?)
        });
    }

    /// Whether eyes at one height over a floor see a point at another.
    #[func]
    fn sees(
        &self,
        observer: Variant,
        eye_height: f32,
        target: Variant,
        target_height: f32,
    ) -> bool {
        reported(|| {
            let [observer, target] = [
                self.snapped(&observer, Unit::default())?,
                self.snapped(&target, Unit::default())?,
            ];
            Ok(self.world.sees_with(observer, eye_height, target, target_height)?)
        })
    }

    /// The best position within a walk of `range` that hides a crouching unit from all the threats, or null.
    #[func]
    fn take_cover(&self, from: Variant, threats: VarArray, radius: f32, range: f32) -> Variant {
        vector_or_null(reported(|| {
            let unit = Unit::disc(radius)?;
            Ok(self.world.take_cover(
                self.snapped(&from, unit)?,
                &self.all_snapped(&threats)?,
                unit,
                range,
            )?)
        }))
    }

    /// The nearest position where a unit fits, or null.
    #[func]
    fn nearest(&self, point: Variant, radius: f32) -> Variant {
        vector_or_null(reported(|| Ok(self.world.snap(position(&point)?, Unit::disc(radius)?)?)))
    }

    /// A position within a walk of `range`, or null. The same seed gives the same one.
    #[func]
    fn random_reachable(&self, from: Variant, radius: f32, range: f32, seed: i64) -> Variant {
        vector_or_null(reported(|| {
            let unit = Unit::disc(radius)?;
            Ok(self.world.random_reachable(self.snapped(&from, unit)?, unit, range, seed as u64)?)
        }))
    }

    /// A dictionary for each listener that a noise reaches: its place as `listener`, the `distance`, and where it comes `from`.
    #[func]
    fn hear(&self, source: Variant, range: f32, listeners: VarArray) -> VarArray {
        reported(|| {
            let mut heard = Vec::new();
            self.world.hear(
                self.snapped(&source, Unit::default())?,
                range,
                &self.all_snapped(&listeners)?,
                &mut heard,
            )?;
            let records = heard.iter().map(|heard| {
                record([
                    ("listener", (heard.listener as i64).to_variant()),
                    ("distance", heard.distance.to_variant()),
                    ("from", vector(heard.from)),
                ])
            });
            Ok(records.collect())
        })
    }

    /// A dictionary for each open space, with its `id`, `area` and `centre`.
    #[func]
    fn regions(&self) -> VarArray {
        reported(|| {
            let records = self.world.regions()?.iter().map(|region| {
                record([
                    ("id", region.id.to_variant()),
                    ("area", region.area.to_variant()),
                    ("centre", vector(region.centre)),
                ])
            });
            Ok(records.collect())
        })
    }

    /// A dictionary for each narrow place between two regions, with its `id`, `position`, `width`, `regions` and `is_critical`.
    #[func]
    fn chokes(&self) -> VarArray {
        reported(|| {
            let records = self.world.chokes()?.iter().map(|choke| {
                record([
                    ("id", choke.id.to_variant()),
                    ("position", vector(choke.position)),
                    ("width", choke.width.to_variant()),
                    (
                        "regions",
                        PackedInt64Array::from_iter(choke.regions.map(i64::from)).to_variant(),
                    ),
                    ("is_critical", choke.is_critical.to_variant()),
                ])
            });
            Ok(records.collect())
        })
    }

    /// The id of the region under a point, or 0.
    #[func]
    fn region_at(&self, point: Variant) -> u32 {
        reported(|| {
            let Some(floor) = self.world.floor_below(position(&point)?) else { return Ok(0) };
            Ok(self.world.region_at(floor)?.map_or(0, |region| region.id))
        })
    }

    /// Two points for each line that shows the regions (0), chokes (1), cover (2) or links (3).
    #[func]
    fn lines(&self, overlay: i64) -> Variant {
        let lines = reported(|| Ok(self.world.lines(pick("overlay", overlay, Overlay::ALL)?)?));
        packed(lines.as_flattened(), self.is_3d())
    }

    /// The colour for those lines.
    #[func]
    fn colour(overlay: i64) -> Color {
        let [red, green, blue] = reported(|| Ok(pick("overlay", overlay, Overlay::ALL)?.colour()));
        Color::from_rgba8(red, green, blue, u8::MAX)
    }

    /// Adds an obstacle, and returns its handle, or 0. The outline is metres from the centre, along the ground.
    #[func]
    fn add_obstacle(&mut self, centre: Variant, outline: PackedVector2Array, height: f32) -> i64 {
        reported(|| {
            Ok(self.world.add_obstacle(Self::obstacle(&centre, &outline, height)?)?.get() as i64)
        })
    }

    /// Gives an obstacle another place or shape.
    #[func]
    fn replace_obstacle(
        &mut self,
        handle: i64,
        centre: Variant,
        outline: PackedVector2Array,
        height: f32,
    ) {
        reported(|| {
            Ok(self.world.replace_obstacle(
                ObstacleId::new(handle as u64),
                Self::obstacle(&centre, &outline, height)?,
            )?)
        });
    }

    /// Leaves exactly what was beneath the obstacle.
    #[func]
    fn remove_obstacle(&mut self, handle: i64) {
        reported(|| Ok(self.world.remove_obstacle(ObstacleId::new(handle as u64))?));
    }

    /// Hangs an open door between two posts, and returns its id, or -1.
    #[func]
    fn add_door(&mut self, name: GString, post: Variant, other_post: Variant) -> i64 {
        let id = reported(|| {
            let plan = DoorPlan::new(position(&post)?.into(), position(&other_post)?.into());
            Ok(Some(self.world.add_door_with(&plan.with_name(name.to_string()))?))
        });
        id.map_or(-1, |id| id.0.into())
    }

    /// The state is an [enum DefiladeWorld.DoorState].
    #[func]
    fn set_door(&mut self, door: u32, state: i64) {
        reported(|| {
            Ok(self
                .world
                .set_door(DoorId(door), pick("state of a door", state, DoorState::ALL)?)?)
        });
    }

    /// The choices that the bake made, which a user should hear of.
    #[func]
    fn warnings(&self) -> PackedStringArray {
        self.world.warnings().iter().map(GString::from).collect()
    }

    /// A baked file of the level, without its obstacles.
    #[func]
    fn to_bytes(&self) -> PackedByteArray {
        reported(|| Ok(self.world.to_bytes()?.into()))
    }
}
