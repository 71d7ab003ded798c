//! A project's text, and edits to it that keep its comments and layout.

use crate::{Error, ReadOptions, Result, Source, file};
use defilade::{BakeOptions, Brush, Paint, Place};
use std::path::{Path, PathBuf};
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, Value, value};

const SEEDERS: &str = "seeders";
const START_POINTS: &str = "start_points";

/// A project file, which need not have been written yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Project {
    pub(super) path: PathBuf,
    pub(super) text: String,
}

/// A change to a project. Positions are in the level's own coordinates, and never cells.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit {
    /// Paints along these positions, so wide, with this brush.
    Stroke(Vec<[f64; 2]>, f64, Brush),
    /// Adds a seeder.
    AddSeeder(Place),
    /// Adds a start point.
    AddStartPoint(Place),
    /// Takes away the seeders and start points at exactly this place.
    Remove(Place),
}

impl Edit {
    /// Makes the change that reading the edited project would, without reading its sources again.
    pub fn apply(&self, options: &mut BakeOptions) {
        match self {
            Self::Stroke(points, width, brush) => {
                options.paint.push(Paint::stroke(points.clone(), *width).with_brush(*brush));
            }
            Self::AddSeeder(place) => options.seeders.push(*place),
            Self::AddStartPoint(place) => options.start_points.push(*place),
            Self::Remove(place) => {
                options.seeders.retain(|own| own != place);
                options.start_points.retain(|own| own != place);
            }
        }
    }

    fn write(&self, document: &mut DocumentMut) -> Option<()> {
        match self {
            Self::Stroke(points, width, brush) => {
                let mut stroke = Table::new();
                stroke["stroke"] =
                    value(Array::from_iter(points.iter().copied().map(Array::from_iter)));
                (stroke["width"], stroke["brush"]) = (value(*width), value(brush.name()));
                push_table(document, "paint", stroke)?;
            }
            Self::AddSeeder(place) => list(document, SEEDERS)?.push(coordinates(*place)?),
            Self::AddStartPoint(place) => list(document, START_POINTS)?.push(coordinates(*place)?),
            Self::Remove(place) => {
                let removed = numbers(&coordinates(*place)?.into());
                for key in [SEEDERS, START_POINTS] {
                    if let Some(places) = document.get_mut(key).and_then(Item::as_array_mut) {
                        places.retain(|own| numbers(own) != removed);
                    }
                }
            }
        }
        Some(())
    }
}

impl Project {
    /// Reads the text alone.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref().to_owned();
        let bytes = file::open(&path).and_then(file::read).map_err(|error| error.in_file(&path))?;
        Ok(Self { text: file::text(&bytes).into_owned(), path })
    }

    /// Where it is, or is to be. Its other paths are from there.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its TOML.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// As [`Source::read`] of the file would give.
    pub fn source(&self, options: &ReadOptions) -> Result<Source> {
        let source = super::parse(&self.text, self.path.parent(), options);
        Ok(Source {
            path: Some(self.path.clone()),
            ..source.map_err(|error| error.in_file(&self.path))?
        })
    }

    /// With these edits made, in order. Fails if the text is not a project, or a place is a cell.
    pub fn edited(&self, edits: &[Edit]) -> Result<Self> {
        if edits.is_empty() {
            return Ok(self.clone());
        }
        let fault = |cause: &dyn std::fmt::Display| {
            Error::new(format!("cannot edit this project: {cause}")).in_file(&self.path)
        };
        let mut document: DocumentMut = self.text.parse().map_err(|error| fault(&error))?;
        for edit in edits {
            edit.write(&mut document).ok_or_else(|| fault(&"it needs lists of positions"))?;
        }
        let mut text = document.to_string();
        if self.text.contains("\r\n") {
            text = text.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        Ok(Self { path: self.path.clone(), text })
    }
}

fn list<'a>(document: &'a mut DocumentMut, key: &str) -> Option<&'a mut Array> {
    document.entry(key).or_insert(value(Array::new())).as_array_mut()
}

/// As `[[key]]`, unless the project has `key = [...]`.
pub(super) fn push_table(document: &mut DocumentMut, key: &str, table: Table) -> Option<()> {
    match document.entry(key).or_insert(Item::ArrayOfTables(ArrayOfTables::new())) {
        Item::ArrayOfTables(tables) => tables.push(table),
        other => other.as_array_mut()?.push(table.into_inline_table()),
    }
    Some(())
}

fn coordinates(place: Place) -> Option<Array> {
    match place {
        Place::Position(position) => Some(Array::from_iter(position)),
        Place::Point(point) => Some(Array::from_iter(point)),
        _ => None,
    }
}

fn numbers(list: &Value) -> Vec<Option<f64>> {
    let number = |own: &Value| own.as_float().or(own.as_integer().map(|whole| whole as f64));
    list.as_array().into_iter().flatten().map(number).collect()
}
