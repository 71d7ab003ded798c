//! `defilade bf1942 pack`: a folder, as an archive.

use super::beside::carry_over;
use crate::{
    flags::CommonFlags,
    json,
    output::{self, Outputs, Staged, folder_beside, warn},
};
use anyhow::{Context, Result, ensure};
use clap::Args;
use defilade_formats::{
    UNFINISHED_NOTICE,
    bf1942::{Archive, Bundle, Layout, LevelFolder, is_archive, read_bytes},
};
use serde_json::json;
use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};
use walkdir::WalkDir;

#[derive(Args)]
pub struct Arguments {
    /// A folder that was unpacked, or a level's own, which goes under bf1942/levels
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The archive. It is never the one that the folder was unpacked from
    #[arg(short, long, value_name = "FILE.rfa")]
    output: PathBuf,
    /// Take the bytes of unknown meaning from this archive [default: from the one that was unpacked]
    #[arg(long, value_name = "FILE.rfa")]
    like: Option<PathBuf>,
}

/// What `unpack` keeps beside a folder for `pack`.
pub struct Record {
    /// An archive with the original's layout, and none of its content.
    layout: PathBuf,
    /// The originals' paths, one a line.
    originals: PathBuf,
}

impl Record {
    pub fn beside(folder: &Path) -> Self {
        let beside = folder_beside(folder);
        Self { layout: beside.join("archive-layout"), originals: beside.join("unpacked-from.txt") }
    }

    /// Adds archives to those that were unpacked here before.
    pub fn stage(&self, outputs: &Outputs, bundle: &Bundle) -> Result<[Staged; 2]> {
        let mut all = Bundle::default();
        let earlier = self.layout.exists().then_some(&*self.layout);
        for path in earlier.into_iter().chain(bundle.paths()) {
            all.push(Archive::open(path)?);
        }
        let layout = all.layout().to_bytes()?;
        let mut originals = self.originals();
        originals.extend(bundle.paths().flat_map(Path::canonicalize));
        originals.sort();
        originals.dedup();
        Ok([
            outputs.update(&self.layout, &self.layout)?.stage(|out| Ok(out.write_all(&layout)?))?,
            outputs.create(&self.originals)?.stage(|out| {
                Ok(originals.iter().try_for_each(|path| writeln!(out, "{}", path.display()))?)
            })?,
        ])
    }

    fn originals(&self) -> Vec<PathBuf> {
        fs::read_to_string(&self.originals).unwrap_or_default().lines().map(PathBuf::from).collect()
    }
}

pub fn run(arguments: &Arguments, common: &CommonFlags, outputs: &Outputs) -> Result<()> {
    let Arguments { folder, output: archive, like } = arguments;
    ensure!(
        folder.is_dir(),
        "{} is not a folder; give a level, or a folder that was unpacked",
        folder.display()
    );
    ensure!(is_archive(archive), "{}: the archive's name must end in .rfa", archive.display());
    let is_level = !Record::beside(folder).layout.exists() && LevelFolder::is_level(folder);
    let whole = folder.canonicalize()?;
    let prefix = if is_level {
        LevelFolder::prefix_for(folder)
    } else {
        prefix_above_levels(&whole).to_owned()
    };
    // A part of what was unpacked is as many folders down from the record as its prefix has.
    let top = whole.ancestors().nth(prefix.matches('/').count()).filter(|_| !prefix.is_empty());
    let is_within = |top: &&Path| !is_level || LevelFolder::home_of(top) == whole;
    let home = top.filter(is_within).unwrap_or(folder);
    let record = Record::beside(home);
    let is_output = |path: &PathBuf| same_file::is_same_file(path, archive).unwrap_or(false);
    ensure!(
        !record.originals().iter().any(is_output),
        "{} is the archive that was unpacked, and stays as it is; write to another folder",
        archive.display()
    );
    let model = like.as_ref().or(Some(&record.layout).filter(|layout| layout.exists()));
    let layout = match model {
        Some(model) => Bundle::from(Archive::open(model)?).layout(),
        None => Layout::default(),
    };

    let mut files = files_in(folder, &prefix, &layout)?;
    files.retain(|(_, path)| !is_output(path));
    ensure!(!files.is_empty(), "{} has no files to pack", folder.display());
    let (names, paths): (Vec<_>, Vec<_>) = files.into_iter().unzip();
    let read = |place: usize| read_bytes(&paths[place]);
    outputs.write(archive, |out| Ok(layout.write(out, &names, read)?))?;
    let patches = Bundle::patches_after(archive);
    for later in &patches {
        warn(format_args!(
            "the game lays {} over this archive, so the files in that one win",
            later.display()
        ));
    }
    if let Ok(level) = LevelFolder::open(archive) {
        let name = level.name();
        if !Bundle::family_name(archive).eq_ignore_ascii_case(&name) {
            warn(format_args!(
                "the level in this archive is {name}, so the game looks for it in {name}.rfa"
            ));
        }
        if patches.is_empty() {
            carry_over(outputs, home, archive)?;
        }
    }

    let len = archive.metadata()?.len();
    output::print(|out| match common.json {
        true => json::write(
            out,
            &json!({ "file": archive.to_string_lossy(), "files": names.len(), "bytes": len, "prefix": prefix }),
        ),
        false if !prefix.is_empty() => writeln!(
            out,
            "{}: {} file(s) under {prefix}, {len} bytes",
            archive.display(),
            names.len()
        ),
        false => writeln!(out, "{}: {} file(s), {len} bytes", archive.display(), names.len()),
    })
}

/// What the game's names lack, if the folder is `bf1942` or `bf1942/levels`.
fn prefix_above_levels(folder: &Path) -> &'static str {
    let is_named = |path: &Path, name: &str| {
        path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
    };
    let has_levels = || {
        fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .any(|entry| is_named(&entry.path(), "levels"))
    };
    if is_named(folder, "levels")
        && folder.parent().is_some_and(|parent| is_named(parent, "bf1942"))
    {
        "bf1942/levels/"
    } else if is_named(folder, "bf1942") && has_levels() {
        "bf1942/"
    } else {
        ""
    }
}

/// Each file's name in the archive, and its path. Hidden files and the program's own are left out, unless the
/// original had them.
fn files_in(folder: &Path, prefix: &str, layout: &Layout) -> Result<Vec<(String, PathBuf)>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name() {
        let entry = entry.with_context(|| format!("cannot read all of {}", folder.display()))?;
        let path = entry.path();
        let parts =
            Vec::from_iter(path.strip_prefix(folder)?.iter().map(|part| part.to_string_lossy()));
        let name = format!("{prefix}{}", parts.join("/"));
        let is_ours = |part: &str| {
            Path::new(part).extension().is_some_and(|ending| ending == LevelFolder::WORK_EXTENSION)
        };
        let is_private = parts.iter().any(|part| part.starts_with('.') || is_ours(part));
        if entry.file_type().is_dir() || is_private && !layout.has(&name) {
            continue;
        }
        ensure!(
            entry.file_type().is_file(),
            "{} is a link or a device, which could bring in what is not the level's; put a copy in its place",
            path.display()
        );
        ensure!(
            entry.file_name() != UNFINISHED_NOTICE || layout.has(&name),
            "{}: a run was stopped while it replaced these files; run it again",
            path.display()
        );
        files.push((name, entry.into_path()));
    }
    Ok(files)
}
