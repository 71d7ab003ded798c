//! Moving AI benchmark maps (Sturtevant, 2012): a header, then one character a cell.
//!
//! The header is `type octile`, `height N`, `width N` and `map`, and the rows must match it. Other types, such as
//! `octile-corner`, are refused. The cells' letters may be in either case.

use crate::{
    Error, Level, Result,
    characters::{self, Legend, Line},
};
use defilade_core::{Size, Tile};

const LEGEND: Legend = Legend {
    tiles: &[(".GgSs", Tile::GROUND), ("@OoTt", Tile::BUILDING), ("Ww", Tile::RAVINE)],
    help: ". G S ground, @ O T blocked, W water",
};
const HEADER: &str =
    "a .map file starts with the lines `type octile`, `height N`, `width N`, `map`";

pub(crate) fn parse(text: &str) -> Result<Level> {
    let mut lines = characters::lines(text);
    let size = header(&mut lines)?;
    let rows: Vec<Line> = (lines.take(size.height() + 1))
        .map(|row| Line { text: row.text.trim_start(), ..row })
        .collect();
    let height = size.height();
    LEGEND.check(&rows[..rows.len().min(height)], size.width(), "the header says")?;
    if let Some(extra) = rows.get(height) {
        let message = format!(
            "this is row {}, but the header says the height is {height}; correct one or the other",
            height + 1
        );
        return Err(Error::at_line(extra.number, message));
    }
    if rows.len() < height {
        let message = format!(
            "the file ends at row {}, but the header says {height}; it may be cut short, or \
             the height is wrong",
            rows.len()
        );
        return Err(Error::at_line(text.trim_end().lines().count(), message));
    }
    Ok(Level::new(LEGEND.terrain(&rows, size)?, Vec::new()))
}

/// Reads up to the `map` line. The rows are checked against the result, so a title or a comment
/// can be passed over without risk.
fn header<'a>(lines: &mut impl Iterator<Item = Line<'a>>) -> Result<Size> {
    let (mut width, mut height) = (None, None);
    for line in lines {
        let mut words = (line.text.split(|c: char| c.is_whitespace() || ":=,;".contains(c)))
            .filter(|word| !word.is_empty());
        let (Some(key), value, None) = (words.next(), words.next(), words.next()) else { continue };
        let fail = |message: String| Error::at_line(line.number, message);
        let number = |value: &str| {
            value.parse().map_err(|_| {
                fail(format!("the {key} is {value:?}; give a number of cells from 1 to 16384"))
            })
        };
        match (key.to_ascii_lowercase().as_str(), value) {
            ("type", Some(kind)) if !kind.eq_ignore_ascii_case("octile") => {
                return Err(fail(format!(
                    "the map type is {kind:?}, which is another format; only `type octile` maps \
                     can be read"
                )));
            }
            ("width", Some(value)) => width = Some(number(value)?),
            ("height", Some(value)) => height = Some(number(value)?),
            ("map", None) => match (width, height) {
                (Some(width), Some(height)) => {
                    return Size::new(width, height).map_err(|error| fail(error.to_string()));
                }
                (None, None) => {}
                (None, _) => return Err(fail(format!("the header has no width; {HEADER}"))),
                (_, None) => return Err(fail(format!("the header has no height; {HEADER}"))),
            },
            _ => {}
        }
    }
    Err(Error::new(format!("the header is missing or cut short; {HEADER}")))
}
