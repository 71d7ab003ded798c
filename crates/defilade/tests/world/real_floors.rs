//! Buildings and arenas, where `../shared` is beside the repository.

use crate::{triangles::Triangles, *};
use defilade::formats::{AgentOptions, ReadOptions, Source};
use std::io::Write;

pub fn shared(path: &str) -> Option<PathBuf> {
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(path);
    if !path.exists() {
        // Not `eprintln`, which the test runner hides.
        std::io::stderr().write_all(b"skipped: ../shared is not here\n").unwrap();
    }
    path.exists().then_some(path)
}

/// A file, a route's two ends, the radius, and its least and greatest length.
type Case = (&'static str, [[f64; 3]; 2], f32, [f64; 2]);

const ACROSS: [[f64; 3]; 2] = [[-2.0, 0.0, 0.0], [2.0, 0.0, 0.0]];
const OVER: [[f64; 3]; 2] = [[-2.0, 0.0, 0.0], [8.0, 0.0, 0.0]];
const UP: [[f64; 3]; 2] = [[-2.0, 0.0, 0.75], [4.8, 1.8, 0.75]];
const CASES: [Case; 16] = [
    ("door_90cm", ACROSS, 0.0, [4.0, 4.6]),
    ("door_120cm_turned", [[-1.4, 0.0, -1.4], [1.4, 0.0, 1.4]], 0.0, [3.9, 4.6]),
    ("door_150cm", ACROSS, 0.3, [4.0, 4.6]),
    ("door_1m", ACROSS, 0.3, [4.0, 4.6]),
    ("stairs_150cm", UP, 0.3, [6.8, 7.7]),
    ("stairs_with_gaps", UP, 0.0, [6.8, 7.7]),
    ("railed_stairs_turned", [[-2.0, 0.0, -0.5], [3.9, 1.8, 2.9]], 0.0, [6.8, 7.7]),
    ("plank_bridge", OVER, 0.0, [10.0, 11.1]),
    ("bridge_over_ditch", OVER, 0.0, [10.0, 11.1]),
    ("bridge_over_reachable_ditch", OVER, 0.0, [10.0, 11.1]),
    ("upper_floor", [[16.0, 0.0, 8.0], [16.0, 3.0, 8.0]], 0.0, [24.0, 31.0]),
    ("house", [[5.0, 0.0, 3.0], [5.0, 3.0, 3.0]], 0.0, [10.0, 15.0]),
    ("spiral_stairs", [[5.0, 0.0, -5.0], [-1.7, 4.5, 4.2]], 0.0, [13.0, 19.0]),
    ("overpass", [[-8.0, 1.5, 0.0], [8.0, 1.5, 0.0]], 0.0, [16.0, 17.6]),
    ("bridge", [[0.0, 0.0, -5.0], [0.0, 0.0, 5.0]], 0.0, [10.0, 11.1]),
    ("gallery", [[0.0, 0.0, 3.0], [6.5, 3.0, -4.0]], 0.0, [22.0, 28.0]),
];

/// Five turns by three shifts, each as a transform.
pub fn placings() -> impl Iterator<Item = [[f64; 4]; 4]> {
    [0.0_f64, 17.0, 30.0, 45.0, 71.0].into_iter().flat_map(|degrees| {
        let (sin, cos) = libm::sincos(degrees.to_radians());
        [[0.0, 0.0], [0.13, 0.07], [0.25, 0.37]].map(|[x, z]| {
            [[cos, 0.0, sin, 0.0], [0.0, 1.0, 0.0, 0.0], [-sin, 0.0, cos, 0.0], [x, 0.0, z, 1.0]]
        })
    })
}

pub fn placed([a, b, c]: [f64; 3], [x, y, z, shift]: [[f64; 4]; 4]) -> [f64; 3] {
    [0, 1, 2].map(|axis| a * x[axis] + b * y[axis] + c * z[axis] + shift[axis])
}

pub fn placed_scene(file: PathBuf, placing: [[f64; 4]; 4]) -> Scene {
    let mut scene = Source::read(file, &ReadOptions::default()).unwrap().scene().unwrap().clone();
    scene.objects.iter_mut().for_each(|object| object.transform = placing);
    scene
}

#[test]
fn doors_stairs_and_bridges_are_walked_in_every_placing() {
    let Some(folder) = shared("cases/floors") else { return };
    let mut faults = Vec::new();
    for (name, ends, radius, [least, most]) in CASES {
        for (number, placing) in placings().enumerate() {
            let scene = placed_scene(folder.join(name).with_extension("obj"), placing);
            let [start, goal] = ends.map(|end| placed(end, placing));
            for seeders in [vec![], vec![Place::Point(start)]] {
                let world =
                    World::bake(&scene, &BakeOptions::default().with_seeders(seeders)).unwrap();
                let fault = match world.path(start, goal, disc(radius)) {
                    Ok(Some(route)) if (least - 1e-3..most).contains(&route.length()) => {
                        assert!(
                            (route.positions().last().unwrap()[1] - goal[1]).abs() < 0.3,
                            "{name}"
                        );
                        Triangles::of(&scene).fault(route.positions(), 0.4)
                    }
                    other => {
                        Some(format!("{:?}", other.map(|route| route.map(|route| route.length()))))
                    }
                };
                faults.extend(fault.map(|fault| format!("{name}, placing {number}: {fault}")));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_level_too_small_for_the_unit_fails_its_review_in_every_placing() {
    let Some(file) = shared("cases/floors/too_small.obj") else { return };
    for placing in placings() {
        let world =
            World::bake(&placed_scene(file.clone(), placing), &BakeOptions::default()).unwrap();
        let findings = world.review(&ReviewOptions::default().with_unit_radius(0.5)).unwrap();
        assert!(
            findings
                .iter()
                .any(|finding| finding.is_error && finding.to_string().contains("fits nowhere"))
        );
    }
}

#[test]
fn the_routes_that_detour_finds_are_found_and_keep_to_the_floor() {
    let Some(data) = shared("data") else { return };
    let mut faults = Vec::new();
    for (folder, name, scale) in [
        ("recast", "dungeon", 1.0),
        ("recast", "nav_test", 1.0),
        ("cube2/tesseract", "complex", 0.125),
        ("cube2/tesseract", "turbine", 0.125),
        ("cube2/redeclipse", "dutility", 0.125),
    ] {
        let agent = AgentOptions::default().with_step(Some(0.6));
        let options = ReadOptions::default().with_scale(Some(scale)).with_agent(agent);
        let source =
            Source::read(data.join(format!("levels/obj/{folder}/{name}.obj")), &options).unwrap();
        let triangles = Triangles::of(source.scene().unwrap());
        let world = World::from(source.into_level().unwrap());
        let table =
            std::fs::read_to_string(data.join(format!("detour-routes/{name}.csv"))).unwrap();
        let rows = Vec::from_iter(table.lines().skip(1));
        let mut misses = Vec::new();
        for row in &rows {
            let numbers =
                Vec::from_iter(row.split(',').map(|number| number.parse::<f64>().unwrap()));
            let [start, goal] = [0, 3].map(|first| [0, 1, 2].map(|axis| numbers[first + axis]));
            for method in [Method::AnyAngle, Method::Auto] {
                let mut route = Route::new();
                let outcome = world.path_with(
                    start,
                    goal,
                    disc(POINT),
                    &PathOptions::default().with_method(method),
                    &mut route,
                );
                faults.extend(
                    triangles
                        .fault(route.positions(), 0.6)
                        .map(|fault| format!("{name} {row}: {fault}")),
                );
                let is_right =
                    outcome == Ok(Outcome::Found) && route.length() <= 1.15 * numbers[6] + 1.0;
                misses.extend(
                    (method == Method::Auto && !is_right)
                        .then(|| format!("{name} {row}: {outcome:?}, {:.1} m", route.length())),
                );
            }
        }
        println!("{name}: {} of {}", rows.len() - misses.len(), rows.len());
        if misses.len() > rows.len() / 100 {
            faults.extend(misses);
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
