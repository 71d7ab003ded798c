//! Levels that are baked, and their own coordinates. The sample yard runs from -16,-12 to 16,12.

use crate::sandbox::{Sandbox, each};
use serde_json::{Value, json};

fn probe(sandbox: &Sandbox, level: &str, at: &str) -> Value {
    sandbox.json(&format!("probe {level} --world --at {at}"))
}

#[test]
fn each_thing_in_the_sample_yard_is_what_it_looks_like() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("bake yard.toml -o yard.dfl")["warnings"], json!([]));
    for (thing, at, blocked_by, is_transparent) in [
        ("gate", "0.5,0", None, true),
        ("fence", "-12,5.1", Some("object"), true),
        ("behind the fence", "-12,9", Some("reach"), true),
        ("barricade", "4.2,0", Some("object"), true),
        ("bush", "-4,5", None, false),
        ("shallows", "6.7,6", None, true),
        ("pond", "10,6", Some("water"), true),
        ("flower bed", "-2,-9", Some("paint"), true),
    ] {
        let facts = probe(&sandbox, "yard.dfl", at);
        let found = (facts["blocked_by"].as_str(), facts["transparent"].as_bool().unwrap());
        assert_eq!(found, (blocked_by, is_transparent), "{thing}");
    }
    let sees =
        |to| sandbox.json(&format!("probe yard.dfl --world --at -2,0 --to {to}"))["sees"].clone();
    assert_eq!([sees("3,0"), sees("3,9")], [true, false]);
    assert_eq!(probe(&sandbox, "yard.dfl", "0.5,6")["walkable"], false);
    let tower = probe(&sandbox, "yard.dfl", "-12,-8");
    assert_eq!([&tower["walkable"], &tower["height"]], [&json!(true), &json!(2.4)]);
}

#[test]
fn another_agent_gets_another_grid() {
    let sandbox = Sandbox::new();
    assert_eq!(probe(&sandbox, "yard.toml --agent truck", "-12,-8")["walkable"], false);
    let status = |agent| {
        sandbox
            .run(&format!("path yard.toml --world --from -12,0 --to 12,-3 {agent}"))
            .status
            .code()
    };
    let statuses = ["", "--agent truck", "--agent truck --agent-height 2"].map(status);
    assert_eq!(statuses, [Some(0), Some(1), Some(0)]);
}

#[test]
fn points_go_in_and_come_out_in_the_levels_own_coordinates() {
    let sandbox = Sandbox::new();
    let baked = sandbox.json("bake yard.toml -o yard.dfl");
    assert_eq!(
        json!(["width", "height", "origin", "step", "up", "start_points"].map(|key| &baked[key])),
        json!([64, 48, [-16.0, -12.0], [0.5, 0.5], "y", [[8, 24], [56, 18]]])
    );
    assert!(baked["timings_ms"]["bake"].is_number());
    let by_cells = sandbox.json("path yard.toml --from 8,8 --to 56,18");
    for (level, from) in [("yard.toml", "-12,-8"), ("yard.dfl", "-11.9,2.4,-7.6")] {
        let route = sandbox.json(&format!("path {level} --world --from {from} --to 12,-3"));
        assert_eq!(route["points"], by_cells["points"]);
        let world = route["world_points"].as_array().unwrap();
        assert_eq!(
            json!([world.first(), world.last()]),
            json!([[-11.75, 2.4, -7.75], [12.25, 0.0, -2.75]])
        );
    }
}

#[test]
fn an_analysis_gives_positions_and_keeps_them_in_its_baked_file() {
    let sandbox = Sandbox::new();
    let result = sandbox.json("analyze yard.toml -o out");
    let positions = each(&result["chokes"], "world");
    let is_gate = |at: &Value| [0, 2].iter().all(|&axis| at[axis].as_f64().unwrap().abs() < 1.0);
    assert!(positions.as_array().unwrap().iter().any(is_gate), "{positions}");
    let review = sandbox.run("check yard.toml").stdout;
    assert!(String::from_utf8_lossy(&review).contains(" 8,24 at -11.75,0,0.25: "));
    assert_eq!(sandbox.json("analyze out/level.dfl -o again")["chokes"], result["chokes"]);
    assert_eq!(sandbox.layer("out/level.dfl blocked-by"), sandbox.layer("yard.toml blocked-by"));
}

