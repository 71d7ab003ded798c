//! Several floors in one column, and the steps between them.
//!
//! Floors are dealt into *storeys*: sheets with one floor a cell. The sheets are stored as bands of rows in one
//! grid, so x never changes, and words and runs line up. Storey 0 has every row of the plan. The others have
//! only the rows that they use, with a blocked row above and below:
//!
//! ```text
//!     row   storey  y
//!      0      0     0    ....#####
//!      1      0     1    .....>###      > and < are the two sides of a seam
//!      2      0     2    ....#####
//!      3      1     0    #########
//!      4      1     1    ######<..
//!      5      1     2    #########
//! ```
//!
//! Two walkable cells side by side in a sheet are always joined. So a kernel that knows one sheet finds only
//! true steps, and a *seam* adds those that lead to another.
//!
//! Storey 0 has a floor in every column that has any, so stairs change storey where they come over another floor.
//! Where the seams fall changes no clearance, region, length, influence or line of sight. It may choose between two
//! routes of one length, and move a roadmap's nodes.

mod deal;
mod redeal;
mod steps;

#[cfg(test)]
pub(crate) use deal::pack;
pub(crate) use deal::{Dealt, Floor, NO_FLOOR, ON_STOREY_0, deal};
pub(crate) use redeal::Redealt;
pub(crate) use steps::{DIRECTIONS, SeamSteps};

use super::{BitGrid, Cell, Layer, Ranks, Rect, Size};
use crate::{Error, Result, error::ensure};
use std::{fmt, ops::Range, sync::Arc};

/// Clockwise from east, so `side ^ 2` is the opposite one.
pub(crate) const SIDES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

const NO_ROW: u16 = u16::MAX;

/// Which storey each cell of a level is on, and where it lies in the plan.
///
/// A [`Cell`] on storey 0 is its own place in the plan. For any other, only [`Storeys::plan_cell`] and
/// [`Storeys::storey`] tell where it is. Clones share their data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Storeys {
    plan: Size,
    /// Absent if there is only storey 0.
    stack: Option<Arc<Stack>>,
}

#[derive(Debug)]
struct Stack {
    /// Those above storey 0, in the order of their rows.
    bands: Vec<Band>,
    /// For each band, and at the end for all.
    first_rows: Vec<i32>,
    /// For each row of the grid.
    rows: Vec<Row>,
    /// For each row of the plan, the rows of the grid that are over it, from storey 0 on.
    over: Vec<Vec<u16>>,
    /// In cell order, each with the row that it leads to on each side.
    seams: Vec<(Cell, [u16; 4])>,
    at_seam: BitGrid,
    /// The place among the seams of each cell of `at_seam`.
    seam_places: Ranks,
    /// As they were baked. They order the floors of a column.
    heights: Arc<Layer>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Row {
    y: i16,
    storey: u16,
}

/// Some rows of the plan on one storey. The first and the last have no floor, and may be just outside the plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Band {
    /// From 1.
    pub storey: u16,
    /// In the plan.
    pub rows: Range<i32>,
}

/// A cell as users are told of it: `12,40`, or `12,40 on storey 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellName {
    /// Its x and y.
    pub plan_cell: Cell,
    /// From 0.
    pub storey: usize,
}

impl CellName {
    /// Its x and y, and its storey unless that is 0.
    pub fn numbers(self) -> impl Iterator<Item = i32> {
        let storey = (self.storey > 0).then_some(self.storey as i32);
        [self.plan_cell.x, self.plan_cell.y].into_iter().chain(storey)
    }
}

impl fmt::Display for CellName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.storey {
            0 => self.plan_cell.fmt(out),
            storey => write!(out, "{} on storey {storey}", self.plan_cell),
        }
    }
}

impl Storeys {
    /// For a level with one floor a cell.
    pub fn one(size: Size) -> Self {
        Self { plan: size, stack: None }
    }

