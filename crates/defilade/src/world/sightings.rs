//! Who sees whom, for many at once, and where each was last seen.
//!
//! The targets are sorted along the ground, so an observer tries only those in a strip as wide as its range. Range and
//! cone come before any line of sight.

use super::{Position, World, require_not_negative};
use defilade_core::{
    Error, Result,
    sight::{Eye, Sight},
};

/// One who looks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Observer {
    /// Any number that names it from frame to frame. It does not look at a target with the same one.
    pub id: u32,
    /// That of its feet.
    pub position: Position,
    /// In degrees, from the level's first axis along the ground towards its second. Default 0.
    pub facing: f32,
    /// The whole angle of its view, seen from above; above 0 and at most 360 degrees. Default 360.
    pub cone: f32,
    /// In metres, seen from above. Default infinite.
    pub range: f32,
    /// In metres above its feet. Default [`Eye::STANDING`].
    pub eye_height: f32,
}

impl Observer {
    /// It stands, and sees all round at any range.
    pub fn new(id: u32, position: impl Into<Position>) -> Self {
        Self {
            id,
            position: position.into(),
            facing: 0.0,
            cone: 360.0,
            range: f32::INFINITY,
            eye_height: Eye::STANDING,
        }
    }

    /// The same with a cone of so many degrees round a facing.
    #[must_use]
    pub fn with_cone(self, facing: f32, cone: f32) -> Self {
        Self { facing, cone, ..self }
    }

    /// The same with a range.
    #[must_use]
    pub fn with_range(self, range: f32) -> Self {
        Self { range, ..self }
    }

    /// The same with its eyes at another height.
    #[must_use]
    pub fn with_eye_height(self, eye_height: f32) -> Self {
        Self { eye_height, ..self }
    }

    fn check(&self) -> Result<()> {
        let fault = match *self {
            Self { facing, .. } if !facing.is_finite() => {
                "its facing must be a finite number of degrees"
            }
            Self { cone, .. } if !(cone > 0.0 && cone <= 360.0) => {
                "its cone must be above 0 and at most 360 degrees"
            }
            Self { range, .. } if range.is_nan() || range < 0.0 => {
                "its range must be 0 or more metres"
            }
            _ => return Ok(()),
        };
        Err(Error::Position(fault.to_owned()))
    }
}

/// One who may be seen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// Any number that names it from frame to frame.
    pub id: u32,
    /// That of its feet.
    pub position: Position,
    /// The point that is looked at, in metres above its feet. Default [`Eye::STANDING`].
    pub height: f32,
}

impl Target {
    /// It stands.
    pub fn new(id: u32, position: impl Into<Position>) -> Self {
        Self { id, position: position.into(), height: Eye::STANDING }
    }

    /// The same at another height, such as [`Eye::CROUCHING`].
    #[must_use]
    pub fn with_height(self, height: f32) -> Self {
        Self { height, ..self }
    }
}

/// What one observer knows of one target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Sighting {
    /// The observer's id.
    pub observer: u32,
    /// The target's id.
    pub target: u32,
    /// Whether it saw the target at the last look.
    pub is_seen: bool,
    /// Where the target was when it was last seen.
    pub position: Position,
    /// How long ago that was.
    pub seconds_ago: f32,
}

/// What observers have seen lately. A clone, or what `serde` stores, serves for rollback.
///
/// ```
/// use defilade::{Observer, Sightings, Target, World};
///
/// let world = World::from_bytes(b".......\n...#...\n.......", "yard.txt")?;
/// let guards = [Observer::new(0, [0.5, 1.5]).with_cone(0.0, 120.0)];
/// let mut sightings = Sightings::new(10.0)?;
/// sightings.look(&world, &guards, &[Target::new(1, [2.5, 0.5])], 0.1)?;
/// sightings.look(&world, &guards, &[Target::new(1, [4.5, 1.5])], 0.1)?;
///
/// let known = sightings.of(0)[0];
/// assert!(!known.is_seen && *known.position == [2.5, 0.5]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sightings {
    memory: f32,
    /// In the order of observer and target.
    known: Vec<Sighting>,
    #[cfg_attr(feature = "serde", serde(skip))]
    seen: Vec<Sighting>,
    #[cfg_attr(feature = "serde", serde(skip))]
    marks: Vec<Mark>,
}

/// An observer's eyes, or the point of a target that is looked at.
#[derive(Clone, Copy, Debug)]
struct Mark {
    /// Its place in the caller's list.
    place: usize,
    /// In metres along the level's two axes on the ground.
    ground: [f64; 2],
    /// `None` in the air.
    eye: Option<Eye>,
    /// In the level's own coordinates, if it has three.
    point: Option<[f64; 3]>,
}

impl Sightings {
    /// A target that is not seen for more than `memory` seconds is forgotten. Fails if that is below 0.
    pub fn new(memory: f32) -> Result<Self> {
        require_not_negative("the memory of sightings", memory, "seconds")?;
        Ok(Self {
            memory: memory.min(f32::MAX),
            known: Vec::new(),
            seen: Vec::new(),
            marks: Vec::new(),
        })
    }

