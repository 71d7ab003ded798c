//! What a file's name says of it.

use std::path::Path;

/// The parts of a name such as `Tank0Level1Map8Bit.raw`, in any letter case and with any extension.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileName {
    /// The name of a search map's map, such as `Tank0`, or else of the vehicle type, such as `Tank`.
    pub stem: String,
    /// What follows the stem.
    pub kind: FileKind,
    /// Whether it ends in `8Bit`, as an uncompressed copy does.
    pub is_eight_bit: bool,
}

/// A kind of pathfinding file, by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// `Level<n>Map` follows the stem.
    SearchMap(u32),
    /// `Info` follows the stem.
    Info,
    /// Nothing follows the stem, so any other name is of this kind too.
    SmallOnes,
}

impl FileName {
    /// Reads the last part of a path.
    pub fn of(path: &Path) -> Self {
        let whole = path.file_stem().unwrap_or_default().to_string_lossy();
        let compressed = strip_suffix(&whole, "8bit");
        let name = compressed.unwrap_or(&whole);
        let search_map = strip_suffix(name, "map").and_then(|rest| {
            let front = without_digits(rest);
            Some((
                strip_suffix(front, "level")?,
                FileKind::SearchMap(rest[front.len()..].parse().ok()?),
            ))
        });
        let info = strip_suffix(name, "info").map(|stem| (stem, FileKind::Info));
        let (stem, kind) = search_map.or(info).unwrap_or((name, FileKind::SmallOnes));
        Self { stem: stem.to_owned(), kind, is_eight_bit: compressed.is_some() }
    }

    /// The level, if it is a search map's name.
    pub fn level(&self) -> Option<u32> {
        match self.kind {
            FileKind::SearchMap(level) => Some(level),
            _ => None,
        }
    }

    /// The stem without the digits at its end.
    pub fn word(&self) -> &str {
        without_digits(&self.stem)
    }
}

pub(super) fn without_digits(name: &str) -> &str {
    name.trim_end_matches(|character: char| character.is_ascii_digit())
}

fn strip_suffix<'a>(name: &'a str, suffix: &str) -> Option<&'a str> {
    let (front, back) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
    back.eq_ignore_ascii_case(suffix).then_some(front)
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
