//! The fast stages against their definitions. `partition/tests` has the method as a whole.

use super::*;
use crate::{BitGrid, testing::*};
use proptest::prelude::*;

fn rank(clearance: &Clearance, cell: Cell) -> Rank {
    Middle::of(clearance.free_cells()).rank(clearance.squared_at(cell), cell)
}

/// The groups of earlier-flooded cells around one that hold a side of it.
fn groups(clearance: &Clearance, centre: Cell) -> usize {
    let at = |x: i32, y: i32| centre.offset(x - 1, y - 1);
    let flooded = grid(3, 3, |x, y| rank(clearance, at(x, y)) > rank(clearance, centre));
    let labels = flood_fill(&flooded, share_side);
    let sides = cell(1, 1).sides().map(|side| labels[side]);
    (1..=4).filter(|group| sides.contains(group)).count()
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn saddles_are_the_cells_that_join_two_groups(free in prop_oneof![random_level(140, 24), random_level(20, 270)]) {
        let clearance = clearance(&free);
        let saddles = free_cells(&free).filter(|&cell| groups(&clearance, cell) > 1);
        let expected: Vec<Rank> = saddles.map(|cell| rank(&clearance, cell)).collect();
        for instructions in instruction_sets() {
            prop_assert!(saddles::find(&clearance, Middle::of(&free), instructions) == expected, "{:?}", instructions);
        }
        for saddle in expected {
            prop_assert_eq!(saddles::sides(&clearance, Middle::of(&free), saddle).count(), groups(&clearance, saddle.cell()));
        }
    }

    #[test]
    fn passes_are_those_of_a_flood_over_every_cell(free in random_level(60, 50)) {
        let clearance = clearance(&free);
        let rules = Rules::new(&PartitionOptions::default(), &clearance);
        let mut order: Vec<Rank> = free_cells(&free).map(|cell| rank(&clearance, cell)).collect();
        order.sort_by(|a, b| b.cmp(a));
        // Each flooded cell holds the peak of its basin.
        let mut peaks: Layer<Option<Rank>> = Layer::filled(free.size(), None);
        let mut expected = Vec::new();
        let mut beside_passes = Vec::<Cell>::new();
        for here in order {
            let mut sides = here.cell().sides();
            sides.sort_by_key(|&side| std::cmp::Reverse(rank(&clearance, side)));
            peaks[here.cell()] = peaks.get(sides[0]).flatten().or(Some(here));
            let mut joined = saddles::sides(&clearance, Middle::of(&free), here);
            let first = joined.next();
            for other in joined {
                let (a, b) = (peaks[first.unwrap()].unwrap(), peaks[other].unwrap());
                let has_pass = beside_passes.iter().any(|&cell| peaks[cell] == Some(a.min(b)));
                let width = |rank: Rank| girth(&clearance, rank.cell());
                if flood::is_roughness(width(here), [a.min(b), a.max(b)].map(width), has_pass, &rules) {
                    peaks = peaks.map(|peak| if peak == Some(a.min(b)) { Some(a.max(b)) } else { peak });
                } else if a != b {
                    expected.push(here.cell());
                    beside_passes.extend([first.unwrap(), other]);
                }
            }
        }
        let passes = flood::passes(&clearance, &rules, &mut Layer::filled(free.size(), 0)).unwrap();
        prop_assert_eq!(Vec::from_iter(passes.iter().map(|pass| pass.saddle.cell())), expected);
    }

    #[test]
    fn clutter_is_what_is_small_compact_and_free_standing(free in random_level(70, 30), size in 0..7_i32) {
        let obstacles = flood_fill(&free.inverted(), |_, _| true);
        let mut members = vec![vec![]; obstacles.min_max().1 as usize + 1];
        free.size().cells().for_each(|cell| members[obstacles[cell] as usize].push(cell));
        let is_clutter: Vec<bool> = members.iter().map(|cells| {
            let inside = cells.iter().flat_map(|&cell| ring(cell)).all(|cell| free.size().contains(cell));
            let ends = |of: fn(&Cell) -> i32| (cells.iter().map(of).min().unwrap_or(0), cells.iter().map(of).max().unwrap_or(0));
            let (left, right) = ends(|cell| cell.x);
            let (top, bottom) = ends(|cell| cell.y);
            let length = 1 + (right - left).max(bottom - top);
            let gaps = |at: &dyn Fn(i32) -> Cell, low: i32, high: i32| {
                ((1..).take_while(|i| free.get(at(low - i))).count() + (1..).take_while(|i| free.get(at(high + i))).count()) as i32
            };
            let is_pier = (0..2).any(|odd| gaps(&|x| cell(x, (top + bottom + odd) / 2), left, right) <= right - left + 1
                || gaps(&|y| cell((left + right + odd) / 2, y), top, bottom) <= bottom - top + 1);
            inside && !is_pier && length <= size && (length <= size / 2 || length * length <= 3 * cells.len() as i32)
        }).collect();
        let expected = BitGrid::from_fn(free.size(), |cell| free.get(cell) || is_clutter[obstacles[cell] as usize]);
        let found = clutter::remove(&clearance(&free), size as u16);
        prop_assert_eq!(found.as_ref().map_or(&free, Clearance::free_cells), &expected);
    }
}
