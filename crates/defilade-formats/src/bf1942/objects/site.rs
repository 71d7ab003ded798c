//! A level's terrain with its objects on it.

use super::{Footprint, Known, StaticObject, Statics, models::Solid};
use crate::{
    Result,
    bf1942::{Ground, Landmark, LandmarkKind, Vehicle},
};
use defilade_core::{
    BitGrid, Heightmap, Object, Role,
    bf1942::{Mover, Scenery, SearchMap},
};
use glam::{DAffine3, DMat4, DVec3};
use std::sync::OnceLock;

/// An object with no mesh is in the air if it is so many metres above the ground. Some towers have their
/// position half way up.
const AIRBORNE: f64 = 30.0;

/// What a level's maps are baked from.
#[derive(Debug)]
pub struct Site {
    /// Its terrain.
    pub ground: Ground,
    /// Its objects.
    pub statics: Statics,
    /// Its flags and spawns.
    pub landmarks: Vec<Landmark>,
    /// The side of its maps in metres.
    pub world_size: usize,
    heightmap: Heightmap,
    /// For vehicles and for soldiers.
    sceneries: [OnceLock<Result<Scenery>>; 2],
}

impl Site {
    /// Nothing is baked until it is asked for.
    pub fn new(
        ground: Ground,
        statics: Statics,
        landmarks: Vec<Landmark>,
        world_size: usize,
    ) -> Self {
        let heightmap = ground.heightmap();
        Self { ground, statics, landmarks, world_size, heightmap, sceneries: Default::default() }
    }

    /// Puts the objects on a vehicle's map from [`Ground::bake`], and applies a brush. Doorways, gates and
    /// bridges that the vehicle fits through stay open.
    pub fn with_objects(
        &self,
        terrain: &SearchMap,
        vehicle: &Vehicle,
        brush: f32,
    ) -> Result<SearchMap> {
        let objects = &self.statics.objects;
        if objects.iter().all(|object| object.model.parts.is_empty()) {
            return Ok(terrain.brushed(brush)?);
        }
        let is_on_foot = vehicle.map.is_on_foot();
        let soldier_spawns = self
            .landmarks
            .iter()
            .filter(|landmark| is_on_foot && landmark.kind == LandmarkKind::SoldierSpawn);
        let mut mover = Mover::default();
        mover.agent = vehicle.map.agent();
        mover.water_level = self.ground.water_level;
        mover.brush = brush;
        mover.starts.extend(vehicle.map.spawn_points.iter().map(|&point| (point, None)));
        mover.starts.extend(soldier_spawns.map(|spawn| (spawn.position, spawn.height)));
        for object in objects {
            mover.footprints.extend(self.footprints(object, |footprint| footprint.blocks(vehicle)));
        }
        Ok(self.scenery(is_on_foot)?.on_terrain(terrain, &mover)?)
    }

    /// The pixels that have some part of a mesh over them.
    pub fn pixels_under_meshes(&self) -> Result<&BitGrid> {
        Ok(self.scenery(true)?.pixels())
    }

    /// An object's walls in the plan, as lines between positions: where its meshes pass a height above the
    /// terrain, and the sides of its footprints. With no vehicle, those of every kind.
    pub fn outline(
        &self,
        object: &StaticObject,
        vehicle: Option<&Vehicle>,
        height: f64,
    ) -> Vec<[[f64; 2]; 2]> {
        let mut lines = Vec::new();
        let counts = |footprint: &Footprint| {
            vehicle.map_or(footprint.has_area(), |vehicle| footprint.blocks(vehicle))
        };
        for corners in self.footprints(object, counts) {
            lines.extend((0..4).map(|side| [corners[side], corners[(side + 1) % 4]]));
        }
        for part in meshes(object, vehicle.is_none_or(|vehicle| vehicle.map.is_on_foot())) {
            let above_cut = |[x, y, z]: [f64; 3]| {
                DVec3::new(x, y - self.heightmap.height_at([x, z]) - height, z)
            };
            let points = Vec::from_iter(part.points().map(above_cut));
            let triangles = part.mesh.triangles().iter();
            lines.extend(
                triangles
                    .filter_map(|triangle| crossing(triangle.map(|index| points[index as usize]))),
            );
        }
        lines
    }

    /// Whether an object of unknown shape may be in the way on the ground.
    pub fn may_block(&self, object: &StaticObject) -> bool {
        object.known() == Known::Not && !self.is_airborne(object.transform.translation.to_array())
    }

    /// Whether a point, as x, y and z, is far above the terrain and the sea.
    pub fn is_airborne(&self, [x, y, z]: [f64; 3]) -> bool {
        y > self.heightmap.height_at([x, z]) + self.depth_at([x, z]).max(0.0) + AIRBORNE
    }

    /// The metres of water over the terrain at a position. It is 0 or less on land.
    pub fn depth_at(&self, position: [f64; 2]) -> f64 {
        self.ground.water_level.map_or(0.0, |level| level - self.heightmap.height_at(position))
    }

    fn footprints<'a>(
        &'a self,
        object: &'a StaticObject,
        counts: impl Fn(&Footprint) -> bool + 'a,
    ) -> impl Iterator<Item = [[f64; 2]; 4]> + 'a {
        object.parts().filter_map(move |(transform, solid)| match solid {
            Solid::Footprint(footprint)
                if counts(footprint) && !self.is_airborne(transform.translation.to_array()) =>
            {
                Some(corners(footprint, transform))
            }
            _ => None,
        })
    }

    fn scenery(&self, is_on_foot: bool) -> Result<&Scenery> {
        let build = || {
            let parts = self.statics.objects.iter().flat_map(|object| meshes(object, is_on_foot));
            Ok(Scenery::new(&Vec::from_iter(parts), self.heightmap.clone(), self.world_size)?)
        };
        self.sceneries[usize::from(is_on_foot)].get_or_init(build).as_ref().map_err(Clone::clone)
    }
}

fn meshes(object: &StaticObject, is_on_foot: bool) -> impl Iterator<Item = Object> + '_ {
    object.parts().filter_map(move |(transform, solid)| {
        let Solid::Meshes(collision) = solid else { return None };
        let mesh = if is_on_foot { &collision.for_soldiers } else { &collision.for_vehicles };
        let mut part = Object::new(&object.name, mesh.clone(), Role::WalkOn);
        part.transform = DMat4::from(transform).to_cols_array_2d();
        Some(part)
    })
}

fn corners(footprint: &Footprint, transform: DAffine3) -> [[f64; 2]; 4] {
    let Footprint { size: [width, length], centre: [x, z], .. } = *footprint;
    [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(|[across, along]| {
        let corner =
            transform.transform_point3(DVec3::new(x + across * width, 0.0, z + along * length));
        [corner.x, corner.z]
    })
}

/// Where a triangle passes y = 0.
fn crossing([a, b, c]: [DVec3; 3]) -> Option<[[f64; 2]; 2]> {
    let crossed =
        [[a, b], [b, c], [c, a]].into_iter().filter(|[from, to]| (from.y < 0.0) != (to.y < 0.0));
    let mut points = crossed.map(|[from, to]| from.lerp(to, from.y / (from.y - to.y)));
    Some([points.next()?, points.next()?].map(|point| [point.x, point.z]))
}
