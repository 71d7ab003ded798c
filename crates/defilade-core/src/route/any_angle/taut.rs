//! The shortest line through a list of gates: the funnel algorithm (Lee and Preparata, 1984), for gates that are all level.
//!
//! From the last corner, each gate narrows the range of slopes that pass them all. When none is left, the line
//! turns on the end of the gate that had closed that side, and the work goes on from there.

use super::sleeve::Gate;
use crate::grid::Cell;

/// Places are in these parts of a cell, and the centres of cells are at its multiples.
pub(super) const PARTS: i64 = 256;

pub(super) type Place = [i64; 2];

/// A place that the line may turn on: the west (0) or east (1) end of a gate, in the row that it leaves (0) or enters (1).
#[derive(Clone, Copy)]
struct Post {
    gate: usize,
    end: usize,
    row: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Funnel<'a> {
    pub gates: &'a [Gate],
    /// How far the line may go past the centre of a cell, towards a wall. Less than half a cell.
    pub reach: i64,
}

impl Funnel<'_> {
    /// Calls `turn` with each corner of the shortest line between two places, and the cell that it is in.
    #[inline(always)]
    pub fn pull(self, [mut from, goal]: [Place; 2], mut turn: impl FnMut(Place, Cell)) {
        let mut rest = self.gates;
        for gates in self.gates.chunk_by(|a, b| a.rows[0] != b.rows[1]) {
            rest = &rest[gates.len()..];
            let Some(back) = rest.first() else {
                return Self { gates, ..self }.pull_one_way([from, goal], &mut turn);
            };
            // The line turns back round the wall between two gates, and touches both its corners.
            let last = &gates[gates.len() - 1];
            let near = usize::from(back.columns[0] > last.columns[1]);
            let corner = self.place(last, near, 1);
            Self { gates, ..self }.pull_one_way([from, corner], &mut turn);
            turn(corner, last.cell(near, 1));
            from = self.place(back, 1 - near, 0);
            turn(from, back.cell(1 - near, 0));
        }
    }

    #[inline(always)]
    fn place(self, gate: &Gate, end: usize, row: usize) -> Place {
        let outwards = 2 * end as i64 - 1;
        let inwards = i64::from(gate.rows[1 - row] - gate.rows[row]);
        let centre = [i64::from(gate.columns[end]) * PARTS, i64::from(gate.rows[row]) * PARTS];
        [centre[0] + outwards * self.reach, centre[1] + inwards * self.reach]
    }

    /// All the gates lead north, or all south.
    #[inline(always)]
    fn pull_one_way(self, [mut from, to]: [Place; 2], turn: &mut impl FnMut(Place, Cell)) {
        let mut first = 0;
        while let Some(Post { gate, end, row }) = self.next_corner([from, to], first) {
            from = self.place(&self.gates[gate], end, row);
            turn(from, self.gates[gate].cell(end, row));
            first = gate + row;
        }
    }

    /// Where a line that has passed the gates before `first` must turn, unless it can go straight on.
    #[inline(always)]
    fn next_corner(self, [from, to]: [Place; 2], first: usize) -> Option<Post> {
        let level_with_start = |across| Slope { across, along: 0, gate: first };
        let mut west = level_with_start(-1);
        let mut east = level_with_start(1);
        let depth = PARTS - 2 * self.reach;
        // A slope is bound by the far side of a gate's end that it starts within, and else by the near side.
        let post = |slope: Slope, end: usize| {
            let starts_within = if end == 0 { slope.across <= 0 } else { slope.across >= 0 };
            Some(Post { gate: slope.gate, end, row: usize::from(starts_within) })
        };
        for (number, gate) in self.gates.iter().enumerate().skip(first) {
            let [west_x, y] = self.place(gate, 0, 0);
            let near = (y - from[1]).abs();
            let to_west = west_x - from[0];
            let to_east = self.place(gate, 1, 0)[0] - from[0];
            let slope = |across, along| Slope { across, along, gate: number };
            let new_west = slope(to_west, near + i64::from(to_west <= 0) * depth);
            let new_east = slope(to_east, near + i64::from(to_east >= 0) * depth);
            if near == 0 && (to_west > 0 || to_east < 0) {
                return Some(Post { gate: number, end: usize::from(to_east < 0), row: 0 });
            }
            // Of the two ends, one that is bound by the near side comes first.
            if to_east < 0 {
                if west.is_east_of(new_east) {
                    return post(west, 0);
                }
                east = east.or_further_west(new_east);
            }
            if new_west.is_east_of(east) {
                return post(east, 1);
            }
            west = west.or_further_east(new_west);
            if west.is_east_of(new_east) {
                return post(west, 0);
            }
            east = east.or_further_west(new_east);
        }
        let last = Slope { across: to[0] - from[0], along: (to[1] - from[1]).abs(), gate: 0 };
        match (last.is_east_of(east), west.is_east_of(last)) {
            (true, _) => post(east, 1),
            (_, true) => post(west, 0),
            _ => None,
        }
    }
}

/// The way from the last corner to an end of a gate.
#[derive(Clone, Copy)]
struct Slope {
    across: i64,
    /// At least 0, whichever way the line runs.
    along: i64,
    gate: usize,
}

impl Slope {
    #[inline(always)]
    fn is_east_of(self, other: Self) -> bool {
        self.across * other.along > other.across * self.along
    }

    #[inline(always)]
    fn or_further_east(self, other: Self) -> Self {
        std::hint::select_unpredictable(!self.is_east_of(other), other, self)
    }

    #[inline(always)]
    fn or_further_west(self, other: Self) -> Self {
        std::hint::select_unpredictable(!other.is_east_of(self), other, self)
    }
}