    /// Joins what was stored: the [bands](Storeys::bands), the [seams](Storeys::seams), and the ground's height
    /// on every cell. Fails if they do not belong together.
    pub fn from_parts(
        bands: Vec<Band>,
        seams: &[[Cell; 2]],
        heights: impl Into<Arc<Layer>>,
    ) -> Result<Self> {
        const MISFIT: &str = "the storeys do not fit their level";
        let heights = heights.into();
        let size = heights.size();
        let upper_rows: usize = bands.iter().map(|band| band.rows.len()).sum();
        let plan = Size::new(size.width(), size.height().saturating_sub(upper_rows))?;
        if bands.is_empty() {
            ensure(seams.is_empty(), MISFIT)?;
            return Ok(Self::one(plan));
        }

        let mut rows = Vec::from_iter((0..plan.height()).map(|y| Row { y: y as i16, storey: 0 }));
        let mut first_rows = vec![rows.len() as i32];
        for Band { storey, rows: span } in &bands {
            let last = rows[rows.len() - 1];
            let follows = *storey == last.storey + 1
                || (*storey == last.storey && *storey > 0 && span.start > last.y.into());
            let is_in_plan = span.start >= -1 && span.end <= plan.height() as i32 + 1;
            ensure(follows && is_in_plan && span.len() >= 3, MISFIT)?;
            rows.extend(span.clone().map(|y| Row { y: y as i16, storey: *storey }));
            first_rows.push(rows.len() as i32);
        }

        let mut crossings = Vec::with_capacity(2 * seams.len());
        for &[a, b] in seams {
            ensure(size.contains(a) && size.contains(b), MISFIT)?;
            let [from, to] = [a, b].map(|cell| rows[cell.y as usize]);
            let step = (b.x - a.x, i32::from(to.y - from.y));
            let side = SIDES.iter().position(|&each| each == step);
            let side = side.filter(|_| from.storey != to.storey).ok_or(Error::Mismatch(MISFIT))?;
            crossings.extend([(a, side, b.y as u16), (b, side ^ 2, a.y as u16)]);
        }
        crossings.sort_unstable();
        let mut over = vec![Vec::new(); plan.height()];
        for (number, row) in rows.iter().enumerate() {
            over.get_mut(row.y as usize).into_iter().for_each(|over| over.push(number as u16));
        }
        let mut stack = Stack {
            bands,
            first_rows,
            rows,
            over,
            seams: Vec::new(),
            at_seam: BitGrid::filled(size, false),
            seam_places: Ranks::default(),
            heights,
        };
        for of_cell in crossings.chunk_by(|a, b| a.0 == b.0) {
            ensure(of_cell.is_sorted_by(|a, b| a.1 < b.1), MISFIT)?;
            let mut onward = [NO_ROW; 4];
            of_cell.iter().for_each(|&(_, side, row)| onward[side] = row);
            stack.seams.push((of_cell[0].0, onward));
            stack.at_seam.set(of_cell[0].0, true);
        }
        stack.seam_places = Ranks::new(stack.at_seam.words());
        Ok(Self { plan, stack: Some(Arc::new(stack)) })
    }

    /// What to store of the storeys above 0.
    pub fn bands(&self) -> &[Band] {
        self.stack.as_ref().map_or(&[], |stack| &stack.bands)
    }

