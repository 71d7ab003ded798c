//! A soldier takes cover, and keeps out of the light: `cargo run --example query`.

use defilade::{
    Answer, Cell, Lamp, Layer, Measure, Preference, Querier, Query, RouteMap, RouteOptions, Sight,
    SightOptions, Situation, Surveyor, Test,
};
use defilade_formats::{Format, ReadOptions, parse_level};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let level = include_bytes!("../../../samples/outpost.txt");
    let terrain = parse_level(level, Format::Text, &ReadOptions::default())?.terrain;
    let map = RouteMap::new(&terrain, &RouteOptions::default())?;
    let sight = Sight::new(&terrain, &SightOptions::default())?;
    let mut light = Layer::filled(terrain.size(), 0.0);
    Surveyor::new().light(&sight, &[Lamp::new(Cell::new(98, 47), 12.0)], &mut light)?;

    // Once.
    let dark = Test::new("light", Measure::Layer("light".into())).prefer(Preference::Low, 2.0);
    let query = Query::take_cover(20.0).with(dark);
    let mut querier = Querier::new();
    let mut answer = Answer::new();

    // Each time that it comes under fire.
    let points = [("self", &[Cell::new(92, 51)][..]), ("threats", &[Cell::new(72, 48)])];
    let layers = [("light", &light)];
    let mut situation = Situation::new(&terrain, &map, &sight, &points);
    situation.layers = &layers;
    querier.run(&query, &situation, &mut answer)?;

    for position in answer.positions() {
        print!("{}: {:.2} from", position.cell, position.score);
        for (test, reading) in query.tests.iter().zip(position.tests) {
            print!("  {} {:.2}", test.name, reading.score.unwrap_or(1.0));
        }
        println!();
    }
    Ok(())
}
