//! Cancelled work stops, and leaves every object fit for the next call.

use defilade_core::*;
use std::{
    cell::Cell as Counter,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

const NEAR: Cell = Cell::new(1, 1);
const FAR: Cell = Cell::new(598, 398);

thread_local!(static CHECKS_LEFT: Counter<usize> = const { Counter::new(0) });

fn terrain(has_costs: bool) -> Terrain {
    let is_free = |Cell { x, y }| (x % 9 > 0 || y % 11 < 3) && (y % 13 > 0 || x % 7 < 3);
    let mut terrain =
        Terrain::from_walkable(BitGrid::from_fn(Size::new(600, 400).unwrap(), is_free));
    for cell in terrain.size().cells().filter(|cell| has_costs && cell.x % 5 == 0) {
        let mut tile = terrain.tile(cell).unwrap();
        tile.cost = 3.0;
        terrain.set_tile(cell, tile).unwrap();
    }
    terrain
}

/// Runs the work, and cancels it at its check of this number.
fn cancelled_at<T>(check: usize, work: impl FnOnce() -> Result<T>) -> Result<T> {
    CHECKS_LEFT.set(check);
    let is_due = || CHECKS_LEFT.replace(CHECKS_LEFT.get().saturating_sub(1)) == 0;
    Cancel::new().run_polling(is_due, work)
}

/// Cancels `interrupted` at ever later checks, and has `next` use the same scratch after each.
fn assert_recovers<Scratch: Default, T: PartialEq>(
    interrupted: impl Fn(&mut Scratch) -> Result<()>,
    next: impl Fn(&mut Scratch) -> T,
) {
    let expected = next(&mut Scratch::default());
    let mut scratch = Scratch::default();
    for check in [0, 1, 2, 5, 20, 100] {
        let ending = cancelled_at(check, || interrupted(&mut scratch));
        assert!(ending == Err(Error::Cancelled) || (ending.is_ok() && check > 0));
        assert!(next(&mut scratch) == expected, "after check {check}");
    }
}

#[test]
fn a_finder_a_field_and_a_querier_answer_rightly_after_a_cancelled_search() {
    let mut linked = RouteOptions::default();
    linked.links.push(Link::two_way(Cell::new(2, 2), Cell::new(20, 2), 1.0));
    let plain = RouteOptions::default();
    for (has_costs, options) in [(false, &plain), (true, &plain), (true, &linked)] {
        let terrain = terrain(has_costs);
        let map = RouteMap::new(&terrain, options).unwrap();
        let mut nearby = FieldOptions::default();
        nearby.max_cost = 30.0;
        assert_recovers::<(PathFinder, Field), _>(
            |(finder, field)| finder.flee_from(&map, &[NEAR], &FieldOptions::default(), field),
            |(finder, field)| {
                finder.distances_from(&map, &[FAR], &nearby, field).unwrap();
                field.to_layer()
            },
        );
        assert_recovers::<(PathFinder, Path), _>(
            |(finder, path)| finder.find(&map, NEAR, FAR, path).map(drop),
            |(finder, _)| finder.distance(&map, FAR, NEAR).unwrap(),
        );
        let sight = Sight::new(&terrain, &SightOptions::default()).unwrap();
        let ask = |querier: &mut Querier, [unit, threat]: [Cell; 2]| {
            let points = [("self", &[unit][..]), ("threats", &[threat])];
            let mut answer = Answer::new();
            let situation = Situation::new(&terrain, &map, &sight, &points);
            querier.run(&Query::retreat(20.0), &situation, &mut answer)?;
            Ok(Vec::from_iter(answer.positions().map(|position| (position.cell, position.score))))
        };
        assert_recovers(
            |querier| ask(querier, [NEAR, FAR]).map(drop),
            |querier| ask(querier, [FAR, NEAR]).unwrap(),
        );
    }
}

#[test]
fn an_edit_that_has_begun_is_finished() {
    let mut terrain = terrain(false);
    let mut map = RouteMap::new(&terrain, &RouteOptions::default()).unwrap();
    let wall = [Cell::new(300, 0), Cell::new(301, 399)];
    for cell in Rect::between(wall[0], wall[1]).cells() {
        terrain.set_tile(cell, Tile::BUILDING).unwrap();
    }
    cancelled_at(0, || map.update(&terrain, wall)).unwrap();
    assert!(!map.connects(NEAR, FAR));
}

#[test]
fn work_on_other_threads_stops_too() {
    let sight = Sight::new(&terrain(false), &SightOptions::default()).unwrap();
    let mut options = ExposureOptions::default();
    options.mode = ExposureMode::Sampled { watchers: 50_000 };
    let cancel = Cancel::new();
    let steps = AtomicUsize::new(0);
    let stop = |_, _| {
        steps.fetch_add(1, Relaxed);
        cancel.cancel();
    };
    let exposure = cancel.run(|| Exposure::with_progress(&sight, &options, &stop));
    assert_eq!(exposure.err(), Some(Error::Cancelled));
    assert!(steps.into_inner() <= rayon::current_num_threads());
}