    /// Each two floors side by side that are on different storeys, the western or northern one first.
    pub fn seams(&self) -> impl Iterator<Item = [Cell; 2]> + '_ {
        self.seam_cells().flat_map(move |cell| {
            (0..2).filter_map(move |side| Some([cell, self.across_seam(cell, side)?]))
        })
    }

    /// How many storeys there are; at least 1.
    pub fn count(&self) -> usize {
        1 + self.bands().last().map_or(0, |band| usize::from(band.storey))
    }

    /// Whether there is more than one.
    #[inline(always)]
    pub fn are_several(&self) -> bool {
        self.stack.is_some()
    }

    /// The columns and rows of the level, seen from above.
    pub fn plan(&self) -> Size {
        self.plan
    }

    /// That of the grid, and of every layer, which holds all the storeys.
    pub fn size(&self) -> Size {
        self.stack.as_ref().map_or(self.plan, |stack| stack.at_seam.size())
    }

    /// The storey of a cell; 0 outside the grid.
    #[inline]
    pub fn storey(&self, cell: Cell) -> usize {
        self.row(cell).map_or(0, |row| row.storey.into())
    }

    /// The x and y of a cell in the plan, which is the cell of storey 0 in its column.
    #[inline(always)]
    pub fn plan_cell(&self, cell: Cell) -> Cell {
        self.row(cell).map_or(cell, |row| Cell::new(cell.x, row.y.into()))
    }

    /// The cell of a storey at an x and y of the plan. `None` outside the plan, and in rows far from any floor
    /// of that storey.
    pub fn cell(&self, plan_cell: Cell, storey: usize) -> Option<Cell> {
        if storey == 0 || !self.plan.contains(plan_cell) {
            return self.plan.contains(plan_cell).then_some(plan_cell);
        }
        let stack = self.stack.as_ref()?;
        let is_before =
            |band: &Band| (usize::from(band.storey), band.rows.end - 1) < (storey, plan_cell.y);
        let place = stack.bands.partition_point(is_before);
        let band = stack.bands.get(place)?;
        (usize::from(band.storey) == storey && band.rows.contains(&plan_cell.y)).then(|| {
            Cell::new(plan_cell.x, stack.first_rows[place] + plan_cell.y - band.rows.start)
        })
    }

    /// The cells at an x and y of the plan, from storey 0 on.
    #[inline]
    pub fn column(&self, plan_cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        let is_in_plan = self.plan.contains(plan_cell);
        let upper = self
            .stack
            .as_ref()
            .filter(|_| is_in_plan)
            .map_or(&[][..], |stack| &stack.over[plan_cell.y as usize][1..]);
        is_in_plan
            .then_some(plan_cell)
            .into_iter()
            .chain(upper.iter().map(move |&row| Cell::new(plan_cell.x, row.into())))
    }

    /// What to call a cell in a message.
    pub fn name(&self, cell: Cell) -> CellName {
        CellName { plan_cell: self.plan_cell(cell), storey: self.storey(cell) }
    }

    /// The cell that a user means. On one storey that may be outside the grid, which whatever takes it then reports.
    /// Fails if there is no such storey, or the cell is not near any floor of it.
    pub fn find(&self, name: CellName) -> Result<Cell> {
        let CellName { plan_cell, storey } = name;
        match self.cell(plan_cell, storey) {
            Some(cell) => Ok(cell),
            None if storey >= self.count() => Err(Error::Position(format!(
                "there is no cell {name}: the level has {} storey(s), counted from 0",
                self.count()
            ))),
            None if !self.are_several() => Ok(plan_cell),
            None if !self.plan.contains(plan_cell) => {
                Err(Error::Outside { cell: plan_cell, size: self.plan })
            }
            None => Err(Error::Position(format!("there is no floor at {name}"))),
        }
    }

    /// One storey of a layer, with the size of the plan. Rows that the storey does not have get `blank`.
    ///
    /// # Panics
    /// If the layer is not of this level.
    pub fn extract<T: Copy>(&self, layer: &Layer<T>, storey: usize, blank: T) -> Layer<T> {
        assert_eq!(layer.size(), self.size(), "the layer is of another level");
        let mut part = Layer::filled(self.plan, blank);
        for y in 0..self.plan.height() {
            if let Some(first) = self.cell(Cell::new(0, y as i32), storey) {
                part.row_mut(y).copy_from_slice(layer.row(first.y as usize));
            }
        }
        part
    }

    /// A layer of the whole level, from the value of each cell's place in the plan and storey.
    pub fn layer<T: Copy>(&self, mut value_at: impl FnMut(Cell, usize) -> T) -> Layer<T> {
        let last_row = self.plan.height() as i32 - 1;
        Layer::from_fn(self.size(), |cell| {
            let y = self.plan_cell(cell).y.clamp(0, last_row);
            value_at(Cell::new(cell.x, y), self.storey(cell))
        })
    }

    /// From centre to centre in the plan, in cells.
    #[inline]
    pub fn distance(&self, a: Cell, b: Cell) -> f32 {
        self.plan_cell(a).distance(self.plan_cell(b))
    }

    #[inline(always)]
    pub(crate) fn distance_squared(&self, a: Cell, b: Cell) -> i64 {
        self.plan_cell(a).distance_squared(self.plan_cell(b))
    }

    /// The same with the difference in height, where there are several storeys to tell apart.
    #[inline]
    pub(crate) fn gap_squared(&self, a: Cell, b: Cell, cell_size: f32) -> i64 {
        let rise = self.stack.as_ref().map_or(0.0, |stack| {
            let heights = stack.heights.get(a).zip(stack.heights.get(b));
            heights.map_or(0.0, |(a, b)| (a - b) / cell_size)
        });
        self.distance_squared(a, b).saturating_add((rise * rise) as i64)
    }

    /// The four cells that share a side with one, over any seams, clockwise from east.
    #[inline]
    pub fn sides(&self, cell: Cell) -> [Cell; 4] {
        [0, 1, 2, 3].map(|side| self.step(cell, side))
    }

    /// The cell on one of the [`SIDES`], which may be blocked or outside the grid.
    #[inline(always)]
    pub(crate) fn step(&self, cell: Cell, side: usize) -> Cell {
        let (dx, dy) = SIDES[side];
        self.across_seam(cell, side).unwrap_or(cell.offset(dx, dy))
    }

    /// Where a step in one of the eight [`DIRECTIONS`] leads, if it keeps to free cells and cuts no corner.
    #[inline]
    pub(crate) fn free_step(&self, free: &BitGrid, cell: Cell, direction: usize) -> Option<Cell> {
        let side = direction / 2;
        if direction.is_multiple_of(2) {
            return Some(self.step(cell, side)).filter(|&next| free.get(next));
        }
        let [one_way, other_way] = self.ways_round_corner(free, cell, side);
        one_way.filter(|_| one_way == other_way)
    }

    /// Where two straight steps over free cells lead: to a side and then the next one, and the other way round.
    #[inline]
    fn ways_round_corner(&self, free: &BitGrid, cell: Cell, side: usize) -> [Option<Cell>; 2] {
        let step = |from: Cell, side: usize| Some(self.step(from, side)).filter(|&to| free.get(to));
        let next = (side + 1) % 4;
        [[side, next], [next, side]].map(|[first, second]| step(step(cell, first)?, second))
    }

    #[inline(always)]
    pub(crate) fn across_seam(&self, cell: Cell, side: usize) -> Option<Cell> {
        let stack = self.stack.as_ref().filter(|stack| stack.at_seam.get(cell))?;
        let row = stack.onward_rows(cell)[side];
        (row != NO_ROW).then(|| Cell::new(cell.x + SIDES[side].0, row.into()))
    }

    /// The cells with a seam on any side, in order.
    pub(crate) fn seam_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.stack.iter().flat_map(|stack| &stack.seams).map(|&(cell, _)| cell)
    }

    /// Whether any cell of a rectangle has a seam.
    pub(crate) fn has_seam_in(&self, rect: Rect) -> bool {
        self.seam_cells_in(rect).next().is_some()
    }

    fn seam_cells_in(&self, Rect { first, last }: Rect) -> impl Iterator<Item = Cell> + '_ {
        let in_rows = self.stack.iter().flat_map(move |stack| {
            let [start, end] =
                [first.y, last.y + 1].map(|y| stack.seams.partition_point(|(cell, _)| cell.y < y));
            &stack.seams[start..end]
        });
        in_rows.map(|&(cell, _)| cell).filter(move |cell| (first.x..=last.x).contains(&cell.x))
    }

    /// The part of the plan that a rectangle of the grid is over.
    pub(crate) fn plan_rect(&self, rect: Rect) -> Rect {
        let [first, last] = [rect.first, rect.last].map(|corner| self.plan_cell(corner));
        let upper_rows = (rect.first.y.max(self.plan.height() as i32 - 1)..=rect.last.y)
            .map(|y| self.plan_cell(Cell::new(first.x, y)));
        upper_rows.fold(Rect::between(first, last), Rect::with)
    }

    /// Whether a seam leads past a cell, to another floor of its column.
    pub(crate) fn is_behind_seam(&self, cell: Cell) -> bool {
        let mut beside = SIDES.iter().enumerate();
        beside.any(|(side, &(dx, dy))| self.across_seam(cell.offset(dx, dy), side ^ 2).is_some())
    }

    /// Whether a cell must stay blocked, to keep floors apart that are not joined.
    #[inline]
    pub(crate) fn is_reserved(&self, cell: Cell) -> bool {
        self.stack.as_ref().is_some_and(|stack| {
            let is_first = stack.first_rows[..stack.bands.len()].binary_search(&cell.y).is_ok();
            let is_last = stack.first_rows[1..].binary_search(&(cell.y + 1)).is_ok();
            is_first || is_last || self.is_behind_seam(cell)
        })
    }

    /// Whether a set of cells keeps off all that are reserved.
    pub(crate) fn admits(&self, cells: &BitGrid) -> bool {
        let Some(stack) = &self.stack else { return cells.size() == self.plan };
        let mut margins = stack.first_rows.windows(2).flat_map(|ends| [ends[0], ends[1] - 1]);
        let is_past_seam = |&(cell, onward): &(Cell, [u16; 4])| {
            let mut sides = SIDES.iter().zip(onward);
            sides.any(|(&(dx, dy), row)| row != NO_ROW && cells.get(cell.offset(dx, dy)))
        };
        cells.size() == self.size()
            && margins.all(|y| cells.row(y as usize).iter().all(|&word| word == 0))
            && !stack.seams.iter().any(is_past_seam)
    }

    /// The rows of the grid that hold some rows of the plan, each with its y there, in order.
    pub(crate) fn rows_over(&self, rows: Range<i32>) -> impl Iterator<Item = (usize, i32)> + '_ {
        let lowest = Band { storey: 0, rows: 0..self.plan.height() as i32 };
        let first_rows = self.stack.iter().flat_map(|stack| &stack.first_rows);
        let bands = std::iter::once(lowest).chain(self.bands().iter().cloned());
        bands.zip([&0].into_iter().chain(first_rows)).flat_map(move |(band, &first_row)| {
            let shared = rows.start.max(band.rows.start)..rows.end.min(band.rows.end);
            shared.map(move |y| ((first_row + y - band.rows.start) as usize, y))
        })
    }

    /// Fails, naming the nearest cell that would do, unless `cell` is on the grid and free.
    #[inline]
    pub(crate) fn require_free(&self, cell: Cell, is_free: impl Fn(Cell) -> bool) -> Result<()> {
        self.size().require_free(cell, is_free).map_err(|error| error.on_storeys(self))
    }

    #[inline(always)]
    fn row(&self, cell: Cell) -> Option<Row> {
        self.stack.as_ref()?.rows.get(cell.y as usize).copied()
    }
}

impl From<Size> for Storeys {
    fn from(size: Size) -> Self {
        Self::one(size)
    }
}

impl From<&Self> for Storeys {
    fn from(storeys: &Self) -> Self {
        storeys.clone()
    }
}

/// Heights do not tell which cell is where.
impl PartialEq for Stack {
    fn eq(&self, other: &Self) -> bool {
        self.bands == other.bands && self.seams == other.seams
    }
}

impl Eq for Stack {}

impl Stack {
    #[inline(never)]
    fn onward_rows(&self, at_seam: Cell) -> [u16; 4] {
        let place = self.seam_places.of(self.at_seam.bit_of(at_seam));
        place.map_or([NO_ROW; 4], |place| self.seams[place as usize].1)
    }
}
