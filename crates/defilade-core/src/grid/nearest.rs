//! The cells of a set that are nearest to a place, found a run at a time.

use super::{BitGrid, Cell, Run};

impl BitGrid {
    /// The cell of the set that is nearest to this one in a straight line; of several, the first.
    pub fn nearest(&self, centre: Cell) -> Option<Cell> {
        let mut nearest = Vec::new();
        let mut squared = u64::MAX;
        self.gather_nearest(centre, |_| true, &mut squared, &mut nearest);
        nearest.into_iter().min()
    }

    /// Keeps in `nearest` the wanted cells at the least `squared` distance found so far.
    /// `wanted` must give one answer for all the cells of a run.
    pub(crate) fn gather_nearest(
        &self,
        centre: Cell,
        wanted: impl Fn(Cell) -> bool,
        squared: &mut u64,
        nearest: &mut Vec<Cell>,
    ) {
        let (width, height) = (self.size().width() as i64, self.size().height() as i32);
        let square = |a: i32, b: i32| u64::from(a.abs_diff(b)).pow(2);
        let middle = centre.y.clamp(0, height - 1);
        for away in 0..height {
            if u64::from(middle.abs_diff(centre.y) + away as u32).pow(2) > *squared {
                return;
            }
            let rows = [middle - away, middle + away].into_iter().skip(usize::from(away == 0));
            for y in rows.filter(|y| (0..height).contains(y)) {
                let reach = squared.saturating_sub(square(y, centre.y)).isqrt() as i64;
                let [start, end] =
                    [-reach, reach + 1].map(|dx| (i64::from(centre.x) + dx).clamp(0, width));
                for run in self.runs_within(Run::new(y as usize, start as usize..end as usize)) {
                    let cell = Cell::new(centre.x.clamp(run.start.into(), run.end as i32 - 1), y);
                    let distance = square(cell.x, centre.x) + square(y, centre.y);
                    if distance <= *squared && wanted(cell) {
                        if distance < std::mem::replace(squared, distance) {
                            nearest.clear();
                        }
                        nearest.push(cell);
                    }
                }
            }
        }
    }
}
