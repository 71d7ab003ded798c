//! The smallOnes as text, in the form that genpathmaps reads and writes.
//!
//! ```text
//! Image res:        2048 x 2048
//! Image tile res:   32 x 32
//! Total tiles:      1024
//! Set point - tile: 12x26:0 pt: 37x03
//! tile: 12x26:0 pt: 37x03   to 13x26:0 pt: 43x12
//! ```
//!
//! An area is named as `column x row : area`, and its point is in metres from the tile's corner. `P` after a point
//! flags a tile that had more than four areas, and `#` starts a comment. `Mark mystery tile: 12x26` sets byte 13 of
//! that tile's record to 16; other padding is not kept.

use crate::{Error, Result, characters::lines, file};
use defilade_core::{
    Cell,
    bf1942::{AreaId, SmallOnes, TILE_METRES},
};
use std::{fmt::Write, path::Path};

/// Where a record has its points, the flag on each of their bytes, and the "mystery" mark.
const POINTS: usize = 4;
const FLAG: u8 = 0x40;
const MARK: (usize, u8) = (13, 0x10);

/// The points, and then the links. Padding other than the "mystery" mark is left out.
pub fn small_ones_text(small_ones: &SmallOnes) -> String {
    let metres = small_ones.world_size();
    let tiles = small_ones.tiles().width();
    let mut text = format!(
        "Image res:        {metres} x {metres}\nImage tile res:   {tiles} x {tiles}\nTotal tiles:      {}\n",
        tiles * tiles
    );
    let record = |tile: Cell| {
        let is_inside = small_ones.tiles().contains(tile);
        if is_inside {
            small_ones.records()[tile.y as usize * tiles + tile.x as usize]
        } else {
            [0; 16]
        }
    };
    let describe = |AreaId { tile, number }| {
        let [x, z] = record(tile)[POINTS..].as_chunks().0[usize::from(number)];
        let (Cell { x: column, y: row }, flag) = (tile, if x & FLAG == 0 { ' ' } else { 'P' });
        format!("{column:02}x{row:02}:{number} pt: {:02}x{:02} {flag}", x & 63, z & 63)
    };
    let mut line = |line: String| _ = writeln!(text, "{}", line.trim_end());
    small_ones.points().for_each(|(area, _)| line(format!("Set point - tile: {}", describe(area))));
    for tile in small_ones.tiles().cells().filter(|&tile| record(tile)[MARK.0] == MARK.1) {
        line(format!("Mark mystery tile: {:02}x{:02}", tile.x, tile.y));
    }
    small_ones
        .links()
        .for_each(|[near, far]| line(format!("tile: {} to {}", describe(near), describe(far))));
    text
}

/// [`parse_small_ones_text`] of a file.
pub fn read_small_ones_text(path: impl AsRef<Path>) -> Result<SmallOnes> {
    super::read_with(path.as_ref(), parse_small_ones_text)
}

/// Reads the bytes of such a text. `#` starts a comment. A link's line gives its points only to areas
/// that have no line of their own.
pub fn parse_small_ones_text(bytes: &[u8]) -> Result<SmallOnes> {
    let text = file::text(bytes).to_ascii_lowercase();
    let mut small_ones = None::<SmallOnes>;
    let mut links = Vec::new();
    for line in lines(&text) {
        let code = line.text.split('#').next().unwrap_or_default();
        let (words, numbers) = tokens(code);
        let fault = |message: &dyn std::fmt::Display| Error::at_line(line.number, message);
        let words = Vec::from_iter(words.iter().map(String::as_str));
        let plain = Vec::from_iter(words.iter().copied().filter(|&word| word != "p"));
        let done = match (&plain[..], &numbers[..], &mut small_ones) {
            ([], [], _) => Ok(()),
            (["image", "res"], &[width, height], None) if width == height => {
                SmallOnes::new(width).map(|new| small_ones = Some(new)).map_err(Error::from)
            }
            (["image", "res"], ..) => Err(Error::new("give one square size, such as 2048 x 2048")),
            (["set", ..] | ["mark", ..] | ["tile", ..], _, None) => Err(Error::new(
                "the size is not known yet; begin with a line such as `Image res: 2048 x 2048`",
            )),
            // A title.
            (.., None) => Ok(()),
            (["image", "tile", "res"], &[x, z], Some(graph)) => {
                check_count([x, z], [graph.tiles().width(); 2])
            }
            (["total", "tiles"], &[count], Some(graph)) => {
                check_count([count], [graph.records().len()])
            }
            (["set", "point", "tile", "pt"], &[_, _, _, _, _], Some(graph)) => {
                set_point(graph, &numbers, words.contains(&"p"))
            }
            (["mark", "mystery", "tile"], &[column, row], Some(graph)) => {
                record_of(graph, column, row).map(|record| record[MARK.0] = MARK.1)
            }
            (["tile", "pt", "to", "pt"], [_, _, _, _, _, _, _, _, _, _], Some(_)) => {
                let flags = [words.get(2) == Some(&"p"), words.last() == Some(&"p")];
                links.push((line.number, numbers, flags));
                Ok(())
            }
            _ => Err(Error::new(
                "this is neither a point nor a link; write `Set point - tile: 06x10:0 pt: 44x44` or \
                 `tile: 06x10:0 pt: 44x44 to 07x10:0 pt: 12x40`",
            )),
        };
        done.map_err(|error| fault(&error))?;
    }
    let mut small_ones = small_ones.ok_or_else(|| {
        Error::new("this is not the text of a smallOnes file, which begins with a line such as `Image res: 2048 x 2048`")
    })?;
    for (line, numbers, flags) in links {
        add_link(&mut small_ones, &numbers, flags).map_err(|error| Error::at_line(line, error))?;
    }
    Ok(small_ones)
}

