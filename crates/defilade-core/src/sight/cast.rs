//! A ray between any two points, and the first triangle or column that it hits.
//!
//! The cells are walked in the order that the ray meets them (Amanatides and Woo, 1987), in
//! integers: places are rounded to 1/1024 of a cell and heights to a millimetre.

use super::{
    Eye, Sight,
    eye::{Height, checked_height},
    solid::{Owner, ROUNDER, Solids, Spot, spot},
};
use crate::{Result, error::check_range, grid::Cell, terrain::metres_to_cells};

const STEPS_IN_CELL: i64 = 1024;
const MAX_CELLS_AWAY: f32 = 1e6;

/// A place in metres: x right and y down from the level's top left corner, and z up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Metres to the right.
    pub x: f32,
    /// Metres down the map.
    pub y: f32,
    /// The height, on the same scale as the ground's.
    pub z: f32,
}

impl Point {
    /// The point at these coordinates.
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z }
    }
}

/// What a ray can hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Surface {
    /// The ground, or the side of a step in it.
    Ground,
    /// A blocker on a cell that cannot be walked on.
    Wall,
    /// A blocker that can be walked through.
    Bush,
}

/// Where a ray stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The cell whose column it hit.
    pub cell: Cell,
    /// What it hit there.
    pub surface: Surface,
    /// The first point that touches it.
    pub point: Point,
    /// Metres from the start of the ray to that point.
    pub distance: f32,
    /// The same as a share of the whole ray.
    pub share: f64,
    /// The axis nearest to the way that the face points, as x, y and z. All 0 if the ray started inside a column.
    pub normal: [i8; 3],
    /// That way itself, of length 1 and towards the ray's start.
    pub unit_normal: [f32; 3],
    /// On a level of meshes, the object for [`Sight::object_name`].
    pub object: Option<usize>,
    /// The number of the [screen](crate::Terrain::set_screen), if it was one.
    pub screen: Option<u64>,
}

/// A share of the ray's length, as a fraction. A denominator of 0 is never.
#[derive(Clone, Copy)]
struct Share(i128, i128);

impl Share {
    fn compare(self, other: Self) -> std::cmp::Ordering {
        (self.0 * other.1).cmp(&(other.0 * self.1))
    }
}

struct Ray {
    start: [i64; 2],
    length: [i64; 2],
    height: Height,
    rise: Height,
}

impl Ray {
    /// When it leaves a column or a row of cells.
    fn leaves(&self, axis: usize, place: i32) -> Share {
        let line = (i64::from(place) + i64::from(self.length[axis] > 0)) * STEPS_IN_CELL;
        match self.length[axis] {
            0 => Share(1, 0),
            length => Share((line - self.start[axis]).abs().into(), length.abs().into()),
        }
    }

    fn is_at_most(&self, height: Height, at: Share) -> bool {
        i128::from(self.rise) * at.0 <= i128::from(height - self.height) * at.1
    }

    fn place_at(&self, share: f64) -> [i32; 2] {
        [0, 1].map(|axis| {
            (self.start[axis] + (self.length[axis] as f64 * share) as i64).div_euclid(STEPS_IN_CELL)
                as i32
        })
    }
}

impl Sight {
    /// The place of an eye. Fails outside the level.
    pub fn point_of(&self, eye: impl Into<Eye>) -> Result<Point> {
        let Eye { cell, height, offset } = eye.into();
        self.size().require(cell)?;
        let in_plan = self.storeys.plan_cell(cell);
        let metres = |place: i32, parts: i16| {
            (place as f32 + 0.5 + f32::from(parts) / STEPS_IN_CELL as f32) * self.cell_size
        };
        let [x, y] = [metres(in_plan.x, offset[0]), metres(in_plan.y, offset[1])];
        Ok(Point { x, y, z: (self.column(cell).ground + height) as f32 / 1000.0 })
    }

