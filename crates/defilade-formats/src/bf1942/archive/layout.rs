//! Writes an archive, with the bytes of an older one whose meaning is not known.

use super::{Archive, Entry, Frame, SEGMENT_BYTES, SIGNATURE, names};
use crate::{Error, Result};
use encoding_rs::WINDOWS_1252;
use lzokay::compress::{Dict, compress_with_dict};
use std::{
    collections::BTreeMap,
    io::{self, Seek, SeekFrom, Write},
    sync::Arc,
};

/// The bytes that are packed at a time, as in the game's own archives.
const SEGMENT_LEN: usize = 1 << 15;
/// A head is free text, a zero, and the text's sum added to a number for the game or one of its expansions.
const HEAD_TEXT_LEN: usize = 143;
const BASE_GAME: u32 = 0x4812_8321;

/// All of an archive but the content of its files.
#[derive(Clone, Debug)]
pub struct Layout {
    frame: Frame,
    known: BTreeMap<String, Known>,
}

#[derive(Clone, Debug)]
struct Known {
    entry: Entry,
    /// Its place among the entries, and that of its data. Each begins with the archive that first had it.
    table_order: [usize; 2],
    data_order: [usize; 2],
}

impl Default for Layout {
    /// Packed, and for the game without its expansions.
    fn default() -> Self {
        let mut head = b"Packed by Defilade".to_vec();
        head.resize(HEAD_TEXT_LEN + 1, 0);
        let sum: u32 = head.iter().copied().map(u32::from).sum();
        head.extend((BASE_GAME + sum).to_le_bytes());
        let frame = Frame { has_signature: false, is_packed: true, head, tail: vec![0; 4] };
        Self { frame, known: BTreeMap::new() }
    }
}

impl Layout {
    pub(super) fn of(archives: &[Arc<Archive>]) -> Self {
        let Some(lowest) = archives.first() else { return Self::default() };
        let mut known = BTreeMap::new();
        for (layer, archive) in archives.iter().enumerate() {
            for (place, entry) in archive.entries.iter().enumerate() {
                let first = Known {
                    entry: entry.clone(),
                    table_order: [layer, place],
                    data_order: [layer, entry.offset as usize],
                };
                known.entry(names::key(&entry.name)).or_insert(first).entry = entry.clone();
            }
        }
        Self { frame: lowest.frame.clone(), known }
    }

    /// Whether it had a file of this name.
    pub fn has(&self, name: &str) -> bool {
        self.known.contains_key(&names::key(name))
    }

    /// Writes an archive of the named files. `content` gives the bytes for a place in `files`. Fails if a
    /// name is not one that the game could have, or the archive would pass 4 GiB.
    pub fn write(
        &self,
        mut out: impl Write + Seek,
        files: &[String],
        mut content: impl FnMut(usize) -> Result<Vec<u8>>,
    ) -> Result<()> {
        let mut plan = self.plan(files)?;
        let Frame { has_signature, is_packed, head, tail } = &self.frame;
        let signature = if *has_signature { SIGNATURE } else { &[] };
        let start = [signature, &[0; 4], &u32::from(*is_packed).to_le_bytes(), head].concat();
        out.write_all(&start).map_err(unwritable)?;
        let mut position = start.len() as u64;
        let mut dictionary = Dict::new();

        plan.sort_by_key(|(_, file)| (file.data_order, file.table_order));
        for (place, Known { entry, .. }) in &mut plan {
            let bytes = content(*place)?;
            entry.len = narrow(bytes.len() as u64)?;
            let stored = if *is_packed { pack(&bytes, &mut dictionary)? } else { bytes };
            entry.offset = narrow(position)?;
            entry.stored_len = narrow(stored.len() as u64)?;
            position += stored.len() as u64;
            out.write_all(&stored).map_err(unwritable)?;
        }

        plan.sort_by_key(|(_, file)| file.table_order);
        let mut table = (plan.len() as u32).to_le_bytes().to_vec();
        for (_, Known { entry, .. }) in &plan {
            let name = WINDOWS_1252.encode(&entry.name).0;
            table.extend((name.len() as u32).to_le_bytes());
            table.extend(&*name);
            table.extend(
                [entry.stored_len, entry.len, entry.offset].map(u32::to_le_bytes).as_flattened(),
            );
            table.extend(entry.extra);
        }
        table.extend(tail);
        let table_at = narrow(position)?;
        out.write_all(&table).map_err(unwritable)?;
        out.seek(SeekFrom::Start(signature.len() as u64)).map_err(unwritable)?;
        out.write_all(&table_at.to_le_bytes()).map_err(unwritable)
    }

    /// An archive in which each file is one byte, and whose layout is this one.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let entries = self.known.values().map(|known| &known.entry.name);
        let files = Vec::from_iter(entries.filter(|name| !name.ends_with(['/', '\\'])).cloned());
        let mut bytes = io::Cursor::new(Vec::new());
        self.write(&mut bytes, &files, |_| Ok(vec![0]))?;
        Ok(bytes.into_inner())
    }

    /// Each file's place and entry. New ones follow the known ones.
    fn plan(&self, files: &[String]) -> Result<Vec<(usize, Known)>> {
        let mut seen = BTreeMap::new();
        let plan_one = |(place, name): (usize, &String)| {
            let refuse =
                |cause: &str| Error::new(format!("{name:?} cannot be packed: {cause}; rename it"));
            if let Some(danger) = names::danger(name) {
                return Err(refuse(danger));
            }
            if WINDOWS_1252.encode(name).2 {
                return Err(refuse("the game's names have only the letters of Western Europe"));
            }
            let key = names::key(name);
            if let Some(twin) = seen.insert(key.clone(), name.clone()) {
                return Err(refuse(&format!("the game takes {twin:?} for the same file")));
            }
            let new = || Known {
                entry: Entry {
                    name: name.clone(),
                    stored_len: 0,
                    len: 0,
                    offset: 0,
                    extra: [0; 12],
                },
                table_order: [usize::MAX, place],
                data_order: [usize::MAX, place],
            };
            Ok((place, self.known.get(&key).cloned().unwrap_or_else(new)))
        };
        files.iter().enumerate().map(plan_one).collect()
    }
}

fn pack(bytes: &[u8], dictionary: &mut Dict) -> Result<Vec<u8>> {
    let segments = bytes.chunks(SEGMENT_LEN);
    let mut list = Vec::with_capacity(4 + SEGMENT_BYTES * segments.len());
    list.extend((segments.len() as u32).to_le_bytes());
    let mut data = Vec::new();
    for segment in segments {
        let packed = compress_with_dict(segment, dictionary)
            .map_err(|error| Error::new(format!("cannot pack a file: {error:?}")))?;
        let numbers = [packed.len(), segment.len(), data.len()];
        list.extend(numbers.map(|number| (number as u32).to_le_bytes()).as_flattened());
        data.extend(packed);
    }
    list.extend(data);
    Ok(list)
}

fn narrow(bytes: u64) -> Result<u32> {
    bytes.try_into().map_err(|_| Error::new("an archive holds at most 4 GiB; pack fewer files"))
}

fn unwritable(error: io::Error) -> Error {
    Error::new(error)
}
