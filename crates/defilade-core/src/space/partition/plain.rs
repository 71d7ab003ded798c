//! The textbook watershed over clearance, cell by cell.
//!
//! Free cells are flooded from widest to narrowest, equals in cell order. A cell with no flooded
//! neighbour starts a region; any other joins the region of its widest neighbour. Where regions
//! meet they merge or stay apart, and the first cell at which a pair stays apart is its choke.
//!
//! A cell has four neighbours here. Two regions merge if the meeting cell's clearance is at least `merge_ratio`, to
//! three decimals, of the lower peak. A choke's frontier is the whole border of its two regions. Chokes within
//! `choke_spacing` merge into the first, which then joins all their regions.

use super::{Choke, PartitionOptions, RegionId, rank::Middle, span};
use crate::{
    Result, cancel,
    grid::{Cell, Layer, UnionFind},
    memory,
    terrain::{Clearance, metres_to_cells},
};
use std::{
    cmp::Reverse,
    collections::{HashMap, hash_map::Entry},
};

const BYTES_FOR_A_REGION: usize = 600;

/// Region labels from 1 in cell order, and the chokes between them.
pub(super) fn divide(
    clearance: &Clearance,
    options: &PartitionOptions,
) -> Result<(Layer<u32>, Vec<Choke>)> {
    let order = widest_first(clearance);
    let labels = flood(clearance, &order, options.merge_ratio);
    // A region has about two chokes of its own.
    memory::require("finding chokes", BYTES_FOR_A_REGION * labels.min_max().1 as usize)?;
    let chokes = meetings(clearance, &order, &labels);
    let spacing = metres_to_cells(options.choke_spacing, clearance.cell_size());
    Ok((labels, merge_nearby(chokes, spacing)))
}

/// In cell order, where there is no seam.
#[inline]
fn sides_of(clearance: &Clearance, cell: Cell) -> [Cell; 4] {
    let [east, south, west, north] = clearance.storeys().sides(cell);
    [north, west, east, south]
}

/// The indexes of the free cells, by a counting sort.
fn widest_first(clearance: &Clearance) -> Vec<u32> {
    let squared = clearance.squared_cells();
    let mut places = vec![0_u32; squared.min_max().1 as usize + 1];
    cancel::checked(squared.values()).for_each(|&value| places[value as usize] += 1);
    let mut total = 0;
    for place in places[1..].iter_mut().rev() {
        total += std::mem::replace(place, total);
    }
    let mut order = vec![0; total as usize];
    for (index, &value) in
        (0..).zip(cancel::checked(squared.values())).filter(|&(_, &value)| value > 0)
    {
        order[places[value as usize] as usize] = index;
        places[value as usize] += 1;
    }
    order
}

fn flood(clearance: &Clearance, order: &[u32], merge_ratio: f32) -> Layer<u32> {
    let size = clearance.size();
    // In thousandths, so that a clearance of 3 is exactly 0.6 of 5.
    let ratio = (merge_ratio * 1000.0).round() as u64;
    let mut labels = Layer::filled(size, 0);
    // Set 0 is the blocked cells. Sets start widest first, so a root has its set's peak.
    let mut sets = UnionFind::new(1);
    let mut peaks = vec![0];
    for cell in cancel::checked(order).map(|&index| size.cell(index as usize)) {
        let squared = u64::from(clearance.squared_at(cell));
        let mut sides = sides_of(clearance, cell);
        sides.sort_by_key(|&side| Reverse(clearance.squared_at(side)));
        let mut met = sides.map(|side| labels.get(side).unwrap_or(0));
        if met == [0; 4] {
            met[0] = sets.push();
            peaks.push(squared);
        }
        for (first, second) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)] {
            let (a, b) = (sets.root(met[first]), sets.root(met[second]));
            if a.min(b) != 0 && squared * 1_000_000 >= ratio * ratio * peaks[a.max(b) as usize] {
                sets.join(a, b);
            }
        }
        labels[cell] = sets.root(met[0]);
    }
    let mut numbers = vec![0; peaks.len()];
    let mut count = 0;
    for label in cancel::checked(labels.values_mut()).filter(|label| **label != 0) {
        let number = &mut numbers[sets.root(*label) as usize];
        if *number == 0 {
            count += 1;
            *number = count;
        }
        *label = *number;
    }
    labels
}

