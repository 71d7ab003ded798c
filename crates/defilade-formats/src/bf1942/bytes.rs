//! Little-endian numbers from a slice, with an error where it ends too soon.

use crate::{Error, Result};

pub(super) struct Reader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        &self.bytes[self.position..]
    }

    pub(super) fn take(&mut self, len: usize) -> Result<&'a [u8]> {
        let taken = self.rest().get(..len).ok_or_else(|| self.too_short(len as u64))?;
        self.position += len;
        Ok(taken)
    }

    pub(super) fn array<const LEN: usize>(&mut self) -> Result<[u8; LEN]> {
        Ok(self.take(LEN)?.try_into().expect("it has that length"))
    }

    pub(super) fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    /// A count of items that follow, each of at least `item_len` bytes.
    pub(super) fn count(&mut self, item_len: usize) -> Result<usize> {
        let count = self.u32()?;
        let needed = u64::from(count) * item_len as u64;
        if needed > self.rest().len() as u64 {
            Err(self.too_short(needed))
        } else {
            Ok(count as usize)
        }
    }

    /// The bytes of the items that follow their count.
    pub(super) fn counted(&mut self, item_len: usize) -> Result<&'a [u8]> {
        let count = self.count(item_len)?;
        self.take(count * item_len)
    }

    fn too_short(&self, needed: u64) -> Error {
        let left = self.rest().len();
        Error::new(format!("{needed} bytes should follow byte {}, but {left} do", self.position))
    }
}
