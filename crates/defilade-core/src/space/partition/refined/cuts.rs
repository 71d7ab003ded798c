//! Straight cuts from wall to wall, drawn along the sides of cells.
//!
//! Cuts never touch each other away from a wall, so each gap in them has exactly one piece of the
//! level on either side. A grid corner is named by the cell to its lower right.

use crate::{
    grid::{BitGrid, Cell, Fences},
    space::partition::{Choke, RegionId, rank::Middle, span},
    terrain::Clearance,
};
use std::ops::Range;

/// What a cut goes across.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CutKind {
    /// A narrow place that is shorter than it is wide, such as a gate.
    Neck,
    /// The narrowest part of a longer passage.
    Passage,
    /// An end of a passage. It is kept only if the passage proves to be a corridor.
    Mouth,
}

/// The part of a cut between two blocked cells. Clutter on the line splits a cut into several.
#[derive(Clone, PartialEq)]
pub(super) struct Gap {
    ends: [Cell; 2],
    first_sides: [Cell; 2],
    /// Its place in `Cuts::sides`.
    sides: Range<u32>,
    /// The width of all the gaps of its cut together, in cells.
    pub cut_width: f32,
    /// The walls at the ends of its cut.
    pub cut_ends: [Cell; 2],
    pub kind: CutKind,
    /// Whether it lies along a seam or ends on one, so that its ends need not be walls.
    pub meets_seam: bool,
}

impl Gap {
    /// A free cell on either side.
    pub(super) fn sides(&self) -> [Cell; 2] {
        self.first_sides
    }

    pub(super) fn width(&self) -> f32 {
        span::gap(self.ends)
    }
}

pub(super) struct Cuts<'a> {
    pub free: &'a BitGrid,
    middle: Middle,
    pub fences: &'a mut Fences,
    gaps: Vec<Gap>,
    /// The two cells beside each step of each gap.
    sides: Vec<[Cell; 2]>,
    /// The corners along the cut being drawn, and whether each touches a wall.
    line: Vec<(Cell, bool)>,
}

impl<'a> Cuts<'a> {
    pub(super) fn new(free: &'a BitGrid, middle: Middle, fences: &'a mut Fences) -> Self {
        Self { free, middle, fences, gaps: vec![], sides: vec![], line: vec![] }
    }

    /// Hands over the two cells beside each step of each gap, and forgets the gaps. Their fences stay.
    pub(super) fn take_sides(&mut self) -> Vec<[Cell; 2]> {
        self.gaps.clear();
        std::mem::take(&mut self.sides)
    }

    pub(super) fn gaps(&self) -> &[Gap] {
        &self.gaps
    }

    /// Cuts between two blocked cells, unless another cut is in the way.
    pub(super) fn add(&mut self, [a, b]: [Cell; 2], kind: CutKind) -> bool {
        let [x, y] = self.middle.offset(a);
        // A cut straight along a row or column of cells takes their side that is further from the middle.
        let facing = |wall: Cell, other: Cell| {
            let is_right = (other.x - wall.x, x) > (0, 0);
            let is_below = (other.y - wall.y, y) > (0, 0);
            wall.offset(is_right.into(), is_below.into())
        };
        let ends = [facing(a, b), facing(b, a)];
        let prefers_x = (x.abs(), (a.x - b.x).abs()) > (y.abs(), (a.y - b.y).abs());
        // Two cuts from one wall corner may want the same first step; one can lean aside.
        let leans = if prefers_x { [0, -1, 1] } else { [0, 1, -1] };
        let fits = leans.into_iter().any(|lean| self.draw(ends, lean, prefers_x));
        if fits {
            self.record_gaps([a, b], kind);
        }
        fits
    }

    /// The choke that a gap makes between the regions on its two sides.
    pub(super) fn choke(&self, gap: &Gap, regions: [RegionId; 2], clearance: &Clearance) -> Choke {
        let steps = &self.sides[gap.sides.start as usize..gap.sides.end as usize];
        let ends @ [a, b] = span::in_plan(clearance, gap.first_sides[0], gap.ends);
        let off_centre = |cell: Cell| {
            let cell = clearance.storeys().plan_cell(cell);
            (2 * cell.x - a.x - b.x).pow(2) + (2 * cell.y - a.y - b.y).pow(2)
        };
        let (cell, side) = (steps.iter())
            .flat_map(|step| [0, 1].map(|side| (step[side], side)))
            .min_by_key(|&(cell, _)| (off_centre(cell), self.middle.tie_break(cell)))
            .expect("a gap has a step");
        let mut frontier: Vec<Cell> = steps.iter().map(|step| step[side]).collect();
        frontier.dedup();
        Choke::new(cell, ends, gap.width() * clearance.cell_size(), regions, frontier)
    }

