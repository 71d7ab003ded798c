//! Each rule, on a level that breaks it and on one that does not.

use super::{rooms, walled};
use crate::{
    BakeOptions, Baked, BlockedBy, Finding, Frame, Layer, Link, Paint, Partition, Place, Review,
    ReviewOptions,
    ReviewRule::{self, *},
    Sight, Space, Terrain, Tile, Traffic, TrafficOptions,
    testing::{cases, cell, random_level},
};
use proptest::prelude::*;

fn review(
    terrain: &Terrain,
    reasons: Option<&Layer<BlockedBy>>,
    options: &ReviewOptions,
) -> crate::Result<Vec<Finding>> {
    let clearance = terrain.clearance(Space::Move)?;
    let sight = Sight::new(terrain, &Default::default())?;
    let partition = Partition::new(&clearance, &Default::default())?;
    let traffic = Traffic::new(&clearance, &partition, &Default::default())?;
    Review { reasons, ..Review::new(terrain, &sight, &partition, &traffic) }.findings(options)
}

fn found(
    terrain: &Terrain,
    change: impl FnOnce(&mut ReviewOptions),
) -> Vec<(ReviewRule, [i32; 2])> {
    let mut options = ReviewOptions::default();
    change(&mut options);
    review(terrain, None, &options)
        .unwrap()
        .iter()
        .map(|finding| (finding.rule, finding.cell.into()))
        .collect()
}

const TWO_DOORS: [i32; 4] = [3, 4, 15, 16];
const APART: [[i32; 2]; 2] = [[5, 10], [35, 10]];

#[test]
fn a_sound_level_has_no_findings() {
    assert_eq!(
        found(&rooms(&TWO_DOORS, &APART), |options| options.objectives = vec![cell(20, 3)]),
        []
    );
    assert_eq!(found(&walled(9, 9, &[], |_, _| false), |_| ()), []);
}

#[test]
fn a_start_point_that_is_cut_off_or_blocked_is_the_place_of_its_finding() {
    let terrain = walled(41, 20, &[[38, 5], [5, 10], [30, 1]], |x, _| x != 30);
    assert_eq!(found(&terrain, |_| ()), [(UnreachableStart, [38, 5]), (UnreachableStart, [30, 1])]);
}

#[test]
fn start_points_in_sight_are_a_fault_unless_they_are_one_team() {
    let mut terrain = rooms(&TWO_DOORS, &[[5, 10], [9, 10], [35, 10]]);
    assert_eq!(
        found(&terrain, |_| ()),
        [(StartsSeeEachOther, [5, 10]), (StartsSeeEachOther, [9, 10])]
    );
    assert_eq!(found(&terrain, |options| options.team_distance = 4.0), []);
    terrain.set_tile(cell(7, 10), Tile::LOW_WALL).unwrap();
    assert_eq!(found(&terrain, |options| options.eye_height = 0.9), []);
    assert_eq!(found(&terrain, |options| options.team_distance = 4.0).len(), 2);
}

#[test]
fn a_longer_way_to_the_objectives_is_unfair_unless_it_is_mirrored() {
    let with = |objectives: &[[i32; 2]]| {
        found(&rooms(&TWO_DOORS, &APART), |options| {
            options.objectives = objectives.iter().map(|&at| at.into()).collect()
        })
    };
    assert_eq!(with(&[[10, 10]]), [(UnequalDistance, [35, 10])]);
    assert_eq!(with(&[[10, 10], [30, 10]]), []);
    assert_eq!(with(&[[20, 10]]), [(UnequalDistance, [35, 10])]);
}

#[test]
fn an_island_and_an_objective_on_it_are_found() {
    let terrain = |starts| walled(41, 20, starts, |x, y| x != 30 && (x.max(y) != 1));
    assert_eq!(found(&terrain(&[]), |_| ()), [(UnreachableIsland, [36, 0])]);
    assert_eq!(found(&terrain(&[]), |options| options.min_island_area = 1.0).len(), 2);
    let from_the_east =
        found(&terrain(&[[35, 5]]), |options| options.objectives = vec![cell(9, 9)]);
    assert_eq!(from_the_east, [(UnreachableObjective, [9, 9]), (UnreachableIsland, [15, 2])]);
}

