use super::*;
use crate::Error;

#[test]
fn a_corner_blocks_with_one_wall_by_the_strict_rule_and_with_two_by_the_loose() {
    for (drawing, expected) in
        [(".. ..", [true, true]), (".# ..", [false, true]), (".# #.", [false, false])]
    {
        let sees = CORNER_RULES.map(|corners| {
            let sight =
                Sight::new(&level(drawing), &SightOptions { corners, ..Default::default() });
            sight.unwrap().sees(cell(0, 0), cell(1, 1)).unwrap()
        });
        assert_eq!(sees, expected, "{drawing}");
    }
}

#[test]
fn a_unit_at_the_edge_of_a_bush_sees_out_but_not_through_it() {
    let terrain = level(r#".."".."#);
    let seen =
        |sight: &Sight| Vec::from_iter((0..6).map(|x| sight.sees(cell(2, 0), cell(x, 0)).unwrap()));
    assert_eq!(seen(&sight(&terrain)), [true, true, true, true, false, false]);
    let options = SightOptions { ignore_bushes: true, ..Default::default() };
    assert_eq!(seen(&Sight::new(&terrain, &options).unwrap()), [true; 6]);
}

#[test]
fn a_low_wall_hides_a_crouching_unit_and_not_a_standing_one() {
    let sight = sight(&level("........=."));
    assert!(sight.sees(cell(0, 0), cell(9, 0)).unwrap());
    assert!(!sight.sees(cell(0, 0), Eye::crouching(cell(9, 0))).unwrap());
    // Far behind the wall, a standing observer looks down over it.
    assert!(sight.sees(cell(9, 0), Eye::crouching(cell(0, 0))).unwrap());
}

#[test]
fn a_ridge_hides_the_valley_behind_it_and_not_the_hill_beyond() {
    let heights = [0.0, 2.0, 5.0, 2.0, 0.0, 0.0, 8.0, 20.0];
    let sight = sight(&with_ground(level("........"), |cell| heights[cell.x as usize]));
    let view = view_of(&sight, cell(0, 0), &ViewOptions::default());
    assert_eq!(drawn(view.as_grid()), "ooo....o");
    assert_eq!(drawn(&sight.defilade(&view).unwrap()), "...oooo.");
}

#[test]
fn a_tower_sees_over_a_low_building_but_not_the_ground_at_its_foot() {
    let mut terrain = level("............");
    terrain.set_tile(cell(5, 0), Tile { blocker_height: 4.0, ..Tile::BUILDING }).unwrap();
    let from = |height| {
        let eye = Eye::new(cell(0, 0), height).unwrap();
        drawn(view_of(&sight(&terrain), eye, &ViewOptions::default()).as_grid())
    };
    assert_eq!(from(1.7), "ooooo.......");
    assert_eq!(from(10.0), "ooooo...oooo");
}

#[test]
fn by_the_cliff_rule_high_ground_sees_down_and_low_ground_not_up() {
    let terrain =
        with_ground(level("........."), |cell| if (3..6).contains(&cell.x) { 4.0 } else { 0.0 });
    let options =
        SightOptions { heights: HeightRule::Cliffs { height: 2.0 }, ..Default::default() };
    let sight = Sight::new(&terrain, &options).unwrap();
    let from = |x| drawn(view_of(&sight, cell(x, 0), &ViewOptions::default()).as_grid());
    assert_eq!((from(0).as_str(), from(5).as_str()), ("ooo......", "ooooooooo"));
}

#[test]
fn the_longest_lines_tell_a_corner_from_a_near_miss() {
    let last = Size::MAX_SIDE as i32 - 1;
    for corners in CORNER_RULES {
        let options = SightOptions { corners, ..Default::default() };
        let free = grid(Size::MAX_SIDE, 66, |x, y| {
            (x, y) != (last / 2, 33) && (x, y) != (last / 2 + 1, 0)
        });
        let twin = Twin { terrain: Terrain::from_walkable(free), options };
        let sight = twin.sight();
        let view = view_of(&sight, cell(0, 0), &ViewOptions::default());
        for target in (last - 2..=last).flat_map(|x| [cell(x, 1), cell(x, 65)]) {
            let expected = twin.sees(cell(0, 0).into(), target.into());
            assert_eq!(
                [sight.sees(cell(0, 0), target).unwrap(), view.contains(target)],
                [expected; 2]
            );
        }
        assert_eq!(view.contains(cell(last, 65)), corners == CornerRule::Loose);
    }
}

#[test]
fn a_bad_end_or_height_is_an_error() {
    let sight = sight(&level(".#= ..."));
    assert!(matches!(sight.sees(cell(-1, 0), cell(0, 0)), Err(Error::Outside { .. })));
    assert!(matches!(sight.sees(cell(0, 0), cell(i32::MAX, i32::MIN)), Err(Error::Outside { .. })));
    let in_wall = sight.sees(cell(1, 0), cell(0, 0)).unwrap_err();
    assert_eq!(in_wall.to_string(), "1,0 is blocked; the nearest free cell is 0,0");
    assert!(sight.sees(cell(2, 0), cell(2, 1)).unwrap());
    assert!(sight.sees(Eye::crouching(cell(2, 0)), cell(2, 1)).is_err());
    for height in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(Eye::new(cell(0, 0), height).is_err());
        let options = SightOptions { heights: HeightRule::Cliffs { height }, ..Default::default() };
        assert!(Sight::new(&level("."), &options).is_err());
    }
    assert!(Sight::new(&with_ground(level("."), |_| 1e9), &SightOptions::default()).is_err());
}

