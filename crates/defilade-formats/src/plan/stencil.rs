//! The cells that hand-drawn figures block.
//!
//! Corners near a grid line are moved onto it, so that a figure drawn a little too large leaves its
//! neighbours free. That can flatten a thin wall, so each outline is traced as well: where it runs
//! along a grid line between two free cells, one of them is blocked.

use super::{Figure, Point};
use defilade_core::{BitGrid, Cell, Size};

pub(super) struct Stencil {
    blocked: BitGrid,
    /// How near a grid line a corner is moved onto it, in cells.
    slack: Point,
    /// The cell to block and its neighbour across the line. Settled last, so that the order of
    /// figures does not matter.
    seams: Vec<[Cell; 2]>,
}

impl Stencil {
    pub(super) fn new(size: Size, slack: Point) -> Self {
        Self { blocked: BitGrid::filled(size, false), slack, seams: Vec::new() }
    }

    /// Adds a figure given in cells. On a grid line, it blocks the side that `home` is on.
    pub(super) fn draw(&mut self, figure: Figure, home: Point, centres_only: bool) {
        if centres_only && figure.is_closed {
            return self.blocked.fill_polygon(&figure.points, true);
        }
        let figure = figure.mapped(|point| {
            [0, 1].map(|axis| match point[axis].round() {
                line if (line - point[axis]).abs() <= self.slack[axis] => line,
                _ => point[axis],
            })
        });
        if figure.is_closed {
            self.blocked.fill_polygon(&figure.points, false);
        }
        for [a, b] in figure.edges() {
            match (0..2).find(|&axis| a[axis] == b[axis] && a[axis].fract() == 0.0) {
                Some(across) => self.trace_seam(a, b, across, home),
                None => self.blocked.fill_stroke(&[a, b], 0.0),
            }
        }
    }

    fn trace_seam(&mut self, a: Point, b: Point, across: usize, home: Point) {
        let size = self.blocked.size();
        let sides = [size.width(), size.height()].map(|side| side as i32);
        let along = 1 - across;
        let line = a[across] as i32;
        // Beyond the border is blocked already.
        if !(1..sides[across]).contains(&line) {
            return;
        }
        let lanes = if home[across] < a[across] { [line - 1, line] } else { [line, line - 1] };
        let first = a[along].min(b[along]).floor();
        let end = a[along].max(b[along]).ceil();
        for at in (first as i32).max(0)..(end as i32).min(sides[along]) {
            let pair =
                lanes.map(|lane| Cell::from(if across == 0 { [lane, at] } else { [at, lane] }));
            if is_open(&self.blocked, pair) {
                self.seams.push(pair);
            }
        }
    }

    pub(super) fn open(&mut self, cell: Cell) {
        self.blocked.set(cell, false);
    }

    /// Blocks a cell at each seam so far that is still open.
    pub(super) fn settle(&mut self) {
        self.seams.retain(|&pair| is_open(&self.blocked, pair));
        self.seams.drain(..).for_each(|pair| self.blocked.set(pair[0], true));
    }

    pub(super) fn into_blocked(mut self) -> BitGrid {
        self.settle();
        self.blocked
    }
}

fn is_open(blocked: &BitGrid, pair: [Cell; 2]) -> bool {
    !blocked.get(pair[0]) && !blocked.get(pair[1])
}
