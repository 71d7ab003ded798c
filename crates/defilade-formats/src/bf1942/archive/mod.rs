//! The game's `.rfa` archives.
//!
//! Only the table is read at first, since a mod's archives hold hundreds of megabytes of textures.
//!
//! # Layout
//!
//! Numbers are little-endian `u32`. What is marked † is known only from the source of Ahrkylien's
//! `BF1942-Extraction-Readout-Scripts` and `BF1942-Blender-add-on`.
//!
//! | part | holds |
//! |---|---|
//! | start | perhaps `Refractor2 FlatArchive 1.1` and two spaces; the table's offset; 1 if the entries are packed |
//! | head† | 143 free bytes, one more, and their sum added to a number for the game or an expansion |
//! | packed entry† | a count of segments; for each its stored size, size and offset; then their LZO1X data |
//! | table | a count; for each entry a counted name, its stored size, size and offset, and 12 unexplained bytes |
//!
//! A segment is 32 KiB when unpacked†. Later patches override earlier archives†.
//!
//! A rewrite keeps the head, those 12 bytes, what follows the table, and the order and spelling of the entries. Space
//! between entries is dropped. `defilade bf1942 unpack` keeps all that in `DIR.defilade`, for `pack` to put back.

mod bundle;
mod layout;
mod names;

pub use bundle::{Bundle, PackedFile, is_archive};
pub use layout::Layout;

use super::bytes::Reader;
use crate::{Error, Result, file};
use defilade_core::require_memory;
use encoding_rs::WINDOWS_1252;
use std::{
    fmt,
    io::{Cursor, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

const SIGNATURE: &[u8] = b"Refractor2 FlatArchive 1.1  ";
/// The most that an archive may unpack to. Its offsets could not hold more if it were not packed.
const MAX_BYTES: u64 = 4 << 30;
/// Far more than the table of any real archive.
const MAX_TABLE_BYTES: u64 = 64 << 20;
/// An archive up to this size, such as a patch, is read whole and closed. Windows cannot replace a file that is open.
const MAX_WHOLE_BYTES: u64 = 16 << 20;
/// A byte of LZO1X stands for at most 255 of a run.
const MAX_RATIO: u64 = 256;
/// An entry with no name, and a segment's three numbers.
const ENTRY_BYTES: usize = 28;
const SEGMENT_BYTES: usize = 12;

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

/// One `.rfa` file.
pub struct Archive {
    path: PathBuf,
    source: Mutex<Box<dyn Source>>,
    frame: Frame,
    entries: Vec<Entry>,
}

/// All that is round the entries and their table.
#[derive(Clone, Debug)]
struct Frame {
    has_signature: bool,
    is_packed: bool,
    /// Between the two numbers at the start and the first entry's data.
    head: Vec<u8>,
    /// After the table.
    tail: Vec<u8>,
}

#[derive(Clone, Debug)]
struct Entry {
    /// As it is spelled in the table.
    name: String,
    stored_len: u32,
    len: u32,
    offset: u32,
    /// Their meaning is not known.
    extra: [u8; 12],
}

impl Archive {
    /// Reads the table. Fails if it is damaged, or if the sizes in it cannot be true.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let open = || {
            let file = file::open(path)?;
            match file::len(&file)? <= MAX_WHOLE_BYTES {
                true => Self::from_source(Box::new(Cursor::new(file::read(file)?)), path),
                false => Self::from_source(Box::new(file), path),
            }
        };
        open().map_err(|error| error.in_file(path))
    }

    /// The same from its bytes.
    pub fn parse(bytes: Vec<u8>) -> Result<Self> {
        Self::from_source(Box::new(Cursor::new(bytes)), Path::new("archive"))
    }

    fn from_source(mut source: Box<dyn Source>, path: &Path) -> Result<Self> {
        let len = source.seek(SeekFrom::End(0)).map_err(file::unreadable)?;
        let start = read_range(&mut source, 0, len.min(SIGNATURE.len() as u64 + 8))?;
        let has_signature = start.starts_with(SIGNATURE);
        let numbers_at = if has_signature { SIGNATURE.len() } else { 0 };
        let mut numbers = Reader::new(&start[numbers_at..]);
        let head_at = numbers_at as u64 + 8;
        let (Ok(table_at), Ok(packing @ (0 | 1))) = (numbers.u32().map(u64::from), numbers.u32())
        else {
            return Err(Error::new(
                "this is not an archive of Battlefield 1942; give an .rfa file",
            ));
        };
        if !(head_at..len).contains(&table_at) || len - table_at > MAX_TABLE_BYTES {
            return Err(damaged(format!("its table is said to be at byte {table_at} of {len}")));
        }
        let table = read_range(&mut source, table_at, len - table_at)?;
        let mut table = Reader::new(&table);
        let entries =
            read_table(&mut table).map_err(|error| damaged(format!("in its table, {error}")))?;
        let is_packed = packing == 1;
        check_sizes(&entries, is_packed, head_at..table_at)?;

        let offsets = entries.iter().filter(|entry| entry.stored_len > 0).map(|entry| entry.offset);
        let data_at = offsets.min().map_or(table_at, u64::from);
        let head = read_range(&mut source, head_at, data_at - head_at)?;
        let frame = Frame { has_signature, is_packed, head, tail: table.rest().to_vec() };
        Ok(Self { path: path.to_owned(), source: Mutex::new(source), frame, entries })
    }

    fn read(&self, entry: &Entry) -> Result<Vec<u8>> {
        let mut source = self.source.lock().unwrap_or_else(PoisonError::into_inner);
        let stored = read_range(&mut source, entry.offset.into(), entry.stored_len.into())?;
        if !self.frame.is_packed || entry.len == 0 {
            return Ok(if entry.len == 0 { Vec::new() } else { stored });
        }
        require_memory("unpacking this file", entry.len as usize)?;
        unpack(&stored, entry.len as usize).map_err(damaged)
    }
}

