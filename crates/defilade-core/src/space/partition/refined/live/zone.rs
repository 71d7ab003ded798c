//! The part of a level where something has changed.

use crate::grid::{BitGrid, Cell, Rect};

/// More rectangles than this give way to one round them all, so that a test stays quick.
const MOST_RECTS: usize = 48;

/// It may hold more cells than have changed, which costs time but never changes a result.
#[derive(Clone, Default)]
pub(super) struct Zone(Vec<Rect>);

impl Zone {
    /// Where two sets of one size differ.
    pub fn between(old: &BitGrid, new: &BitGrid) -> Self {
        let mut zone = Self::default();
        for y in (0..old.size().height()).filter(|&y| old.row(y) != new.row(y)) {
            for (index, (old, new)) in (0..).zip(old.row(y).iter().zip(new.row(y))) {
                let differing = old ^ new;
                if differing != 0 {
                    let ends = [differing.trailing_zeros(), differing.ilog2()];
                    let [first, last] =
                        ends.map(|bit| Cell::new(64 * index + bit as i32, y as i32));
                    zone.add_to_neighbour(Rect { first, last });
                }
            }
        }
        zone
    }

    fn add_to_neighbour(&mut self, rect: Rect) {
        let around = Rect::between(rect.first.offset(-1, -1), rect.last.offset(1, 1));
        match self.0.iter_mut().find(|other| other.overlaps(around)) {
            Some(other) => *other = other.union(rect),
            None => self.add(rect),
        }
    }

    pub fn add(&mut self, rect: Rect) {
        if self.0.iter().any(|&other| other.union(rect) == other) {
            return;
        }
        let rect = match self.0.len() {
            MOST_RECTS.. => self.0.drain(..).fold(rect, Rect::union),
            _ => rect,
        };
        self.0.push(rect);
    }

    pub fn rects(&self) -> impl Iterator<Item = Rect> + '_ {
        self.0.iter().copied()
    }

    #[inline]
    pub fn touches(&self, rect: Rect) -> bool {
        self.rects().any(|other| other.overlaps(rect))
    }
}

impl Extend<Rect> for Zone {
    fn extend<I: IntoIterator<Item = Rect>>(&mut self, rects: I) {
        rects.into_iter().for_each(|rect| self.add(rect));
    }
}

impl FromIterator<Rect> for Zone {
    fn from_iter<I: IntoIterator<Item = Rect>>(rects: I) -> Self {
        let mut zone = Self::default();
        zone.extend(rects);
        zone
    }
}
