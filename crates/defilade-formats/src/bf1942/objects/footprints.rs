//! The modder's table of rectangles, which stand in for objects that have no mesh.
//!
//! `docs/bf1942-objects.md` gives the columns. Commas, semicolons or tabs may part them, and names match in any letter
//! case. `count` is how many objects there were when the row was added, and is never read. A row with no size leaves
//! its object out. An offset is at most 50 m.
//!
//! A footprint blocks at every height, unless its object is over 30 m above the ground. A mesh wins over a footprint.

use crate::{
    Error, Result,
    bf1942::{Vehicle, read_with},
    file,
};
use csv::{ReaderBuilder, StringRecord, Terminator, Trim, WriterBuilder};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use std::{collections::BTreeMap, path::Path};
use wildmatch::WildMatch;

const NEW_TABLE: &str = "name,count,width,length,offset_x,offset_z,blocks\r\n";
const SEPARATORS: [u8; 4] = *b",;\t|";
/// In metres. It bounds the work on one object.
const LARGEST: f64 = 1000.0;
/// A larger offset is a position in the world, typed by mistake.
const FURTHEST: f64 = 50.0;
/// A title this much like one of the table's own is a slip.
const ALIKE: f64 = 0.7;
/// A spreadsheet takes a cell that starts so for a formula, unless an apostrophe comes first.
const FORMULA_STARTS: [char; 5] = ['=', '+', '-', '@', '\''];

/// A rectangle in an object's own axes, which turns with it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Footprint {
    /// Along x and z, in metres. With a 0, the object blocks nothing.
    pub size: [f64; 2],
    /// Its middle, from the object's position.
    pub centre: [f64; 2],
    /// The vehicle types that it blocks. With none, it blocks all.
    pub vehicles: Vec<String>,
}

impl Footprint {
    /// Whether it is in a vehicle's way.
    pub fn blocks(&self, vehicle: &Vehicle) -> bool {
        let is_named = |name: &String| {
            vehicle.is_called(name)
                || name.eq_ignore_ascii_case("Infantry") && vehicle.map.is_on_foot()
        };
        self.has_area() && (self.vehicles.is_empty() || self.vehicles.iter().any(is_named))
    }

    pub(super) fn has_area(&self) -> bool {
        !self.size.contains(&0.0)
    }
}

/// A table with a row for each name of an object, as a spreadsheet saves it.
#[derive(Clone, Debug)]
pub struct Footprints {
    /// By the lower-case name. None if the row has no size yet.
    rows: BTreeMap<String, Option<Footprint>>,
    /// The rows whose names have `*` or `?`, in their order.
    patterns: Vec<(WildMatch, Footprint)>,
    header: Header,
    bytes: Vec<u8>,
}

#[derive(Clone, Debug)]
struct Header {
    separator: u8,
    /// In lower case, and without any unit.
    titles: Vec<String>,
    /// The rows above it.
    row: usize,
}

impl Default for Footprints {
    fn default() -> Self {
        Self::parse(NEW_TABLE.as_bytes()).expect("it has a header")
    }
}

