//! A grid of numbers in CSV, as spreadsheets, NumPy and pandas save it.
//!
//! Titles, a header and an index column are left out. Whatever could be either those or data is
//! refused, since a row too many or too few shifts the whole level.
//!
//! Commas, semicolons, tabs, bars or spaces separate the numbers. Decimal commas, `True` and `False` are read. Lines
//! that start with `#` and a space, empty rows and empty outer columns are left out. These are refused, with their
//! line:
//!
//! - an empty or non-numeric cell, or a row of another length;
//! - `1,234` or `1.234`, where the mark could be for thousands;
//! - a first row or column that counts up by one beside heights, since it could be numbering or data.

use crate::{
    Error, Result,
    characters::{self, Line},
    file,
};
use csv::{ReaderBuilder, StringRecord, Trim};
use defilade_core::{Layer, Size};
use std::{mem::replace, ops::Range};

/// The largest grid may have a header and an index as well.
const MAX_FIELDS: usize = Size::MAX_SIDE + 1;
/// Ample for a row of the largest grid.
const MAX_LINE_BYTES: usize = 64 * MAX_FIELDS;

pub(crate) fn parse(text: &str) -> Result<Layer> {
    let lines = characters::lines(text).filter(|line| !line.text.starts_with("# "));
    let rows = lines.clone().filter(|line| line.text.contains(char::is_alphanumeric));
    let (mut rows_left, last) = rows.fold((0, ""), |(count, _), line| (count + 1, line.text));
    let separator = separator(last.trim());
    let mut table = Table::default();
    for line in lines {
        defilade_core::Cancel::check_here();
        let was_empty = table.values.is_empty();
        let record = split(line, separator)?;
        let fields = fields(&record, separator);
        table.add(line.number, &fields).map_err(|message| Error::at_line(line.number, message))?;
        if was_empty && !table.values.is_empty() {
            table.make_room(rows_left, text.len())?;
        }
        rows_left -= usize::from(line.text.contains(char::is_alphanumeric));
    }
    table.into_layer()
}

/// From the last row, which no title can confuse. A comma comes late, as it may be a decimal one.
pub(crate) fn separator(last: &str) -> u8 {
    b";\t|, ".iter().copied().find(|&mark| last.contains(char::from(mark))).unwrap_or(b',')
}

pub(crate) fn split(line: Line, separator: u8) -> Result<StringRecord> {
    if line.text.len() > MAX_LINE_BYTES {
        return Err(Error::at_line(line.number, too_large()));
    }
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).delimiter(separator).trim(Trim::All);
    let record = builder.from_reader(line.text.as_bytes()).into_records().next().transpose();
    Ok(record.map_err(|error| Error::at_line(line.number, error))?.unwrap_or_default())
}

/// In columns lined up with spaces, an empty field is only more space.
pub(crate) fn fields(record: &StringRecord, separator: u8) -> Vec<&str> {
    record.iter().filter(|field| separator != b' ' || !field.is_empty()).collect()
}

/// The start of the message for a field that is no number. Columns count from 1.
pub(crate) fn no_number(column: usize, field: &str) -> String {
    match field {
        "" => format!("column {column} is empty"),
        _ => format!("column {column} is {:?}", String::from_iter(field.chars().take(20))),
    }
}

fn too_large() -> String {
    format!("a grid may have {0} rows of {0} numbers at most; crop it", Size::MAX_SIDE)
}

#[derive(Default)]
struct Table {
    /// Row by row, with the index if there is one.
    values: Vec<f32>,
    /// The columns that the first row fills.
    columns: Range<usize>,
    first_line: usize,
    /// The columns that the last line above the numbers fills.
    header: Option<Range<usize>>,
    /// The first number like `1,234`, and its line.
    doubtful_comma: Option<(usize, String)>,
    /// The first number like `1.234`, which is doubtful only beside decimal commas.
    doubtful_point: Option<(usize, String)>,
    has_decimal_commas: bool,
}

impl Table {
    /// Once the first row is in, the size is known, and too large a grid is refused unread.
    fn make_room(&mut self, rows: usize, bytes: usize) -> Result<()> {
        if rows > Size::MAX_SIDE + usize::from(counts_up(&self.values, 1)) {
            let message = format!("{rows} rows start here, but {}", too_large());
            return Err(Error::at_line(self.first_line, message));
        }
        let count = (rows * self.columns.len()).min(bytes / 2);
        self.values.try_reserve_exact(count).map_err(|_| file::out_of_memory())
    }

    /// The column beyond the widest grid must number the rows.
    fn is_too_wide(&self) -> bool {
        let mut firsts = self.values.iter().step_by(self.columns.len()).skip(1);
        self.columns.len() > Size::MAX_SIDE
            && firsts.next().zip(firsts.next()).is_some_and(|(&a, &b)| b != a + 1.0)
    }

