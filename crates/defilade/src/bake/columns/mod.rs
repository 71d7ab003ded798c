//! From geometry to floors: each row of cells gathers the pieces of the triangles over it, and each
//! cell's pieces become the floors of its column.

mod face;
mod geometry;
mod ground;
mod piece;
mod stack;

pub(super) use geometry::Geometry;

use super::{BlockedBy, Role, Scene, paint::Coat, rules::Rules};
use crate::{
    grid::{Cell, Rect},
    parallel,
};
use face::Face;
use geometry::BAND_ROWS;
use ground::GroundRows;
use piece::{Piece, Pieces};
use stack::Stack;
use std::ops::Range;

/// A surface in one cell that has headroom at the cell's centre. Heights are in metres.
#[derive(Clone, Copy, Debug)]
pub(super) struct Floor {
    /// At the centre.
    pub height: f32,
    /// The range that slopes and steps reach within the cell. Not a number if nothing joins it.
    pub low: f32,
    pub high: f32,
    /// How far what blocks sight rises above it.
    pub blocker: f32,
    /// What its own column tells.
    pub blocked_by: BlockedBy,
    /// It is too steep at the centre, unless its neighbours show that to be a mere step.
    pub is_steep: bool,
    /// Paint forces it walkable.
    pub is_forced: bool,
}

impl Floor {
    #[inline]
    fn new(height: f32, [low, high]: [f32; 2], is_steep: bool) -> Self {
        let blocked_by = BlockedBy::Nothing;
        Self { height, low, high, blocker: 0.0, blocked_by, is_steep, is_forced: false }
    }

    /// Something that fills a cell but cannot be stood on.
    fn closed(height: f32, blocked_by: BlockedBy) -> Self {
        Self { blocked_by, ..Self::new(height, [f32::NAN; 2], false) }
    }

    #[inline]
    pub(super) fn is_within_step(&self, other: &Self, step: f32) -> bool {
        (self.low <= other.high + step) & (other.low <= self.high + step)
    }
}

/// The floors of one row of cells. Each column's go from the bottom up.
#[derive(Clone, Debug, Default)]
pub(super) struct FloorRow {
    /// Where each column starts in `floors`, and at the end their number.
    starts: Vec<u32>,
    pub floors: Vec<Floor>,
}

impl FloorRow {
    /// Empty for a column outside the row.
    #[inline]
    pub(super) fn column(&self, x: usize) -> Range<usize> {
        match self.starts.get(x..x.wrapping_add(2)) {
            Some(&[start, end]) => start as usize..end as usize,
            _ => 0..0,
        }
    }

    #[inline]
    pub(super) fn columns(&self) -> impl Iterator<Item = Range<usize>> + '_ {
        self.starts.windows(2).map(|pair| pair[0] as usize..pair[1] as usize)
    }

    /// Whether any column has more than one floor.
    pub(super) fn has_storeys(&self) -> bool {
        self.columns().fold(false, |any, column| any | (column.len() > 1))
    }

    /// Puts `part` in the place of some columns.
    pub(super) fn splice(&mut self, columns: Range<usize>, part: Self) {
        let (start, end) = (self.starts[columns.start], self.starts[columns.end]);
        let new_end = start + part.floors.len() as u32;
        self.floors.splice(start as usize..end as usize, part.floors);
        self.starts[columns.end..].iter_mut().for_each(|later| *later = *later - end + new_end);
        self.starts[columns].iter_mut().zip(part.starts).for_each(|(old, new)| *old = start + new);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Columns<'a> {
    pub scene: &'a Scene,
    pub geometry: &'a Geometry,
    pub rules: &'a Rules,
    pub coat: &'a Coat,
}

#[derive(Default)]
struct Scratch {
    faces: Vec<Face>,
    pieces: Pieces,
    column: Vec<Piece>,
    hits: Vec<Piece>,
    floors: Vec<Floor>,
}

