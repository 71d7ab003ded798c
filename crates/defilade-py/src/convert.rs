//! Points, options, errors and records between Python and Rust.

use defilade::{Cell, Size};
use pyo3::{
    call::PyCallArgs,
    exceptions::{PyMemoryError, PyTypeError, PyValueError},
    prelude::*,
    types::PyDict,
};
use std::{any::Any, fmt::Display};

pub type Keywords<'a, 'py> = Option<&'a Bound<'py, PyDict>>;
pub type Object<'py> = Bound<'py, PyAny>;

/// What builds an object again: its one argument and its keywords. Results are deterministic, so this is
/// all that a pickle needs.
pub type Recipe<'py, T> = ((Py<T>,), Bound<'py, PyDict>);

/// `(x, y)`: any two whole numbers.
#[derive(Clone, Copy)]
pub struct Point(pub Cell);

impl<'py> FromPyObject<'_, 'py> for Point {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let pair =
            object.extract::<(i32, i32)>().map(<[i32; 2]>::from).or_else(|_| object.extract());
        let fault = |_| {
            PyTypeError::new_err(format!("a point is two whole numbers (x, y), not {:?}", &*object))
        };
        pair.map(|pair: [i32; 2]| Self(pair.into())).map_err(fault)
    }
}

pub fn pair(cell: Cell) -> (i32, i32) {
    (cell.x, cell.y)
}

pub fn cells(points: &[Point]) -> Vec<Cell> {
    points.iter().map(|point| point.0).collect()
}

pub fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn require(holds: bool, otherwise: &str) -> PyResult<()> {
    if holds { Ok(()) } else { Err(invalid(otherwise)) }
}

pub trait OrRaise<T> {
    /// As a `ValueError` or a `MemoryError` with the same message.
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Display + 'static> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| {
            let any: &dyn Any = &error;
            let from_file = || any.downcast_ref::<defilade_formats::Error>()?.core_error();
            match any.downcast_ref().or_else(from_file) {
                Some(defilade::Error::Memory { .. }) => PyMemoryError::new_err(error.to_string()),
                _ => invalid(error),
            }
        })
    }
}

/// Fails unless there is room for so many bytes for each cell.
pub fn require_memory(size: Size, bytes_for_a_cell: usize) -> PyResult<()> {
    defilade::require_memory("this call", size.cell_count() * bytes_for_a_cell).or_raise()
}

pub fn choose<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let found = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(name));
    let names = || Vec::from_iter(choices.iter().map(|(word, _)| word));
    found
        .map(|&(_, value)| value)
        .ok_or_else(|| invalid(format!("there is no {what} {name:?}; choose one of {:?}", names())))
}

/// One of the named tuples of `defilade._records`.
pub fn record<'py>(
    py: Python<'py>,
    name: &str,
    fields: impl PyCallArgs<'py>,
) -> PyResult<Object<'py>> {
    py.import("defilade._records")?.getattr(name)?.call1(fields)
}

/// A copy that the caller cannot change afterwards, down to the lists and arrays in it.
pub fn kept(py: Python, keywords: Keywords) -> PyResult<Py<PyDict>> {
    let Some(keywords) = keywords else { return Ok(PyDict::new(py).unbind()) };
    Ok(py.import("copy")?.call_method1("deepcopy", (keywords,))?.cast_into::<PyDict>()?.unbind())
}

/// Sets the fields of an options struct from keywords of the same names. After a `;` come the keywords
/// that take code of their own, which gets the value.
macro_rules! set_options {
    ($keywords:expr, $options:expr, [$($field:ident),*] $(; $($name:literal => |$value:ident| $set:expr),*)?) => {
        for (key, given) in $keywords.into_iter().flatten() {
            match &*key.extract::<pyo3::pybacked::PyBackedStr>()? {
                $(stringify!($field) => $options.$field = given.extract()?,)*
                $($($name => {
                    let $value = given;
                    $set;
                })*)?
                other => {
                    let known = [$(stringify!($field),)* $($($name),*)?];
                    let message = format!("there is no option {other:?}; the options are {known:?}");
                    return Err(pyo3::exceptions::PyTypeError::new_err(message));
                }
            }
        }
    };
}
pub(crate) use set_options;
