//! Text levels: one character a cell.
//!
//! Skipping a title, or a blank line between rows, gives a warning.

use crate::{
    Error, Level, Result,
    characters::{self, Legend, Line},
};
use defilade_core::{Size, Tile};

const START_POINT: char = '*';
const LEGEND: Legend = Legend {
    tiles: &[
        (".*", Tile::GROUND),
        ("#", Tile::BUILDING),
        ("=", Tile::LOW_WALL),
        ("~", Tile::RAVINE),
        ("\"", Tile::BUSH),
    ],
    help: ". ground, # building, = low wall, ~ ravine or water, \" bush, * start point",
};

pub(crate) fn parse<'a>(text: &'a str) -> Result<Level> {
    let lines = characters::lines(text);
    let Some(last) = lines.clone().last() else {
        return Err(Error::new(format!("this file has no rows; draw some with {}", LEGEND.help)));
    };
    let titles = lines.clone().take_while(|line| is_title(line.text, last.text)).count();
    let mut warnings: Vec<String> = (lines.clone().take(titles.min(1)))
        .map(|line| format!("skipped {titles} title line(s), from line {}", line.number))
        .collect();

    let rows = lines.skip(titles);
    let first = rows.clone().next().unwrap_or(last);
    // A level pasted from source code is indented as a whole.
    let indent = &first.text[..first.text.len() - first.text.trim_start().len()];
    let size =
        Size::new(first.text.chars().count() - indent.chars().count(), rows.clone().count())?;
    let unindent = |row: Line<'a>| match row.text.strip_prefix(indent) {
        Some(text) => Ok(Line { text, ..row }),
        None => Err(Error::at_line(
            row.number,
            "this row is not indented as the first is; line them up",
        )),
    };
    let rows: Vec<Line> = rows.map(unindent).collect::<Result<_>>()?;
    if let Some(pair) = rows.windows(2).find(|pair| pair[1].number > pair[0].number + 1) {
        warnings
            .push(format!("skipped blank lines between rows, from line {}", pair[0].number + 1));
    }
    LEGEND.check(&rows, size.width(), "the first row has")?;

    let mut terrain = LEGEND.terrain(&rows, size)?;
    for cell in characters::find(&rows, START_POINT) {
        terrain.add_start_point(cell)?;
    }
    Ok(Level::new(terrain, warnings))
}

/// A title is mostly letters and digits. One that is as long as a row and all one word may be a
/// row of wrong characters, which must be reported and not skipped.
fn is_title(line: &str, row: &str) -> bool {
    let line = line.trim();
    let row = row.trim();
    let is_wordy = |text: &str| {
        let marks = text.chars().filter(|character| !character.is_whitespace());
        marks.map(|mark| if mark.is_alphanumeric() { 1 } else { -1 }).sum::<i64>() > 0
    };
    is_wordy(line) && !is_wordy(row) && (line.chars().count() != row.len() || line.contains(' '))
}
