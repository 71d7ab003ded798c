//! What holds across the whole crate: the same result on any thread count, data that threads can
//! share, and warm queries that allocate nothing.

use defilade::*;

/// Rooms with doors and pillars, tall enough for several bands of every stage.
fn terrain() -> Terrain {
    Terrain::from_walkable(BitGrid::from_fn(Size::new(150, 420).unwrap(), |Cell { x, y }| {
        let wall = (x % 29 == 0 && y % 23 > 3 + x % 5) || (y % 37 == 0 && x % 31 > 2);
        !wall && (x * x + 7 * y * y + x * y) % 211 != 0
    }))
}

#[test]
fn the_result_is_the_same_on_any_number_of_threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Analysis::new(&terrain(), &AnalysisOptions::default()).unwrap())
    };
    let alone = on(1);
    assert!(alone.partition().chokes().len() > 50);
    assert!(on(2) == alone && on(8) == alone);
}

#[test]
fn warm_queries_on_a_shared_analysis_allocate_nothing() {
    let analysis = Analysis::new(&terrain(), &AnalysisOptions::default()).unwrap();
    let (from, to, unit) = (Cell::new(5, 6), Cell::new(140, 400), Unit::disc(1.3).unwrap());
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut router = RegionRouter::new(analysis.partition());
            let mut query = || {
                assert!(router.chokes_between(from, to).unwrap().unwrap().len() > 5);
                assert!(analysis.partition().region_at(from).is_some());
                let clearance = analysis.clearance();
                assert!(!clearance.fits(unit, clearance.nearest_blocked(from)));
            };
            query();
            assert_eq!(allocation_counter::measure(query).count_total, 0);
        });
    });
}