    /// Lets every observer look for every target, so many seconds after the last look. Either may be in the air. Those
    /// who are left out see nothing and are not seen, and what was known of them ages.
    ///
    /// Once warm, it allocates nothing. Fails, and changes nothing, if a position is outside the level or a number
    /// is out of range.
    pub fn look(
        &mut self,
        world: &World,
        observers: &[Observer],
        targets: &[Target],
        seconds: f32,
    ) -> Result<()> {
        require_not_negative("the time since the last look", seconds, "seconds")?;
        let sight = world.sight()?;
        let blame = |role: &'static str, id: u32| {
            move |error| Error::Position(format!("{role} {id}: {error}"))
        };
        self.marks.clear();
        for (place, target) in targets.iter().enumerate() {
            self.marks.push(
                world
                    .mark(sight, place, target.position, target.height)
                    .map_err(blame("target", target.id))?,
            );
        }
        self.marks.sort_unstable_by(|a, b| {
            a.ground[0].total_cmp(&b.ground[0]).then(a.place.cmp(&b.place))
        });
        self.seen.clear();
        for observer in observers {
            self.look_from(world, sight, observer, targets)
                .map_err(blame("observer", observer.id))?;
        }
        self.remember(seconds);
        Ok(())
    }

    /// All that is known, in the order of the observers' ids and then the targets'.
    pub fn all(&self) -> &[Sighting] {
        &self.known
    }

    /// What one observer knows.
    pub fn of(&self, observer: u32) -> &[Sighting] {
        let first = self.known.partition_point(|known| known.observer < observer);
        let end = self.known.partition_point(|known| known.observer <= observer);
        &self.known[first..end.max(first)]
    }

    fn look_from(
        &mut self,
        world: &World,
        sight: &Sight,
        observer: &Observer,
        targets: &[Target],
    ) -> Result<()> {
        observer.check()?;
        let eyes = world.mark(sight, 0, observer.position, observer.eye_height)?;
        let [x, y] = eyes.ground;
        let range = f64::from(observer.range);
        let (sin, cos) = libm::sincos(f64::from(observer.facing).to_radians());
        // A hair wider, so that a target on the cone's edge is in it.
        let least_cosine = libm::cos(f64::from(observer.cone / 2.0).to_radians()) - 1e-9;

        let first = self.marks.partition_point(|mark| mark.ground[0] < x - range);
        for mark in self.marks[first..].iter().take_while(|mark| mark.ground[0] <= x + range) {
            let [dx, dy] = [mark.ground[0] - x, mark.ground[1] - y];
            let squared = dx * dx + dy * dy;
            if squared > range * range || dx * cos + dy * sin < least_cosine * squared.sqrt() {
                continue;
            }
            let Target { id, position, .. } = targets[mark.place];
            let is_seen = match (eyes.eye.zip(mark.eye), eyes.point.zip(mark.point)) {
                _ if id == observer.id => false,
                (Some((from, to)), _) => sight.sees(from, to)?,
                (None, Some((from, to))) => world.is_clear(from, to)?,
                (None, None) => false,
            };
            self.seen.extend(is_seen.then_some(Sighting {
                observer: observer.id,
                target: id,
                is_seen,
                position,
                seconds_ago: 0.0,
            }));
        }
        Ok(())
    }

    fn remember(&mut self, seconds: f32) {
        let aged = self.known.drain(..).map(|known| Sighting {
            is_seen: false,
            seconds_ago: known.seconds_ago + seconds,
            ..known
        });
        self.seen.extend(aged.filter(|known| known.seconds_ago <= self.memory));
        self.seen.sort_unstable_by_key(|known| (known.observer, known.target, !known.is_seen));
        self.seen.dedup_by_key(|known| (known.observer, known.target));
        std::mem::swap(&mut self.seen, &mut self.known);
    }
}

impl World {
    fn mark(&self, sight: &Sight, place: usize, position: Position, height: f32) -> Result<Mark> {
        let cell = self.cell(position)?;
        Eye::new(cell, height)?;
        let cell_size = f64::from(self.terrain().cell_size());
        let in_cells = self.frame.in_cells(position.into());
        let ground =
            [0, 1].map(|axis| in_cells[axis] * cell_size * self.frame.step()[axis].signum());

        let footing = self.find_footing(position);
        let own_height = self.frame.height(position.into());
        let feet = own_height.unwrap_or_else(|| self.ground_height(footing.unwrap_or(cell)));
        let is_in_air = own_height.is_some() && footing.is_none();
        let eye = (!is_in_air)
            .then(|| self.eye_on(sight, footing.unwrap_or(cell), position, height))
            .transpose()?;
        let point = self.frame.point_over(self.frame.ground(position.into()), feet + height);
        Ok(Mark { place, ground, eye, point })
    }
}
