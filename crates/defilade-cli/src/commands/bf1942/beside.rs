//! The modder's own files beside a level: the table of footprints, and the pictures with paint.

use crate::output::{Outputs, record_folder, work_folder};
use anyhow::Result;
use clap::Args;
use defilade_formats::bf1942::{Footprints, PaintLayer, Vehicle};
use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

const FOOTPRINTS: &str = "footprints.csv";
pub const GUIDE: &str = "guide.png";
pub const PAINT: &str = "paint.png";

#[derive(Args)]
pub struct ObjectFlags {
    /// A mod's folder or .rfa, with templates and meshes that the level lacks. The flag can repeat; the first wins
    #[arg(long = "mod", value_name = "PATH")]
    pub mods: Vec<PathBuf>,
    /// Sizes for the objects that have no mesh [default: footprints.csv in LEVEL.defilade]
    #[arg(long, value_name = "FILE.csv")]
    pub footprints: Option<PathBuf>,
}

/// The folders to look in, of which the first gets new files.
pub struct Beside(Vec<PathBuf>);

impl Beside {
    pub fn level(level: &Path) -> Self {
        Self(vec![work_folder(level)])
    }

    /// What is not beside the output may be beside the source.
    pub fn output_or_source(output: &Path, source: &Path) -> Self {
        Self(vec![work_folder(output), work_folder(source)])
    }

    /// Where a file is, in any letter case, or else is to be.
    pub fn path(&self, name: &str) -> PathBuf {
        self.files().find(|path| is_named(path, name)).unwrap_or_else(|| self.new_path(name))
    }

    pub fn new_path(&self, name: &str) -> PathBuf {
        self.0[0].join(name)
    }

    /// The table, which is empty if there is none yet, and its file.
    pub fn footprints(&self, flags: &ObjectFlags) -> Result<(PathBuf, Footprints)> {
        let path = flags.footprints.clone().unwrap_or_else(|| self.path(FOOTPRINTS));
        let is_new = flags.footprints.is_none() && !path.exists();
        let table = if is_new { Footprints::default() } else { Footprints::read(&path)? };
        Ok((path, table))
    }

    /// Whether a file is in the folder that this run writes to.
    pub fn is_writable(&self, path: &Path) -> bool {
        path.parent() == Some(&self.0[0])
    }

    /// A picture that the modder has made, if there is one.
    pub fn paint(&self, name: &str, world_size: usize) -> Result<Option<PaintLayer>> {
        let path = self.path(name);
        Ok(path.exists().then(|| PaintLayer::read(path, world_size)).transpose()?)
    }

    /// A warning for each picture that is named for paint, but for none of these vehicles.
    pub fn stray_paint(&self, vehicles: &[Vehicle]) -> Vec<String> {
        let is_stray = |path: &PathBuf| {
            is_paint(path)
                && !is_named(path, PAINT)
                && !vehicles.iter().any(|vehicle| is_named(path, &paint_name(vehicle)))
        };
        let warning = |path: PathBuf| {
            format!("{} is not read; name it {PAINT}, or paint-VEHICLE.png", path.display())
        };
        self.files().filter(is_stray).map(warning).collect()
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> + '_ {
        let is_repeat = |place: usize| self.0[..place].contains(&self.0[place]);
        (0..self.0.len())
            .filter(move |&place| !is_repeat(place))
            .flat_map(|place| files_in(&self.0[place]))
    }
}

/// The picture for one vehicle, which lies over that for all on land.
pub fn paint_name(vehicle: &Vehicle) -> String {
    format!("paint-{}.png", vehicle.name)
}

fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|other| other.eq_ignore_ascii_case(name))
}

fn is_paint(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.starts_with("paint") && (name.ends_with(".png") || name.ends_with(".bmp"))
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
    paths.sort();
    paths
}

/// Copies what is beside a level to the place that it was unpacked or packed to. Without the record of its bakes, a
/// later one would take the old objects for paint. No table or picture that is there is replaced.
pub fn carry_over(outputs: &Outputs, from: &Path, to: &Path) -> Result<()> {
    let own = files_in(&work_folder(from))
        .into_iter()
        .filter(|path| is_paint(path) || is_named(path, FOOTPRINTS));
    let beside = Beside::level(to);
    let own = own
        .map(|path| (beside.path(&path.file_name().unwrap_or_default().to_string_lossy()), path));
    let is_layer = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "raw");
    let layers = Vec::from_iter(files_in(&record_folder(from)).into_iter().filter(is_layer));
    if !layers.is_empty() {
        files_in(&record_folder(to)).into_iter().filter(is_layer).try_for_each(fs::remove_file)?;
    }
    let layers = layers
        .into_iter()
        .map(|path| (record_folder(to).join(path.file_name().unwrap_or_default()), path));
    for (copy, original) in own.filter(|(copy, _)| !copy.exists()).chain(layers) {
        let bytes = fs::read(original)?;
        outputs.write(&copy, |out| Ok(out.write_all(&bytes)?))?;
    }
    Ok(())
}
