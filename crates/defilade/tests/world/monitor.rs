//! What a world builds, and when, as its monitor is told.

use super::*;
use defilade::world::{Monitor, Stage, Work};
use std::sync::{Arc, Mutex};

#[derive(Debug, Default)]
struct Log(Mutex<Vec<Stage>>);

impl Monitor for Log {
    fn run(&self, _: &World, stage: Stage, work: Work) -> Result<()> {
        // Held through the work, so that a stage within a stage would fail.
        let mut stages = self.0.try_lock().expect("stages do not nest");
        stages.push(stage);
        work(&|_, _| ())
    }
}

impl Log {
    fn of(world: &mut World) -> Arc<Self> {
        let log = Arc::new(Self::default());
        world.set_monitor(log.clone());
        log
    }

    fn take(&self) -> String {
        Vec::from_iter(self.0.lock().unwrap().drain(..).map(Stage::name)).join(" ")
    }
}

#[test]
fn each_part_is_built_once_and_outlasts_options_that_do_not_concern_it() {
    let mut world = rooms();
    let log = Log::of(&mut world);
    world.chokes().unwrap();
    assert_eq!(log.take(), "clearance regions");
    let analysis = world.analysis().unwrap().clone();
    assert_eq!(log.take(), "shape traffic sight exposure watch");
    assert_eq!(analysis, Analysis::new(world.terrain(), world.options()).unwrap());

    let options = world.options().clone().with_partition(PartitionOptions::indoor());
    world.set_options(&options).unwrap();
    assert_eq!(*world.analysis().unwrap(), Analysis::new(world.terrain(), &options).unwrap());
    assert_eq!(log.take(), "regions traffic watch");

    let mut stored = World::from_bytes(&world.to_bytes().unwrap(), "level.dfl").unwrap();
    let log = Log::of(&mut stored);
    assert_eq!(stored.chokes().unwrap().len(), 2);
    assert_eq!(stored.watch().unwrap(), world.watch().unwrap());
    assert_eq!(log.take(), "");
}

#[test]
fn after_the_first_edit_regions_are_repaired_and_not_built() {
    let mut world = rooms();
    let log = Log::of(&mut world);
    let door = world.add_obstacle(Obstacle::cuboid([20.5, 10.0], [1.0, 2.0])).unwrap();
    assert_eq!(world.chokes().unwrap().len(), 1);
    assert_eq!(log.take(), "clearance regions");
    let snapshot = world.clone();
    world.remove_obstacle(door).unwrap();
    assert_eq!(world.partition().unwrap(), rooms().partition().unwrap());
    assert_eq!(snapshot.chokes().unwrap().len(), 1);
    assert_eq!(log.take(), "");
}

#[test]
fn a_review_is_of_movement_and_the_same_whatever_has_been_built() {
    let mut world = rooms();
    let options = ReviewOptions::default();
    let findings = world.review(&options).unwrap();
    assert!(!findings.is_empty());
    world.analysis().unwrap();
    assert_eq!(world.review(&options).unwrap(), findings);
    world
        .set_options(&AnalysisOptions::default().with_space(Space::Sight { eye_height: 1.7 }))
        .unwrap();
    assert_eq!(world.review(&options).unwrap(), findings);
}
