//! NumPy arrays in any memory order, to and from grids and layers. They are `[y, x]`, or `[storey, y, x]` on a
//! level with several storeys.

use crate::convert::{Object, OrRaise, invalid, require_memory};
use defilade::{BitGrid, Cell, Layer, Size, Storeys, grid::CellName};
use numpy::{
    Element, IntoPyArray, PyArray2, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods,
    PyReadonlyArray2, PyUntypedArray, PyUntypedArrayMethods,
    ndarray::{Array2, ArrayD, ArrayView2, ArrayViewD, ArrayViewMutD, s},
};
use pyo3::{exceptions::PyTypeError, prelude::*};

pub type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;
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

/// That of the arrays of a level.
pub fn shape(storeys: &Storeys) -> Vec<usize> {
    let count = storeys.are_several().then(|| storeys.count());
    count.into_iter().chain([storeys.plan().height(), storeys.plan().width()]).collect()
}

fn check_shape(name: &str, found: &[usize], wanted: &[usize]) -> PyResult<()> {
    let axes = if wanted.len() == 3 { "storeys, rows" } else { "rows" };
    match found == wanted {
        true => Ok(()),
        false => Err(invalid(format!(
            "{name} has shape {found:?}, but it must be {wanted:?}: {axes}, then columns"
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
    check_shape(name, view.shape(), &[size.height(), size.width()])?;
    require_memory(size, 4)?;
    Layer::from_vec(
        size,
        view.as_slice().map_or_else(|| view.iter().copied().collect(), <[f32]>::to_vec),
    )
    .or_raise()
}

/// A layer of a level. An array `[y, x]` is the same on every storey.
pub fn level_layer(object: &Object, name: &str, storeys: &Storeys) -> PyResult<Layer> {
    if !storeys.are_several() {
        return layer(object, name, Some(storeys.plan()));
    }
    let array = object
        .py()
        .import("numpy")?
        .call_method1("asarray", (object,))?
        .cast_into::<PyUntypedArray>()?;
    let sheet = |array: &Object| layer(array, name, Some(storeys.plan()));
    let sheets = match array.ndim() {
        2 => vec![sheet(&array)?],
        _ => {
            check_shape(name, array.shape(), &shape(storeys))?;
            array.try_iter()?.map(|each| sheet(&each?)).collect::<PyResult<_>>()?
        }
    };
    require_memory(storeys.size(), 4)?;
    Ok(storeys.layer(|cell, storey| sheets[storey % sheets.len()][cell]))
}

pub fn zeros(size: Size) -> PyResult<Layer> {
    require_memory(size, 4)?;
    Ok(Layer::filled(size, 0.0))
}

/// Rows of `N` points each, which are all `x, y` or all `x, y, storey`.
pub fn points<const N: usize>(
    object: &Object,
    name: &str,
    storeys: &Storeys,
) -> PyResult<Vec<[Cell; N]>> {
    if object.len()? == 0 {
        return Ok(Vec::new());
    }
    let array = read::<i64>(object, name, "iu")?;
    let has_storeys = array.shape()[1] == 3 * N && storeys.are_several();
    let each = 2 + usize::from(has_storeys);
    if array.shape()[1] != each * N {
        let with_storeys = storeys.are_several().then(|| format!(", or {} with storeys", 3 * N));
        return Err(invalid(format!(
            "{name} has shape {:?}, but it must have {} columns{}",
            array.shape(),
            2 * N,
            with_storeys.unwrap_or_default()
        )));
    }
    let view = array.as_array();
    let near = |at: i64| at.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
    let mut found = vec![[Cell::default(); N]; view.nrows()];
    for (cells, row) in found.iter_mut().zip(view.outer_iter()) {
        for (first, cell) in (0..).step_by(each).zip(cells) {
            let plan_cell = Cell::new(near(row[first]), near(row[first + 1]));
            let storey = if has_storeys { row[first + 2] as usize } else { 0 };
            *cell = storeys.find(CellName { plan_cell, storey }).or_raise()?;
        }
    }
    Ok(found)
}

pub fn rows<'py, T: Element + Copy, const N: usize>(
    py: Python<'py>,
    rows: Vec<[T; N]>,
) -> Array<'py, T> {
    Array2::from_shape_vec((rows.len(), N), rows.into_flattened())
        .expect("each row has N")
        .into_dyn()
        .into_pyarray(py)
}

/// A row `(x, y)` for each, or `(x, y, storey)` on a level with several.
pub fn cells<'py>(
    py: Python<'py>,
    storeys: &Storeys,
    cells: impl IntoIterator<Item = Cell>,
) -> Array<'py, i32> {
    if !storeys.are_several() {
        return rows(py, cells.into_iter().map(<[i32; 2]>::from).collect());
    }
    let names = cells.into_iter().map(|cell| storeys.name(cell));
    rows(py, names.map(|name| [name.plan_cell.x, name.plan_cell.y, name.storey as i32]).collect())
}

