//! Polygons and strokes drawn into a [`BitGrid`], one row of cells at a time.
//!
//! Points are in cells: cell `x,y` covers `x..x + 1` and `y..y + 1`. Only rows of the grid are
//! visited, so a point far outside costs nothing.

use super::BitGrid;
use std::ops::Range;

type Point = [f64; 2];

/// A figure that reaches less far into a cell only touches it. This covers the rounding of an
/// `f32` cell size across the largest grid.
const FUZZ: f64 = 1e-3;
/// Edges closer than this enclose nothing.
const HAIR: f64 = 1e-9;
/// Coordinates are cut to this, so that their squares stay finite.
const FARTHEST: f64 = 1e150;

impl BitGrid {
    /// Adds the cells that a polygon overlaps with some area, or only those whose centre is inside.
    /// Inside is by the even-odd rule, and a centre on a left or top edge is inside.
    pub fn fill_polygon(&mut self, points: &[[f64; 2]], centres_only: bool) {
        let ends = points.iter().zip(points.iter().cycle().skip(1));
        let edges = ends.map(|(&from, &to)| Edge::new(from, to));
        let mut waiting = Vec::from_iter(edges.filter(|edge| edge.top[1] < edge.bottom[1]));
        waiting.sort_by(|a, b| b.top[1].total_cmp(&a.top[1]));
        let Some(top) = waiting.last().map(|edge| edge.top[1]) else { return };
        let bottom = waiting.iter().fold(top, |lowest, edge| lowest.max(edge.bottom[1]));

        let mut edges = Vec::new();
        let mut levels = Vec::new();
        for row in clip(top.floor()..bottom.ceil(), self.size().height()) {
            let y = row as f64;
            while let Some(edge) = waiting.pop_if(|edge| edge.top[1] < y + 1.0) {
                edges.push(edge);
            }
            edges.retain(|edge| edge.bottom[1] > y);
            if centres_only {
                self.fill_centres(row, &edges);
                continue;
            }
            let band = y + FUZZ..y + 1.0 - FUZZ;
            let corners = edges.iter().flat_map(|edge| [edge.top[1], edge.bottom[1]]);
            levels.clear();
            levels.extend(corners.filter(|y| band.contains(y)).chain([band.start, band.end]));
            levels.sort_by(f64::total_cmp);
            for pair in levels.windows(2).filter(|pair| pair[1] - pair[0] > HAIR) {
                self.fill_slab(row, &edges, pair[0], pair[1]);
            }
        }
    }

    /// Adds the cells whose centre is within half of `width` of a polyline, and at any width a
    /// chain of cells along it that no step between cells that share a side can cross.
    pub fn fill_stroke(&mut self, points: &[[f64; 2]], width: f64) {
        let only = (points.len() == 1).then(|| Edge::new(points[0], points[0]));
        for edge in points.windows(2).map(|ends| Edge::new(ends[0], ends[1])).chain(only) {
            self.fill_chain(edge);
            if width > 0.0 {
                self.fill_capsule(edge, (width / 2.0).min(FARTHEST));
            }
        }
    }

    fn fill_centres(&mut self, row: usize, edges: &[Edge]) {
        let y = row as f64 + 0.5;
        let crossing = edges.iter().filter(|edge| edge.spans(y));
        let mut crossings = Vec::from_iter(crossing.map(|edge| edge.x_at(y)));
        crossings.sort_by(f64::total_cmp);
        for pair in crossings.chunks_exact(2) {
            self.fill_columns(row, (pair[0] - 0.5).ceil()..(pair[1] - 0.5).ceil());
        }
    }

    /// Fills from a strip of a row that has no corner inside it.
    fn fill_slab(&mut self, row: usize, edges: &[Edge], top: f64, bottom: f64) {
        let crossing = edges.iter().filter(|edge| edge.spans(top.midpoint(bottom)));
        let mut sides = Vec::from_iter(crossing.map(|edge| [edge.x_at(top), edge.x_at(bottom)]));
        sides.sort_by(|a, b| (a[0] + a[1]).total_cmp(&(b[0] + b[1])));
        // Where sides cross within the strip, each still has the inside next to it all along.
        for pair in sides.chunks_exact(2) {
            let [a, b] = pair[0];
            let [c, d] = pair[1];
            if (a - c).abs() > HAIR || (b - d).abs() > HAIR {
                let (left, right) = (a.min(b).min(c).min(d), a.max(b).max(c).max(d));
                self.fill_columns(row, entered(left, right));
            }
        }
    }