impl Footprints {
    /// Fails if there is no header, or a cell cannot be read.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        read_with(path.as_ref(), Self::parse)
    }

    /// The same from its bytes.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text = file::text(bytes);
        let header = Header::find(&text)?;
        header.check_titles()?;
        let mut table =
            Self { rows: BTreeMap::new(), patterns: Vec::new(), header, bytes: bytes.to_vec() };
        for (line, record) in records(&text, table.header.separator).skip(table.header.row + 1) {
            table.add(&record).map_err(|fault| Error::at_line(line, fault))?;
        }
        Ok(table)
    }

    /// The footprint in the row of this name, or else of the first pattern that matches it.
    pub fn get(&self, name: &str) -> Option<&Footprint> {
        let name = name.to_lowercase();
        let by_pattern = || self.patterns.iter().find(|(pattern, _)| pattern.matches(&name));
        self.rows
            .get(&name)
            .and_then(Option::as_ref)
            .or_else(|| by_pattern().map(|(_, footprint)| footprint))
    }

    /// The vehicle types that its rows name.
    pub fn vehicle_names(&self) -> impl Iterator<Item = &str> {
        self.rows.values().flatten().flat_map(|footprint| &footprint.vehicles).map(String::as_str)
    }

    /// The file as it was, and after it an empty row for each name and count that it lacks. None if it lacks none.
    pub fn with_rows_for(&self, unknown: &[(String, usize)]) -> Option<Vec<u8>> {
        let text = file::text(&self.bytes);
        let ending = if text.contains("\r\n") { Terminator::CRLF } else { Terminator::Any(b'\n') };
        let mut rows = WriterBuilder::new()
            .delimiter(self.header.separator)
            .terminator(ending)
            .from_writer(Vec::new());
        let mut new = unknown
            .iter()
            .filter(|(name, _)| !self.rows.contains_key(&name.to_lowercase()))
            .peekable();
        new.peek()?;
        for (name, count) in new {
            let cell = |title: &String| match title.as_str() {
                "name" if name.starts_with(FORMULA_STARTS) => format!("'{name}"),
                "name" => name.clone(),
                "count" => count.to_string(),
                _ => String::new(),
            };
            rows.write_record(self.header.titles.iter().map(cell)).ok()?;
        }
        let break_first = if text.ends_with(['\r', '\n']) { "" } else { "\r\n" };
        let added = format!("{break_first}{}", String::from_utf8_lossy(&rows.into_inner().ok()?));
        let added = match Encoding::for_bom(&self.bytes).map(|(encoding, _)| encoding) {
            Some(encoding) if encoding == UTF_16LE => {
                added.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            Some(encoding) if encoding == UTF_16BE => {
                added.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            _ => added.into_bytes(),
        };
        Some([&self.bytes[..], &added].concat())
    }

    fn add(&mut self, record: &StringRecord) -> Result<(), String> {
        let name = self.header.cell(record, "name").unwrap_or_default();
        let name = name.strip_prefix('\'').unwrap_or(name).to_lowercase();
        if name.is_empty() || name.starts_with('#') {
            return Ok(());
        }
        let footprint =
            self.header.footprint(record).map_err(|fault| format!("{name}: {fault}"))?;
        let row = self.rows.entry(name.clone()).or_default();
        let Some(footprint) = footprint else { return Ok(()) };
        if row.get_or_insert(footprint.clone()) != &footprint {
            return Err(format!(
                "an earlier row gives {name} another footprint; delete one of them"
            ));
        }
        if name.contains(['*', '?']) {
            self.patterns.push((WildMatch::new(&name), footprint));
        }
        Ok(())
    }
}

impl Header {
    /// The first row that has the titles under any separator. What is above it is taken for a heading.
    fn find(text: &str) -> Result<Self> {
        let title =
            |cell: &str| cell.split([' ', '(', '[']).next().unwrap_or_default().to_lowercase();
        let under = |separator| {
            records(text, separator).enumerate().find_map(|(row, (_, record))| {
                let titles = Vec::from_iter(record.iter().map(title));
                let has = |wanted| titles.iter().any(|title| title == wanted);
                (has("name") && has("width")).then_some(Self { separator, titles, row })
            })
        };
        SEPARATORS.into_iter().filter_map(under).min_by_key(|header| header.row).ok_or_else(|| {
            Error::new(format!(
                "this table of footprints has no header; save it as CSV, with the row {}",
                NEW_TABLE.trim_end()
            ))
        })
    }

    /// Other columns are the modder's notes.
    fn check_titles(&self) -> Result<()> {
        let lacking = NEW_TABLE
            .trim_end()
            .split(',')
            .filter(|own| !self.titles.iter().any(|title| title == own));
        for own in lacking {
            let is_slip = |title: &&String| {
                let is_known = NEW_TABLE.trim_end().split(',').any(|other| other == *title);
                let is_short_for_it = own.strip_prefix("offset_") == Some(title);
                !is_known
                    && (is_short_for_it
                        || strsim::normalized_damerau_levenshtein(title, own) >= ALIKE)
            };
            if let Some(title) = self.titles.iter().find(is_slip) {
                return Err(Error::new(format!("there is no column {title:?}; name it {own}")));
            }
        }
        Ok(())
    }

    /// None if it is empty.
    fn cell<'a>(&self, record: &'a StringRecord, title: &str) -> Option<&'a str> {
        record
            .get(self.titles.iter().position(|other| other == title)?)
            .filter(|cell| !cell.is_empty())
    }

    fn footprint(&self, record: &StringRecord) -> Result<Option<Footprint>, String> {
        // A decimal comma moves numbers on into the offsets, and the empty cells out of the row.
        let has_moved = record.len() > self.titles.len() && self.cell(record, "offset_x").is_some();
        if has_moved || record.iter().skip(self.titles.len()).any(|cell| !cell.is_empty()) {
            return Err(
                "this row has more cells than the header; write a decimal as 2.5".to_owned()
            );
        }
        let metres = |title: &str, [least, most]: [f64; 2]| {
            let Some(cell) = self.cell(record, title) else { return Ok(None) };
            let number = cell.trim_end_matches(['m', ' ']).replace(',', ".").parse().ok();
            let number = number.filter(|number| (least..=most).contains(number));
            number
                .map(Some)
                .ok_or(format!("its {title} is {cell:?}; write metres, from {least} to {most}"))
        };
        let [width, length] = ["width", "length"].map(|title| metres(title, [0.0, LARGEST]));
        let [width, length] = [width?, length?];
        let [x, z] = ["offset_x", "offset_z"].map(|title| metres(title, [-FURTHEST, FURTHEST]));
        let centre = [x?, z?].map(Option::unwrap_or_default);
        let names = self.cell(record, "blocks").unwrap_or_default().split([' ', ',', ';', '+']);
        let names = names.filter(|name| !name.is_empty() && !name.eq_ignore_ascii_case("all"));
        Ok(width.or(length).map(|side| Footprint {
            size: [side, length.unwrap_or(side)],
            centre,
            vehicles: names.map(str::to_owned).collect(),
        }))
    }
}

/// Each with the line that it starts on, from 1.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (usize, StringRecord)> + '_ {
    let mut builder = ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator).trim(Trim::All);
    // A record's own position is that of any empty lines before it.
    let mut counted = 0;
    let mut line = 1;
    builder.from_reader(text.as_bytes()).into_records().flatten().map(move |record| {
        let before = record.position().map_or(counted, |position| position.byte() as usize);
        let rest = &text.as_bytes()[before..];
        let start = before + rest.iter().take_while(|byte| b"\r\n".contains(byte)).count();
        line += text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count();
        counted = start;
        (line, record)
    })
}
