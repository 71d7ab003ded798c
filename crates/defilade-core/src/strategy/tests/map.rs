use super::*;

#[test]
fn a_ramp_that_narrows_nothing_has_its_top_and_bottom() {
    let mut level = StrategyLevel::flat(grid(30, 12, |_, _| true));
    level.heights = Layer::from_fn(level.ground.size(), |at| {
        (at.x - 10).clamp(0, 5) as f32 * 0.4 + (at.x % 2) as f32 * 0.02
    });
    let map = map_of(level);
    let [ramp] = map.ramps() else { panic!("{:?}", map.ramps()) };
    assert_eq!(
        (ramp.top, ramp.bottom, ramp.width, ramp.plateaus),
        ([15.5, 6.0], [10.5, 6.0], 12.0, [1, 0])
    );
    assert!(map.partition().chokes().is_empty() && (map.plateaus()[1].height - 2.0).abs() < 0.02);
    assert_eq!(
        (map.ramp_at(cell(12, 3)), map.plateau_at(cell(12, 3)), map.plateau_at(cell(20, 3))),
        (Some(0), None, Some(1))
    );
}

#[test]
fn each_start_has_its_main_its_ramp_and_its_order() {
    let map = map_of(ladder());
    let halls = Vec::from_iter(map.bases().iter().map(|base| base.position));
    assert_eq!(halls, [[11.5, 8.5], [39.5, 8.5], [100.5, 21.5], [128.5, 21.5]]);
    let [own, other] = map.starts() else { panic!() };
    let order = |start: &Start| Vec::from_iter(start.expansions.iter().map(|next| next.base));
    assert_eq!(
        (own.main, order(own), other.main, order(other)),
        (Some(0), vec![1, 2, 3], Some(3), vec![2, 1, 0])
    );
    assert_eq!(own.expansions[0].distance, other.expansions[0].distance);
    assert_eq!(
        [own, other].map(|start| map.ramps()[start.ramp.unwrap()].top),
        [[24.5, 22.0], [115.5, 8.0]]
    );
    assert_eq!(map.base_polygon(0).unwrap().outer, [[0, 0], [24, 0], [24, 30], [0, 30]]);
}

#[test]
fn the_order_of_the_resources_plays_no_part_and_a_far_geyser_joins_its_line() {
    let mut level = ladder();
    level.resources.push(Resource::new([21.5, 8.5], [3.0; 2], true));
    let halls = |level| Vec::from_iter(map_of(level).bases().iter().map(|base| base.position));
    let expected = halls(level.clone());
    level.resources.reverse();
    assert_eq!((expected.len(), halls(level)), (4, expected));
}

#[test]
fn a_line_with_gas_on_both_sides_has_two_bases_and_a_long_wall_none() {
    let halls = |minerals: i32, geysers: &[f64]| {
        let mut level = StrategyLevel::flat(grid(40, 40, |_, _| true));
        level.resources.extend((0..minerals).map(|x| {
            Resource::new([f64::from(16 + x % 8), 20.5 + f64::from(x / 8)], [1.0; 2], false)
        }));
        level.resources.extend(geysers.iter().map(|&y| Resource::new([26.5, y], [3.0; 2], true)));
        Vec::from_iter(map_of(level).bases().iter().map(|base| base.position[1]))
    };
    assert_eq!([halls(8, &[16.5, 24.5]), halls(16, &[])], [vec![14.5, 26.5], vec![]]);
}

#[test]
fn a_ramp_says_what_blocks_it_until_that_is_destroyed() {
    let mut level = ladder();
    level.blockers = vec![
        (7, block([53, 18], [54, 21])),
        (8, block([53, 22], [54, 25])),
        (9, block([48, 16], [49, 16])),
    ];
    let mut map = map_of(level);
    let ramp = Opening::Ramp(map.ramp_at(cell(53, 20)).unwrap());
    let state = |map: &StrategyMap| {
        let Blockage { is_closed, blockers } = map.blockage(ramp).unwrap();
        let is_cut_off = map
            .path([5.5, 20.5], [70.0, 15.0], Mover::default(), &mut Scout::default())
            .unwrap()
            .is_none();
        assert_eq!(is_closed, is_cut_off);
        (is_closed, blockers)
    };
    assert_eq!(
        Vec::from_iter(map.starts()[0].expansions.iter().map(|next| next.is_blocked)),
        [false, true, true]
    );
    assert_eq!(state(&map), (true, vec![7, 8]));
    assert!(map.remove_blocker(7).unwrap() && !map.remove_blocker(7).unwrap());
    assert_eq!(state(&map), (false, vec![8]));
    map.set_blocker(8, Blocker::default().with_unbuildable(vec![cell(60, 5), cell(-1, 5)]))
        .unwrap();
    assert_eq!(state(&map), (false, vec![]));
    assert!(map.walkable().get(cell(60, 5)) && !map.buildable().get(cell(60, 5)));
}

#[test]
fn high_ground_sees_down_and_a_pillar_hides_what_flies_over_it() {
    let mut level = ladder();
    for at in Rect::between(cell(68, 13), cell(70, 15)).cells() {
        level.ground.set(at, false);
        level.heights[at] = 2.0;
    }
    level.bushes.set(cell(35, 10), true);
    let map = map_of(level);
    let sees = |from, to| map.sight().unwrap().sees(from, to).unwrap();
    assert!(
        sees(cell(18, 10), cell(38, 10))
            && !sees(cell(30, 10), cell(18, 10))
            && !sees(cell(30, 10), cell(38, 10))
    );
    assert_eq!(map.high_spots(11.0).unwrap(), [[69.5, 14.5]]);
    assert!(map.high_spots(25.0).unwrap().is_empty());
}

#[test]
fn bad_input_is_named() {
    let refusal = |change: fn(&mut StrategyLevel)| {
        let mut level = ladder();
        change(&mut level);
        StrategyMap::new(level, &StrategyOptions::default()).unwrap_err().to_string()
    };
    assert!(refusal(|level| level.starts.push([f64::NAN, 2.0])).contains("outside the map"));
    assert!(refusal(|level| level.sky = grid(3, 3, |_, _| true)).contains("3 x 3"));
    assert!(refusal(|level| level.heights[cell(1, 2)] = f32::NAN).contains("1,2"));
    let map = map_of(ladder());
    assert!(
        map.wall(WallPlace::RampTop(9), &[[2, 2]], &WallOptions::default())
            .unwrap_err()
            .to_string()
            .contains("no ramp 9")
    );
    assert!(map.wall(WallPlace::RampTop(0), &[[0, 2]], &WallOptions::default()).is_err());
    let empty = map_of(StrategyLevel::flat(grid(4, 4, |_, _| false)));
    assert_eq!(empty.path([1.0; 2], [2.0; 2], Mover::default(), &mut Scout::default()), Ok(None));
}