    /// The first thing on the straight way from one point to another. Allocates nothing.
    ///
    /// The level is its triangles or else its columns, and there is nothing outside it. A ray at
    /// the height of the ground hits the ground. A bush of cells that the ray starts in is passed over.
    /// Fails unless both points are finite, within a million cells of the level and 250 km of 0.
    pub fn cast(&self, from: Point, to: Point) -> Result<Option<Hit>> {
        if let Some(solids) = &self.solids {
            return Ok(self.hit_among(
                solids,
                [self.spot_of(from)?, self.spot_of(to)?],
                [from, to],
            ));
        }
        let (start, height) = self.fixed(from)?;
        let (end, end_height) = self.fixed(to)?;
        let ray = Ray {
            start,
            length: [end[0] - start[0], end[1] - start[1]],
            height,
            rise: end_height - height,
        };
        let hit = self.first_hit(&ray).map(|(cell, at, normal)| {
            let share = (at.0 as f64 / at.1 as f64) as f32;
            let way = [to.x - from.x, to.y - from.y, to.z - from.z].map(|length| length * share);
            let surface =
                match (ray.is_at_most(self.column(cell).ground, at), self.walkable.get(cell)) {
                    (true, _) => Surface::Ground,
                    (false, true) => Surface::Bush,
                    (false, false) => Surface::Wall,
                };
            let point = Point::new(from.x + way[0], from.y + way[1], from.z + way[2]);
            Hit {
                cell,
                surface,
                point,
                distance: way.iter().map(|part| part * part).sum::<f32>().sqrt(),
                share: share.into(),
                normal,
                unit_normal: normal.map(f32::from),
                object: None,
                screen: None,
            }
        });
        Ok(hit)
    }

    fn fixed(&self, point: Point) -> Result<([i64; 2], Height)> {
        let limit = MAX_CELLS_AWAY * self.cell_size;
        let place = |name, metres| {
            check_range(name, metres, -limit..=limit, "within a million cells of the level")?;
            Ok((metres_to_cells(metres, self.cell_size) * STEPS_IN_CELL as f64) as i64)
        };
        Ok((
            [place("a point's x", point.x)?, place("a point's y", point.y)?],
            checked_height("a point's z", point.z)?,
        ))
    }

    /// Whether a [ray](Sight::cast) gets to its end. Among triangles that is several times as quick to tell.
    #[inline]
    pub fn is_clear(&self, from: Point, to: Point) -> Result<bool> {
        let Some(solids) = &self.solids else {
            return Ok(self.cast(from, to)?.is_none_or(|hit| hit.share >= 1.0));
        };
        Ok(solids.is_open([self.spot_of(from)?, self.spot_of(to)?]))
    }

    #[inline(always)]
    fn spot_of(&self, point @ Point { x, y, z }: Point) -> Result<Spot> {
        let parts = STEPS_IN_CELL as f32 / self.cell_size;
        let scaled = [x * parts, y * parts, z * 1000.0];
        // Nearly every point is near enough for floats to round it quickly.
        if scaled.iter().all(|at| at.abs() < ROUNDER / 3.0) {
            return Ok(scaled.map(|at| (at + ROUNDER) - ROUNDER));
        }
        let ([x, y], z) = self.fixed(point)?;
        Ok(spot([x as i32, y as i32, z]))
    }

    /// The name of an object that was [hit](Hit::object).
    pub fn object_name(&self, object: usize) -> Option<&str> {
        self.solids.as_ref()?.name(object)
    }