/// One choke for each pair of regions that touch, in flood order. Its frontier is every cell that
/// was flooded beside the other region.
fn meetings(clearance: &Clearance, order: &[u32], labels: &Layer<u32>) -> Vec<Choke> {
    let rank = |cell: Cell| (clearance.squared_at(cell), Reverse(cell));
    let in_sheet = clearance.in_sheets();
    let in_sheet = in_sheet.as_ref();
    let middle = Middle::of(clearance.free_cells());
    let mut chokes: Vec<Choke> = Vec::new();
    let mut choke_of: HashMap<[u32; 2], usize> = HashMap::new();
    for cell in cancel::checked(order).map(|&index| clearance.size().cell(index as usize)) {
        for side in sides_of(clearance, cell) {
            let label = labels[cell];
            let other = labels.get(side).unwrap_or(0);
            if other == label || rank(side) < rank(cell) {
                continue;
            }
            match choke_of.entry([label.min(other), label.max(other)]) {
                Entry::Occupied(known) => chokes[*known.get()].frontier.push(cell),
                Entry::Vacant(new) => {
                    let regions = new.key().map(RegionId);
                    new.insert(chokes.len());
                    let ends = walls_beside(in_sheet, middle, cell);
                    let width = span::gap(ends) * clearance.cell_size();
                    let ends = span::in_plan(clearance, cell, ends);
                    chokes.push(Choke::new(cell, ends, width, regions, vec![cell]));
                }
            }
        }
    }
    chokes
}

/// Where three regions meet, a pair's first cell may be off the ridge. Then the far end is the
/// wall straight across from the nearest one.
fn walls_beside(clearance: &Clearance, middle: Middle, cell: Cell) -> [Cell; 2] {
    span::across(clearance, middle, cell).unwrap_or_else(|| {
        let near = clearance.nearest_blocked(cell);
        let (dx, dy) = (cell.x - near.x, cell.y - near.y);
        let steps = dx.abs().max(dy.abs());
        let mut away = (1..).map(|step| cell.offset(dx * step / steps, dy * step / steps));
        [near, away.find(|&far| !clearance.free_cells().get(far)).unwrap_or(near)]
    })
}

/// Each choke joins the first earlier one within `spacing` cells, which takes over its frontier.
fn merge_nearby(chokes: Vec<Choke>, spacing: f64) -> Vec<Choke> {
    let bucket_side = spacing.clamp(1.0, 32_768.0).ceil() as i32;
    let mut kept: Vec<Choke> = Vec::new();
    let mut buckets: HashMap<Cell, Vec<usize>> = HashMap::new();
    for choke in cancel::checked(chokes) {
        let bucket = Cell::new(choke.cell.x / bucket_side, choke.cell.y / bucket_side);
        let near = (0..9)
            .filter_map(|i| buckets.get(&bucket.offset(i % 3 - 1, i / 3 - 1)))
            .flatten()
            .filter(|&&k| kept[k].cell.distance_squared(choke.cell) as f64 <= spacing * spacing)
            .min();
        match near {
            Some(&earlier) => {
                kept[earlier].add_region_pair(choke.regions());
                kept[earlier].frontier.extend(choke.frontier);
            }
            None => {
                buckets.entry(bucket).or_default().push(kept.len());
                kept.push(choke);
            }
        }
    }
    for choke in &mut kept {
        choke.frontier.sort_unstable();
        choke.frontier.dedup();
    }
    kept
}
