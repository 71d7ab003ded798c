//! A value for each cell, stored as pairs of a value and how many cells in a row have it.

use crate::{Error, Result};
use defilade_core::{Layer, Size};
use serde::{Serialize, de::DeserializeOwned};
use std::io;

pub(super) fn pack<T: Serialize + PartialEq>(
    values: impl Iterator<Item = T>,
) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut values = values.peekable();
    while let Some(value) = values.next() {
        let mut count = 1_u32;
        while values.next_if_eq(&value).is_some() {
            count += 1;
        }
        bytes = postcard::to_extend(&(value, count), bytes).map_err(io::Error::other)?;
    }
    Ok(bytes)
}

/// Calls `visit` with each value and its count. Fails unless the counts add up to the cells.
pub(super) fn unpack<T: DeserializeOwned>(
    mut bytes: &[u8],
    size: Size,
    mut visit: impl FnMut(T, usize) -> Result<()>,
) -> Result<()> {
    let wrong_length = || Error::new("a layer does not have one value for each cell");
    let mut left = size.cell_count();
    while left > 0 {
        let ((value, count), rest): ((T, u32), _) =
            postcard::take_from_bytes(bytes).map_err(|_| wrong_length())?;
        left = left.checked_sub(count as usize).ok_or_else(wrong_length)?;
        visit(value, count as usize)?;
        bytes = rest;
    }
    if bytes.is_empty() { Ok(()) } else { Err(wrong_length()) }
}

pub(super) fn unpack_layer<T: DeserializeOwned, U: Copy>(
    bytes: &[u8],
    size: Size,
    convert: impl Fn(T) -> Result<U>,
) -> Result<Layer<U>> {
    defilade_core::require_memory("reading a layer", size_of::<U>() * size.cell_count())?;
    let mut values = Vec::with_capacity(size.cell_count());
    unpack(bytes, size, |value, count| {
        values.resize(values.len() + count, convert(value)?);
        Ok(())
    })?;
    Ok(Layer::from_vec(size, values)?)
}
