//! The native part of `defilade.StrategyMap`. It gives plain tuples, which `strategy.py` names.

use crate::{
    arrays::{self, Array},
    convert::{Object, OrRaise, choose, invalid, require, set_options},
    partition::partition_options,
    signals::Interruptible,
};
use defilade::{
    BitGrid, Cell, ChokeId, Eye, RegionId, View, ViewOptions,
    grid::{Polygon, Ring},
    strategy::{
        Blocker, Gait, Mover, Opening, Resource, Scout, Spot, StrategyLevel, StrategyMap,
        StrategyOptions, Threat, Trip, WallOptions, WallPlace,
    },
};
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyDict};
use std::cell::RefCell;

thread_local! {
    static SCOUT: RefCell<Option<Box<Scout>>> = const { RefCell::new(None) };
}

type Pair = (f64, f64);
type Cells = Vec<(i32, i32)>;
/// The positions, the length, the cost and the jumps.
type TripFields<'py> = (Array<'py, f64>, f64, f64, Vec<(Pair, Pair)>);
/// The base, its distance, and whether it is blocked.
type ExpansionFields = (usize, f32, bool);
/// The buildings, and the gap.
type WallFields = (Vec<Pair>, Option<Pair>);

/// A pair, a triple whose height is ignored, or something with a `position`, such as a unit.
#[derive(Clone, Copy)]
struct Where(Spot);

impl<'py> FromPyObject<'_, 'py> for Where {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(pair) = object.extract::<Pair>() {
            return Ok(Self(pair.into()));
        }
        let position = object.getattr_opt("position")?.unwrap_or_else(|| object.to_owned());
        match position.extract::<Vec<f64>>().as_deref() {
            Ok(&[x, y] | &[x, y, _]) => Ok(Self([x, y])),
            _ => Err(PyTypeError::new_err(format!(
                "a position is two numbers (x, y), not {:?}",
                &*object
            ))),
        }
    }
}

fn cells(pairs: Cells) -> Vec<Cell> {
    pairs.into_iter().map(|(x, y)| Cell::new(x, y)).collect()
}

fn blocker(solid: Cells, unbuildable: Cells) -> Blocker {
    Blocker::solid(cells(solid)).with_unbuildable(cells(unbuildable))
}

fn gait(name: &str) -> PyResult<Gait> {
    choose("gait", name, &[("walk", Gait::Walks), ("jump", Gait::Jumps), ("fly", Gait::Flies)])
}

fn mover(radius: f32, gait_name: &str, is_safe: bool) -> PyResult<Mover> {
    Ok(Mover::default().with_radius(radius).with_gait(gait(gait_name)?).with_is_fearless(!is_safe))
}

fn threats(rows: &Object) -> PyResult<Vec<Threat>> {
    if rows.len()? == 0 {
        return Ok(Vec::new());
    }
    let array = arrays::read::<f32>(rows, "the list of threats", "iuf")?;
    let rows = array.as_array();
    require(rows.ncols() == 4, "a threat is four numbers: x, y, range and weight")?;
    Ok(rows.outer_iter().map(|row| Threat::new([row[0], row[1]], row[2], row[3])).collect())
}

fn trip_fields<'py>(py: Python<'py>, trip: Trip) -> TripFields<'py> {
    let jumps = trip.jumps.iter().map(|&[from, to]| (from.into(), to.into())).collect();
    (arrays::rows(py, trip.positions), trip.length, trip.cost, jumps)
}

#[pyclass(module = "defilade._core")]
pub struct Strategy {
    inner: StrategyMap,
    cell_size: f64,
}

impl Strategy {
    fn choke_id(&self, id: usize) -> PyResult<ChokeId> {
        let found = self.inner.partition().chokes().get(id.wrapping_sub(1));
        found.map(|choke| choke.id()).ok_or_else(|| invalid(format!("there is no choke {id}")))
    }

    fn cell(&self, position: Where) -> PyResult<Cell> {
        self.inner.cell(position.0).or_raise()
    }

