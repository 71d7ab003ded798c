//! A vehicle's search map from the terrain, and the steps that finish any search map.
//!
//! `Heightmap.raw` and `Init/Terrain.con` go through the ordinary bake, with cells of 1 m. Then come, in this order:
//!
//! 1. the objects and the brush;
//! 2. the combat area of `Init.con`;
//! 3. the paint;
//! 4. reach: ground that no spawn point reaches is blocked. A land vehicle with no free spawn point keeps the ground of
//!    the level's flags and spawns, and the largest ground. If the level has none of those, it keeps all.

use super::{Ground, MapSettings};
use crate::{Error, Level, Result};
use defilade_core::{
    Agent, BakeOptions, Baked, BitGrid, Cell, Heightmap, Layer, Object, Paint, Scene, Size, Space,
    bf1942::SearchMap,
};

impl Ground {
    /// A level 0 map of where the slope, the water and the objects let a vehicle stand, before its
    /// brush. The objects are in the game's coordinates. Beyond the terrain nothing is free.
    pub fn bake(
        &self,
        map: &MapSettings,
        objects: &[Object],
        world_size: usize,
    ) -> Result<SearchMap> {
        SearchMap::check_size(world_size, world_size, 0)?;
        let heights = self.heights();
        let spacing = self.spacing();
        // The last sample is a step short of the far edge, so the ground stays level from there.
        let side = heights.size().width() + 1;
        let last = heights.size().width() as i32 - 1;
        let extended = Layer::from_fn(Size::new(side, side)?, |at| {
            heights.get(Cell::new(at.x.min(last), at.y.min(last))).unwrap_or_default()
        });
        let heightmap = Heightmap::new(extended, spacing as f32);
        let mut scene = Scene::default();
        (scene.heightmap, scene.objects) = (Some(heightmap), objects.to_vec());

        let mut options = BakeOptions::default();
        (options.cell_size, options.water_level) = (1.0, self.water_level);
        options.bounds = Some([[0.0; 2], [world_size as f64; 2]]);
        options.agent = map.agent();
        let baked = scene
            .bake(&options)
            .map_err(|error| Error::new(format!("cannot bake {}: {error}", map.name)))?;
        // The game's maps have one floor a cell, which is storey 0.
        let walkable = baked.terrain.walkable();
        let plan = baked.terrain.storeys().plan();
        let free = match walkable.size() == plan {
            true => walkable.clone(),
            false => BitGrid::from_fn(plan, |cell| walkable.get(cell)),
        };
        Ok(SearchMap::new(free, 0)?)
    }
}

impl MapSettings {
    /// The script's depth is the wading depth or the draft, its low clip the step and its high clip the headroom.
    pub(super) fn agent(&self) -> Agent {
        let [step, height] = self.clip;
        let agent = Agent::default().with_step(step).with_height(height);
        match self.is_water {
            true => agent.with_draft(Some(self.depth)),
            false => agent.with_slope(self.slope).with_wade(self.depth),
        }
    }

    /// Whether the map is for soldiers.
    pub fn is_on_foot(&self) -> bool {
        !self.is_water
            && (self.considers_ai_types || self.name.to_lowercase().starts_with("infant"))
    }
}

/// What is done to a search map before its set is made, in this order. The default does nothing.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Finish {
    /// The radius in metres by which blocked ground is grown.
    pub brush: f32,
    /// All is blocked outside this south-west and north-east corner.
    pub bounds: Option<[[f64; 2]; 2]>,
    /// Masks have north up, and positions are x and z. The brush does not widen paint.
    pub paint: Vec<Paint>,
    /// Ground that none of these reaches on the lowest level is blocked. With none, nothing is.
    pub spawn_points: Vec<[f64; 2]>,
    /// Where no spawn point is free, ground is blocked that is not the largest and has none of these on it.
    /// With none, nothing is.
    pub landmarks: Vec<[f64; 2]>,
}

impl Finish {
    /// The finished map at its lowest level, and the spawn points that are blocked there and so reach
    /// nothing. If all are, reach blocks nothing.
    pub fn apply(
        &self,
        mut map: SearchMap,
        lowest_level: u32,
    ) -> Result<(SearchMap, Vec<[f64; 2]>)> {
        if self.brush != 0.0 {
            map = map.brushed(self.brush)?;
        }
        if let Some(bounds) = self.bounds {
            map = map.within(bounds);
        }
        if !self.paint.is_empty() {
            map = painted(&map, &self.paint)?;
        }
        if map.level() != lowest_level {
            map = map.at_level(lowest_level)?;
        }
        let (free, blocked): (Vec<_>, _) =
            self.spawn_points.iter().partition(|&&at| map.is_free(at));
        if !free.is_empty() {
            map = map.reached_from(&free);
        } else if !self.landmarks.is_empty() {
            let largest = map.on_largest_ground();
            map = map.reached_from(&Vec::from_iter(self.landmarks.iter().copied().chain(largest)));
        }
        Ok((map, blocked))
    }
}

fn painted(map: &SearchMap, paint: &[Paint]) -> Result<SearchMap> {
    let level = Level::from_search_map(map)?;
    let frame = level.frame_or_metres();
    let options = BakeOptions::default().with_paint(paint.to_vec());
    let refined = Baked::from_terrain(level.terrain, frame).refine(&options)?;
    Ok(SearchMap::new(refined.terrain.free_cells(Space::Move)?.flipped(), map.level())?)
}
