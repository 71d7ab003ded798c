//! The cells that an observer's range and cone take in, whatever stands in the way.
//!
//! Angles are whole thousandths of a degree, and an edge of the cone is a vector of integers that is
//! turned by right angles exactly. So turning a cone by 90° turns its cells with it.

use crate::grid::{Cell, Size};
use std::ops::Range;

/// In halves of a thousandth of a degree, since a cone has half its angle on each side.
const RIGHT_ANGLE: i64 = 180_000;
const EDGE_LENGTH: f64 = (1_u64 << 40) as f64;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::sight) struct Field {
    pub origin: Cell,
    /// The top left and the bottom right cell of the box around the range, within the level.
    pub corners: [Cell; 2],
    /// Absent if the range takes in the whole level.
    range_squared: Option<i32>,
    pub cone: Option<Cone>,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::sight) struct Cone {
    /// The cone runs clockwise from the first edge to the second.
    edges: [[i64; 2]; 2],
    is_reflex: bool,
}

impl Field {
    /// `range` is in cells.
    pub(super) fn new(size: Size, origin: Cell, range: f64, cone: Option<Cone>) -> Self {
        let last = Cell::new(size.width() as i32 - 1, size.height() as i32 - 1);
        let reach = range.min(Size::MAX_SIDE as f64) as i32;
        let corners = [
            Cell::new((origin.x - reach).max(0), (origin.y - reach).max(0)),
            Cell::new((origin.x + reach).min(last.x), (origin.y + reach).min(last.y)),
        ];
        Self { origin, corners, range_squared: range_squared(size, range), cone }
    }

    pub(super) fn is_whole(&self) -> bool {
        self.range_squared.is_none() && self.cone.is_none()
    }

    /// Passes on the parts of a row's columns that are in the field. The row must be in its box.
    #[inline(always)]
    pub(in crate::sight) fn clip(
        &self,
        y: i32,
        columns: Range<i32>,
        mut keep: impl FnMut(Range<i32>),
    ) {
        let Cell { x: origin, y: origin_y } = self.origin;
        let mut first = columns.start - origin;
        let mut last = columns.end - 1 - origin;
        let dy = y - origin_y;
        if let Some(room) = self.range_squared.map(|squared| squared - dy * dy)
            && (first * first).max(last * last) > room
        {
            let half = f64::from(room).sqrt() as i32;
            (first, last) = (first.max(-half), last.min(half));
        }
        let mut keep = |[first, last]: [i32; 2]| {
            if first <= last {
                keep(origin + first..origin + last + 1);
            }
        };
        match &self.cone {
            None => keep([first, last]),
            Some(cone) => cone.clip(dy, [first, last]).into_iter().for_each(keep),
        }
    }

    /// A depth along an axis beyond which a ray of this slope is out of range.
    pub(super) fn depth_at(&self, slope: f64) -> u32 {
        let depth = |squared| (f64::from(squared) / (1.0 + slope * slope)).sqrt() as u32 + 1;
        self.range_squared.map_or(u32::MAX, depth)
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        let [first, last] = self.corners;
        let mut inside = false;
        if (first.x..=last.x).contains(&cell.x) && (first.y..=last.y).contains(&cell.y) {
            self.clip(cell.y, cell.x..cell.x + 1, |_| inside = true);
        }
        inside
    }
}

/// The largest squared distance within a range in cells, unless no two cells are that far apart.
pub(in crate::sight) fn range_squared(size: Size, range: f64) -> Option<i32> {
    let diagonal_squared = (size.width() - 1).pow(2) + (size.height() - 1).pow(2);
    (range * range < diagonal_squared as f64).then_some((range * range) as i32)
}

