//! The grid as four long strings of bits, one for each straight direction, so that the next wall or
//! marked cell any way is one load and a count of zeros (Harabor and Grastien, 2014).
//!
//! In every string the rows follow one another with walls between, and travel is towards higher
//! bits. So one rule finds the marks of all four, and one scan reads them.

use super::moves::DIRECTIONS;
use crate::grid::{BitGrid, Cell, Rect};
use std::ops::Range;

/// What an unaligned load of eight bytes is sure to hold, beyond the cell that it starts at.
const BITS_IN_LOAD: usize = 56;

/// Which cells stop a scan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Marks {
    /// Just past the end of a wall beside the line, where a shortest route may turn.
    JumpPoints,
    /// Diagonally off the outer corner of a wall.
    Subgoals,
}

impl Marks {
    /// The marks of 64 cells, from the free cells of a row beside them: one back, level, one on.
    #[inline(always)]
    fn beside(self, line: [u64; 3], [back, level, on]: [u64; 3]) -> u64 {
        match self {
            Self::JumpPoints => line[1] & level & !back,
            Self::Subgoals => line[1] & level & (line[0] & !back | line[2] & !on),
        }
    }
}

/// How cells map to the bits of one string.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Frame {
    origin: isize,
    per_x: isize,
    per_y: isize,
}

/// Lanes are numbered clockwise from east, so a straight direction's is half its number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Lanes {
    walls: Vec<[u8; 8]>,
    marks: Vec<[u8; 8]>,
    frames: [Frame; 4],
    kind: Marks,
}

/// What a scan met.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    /// How many cells on it is; at least 1.
    pub distance: usize,
    pub is_mark: bool,
    /// Whether the cell that the scan started from is a wall, and whether it is a mark.
    pub from_wall: bool,
    pub from_mark: bool,
}

impl Stop {
    /// Whether the next cell is free.
    #[inline(always)]
    pub(super) fn can_step(self) -> bool {
        (self.distance > 1) | self.is_mark
    }
}

/// The cell so many steps on in a lane's direction.
#[inline(always)]
pub(super) fn along(cell: Cell, lane: usize, steps: usize) -> Cell {
    let (dx, dy) = DIRECTIONS[2 * lane % 8];
    cell.offset(dx * steps as i32, dy * steps as i32)
}

/// The bits of a string from a place on.
#[inline(always)]
fn load(bytes: &[u8], place: usize) -> u64 {
    let eight = bytes[place / 8..place / 8 + 8].try_into().expect("eight bytes");
    u64::from_le_bytes(eight) >> (place % 8)
}

/// Both strings, borrowed so that their lengths are known to be equal.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    walls: &'a [u8],
    marks: &'a [u8],
}

impl Scanner<'_> {
    #[inline(always)]
    pub(super) fn scan(self, place: usize) -> Stop {
        let load = |place: usize| (load(self.walls, place), load(self.marks, place));
        let (mut walls, mut marks) = load(place);
        let from_wall = walls & 1 == 1;
        let from_mark = marks & 1 == 1;
        let mut passed = 0;
        while (walls | marks) & !1 == 0 {
            passed += BITS_IN_LOAD;
            (walls, marks) = load(place + passed);
        }
        let more = ((walls | marks) & !1).trailing_zeros();
        Stop {
            distance: passed + more as usize,
            is_mark: marks >> more & 1 == 1,
            from_wall,
            from_mark,
        }
    }
}

impl Lanes {
    pub(super) fn new(free: &BitGrid, kind: Marks) -> Self {
        let mut walls = Vec::new();
        let mut frames = [Frame::default(); 4];
        let mut spans = Vec::new();
        for (lane, grid) in [free, &free.transposed()].into_iter().enumerate() {
            let start = walls.len();
            let stride = grid.size().width() / 64 + 1;
            // A row and two words of wall at each end, for the loads and marks of the outer rows.
            let rim = stride + 2;
            let len = stride * grid.size().height() + 2 * rim;
            walls.resize(start + len, [u8::MAX; 8]);
            for (y, row) in
                walls[start + rim..][..len - 2 * rim].chunks_exact_mut(stride).enumerate()
            {
                row.iter_mut().zip(grid.row(y)).for_each(|(to, word)| *to = (!word).to_le_bytes());
            }
            walls.extend_from_within(start..);
            walls[start + len..].reverse();
            for word in &mut walls[start + len..] {
                *word = u64::from_le_bytes(*word).reverse_bits().to_le_bytes();
            }
            let row = 64 * stride as isize;
            let (per_x, per_y) = if lane == 0 { (1, row) } else { (row, 1) };
            let (first, last) = (64 * (start + rim), 64 * (start + 2 * len - rim) - 1);
            frames[lane] = Frame { origin: first as isize, per_x, per_y };
            frames[lane + 2] = Frame { origin: last as isize, per_x: -per_x, per_y: -per_y };
            spans
                .extend([start, start + len].map(|start| (start + rim..start + len - rim, stride)));
        }
        let mut lanes = Self { marks: vec![[0; 8]; walls.len()], walls, frames, kind };
        spans.into_iter().for_each(|(words, stride)| lanes.mark_words(words, stride));
        lanes
    }

