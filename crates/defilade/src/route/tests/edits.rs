//! An edited world against one made anew.

use super::*;

fn assert_same(edited: &RouteMap, new: &RouteMap) {
    assert!(edited.free == new.free && edited.walkable == new.walkable);
    assert!(edited.moves == new.moves && edited.costs == new.costs);
    assert!(edited.lanes == new.lanes);
    assert!(edited.tiles == new.tiles);
    assert!(edited.pyramid == new.pyramid);
    assert!(edited.links == new.links && edited.bridges == new.bridges);
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn edits_equal_a_rebuild(
        twin in cases_up_to(200, 140),
        edits in prop::collection::vec((any::<Index>(), -12..12_i32, -12..12_i32, 0..7), 1..12),
    ) {
        let (mut world, size, mut options) = (World::new(twin.terrain.clone()), twin.free.size(), twin.options);
        let id = world.add_routes(&options).unwrap();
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
                    world.set_links(id, &options.links)
                }
            }.unwrap();
            prop_assert!(*world.clearance() == world.terrain().clearance(Space::Move).unwrap());
            assert_same(world.routes(id), &RouteMap::new(world.terrain(), &options).unwrap());
        }
    }
}

#[test]
fn each_of_10_000_edits_in_a_row_equals_a_rebuild_or_says_that_it_is_stale() {
    let (mut world, mut below) = (World::new(Terrain::new(Size::new(140, 70).unwrap())), dice());
    let units = [Unit::default(), Unit::disc(1.4).unwrap()];
    let options = units.map(|unit| RouteOptions { unit, ..RouteOptions::default() });
    let ids = options.each_ref().map(|own| world.add_routes(own).unwrap());
    let (rules, mut views) =
        (crate::SightOptions::default(), [crate::View::new(), crate::View::new()]);
    world.build_sight(&rules).unwrap();
    for number in 0..10_000 {
        // The first half has no costs, which an index needs.
        let is_built = number % 100 == 0 && number < 5000;
        if is_built {
            world.build_index(ids[0]).unwrap();
            world.build_partition(&Default::default()).unwrap();
            world
                .build_exposure(&crate::ExposureOptions { range: 2.0, ..Default::default() })
                .unwrap();
        }
        let (first, before) = (cell(below(140), below(70)), world.terrain().walkable().clone());
        let last = cell((first.x + below(12)).min(139), (first.y + below(12)).min(69));
        let hill = Tile {
            ground_height: 1.5,
            cost: if number < 5000 { 1.0 } else { 2.5 },
            ..Tile::GROUND
        };
        let tiles = [Tile::BUILDING, Tile::RAVINE, Tile::LOW_WALL, Tile::BUSH, hill];
        let tile = tiles.get(below(12) as usize).copied().unwrap_or(Tile::GROUND);
        world.edit([first, last], |_, _| tile).unwrap();

        let terrain = world.terrain();
        assert!(*world.clearance() == terrain.clearance(Space::Move).unwrap(), "edit {number}");
        assert_same(
            world.routes(ids[number % 2]),
            &RouteMap::new(terrain, &options[number % 2]).unwrap(),
        );
        if is_built && *terrain.walkable() != before {
            assert!(
                world.partition().is_err()
                    && world.exposure().is_err()
                    && world.routes(ids[0]).index().is_err()
            );
        }
        if let Some(eye) = terrain.walkable().nearest(first).filter(|_| number % 10 == 0) {
            let sights = [world.sight().unwrap(), &crate::Sight::new(terrain, &rules).unwrap()];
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
    let mut world = World::new(Terrain::new(Size::new(700, 650).unwrap()));
    let blocks = [
        [cell(300, 300), cell(307, 307)],
        [cell(20, 600), cell(20, 600)],
        [cell(340, 0), cell(341, 400)],
    ];
    for step in 0..6 {
        if step < 3 { world.block(blocks[step]) } else { world.free(blocks[(step + 2) % 3]) }
            .unwrap();
        assert!(*world.clearance() == world.terrain().clearance(Space::Move).unwrap(), "{step}");
    }
}

#[test]
fn what_is_not_repaired_says_that_it_is_stale() {
    let mut world =
        World::new(level(".....#..... ........... .....#..... .....#..... ..........."));
    let (id, door) = (world.add_routes(&RouteOptions::default()).unwrap(), [cell(5, 1); 2]);
    world.build_sight(&SightOptions::default()).unwrap();
    let build = |world: &mut World| {
        world.build_index(id).unwrap();
        world.build_partition(&PartitionOptions::default()).unwrap();
        world.build_exposure(&ExposureOptions::default()).unwrap();
    };
    let fresh = |world: &World| {
        [world.routes(id).index().is_ok(), world.partition().is_ok(), world.exposure().is_ok()]
    };
    let distance = |world: &World| {
        PathFinder::new().distance(world.routes(id), cell(0, 1), cell(10, 1)).unwrap().unwrap()
    };
    assert_eq!(fresh(&world), [false; 3]);
    build(&mut world);
    world.free(door).unwrap();
    assert_eq!((fresh(&world), distance(&world)), ([true; 3], 10.0));

    world.block(door).unwrap();
    assert_eq!((fresh(&world), distance(&world)), ([false; 3], 4.0 + 6.0 * 2_f64.sqrt()));
    assert!(matches!(world.routes(id).method_for(&by(Method::Index), 1), Err(Error::Stale { .. })));
    assert!(!world.sight().unwrap().sees(cell(0, 1), cell(10, 1)).unwrap());
    let closed = RouteIndex::new(world.routes(id)).unwrap();
    world.free(door).unwrap();
    assert_eq!(fresh(&world), [true, false, false]);
    assert!(world.set_index(id, closed).is_err());

    build(&mut world);
    world.edit(door, |_, _| Tile::BUSH).unwrap();
    assert_eq!(fresh(&world), [true, true, false]);
    let before = world.terrain().clone();
    for bad in [Tile { cost: -1.0, ..Tile::GROUND }, Tile { ground_height: 1e9, ..Tile::GROUND }] {
        assert!(
            world
                .edit([cell(0, 0), cell(3, 0)], |at, _| if at.x < 3 { Tile::BUILDING } else { bad })
                .is_err()
        );
    }
    assert!(world.block([cell(0, 0), cell(11, 0)]).is_err() && *world.terrain() == before);
}

#[test]
fn a_search_in_slices_starts_over_after_an_edit() {
    let mut world = World::new(Terrain::new(Size::new(30, 3).unwrap()));
    let id = world.add_routes(&RouteOptions::default()).unwrap();
    let (mut search, mut path) = (Search::new(), Path::new());
    search.begin(world.routes(id), cell(0, 0), &[cell(29, 0)], &PathOptions::default()).unwrap();
    assert_eq!(search.advance(world.routes(id), 20, &mut path), Ok(None));
    world.edit([cell(9, 0); 2], |_, _| Tile::BUSH).unwrap();
    assert_eq!(search.clone().advance(world.routes(id), 20, &mut path), Ok(Some(Outcome::Found)));
    world.block([cell(5, 0), cell(5, 1)]).unwrap();
    assert_eq!(search.advance(world.routes(id), 999, &mut path), Ok(Some(Outcome::Found)));
    assert!(path.points().contains(&cell(5, 2)));
}