    fn mask<'py>(&self, py: Python<'py>, grid: &BitGrid) -> PyResult<Array<'py, bool>> {
        arrays::from_grid(py, self.inner.partition().storeys(), grid, None)
    }

    /// The outer ring, and then the holes.
    fn rings(&self, polygon: &Polygon, tolerance: f64) -> PyResult<Vec<Vec<Pair>>> {
        require(tolerance >= 0.0, "the tolerance must be 0 or more")?;
        let simple = polygon.simplified((tolerance / self.cell_size) as f32);
        let in_metres = |ring: &Ring| {
            ring.iter()
                .map(|corner| corner.map(|at| f64::from(at) * self.cell_size).into())
                .collect()
        };
        Ok([&simple.outer].into_iter().chain(&simple.holes).map(in_metres).collect())
    }
}

#[pymethods]
#[allow(clippy::type_complexity, reason = "Python names the fields")]
impl Strategy {
    #[new]
    fn new(
        py: Python,
        ground: &Object,
        layers: &Bound<PyDict>,
        things: (Vec<(Where, [f32; 2], bool)>, Vec<Where>),
        blockers: Vec<(u64, Cells, Cells)>,
        rules: &Bound<PyDict>,
    ) -> PyResult<Self> {
        let mut level = StrategyLevel::flat(arrays::grid(ground, "ground")?);
        set_options!(Some(layers), level, [cell_size];
            "heights" => |value| level.heights = arrays::layer(&value, "heights", Some(level.ground.size()))?,
            "buildable" => |value| level.buildable = Some(arrays::grid(&value, "buildable")?),
            "bushes" => |value| level.bushes = arrays::grid(&value, "bushes")?,
            "sky" => |value| level.sky = arrays::grid(&value, "sky")?
        );
        let (resources, starts) = things;
        level.resources = resources
            .into_iter()
            .map(|(at, size, is_gas)| Resource::new(at.0, size, is_gas))
            .collect();
        level.starts = starts.into_iter().map(|at| at.0).collect();
        level.blockers = blockers
            .into_iter()
            .map(|(id, solid, unbuildable)| (id, blocker(solid, unbuildable)))
            .collect();

        let mut options = StrategyOptions::default();
        set_options!(Some(rules), options, [cliff_height, jump_height, jump_width, has_straight_ramps, build_step];
            "regions" => |value| options.regions = partition_options(Some(value.cast()?))?.0,
            "bases" => |value| set_options!(Some(value.cast::<PyDict>()?), options.bases, [
                hall_size, mineral_distance, gas_distance, resource_gap, hall_reach, resource_spread, most_resources
            ])
        );
        let cell_size = level.cell_size.into();
        Ok(Self { inner: py.work(|| StrategyMap::new(level, &options))?.or_raise()?, cell_size })
    }

    fn ramps(&self) -> Vec<(Pair, Pair, f32, f32, (usize, usize))> {
        let each = self.inner.ramps().iter();
        each.map(|ramp| {
            (ramp.top.into(), ramp.bottom.into(), ramp.width, ramp.rise, ramp.plateaus.into())
        })
        .collect()
    }

    fn plateaus(&self) -> Vec<(f32, f32)> {
        self.inner.plateaus().iter().map(|plateau| (plateau.height, plateau.area)).collect()
    }

    fn bases(&self) -> Vec<(Pair, Vec<usize>)> {
        self.inner
            .bases()
            .iter()
            .map(|base| (base.position.into(), base.resources.clone()))
            .collect()
    }

    /// For each its position, main, ramp and expansions.
    fn starts(&self) -> Vec<(Pair, Option<usize>, Option<usize>, Vec<ExpansionFields>)> {
        let each = self.inner.starts().iter().map(|start| {
            let expansions =
                start.expansions.iter().map(|next| (next.base, next.distance, next.is_blocked));
            (start.position.into(), start.main, start.ramp, expansions.collect())
        });
        each.collect()
    }

