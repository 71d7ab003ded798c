//! Where each seeker goes next.

use super::{Hunt, Pose, SeekerOrder, SeekerState};
use crate::{Result, grid::Cell, route::RouteMap, tactics::draw};

/// Values this high count as 1. The layer's plateau only nears that.
const LIKELY: f32 = 0.9;

/// A goal is held until its value falls under this, so that it does not flicker between equals.
const WORTH_HOLDING: f32 = 0.5;

impl Hunt {
    pub(super) fn choose_goals(&mut self, map: &RouteMap, seekers: &[Pose]) -> Result<()> {
        self.orders.truncate(seekers.len());
        for (number, &Pose { cell, .. }) in seekers.iter().enumerate() {
            let held = self.orders.get(number).filter(|order| {
                // A seeker that can reach no likely cell patrols while the others seek.
                let is_due = match order.state {
                    SeekerState::Seek => self.occupancy.get(order.goal) >= WORTH_HOLDING,
                    state => state == SeekerState::Patrol,
                };
                is_due && order.goal != cell && self.scanner.connects(map, cell, order.goal)
            });
            if held.is_none() {
                let likely = if self.state == SeekerState::Seek {
                    self.likely_cell(map, number, cell)?
                } else {
                    None
                };
                let order = match likely {
                    Some(goal) => SeekerOrder { state: SeekerState::Seek, goal },
                    None => SeekerOrder {
                        state: SeekerState::Patrol,
                        goal: self.patrol_point(map, cell)?,
                    },
                };
                match self.orders.get_mut(number) {
                    Some(old) => *old = order,
                    None => self.orders.push(order),
                }
            }
        }
        Ok(())
    }

    /// The closest cell of value 1. The layer flows back into what has been searched, so cells that have
    /// not come first; then those that no other seeker is going to.
    fn likely_cell(&mut self, map: &RouteMap, number: usize, from: Cell) -> Result<Option<Cell>> {
        let Self { occupancy, searched, orders, scanner, .. } = self;
        let spacing = self.options.spacing / self.cell_size;
        let is_taken = |cell: Cell| {
            let mut others = orders.iter().enumerate().filter(|&(other, _)| other != number);
            others.any(|(_, order)| {
                order.state == SeekerState::Seek
                    && (map.storeys().gap_squared(order.goal, cell, map.cell_size()) as f32).sqrt()
                        < spacing
            })
        };
        let merit = |cell: Cell, value: f32| match value >= LIKELY {
            true => 1 + 2 * u8::from(!searched.get(cell)) + u8::from(!is_taken(cell)),
            false => 0,
        };
        // Knowing the best that there is lets the search stop at the first such cell.
        let mut best = 0;
        for (cell, value) in occupancy.cells() {
            best = best.max(merit(cell, value));
            if best == 4 {
                break;
            }
        }
        let mut closest =
            |least| scanner.nearest(map, from, |cell| merit(cell, occupancy.get(cell)) >= least);
        let found = match closest(best.max(1))? {
            None if best > 1 => closest(1)?,
            found => found,
        };
        Ok(found.map(|(_, cell)| cell))
    }

    /// Any cell within the range, all equally likely.
    fn patrol_point(&mut self, map: &RouteMap, from: Cell) -> Result<Cell> {
        let mut count = 0;
        let range = self.options.patrol_range;
        self.scanner.scan(map, &[from], range, |_, _| {
            count += 1;
            false
        })?;
        let mut left = draw(&mut self.random) % count;
        let mut goal = None;
        self.scanner.scan(map, &[from], range, |cell, _| {
            goal = goal.or((left == 0).then_some(cell));
            left = left.saturating_sub(1);
            goal.is_some()
        })?;
        Ok(goal.unwrap_or(from))
    }
}
