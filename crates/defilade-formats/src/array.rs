//! Layers as NumPy `.npy` arrays and as CSV, both rows × columns.

use crate::{Error, Result, file};
use defilade_core::{BitGrid, Cell, Layer, Size, Terrain};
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

/// Reads a NumPy array of any type of number, indexed `[y, x]`. Fails unless it has this size.
pub fn read_npy(path: impl AsRef<Path>, size: Size) -> Result<Layer> {
    let read = || parse_npy(&file::read(file::open(path.as_ref())?)?, size);
    read().map_err(|error| error.in_file(path.as_ref()))
}

/// As [`read_npy`], from the bytes of the file.
pub fn parse_npy(bytes: &[u8], size: Size) -> Result<Layer> {
    let array = open(bytes)?;
    let shape = [size.height() as u64, size.width() as u64];
    if array.shape() != shape {
        let found = array.shape();
        return Err(Error::new(format!(
            "this array has the shape {found:?}, but the level needs {shape:?}: rows, then columns"
        )));
    }
    numbers(array, bytes, size)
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
    numbers(array, bytes, Size::new(width, height)?)
}

/// A mask as a terrain, with warnings: 0 is blocked and the one other value is walkable.
pub(crate) fn terrain(values: &Layer, invert: bool) -> Result<(Terrain, Vec<String>)> {
    let mut marked = values.size().cells().filter(|&cell| values[cell] != 0.0);
    let first = marked.next();
    let is_odd = |&cell: &Cell| {
        !values[cell].is_finite() || Some(values[cell]) != first.map(|at| values[at])
    };
    if let Some(odd) = first.into_iter().chain(marked).find(is_odd) {
        let earlier = first.filter(|&cell| cell != odd);
        let earlier = earlier.map(|cell| format!(" and cell {cell} is {}", values[cell]));
        return Err(Error::new(format!(
            "cell {odd} is {}{}, but a grid has 0 for blocked and one other number for walkable; \
             save it with two values, or read it as heights with --heightmap",
            values[odd],
            earlier.unwrap_or_default()
        )));
    }
    let walkable = BitGrid::from_fn(values.size(), |cell| (values[cell] != 0.0) != invert);
    let warning = (walkable.count() == 0)
        .then(|| "every cell is blocked; --invert swaps blocked and walkable".to_owned());
    Ok((Terrain::from_walkable(walkable), Vec::from_iter(warning)))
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

fn numbers(mut array: NpyFile<&[u8]>, bytes: &[u8], size: Size) -> Result<Layer> {
    defilade_core::require_memory("reading the array", 8 * size.cell_count())?;
    let order = array.order();
    // NumPy takes any byte but 0 for true, and Pillow's masks have 255. `npyz` refuses that.
    if array.dtype().descr() == "'|b1'" {
        let mut data = bytes;
        NpyHeader::from_reader(&mut data).map_err(broken)?;
        let data = data
            .get(..size.cell_count())
            .ok_or_else(|| broken(io::ErrorKind::UnexpectedEof.into()))?;
        return arrange(data.iter().map(|&byte| f32::from(byte != 0)).collect(), size, order);
    }
    macro_rules! try_types {
        ($($kind:ty => $convert:expr),*) => {$(
            array = match array.try_data::<$kind>() {
                Ok(values) => {
                    let values = values.map(|value| value.map($convert)).collect::<io::Result<_>>();
                    return arrange(values.map_err(broken)?, size, order);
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

fn arrange(values: Vec<f32>, size: Size, order: Order) -> Result<Layer> {
    Ok(match order {
        Order::C => Layer::from_vec(size, values)?,
        Order::Fortran => {
            Layer::from_fn(size, |cell| values[cell.x as usize * size.height() + cell.y as usize])
        }
    })
}
