//! Outlines and rectangles in an editor's pixels.

use super::Gate;
use defilade_core::NamedArea;
use std::{f64::consts::FRAC_PI_2, rc::Rc};

pub(crate) type Point = [f64; 2];

/// What a figure does to the cells under it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Effect {
    Blocks,
    /// It undoes what lower layers did, as a bridge does.
    Opens,
    Costs(Rc<NamedArea>),
    /// Each tile under it is shut on some sides.
    Gates(Gate),
}

/// A polygon or a polyline.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub points: Vec<Point>,
    /// A polygon if so.
    pub is_closed: bool,
    pub blocks_sight: bool,
    pub effect: Effect,
    /// It covers the cells whose centres it does, so that such figures side by side share no cell.
    pub is_by_centres: bool,
}

impl Figure {
    pub(crate) fn polygon(points: Vec<Point>) -> Self {
        Self {
            points,
            is_closed: true,
            blocks_sight: true,
            effect: Effect::Blocks,
            is_by_centres: false,
        }
    }

    /// With its top left corner at 0,0.
    pub(crate) fn rectangle(size: Point) -> Self {
        Self::polygon(Bounds::new([0.0; 2], size).corners().to_vec())
    }

    /// A rectangle with quarters of an ellipse for corners, true to a tenth of a pixel.
    pub(crate) fn rounded([width, height]: Point, [rx, ry]: Point) -> Self {
        let steps = (2.0 * rx.max(ry).sqrt()).ceil().clamp(4.0, 256.0) as u32;
        let centres = [[width - rx, height - ry], [rx, height - ry], [rx, ry], [width - rx, ry]];
        let arcs = (0..4).zip(centres).flat_map(|(quarter, [x, y])| {
            (0..=steps).map(move |step| {
                let turns = f64::from(quarter) + f64::from(step) / f64::from(steps);
                let (sin, cos) = libm::sincos(turns * FRAC_PI_2);
                [x + rx * cos, y + ry * sin]
            })
        });
        Self::polygon(arcs.collect())
    }

    pub(crate) fn with_effect(&self, effect: Effect) -> Self {
        Self { effect, ..self.clone() }
    }

    pub(crate) fn mapped(mut self, place: impl Fn(Point) -> Point) -> Self {
        self.points.iter_mut().for_each(|point| *point = place(*point));
        self
    }

    pub(crate) fn moved(self, by: Point) -> Self {
        self.mapped(|[x, y]| [x + by[0], y + by[1]])
    }

    /// Turned clockwise about 0,0.
    pub(crate) fn rotated(self, degrees: f64) -> Self {
        let (sin, cos) = libm::sincos(degrees.to_radians());
        self.mapped(|[x, y]| [x * cos - y * sin, x * sin + y * cos])
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.points.iter().fold(Bounds::default(), |bounds, &point| bounds.with(point))
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = [Point; 2]> + '_ {
        let count = self.points.len().saturating_sub(usize::from(!self.is_closed));
        (0..count).map(|i| [self.points[i], self.points[(i + 1) % self.points.len()]])
    }

    /// Twice the area over the perimeter: the width of a long strip, half the side of a square.
    pub(super) fn thickness(&self) -> f64 {
        let mut twice_area = 0.0;
        let mut perimeter = f64::MIN_POSITIVE;
        for [a, b] in self.edges().filter(|_| self.is_closed) {
            twice_area += (a[0] - b[0]) * (a[1] + b[1]);
            perimeter += libm::hypot(b[0] - a[0], b[1] - a[1]);
        }
        twice_area.abs() / perimeter
    }

    /// Whether this is the rectangle from 0,0 to `size`, from whichever corner it starts.
    pub(super) fn is_rectangle(&self, size: Point) -> bool {
        let corners = Bounds::new([0.0; 2], size).corners();
        self.is_closed
            && self.points.len() == 4
            && corners.iter().all(|corner| self.points.contains(corner))
            && self.edges().all(|[a, b]| a[0] == b[0] || a[1] == b[1])
    }
}

/// A rectangle along the axes. The default holds no point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub low: Point,
    pub high: Point,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { low: [f64::INFINITY; 2], high: [f64::NEG_INFINITY; 2] }
    }
}

impl Bounds {
    pub(crate) fn new(corner: Point, size: Point) -> Self {
        Self { low: corner, high: [corner[0] + size[0], corner[1] + size[1]] }
    }

    pub(crate) fn with(self, point: Point) -> Self {
        self.joined(Self { low: point, high: point })
    }

    pub(crate) fn joined(self, other: Self) -> Self {
        Self {
            low: [0, 1].map(|axis| self.low[axis].min(other.low[axis])),
            high: [0, 1].map(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.low[0] > self.high[0]
    }

    pub(crate) fn size(self) -> Point {
        [0, 1].map(|axis| self.high[axis] - self.low[axis])
    }

    pub(crate) fn centre(self) -> Point {
        [0, 1].map(|axis| self.low[axis].midpoint(self.high[axis]))
    }

    pub(super) fn corners(self) -> [Point; 4] {
        let Self { low, high } = self;
        [low, [high[0], low[1]], high, [low[0], high[1]]]
    }
}
