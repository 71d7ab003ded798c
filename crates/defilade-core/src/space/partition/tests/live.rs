//! A partition that has followed edits, against a new one.

use super::invariants::any_options;
use crate::{space::LivePartition, testing::*, *};
use proptest::prelude::*;
use std::collections::BTreeMap;

/// A corner, a size, and whether the cells are freed. Most are small, so that most steps are kept.
fn edits() -> impl Strategy<Value = Vec<([i32; 2], [i32; 2], bool)>> {
    let side = || prop_oneof![0..2, 0..9, 0..30];
    let edit = || ([0..150, 0..110], [side(), side()], any::<bool>());
    prop_oneof![6 => prop::collection::vec(edit(), 0..3), 1 => prop::collection::vec(edit(), 60)]
}

fn shared_cells(old: &Partition, new: &Partition) -> Vec<((RegionId, RegionId), usize)> {
    let mut counts = BTreeMap::new();
    for pair in
        old.labels().size().cells().filter_map(|cell| old.region_at(cell).zip(new.region_at(cell)))
    {
        *counts.entry(pair).or_default() += 1;
    }
    counts.into_iter().collect()
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn it_equals_a_new_partition_after_any_edits(
        free in random_level(150, 110),
        options in any_options(),
        rounds in prop::collection::vec(edits(), 12),
    ) {
        let size = free.size();
        let mut clearance = clearance(&free);
        let mut live = LivePartition::new(&clearance, &options).unwrap();
        let mut old = Partition::new(&clearance, &options).unwrap();
        prop_assert!(**live.partition() == old);
        for edits in rounds {
            for ([x, y], [width, height], is_free) in edits {
                let corner = cell(x % size.width() as i32, y % size.height() as i32);
                clearance.redraw(Rect::between(corner, corner).grown_by([0, 0, width, height], size), |_| is_free);
            }
            let overlaps = live.update(&clearance).unwrap();
            let new = Partition::new(&clearance, &options).unwrap();
            prop_assert!(**live.partition() == new);
            prop_assert_eq!(&overlaps, &old.overlaps(&new));
            let counts = Vec::from_iter(overlaps.iter().map(|overlap| ((overlap.old, overlap.new), overlap.cell_count)));
            prop_assert_eq!(counts, shared_cells(&old, &new));
            old = new;
        }
    }
}

#[test]
fn a_clearance_of_another_grid_is_refused() {
    let free = grid(9, 9, |_, _| true);
    let mut live = LivePartition::new(&clearance(&free), &PartitionOptions::default()).unwrap();
    assert!(live.update(&clearance(&grid(9, 8, |_, _| true))).is_err());
    assert!(live.update(&Clearance::new(free, 0.5)).is_err());
    assert_eq!(live.partition().regions()[0].cell_count(), 81);
}
