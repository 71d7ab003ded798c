//! The text of an editor's files: JSON, and the files that a level refers to.

use crate::{Error, Format, Result, file};
use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};
use std::{fmt::Display, path::Path};

/// Reads JSON. `editor` names the program that should have written it.
pub(crate) fn json<T: DeserializeOwned>(text: &str, editor: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let line = error.line();
        let column = error.column();
        let whole = error.to_string();
        let fault = whole.trim_end_matches(&format!(" at line {line} column {column}"));
        let fault = ["usize", "u32", "i32"].iter().fold(fault.to_owned(), |fault, kind| {
            fault.replace(&format!("expected {kind}"), "expected a whole number in range")
        });
        let message = format!(
            "this is not JSON as {editor} writes it ({fault}, in column {column}); \
             save it again from {editor}"
        );
        Error::at_line(line, message)
    })
}

/// Which editor wrote a `.json` file, by its keys.
pub(crate) fn json_format(text: &str) -> Result<Format> {
    #[derive(Deserialize)]
    struct Keys {
        layers: Option<IgnoredAny>,
        tilewidth: Option<IgnoredAny>,
        defs: Option<IgnoredAny>,
    }
    match json(text, "Tiled or LDtk")? {
        Keys { layers: Some(_), tilewidth: Some(_), .. } => Ok(Format::Tiled),
        Keys { defs: Some(_), .. } => Ok(Format::Ldtk),
        _ => Err(Error::new(
            "this JSON is neither a Tiled map nor an LDtk project; give the map or the project, \
             not a tileset or a level's own file",
        )),
    }
}

/// Parses a file that a level refers to. `parse` gets its text and the folder that it is in.
pub(crate) fn companion<T>(
    what: &str,
    name: &str,
    folder: Option<&Path>,
    parse: impl FnOnce(&str, Option<&Path>) -> Result<T>,
) -> Result<T> {
    let Some(folder) = folder else {
        return Err(Error::new(format!(
            "the {what} {name:?} is a file of its own, which cannot be found from bytes alone; \
             read the level by its path, or embed the {what}"
        )));
    };
    let path = folder.join(name.replace('\\', "/"));
    if !path.is_file() {
        crate::read_log::note(&path);
        return Err(Error::new(format!(
            "the {what} {name:?} is missing; put it at {}, or embed it",
            path.display()
        )));
    }
    let read = || parse(&file::text(&file::read(file::open(&path)?)?), path.parent());
    read().map_err(within(format_args!("the {what} {name:?}")))
}

/// The names in a folder, in order. One that cannot be listed has none.
pub(crate) fn names_in(folder: &Path) -> Vec<String> {
    let entries = folder.join(".").read_dir().into_iter().flatten().flatten();
    let mut names =
        Vec::from_iter(entries.filter_map(|entry| entry.file_name().into_string().ok()));
    names.sort_unstable();
    names
}

/// Puts the place of a fault in front of its message.
pub(crate) fn within(place: impl Display) -> impl FnOnce(Error) -> Error {
    move |error| error.within(place)
}
