//! Triangles cut into cells of a quarter metre. Only the pixels that they touch are stored.
//!
//! A triangle is clipped to each row. Within the row, its lowest and highest points over a cell lie on
//! the clipped outline, so following the outline's edges gives both exactly.

use crate::{
    Heightmap, Object, Result,
    grid::{BitGrid, Cell, SIDES, Size},
    require_memory,
};
use glam::DVec3;
use std::ops::Range;

/// The cells along a pixel's side.
pub(super) const SPLIT: i32 = 4;
pub(super) const CELLS_A_PIXEL: usize = 16;
pub(super) const CELL_METRES: f32 = 0.25;

/// The bytes that a piece takes until a map is made: sorted and not, and its share of the floors.
const BYTES_A_PIECE: f64 = 64.0;

/// The part of a triangle that is over one cell.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Piece {
    pub low: f32,
    pub high: f32,
    /// The cosine of its slope.
    pub flatness: f32,
}

/// A *column* is a cell of a touched pixel. Its number is 16 × the pixel's slot + its place in the pixel.
#[derive(Clone, Debug)]
pub(super) struct Columns {
    pub touched: BitGrid,
    /// The pixels within any object's bounding box.
    pub boxed: BitGrid,
    /// The touched pixels, by slot.
    pub pixels: Vec<Cell>,
    /// For each pixel of the world that is touched, its slot.
    slots: Vec<u32>,
    /// For each slot, those of the pixels on its four [`SIDES`].
    neighbours: Vec<[Option<u32>; 4]>,
    /// Where each column starts in `pieces`, and at the end their number.
    starts: Vec<u32>,
    pieces: Vec<Piece>,
    /// The terrain's height in each column.
    pub grounds: Vec<f32>,
    terrain: Heightmap,
}

pub(super) fn pixel_of(cell: Cell) -> Cell {
    Cell::new(cell.x.div_euclid(SPLIT), cell.y.div_euclid(SPLIT))
}

pub(super) fn place_in_pixel(cell: Cell) -> usize {
    (cell.y.rem_euclid(SPLIT) * SPLIT + cell.x.rem_euclid(SPLIT)) as usize
}

pub(super) fn cell_in(pixel: Cell, place: usize) -> Cell {
    Cell::new(pixel.x * SPLIT + place as i32 % SPLIT, pixel.y * SPLIT + place as i32 / SPLIT)
}

impl Columns {
    pub(super) fn new(objects: &[Object], terrain: Heightmap, world_size: usize) -> Result<Self> {
        let size = Size::new(world_size, world_size)?;
        let cells_a_side = f64::from(SPLIT) * world_size as f64;
        let all_triangles = objects.iter().flat_map(triangles);
        let estimate: f64 = all_triangles.map(|corners| cells_under(corners, cells_a_side)).sum();
        require_memory("the collision meshes of the objects", (estimate * BYTES_A_PIECE) as usize)?;
        let mut columns = Self {
            touched: BitGrid::filled(size, false),
            boxed: BitGrid::filled(size, false),
            pixels: Vec::new(),
            slots: vec![0; size.cell_count()],
            neighbours: Vec::new(),
            starts: Vec::new(),
            pieces: Vec::new(),
            grounds: Vec::new(),
            terrain,
        };
        let mut cutter = Cutter { cells_a_side, heights: Vec::new() };
        let mut pieces = Vec::new();
        for object in objects {
            columns.add_box(object);
            for corners in triangles(object) {
                cutter.cut(corners, |cell, piece| {
                    let column = columns.add_column(cell);
                    if piece.high > columns.grounds[column] {
                        pieces.push((column as u32, piece));
                    }
                });
            }
        }
        columns.sort_in(&pieces);
        let slots_round = |pixel: &Cell| {
            SIDES.map(|(dx, dy)| columns.slot(pixel.offset(dx, dy)).map(|slot| slot as u32))
        };
        columns.neighbours = columns.pixels.iter().map(slots_round).collect();
        Ok(columns)
    }

    pub(super) fn slot(&self, pixel: Cell) -> Option<usize> {
        self.touched.get(pixel).then(|| self.slots[self.touched.size().index(pixel)] as usize)
    }