    fn hit_among(&self, solids: &Solids, line: [Spot; 2], [from, to]: [Point; 2]) -> Option<Hit> {
        let ([part, whole], [a, b, c], owner) = solids.first_hit(line)?;
        let share = (part as f64 / whole as f64) as f32;
        let way = [to.x - from.x, to.y - from.y, to.z - from.z].map(|length| length * share);
        let point = Point::new(from.x + way[0], from.y + way[1], from.z + way[2]);

        let along = f64::from(self.cell_size) / STEPS_IN_CELL as f64;
        let [u, v] = [b, c].map(|other| {
            [0, 1, 2].map(|axis| f64::from(other[axis] - a[axis]) * [along, along, 1e-3][axis])
        });
        let across =
            [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
        let against: f64 = across.iter().zip(way).map(|(part, way)| -part * f64::from(way)).sum();
        let length = across.iter().map(|part| part * part).sum::<f64>().sqrt().copysign(against);
        let unit_normal = across.map(|part| (part / length) as f32 + 0.0);
        let nearest_axis =
            (0..3).max_by(|&a, &b| unit_normal[a].abs().total_cmp(&unit_normal[b].abs()))?;
        let normal = [0, 1, 2]
            .map(|axis| if axis == nearest_axis { unit_normal[axis].signum() as i8 } else { 0 });

        let plan = self.storeys.plan();
        let place = |metres: f32, count: usize| {
            ((metres / self.cell_size) as i32).clamp(0, count as i32 - 1)
        };
        let in_plan = Cell::new(place(point.x, plan.width()), place(point.y, plan.height()));
        let over = |cell: &Cell| point.z - self.column(*cell).ground as f32 / 1000.0;
        let floors = self
            .storeys
            .column(in_plan)
            .filter(|cell| self.walkable.get(*cell) && over(cell) > -self.cell_size);
        let cell = floors.min_by(|a, b| over(a).total_cmp(&over(b))).unwrap_or(in_plan);
        let surface = match owner {
            Owner::Object { is_bush: true, .. } | Owner::Edit { is_bush: true } => Surface::Bush,
            Owner::Object { .. } if normal[2] == 1 && over(&cell).abs() <= self.cell_size => {
                Surface::Ground
            }
            Owner::Ground => Surface::Ground,
            _ => Surface::Wall,
        };
        Some(Hit {
            cell,
            surface,
            point,
            distance: way.iter().map(|part| part * part).sum::<f32>().sqrt(),
            share: part as f64 / whole as f64,
            normal,
            unit_normal,
            object: if let Owner::Object { number, .. } = owner { Some(number) } else { None },
            screen: if let Owner::Screen(number) = owner { Some(number) } else { None },
        })
    }

    fn first_hit(&self, ray: &Ray) -> Option<(Cell, Share, [i8; 3])> {
        let plan = self.storeys.plan();
        let sides = [plan.width(), plan.height()].map(|side| side as i32);
        let steps = ray.length.map(|length| length.signum() as i32);
        let first = Cell::from(ray.place_at(0.0));
        let top = |place: [i32; 2]| {
            let cell = Some(Cell::from(place)).filter(|&cell| plan.contains(cell))?;
            let column = self.column(cell);
            let in_bush = cell == first && self.walkable.get(cell) && ray.height <= column.top;
            Some(if in_bush { column.ground } else { column.top })
        };
        let face = |axis: usize| {
            std::array::from_fn(|each| if each == axis { -steps[axis] as i8 } else { 0 })
        };

        let mut place = ray.place_at(approach(ray, sides));
        let last = ray.place_at(1.0);
        let mut entered = Share(0, 1);
        let mut normal = [0; 3];
        loop {
            let leaves = [0, 1].map(|axis| {
                if place[axis] == last[axis] { Share(1, 0) } else { ray.leaves(axis, place[axis]) }
            });
            let order = leaves[0].compare(leaves[1]);
            let axis = usize::from(order.is_gt());
            let left = if place == last { Share(1, 1) } else { leaves[axis] };
            match top(place) {
                Some(top) if ray.is_at_most(top, entered) => {
                    return Some((place.into(), entered, normal));
                }
                Some(top) if ray.is_at_most(top, left) => {
                    return Some((
                        place.into(),
                        Share((ray.height - top).into(), (-ray.rise).into()),
                        [0, 0, 1],
                    ));
                }
                _ => {}
            }
            let has_passed = |axis: usize| {
                (place[axis] < 0 && steps[axis] <= 0)
                    || (place[axis] >= sides[axis] && steps[axis] >= 0)
            };
            if place == last || has_passed(0) || has_passed(1) {
                return None;
            }
            if order.is_eq() {
                let beside = [[place[0] + steps[0], place[1]], [place[0], place[1] + steps[1]]];
                let blocks =
                    beside.map(|place| top(place).is_some_and(|top| ray.is_at_most(top, left)));
                if self.options.corners.deciding(blocks) {
                    let axis = usize::from(!blocks[0]);
                    return Some((beside[axis].into(), left, face(axis)));
                }
                place[1] += steps[1];
            }
            place[axis] += steps[axis];
            (entered, normal) = (left, face(axis));
        }
    }
}

/// How much of a ray can be skipped because it is still two cells or more from the level.
fn approach(ray: &Ray, sides: [i32; 2]) -> f64 {
    let shares = [0, 1].map(|axis| {
        let near =
            ray.start[axis].clamp(-2 * STEPS_IN_CELL, i64::from(sides[axis] + 2) * STEPS_IN_CELL);
        if near == ray.start[axis] {
            0.0
        } else {
            (near - ray.start[axis]) as f64 / ray.length[axis] as f64
        }
    });
    shares[0].max(shares[1]).clamp(0.0, 1.0)
}
