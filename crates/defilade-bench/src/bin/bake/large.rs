//! A large level: hills of 1,024² samples, with a million triangles of boxes on them, at 4,096² cells.

use super::best_ms;
use anyhow::Result;
use defilade::{BakeOptions, Baker, Heightmap, Layer, Mesh, Object, Role, Scene, Size};
use defilade_bench::{figure, peak_megabytes};
use std::sync::Arc;

const BOXES: u32 = 83_334;

fn hill(x: f32, z: f32) -> f32 {
    20.0 * (x / 61.0).sin() * (z / 47.0).cos() + 3.0 * (x / 9.0 + z / 13.0).sin()
}

fn scene() -> Result<Scene> {
    let corners =
        Vec::from_iter((0..8).map(|i| [i & 1, i >> 1 & 1, i >> 2].map(|bit| bit as f32 - 0.5)));
    let sides =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let triangles = sides.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    let cube = Arc::new(Mesh::new(&corners, triangles.as_flattened())?);
    let mut scene = Scene::default();
    let heights = Layer::from_fn(Size::new(1025, 1025)?, |cell| hill(cell.x as f32, cell.y as f32));
    scene.heightmap = Some(Heightmap::new(heights, 1.0));
    for number in 0..BOXES {
        // Multiples of irrational numbers spread evenly with no generator.
        let [x, z, turn, side, height] =
            [2.0_f64, 3.0, 5.0, 7.0, 11.0].map(|prime| (f64::from(number) * prime.sqrt()).fract());
        let x = 4.0 + 1016.0 * x;
        let z = 4.0 + 1016.0 * z;
        let side = 0.5 + 1.5 * side;
        let height = 1.0 + 6.0 * height;
        let (sin, cos) = (std::f64::consts::TAU * turn).sin_cos();
        let mut object =
            Object::new("box", cube.clone(), [Role::WalkOn, Role::Obstacle][number as usize % 2]);
        object.transform = [
            [side * cos, 0.0, side * sin, 0.0],
            [0.0, height, 0.0, 0.0],
            [-side * sin, 0.0, side * cos, 0.0],
            [x, hill(x as f32, z as f32).into(), z, 1.0],
        ];
        scene.objects.push(object);
    }
    Ok(scene)
}

pub fn run(rounds: usize) -> Result<()> {
    let scene = scene()?;
    let mut options = BakeOptions::default();
    options.cell_size = 0.25;
    let mut best = [f64::MAX; 2];
    for _ in 0..rounds {
        for (threads, best) in (1..).zip(&mut best) {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
            *best = best.min(pool.install(|| best_ms(1, || Ok(scene.bake(&options)?)))?.0);
            mimalloc::collect(true);
        }
    }
    let [one, two] = best;
    let value = format!("{one:.0} ms; {:.2}", one / two);
    figure(
        "baking a million triangles to 4,096²; two threads over one",
        value,
        "1.7",
        one >= 1.7 * two,
    );
    let gigabytes = peak_megabytes(|| scene.bake(&options)).1 / 1e3;
    figure("its peak memory", format!("{gigabytes:.2} GB"), "1 GB", gigabytes <= 1.0);
    let mut baker = Baker::new(scene, options)?;
    let shift = |object: &mut Object| object.transform[3][0] += 0.7;
    let (ms, _) = best_ms(1, || {
        (500..600).try_for_each(|number| baker.edit(number, shift).map(drop)).map_err(Into::into)
    })?;
    figure("moving one of its 83,334 boxes", format!("{:.1} ms", ms / 100.0), "", true);
    Ok(())
}
