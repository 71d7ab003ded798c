//! Paths, scenarios, stored indexes and the layers of routes from the command line.

use crate::sandbox::Sandbox;
use serde_json::json;
use std::f64::consts::SQRT_2;

const YARD: &str = ".........\n.#######.\n.#..#....\n.####....\n.........\n";

fn yard() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("yard.txt", YARD);
    sandbox
}

#[test]
fn each_flag_changes_the_route_as_it_should() {
    let sandbox = yard();
    for (flags, length, method) in [
        ("--to 8,2", 6.0 + 2.0 * SQRT_2, "jps"),
        ("--to 8,2 --method INDEX", 6.0 + 2.0 * SQRT_2, "index"),
        ("--to 8,2 --method tiles --cell-size 2", 12.0 + 4.0 * SQRT_2, "tiles"),
        ("--to 8,2 --method any-angle", 4.0 + 20_f64.sqrt(), "any-angle"),
        ("--to 8,2 --method any-angle --corner-index", 4.0 + 20_f64.sqrt(), "any-angle"),
        ("--to 8,2 --moves 4", 10.0, "astar"),
        ("--to 5,3 --moves cut-corners", 4.0 + SQRT_2, "astar"),
        ("--to 8,2 --to 0,0", 4.0, "jps"),
        ("--to 0,4", 0.0, "jps"),
        ("--to 3,2 --link 2,2:0,3:0.5", 2.5, "jps"),
        ("--to 3,2 --one-way 0,2:2,2", 5.0, "jps"),
        ("--to 3,2 --closest", 3.0, "jps"),
        ("--to 8,4 --closest --max-cost 2", 2.0, "astar"),
        ("--to 3,3 --closest --snap", 3.0, "jps"),
        ("--to 2,99 --snap", 2.0, "jps"),
    ] {
        let found = sandbox.json(&format!("path yard.txt --from 0,4 {flags}"));
        assert!((found["length"].as_f64().unwrap() - length).abs() < 1e-9, "{flags}: {found}");
        assert_eq!(
            (&found["method"], &found["points"][0]),
            (&json!(method), &json!([0, 4])),
            "{flags}"
        );
    }
    let found = sandbox.json("path yard.txt --from 0,4 --to 3,2 --link 2,2:0,3");
    assert_eq!(found["points"], json!([[0, 4], [0, 3], [2, 2], [3, 2]]));
    assert_eq!(found["links"], json!([[[0, 3], [2, 2]]]));
    let listing = sandbox.stdout("path yard.txt --from 0,4 --to 8,0 --moves four --to 4,0");
    assert_eq!(listing, "length:  8.00 m, by astar\ncorners: 0,4 0,0 4,0\n");
}

#[test]
fn no_path_is_a_negative_answer() {
    let sandbox = yard();
    for flags in ["--to 3,2", "--to 3,2 --one-way 2,2:0,3", "--to 8,2 --max-cost 8"] {
        let output = sandbox.run(&format!("path yard.txt --from 0,4 {flags} --json"));
        let answer: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(
            (output.status.code(), &answer["length"], &answer["points"]),
            (Some(1), &json!(null), &json!([]))
        );
    }
}

#[test]
fn a_route_stays_out_of_a_view_and_is_drawn() {
    let sandbox = yard();
    sandbox.stdout("layer yard.txt view --from 6,4 -o seen.npy");
    let found = sandbox
        .json("path yard.txt --from 0,3 --to 8,1 --costs seen.npy --cost-weight 9 -o route.png");
    assert_eq!(found["corners"], json!([[0, 3], [0, 0], [8, 0], [8, 1]]));
    let picture = image::load_from_memory(&sandbox.read("route.png")).unwrap().to_rgb8();
    let at = |x: u32, y: u32| picture.get_pixel(32 * x + 16, 32 * y + 16).0;
    assert_eq!([at(4, 0), at(0, 3), at(2, 2)], [[122, 31, 92], [0, 68, 136], [240, 238, 230]]);
    assert!(at(4, 4)[2] < 150);
}

#[test]
fn a_scenario_gives_each_length_and_says_where_the_file_disagrees() {
    let sandbox = yard();
    let rows = ["0 4 8 4 8", "0 4 3 2 0", "5 2 5 2 0", "0 0 0 4 7"]
        .map(|row| format!("0 y.map 9 5 {row}\n"));
    sandbox.write("trips.scen", format!("version 1\n{}", rows.concat()));
    for method in ["astar", "jps", "index"] {
        let found = sandbox
            .json(&format!("path yard.txt --scenario trips.scen --method {method} -o all.png"));
        assert_eq!(
            (&found["lengths"], &found["mismatches"]),
            (&json!([8.0, null, 0.0, 4.0]), &json!(1))
        );
        assert!(
            found["build_ms"].as_f64() > Some(0.0) && found["query_us_mean"].as_f64() > Some(0.0)
        );
    }
    let warning =
        String::from_utf8(sandbox.run("path yard.txt --scenario trips.scen").stderr).unwrap();
    assert!(warning.starts_with("warning: trips.scen:5: "), "{warning}");
    sandbox.assert_refused(
        "path ravine.txt --scenario trips.scen",
        "trips.scen:2: this row is for a map of 9 x 5",
    );
    sandbox.assert_refused(
        "path yard.txt --scenario trips.scen --footprint 2",
        "trips.scen:2: 3 of 4 rows have an end that the unit does not fit on; is it for this map? In this row: cannot start at 0,4",
    );
    // The second row ends in a sealed pocket that has no room for the unit.
    let snapped = sandbox.json("path yard.txt --scenario trips.scen --footprint 2 --snap");
    assert_eq!([&snapped["lengths"][1], &snapped["lengths"][2]], [&json!(null), &json!(0.0)]);
}

