//! Layers as NumPy `.npy` arrays and as CSV, both rows × columns.

use defilade::Layer;
use npyz::WriterBuilder;
use std::{
    fmt::Display,
    io::{self, Write},
};

mod sealed {
    pub trait Storable: npyz::AutoSerialize + super::Display + Copy {}
}

/// A type of number that layer files can hold: `u8`, `u32` or `f32`.
pub trait Number: sealed::Storable {}

impl sealed::Storable for u8 {}
impl sealed::Storable for u32 {}
impl sealed::Storable for f32 {}
impl<T: sealed::Storable> Number for T {}

/// Writes a layer as a NumPy array, to be indexed `[y, x]`. Give it a buffered writer.
pub fn write_npy<T: Number>(out: impl Write, layer: &Layer<T>) -> io::Result<()> {
    let shape = [layer.size().height() as u64, layer.size().width() as u64];
    let mut array =
        npyz::WriteOptions::new().default_dtype().shape(&shape).writer(out).begin_nd()?;
    array.extend(layer.values().iter().copied())?;
    array.finish()
}

/// Writes a layer as comma-separated rows with no header. Give it a buffered writer.
pub fn write_csv<T: Number>(mut out: impl Write, layer: &Layer<T>) -> io::Result<()> {
    for row in layer.rows() {
        write!(out, "{}", row[0])?;
        row[1..].iter().try_for_each(|value| write!(out, ",{value}"))?;
        writeln!(out)?;
    }
    Ok(())
}
