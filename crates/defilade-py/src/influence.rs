//! Layers that spread, and their blending. Other arithmetic is NumPy's.

use crate::{
    arrays::{self, Array, Out},
    convert::{Object, OrRaise, Point, choose, invalid, require, require_memory, set_options},
    signals::Interruptible,
    terrain::Terrain,
};
use defilade::{Blend, Cancel, SpreadOptions};
use pyo3::{prelude::*, types::PyDict};

/// Values that spread over the walkable cells, and never through a wall.
#[pyclass(module = "defilade")]
pub struct Influence {
    inner: defilade::Influence,
    terrain: Py<Terrain>,
}

#[pymethods]
impl Influence {
    #[new]
    #[pyo3(signature = (terrain, values=None))]
    fn new(terrain: Py<Terrain>, values: Out) -> PyResult<Self> {
        require_memory(terrain.get().inner.size(), 10)?;
        let mut inner = defilade::Influence::new(&terrain.get().inner);
        if let Some(values) = values {
            inner
                .copy_from(&arrays::level_layer(values, "values", terrain.get().inner.storeys())?)
                .or_raise()?;
        }
        Ok(Self { inner, terrain })
    }

    fn set(&mut self, cell: Point, value: f32) -> PyResult<()> {
        self.inner.set(cell.on(self.terrain.get().inner.storeys())?, value).or_raise()
    }

    #[pyo3(signature = (count=1, **options))]
    fn step(&mut self, py: Python, count: u32, options: Option<&Bound<PyDict>>) -> PyResult<()> {
        let mut settings = SpreadOptions::default();
        set_options!(options, settings, [decay, growth]);
        py.work(|| {
            (0..count).try_for_each(|_| {
                Cancel::check_here();
                self.inner.step(&settings)
            })
        })?
        .or_raise()
    }

    /// Scales the highest value to 1, and returns what it was.
    fn normalise(&mut self) -> f32 {
        self.inner.normalise()
    }

    #[pyo3(signature = (*, out=None))]
    fn to_array<'py>(&self, py: Python<'py>, out: Out<'_, 'py>) -> PyResult<Array<'py, f32>> {
        let mut layer = arrays::zeros(self.inner.size())?;
        self.inner.copy_to(&mut layer).or_raise()?;
        arrays::from_layer(py, self.terrain.get().inner.storeys(), layer, out)
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<(Py<Terrain>, Array<'py, f32>)> {
        Ok((self.terrain.clone_ref(py), self.to_array(py, None)?))
    }
}

/// Blends layers, each given as `(array, weight)`.
#[pyfunction]
#[pyo3(signature = (layers, blend="geometric-mean", *, out=None))]
pub fn combine<'py>(
    py: Python<'py>,
    layers: Vec<(Object, f32)>,
    blend: &str,
    out: Out<'_, 'py>,
) -> PyResult<Array<'py, f32>> {
    let blend = choose(
        "blend",
        blend,
        &[
            ("geometric-mean", Blend::GeometricMean),
            ("product", Blend::Product),
            ("mean", Blend::Mean),
        ],
    )?;
    let numpy = py.import("numpy")?;
    let (first, _) = layers.first().ok_or_else(|| invalid("give at least one layer"))?;
    let shape: Vec<usize> = numpy.call_method1("shape", (first,))?.extract()?;
    let &[storeys, _, _] = &shape[..] else { return blended(py, &layers, blend, out) };

    // Cells are blended one by one, so each storey can be on its own.
    for (array, _) in &layers {
        let other: Vec<usize> = numpy.call_method1("shape", (array,))?.extract()?;
        require(other == shape, "the layers differ in shape")?;
    }
    let whole =
        out.cloned().map_or_else(|| numpy.call_method1("empty", (&shape, "float32")), Ok)?;
    require(
        whole.getattr("shape")?.extract::<Vec<usize>>()? == shape,
        "out differs in shape from the layers",
    )?;
    for storey in 0..storeys {
        let sheets = layers.iter().map(|(array, weight)| Ok((array.get_item(storey)?, *weight)));
        blended(py, &sheets.collect::<PyResult<Vec<_>>>()?, blend, Some(&whole.get_item(storey)?))?;
    }
    Ok(whole.cast_into()?)
}

fn blended<'py>(
    py: Python<'py>,
    layers: &[(Object, f32)],
    blend: Blend,
    out: Out<'_, 'py>,
) -> PyResult<Array<'py, f32>> {
    let members = layers
        .iter()
        .map(|(array, _)| arrays::layer(array, "a layer", None))
        .collect::<PyResult<Vec<_>>>()?;
    let mut result = arrays::zeros(members[0].size())?;
    let weighted = Vec::from_iter(members.iter().zip(layers.iter().map(|&(_, weight)| weight)));
    py.work(|| result.combine(&weighted, blend))?.or_raise()?;
    arrays::from_layer(py, &result.size().into(), result, out)
}
