//! A modder's paint outlives a new bake.

use crate::{bf1942::coast, sandbox::Sandbox};
use serde_json::json;

const MAP: &str = "coast/Pathfinding/Tank0Level0Map.raw";
const BAKE: &str = "bf1942 generate coast -o coast --vehicle Tank";
const HOUSE: [u32; 2] = [200, 200];
const FORD: [u32; 2] = [20, 20];
const FENCE: [u32; 2] = [180, 100];

fn picture(sandbox: &Sandbox) -> image::GrayImage {
    sandbox.stdout(&format!("bf1942 convert {MAP} -o Tank0Level0Map.png"));
    image::open(sandbox.path("Tank0Level0Map.png")).unwrap().into_luma8()
}

fn are_free<const N: usize>(sandbox: &Sandbox, places: [[u32; 2]; N]) -> [bool; N] {
    let picture = picture(sandbox);
    places.map(|[x, z]| picture[(x, 255 - z)].0 == [0])
}

fn paint(sandbox: &Sandbox, [x, z]: [u32; 2], is_free: bool) {
    let mut picture = picture(sandbox);
    picture[(x, 255 - z)].0 = [if is_free { 0 } else { 255 }];
    picture.save(sandbox.path("Tank0Level0Map.png")).unwrap();
    sandbox.stdout("bf1942 generate Tank0Level0Map.png -o coast");
}

fn painted_coast() -> Sandbox {
    let sandbox = Sandbox::new();
    coast(&sandbox);
    sandbox.write("fence.obj", "v 180 0 90\nv 180 0 110\nv 180 20 110\nv 180 20 90\nf 1 2 3 4\n");
    sandbox.stdout(BAKE);
    assert_eq!(are_free(&sandbox, [HOUSE, FORD, FENCE]), [true, false, true]);
    paint(&sandbox, HOUSE, false);
    paint(&sandbox, FORD, true);
    sandbox
}

#[test]
fn paint_stays_while_the_bake_under_it_changes() {
    let sandbox = painted_coast();
    sandbox.stdout(&format!("{BAKE} --obstacles fence.obj"));
    assert_eq!(are_free(&sandbox, [HOUSE, FORD, FENCE]), [false, true, false]);
    sandbox.stdout(BAKE);
    assert_eq!(are_free(&sandbox, [HOUSE, FORD, FENCE]), [false, true, true]);

    let elsewhere = sandbox.json("bf1942 generate coast -o trial --vehicle Tank");
    assert!(elsewhere["warnings"].to_string().contains("-o coast keeps it"));

    paint(&sandbox, HOUSE, true);
    sandbox.stdout(BAKE);
    assert_eq!(are_free(&sandbox, [HOUSE, FORD]), [true, true]);
    sandbox.stdout(&format!("{BAKE} --fresh"));
    assert_eq!(are_free(&sandbox, [HOUSE, FORD]), [true, false]);
}

#[test]
fn paint_from_another_tool_is_kept_too_and_nothing_but_the_set_is_in_the_level() {
    let sandbox = painted_coast();
    std::fs::remove_dir_all(sandbox.path("coast.defilade")).unwrap();
    let made = sandbox.json(&format!("{BAKE} --obstacles fence.obj"));
    assert!(made["warnings"].to_string().contains("kept as paint"));
    assert_eq!(are_free(&sandbox, [HOUSE, FORD, FENCE]), [false, true, false]);

    assert_eq!(made["backup"], json!(std::path::Path::new("coast.defilade").join("backup-1")));
    let entries = |folder| std::fs::read_dir(sandbox.path(folder)).unwrap().count();
    assert_eq!([entries("coast"), entries("coast/Pathfinding")], [4, 5]);
}
