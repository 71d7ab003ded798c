//! A level as the source of a bake, with what the modder keeps beside it.

use super::{
    beside::{Beside, GUIDE, PAINT, paint_name},
    census::Census,
    generate_flags::Arguments,
    summary::Made,
};
use crate::{output::NewFile, picture::guide};
use anyhow::{Result, bail, ensure};
use defilade::Object;
use defilade_formats::bf1942::{
    Footprints, Ground, LandmarkKind, LevelFolder, PaintLayer, Site, Vehicle,
};
use std::path::PathBuf;

pub struct WholeLevel {
    pub site: Site,
    /// Those of `--obstacles`.
    pub obstacles: Vec<Object>,
    pub combat_area: Option<[[f64; 2]; 2]>,
    pub beside: Beside,
    table_path: PathBuf,
    table: Footprints,
    may_add_rows: bool,
    /// The paint for every land vehicle.
    paint: Option<PaintLayer>,
}

impl WholeLevel {
    pub fn read(
        arguments: &Arguments,
        folder: &LevelFolder,
        (ground, world_size): (Ground, usize),
        obstacles: Vec<Object>,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let beside = Beside::output_or_source(&arguments.output, &arguments.level.level);
        let (table_path, table) = beside.footprints(&arguments.objects)?;
        let statics =
            (!arguments.no_objects).then(|| folder.statics(&arguments.objects.mods, &table));
        let statics = statics.transpose()?.flatten().unwrap_or_default();
        let landmarks = folder.landmarks()?;
        warnings.extend(landmarks.faults.iter().map(ToString::to_string));
        warnings.extend(statics.warnings.iter().cloned());
        warnings.extend(Census { statics: &statics, table: &table_path }.warning());

        let vehicles = [folder.vehicles(), Vehicle::all_standard().collect()].concat();
        warnings.extend(beside.stray_paint(&vehicles));
        let is_unknown = |name: &&str| !vehicles.iter().any(|vehicle| vehicle.is_called(name));
        if let Some(name) = table.vehicle_names().find(is_unknown) {
            bail!(
                "{}: a footprint blocks {name:?}, which is no vehicle; write types such as Tank Car, or nothing for all",
                table_path.display()
            );
        }
        let paint = beside.paint(PAINT, world_size)?;
        let guide = beside.new_path(GUIDE);
        let on_guide =
            PaintLayer::read(&guide, world_size).ok().filter(|layer| layer.areas() != [0, 0]);
        ensure!(
            on_guide.is_none() || on_guide == paint,
            "{} has paint on it, which a new guide would replace; save it as {PAINT} in that folder, or delete it",
            guide.display()
        );
        Ok(Self {
            site: Site::new(ground, statics, landmarks.all, world_size),
            obstacles,
            combat_area: folder.combat_area()?,
            may_add_rows: arguments.objects.footprints.is_none() && beside.is_writable(&table_path),
            paint,
            beside,
            table_path,
            table,
        })
    }

    pub fn census(&self) -> Census<'_> {
        Census { statics: &self.site.statics, table: &self.table_path }
    }

    /// The square metres that the picture for all land vehicles blocks, and that it frees.
    pub fn painted_areas(&self) -> [usize; 2] {
        self.paint.as_ref().map_or([0, 0], PaintLayer::areas)
    }

    /// The flags and spawns, which a land vehicle with no spawn point of its own keeps the ground of.
    pub fn places_in_play(&self, vehicle: &Vehicle) -> Vec<[f64; 2]> {
        let landmarks = self.site.landmarks.iter().filter(|_| !vehicle.map.is_water);
        let counts = landmarks.filter(|landmark| match landmark.kind {
            LandmarkKind::SoldierSpawn => vehicle.map.is_on_foot(),
            LandmarkKind::Flag(_) | LandmarkKind::VehicleSpawn => true,
            _ => false,
        });
        counts.map(|landmark| landmark.position).collect()
    }

    /// The pictures that apply to a vehicle, from the lowest.
    pub fn paint_for(&self, vehicle: &Vehicle) -> Result<Vec<PaintLayer>> {
        let on_land = self.paint.clone().filter(|_| !vehicle.map.is_water);
        let own = self.beside.paint(&paint_name(vehicle), self.site.world_size)?;
        Ok(on_land.into_iter().chain(own).collect())
    }

    /// The guide, and the table and the sheet for paint where they need starting.
    pub fn files_beside(&self, made: &[Made]) -> Result<Vec<NewFile>> {
        let on_land = made.iter().filter(|made| !made.vehicle.map.is_water);
        let maps = Vec::from_iter(on_land.map(|made| made.set.base_map()));
        let mut files =
            vec![(self.beside.new_path(GUIDE), guide::draw(&self.site, &maps, self.combat_area)?)];
        if self.paint.is_none() {
            files.push((self.beside.new_path(PAINT), guide::blank_sheet(self.site.world_size)?));
        }
        let table = self.table.with_rows_for(&self.site.statics.unknown_names());
        files.extend(
            table.filter(|_| self.may_add_rows).map(|bytes| (self.table_path.clone(), bytes)),
        );
        Ok(files)
    }
}
