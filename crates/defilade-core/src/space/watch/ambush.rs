//! Finds the hidden cells nearest to a choke, by walking out from its crossing.

use super::{Ambush, WatchOptions, picker::Picker, room::Room, window::Window};
use crate::{
    grid::Cell,
    sight::{Cover, Eye, Sight},
    space::Choke,
    terrain::metres_to_cells,
};
use std::{cmp::Reverse, collections::BinaryHeap};

/// The lengths of a straight and a diagonal step: 8119 / 5741 is √2 to eight digits.
const STEPS: [u32; 2] = [5741, 8119];

pub(super) struct AmbushFinder<'a> {
    sight: &'a Sight,
    crossing: Eye,
    /// In cells.
    range: f64,
    /// One more than the shortest walk known to each cell, and the cells that have one.
    walks: Window,
    reached: Vec<Cell>,
    queue: BinaryHeap<Reverse<(u32, Cell)>>,
    picker: Picker<'a>,
    radius: f32,
    found: Vec<Ambush>,
}

impl<'a> AmbushFinder<'a> {
    pub(super) fn new(
        sight: &'a Sight,
        room: Option<&'a Room>,
        options: &WatchOptions,
        crossing: Eye,
    ) -> Self {
        Self {
            sight,
            crossing,
            range: metres_to_cells(options.ambush_range, sight.cell_size()),
            walks: Window::default(),
            reached: Vec::new(),
            queue: BinaryHeap::new(),
            picker: Picker::new(sight, room, options),
            radius: options.unit_radius,
            found: Vec::new(),
        }
    }

    pub(super) fn find(&mut self, choke: &Choke) -> &[Ambush] {
        let walkable = self.sight.walkable();
        let limit = ((self.range * f64::from(STEPS[0])) as u32).min(u32::MAX / 2);
        self.walks.place(self.sight.storeys(), choke.frontier(), self.range);
        self.picker.start(choke);
        self.found.clear();
        choke
            .frontier()
            .iter()
            .filter(|&&cell| walkable.get(cell))
            .for_each(|&cell| self.reach(cell, 0));

        while let Some(Reverse((walk, cell))) = self.queue.pop().filter(|_| !self.picker.is_full())
        {
            if *self.walks.at(cell) <= walk {
                continue;
            }
            if walk > 0 && self.picker.wants(cell) && self.picker.is_reached(cell) {
                let threats = choke.frontier().iter().map(|&cell| self.crossing.moved_to(cell));
                let cover = self.sight.cover_from(cell, self.radius, threats);
                if cover > Cover::None {
                    let distance = walk as f32 / STEPS[0] as f32 * self.sight.cell_size();
                    self.picker.keep(cell);
                    self.found.push(Ambush { cell, distance, cover });
                }
            }
            let storeys = self.sight.storeys();
            let sides = storeys.sides(cell);
            let is_free = sides.map(|side| walkable.get(side));
            for way in 0..8 {
                let (side, next_side) = (way / 2, (way / 2 + 1) % 4);
                let walk = walk + STEPS[way % 2];
                let next = match way % 2 {
                    0 => sides[side],
                    _ => storeys.step(sides[side], next_side),
                };
                let is_open =
                    is_free[side] && (way % 2 == 0 || (is_free[next_side] && walkable.get(next)));
                if walk <= limit && is_open {
                    self.reach(next, walk);
                }
            }
        }
        self.queue.clear();
        self.reached.drain(..).for_each(|cell| *self.walks.at(cell) = 0);
        &self.found
    }

    #[inline]
    fn reach(&mut self, cell: Cell, walk: u32) {
        let known = self.walks.at(cell);
        if *known == 0 || walk + 1 < *known {
            *known = walk + 1;
            self.reached.push(cell);
            self.queue.push(Reverse((walk, cell)));
        }
    }
}
