//! Moving AI scenario files (Sturtevant, 2012): a start, a goal and the optimal length on each row.
//!
//! Version 1 is read. Tabs, spaces, semicolons or commas may separate the columns, and lines above the first row are
//! passed over. The map's name is not used, but a row for another size is refused.

use crate::{
    Error, Result,
    characters::{self, Line},
    file,
};
use defilade_core::{Cell, Size};
use std::path::Path;

const COLUMNS: &str = "bucket, map, width, height, start x, start y, goal x, goal y and length";

/// One row of a scenario.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trip {
    /// Its line in the file, from 1.
    pub line: usize,
    /// Where it starts.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// The optimal length in cells, as the file rounds it. Some files give 0 for no path.
    pub length: f64,
}

/// Reads a `.scen` file. Fails if a row is for a map of another size than this.
pub fn read_scenario(path: impl AsRef<Path>, size: Size) -> Result<Vec<Trip>> {
    let read = || parse_scenario(&file::read(file::open(path.as_ref())?)?, size);
    read().map_err(|error| error.in_file(path.as_ref()))
}

/// As [`read_scenario`], from the bytes of the file.
pub fn parse_scenario(bytes: &[u8], size: Size) -> Result<Vec<Trip>> {
    let text = file::text(bytes);
    let mut trips = Vec::new();
    for line in characters::lines(&text) {
        let fields = fields(line.text);
        let numbers = fields.iter().filter(|field| number(field).is_some()).count();
        match fields[..] {
            [] => {}
            [key, version]
                if key.eq_ignore_ascii_case("version") && number(version) != Some(1.0) =>
            {
                let message =
                    format!("the scenario has version {version}, but only version 1 can be read");
                return Err(Error::at_line(line.number, message));
            }
            // The version, a title or the names of the columns.
            _ if trips.is_empty() && numbers < 4 => {}
            _ => trips.push(trip(line, &fields, size)?),
        }
    }
    if trips.is_empty() {
        return Err(Error::new(format!("this is not a scenario: it has no row of {COLUMNS}")));
    }
    Ok(trips)
}

/// Commas separate only where nothing else does, since they may be decimal points.
fn fields(line: &str) -> Vec<&str> {
    let split = |separators: &[char]| {
        let fields = line.split(separators).map(|field| field.trim().trim_matches('"'));
        Vec::from_iter(fields.filter(|field| !field.is_empty()))
    };
    let whole =
        [&['\t'][..], &[';'], &[',']].into_iter().map(split).find(|fields| fields.len() >= 9);
    whole.unwrap_or_else(|| split(&[' ', '\t', ';', ',']))
}

fn number(field: &str) -> Option<f64> {
    field.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

fn trip(line: Line, fields: &[&str], size: Size) -> Result<Trip> {
    let fail = |message: String| Error::at_line(line.number, message);
    // The map's name may have spaces, so the numbers are counted from the end.
    let (_, &[width, height, start_x, start_y, goal_x, goal_y, length]) = (fields
        .split_last_chunk())
    .filter(|(first, _)| {
        first.len() == 2 || first.len() > 2 && number(first[first.len() - 1]).is_none()
    })
    .ok_or_else(|| fail(format!("this row has {} fields, but needs 9: {COLUMNS}", fields.len())))?;
    let whole = |name: &str, field: &str| {
        let value = field.parse::<f64>().ok().filter(|value| f64::from(*value as i32) == *value);
        value
            .map(|value| value as i32)
            .ok_or_else(|| fail(format!("the {name} is {field:?}; give a whole number")))
    };
    let stated = [whole("width", width)?, whole("height", height)?];
    if stated != [size.width(), size.height()].map(|side| side as i32) {
        return Err(fail(format!(
            "this row is for a map of {} x {} cells, but the level has {} x {}; use the scenario's own map",
            stated[0],
            stated[1],
            size.width(),
            size.height()
        )));
    }
    Ok(Trip {
        line: line.number,
        start: Cell::new(whole("start x", start_x)?, whole("start y", start_y)?),
        goal: Cell::new(whole("goal x", goal_x)?, whole("goal y", goal_y)?),
        length: (number(length).filter(|&length| length >= 0.0))
            .ok_or_else(|| fail(format!("the length is {length:?}; give a number, 0 or more")))?,
    })
}