/// The words of a line other than the `x` between two numbers, and its numbers. A sign or a fraction
/// counts as a word, so that it matches no form.
fn tokens(line: &str) -> (Vec<String>, Vec<usize>) {
    let spelt = Vec::from_iter(line.split_whitespace().filter(|&word| word != "-")).join(" ");
    let spelt = spelt.replace(['-', '.'], " z ");
    let words = spelt
        .split(|letter: char| !letter.is_alphabetic())
        .filter(|word| !["", "x"].contains(word));
    let numbers =
        line.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty());
    (
        words.map(str::to_owned).collect(),
        numbers.map(|digits| digits.parse().unwrap_or(usize::MAX)).collect(),
    )
}

fn check_count<const N: usize>(given: [usize; N], expected: [usize; N]) -> Result<()> {
    let fault =
        || Error::new(format!("tiles are {TILE_METRES} m wide, so this should be {}", expected[0]));
    (given == expected).then_some(()).ok_or_else(fault)
}

fn area(numbers: &[usize]) -> AreaId {
    let [column, row] = [0, 1].map(|place| numbers[place].min(1 << 30) as i32);
    AreaId { tile: Cell::new(column, row), number: numbers[2].try_into().unwrap_or(u8::MAX) }
}

/// genpathmaps prints a flagged point with its flag, as 64 more.
fn set_point(small_ones: &mut SmallOnes, numbers: &[usize], is_flagged: bool) -> Result<()> {
    let raw = [numbers[3], numbers[4]].map(|at| u8::try_from(at).unwrap_or(u8::MAX));
    let has_raw_flag = raw.iter().all(|at| at & FLAG != 0);
    small_ones
        .set_point(area(numbers), raw.map(|at| if has_raw_flag { at & !FLAG } else { at }))?;
    if is_flagged || has_raw_flag {
        let record = record_of(small_ones, numbers[0], numbers[1])?;
        record[POINTS + 2 * numbers[2]..][..2].iter_mut().for_each(|byte| *byte |= FLAG);
    }
    Ok(())
}

fn add_link(small_ones: &mut SmallOnes, numbers: &[usize], flags: [bool; 2]) -> Result<()> {
    let ends = [&numbers[..5], &numbers[5..]];
    small_ones.add_link(ends.map(area))?;
    for (end, is_flagged) in ends.into_iter().zip(flags) {
        // A link to nothing, which faulty files have, shows 00x00 there.
        if small_ones.point(area(end)).is_none() && end[3..] != [0, 0] {
            set_point(small_ones, end, is_flagged)?;
        }
    }
    Ok(())
}

fn record_of(small_ones: &mut SmallOnes, column: usize, row: usize) -> Result<&mut [u8; 16]> {
    let across = small_ones.tiles().width();
    match column.max(row) < across {
        true => Ok(&mut small_ones.records_mut()[row * across + column]),
        false => Err(Error::new(format!(
            "there is no tile {column},{row}; they run from 0 to {}",
            across - 1
        ))),
    }
}
