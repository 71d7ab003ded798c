//! The queue, the areas, the pyramid and the stored index against their definitions.

use super::*;
use crate::route::{astar::*, costs::Weights, queue::Queue, tiles::Corridor};

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn the_queue_gives_the_least_key(steps in prop::collection::vec((any::<u64>(), 38..64_u32, 0..3), 0..300), width in 0..24) {
        let mut queue = Queue::default();
        let mut held = Vec::new();
        let mut last = 0;
        [0, 9, 1 << 40].into_iter().for_each(|key| queue.push(key, key, 999));
        queue.clear();
        for (item, (rise, shift, pops)) in (0..).zip(steps) {
            let key = last + (rise >> shift);
            queue.push(key >> width, key, item);
            held.push((key, item));
            for _ in 0..if item % 60 < 30 { pops / 2 } else { 2 * pops } {
                let least = held.iter().map(|entry| entry.0).min();
                let popped = queue.pop();
                let place = popped.map(|item| held.iter().position(|entry| entry.1 == item).unwrap());
                prop_assert_eq!(place.map(|place| held.swap_remove(place).0), least);
                last = least.unwrap_or(last);
            }
        }
    }

    #[test]
    fn areas_components_and_coarse_maps_follow_their_definitions(
        free in random_level(200, 140), moves in prop::sample::select(RULES.to_vec()), place in (-300..300, -300..300),
    ) {
        let twin = Twin::new(Terrain::from_walkable(free.clone()), RouteOptions { moves, ..RouteOptions::default() }, None);
        let map = RouteMap::new(&twin.terrain, &twin.options).unwrap();
        let tile = |cell: Cell| (cell.y / 64, cell.x / 64);
        let components = flood_fill(&free, |a, b| twin.step(a, b).is_some());
        let patches = flood_fill(&free, |a, b| twin.step(a, b).is_some() && tile(a) == tile(b));
        let areas = Vec::from_iter(map.areas());
        prop_assert_eq!(areas.len() as u32, patches.min_max().1);
        let mut counts = vec![0; areas.len()];
        let mut neighbours = vec![Vec::new(); areas.len()];
        let mut numbers = std::collections::BTreeSet::new();
        for cell in free.cells() {
            let area = map.area_at(cell).unwrap();
            prop_assert_eq!(patches[cell], patches[areas[area].point]);
            counts[area] += 1;
            numbers.insert((map.component(cell).unwrap(), components[cell]));
            let onward = ring(cell).filter(|&next| tile(next) > tile(cell) && twin.step(cell, next).is_some());
            // A diagonal across a tile's corner can go round it, unless it squeezes.
            let onward = onward.filter(|&next| moves == MoveRule::Squeeze || share_side(cell, next));
            neighbours[area].extend(onward.map(|next| map.area_at(next).unwrap()));
        }
        prop_assert_eq!(numbers.len() as u32, components.min_max().1);
        prop_assert!(numbers.iter().map(|pair| pair.0).eq(0..numbers.len() as u32));
        for ((area, count), mut neighbours) in areas.into_iter().zip(counts).zip(neighbours) {
            neighbours.sort_unstable();
            neighbours.dedup();
            prop_assert_eq!((area.cell_count, area.neighbours), (count, neighbours));
        }

        let levels = Vec::from_iter((0..).map_while(|n| map.coarse_cells(n)));
        prop_assert_eq!(levels[levels.len() - 1].size().cell_count(), 1);
        for pair in levels.windows(2) {
            let four = |at: Cell| [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| cell(2 * at.x + dx, 2 * at.y + dy));
            prop_assert_eq!(pair[1], &BitGrid::from_fn(pair[1].size(), |at| four(at).iter().all(|&fine| pair[0].get(fine))));
        }
        let place = cell(place.0, place.1);
        prop_assert_eq!(map.snap(place).map(|cell| free.get(cell)), (free.count() > 0).then_some(true));
    }

    #[test]
    fn an_index_comes_back_from_its_parts(free in random_level(60, 60)) {
        let map = map_of(&Terrain::from_walkable(free.clone()));
        let index = map.index().unwrap();
        prop_assert!(RouteIndex::from_parts(free, map.storeys(), &index.to_parts()).unwrap() == *index);
    }
}

#[test]
fn a_search_in_a_corridor_turns_its_inner_corners() {
    let twin = Twin::new(Terrain::new(Size::new(192, 128).unwrap()), RouteOptions::default(), None);
    let map = twin.map();
    let mut corridor = Corridor::default();
    let mut path = Path::new();
    corridor.tiles = Some(grid(3, 2, |x, y| x != 1 || y == 1));
    let start = cell(60, 3);
    let goal = cell(131, 5);
    let mut frontier = Frontier::default();
    let mut quest =
        Quest::towards(&map, Weights::new(&map, None).unwrap(), Guide::new(&map, &[goal], 1.0));
    quest.bounds = Bounds::Corridor(&corridor);
    frontier.restart(&map).unwrap();
    frontier.add_target(&map, goal);
    frontier.add_source(&quest, start, 0.0);
    assert!(matches!(frontier.advance(&quest, usize::MAX), Halt::Reached(_)));
    frontier.trace(&quest, goal, &mut path);
    let best = twin.spread(&[(start, 0.0)], false, |cell| corridor.contains(cell));
    assert!(is_near(path.length(), best[goal]));
}
