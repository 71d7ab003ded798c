//! Prints the CRC-32 of a level's results, as the Python and C examples of this name do.

use defilade::{Analysis, Cell, Field, Layer, Path, PathFinder, RouteMap, Sight, View};
use defilade_formats::read_level;
use std::error::Error;

fn floats(layer: Layer) -> Vec<u8> {
    layer.values().iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn cells(cells: impl Iterator<Item = Cell>) -> Vec<u8> {
    cells.flat_map(<[i32; 2]>::from).flat_map(i32::to_le_bytes).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let terrain =
        read_level(std::env::args().nth(1).ok_or("give a level")?, &Default::default())?.terrain;
    let analysis = Analysis::new(&terrain, &Default::default())?;
    let regions = analysis.partition().regions();
    let (first, last) = regions.first().zip(regions.last()).ok_or("the level has no region")?;

    let map = RouteMap::new(&terrain, &Default::default())?;
    let mut finder = PathFinder::new();
    let mut path = Path::new();
    let mut field = Field::new();
    let mut view = View::new();
    let _ = finder.find(&map, first.centre(), last.centre(), &mut path)?;
    finder.distances_from(&map, &[first.centre()], &Default::default(), &mut field)?;
    Sight::new(&terrain, &Default::default())?.view(
        first.centre(),
        &Default::default(),
        &mut view,
    )?;

    let results = [
        floats(analysis.clearance().to_layer()),
        floats(analysis.partition().labels().map(|label| label as f32)),
        floats(analysis.traffic().to_layer()),
        floats(analysis.shapes().map(|shape| f32::from(shape as u8))),
        floats(analysis.exposure().counts().map(|count| count as f32)),
        cells(path.points().iter().copied()),
        floats(field.to_layer()),
        cells(view.cells()),
    ];
    println!("{:08x}", crc32fast::hash(&results.concat()));
    Ok(())
}
