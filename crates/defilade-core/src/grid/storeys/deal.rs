//! Deals floors into sheets.
//!
//! A flood from any floor takes those nearest in height first. When it comes over or under itself, it gives back
//! all that it took at that height, so a room stays whole and the seam falls on the stairs. Each such patch then
//! goes, from the lowest up, to the first sheet that has room for it. The cost is linear in the floors.

use super::{Band, SIDES};
use crate::{
    Error, Result, cancel,
    grid::{BitGrid, Cell, Layer, Size},
};
use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
    ops::Range,
};

pub(crate) const NO_FLOOR: u32 = u32::MAX;
/// In the place of a floor that is not dealt, since it is on storey 0 already.
pub(crate) const ON_STOREY_0: u32 = u32::MAX - 1;
const NO_PATCH: u32 = u32::MAX;
/// The flood goes up and down by this many metres at a time.
const CONTOUR: f32 = 0.25;
/// A patch is a scrap if the largest has so many times its floors.
const SCRAP_SHARE: usize = 20;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Floor {
    pub x: u16,
    pub y: u16,
    pub height: f32,
    /// The place of the floor that it joins on each of the [`SIDES`].
    pub sides: [u32; 4],
}

impl Floor {
    #[inline]
    pub(crate) fn plan_cell(&self) -> Cell {
        Cell::new(self.x.into(), self.y.into())
    }
}

/// Where each floor went.
pub(crate) struct Dealt {
    pub size: Size,
    pub bands: Vec<Band>,
    pub cells: Vec<Cell>,
    pub seams: Vec<[Cell; 2]>,
}

/// Deals onto the storeys from `first_storey`, which is 0 or 1. Fails if they have too many rows.
pub(crate) fn deal(plan: Size, floors: &[Floor], first_storey: u16) -> Result<Dealt> {
    let patches = Patches::new(plan, floors);
    let storeys = patches.into_storeys(plan, first_storey);
    pack(plan, floors, &storeys)
}

struct Patches<'a> {
    floors: &'a [Floor],
    patch_of: Vec<u32>,
    /// For each column, 1 more than the floor that was last taken there.
    taken: Layer<u32>,
    /// The floors of each patch, one after another.
    members: Vec<u32>,
    patches: Vec<Range<usize>>,
}

impl<'a> Patches<'a> {
    fn new(plan: Size, floors: &'a [Floor]) -> Self {
        let mut patches = Self {
            floors,
            patch_of: vec![NO_PATCH; floors.len()],
            taken: Layer::filled(plan, 0),
            members: Vec::with_capacity(floors.len()),
            patches: Vec::new(),
        };
        for start in 0..floors.len() {
            if patches.patch_of[start] == NO_PATCH {
                patches.flood(start as u32);
            }
        }
        patches
    }

    fn flood(&mut self, start: u32) {
        let floors = self.floors;
        let patch = self.patches.len() as u32;
        let first = self.members.len();
        let base = floors[start as usize].height;
        let contour = |floor: u32| {
            let rise = (floors[floor as usize].height - base) / CONTOUR;
            (rise + 0.5_f32.copysign(rise)) as i32
        };

        let (mut lowest, mut highest) = (i32::MIN, i32::MAX);
        let mut reached = 0;
        let mut due = VecDeque::from([start]);
        let mut later = BinaryHeap::new();
        while let Some(floor) = due.pop_front().or_else(|| later.pop().map(|Reverse((_, at))| at)) {
            let here = contour(floor);
            if self.patch_of[floor as usize] != NO_PATCH || here < lowest || here > highest {
                continue;
            }
            reached = here.unsigned_abs().max(reached);
            if self.is_in_the_way(floor, patch) {
                match here {
                    1.. => highest = here - 1,
                    ..0 => lowest = here + 1,
                    0 => {}
                }
                continue;
            }
            self.take(floor, patch);
            for next in floors[floor as usize].sides {
                if self.patch_of.get(next as usize) == Some(&NO_PATCH) {
                    match contour(next).unsigned_abs() {
                        away if away <= reached => due.push_back(next),
                        away => later.push(Reverse((away, next))),
                    }
                }
            }
        }

        if (lowest, highest) != (i32::MIN, i32::MAX) {
            let is_past = |floor: &mut u32| !(lowest..=highest).contains(&contour(*floor));
            for floor in self.members.extract_if(first.., is_past) {
                self.patch_of[floor as usize] = NO_PATCH;
            }
        }
        self.patches.push(first..self.members.len());
    }

    #[inline]
    fn take(&mut self, floor: u32, patch: u32) {
        cancel::check_now_and_then(self.members.len());
        self.patch_of[floor as usize] = patch;
        self.taken[self.floors[floor as usize].plan_cell()] = floor + 1;
        self.members.push(floor);
    }

