//! The frame of a baked file: a signature, a version, and tagged sections with checksums.

use super::damaged;
use crate::{Error, Result};
use serde::{Deserialize, Serialize, Serializer};
use std::io::{self, BufWriter, Write};

/// As in PNG, the high bit and the line ends show a transfer that treated the file as text.
const SIGNATURE: &[u8; 8] = b"\x89DFL\r\n\x1a\n";
/// Version 1 is the same without storeys, walls, triangles and a play area, which its readers would pass over.
const VERSION: u32 = 2;
/// The last section. Without it, a file cut between two sections would look whole.
const END: Tag = *b"END ";

pub(super) type Tag = [u8; 4];

fn checksum(tag: Tag, payload: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&tag);
    hasher.update(payload);
    hasher.finalize()
}

/// Takes the length and the checksum of what is written to it.
struct Measure {
    hasher: crc32fast::Hasher,
    len: u64,
}

impl Write for Measure {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.hasher.update(bytes);
        self.len += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// postcard reports any failed write as a full buffer, which would hide a full disk.
struct KeepsError<W> {
    out: W,
    error: Option<io::Error>,
}

impl<W: Write> Write for KeepsError<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.error = self.out.write_all(bytes).err();
        if self.error.is_none() { Ok(bytes.len()) } else { Err(io::ErrorKind::Other.into()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes as a `Vec` does, without holding its items all at once.
pub(super) struct List<F>(pub F);

impl<F: Fn() -> I, I: ExactSizeIterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

pub(super) struct SectionsWriter<W: Write>(BufWriter<W>);

impl<W: Write> SectionsWriter<W> {
    pub(super) fn new(out: W) -> io::Result<Self> {
        let mut out = BufWriter::new(out);
        out.write_all(SIGNATURE)?;
        out.write_all(&VERSION.to_le_bytes())?;
        Ok(Self(out))
    }

    /// Goes over the record twice, so that its payload is never held in memory.
    pub(super) fn put(&mut self, tag: Tag, record: &impl Serialize) -> io::Result<()> {
        let mut measure = BufWriter::new(Measure { hasher: crc32fast::Hasher::new(), len: 0 });
        measure.get_mut().hasher.update(&tag);
        postcard::to_io(record, &mut measure).map_err(io::Error::other)?;
        let Measure { hasher, len } =
            measure.into_inner().map_err(io::IntoInnerError::into_error)?;
        self.0.write_all(&tag)?;
        self.0.write_all(&len.to_le_bytes())?;
        self.0.write_all(&hasher.finalize().to_le_bytes())?;
        let mut out = KeepsError { out: &mut self.0, error: None };
        let written = postcard::to_io(record, &mut out).map(drop);
        written.map_err(|error| out.error.unwrap_or_else(|| io::Error::other(error)))
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.put(END, &())?;
        self.0.flush()
    }
}

/// The sections of a file whose checksums all hold. Those that nobody asks for are passed over.
pub(super) struct Sections<'a>(Vec<(Tag, &'a [u8])>);

impl<'a> Sections<'a> {
    pub(super) fn parse(bytes: &'a [u8]) -> Result<Self> {
        let Some(mut rest) = bytes.strip_prefix(SIGNATURE) else {
            return Err(damaged("it does not start as a .dfl file does"));
        };
        let version = u32::from_le_bytes(take(&mut rest)?);
        if !(1..=VERSION).contains(&version) {
            return Err(Error::new(format!(
                "this baked file has format version {version}, but this program reads up to version \
                 {VERSION}; upgrade Defilade, or make the file again from its source level"
            )));
        }
        let mut sections = Vec::new();
        loop {
            let tag = take(&mut rest)?;
            let len = usize::try_from(u64::from_le_bytes(take(&mut rest)?)).unwrap_or(usize::MAX);
            let expected = u32::from_le_bytes(take(&mut rest)?);
            let payload = rest.split_off(..len).ok_or_else(cut_short)?;
            if checksum(tag, payload) != expected {
                return Err(damaged(format!("section {} fails its checksum", tag.escape_ascii())));
            }
            match tag {
                END if rest.is_empty() => return Ok(Self(sections)),
                END => return Err(damaged("there are bytes after its end")),
                _ => sections.push((tag, payload)),
            }
        }
    }

    pub(super) fn has(&self, tag: Tag) -> bool {
        self.0.iter().any(|section| section.0 == tag)
    }

    pub(super) fn get<T: Deserialize<'a>>(&self, tag: Tag) -> Result<T> {
        let fail = |fault| Error::new(format!("section {} is {fault}", tag.escape_ascii()));
        let section = self.0.iter().find(|section| section.0 == tag);
        let (_, payload) = section.ok_or_else(|| fail("missing"))?;
        postcard::from_bytes(payload).map_err(|_| fail("malformed"))
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N]> {
    let (first, rest) = bytes.split_first_chunk().ok_or_else(cut_short)?;
    *bytes = rest;
    Ok(*first)
}

fn cut_short() -> Error {
    damaged("it is cut short")
}
