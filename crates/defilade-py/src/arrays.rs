//! NumPy arrays, `[y, x]` in any memory order, to and from grids and layers.

use crate::convert::{Object, OrRaise, invalid, require_memory};
use defilade::{BitGrid, Cell, Layer, Size};
use numpy::{
    Element, IntoPyArray, PyArray2, PyArrayDescrMethods, PyArrayMethods, PyReadonlyArray2,
    PyUntypedArray, PyUntypedArrayMethods,
    ndarray::{Array2, ArrayView2, ArrayViewMut2, s},
};
use pyo3::{exceptions::PyTypeError, prelude::*};

pub type Array<'py, T> = Bound<'py, PyArray2<T>>;
pub type Out<'a, 'py> = Option<&'a Object<'py>>;

/// Read in place if it has this type already. `kinds` are NumPy's letters for those that may be converted.
pub fn read<'py, T: Element>(
    object: &Object<'py>,
    name: &str,
    kinds: &str,
) -> PyResult<PyReadonlyArray2<'py, T>> {
    let py = object.py();
    let numpy = object.py().import("numpy")?;
    let array = numpy.call_method1("asarray", (object,))?.cast_into::<PyUntypedArray>()?;
    if !kinds.as_bytes().contains(&array.dtype().kind()) {
        let wanted = T::get_dtype(py);
        return Err(PyTypeError::new_err(format!(
            "{name} has dtype {}, but it must be {wanted} or like it",
            array.dtype()
        )));
    } else if array.ndim() != 2 {
        return Err(invalid(format!(
            "{name} has shape {:?}, but it must have two dimensions",
            array.shape()
        )));
    }
    let aligned = numpy.call_method1("require", (array, T::get_dtype(py), "A"))?;
    Ok(aligned.cast_into::<PyArray2<T>>()?.try_readonly()?)
}

fn size_of<T>(array: &ArrayView2<T>) -> PyResult<Size> {
    Size::new(array.ncols(), array.nrows()).or_raise()
}

fn check_shape(name: &str, shape: &[usize], size: Size) -> PyResult<()> {
    let height = size.height();
    let width = size.width();
    match shape == [height, width] {
        true => Ok(()),
        false => Err(invalid(format!(
            "{name} has shape {shape:?}, but it must be [{height}, {width}]: rows, then columns"
        ))),
    }
}

/// Booleans, or whole numbers in which 0 is false.
pub fn grid(object: &Object, name: &str) -> PyResult<BitGrid> {
    // As bytes, since a NumPy boolean can hold any.
    let bytes = read::<bool>(object, name, "biu")?.call_method1("view", ("uint8",))?;
    let bytes = bytes.cast_into::<PyArray2<u8>>()?.try_readonly()?;
    let view = bytes.as_array();
    let size = size_of(&view)?;
    require_memory(size, usize::from(!view.is_standard_layout()))?;
    let view = view.as_standard_layout();
    let rows = view.as_slice().expect("the layout is standard").chunks(size.width());
    let pack = |bytes: &[u8]| {
        bytes.iter().enumerate().fold(0, |word, (x, &byte)| word | u64::from(byte != 0) << x)
    };
    BitGrid::from_words(size, rows.flat_map(|row| row.chunks(64).map(pack)).collect()).or_raise()
}

pub fn layer(object: &Object, name: &str, size: Option<Size>) -> PyResult<Layer> {
    let array = read::<f32>(object, name, "biuf")?;
    let view = array.as_array();
    let size = size.map_or_else(|| size_of(&array.as_array()), Ok)?;
    check_shape(name, view.shape(), size)?;
    require_memory(size, 4)?;
    Layer::from_vec(
        size,
        view.as_slice().map_or_else(|| view.iter().copied().collect(), <[f32]>::to_vec),
    )
    .or_raise()
}

pub fn zeros(size: Size) -> PyResult<Layer> {
    require_memory(size, 4)?;
    Ok(Layer::filled(size, 0.0))
}