    pub(super) fn column(&self, cell: Cell) -> Option<usize> {
        Some(self.slot(pixel_of(cell))? * CELLS_A_PIXEL + place_in_pixel(cell))
    }

    pub(super) fn cell(&self, column: usize) -> Cell {
        cell_in(self.pixels[column / CELLS_A_PIXEL], column % CELLS_A_PIXEL)
    }

    /// The column on one of the [`SIDES`] of another, or else the cell there, which no object is over.
    #[inline(always)]
    pub(super) fn beside(&self, column: usize, side: usize) -> Result<usize, Cell> {
        let (dx, dy) = SIDES[side];
        let moved = cell_in(Cell::new(0, 0), column % CELLS_A_PIXEL).offset(dx, dy);
        let slot = match pixel_of(moved) == Cell::new(0, 0) {
            true => Some(column / CELLS_A_PIXEL),
            false => self.neighbours[column / CELLS_A_PIXEL][side].map(|slot| slot as usize),
        };
        slot.map(|slot| slot * CELLS_A_PIXEL + place_in_pixel(moved))
            .ok_or_else(|| self.cell(column).offset(dx, dy))
    }

    /// Those that rise above the terrain, from the highest top down.
    pub(super) fn pieces(&self, column: usize) -> &[Piece] {
        &self.pieces[self.starts[column] as usize..self.starts[column + 1] as usize]
    }

    /// The terrain's height at the centre of any cell.
    pub(super) fn ground(&self, cell: Cell) -> f32 {
        let centre = [cell.x, cell.y].map(|at| (f64::from(at) + 0.5) / f64::from(SPLIT));
        self.terrain.height_at(centre) as f32
    }

    fn add_column(&mut self, cell: Cell) -> usize {
        self.column(cell).unwrap_or_else(|| {
            let pixel = pixel_of(cell);
            self.slots[self.touched.size().index(pixel)] = self.pixels.len() as u32;
            self.touched.set(pixel, true);
            self.pixels.push(pixel);
            let grounds: [f32; CELLS_A_PIXEL] =
                std::array::from_fn(|place| self.ground(cell_in(pixel, place)));
            self.grounds.extend(grounds);
            self.grounds.len() - CELLS_A_PIXEL + place_in_pixel(cell)
        })
    }

    fn add_box(&mut self, object: &Object) {
        let side = self.boxed.size().width() as f64;
        let columns = span(object.points().map(|point| point[0]), side);
        for row in span(object.points().map(|point| point[2]), side).filter(|_| !columns.is_empty())
        {
            self.boxed.insert_span(row as usize, columns.start as usize..columns.end as usize);
        }
    }

    /// A counting sort by column.
    fn sort_in(&mut self, pieces: &[(u32, Piece)]) {
        self.starts = vec![0; self.grounds.len() + 1];
        pieces.iter().for_each(|&(column, _)| self.starts[column as usize] += 1);
        let mut total = 0;
        for end in &mut self.starts {
            total += *end;
            *end = total;
        }
        self.pieces = vec![Piece::default(); pieces.len()];
        for &(column, piece) in pieces {
            self.starts[column as usize] -= 1;
            self.pieces[self.starts[column as usize] as usize] = piece;
        }
        for ends in self.starts.windows(2) {
            let column = &mut self.pieces[ends[0] as usize..ends[1] as usize];
            column.sort_unstable_by(|a, b| b.high.total_cmp(&a.high));
        }
    }
}

/// With x and z in cells, and y in metres. Those that a transform took out of range are left out.
fn triangles(object: &Object) -> impl Iterator<Item = [DVec3; 3]> + '_ {
    let scale = DVec3::new(SPLIT.into(), 1.0, SPLIT.into());
    let points = Vec::from_iter(object.points().map(|point| DVec3::from(point) * scale));
    let corners = object.mesh.triangles().iter();
    let placed = corners.map(move |triangle| triangle.map(|index| points[index as usize]));
    placed
        .filter(|corners| corners.iter().all(|corner| corner.abs().cmplt(DVec3::splat(1e9)).all()))
}

