//! Input past a limit is refused before it is unpacked: here, with 1 GB of memory and 10 s of processor.

use crate::sandbox::Sandbox;

fn gltf(accessor: &str, node: &str) -> String {
    format!(
        r#"{{"nodes": [{{"mesh": 0 {node}}}], "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
        "accessors": [{{"componentType": 5126, "type": "VEC3", "count": {accessor}}},
                      {{"componentType": 5126, "type": "VEC3", "count": 4000001}}]}}"#
    )
}

fn tmx(side: usize, body: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="8" tileheight="8">{body}</map>"#
    )
}

#[test]
fn each_limit_is_named_and_costs_little() {
    let sandbox = Sandbox::new();
    let packed = r#"<layer><data encoding="base64" compression="zlib">eJw=</data></layer>"#;
    let copies = r#", "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 1}}}"#;
    let entities =
        (1..10).map(|n| format!(r#"<!ENTITY e{n} "{}">"#, format!("&e{};", n - 1).repeat(10)));
    let entities = format!(
        r#"<!DOCTYPE map [<!ENTITY e0 "laugh">{}]>{}"#,
        String::from_iter(entities),
        tmx(1, "&e9;")
    );
    let deep = |open: &str, close: &str| open.repeat(100_000) + &close.repeat(100_000);
    std::fs::File::create(sandbox.path("huge.obj")).unwrap().set_len(3 << 30).unwrap();
    for (name, text, expected) in [
        ("wide.txt", ".".repeat(16_385), "1 to 16384"),
        ("wide.csv", "1,".repeat(16_385), "16384"),
        ("tall.csv", "1,0\n".repeat(16_384) + "unread,0\n", "16384 rows"),
        ("no-index.csv", ("1,".repeat(16_385) + "\n").repeat(3) + "unread", "16384 rows"),
        ("wide.map", "type octile\nheight 99999\nwidth 99999\nmap\n.".to_owned(), "1 to 16384"),
        ("wide.pgm", "P5 20000 20000 255 ".to_owned(), "1 to 16384"),
        ("hollow.ppm", "P6 16384 16384 65535 ".to_owned(), "too short"),
        ("wide.obj", "v 0 0 0\nv 0 0 9e4\nv 9e4 0 0\nf 1 2 3".to_owned(), "cells"),
        ("triangles.gltf", gltf("150000003", ""), "50000000 triangles"),
        ("copies.gltf", gltf("3", copies), "4000000 objects"),
        ("deep.gltf", format!(r#"{{"extensions": {}}}"#, deep("[", "]")), "recursion limit"),
        ("wide.tmx", tmx(16_385, packed), "1 to 16384"),
        ("layers.tmx", tmx(16_384, &packed.repeat(2)), "268435456 tiles"),
        ("deep.tmx", tmx(1, &deep("<group>", "</group>")), "32 groups"),
        ("entities.tmx", entities, "entity"),
        ("deep.toml", format!("seeders = {}", deep("[", "]")), "recurs"),
        ("huge.obj", String::new(), "2 GiB"),
    ] {
        if !text.is_empty() {
            sandbox.write(name, text);
        }
        let output = sandbox
            .shell(&format!("ulimit -d 1000000 -t 10; defilade bake {name} -o a.dfl --threads 2"));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && message.contains(expected),
            "{name}: {message:.400}"
        );
    }
}

#[test]
fn a_level_that_the_memory_cannot_hold_gets_its_size_and_a_remedy() {
    let sandbox = Sandbox::new();
    sandbox.write("plain.toml", "cell_size = 1\nbounds = [[0, 0], [16000, 16000]]\nbuilding = [{ rectangle = [[5, 5], [9, 9]] }]");
    sandbox.write("floor.obj", "v 0 0 0\nv 0 0 8000\nv 8000 0 0\nf 1 2 3");
    for command in [
        "bake floor.obj -o a.dfl",
        "analyze plain.toml -o out",
        "check plain.toml",
        "layer plain.toml exposure -o a.npy",
        "layer plain.toml height -o a.npy",
        "path plain.toml --from 0,0 --to 20,20",
        "roadmap plain.toml",
        "seek plain.toml --rounds 1",
        "query plain.toml guards",
    ] {
        let output = sandbox.shell(&format!("ulimit -d 900000; defilade {command} --threads 2"));
        let message = String::from_utf8_lossy(&output.stderr);
        let is_explained = message.contains("MB more; use larger cells");
        assert!(output.status.code() == Some(2) && is_explained, "{command}: {message}");
    }
}
