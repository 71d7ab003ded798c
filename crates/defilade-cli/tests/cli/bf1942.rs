//! `defilade bf1942`.

use crate::sandbox::{Sandbox, each};
use serde_json::{Value, json};

const TANK_FILES: &str =
    "Tank.raw Tank0Level0Map.raw Tank0Level1Map.raw Tank0Level2Map.raw TankInfo.raw";

/// A wall at x = 100 with a gap in the north.
fn walled(x: u32, z: u32) -> bool {
    x != 100 || z >= 200
}

/// A level of 256 m with no script: a beach rises from the west edge and leaves the sea at x = 100.
pub fn coast(sandbox: &Sandbox) {
    let samples = (0..64 * 64_u16).flat_map(|at| ((at % 64).min(30) * 64).to_le_bytes());
    sandbox.write("coast/heightmap.raw", Vec::from_iter(samples));
    let lines = ["worldSize 256", "yScale 1", "waterLevel 6.25"]
        .map(|line| format!("GeometryTemplate.{line}\r\n"));
    sandbox.write("coast/Init/Terrain.con", lines.concat());
}

fn failed_step(sandbox: &Sandbox, line: &str) -> Value {
    sandbox.answer(&format!("bf1942 route {line}")).1["failure"]["step"].clone()
}

#[test]
fn a_painted_image_gives_a_set_that_passes_inspection_and_routes() {
    let sandbox = Sandbox::new();
    sandbox.paint("tank0level0map.BMP", 256, walled);
    sandbox.stdout("bf1942 generate tank0level0map.BMP -o out");
    assert_eq!(sandbox.names_in("out"), TANK_FILES);
    assert_eq!(sandbox.json("bf1942 inspect out -o report")["findings"], json!([]));
    assert_eq!(sandbox.names_in("report"), "Tank.png report.html");

    let route =
        sandbox.json("bf1942 route out --vehicle TANK --from 10,10 --to 240/7.5/10 -o route.png");
    let points = route["points"].as_array().unwrap();
    assert_eq!((&points[0], points.last().unwrap()), (&json!([10.5, 10.5]), &json!([240.5, 10.5])));
    assert!((440.0..600.0).contains(&route["length"].as_f64().unwrap()), "{route}");
    let (status, none) =
        sandbox.answer("bf1942 route out --vehicle Tank0 --from 10,10 --to 100,10");
    assert_eq!(
        (status, &none["length"], &none["failure"]["at"]),
        (Some(1), &Value::Null, &json!([100, 10]))
    );
    sandbox
        .assert_refused("bf1942 route out --vehicle Car --from 1,1 --to 2,2", "choose one of Tank");
    sandbox.assert_refused(
        "bf1942 route out --vehicle Tank --from 1,1 --to 300,2",
        "outside the world",
    );
}

#[test]
fn the_vehicles_follow_the_name_the_flags_and_the_script() {
    let sandbox = Sandbox::new();
    sandbox.paint("plan.png", 2048, walled);
    let maps =
        |line: &str| each(&sandbox.json(&format!("bf1942 generate {line}"))["vehicles"], "map");
    assert_eq!(maps("plan.png -o land"), json!(["Tank0", "Infantry1", "Car4"]));
    assert_eq!(maps("plan.png -o sea --vehicle landingcraft"), json!(["LandingCraft3"]));
    assert_eq!(sandbox.read("sea/LandingCraft3Level5Map.raw").len(), 548);
    assert_eq!(maps("sea/LandingCraft3Level2Map.raw -o again"), json!(["LandingCraft3"]));
    assert_eq!(sandbox.files_in("again"), sandbox.files_in("sea"));

    let script = "ai.addSearchMap Infantry1 0 1.5 40 1 0.4 2 1\nai.addSearchType Infantery 0 0\nai.loadMaps\n";
    sandbox.write("level/AIPATHFINDING.con", script);
    sandbox.write("level/pathfinding/infantery.RAW", "old");
    maps("land/Infantry1Level0Map.raw -o level");
    assert!(
        sandbox
            .names_in("level/pathfinding")
            .starts_with("InfanteryInfo.raw Infantry1Level0Map.raw")
    );
    assert_eq!(sandbox.read("level/pathfinding/infantery.RAW"), sandbox.read("land/Infantry.raw"));
    assert_eq!(sandbox.text("level/AIPATHFINDING.con"), script);
    sandbox
        .assert_refused("bf1942 generate plan.png -o level --vehicle Tnak", "or a new map's name");
}

