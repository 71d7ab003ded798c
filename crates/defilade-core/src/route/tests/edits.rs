//! An edited world against one made anew.

use super::*;

pub(crate) fn assert_same(edited: &RouteMap, new: &RouteMap) {
    assert!(edited.free == new.free && edited.walkable == new.walkable);
    assert!(edited.moves == new.moves && edited.costs == new.costs);
    assert!(edited.lanes == new.lanes);
    assert!(edited.tiles == new.tiles);
    assert!(edited.pyramid == new.pyramid);
    assert!(
        edited.links == new.links && edited.bridges == new.bridges && edited.placed == new.placed
    );
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn edits_equal_a_rebuild(
        twin in cases_up_to(200, 140),
        edits in prop::collection::vec((any::<Index>(), -12..12_i32, -12..12_i32, 0..7), 1..12),
    ) {
        let size = twin.free.size();
        let mut options = twin.options;
        let mut world = Repaired::new(twin.terrain, std::slice::from_ref(&options));
        for (place, dx, dy, kind) in edits {
            let first = size.cell(place.index(size.cell_count()));
            let last = cell((first.x + dx).clamp(0, size.width() as i32 - 1), (first.y + dy).clamp(0, size.height() as i32 - 1));
            match kind {
                0 | 1 => world.block([first, last]),
                2 | 3 => world.free([first, last]),
                4 => world.edit([first, last], |at, tile| Tile { walkable: (at.x + at.y * dx) % 3 > 0, ..tile }),
                5 => world.edit([first, last], |_, tile| Tile { cost: if dx < 0 { 0.3 } else { 1.0 }, ..tile }),
                _ => {
                    options.links.truncate(options.links.len() / 2);
                    options.links.push(Link::one_way(first, last, 2.0));
                    world.maps[0].set_links(&options.links).unwrap();
                }
            }
            prop_assert!(world.clearance == world.terrain.clearance(Space::Move).unwrap());
            assert_same(&world.maps[0], &RouteMap::new(&world.terrain, &options).unwrap());
        }
    }
}

#[test]
fn each_of_10_000_edits_in_a_row_equals_a_rebuild_or_says_that_it_is_stale() {
    let mut below = dice();
    let units = [Unit::default(), Unit::disc(1.4).unwrap()];
    let options = units.map(|unit| RouteOptions { unit, ..RouteOptions::default() });
    let mut world = Repaired::new(Terrain::new(Size::new(140, 70).unwrap()), &options);
    let rules = crate::SightOptions::default();
    let mut views = [crate::View::new(), crate::View::new()];

    for number in 0..10_000 {
        // The first half has no costs, which an index needs.
        let is_built = number % 100 == 0 && number < 5000;
        if is_built {
            world.maps[0].build_index().unwrap();
            world.maps[0].prefer_index();
        }
        let first = cell(below(140), below(70));
        let before = world.terrain.walkable().clone();
        let last = cell((first.x + below(12)).min(139), (first.y + below(12)).min(69));
        let hill = Tile {
            ground_height: 1.5,
            cost: if number < 5000 { 1.0 } else { 2.5 },
            ..Tile::GROUND
        };
        let tiles = [Tile::BUILDING, Tile::RAVINE, Tile::LOW_WALL, Tile::BUSH, hill];
        let tile = tiles.get(below(12) as usize).copied().unwrap_or(Tile::GROUND);
        world.edit([first, last], |_, _| tile);

        let terrain = &world.terrain;
        assert!(world.clearance == terrain.clearance(Space::Move).unwrap(), "edit {number}");
        assert_same(
            &world.maps[number % 2],
            &RouteMap::new(terrain, &options[number % 2]).unwrap(),
        );
        if is_built && *terrain.walkable() != before {
            assert!(world.maps[0].index().is_err());
        }
        if let Some(eye) = terrain.walkable().nearest(first).filter(|_| number % 10 == 0) {
            let sights = [&world.sight, &crate::Sight::new(terrain, &rules).unwrap()];
            sights
                .iter()
                .zip(&mut views)
                .for_each(|(sight, view)| sight.view(eye, &Default::default(), view).unwrap());
            assert!(views[0].as_grid() == views[1].as_grid(), "edit {number}");
        }
    }
}

#[test]
fn clearance_is_repaired_across_a_wide_plain() {
    let mut world = Repaired::new(Terrain::new(Size::new(700, 650).unwrap()), &[]);
    let blocks = [
        [cell(300, 300), cell(307, 307)],
        [cell(20, 600), cell(20, 600)],
        [cell(340, 0), cell(341, 400)],
    ];
    for step in 0..6 {
        if step < 3 {
            world.block(blocks[step])
        } else {
            world.free(blocks[(step + 2) % 3])
        }
        assert!(world.clearance == world.terrain.clearance(Space::Move).unwrap(), "{step}");
    }
}

#[test]
fn a_search_in_slices_starts_over_after_an_edit() {
    let mut world =
        Repaired::new(Terrain::new(Size::new(30, 3).unwrap()), &[RouteOptions::default()]);
    let mut search = Search::new();
    let mut path = Path::new();
    search.begin(&world.maps[0], cell(0, 0), &[cell(29, 0)], &PathOptions::default()).unwrap();
    assert_eq!(search.advance(&world.maps[0], 20, &mut path), Ok(None));
    world.edit([cell(9, 0); 2], |_, _| Tile::BUSH);
    assert_eq!(search.clone().advance(&world.maps[0], 20, &mut path), Ok(Some(Outcome::Found)));
    world.block([cell(5, 0), cell(5, 1)]);
    assert_eq!(search.advance(&world.maps[0], 999, &mut path), Ok(Some(Outcome::Found)));
    assert!(path.points().contains(&cell(5, 2)));
}
