use super::*;
use crate::{
    BitGrid, Link, MoveRule, PartitionMethod, PartitionOptions, Tile,
    route::{Flood, Moves},
    testing::*,
};
use proptest::prelude::*;

fn analyse(free: &BitGrid, options: &TrafficOptions) -> Result<(Partition, Traffic)> {
    let clearance = clearance(free);
    let partition = Partition::new(&clearance, &PartitionOptions::default())?;
    let traffic = Traffic::new(&clearance, &partition, options)?;
    Ok((partition, traffic))
}

fn between(points: &[Cell]) -> TrafficOptions {
    TrafficOptions { points: points.to_vec(), ..TrafficOptions::default() }
}

/// Rooms of 20 × 20, with a door of 6 cells at the top and one of 2 at the bottom.
fn two_rooms() -> BitGrid {
    grid(41, 20, |x, y| x != 20 || (2..8).contains(&y) || (16..18).contains(&y))
}

#[test]
fn a_route_counts_wherever_it_crosses_a_frontier() {
    let (partition, traffic) =
        analyse(&two_rooms(), &between(&[cell(18, 0), cell(22, 0)])).unwrap();
    let [wide, narrow] = partition.chokes() else { panic!("{:?}", partition.chokes()) };
    assert_eq!((traffic.at(cell(20, 2)), traffic.at(wide.cell())), (1.0, 0.0));
    assert_eq!((traffic.through(wide.id()), traffic.through(narrow.id())), (1.0, 0.0));
}

#[test]
fn named_points_give_one_route_for_each_pair_that_has_one() {
    let free = grid(9, 1, |x, _| x != 6);
    let (_, traffic) = analyse(&free, &between(&[0, 2, 4, 8].map(|x| cell(x, 0)))).unwrap();
    assert_eq!(traffic.route_count(), 3);
    assert_eq!(traffic.cell_counts().values(), [2, 2, 3, 2, 2, 0, 0, 0, 0]);
}

#[test]
fn half_of_sampled_routes_pass_between_two_equal_rooms() {
    let options = TrafficOptions { sources: 300, ..TrafficOptions::default() };
    let (partition, traffic) = analyse(&two_rooms(), &options).unwrap();
    let crossing: f32 = partition.chokes().iter().map(|choke| traffic.through(choke.id())).sum();
    assert!((crossing - 0.5).abs() < 0.03, "{crossing}");
}

#[test]
fn the_seed_chooses_the_routes() {
    let with_seed =
        |seed| analyse(&two_rooms(), &TrafficOptions { seed, ..Default::default() }).unwrap().1;
    assert_eq!(with_seed(7), with_seed(7));
    assert_ne!(with_seed(7), with_seed(8));
}

#[test]
fn a_point_in_a_wall_names_the_nearest_free_cell() {
    let error = analyse(&two_rooms(), &between(&[cell(0, 0), cell(20, 12)])).unwrap_err();
    assert_eq!(error.to_string(), "20,12 is blocked; the nearest free cell is 19,12");
    assert!(analyse(&two_rooms(), &between(&[cell(0, 0)])).is_err());
}

#[test]
fn routes_avoid_costly_ground_and_take_links() {
    let mut terrain = Terrain::from_walkable(two_rooms());
    let (partition, _) = analyse(&two_rooms(), &TrafficOptions::default()).unwrap();
    let through = |terrain: &Terrain, options: &TrafficOptions| {
        let traffic = Traffic::on_terrain(terrain, &partition, options, &|_, _| ()).unwrap();
        assert_eq!(traffic.route_count(), 1);
        traffic.choke_counts().to_vec()
    };
    let plain = between(&[cell(18, 4), cell(22, 4)]);
    assert_eq!(through(&terrain, &plain), [1, 0]);

    let links = vec![Link::two_way(cell(18, 4), cell(22, 4), 1.0)];
    assert_eq!(through(&terrain, &TrafficOptions { links, ..plain.clone() }), [0, 0]);

    let mire = Layer::from_fn(terrain.size(), |at| if at.x == 20 && at.y < 9 { 99.0 } else { 0.0 });
    let costs = Some(CostLayer::new(&mire, 1.0).unwrap());
    assert_eq!(through(&terrain, &TrafficOptions { costs, ..plain.clone() }), [0, 1]);

    for y in 2..8 {
        terrain.set_tile(cell(20, y), Tile { cost: 99.0, ..Tile::GROUND }).unwrap();
    }
    assert_eq!(through(&terrain, &plain), [0, 1]);
}

