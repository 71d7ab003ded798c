//! The source of `samples/Crossing.rfa`. With `UPDATE_SAMPLE=1`, the test here writes that file.
//!
//! A river runs north through a world of 512 m. A bridge leads east over it to a walled farm, which has a gate
//! and a house with a door. The crates on the west bank have no mesh.

use crate::sandbox::Sandbox;
use std::path::Path;

/// The lowest and the highest x, y and z.
type Block = [[f32; 2]; 3];

const BRIDGE: &[Block] = &[
    [[-36.0, 36.0], [-0.5, 0.1], [-3.2, 3.2]],
    [[-36.0, 36.0], [0.1, 1.1], [-3.2, -3.0]],
    [[-36.0, 36.0], [0.1, 1.1], [3.0, 3.2]],
];
const WALL: &[Block] = &[[[-10.0, 10.0], [-1.0, 3.0], [-0.3, 0.3]]];
const GATE: &[Block] = &[
    [[-10.0, -3.0], [-1.0, 5.0], [-0.5, 0.5]],
    [[3.0, 10.0], [-1.0, 5.0], [-0.5, 0.5]],
    [[-3.0, 3.0], [4.0, 5.0], [-0.5, 0.5]],
];
const HULL: &[Block] = &[[[-8.0, 8.0], [-1.0, 4.0], [-6.0, 6.0]]];
const ROOM: &[Block] = &[
    [[-8.0, -7.7], [-1.0, 4.0], [-6.0, 6.0]],
    [[7.7, 8.0], [-1.0, 4.0], [-6.0, 6.0]],
    [[-8.0, 8.0], [-1.0, 4.0], [5.7, 6.0]],
    [[-8.0, -0.6], [-1.0, 4.0], [-6.0, -5.7]],
    [[0.6, 8.0], [-1.0, 4.0], [-6.0, -5.7]],
    [[-8.0, 8.0], [2.2, 4.0], [-6.0, 6.0]],
];

fn standard_mesh(meshes: &[&[Block]]) -> Vec<u8> {
    let count = |count: usize| (count as u32).to_le_bytes();
    let mut bytes = [&count(10)[..], &[0; 29], &count(meshes.len())].concat();
    for blocks in meshes {
        let mut mesh = [0xEB97_C2FA_u32.to_le_bytes(), count(5), count(8 * blocks.len())].concat();
        for [x, y, z] in *blocks {
            let corners = (0..8).flat_map(|n| [x[n & 1], y[n >> 1 & 1], z[n >> 2], 0.0]);
            mesh.extend(corners.flat_map(f32::to_le_bytes));
        }
        mesh.extend(count(12 * blocks.len()));
        for first in (0..blocks.len() as u16).map(|block| 8 * block) {
            for face in
                [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]]
            {
                let [a, b, c, d] = face.map(|corner: u16| first + corner);
                mesh.extend([a, b, c, 0, a, c, d, 0].map(u16::to_le_bytes).concat());
            }
        }
        bytes.extend([&count(mesh.len())[..], &mesh].concat());
    }
    bytes
}

/// Each object by its template, x, z and yaw, on the plain at a height of 10 m.
fn placed(objects: &[(&str, i32, i32, i32)]) -> String {
    let lines = objects.iter().map(|(name, x, z, yaw)| {
        format!("Object.create {name}\nObject.absolutePosition {x}/10/{z}\nObject.rotation {yaw}/0/0\n\n")
    });
    lines.collect()
}

/// Writes the level to the folder `Crossing`.
pub fn crossing(sandbox: &Sandbox) {
    let write = |name: &str, bytes: &[u8]| sandbox.write(&format!("Crossing/{name}"), bytes);
    let script = |name: &str, text: &str| write(name, text.replace('\n', "\r\n").as_bytes());
    let height = |at: i32| (4 * (at % 128) - 232).abs().clamp(12, 32) as u16 * 128 - 6 * 256;
    write("Heightmap.raw", &Vec::from_iter((0..128 * 128).flat_map(|at| height(at).to_le_bytes())));
    script(
        "Init/Terrain.con",
        "GeometryTemplate.worldSize 512\nGeometryTemplate.yScale 1\nGeometryTemplate.waterLevel 5\n",
    );
    script("Init.con", "game.setActiveCombatArea 96 128 320 256\nrun Init/Terrain\n");
    script(
        "AI.con",
        "aiSettings.setWorldMapSize 512 512\nai.init 2\nrun AIpathFinding\nrun AI/StrategicAreas\n",
    );
    script("AI/StrategicAreas.con", "aiStrategicArea.create Farm 310/240 330/270 100 land\n");
    let mut templates = String::new();
    for (name, meshes) in
        [("bridge", &[BRIDGE][..]), ("wall", &[WALL]), ("gate", &[GATE]), ("house", &[HULL, ROOM])]
    {
        write(&format!("StandardMesh/{name}_m1.sm"), &standard_mesh(meshes));
        templates += &format!(
            "GeometryTemplate.create StandardMesh {name}\nGeometryTemplate.file {name}_m1\n\
             ObjectTemplate.create SimpleObject {name}\nObjectTemplate.geometry {name}\n\n"
        );
    }
    script("Objects/Objects.con", &templates);
    let mut objects =
        vec![("bridge", 232, 256, 0), ("house", 342, 268, 25), ("gate", 300, 256, 90)];
    objects.extend(
        [310, 330, 350].into_iter().flat_map(|x| [("wall", x, 226, 0), ("wall", x, 286, 0)]),
    );
    objects.extend(
        [(300, 236), (300, 276), (360, 236), (360, 256), (360, 276)]
            .map(|(x, z)| ("wall", x, z, 90)),
    );
    objects.extend([("crates", 160, 236, 0), ("crates", 170, 280, 40), ("birdsong", 140, 300, 0)]);
    script("StaticObjects.con", &placed(&objects));
    script(
        "SinglePlayer/ControlPoints.con",
        &placed(&[("camp", 130, 256, 0), ("farm", 325, 250, 0)]),
    );
    script(
        "SinglePlayer/SoldierSpawns.con",
        &placed(&[("camp_1", 125, 250, 0), ("farm_1", 342, 268, 0)]),
    );
    script("SinglePlayer/ObjectSpawns.con", &placed(&[("tank_spawner", 135, 240, 0)]));
}

#[test]
fn the_sample_archive_is_this_level() {
    let sandbox = Sandbox::new();
    crossing(&sandbox);
    sandbox.stdout("bf1942 pack Crossing -o Crossing.rfa");
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../samples/Crossing.rfa");
    if std::env::var_os("UPDATE_SAMPLE").is_some() {
        std::fs::copy(sandbox.path("Crossing.rfa"), &sample).unwrap();
    }
    assert!(
        std::fs::read(sample).unwrap() == sandbox.read("Crossing.rfa"),
        "run this test with UPDATE_SAMPLE=1"
    );
}
