//! Where `generate` writes: into a folder, or to a patch archive.

use crate::output::{NewFile, Outputs, PathmapFolder, record_folder};
use anyhow::{Result, ensure};
use defilade_formats::bf1942::{Bundle, LevelFolder, Vehicle, is_archive};
use std::{
    fs,
    path::{Path, PathBuf},
};

pub struct Target {
    /// The level as it is before this run.
    pub folder: LevelFolder,
    pub warnings: Vec<String>,
    written: PathmapFolder,
    patch: Option<PathBuf>,
    /// The source's record, if the maps that are replaced are the source's.
    source_record: Option<PathBuf>,
}

/// What a run has written.
pub struct Written {
    pub files: Vec<PathBuf>,
    /// The folder of the sets, or the patch.
    pub place: PathBuf,
    pub backup: Option<PathBuf>,
}

impl Target {
    pub fn open(output: &Path, source: &Path) -> Result<Self> {
        if !is_archive(output) {
            ensure!(
                !output.is_file(),
                "{} is a file; give a folder for the set, or a patch such as Berlin_001.rfa",
                output.display()
            );
            let written = PathmapFolder::open(output)?;
            return Ok(Self {
                folder: LevelFolder::open(output)?,
                warnings: Vec::new(),
                written,
                patch: None,
                source_record: None,
            });
        }
        let written = PathmapFolder::open_for_patch(output)?;
        ensure!(
            !output.exists() || is_ours(output),
            "{} is an archive that generate did not write, and stays as it is; write the patch {}",
            output.display(),
            patch_to_write(output).display()
        );
        let source_level = (source.is_dir() || is_archive(source))
            .then(|| LevelFolder::open(source))
            .transpose()?;
        let folder = LevelFolder::up_to_patch(output, source_level.as_ref())?;
        let mut warnings = Vec::from_iter(Bundle::patches_after(output).iter().map(|later| {
            format!(
                "the game lays {} over this patch, so any maps in that one win",
                later.display()
            )
        }));
        let under = LevelFolder::under_patch(output)?;
        let has_own_maps = output.exists() || under.is_some();
        warnings.extend(under.and_then(|under| hidden_settings(&under, &folder)).map(|name| {
            format!("the script in {} hides the level's own, which has other settings for {name}; delete the patch to take those", output.display())
        }));

        let source_record = (!has_own_maps).then(|| record_folder(source));
        let level = folder.name();
        if !Bundle::is_patch(output) || !Bundle::family_name(output).eq_ignore_ascii_case(&level) {
            warnings.push(format!(
                "{} holds only the new files; the game loads it if it is named as {level}_001.rfa, beside {level}.rfa",
                output.display()
            ));
        }
        Ok(Self { folder, warnings, written, patch: Some(output.to_owned()), source_record })
    }

    pub fn is_patch(&self) -> bool {
        self.patch.is_some()
    }

    /// The folder with the record of the old maps, and the one for that of the new.
    pub fn record_folders(&self) -> [PathBuf; 2] {
        let own = self.written.paint_folder();
        [self.source_record.clone().unwrap_or(own.clone()), own]
    }

    /// `game` are the level's files, by their paths in [`Target::folder`], and `beside` the program's own.
    pub fn write(
        &self,
        outputs: &Outputs,
        game: &[NewFile],
        beside: &[NewFile],
    ) -> Result<Written> {
        let Some(patch) = &self.patch else {
            let backup = self.written.write(outputs, game, beside)?;
            let files = game.iter().map(|(path, _)| path.clone()).collect();
            return Ok(Written { files, place: self.folder.sets_folder().to_owned(), backup });
        };
        let bytes = self.folder.patch_bytes(patch, game)?;
        let beside = [beside, &[(patch_record(patch), bytes.clone())]].concat();
        let backup = self.written.write(outputs, &[(patch.clone(), bytes)], &beside)?;
        Ok(Written { files: vec![patch.clone()], place: patch.clone(), backup })
    }
}

/// A copy of the patch as it was last written, by which it is told from anybody else's archive.
fn patch_record(patch: &Path) -> PathBuf {
    record_folder(patch).join(patch.with_extension("written").file_name().unwrap_or_default())
}

fn is_ours(patch: &Path) -> bool {
    fs::read(patch_record(patch)).is_ok_and(|copy| fs::read(patch).is_ok_and(|now| now == copy))
}

/// The last patch of an archive if this program wrote it, and else the next.
pub fn patch_to_write(archive: &Path) -> PathBuf {
    let last = Bundle::patches_after(archive).pop().filter(|last| is_ours(last));
    last.unwrap_or_else(|| Bundle::next_patch(archive))
}

/// A vehicle that is baked differently by the script under a patch. The patch's own changes are to spawn points.
fn hidden_settings(under: &LevelFolder, patched: &LevelFolder) -> Option<String> {
    let patched = patched.script()?.vehicles();
    let is_kept = |vehicle: &&Vehicle| {
        patched.iter().any(|other| {
            let mut map = other.map.clone();
            map.spawn_points.clone_from(&vehicle.map.spawn_points);
            map == vehicle.map
        })
    };
    under
        .script()?
        .vehicles()
        .iter()
        .find(|vehicle| !is_kept(vehicle))
        .map(|vehicle| vehicle.name.clone())
}
