//! The map as tiles of 64 × 64 cells, each cut into connected areas, with the gates between them.
//!
//! An edit redoes only its tiles. Components are found over the areas, and only if a gate changed.

mod corridor;
mod tile;

pub(super) use corridor::Corridor;

use super::{MoveRule, costs::GroundCosts};
use crate::{
    grid::{BitGrid, Cell, Rect, Size, Storeys, UnionFind, stretches},
    parallel,
};
use fearless_simd::dispatch;
use tile::{SIDE, Tile};

/// The tiles that a tile keeps its gates to: east, south, and the two that touch it below.
const ONWARD_TILES: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

/// Cells of one tile of 64 × 64 that are connected inside it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Area {
    /// Its cell nearest to its middle. The tile's column and row are this over 64.
    pub point: Cell,
    /// How many cells it has.
    pub cell_count: usize,
    /// The areas in the next column and the next row of tiles that a step leads to on its storey, in order, as
    /// places in [`RouteMap::areas`](super::RouteMap::areas).
    pub neighbours: Vec<usize>,
}

/// A stretch of a tile's edge where steps lead from one of its areas to one of another tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Gate {
    /// A place in [`ONWARD_TILES`].
    side: u8,
    /// The area on this side, and on the other, within their tiles.
    areas: [u16; 2],
    /// The cells on this side.
    cells: Rect,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tiles {
    /// In tiles.
    size: Size,
    joins_corners: bool,
    tiles: Vec<Tile>,
    gates: Vec<Vec<Gate>>,
    /// For each tile, how many areas the tiles before it have.
    first_areas: Vec<u32>,
    /// For each area.
    components: Vec<u32>,
    least_cost: f32,
    seams: Vec<[Cell; 2]>,
}

impl Tiles {
    pub(super) fn new(
        free: &BitGrid,
        storeys: &Storeys,
        costs: &GroundCosts,
        rule: MoveRule,
    ) -> Self {
        let [columns, rows] =
            [free.size().width(), free.size().height()].map(|side| side.div_ceil(SIDE as usize));
        let size = Size::new(columns, rows).expect("there are fewer tiles than cells");
        let joins_corners = rule == MoveRule::Squeeze;
        let level = crate::simd::best();
        let tiles = parallel::map(
            size.cell_count(),
            |number| dispatch!(level, _ => Tile::new(free, costs, size.cell(number), joins_corners)),
        );
        let (gates, first_areas, components) = Default::default();
        let mut all = Self {
            size,
            joins_corners,
            tiles,
            gates,
            first_areas,
            components,
            least_cost: 1.0,
            seams: storeys.seams().collect(),
        };
        all.gates = size.cells().map(|place| all.gates_of(place)).collect();
        all.find_components(free);
        all.find_least_cost();
        all
    }

    /// Takes in a change to the free cells or the costs of some rectangles.
    pub(super) fn update(&mut self, free: &BitGrid, costs: &GroundCosts, changed: &[Rect]) {
        let changed = changed.iter().map(|rect| rect.coarsened(SIDE.ilog2()));
        let mut is_same_graph = self.seams.is_empty();
        for place in changed.clone().flat_map(Rect::cells) {
            let new = dispatch!(crate::simd::best(), _ => Tile::new(free, costs, place, self.joins_corners));
            let old = &mut self.tiles[self.size.index(place)];
            is_same_graph &= new.areas.len() == old.areas.len();
            *old = new;
        }
        let (margins, size) = ([1, 1, self.joins_corners.into(), 0], self.size);
        for place in changed.flat_map(|rect| rect.grown_by(margins, size).cells()) {
            let new = self.gates_of(place);
            let old = &mut self.gates[self.size.index(place)];
            let is_in = |gates: &[Gate], gate: &Gate| {
                gates.iter().any(|other| (other.side, other.areas) == (gate.side, gate.areas))
            };
            is_same_graph &=
                new.iter().all(|gate| is_in(old, gate)) && old.iter().all(|gate| is_in(&new, gate));
            *old = new;
        }
        if !is_same_graph {
            self.find_components(free);
        }
        if !costs.is_uniform() {
            self.find_least_cost();
        }
    }

