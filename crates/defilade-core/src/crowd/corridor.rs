//! The cells of an agent's route, and the one that it heads for.
//!
//! That one is the furthest in plain reach, a few metres on at most. So the agent cuts corners, and one that is
//! pushed behind a wall heads for an earlier cell, with no search.
//!
//! ```text
//!     . . . # . . .
//!     o o o # . . .        o  the corridor
//!     . . x o o o o        x  the cell that a heads for
//!     . a . # . . .
//! ```

use super::floor::Floor;
use crate::{
    grid::{Cell, DIRECTIONS},
    route::Path,
};
use glam::{IVec2, Vec2};

/// In metres, and in cells if that is more.
const LOOK_AHEAD: [f32; 2] = [5.0, 4.0];
/// The same where ground has costs, which a short cut would ignore.
const LOOK_AHEAD_WITH_COSTS: [f32; 2] = [0.8, 2.0];

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Step {
    pub cell: Cell,
    /// The metres from here to the end.
    pub left: f32,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Corridor {
    steps: Vec<Step>,
    /// The steps from which a link leads to the next, the last first.
    links: Vec<usize>,
    /// Where the last link ended, or else 0. There is no way back beyond that.
    first: usize,
    next: usize,
    /// Where the agent stands on that step, or the exact end.
    target: Vec2,
    end: Vec2,
}

impl Corridor {
    pub fn clear(&mut self) {
        self.steps.clear();
        self.links.clear();
        self.first = 0;
        self.next = 0;
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Adds a cell, with the cost of the link that leads to it if one does. [`Corridor::finish`] must follow.
    pub fn push(&mut self, floor: Floor, cell: Cell, link_cost: Option<f32>) {
        let so_far = self.steps.last().map_or(0.0, |last| {
            last.left
                + link_cost.unwrap_or_else(|| floor.centre(last.cell).distance(floor.centre(cell)))
        });
        self.links.extend(link_cost.map(|_| self.steps.len() - 1));
        self.steps.push(Step { cell, left: so_far });
    }

    /// Adds the cells of a path, each a step from the last. Returns false if one of its lines has no such cells beside it.
    pub fn push_path(&mut self, floor: Floor, path: &Path) -> bool {
        let mut links = path.links().iter().peekable();
        self.push(floor, path.points()[0], None);
        path.points()[1..].iter().enumerate().all(|(point, &to)| {
            match links.next_if(|step| step.point == point) {
                Some(step) => {
                    self.push(floor, to, Some(floor.map.links()[step.link].cost));
                    true
                }
                None => self.push_line(floor, to),
            }
        })
    }

    /// Of the steps that lead on, it takes the one that keeps nearest to the line.
    fn push_line(&mut self, floor: Floor, to: Cell) -> bool {
        let start = self.steps[self.steps.len() - 1];
        let line = floor.in_plan(to) - floor.in_plan(start.cell);
        let mut cell = start.cell;
        let mut gone = IVec2::ZERO;
        while gone != line {
            let sign = (line - gone).signum();
            let moves = [sign, sign * IVec2::X, sign * IVec2::Y].into_iter().filter_map(|step| {
                let direction = DIRECTIONS.iter().position(|&other| other == step.into())?;
                Some((floor.map.step(cell, direction)?, gone + step))
            });
            let Some(nearest) = moves.min_by_key(|&(_, gone)| line.perp_dot(gone).abs()) else {
                return false;
            };
            (cell, gone) = nearest;
            // The staircase of steps is longer than the line that the agent walks.
            self.steps.push(Step {
                cell,
                left: start.left + gone.as_vec2().length() * floor.cell_size(),
            });
        }
        cell == to
    }

    pub fn finish(&mut self, floor: Floor, end: Vec2) {
        let length = self.steps.last().map_or(0.0, |last| last.left);
        self.steps.iter_mut().for_each(|step| step.left = length - step.left);
        // So that a repair, which is seldom much longer, need not allocate.
        if self.steps.capacity() < self.steps.len() + 16 {
            self.steps.reserve(self.steps.len() / 2 + 96);
        }
        self.links.reverse();
        self.end = end;
        self.head_for(floor, 0);
    }

    #[inline]
    pub fn target(&self) -> Vec2 {
        self.target
    }

    /// The cell that it heads for.
    pub fn next_cell(&self) -> Cell {
        self.steps[self.next].cell
    }

    #[inline]
    pub fn heads_for_end(&self) -> bool {
        self.next + 1 == self.steps.len()
    }

    /// In metres.
    #[inline]
    pub fn left(&self, at: Vec2) -> f32 {
        self.steps.get(self.next).map_or(0.0, |step| step.left + at.distance(self.target))
    }

    /// The steps that are nearer to the end than a place is.
    pub fn ahead(&self, at: Vec2) -> &[Step] {
        let left = self.left(at);
        let passed =
            self.steps[self.first..self.next].iter().rev().take_while(|step| step.left <= left);
        &self.steps[self.next - passed.count()..]
    }

    /// The same as far as the next link.
    pub fn ahead_on_foot(&self, at: Vec2) -> &[Step] {
        let beyond = self.links.last().map_or(0, |start| self.steps.len() - start - 1);
        let ahead = self.ahead(at);
        &ahead[..ahead.len() - beyond]
    }

    /// The two ends of the link whose start the agent heads for.
    #[inline]
    pub fn link_ahead(&self) -> Option<[Step; 2]> {
        (self.links.last() == Some(&self.next))
            .then(|| [self.steps[self.next], self.steps[self.next + 1]])
    }

    pub fn pass_link(&mut self, floor: Floor) {
        self.links.pop();
        self.first = self.next + 1;
        self.head_for(floor, self.first);
    }

    /// Whether the agent still fits on all the cells ahead, and can take the links.
    pub fn holds(&self, floor: Floor) -> bool {
        let is_open = |&link: &usize| {
            floor.map.link_between(self.steps[link].cell, self.steps[link + 1].cell).is_some()
        };
        self.steps[self.next..].iter().all(|step| floor.is_free(step.cell))
            && self.links.iter().all(is_open)
    }

    /// Chooses the cell to head for from a free one. Returns false if none is in reach.
    pub fn review(&mut self, floor: Floor, foothold: Cell, at: Vec2) -> bool {
        let [metres, cells] =
            if floor.map.has_costs() { LOOK_AHEAD_WITH_COSTS } else { LOOK_AHEAD };
        let look_ahead = metres.max(cells * floor.cell_size());
        let least_left = self.left(at) - look_ahead;
        let last = self.links.last().copied().unwrap_or(self.steps.len() - 1);
        let furthest = self.next
            + self.steps[self.next + 1..=last]
                .iter()
                .take_while(|step| step.left >= least_left)
                .count();
        let is_clear = |place: usize| floor.is_clear(foothold, self.steps[place].cell);

        let mut clear = furthest;
        let mut hidden = furthest;
        let mut stride = (furthest - self.next).max(1);
        while !is_clear(clear) {
            let is_too_far_back = self.steps[clear].left > least_left + 2.0 * look_ahead;
            if clear == self.first || is_too_far_back {
                return false;
            }
            hidden = clear;
            clear = clear.saturating_sub(stride).max(self.first);
            stride = 1 + (self.next.saturating_sub(clear)) / 2;
        }
        while clear + 1 < hidden {
            let middle = clear.midpoint(hidden);
            *(if is_clear(middle) { &mut clear } else { &mut hidden }) = middle;
        }
        self.head_for(floor, clear);
        true
    }

    fn head_for(&mut self, floor: Floor, place: usize) {
        self.next = place;
        self.target =
            if self.heads_for_end() { self.end } else { floor.stand(self.steps[place].cell) };
    }

    /// Whether its numbers agree, as those of a damaged save may not.
    #[cfg(feature = "serde")]
    pub fn is_sound(&self) -> bool {
        let are_links_ahead = self
            .links
            .iter()
            .all(|link| (self.next..self.steps.len().saturating_sub(1)).contains(link));
        self.first <= self.next
            && self.next < self.steps.len().max(1)
            && are_links_ahead
            && self.links.is_sorted_by(|a, b| a > b)
    }
}
