//! A bake that follows its objects as they move.
//!
//! Only an object's old and new rectangles are cut again. Reach is worked out again for the whole level, since a door
//! may shut off any part of it. On several storeys the floors are also dealt again, so cells above storey 0 may
//! change, and a part's `update` then builds it anew.

use super::{
    BakeOptions, Baked, BlockedBy, Object, Scene, markup, output::Cells, reach::Ranks,
    seeds::Standing, stages::Stages, wall_feet::WallFinder,
};
use crate::{
    Result, cancel,
    error::ensure,
    grid::{BitGrid, Cell, Rect},
    terrain::{Tile, WallFoot, Walls},
};
use std::{ops::Range, sync::Arc};

/// A scene with its grid, which stays equal to a full bake as objects change. It keeps every floor
/// of the level, some 30 bytes a cell; [`Scene::bake`] does not.
#[derive(Clone, Debug)]
pub struct Baker {
    scene: Scene,
    options: BakeOptions,
    stages: Stages,
    ranks: Ranks,
    baked: Baked,
    has_markup: bool,
}

impl Baker {
    /// Fails as [`Scene::bake`] does.
    pub fn new(scene: Scene, options: BakeOptions) -> Result<Self> {
        let mut stages = Stages::new(&scene, &options, crate::simd::best())?;
        let (ranks, standing) = stages.rank(&scene, &options)?;
        if markup::is_asked_for(&scene, &options) {
            let baked = stages.bake(&scene, &options)?;
            return Ok(Self { scene, options, stages, ranks, baked, has_markup: true });
        }
        let (baked, _) = stages.write(&scene, &options, &ranks, &standing)?;
        let mut baker = Self { scene, options, stages, ranks, baked, has_markup: false };
        baker.find_walls(0..baker.baked.terrain.storeys().plan().height(), &mut None)?;
        Ok(baker)
    }

    /// The scene as it is now.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The grid as it is now.
    pub fn baked(&self) -> &Baked {
        &self.baked
    }

    /// Changes the object at this place in the scene: its transform, role, mesh or all of them.
    ///
    /// Returns the corners of the cells that changed, as `World::edit` takes
    /// them. They may be far from the object if it opened or closed a way. If a walk-on object changes
    /// the extent of the level, all is baked again and the grid's size and frame change; options with
    /// bounds prevent that. On several storeys, all the floors are dealt again; if they fall differently, every
    /// cell counts as changed, and the grid's rows above storey 0 may be others. A level with links, areas,
    /// doors or low passages is baked again whole.
    ///
    /// Fails, and changes nothing, if there is no such object or a full bake would fail.
    pub fn edit(
        &mut self,
        number: usize,
        change: impl FnOnce(&mut Object),
    ) -> Result<Option<[Cell; 2]>> {
        ensure(number < self.scene.objects.len(), "the scene has no object of this number")?;
        let _whole = cancel::hold();
        let old = self.scene.objects[number].clone();
        change(&mut self.scene.objects[number]);
        let is_seen = old.blocks_sight || self.scene.objects[number].blocks_sight;
        let changed = self.follow(number, is_seen);
        if changed.is_err() {
            self.scene.objects[number] = old;
            self.follow(number, is_seen)?;
        }
        Ok(changed?.map(|rect| [rect.first, rect.last]))
    }

    /// Sight goes by the triangles, so the cells of an object that `is_seen` change however little it moves.
    fn follow(&mut self, number: usize, is_seen: bool) -> Result<Option<Rect>> {
        let scene = &self.scene;
        let stages = &mut self.stages;
        let lattice = stages.geometry.lattice;
        let object = &scene.objects[number];
        scene.check_triangle_count()?;
        stages.spans[number] = lattice.span(object)?;
        let has_markup = self.has_markup || object.mark.is_some();
        if has_markup
            || lattice.extent(scene, &stages.spans, &self.options)? != stages.geometry.extent
        {
            *self = Self::new(scene.clone(), self.options.clone())?;
            return Ok(Some(Rect::whole(self.baked.terrain.size())));
        }
        let rects =
            Arc::make_mut(&mut stages.geometry).replace(number, object, stages.spans[number])?;
        let redone = rects.into_iter().flatten().map(|rect| stages.redo(scene, rect));
        let mut outdated = redone.collect::<Result<Vec<_>>>()?;

        let (ranks, standing) = stages.rank(scene, &self.options)?;
        let old = std::mem::replace(&mut self.ranks, ranks);
        let is_all_new =
            old.lowest != self.ranks.lowest || old.seeder_heights != self.ranks.seeder_heights;
        for y in
            (0..stages.summaries.len()).filter(|&y| is_all_new || old.row(y) != self.ranks.row(y))
        {
            outdated.push(y..y + 1);
        }
        let mut changed = rects.into_iter().flatten().filter(|_| is_seen).reduce(Rect::union);
        let stale = stages.choose(&self.ranks, &merged(outdated));
        let stale = merged(stale);
        let mut has_storeys = self.baked.terrain.storeys().are_several();
        if !has_storeys {
            stale.iter().cloned().flatten().try_for_each(|y| self.rewrite(y, &mut changed))?;
            has_storeys = self.stages.summaries.iter().any(|row| row.has_more_floors);
        }
        if has_storeys {
            return self.deal_again(&standing);
        }
        stale.into_iter().try_for_each(|rows| self.find_walls(rows, &mut changed))?;
        let old_aside = self.baked.terrain.set_aside_cells().cloned();
        self.stages.conclude(&self.scene, &mut self.baked)?;
        let size = self.baked.terrain.size();
        let [old, new] = [old_aside, self.baked.terrain.set_aside_cells().cloned()];
        if old != new {
            let [old, new] = [old, new].map(|cells| cells.unwrap_or(BitGrid::filled(size, false)));
            changed = changed.into_iter().chain(old.difference_bounds(&new)).reduce(Rect::union);
        }
        Ok(changed)
    }

