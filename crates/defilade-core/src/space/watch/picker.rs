//! Chooses a few cells on each side of a choke.

use super::{WatchOptions, room::Room};
use crate::{grid::Cell, sight::Sight, space::Choke, terrain::metres_to_cells};

/// Keeps the first few cells that it is offered on each side of a choke, if they are well apart.
pub(super) struct Picker<'a> {
    sight: &'a Sight,
    room: Option<&'a Room>,
    grounds: Vec<usize>,
    per_side: usize,
    spacing_squared: f64,
    ends: [Cell; 2],
    kept: [Vec<Cell>; 2],
}

impl<'a> Picker<'a> {
    pub(super) fn new(sight: &'a Sight, room: Option<&'a Room>, options: &WatchOptions) -> Self {
        let spacing_squared = metres_to_cells(options.spacing, sight.cell_size()).max(1.0).powi(2);
        Self {
            sight,
            room,
            grounds: Vec::new(),
            per_side: options.per_side,
            spacing_squared,
            ends: Default::default(),
            kept: Default::default(),
        }
    }

    pub(super) fn start(&mut self, choke: &Choke) {
        self.ends = choke.ends();
        self.room.inspect(|room| room.grounds_at(self.sight, choke, &mut self.grounds));
        self.kept.iter_mut().for_each(Vec::clear);
    }

    #[inline]
    fn side(&self, cell: Cell) -> usize {
        let [a, b] = self.ends;
        let cell = self.sight.storeys().plan_cell(cell);
        usize::from((b.x - a.x) * (cell.y - a.y) > (b.y - a.y) * (cell.x - a.x))
    }

    #[inline]
    pub(super) fn wants(&self, cell: Cell) -> bool {
        let kept = &self.kept[self.side(cell)];
        kept.len() < self.per_side
            && kept.iter().all(|other| {
                self.sight.storeys().distance_squared(*other, cell) as f64 >= self.spacing_squared
            })
    }

    /// Whether the unit fits on a cell, and can get there from the choke.
    #[inline]
    pub(super) fn is_reached(&self, cell: Cell) -> bool {
        self.room.is_none_or(|room| room.is_on(cell, &self.grounds))
    }

    pub(super) fn keep(&mut self, cell: Cell) {
        self.kept[self.side(cell)].push(cell);
    }

    pub(super) fn is_full(&self) -> bool {
        self.kept.iter().all(|kept| kept.len() == self.per_side)
    }
}
