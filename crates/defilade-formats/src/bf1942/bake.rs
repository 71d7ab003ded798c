//! A vehicle's search map from the terrain, and the steps that finish any search map.

use super::{Ground, MapSettings};
use crate::{Error, Level, Result};
use defilade_core::{
    BakeOptions, Baked, BitGrid, Cell, Heightmap, Layer, Object, Paint, Place, Scene, Size, Space,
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
        let agent = &mut options.agent;
        [agent.step, agent.height] = map.clip;
        match map.is_water {
            true => agent.draft = Some(map.depth),
            false => (agent.slope, agent.wade) = (map.slope, map.depth),
        }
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

/// What is done to a search map before its set is made, in this order. The default does nothing.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Finish {
    /// The radius in metres by which blocked ground is grown.
    pub brush: f32,
    /// Masks have north up, and positions are x and z. The brush does not widen paint.
    pub paint: Vec<Paint>,
    /// Ground that none of these reaches on the lowest level is blocked. With none, nothing is.
    pub spawn_points: Vec<[f64; 2]>,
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
        let mut options = BakeOptions::default();
        if !self.paint.is_empty() {
            options.paint.clone_from(&self.paint);
            map = refine(&map, &options)?;
        }
        if map.level() != lowest_level {
            map = map.at_level(lowest_level)?;
        }
        let (free, blocked): (Vec<_>, _) =
            self.spawn_points.iter().partition(|&&at| map.is_free(at));
        if !free.is_empty() {
            let top = map.free_cells().size().height() as i32 - 1;
            let pixels = free.into_iter().filter_map(|at| map.pixel(at));
            options.seeders = pixels.map(|at| Place::Cell(Cell::new(at.x, top - at.y))).collect();
            options.paint.clear();
            map = refine(&map, &options)?;
        }
        Ok((map, blocked))
    }
}

fn refine(map: &SearchMap, options: &BakeOptions) -> Result<SearchMap> {
    let level = Level::from_search_map(map)?;
    let frame = level.frame_or_metres();
    let refined = Baked::from_terrain(level.terrain, frame).refine(options)?;
    Ok(SearchMap::new(refined.terrain.free_cells(Space::Move)?.flipped(), map.level())?)
}
