//! The main job, and the review that builds on it.

use crate::{
    arrays::{self, Array, Out},
    convert::{Object, OrRaise, Point, cells, invalid, kept, record, require_memory, set_options},
    partition::{Partition, partition_options, require_movement, traffic_record},
    routes,
    signals::Interruptible,
    terrain::{Terrain, file_bytes, parse_baked, space},
};
use defilade::{
    AnalysisOptions, ChokeId, PartitionMethod, Review, ReviewOptions, ReviewRule, Sight, Space,
};
use defilade_formats::ReviewSettings;
use pyo3::{
    prelude::*,
    types::PyDict,
    types::{IntoPyDict, PyType},
};

/// Everything that depends on the level alone. A pickle of it holds the results.
#[pyclass(frozen, module = "defilade")]
pub struct Analysis {
    inner: defilade::Analysis,
    #[pyo3(get)]
    terrain: Py<Terrain>,
}

impl Analysis {
    fn storeys(&self) -> &defilade::Storeys {
        self.terrain.get().inner.storeys()
    }

    fn choke(&self, id: usize) -> PyResult<ChokeId> {
        let choke = self.inner.partition().chokes().get(id.wrapping_sub(1));
        choke.map(|choke| choke.id()).ok_or_else(|| invalid(format!("there is no choke {id}")))
    }
}

#[pymethods]
impl Analysis {
    #[new]
    #[pyo3(signature = (terrain, *, seed=0, links=None, costs=None, **options))]
    fn new(
        py: Python,
        terrain: Py<Terrain>,
        seed: u64,
        links: Out,
        costs: Out,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Self> {
        let mut settings = AnalysisOptions::default();
        let (partition, eye_height) = partition_options(options)?;
        (settings.partition, settings.space, settings.traffic.seed, settings.exposure.seed) =
            (partition, space(eye_height), seed, seed);
        let storeys = terrain.get().inner.storeys();
        settings.traffic.links =
            links.map(|list| routes::links(list, storeys)).transpose()?.unwrap_or_default();
        settings.traffic.costs = costs.map(|array| routes::costs(array, storeys)).transpose()?;
        require_movement(&settings)?;
        let inner =
            py.work(|| defilade::Analysis::new(&terrain.get().inner, &settings))?.or_raise()?;
        Ok(Self { inner, terrain })
    }

    fn partition(&self, py: Python) -> PyResult<Partition> {
        let AnalysisOptions { partition: regions, space, .. } = self.inner.options();
        let numbers = [
            ("merge_ratio", regions.merge_ratio),
            ("doorway_bonus", regions.doorway_bonus),
            ("clutter_size", regions.clutter_size),
            ("min_region_area", regions.min_region_area),
            ("corridor_length", regions.corridor_length),
            ("choke_spacing", regions.choke_spacing),
        ];
        let keywords = numbers.into_py_dict(py)?;
        keywords.set_item(
            "method",
            if regions.method == PartitionMethod::Plain { "plain" } else { "refined" },
        )?;
        if let Space::Sight { eye_height } = space {
            keywords.set_item("eye_height", eye_height)?;
        }
        require_memory(self.inner.clearance().size(), 16)?;
        let (inner, clearance) =
            py.work(|| (self.inner.partition().clone(), self.inner.clearance().clone()))?;
        Ok(Partition {
            inner,
            clearance,
            terrain: self.terrain.clone_ref(py),
            keywords: kept(py, Some(&keywords))?,
            space: *space,
        })
    }

    fn clearance<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, f32>> {
        require_memory(self.inner.clearance().size(), 4)?;
        arrays::from_layer(py, self.storeys(), py.work(|| self.inner.clearance().to_layer())?, None)
    }

    fn traffic<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        traffic_record(py, self.inner.partition(), self.inner.traffic())
    }

    fn shapes<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u8>> {
        arrays::from_layer(py, self.storeys(), self.inner.shapes().map(|shape| shape as u8), None)
    }

