//! Lists the walkable floors that are not on storey 0, each with the one that it joins on every side.

use crate::{
    Result,
    bake::{
        floors::Tier,
        lanes::{self, LANES},
        output::Output,
    },
    cancel,
    grid::{
        BitGrid, Cell, SIDES,
        storeys::{Floor, NO_FLOOR, ON_STOREY_0},
    },
    memory,
};
use std::ops::Range;

const BYTES_FOR_A_FLOOR: usize = 100;

/// What else is known of a floor.
#[derive(Clone, Copy)]
pub(super) struct Detail {
    pub blocker: f32,
    /// That of its tier in the row.
    pub place: u32,
    /// The range that slopes and steps reach within the cell.
    reach: [f32; 2],
    is_forced: bool,
}

/// In the order of the plan, and in each column from the lowest up.
pub(super) struct UpperFloors {
    pub floors: Vec<Floor>,
    pub details: Vec<Detail>,
    /// Where each row starts, and at the end their number.
    row_starts: Vec<usize>,
}

impl UpperFloors {
    /// `kept` has the walkable cells of storey 0.
    pub(super) fn new(output: &Output, kept: &BitGrid) -> Result<Self> {
        let rows = output.choice.floors.rows;
        let upper_lanes = |y: usize, block: usize, place: usize| {
            let pick = output.kept[y][place];
            pick.live & !(pick.chosen & lanes::byte(kept.row(y), block))
        };
        let mut count = 0;
        for (y, row) in rows.iter().enumerate() {
            for (block, places) in row.blocks() {
                count += places
                    .map(|place| upper_lanes(y, block, place).count_ones() as usize)
                    .sum::<usize>();
            }
        }
        memory::require("baking", BYTES_FOR_A_FLOOR * count)?;

        let mut upper = Self {
            floors: Vec::with_capacity(count),
            details: Vec::with_capacity(count),
            row_starts: vec![0],
        };
        let mut tiers = Vec::new();
        for (y, row) in rows.iter().enumerate() {
            cancel::check_at_row(y);
            for (block, places) in row.blocks() {
                tiers.clear();
                tiers.extend(
                    places
                        .rev()
                        .map(|place| (place, upper_lanes(y, block, place)))
                        .filter(|tier| tier.1 != 0),
                );
                for lane in lanes::each(tiers.iter().fold(0, |all, tier| all | tier.1)) {
                    for &(place, _) in tiers.iter().filter(|tier| tier.1 >> lane & 1 == 1) {
                        let (height, detail) = floor_of(output, &row.tiers[place], place, lane);
                        let x = (block * LANES + lane) as u16;
                        upper.floors.push(Floor { x, y: y as u16, height, sides: [NO_FLOOR; 4] });
                        upper.details.push(detail);
                    }
                }
            }
            upper.row_starts.push(upper.floors.len());
            upper.join_row(y, output);
        }
        upper.join_to_storey_0(output, kept);
        Ok(upper)
    }

    pub(super) fn row(&self, y: usize) -> Range<usize> {
        self.row_starts[y]..self.row_starts[y + 1]
    }

    /// Joins its floors to those on their left, and to those of the row above.
    fn join_row(&mut self, y: usize, output: &Output) {
        let mut rest = self.row(y);
        let mut above = if y == 0 { 0..0 } else { self.row(y - 1) };
        let mut left = 0..0;
        while !rest.is_empty() {
            let x = self.floors[rest.start].x;
            let column = self.take_column(&mut rest, x);
            if !left.is_empty() && self.floors[left.start].x + 1 == x {
                self.join_columns([left, column.clone()], 0, output);
            }
            let over = self.take_column(&mut above, x);
            self.join_columns([over, column.clone()], 1, output);
            left = column;
        }
    }

    /// Takes from the start of some floors all as far as a column, and returns those in it.
    #[inline(always)]
    fn take_column(&self, floors: &mut Range<usize>, x: u16) -> Range<usize> {
        let count = |from: usize, is_taken: &dyn Fn(u16) -> bool| {
            self.floors[from..floors.end].iter().take_while(|floor| is_taken(floor.x)).count()
        };
        let start = floors.start + count(floors.start, &|other| other < x);
        let end = start + count(start, &|other| other == x);
        floors.start = end;
        start..end
    }

    /// The second column is on this side of the first.
    #[inline(always)]
    fn join_columns(
        &mut self,
        [mut near, mut far]: [Range<usize>; 2],
        side: usize,
        output: &Output,
    ) {
        while !near.is_empty() && !far.is_empty() {
            let (a, b) = (near.start, far.start);
            let heights = [a, b].map(|floor| self.floors[floor].height);
            if joins([(heights[0], self.details[a]), (heights[1], self.details[b])], output) {
                self.floors[a].sides[side] = b as u32;
                self.floors[b].sides[side ^ 2] = a as u32;
                (near.start, far.start) = (a + 1, b + 1);
            } else if heights[0] < heights[1] {
                near.start += 1;
            } else {
                far.start += 1;
            }
        }
    }

    fn join_to_storey_0(&mut self, output: &Output, kept: &BitGrid) {
        // A floor of storey 0 takes one upper floor on each side, and those of a column come together.
        let mut last_joined = [None; 4];
        for (floor, detail) in cancel::checked(self.floors.iter_mut().zip(&self.details)) {
            let cell = floor.plan_cell();
            // Where this column has a floor on storey 0, that is the one that its neighbours there join.
            if kept.get(cell) || !floor.sides.contains(&NO_FLOOR) {
                continue;
            }
            for (side, &(dx, dy)) in SIDES.iter().enumerate() {
                let next = cell.offset(dx, dy);
                let is_unjoined = floor.sides[side] == NO_FLOOR && last_joined[side] != Some(cell);
                if is_unjoined
                    && kept.get(next)
                    && joins([(floor.height, *detail), chosen_floor(output, next)], output)
                {
                    floor.sides[side] = ON_STOREY_0;
                    last_joined[side] = Some(cell);
                }
            }
        }
    }
}

/// Its height, and the rest.
#[inline(always)]
fn floor_of(output: &Output, tier: &Tier, place: usize, lane: usize) -> (f32, Detail) {
    let detail = Detail {
        blocker: tier.blocker[lane],
        place: place as u32,
        reach: [tier.low[lane], tier.high[lane]],
        is_forced: tier.forced >> lane & 1 == 1,
    };
    (output.ground_of(tier, lane), detail)
}

fn chosen_floor(output: &Output, cell: Cell) -> (f32, Detail) {
    let (x, y) = (cell.x as usize, cell.y as usize);
    let row = &output.choice.floors.rows[y];
    let is_chosen = |&place: &usize| output.kept[y][place].chosen >> (x % LANES) & 1 == 1;
    let place = row.block(x / LANES).find(is_chosen).expect("a walkable cell has a floor");
    floor_of(output, &row.tiers[place], place, x % LANES)
}

/// Paint joins a floor to any other of its own storey.
#[inline(always)]
fn joins([(a_height, a), (b_height, b)]: [(f32, Detail); 2], output: &Output) -> bool {
    let rules = output.choice.floors.rules;
    (a.reach[0] <= b.reach[1] + rules.step && b.reach[0] <= a.reach[1] + rules.step)
        || ((a.is_forced || b.is_forced) && (a_height - b_height).abs() < rules.headroom)
}
