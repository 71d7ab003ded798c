//! What hides a unit: beside it in each of eight directions, or on the way to given threats.

mod beside;
mod body;
mod rows;
mod shots;
mod spots;

pub use shots::Shots;
pub use spots::CoverSpot;

use super::{
    Eye, Sight, View, ViewOptions,
    eye::{Height, millimetres},
};
use crate::{
    Result,
    error::check_range,
    grid::{Cell, Layer, Rect},
    memory, parallel,
    terrain::metres_to_cells,
};

const MAX_REACH_CELLS: f32 = 64.0;

/// How much of a unit is hidden. More cover compares greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cover {
    /// Not even a crouching unit.
    #[default]
    None = 0,
    /// A crouching unit, but not a standing one.
    Low = 1,
    /// A standing unit too.
    Full = 2,
}

impl Cover {
    /// From least to most, as numbered in layer files.
    pub const ALL: [Self; 3] = [Self::None, Self::Low, Self::Full];

    /// Its name in files and reports.
    pub const fn name(self) -> &'static str {
        ["none", "low", "full"][self as usize]
    }
}

/// One of the eight directions on the grid. North is up the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Direction {
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
    North,
    NorthEast,
}

impl Direction {
    /// Clockwise from east, 45° apart.
    pub const ALL: [Self; 8] = {
        use Direction::*;
        [East, SouthEast, South, SouthWest, West, NorthWest, North, NorthEast]
    };

    /// The step to the next cell this way, as x and y.
    pub const fn step(self) -> [i32; 2] {
        [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]][self as usize]
    }

    /// Its name in files and reports.
    pub const fn name(self) -> &'static str {
        ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"]
            [self as usize]
    }

    /// The direction nearest to the way from one cell to another. East if they are the same.
    pub(crate) fn between(from: Cell, to: Cell) -> Self {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        // An axis counts if its part is more than tan 22.5°, nearly 70/169, of the other's.
        let sign =
            |part: i32, other: i32| part.signum() * i32::from(169 * part.abs() > 70 * other.abs());
        let step = [sign(dx, dy), sign(dy, dx)];
        Self::ALL[[[5, 6, 7], [4, 0, 0], [3, 2, 1]][(step[1] + 1) as usize][(step[0] + 1) as usize]]
    }
}

/// The cover of one cell in each of the eight directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CoverRing(u16);

impl CoverRing {
    /// The cover against what comes from one direction.
    #[inline]
    pub const fn towards(self, direction: Direction) -> Cover {
        [Cover::None, Cover::Low, Cover::Full, Cover::Full]
            [(self.0 >> (2 * direction as u16) & 3) as usize]
    }

    /// The most cover in any direction.
    pub const fn best(self) -> Cover {
        match self.0 {
            0 => Cover::None,
            bits if bits & 0xaaaa == 0 => Cover::Low,
            _ => Cover::Full,
        }
    }

    /// Two bits for each direction: 0 none, 1 low, 2 full.
    ///
    /// ```text
    ///  15                                   0
    /// | NE | N  | NW | W  | SW | S  | SE | E  |
    /// ```
    pub const fn to_bits(self) -> u16 {
        self.0
    }
}

/// Options for cover beside a cell.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CoverOptions {
    /// How far away, in metres along each axis, a blocker still gives cover. The next cell always
    /// counts, and no more than 64 do. Default 1.
    pub reach: f32,
    /// The gap in metres between cover spots along a straight wall. Default 2.
    pub spot_spacing: f32,
    /// On a level of meshes, a disc of this radius in metres fits on every spot. Default 0.4.
    pub unit_radius: f32,
}

impl CoverOptions {
    crate::options::with_methods! {
        with_reach(reach: f32),
        with_spot_spacing(spot_spacing: f32),
        with_unit_radius(unit_radius: f32),
    }
}

impl Default for CoverOptions {
    fn default() -> Self {
        Self { reach: 1.0, spot_spacing: 2.0, unit_radius: 0.4 }
    }
}

impl CoverOptions {
    pub(crate) fn check(&self) -> Result<()> {
        check_range("the reach of cover", self.reach, 0.0.., "0 or more metres")?;
        check_range("the spacing of cover spots", self.spot_spacing, 0.0.., "0 or more metres")
    }
}

impl Sight {
    /// The cover around a cell: in each direction, the highest thing that a line that way touches
    /// within reach, measured from the cell's own ground. A cell that cannot be walked on has none,
    /// and the edge of the level gives none. Fails outside the level.
    pub fn cover(&self, cell: Cell, options: &CoverOptions) -> Result<CoverRing> {
        self.size().require(cell)?;
        Ok(self.ring(cell, self.reach(options)?))
    }

    /// [`Sight::cover`] for every cell. Fails if an option is out of range.
    pub fn cover_layer(&self, options: &CoverOptions) -> Result<Layer<CoverRing>> {
        memory::require_for_cells("cover", self.size(), 3)?;
        let reach = self.reach(options)?;
        Ok(match self.solids {
            None => rows::cover_layer(self, reach),
            Some(_) => {
                let mut layer = Layer::filled(self.size(), CoverRing::default());
                parallel::share_chunks(
                    layer.values_mut(),
                    self.size().width(),
                    || (),
                    |(), y, row| {
                        (0..)
                            .zip(row)
                            .for_each(|(x, ring)| *ring = self.ring(Cell::new(x, y as i32), reach));
                    },
                );
                layer
            }
        })
    }