    /// How many walkable cells see each cell. It is sampled where an exact count would be slow.
    #[getter]
    fn exposure<'py>(this: &Bound<'py, Self>) -> PyResult<Array<'py, u32>> {
        arrays::borrowed(this, this.get().storeys(), |analysis| analysis.inner.exposure().counts())
    }

    /// The best places to watch a choke from, best first.
    fn watch_posts<'py>(&self, py: Python<'py>, choke: usize) -> PyResult<Vec<Object<'py>>> {
        let posts = self.inner.watch().posts(self.choke(choke)?);
        posts
            .map(|post| {
                record(
                    py,
                    "WatchPost",
                    (
                        Point::of(self.storeys(), post.cell),
                        post.share,
                        post.range,
                        post.cover.name(),
                        post.score,
                    ),
                )
            })
            .collect()
    }

    /// Hidden places near a choke, nearest first.
    fn ambushes<'py>(&self, py: Python<'py>, choke: usize) -> PyResult<Vec<Object<'py>>> {
        let ambushes = self.inner.watch().ambushes(self.choke(choke)?);
        ambushes
            .map(|ambush| {
                record(
                    py,
                    "Ambush",
                    (Point::of(self.storeys(), ambush.cell), ambush.distance, ambush.cover.name()),
                )
            })
            .collect()
    }

    /// The review of `defilade check`.
    #[pyo3(signature = (**options))]
    fn findings<'py>(
        &self,
        py: Python<'py>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Vec<Object<'py>>> {
        crate::convert::require(
            self.inner.options().space == Space::Move,
            "a review needs an analysis of movement",
        )?;
        let rules = |names: Object| -> PyResult<Vec<ReviewRule>> {
            names
                .extract::<Vec<String>>()?
                .iter()
                .map(|name| ReviewSettings::rule(name).or_raise())
                .collect()
        };
        let mut settings = ReviewOptions::default();
        let terrain = self.terrain.get();
        set_options!(options, settings, [team_distance, unit_radius, eye_height, min_island_area, max_choke_share, max_sight_line, max_exposed_stretch, cover_distance, max_distance_ratio];
            "objectives" => |value| settings.objectives = cells(self.storeys(), &value.extract::<Vec<Point>>()?)?,
            "off" => |value| settings.off = rules(value)?,
            "warn" => |value| settings.warn = rules(value)?
        );
        let findings = py.work(|| {
            let sight = Sight::new(&terrain.inner, &self.inner.options().sight)?;
            let mut review =
                Review::new(&terrain.inner, &sight, self.inner.partition(), self.inner.traffic());
            review.reasons = terrain.reasons.as_ref();
            review.findings(&settings)
        })?;
        let each = findings.or_raise()?.into_iter();
        each.map(|finding| {
            record(
                py,
                "Finding",
                (
                    finding.rule.name(),
                    finding.is_error,
                    Point::of(self.storeys(), finding.cell),
                    finding.to_string(),
                ),
            )
        })
        .collect()
    }

    /// The bytes of a baked file.
    fn to_bytes(&self, py: Python) -> PyResult<Vec<u8>> {
        require_memory(self.inner.clearance().size(), 16)?;
        py.work(|| file_bytes(self.terrain.get().file().analysis(&self.inner)))?
    }

    #[classmethod]
    fn from_bytes(class: &Bound<PyType>, data: &[u8]) -> PyResult<Self> {
        let mut level = parse_baked(class.py(), data)?;
        let inner =
            level.analysis.take().ok_or_else(|| invalid("this baked file has no analysis"))?;
        Ok(Self { inner, terrain: Py::new(class.py(), Terrain::of(level))? })
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Object<'py>, (Vec<u8>,))> {
        Ok((this.get_type().getattr("from_bytes")?, (this.get().to_bytes(this.py())?,)))
    }

    fn _repr_png_(&self, py: Python) -> PyResult<Vec<u8>> {
        let mut figure = defilade_cli::Figure::new(&self.terrain.get().inner);
        figure.partition = Some(self.inner.partition());
        py.work(|| figure.to_png())?.or_raise()
    }
}