#[test]
fn a_set_is_replaced_whole_or_not_at_all_and_the_old_one_is_kept() {
    let sandbox = Sandbox::new();
    let generate = || sandbox.json("bf1942 generate Tank.png -o out")["backup"].clone();
    sandbox.paint("Tank.png", 256, walled);
    assert_eq!((generate(), generate()), (Value::Null, Value::Null));
    let old = sandbox.files_in("out");
    sandbox.paint("Tank.png", 256, |x, _| x != 7);
    assert_eq!(
        (generate(), sandbox.files_in("out.defilade/backup-1")),
        (json!(std::path::Path::new("out.defilade").join("backup-1")), old)
    );

    std::fs::remove_file(sandbox.path("out/TankInfo.raw")).unwrap();
    sandbox.write("out/TankInfo.raw/in-the-way", "");
    let old = sandbox.files_in("out");
    sandbox.paint("Tank.png", 256, walled);
    sandbox.assert_refused("bf1942 generate Tank.png -o out", "TankInfo.raw: it is a folder");
    sandbox.paint("Tank.png", 200, walled);
    sandbox.assert_refused("bf1942 generate Tank.png -o out", "Tank.png: 200 x 200 pixels");
    assert_eq!(sandbox.files_in("out"), old);
}

#[test]
fn dropping_a_fifth_area_warns_only_where_it_cuts_a_route() {
    let sandbox = Sandbox::new();
    for (east_gate, cuts) in [(60, json!([[64, 60]])), (2, json!([]))] {
        sandbox.paint("Tank.png", 256, |x, z| match x {
            64..128 => z % 12 < 6 && z < 48 || z == 60,
            _ => z < 64 && (x != 128 || z == east_gate),
        });
        let made = sandbox.json("bf1942 generate Tank.png -o out");
        assert_eq!(
            (&made["vehicles"][0]["dropped"], &made["vehicles"][0]["cuts"]),
            (&json!(1), &cuts)
        );
        assert_eq!(
            made["warnings"].to_string().contains("cuts 1 route(s), at 64,60"),
            east_gate == 60
        );
        let inspection = sandbox.json("bf1942 inspect out");
        assert_eq!(
            (&inspection["findings"], &inspection["notes"][0]["places"]),
            (&json!([]), &cuts)
        );
    }
}

#[test]
fn a_level_is_baked_with_its_obstacles_paint_and_spawn_points_and_gets_a_script() {
    let sandbox = Sandbox::new();
    coast(&sandbox);
    sandbox.write("fence.obj", "v 180 0 0\nv 180 0 256\nv 180 20 256\nv 180 20 0\nf 1 2 3 4\n");
    sandbox.paint("mask.png", 64, |_, z| z == 50);
    sandbox.stdout(
        "bf1942 generate coast -o coast --obstacles fence.obj --paint mask.png --spawn 140,20",
    );
    let script = sandbox.text("coast/AIpathFinding.con");
    for line in [
        "Type Boat\r",
        "LandingCraft3 1 1.4 30 4.0 0.3 2.5 0 2 2\r",
        "Type Car 3 0\r",
        "Points 3 140/20\r",
    ] {
        assert!(script.contains(line), "{script}");
    }
    for folder in ["coast", "coast/Pathfinding"] {
        assert_eq!(sandbox.json(&format!("bf1942 inspect {folder}"))["findings"], json!([]));
    }
    let step = |vehicle, to| {
        failed_step(&sandbox, &format!("coast --vehicle {vehicle} --from 140,20 --to {to}"))
    };
    assert_eq!(
        [step("Tank", "140,190"), step("Infantry", "90,20"), step("Infantry", "178,20")],
        [const { Value::Null }; 3]
    );
    for beyond in ["90,20", "178,20", "200,20", "140,220"] {
        assert_eq!(step("Tank", beyond), "ends", "{beyond}");
    }
    sandbox.assert_refused(
        "bf1942 generate coast -o coast --spawn Car=10,10",
        "Car: the spawn point 10,10 is blocked",
    );
    sandbox.stdout("bf1942 generate coast -o coast --vehicle Car --spawn 150,30");
    assert!(sandbox.text("coast/AIpathFinding.con").contains("Points 3 140/20,150/30\r"));
    sandbox.stdout("bf1942 generate coast -o coast --vehicle Car --spawn 150,30 --replace-spawns");
    assert_eq!(
        sandbox.text("coast/AIpathFinding.con"),
        script.replace("Points 3 140/20", "Points 3 150/30")
    );
}

#[test]
fn any_level_is_exported_and_a_search_map_is_a_level() {
    let sandbox = Sandbox::new();
    sandbox.stdout("bf1942 generate outpost.txt -o out");
    assert!(
        sandbox
            .text("out/AIpathFinding.con")
            .contains("ai.addSearchType Car 2 0\r\nai.setMapSpawnPoints 2 ")
    );
    assert_eq!(sandbox.json("bf1942 inspect out")["findings"], json!([]));
    let widths =
        |level| each(&sandbox.json(&format!("analyze {level} -o report"))["chokes"], "width");
    assert_eq!(widths("out/Car4Level0Map.raw"), widths("outpost.txt"));
}