#[test]
fn an_island_that_the_bake_blocked_is_a_warning_unless_paint_cut_it_off() {
    let terrain = walled(41, 20, &[], |x, _| x != 30);
    let paint = vec![Paint::stroke(vec![[5.5, 0.0], [5.5, 20.0]], 0.0)];
    let options =
        BakeOptions { paint, seeders: vec![Place::Cell(cell(9, 9))], ..Default::default() };
    let baked = Baked::from_terrain(terrain.clone(), Frame::of(&terrain)).refine(&options).unwrap();
    let findings = review(&baked.terrain, Some(&baked.blocked_by), &Default::default()).unwrap();
    assert_eq!(
        Vec::from_iter(findings.iter().map(|finding| (finding.is_error, finding.cell))),
        [(false, cell(36, 0))]
    );
}

#[test]
fn an_opening_is_narrow_if_the_unit_fits_nowhere_across_it() {
    let terrain = rooms(&[3, 14, 15, 16], &[]);
    assert_eq!(found(&terrain, |options| options.unit_radius = 0.5), []);
    assert_eq!(found(&terrain, |options| options.unit_radius = 1.5), [(NarrowOpening, [20, 3])]);
}

#[test]
fn an_opening_that_only_misses_the_centres_is_passed_and_a_cramped_start_is_an_error() {
    let options = ReviewOptions { unit_radius: 0.8, off: vec![BusyChoke], ..Default::default() };
    let severities = |terrain| {
        Vec::from_iter(
            review(&terrain, None, &options)
                .unwrap()
                .iter()
                .map(|finding| (finding.rule, finding.is_error)),
        )
    };
    assert_eq!(severities(rooms(&[3, 4], &[[0, 0]])), []);
    assert_eq!(
        severities(walled(30, 20, &[[28, 5]], |x, y| x < 20 || y == 5)),
        [(NarrowOpening, true)]
    );
}

#[test]
fn the_only_door_is_busy_and_a_rule_can_be_off_or_a_warning() {
    let terrain = rooms(&[3, 4], &APART);
    assert_eq!(found(&terrain, |_| ()), [(BusyChoke, [20, 3])]);
    assert_eq!(found(&terrain, |options| options.off = vec![BusyChoke]), []);
    let options = ReviewOptions { warn: vec![BusyChoke], ..Default::default() };
    assert!(!review(&terrain, None, &options).unwrap()[0].is_error);
}

#[test]
fn a_bare_stretch_of_route_is_found_until_cover_breaks_it() {
    let mut terrain = walled(100, 21, &[[10, 10], [90, 10]], |_, _| true);
    let only = |options: &mut ReviewOptions| options.off = vec![StartsSeeEachOther];
    assert_eq!(found(&terrain, only), [(ExposedRoute, [50, 10])]);
    terrain.set_tile(cell(50, 4), Tile::LOW_WALL).unwrap();
    assert_eq!(found(&terrain, only).len(), 1);
    terrain.set_tile(cell(50, 5), Tile::LOW_WALL).unwrap();
    assert_eq!(found(&terrain, only), []);
}

