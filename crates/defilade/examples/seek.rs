//! A guard sees a thief slip into the town, and searches for it: `cargo run --example seek`.

use defilade::{
    Cell, Hunt, HuntOptions, Path, PathFinder, Pose, RouteMap, RouteOptions, SeekerState, Sight,
    SightOptions,
};
use defilade_formats::{Format, ReadOptions, parse_level};

/// At one cell a tick, both run at about the 4 m/s that the hunt expects.
const TICK: f32 = 0.25;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let level = include_bytes!("../../../samples/outpost.txt");
    let terrain = parse_level(level, Format::Text, &ReadOptions::default())?.terrain;
    let map = RouteMap::new(&terrain, &RouteOptions::default())?;
    let sight = Sight::new(&terrain, &SightOptions::default())?;
    let mut finder = PathFinder::new();
    let mut path = Path::new();
    let mut step = |from: Cell, to: Cell| {
        finder.find(&map, from, to, &mut path).map(|_| *path.points().get(1).unwrap_or(&from))
    };

    let mut hunt = Hunt::new(&map, &HuntOptions::default())?;
    let mut thief = Cell::new(100, 49);
    let den = Cell::new(112, 31);
    let mut guard = Pose::towards(Cell::new(86, 49), thief);
    let mut state = SeekerState::Patrol;
    for tick in 0..1000 {
        let order = hunt.tick(&map, &sight, TICK, &[guard], Some(thief))?[0];
        if std::mem::replace(&mut state, order.state) != state {
            println!(
                "{:5.1} s  {state:?} from {} to {}",
                tick as f32 * TICK,
                guard.cell,
                order.goal
            );
        }
        if guard.cell == thief {
            println!("{:5.1} s  caught at {thief}", tick as f32 * TICK);
            break;
        }
        let next = step(guard.cell, order.goal)?;
        guard = Pose::new(next, Pose::towards(guard.cell, next).facing);
        thief = step(thief, den)?;
    }
    Ok(())
}