#[test]
fn a_seeder_keeps_what_it_reaches_and_its_absence_is_told() {
    let sandbox = Sandbox::new();
    let bake =
        |flags: &str| sandbox.json(&format!("bake yard.obj -o yard.dfl --cell-size 0.5 {flags}"));
    let open = bake("");
    assert_eq!(open["blocked_by"]["reach"], 0);
    assert!(open["warnings"].to_string().contains("there is no seeder"));
    // The 13 x 13 cells behind the fence.
    assert_eq!(bake("--seeder 8,42")["walkable"], 169);
    assert_eq!(bake("--world --seeder -12,9")["walkable"], 169);
    let [outside, both] = ["", "--seeder -12,0,9"]
        .map(|more| bake(&format!("--world --seeder -12,0 {more}"))["walkable"].as_u64().unwrap());
    assert_eq!(both, outside + 169);
}

#[test]
fn paint_and_reach_have_their_numbers_and_colours() {
    let sandbox = Sandbox::new();
    sandbox.write("level.txt", "#....\n.....\n");
    sandbox.write("mask.pgm", "P2 5 2 1\n1 1 1 0 1\n1 1 0 1 1\n");
    let level = "level.txt blocked-by --paint mask.pgm --seeder 1,0";
    assert_eq!(sandbox.layer(level), "1,0,0,3,4 0,0,3,4,4");
    assert_eq!(sandbox.layer(&format!("{level} --paint-walkable mask.pgm")), "1,0,0,0,0 0,0,0,0,0");
    let key = sandbox.stdout(&format!("layer {level} -o picture.png"));
    let line = key.lines().find(|line| line.contains("paint")).unwrap();
    assert_eq!(Vec::from_iter(line.split_whitespace()), ["3", "#963cbe", "paint", "2"]);
    let colours = |arguments: &str| {
        sandbox.stdout(&format!("layer {arguments} -o picture.png"));
        let picture = image::open(sandbox.path("picture.png")).unwrap().into_rgb8();
        [0, 1, 3, 4].map(|x| match picture[(x, 0)].0 {
            [red, green, blue] if green > red.max(blue) => "green",
            [red, green, blue] if red > green.max(blue) => "red",
            [red, green, _] if red > green => "purple",
            _ => "blue",
        })
    };
    assert_eq!(colours(level), ["blue", "green", "purple", "blue"]);
    // Only the purple is dark, so the picture is its own mask.
    assert_eq!(sandbox.layer("level.txt blocked-by --paint picture.png"), "1,0,0,3,0 0,0,3,0,0");
    assert_eq!(colours(&level.replace("blocked-by", "walkable")), ["red", "green", "red", "red"]);
}

#[test]
fn pictures_draw_a_baked_wall_as_a_building_and_not_as_water() {
    let sandbox = Sandbox::new();
    let colours = |flags: &str| {
        sandbox.stdout(&format!("layer yard.toml view --from 0,0 --range 1 -o map.png {flags}"));
        let picture = image::open(sandbox.path("map.png")).unwrap().into_rgb8();
        [32, 52].map(|x| picture[(x, 36)].0)
    };
    assert_eq!([colours(""), colours("--obstacle arch")], [[[40, 44, 52], [62, 104, 150]]; 2]);
}

#[test]
fn an_empty_result_comes_with_its_reason() {
    let result = Sandbox::new().json("bake yard.obj -o yard.dfl --water-level 50");
    assert_eq!(result["walkable"], 0);
    assert!(result["warnings"].to_string().contains("no cell is walkable: the water"));
}

