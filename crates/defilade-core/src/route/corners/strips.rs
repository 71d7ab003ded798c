//! The free cells as *strips*, which run from wall to wall along a row and over any seams, and the gates between them.

use crate::{
    Result, cancel,
    grid::{Cell, Lists, Run, UnionFind},
    memory,
    route::{RouteMap, any_angle::Gate},
};

const SOUTH: usize = 1;
const WEST: usize = 2;

/// For each row of the grid, the column where each of its runs starts, and that run's strip.
#[derive(Debug)]
pub(super) struct StripFinder(Lists<(u16, u32)>);

impl StripFinder {
    /// The cell must be free.
    #[inline(always)]
    pub fn strip_at(&self, cell: Cell) -> u32 {
        let runs = self.0.of(cell.y as u32);
        runs[runs.partition_point(|&(start, _)| i32::from(start) <= cell.x) - 1].1
    }

    pub fn bytes(&self) -> usize {
        self.0.bytes()
    }
}

/// A gate as one of its strips finds it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Opening {
    pub columns: [i32; 2],
    pub beyond: u32,
}

/// A free cell off the outer corner of a wall.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Corner {
    pub cell: Cell,
    pub in_plan: Cell,
    /// The signs of the diagonal way to its wall; zeros if it has several.
    pub to_wall: [i8; 2],
}

pub(super) struct Strips {
    pub finder: StripFinder,
    /// The first and the last column of each.
    pub columns: Vec<[i32; 2]>,
    /// Those to the north and those to the south, each from west to east.
    pub openings: [Lists<Opening>; 2],
    /// From west to east. A corner's number is its place among all the items.
    pub corners: Lists<Corner>,
}

impl Strips {
    pub fn new(map: &RouteMap) -> Result<Self> {
        memory::require_for_runs(super::WORK, &map.free, 0, 200)?;
        let runs = Vec::from_iter(map.free.runs());
        let (finder, columns) = join_runs(map, &runs);
        let gates = gates(map, &runs);
        let strips_of = |gate: &Gate| [0, 1].map(|row| finder.strip_at(gate.cell(0, row)));
        let gates = Vec::from_iter(gates.iter().map(|gate| (gate, strips_of(gate))));
        let openings = [1, 0].map(|near| {
            let opening = |&(gate, strips): &(&Gate, [u32; 2])| {
                (strips[near], Opening { columns: gate.columns, beyond: strips[1 - near] })
            };
            Lists::new(columns.len(), gates.iter().map(opening))
        });

        // A strip that goes on past the end of one of its gates has a wall beside it there.
        let mut corners = Vec::new();
        for &(gate, strips) in &gates {
            for (end, row) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                if columns[strips[row] as usize][end] != gate.columns[end] {
                    let in_plan = Cell::new(gate.columns[end], gate.rows[row]);
                    let to_wall = [[-1, 1][end], [1, -1][row]];
                    corners.push((
                        strips[row],
                        Corner { cell: gate.cell(end, row), in_plan, to_wall },
                    ));
                }
            }
        }
        corners.sort_unstable_by_key(|(strip, corner)| (*strip, corner.cell.x));
        corners.dedup_by(|(_, next), (_, kept)| {
            let is_same = next.cell == kept.cell;
            kept.to_wall = if is_same { [0; 2] } else { kept.to_wall };
            is_same
        });
        let corners = Lists::new(columns.len(), corners.iter().copied());
        Ok(Self { finder, columns, openings, corners })
    }
}

fn join_runs(map: &RouteMap, runs: &[Run]) -> (StripFinder, Vec<[i32; 2]>) {
    let finder_for = |numbers: &[u32]| {
        let items =
            runs.iter().zip(numbers).map(|(run, &number)| (run.y.into(), (run.start, number)));
        StripFinder(Lists::new(map.size().height(), items))
    };
    let by_run = finder_for(&Vec::from_iter(0..runs.len() as u32));
    let mut strips = UnionFind::new(runs.len());
    for (number, run) in (0..).zip(runs) {
        let west = map.storeys().step(Cell::new(run.start.into(), run.y.into()), WEST);
        if map.free.get(west) {
            strips.join(number, by_run.strip_at(west));
        }
    }
    let (numbers, count) = strips.into_numbers();
    let mut columns = vec![[i32::MAX, 0]; count];
    for (run, &strip) in runs.iter().zip(&numbers) {
        let [first, last] = &mut columns[strip as usize];
        *first = i32::from(run.start).min(*first);
        *last = (i32::from(run.end) - 1).max(*last);
    }
    (finder_for(&numbers), columns)
}

/// All that lead south, by their first columns.
fn gates(map: &RouteMap, runs: &[Run]) -> Vec<Gate> {
    let storeys = map.storeys();
    let limits = [0, map.size().width() as i32 - 1];
    let mut gates = Vec::new();
    for run in cancel::checked(runs) {
        let mut cell = Cell::new(run.start.into(), run.y.into());
        let row = storeys.plan_cell(cell).y;
        while cell.x < run.end.into() {
            let below = storeys.step(cell, SOUTH);
            if map.free.get(below) {
                let gate = Gate::of_step::<true>(map, [cell, below], [row, row + 1], limits);
                gates.extend((gate.columns[0] == cell.x).then_some(gate));
                cell.x = gate.columns[1];
            }
            cell.x += 1;
        }
    }
    gates.sort_by_key(|gate| gate.columns[0]);
    gates
}
