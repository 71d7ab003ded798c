//! A chain of areas from a start to a goal, and the tiles around it that the cells are sought in.
//!
//! The chain is found by A* over the areas. It is measured through the gates, each crossed as near
//! as can be to the straight line to the goal. Measured between the areas' points, a diagonal
//! would seem 41% longer than it is.

use super::{ONWARD_TILES, place_of, tile::SIDE};
use crate::{
    Result, cancel,
    grid::{BitGrid, Cell, Rect},
    memory,
    route::{RouteMap, astar::Guide},
};
use std::{cmp::Reverse, collections::BinaryHeap};

#[derive(Clone, Copy, Debug)]
struct Visit {
    cost: f64,
    /// Where the chain enters the area: a cell of its tile, or just beside it.
    entry: Cell,
    tile: Cell,
    before: u32,
    is_closed: bool,
}

const UNREACHED: Visit = Visit {
    cost: f64::INFINITY,
    entry: Cell::new(0, 0),
    tile: Cell::new(0, 0),
    before: 0,
    is_closed: false,
};

#[derive(Clone, Debug, Default)]
pub(in crate::route) struct Corridor {
    pub tiles: Option<BitGrid>,
    visits: Vec<Visit>,
    touched: Vec<u32>,
    queue: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Corridor {
    #[inline(always)]
    pub(in crate::route) fn contains(&self, cell: Cell) -> bool {
        self.tiles.as_ref().is_some_and(|tiles| tiles.get(place_of(cell)))
    }

    #[inline(always)]
    pub(in crate::route) fn is_on_edge_of_tile(cell: Cell) -> bool {
        ((cell.x + 1) % SIDE < 2) | ((cell.y + 1) % SIDE < 2)
    }

    /// Takes the tiles of a chain between two cells that connect, and those that touch them. Returns how many areas it has.
    pub(in crate::route) fn lay(
        &mut self,
        map: &RouteMap,
        ends: [Cell; 2],
        guide: &Guide,
    ) -> usize {
        let [first, mut area] = ends.map(|end| map.tiles.area_number(end) as u32);
        self.search(map, ends, guide);
        let size = map.tiles.size;
        let tiles = self.tiles.take().filter(|tiles| tiles.size() == size);
        let tiles = self.tiles.insert(tiles.unwrap_or_else(|| BitGrid::filled(size, false)));
        tiles.clear();
        let mut count = 0;
        loop {
            count += 1;
            let Visit { tile, before, .. } = self.visits[area as usize];
            let around = Rect::between(tile, tile).grown(1, size);
            around.rows().for_each(|y| tiles.insert_span(y, around.columns()));
            if area == first {
                return count;
            }
            area = before;
        }
    }

    pub(in crate::route) fn require_memory(&self, map: &RouteMap) -> Result<()> {
        let missing = map.tiles.components.len().saturating_sub(self.visits.len());
        memory::require("a search", size_of::<Visit>() * missing)
    }

    fn search(&mut self, map: &RouteMap, [start, goal]: [Cell; 2], guide: &Guide) {
        let tiles = &map.tiles;
        self.touched.drain(..).for_each(|area| self.visits[area as usize] = UNREACHED);
        self.visits.resize(tiles.components.len().max(self.visits.len()), UNREACHED);
        self.queue.clear();
        let [first, last] = [start, goal].map(|end| tiles.area_number(end) as u32);
        self.reach(
            first,
            Visit { cost: 0.0, entry: start, tile: place_of(start), ..UNREACHED },
            guide,
        );
        while let Some(Reverse((_, area))) = self.queue.pop().filter(|next| next.0.1 != last) {
            let Visit { cost, entry, tile, is_closed, .. } = self.visits[area as usize];
            if is_closed {
                continue;
            }
            cancel::check_now_and_then(self.touched.len());
            self.visits[area as usize].is_closed = true;
            let number = tiles.size.index(tile);
            let local_area = (area - tiles.first_areas[number]) as u16;
            let per_tick = f64::from(tiles.tiles[number].areas[usize::from(local_area)].mean_cost);
            let cost_to = |cell| {
                cost + per_tick * f64::from(guide.ticks(Rect::between(cell, cell).gaps_to(entry)))
            };
            let mut cross = |next: u32, cells: Rect, tile: Cell| {
                let entry = crossing(entry, cells, goal);
                self.reach(
                    next,
                    Visit { cost: cost_to(entry), entry, tile, before: area, is_closed: false },
                    guide,
                );
            };
            for gate in tiles.gates[number].iter().filter(|gate| gate.areas[0] == local_area) {
                let (dx, dy) = ONWARD_TILES[usize::from(gate.side)];
                cross(tiles.areas_joined(number, gate)[1], gate.cells, tile.offset(dx, dy));
            }
            for (side, (dx, dy)) in (0..).zip(ONWARD_TILES) {
                let earlier = tile.offset(-dx, -dy);
                let Some(number) = tiles.size.contains(earlier).then(|| tiles.size.index(earlier))
                else {
                    continue;
                };
                for gate in tiles.gates[number]
                    .iter()
                    .filter(|gate| gate.side == side && gate.areas[1] == local_area)
                {
                    cross(tiles.areas_joined(number, gate)[0], gate.cells, earlier);
                }
            }
            let first = Cell::new(tile.x * SIDE, tile.y * SIDE);
            for hop in map.links.leaving_any(Rect::between(first, first.offset(SIDE - 1, SIDE - 1)))
            {
                if tiles.area_number(hop.from) == area as usize {
                    let cost = cost_to(hop.from) + hop.ticks;
                    let entry = hop.to;
                    let visit = Visit {
                        cost,
                        entry,
                        tile: place_of(entry),
                        before: area,
                        is_closed: false,
                    };
                    self.reach(tiles.area_number(entry) as u32, visit, guide);
                }
            }
        }
    }

    /// Ways into an area enter at different cells, so they are compared with their estimates.
    fn reach(&mut self, area: u32, visit: Visit, guide: &Guide) {
        let in_all = |visit: &Visit| visit.cost + guide.estimate(visit.entry);
        let known = &mut self.visits[area as usize];
        if !known.is_closed && in_all(&visit) < in_all(known) {
            *known = visit;
            self.touched.push(area);
            self.queue.push(Reverse((in_all(&visit).to_bits(), area)));
        }
    }
}

/// The cell of a gate that makes the way from one place to another shortest.
fn crossing(from: Cell, gate: Rect, to: Cell) -> Cell {
    let between = |[from, to]: [i32; 2], [near, far]: [i32; 2]| {
        from + (to - from) * near / (near + far).max(1)
    };
    let gaps = |axis: usize| [from, to].map(|cell| gate.gaps_to(cell)[axis]);
    Cell::new(
        between([from.x, to.x], gaps(1)).clamp(gate.first.x, gate.last.x),
        between([from.y, to.y], gaps(0)).clamp(gate.first.y, gate.last.y),
    )
}
