//! Exits with 0 if the answers on the samples have the pinned hash. It needs no files and no system, so
//! `scripts/check-platforms` can run it anywhere.

use defilade::{
    AgentOptions, Crowd, Method, Obstacle, PathOptions, Position, Unit, World, world::Route,
};
use std::{error::Error, fmt::Debug, process::ExitCode};

/// It changes only with a change of some answer.
const PINNED: u32 = 974_494_930;

const SAMPLES: [(&str, &[u8]); 4] = [
    ("outpost.txt", include_bytes!("../../../samples/outpost.txt")),
    ("yard.obj", include_bytes!("../../../samples/yard.obj")),
    ("house.obj", include_bytes!("../../../samples/house.obj")),
    ("cellar.tmx", include_bytes!("../../../samples/cellar.tmx")),
];

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

#[derive(Default)]
struct Answers(crc32fast::Hasher);

impl Answers {
    fn add(&mut self, answer: impl Debug) {
        self.0.update(format!("{answer:?}").as_bytes());
    }

    fn add_analysis(&mut self, world: &World) -> Result {
        for region in world.regions()? {
            self.add((region.id, region.area, region.centre, &region.neighbours));
        }
        self.add((world.chokes()?, world.cover_spots()?));
        self.add((world.clearance().squared_cells().values(), world.exposure()?.counts().values()));
        self.add((world.traffic()?.cell_counts().values(), world.shapes()?.values()));
        self.add(Vec::from_iter(world.roadmap(Unit::default())?.edges()));
        Ok(())
    }

    fn add_routes(&mut self, world: &World, start: Position, goal: Position) -> Result {
        self.add(world.take_cover(start, &[goal], Unit::default(), 20.0)?);
        let mut route = Route::new();
        for method in [Method::AStar, Method::Jps, Method::Tiles, Method::AnyAngle] {
            let options = PathOptions::default().with_method(method);
            self.add(world.path_with(start, goal, Unit::default(), &options, &mut route)?);
            self.add((route.positions(), route.length()));
        }
        let mut indexed = world.clone();
        self.add(indexed.build_corner_index_for(Unit::default()).is_ok());
        let smooth = PathOptions::default().with_method(Method::AnyAngle);
        self.add(indexed.path_with(start, goal, Unit::default(), &smooth, &mut route)?);
        self.add(route.positions());
        Ok(())
    }

    fn add_crowd(&mut self, world: &World, start: Position) -> Result {
        let mut crowd = Crowd::default();
        for seed in 10..22 {
            let agent =
                crowd.add(world, near(world, start, 8.0, seed)?, &AgentOptions::default())?;
            crowd.go_to(world, agent, near(world, start, 20.0, 100 + seed)?)?;
        }
        crowd.step(world, 4.0)?;
        self.add(Vec::from_iter(crowd.agents(world)));
        Ok(())
    }
}

fn near(world: &World, start: Position, range: f32, seed: u64) -> Result<Position> {
    Ok(world
        .random_reachable(start, Unit::default(), range, seed)?
        .ok_or("the start is blocked")?)
}

fn hash() -> Result<u32> {
    let mut answers = Answers::default();
    for (name, bytes) in SAMPLES {
        let mut world = World::from_bytes(bytes, name)?;
        let largest = world.regions()?.iter().max_by(|a, b| a.area.total_cmp(&b.area));
        let start = largest.ok_or("there is no region")?.centre;
        let goal = near(&world, start, f32::INFINITY, 2)?;
        let cart = Obstacle::cuboid(near(&world, start, f32::INFINITY, 1)?, [2.0, 0.5]);
        world.add_obstacle(cart.with_angle(31.0).with_height(1.1))?;
        answers.add_analysis(&world)?;
        answers.add_routes(&world, start, goal)?;
        answers.add_crowd(&world, start)?;
    }
    Ok(answers.0.finalize())
}

fn main() -> Result<ExitCode> {
    let hash = hash()?;
    println!("the hash is {hash}, and {PINNED} is pinned");
    Ok(if hash == PINNED { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

#[test]
fn the_answers_on_the_samples_have_the_pinned_hash() {
    assert_eq!(hash().unwrap(), PINNED);
}
