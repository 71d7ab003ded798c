//! The ready layers.

use super::*;

fn sight(terrain: &Terrain) -> Sight {
    Sight::new(terrain, &SightOptions::default()).unwrap()
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn a_team_is_the_sum_of_its_members_by_path_distance(free in random_level(90, 30), picks: [prop::sample::Index; 3], cost in prop_oneof![Just(1.0), Just(2.0_f32)]) {
        let cells = Vec::from_iter(free.cells());
        let mut terrain = Terrain::from_walkable(free.clone());
        prop_assume!(!cells.is_empty());
        cells.iter().for_each(|&at| terrain.set_tile(at, Tile { cost, ..Tile::GROUND }).unwrap());
        let members = [0, 1, 2].map(|n| Presence { cell: *picks[n].get(&cells), range: [5.0, 30.0, 99.0][n], strength: n as f32 + 1.0 });
        let map = RouteMap::new(&terrain, &RouteOptions::default()).unwrap();
        let mut layer = Layer::filled(free.size(), 9.0);
        Surveyor::new().team(&map, &members, &mut layer).unwrap();
        let lengths = members.map(|member| distances(&free, member.cell));
        for at in free.size().cells() {
            let strengths = members.iter().zip(&lengths).filter_map(|(member, lengths)| {
                Some(member.strength * (1.0 - lengths[at]? as f32 * 1e-12 * cost / member.range).max(0.0))
            });
            prop_assert!((layer[at] - strengths.sum::<f32>()).abs() < 1e-4, "at {at}");
        }
    }
}

#[test]
fn the_front_is_where_the_balance_turns() {
    let own = row(&[4.0, 3.0, 2.0, 1.0, 0.0, 0.0]);
    let enemy = row(&[0.0, 0.0, 1.0, 2.0, 3.0, 0.0]);
    let mut front = Front::new(own.size());
    front.update(&own, &enemy).unwrap();
    assert_eq!(front.balance().values(), [4.0, 3.0, 1.0, -1.0, -3.0, 0.0]);
    assert_eq!(front.tension().values(), [4.0, 3.0, 3.0, 3.0, 3.0, 0.0]);
    assert_eq!(Vec::from_iter(front.line().cells()), [cell(2, 0)]);
    assert!(front.update(&own, &row(&[0.0])).is_err());
}

#[test]
fn fire_keeps_to_its_cone_and_light_fades_and_casts_shadows() {
    let sight = sight(&level("......#.."));
    let mut layer = row(&[9.0; 9]);
    let mut surveyor = Surveyor::new();
    let weapons =
        [Weapon::new(cell(2, 0), 0.0, 30.0, 9.0), Weapon::new(cell(4, 0), 180.0, 30.0, 3.0)];
    surveyor.fire(&sight, &weapons, &mut layer).unwrap();
    assert_eq!(layer.values(), [0.0, 1.0, 2.0, 2.0, 2.0, 1.0, 0.0, 0.0, 0.0]);
    surveyor.light(&sight, &[Lamp::new(cell(4, 0), 4.0)], &mut layer).unwrap();
    let lit = [0.0, 0.0625, 0.25, 0.5625, 1.0, 0.5625, 0.0, 0.0, 0.0];
    assert_eq!(layer.values(), lit);
    assert!(surveyor.light(&sight, &[Lamp::new(cell(6, 0), 4.0)], &mut layer).is_err());
    assert_eq!(layer.values(), lit);
}

#[test]
fn cover_and_search_follow_views() {
    let sight = sight(&level("....=.#."));
    let mut layer = row(&[9.0; 8]);
    let mut surveyor = Surveyor::new();
    surveyor.cover(&sight, &[cell(0, 0)], &mut layer).unwrap();
    assert_eq!(layer.values(), [0.0, 0.0, 0.0, 0.0, 0.0, 0.5, 0.0, 1.0]);
    let mut layer = row(&[0.0; 8]);
    for (x, facing) in [(1, 180.0), (2, 0.0)] {
        let look = ViewOptions { facing, cone: 90.0, range: 1.0, ..ViewOptions::default() };
        surveyor.search(&sight, &[(cell(x, 0).into(), look)], 4.0, 2.0, &mut layer).unwrap();
    }
    assert_eq!(layer.values(), [0.25, 0.25, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0]);
}