#[test]
fn a_threshold_out_of_range_or_an_objective_outside_is_refused() {
    let terrain = rooms(&TWO_DOORS, &APART);
    for options in [
        ReviewOptions { max_choke_share: 40.0, ..Default::default() },
        ReviewOptions { max_sight_line: f32::NAN, ..Default::default() },
        ReviewOptions { objectives: vec![cell(41, 0)], ..Default::default() },
    ] {
        assert!(review(&terrain, None, &options).is_err());
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn on_a_small_level_the_first_sight_line_is_the_longest_of_all(free in random_level(24, 20), limit in 3.0..20.0_f32) {
        let terrain = Terrain::from_walkable(free.clone());
        let sight = Sight::new(&terrain, &Default::default()).unwrap();
        let pairs = free.cells().flat_map(|a| free.cells().map(move |b| (a, b)));
        let longest = pairs.filter(|&(a, b)| sight.sees(a, b).unwrap()).map(|(a, b)| a.distance(b)).reduce(f32::max);
        let options = ReviewOptions { max_sight_line: limit, ..Default::default() };
        let mut findings = review(&terrain, None, &options).unwrap();
        findings.retain(|finding| finding.rule == LongSightLine);
        let first = findings.first().map(|finding| finding.line[0].distance(finding.line[1]));
        prop_assert_eq!(first, longest.filter(|&length| length > limit));
        prop_assert!(findings.iter().all(|finding| sight.sees(finding.line[0], finding.line[1]).unwrap()));
    }
}

#[test]
fn a_level_with_no_room_for_the_unit_fails() {
    let cramped = walled(2, 2, &[], |_, _| true);
    assert_eq!(found(&cramped, |options| options.unit_radius = 0.5), []);
    assert_eq!(found(&cramped, |options| options.unit_radius = 1.5), [(NarrowOpening, [0, 0])]);
}

#[test]
fn a_link_joins_start_points_and_islands_in_the_way_that_it_leads() {
    let rules = |starts: &[[i32; 2]], links: &[Link]| {
        let terrain = rooms(&[], starts);
        let clearance = terrain.clearance(Space::Move).unwrap();
        let partition = Partition::new(&clearance, &Default::default()).unwrap();
        let options = TrafficOptions { links: links.to_vec(), ..Default::default() };
        let traffic = Traffic::on_terrain(&terrain, &partition, &options, &|_, _| ()).unwrap();
        let sight = Sight::new(&terrain, &Default::default()).unwrap();
        let findings =
            Review::new(&terrain, &sight, &partition, &traffic).findings(&Default::default());
        Vec::from_iter(findings.unwrap().iter().map(|finding| finding.rule))
    };
    let both = Link::two_way(cell(19, 3), cell(21, 3), 2.0);
    let westwards = Link { from: both.to, to: both.from, is_two_way: false, ..both };
    assert_eq!(rules(&APART, &[]), [UnreachableStart]);
    assert_eq!(rules(&APART, &[both]), []);
    assert_eq!(rules(&APART[..1], &[]), [UnreachableIsland]);
    assert_eq!(rules(&APART[..1], &[both]), []);
    assert_eq!(rules(&APART[..1], &[westwards]), [UnreachableIsland]);
    assert_eq!(rules(&APART[1..], &[westwards]), []);
}

#[test]
fn a_line_of_sight_one_cell_wide_is_found_on_a_large_level() {
    for row in [31, 132, 277] {
        let is_slit = |x, y| y == row && (100..200).contains(&x);
        let terrain = walled(400, 400, &[], |x, y| (x % 20 > 0 && y % 20 > 0) || is_slit(x, y));
        let options = ReviewOptions { max_sight_line: 90.0, ..Default::default() };
        let findings = review(&terrain, None, &options).unwrap();
        let longest = findings.iter().find(|finding| finding.rule == LongSightLine).unwrap();
        assert!(longest.is_error && longest.line[0].distance(longest.line[1]) >= 118.0);
    }
}

#[test]
fn a_line_of_sight_through_a_row_of_rooms_is_told_once() {
    let terrain = walled(199, 19, &[], |x, y| x % 20 < 19 || y == 9);
    let options = ReviewOptions { max_sight_line: 90.0, ..Default::default() };
    let mut findings = review(&terrain, None, &options).unwrap();
    findings.retain(|finding| finding.rule == LongSightLine);
    let lines = Vec::from_iter(findings.iter().map(|finding| &finding.line[..]));
    assert_eq!(lines, [[cell(0, 9), cell(198, 9)]]);
}

#[test]
fn an_island_does_not_thin_out_the_share_of_a_busy_door() {
    let is_free = |x, y| (x != 20 || y == 3) && x != 41;
    for starts in [&[[2, 2]][..], &[]] {
        let terrain = walled(80, 12, starts, is_free);
        let only =
            |options: &mut ReviewOptions| options.off = vec![UnreachableIsland, ExposedRoute];
        assert_eq!(found(&terrain, only), [(BusyChoke, [20, 3])]);
    }
}

#[test]
fn a_wide_door_with_a_crate_before_it_is_an_error() {
    let is_crate = |x, y| (54..62).contains(&x) && (26..34).contains(&y);
    let mut terrain =
        walled(101, 60, &[], |x, y| (x != 50 || (22..38).contains(&y)) && !is_crate(x, y));
    terrain.set_cell_size(0.1).unwrap();
    let options = ReviewOptions { unit_radius: 0.6, ..Default::default() };
    let mut findings = review(&terrain, None, &options).unwrap();
    findings.retain(|finding| finding.rule == NarrowOpening);
    assert!(findings[0].is_error && findings[0].to_string().contains("in the way"), "{findings:?}");
}