impl fmt::Debug for Archive {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Archive").field("path", &self.path).finish_non_exhaustive()
    }
}

fn damaged(cause: impl fmt::Display) -> Error {
    Error::new(format!("this archive is truncated or damaged: {cause}; copy or download it again"))
}

fn read_range(source: &mut Box<dyn Source>, start: u64, len: u64) -> Result<Vec<u8>> {
    require_memory("reading this archive", len as usize)?;
    let mut bytes = vec![0; len as usize];
    source.seek(SeekFrom::Start(start)).map_err(file::unreadable)?;
    source.read_exact(&mut bytes).map_err(file::unreadable)?;
    Ok(bytes)
}

fn read_table(table: &mut Reader) -> Result<Vec<Entry>> {
    let count = table.count(ENTRY_BYTES)?;
    let read_entry = |_| {
        let name = WINDOWS_1252.decode_without_bom_handling(table.counted(1)?).0.into_owned();
        Ok(Entry {
            name,
            stored_len: table.u32()?,
            len: table.u32()?,
            offset: table.u32()?,
            extra: table.array()?,
        })
    };
    (0..count).map(read_entry).collect()
}

fn check_sizes(entries: &[Entry], is_packed: bool, data: std::ops::Range<u64>) -> Result<()> {
    for Entry { name, stored_len, len, offset, .. } in entries {
        let [stored_len, len, offset] = [*stored_len, *len, *offset].map(u64::from);
        if stored_len > 0 && (offset < data.start || offset + stored_len > data.end) {
            return Err(damaged(format!("{name:?} lies outside its data")));
        }
        let is_possible = if is_packed { len <= MAX_RATIO * stored_len } else { len == stored_len };
        if !is_possible {
            return Err(damaged(format!(
                "{name:?} cannot have {len} bytes in the {stored_len} that are stored"
            )));
        }
    }
    // Entries may share their data, so each can be possible and their sum absurd.
    let total: u64 = entries.iter().map(|entry| u64::from(entry.len)).sum();
    if total > MAX_BYTES {
        return Err(Error::new(format!(
            "this archive would unpack to {total} bytes, over the limit of 4 GiB; it is damaged, so copy or download it again"
        )));
    }
    match total > MAX_RATIO * data.end {
        true => Err(damaged(format!("its files cannot have {total} bytes in all"))),
        false => Ok(()),
    }
}

fn unpack(stored: &[u8], len: usize) -> Result<Vec<u8>> {
    let mut reader = Reader::new(stored);
    let count = reader.count(SEGMENT_BYTES)?;
    let read_segment =
        |_| Ok([reader.u32()?, reader.u32()?, reader.u32()?].map(|number| number as usize));
    let segments = (0..count).map(read_segment).collect::<Result<Vec<_>>>()?;
    let total: u64 = segments.iter().map(|&[_, len, _]| len as u64).sum();
    if total != len as u64 {
        return Err(Error::new(format!(
            "the parts of this file have {total} bytes, and not {len}"
        )));
    }
    let mut bytes = vec![0; len];
    let mut done = 0;
    for [stored_len, len, offset] in segments.into_iter().filter(|&[_, len, _]| len > 0) {
        let packed = reader.rest().get(offset..).and_then(|rest| rest.get(..stored_len));
        let part = &mut bytes[done..done + len];
        if packed.and_then(|packed| lzokay::decompress::decompress(packed, part).ok()) != Some(len)
        {
            return Err(Error::new(format!(
                "this file cannot be unpacked from its byte {done} on"
            )));
        }
        done += len;
    }
    Ok(bytes)
}