/// The whole numbers from 0 to `limit` whose unit intervals some values reach or lie between.
fn span(values: impl Iterator<Item = f64>, limit: f64) -> Range<i32> {
    let widen = |[low, high]: [f64; 2], value: f64| {
        [if value < low { value } else { low }, if value > high { value } else { high }]
    };
    let [low, high] = values.fold([f64::INFINITY, f64::NEG_INFINITY], widen);
    low.clamp(0.0, limit) as i32..(high + 1.0).clamp(0.0, limit) as i32
}

/// About how many cells a triangle touches.
fn cells_under([a, b, c]: [DVec3; 3], cells_a_side: f64) -> f64 {
    let [columns, rows] = [0, 2].map(|axis| {
        span([a, b, c].into_iter().map(|corner| corner[axis]), cells_a_side).len() as f64
    });
    let area = (b - a).cross(c - a).y.abs() / 2.0;
    (area + columns + rows).min(columns * rows)
}

struct Cutter {
    cells_a_side: f64,
    /// The lowest and the highest point in each cell of a row.
    heights: Vec<[f32; 2]>,
}

impl Cutter {
    fn cut(&mut self, corners: [DVec3; 3], mut emit: impl FnMut(Cell, Piece)) {
        let metres = DVec3::new(CELL_METRES.into(), 1.0, CELL_METRES.into());
        let [a, b, c] = corners.map(|corner| corner * metres);
        let flatness = (b - a).cross(c - a).normalize_or_zero().y.abs() as f32;
        for row in span(corners.iter().map(|corner| corner.z), self.cells_a_side) {
            let (outline, count) = clipped_to_row(corners, row.into());
            let outline = &outline[..count];
            let columns = span(outline.iter().map(|point| point.x), self.cells_a_side);
            if let [first, rest @ ..] = outline
                && columns.len() == 1
                && outline.iter().all(|point| (0.0..self.cells_a_side).contains(&point.x))
            {
                // Most rows of a wall or a small face have one cell.
                let heights = rest.iter().map(|point| point.y as f32);
                let [low, high] =
                    [f32::min, f32::max].map(|pick| heights.clone().fold(first.y as f32, pick));
                emit(Cell::new(columns.start, row), Piece { low, high, flatness });
                continue;
            }
            self.heights.clear();
            self.heights.resize(columns.len(), [f32::INFINITY, f32::NEG_INFINITY]);
            for (place, &from) in outline.iter().enumerate() {
                let to = outline[if place + 1 == count { 0 } else { place + 1 }];
                if from != to {
                    self.follow_edge([from, to], columns.start);
                }
            }
            for (x, &[low, high]) in columns.zip(&self.heights) {
                emit(Cell::new(x, row), Piece { low, high, flatness });
            }
        }
    }

    fn follow_edge(&mut self, [from, to]: [DVec3; 2], first_column: i32) {
        let [west, east] = if from.x <= to.x { [from, to] } else { [to, from] };
        let slope = (east.y - west.y) / (east.x - west.x);
        let height_at = |x: f64| west.y + slope * (x - west.x);
        for column in span([west.x, east.x].into_iter(), self.cells_a_side) {
            let left = f64::from(column);
            let enters = if left <= west.x { west.y } else { height_at(left) };
            let leaves = if left + 1.0 >= east.x { east.y } else { height_at(left + 1.0) };
            let [low, high] = &mut self.heights[(column - first_column) as usize];
            *low = low.min(enters.min(leaves) as f32);
            *high = high.max(enters.max(leaves) as f32);
        }
    }
}

/// The outline of the part of a triangle with z from `row` to `row + 1`, and its number of points.
fn clipped_to_row(corners: [DVec3; 3], row: f64) -> ([DVec3; 6], usize) {
    let mut outline = [DVec3::ZERO; 6];
    let mut count = 0;
    for (place, from) in corners.into_iter().enumerate() {
        let to = corners[(place + 1) % 3];
        if from.z.max(to.z) < row || from.z.min(to.z) > row + 1.0 {
            continue;
        }
        for end in [from, to] {
            let z = end.z.clamp(row, row + 1.0);
            outline[count] = match z == end.z {
                true => end,
                false => from.lerp(to, (z - from.z) / (to.z - from.z)),
            };
            count += 1;
        }
    }
    (outline, count)
}
