//! The shapes of obstacles, and the cells that they cover.

use super::{Position, World, figure::Figure};
use defilade_core::{
    Error, Result,
    grid::{BitGrid, Cell, Rect, Size},
};

/// In cells. A disc that reaches less far into a cell only touches it, as with a polygon.
const TOUCH: f64 = 1e-3;

/// The handle of an obstacle in a [`World`] and its clones. It is never given to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObstacleId(pub(super) u64);

impl ObstacleId {
    /// From its number, as a binding or a save has it.
    pub const fn new(number: u64) -> Self {
        Self(number)
    }

    /// Its number, from 1.
    pub const fn get(self) -> u64 {
        self.0
    }
}

/// Something that stands on the floor at its centre, or up to half its height or 1.5 m below.
/// It blocks every cell of that floor that it overlaps, so
/// a thin one has no gaps, and leaves the storeys above and below alone.
///
/// In the air over several storeys it blocks no floor. Obstacles may overlap each other.
#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    outline: Outline,
    centre: Position,
    angle: f64,
    height: f32,
}

/// An obstacle seen from above, before it is turned. Lengths are metres.
#[derive(Clone, Debug, PartialEq)]
pub enum Outline {
    /// A circle.
    Disc {
        /// From the centre.
        radius: f64,
    },
    /// A rectangle.
    Cuboid {
        /// Its whole sides.
        size: [f64; 2],
    },
    /// Any other.
    Polygon {
        /// From the centre.
        corners: Vec<[f64; 2]>,
    },
}

impl Obstacle {
    /// An upright box, so many metres along the level's two axes on the ground.
    pub fn cuboid(centre: impl Into<Position>, size: [f64; 2]) -> Self {
        Self::new(centre.into(), Outline::Cuboid { size })
    }

    /// An upright cylinder, with its radius in metres.
    pub fn disc(centre: impl Into<Position>, radius: f64) -> Self {
        Self::new(centre.into(), Outline::Disc { radius })
    }

    /// Any outline, concave or not. Its corners are metres from the centre, along the level's two axes.
    pub fn polygon(centre: impl Into<Position>, corners: impl Into<Vec<[f64; 2]>>) -> Self {
        Self::new(centre.into(), Outline::Polygon { corners: corners.into() })
    }

    fn new(centre: Position, outline: Outline) -> Self {
        Self { outline, centre, angle: 0.0, height: f32::INFINITY }
    }

    /// The same somewhere else.
    #[must_use]
    pub fn with_centre(self, centre: impl Into<Position>) -> Self {
        Self { centre: centre.into(), ..self }
    }

    /// The same, turned by so many degrees from the level's first axis on the ground towards its second.
    #[must_use]
    pub fn with_angle(self, degrees: f64) -> Self {
        Self { angle: degrees, ..self }
    }

    /// The same, blocking sight up to so many metres above the floor. The default is any height.
    #[must_use]
    pub fn with_height(self, metres: f32) -> Self {
        Self { height: metres, ..self }
    }

    /// Its shape.
    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    /// Where it stands.
    pub fn centre(&self) -> Position {
        self.centre
    }

    /// In degrees.
    pub fn angle(&self) -> f64 {
        self.angle
    }

    /// In metres.
    pub fn height(&self) -> f32 {
        self.height
    }

    fn check(&self) -> Result<()> {
        let is_length = |metres: &f64| (0.0..1e9).contains(metres);
        let fault = match &self.outline {
            _ if self.centre.iter().any(|number| !number.is_finite()) => {
                "a centre of finite numbers"
            }
            _ if !self.angle.is_finite() => "a finite angle",
            _ if self.height.is_nan() || self.height < 0.0 => "a height of 0 or more",
            Outline::Disc { radius } if !is_length(radius) => "a finite radius of 0 or more",
            Outline::Cuboid { size } if !size.iter().all(is_length) => "finite sides of 0 or more",
            Outline::Polygon { corners }
                if corners.len() < 3
                    || !corners.as_flattened().iter().all(|number| is_length(&number.abs())) =>
            {
                "three corners or more, all finite"
            }
            _ => return Ok(()),
        };
        Err(Error::Obstacle(format!("an obstacle needs {fault}")))
    }
}

/// The cells of the level that an obstacle covers.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Footprint {
    pub bounds: Rect,
    /// Counted from the first corner of the bounds.
    cells: BitGrid,
    pub figure: Figure,
}

impl Footprint {
    /// One for each storey that it is on; none if it is wholly outside the level.
    pub fn of(obstacle: &Obstacle, world: &World) -> Result<Vec<Self>> {
        Ok(match Self::in_plan(obstacle, world)? {
            Some(plan) if world.storeys().are_several() => plan.on_cells(
                &world.floor_under(obstacle, plan.bounds, |cell| plan.covers(cell)),
                world,
            ),
            plan => Vec::from_iter(plan),
        })
    }