    /// Takes in a change to the free cells of a rectangle. Marks added near it are lost.
    pub(super) fn update(&mut self, free: &BitGrid, changed: Rect) {
        changed.cells().for_each(|cell| {
            let is_wall = u8::from(!free.get(cell));
            for lane in 0..4 {
                let place = self.place(lane, cell);
                let byte = &mut self.walls.as_flattened_mut()[place / 8];
                *byte = *byte & !(1 << (place % 8)) | is_wall << (place % 8);
            }
        });
        let Rect { first, last } = changed.grown(1, free.size());
        for lane in 0..4 {
            let ends = [first, last].map(|cell| self.place(lane, cell));
            let frame = self.frames[lane];
            let row = frame.per_x.abs().max(frame.per_y.abs()) as usize;
            let along = if lane % 2 == 0 { last.x - first.x } else { last.y - first.y } as usize;
            for start in (ends[0].min(ends[1])..=ends[0].max(ends[1])).step_by(row) {
                self.mark_words(start / 64..(start + along) / 64 + 1, row / 64);
            }
        }
    }

    /// Makes a free cell stop scans from every side.
    pub(super) fn add_mark(&mut self, cell: Cell) {
        for lane in 0..4 {
            let place = self.place(lane, cell);
            self.marks.as_flattened_mut()[place / 8] |= 1 << (place % 8);
        }
    }

    /// The cells that stop a scan to the east.
    pub(super) fn marked_cells(&self, free: &BitGrid) -> BitGrid {
        let mut marked = BitGrid::filled(free.size(), false);
        for y in 0..free.size().height() {
            let words = &self.marks[self.place(0, Cell::new(0, y as i32)) / 64..];
            marked
                .row_mut(y)
                .iter_mut()
                .zip(words)
                .for_each(|(to, &from)| *to = u64::from_le_bytes(from));
        }
        marked
    }

    fn mark_words(&mut self, words: Range<usize>, stride: usize) {
        let free = |index: usize| {
            let three = &self.walls[index - 1..index + 2];
            let [before, here, after] = [0, 1, 2].map(|at| !u64::from_le_bytes(three[at]));
            [here << 1 | before >> 63, here, here >> 1 | after << 63]
        };
        for index in words {
            let beside = |row| self.kind.beside(free(index), free(row));
            self.marks[index] = (beside(index - stride) | beside(index + stride)).to_le_bytes();
        }
    }

    #[inline(always)]
    pub(super) fn scanner(&self) -> Scanner<'_> {
        let walls = self.walls.as_flattened();
        Scanner { walls, marks: &self.marks.as_flattened()[..walls.len()] }
    }

    /// How many steps two cells can both take in a lane's direction, up to `most`.
    #[inline(always)]
    pub(super) fn free_steps_of_both(&self, lane: usize, cells: [Cell; 2], most: i32) -> i32 {
        let walls = self.walls.as_flattened();
        let places = [self.place(lane, cells[0]) + 1, self.place(lane, cells[1]) + 1];
        let mut passed = 0;
        loop {
            let either = load(walls, places[0] + passed) | load(walls, places[1] + passed);
            if either != 0 {
                return most.min((passed + either.trailing_zeros() as usize) as i32);
            }
            passed += BITS_IN_LOAD;
            if passed as i32 >= most {
                return most;
            }
        }
    }

    /// A cell's bit in a lane.
    #[inline(always)]
    pub(super) fn place(&self, lane: usize, cell: Cell) -> usize {
        let frame = &self.frames[lane % 4];
        (frame.origin + frame.per_x * cell.x as isize + frame.per_y * cell.y as isize) as usize
    }

    /// How far a step in a direction moves that bit.
    #[inline(always)]
    pub(super) fn shift(&self, lane: usize, direction: usize) -> isize {
        let frame = &self.frames[lane % 4];
        let (dx, dy) = DIRECTIONS[direction % 8];
        frame.per_x * dx as isize + frame.per_y * dy as isize
    }

    pub(super) fn bytes(&self) -> usize {
        2 * size_of_val(self.walls.as_slice())
    }
}
