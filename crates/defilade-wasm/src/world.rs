//! A world's questions and edits.

use crate::{Result, named, numbers, position, positions};
use defilade::{
    DoorId, DoorState, Filter, LinkKind, Method, Obstacle, Outcome, Overlay, Passage, PathOptions,
    Traveller, Unit, World,
    world::{ObstacleId, Route},
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Level {
    pub(crate) world: World,
    /// The last path.
    route: Route,
    /// The filter of the next questions.
    pub(crate) filter: Filter,
}

impl From<World> for Level {
    fn from(world: World) -> Self {
        Self { world, route: Route::new(), filter: Filter::default() }
    }
}

#[wasm_bindgen]
impl Level {
    fn unit(&self, radius: f32) -> Result<Traveller> {
        Ok(Traveller::new(Unit::disc(radius)?, self.filter.clone()))
    }

    /// The numbers in each position of an answer.
    pub fn dimensions(&self) -> usize {
        2 + usize::from(self.world.frame().up().is_some())
    }

    pub fn warnings(&self) -> Vec<String> {
        self.world.warnings().to_vec()
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(self.world.to_bytes()?)
    }

    pub fn start_filter(
        &mut self,
        crouches: bool,
        opens_doors: bool,
        unlocks_doors: bool,
        keys: &[u32],
    ) {
        let filter = Filter::default()
            .with_crouch(crouches)
            .with_opens_doors(opens_doors)
            .with_unlocks_doors(unlocks_doors);
        self.filter = keys.iter().map(|&key| DoorId(key)).fold(filter, Filter::with_key);
    }

    pub fn set_area_cost(&mut self, name: &str, cost: f32) {
        self.filter = self.filter.clone().with_area_cost(name, cost);
    }

    pub fn set_link_cost(&mut self, kind: &str, factor: f32) -> Result {
        self.filter = self
            .filter
            .clone()
            .with_link_cost(named("kind of link", kind, LinkKind::named(kind))?, factor);
        Ok(())
    }

    pub fn build_index(&mut self, radius: f32) -> Result {
        Ok(self.world.build_index_for(self.unit(radius)?)?)
    }

    pub fn build_corner_index(&mut self, radius: f32) -> Result {
        Ok(self.world.build_corner_index_for(self.unit(radius)?)?)
    }

    /// The length, the number of passages, and the positions.
    pub fn path(
        &mut self,
        start: &[f64],
        goal: &[f64],
        radius: f32,
        is_smooth: bool,
    ) -> Result<Vec<f64>> {
        let unit = self.unit(radius)?;
        let method = if is_smooth { Method::AnyAngle } else { Method::Auto };
        let outcome = self.world.path_with(
            position(start)?,
            position(goal)?,
            unit,
            &PathOptions::default().with_method(method),
            &mut self.route,
        )?;
        Ok(match outcome {
            Outcome::NoPath => Vec::new(),
            _ => [
                &[self.route.length(), self.route.passages().len() as f64],
                &*numbers(self.route.positions()),
            ]
            .concat(),
        })
    }

    /// What one passage of the last path is, such as `door` or `ladder`.
    pub fn passage_kind(&self, place: usize) -> Option<String> {
        let kind = match self.route.passages().get(place)?.passage {
            Passage::Link { kind, .. } => kind.name(),
            Passage::Door(_) => "door",
            Passage::Area(_) => "area",
            _ => "crouch",
        };
        Some(kind.to_owned())
    }

    /// Its tag or id, its leg, its start and its end.
    pub fn passage(&self, place: usize) -> Vec<f64> {
        let Some(passed) = self.route.passages().get(place) else { return Vec::new() };
        let number = match passed.passage {
            Passage::Link { tag: number, .. } | Passage::Door(DoorId(number)) => number,
            _ => 0,
        };
        [&[number.into(), passed.leg as f64], &*passed.start, &*passed.end].concat()
    }

    pub fn snap(&self, at: &[f64], radius: f32) -> Result<Vec<f64>> {
        Ok(numbers(&self.world.snap(position(at)?, self.unit(radius)?)?))
    }

    pub fn nearest(&self, at: &[f64], radius: f32) -> Result<Vec<f64>> {
        Ok(numbers(&self.world.nearest(position(at)?, self.unit(radius)?)?))
    }

    pub fn random_reachable(
        &self,
        from: &[f64],
        radius: f32,
        range: f32,
        seed: f64,
    ) -> Result<Vec<f64>> {
        Ok(numbers(&self.world.random_reachable(
            position(from)?,
            self.unit(radius)?,
            range,
            seed as u64,
        )?))
    }

    pub fn take_cover(
        &self,
        from: &[f64],
        threats: &[f64],
        width: usize,
        radius: f32,
        range: f32,
    ) -> Result<Vec<f64>> {
        Ok(numbers(&self.world.take_cover(
            position(from)?,
            &positions(threats, width)?,
            self.unit(radius)?,
            range,
        )?))
    }

    pub fn sees(
        &self,
        observer: &[f64],
        eye_height: f32,
        target: &[f64],
        target_height: f32,
    ) -> Result<bool> {
        Ok(self.world.sees_with(
            position(observer)?,
            eye_height,
            position(target)?,
            target_height,
        )?)
    }

    /// 1 or 0 for each observer and target that follow each other.
    pub fn sees_each(&self, pairs: &[f64], eye_height: f32, target_height: f32) -> Result<Vec<u8>> {
        let ends = positions(pairs, self.dimensions())?;
        let sees = |&[observer, target]: &[_; 2]| {
            Ok(self.world.sees_with(observer, eye_height, target, target_height)?.into())
        };
        ends.as_chunks().0.iter().map(sees).collect()
    }

    /// The distance, the point and the normal.
    pub fn cast(&self, from: &[f64], to: &[f64]) -> Result<Vec<f64>> {
        let (Ok(from), Ok(to)) = (from.try_into(), to.try_into()) else {
            return Err(JsError::new("each end of a ray is three numbers"));
        };
        let hit = self.world.cast(from, to)?;
        Ok(hit.map_or_else(Vec::new, |hit| {
            [&[hit.distance.into()][..], &hit.point, &hit.normal].concat()
        }))
    }

    /// For each who hears it: its place, the distance, and where it comes from.
    pub fn hear(
        &self,
        source: &[f64],
        range: f32,
        listeners: &[f64],
        width: usize,
    ) -> Result<Vec<f64>> {
        let mut heard = Vec::new();
        self.world.hear(position(source)?, range, &positions(listeners, width)?, &mut heard)?;
        Ok(heard
            .iter()
            .flat_map(|heard| {
                [&[heard.listener as f64, heard.distance.into()], &*heard.from].concat()
            })
            .collect())
    }

    /// For each: its id, area and centre.
    pub fn regions(&self) -> Result<Vec<f64>> {
        let regions = self.world.regions()?.iter();
        Ok(regions
            .flat_map(|region| [&[region.id.into(), region.area.into()], &*region.centre].concat())
            .collect())
    }

    /// For each: its id, width, two regions, whether it is critical, and its position.
    pub fn chokes(&self) -> Result<Vec<f64>> {
        let rows = self.world.chokes()?.iter().flat_map(|choke| {
            let [near, far] = choke.regions.map(f64::from);
            [
                &[choke.id.into(), choke.width.into(), near, far, choke.is_critical.into()],
                &*choke.position,
            ]
            .concat()
        });
        Ok(rows.collect())
    }

    pub fn region_at(&self, at: &[f64]) -> Result<Option<u32>> {
        Ok(self.world.region_at(position(at)?)?.map(|region| region.id))
    }

    pub fn lines(&self, overlay: &str) -> Result<Vec<f32>> {
        let overlay =
            named("overlay", overlay, Overlay::ALL.iter().find(|known| known.name() == overlay))?;
        Ok(numbers(self.world.lines(*overlay)?.as_flattened())
            .into_iter()
            .map(|number| number as f32)
            .collect())
    }

    /// The outline is a radius, two sides, or corners.
    pub fn add_obstacle(
        &mut self,
        centre: &[f64],
        outline: &[f64],
        angle: f64,
        height: f32,
    ) -> Result<f64> {
        let centre = position(centre)?;
        let obstacle = match *outline {
            [radius] => Obstacle::disc(centre, radius),
            [width, depth] => Obstacle::cuboid(centre, [width, depth]),
            _ => Obstacle::polygon(centre, outline.as_chunks().0),
        };
        Ok(self.world.add_obstacle(obstacle.with_angle(angle).with_height(height))?.get() as f64)
    }

    pub fn move_obstacle(&mut self, id: f64, centre: &[f64], angle: Option<f64>) -> Result {
        let id = ObstacleId::new(id as u64);
        let angle = angle.or(self.world.obstacle(id).map(Obstacle::angle)).unwrap_or(0.0);
        Ok(self.world.move_obstacle(id, position(centre)?, angle)?)
    }

    pub fn remove_obstacle(&mut self, id: f64) -> Result {
        Ok(self.world.remove_obstacle(ObstacleId::new(id as u64))?)
    }

    /// For each: its state's place among the three, and its posts.
    pub fn doors(&self) -> Vec<f64> {
        let rows = self
            .world
            .doors()
            .flat_map(|door| [&[f64::from(door.state as u8)], &*numbers(&door.posts)].concat());
        rows.collect()
    }

    pub fn door_names(&self) -> Vec<String> {
        self.world.doors().map(|door| door.name.to_owned()).collect()
    }

    pub fn add_door(&mut self, post: &[f64], other_post: &[f64]) -> Result<u32> {
        Ok(self.world.add_door(position(post)?, position(other_post)?)?.0)
    }

    pub fn set_door(&mut self, door: u32, state: &str) -> Result {
        Ok(self
            .world
            .set_door(DoorId(door), named("state of a door", state, DoorState::named(state))?)?)
    }

    /// Whether z is up.
    pub fn has_z_up(&self) -> bool {
        self.world.frame().up() == Some(defilade::Up::Z)
    }
}