    fn regions(&self) -> Vec<(u32, f32, Pair, Vec<u32>)> {
        let partition = self.inner.partition();
        let each = partition.regions().iter().map(|region| {
            let neighbours = partition.neighbours(region.id()).map(RegionId::get).collect();
            (
                region.id().get(),
                region.area(),
                self.inner.position(region.centre()).into(),
                neighbours,
            )
        });
        each.collect()
    }
    fn chokes(&self) -> Vec<(u32, Pair, (Pair, Pair), f32, (u32, u32), bool)> {
        let at = |cell: Cell| Pair::from(self.inner.position(cell));
        let each = self.inner.partition().chokes().iter().map(|choke| {
            let regions = choke.regions().map(RegionId::get).into();
            (
                choke.id().get(),
                at(choke.cell()),
                choke.ends().map(at).into(),
                choke.width(),
                regions,
                choke.is_critical(),
            )
        });
        each.collect()
    }

    /// The region, the plateau and the ramp at a position.
    fn locate(&self, position: Where) -> PyResult<(Option<u32>, Option<usize>, Option<usize>)> {
        let cell = self.cell(position)?;
        Ok((
            self.inner.partition().region_at(cell).map(RegionId::get),
            self.inner.plateau_at(cell),
            self.inner.ramp_at(cell),
        ))
    }

    fn region_outline(&self, id: usize, tolerance: f64) -> PyResult<Vec<Vec<Pair>>> {
        let partition = self.inner.partition();
        let region = partition
            .regions()
            .get(id.wrapping_sub(1))
            .ok_or_else(|| invalid(format!("there is no region {id}")))?;
        self.rings(&partition.polygon(region.id()), tolerance)
    }

    fn base_outline(&self, base: usize, tolerance: f64) -> PyResult<Vec<Vec<Pair>>> {
        self.rings(&self.inner.base_polygon(base).or_raise()?, tolerance)
    }

    fn set_blocker(&mut self, id: u64, solid: Cells, unbuildable: Cells) -> PyResult<()> {
        self.inner.set_blocker(id, blocker(solid, unbuildable)).or_raise()
    }

    fn remove_blocker(&mut self, id: u64) -> PyResult<bool> {
        self.inner.remove_blocker(id).or_raise()
    }

    fn set_ground(&mut self, changed: Cells, is_ground: bool) -> PyResult<()> {
        self.inner.set_ground(&cells(changed), is_ground).or_raise()
    }

    fn blockage(&self, is_ramp: bool, id: usize) -> PyResult<(bool, Vec<u64>)> {
        let opening = if is_ramp { Opening::Ramp(id) } else { Opening::Choke(self.choke_id(id)?) };
        self.inner.blockage(opening).map(|found| (found.is_closed, found.blockers)).or_raise()
    }

