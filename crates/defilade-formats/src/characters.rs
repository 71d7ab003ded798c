//! What the formats with one character a cell share.
//!
//! A file may be UTF-8, or UTF-16 with a byte-order mark, with any line ends. Blank lines, white space at the end of
//! a row, an indent shared by all rows and a title at the top are ignored.

use crate::{Error, Result};
use defilade_core::{BitGrid, Cell, Size, Terrain, Tile};

/// A line that is not blank, without the white space at its end.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// From 1, as an editor shows it.
    pub number: usize,
    pub text: &'a str,
}

/// The lines that hold anything, whichever way they end.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let lines = text.lines().flat_map(|line| line.trim_end().split('\r'));
    (1..)
        .zip(lines)
        .map(|(number, text)| Line { number, text: text.trim_end() })
        .filter(|line| !line.text.is_empty())
}

/// The meaning of each character in one format.
pub(crate) struct Legend {
    pub tiles: &'static [(&'static str, Tile)],
    /// The same in words, for a message.
    pub help: &'static str,
}

impl Legend {
    fn table(&self) -> [Option<Tile>; 256] {
        let mut table = [None; 256];
        for (characters, tile) in self.tiles {
            characters.bytes().for_each(|byte| table[usize::from(byte)] = Some(*tile));
        }
        table
    }

    /// Fails at the first row with a character that means nothing, or a length other than `width`.
    /// `expected` says where the width comes from.
    pub(crate) fn check(&self, rows: &[Line], width: usize, expected: &str) -> Result<()> {
        let known = self.table().map(|tile| tile.is_some());
        for row in rows {
            if let Some(x) = row.text.bytes().position(|byte| !known[usize::from(byte)]) {
                let found = row.text[x..].chars().next().unwrap_or_default();
                let remedy = match found {
                    ' ' | '\t' | ',' | ';' => "write one character a cell, with nothing between",
                    '\0' | char::REPLACEMENT_CHARACTER => "save the file as UTF-8 text",
                    _ => "replace it",
                };
                let message = format!(
                    "{found:?} in column {} is not a cell; {remedy} ({})",
                    x + 1,
                    self.help
                );
                return Err(Error::at_line(row.number, message));
            }
            if row.text.len() != width {
                let message = format!(
                    "this row has {} cells, but {expected} {width}; make every row the same length",
                    row.text.len()
                );
                return Err(Error::at_line(row.number, message));
            }
        }
        Ok(())
    }

    /// The terrain of rows that have passed [`Legend::check`].
    pub(crate) fn terrain(&self, rows: &[Line], size: Size) -> Result<Terrain> {
        let tiles = self.table().map(Option::unwrap_or_default);
        let cells_where = |holds: fn(Tile) -> bool| {
            let holds = tiles.map(holds);
            BitGrid::from_fn(size, |cell| {
                holds[usize::from(rows[cell.y as usize].text.as_bytes()[cell.x as usize])]
            })
        };
        let mut terrain = Terrain::from_spaces(
            cells_where(|tile| tile.walkable),
            cells_where(|tile| tile.blocker_height == 0.0),
        )?;
        for &(characters, tile) in self.tiles {
            if tile.blocker_height > 0.0 && tile.blocker_height.is_finite() {
                for cell in characters.chars().flat_map(|character| find(rows, character)) {
                    terrain.set_tile(cell, tile)?;
                }
            }
        }
        Ok(terrain)
    }
}

/// The cells drawn with a character.
pub(crate) fn find<'a>(rows: &'a [Line], character: char) -> impl Iterator<Item = Cell> + 'a {
    (0..).zip(rows).flat_map(move |(y, row)| {
        row.text.match_indices(character).map(move |(x, _)| Cell::new(x as i32, y))
    })
}