#[test]
fn inspect_names_each_faulty_file_and_exits_with_1() {
    let sandbox = Sandbox::new();
    coast(&sandbox);
    sandbox.stdout("bf1942 generate coast -o coast --vehicle Tank --vehicle Car");
    sandbox.stdout("bf1942 generate ravine.txt -o large --world-size 512");
    let path = |name| format!("coast/Pathfinding/{name}.raw");
    sandbox.write(&path("Tank0Level1Map"), &sandbox.read(&path("Tank0Level1Map"))[..99]);
    sandbox.write(&path("TankInfo"), sandbox.read("large/TankInfo.raw"));
    std::fs::remove_file(sandbox.path(&path("Tank"))).unwrap();
    sandbox.write(
        "coast/AIpathFinding.con",
        sandbox.text("coast/AIpathFinding.con").replace("Car 1 0", "Car 4 0"),
    );
    let (status, inspection) = sandbox.answer("bf1942 inspect coast");
    let rules =
        ["script", "damaged-file", "missing-file", "wrong-size", "leftover-file", "leftover-file"];
    assert_eq!((status, each(&inspection["findings"], "rule")), (Some(1), json!(rules)));
    sandbox.assert_refused("bf1942 generate coast -o coast", "there is no map 4");
    sandbox.assert_refused("bf1942 inspect .", "no AIpathFinding.con and no search map");
}

#[test]
fn a_file_comes_back_from_each_of_its_other_forms() {
    let sandbox = Sandbox::new();
    sandbox.paint("Boat.png", 1024, walled);
    sandbox.stdout("bf1942 generate Boat.png -o out");
    let map = "Boat2Level3Map.raw";
    for (file, other) in [
        (map, "a.png"),
        (map, "a.bmp"),
        (map, "Boat2Level3Map8Bit.raw"),
        ("Boat.raw", "a.txt"),
        ("BoatInfo.raw", "a.raw"),
    ] {
        sandbox.stdout(&format!("bf1942 convert out/{file} -o {other}"));
        sandbox.stdout(&format!("bf1942 convert {other} -o back/{file}"));
        assert_eq!(
            sandbox.read(&format!("back/{file}")),
            sandbox.read(&format!("out/{file}")),
            "{other}"
        );
    }
    sandbox.stdout("bf1942 convert out/BoatInfo.raw -o BoatInfo.png");
    sandbox.assert_refused("bf1942 convert BoatInfo.png -o a.raw", "cannot be read back");
    sandbox.assert_refused("bf1942 convert a.png -o Tank.raw", "another kind of file");
    sandbox.assert_refused("bf1942 convert a.png -o b.txt", "only a smallOnes file");
    assert!(!sandbox.path("b.txt").exists());
}

#[test]
fn a_copy_keeps_its_vehicle_and_a_picture_of_another_file_is_no_map() {
    let sandbox = Sandbox::new();
    sandbox.paint("Boat2Level2Map_edit.png", 1024, walled);
    assert_eq!(
        each(&sandbox.json("bf1942 generate Boat2Level2Map_edit.png -o out")["vehicles"], "map"),
        json!(["Boat2"])
    );
    for (name, cause) in [("Boat", "grey or coloured"), ("BoatInfo", "cannot be read back")] {
        sandbox.stdout(&format!("bf1942 convert out/{name}.raw -o {name}.bmp"));
        sandbox.assert_refused(&format!("bf1942 generate {name}.bmp -o out"), cause);
    }
}

#[test]
fn a_level_keeps_its_size_its_script_and_a_set_that_the_bake_would_empty() {
    let sandbox = Sandbox::new();
    coast(&sandbox);
    sandbox.paint("sea.png", 256, walled);
    sandbox.write("coast/AIpathFinding.con", "ai.loadMaps\n");
    sandbox.stdout("bf1942 generate sea.png -o coast --vehicle Boat");
    assert!(sandbox.text("coast/AIpathFinding.con").contains("Boat2 1 8 30 125.0 "));
    let old = sandbox.files_in("coast/Pathfinding");
    assert!(
        sandbox.json("bf1942 generate coast -o coast")["warnings"]
            .to_string()
            .contains("old files are kept")
    );
    assert_eq!(sandbox.files_in("coast/Pathfinding"), old);
    sandbox.assert_refused("bf1942 generate sea.png -o coast --world-size 512", "is 256 m wide");

    sandbox.write("other/AI.con", "aiSettings.setWorldMapSize 256 256");
    sandbox.write(
        "other/AIpathFinding.con",
        "ai.addSearchMap Car0\nai.addSearchType Car 0 0\nai.loadMaps",
    );
    assert_eq!(
        each(&sandbox.json("bf1942 generate coast -o other")["vehicles"], "map"),
        json!(["Car0"])
    );
    sandbox.write("other/AI.con", "aiSettings.setWorldMapSize 512 512");
    sandbox.assert_refused("bf1942 generate coast -o other", "is 512 m");
}
