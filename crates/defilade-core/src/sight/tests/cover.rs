use super::*;

#[test]
fn a_cell_has_the_cover_of_what_is_beside_it() {
    let sight = sight(&level(".#.. ~..= ...."));
    let ring = |x, y, reach| {
        let ring = sight.cover(cell(x, y), &CoverOptions { reach, ..Default::default() }).unwrap();
        (Direction::ALL.map(|direction| ring.towards(direction) as u8), ring.best())
    };
    assert_eq!(ring(1, 1, 1.0), ([0, 0, 0, 0, 0, 2, 2, 2], Cover::Full));
    assert_eq!(ring(1, 1, 2.0), ([1, 0, 0, 0, 0, 2, 2, 2], Cover::Full));
    assert_eq!(ring(3, 2, 1.0), ([0, 0, 0, 0, 0, 1, 1, 1], Cover::Low));
    assert_eq!(ring(0, 2, 1.0), ([0; 8], Cover::None));
    assert_eq!(ring(0, 1, 1.0), ([0; 8], Cover::None));
    assert!(sight.cover(cell(4, 0), &CoverOptions::default()).is_err());
    assert!(sight.cover_layer(&CoverOptions { reach: -1.0, ..Default::default() }).is_err());
}

#[test]
fn a_bank_of_earth_is_cover_from_below_only() {
    let sight = sight(&with_ground(level(".."), |cell| cell.x as f32));
    let best = sight.cover_layer(&CoverOptions::default()).unwrap().map(CoverRing::best);
    assert_eq!(best.values(), [Cover::Low, Cover::None]);
}

#[test]
fn cover_against_threats_is_the_least_against_any() {
    let sight = sight(&level("......=.#.."));
    let against = |threats: &[Cell]| {
        sight.cover_layer_against(threats).unwrap().map(|cover| cover as u8).into_vec()
    };
    assert_eq!(against(&[cell(0, 0)]), [0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 2]);
    assert_eq!(against(&[cell(0, 0), cell(10, 0)]), [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0]);
    assert!(sight.cover_against(cell(0, 0), &[cell(8, 0)]).is_err());
}

#[test]
fn spots_line_a_wall_and_lean_out_at_its_open_end() {
    let spots = sight(&level(".#####== ........")).cover_spots(&CoverOptions::default()).unwrap();
    let facts = spots
        .iter()
        .map(|spot| (spot.cell, spot.facing, spot.cover, spot.lean_left, spot.lean_right));
    assert_eq!(
        Vec::from_iter(facts),
        [
            (cell(0, 0), Direction::East, Cover::Full, false, true),
            (cell(1, 1), Direction::North, Cover::Full, true, false),
            (cell(3, 1), Direction::North, Cover::Full, false, false),
            (cell(5, 1), Direction::North, Cover::Full, false, true),
            (cell(6, 1), Direction::North, Cover::Low, false, false),
        ]
    );
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn cover_in_a_direction_is_what_blocks_a_level_line_that_way(mut twin in random_world(70, 12), reach in 1..4) {
        twin.options.heights = HeightRule::Columns;
        let sight = twin.sight();
        let options = CoverOptions { reach: reach as f32, ..Default::default() };
        let layer = sight.cover_layer(&options).unwrap();
        for cell in sight.size().cells() {
            prop_assert_eq!(Ok(layer[cell]), sight.cover(cell, &options));
        }
        for (cell, direction) in sight.walkable.cells().flat_map(|cell| Direction::ALL.map(|direction| (cell, direction))) {
            let [dx, dy] = direction.step();
            let last = cell.offset(reach * dx, reach * dy);
            let beyond = cell.offset((reach + 1) * dx, (reach + 1) * dy);
            // The corner beyond the last cell is out of reach, so it must not be what blocks.
            let is_fair = sight.size().contains(beyond)
                && [last.offset(dx, 0), last.offset(0, dy)].iter().all(|&side| {
                    dx * dy == 0 || twin.ground(side) + twin.blocker(side) < twin.ground(cell) + 900
                });
            let is_hidden = |height: f32| {
                let level = Eye::new(beyond, height + (twin.ground(cell) - twin.ground(beyond)) as f32 / 1000.0).ok()?;
                Some(!twin.sees(Eye::new(cell, height).unwrap(), level))
            };
            if is_fair && let Some((low, full)) = is_hidden(Eye::CROUCHING).zip(is_hidden(Eye::STANDING)) {
                prop_assert_eq!(layer[cell].towards(direction) as u8, u8::from(low) + u8::from(full));
            }
        }
    }

    #[test]
    fn cover_against_threats_is_the_same_by_cell_and_by_layer(
        twin in random_world(20, 20), threats in prop::collection::vec((place(), eye_height()), 0..4),
    ) {
        let sight = twin.sight();
        let threats = threats.into_iter().map(|(place, height)| Eye::new(cell_at(sight.size(), place), height).unwrap());
        let threats = Vec::from_iter(threats.filter(|&eye| !twin.is_in_wall(eye)));
        let layer = sight.cover_layer_against(&threats).unwrap();
        for cell in sight.size().cells() {
            let hides = |unit| twin.is_walkable(cell) && threats.iter().all(|&threat| !twin.sees(threat, unit));
            let expected = u8::from(hides(Eye::crouching(cell))) + u8::from(hides(Eye::standing(cell)));
            prop_assert_eq!([layer[cell] as u8, sight.cover_against(cell, &threats).unwrap() as u8], [expected; 2]);
        }
    }

    #[test]
    fn spots_have_their_cover_and_every_place_to_lean_is_one(twin in random_world(20, 20), spot_spacing in 0.0_f32..6.0) {
        let sight = twin.sight();
        let spots = sight.cover_spots(&CoverOptions { spot_spacing, ..Default::default() }).unwrap();
        let cover = |cell, facing| twin.is_walkable(cell).then(|| sight.cover_towards(cell, facing, 1));
        for (cell, facing) in sight.size().cells().flat_map(|cell| [0, 2, 4, 6].map(|way| (cell, Direction::ALL[way]))) {
            let [dx, dy] = facing.step();
            let here = cover(cell, facing).unwrap_or_default();
            let leans = [cell.offset(dy, -dx), cell.offset(-dy, dx)].map(|side| cover(side, facing).is_some_and(|there| there < here));
            let found = Vec::from_iter(spots.iter().filter(|spot| (spot.cell, spot.facing) == (cell, facing)));
            match found[..] {
                [] => prop_assert!(leans == [false; 2] && (here == Cover::None || spot_spacing > 1.0)),
                [spot] => prop_assert!(here > Cover::None && (spot.cover, [spot.lean_left, spot.lean_right]) == (here, leans)),
                _ => prop_assert!(false, "{} is listed twice", cell),
            }
        }
    }
}
