//! Every command on the sample house.

use crate::sandbox::{Sandbox, each};
use serde_json::{Value, json};

const UPSTAIRS: &str = "house.obj --world --from=-1,0,2 --to=-1,3,2 --radius 0.3";

fn house() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("house.obj", include_str!("../../../../samples/house.obj"));
    sandbox
}

fn last(list: &Value) -> &Value {
    list.as_array().unwrap().last().unwrap()
}

#[test]
fn a_route_upstairs_names_the_storey_of_its_cells_and_takes_them_back() {
    let sandbox = house();
    let route = sandbox.json(&format!("path {UPSTAIRS}"));
    assert_eq!(
        [&route["points"][0], last(&route["points"])],
        [&json!([55, 55]), &json!([55, 55, 1])]
    );
    assert_eq!(*last(&route["world_corners"]), json!([-0.9, 3.0, 2.1]));
    let by_cells = sandbox.json("path house.obj --from 55,55 --to 55,55,1 --radius 0.3");
    assert_eq!(by_cells["points"], route["points"]);

    sandbox.stdout("bake house.obj -o house.dfl --index --radius 0.3");
    let stored = sandbox.json(&format!("path {}", UPSTAIRS.replace(".obj", ".dfl")));
    assert_eq!((&stored["method"], &stored["length"]), (&json!("index"), &route["length"]));
}

#[test]
fn a_point_on_no_floor_is_refused_or_snapped() {
    let sandbox = house();
    let in_the_air = "path house.obj --world --from=-1,0,2 --to=-1,1.9,2";
    sandbox.assert_refused(in_the_air, "the nearest floor is at -0.9,3,2.1");
    sandbox.assert_refused(&format!("{in_the_air} --closest"), "the nearest floor");
    assert_eq!(*last(&sandbox.json(&format!("{in_the_air} --snap"))["points"]), json!([55, 55, 1]));
    sandbox.assert_refused("path house.obj --from 55,55 --to 55,100", "outside");
    sandbox.assert_refused("path house.obj --from 55,55 --to 55,55,9", "--world");
}

#[test]
fn a_layer_is_of_one_storey_or_of_all() {
    let sandbox = house();
    let count = sandbox.json("bake house.obj -o house.dfl")["storeys"].as_u64().unwrap();
    let height = |flags: &str| {
        let rows = sandbox.layer(&format!("house.dfl height {flags}"));
        rows.split(' ').nth(55).unwrap().split(',').nth(55).unwrap().to_owned()
    };
    assert_eq!([height(""), height("--storey 1"), height("--storey 2")], ["0", "3", "6.2"]);
    let note = sandbox.run("layer house.dfl height -o h.npy").stderr;
    assert!(String::from_utf8_lossy(&note).contains(&format!("storey 0 of {count}")));

    sandbox.stdout("layer house.dfl clearance --storey all -o all.npy");
    assert!(
        String::from_utf8_lossy(&sandbox.read("all.npy")[..128])
            .contains(&format!("({count}, 90, 130"))
    );
    let route = sandbox.json(&format!("path {UPSTAIRS} --costs all.npy"));
    assert!(route["cost"].as_f64() > route["length"].as_f64());
    sandbox.assert_refused("layer house.dfl height --storey 9 -o h.npy", "no storey 9");
}

#[test]
fn the_analysis_has_the_rooms_upstairs_and_no_roof() {
    let sandbox = house();
    let analysis = sandbox.json("analyze house.obj -o out");
    let heights = each(&analysis["regions"], "world");
    let count_at =
        |height: f64| heights.as_array().unwrap().iter().filter(|at| at[1] == height).count();
    assert!(count_at(3.0) >= 3 && count_at(6.2) == 0, "{heights}");
    assert_eq!(analysis["height"], 90);
    let roof = sandbox.json("probe out/level.dfl --world --at=-1,6.2,2 --to=-1,3,2");
    assert!(roof["region"].is_u64() && roof["sees"] == false, "{roof}");
}

