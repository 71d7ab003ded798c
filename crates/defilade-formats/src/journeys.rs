//! The agents of a crowd in CSV: where each starts, and where it goes.

use crate::{
    Error, Result,
    characters::{self, Line},
    file, table,
};
use defilade_core::Place;
use std::path::Path;

const NAMES: [&str; 6] = ["from_x", "from_y", "from_z", "to_x", "to_y", "to_z"];
const LAYOUT: &str = "from_x,from_y,to_x,to_y, or in 3D from_x,from_y,from_z,to_x,to_y,to_z";
const MOST_AGENTS: usize = 1_000_000;

/// One row of a file of agents.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Journey {
    /// Its line in the file, from 1.
    pub line: usize,
    /// In the level's own coordinates.
    pub start: Place,
    /// The same.
    pub goal: Place,
}

/// Reads rows of `from_x,from_y,to_x,to_y`, with `from_z` and `to_z` in 3D. Under a header with those names the
/// columns may be in any order, and others are left out. Fails on more than a million rows.
pub fn read_journeys(path: impl AsRef<Path>) -> Result<Vec<Journey>> {
    let read = || parse_journeys(&file::read(file::open(path.as_ref())?)?);
    read().map_err(|error| error.in_file(path.as_ref()))
}

/// As [`read_journeys`], from the bytes of the file.
pub fn parse_journeys(bytes: &[u8]) -> Result<Vec<Journey>> {
    let text = file::text(bytes);
    let is_row = |line: &Line| {
        // NumPy writes the header as a comment.
        let is_comment = line.text.starts_with("# ") && !plain(line.text).contains("fromx");
        line.text.contains(char::is_alphanumeric) && !is_comment
    };
    let lines = characters::lines(&text).filter(is_row);
    if lines.clone().nth(MOST_AGENTS + 16).is_some() {
        return Err(Error::new("this file has more than a million agents; split it"));
    }
    let separator = table::separator(lines.clone().last().map_or("", |line| line.text.trim()));

    let mut columns = None;
    let mut journeys = Vec::new();
    for line in lines {
        let record = table::split(line, separator)?;
        let fields = table::fields(&record, separator);
        let at_line = |message: String| Error::at_line(line.number, message);
        if columns.is_none() && is_heading(&fields) {
            columns = Columns::named(&fields).map_err(at_line)?;
            continue;
        }
        let columns = columns.get_or_insert_with(|| Columns::filled(&fields));
        let [start, goal] = columns.read(&fields).map_err(at_line)?;
        journeys.push(Journey { line: line.number, start, goal });
    }
    if journeys.is_empty() {
        return Err(Error::new(format!("this file has no agent; give a row of {LAYOUT} for each")));
    }
    Ok(journeys)
}

struct Columns {
    /// Those of the start's numbers, and then the goal's.
    places: Vec<usize>,
    /// How many fields a row may fill. More are likely the halves of numbers with decimal commas.
    width: usize,
}

impl Columns {
    /// `None` for a line that names no column, such as a title.
    fn named(fields: &[&str]) -> Result<Option<Self>, String> {
        let mut found = [None; 6];
        for (place, field) in fields.iter().enumerate() {
            let Some(name) = NAMES.iter().position(|name| plain(name) == plain(field)) else {
                continue;
            };
            if found[name].replace(place).is_some() {
                return Err(format!("the header has {} twice; remove one", NAMES[name]));
            }
        }
        let axes = |end: usize| [0, 1, 2].map(|axis| found[3 * end + axis].is_some());
        let places = Vec::from_iter(found.into_iter().flatten());
        match axes(0) {
            _ if places.is_empty() => Ok(None),
            [true, y, z] if axes(0) == axes(1) && (y || z) => {
                Ok(Some(Self { places, width: fields.len() }))
            }
            _ => Err(format!("the header lacks a column; name them {LAYOUT}")),
        }
    }

    fn filled(fields: &[&str]) -> Self {
        let first = fields.iter().position(|field| !field.is_empty()).unwrap_or(0);
        let width = filled_width(fields);
        Self { places: (first..width).collect(), width }
    }

    fn read(&self, fields: &[&str]) -> Result<[Place; 2], String> {
        if filled_width(fields) > self.width {
            return Err(format!(
                "this row has {} columns, but those above have {}; write decimals with a point",
                filled_width(fields),
                self.width
            ));
        }
        let read = |&place: &usize| {
            let field = fields.get(place).copied().unwrap_or_default();
            number(field).ok_or_else(|| {
                format!(
                    "{}; give a number, and nothing below the agents",
                    table::no_number(place + 1, field)
                )
            })
        };
        match self.places.iter().map(read).collect::<Result<Vec<_>, _>>()?[..] {
            [a, b, c, d] => Ok([[a, b], [c, d]].map(Place::Position)),
            [a, b, c, d, e, f] => Ok([[a, b, c], [d, e, f]].map(Place::Point)),
            _ => Err(format!(
                "this row has {} numbers; give {LAYOUT}, or a header with those names",
                self.places.len()
            )),
        }
    }
}

/// A title may hold a number. A spreadsheet's failed formulas, such as #N/A, are no title.
fn is_heading(fields: &[&str]) -> bool {
    let numbers = fields.iter().filter(|field| number(field).is_some()).count();
    let error_values = fields.iter().filter(|field| field.starts_with('#')).count();
    numbers < 2 && error_values < 2
}

fn plain(name: &str) -> String {
    name.to_lowercase().replace(['_', ' ', '-', '.', '#'], "")
}

fn filled_width(fields: &[&str]) -> usize {
    fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1)
}

fn number(field: &str) -> Option<f64> {
    field
        .replace(',', ".")
        .replace('\u{2212}', "-")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}
