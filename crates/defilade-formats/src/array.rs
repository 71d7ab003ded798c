//! Layers as NumPy `.npy` arrays and as CSV, both rows × columns.
//!
//! A `.npy` level has two axes, in C or Fortran order, of booleans, integers, `float32` or `float64`. Its header must
//! be as `numpy.save` writes it.

use crate::{Error, Result, file};
use defilade_core::{Layer, Size, Storeys};
use npyz::{NpyFile, NpyHeader, Order, WriterBuilder};
use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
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
    write_npy_array(out, &[layer.size().height(), layer.size().width()], layer.values())
}

/// The same for an array of any shape, whose last index runs fastest. Fails unless the values fill it.
pub fn write_npy_array<T: Number>(
    out: impl Write,
    shape: &[usize],
    values: &[T],
) -> io::Result<()> {
    let shape = Vec::from_iter(shape.iter().map(|&side| side as u64));
    let mut array =
        npyz::WriteOptions::new().default_dtype().shape(&shape).writer(out).begin_nd()?;
    array.extend(values.iter().copied())?;
    array.finish()
}

/// Writes every storey of a layer as one NumPy array, to be indexed `[storey, y, x]`. Rows that a storey does
/// not have get `blank`.
///
/// # Panics
/// If the layer is not of this level.
pub fn write_npy_storeys<T: Number>(
    out: impl Write,
    layer: &Layer<T>,
    storeys: &Storeys,
    blank: T,
) -> io::Result<()> {
    let plan = storeys.plan();
    let shape = [storeys.count(), plan.height(), plan.width()].map(|side| side as u64);
    let mut array =
        npyz::WriteOptions::new().default_dtype().shape(&shape).writer(out).begin_nd()?;
    for storey in 0..storeys.count() {
        array.extend(storeys.extract(layer, storey, blank).values().iter().copied())?;
    }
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

/// Reads a NumPy array of any type of number, for a level of this [`Size`] or with these [`Storeys`]. It is indexed
/// `[storey, y, x]`, or `[y, x]` for the same on every storey. Fails if it has another shape.
pub fn read_npy(path: impl AsRef<Path>, level: impl Into<Storeys>) -> Result<Layer> {
    let read = || parse_npy(&file::read(file::open(path.as_ref())?)?, level);
    read().map_err(|error| error.in_file(path.as_ref()))
}

/// As [`read_npy`], from the bytes of the file.
pub fn parse_npy(bytes: &[u8], level: impl Into<Storeys>) -> Result<Layer> {
    let storeys = level.into();
    let array = open(bytes)?;
    let plan = storeys.plan();
    let whole = [storeys.count(), plan.height(), plan.width()].map(|side| side as u64);
    let found = array.shape();
    if found != whole && found != &whole[1..] {
        let by_storey =
            storeys.are_several().then(|| format!(", or {whole:?} with the storeys first"));
        return Err(Error::new(format!(
            "this array has the shape {found:?}, but the level needs {:?}: rows, then columns{}",
            &whole[1..],
            by_storey.unwrap_or_default()
        )));
    }
    let sheets = if found == whole { storeys.count() } else { 1 };
    numbers(array, bytes, &storeys, sheets)
}

/// Reads a NumPy array of two dimensions, whatever its size.
pub(crate) fn parse_grid(bytes: &[u8]) -> Result<Layer> {
    let array = open(bytes)?;
    let &[height, width] = array.shape() else {
        return Err(Error::new(format!(
            "this array has the shape {:?}, but a level needs two axes: rows, then columns",
            array.shape()
        )));
    };
    let [width, height] = [width, height].map(|side| usize::try_from(side).unwrap_or(usize::MAX));
    numbers(array, bytes, &Size::new(width, height)?.into(), 1)
}

/// Whether the start of a file is that of an array with two axes.
pub(crate) fn is_grid(header: &[u8]) -> bool {
    open(header).is_ok_and(|array| array.shape().len() == 2)
}

/// `npyz` recurses into a header's brackets and multiplies its sides unchecked, so look first.
fn open(bytes: &[u8]) -> Result<NpyFile<&[u8]>> {
    // The first bytes are binary, and may hold a line end.
    let header = bytes.get(12..).and_then(|rest| rest.split(|&byte| byte == b'\n').next());
    let header = String::from_utf8_lossy(
        header.filter(|_| bytes.starts_with(b"\x93NUMPY")).unwrap_or_default(),
    );
    let numbers = header.split(|mark: char| !mark.is_ascii_digit()).flat_map(str::parse::<f64>);
    let product: f64 = numbers.map(|number| number.max(1.0)).product();
    if product > 1e18 || header.matches(['(', '[', '{']).count() > 8 {
        return Err(Error::new(format!(
            "this array is too large or not plain numbers; give at most {0} rows of {0} numbers",
            Size::MAX_SIDE
        )));
    }
    NpyFile::new(bytes).map_err(broken)
}

fn broken(error: io::Error) -> Error {
    Error::new(format!("this is not a whole .npy array ({error}); save it again with numpy.save"))
}

fn numbers(
    mut array: NpyFile<&[u8]>,
    bytes: &[u8],
    storeys: &Storeys,
    sheets: usize,
) -> Result<Layer> {
    let count = sheets * storeys.plan().cell_count();
    defilade_core::require_memory("reading the array", 4 * (count + storeys.size().cell_count()))?;
    let order = array.order();
    let arrange = |values| arrange(values, storeys, sheets, order);
    // NumPy takes any byte but 0 for true, and Pillow's masks have 255. `npyz` refuses that.
    if array.dtype().descr() == "'|b1'" {
        let mut data = bytes;
        NpyHeader::from_reader(&mut data).map_err(broken)?;
        let data = data.get(..count).ok_or_else(|| broken(io::ErrorKind::UnexpectedEof.into()))?;
        return arrange(data.iter().map(|&byte| f32::from(byte != 0)).collect());
    }
    macro_rules! try_types {
        ($($kind:ty => $convert:expr),*) => {$(
            array = match array.try_data::<$kind>() {
                Ok(values) => {
                    let values = values.map(|value| value.map($convert)).collect::<io::Result<_>>();
                    return arrange(values.map_err(broken)?);
                }
                Err(array) => array,
            };
        )*};
    }
    try_types!(
        f32 => f32::from, f64 => |value| value as f32,
        u8 => f32::from, u16 => f32::from, u32 => |value| value as f32, u64 => |value| value as f32,
        i8 => f32::from, i16 => f32::from, i32 => |value| value as f32, i64 => |value| value as f32
    );
    Err(Error::new(format!(
        "this array holds {}; give it numbers: float32, float64, integers or booleans",
        array.dtype().descr()
    )))
}

fn arrange(values: Vec<f32>, storeys: &Storeys, sheets: usize, order: Order) -> Result<Layer> {
    let plan = storeys.plan();
    let strides = match order {
        Order::C if !storeys.are_several() => return Ok(Layer::from_vec(plan, values)?),
        Order::C => [plan.cell_count(), plan.width(), 1],
        Order::Fortran => [1, sheets, sheets * plan.height()],
    };
    Ok(storeys.layer(|cell, storey| {
        values[storey % sheets * strides[0]
            + cell.y as usize * strides[1]
            + cell.x as usize * strides[2]]
    }))
}
