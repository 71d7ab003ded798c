use super::*;

fn are_joined(ground: &BitGrid, buildings: &[Rect], [a, b]: [Cell; 2]) -> bool {
    let is_built =
        |at: Cell| buildings.iter().any(|building| building.overlaps(Rect::between(at, at)));
    let groups = flood_fill(
        &BitGrid::from_fn(ground.size(), |at| ground.get(at) && !is_built(at)),
        share_side,
    );
    groups[a] == groups[b]
}

fn assert_buildable(map: &StrategyMap, wall: &Wall, sizes: &[[u16; 2]]) {
    let mut plots = map.buildable();
    assert_eq!(wall.buildings.len(), sizes.len());
    for (building, size) in wall.buildings.iter().zip(sizes) {
        assert_eq!([building.columns().len(), building.rows().len()], size.map(usize::from));
        for at in building.cells() {
            assert!(plots.get(at), "{wall:?}");
            plots.set(at, false);
        }
    }
}

/// Every way to place some of the buildings, one after another.
fn can_seal(
    ground: &BitGrid,
    plots: &BitGrid,
    sizes: &[[u16; 2]],
    built: &mut Vec<Rect>,
    ends: [Cell; 2],
) -> bool {
    let Some((&[width, height], rest)) = sizes.split_first() else {
        return !are_joined(ground, built, ends);
    };
    can_seal(ground, plots, rest, built, ends)
        || plots.cells().any(|first| {
            let building =
                Rect::between(first, first.offset(i32::from(width) - 1, i32::from(height) - 1));
            if !building.cells().all(|at| plots.get(at))
                || built.iter().any(|other| other.overlaps(building))
            {
                return false;
            }
            built.push(building);
            let seals = can_seal(ground, plots, rest, built, ends);
            built.pop();
            seals
        })
}

#[test]
fn a_wall_is_found_exactly_if_trying_every_placing_finds_one() {
    let mut roll = dice();
    let mut outcomes = [0; 2];
    for round in 0..60 {
        // A ragged pass with rocks in it, up a ramp at x = 2 and 3.
        let banks = Vec::from_iter((0..24).map(|_| roll(3)..7 + roll(3)));
        let rocks = Vec::from_iter((0..round % 3).map(|_| cell(5 + roll(6), 2 + roll(5))));
        let ground =
            grid(24, 9, |x, y| banks[x as usize].contains(&y) && !rocks.contains(&cell(x, y)));
        let mut level = StrategyLevel::flat(ground.clone());
        level.heights = Layer::from_fn(ground.size(), |at| (at.x - 1).clamp(0, 3) as f32);
        level.buildable =
            Some(BitGrid::from_fn(ground.size(), |at| (4..11).contains(&at.x) && roll(14) > 0));
        let map = map_of(level);
        let sizes: &[[u16; 2]] =
            [&[[2, 2], [3, 3]][..], &[[2, 2], [2, 2]], &[[3, 2], [1, 1]]][round as usize / 3 % 3];
        let ends = [cell(0, 4), cell(23, 4)];
        let wall = map.wall(WallPlace::RampTop(0), sizes, &WallOptions::default()).unwrap();
        assert_eq!(
            wall.is_some(),
            can_seal(&ground, &map.buildable(), sizes, &mut Vec::new(), ends),
            "round {round}"
        );
        outcomes[usize::from(wall.is_some())] += 1;
        if let Some(wall) = wall {
            assert_buildable(&map, &wall, sizes);
            assert!(!are_joined(&ground, &wall.buildings, ends));
        }
    }
    assert!(outcomes.iter().all(|&count| count >= 10), "{outcomes:?}");
}

#[test]
fn the_wall_of_a_natural_has_both_bases_behind_it_and_one_gap() {
    let map = map_of(ladder());
    let sizes = [[3, 3], [2, 2], [3, 3], [3, 3], [2, 2]];
    for gap in [1, 2] {
        let wall = map
            .wall(WallPlace::Base(1), &sizes, &WallOptions::default().with_gap(gap))
            .unwrap()
            .unwrap();
        assert_buildable(&map, &wall, &sizes);
        let plug = wall.gap.unwrap();
        let closed = [&wall.buildings[..], &[plug]].concat();
        let [main, natural, enemy] = [cell(11, 8), cell(39, 8), cell(128, 21)];
        assert!(
            plug.columns().len() == usize::from(gap)
                && are_joined(map.ground(), &wall.buildings, [natural, enemy])
        );
        assert!(
            !are_joined(map.ground(), &closed, [natural, enemy])
                && are_joined(map.ground(), &closed, [natural, main])
        );
    }
    assert_eq!(map.wall(WallPlace::Base(1), &[[2, 2]; 3], &WallOptions::default()), Ok(None));
}

#[test]
fn fewer_buildings_keep_out_a_larger_unit_and_a_wall_uses_what_stands_there() {
    let mut map = map_of(ladder());
    let ramp = map.starts()[0].ramp.unwrap();
    let wall = |map: &StrategyMap, place, radius| {
        map.wall(place, &[[2, 2]], &WallOptions::default().with_radius(radius)).unwrap()
    };
    assert_eq!(wall(&map, WallPlace::RampTop(ramp), 0.5), None);
    let [top, bottom] = [WallPlace::RampTop(ramp), WallPlace::RampBottom(ramp)]
        .map(|place| wall(&map, place, 0.625).unwrap().buildings[0]);
    assert_eq!([top.first, bottom.first], [cell(22, 21), cell(28, 21)]);

    map.set_blocker(1, Blocker::solid(top.cells())).unwrap();
    let passes = |radius| {
        map.path(
            [5.0, 20.0],
            [40.0, 20.0],
            Mover::default().with_radius(radius),
            &mut Scout::default(),
        )
        .unwrap()
        .is_some()
    };
    assert_eq!([0.5, 0.625].map(passes), [true, false]);

    map.set_blocker(1, block([22, 20], [23, 21])).unwrap();
    assert_eq!(wall(&map, WallPlace::RampTop(ramp), 0.0).unwrap().buildings[0].first, cell(22, 22));
}
