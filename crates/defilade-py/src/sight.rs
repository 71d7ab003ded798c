//! Lines of sight, views, exposure and cover.

use crate::{
    arrays::{self, Array, Out},
    convert::{Object, OrRaise, Point, Recipe, cells, choose, kept, record, set_options},
    signals::Interruptible,
    terrain::Terrain,
};
use defilade::{
    CornerRule, CoverOptions, Exposure, ExposureMode, ExposureOptions, Eye, HeightRule, Lamp,
    SightOptions, Storeys, Surveyor, ViewOptions, Weapon,
};
use numpy::{IntoPyArray, PyArray1};
use pyo3::{prelude::*, types::PyDict};
use std::sync::OnceLock;

/// Who sees what.
#[pyclass(module = "defilade")]
pub struct Sight {
    pub inner: defilade::Sight,
    /// Kept for queries until the next update.
    pub cover_spots: OnceLock<Vec<defilade::CoverSpot>>,
    terrain: Py<Terrain>,
    keywords: Py<PyDict>,
}

/// The cells that an observer sees. Pass it as `out` again, and its memory is used again.
#[pyclass(module = "defilade")]
#[derive(Default)]
pub struct View(pub defilade::View, pub Option<Storeys>);

impl View {
    fn storeys(&self) -> Storeys {
        self.1.clone().unwrap_or_else(|| self.0.as_grid().size().into())
    }
}

#[pymethods]
impl View {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn __len__(&self) -> usize {
        self.0.count()
    }

    fn __contains__(&self, cell: Point) -> bool {
        cell.on(&self.storeys()).is_ok_and(|cell| self.0.contains(cell))
    }

    /// A row `(x, y)` for each, or `(x, y, storey)` on a level with several.
    fn cells<'py>(&self, py: Python<'py>) -> Array<'py, i32> {
        arrays::cells(py, &self.storeys(), self.0.cells())
    }

    #[pyo3(signature = (*, out=None))]
    fn to_array<'py>(&self, py: Python<'py>, out: Out<'_, 'py>) -> PyResult<Array<'py, bool>> {
        arrays::from_grid(py, &self.storeys(), self.0.as_grid(), out)
    }
}

#[pymethods]
impl Sight {
    #[new]
    #[pyo3(signature = (terrain, **options))]
    fn new(py: Python, terrain: Py<Terrain>, options: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let settings = sight_options(options)?;
        let inner =
            py.work(|| defilade::Sight::new(&terrain.get().inner, &settings))?.or_raise()?;
        Ok(Self { inner, cover_spots: OnceLock::new(), terrain, keywords: kept(py, options)? })
    }

    #[pyo3(signature = (observer, target, eye_height=1.7, target_height=1.7))]
    fn sees(
        &self,
        observer: Point,
        target: Point,
        eye_height: f32,
        target_height: f32,
    ) -> PyResult<bool> {
        self.inner
            .sees(
                Eye::new(observer.on(self.inner.storeys())?, eye_height).or_raise()?,
                Eye::new(target.on(self.inner.storeys())?, target_height).or_raise()?,
            )
            .or_raise()
    }

