//! A whole level, asked in positions.

mod saved;

use crate::{
    arrays,
    convert::{Object, OrRaise, Point, invalid, record, require, set_options},
    filter::{Filter, door_state, passage_record, traveller},
    partition::partition_options,
    position::{At, positions_array},
    read::{read_options, require_file, warn},
    routes::path_options,
    sight::{View, sight_options},
    signals::Interruptible,
    tactics::parse_query,
    terrain::{Terrain, space},
};
use defilade::{
    DoorId, DoorPlan, Link, Obstacle, Outcome, Unit, ViewOptions,
    world::{Choke, IdChanges, ObstacleId, Region, Request, Route},
};
use pyo3::{
    prelude::*,
    types::{PyBytes, PyDict},
};
use saved::SavedObstacles;
use std::{collections::BTreeMap, path::PathBuf};

/// A level, with everything that is derived from it. Each part is built when it is first needed.
#[pyclass(module = "defilade")]
pub struct World {
    pub inner: defilade::World,
    /// The last handle that was given, so that a copy gives none twice.
    last_obstacle: u64,
}

impl World {
    fn opened(py: Python, inner: defilade::World) -> PyResult<Self> {
        inner.warnings().iter().try_for_each(|warning| warn(py, warning))?;
        Ok(Self { inner, last_obstacle: 0 })
    }

    fn ask<'a, T: Send>(
        &'a self,
        py: Python,
        question: impl FnOnce(&'a defilade::World) -> defilade::Result<T> + Send,
    ) -> PyResult<T> {
        py.work(|| question(&self.inner))?.or_raise()
    }

    fn add(&mut self, py: Python, obstacle: Obstacle) -> PyResult<u64> {
        self.last_obstacle = py.detach(|| self.inner.add_obstacle(obstacle)).or_raise()?.get();
        Ok(self.last_obstacle)
    }
}

fn disc(radius: f32) -> PyResult<Unit> {
    Unit::disc(radius).or_raise()
}

fn region_record<'py>(py: Python<'py>, region: &Region) -> PyResult<Object<'py>> {
    record(py, "WorldRegion", (region.id, region.area, At(region.centre), &region.neighbours))
}

fn choke_record<'py>(py: Python<'py>, choke: &Choke) -> PyResult<Object<'py>> {
    let ends: (At, At) = choke.ends.map(At).into();
    let regions: (u32, u32) = choke.regions.into();
    record(
        py,
        "WorldChoke",
        (choke.id, At(choke.position), ends, choke.width, regions, choke.is_critical),
    )
}

fn no_tiles() -> PyErr {
    invalid("this level has no tiles; only one from Tiled or LDtk does")
}

#[pymethods]
impl World {
    #[new]
    fn new(terrain: &Terrain) -> Self {
        Self {
            inner: defilade::World::placed(terrain.inner.clone(), terrain.frame()),
            last_obstacle: 0,
        }
    }

    /// Reads any level file, and bakes it if it needs that.
    #[staticmethod]
    #[pyo3(signature = (path, **options))]
    fn open(py: Python, path: PathBuf, options: Option<&Bound<PyDict>>) -> PyResult<Self> {
        require_file(py, &path)?;
        let options = read_options(options)?;
        Self::opened(py, py.work(|| defilade::World::open_with(&path, &options))?.or_raise()?)
    }

