//! The steps that a unit may take from each cell.

use crate::{
    grid::{BitGrid, Cell, Rect, SeamSteps, Size, Storeys},
    parallel,
};
use std::sync::Arc;

pub(super) use crate::grid::DIRECTIONS;

const BAND_ROWS: usize = 64;

/// Which steps there are between free cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveRule {
    /// Eight directions, where a diagonal needs both cells beside it free.
    #[default]
    Eight,
    /// No diagonals.
    Four,
    /// A diagonal needs one of the two cells beside it free.
    CutCorners,
    /// A diagonal needs neither, so it may pass between two walls that touch. On a level of several
    /// storeys it needs one.
    Squeeze,
}

impl MoveRule {
    /// A bit for each direction allowed, given 255 for each neighbour that is free and 0 otherwise.
    #[inline(always)]
    fn allowed(self, around: [u8; 8]) -> u8 {
        let mask = |holds: bool| 0_u8.wrapping_sub(holds.into());
        let with_two = mask(self != Self::Four);
        let with_one = mask(self == Self::CutCorners);
        let with_none = mask(self == Self::Squeeze);
        let mut allowed = 0;
        for straight in [0, 2, 4, 6] {
            let one = around[straight];
            let other = around[(straight + 2) % 8];
            let is_open = one & other & with_two | (one | other) & with_one | with_none;
            allowed |= one & 1 << straight | around[straight + 1] & is_open & 2 << straight;
        }
        allowed
    }

    /// The rule that holds on a level. Cells that only touch at a corner may be on any two floors.
    pub(super) fn on(self, storeys: &Storeys) -> Self {
        if self == Self::Squeeze && storeys.are_several() { Self::CutCorners } else { self }
    }

    /// How many of the two cells beside a diagonal must be free.
    fn sides_needed(self) -> usize {
        match self {
            Self::Four => 3,
            Self::Eight => 2,
            Self::CutCorners => 1,
            Self::Squeeze => 0,
        }
    }
}

/// Where a cell's values are in the arrays of a search, which have a rim one cell wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub size: Size,
    /// An odd multiple of 32, or a column of a map 2ⁿ wide would fall into one cache set.
    pub stride: usize,
}

impl Layout {
    pub(super) fn new(size: Size) -> Self {
        Self { size, stride: (size.width() + 3).next_multiple_of(32) | 32 }
    }

    pub(super) fn len(self) -> usize {
        self.stride * (self.size.height() + 2)
    }

    #[inline(always)]
    pub(super) fn index(self, cell: Cell) -> usize {
        (cell.y + 1) as usize * self.stride + (cell.x + 1) as usize
    }

    pub(super) fn cell(self, index: u32) -> Cell {
        let stride = self.stride as u32;
        Cell::new((index % stride) as i32 - 1, (index / stride) as i32 - 1)
    }

    /// The rows above, through and below a cell, each from the column before it. One more column
    /// fills out a vector.
    #[inline(always)]
    pub(super) fn around<T>(self, values: &[T], index: usize) -> [&[T]; 3] {
        let row = |middle: usize| &values[middle - 1..middle + 3];
        [row(index - self.stride), row(index), row(index + self.stride)]
    }
}

/// One byte for each cell, with a bit for each direction that a unit there can step in on its own sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Moves {
    pub(super) allowed: Vec<u8>,
    pub(super) layout: Layout,
    pub(super) rule: MoveRule,
    pub(super) storeys: Storeys,
    /// The other steps.
    pub(super) seams: Arc<SeamSteps>,
    /// For each cell, a bit for the direction of each of those. Empty on one storey.
    over_seam: Vec<u8>,
}

impl Moves {
    pub(crate) fn new(free: &BitGrid, storeys: &Storeys, rule: MoveRule) -> Self {
        let size = free.size();
        let layout = Layout::new(free.size());
        let allowed = parallel::fill_chunks(
            (layout.len(), layout.stride * BAND_ROWS),
            || [(); 3].map(|()| vec![0; size.width() + 2]),
            |rows, band, out| {
                let first = (band * BAND_ROWS) as i32 - 1;
                free.unpack_row(first - 1, &mut rows[1][1..]);
                free.unpack_row(first, &mut rows[2][1..]);
                for y in first..first + (out.len() / layout.stride) as i32 {
                    rows.rotate_left(1);
                    free.unpack_row(y + 1, &mut rows[2][1..]);
                    let out = &mut out.push_repeated(0, layout.stride)[1..=size.width()];
                    if size.contains(Cell::new(0, y)) {
                        fill_row(rule, rows.each_ref().map(Vec::as_slice), out);
                    }
                }
            },
        );
        let storeys = storeys.clone();
        let seams = SeamSteps::new(&storeys, free, rule.sides_needed());
        let mut over_seam = vec![0; if storeys.are_several() { allowed.len() } else { 0 }];
        seams.cells().for_each(|cell| over_seam[layout.index(cell)] = seams.directions(cell));
        Self { allowed, layout, rule, storeys, seams: seams.into(), over_seam }
    }

