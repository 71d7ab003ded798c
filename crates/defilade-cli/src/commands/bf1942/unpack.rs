//! `defilade bf1942 unpack`: an archive's files, in a folder.

use super::{beside::carry_over, pack::Record};
use crate::{
    flags::CommonFlags,
    json,
    output::{self, FileSet, Outputs, warn},
};
use anyhow::{Context, Result, ensure};
use clap::Args;
use defilade_formats::bf1942::{Archive, Bundle, LevelFolder, PackedFile};
use serde_json::json;
use std::{
    fs,
    path::{Path, PathBuf},
};

#[derive(Args)]
pub struct Arguments {
    /// The archive. A patch, such as Berlin_001.rfa, is unpacked alone
    #[arg(value_name = "FILE.rfa")]
    archive: PathBuf,
    /// The folder. No file in it is replaced
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Leave out the patches that lie beside the archive
    #[arg(long)]
    no_patches: bool,
}

pub fn run(arguments: &Arguments, common: &CommonFlags, outputs: &Outputs) -> Result<()> {
    let Arguments { archive, output: folder, no_patches } = arguments;
    let is_alone = *no_patches || Bundle::is_patch(archive);
    let bundle = if is_alone { Archive::open(archive)?.into() } else { Bundle::open(archive)? };
    let places = bundle.places()?;
    ensure!(!folder.is_file(), "{} is a file; give a folder", folder.display());
    for name in bundle.repeated_names() {
        warn(format_args!("{name:?} is in its archive more than once; the last is unpacked"));
    }

    let _lock = FileSet::open(folder, &[])?;
    // Nothing takes its place until every file has been read whole.
    let staging = tempfile::Builder::new().prefix(".defilade-").tempdir_in(folder)?;
    let mut staged = Vec::new();
    let mut total = 0;
    for (number, (place, file)) in places.iter().enumerate() {
        let bytes = file.read()?;
        total += bytes.len();
        if !is_there_already(folder, place, file, &bytes)? {
            let temporary = staging.path().join(number.to_string());
            fs::write(&temporary, bytes)
                .with_context(|| format!("cannot write to {}", folder.display()))?;
            staged.push((temporary, folder.join(place)));
        }
    }
    let record = Record::beside(folder).stage(outputs, &bundle)?;
    move_in(&staged)?;
    record.into_iter().try_for_each(|file| file.commit())?;
    drop(staging);

    let archives = Vec::from_iter(bundle.paths().map(Path::to_string_lossy));
    let level = Some(LevelFolder::home_of(folder)).filter(|home| home != folder);
    if let Some(level) = level.as_ref().filter(|_| !is_alone && !staged.is_empty()) {
        carry_over(outputs, archive, level)?;
    }
    output::print(|out| {
        if common.json {
            let level = level.as_deref().map(Path::to_string_lossy);
            return json::write(
                out,
                &json!({ "archives": archives, "files": places.len(), "bytes": total, "level": level }),
            );
        }
        writeln!(
            out,
            "{} file(s) of {} are in {}",
            places.len(),
            archives.join(" and "),
            folder.display()
        )?;
        level.map_or(Ok(()), |level| writeln!(out, "the level is {}", level.display()))
    })
}

/// Fails if something else is in the file's place, or a link on the way there could lead out of the folder.
fn is_there_already(folder: &Path, place: &Path, file: &PackedFile, bytes: &[u8]) -> Result<bool> {
    let remedy = "nothing was unpacked, so choose a new folder";
    for part in place.ancestors().filter(|part| !part.as_os_str().is_empty()) {
        let path = folder.join(part);
        ensure!(!path.is_symlink(), "{} is a link; {remedy}", path.display());
        ensure!(
            part == place || !path.is_file(),
            "{} is a file, where the archive has a folder; {remedy}",
            path.display()
        );
    }
    let path = folder.join(place);
    if !path.exists() {
        return Ok(false);
    }
    let is_same = path.is_file() && fs::read(&path).is_ok_and(|old| old == bytes);
    ensure!(is_same, "{} differs from {}; {remedy}", path.display(), file.path().display());
    Ok(true)
}

/// If one file cannot take its place, those before it are taken away again.
fn move_in(staged: &[(PathBuf, PathBuf)]) -> Result<()> {
    for (done, (temporary, place)) in staged.iter().enumerate() {
        let made = place.parent().map_or(Ok(()), fs::create_dir_all);
        if let Err(error) = made.and_then(|()| fs::rename(temporary, place)) {
            staged[..done].iter().for_each(|(_, place)| _ = fs::remove_file(place));
            return Err(error).with_context(|| format!("cannot write {}", place.display()));
        }
    }
    Ok(())
}