#[test]
fn bad_input_names_the_file_the_object_and_the_remedy_and_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.stdout("bake yard.obj -o out/level.dfl");
    let before = sandbox.files_in("out");
    let yard = sandbox.text("yard.obj");
    let line = yard.lines().count() + 2;
    sandbox.write("index.obj", format!("{yard}o gate\nf 1 2 9999"));
    sandbox.write("nan.obj", format!("{yard}o gate\nv 0 NaN 0"));
    sandbox.write("stray.obj", format!("{yard}o gate\nv 9e6 0 0\nf 1 2 -1"));
    let gltf = json!({
        "nodes": [{ "name": "gate", "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }], "buffers": [{ "uri": "gone.bin" }],
    });
    sandbox.write("buffer.gltf", gltf.to_string());
    sandbox.write("old.gltf", r#"{ "asset": { "version": "1.0" } }"#);
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="gone.tsx"/>
        <layer name="a"><data encoding="csv">1</data></layer></map>"#;
    sandbox.write("tileset.tmx", map);
    sandbox.write("oblique.tmx", map.replace("orthogonal", "oblique"));
    for (level, expected) in [
        ("index.obj", [&*format!("index.obj:{line}: in \"gate\""), "out of range", "export"]),
        ("nan.obj", [&format!("nan.obj:{line}: in \"gate\""), "not a finite number", "repair"]),
        ("stray.obj", ["stray.obj: ", "in \"gate\"", "delete any stray vertex"]),
        ("buffer.gltf", ["buffer.gltf: in \"gate\"", "\"gone.bin\" is missing", "beside"]),
        ("old.gltf", ["old.gltf: ", "1.0", "as glTF 2.0"]),
        ("tileset.tmx", ["tileset.tmx", "gone.tsx", "embed"]),
        ("oblique.tmx", ["oblique.tmx", "\"oblique\"", "orthogonal"]),
        ("yard.obj --world --seeder -12,1,-8", ["yard.obj: ", "\"tower\"", "nearest walkable"]),
        ("yard.toml --world --seeder 4.2,0", ["yard.toml: ", "\"barricade\"", "nearest walkable"]),
        ("ravine.txt --seeder 0,3", ["ravine.txt: ", "inside a wall", "cell is 1,3"]),
        ("yard.obj --seeder -12,0", ["yard.obj: ", "outside the level", "--world"]),
        ("ravine.txt --world --start 5,5,0", ["ravine.txt: ", "this level is 2D", "give X,Y"]),
        ("yard.obj --scale -1", ["yard.obj: ", "the scale is -1", "above 0"]),
        ("yard.obj --seeder 1.5,2", ["1.5,2", "is not a cell", "--world"]),
        ("yard.obj --paint gone.png", ["gone.png", "cannot read", "file"]),
    ] {
        for part in expected {
            sandbox.assert_refused(&format!("bake {level} -o out/level.dfl --json"), part);
        }
    }
    assert!(sandbox.files_in("out") == before);
}

#[test]
fn a_blocked_position_is_explained_in_both_coordinates() {
    let note = "note: 10,6 is cell 52,36, which is blocked by: water";
    Sandbox::new().assert_refused("path yard.toml --world --from 10,6 --to 12,-3", note);
}

#[test]
fn no_output_replaces_a_mask_or_a_source() {
    let sandbox = Sandbox::new();
    sandbox.stdout("layer ravine.txt blocked-by -o map.png");
    sandbox.stdout("bake ravine.txt -o base.dfl");
    sandbox.write("p.toml", "[[source]]\nfile = 'base.dfl'\n[[paint]]\nmask = 'map.png'");
    for line in [
        "layer ravine.txt walkable --paint map.png -o map.png",
        "layer p.toml walkable -o map.png",
        "path p.toml --from 5,5 --to 6,6 -o map.png",
        "analyze p.toml -o .",
        "bake p.toml -o base.dfl",
    ] {
        sandbox.assert_refused(line, "which this command reads");
    }
}