    #[inline(always)]
    pub(super) fn is_at_seam(&self, index: usize) -> bool {
        self.over_seam(index) != 0
    }

    #[inline(always)]
    pub(super) fn over_seam(&self, index: usize) -> u8 {
        self.over_seam.get(index).copied().unwrap_or(0)
    }

    /// The direction of each step from a free cell, and where it leads.
    pub(crate) fn steps(&self, cell: Cell) -> impl Iterator<Item = (usize, Cell)> + use<> {
        let allowed = crate::grid::set_bits(self.allowed[self.layout.index(cell)]);
        let in_sheet = allowed.map(move |direction| {
            let (dx, dy) = DIRECTIONS[direction as usize];
            (direction as usize, cell.offset(dx, dy))
        });
        in_sheet.chain(self.seams.from(cell))
    }

    /// Where a step from a free cell leads, if it can be taken.
    #[inline(always)]
    pub(super) fn step(&self, cell: Cell, direction: usize) -> Option<Cell> {
        let (dx, dy) = DIRECTIONS[direction];
        let index = self.layout.index(cell);
        if self.allowed[index] >> direction & 1 == 1 {
            return Some(cell.offset(dx, dy));
        }
        let across =
            self.is_at_seam(index).then(|| self.seams.from(cell).find(|step| step.0 == direction));
        across.flatten().map(|(_, next)| next)
    }

    /// Takes in a change to the free cells of a rectangle. Returns the cells whose steps over seams have changed.
    pub(super) fn update(&mut self, free: &BitGrid, changed: Rect) -> Vec<Cell> {
        let stale = changed.grown(1, free.size());
        let left = stale.first.x - 1;
        let len = stale.columns().len() + 2;
        let mut cells = Vec::with_capacity(len * (stale.rows().len() + 2));
        for y in stale.first.y - 1..stale.last.y + 2 {
            let is_free = |x| u8::from(free.get(Cell::new(x, y))) * u8::MAX;
            cells.extend((left..left + len as i32).map(is_free));
        }
        for (row, y) in stale.rows().enumerate() {
            let start = self.layout.index(Cell::new(stale.first.x, y as i32));
            let rows = [0, 1, 2].map(|down| &cells[(row + down) * len..][..len]);
            fill_row(self.rule, rows, &mut self.allowed[start..][..len - 2]);
        }
        let Some((seams, cells)) =
            self.seams.updated(&self.storeys, (free, changed), self.rule.sides_needed())
        else {
            return Vec::new();
        };
        cells
            .iter()
            .for_each(|&cell| self.over_seam[self.layout.index(cell)] = seams.directions(cell));
        self.seams = seams.into();
        cells
    }

    /// The memory that one [`Flood`](super::Flood) over these moves takes.
    pub(crate) fn flood_bytes(&self) -> usize {
        self.allowed.len() * size_of::<u16>()
    }
}

/// The rows hold 0 or 255 for each cell, and one more cell at each end.
fn fill_row(rule: MoveRule, rows: [&[u8]; 3], out: &mut [u8]) {
    let width = out.len();
    let [a, b, c, d, e, f, g, h] =
        DIRECTIONS.map(|(dx, dy)| &rows[(1 + dy) as usize][(1 + dx) as usize..][..width]);
    for x in 0..width {
        out[x] = rule.allowed([a[x], b[x], c[x], d[x], e[x], f[x], g[x], h[x]]);
    }
}

/// Under [`MoveRule::Eight`], the directions that a route which takes its diagonals first can go on
/// in, by the direction of arrival and the moves allowed (Harabor and Grastien, 2012).
pub(super) static ONWARD: [[u8; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut entry = 0;
    while entry < 8 * 256 {
        let arrival = entry / 256;
        let allowed = entry as u8;
        // Turn the moves so that bit 0 is straight on.
        let turned = allowed.rotate_right(arrival as u32);
        let mut onward = if arrival % 2 == 1 { 0b1000_0011 } else { 1 };
        // A straight line also turns round the end of a wall beside it.
        if arrival % 2 == 0 && turned & 0b1100 == 0b0100 {
            onward |= 0b0110;
        }
        if arrival % 2 == 0 && turned & 0b0110_0000 == 0b0100_0000 {
            onward |= 0b1100_0000;
        }
        table[arrival][entry % 256] = (onward & turned).rotate_left(arrival as u32);
        entry += 1;
    }
    table
};

/// A cell on the map in 32 bits, which keep the order of cells.
#[inline(always)]
pub(super) fn pack(cell: Cell) -> u32 {
    (cell.y as u32) << 16 | cell.x as u32
}

#[inline(always)]
pub(super) fn unpack(packed: u32) -> Cell {
    Cell::new((packed & 0xffff) as i32, (packed >> 16) as i32)
}