fn fill<'py, T: Element>(
    out: &Object<'py>,
    shape: &[usize],
    write: impl FnOnce(ArrayViewMutD<T>),
) -> PyResult<Array<'py, T>> {
    let fault = |_| {
        PyTypeError::new_err(format!(
            "out must be a {}D array of dtype {}",
            shape.len(),
            T::get_dtype(out.py())
        ))
    };
    let array = out.cast::<PyArrayDyn<T>>().map_err(fault)?;
    check_shape("out", array.shape(), shape)?;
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

/// Each storey with every row of the plan.
fn sheets<T: Copy>(storeys: &Storeys, layer: &Layer<T>) -> PyResult<Vec<T>> {
    require_memory(storeys.plan(), (storeys.count() + 1) * std::mem::size_of::<T>())?;
    // The first row above storey 0 has no floor.
    let blank = layer[Cell::new(0, storeys.plan().height() as i32)];
    Ok((0..storeys.count())
        .flat_map(|storey| storeys.extract(layer, storey, blank).into_vec())
        .collect())
}

/// With no `out` and one storey, the array takes over the layer's memory.
pub fn from_layer<'py, T: Element + Copy>(
    py: Python<'py>,
    storeys: &Storeys,
    layer: Layer<T>,
    out: Out<'_, 'py>,
) -> PyResult<Array<'py, T>> {
    let shape = shape(storeys);
    let values = if storeys.are_several() { sheets(storeys, &layer)? } else { layer.into_vec() };
    let values = ArrayD::from_shape_vec(&shape[..], values).or_raise()?;
    match out {
        Some(out) => fill(out, &shape, |mut target| target.assign(&values)),
        None => Ok(values.into_pyarray(py)),
    }
}

pub fn from_grid<'py>(
    py: Python<'py>,
    storeys: &Storeys,
    grid: &BitGrid,
    out: Out<'_, 'py>,
) -> PyResult<Array<'py, bool>> {
    let size = grid.size();
    if storeys.are_several() {
        require_memory(size, 1)?;
        return from_layer(py, storeys, Layer::from_fn(size, |cell| grid.get(cell)), out);
    }
    let shape = [size.height(), size.width()];
    let write = |target: &mut ArrayViewMutD<bool>| {
        let words = grid.words().chunks(size.width().div_ceil(64));
        for (mut row, words) in target.rows_mut().into_iter().zip(words) {
            for (first, &word) in (0..).step_by(64).zip(words).filter(|&(_, &word)| word != 0) {
                let mut part = row.slice_mut(s![first..size.width().min(first + 64)]);
                part.iter_mut().enumerate().for_each(|(x, flag)| *flag = word >> x & 1 == 1);
            }
        }
    };
    match out {
        Some(out) => fill(out, &shape, |mut target| {
            target.fill(false);
            write(&mut target);
        }),
        None => {
            require_memory(size, 1)?;
            let mut values = ArrayD::from_elem(&shape[..], false);
            write(&mut values.view_mut());
            Ok(values.into_pyarray(py))
        }
    }
}

/// A read-only array of a layer that is part of `owner`. On one storey it is over the layer's own memory.
#[allow(unsafe_code, reason = "a copy of a large layer costs more than most queries")]
pub fn borrowed<'py, Owner, T>(
    owner: &Bound<'py, Owner>,
    storeys: &Storeys,
    part: fn(&Owner) -> &Layer<T>,
) -> PyResult<Array<'py, T>>
where
    Owner: pyo3::PyClass<Frozen = pyo3::pyclass::boolean_struct::True> + Sync,
    T: Element + Copy,
{
    let layer = part(owner.get());
    let array = if storeys.are_several() {
        ArrayD::from_shape_vec(shape(storeys), sheets(storeys, layer)?)
            .or_raise()?
            .into_pyarray(owner.py())
    } else {
        let view = ArrayViewD::from_shape(shape(storeys), layer.values()).or_raise()?;
        // SAFETY: the owner is frozen, so the layer never moves or changes, and the array keeps it alive.
        unsafe { PyArrayDyn::borrow_from_array(&view, owner.clone().into_any()) }
    };
    array.try_readwrite()?.make_nonwriteable();
    Ok(array)
}