impl Columns<'_> {
    /// A row for each of the rectangle's, with its columns only.
    pub(super) fn floors(&self, rect: Rect) -> Vec<FloorRow> {
        let (columns, rows) = (rect.columns(), rect.rows());
        let first = rows.start / BAND_ROWS * BAND_ROWS;
        let mut result = vec![FloorRow::default(); rows.end - first];
        let start =
            || (Scratch::default(), GroundRows::new(self.scene, self.geometry, columns.clone()));
        parallel::share_chunks(&mut result, BAND_ROWS, start, |(scratch, ground), number, band| {
            let top = first + number * BAND_ROWS;
            self.geometry.faces(self.scene, top, &columns, self.rules, &mut scratch.faces);
            for (y, row) in (top..).zip(band).filter(|(y, _)| rows.contains(y)) {
                self.cut_row(y, &columns, scratch);
                *row = self.stack_row(y, &columns, scratch, ground.row(y, self.rules));
            }
        });
        result.drain(..rows.start - first);
        result
    }

    fn cut_row(&self, y: usize, columns: &Range<usize>, scratch: &mut Scratch) {
        scratch.pieces.reset(columns.clone());
        for (number, face) in scratch.faces.iter().enumerate().filter(|(_, face)| face.is_over(y)) {
            face.cut(y, number as u32, &mut scratch.pieces);
        }
    }

    fn stack_row(
        &self,
        y: usize,
        columns: &Range<usize>,
        scratch: &mut Scratch,
        ground: &[Piece],
    ) -> FloorRow {
        let Scratch { faces, pieces, column, hits, floors } = scratch;
        let is_closed = |piece: &Piece| {
            faces.get(piece.face as usize).is_some_and(|face| face.is_closed(self.scene))
        };
        let painted = [&self.coat.blocked, &self.coat.walkable];
        let has_paint = painted.iter().any(|cells| cells.row(y).iter().any(|&word| word != 0));
        let mut starts = Vec::with_capacity(columns.len() + 1);
        floors.clear();
        for (offset, x) in columns.clone().enumerate() {
            let start = floors.len();
            starts.push(start as u32);
            let ground = ground.get(offset).filter(|piece| piece.has_centre());
            match (pieces.over(offset), ground) {
                (None, None) if self.rules.hull.is_none() => {}
                (None, Some(only)) if stack::is_plain(only, self.rules) => {
                    floors.push(stack::plain(only, self.rules))
                }
                (Some(only), None) if only.is_last() && stack::is_plain(only, self.rules) => {
                    floors.push(stack::plain(only, self.rules))
                }
                _ => {
                    pieces.gather(offset, column);
                    column.extend(ground);
                    Stack::new(column, hits, self.rules, &is_closed).floors(floors);
                }
            }
            if has_paint {
                self.paint(Cell::new(x as i32, y as i32), floors, start);
            }
        }
        starts.push(floors.len() as u32);
        FloorRow { starts, floors: floors.clone() }
    }

    fn paint(&self, cell: Cell, floors: &mut Vec<Floor>, start: usize) {
        if self.coat.blocked.get(cell) {
            floors[start..].iter_mut().for_each(|floor| floor.blocked_by = BlockedBy::Paint);
        } else if self.coat.walkable.get(cell) {
            let is_in_band = |floor: &Floor| floor.blocked_by != BlockedBy::Storey;
            if !floors[start..].iter().any(is_in_band) {
                // It takes the height of the level's lowest floor, once that is known.
                floors.insert(start, Floor::closed(f32::MIN, BlockedBy::NoFloor));
            }
            for floor in floors[start..].iter_mut().filter(|floor| is_in_band(floor)) {
                (floor.blocked_by, floor.is_steep, floor.is_forced) =
                    (BlockedBy::Nothing, false, true);
            }
        }
    }

    /// The object that is in the way of someone at this height, and whether it is all around them.
    /// Of several, the first in the scene.
    pub(super) fn object_at(&self, cell: Cell, height: f32) -> Option<(usize, bool)> {
        let (mut scratch, x, y) = (Scratch::default(), cell.x as usize, cell.y as usize);
        self.geometry.faces(self.scene, y, &(x..x + 1), self.rules, &mut scratch.faces);
        self.cut_row(y, &(x..x + 1), &mut scratch);
        let Scratch { faces, pieces, column, hits, .. } = &mut scratch;
        pieces.gather(0, column);
        let is_closed = |piece: &Piece| faces[piece.face as usize].is_closed(self.scene);
        let object = |piece: &Piece| faces[piece.face as usize].object as usize;
        let stack = Stack::new(column, hits, self.rules, &is_closed);
        let around = [Role::WalkOn, Role::Obstacle]
            .into_iter()
            .find_map(|role| stack.lid_over(height, role));
        let floor = Floor::new(height, [height; 2], false);
        let beside = column
            .iter()
            .filter(|piece| piece.role() != Role::WalkThrough && stack.stands_on(piece, &floor));
        around.map(|lid| (object(lid), true)).or(beside.map(|piece| (object(piece), false)).min())
    }
}