    fn ground<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        self.mask(py, self.inner.ground())
    }

    fn walkable<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        self.mask(py, self.inner.walkable())
    }

    fn buildable<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        self.mask(py, &self.inner.buildable())
    }

    fn wall(
        &self,
        py: Python,
        place: (String, usize),
        sizes: Vec<[u16; 2]>,
        radius: f32,
        gap: u16,
    ) -> PyResult<Option<WallFields>> {
        let place = match (place.0.as_str(), place.1) {
            ("top", ramp) => WallPlace::RampTop(ramp),
            ("bottom", ramp) => WallPlace::RampBottom(ramp),
            ("base", base) => WallPlace::Base(base),
            (_, choke) => WallPlace::Choke(self.choke_id(choke)?),
        };
        let options = WallOptions::default().with_radius(radius).with_gap(gap);
        let wall = py.work(|| self.inner.wall(place, &sizes, &options))?.or_raise()?;
        let centre = |cells| Pair::from(self.inner.centre_of(cells));
        Ok(wall
            .map(|wall| (wall.buildings.into_iter().map(centre).collect(), wall.gap.map(centre))))
    }

    fn set_threats(&mut self, to_ground: &Object, to_air: &Object) -> PyResult<()> {
        self.inner.set_threats(&threats(to_ground)?, &threats(to_air)?).or_raise()
    }

    fn threats<'py>(&self, py: Python<'py>, gait_name: &str) -> PyResult<Array<'py, f32>> {
        arrays::from_layer(
            py,
            self.inner.partition().storeys(),
            self.inner.threats(gait(gait_name)?).to_layer(),
            None,
        )
    }

    fn threat_at(&self, position: Where, gait_name: &str) -> PyResult<f32> {
        self.inner.threat_at(position.0, gait(gait_name)?).or_raise()
    }

    fn path<'py>(
        &self,
        py: Python<'py>,
        ends: (Where, Where),
        radius: f32,
        gait: &str,
        is_safe: bool,
    ) -> PyResult<Option<TripFields<'py>>> {
        let mover = mover(radius, gait, is_safe)?;
        let find = || {
            with_scout(|scout| {
                self.inner.path(ends.0.0, ends.1.0, mover, scout).map(Option::<&Trip>::cloned)
            })
        };
        Ok(py.work(find)?.or_raise()?.map(|trip| trip_fields(py, trip)))
    }

    fn paths<'py>(
        &self,
        py: Python<'py>,
        pairs: Vec<[Where; 2]>,
        radius: f32,
        gait: &str,
        is_safe: bool,
    ) -> PyResult<Vec<Option<TripFields<'py>>>> {
        let mover = mover(radius, gait, is_safe)?;
        let pairs = Vec::from_iter(pairs.into_iter().map(|ends| ends.map(|end| end.0)));
        let trips = py.work(|| self.inner.paths(&pairs, mover))?.or_raise()?;
        Ok(trips.into_iter().map(|trip| Some(trip_fields(py, trip?))).collect())
    }

    fn nearest_safe(
        &self,
        py: Python,
        position: Where,
        radius: f32,
        gait: &str,
        most_threat: f32,
    ) -> PyResult<Option<Pair>> {
        let mover = mover(radius, gait, true)?;
        let find =
            || with_scout(|scout| self.inner.nearest_safe(position.0, mover, most_threat, scout));
        Ok(py.work(find)?.or_raise()?.map(Pair::from))
    }

    fn cliff_jumps(&self, py: Python, radius: f32) -> PyResult<Vec<(Pair, Pair)>> {
        let links = py.work(|| self.inner.cliff_jumps(radius))?.or_raise()?;
        Ok(links
            .iter()
            .map(|link| [link.from, link.to].map(|end| self.inner.position(end).into()).into())
            .collect())
    }

    fn high_spots(&self, py: Python, range: f32) -> PyResult<Vec<Pair>> {
        Ok(py
            .work(|| self.inner.high_spots(range))?
            .or_raise()?
            .into_iter()
            .map(Pair::from)
            .collect())
    }

    fn sees(&self, observer: Where, target: Where, range: f64) -> PyResult<bool> {
        require(range >= 0.0, "the range must be 0 or more")?;
        let [from, to] = [self.cell(observer)?, self.cell(target)?];
        let is_seen = self.inner.sight().and_then(|sight| sight.sees(from, to)).or_raise()?;
        Ok(is_seen && f64::from(from.distance(to)) * self.cell_size <= range)
    }

    fn view<'py>(
        &self,
        py: Python<'py>,
        observer: Where,
        range: f32,
    ) -> PyResult<Array<'py, bool>> {
        let eye = Eye::standing(self.cell(observer)?);
        let mut view = View::new();
        py.work(|| {
            self.inner.sight()?.view(eye, &ViewOptions::default().with_range(range), &mut view)
        })?
        .or_raise()?;
        self.mask(py, view.as_grid())
    }
}

/// The scratch is taken out meanwhile, since a signal's handler may ask for a path too.
fn with_scout<T>(work: impl FnOnce(&mut Scout) -> T) -> T {
    let mut scout = SCOUT.take().unwrap_or_default();
    let result = work(&mut scout);
    SCOUT.set(Some(scout));
    result
}
