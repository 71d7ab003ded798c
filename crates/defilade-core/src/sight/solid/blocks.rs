//! The grid in blocks of eight by eight cells, which are the ends of a bundle's lines.

use super::{
    Bundle, ROUNDER, Spot,
    bundle::GROUP,
    tree::{Bounds, Lanes, WIDTH},
};
use crate::{
    cancel,
    grid::{BitGrid, Cell, Rect, set_bits},
    sight::eye::millimetres,
    terrain::{Scenery, Terrain},
};
use fearless_simd::{f32x8, f32x16, prelude::*};

#[derive(Clone, Debug, Default)]
pub(in crate::sight) struct Block {
    /// Its top left cell.
    pub first: Cell,
    /// In millimetres.
    grounds: [Lanes; WIDTH],
    /// Of each row's centre, in parts of a cell of the plan.
    ys: Lanes,
    /// The cells that can be walked on; and of the others on storey 0, those with nothing on them and the rest.
    pub floors: u64,
    pub bare: u64,
    pub built_on: u64,
    /// The lowest and the highest ground of the floors, and of all those cells.
    ranges: [[f32; 2]; 2],
}

#[derive(Clone, Debug)]
pub(in crate::sight) struct Blocks {
    blocks: Vec<Block>,
    in_row: usize,
}

impl Blocks {
    pub const SIDE: i32 = WIDTH as i32;

    pub(super) fn new(terrain: &Terrain) -> Self {
        let size = terrain.size();
        let in_row = size.width().div_ceil(WIDTH);
        let numbers = cancel::checked(0..in_row * size.height().div_ceil(WIDTH));
        let first = |number: usize| {
            Cell::new((number % in_row * WIDTH) as i32, (number / in_row * WIDTH) as i32)
        };
        let blocks = Vec::from_iter(numbers.map(|number| Block::new(terrain, first(number))));
        Self { blocks, in_row }
    }

    pub fn update(&mut self, terrain: &Terrain, edit: Rect) {
        for y in edit.first.y as usize / WIDTH..=edit.last.y as usize / WIDTH {
            for x in edit.first.x as usize / WIDTH..=edit.last.x as usize / WIDTH {
                let block = &mut self.blocks[y * self.in_row + x];
                *block = Block::new(terrain, block.first);
            }
        }
    }

    /// Replaces the cells of a set in each block between two columns by what `sift` leaves of them.
    #[inline(always)]
    pub fn sift(
        &self,
        cells: &mut BitGrid,
        [first, last]: [i32; 2],
        rows: impl Iterator<Item = usize>,
        mut sift: impl FnMut(&Block, u64) -> u64,
    ) {
        let height = cells.size().height();
        let mut done = usize::MAX;
        for y in rows.map(|row| row / WIDTH) {
            if std::mem::replace(&mut done, y) == y {
                continue;
            }
            let rows = WIDTH * y..height.min(WIDTH * y + WIDTH);
            for word in first as usize / 64..=last as usize / 64 {
                let mut words = [0; WIDTH];
                rows.clone().zip(&mut words).for_each(|(row, bits)| *bits = cells.row(row)[word]);
                let any = words.iter().fold(0, |any, bits| any | bits).to_le_bytes();
                let mut bytes = words.map(u64::to_le_bytes);
                for byte in (0..WIDTH).filter(|&byte| any[byte] != 0) {
                    let given = u64::from_le_bytes(bytes.each_ref().map(|row| row[byte]));
                    let left = sift(&self.blocks[y * self.in_row + WIDTH * word + byte], given);
                    bytes
                        .iter_mut()
                        .zip(left.to_le_bytes())
                        .for_each(|(row, bits)| row[byte] = bits);
                }
                rows.clone()
                    .zip(bytes)
                    .for_each(|(row, bytes)| cells.row_mut(row)[word] = u64::from_le_bytes(bytes));
            }
        }
    }
}

impl Block {
    fn new(terrain: &Terrain, first: Cell) -> Self {
        let storeys = terrain.storeys();
        let mut block = Self { first, ranges: [[f32::MAX, f32::MIN]; 2], ..Self::default() };
        for line in 0..64 {
            let cell = block.cell(line);
            let (row, lane) = (line as usize / WIDTH, line as usize % WIDTH);
            block.ys[row] = centre(storeys.plan_cell(cell).y);
            let is_floor = terrain.walkable().get(cell);
            let Some(tile) =
                (is_floor || storeys.plan().contains(cell)).then(|| terrain.tile(cell)).flatten()
            else {
                continue;
            };
            let ground = millimetres(terrain.ground_for_sight(cell).unwrap_or_default()) as f32;
            block.grounds[row][lane] = ground;
            match (is_floor, tile.blocker_height) {
                (true, _) => block.floors |= 1 << line,
                (false, 0.0) => block.bare |= 1 << line,
                (false, _) => block.built_on |= 1 << line,
            }
            for [low, high] in &mut block.ranges[usize::from(!is_floor)..] {
                (*low, *high) = (low.min(ground), high.max(ground));
            }
        }
        block
    }

