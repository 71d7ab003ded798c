//! One vehicle's lowest search map: the source, then the brush, the masks, reach, and the kept paint.

use super::{
    generate::Generator,
    paint::{Merged, PaintStore, read_map},
    source::Kind,
};
use anyhow::{Result, anyhow, ensure};
use defilade::{Object, bf1942::SearchMap};
use defilade_formats::bf1942::{Finish, MapSettings, Vehicle};

impl Generator<'_> {
    /// The finished map and the square metres of kept paint in it, or `None` if the vehicle is to get no
    /// files. The vehicle gets the spawn points and the brush that made the map.
    pub(super) fn search_map(
        &mut self,
        vehicle: &mut Vehicle,
        new_spawns: &[[f64; 2]],
        is_optional: bool,
    ) -> Result<Option<(SearchMap, usize)>> {
        let declared = vehicle.map.clone();
        let source = self.source_map(&declared, self.objects())?;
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
        for &point in new_spawns {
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

        // A painted image is the modder's whole word on its map, so nothing is laid over it.
        let is_bake = !matches!(self.kind, Kind::Painted(_));
        let old_map = is_bake.then(|| self.old_map(vehicle, &source)).flatten();
        let paint_folder = self.paint_folder.clone();
        let mut store = PaintStore::new(&paint_folder, &declared.name, old_map.is_none());
        finish.paint = match is_bake {
            true => store.masks(&self.masks, &source)?,
            false => self.masks.clone(),
        };
        let bake = apply(&finish, source, &declared)?;
        if bake.free_cells().count() == 0 && (is_optional || self.keeps_old_files(vehicle)) {
            return Ok(None);
        }
        let has_reach = finish.spawn_points.iter().any(|&point| bake.is_free(point));
        let Merged { map, painted_area } = match is_bake {
            true => self.merge(&mut store, &bake, old_map, &declared)?,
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
            Kind::Terrain { .. } if !has_reach && map.free_cells().count() > 0 => {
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

    fn objects(&self) -> &[Object] {
        match &self.kind {
            Kind::Terrain { objects, .. } => objects,
            _ => &[],
        }
    }

    fn source_map(&self, settings: &MapSettings, objects: &[Object]) -> Result<SearchMap> {
        Ok(match &self.kind {
            Kind::Terrain { ground, world_size, .. } => {
                self.stopwatch.stage("bake", |_| ground.bake(settings, objects, *world_size))?
            }
            Kind::Painted(map) | Kind::Exported(map, _) => map.clone(),
        })
    }

    /// What is done with no flags. Only a terrain takes the script's brush and reach.
    fn usual_finish(&self, settings: &MapSettings) -> Finish {
        let mut finish = Finish::default();
        if matches!(self.kind, Kind::Terrain { .. }) {
            finish.brush = settings.brush;
            finish.spawn_points.clone_from(&settings.spawn_points);
        }
        finish
    }

    /// Whether a bake with no free ground is to leave the vehicle's files alone.
    fn keeps_old_files(&mut self, vehicle: &Vehicle) -> bool {
        let base_map = self.folder.set_path(&vehicle.search_map_name(vehicle.base_level));
        let keeps = matches!(self.kind, Kind::Terrain { .. }) && base_map.exists();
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
        let path = self.folder.set_path(&vehicle.search_map_name(lowest));
        if self.arguments.fresh || !path.exists() {
            return None;
        }
        let read = || {
            let map = read_map(&path)?;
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
        let old_map = old_map.free_cells();
        if let Some(old_bake) = store.old_bake(bake)? {
            return store.merge(bake, Some([old_map, &old_bake]));
        }
        let is_placeholder = [0, old_map.size().cell_count()].contains(&old_map.count());
        if is_placeholder || old_map == bake.free_cells() {
            return store.merge(bake, None);
        }
        // The map is measured against a bake with no flags, so that this run's flags still take effect.
        let plain = apply(&self.usual_finish(declared), self.source_map(declared, &[])?, declared)?;
        let merged = store.merge(bake, Some([old_map, plain.free_cells()]))?;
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
