//! An obstacle's outline on the grid, which tells the two sides of one that is thinner than a cell.

/// In cells, from the grid's corner.
type Point = [f64; 2];

/// A line starts this share of its length out, so that one from a face, and away from it, is clear.
const HEAD_START: f64 = 1e-4;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Figure {
    Disc { centre: Point, radius: f64 },
    Polygon(Vec<Point>),
}

impl Figure {
    pub fn holds(&self, point: Point) -> bool {
        match self {
            Self::Disc { centre, radius } => squared(minus(point, *centre)) < radius * radius,
            Self::Polygon(corners) => {
                let passes_to_the_right = |&[a, b]: &[Point; 2]| {
                    (a[1] > point[1]) != (b[1] > point[1])
                        && is_left([a, b], point) == (b[1] > a[1])
                };
                edges(corners).filter(passes_to_the_right).count() % 2 == 1
            }
        }
    }

    /// Whether a line to a point outside it meets it.
    pub fn stops(&self, [from, to]: [Point; 2]) -> bool {
        let way = minus(to, from);
        let at = |share: f64| [from[0] + share * way[0], from[1] + share * way[1]];
        match self {
            Self::Disc { centre, .. } => {
                let [dx, dy] = minus(*centre, from);
                let nearest = (dx * way[0] + dy * way[1]) / squared(way);
                self.holds(at(nearest.clamp(HEAD_START, 1.0)))
            }
            Self::Polygon(corners) => {
                let line = [at(HEAD_START), to];
                let parts = |line, [a, b]: [Point; 2]| is_left(line, a) != is_left(line, b);
                edges(corners).any(|edge| parts(line, edge) && parts(edge, line))
            }
        }
    }
}

fn edges(corners: &[Point]) -> impl Iterator<Item = [Point; 2]> + '_ {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

fn is_left([from, to]: [Point; 2], point: Point) -> bool {
    let [along, aside] = [minus(to, from), minus(point, from)];
    along[0] * aside[1] > along[1] * aside[0]
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

fn squared([x, y]: Point) -> f64 {
    x * x + y * y
}