#[test]
fn a_stored_index_serves_its_own_unit_size_only() {
    let sandbox = Sandbox::new();
    sandbox.stdout("analyze ravine.txt -o out");
    sandbox.stdout("bake out/level.dfl -o out/level.dfl --index");
    assert_eq!(
        sandbox.json("bake out/level.dfl -o out/level.dfl --index --radius 1")["indexes"],
        2
    );
    assert!(sandbox.json("analyze out/level.dfl -o out")["timings_ms"]["regions"].is_null());
    for (unit, method) in [("", "index"), ("--radius 1", "index"), ("--footprint 2", "jps")] {
        let [stored, plain] = ["out/level.dfl", "ravine.txt"]
            .map(|level| sandbox.json(&format!("path {level} --from 5,5 --to 40,12 {unit}")));
        assert_eq!((&stored["method"], &stored["length"]), (&json!(method), &plain["length"]));
        assert!(stored["timings_ms"]["index"].is_null());
    }
}

#[test]
fn each_layer_of_routes_has_its_values() {
    let sandbox = Sandbox::new();
    sandbox.write("hall.txt", ".....#..\n");
    for (arguments, expected) in [
        ("distance --from 1,0", "1,0,1,2,3,inf,inf,inf"),
        (
            "distance --from 0,0 --from 4,0 --cell-size 0.5 --one-way 4,0:7,0:2",
            "0,0.5,1,0.5,0,inf,2.5,2",
        ),
        ("reachable --from 1,0 --max-cost 2", "1,1,1,1,0,0,0,0"),
        ("flow --from 1,0 --one-way 7,0:4,0", "0,255,4,4,4,255,0,8"),
        ("flee --from 1,0 --fear 1.1", "255,0,0,0,255,255,255,255"),
        ("components", "1,1,1,1,1,0,2,2"),
        ("areas --radius 0.4", "1,1,1,1,1,0,2,2"),
    ] {
        assert_eq!(sandbox.layer(&format!("hall.txt {arguments}")), expected, "{arguments}");
    }
    let facts = sandbox.json("layer hall.txt distance --from 1,0 -o distance.png");
    assert_eq!([&facts["min"], &facts["max"]], [0, 3]);
}

#[test]
fn bad_requests_are_named() {
    let sandbox = yard();
    sandbox.stdout("layer yard.txt distance --from 0,0 -o far.npy");
    sandbox.stdout("layer yard.txt walkable -o ones.npy");
    for (flags, expected) in [
        (
            "--to 4,1",
            "cannot go to 4,1: it cannot be walked on; the nearest walkable cell is 4,0 (--snap takes it)",
        ),
        ("--to -3,2", "it is outside the level; the nearest walkable cell is 0,2"),
        (
            "--to 6,3 --radius 1",
            "cannot start at 0,4: the unit does not fit there; the nearest walkable cell that the unit fits on is 6,3",
        ),
        ("--to 0,0 --radius -1", "the unit radius is -1"),
        ("--to 0,0 --max-cost -1", "the cost limit is -1"),
        ("--to 0,0 --costs far.npy", "far.npy: the cost at 1,1 is inf"),
        ("--to 0,0 --costs ones.npy --cost-weight -2", "the weight of the costs is -2"),
        ("--to 0,0 --costs ones.npy --method jps", "jps does not take a cost layer"),
        ("--to 0,0 --corner-index", "add `--method any-angle`"),
        ("--to 0,0 --method any-angle --moves four", "any-angle does not take this rule"),
        ("--to 0,0 --link 0,0:8,0:-1", "a link's cost is -1"),
        ("--to 0,0 --link 0,0:1,1", "ends at 1,1, which cannot be walked on"),
        ("--to 0,0 --link 0,0", "give a link as two cells"),
        ("--to 0,0 -o route.jpg", "must end in .png"),
        ("", "--to"),
    ] {
        sandbox.assert_refused(&format!("path yard.txt --from 0,4 {flags}"), expected);
    }
    for (line, expected) in [
        ("layer yard.txt distance -o x.npy", "add --from X,Y"),
        ("layer yard.txt distance --from 1,1 -o x.npy", "(--snap takes it)"),
        ("layer yard.txt flee --from 0,0 --fear 0.5 -o x.npy", "the fear is 0.5"),
        ("layer yard.txt clearance --max-cost 3 -o x.npy", "has no effect here"),
        ("layer yard.txt components --link 0,0:2,2 -o x.npy", "has no effect here"),
        ("layer yard.txt distance --from 0,0 --space sight -o x.npy", "has no effect here"),
        ("bake yard.txt -o yard.dfl --index --radius 9", "the unit fits nowhere"),
        ("bake yard.txt -o yard.txt", "must end in .dfl"),
        ("bake yard.txt -o yard.dfl --radius 1", "add --index"),
    ] {
        sandbox.assert_refused(line, expected);
    }
}