#[test]
fn a_batch_gives_each_answer_or_none() {
    let sight = sight(&level(".#. ... ..."));
    let cells = Vec::from_iter(sight.walkable.cells());
    let pairs = Vec::from_iter((0..20_000).map(|number| [cells[number % 8], cells[number % 7]]));
    let mut answers = vec![false; pairs.len()];
    sight.sees_each(&pairs, &mut answers).unwrap();
    assert!(pairs.iter().zip(&answers).all(|(&[a, b], &answer)| sight.sees(a, b) == Ok(answer)));

    let mut answers = [false; 2];
    assert!(sight.sees_each(&pairs[..3], &mut answers).is_err());
    assert!(sight.sees_each(&[pairs[0], [cell(1, 0); 2]], &mut answers).is_err());
    assert_eq!(answers, [false; 2]);
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn a_line_is_as_defined_and_the_same_both_ways(
        twin in prop_oneof![random_world(14, 14), random_world(150, 40), random_world(40, 150)],
        pairs in prop::collection::vec([(place(), eye_height()), (place(), eye_height())], 100),
    ) {
        let sight = twin.sight();
        for ends in pairs {
            let [a, b] = ends.map(|(place, height)| Eye::new(cell_at(sight.size(), place), height).unwrap());
            prop_assert_eq!(sight.sees(a, b).ok(), (!twin.is_in_wall(a)).then(|| twin.sees(a, b)), "{:?} {:?}", a, b);
            if twin.options.heights == HeightRule::Columns {
                prop_assert_eq!(sight.is_in_line(a, b), sight.is_in_line(b, a));
            }
        }
    }

    #[test]
    fn on_level_ground_with_full_walls_heights_change_nothing(
        free in random_level(24, 24), from in place(), heights in [eye_height(), eye_height()],
    ) {
        let terrain = Terrain::from_walkable(free);
        let flat = sight(&terrain);
        let from = cell_at(terrain.size(), from);
        let relief = Relief::new(&terrain, &SightOptions::default()).unwrap();
        for to in terrain.size().cells() {
            let over = relief.passes_over((from, millimetres(heights[0])), (to, millimetres(heights[1])), CornerRule::Strict);
            prop_assert_eq!(over, flat.is_in_line(from.into(), to.into()));
        }
    }

    #[test]
    fn an_updated_sight_answers_as_a_new_one(
        mut twin in random_world(70, 24),
        edits in prop::collection::vec(([place(), place()], 0..7_usize), 1..4),
        (from, height) in (place(), eye_height()),
    ) {
        let mut updated = twin.sight();
        let size = twin.terrain.size();
        let hill = Tile { ground_height: 1.0, ..Tile::GROUND };
        let fence = Tile { blocker_height: 1.5, ..Tile::LOW_WALL };
        for (corners, kind) in edits {
            let [a, b] = corners.map(|place| cell_at(size, place));
            let tile = [Tile::GROUND, Tile::GROUND, Tile::BUILDING, Tile::BUSH, Tile::RAVINE, hill, fence][kind];
            for cell in [a, b, cell(a.x, b.y)] {
                twin.terrain.set_tile(cell, tile).unwrap();
            }
            updated.update(&twin.terrain, [a, b]).unwrap();
        }
        let new = twin.sight();
        let eye = Eye::new(cell_at(size, from), height).unwrap();
        for cell in size.cells() {
            prop_assert_eq!(updated.sees(eye, eye.moved_to(cell)), new.sees(eye, eye.moved_to(cell)));
        }
        if !twin.is_in_wall(eye) {
            let options = ViewOptions { target_height: height, ..ViewOptions::default() };
            let views = [&updated, &new].map(|sight| view_of(sight, eye, &options));
            prop_assert_eq!(views[0].as_grid(), views[1].as_grid());
        }
        prop_assert!(updated.cover_layer(&CoverOptions::default()) == new.cover_layer(&CoverOptions::default()));
    }
}
