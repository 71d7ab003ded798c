//! Points, options, errors and records between Python and Rust.

use defilade::{Cell, Size, Storeys, grid::CellName};
use pyo3::{
    call::PyCallArgs,
    exceptions::{PyMemoryError, PyTypeError, PyValueError},
    prelude::*,
    types::{PyDict, PyTuple},
};
use std::{any::Any, fmt::Display};

pub type Keywords<'a, 'py> = Option<&'a Bound<'py, PyDict>>;
pub type Object<'py> = Bound<'py, PyAny>;

/// What builds an object again: its one argument and its keywords. Results are deterministic, so this is
/// all that a pickle needs.
pub type Recipe<'py, T> = ((Py<T>,), Bound<'py, PyDict>);

/// A cell as `(x, y)` on storey 0, or as `(x, y, storey)`.
#[derive(Clone, Copy)]
pub struct Point(pub CellName);

impl Point {
    pub fn of(storeys: &Storeys, cell: Cell) -> Self {
        Self(storeys.name(cell))
    }

    pub fn on(self, storeys: &Storeys) -> PyResult<Cell> {
        storeys.find(self.0).or_raise()
    }
}

impl<'py> FromPyObject<'_, 'py> for Point {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let pair = object.extract::<(i32, i32)>().map(|(x, y)| (x, y, 0));
        let numbers = pair.ok().or_else(|| match object.extract::<Vec<i32>>().ok()?[..] {
            [x, y] => Some((x, y, 0)),
            [x, y, storey] => Some((x, y, usize::try_from(storey).ok()?)),
            _ => None,
        });
        let fault = || {
            PyTypeError::new_err(format!(
                "a point is two whole numbers (x, y), or three (x, y, storey), not {:?}",
                &*object
            ))
        };
        numbers
            .map(|(x, y, storey)| Self(CellName { plan_cell: Cell::new(x, y), storey }))
            .ok_or_else(fault)
    }
}

impl<'py> IntoPyObject<'py> for Point {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let CellName { plan_cell: Cell { x, y }, storey } = self.0;
        if storey == 0 { (x, y).into_pyobject(py) } else { (x, y, storey).into_pyobject(py) }
    }
}

pub fn cells(storeys: &Storeys, points: &[Point]) -> PyResult<Vec<Cell>> {
    points.iter().map(|point| point.on(storeys)).collect()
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
                _ if any.is::<defilade_formats::Error>() => {
                    invalid(with_keywords(&error.to_string()))
                }
                _ => invalid(error),
            }
        })
    }
}

/// The readers name options as the command line does: `--cell-size 2` becomes `cell_size=2`.
pub fn with_keywords(message: &str) -> String {
    let message = message.replace(" (with --world)", "");
    let mut pieces = message.split("--");
    let mut text = String::from_iter(pieces.next());
    for piece in pieces {
        let is_in_name = |sign: char| sign.is_ascii_lowercase() || sign == '-';
        let rest = piece.trim_start_matches(is_in_name);
        let flag = &piece[..piece.len() - rest.len()];
        if flag.is_empty() || !(text.is_empty() || text.ends_with([' ', '`'])) {
            text.extend(["--", piece]);
            continue;
        }
        let is_value = |word: &&str| {
            flag == "up" && word.starts_with('z')
                || word.starts_with("all`")
                || word.starts_with(|sign: char| sign.is_ascii_uppercase() || sign.is_ascii_digit())
        };
        let plural = if ["seeder", "cost", "door"].contains(&flag) { "s" } else { "" };
        let rest = rest.strip_prefix(' ').filter(is_value).unwrap_or(rest);
        text.extend([&flag.replace('-', "_"), plural, "=", rest]);
    }
    text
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