#[test]
fn sampled_routes_cross_a_link_between_sealed_rooms() {
    let free = grid(41, 20, |x, _| x != 20);
    let (partition, _) = analyse(&free, &TrafficOptions::default()).unwrap();
    let links = vec![Link::two_way(cell(19, 0), cell(21, 0), 2.0)];
    let options = TrafficOptions { links, sources: 300, ..TrafficOptions::default() };
    let terrain = Terrain::from_walkable(free);
    let traffic = Traffic::on_terrain(&terrain, &partition, &options, &|_, _| ()).unwrap();
    assert!((traffic.at(cell(19, 0)) - 0.5).abs() < 0.04);
}

proptest! {
    #![proptest_config(cases(30))]

    #[test]
    fn a_certain_verdict_on_a_choke_is_that_of_all_pairs(free in random_level(26, 18), limit in 0.05..0.5_f64) {
        let options = TrafficOptions::default();
        let (partition, _) = analyse(&free, &options).unwrap();
        let moves = Moves::new(&free, partition.storeys(), MoveRule::Eight);
        let crossings = crossings::Crossings::new(&partition);
        let mut exact = vec![0.0; partition.chokes().len()];
        let mut flood = Flood::default();
        let mut crossed = Vec::new();
        for source in free.cells() {
            flood.restart(&moves, &[source]);
            let routes = Vec::from_iter(free.cells().filter_map(|goal| flood.route_from(&moves, goal).map(Vec::from_iter)));
            for route in &routes {
                crossings.along(route, &mut crossed);
                for choke in &crossed {
                    exact[choke.index()] += 1.0 / (routes.len() * free.count()) as f64;
                }
            }
        }
        let shares = shares_over(limit, (&Terrain::from_walkable(free.clone()), &free), &partition, &options).unwrap();
        for choke in partition.chokes() {
            let exact = exact[choke.id().index()];
            match shares.iter().find(|share| share.choke == choke.id()) {
                Some(share) => prop_assert!((share.estimate - exact).abs() <= share.margin && share.least <= exact + 1e-9),
                None => prop_assert!(exact <= limit),
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn counts_equal_those_of_the_routes_taken_one_by_one(free in random_level(60, 50), seed: u64, plain: bool) {
        let clearance = clearance(&free);
        let method = if plain { PartitionMethod::Plain } else { PartitionMethod::Refined };
        let partition = Partition::new(&clearance, &PartitionOptions { method, ..Default::default() }).unwrap();
        let options = TrafficOptions { sources: 4, destinations: 5, seed, ..Default::default() };
        let traffic = Traffic::new(&clearance, &partition, &options).unwrap();
        // No sample is lost to a destination that cannot be reached.
        prop_assert_eq!(traffic.route_count(), if free.count() == 0 { 0 } else { 20 });

        let moves = Moves::new(&free, partition.storeys(), MoveRule::Eight);
        let site = site::Site::new(None, (&free, 1.0), partition.storeys(), &options).unwrap();
        let trips = trips::plan(&site);
        let mut routes: Vec<Vec<Cell>> = Vec::new();
        for (source, destinations) in (0..trips.len()).filter_map(|number| trips.get(number)) {
            for &destination in destinations.iter() {
                let mut flood = Flood::default();
                flood.restart(&moves, &[source]);
                routes.push(flood.route_from(&moves, destination).unwrap().collect());
            }
        }
        let over = |cell| routes.iter().filter(|route| route.contains(&cell)).count() as u32;
        prop_assert_eq!(traffic.cell_counts(), &Layer::from_fn(free.size(), over));

        for choke in partition.chokes() {
            let count = traffic.choke_counts()[choke.id().index()] as usize;
            let touches = |step: &[Cell]| {
                [step[0], step[1], cell(step[1].x, step[0].y)].iter().any(|c| choke.frontier().contains(c))
            };
            let touching = routes.iter().filter(|route| route.windows(2).any(touches)).count();
            prop_assert!(count <= touching);
            // A route between the parts that a critical choke joins has to cross it.
            let parts = flood_fill(&free, |a, b| {
                let mut pair = [a, b].map(|cell| partition.region_at(cell).unwrap());
                pair.sort();
                share_side(a, b) && !choke.region_pairs().any(|joined| joined == pair)
            });
            let forced = routes.iter().filter(|route| parts[route[0]] != parts[route[route.len() - 1]]);
            prop_assert!(!choke.is_critical() || count >= forced.count());
        }
    }
}

#[test]
fn the_only_door_is_certain_even_when_its_share_is_just_over_the_limit() {
    // The routes between rooms of 20 and 40 columns are about 4/9 of all.
    let free = grid(61, 21, |x, y| x != 20 || y == 10);
    let options = TrafficOptions::default();
    let (partition, _) = analyse(&free, &options).unwrap();
    let shares =
        shares_over(0.444, (&Terrain::from_walkable(free.clone()), &free), &partition, &options)
            .unwrap();
    assert_eq!(shares.len(), 1);
    assert!((0.444..0.445).contains(&shares[0].least), "{}", shares[0].least);
}