/// Rows of `N` points each, so with 2N columns.
pub fn points<const N: usize>(object: &Object, name: &str) -> PyResult<Vec<[Cell; N]>> {
    if object.len()? == 0 {
        return Ok(Vec::new());
    }
    let array = read::<i64>(object, name, "iu")?;
    if array.shape()[1] != 2 * N {
        return Err(invalid(format!(
            "{name} has shape {:?}, but it must have {} columns",
            array.shape(),
            2 * N
        )));
    }
    let view = array.as_array();
    let near = |at: i64| at.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
    Ok(view
        .outer_iter()
        .map(|row| std::array::from_fn(|at| Cell::new(near(row[2 * at]), near(row[2 * at + 1]))))
        .collect())
}

pub fn rows<'py, T: Element + Copy, const N: usize>(
    py: Python<'py>,
    rows: Vec<[T; N]>,
) -> Array<'py, T> {
    Array2::from_shape_vec((rows.len(), N), rows.into_flattened())
        .expect("each row has N")
        .into_pyarray(py)
}

pub fn cells<'py>(py: Python<'py>, cells: impl IntoIterator<Item = Cell>) -> Array<'py, i32> {
    rows(py, cells.into_iter().map(<[i32; 2]>::from).collect())
}

fn fill<'py, T: Element>(
    out: &Object<'py>,
    size: Size,
    write: impl FnOnce(ArrayViewMut2<T>),
) -> PyResult<Array<'py, T>> {
    let fault = |_| {
        PyTypeError::new_err(format!("out must be a 2D array of dtype {}", T::get_dtype(out.py())))
    };
    let array = out.cast::<PyArray2<T>>().map_err(fault)?;
    check_shape("out", array.shape(), size)?;
    let is_sound = array.getattr("flags")?.getattr("aligned")?.is_truthy()?;
    crate::convert::require(is_sound, "out must be aligned")?;
    write(
        array
            .try_readwrite()
            .map_err(|error| invalid(format!("out cannot be written: {error}")))?
            .as_array_mut(),
    );
    Ok(array.clone())
}

/// With no `out`, the array takes over the layer's memory.
pub fn from_layer<'py, T: Element + Copy>(
    py: Python<'py>,
    layer: Layer<T>,
    out: Out<'_, 'py>,
) -> PyResult<Array<'py, T>> {
    let size = layer.size();
    let values =
        Array2::from_shape_vec((size.height(), size.width()), layer.into_vec()).or_raise()?;
    match out {
        Some(out) => fill(out, size, |mut target| target.assign(&values)),
        None => Ok(values.into_pyarray(py)),
    }
}

pub fn from_grid<'py>(
    py: Python<'py>,
    grid: &BitGrid,
    out: Out<'_, 'py>,
) -> PyResult<Array<'py, bool>> {
    let size = grid.size();
    let write = |target: &mut ArrayViewMut2<bool>| {
        let words = grid.words().chunks(size.width().div_ceil(64));
        for (mut row, words) in target.outer_iter_mut().zip(words) {
            for (first, &word) in (0..).step_by(64).zip(words).filter(|&(_, &word)| word != 0) {
                let mut part = row.slice_mut(s![first..size.width().min(first + 64)]);
                part.iter_mut().enumerate().for_each(|(x, flag)| *flag = word >> x & 1 == 1);
            }
        }
    };
    match out {
        Some(out) => fill(out, size, |mut target| {
            target.fill(false);
            write(&mut target);
        }),
        None => {
            require_memory(size, 1)?;
            let mut values = Array2::from_elem((size.height(), size.width()), false);
            write(&mut values.view_mut());
            Ok(values.into_pyarray(py))
        }
    }
}

/// A read-only array over the memory of a layer that is part of `owner`.
#[allow(unsafe_code, reason = "a copy of a large layer costs more than most queries")]
pub fn borrowed<'py, Owner, T>(
    owner: &Bound<'py, Owner>,
    part: fn(&Owner) -> &Layer<T>,
) -> PyResult<Array<'py, T>>
where
    Owner: pyo3::PyClass<Frozen = pyo3::pyclass::boolean_struct::True> + Sync,
    T: Element + Copy,
{
    let layer = part(owner.get());
    let view =
        ArrayView2::from_shape((layer.size().height(), layer.size().width()), layer.values())
            .or_raise()?;
    // SAFETY: the owner is frozen, so the layer never moves or changes, and the array keeps it alive.
    let array = unsafe { PyArray2::borrow_from_array(&view, owner.clone().into_any()) };
    array.try_readwrite()?.make_nonwriteable();
    Ok(array)
}