    /// The cells are in order.
    fn on_cells(&self, cells: &[Cell], world: &World) -> Vec<Self> {
        let storeys =
            cells.chunk_by(|a, b| world.storeys().storey(*a) == world.storeys().storey(*b));
        let part = |cells: &[Cell]| {
            let bounds = cells.iter().copied().fold(Rect::between(cells[0], cells[0]), Rect::with);
            let mut covered = BitGrid::filled(extent(bounds), false);
            for cell in cells {
                covered.set(cell.offset(-bounds.first.x, -bounds.first.y), true);
            }
            Self { bounds, cells: covered, figure: self.figure.clone() }
        };
        storeys.map(part).collect()
    }

    fn in_plan(obstacle: &Obstacle, world: &World) -> Result<Option<Self>> {
        obstacle.check()?;
        let centre = world.frame.in_cells(obstacle.centre.into());
        let cell_size = f64::from(world.level.terrain.cell_size());
        let signs = world.frame.step().map(f64::signum);
        let (sin, cos) = libm::sincos(obstacle.angle.to_radians());
        let on_grid = |[x, y]: [f64; 2]| {
            let turned = [x * cos - y * sin, x * sin + y * cos];
            [0, 1].map(|axis| centre[axis] + signs[axis] * turned[axis] / cell_size)
        };
        let size = world.storeys().plan();
        Ok(match &obstacle.outline {
            Outline::Disc { radius } => Self::disc(centre, radius / cell_size, size),
            Outline::Cuboid { size: [width, depth] } => {
                let quarters = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
                Self::polygon(&quarters.map(|[x, y]| on_grid([x * width, y * depth])), size)
            }
            Outline::Polygon { corners } => {
                Self::polygon(&Vec::from_iter(corners.iter().copied().map(on_grid)), size)
            }
        })
    }

    pub fn covers(&self, cell: Cell) -> bool {
        self.cells.get(cell.offset(-self.bounds.first.x, -self.bounds.first.y))
    }

    fn disc(centre: [f64; 2], radius: f64, size: Size) -> Option<Self> {
        let extremes = [-radius, radius].map(|reach| centre.map(|at| at + reach));
        let bounds = bounds_of(&extremes, size)?;
        let cells = BitGrid::from_fn(extent(bounds), |local| {
            let cell = [local.x + bounds.first.x, local.y + bounds.first.y].map(f64::from);
            let [dx, dy] =
                [0, 1].map(|axis| centre[axis] - centre[axis].clamp(cell[axis], cell[axis] + 1.0));
            let holds_centre = centre.map(f64::floor) == cell;
            holds_centre || (dx * dx + dy * dy).sqrt() < radius - TOUCH
        });
        Some(Self { bounds, cells, figure: Figure::Disc { centre, radius } })
    }

    fn polygon(corners: &[[f64; 2]], size: Size) -> Option<Self> {
        let bounds = bounds_of(corners, size)?;
        let origin = [bounds.first.x, bounds.first.y].map(f64::from);
        let mut local = Vec::from_iter(corners.iter().map(|[x, y]| [x - origin[0], y - origin[1]]));
        let mut cells = BitGrid::filled(extent(bounds), false);
        cells.fill_polygon(&local, false);
        if cells.count() == 0 && has_no_area(&local) {
            local.push(local[0]);
            cells.fill_stroke(&local, 0.0);
        }
        Some(Self { bounds, cells, figure: Figure::Polygon(corners.to_vec()) })
    }
}

/// As a fence of no thickness has. It still blocks a chain of cells.
fn has_no_area(corners: &[[f64; 2]]) -> bool {
    let edges = || corners.iter().zip(corners.iter().cycle().skip(1));
    let twice_area: f64 = edges().map(|(a, b)| a[0] * b[1] - b[0] * a[1]).sum();
    let perimeter: f64 = edges().map(|(a, b)| (a[0] - b[0]).abs() + (a[1] - b[1]).abs()).sum();
    twice_area.abs() <= 2.0 * TOUCH * perimeter
}

/// The cells of the level round some points, with one to spare.
fn bounds_of(points: &[[f64; 2]], size: Size) -> Option<Rect> {
    let span = |axis: usize, count: usize| {
        let along = || points.iter().map(|point| point[axis]);
        let low = (along().fold(f64::INFINITY, f64::min).floor() - 1.0).max(0.0);
        let high = along().fold(f64::NEG_INFINITY, f64::max).floor().min(count as f64 - 1.0);
        (low <= high).then_some([low as i32, high as i32])
    };
    let [left, right] = span(0, size.width())?;
    let [top, bottom] = span(1, size.height())?;
    Some(Rect::between(Cell::new(left, top), Cell::new(right, bottom)))
}

fn extent(bounds: Rect) -> Size {
    let span = bounds.last.offset(1 - bounds.first.x, 1 - bounds.first.y);
    Size::stacked(span.x as usize, span.y as usize).expect("the bounds are within a level")
}