#[test]
fn a_ladder_joins_storeys_and_paint_upstairs_shows_in_a_diff() {
    let sandbox = house();
    let climbed = sandbox.json(&format!("path {UPSTAIRS} --link=-1,0,2:-1,3,2"));
    assert_eq!(
        (&climbed["length"], &climbed["links"]),
        (&json!(3.0), &json!([[[55, 55], [55, 55, 1]]]))
    );

    let paint = "[[paint]]\nstroke = [[-1.5, 0], [0.5, 0]]\nband = [2, 4]";
    sandbox.write("shut.toml", format!("[[source]]\nfile = 'house.obj'\n{paint}"));
    assert_eq!(
        sandbox.answer(&format!("path {}", UPSTAIRS.replace("house.obj", "shut.toml"))).0,
        Some(1)
    );
    let changes = sandbox.json("diff house.obj shut.toml");
    let gone = changes["chokes"].as_array().unwrap().iter().find(|change| change["new"].is_null());
    assert_eq!(gone.unwrap()["old"]["cell"][2], 1, "{changes}");
}

#[test]
fn seekers_and_a_roadmap_use_every_storey() {
    let sandbox = house();
    assert!(
        sandbox.json("seek house.obj --rounds 6 --head-start 2 -o round.gif")["found"].as_f64()
            > Some(0.5)
    );
    let roadmap = sandbox.json(&format!("roadmap {UPSTAIRS}"));
    assert_eq!(
        (&roadmap["answered"], last(&roadmap["points"])),
        (&json!(1.0), &json!([55, 55, 1]))
    );
}

/// The baked file and the answer are those of 52ef2b5.
#[test]
fn a_query_file_of_the_release_gives_its_answer_with_its_baked_file_and_its_places_with_the_old_cell_size()
 {
    let sandbox = house();
    sandbox.write("old.dfl", include_bytes!("../data/house-version-1.dfl"));
    sandbox
        .write("old.toml", "ready = 'take-cover'\n[points]\nself = [33, 28]\nthreats = [[22, 32]]");
    let answer = |level: &str| sandbox.json(&format!("query {level} old.toml"))["results"].clone();
    assert_eq!(
        each(&answer("old.dfl"), "cell"),
        json!([[33, 26], [36, 23], [33, 20], [37, 19], [40, 22]])
    );

    // From the mesh, cover goes by its triangles, and the cells are where they were.
    let from_mesh = answer("house.obj --cell-size 0.5 --seeder 24,32");
    let [x, y] = [0, 1].map(|axis| &from_mesh[0]["cell"][axis]);
    let in_old = sandbox.json(&format!("probe old.dfl --at {x},{y}"));
    assert_eq!((&in_old["world"], &in_old["walkable"]), (&from_mesh[0]["world"], &json!(true)));
}

#[test]
fn a_probe_names_what_hides_and_a_query_tells_how_to_shoot_also_from_a_baked_file() {
    let sandbox = house();
    sandbox.stdout("bake house.obj -o house.dfl");
    for level in ["house.obj", "house.dfl"] {
        let probe = sandbox.json(&format!("probe {level} --world --at=-1,0,2 --to=-1,3,2"));
        assert_eq!([&probe["sees"], &probe["hidden_by"]], [&json!(false), &json!("upper_floor")]);
        let points = "--world --point self=0,0,7 --point threats=-10,0,7 --radius 0.4";
        let results = &sandbox.json(&format!("query {level} take-cover {points}"))["results"];
        assert_eq!(results[0]["shots"], json!(["lean-left"]), "{results}");
    }
}

#[test]
fn a_baked_mesh_keeps_its_cells_whatever_size_is_asked_for() {
    let sandbox = house();
    sandbox.stdout("bake house.obj -o house.dfl");
    let trip = UPSTAIRS.replace("house.obj", "house.dfl");
    let [own, other] =
        ["", " --cell-size 1"].map(|flag| sandbox.json(&format!("path {trip}{flag}")));
    assert!(own["length"].as_f64().unwrap() > 3.0);
    assert_eq!(own["length"], other["length"]);
}
