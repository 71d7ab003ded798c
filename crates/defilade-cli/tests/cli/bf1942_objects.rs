//! A Battlefield 1942 level's objects, footprints and paint, and what `inspect` says of them.

use crate::{
    bf1942_sample::crossing,
    sandbox::{Sandbox, each},
};
use serde_json::{Value, json};

const BAKE: &str = "bf1942 generate Crossing -o Crossing --vehicle Tank --vehicle Infantry";
const CRATES: [u32; 2] = [160, 236];
const HOUSE: [u32; 2] = [342, 268];
const FIELD: [u32; 2] = [120, 200];

fn level() -> Sandbox {
    let sandbox = Sandbox::new();
    crossing(&sandbox);
    sandbox
}

fn are_free<const N: usize>(sandbox: &Sandbox, map: &str, places: [[u32; 2]; N]) -> [bool; N] {
    let name = format!("{map}Level0Map.png");
    sandbox.stdout(&format!("bf1942 convert Crossing -o {name}"));
    let picture = image::open(sandbox.path(&name)).unwrap().into_luma8();
    places.map(|[x, z]| picture[(x, 511 - z)].0 == [0])
}

fn findings(sandbox: &Sandbox, rule: &str) -> Value {
    let all = sandbox.answer("bf1942 inspect Crossing").1["findings"].as_array().unwrap().clone();
    all.iter()
        .filter(|finding| finding["rule"] == rule)
        .map(|finding| json!([finding["vehicle"], finding["places"]]))
        .collect()
}

#[test]
fn a_tank_crosses_the_bridge_and_the_gate_and_only_a_soldier_enters_the_house() {
    let sandbox = level();
    let objects = &sandbox.json(BAKE)["objects"];
    assert_eq!(
        ["placed", "baked", "guessed", "left_out"].map(|key| objects[key].as_u64().unwrap()),
        [17, 14, 0, 3]
    );
    let length = |vehicle: &str, to: &str| {
        sandbox
            .answer(&format!("bf1942 route Crossing --vehicle {vehicle} --from 130,256 --to {to}"))
            .1["length"]
            .as_f64()
    };
    assert!(length("Tank", "325,250").is_some_and(|metres| metres < 260.0));
    assert!(length("Infantry", "342,268").is_some());
    // The house, a wall, and ground beyond the combat area.
    assert_eq!(
        are_free(&sandbox, "Tank0", [HOUSE, [330, 226], [95, 256], [96, 256]]),
        [false, false, false, true]
    );

    sandbox.stdout(&format!("{BAKE} --no-objects"));
    assert_eq!((length("Tank", "325,250"), are_free(&sandbox, "Tank0", [HOUSE])), (None, [true]));
    // All that have a mesh but the bridge, which is mostly over water.
    assert_eq!(findings(&sandbox, "object-on-free-ground")[0][1].as_array().unwrap().len(), 13);
}

#[test]
fn the_table_is_started_and_then_the_modders() {
    let sandbox = level();
    assert!(sandbox.stdout(BAKE).contains("17 objects: 14 baked, 0 guessed, 3 left out"));
    let table = "Crossing.defilade/footprints.csv";
    assert_eq!(
        sandbox.text(table),
        "name,count,width,length,offset_x,offset_z,blocks\r\ncrates,2,,,,,\r\nbirdsong,1,,,,,\r\n"
    );
    assert_eq!(
        findings(&sandbox, "object-on-free-ground")[0],
        json!(["Tank", [[160, 236], [170, 280], [140, 300]]])
    );

    let edited = "name;width;blocks\nbirdsong;0\ncrates;2,5;Tank\n";
    sandbox.write(table, edited);
    assert_eq!(sandbox.json(BAKE)["objects"]["guessed"], 3);
    assert_eq!(
        [are_free(&sandbox, "Tank0", [CRATES]), are_free(&sandbox, "Infantry1", [CRATES])],
        [[false], [true]]
    );
    assert_eq!(
        (sandbox.text(table).as_str(), sandbox.json("bf1942 inspect Crossing")["findings"].clone()),
        (edited, json!([]))
    );
    sandbox.write(table, edited.replace("Tank", "Tnak"));
    sandbox.assert_refused(BAKE, "\"Tnak\", which is no vehicle");
}

