//! One vehicle's lowest search map: the source, then the objects and the brush, the paint, reach, and the kept paint.

use super::{
    generate::Generator,
    paint::{Merged, PaintStore, as_map, masks_of},
    source::Kind,
};
use anyhow::{Result, anyhow, ensure};
use defilade::{Object, bf1942::SearchMap};
use defilade_formats::bf1942::{Finish, MapSettings, Site, Vehicle};
use rayon::prelude::*;

/// A vehicle's map before it is finished.
pub(super) struct Draft {
    /// With the spawn points and the brush that make the map.
    pub vehicle: Vehicle,
    /// As the script has them.
    declared: MapSettings,
    new_spawns: Vec<[f64; 2]>,
    source: SearchMap,
    finish: Finish,
}

impl Generator<'_> {
    pub(super) fn draft(
        &mut self,
        mut vehicle: Vehicle,
        new_spawns: Vec<[f64; 2]>,
    ) -> Result<Draft> {
        let declared = vehicle.map.clone();
        let source = self.source_map(&declared, self.obstacles())?;
        if source.level() > vehicle.base_level {
            let name = &vehicle.name;
            let metres = 1 << source.level();
            self.warnings
                .push(format!("{name}: the source has pixels of {metres} m, so no finer detail"));
        }
        let settings = &mut vehicle.map;
        if self.arguments.replace_spawns && !new_spawns.is_empty() {
            settings.spawn_points.clear();
        }
        for &point in &new_spawns {
            if !settings.spawn_points.contains(&point) {
                settings.spawn_points.push(point);
            }
        }
        let mut finish = self.usual_finish(settings);
        if !new_spawns.is_empty() {
            finish.spawn_points.clone_from(&settings.spawn_points);
        }
        finish.brush = self.arguments.brush.unwrap_or(finish.brush);
        settings.brush = self.arguments.brush.unwrap_or(settings.brush);
        Ok(Draft { vehicle, declared, new_spawns, source, finish })
    }

    /// Puts a level's objects on each map. That also applies the brush, since it must keep their doorways open.
    pub(super) fn add_objects(&self, drafts: &mut [Draft]) -> Result<()> {
        let Kind::Terrain(level) = &self.kind else { return Ok(()) };
        let with_objects = |draft: &Draft| {
            level.site.with_objects(&draft.source, &draft.vehicle, draft.finish.brush)
        };
        let maps = self.stopwatch.stage("objects", |_| {
            drafts.par_iter().map(with_objects).collect::<Result<Vec<_>, _>>()
        })?;
        for (draft, map) in drafts.iter_mut().zip(maps) {
            draft.source = map;
            draft.finish.brush = 0.0;
            draft.finish.bounds = level.combat_area;
            draft.finish.landmarks = level.places_in_play(&draft.vehicle);
        }
        Ok(())
    }

    /// The finished map and the square metres of kept paint in it, or `None` if the vehicle is to get no files.
    pub(super) fn search_map(
        &mut self,
        draft: &mut Draft,
        is_optional: bool,
    ) -> Result<Option<(SearchMap, usize)>> {
        let Draft { vehicle, declared, new_spawns, source, finish } = draft;

        // A painted image is the modder's whole word on its map, so nothing is laid over it.
        let is_bake = !matches!(self.kind, Kind::Painted(_));
        let old_map = is_bake.then(|| self.old_map(vehicle, source)).flatten();
        let record_folders = self.record_folders.clone();
        let mut store = PaintStore::new(&record_folders, &declared.name, old_map.is_none());
        finish.paint = match is_bake {
            true => store.masks(&self.masks, source)?,
            false => self.masks.clone(),
        };
        let mut layers = Vec::new();
        if let Kind::Terrain(level) = &self.kind {
            layers = level.paint_for(vehicle)?;
            finish.paint.extend(layers.iter().flat_map(masks_of));
        }
        let bake = self.stopwatch.stage("finish", |_| apply(finish, source.clone(), declared))?;
        store.give_way_to(&layers, &bake)?;
        if bake.free_cells().count() == 0 && (is_optional || self.keeps_old_files(vehicle)) {
            return Ok(None);
        }
        let has_reach = !finish.landmarks.is_empty()
            || finish.spawn_points.iter().any(|&point| bake.is_free(point));
        let Merged { map, painted_area } = match is_bake {
            true => self.merge(&mut store, &bake, old_map, declared)?,
            false => Merged { map: bake, painted_area: 0 },
        };
        self.paint_files.append(&mut store.files);

        let name = &vehicle.name;
        for point @ [x, z] in finish.spawn_points.iter().filter(|&&point| !map.is_free(point)) {
            let fault = format!("{name}: the spawn point {x},{z} is blocked or outside the world");
            ensure!(
                !new_spawns.contains(point),
                "{fault}; move it, or give it to one vehicle as --spawn NAME=X,Z"
            );
            self.warnings.push(format!("{fault}, so it reaches nothing"));
        }
        match &self.kind {
            Kind::Terrain(_) if !has_reach && map.free_cells().count() > 0 => {
                self.warnings.push(format!(
                    "{name}: with no free spawn point, no ground is blocked for being out of reach; --spawn {name}=X,Z adds one"
                ));
            }
            Kind::Exported(_, starts) if vehicle.map.spawn_points.is_empty() => {
                vehicle.map.spawn_points =
                    starts.iter().copied().filter(|&start| map.is_free(start)).collect();
            }
            _ => {}
        }
        Ok(Some((map, painted_area)))
    }

    fn obstacles(&self) -> &[Object] {
        match &self.kind {
            Kind::Terrain(level) => &level.obstacles,
            _ => &[],
        }
    }

    fn source_map(&self, settings: &MapSettings, obstacles: &[Object]) -> Result<SearchMap> {
        Ok(match &self.kind {
            Kind::Terrain(level) => {
                let Site { ground, world_size, .. } = &level.site;
                self.stopwatch.stage("bake", |_| ground.bake(settings, obstacles, *world_size))?
            }
            Kind::Painted(map) | Kind::Exported(map, _) => map.clone(),
        })
    }

    /// What is done with no flags. Only a terrain takes the script's brush and reach.
    fn usual_finish(&self, settings: &MapSettings) -> Finish {
        let mut finish = Finish::default();
        if matches!(self.kind, Kind::Terrain(_)) {
            finish.brush = settings.brush;
            finish.spawn_points.clone_from(&settings.spawn_points);
        }
        finish
    }

    /// Whether a bake with no free ground is to leave the vehicle's files alone.
    fn keeps_old_files(&mut self, vehicle: &Vehicle) -> bool {
        let has_files = self.folder.has_file(&vehicle.search_map_name(vehicle.base_level));
        let keeps = matches!(self.kind, Kind::Terrain(_)) && has_files;
        if keeps {
            let MapSettings { depth, brush, .. } = vehicle.map;
            let cause =
                format!("a depth of {depth} m and a brush of {brush} m leave no ground free");
            self.warnings.push(format!("{}: {cause}, so its old files are kept", vehicle.name));
        }
        keeps
    }

    /// The map that is about to be replaced, if paint is to be kept from it.
    fn old_map(&mut self, vehicle: &Vehicle, source: &SearchMap) -> Option<SearchMap> {
        let lowest = *vehicle.map.levels.start();
        let name = vehicle.search_map_name(lowest);
        let path = self.folder.set_path(&name);
        if self.arguments.fresh || !self.folder.has_file(&name) {
            return None;
        }
        let read = || {
            let map = as_map(self.folder.read_file(&name)?, &path)?;
            let size = map.world_size();
            ensure!(size == source.world_size(), "{} is for a world of {size} m", path.display());
            Ok(map.at_level(lowest)?)
        };
        let explain = |error: anyhow::Error| {
            self.warnings.push(format!("{}: no paint can be kept, since {error:#}", vehicle.name));
        };
        read().map_err(explain).ok()
    }

    fn merge(
        &mut self,
        store: &mut PaintStore,
        bake: &SearchMap,
        old_map: Option<SearchMap>,
        declared: &MapSettings,
    ) -> Result<Merged> {
        let Some(old_map) = old_map else { return store.merge(bake, None) };
        let free = old_map.free_cells();
        let is_placeholder = [0, free.size().cell_count()].contains(&free.count());
        if let Some(old_bake) =
            store.old_bake(bake)?.filter(|old_bake| !is_placeholder || old_bake == free)
        {
            return store.merge(bake, Some([free, &old_bake]));
        }
        if is_placeholder || free == bake.free_cells() {
            return store.merge(bake, None);
        }
        // The map is measured against the bare terrain, so that the objects and this run's flags still take effect.
        let plain = apply(&self.usual_finish(declared), self.source_map(declared, &[])?, declared)?;
        let [old_map, plain] = [old_map, plain].map(|map| match &self.kind {
            Kind::Terrain(level) => level.combat_area.map_or(map.clone(), |area| map.within(area)),
            _ => map,
        });
        let merged = store.merge(bake, Some([old_map.free_cells(), plain.free_cells()]))?;
        if merged.painted_area > 0 {
            self.warnings.push(format!(
                "{}: there is no record of how the old map was made, so the {} m² in which it differs \
                 from the bake are kept as paint; --fresh gives the bake alone",
                declared.name, merged.painted_area
            ));
        }
        Ok(merged)
    }
}

fn apply(finish: &Finish, source: SearchMap, settings: &MapSettings) -> Result<SearchMap> {
    let lowest = *settings.levels.start();
    let explain = |error| anyhow!("cannot make level {lowest} of {}: {error}", settings.name);
    Ok(finish.apply(source, lowest).map_err(explain)?.0)
}
