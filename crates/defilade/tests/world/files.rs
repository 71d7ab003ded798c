//! Worlds from files, and what they take from a baked one.

use crate::*;
use defilade::formats::BakedFile;

fn has_index(world: &World, radius: f32) -> bool {
    world.route_map(disc(radius)).unwrap().index().is_ok()
}

#[test]
fn a_baked_file_brings_its_analysis_its_options_and_its_index() {
    let source = rooms();
    let options = AnalysisOptions::default()
        .with_partition(PartitionOptions::default().with_merge_ratio(0.0));
    // Of another level, so that an analysis made afresh would show.
    let stored = Analysis::new(open(62, 20).terrain(), &options).unwrap();
    let indexes = [RouteIndex::new(&source.route_map(disc(0.7)).unwrap()).unwrap()];
    let mut bytes = Vec::new();
    BakedFile::new(source.terrain()).indexes(&indexes).write(&mut bytes).unwrap();
    let mut level =
        formats::parse_level(&bytes, formats::Format::Baked, &Default::default()).unwrap();
    level.analysis = Some(stored.clone());

    let world = World::from(level);
    assert_eq!((world.options(), world.exposure()), (&options, Ok(stored.exposure())));
    assert_eq!((has_index(&world, 0.7), has_index(&world, POINT)), (true, false));
}

#[test]
fn an_index_serves_only_from_the_call_that_hands_it_over_and_while_it_is_true() {
    let mut world = rooms();
    let mut snapshot = world.clone();
    std::thread::scope(|scope| {
        drop(scope.spawn(|| snapshot.build_index_for(disc(POINT)).unwrap()))
    });
    assert!(!has_index(&world, POINT));

    let plug = world.add_obstacle(Obstacle::disc([20.5, 10.0], 0.9)).unwrap();
    world.adopt_indexes(&snapshot);
    assert!(!has_index(&world, POINT));
    assert_eq!(length(&world, [9.5, 9.5], [30.5, 9.5], POINT), None);
    world.remove_obstacle(plug).unwrap();
    assert!(has_index(&world, POINT));
}

#[test]
fn a_world_is_saved_with_its_edits_and_options_but_no_obstacles() {
    let mut world = World::open(sample("yard.toml")).unwrap();
    world.build_partition(&PartitionOptions::indoor()).unwrap();
    let cell = world.cell([-12.0, 0.0]).unwrap();
    world.block([cell; 2]).unwrap();
    let edited = world.clone();
    world.add_obstacle(Obstacle::disc([12.0, -3.0], 2.0)).unwrap();

    let loaded = World::from_bytes(&world.to_bytes().unwrap(), "YARD.DFL").unwrap();
    assert!(loaded.terrain() == edited.terrain() && loaded.frame() == edited.frame());
    assert_eq!((loaded.options(), loaded.blocked_by(cell)), (edited.options(), BlockedBy::Object));
}

#[test]
fn bytes_that_are_no_level_are_refused_by_their_name() {
    let fault = |name| World::from_bytes(b"..\n.x", name).unwrap_err().to_string();
    assert!(fault("a.txt").starts_with("a.txt:2: "));
    assert!(fault("a.docx").starts_with("a.docx: this is not a level file"));
}