    #[inline(always)]
    pub fn cell(&self, line: u32) -> Cell {
        self.first.offset((line % 8) as i32, (line / 8) as i32)
    }

    /// The lines from an eye to the centres of some cells, so many millimetres over their ground.
    #[inline(always)]
    pub fn bundle<S: Simd>(&self, simd: S, eye: Spot, lines: u64, height: f32) -> Bundle {
        let xs: Lanes = std::array::from_fn(|lane| centre(self.first.x + lane as i32));
        let across = f32x8::load_array_ref(simd, &xs);
        let mut ways = [[[0.0; GROUP]; 3]; 64 / GROUP];
        for (group, ways) in ways.iter_mut().enumerate() {
            let ys = f32x8::splat(simd, self.ys[2 * group])
                .combine(f32x8::splat(simd, self.ys[2 * group + 1]));
            let grounds =
                f32x16::from_slice(simd, &self.grounds.as_flattened()[GROUP * group..][..GROUP]);
            *ways = [
                (across.combine(across) - eye[0]).to_array(),
                (ys - eye[1]).to_array(),
                (grounds + height - eye[2]).to_array(),
            ];
        }
        let (mut top, mut bottom) = (f32::MAX, f32::MIN);
        for (y, row) in self.ys.into_iter().zip(lines.to_le_bytes()) {
            top = if row != 0 && y < top { y } else { top };
            bottom = if row != 0 && y > bottom { y } else { bottom };
        }
        let lanes = lines.to_le_bytes().into_iter().fold(0, |all, row| all | row);
        let [left, right] = [lanes.trailing_zeros(), 7 - lanes.leading_zeros()]
            .map(|lane| xs[lane as usize % WIDTH]);
        let [low, high] =
            self.ranges[usize::from(lines & !self.floors != 0)].map(|ground| ground + height);
        Bundle { eye, ways, bounds: Bounds([[left, top, low], [right, bottom, high]]) }
    }

    /// Those of some cells for which `keeps` holds.
    #[inline(always)]
    pub fn filter(&self, lines: u64, keeps: impl Fn(Cell) -> bool) -> u64 {
        set_bits(lines)
            .filter(|&line| keeps(self.cell(line)))
            .fold(0, |kept, line| kept | 1 << line)
    }
}

impl Bundle {
    /// With each end moved [aside] by so many parts of a cell, and down by so many millimetres.
    #[inline(always)]
    pub fn moved<S: Simd>(&self, simd: S, parts: f32, lower: f32) -> Self {
        let mut moved = self.clone();
        for [x, y, z] in &mut moved.ways {
            let [dx, dy] = [f32x16::load_array_ref(simd, x), f32x16::load_array_ref(simd, y)];
            let share = f32x16::splat(simd, parts) / (dx * dx + dy * dy + 1.0).sqrt();
            *x = (dx - ((dy * share + ROUNDER) - ROUNDER)).to_array();
            *y = (dy + ((dx * share + ROUNDER) - ROUNDER)).to_array();
            *z = (f32x16::load_array_ref(simd, z) - lower).to_array();
        }
        moved.bounds = self.bounds.widened([parts.abs() + 1.0, parts.abs() + 1.0, 0.0]);
        moved.bounds.0.iter_mut().for_each(|corner| corner[2] -= lower);
        moved
    }
}

/// The point so many parts of a cell to the right of a line's end.
#[inline(always)]
pub(in crate::sight) fn aside(from: Spot, [x, y, z]: Spot, parts: f32) -> Spot {
    let [dx, dy] = [x - from[0], y - from[1]];
    let share = parts / (dx * dx + dy * dy + 1.0).sqrt();
    [x - ((dy * share + ROUNDER) - ROUNDER), y + ((dx * share + ROUNDER) - ROUNDER), z]
}

#[inline(always)]
pub(in crate::sight) fn centre(cell: i32) -> f32 {
    (cell * Scenery::PARTS + Scenery::PARTS / 2) as f32
}
