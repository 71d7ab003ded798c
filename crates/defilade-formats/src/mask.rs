//! Which numbers of an array are blocked.
//!
//! 0 is blocked and one other number is walkable, so the `walkable` layer reads back. A third number is an error that
//! names its cell. A layer that an editor exports as CSV is read its way, with a warning:
//!
//! - Tiled's has whole numbers with -1 among them. That is no tile, and is walkable.
//! - LDtk's has a comma after every row but the last, and 0 is walkable.

use crate::{Error, Level, ReadOptions, Result};
use defilade_core::{BitGrid, Cell, Layer, Terrain};

/// A place with no tile, in the CSV that Tiled exports.
const NO_TILE: f32 = -1.0;

/// `csv` is the text that the numbers were read from, if they were.
pub(crate) fn level(values: &Layer, csv: Option<&str>, options: &ReadOptions) -> Result<Level> {
    let picks = picks(&options.tiles.collision, values)?;
    let mut warnings = Vec::new();
    let free = match csv.and_then(|text| editor(text, values)) {
        _ if !picks.is_empty() => {
            BitGrid::from_fn(values.size(), |cell| !picks.contains(&values[cell]))
        }
        Some((editor, empty)) => {
            let [on_empty, on_others] =
                if options.invert { ["blocked", "is walkable"] } else { ["walkable", "blocks"] };
            warnings.push(format!(
                "this is CSV as {editor} exports it, so {empty} is {on_empty} and every other number {on_others}; \
                 `--collision NUMBER` picks what blocks, and --invert swaps the two"
            ));
            BitGrid::from_fn(values.size(), |cell| values[cell] == empty)
        }
        None => {
            check_two_values(values)?;
            BitGrid::from_fn(values.size(), |cell| values[cell] != 0.0)
        }
    };
    let walkable = if options.invert { free.inverted() } else { free };
    if walkable.count() == 0 {
        warnings.push("every cell is blocked; --invert swaps blocked and walkable".to_owned());
    }
    Ok(Level::new(Terrain::from_walkable(walkable), warnings))
}

fn picks(texts: &[String], values: &Layer) -> Result<Vec<f32>> {
    let number = |text: &String| {
        let number = text.trim().parse().ok().filter(|number| values.values().contains(number));
        number.ok_or_else(|| {
            Error::new(format!(
                "no cell is {text:?}; give --collision a number that the grid holds"
            ))
        })
    };
    texts.iter().map(number).collect()
}

/// The editor that wrote a layer's CSV, and its number for an empty place.
fn editor(text: &str, values: &Layer) -> Option<(&'static str, f32)> {
    let mut ends = text
        .lines()
        .filter(|line| line.contains(char::is_numeric))
        .map(|line| line.trim_end().ends_with(','));
    // LDtk ends every row but the last with a comma.
    let is_ldtk = ends.next_back() == Some(false)
        && ends.next() == Some(true)
        && ends.all(|has_comma| has_comma);
    let are_whole = || values.values().iter().all(|value| value.fract() == 0.0);
    match is_ldtk {
        true => Some(("LDtk", 0.0)),
        false => values.values().contains(&NO_TILE).then_some(("Tiled", NO_TILE)),
    }
    .filter(|_| are_whole())
}

fn check_two_values(values: &Layer) -> Result<()> {
    let mut marked = values.size().cells().filter(|&cell| values[cell] != 0.0);
    let first = marked.next();
    let is_odd = |&cell: &Cell| {
        !values[cell].is_finite() || Some(values[cell]) != first.map(|at| values[at])
    };
    let Some(odd) = first.into_iter().chain(marked).find(is_odd) else { return Ok(()) };
    let earlier = first.filter(|&cell| cell != odd);
    let earlier = earlier.map(|cell| format!(" and cell {cell} is {}", values[cell]));
    Err(Error::new(format!(
        "cell {odd} is {}{}, but a grid has 0 for blocked and one other number for walkable; \
         save it with two values, pick those that block with `--collision NUMBER`, or read it as heights with --heightmap",
        values[odd],
        earlier.unwrap_or_default()
    )))
}