    /// The same for each row `(x, y, x, y)`.
    #[pyo3(signature = (pairs, eye_height=1.7, target_height=1.7))]
    fn sees_each<'py>(
        &self,
        pairs: &Object<'py>,
        eye_height: f32,
        target_height: f32,
    ) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let eyes =
            |[from, to]: [_; 2]| Ok([Eye::new(from, eye_height)?, Eye::new(to, target_height)?]);
        let eyes = arrays::points(pairs, "pairs", self.inner.storeys())?
            .into_iter()
            .map(eyes)
            .collect::<defilade::Result<Vec<_>>>()
            .or_raise()?;
        let mut answers = vec![false; eyes.len()];
        pairs.py().work(|| self.inner.sees_each(&eyes, &mut answers))?.or_raise()?;
        Ok(answers.into_pyarray(pairs.py()))
    }

    #[pyo3(signature = (observer, *, eye_height=1.7, out=None, **options))]
    fn view<'py>(
        &self,
        py: Python<'py>,
        observer: Point,
        eye_height: f32,
        out: Option<Bound<'py, View>>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Bound<'py, View>> {
        let mut settings = ViewOptions::default();
        let eye = Eye::new(observer.on(self.inner.storeys())?, eye_height).or_raise()?;
        set_options!(options, settings, [range, facing, cone, target_height, lit_walls]);
        let out = out.map_or_else(|| Bound::new(py, View::default()), Ok)?;
        let View(view, storeys) = &mut *out.try_borrow_mut()?;
        *storeys = Some(self.inner.storeys().clone());
        py.work(|| self.inner.view(eye, &settings, view))?.or_raise()?;
        Ok(out.clone())
    }

    /// 1 where the view sees, and 0.5 one step from there.
    #[pyo3(signature = (view, *, out=None))]
    fn peek<'py>(
        &self,
        py: Python<'py>,
        view: &View,
        out: Out<'_, 'py>,
    ) -> PyResult<Array<'py, f32>> {
        arrays::from_layer(
            py,
            self.inner.storeys(),
            py.work(|| self.inner.peek(&view.0))?.or_raise()?,
            out,
        )
    }

    /// The ground within the view's range and cone that it does not see.
    #[pyo3(signature = (view, *, out=None))]
    fn defilade<'py>(
        &self,
        py: Python<'py>,
        view: &View,
        out: Out<'_, 'py>,
    ) -> PyResult<Array<'py, bool>> {
        arrays::from_grid(
            py,
            self.inner.storeys(),
            &py.work(|| self.inner.defilade(&view.0))?.or_raise()?,
            out,
        )
    }

    /// How many walkable cells see each cell: exactly, or from so many `samples`.
    #[pyo3(signature = (*, out=None, **options))]
    fn exposure<'py>(
        &self,
        py: Python<'py>,
        out: Out<'_, 'py>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Array<'py, u32>> {
        let mut settings = ExposureOptions::default();
        settings.mode = ExposureMode::Exact;
        set_options!(options, settings, [range, eye_height, target_height, seed];
            "samples" => |value| settings.mode = ExposureMode::Sampled { watchers: value.extract()? });
        arrays::from_layer(
            py,
            self.inner.storeys(),
            py.work(|| {
                Exposure::new(&self.inner, &settings).map(|exposure| exposure.counts().clone())
            })?
            .or_raise()?,
            out,
        )
    }

    /// 0 none, 1 low, 2 full: against these standing threats, or with none the most in any direction.
    #[pyo3(signature = (threats=None, *, out=None))]
    fn cover<'py>(
        &self,
        py: Python<'py>,
        threats: Option<Vec<Point>>,
        out: Out<'_, 'py>,
    ) -> PyResult<Array<'py, u8>> {
        let threats = threats.map(|points| cells(self.inner.storeys(), &points)).transpose()?;
        let layer = py.work(|| match threats {
            Some(threats) => {
                self.inner.cover_layer_against(&threats).map(|layer| layer.map(|cover| cover as u8))
            }
            None => self
                .inner
                .cover_layer(&CoverOptions::default())
                .map(|layer| layer.map(|ring| ring.best() as u8)),
        })?;
        arrays::from_layer(py, self.inner.storeys(), layer.or_raise()?, out)
    }

    fn cover_spots<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let spots =
            py.work(|| self.inner.cover_spots(&CoverOptions::default()))?.or_raise()?.into_iter();
        spots
            .map(|spot| {
                record(
                    py,
                    "CoverSpot",
                    (
                        Point::of(self.inner.storeys(), spot.cell),
                        spot.facing.name(),
                        spot.cover.name(),
                        spot.lean_left,
                        spot.lean_right,
                    ),
                )
            })
            .collect()
    }

    /// What a ray first hits. Points are metres from the grid's corner: right, down and up.
    fn cast<'py>(
        &self,
        py: Python<'py>,
        start: [f32; 3],
        end: [f32; 3],
    ) -> PyResult<Option<Object<'py>>> {
        let [from, to] = [start, end].map(|[x, y, z]| defilade::Point::new(x, y, z));
        let hit = self.inner.cast(from, to).or_raise()?;
        hit.map(|hit| {
            record(
                py,
                "Hit",
                (
                    Point::of(self.inner.storeys(), hit.cell),
                    (hit.point.x, hit.point.y, hit.point.z),
                    hit.distance,
                ),
            )
        })
        .transpose()
    }

    /// The lines of fire of weapons, each as `(cell, facing, cone, range)`.
    #[pyo3(signature = (weapons, *, out=None))]
    fn fire<'py>(
        &self,
        py: Python<'py>,
        weapons: Vec<(Point, f32, f32, f32)>,
        out: Out<'_, 'py>,
    ) -> PyResult<Array<'py, f32>> {
        let weapon = |(at, facing, cone, range): (Point, _, _, _)| {
            Ok(Weapon::new(at.on(self.inner.storeys())?, facing, cone, range))
        };
        let weapons = weapons.into_iter().map(weapon).collect::<PyResult<Vec<_>>>()?;
        let mut layer = arrays::zeros(self.inner.size())?;
        py.work(|| Surveyor::new().fire(&self.inner, &weapons, &mut layer))?.or_raise()?;
        arrays::from_layer(py, self.inner.storeys(), layer, out)
    }

    /// The light of lamps, each as `(cell, range)`.
    #[pyo3(signature = (lamps, *, out=None))]
    fn light<'py>(
        &self,
        py: Python<'py>,
        lamps: Vec<(Point, f32)>,
        out: Out<'_, 'py>,
    ) -> PyResult<Array<'py, f32>> {
        let lamps =
            lamps.into_iter().map(|(at, range)| Ok(Lamp::new(at.on(self.inner.storeys())?, range)));
        let lamps = lamps.collect::<PyResult<Vec<_>>>()?;
        let mut layer = arrays::zeros(self.inner.size())?;
        py.work(|| Surveyor::new().light(&self.inner, &lamps, &mut layer))?.or_raise()?;
        arrays::from_layer(py, self.inner.storeys(), layer, out)
    }

    /// Takes in a terrain that differs from the last only between two corners.
    fn update(
        &mut self,
        py: Python,
        terrain: Py<Terrain>,
        first: Point,
        last: Point,
    ) -> PyResult<()> {
        let storeys = terrain.get().inner.storeys();
        let corners = [first.on(storeys)?, last.on(storeys)?];
        py.detach(|| self.inner.update(&terrain.get().inner, corners)).or_raise()?;
        (self.terrain, self.cover_spots) = (terrain, OnceLock::new());
        Ok(())
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> Recipe<'py, Terrain> {
        ((self.terrain.clone_ref(py),), self.keywords.bind(py).clone())
    }
}

pub fn sight_options(options: Option<&Bound<PyDict>>) -> PyResult<SightOptions> {
    let mut settings = SightOptions::default();
    let corners = [("strict", CornerRule::Strict), ("loose", CornerRule::Loose)];
    set_options!(options, settings, [ignore_bushes];
        "corners" => |value| settings.corners = choose("corner rule", &value.extract::<String>()?, &corners)?,
        "cliff_height" => |value| settings.heights = HeightRule::Cliffs { height: value.extract()? }
    );
    Ok(settings)
}