#[test]
fn meshes_come_from_a_mod_that_is_loose_or_packed() {
    let sandbox = level();
    std::fs::create_dir(sandbox.path("loose")).unwrap();
    for folder in ["Objects", "StandardMesh"] {
        std::fs::rename(
            sandbox.path(&format!("Crossing/{folder}")),
            sandbox.path(&format!("loose/{folder}")),
        )
        .unwrap();
    }
    sandbox.stdout("bf1942 pack loose -o mod/Archives/all.rfa");
    let baked = ["", "--mod loose", "--mod mod", "--mod mod/Archives/all.rfa"]
        .map(|flag| sandbox.json(&format!("{BAKE} {flag}"))["objects"].clone());
    assert_eq!(each(&json!(baked), "baked"), json!([0, 14, 14, 14]));
    sandbox.assert_refused(&format!("{BAKE} --mod nowhere"), "nowhere: this is no mod");
}

#[test]
fn paint_on_a_copy_of_the_guide_lasts_until_it_is_rubbed_out() {
    let sandbox = level();
    sandbox.stdout(BAKE);
    let mut picture = image::open(sandbox.path("Crossing.defilade/guide.png")).unwrap().into_rgb8();
    picture.save(sandbox.path("Crossing.defilade/paint.png")).unwrap();
    assert_eq!(sandbox.json(BAKE)["backup"], Value::Null, "the guide itself is no paint");

    picture[(FIELD[0], 511 - FIELD[1])].0 = [255; 3];
    picture.save(sandbox.path("Crossing.defilade/guide.png")).unwrap();
    sandbox.assert_refused(BAKE, "guide.png has paint on it");
    picture.save(sandbox.path("Crossing.defilade/paint.png")).unwrap();
    let mut for_tanks = image::RgbaImage::new(512, 512);
    (220..232).for_each(|z| for_tanks[(330, 511 - z)].0 = [0, 0, 0, 255]);
    for_tanks.save(sandbox.path("Crossing.defilade/Paint-tank.png")).unwrap();
    for flags in ["", "", "--fresh"] {
        sandbox.stdout(&format!("{BAKE} {flags}"));
        assert_eq!(are_free(&sandbox, "Tank0", [FIELD, [330, 226]]), [false, true]);
        assert_eq!(are_free(&sandbox, "Infantry1", [FIELD, [330, 226]]), [false, false]);
    }
    std::fs::remove_file(sandbox.path("Crossing.defilade/paint.png")).unwrap();
    sandbox.stdout(BAKE);
    assert_eq!(are_free(&sandbox, "Tank0", [FIELD]), [true]);
    sandbox.paint("Crossing.defilade/paint.png", 512, |_, _| false);
    sandbox.assert_refused(BAKE, "save it with its transparency");
}

#[test]
fn inspect_gives_the_place_of_what_cannot_be_reached_and_reads_the_ai_script() {
    let sandbox = level();
    sandbox.write(
        "Crossing/StaticObjects.con",
        sandbox.text("Crossing/StaticObjects.con").replace("gate", "wall"),
    );
    let spawns = "Crossing/SinglePlayer/ObjectSpawns.con";
    sandbox.write(spawns, sandbox.text(spawns) + "Object.create jeep\nObject.absolutePosition 320/10/260\nObject.create plane\nObject.absolutePosition 320/200/260\n");
    sandbox.stdout(&format!("{BAKE} --spawn 130,256"));
    for (rule, place) in [
        ("unreachable-flag", [325, 250]),
        ("unreachable-vehicle", [320, 260]),
        ("unreachable-area", [320, 255]),
    ] {
        assert_eq!(findings(&sandbox, rule), json!([["Tank", [place]], ["Infantry", [place]]]));
    }
    assert_eq!(findings(&sandbox, "ai-script"), json!([]));
    sandbox.write(
        "Crossing/AI.con",
        "aiSettings.setWorldMapSize 512 1024\nai.init 2\nrem run AIpathFinding\n",
    );
    assert_eq!(findings(&sandbox, "ai-script"), json!([[null, []], [null, []]]));
    assert_eq!(sandbox.answer("bf1942 inspect Crossing").0, Some(1));
}