    fn gates_of(&self, place: Cell) -> Vec<Gate> {
        let this_tile = self.tile(place);
        let origin = Cell::new(place.x * SIDE, place.y * SIDE);
        let mut gates = Vec::new();
        for (side, (dx, dy)) in ONWARD_TILES.into_iter().enumerate() {
            let Some(other) =
                self.size.contains(place.offset(dx, dy)).then(|| self.tile(place.offset(dx, dy)))
            else {
                continue;
            };
            // Along the east edge for the tile there, and otherwise along the south edge.
            let edge = side.min(1);
            let cell = |along: i32, out: i32| match edge {
                0 => origin.offset(SIDE - 1 + out, along),
                _ => origin.offset(along, SIDE - 1 + out),
            };
            let (near, far) = (this_tile.edges[edge], other.edges[edge + 2]);
            let mut add = |open: u64, slant: i32| {
                for (first, last) in stretches(open) {
                    let areas =
                        [this_tile.area_at(cell(first, 0)), other.area_at(cell(first + slant, 1))];
                    let cells = Rect::between(cell(first, 0), cell(last, 0));
                    gates.push(Gate {
                        side: side as u8,
                        areas: areas.map(|area| area as u16),
                        cells,
                    });
                }
            };
            match (side, self.joins_corners) {
                (0 | 1, false) => add(near & far, 0),
                (0 | 1, true) => {
                    add(near & far, 0);
                    add(near & far << 1 & !far, -1);
                    add(near & far >> 1 & !far, 1);
                }
                (2, true) => add(near & far << 63, 1),
                (3, true) => add(near & far >> 63, -1),
                _ => {}
            }
        }
        gates
    }

    fn find_components(&mut self, free: &BitGrid) {
        let mut count = 0;
        self.first_areas.clear();
        for tile in &self.tiles {
            self.first_areas.push(count);
            count += tile.areas.len() as u32;
        }
        let mut sets = UnionFind::new(count as usize);
        for (number, gates) in self.gates.iter().enumerate() {
            for [near, other] in gates.iter().map(|gate| self.areas_joined(number, gate)) {
                sets.join(near, other);
            }
        }
        for seam in self.seams.iter().filter(|seam| seam.iter().all(|&cell| free.get(cell))) {
            let [near, other] = seam.map(|cell| self.area_number(cell) as u32);
            sets.join(near, other);
        }
        self.components = sets.into_numbers().0;
    }

    fn find_least_cost(&mut self) {
        self.least_cost =
            self.tiles.iter().fold(f32::MAX, |least, tile| least.min(tile.least_cost));
    }

    /// The numbers on the whole map of the two areas of a tile's gate.
    #[inline]
    fn areas_joined(&self, tile: usize, gate: &Gate) -> [u32; 2] {
        let (dx, dy) = ONWARD_TILES[usize::from(gate.side)];
        let other = tile.wrapping_add_signed((dy * self.size.width() as i32 + dx) as isize);
        [
            self.first_areas[tile] + u32::from(gate.areas[0]),
            self.first_areas[other] + u32::from(gate.areas[1]),
        ]
    }

    fn tile(&self, place: Cell) -> &Tile {
        &self.tiles[self.size.index(place)]
    }

    /// The cell must be free.
    #[inline]
    pub(super) fn area_number(&self, cell: Cell) -> usize {
        let number = self.size.index(place_of(cell));
        (self.first_areas[number] + self.tiles[number].area_at(cell)) as usize
    }

    /// The cell must be free.
    #[inline]
    pub(super) fn component(&self, cell: Cell) -> u32 {
        self.components[self.area_number(cell)]
    }

    /// No free cell costs less.
    pub(super) fn least_cost(&self) -> f32 {
        self.least_cost
    }

    pub(super) fn areas(&self) -> impl Iterator<Item = Area> + '_ {
        self.tiles.iter().enumerate().flat_map(move |(number, tile)| {
            (0..).zip(&tile.areas).map(move |(area, patch)| {
                let gates = self.gates[number].iter().filter(|gate| gate.areas[0] == area);
                let mut neighbours =
                    Vec::from_iter(gates.map(|gate| self.areas_joined(number, gate)[1] as usize));
                neighbours.sort_unstable();
                neighbours.dedup();
                Area { point: patch.point, cell_count: patch.cell_count as usize, neighbours }
            })
        })
    }
}

/// The column and row of a cell's tile.
#[inline(always)]
fn place_of(cell: Cell) -> Cell {
    Cell::new(cell.x >> SIDE.ilog2(), cell.y >> SIDE.ilog2())
}
