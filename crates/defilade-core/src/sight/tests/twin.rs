//! The definitions, word for word: every cell is a square, and a line is tried against each.

use crate::{
    BitGrid, Cell, CornerRule, Eye, HeightRule, Sight, SightOptions, Terrain, ViewOptions,
};
use std::cmp::Ordering;

#[derive(Clone, Debug)]
pub(super) struct Twin {
    pub terrain: Terrain,
    pub options: SightOptions,
}

/// A share of the way along a line, as a fraction with a positive denominator.
type Share = (i64, i64);

fn compare(a: &Share, b: &Share) -> Ordering {
    (a.0 * b.1).cmp(&(b.0 * a.1))
}

/// Where the line between two centres first and last touches a cell's square.
fn contact(from: Cell, to: Cell, cell: Cell) -> Option<[Share; 2]> {
    let (mut first, mut last) = ((0, 1), (1, 1));
    for (length, offset) in [(to.x - from.x, cell.x - from.x), (to.y - from.y, cell.y - from.y)] {
        if length == 0 && offset != 0 {
            return None;
        } else if length != 0 {
            let side = |half| {
                (i64::from(2 * offset * length.signum() + half), i64::from(2 * length.abs()))
            };
            first = std::cmp::max_by(first, side(-1), compare);
            last = std::cmp::min_by(last, side(1), compare);
        }
    }
    compare(&first, &last).is_le().then_some([first, last])
}

pub(super) fn mm(metres: f32) -> i64 {
    (f64::from(metres) * 1000.0).round().min(1e12) as i64
}

impl Twin {
    pub(super) fn sight(&self) -> Sight {
        Sight::new(&self.terrain, &self.options).unwrap()
    }

    pub(super) fn is_walkable(&self, cell: Cell) -> bool {
        self.terrain.tile(cell).is_some_and(|tile| tile.walkable)
    }

    pub(super) fn ground(&self, cell: Cell) -> i64 {
        mm(self.terrain.tile(cell).unwrap().ground_height)
    }

    pub(super) fn blocker(&self, cell: Cell) -> i64 {
        let is_ignored = self.options.ignore_bushes && self.is_walkable(cell);
        if is_ignored { 0 } else { mm(self.terrain.tile(cell).unwrap().blocker_height) }
    }

    pub(super) fn is_in_wall(&self, eye: Eye) -> bool {
        !self.is_walkable(eye.cell()) && self.blocker(eye.cell()) >= mm(eye.height())
    }

    fn is_up_a_cliff(&self, observer: Eye, cell: Cell) -> bool {
        matches!(self.options.heights, HeightRule::Cliffs { height }
            if self.ground(cell) - self.ground(observer.cell()) >= mm(height))
    }

    fn blocks_below_cliffs(&self, observer: Eye, cell: Cell) -> bool {
        let eye = self.ground(observer.cell()) + mm(observer.height());
        self.is_up_a_cliff(observer, cell)
            || (self.blocker(cell) > 0 && self.ground(cell) + self.blocker(cell) >= eye)
    }

    pub(super) fn sees(&self, observer: Eye, target: Eye) -> bool {
        let (from, to) = (observer.cell(), target.cell());
        let [start, end] = [observer, target].map(|eye| self.ground(eye.cell()) + mm(eye.height()));
        let mut blocked_corners = Vec::new();
        for y in from.y.min(to.y)..=from.y.max(to.y) {
            for cell in (from.x.min(to.x)..=from.x.max(to.x)).map(|x| Cell::new(x, y)) {
                let Some([first, last]) = contact(from, to, cell) else { continue };
                let top = self.ground(cell) + self.blocker(cell);
                let blocks = match self.options.heights {
                    HeightRule::Columns => [first, last]
                        .iter()
                        .any(|&(part, whole)| start * whole + (end - start) * part <= top * whole),
                    HeightRule::Cliffs { .. } => self.blocks_below_cliffs(observer, cell),
                };
                if blocks && cell != from && cell != to {
                    let only_grazes =
                        compare(&first, &last).is_eq() && self.options.corners == CornerRule::Loose;
                    if !only_grazes
                        || blocked_corners.iter().any(|other| compare(other, &first).is_eq())
                    {
                        return false;
                    }
                    blocked_corners.push(first);
                }
            }
        }
        !self.is_up_a_cliff(observer, to)
    }

    pub(super) fn is_in_field(&self, from: Cell, cell: Cell, options: &ViewOptions) -> bool {
        let [dx, dy] = [cell.x - from.x, cell.y - from.y].map(f64::from);
        let turn = (dy.atan2(dx).to_degrees() - f64::from(options.facing) + 180.0)
            .rem_euclid(360.0)
            - 180.0;
        let in_cone = cell == from || turn.abs() <= f64::from(options.cone) / 2.0 + 1e-9;
        in_cone && dx.hypot(dy) * f64::from(self.terrain.cell_size()) <= f64::from(options.range)
    }

    pub(super) fn view(&self, observer: Eye, options: &ViewOptions) -> BitGrid {
        let size = self.terrain.size();
        let from = observer.cell();
        let target = |cell| Eye::new(cell, options.target_height).unwrap();
        let is_wall = |cell| match self.options.heights {
            HeightRule::Columns => self.is_in_wall(target(cell)),
            HeightRule::Cliffs { .. } => {
                !self.is_walkable(cell) && self.blocks_below_cliffs(observer, cell)
            }
        };
        let in_line = BitGrid::from_fn(size, |cell| {
            self.is_in_field(from, cell, options) && self.sees(observer, target(cell))
        });
        BitGrid::from_fn(size, |cell| {
            let faces = |side: Cell| {
                in_line.get(side)
                    && !is_wall(side)
                    && side.distance_squared(from) < cell.distance_squared(from)
            };
            match is_wall(cell) {
                false => in_line.get(cell),
                true => {
                    options.lit_walls
                        && self.is_in_field(from, cell, options)
                        && (in_line.get(cell) || cell.sides().into_iter().any(faces))
                }
            }
        })
    }
}