    fn fill_chain(&mut self, edge: Edge) {
        let rows = followed(edge.top[1], edge.bottom[1]);
        for row in clip(rows.clone(), self.size().height()) {
            let y = row as f64;
            let enters = if y == rows.start { edge.top[0] } else { edge.x_at(y) };
            let leaves = if y + 1.0 == rows.end { edge.bottom[0] } else { edge.x_at(y + 1.0) };
            self.fill_columns(row, followed(enters.min(leaves), enters.max(leaves)));
        }
    }

    /// A capsule is convex, so a row meets it between the outermost of its two discs and two sides.
    fn fill_capsule(&mut self, Edge { top, bottom }: Edge, radius: f64) {
        let (dx, dy) = (bottom[0] - top[0], bottom[1] - top[1]);
        let length = (dx * dx + dy * dy).sqrt().max(f64::MIN_POSITIVE);
        let sides = [radius, -radius].map(|reach| {
            let shift = |[x, y]: Point| [x + dy / length * reach, y - dx / length * reach];
            Edge::new(shift(top), shift(bottom))
        });
        for row in clip(centred(top[1] - radius, bottom[1] + radius), self.size().height()) {
            let y = row as f64 + 0.5;
            let on_discs = [top, bottom].into_iter().filter(|end| (y - end[1]).abs() <= radius);
            let on_discs = on_discs.flat_map(|end| {
                let half = (radius * radius - (y - end[1]) * (y - end[1])).sqrt();
                [end[0] - half, end[0] + half]
            });
            let on_sides = sides.iter().filter(|side| side.spans(y)).map(|side| side.x_at(y));
            let (left, right) = (on_discs.chain(on_sides))
                .fold((f64::MAX, f64::MIN), |(left, right), x| (left.min(x), right.max(x)));
            self.fill_columns(row, centred(left, right));
        }
    }

    fn fill_columns(&mut self, row: usize, columns: Range<f64>) {
        let columns = clip(columns, self.size().width());
        if !columns.is_empty() {
            self.insert_span(row, columns);
        }
    }
}

/// A segment with its ends in order, so that its direction cannot change a result.
#[derive(Clone, Copy)]
struct Edge {
    top: Point,
    bottom: Point,
}

impl Edge {
    fn new(from: Point, to: Point) -> Self {
        let [from, to] = [from, to].map(|point| point.map(|at| at.clamp(-FARTHEST, FARTHEST)));
        let (top, bottom) = if from[1] <= to[1] { (from, to) } else { (to, from) };
        Self { top, bottom }
    }

    fn spans(self, y: f64) -> bool {
        (self.top[1]..self.bottom[1]).contains(&y)
    }

    /// Measured from the nearer end, which keeps its precision when the other is far away.
    fn x_at(self, y: f64) -> f64 {
        let Self { top, bottom } = self;
        let near = if y - top[1] <= bottom[1] - y { top } else { bottom };
        near[0] + (y - near[1]) * (bottom[0] - top[0]) / (bottom[1] - top[1])
    }
}

/// The cells that a stretch of one axis reaches into.
fn entered(low: f64, high: f64) -> Range<f64> {
    (low + FUZZ).floor()..(high - FUZZ).ceil()
}

/// As [`entered`], but on a grid line it is the cell after the line.
fn followed(low: f64, high: f64) -> Range<f64> {
    let cells = entered(low, high);
    cells.start..cells.end.max(cells.start + 1.0)
}

/// The cells whose centre is on a stretch of one axis.
fn centred(low: f64, high: f64) -> Range<f64> {
    (low - 0.5).ceil()..(high - 0.5).floor() + 1.0
}

fn clip(cells: Range<f64>, len: usize) -> Range<usize> {
    cells.start as usize..(cells.end as usize).min(len)
}

#[cfg(test)]
mod tests;