    /// The cover of a cell against threats, from whatever is in the way, near or far: full if none
    /// of them sees a unit standing there, and low if none sees it crouch. Among triangles that goes for
    /// its head, shoulders and chest, 0.5 m across. Allocates nothing.
    /// Fails if a cell is outside the level, or a threat is inside a wall.
    ///
    /// The body is 14 points, from the stance's height down 25 cm, as the threat's own eye sees them. Its head must
    /// stay hidden if that eye moves by 0.2 m.
    pub fn cover_against<E: Into<Eye> + Copy>(&self, cell: Cell, threats: &[E]) -> Result<Cover> {
        self.size().require(cell)?;
        threats.iter().try_for_each(|&threat| self.require_observer(threat.into()))?;
        Ok(self.cover_from(cell, 0.0, threats.iter().map(|&threat| threat.into())))
    }

    /// [`Sight::cover_against`] for cells known to be on the level, and a unit of a radius in metres.
    pub(crate) fn cover_from(
        &self,
        cell: Cell,
        radius: f32,
        threats: impl Iterator<Item = Eye> + Clone,
    ) -> Cover {
        let is_hidden = |unit| {
            threats.clone().all(|threat| match &self.solids {
                Some(solids) => self.hides_body(solids, threat, unit, radius),
                None => !self.is_in_line(threat, unit),
            })
        };
        match self.walkable.get(cell) && is_hidden(Eye::crouching(cell)) {
            false => Cover::None,
            true if is_hidden(Eye::standing(cell)) => Cover::Full,
            true => Cover::Low,
        }
    }

    /// [`Sight::cover_against`] for every cell. Fails if a threat is outside or inside a wall.
    pub fn cover_layer_against<E: Into<Eye> + Copy>(&self, threats: &[E]) -> Result<Layer<Cover>> {
        memory::require_for_cells("cover", self.size(), 2)?;
        let mut layer = Layer::filled(self.size(), Cover::None);
        if self.is_by_triangles() {
            threats.iter().try_for_each(|&threat| self.require_observer(threat.into()))?;
            let mut hidden = self.walkable.clone();
            for (stance, cover) in [
                (Eye::crouching(Cell::default()), Cover::Low),
                (Eye::standing(Cell::default()), Cover::Full),
            ] {
                for &threat in threats {
                    self.keep_hidden(
                        &mut hidden,
                        Rect::whole(self.size()),
                        threat.into(),
                        (stance, 0.0),
                    );
                }
                hidden.runs().for_each(|run| layer.row_mut(run.row())[run.columns()].fill(cover));
            }
            return Ok(layer);
        }
        self.walkable
            .runs()
            .for_each(|run| layer.row_mut(run.row())[run.columns()].fill(Cover::Full));
        let mut view = View::new();
        for (target_height, at_most) in [(Eye::STANDING, Cover::Low), (Eye::CROUCHING, Cover::None)]
        {
            for &threat in threats {
                self.view(
                    threat,
                    &ViewOptions { target_height, ..ViewOptions::default() },
                    &mut view,
                )?;
                for run in view.runs() {
                    layer.row_mut(run.row())[run.columns()]
                        .iter_mut()
                        .for_each(|cover| *cover = at_most.min(*cover));
                }
            }
        }
        Ok(layer)
    }

    fn reach(&self, options: &CoverOptions) -> Result<i32> {
        options.check()?;
        Ok(self.reach_in_cells(options.reach))
    }

    pub(crate) fn reach_in_cells(&self, metres: f32) -> i32 {
        metres_to_cells(metres, self.cell_size).clamp(1.0, MAX_REACH_CELLS.into()) as i32
    }

    fn ring(&self, cell: Cell, reach: i32) -> CoverRing {
        if !self.walkable.get(cell)
            || self.solids.as_ref().is_some_and(|solids| !self.is_near_cover(solids, cell, reach))
        {
            return CoverRing::default();
        }
        let each = Direction::ALL.map(|direction| {
            (self.cover_towards(cell, direction, reach) as u16) << (2 * direction as u16)
        });
        CoverRing(each.into_iter().sum())
    }

    #[inline]
    pub(crate) fn cover_towards(&self, cell: Cell, direction: Direction, reach: i32) -> Cover {
        if let Some(solids) = &self.solids {
            return self.cover_among(solids, cell, direction, reach);
        }
        let [dx, dy] = direction.step();
        let top =
            |cell| if self.size().contains(cell) { self.column(cell).top } else { Height::MIN };
        let tops = (1..=reach).map(|steps| {
            let next = cell.offset(steps * dx, steps * dy);
            match dx * dy {
                0 => top(next),
                _ => top(next).max(
                    self.options
                        .corners
                        .deciding([top(next.offset(-dx, 0)), top(next.offset(0, -dy))]),
                ),
            }
        });
        let highest = tops.fold(Height::MIN, Height::max);
        let ground = self.column(cell).ground;
        [Cover::Full, Cover::Low]
            .into_iter()
            .find(|&cover| highest >= ground + stance(cover))
            .unwrap_or_default()
    }
}

/// The eye height of the tallest stance that some cover hides.
#[inline]
fn stance(cover: Cover) -> Height {
    millimetres(if cover == Cover::Full { Eye::STANDING } else { Eye::CROUCHING })
}