    /// Whether the patch has another floor in this one's column, or one beside it that it does not join.
    #[inline]
    fn is_in_the_way(&self, floor: u32, patch: u32) -> bool {
        let floor = &self.floors[floor as usize];
        let has_other = |cell: Cell, joined: u32| {
            let other = self.taken.get(cell).unwrap_or(0).wrapping_sub(1);
            other != joined && self.patch_of.get(other as usize) == Some(&patch)
        };
        let cell = floor.plan_cell();
        let mut sides = SIDES.iter().zip(floor.sides);
        has_other(cell, NO_FLOOR)
            || sides.any(|(&(dx, dy), joined)| has_other(cell.offset(dx, dy), joined))
    }

    /// The storey of each floor.
    fn into_storeys(self, plan: Size, first_storey: u16) -> Vec<u16> {
        let Self { floors, members, patches, .. } = self;
        let mut by_height = Vec::from_iter(patches.into_iter().map(|patch| {
            let patch = &members[patch];
            let sum: f64 =
                patch.iter().map(|&floor| f64::from(floors[floor as usize].height)).sum();
            (sum / patch.len() as f64, patch)
        }));
        // Sills and table tops go last, so that the first floor up is storey 1.
        let largest = by_height.iter().map(|(_, patch)| patch.len()).max().unwrap_or(0);
        let is_scrap = |patch: &[u32]| patch.len() < largest / SCRAP_SHARE;
        by_height.sort_by(|a, b| is_scrap(a.1).cmp(&is_scrap(b.1)).then(a.0.total_cmp(&b.0)));

        let mut storeys = vec![u16::MAX; floors.len()];
        let mut sheets: Vec<BitGrid> = Vec::new();
        for (_, patch) in cancel::checked(by_height) {
            let has_room = |(sheet, storey): (&BitGrid, u16)| {
                patch.iter().map(|&floor| &floors[floor as usize]).all(|floor| {
                    let cell = floor.plan_cell();
                    let is_clear = |(&(dx, dy), joined): (&(i32, i32), u32)| {
                        !sheet.get(cell.offset(dx, dy))
                            || storeys.get(joined as usize) == Some(&storey)
                    };
                    !sheet.get(cell) && SIDES.iter().zip(floor.sides).all(is_clear)
                })
            };
            let place =
                sheets.iter().zip(first_storey..).position(has_room).unwrap_or(sheets.len());
            // So many have too many rows in any case, which packing tells.
            let place = place.min(Size::MAX_STACKED_ROWS / 3);
            if place == sheets.len() {
                sheets.push(BitGrid::filled(plan, false));
            }
            for &floor in patch {
                sheets[place].set(floors[floor as usize].plan_cell(), true);
                storeys[floor as usize] = first_storey + place as u16;
            }
        }
        storeys
    }
}

/// Gives each storey the rows that its floors need. Every storey from 1 to the highest must have a floor.
pub(crate) fn pack(plan: Size, floors: &[Floor], storeys: &[u16]) -> Result<Dealt> {
    let count = storeys.iter().max().map_or(1, |&highest| usize::from(highest) + 1);
    // For each storey and row of the plan: whether it has a floor, and then its row in the grid.
    let mut rows = vec![vec![0; plan.height()]; count];
    for (floor, &storey) in floors.iter().zip(storeys) {
        rows[usize::from(storey)][usize::from(floor.y)] = 1;
    }
    rows[0] = (0..plan.height() as i32).collect();

    let mut bands: Vec<Band> = Vec::new();
    let mut row_count = plan.height() as i32;
    for (storey, rows) in (0..).zip(&mut rows).skip(1) {
        for (y, row) in (0..).zip(rows).filter(|(_, row)| **row != 0) {
            match bands.last_mut().filter(|band| band.storey == storey && band.rows.end >= y) {
                Some(band) => row_count += y + 2 - std::mem::replace(&mut band.rows.end, y + 2),
                None => {
                    bands.push(Band { storey, rows: y - 1..y + 2 });
                    row_count += 3;
                }
            }
            *row = row_count - 2;
        }
    }
    let size = Size::stacked(plan.width(), row_count as usize).map_err(|_| {
        Error::Bake(format!(
            "the level's {count} storeys have {row_count} rows of cells in all, over the limit of {}; \
             give a seeder, a band of heights, bounds or a larger cell size",
            Size::MAX_STACKED_ROWS
        ))
    })?;

    let cells = Vec::from_iter(floors.iter().zip(storeys).map(|(floor, &storey)| {
        Cell::new(floor.x.into(), rows[usize::from(storey)][usize::from(floor.y)])
    }));
    let mut seams = Vec::new();
    for ((floor, &storey), &cell) in floors.iter().zip(storeys).zip(&cells) {
        for (side, (&next, &(dx, dy))) in floor.sides.iter().zip(&SIDES).enumerate() {
            match next {
                NO_FLOOR => {}
                ON_STOREY_0 => seams.push([cell, floor.plan_cell().offset(dx, dy)]),
                _ if side < 2 && storeys[next as usize] != storey => {
                    seams.push([cell, cells[next as usize]]);
                }
                _ => {}
            }
        }
    }
    Ok(Dealt { size, bands, cells, seams })
}
