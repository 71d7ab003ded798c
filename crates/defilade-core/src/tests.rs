//! One hash of every kind of result, on any number of threads and any instruction set.

use crate::{simd::InstructionSet, testing::*, *};
use std::{
    fmt::Debug,
    hash::{DefaultHasher, Hash, Hasher},
};

/// Rooms, tall enough for several bands of every stage.
fn rooms() -> Terrain {
    Terrain::from_walkable(grid(150, 300, |x, y| {
        let is_wall = (x % 29 == 0 && y % 23 > 3 + x % 5) || (y % 37 == 0 && x % 31 > 2);
        !is_wall && (x * x + 7 * y * y + x * y) % 211 != 0
    }))
}

/// Hills with tilted slabs on them.
fn hills() -> Result<Terrain> {
    let heights =
        Layer::from_fn(Size::new(40, 90)?, |at| ((at.x + 2 * at.y) % 40 - 20).abs() as f32 / 9.0);
    let mut scene = Scene { heightmap: Some(Heightmap::new(heights, 1.0)), ..Scene::default() };
    for number in 0..30_u8 {
        let [x, z] = [f32::from(number % 7) * 5.3, f32::from(number) * 2.9];
        let corners =
            [[x, 0.3, z], [x + 0.4, 0.9, z + 2.2], [x + 2.7, 3.1, z + 1.9], [x + 2.2, 2.5, z]];
        let role = [Role::WalkOn, Role::Obstacle][usize::from(number % 2)];
        scene.objects.push(Object::new(
            "slab",
            Mesh::new(&corners, &[[0, 1, 2], [0, 2, 3]])?,
            role,
        ));
    }
    Ok(scene.bake(&BakeOptions::default())?.terrain)
}

/// Floats are printed with every digit that tells them apart.
fn add_results(terrain: &Terrain, hasher: &mut DefaultHasher) -> Result<()> {
    let mut add = |result: &dyn Debug| format!("{result:?}").hash(hasher);
    let mut options = AnalysisOptions::default();
    options.exposure.range = if terrain.is_plain() { f32::INFINITY } else { 3.0 };
    let analysis = Analysis::new(terrain, &options)?;
    let sight = Sight::new(terrain, &options.sight)?;
    let partition = analysis.partition();
    add(&(
        terrain,
        &analysis,
        analysis.clearance().to_layer(),
        sight.cover_layer(&Default::default())?,
    ));
    add(&Review::new(terrain, &sight, partition, analysis.traffic())
        .findings(&Default::default())?);

    let mut map = RouteMap::new(terrain, &RouteOptions::default())?;
    map.build_index()?;
    map.prefer_index();
    let cells = Vec::from_iter(map.free_cells().cells().step_by(997));
    let middle = cells[cells.len() / 2];
    let costs = CostLayer::new(analysis.exposure().counts(), 0.01)?;
    let pairs = Vec::from_iter(cells.iter().map(|&cell| [cell, middle]));
    for method in [Method::AStar, Method::Jps, Method::Index, Method::Tiles, Method::AnyAngle] {
        let costs = (method == Method::AStar).then(|| costs.clone());
        let options = PathOptions { method, costs, ..PathOptions::default() };
        add(&map.find_each(&pairs, &options, |_, path| (path.points().to_vec(), path.cost()))?);
    }
    map.build_corner_index()?;
    let options = PathOptions::default().with_method(Method::AnyAngle);
    add(&map.find_each(&pairs, &options, |_, path| path.points().to_vec())?);
    let mut field = Field::new();
    let options = FieldOptions { costs: Some(costs), ..Default::default() };
    PathFinder::new().distances_from(&map, &[middle], &options, &mut field)?;
    let roadmap = Roadmap::new(&map, &RoadmapInputs::default(), &RoadmapOptions::default())?;
    add(&(
        field,
        map.distance_table(&cells, &cells)?,
        roadmap.nodes(),
        Vec::from_iter(roadmap.edges()),
    ));

    let mut influence = Influence::new(terrain);
    let mut layer = analysis.clearance().to_layer();
    let mut hunt = Hunt::new(&map, &HuntOptions::default())?;
    influence.copy_from(&layer)?;
    for tick in 0..20 {
        influence.step(&SpreadOptions::default())?;
        add(&hunt.tick(
            &map,
            &sight,
            0.2,
            &[Pose::new(middle, 0.0)],
            (tick == 0).then_some(middle),
        )?);
    }
    influence.copy_to(&mut layer)?;
    layer.apply(&Curve::power(0.0, 9.0, 1.7)?)?;
    let points = [("self", &[middle][..]), ("threats", &cells[..3])];
    let mut answer = Answer::new();
    Querier::new().run(
        &Query::take_cover(20.0),
        &Situation::new(terrain, &map, &sight, &points),
        &mut answer,
    )?;
    add(&(layer, Vec::from_iter(answer.positions())));
    Ok(())
}

fn hash_on(threads: usize, instructions: InstructionSet) -> u64 {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    let pool = pool.start_handler(move |_| simd::FORCED.set(Some(instructions))).build().unwrap();
    pool.install(|| {
        let mut hasher = DefaultHasher::new();
        for terrain in [rooms(), hills().unwrap()] {
            add_results(&terrain, &mut hasher).unwrap();
        }
        let walls = grid(256, 256, |x, y| (x % 50 != 20 || y % 70 < 9) && y % 90 != 31);
        let set = bf1942::PathSet::generate(&bf1942::SearchMap::new(walls, 0).unwrap(), 0..=2, 0);
        format!("{:?}", set.unwrap()).hash(&mut hasher);
        hasher.finish()
    })
}

#[test]
fn one_hash_on_1_2_and_8_threads_and_with_any_simd_or_none() {
    let expected = hash_on(1, InstructionSet::fallback());
    for threads in [2, 8] {
        assert_eq!(hash_on(threads, InstructionSet::new()), expected, "{threads} threads");
    }
    for instructions in instruction_sets() {
        assert_eq!(hash_on(1, instructions), expected, "{instructions:?}");
    }
}
