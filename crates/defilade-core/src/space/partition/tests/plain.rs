//! The plain method, as it is stated.

use crate::{testing::*, *};
use proptest::prelude::*;
use std::cmp::Reverse;

fn plain(free: &BitGrid, merge_ratio: f32, choke_spacing: f32) -> Partition {
    let method = PartitionMethod::Plain;
    let options = PartitionOptions { method, merge_ratio, choke_spacing, ..Default::default() };
    Partition::new(&clearance(free), &options).unwrap()
}

/// Each cell's region, named by its peak, and each pair's first meeting cell, in flood order.
fn slow_flood(free: &BitGrid, tenths: u32) -> (Layer<Option<Cell>>, Vec<Cell>) {
    let clearance = clearance(free);
    let place = |cell: Cell| (Reverse(clearance.squared_at(cell)), cell);
    let mut order: Vec<Cell> = free_cells(free).collect();
    order.sort_by_key(|&cell| place(cell));
    let mut regions: Layer<Option<Cell>> = Layer::filled(free.size(), None);
    let mut meetings = Vec::new();
    for cell in order {
        let mut flooded = cell.sides().to_vec();
        flooded.retain(|&side| regions.get(side).flatten().is_some());
        flooded.sort_by_key(|&side| place(side));
        for (i, &a) in flooded.iter().enumerate() {
            for &b in &flooded[i + 1..] {
                let mut pair = [regions[a].unwrap(), regions[b].unwrap()];
                pair.sort_by_key(|&peak| place(peak));
                let wide = 100 * clearance.squared_at(cell)
                    >= tenths * tenths * clearance.squared_at(pair[1]);
                if wide && pair[0] != pair[1] {
                    regions = regions.map(|r| if r == Some(pair[1]) { Some(pair[0]) } else { r });
                }
            }
        }
        regions[cell] = flooded.first().map_or(Some(cell), |&widest| regions[widest]);
        meetings.extend(flooded.iter().map(|&side| (cell, side)));
    }
    let mut pairs = std::collections::HashSet::new();
    meetings.retain(|&(cell, side)| {
        let (a, b) = (regions[cell], regions[side]);
        a != b && pairs.insert((a.min(b), a.max(b)))
    });
    (regions, meetings.into_iter().map(|(cell, _)| cell).collect())
}

#[test]
fn regions_merge_from_exactly_the_ratio() {
    // The rooms have a clearance of 5, and the door of 3.
    let free = grid(19, 9, |x, y| x != 9 || (2..7).contains(&y));
    assert_eq!(plain(&free, 0.6, 3.0).regions().len(), 1);
    let partition = plain(&free, 0.61, 3.0);
    let [door] = partition.chokes() else { panic!("{:?}", partition.chokes()) };
    assert_eq!(
        (door.cell(), door.width(), door.ends()),
        (cell(9, 4), 5.0, [cell(9, 1), cell(9, 7)])
    );
}

#[test]
fn a_pair_of_regions_has_one_choke_at_its_widest_opening() {
    let free = grid(41, 20, |x, y| x != 20 || y == 3 || (14..17).contains(&y));
    let partition = plain(&free, 0.6, 3.0);
    assert_eq!(Vec::from_iter(partition.chokes().iter().map(Choke::cell)), [cell(20, 15)]);
}

#[test]
fn chokes_within_the_spacing_merge() {
    // Three rooms in a row; the middle one is 5 wide, so its doors are 6 apart.
    let free = grid(25, 9, |x, y| (x != 9 && x != 15) || y == 4);
    assert_eq!(plain(&free, 0.6, 5.9).chokes().len(), 2);
    let merged = plain(&free, 0.6, 6.0);
    assert_eq!((merged.regions().len(), merged.chokes().len()), (3, 1));
    assert_eq!(merged.chokes()[0].frontier(), [cell(9, 4), cell(15, 4)]);
}

#[test]
fn chokes_merged_across_a_wall_do_not_join_its_two_sides() {
    // Two sealed pairs of rooms, one above the other, with their doors 2 apart.
    let free = grid(19, 19, |x, y| y != 9 && (x != 9 || y == 8 || y == 10));
    let partition = plain(&free, 0.6, 3.0);
    assert_eq!((partition.regions().len(), partition.chokes().len()), (4, 1));
    assert!(partition.chokes()[0].is_critical());
    assert_eq!(RegionRouter::new(&partition).chokes_between(cell(2, 2), cell(16, 16)), Ok(None));
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn the_flood_equals_its_statement(free in random_level(44, 36), tenths in 0..=10_u32, spacing in 0..6_i64) {
        let (regions, meetings) = slow_flood(&free, tenths);
        let partition = plain(&free, tenths as f32 / 10.0, spacing as f32);
        let expected = flood_fill(&free, |a, b| share_side(a, b) && regions[a] == regions[b]);
        prop_assert_eq!(partition.labels(), &expected);

        let mut kept: Vec<Cell> = Vec::new();
        for meeting in meetings {
            if kept.iter().all(|other| other.distance_squared(meeting) > spacing * spacing) {
                kept.push(meeting);
            }
        }
        kept.sort();
        prop_assert_eq!(Vec::from_iter(partition.chokes().iter().map(Choke::cell)), kept);
    }
}
