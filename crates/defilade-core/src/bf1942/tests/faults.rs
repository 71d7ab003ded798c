//! Each check, on a sound set with one thing broken.

use super::{land, map};
use crate::{
    bf1942::{AreaId, Fault, Rule, SearchMap, SmallOnes},
    testing::cell,
};

/// A wall at x = 64 that ends at z = 128, and a walled yard in tile 3,3.
fn walled() -> SearchMap {
    map(256, |x, z| (x != 64 || z >= 128) && (x - 220).abs().max((z - 220).abs()) != 5)
}

fn area(x: i32, z: i32, number: u8) -> AreaId {
    AreaId { tile: cell(x, z), number }
}

fn summary(faults: Vec<Fault>) -> Vec<(Rule, bool, usize)> {
    faults.into_iter().map(|fault| (fault.rule, fault.is_error, fault.spots.len())).collect()
}

fn after(change: impl FnOnce(&mut SmallOnes)) -> Vec<(Rule, bool, usize)> {
    let set = land(&walled());
    let mut small_ones = set.small_ones().clone();
    change(&mut small_ones);
    summary(small_ones.check(set.base_map(), Some(set.info())).unwrap())
}

#[test]
fn each_fault_of_the_small_ones_is_found_alone() {
    assert_eq!(after(|_| ()), []);
    let blocked = after(|ones| ones.set_point(area(1, 0, 0), [0, 9]).unwrap());
    assert_eq!(blocked, [(Rule::BlockedPoint, true, 1)]);
    for far in [area(1, 0, 0), area(0, 1, 2)] {
        let linked = after(|ones| ones.add_link([area(0, 0, 0), far]).unwrap());
        assert_eq!(linked, [(Rule::FalseLink, true, 1)]);
    }
    let off_the_map = after(|ones| ones.add_link([area(3, 0, 0), area(4, 0, 0)]).unwrap());
    assert_eq!(off_the_map, [(Rule::FalseLink, true, 1)]);
    assert_eq!(after(|ones| ones.records_mut()[0][0] = 0), [(Rule::MissingLink, true, 1)]);
    assert_eq!(after(|ones| ones.records_mut()[15][12] = 0x10), [(Rule::MissingArea, true, 1)]);
    assert_eq!(after(|ones| ones.records_mut()[3][14] = 7), [(Rule::StrayPadding, false, 1)]);
}

#[test]
fn an_info_map_of_other_ground_is_wrong() {
    let set = land(&walled());
    let other = land(&map(256, |_, _| true));
    let faults = set.small_ones().check(set.base_map(), Some(other.info())).unwrap();
    assert_eq!(faults[0].spots, [[216, 216]]);
    assert_eq!(summary(faults), [(Rule::WrongInfo, true, 1)]);
}

#[test]
fn a_coarser_map_that_opens_a_wall_is_an_error_and_one_that_adds_one_is_not() {
    let walled = walled();
    let open = map(256, |_, _| true);
    let check = |coarse: &SearchMap, fine| coarse.at_level(1).unwrap().check_against(fine).unwrap();
    assert_eq!(check(&walled, &walled), []);
    assert_eq!(summary(check(&open, &walled)), [(Rule::LevelsDisagree, true, 3)]);
    assert_eq!(summary(check(&walled, &open)), [(Rule::LevelsDisagree, false, 3)]);
}

#[test]
fn a_spawn_point_may_be_blocked_or_in_a_pocket_or_on_another_island() {
    let faults =
        walled().check_spawn_points(&[[9.5, 9.5], [64.5, 3.0], [-1.0, 0.0], [220.0, 220.0]]);
    assert_eq!(summary(faults), [(Rule::BlockedSpawn, true, 2), (Rule::CutOffSpawn, true, 1)]);
    let faults = map(256, |x, _| x != 100).check_spawn_points(&[[9.0, 9.0], [200.0, 9.0]]);
    assert_eq!(faults[0].spots, [[9, 9]]);
    assert_eq!(summary(faults), [(Rule::CutOffSpawn, false, 1)]);
}
