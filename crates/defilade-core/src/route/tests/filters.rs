//! A level with areas, low passages, doors and links, against a plain one that is drawn as the filter leaves it.

use super::*;

const NAMES: [&str; 3] = ["mud", "road", "fire"];

fn marked_levels() -> impl Strategy<Value = (Terrain, RouteOptions)> {
    (random_level(70, 50), units()).prop_perturb(|(free, unit), mut random| {
        let size = free.size();
        let mut below = |count: usize| random.next_u32() as usize % count;
        let mut terrain = Terrain::from_walkable(free.clone());
        let mut filter = Filter::default()
            .with_crouch(below(2) == 0)
            .with_opens_doors(below(2) == 0)
            .with_key(DoorId(below(6) as u32));
        for name in &NAMES[..below(4)] {
            let corners = [(); 2].map(|()| size.cell(below(size.cell_count())));
            let area = NamedArea::new(*name, [0.5, 1.0, 4.0][below(3)]);
            let draw = |_: &Terrain, rect: Rect, cells: &mut Vec<Cell>| {
                cells.extend(rect.cells());
                Ok(())
            };
            terrain.add_areas([(area, Rect::between(corners[0], corners[1]))], draw).unwrap();
            if below(2) == 0 {
                filter = filter.with_area_cost(
                    &name.to_uppercase(),
                    [0.25, 1.0, 9.0, f32::INFINITY][below(4)],
                );
            }
        }
        if below(2) == 0 {
            terrain
                .set_low_cells(
                    BitGrid::from_fn(size, |at| free.get(at) && at.x % 17 < 2 && at.y % 13 < 9),
                    None,
                )
                .unwrap();
        }
        for _ in 0..below(5) {
            let post = size.cell(below(size.cell_count()));
            let posts = [post, post.offset(below(15) as i32 - 7, below(15) as i32 - 7)]
                .map(|at| [f64::from(at.x) + 0.5, f64::from(at.y) + 0.5]);
            if let Ok(door) =
                terrain.add_door("", posts, [0.0, 2.0], |terrain, at| terrain.walkable().get(at))
            {
                terrain.set_door(door, DoorState::ALL[below(3)]).unwrap();
            }
        }
        let links = Vec::from_iter((0..below(8)).map(|_| {
            let [from, to] = [(); 2].map(|()| size.cell(below(size.cell_count())));
            Link::one_way(from, to, below(30) as f32).with_kind(LinkKind::ALL[below(3)])
        }));
        terrain.set_links(links).unwrap();
        let filter =
            filter.with_link_cost(LinkKind::Drop, [0.0, 1.0, 3.0, f32::INFINITY][below(4)]);
        (terrain, RouteOptions::default().with_unit(unit).with_filter(filter))
    })
}

/// The links have the ends that the map gave them.
fn plain_twin(terrain: &Terrain, options: &RouteOptions, map: &RouteMap) -> Twin {
    let filter = &options.filter;
    let mut plain = Terrain::new(terrain.size());
    for at in terrain.size().cells() {
        let tile = terrain.tile(at).unwrap();
        let own =
            terrain.area_at(at).and_then(|area| filter.area_cost(&terrain.areas()[area].name));
        let cost =
            own.unwrap_or(tile.cost) * if terrain.is_low(at) { filter.crouch_cost() } else { 1.0 };
        let is_barred = (0..)
            .zip(terrain.doors())
            .any(|(id, door)| door.cells().contains(&at) && !filter.passes(DoorId(id), door.state));
        let is_open = tile.walkable && cost.is_finite() && !is_barred;
        plain
            .set_tile(at, if is_open { Tile::GROUND.with_cost(cost) } else { Tile::BUILDING })
            .unwrap();
    }
    let links = map
        .links()
        .iter()
        .map(|link| Link { cost: link.cost * filter.link_cost(link.kind), ..*link });
    let links = links.filter(|link| link.cost.is_finite()).collect();
    Twin::new(plain, RouteOptions::default().with_unit(options.unit).with_links(links), None)
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_filter_gives_the_routes_of_the_level_that_it_leaves((terrain, options) in marked_levels(), picks: [Index; 8]) {
        let mut map = RouteMap::new(&terrain, &options).unwrap();
        let _ = map.build_index();
        map.prefer_index();
        let twin = plain_twin(&terrain, &options, &map);
        prop_assert_eq!(map.free_cells(), &twin.free);
        let points = pick(&twin.free, &picks);
        let Some(&start) = points.first() else { return Ok(()) };
        let costs = twin.costs_from(start);
        for &goal in &points {
            for method in [Method::Auto, Method::AStar] {
                let (outcome, path) = route(&map, start, &[goal], &by(method));
                prop_assert_eq!(outcome == Outcome::Found, costs[goal].is_finite());
                prop_assert!(outcome == Outcome::NoPath || is_near(path.cost(), costs[goal]), "{} for {}", path.cost(), costs[goal]);
            }
        }
    }

    #[test]
    fn doors_equal_a_rebuild_and_give_the_index_back((mut terrain, options) in marked_levels(), changes in prop::collection::vec((any::<Index>(), 0..3_usize), 1..8)) {
        let mut map = RouteMap::new(&terrain, &options).unwrap();
        let had_index = map.build_index().is_ok();
        map.prefer_index();
        let first = Vec::from_iter(terrain.doors().iter().map(|door| door.state));
        let changes = changes.into_iter().filter(|_| !first.is_empty()).map(|(door, state)| (door.index(first.len()), DoorState::ALL[state]));
        for (door, state) in changes.chain(first.iter().copied().enumerate()) {
            terrain.set_door(DoorId(door as u32), state).unwrap();
            terrain.doors()[door].corners().for_each(|corners| map.update(&terrain, corners).unwrap());
            assert_same(&map, &RouteMap::new(&terrain, &options).unwrap());
            prop_assert!(map.index().ok().is_none_or(|index| index.suits(&map)));
        }
        prop_assert_eq!(map.index().is_ok(), had_index);
    }
}
