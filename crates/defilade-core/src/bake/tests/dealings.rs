//! No answer depends on where the seams fall: random buildings, dealt into sheets in two ways.

use super::*;
use crate::{
    grid::{Redealt, pack},
    terrain::{Headroom, WallFoot},
    testing::cases,
    *,
};
use proptest::prelude::*;
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, BinaryHeap},
};

const CELL: f32 = 0.5;

/// Two decks over a yard, with a ramp to each and walls here and there.
fn building() -> impl Strategy<Value = Scene> {
    let wall = (0.0..15.0_f32, 0.0..11.0_f32, 0.1..5.0_f32, any::<bool>(), 0..3_u8);
    (prop::collection::vec(wall, 0..9), 0.5..3.0_f32, 6.0..9.0_f32).prop_map(
        |(walls, first, second)| {
            let mut objects = vec![
                ramp([1.0, 0.0, first], [7.0, 3.0, first + 2.5]),
                sheet([7.0, 0.0], [15.0, 12.0], 3.0),
                flipped(ramp([14.0, 3.0, second], [8.0, 6.0, second + 2.5])),
                sheet([2.0, 3.0], [8.0, 12.0], 6.0),
            ];
            objects.extend(walls.into_iter().map(|(x, z, length, is_along_x, deck)| {
                let [width, depth] = if is_along_x { [length, 0.2] } else { [0.2, length] };
                let y = 3.0 * f32::from(deck);
                solid([x, y, z], [(x + width).min(16.0), y + 2.5, (z + depth).min(12.0)])
            }));
            yard(16.0, 12.0, objects)
        },
    )
}

/// Each sheet is cut into blocks of this size, which go to three sheets in turn.
fn dealt_again(old: &Terrain, [width, depth]: [u16; 2]) -> (Terrain, Redealt) {
    let storeys = old.storeys();
    let redealt = Redealt::by(storeys, old.walkable(), |floors| {
        let keys = Vec::from_iter(floors.iter().map(|floor| {
            let cell = old.floor_at(floor.plan_cell(), Some(floor.height)).unwrap();
            ((floor.x / width + 2 * (floor.y / depth)) % 3, Reverse(storeys.storey(cell)))
        }));
        let sheets = Vec::from_iter(BTreeSet::from_iter(keys.iter().copied()));
        let numbers = keys.iter().map(|key| sheets.binary_search(key).unwrap() as u16);
        pack(storeys.plan(), floors, &Vec::from_iter(numbers))
    })
    .unwrap();

    let heights = redealt.layer(&old.ground_heights(), 0.0);
    let blockers = Layer::filled(heights.size(), 0.0);
    let mut new = Terrain::from_layers(redealt.free.clone(), heights.into(), blockers);
    new.set_cell_size(CELL).unwrap();
    let moved_room = |y: i32, room: &Headroom| {
        let cell =
            room.storey.and_then(|storey| storeys.cell(Cell::new(room.x.into(), y), storey.into()));
        let storey = cell
            .and_then(|cell| redealt.cell(cell))
            .map(|cell| redealt.storeys.storey(cell) as u16);
        Headroom { storey, ..*room }
    };
    let rows = (0..)
        .zip(old.headroom())
        .map(|(y, row)| row.iter().map(|room| moved_room(y, room)).collect());
    new.set_storeys(redealt.storeys.clone(), rows.collect()).unwrap();
    let moved_foot = |foot: &WallFoot| Some(WallFoot { cell: redealt.cell(foot.cell)?, ..*foot });
    let mut feet = Vec::from_iter(old.wall_feet().unwrap().iter().filter_map(moved_foot));
    feet.sort_by_key(|foot| (foot.cell, foot.side));
    new.set_wall_feet(feet).unwrap();
    new.set_scenery(old.scenery().cloned()).unwrap();
    (new, redealt)
}

struct Twins {
    terrains: [Terrain; 2],
    /// Every floor, in each of the two.
    floors: Vec<[Cell; 2]>,
}

fn twins() -> impl Strategy<Value = Twins> {
    (building(), [1..9_u16, 1..9_u16]).prop_map(|(scene, blocks)| {
        let mut old = scene.bake(&cells_of(CELL)).unwrap().terrain;
        old.set_aside(None).unwrap();
        let (new, redealt) = dealt_again(&old, blocks);
        let floors =
            old.walkable().cells().map(|cell| [cell, redealt.cell(cell).unwrap()]).collect();
        Twins { terrains: [old, new], floors }
    })
}

impl std::fmt::Debug for Twins {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            out,
            "{:?} storeys",
            self.terrains.each_ref().map(|terrain| terrain.storeys().count())
        )
    }
}

impl Twins {
    /// `answer` gets a terrain and some floors of it, and gives a value for each floor.
    #[track_caller]
    fn agree<T: PartialEq + std::fmt::Debug>(
        &self,
        what: &str,
        answer: impl Fn(&Terrain, &[Cell]) -> Vec<T>,
    ) {
        let [old, new] = [0, 1].map(|side| {
            answer(&self.terrains[side], &Vec::from_iter(self.floors.iter().map(|pair| pair[side])))
        });
        assert_eq!(old.len(), new.len(), "{what}");
        for (place, (old, new)) in old.iter().zip(&new).enumerate() {
            assert_eq!(old, new, "{what}, entry {place}");
        }
    }
}

