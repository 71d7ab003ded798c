//! With too little memory, each stage fails with an error. A failed allocation would abort this test.

use cap::Cap;
use defilade_core::*;

#[global_allocator]
static ALLOCATOR: Cap<std::alloc::System> = Cap::new(std::alloc::System, usize::MAX);

const SIDE: i32 = 3000;
const NEAR: Cell = Cell::new(1, 1);

/// Allows ever more memory, from too little until the work is done.
fn squeezed<T>(name: &str, work: impl Fn() -> Result<T>) -> T {
    let mut room = 20 << 20;
    for attempt in 0.. {
        ALLOCATOR.set_limit(ALLOCATOR.allocated() + room).unwrap();
        let ending = work();
        ALLOCATOR.set_limit(usize::MAX).unwrap();
        match ending {
            Ok(result) if attempt > 0 => return result,
            Ok(_) => break,
            Err(error) => assert!(matches!(error, Error::Memory { .. }), "{name}: {error}"),
        }
        room += room / 4;
    }
    panic!("{name} needs so little that this tests nothing");
}

/// One test, since the limit is the whole process's.
#[test]
fn no_stage_allocates_much_before_it_has_asked() {
    set_thread_count(2).unwrap();
    let size = Size::new(SIDE as usize, SIDE as usize).unwrap();
    let is_free = |Cell { x, y }| (x % 29 > 0 || y % 23 < 5) && (y % 37 > 0 || x % 31 < 4);
    let terrain = Terrain::from_walkable(BitGrid::from_fn(size, is_free));
    let far = Cell::new(SIDE - 50, SIDE - 50);

    let clearance = squeezed("clearance", || terrain.clearance(Space::Move));
    let partition = squeezed("regions", || Partition::new(&clearance, &Default::default()));
    let mut between = TrafficOptions::default();
    between.points = vec![NEAR, far];
    squeezed("traffic", || Traffic::new(&clearance, &partition, &between));
    squeezed("shapes", || Shape::layer(&terrain, &Default::default()));

    let mut hilly = terrain.clone();
    let mut hill = Tile::GROUND;
    hill.ground_height = 3.0;
    squeezed("heights", || terrain.clone().set_tile(NEAR, hill));
    hilly.set_tile(NEAR, hill).unwrap();
    let sight = squeezed("sight", || Sight::new(&hilly, &Default::default()));
    let mut sampled = ExposureOptions::default();
    sampled.mode = ExposureMode::Sampled { watchers: 4 };
    squeezed("exposure", || Exposure::new(&sight, &sampled));
    squeezed("cover", || sight.cover_spots(&Default::default()));

    let map = squeezed("a route map", || RouteMap::new(&terrain, &Default::default()));
    for method in [Method::Jps, Method::AStar, Method::Tiles] {
        let mut options = PathOptions::default();
        options.method = method;
        let find = || PathFinder::new().find_with(&map, NEAR, &[far], &options, &mut Path::new());
        assert_eq!(squeezed("a path", find), Outcome::Found);
    }
    let field = FieldOptions::default();
    squeezed("a field", || PathFinder::new().flow_to(&map, &[NEAR], &field, &mut Field::new()));
    squeezed("a roadmap", || Roadmap::new(&map, &Default::default(), &Default::default()));
    squeezed("a hunt", || Hunt::new(&map, &Default::default()));
    let everywhere = Query::new(Candidates::Everywhere);
    let situation = Situation::new(&hilly, &map, &sight, &[]);
    squeezed("a query", || Querier::new().run(&everywhere, &situation, &mut Answer::new()));

    let mut scene = Scene::default();
    for height in [0.0, 4.0, 8.0] {
        let corners = [[0, 0], [0, 1], [1, 1], [1, 0]]
            .map(|[x, z]| [900.0 * x as f32, height, 900.0 * z as f32]);
        let floor = Mesh::new(&corners, &[[0, 1, 2], [0, 2, 3]]).unwrap();
        scene.objects.push(Object::new("floor", floor, Role::WalkOn));
    }
    squeezed("a bake", || scene.bake(&Default::default()));
}