    fn deal_again(&mut self, standing: &[Standing]) -> Result<Option<Rect>> {
        let (new, _) = self.stages.write(&self.scene, &self.options, &self.ranks, standing)?;
        let old = std::mem::replace(&mut self.baked, new);
        self.find_walls(0..old.terrain.storeys().plan().height(), &mut None)?;
        Ok((old != self.baked).then(|| Rect::whole(self.baked.terrain.size())))
    }

    /// Finds the walls beside the floors of some rows again. On several storeys these must be all the rows.
    fn find_walls(&mut self, rows: Range<usize>, changed: &mut Option<Rect>) -> Result<()> {
        let Baked { terrain, blocked_by, .. } = &mut self.baked;
        if !self.stages.has_walls(&self.scene) {
            terrain.set_walls(Walls::default());
            return Ok(());
        }
        let height = terrain.storeys().plan().height();
        let rows = match terrain.wall_feet() {
            Some(_) => rows.start.saturating_sub(2) as i32..height.min(rows.end + 2) as i32,
            None => 0..height as i32,
        };
        let finder = WallFinder {
            scene: &self.scene,
            geometry: &self.stages.geometry,
            rules: &self.stages.rules,
            walkable: terrain.walkable(),
            storeys: terrain.storeys(),
            blocked_by,
            height: |cell| terrain.ground_height(cell).unwrap_or(0.0),
        };
        let new = finder.feet(rows.clone());
        let all = terrain.walls().feet();
        let [start, end] =
            [rows.start, rows.end].map(|y| all.partition_point(|foot| foot.cell.y < y));
        let old = &all[start..end];
        if old == new && terrain.walls().are_known() {
            return Ok(());
        }
        for (feet, others) in [(old, &new[..]), (&new[..], old)] {
            let has = |foot: &&WallFoot| {
                let place = others
                    .partition_point(|other| (other.cell, other.side) < (foot.cell, foot.side));
                others.get(place) == Some(*foot)
            };
            let cells = feet
                .iter()
                .filter(|foot| !has(foot))
                .map(|foot| Rect::between(foot.cell, foot.cell));
            *changed = cells.chain(*changed).reduce(Rect::union);
        }
        terrain.set_wall_feet([&all[..start], &new, &all[end..]].concat())
    }

    fn rewrite(&mut self, y: usize, changed: &mut Option<Rect>) -> Result<()> {
        let Baked { terrain, blocked_by, .. } = &mut self.baked;
        let width = terrain.size().width();
        let ground = &mut vec![0.0; width];
        let blockers = &mut vec![0.0; width];
        let reasons = &mut vec![BlockedBy::Nothing; width];
        let cells = Cells {
            ground,
            blockers,
            blocked_by: reasons,
            walkable: &mut vec![0; width.div_ceil(64)],
        };
        self.stages.summaries[y] = self.stages.output(&self.ranks).write_row(y, cells);
        for x in 0..width {
            let cell = Cell::new(x as i32, y as i32);
            let walkable = reasons[x] == BlockedBy::Nothing;
            let tile = Tile {
                ground_height: ground[x],
                blocker_height: blockers[x],
                walkable,
                ..Tile::GROUND
            };
            if terrain.tile(cell) != Some(tile) || blocked_by[cell] != reasons[x] {
                terrain.set_tile(cell, tile)?;
                blocked_by[cell] = reasons[x];
                *changed = Some(changed.unwrap_or(Rect::between(cell, cell)).with(cell));
            }
        }
        Ok(())
    }
}

/// The same rows in as few ranges as can be.
fn merged(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.sort_unstable_by_key(|rows| rows.start);
    ranges.dedup_by(|next, last| {
        let touches = next.start <= last.end;
        last.end = last.end.max(if touches { next.end } else { 0 });
        touches
    });
    ranges
}