fn each<T>(floors: &[Cell], value: impl Fn(Cell) -> T) -> Vec<T> {
    floors.iter().copied().map(value).collect()
}

fn spread(floors: &[Cell], count: usize) -> Vec<Cell> {
    (0..count).map(|number| floors[(number * 7919 + 13) % floors.len()]).collect()
}

/// In micrometres, by single steps between neighbours.
fn slow_distances(map: &RouteMap, source: Cell) -> BTreeMap<Cell, u64> {
    let mut settled = BTreeMap::new();
    let mut open = BinaryHeap::from([Reverse((0, source))]);
    while let Some(Reverse((so_far, cell))) = open.pop() {
        if settled.contains_key(&cell) {
            continue;
        }
        settled.insert(cell, so_far);
        for direction in 0..8 {
            let length = [500_000, 707_107][direction % 2];
            let next = map.storeys().free_step(map.free_cells(), cell, direction);
            open.extend(next.map(|next| Reverse((so_far + length, next))));
        }
    }
    settled
}

fn millimetres(metres: f64) -> i64 {
    (metres * 1000.0 + 0.3) as i64
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn room_and_regions_are_the_same(twins in twins()) {
        prop_assert!(twins.terrains[0].storeys().are_several());
        for unit in [Unit::disc(0.3), Unit::disc(0.9), Unit::square(2), Unit::square(3)] {
            let unit = unit.unwrap();
            twins.agree("fits", |terrain, floors| {
                let fitting = terrain.fitting_cells(unit);
                each(floors, |cell| fitting.get(cell))
            });
        }
        twins.agree("clearance, regions and traffic", |terrain, floors| {
            let clearance = terrain.clearance(Space::Move).unwrap();
            let partition = Partition::new(&clearance, &Default::default()).unwrap();
            let traffic = Traffic::new(&clearance, &partition, &Default::default()).unwrap();
            let region = |cell| partition.region(partition.region_at(cell).unwrap());
            each(floors, |cell| {
                let mut widths = Vec::from_iter(partition.exits(region(cell).id()).map(|(id, _)| partition.choke(id).width()));
                widths.sort_by(f32::total_cmp);
                let centre = terrain.storeys().plan_cell(region(cell).centre());
                (clearance.at(cell), region(cell).area(), centre, widths, traffic.cell_counts()[cell])
            })
        });
    }

    #[test]
    fn every_method_finds_the_shortest_route(twins in twins(), radius in prop::sample::select(&[0.0, 0.4][..])) {
        twins.agree("routes", |terrain, floors| {
            let mut map = RouteMap::new(terrain, &RouteOptions::default().with_unit(Unit::disc(radius).unwrap())).unwrap();
            map.build_index().unwrap();
            map.prefer_index();
            let free = Vec::from_iter(floors.iter().copied().filter(|&cell| map.free_cells().get(cell)));
            let ends = spread(&free, 12);
            let shortest = slow_distances(&map, ends[0]);
            let mut finder = PathFinder::new();
            let mut field = Field::new();
            finder.distances_from(&map, &ends[..1], &Default::default(), &mut field).unwrap();
            let is_right = |found: Option<f64>, cell: Cell| match (found, shortest.get(&cell)) {
                (Some(metres), Some(&best)) => (metres - best as f64 / 1e6).abs() < 2e-3,
                (found, best) => found.is_none() && best.is_none(),
            };
            assert!(free.iter().all(|&cell| is_right(field.cost(cell).map(f64::from), cell)));

            let mut path = Path::new();
            Vec::from_iter(ends.iter().map(|&goal| {
                let mut find = |method| {
                    let options = PathOptions::default().with_method(method);
                    let outcome = finder.find_with(&map, ends[0], &[goal], &options, &mut path).unwrap();
                    assert_eq!(map.first_break(&path, 0), None, "{method:?}");
                    (outcome == Outcome::Found).then(|| path.length())
                };
                for method in [Method::AStar, Method::Jps, Method::Index, Method::Tiles] {
                    assert!(is_right(find(method), goal), "{method:?}");
                }
                let on_grid = find(Method::AStar);
                let straight = find(Method::AnyAngle);
                assert!(straight.is_some() == on_grid.is_some() && straight <= on_grid.map(|metres| metres + 1e-3));
                assert_eq!(map.connects(ends[0], goal), on_grid.is_some());
                on_grid.map(millimetres)
            }))
        });
    }

    #[test]
    fn a_corner_index_finds_the_shortest_chain_of_lines(twins in twins()) {
        for (number, terrain) in twins.terrains.iter().enumerate() {
            let mut map = RouteMap::new(terrain, &RouteOptions::default().with_unit(Unit::square(1).unwrap())).unwrap();
            map.build_corner_index().unwrap();
            let floors = Vec::from_iter(twins.floors.iter().map(|floor| floor[number]));
            let ends = spread(&floors, 30);
            // Dijkstra's search over the lines between all floors that have a wall or an edge beside them.
            let is_beside_wall = |&cell: &Cell| map.moves().steps(cell).count() < 8;
            let mut open = Vec::from_iter(floors.iter().copied().filter(is_beside_wall).chain(ends.clone()).map(|cell| (cell, f64::INFINITY)));
            open.push((ends[0], 0.0));
            let mut path = Path::new();
            while let Some(nearest) = (0..open.len()).min_by_key(|&at| open[at].1.to_bits()) {
                let (from, metres) = open.swap_remove(nearest);
                for (to, least) in &mut open {
                    let through = metres + f64::from(terrain.storeys().distance(from, *to) * CELL);
                    *least = if through < *least && map.is_clear(from, *to) { through } else { *least };
                }
                if ends.contains(&from) && metres.is_finite() {
                    let options = PathOptions::default().with_method(Method::AnyAngle);
                    let outcome = PathFinder::new().find_with(&map, ends[0], &[from], &options, &mut path).unwrap();
                    prop_assert!(outcome == Outcome::Found && (path.length() - metres).abs() < 0.02, "{path:?} against {metres}");
                    prop_assert_eq!(map.first_break(&path, 0), None);
                }
            }
        }
    }

    #[test]
    fn influence_sight_and_shape_are_the_same(twins in twins()) {
        twins.agree("influence", |terrain, floors| {
            let mut influence = Influence::new(terrain);
            spread(floors, 5).into_iter().for_each(|cell| influence.set(cell, 1.0).unwrap());
            (0..25).for_each(|_| influence.step(&Default::default()).unwrap());
            let mut layer = Layer::filled(terrain.size(), 0.0);
            influence.copy_to(&mut layer).unwrap();
            each(floors, |cell| layer[cell])
        });
        twins.agree("sight", |terrain, floors| {
            let sight = Sight::new(terrain, &Default::default()).unwrap();
            let observer = spread(floors, 2)[1];
            let mut view = View::new();
            sight.view(observer, &Default::default(), &mut view).unwrap();
            each(floors, |cell| {
                assert_eq!(sight.sees(observer, cell), sight.sees(cell, observer));
                (sight.sees(observer, cell), view.contains(cell), sight.cover(cell, &Default::default()))
            })
        });
        twins.agree("shape", |terrain, floors| {
            let shapes = Shape::layer(terrain, &ShapeOptions { long: 8.0, narrow: 4.0, ..Default::default() }).unwrap();
            each(floors, |cell| shapes[cell])
        });
    }

    #[test]
    fn a_roadmap_covers_and_connects_every_storey(twins in twins()) {
        twins.agree("roadmap", |terrain, floors| {
            let map = RouteMap::new(terrain, &Default::default()).unwrap();
            let roadmap = Roadmap::new(&map, &Default::default(), &Default::default()).unwrap();
            assert_eq!(roadmap.coverage(&map), Ok(1.0));
            let ends = spread(floors, 12);
            let mut path = Path::new();
            Vec::from_iter(ends.iter().map(|&goal| {
                let outcome = RoadmapFinder::new().find(&roadmap, &map, ends[0], goal, &mut path).unwrap();
                assert_eq!(outcome == Outcome::Found, map.connects(ends[0], goal));
                assert_eq!(map.first_break(&path, 0), None);
                outcome
            }))
        });
    }

    #[test]
    fn edits_beside_seams_leave_what_a_new_map_has(
        twins in twins(), radius in prop::sample::select(&[0.0, 0.4][..]),
        moves in prop::sample::select(&[MoveRule::Eight, MoveRule::Eight, MoveRule::Four, MoveRule::CutCorners][..]),
    ) {
        let mut terrain = twins.terrains[1].clone();
        let at_seams = Vec::from_iter(terrain.storeys().seams().flatten());
        let cells = Vec::from_iter(spread(&at_seams, 6).into_iter().flat_map(|cell| [cell, cell.offset(1, 1), cell.offset(-1, 0)]));
        let cells = Vec::from_iter(cells.into_iter().filter(|&cell| terrain.walkable().get(cell)));
        terrain.set_links(cells.windows(2).map(|ends| Link::one_way(ends[0], ends[1], 3.0)).collect()).unwrap();
        let options = RouteOptions::default().with_unit(Unit::disc(radius).unwrap()).with_moves(moves);
        let mut map = RouteMap::new(&terrain, &options).unwrap();
        let mut clearance = terrain.clearance(Space::Move).unwrap();
        for is_walkable in [false, true] {
            for &cell in &cells {
                terrain.set_tile(cell, terrain.tile(cell).unwrap().with_walkable(is_walkable)).unwrap();
                map.update(&terrain, [cell; 2]).unwrap();
                clearance.update(&terrain, Space::Move, [cell; 2]).unwrap();
                route::tests::assert_same(&map, &RouteMap::new(&terrain, &options).unwrap());
            }
            prop_assert!(clearance == terrain.clearance(Space::Move).unwrap());
        }
    }
}
