//! Routes from the files, against a flood fill of the grid.

use super::{five_lanes, kept_pixels, land, map, random_map};
use crate::{
    Cell,
    bf1942::{AreaId, PathSet, Step},
    testing::{cases, cell, flood_fill, share_side},
};
use proptest::prelude::*;

fn failure(set: &PathSet, start: [f64; 2], goal: [f64; 2]) -> (Step, [i32; 2], String) {
    let failure = set.route(start, goal).unwrap().failure.unwrap();
    (failure.step, failure.spot, failure.to_string())
}

proptest! {
    #![proptest_config(cases(100))]

    /// 10,000 pairs in all.
    #[test]
    fn there_is_a_route_exactly_when_the_grid_has_one_save_through_a_dropped_area(
        source in (0..3_u32).prop_flat_map(random_map),
        pairs in prop::collection::vec([[0..128, 0..128], [0..128, 0..128]], 100),
    ) {
        let level = source.level();
        let (set, dropped) = PathSet::generate(&source, level..=level + 1, level).unwrap();
        let free = source.free_cells();
        let kept = kept_pixels(&set);
        let joined = flood_fill(free, share_side);
        let surely_joined = flood_fill(&kept, share_side);
        for pair in pairs {
            let [from, to] = pair.map(Cell::from);
            let [start, goal] = pair.map(|at| at.map(|place| f64::from(place << level)));
            let route = set.route(start, goal).unwrap();
            let has_path = free.get(from) && joined[from] == joined[to];
            let is_kept = kept.get(from) && kept.get(to);
            match route.failure.map(|failure| failure.step) {
                None => prop_assert!(has_path && is_kept),
                Some(Step::Ends) => prop_assert!(!free.get(from) || !free.get(to)),
                Some(Step::Areas) => prop_assert!(free.get(from) && free.get(to) && !is_kept),
                Some(step) => {
                    prop_assert_eq!(step, Step::Chain);
                    prop_assert!(is_kept && surely_joined[from] != surely_joined[to]);
                    prop_assert!(!has_path || !dropped.cuts.is_empty());
                }
            }
            if let Some(&last) = route.points.last() {
                prop_assert_eq!([route.points[0], last].map(|at| source.pixel(at).unwrap()), [from, to]);
            }
            for ends in route.points.windows(2) {
                let along = |i: i32| [0, 1].map(|axis| {
                    ends[0][axis] + (ends[1][axis] - ends[0][axis]) * f64::from(i) / 499.0
                });
                prop_assert!((0..500).all(|i| source.is_free(along(i))));
            }
        }
    }
}

#[test]
fn a_failure_names_its_step_and_its_place() {
    let set = land(&five_lanes());
    let (step, spot, message) = failure(&set, [10.0, 10.0], [70.0, 7.0]);
    assert_eq!((step, spot), (Step::Ends, [70, 7]));
    assert!(message.contains("the nearest free ground is at 70,5"), "{message}");
    let (step, spot, message) = failure(&set, [70.0, 60.0], [10.0, 10.0]);
    assert_eq!((step, spot), (Step::Areas, [70, 60]));
    assert!(message.contains("dropped"), "{message}");
    let (step, spot, _) = failure(&set, [10.0, 10.0], [250.0, 10.0]);
    assert_eq!((step, spot[0] / 64), (Step::Chain, 1));
    assert!(set.route([10.0, 10.0], [256.0, 10.0]).is_err());
    assert!(set.route([f64::NAN, 10.0], [10.0, 10.0]).is_err());
}

#[test]
fn a_false_link_fails_at_the_path() {
    let set = land(&map(256, |x, _| x != 64));
    let mut small_ones = set.small_ones().clone();
    small_ones.add_link([0, 1].map(|x| AreaId { tile: cell(x, 0), number: 0 })).unwrap();
    let set = PathSet::new(set.maps().to_vec(), set.info().clone(), small_ones).unwrap();
    let (step, _, message) = failure(&set, [10.0, 10.0], [100.0, 10.0]);
    assert_eq!(step, Step::Path);
    assert!(message.contains("area 0 of tile 0,0 is linked to area 0 of tile 1,0"), "{message}");
}

#[test]
fn areas_that_touch_at_a_corner_under_one_info_pixel_stay_apart() {
    let set = land(&map(256, |x, z| (x <= 10 && z <= 10) || (x > 10 && z > 10)));
    assert_eq!(set.info().get([10, 10]), Some(0));
    assert_eq!(set.route([10.0, 10.0], [0.0, 0.0]).unwrap().failure, None);
    assert_eq!(failure(&set, [10.0, 10.0], [11.0, 11.0]).0, Step::Chain);
}