    /// Adds a gap along some steps over a seam, between two cells on the sheet of their first sides.
    pub(super) fn add_seam(&mut self, steps: &[[Cell; 2]], ends: [Cell; 2]) {
        let first = self.sides.len() as u32;
        self.sides.extend(steps);
        self.gaps.push(Gap {
            ends,
            first_sides: steps[0],
            sides: first..self.sides.len() as u32,
            cut_width: span::gap(ends),
            cut_ends: ends,
            kind: CutKind::Passage,
            meets_seam: true,
        });
    }

    /// A gap that meets a seam may be only a part of the way from wall to wall. The clearance tells the whole.
    pub(super) fn widen_at_seams(&mut self, clearance: &Clearance) {
        for gap in &mut self.gaps {
            gap.meets_seam |=
                gap.cut_ends.iter().any(|&end| clearance.storeys().is_behind_seam(end));
            if gap.meets_seam {
                let steps = &self.sides[gap.sides.start as usize..gap.sides.end as usize];
                let widest =
                    steps.iter().map(|step| clearance.squared_at(step[0])).fold(0, u32::max);
                gap.cut_width = gap.cut_width.max(span::least_width(widest));
            }
        }
    }

    /// Fills `line` with a staircase of corners, and tells whether it is clear of other cuts.
    fn draw(&mut self, [from, to]: [Cell; 2], lean: i32, prefers_x: bool) -> bool {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        // How far the staircase is to one side of the true line, doubled.
        let mut drift = dy.abs() - dx.abs() + lean * (dx.abs() + dy.abs());
        let mut corner = from;
        self.line.clear();
        self.line.push((from, true));
        while corner != to {
            let previous = corner;
            if corner.y == to.y || (corner.x != to.x && drift < i32::from(prefers_x)) {
                corner.x += dx.signum();
                drift += 2 * dy.abs();
            } else {
                corner.y += dy.signum();
                drift -= 2 * dx.abs();
            }
            let at_wall = !around(corner).iter().all(|&cell| self.free.get(cell));
            let [left, right] = beside(previous, corner);
            if self.fences.separate(left, right) || (!at_wall && self.fences.touch(corner)) {
                return false;
            }
            self.line.push((corner, at_wall));
        }
        true
    }

    fn record_gaps(&mut self, cut_ends: [Cell; 2], kind: CutKind) {
        let first_gap = self.gaps.len();
        let mut gap_start = self.line[0].0;
        let mut first_step = self.sides.len();
        for step in self.line.windows(2) {
            let (corner, at_wall) = step[1];
            let [left, right] = beside(step[0].0, corner);
            if self.free.get(left) && self.free.get(right) {
                self.fences.insert(left, right);
                self.sides.push([left, right]);
            }
            if at_wall {
                if let Some(&first_sides) = self.sides.get(first_step) {
                    let ends = self.walls_at([gap_start, corner], cut_ends);
                    let sides = first_step as u32..self.sides.len() as u32;
                    self.gaps.push(Gap {
                        ends,
                        first_sides,
                        sides,
                        cut_width: 0.0,
                        cut_ends,
                        kind,
                        meets_seam: false,
                    });
                }
                (gap_start, first_step) = (corner, self.sides.len());
            }
        }
        let gaps = &mut self.gaps[first_gap..];
        let cut_width = gaps.iter().map(Gap::width).sum();
        gaps.iter_mut().for_each(|gap| gap.cut_width = cut_width);
    }

    /// A blocked cell at each of two corners: the pair that is nearest together, and then nearest to the cut's own line.
    fn walls_at(&self, [a, b]: [Cell; 2], [from, to]: [Cell; 2]) -> [Cell; 2] {
        let walls = |corner| around(corner).into_iter().filter(|&cell| !self.free.get(cell));
        walls(a)
            .flat_map(|a| walls(b).map(move |b| [a, b]))
            .min_by_key(|&[a, b]| {
                let aside = |wall: Cell| {
                    ((wall.x - from.x) * (to.y - from.y) - (wall.y - from.y) * (to.x - from.x))
                        .abs()
                };
                let ties = [a, b].map(|wall| self.middle.tie_break(wall));
                (span::gap_squared([a, b]) == 0, a.distance_squared(b), aside(a) + aside(b), ties)
            })
            .expect("both corners touch a wall")
    }
}

/// The four cells that meet at a corner.
fn around(corner: Cell) -> [Cell; 4] {
    [corner.offset(-1, -1), corner.offset(0, -1), corner.offset(-1, 0), corner]
}

/// The cells to the left and right of a step between two corners.
fn beside(from: Cell, to: Cell) -> [Cell; 2] {
    match (to.x - from.x, to.y - from.y) {
        (1, _) => [from.offset(0, -1), from],
        (-1, _) => [to, to.offset(0, -1)],
        (_, 1) => [from, from.offset(-1, 0)],
        _ => [to.offset(-1, 0), to],
    }
}
