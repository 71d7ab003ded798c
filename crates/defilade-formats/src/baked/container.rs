//! The frame of a baked file: a signature, a version, and tagged sections with checksums.

use super::damaged;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::io::{self, Write};

/// As in PNG, the high bit and the line ends show a transfer that treated the file as text.
const SIGNATURE: &[u8; 8] = b"\x89DFL\r\n\x1a\n";
const VERSION: u32 = 1;
/// The last section. Without it, a file cut between two sections would look whole.
const END: Tag = *b"END ";

pub(super) type Tag = [u8; 4];

fn checksum(tag: Tag, payload: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&tag);
    hasher.update(payload);
    hasher.finalize()
}

pub(super) struct SectionsWriter<W>(W);

impl<W: Write> SectionsWriter<W> {
    pub(super) fn new(mut out: W) -> io::Result<Self> {
        out.write_all(SIGNATURE)?;
        out.write_all(&VERSION.to_le_bytes())?;
        Ok(Self(out))
    }

    pub(super) fn put(&mut self, tag: Tag, record: &impl Serialize) -> io::Result<()> {
        let payload = postcard::to_stdvec(record).map_err(io::Error::other)?;
        self.0.write_all(&tag)?;
        self.0.write_all(&(payload.len() as u64).to_le_bytes())?;
        self.0.write_all(&checksum(tag, &payload).to_le_bytes())?;
        self.0.write_all(&payload)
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
        if version != VERSION {
            return Err(Error::new(format!(
                "this baked file has format version {version}, but this program reads version \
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