    /// The same from a file's bytes. Its name tells the format.
    #[staticmethod]
    #[pyo3(signature = (data, name, **options))]
    fn from_bytes(
        py: Python,
        data: &[u8],
        name: &str,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Self> {
        let options = read_options(options)?;
        Self::opened(
            py,
            py.work(|| defilade::World::from_bytes_with(data, name, &options))?.or_raise()?,
        )
    }

    /// A baked file of the level, without its obstacles.
    fn to_bytes(&self, py: Python) -> PyResult<Vec<u8>> {
        self.ask(py, defilade::World::to_bytes)
    }

    /// A snapshot. It shares all data until one of the two is edited.
    fn copy(&self) -> Self {
        Self { inner: self.inner.clone(), last_obstacle: self.last_obstacle }
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    /// A copy of the grid as it is now, for work in cells.
    fn terrain(&self) -> Terrain {
        let reasons = self.inner.reasons().map(std::borrow::Cow::into_owned);
        Terrain::placed(self.inner.terrain().clone(), Some(*self.inner.frame()), reasons)
    }

    /// Takes the options of `Partition` for regions and chokes from now on.
    #[pyo3(signature = (**options))]
    fn set_region_options(&mut self, options: Option<&Bound<PyDict>>) -> PyResult<()> {
        let (partition, eye_height) = partition_options(options)?;
        let options =
            self.inner.options().clone().with_partition(partition).with_space(space(eye_height));
        self.inner.set_options(&options).or_raise()
    }

    /// Takes the options of `Sight` from now on.
    #[pyo3(signature = (**options))]
    fn set_sight_options(&mut self, options: Option<&Bound<PyDict>>) -> PyResult<()> {
        self.inner
            .set_options(&self.inner.options().clone().with_sight(sight_options(options)?))
            .or_raise()
    }

    /// Each as `(start, end, cost, is_two_way)`, between two positions.
    fn set_links(&mut self, new: Vec<(At, At, f32, bool)>) -> PyResult<()> {
        let link = |(start, end, cost, is_two_way)| {
            let make = if is_two_way { Link::two_way } else { Link::one_way };
            Ok(make(self.inner.footing(start)?, self.inner.footing(end)?, cost))
        };
        let mut options = self.inner.options().clone();
        options.traffic.links =
            new.into_iter().map(link).collect::<defilade::Result<_>>().or_raise()?;
        self.inner.set_options(&options).or_raise()
    }

    fn cell(&self, position: At) -> PyResult<Point> {
        let cell = if position.0.len() == 3 {
            self.inner.footing_or_cell(position)
        } else {
            self.inner.cell(position)
        };
        Ok(Point::of(self.inner.storeys(), cell.or_raise()?))
    }

    fn position(&self, cell: Point) -> PyResult<At> {
        let cell = cell.on(self.inner.storeys())?;
        require(self.inner.terrain().size().contains(cell), "this cell is outside the level")?;
        Ok(At(self.inner.position(cell)))
    }

    /// The column and the row of the editor's tile at a position.
    fn tile_at(&self, position: At) -> PyResult<(i32, i32)> {
        require(position.0.iter().all(|at| at.is_finite()), "a position is two finite numbers")?;
        Ok(self.inner.tile_at(position.0).ok_or_else(no_tiles)?.into())
    }

    /// The position of the middle of such a tile.
    fn tile_centre(&self, tile: [i32; 2]) -> PyResult<At> {
        self.inner.tile_centre(tile).map(At).ok_or_else(no_tiles)
    }

    /// Gives regions and the rest of the analysis to the floor at a position, such as a roof, if it has none.
    fn add_to_play_area(&mut self, position: At) -> PyResult<bool> {
        self.inner.footing(position).and_then(|floor| self.inner.add_to_play_area(floor)).or_raise()
    }

    /// The shortest path, or None if the unit has no way.
    #[pyo3(signature = (start, goal, radius=0.0, *, filter=None, **options))]
    fn path<'py>(
        &self,
        py: Python<'py>,
        start: At,
        goal: At,
        radius: f32,
        filter: Option<&Filter>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Option<Object<'py>>> {
        let options = path_options(options, self.inner.storeys())?;
        let unit = traveller(py, &self.inner, radius, filter)?;
        let mut route = Route::new();
        let outcome =
            self.ask(py, |world| world.path_with(start, goal, unit, &options, &mut route))?;
        if outcome == Outcome::NoPath {
            return Ok(None);
        }
        let passages = route
            .passages()
            .iter()
            .map(|passed| passage_record(py, &self.inner, passed))
            .collect::<PyResult<Vec<_>>>()?;
        let fields = (
            positions_array(py, route.positions())?,
            route.length(),
            outcome == Outcome::Found,
            route.path().cost(),
            passages,
        );
        record(py, "Route", fields).map(Some)
    }

    /// Speeds up the paths of one unit, until an edit changes where it fits.
    #[pyo3(signature = (radius=0.0, *, filter=None))]
    fn build_index(&mut self, py: Python, radius: f32, filter: Option<&Filter>) -> PyResult<()> {
        let unit = traveller(py, &self.inner, radius, filter)?;
        py.work(|| self.inner.build_index_for(unit))?.or_raise()
    }

    /// Makes the `method="any-angle"` paths of one unit quick, and the shortest. Build it with the doors open: it
    /// outlasts edits that only block.
    #[pyo3(signature = (radius=0.0, *, filter=None))]
    fn build_corner_index(
        &mut self,
        py: Python,
        radius: f32,
        filter: Option<&Filter>,
    ) -> PyResult<()> {
        let unit = traveller(py, &self.inner, radius, filter)?;
        py.work(|| self.inner.build_corner_index_for(unit))?.or_raise()
    }

    /// The nearest position where a unit fits, without crossing a wall.
    #[pyo3(signature = (position, radius=0.0, *, filter=None))]
    fn nearest(
        &self,
        py: Python,
        position: At,
        radius: f32,
        filter: Option<&Filter>,
    ) -> PyResult<Option<At>> {
        let unit = traveller(py, &self.inner, radius, filter)?;
        Ok(self.ask(py, |world| world.nearest(position, unit))?.map(At))
    }

    /// A position within a walk of `range` metres. The same seed gives the same one.
    #[pyo3(signature = (start, seed, radius=0.0, range=None, *, filter=None))]
    fn random_reachable(
        &self,
        py: Python,
        start: At,
        seed: u64,
        radius: f32,
        range: Option<f32>,
        filter: Option<&Filter>,
    ) -> PyResult<Option<At>> {
        let unit = traveller(py, &self.inner, radius, filter)?;
        let range = range.unwrap_or(f32::INFINITY);
        Ok(self.ask(py, |world| world.random_reachable(start, unit, range, seed))?.map(At))
    }

    #[pyo3(signature = (observer, target, eye_height=1.7, target_height=1.7))]
    fn sees(
        &self,
        py: Python,
        observer: At,
        target: At,
        eye_height: f32,
        target_height: f32,
    ) -> PyResult<bool> {
        self.ask(py, |world| world.sees_with(observer, eye_height, target, target_height))
    }

    /// The first thing that blocks sight between two exact points.
    fn cast<'py>(
        &self,
        py: Python<'py>,
        start: [f64; 3],
        end: [f64; 3],
    ) -> PyResult<Option<Object<'py>>> {
        let Some(hit) = self.ask(py, |world| world.cast(start, end))? else { return Ok(None) };
        let [point, normal] = [hit.point, hit.normal].map(|numbers| At(numbers.into()));
        record(
            py,
            "RayHit",
            (point, normal, hit.distance, hit.object, hit.obstacle.map(ObstacleId::get)),
        )
        .map(Some)
    }

    /// Whether `cast` gets to its end, which is quicker to tell.
    fn is_clear(&self, py: Python, start: [f64; 3], end: [f64; 3]) -> PyResult<bool> {
        self.ask(py, |world| world.is_clear(start, end))
    }

    /// Whether a unit at a position sees a threat by standing up, or by leaning out.
    #[pyo3(signature = (position, threat, radius=0.0))]
    fn shots<'py>(
        &self,
        py: Python<'py>,
        position: At,
        threat: At,
        radius: f32,
    ) -> PyResult<Object<'py>> {
        let unit = disc(radius)?;
        let shots = self.ask(py, |world| world.shots(position, threat, unit))?;
        record(py, "Shots", (shots.rise, shots.lean_left, shots.lean_right))
    }

    /// The cells that an observer sees.
    #[pyo3(signature = (observer, *, eye_height=1.7, **options))]
    fn view(
        &self,
        py: Python,
        observer: At,
        eye_height: f32,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<View> {
        let mut gaze = ViewOptions::default();
        set_options!(options, gaze, [range, facing, cone, target_height, lit_walls]);
        let mut view = View(defilade::View::new(), Some(self.inner.storeys().clone()));
        self.ask(py, |world| world.view(observer, eye_height, &gaze, &mut view.0))?;
        Ok(view)
    }

    /// The best position within a walk of `range` metres that hides a crouching unit from all the threats.
    #[pyo3(signature = (start, threats, radius=0.0, range=20.0, *, filter=None))]
    fn take_cover(
        &self,
        py: Python,
        start: At,
        threats: Vec<At>,
        radius: f32,
        range: f32,
        filter: Option<&Filter>,
    ) -> PyResult<Option<At>> {
        let unit = traveller(py, &self.inner, radius, filter)?;
        Ok(self.ask(py, |world| world.take_cover(start, &threats, unit, range))?.map(At))
    }

    /// The listeners that a noise reaches within `range` metres, and from where each hears it.
    fn hear<'py>(
        &self,
        py: Python<'py>,
        source: At,
        range: f32,
        listeners: Vec<At>,
    ) -> PyResult<Vec<Object<'py>>> {
        let mut heard = Vec::new();
        self.ask(py, |world| world.hear(source, range, &listeners, &mut heard))?;
        heard
            .iter()
            .map(|heard| record(py, "Heard", (heard.listener, heard.distance, At(heard.from))))
            .collect()
    }

    /// The best positions, by the name of a ready query or the text of a query file.
    #[pyo3(signature = (query, points, radius=0.0, *, layers=BTreeMap::new(), filter=None, **options))]
    #[allow(clippy::too_many_arguments, reason = "they are keywords")]
    fn query(
        &self,
        py: Python,
        query: &str,
        points: BTreeMap<String, Vec<At>>,
        radius: f32,
        layers: BTreeMap<String, Object>,
        filter: Option<&Filter>,
        options: Option<&Bound<PyDict>>,
    ) -> PyResult<Vec<At>> {
        let query = parse_query(query, options)?;

        let points = Vec::from_iter(
            points.into_iter().map(|(name, positions)| (name.to_lowercase(), positions)),
        );
        let layers = layers.iter().map(|(name, array)| {
            Ok((name.to_lowercase(), arrays::level_layer(array, name, self.inner.storeys())?))
        });
        let layers = layers.collect::<PyResult<Vec<_>>>()?;
        let points = Vec::from_iter(points.iter().map(|(name, positions)| (&**name, &**positions)));
        let layers = Vec::from_iter(layers.iter().map(|(name, layer)| (&**name, layer)));
        let defilade::Traveller { unit, filter, .. } = traveller(py, &self.inner, radius, filter)?;
        let request =
            Request::new(&points).with_unit(unit).with_filter(&filter).with_layers(&layers);
        Ok(self.ask(py, |world| world.query(&query, &request))?.into_iter().map(At).collect())
    }

    fn regions<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        self.ask(py, defilade::World::regions)?
            .iter()
            .map(|region| region_record(py, region))
            .collect()
    }

    fn chokes<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        self.ask(py, defilade::World::chokes)?.iter().map(|choke| choke_record(py, choke)).collect()
    }

    fn region_at<'py>(&self, py: Python<'py>, position: At) -> PyResult<Option<Object<'py>>> {
        self.ask(py, |world| world.region_at(position))?
            .map(|region| region_record(py, region))
            .transpose()
    }

    fn choke_at<'py>(&self, py: Python<'py>, position: At) -> PyResult<Option<Object<'py>>> {
        self.ask(py, |world| world.choke_at(position))?
            .map(|choke| choke_record(py, choke))
            .transpose()
    }

    /// The chokes to pass, in order, or None if there is no way.
    fn chokes_between<'py>(
        &self,
        py: Python<'py>,
        start: At,
        goal: At,
    ) -> PyResult<Option<Vec<Object<'py>>>> {
        let way = self.ask(py, |world| world.chokes_between(start, goal))?;
        way.map(|chokes| chokes.iter().map(|choke| choke_record(py, choke)).collect()).transpose()
    }

    /// What edits have done to regions and chokes since the last such call.
    fn take_changes<'py>(&mut self, py: Python<'py>) -> PyResult<Object<'py>> {
        let changes = py.work(|| self.inner.take_changes())?.or_raise()?;
        let ids = |ids: IdChanges| record(py, "IdChanges", (ids.appeared, ids.changed, ids.went));
        record(py, "RegionChanges", (ids(changes.regions)?, ids(changes.chokes)?))
    }

    /// Those of the level's file, and then those that were added.
    fn doors<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let fields = |door: defilade::world::Door| {
            (
                door.id.0,
                door.name.to_owned(),
                (At(door.posts[0]), At(door.posts[1])),
                door.state.name(),
            )
        };
        self.inner.doors().map(|door| record(py, "Door", fields(door))).collect()
    }

    /// Hangs a door between two posts, one at each side of a doorway, and returns its id.
    #[pyo3(signature = (post, other_post, *, name="", height=None, state="open"))]
    fn add_door(
        &mut self,
        post: At,
        other_post: At,
        name: &str,
        height: Option<f32>,
        state: &str,
    ) -> PyResult<u32> {
        let plan = DoorPlan::new(post.0.into(), other_post.0.into())
            .with_name(name.to_owned())
            .with_height(height)
            .with_state(door_state(state)?);
        Ok(self.inner.add_door_with(&plan).or_raise()?.0)
    }

    /// Makes a door "open", "shut" or "locked".
    fn set_door(&mut self, door: u32, state: &str) -> PyResult<()> {
        self.inner.set_door(DoorId(door), door_state(state)?).or_raise()
    }

    /// The level's own links: those of its file, and the drops and jumps that the bake found.
    fn links<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let at = |cell| At(self.inner.position(cell));
        let fields = |link: &Link| {
            (
                link.kind.name(),
                at(link.from),
                at(link.to),
                link.cost,
                link.is_two_way,
                link.tag,
                link.radii.map(<(f32, f32)>::from),
            )
        };
        self.inner.terrain().links().iter().map(|link| record(py, "Link", fields(link))).collect()
    }

    /// The name of the area at a position, if it is in one.
    fn area_at(&self, position: At) -> PyResult<Option<&str>> {
        let terrain = self.inner.terrain();
        Ok(terrain
            .area_at(self.inner.footing(position).or_raise()?)
            .map(|area| &*terrain.areas()[area].name))
    }

    /// Adds an upright box, and returns its handle. The size is metres along the ground, or has three numbers
    /// in the order of the level's axes. Without a height, it blocks sight at any.
    #[pyo3(signature = (centre, size, angle=0.0, height=None))]
    fn add_obstacle(
        &mut self,
        py: Python,
        centre: At,
        size: At,
        angle: f64,
        height: Option<f32>,
    ) -> PyResult<u64> {
        let frame = self.inner.frame();
        let upwards = if frame.up() == Some(defilade::Up::Z) { 2 } else { 1 };
        let own_height = (size.0.len() == 3).then(|| size.0[upwards] as f32);
        require(
            own_height.is_none() || height.is_none(),
            "give the height in the size or by itself, not both",
        )?;
        let cuboid = Obstacle::cuboid(centre, frame.ground(size.0.into())).with_angle(angle);
        self.add(py, cuboid.with_height(own_height.or(height).unwrap_or(f32::INFINITY)))
    }

    #[pyo3(signature = (centre, radius, height=None))]
    fn add_disc(
        &mut self,
        py: Python,
        centre: At,
        radius: f64,
        height: Option<f32>,
    ) -> PyResult<u64> {
        self.add(py, Obstacle::disc(centre, radius).with_height(height.unwrap_or(f32::INFINITY)))
    }

    /// The corners are metres from the centre, along the ground.
    #[pyo3(signature = (centre, corners, angle=0.0, height=None))]
    fn add_polygon(
        &mut self,
        py: Python,
        centre: At,
        corners: Vec<[f64; 2]>,
        angle: f64,
        height: Option<f32>,
    ) -> PyResult<u64> {
        let polygon = Obstacle::polygon(centre, corners).with_angle(angle);
        self.add(py, polygon.with_height(height.unwrap_or(f32::INFINITY)))
    }

    /// Without an angle, it keeps its own.
    #[pyo3(signature = (obstacle, centre, angle=None))]
    fn move_obstacle(
        &mut self,
        py: Python,
        obstacle: u64,
        centre: At,
        angle: Option<f64>,
    ) -> PyResult<()> {
        let id = ObstacleId::new(obstacle);
        let angle = angle.or(self.inner.obstacle(id).map(Obstacle::angle)).unwrap_or(0.0);
        py.detach(|| self.inner.move_obstacle(id, centre, angle)).or_raise()
    }

    fn remove_obstacle(&mut self, py: Python, obstacle: u64) -> PyResult<()> {
        py.detach(|| self.inner.remove_obstacle(ObstacleId::new(obstacle))).or_raise()
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        let py = this.py();
        let world = this.try_borrow()?;
        let arguments = (PyBytes::new(py, &world.to_bytes(py)?), "world.dfl");
        let state = world.saved_obstacles();
        Ok((this.get_type().getattr("from_bytes")?, arguments, state).into_pyobject(py)?.into_any())
    }

    fn __setstate__(&mut self, py: Python, state: SavedObstacles) -> PyResult<()> {
        self.restore_obstacles(py, state)
    }
}
