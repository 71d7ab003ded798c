mod any_angle;
mod corners;
mod edits;
mod faults;
mod fields;
mod filters;
mod paths;
mod repaired;
mod snap;
mod structures;
mod twin;

use crate::{testing::*, *};
pub(crate) use edits::assert_same;
use proptest::{prelude::*, sample::Index};
use repaired::Repaired;
use twin::Twin;

const RULES: [MoveRule; 4] =
    [MoveRule::Eight, MoveRule::Four, MoveRule::CutCorners, MoveRule::Squeeze];

fn map_of(terrain: &Terrain) -> RouteMap {
    let mut map = RouteMap::new(terrain, &RouteOptions::default()).unwrap();
    let _ = map.build_index();
    map.prefer_index();
    map
}

fn by(method: Method) -> PathOptions {
    PathOptions { method, ..PathOptions::default() }
}

fn route(map: &RouteMap, start: Cell, goals: &[Cell], options: &PathOptions) -> (Outcome, Path) {
    let mut path = Path::new();
    (PathFinder::new().find_with(map, start, goals, options, &mut path).unwrap(), path)
}

fn is_near(a: f64, b: f64) -> bool {
    // Jump point search rounds links to a tick.
    a == b || (a - b).abs() <= 1e-3 + 1e-6 * b.abs()
}

fn units() -> impl Strategy<Value = Unit> {
    let discs = [0.0, 0.0, 0.0, 0.0, 0.3, 0.5, 0.71, 1.0, 1.5, 2.2]
        .map(|radius| Unit::disc(radius).unwrap());
    let squares = [1, 2, 3].map(|side| Unit::square(side).unwrap());
    prop::sample::select([&discs[..], &squares].concat())
}

/// Any unit, on plain ground or with any of: another rule, costs, a cost layer and links.
fn cases_up_to(width: usize, height: usize) -> impl Strategy<Value = Twin> {
    let rare = || prop::bool::weighted(0.25);
    let link =
        (any::<[Index; 2]>(), prop::sample::select(vec![0.0, 0.5, 3.0, 40.0]), any::<bool>());
    let links = prop_oneof![2 => Just(Vec::new()), 1 => prop::collection::vec(link, 1..12)];
    let rules = prop_oneof![2 => Just(MoveRule::Eight), 1 => prop::sample::select(RULES.to_vec())];
    (random_level(width, height), units(), rules, links, [rare(), rare(), rare()]).prop_perturb(
        |(free, unit, moves, links, [has_costs, has_layer, is_small]), mut random| {
            let size = free.size();
            let mut terrain = Terrain::from_walkable(free);
            let mut one_of = |values: &[f32]| values[random.next_u32() as usize % values.len()];
            for cell in size.cells().filter(|cell| has_costs && (cell.x / 5 + cell.y / 7) % 3 > 0) {
                let cost = one_of(&[0.4, 1.0, 1.0, 1.1, 3.0, 50.0]);
                terrain.set_tile(cell, Tile { cost, ..terrain.tile(cell).unwrap() }).unwrap();
            }
            terrain.set_cell_size(if is_small { 0.5 } else { 1.0 }).unwrap();
            let layer =
                has_layer.then(|| Layer::from_fn(size, |_| one_of(&[0.0, 0.0, 0.0, 0.25, 7.0])));
            let links = links.into_iter().map(|(ends, cost, is_two_way)| {
                let [from, to] = ends.map(|end| size.cell(end.index(size.cell_count())));
                Link { is_two_way, ..Link::one_way(from, to, cost) }
            });
            Twin::new(
                terrain,
                RouteOptions { unit, moves, links: links.collect(), filter: Filter::default() },
                layer,
            )
        },
    )
}

/// Some free cells, or none if there is none.
fn pick(free: &BitGrid, picks: &[Index]) -> Vec<Cell> {
    let cells = Vec::from_iter(free.cells());
    picks.iter().filter(|_| !cells.is_empty()).map(|pick| *pick.get(&cells)).collect()
}
