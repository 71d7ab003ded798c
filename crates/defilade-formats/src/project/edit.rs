//! Changes to a project: to its text, and alike to the options that were read from it.

use super::list;
use defilade_core::{BakeOptions, Brush, Paint, Place};
use serde::{Deserialize, Serialize};
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item as Entry, Table, TableLike, Value, value};

const PAINT: &str = "paint";

/// A change to a project.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    /// Puts an item after the others of its kind.
    Add(Item),
    /// Takes away the last item that is just like this one, if there is any.
    Remove(Item),
}

/// Something that a project lists. Positions are in the level's own coordinates, and never cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Item {
    /// Paint along a line.
    Stroke {
        /// The line's corners.
        points: Vec<[f64; 2]>,
        /// In the level's units.
        width: f64,
        /// What it does to the cells.
        #[serde(with = "brush_name")]
        brush: Brush,
        /// The lowest and the highest floor that it is on, in the level's units; or else it is on all.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        band: Option<[f64; 2]>,
    },
    /// A seeder.
    Seeder(#[serde(with = "coordinates")] Place),
    /// A start point.
    StartPoint(#[serde(with = "coordinates")] Place),
}

impl Edit {
    /// The edit that takes this one back.
    #[must_use]
    pub fn inverse(&self) -> Self {
        match self.clone() {
            Self::Add(item) => Self::Remove(item),
            Self::Remove(item) => Self::Add(item),
        }
    }

    /// Makes the change that reading the edited project would, without reading its sources again.
    pub fn apply(&self, options: &mut BakeOptions) {
        let (Self::Add(item) | Self::Remove(item)) = self;
        match item {
            Item::Stroke { points, width, brush, band } => {
                let paint =
                    Paint::stroke(points.clone(), *width).with_brush(*brush).with_band(*band);
                self.apply_to_list(&mut options.paint, paint);
            }
            Item::Seeder(place) => self.apply_to_list(&mut options.seeders, *place),
            Item::StartPoint(place) => self.apply_to_list(&mut options.start_points, *place),
        }
    }

    fn apply_to_list<T: PartialEq>(&self, list: &mut Vec<T>, item: T) {
        if matches!(self, Self::Add(_)) {
            list.push(item);
        } else if let Some(at) = list.iter().rposition(|other| *other == item) {
            list.remove(at);
        }
    }

    /// `None` if the document has something else where a list should be, or a place is a cell.
    pub(super) fn write(&self, document: &mut DocumentMut) -> Option<()> {
        let (Self::Add(item) | Self::Remove(item)) = self;
        let (key, place) = match item {
            Item::Seeder(place) => ("seeders", numbers_of(*place)?),
            Item::StartPoint(place) => ("start_points", numbers_of(*place)?),
            Item::Stroke { points, width, brush, band } => {
                return self.write_stroke(document, points, *width, *brush, *band);
            }
        };
        if matches!(self, Self::Add(_)) {
            let places = document.entry(key).or_insert(value(Array::new())).as_array_mut()?;
            list::push(places, Value::from_iter(place));
        } else if let Some(places) = document.get_mut(key).and_then(Entry::as_array_mut) {
            let is_it = |other: &Value| numbers_in(other).as_ref() == Some(&place);
            if let Some(at) = last_position(places.iter(), is_it) {
                list::remove(places, at);
            }
        }
        Some(())
    }

    fn write_stroke(
        &self,
        document: &mut DocumentMut,
        points: &[[f64; 2]],
        width: f64,
        brush: Brush,
        band: Option<[f64; 2]>,
    ) -> Option<()> {
        if matches!(self, Self::Add(_)) {
            let mut stroke = Table::new();
            stroke["stroke"] =
                value(Array::from_iter(points.iter().copied().map(Array::from_iter)));
            stroke["width"] = value(width);
            stroke["brush"] = value(brush.name());
            if let Some(band) = band {
                stroke["band"] = value(Array::from_iter(band));
            }
            return push_table(document, PAINT, stroke);
        }
        let is_it = |table: &dyn TableLike| {
            let field = |key| table.get(key).and_then(Entry::as_value);
            let corners = field("stroke").and_then(Value::as_array).into_iter().flatten();
            corners.map(numbers_in).eq(points.iter().map(|point| Some(point.to_vec())))
                && field("width").and_then(number_in).unwrap_or(0.0) == width
                && field("brush").and_then(Value::as_str).unwrap_or("block") == brush.name()
                && field("band").and_then(numbers_in) == band.map(Vec::from)
        };
        match document.get_mut(PAINT) {
            Some(Entry::ArrayOfTables(tables)) => {
                if let Some(at) = last_position(tables.iter(), |table| is_it(table)) {
                    tables.remove(at);
                }
            }
            Some(Entry::Value(Value::Array(strokes))) => {
                let is_it =
                    |stroke: &Value| stroke.as_inline_table().is_some_and(|table| is_it(table));
                if let Some(at) = last_position(strokes.iter(), is_it) {
                    list::remove(strokes, at);
                }
            }
            _ => {}
        }
        Some(())
    }
}

/// As `[[key]]`, unless the project has `key = [...]`.
pub(super) fn push_table(document: &mut DocumentMut, key: &str, table: Table) -> Option<()> {
    match document.entry(key).or_insert(Entry::ArrayOfTables(ArrayOfTables::new())) {
        Entry::ArrayOfTables(tables) => tables.push(table),
        other => list::push(other.as_array_mut()?, table.into_inline_table().into()),
    }
    Some(())
}

fn last_position<T: Copy>(
    items: impl Iterator<Item = T>,
    is_it: impl Fn(T) -> bool,
) -> Option<usize> {
    items.enumerate().filter(|&(_, item)| is_it(item)).last().map(|(at, _)| at)
}

fn numbers_of(place: Place) -> Option<Vec<f64>> {
    match place {
        Place::Position(position) => Some(position.into()),
        Place::Point(point) => Some(point.into()),
        _ => None,
    }
}

fn number_in(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

fn numbers_in(list: &Value) -> Option<Vec<f64>> {
    list.as_array()?.iter().map(number_in).collect()
}

/// A brush is saved as a project spells it.
mod brush_name {
    use super::{super::file::BrushName, Brush};
    use serde::{Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(brush: &Brush, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(brush.name())
    }

    pub(super) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Brush, D::Error> {
        BrushName::deserialize(from).map(|name| name.0)
    }
}

/// So is a place.
mod coordinates {
    use super::{super::place::PlaceEntry, Place, numbers_of};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(super) fn serialize<S: Serializer>(place: &Place, out: S) -> Result<S::Ok, S::Error> {
        numbers_of(*place).serialize(out)
    }

    pub(super) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Place, D::Error> {
        PlaceEntry::deserialize(from).map(|entry| entry.0)
    }
}
