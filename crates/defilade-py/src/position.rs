//! Positions as Python's tuples and arrays.

use crate::arrays::Array;
use defilade::Position;
use numpy::{IntoPyArray, PyArrayMethods};
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyTuple};

/// Two numbers or three.
#[derive(Clone, Copy)]
pub struct At(pub Position);

impl<'py> FromPyObject<'_, 'py> for At {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        match object.extract::<Vec<f64>>().as_deref() {
            Ok(&[a, b]) => Ok(Self([a, b].into())),
            Ok(&[x, y, z]) => Ok(Self([x, y, z].into())),
            _ => Err(PyTypeError::new_err(format!(
                "a position is two or three numbers, not {:?}",
                &*object
            ))),
        }
    }
}

impl<'py> IntoPyObject<'py> for At {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyTuple::new(py, self.0.iter())
    }
}

impl From<At> for Position {
    fn from(at: At) -> Self {
        at.0
    }
}

pub fn positions_array<'py>(py: Python<'py>, positions: &[Position]) -> PyResult<Array<'py, f64>> {
    let numbers = Vec::from_iter(positions.iter().flat_map(|position| position.iter().copied()));
    numbers.into_pyarray(py).reshape([positions.len(), positions[0].len()].as_slice())
}
