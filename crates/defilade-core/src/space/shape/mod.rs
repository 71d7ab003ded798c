//! Whether a cell is in open ground, a street, a junction or a room.
//!
//! A ring of 32 rays is cast from the cell's centre, and opposite rays are paired into 16 axes.
//! The longest axis, the one across it and the shortest decide, with two additions: a junction is
//! told by its separate groups of long axes, and a narrow street by its proportions.

mod layer;
mod rays;
mod rule;
mod sheets;

use crate::{
    Result,
    error::check_range,
    grid::{BitGrid, Cell, Layer},
    memory,
    terrain::{Space, Terrain},
};
use rays::AXES;
use rule::{Axes, Rule};

/// The shape of the space around a cell. The numbers are those of the `shape` layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(u8)]
pub enum Shape {
    /// The cell is not free.
    Blocked = 0,
    /// Long in all directions or a wide fan of them, or long in one and narrow in none.
    Open = 1,
    /// Long one way and narrow across.
    Street = 2,
    /// Long in two or more directions, and short between them.
    Junction = 3,
    /// Short in every direction.
    Room = 4,
}

/// Options for [`Shape::layer`] and [`Shape::probe`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShapeOptions {
    /// The space whose blocked cells stop the rays. Default [`Space::SIGHT`].
    pub space: Space,
    /// An axis of at least this many metres is long. Rays and axes end at twice this. Default 40.
    pub long: f32,
    /// An axis of at most this many metres is narrow. It must not exceed `long`. Default 25.
    pub narrow: f32,
}

impl ShapeOptions {
    crate::options::with_methods! {
        with_space(space: Space),
        with_long(long: f32),
        with_narrow(narrow: f32),
    }
}

impl Default for ShapeOptions {
    fn default() -> Self {
        Self { space: Space::SIGHT, long: 40.0, narrow: 25.0 }
    }
}

impl ShapeOptions {
    fn free_floors(&self, terrain: &Terrain) -> BitGrid {
        let mut floors = terrain.play_area().into_owned();
        let hidden =
            Vec::from_iter(floors.cells().filter(|&floor| !terrain.is_free(self.space, floor)));
        hidden.into_iter().for_each(|floor| floors.set(floor, false));
        floors
    }

    fn free_columns(&self, terrain: &Terrain, floors: &[Cell]) -> BitGrid {
        // A ray ends at twice `long`, and a diagonal takes √2 times as many straight steps.
        sheets::free_columns(
            terrain,
            self.space,
            floors,
            (3.0 * self.long / terrain.cell_size()).ceil() as u32,
        )
    }

    pub(super) fn check(&self) -> Result<()> {
        self.space.check()?;
        check_range("the length called long", self.long, 1e-4..=1e9, "a finite number above 0")?;
        let expected = "from 0 up to the length called long";
        check_range("the length called narrow", self.narrow, 0.0..=self.long, expected)
    }
}

/// One ray of a [`ShapeProbe`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// A unit vector, x right and y down.
    pub direction: [f32; 2],
    /// Metres from the cell's centre to the first blocked square, or to the end of the ray.
    pub length: f32,
}

/// The shape at one cell, with the rays and axes that decided it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShapeProbe {
    /// The same as in [`Shape::layer`].
    pub shape: Shape,
    /// Clockwise on screen from east. Each is opposite the one half the list further on.
    pub rays: Vec<Ray>,
    /// The longest axis in metres.
    pub longest: f32,
    /// The axis at a right angle to the longest, in metres.
    pub across: f32,
    /// The shortest axis in metres.
    pub shortest: f32,
}

impl Shape {
    /// Every shape, in the order of their numbers.
    pub const ALL: &[Self] = &[Self::Blocked, Self::Open, Self::Street, Self::Junction, Self::Room];

    /// Its name in files and reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Blocked => "blocked",
            Self::Open => "open",
            Self::Street => "street",
            Self::Junction => "junction",
            Self::Room => "room",
        }
    }

    /// The shape at every cell, in time that does not grow with the rays' length.
    /// On several storeys, only the floors of the play area have one. Fails if an option is out of range.
    pub fn layer(terrain: &Terrain, options: &ShapeOptions) -> Result<Layer<Self>> {
        let rule = Rule::new(terrain, options)?;
        memory::require_for_cells("finding shapes", terrain.size(), 2)?;
        let classify = |free: &BitGrid| layer::classify(free, &rule, crate::simd::best());
        let storeys = terrain.storeys();
        if !storeys.are_several() {
            return Ok(classify(&terrain.free_cells(options.space)?));
        }
        let mut shapes = Layer::filled(terrain.size(), Self::Blocked);
        for floors in sheets::sheets(terrain, &options.free_floors(terrain))? {
            let in_plan = classify(&options.free_columns(terrain, &floors));
            floors.into_iter().for_each(|floor| shapes[floor] = in_plan[storeys.plan_cell(floor)]);
        }
        Ok(shapes)
    }

    /// The shape at one cell, with its rays.
    /// Fails if an option is out of range, or the cell is blocked or outside the map.
    pub fn probe(terrain: &Terrain, cell: Cell, options: &ShapeOptions) -> Result<ShapeProbe> {
        let rule = Rule::new(terrain, options)?;
        terrain.require_free(options.space, cell)?;
        let storeys = terrain.storeys();
        let mut columns = None;
        if storeys.are_several() {
            let own = sheets::sheets(terrain, &options.free_floors(terrain))?
                .into_iter()
                .find(|floors| floors.contains(&cell));
            columns = Some(options.free_columns(terrain, &own.unwrap_or(vec![cell])));
        }
        let is_free = |cell| {
            columns
                .as_ref()
                .map_or_else(|| terrain.is_free(options.space, cell), |free| free.get(cell))
        };
        let cell = storeys.plan_cell(cell);
        let lengths: [u16; 2 * AXES] =
            std::array::from_fn(|ray| rule.ruler.course(ray).cast(cell, is_free));
        let axis = |number: usize| lengths[number] + lengths[number + AXES];
        let axes = (0..AXES / 2).fold(Axes::NONE, |axes, number| {
            rule.with_pair(axes, number, [axis(number), axis(number + AXES / 2)])
        });
        let metres = |length: u16| rule.ruler.cells(length) * terrain.cell_size();
        Ok(ShapeProbe {
            shape: rule.shape(axes),
            rays: (lengths.iter().enumerate())
                .map(|(ray, &length)| Ray {
                    direction: rays::direction(ray),
                    length: metres(length),
                })
                .collect(),
            longest: metres(axes.longest()),
            across: metres(axes.across()),
            shortest: metres(axes.shortest),
        })
    }
}

#[cfg(test)]
mod tests;