    fn add(&mut self, line: usize, fields: &[&str]) -> Result<(), String> {
        let Some(first) = fields.iter().position(|field| !field.is_empty()) else { return Ok(()) };
        let columns =
            first..fields.iter().rposition(|field| !field.is_empty()).unwrap_or(first) + 1;
        let filled = &fields[columns.clone()];
        if self.values.is_empty() {
            if is_heading(filled) {
                self.header = Some(columns);
                return Ok(());
            }
            let has_more_names =
                |header: &Range<usize>| header.len() > 2 && header.end > columns.end;
            if self.header.as_ref().is_some_and(has_more_names) {
                let column = columns.end + 1;
                return Err(format!(
                    "column {column} has a heading but no number; fill or remove it"
                ));
            }
            (self.columns, self.first_line) = (columns.clone(), line);
        } else if self.is_below_column_numbers(&columns) {
            self.values.clear();
            self.header = Some(replace(&mut self.columns, columns.clone()));
            self.first_line = line;
        }
        if filled.len() > MAX_FIELDS || self.is_too_wide() {
            return Err(too_large());
        }
        for (column, field) in (first + 1..).zip(filled) {
            let value = number(field).filter(|value| value.is_finite()).ok_or_else(|| {
                format!(
                    "{}; give a number in every cell, and nothing below the grid",
                    no_number(column, field)
                )
            })?;
            self.note_marks(line, field);
            self.values.push(value);
        }
        if columns == self.columns {
            return Ok(());
        }
        Err(format!(
            "this row fills columns {} to {}, but line {} fills {} to {}; give a number in every cell",
            columns.start + 1,
            columns.end,
            self.first_line,
            self.columns.start + 1,
            self.columns.end
        ))
    }

    /// Whether the only row so far is a header as pandas writes it: `,0,1,2`.
    fn is_below_column_numbers(&self, columns: &Range<usize>) -> bool {
        self.values.len() == self.columns.len()
            && self.columns == (columns.start + 1..columns.end)
            && counts_up(&self.values, 1)
    }

    fn note_marks(&mut self, line: usize, field: &str) {
        let Some((whole, rest)) = field.trim_start_matches('-').split_once([',', '.']) else {
            return;
        };
        let has_comma = field.contains(',');
        if rest.len() == 3 && whole.len() <= 3 && !whole.starts_with('0') {
            let first = if has_comma { &mut self.doubtful_comma } else { &mut self.doubtful_point };
            first.get_or_insert_with(|| (line, field.to_owned()));
        } else {
            self.has_decimal_commas |= has_comma;
        }
    }

    fn into_layer(self) -> Result<Layer> {
        if self.values.is_empty() {
            return Err(Error::new(
                "this file has no row of numbers; separate them with commas, semicolons or tabs",
            ));
        }
        let doubtful =
            if self.has_decimal_commas { &self.doubtful_point } else { &self.doubtful_comma };
        if let Some((line, field)) = doubtful {
            let message = format!(
                "the mark in {field} may be for decimals or thousands; save with decimal points and \
                 no thousands separators"
            );
            return Err(Error::at_line(*line, message));
        }
        let [left, top] = self.numbering()?.map(usize::from);
        let width = self.columns.len();
        let size = Size::new(width - left, self.values.len() / width - top)?;
        let mut places = 0..;
        let mut values = self.values;
        values.retain(|_| places.next().is_some_and(|at| at / width >= top && at % width >= left));
        Ok(Layer::from_vec(size, values)?)
    }

    /// Whether the first column only numbers the rows, and the first row the columns.
    fn numbering(&self) -> Result<[bool; 2]> {
        let rows = self.values.chunks(self.columns.len());
        let first_column = Vec::from_iter(rows.clone().map(|row| row[0]));
        if let Some(header) = &self.header {
            // pandas leaves the corner above its index empty.
            let has_corner =
                header.start == self.columns.start + 1 && header.end == self.columns.end;
            if has_corner && !counts_up(&first_column, 1) {
                let message = "the first column has no heading, but does not number the rows; \
                    remove it or the header";
                return Err(Error::at_line(self.first_line, message));
            }
            if has_corner {
                return Ok([true, false]);
            }
        }
        let first_row = &self.values[..self.columns.len()];
        let left = counts_up(&first_column, 3);
        let top = self.header.is_none() && counts_up(first_row, 3);
        if !left && !top {
            return Ok([false; 2]);
        }
        // Beside a mask, a count cannot be data. Beside heights it can be a ramp.
        let mut rest = rows.skip(usize::from(top)).flat_map(|row| &row[usize::from(left)..]);
        let mut marks = rest.clone().filter(|&&value| value != 0.0);
        let mark = marks.next();
        if rest.next().is_some() && marks.all(|value| Some(value) == mark) {
            return Ok([left, top]);
        }
        let message = format!(
            "the first {} counts up by one, so it may be numbering or data; remove it, or if it is \
             data save the grid as .npy",
            if top { "row" } else { "column" }
        );
        Err(Error::at_line(self.first_line, message))
    }
}

/// A title, names of columns, or their numbers after a name for the index.
fn is_heading(filled: &[&str]) -> bool {
    let numbers = Vec::from_iter(filled.iter().filter_map(|field| number(field)));
    let has_named_corner = number(filled[0]).is_none() && numbers.len() + 1 == filled.len();
    // A row of one sign, such as `x,x,x`, is a row of the grid that must be reported.
    let is_varied = filled.len() == 1 || filled.iter().any(|field| *field != filled[0]);
    numbers.is_empty() && is_varied || has_named_corner && counts_up(&numbers, 3)
}

/// Whether at least this many numbers run from 0 or 1 in steps of 1.
fn counts_up(numbers: &[f32], at_least: usize) -> bool {
    numbers.len() >= at_least
        && (numbers[0] == 0.0 || numbers[0] == 1.0)
        && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
}

fn number(field: &str) -> Option<f32> {
    field.parse().ok().or_else(|| match field.to_lowercase().as_str() {
        "true" => Some(1.0),
        "false" => Some(0.0),
        other => other.replace(',', ".").replace('\u{2212}', "-").parse().ok(),
    })
}