impl Cone {
    /// In degrees clockwise from east. `None` for a full circle.
    pub(super) fn new(facing: f32, angle: f32) -> Option<Self> {
        if angle >= 360.0 {
            return None;
        }
        let thousandths = |degrees: f64| (degrees * 1000.0).round() as i64;
        let middle = 2 * thousandths(f64::from(facing).rem_euclid(360.0));
        let half = thousandths(angle.into()).max(1);
        let cone =
            Self { edges: [middle - half, middle + half].map(edge), is_reflex: half > RIGHT_ANGLE };
        (half < 2 * RIGHT_ANGLE).then_some(cone)
    }

    /// The parts of a stretch of offsets, first to last, that are in the cone or on its edges.
    #[inline]
    fn clip(&self, dy: i32, stretch: [i32; 2]) -> [[i32; 2]; 2] {
        let [[from_x, from_y], [to_x, to_y]] = self.edges;
        let dy = i64::from(dy);
        let after = at_most(from_y, from_x * dy, stretch);
        let before = at_most(-to_y, -to_x * dy, stretch);
        let (low, high) = if after[0] <= before[0] { (after, before) } else { (before, after) };
        match self.is_reflex {
            false => [[high[0], low[1].min(high[1])], NOTHING],
            true => [low, [high[0].max(low[1] + 1), high[1]]],
        }
    }

    /// Where the cone meets the rays to one side, as ranges of slopes, with a small margin. A slope
    /// is the distance `along` one direction for each step `away` in another.
    pub(super) fn slopes(&self, away: [i64; 2], along: [i64; 2]) -> [[f64; 2]; 2] {
        let dot = |a: [i64; 2], b: [i64; 2]| a[0] * b[0] + a[1] * b[1];
        // Seen so that slopes grow from the first edge to the second.
        let is_clockwise = away[0] * along[1] > away[1] * along[0];
        let edges = if is_clockwise { self.edges } else { [self.edges[1], self.edges[0]] };
        let [from, to] = edges.map(|edge| {
            (dot(edge, away) > 0).then(|| dot(edge, along) as f64 / dot(edge, away) as f64)
        });
        let all = f64::MAX;
        let none = [1.0, 0.0];
        let widen =
            |low: f64, high: f64| [low - 1e-6 - 1e-9 * low.abs(), high + 1e-6 + 1e-9 * high.abs()];
        match (from, to) {
            (Some(from), Some(to)) if !self.is_reflex => [widen(from, to), none],
            (Some(from), Some(to)) if widen(to, to)[1] < widen(from, from)[0] => {
                [widen(-all, to), widen(from, all)]
            }
            (Some(from), None) => [widen(from, all), none],
            (None, Some(to)) => [widen(-all, to), none],
            (None, None) if self.excludes(away) => [none; 2],
            _ => [[-all, all], none],
        }
    }

    fn excludes(&self, [x, y]: [i64; 2]) -> bool {
        self.clip(y as i32, [x as i32; 2]).iter().all(|[first, last]| first > last)
    }
}

/// An empty stretch that sorts after all others.
const NOTHING: [i32; 2] = [1 << 20, -(1 << 20)];

/// The part of a stretch where `factor * x <= limit`.
#[inline]
fn at_most(factor: i64, limit: i64, [first, last]: [i32; 2]) -> [i32; 2] {
    match [first, last].map(|x| factor * i64::from(x) <= limit) {
        _ if first > last => NOTHING,
        [true, true] => [first, last],
        [false, false] => NOTHING,
        [true, false] => [first, limit.div_euclid(factor) as i32],
        [false, true] => [-(limit.div_euclid(-factor) as i32), last],
    }
}

fn edge(angle: i64) -> [i64; 2] {
    let sine = |angle: i64| {
        let radians = angle as f64 / RIGHT_ANGLE as f64 * std::f64::consts::FRAC_PI_2;
        (libm::sin(radians) * EDGE_LENGTH + 0.5) as i64
    };
    let within = angle.rem_euclid(RIGHT_ANGLE);
    let turns = angle.div_euclid(RIGHT_ANGLE).rem_euclid(4);
    (0..turns).fold([sine(RIGHT_ANGLE - within), sine(within)], |[x, y], _| [-y, x])
}
