//! Picks the one floor that each cell keeps.

use super::{
    BlockedBy,
    columns::Floor,
    links::{Floors, RunRow, nearest},
    outcome::Tally,
    reach::{Ranks, UNWANTED},
};
use crate::grid::{BitGrid, Cell};

/// How many cells a column with no wanted floor looks along, to learn which storey it is in.
pub(super) const LOOK_OUT: usize = 8;

const SIDES: [[isize; 2]; 4] = [[0, -1], [-1, 0], [1, 0], [0, 1]];

/// One row of the result.
pub(super) struct Cells<'a> {
    pub ground: &'a mut [f32],
    pub blockers: &'a mut [f32],
    pub blocked_by: &'a mut [BlockedBy],
}

/// What the warnings need to know of a row.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Summary {
    pub tally: Tally,
    pub lost: Option<Loss>,
}

/// Floors that counted, but gave way to another in their column.
#[derive(Clone, Copy, Debug)]
pub(super) struct Loss {
    pub cells: u32,
    pub columns: [usize; 2],
    pub heights: [f32; 2],
}

impl Loss {
    pub(super) fn join(self, other: Self) -> Self {
        Self {
            cells: self.cells + other.cells,
            columns: [self.columns[0].min(other.columns[0]), self.columns[1].max(other.columns[1])],
            heights: [self.heights[0].min(other.heights[0]), self.heights[1].max(other.heights[1])],
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Choice<'a> {
    pub floors: Floors<'a>,
    pub runs: &'a [RunRow],
    pub ranks: &'a Ranks,
    pub painted: &'a BitGrid,
}

impl Choice<'_> {
    pub(super) fn write_row(&self, y: usize, cells: Cells) -> Summary {
        let (row, mut summary) = (&self.floors.rows[y], Summary::default());
        let near = [y.wrapping_sub(1), y, y + 1].map(|y| self.floors.rows.get(y).unwrap_or(row));
        let has_storeys = near.iter().any(|row| row.has_storeys());
        let outputs = cells.ground.iter_mut().zip(cells.blockers).zip(cells.blocked_by.iter_mut());
        for ((x, column), ((ground, blocker), blocked_by)) in row.columns().enumerate().zip(outputs)
        {
            if column.is_empty() {
                (*ground, *blocker, *blocked_by) = (self.ranks.lowest, 0.0, BlockedBy::NoFloor);
                continue;
            }
            let place = if column.len() == 1 { column.start } else { self.kept(x, y) };
            let floor = &row.floors[place];
            *ground = if floor.height == f32::MIN { self.ranks.lowest } else { floor.height };
            (*blocker, *blocked_by) = (floor.blocker, self.reason(y, place));
            if has_storeys {
                let sides = [
                    row.column(x.wrapping_sub(1)),
                    row.column(x + 1),
                    near[0].column(x),
                    near[2].column(x),
                ];
                let may_be_seam = column.len() > 1 || sides.iter().any(|side| side.len() > 1);
                if may_be_seam && *blocked_by == BlockedBy::Nothing && self.is_seam(floor, x, y) {
                    *blocked_by = BlockedBy::Storey;
                }
                for lost in column
                    .filter(|&other| other != place && self.reason(y, other) == BlockedBy::Nothing)
                {
                    let loss =
                        Loss { cells: 1, columns: [x; 2], heights: [row.floors[lost].height; 2] };
                    summary.lost = Some(summary.lost.map_or(loss, |before| before.join(loss)));
                }
            }
        }
        for run in self.painted.runs_within(crate::grid::Run::new(y, 0..cells.blocked_by.len())) {
            cells.blocked_by[run.columns()].fill(BlockedBy::Paint);
        }
        for alike in cells.blocked_by.chunk_by(PartialEq::eq) {
            summary.tally[alike[0] as usize] += alike.len() as u32;
        }
        summary
    }

    /// `place` is among the floors of the row.
    #[inline]
    fn reason(&self, y: usize, place: usize) -> BlockedBy {
        let mark = self.runs[y].marks[place];
        match mark.run() {
            Some(run) if self.ranks.has_seeders() && self.ranks.row(y)[run] == UNWANTED => {
                BlockedBy::Reach
            }
            _ => mark.reason(),
        }
    }

    /// The place of the floor that a column keeps. It must have one.
    pub(super) fn kept(&self, x: usize, y: usize) -> usize {
        let (row, column) = (&self.floors.rows[y], self.floors.rows[y].column(x));
        if column.len() == 1 {
            return column.start;
        }
        self.wanted(x, y).unwrap_or_else(|| {
            // A wall or a table is of the storey round it, and not of the roof over it.
            let ring = (1..=LOOK_OUT as isize).flat_map(|away| {
                SIDES.map(|[dx, dy]| {
                    (x.wrapping_add_signed(dx * away), y.wrapping_add_signed(dy * away))
                })
            });
            let mut around = ring.filter_map(|(x, y)| {
                self.wanted(x, y).map(|place| self.floors.rows[y].floors[place].height)
            });
            let floors = &row.floors[column.clone()];
            let height = around.next().unwrap_or(self.floors.rules.band[0].max(floors[0].height));
            let chosen = nearest(floors, height).map_or(height, |floor| floor.height);
            column.start + floors.partition_point(|floor| floor.height < chosen)
        })
    }

    /// The best of a column's wanted floors.
    #[inline]
    fn wanted(&self, x: usize, y: usize) -> Option<usize> {
        let row = self.floors.rows.get(y)?;
        let ranked = row
            .column(x)
            .filter_map(|place| Some((place, self.ranks.row(y)[self.runs[y].marks[place].run()?])));
        let wanted = ranked.filter(|&(_, rank)| rank != UNWANTED);
        let is_better = |upper: (usize, u32), lower: (usize, u32)| {
            if !self.ranks.has_seeders() {
                return upper.1 > lower.1;
            }
            // The storey of a seeder is kept whole. Of two such, the ray from above finds the upper.
            let storeys_away = |(place, rank): (usize, u32)| {
                let heights = self.ranks.seeder_heights[rank as usize - 1].iter();
                let gaps = heights.map(|height| (height - row.floors[place].height).abs());
                gaps.fold(f32::MAX, f32::min).max(self.floors.rules.headroom / 2.0)
            };
            storeys_away(upper) <= storeys_away(lower)
        };
        wanted
            .reduce(|lower, upper| if is_better(upper, lower) { upper } else { lower })
            .map(|(place, _)| place)
    }

    /// Whether a cell beside this floor keeps a lower one, which is walkable and does not join it.
    fn is_seam(&self, floor: &Floor, x: usize, y: usize) -> bool {
        SIDES.iter().any(|&[dx, dy]| {
            let (x, y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
            let column = self.floors.at(x, y);
            let is_drop = |other: &Floor| {
                other.height < floor.height
                    && !(floor.is_within_step(other, self.floors.rules.step)
                        | floor.is_forced
                        | other.is_forced)
            };
            column.first().is_some_and(is_drop) && {
                let place = self.kept(x, y);
                is_drop(&self.floors.rows[y].floors[place])
                    && self.reason(y, place) == BlockedBy::Nothing
            }
        })
    }

    /// A cell of the row that lost a floor.
    pub(super) fn example_of_loss(&self, y: usize, loss: &Loss) -> Cell {
        let has_two = |&x: &usize| {
            self.floors.rows[y]
                .column(x)
                .filter(|&place| self.reason(y, place) == BlockedBy::Nothing)
                .count()
                > 1
        };
        let columns = Vec::from_iter((loss.columns[0]..=loss.columns[1]).filter(has_two));
        Cell::new(columns.get(columns.len() / 2).map_or(loss.columns[0], |&x| x) as i32, y as i32)
    }
}
