//! Views, exposure, cover and watch posts from the command line.

use crate::sandbox::{Sandbox, each};
use serde_json::json;

fn numbers(layer: &str) -> Vec<u64> {
    layer.split([',', ' ']).map(|value| value.parse().unwrap()).collect()
}

#[test]
fn each_layer_of_sight_has_its_values() {
    let sandbox = Sandbox::new();
    sandbox.write("pillar.txt", ".....\n.#...\n.....\n");
    sandbox.write("lane.txt", "...=..\"..\n");
    for (arguments, expected) in [
        ("pillar.txt view --from 0,1", "1,0,0,0,0 1,0,0,0,0 1,0,0,0,0"),
        ("pillar.txt view --from 0,1 --corners loose", "1,1,0,0,0 1,0,0,0,0 1,1,0,0,0"),
        ("pillar.txt view --from 0,1 --lit-walls", "1,0,0,0,0 1,1,0,0,0 1,0,0,0,0"),
        ("pillar.txt view --from 3,1 --range 1", "0,0,0,1,0 0,0,1,1,1 0,0,0,1,0"),
        ("pillar.txt view --from 3,1 --range 1 --cell-size 2", "0,0,0,0,0 0,0,0,1,0 0,0,0,0,0"),
        ("pillar.txt view --from 3,1 --range 1.4145", "0,0,1,1,1 0,0,1,1,1 0,0,1,1,1"),
        ("pillar.txt view --from 3,1 --cone 90 --facing -90", "0,0,1,1,1 0,0,0,1,0 0,0,0,0,0"),
        ("pillar.txt peek --from 0,1", "1,0.5,0,0,0 1,0,0,0,0 1,0.5,0,0,0"),
        ("pillar.txt defilade --from 0,1 --range 2", "0,1,0,0,0 0,0,1,0,0 0,1,0,0,0"),
        ("lane.txt view --from 0,0", "1,1,1,1,1,1,1,0,0"),
        ("lane.txt view --from 0,0 --ignore-bushes", "1,1,1,1,1,1,1,1,1"),
        ("lane.txt view --from 0,0 --eye-height 0.9", "1,1,1,0,0,0,0,0,0"),
        ("lane.txt view --from 0,0 --target-height 0.9", "1,1,1,0,0,0,1,0,0"),
        ("lane.txt view-count --from 0,0 --from 8,0", "1,1,1,1,1,1,2,1,1"),
        ("lane.txt defilade --from 0,0 --from 8,0 --target-height 0.9", "0,0,0,0,1,1,0,0,0"),
        ("lane.txt exposure", "6,6,6,0,6,6,8,3,3"),
        ("lane.txt exposure --range 1", "2,3,2,0,2,3,3,3,2"),
        ("lane.txt exposure --from 0,0 --from 8,0 --weights 2,0.5", "2,2,2,0,2,2,2.5,0.5,0.5"),
        ("lane.txt cover", "0,0,1,0,1,2,0,2,0"),
        ("lane.txt cover --facing 180", "0,0,0,0,1,0,0,2,0"),
        ("lane.txt cover --facing 0 --reach 2", "0,1,1,0,2,2,0,0,0"),
        ("lane.txt cover --from 0,0", "0,0,0,0,1,1,0,2,2"),
        ("lane.txt cover-directions", "0,0,16389,0,1344,32778,0,2688,0"),
    ] {
        assert_eq!(sandbox.layer(arguments), expected, "{arguments}");
    }
}

#[test]
fn a_ridge_hides_the_valley_but_not_from_a_tower() {
    let sandbox = Sandbox::new();
    sandbox.write("ridge.pgm", "P2 8 2 255\n0 0 5 5 0 0 0 40\n0 0 5 5 0 0 0 40\n");
    let layer = |name| sandbox.layer(&format!("ridge.pgm --heightmap --height-scale 255 {name}"));
    assert_eq!(layer("height"), "0,2.5,5,2.5,0,0,20");
    assert_eq!(layer("defilade --from 0,0 --max-slope 90"), "0,0,0,1,1,1,0");
    assert_eq!(layer("defilade --from 0,0"), "0,0,0,0,1,1,0");
    assert_eq!(layer("view --from 0,0 --eye-height 60"), "1,1,1,1,1,1,1");
    assert_eq!(layer("view --from 0,0 --cliff-height 2"), "1,0,0,0,0,0,0");
    assert_eq!(layer("view --from 6,0 --cliff-height 2"), "1,1,1,1,1,1,1");
}

#[test]
fn cover_spots_tell_their_facing_and_where_to_lean() {
    let sandbox = Sandbox::new();
    sandbox.write("wall.txt", "....\n###.\n");
    let spots = &sandbox.json("layer wall.txt cover-spots -o spots.png")["spots"];
    let at_the_end = json!({
        "cell": [2, 0], "world": [2.5, 0.5], "facing": "south", "cover": "full",
        "lean_left": true, "lean_right": false,
    });
    assert!(spots.as_array().unwrap().contains(&at_the_end), "{spots}");
}

#[test]
fn exposure_says_how_it_was_counted() {
    let sandbox = Sandbox::new();
    let exact = numbers(&sandbox.layer("outpost.txt exposure"));
    let walkable = exact.iter().filter(|&&count| count > 0).count();
    let stated =
        json!({ "method": "exact", "watchers": walkable, "walkable": walkable, "error_bound": 0 });
    assert_eq!(sandbox.json("analyze outpost.txt -o out")["exposure"], stated);

    let stated = &sandbox.json("analyze outpost.txt -o out --samples 200")["exposure"];
    assert_eq!([&stated["method"], &stated["watchers"]], [&json!("sampled"), &json!(200)]);
    let sampled = numbers(&sandbox.layer("out/level.dfl exposure --samples 200"));
    let worst = exact.iter().zip(&sampled).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
    assert!((1..=stated["error_bound"].as_u64().unwrap()).contains(&worst), "{worst}");
    assert!(sandbox.stdout("analyze out/level.dfl -o out").contains("exposure: sampled from 200"));
    // A layer is exact unless asked otherwise, whatever the baked file holds.
    assert_eq!(numbers(&sandbox.layer("out/level.dfl exposure")), exact);
}

#[test]
fn a_baked_files_rules_of_sight_hold_until_a_flag_changes_them() {
    let sandbox = Sandbox::new();
    sandbox.write("lane.txt", "..~..\"..\n");
    sandbox.stdout(
        "analyze lane.txt -o out --range 6 --ignore-bushes --cliff-height 1 --target-height 0.5",
    );
    assert_eq!(sandbox.layer("out/level.dfl view --from 0,0"), "1,1,1,1,1,1,1,0");
    let sees =
        |to| sandbox.json(&format!("probe out/level.dfl --at 0,0 --to {to},0"))["sees"].clone();
    assert_eq!([2, 6, 7].map(sees), [true, true, false]);
    let flags = "--ignore-bushes=false --cliff-height 0 --eye-height 1";
    let options = &sandbox.json(&format!("analyze out/level.dfl -o out {flags}"))["options"];
    let changed =
        json!([options["ignore_bushes"], options["cliff_height"], options["target_height"]]);
    assert_eq!(changed, json!([false, null, 0.5]));
}

#[test]
fn a_sampled_count_is_never_more_than_the_cells_in_range() {
    let counts = numbers(&Sandbox::new().layer("outpost.txt exposure --samples 20 --range 5"));
    assert_eq!(counts.iter().max(), Some(&81));
}

#[test]
fn posts_see_their_share_of_a_crossing_and_ambushes_none() {
    let sandbox = Sandbox::new();
    let chokes = &sandbox.json("analyze ravine.txt -o out")["chokes"];
    assert_eq!(each(chokes, "watchable"), json!([true, true, true]));
    let mut ambush_count = 0;
    for choke in chokes.as_array().unwrap() {
        let frontier = choke["frontier"].as_array().unwrap();
        let from =
            String::from_iter(frontier.iter().map(|at| format!(" --from {},{}", at[0], at[1])));
        let seen_by = |height: f32, cell: &serde_json::Value| {
            let line = format!("ravine.txt view-count{from} --target-height {height}");
            let [x, y] = [0, 1].map(|axis| cell[axis].as_u64().unwrap() as usize);
            numbers(&sandbox.layer(&line))[64 * y + x]
        };
        for post in choke["watch_posts"].as_array().unwrap() {
            let cells = post["share"].as_f64().unwrap() * frontier.len() as f64;
            assert_eq!(seen_by(1.7, &post["cell"]), cells.round() as u64, "{post}");
        }
        for ambush in choke["ambushes"].as_array().unwrap() {
            assert_eq!(seen_by(0.9, &ambush["cell"]), 0, "{ambush}");
            ambush_count += 1;
        }
    }
    assert!(ambush_count > 0);
}

#[test]
fn a_bad_observer_or_a_flag_without_effect_is_named() {
    let sandbox = Sandbox::new();
    for (arguments, expected) in [
        ("view", "add --from X,Y"),
        ("view --from 64,3", "64,3 is outside the level"),
        ("peek --from -1,3", "-1,3 is outside the level"),
        ("view --from 0,3", "0,3 is blocked; the nearest free cell is 1,3"),
        ("cover --from 0,3", "0,3 is blocked"),
        ("exposure --from 0,3", "0,3 is blocked"),
        ("view --from 5,5 --range -1", "the range is -1"),
        ("exposure --range nan", "the range is NaN"),
        ("view --from 5,5 --cone 90 --facing nan", "the facing is NaN"),
        ("view --from 5,5 --cone 90 --facing north", "--facing"),
        ("view --from 5,5 --cone 400", "the cone is 400"),
        ("view --from 5,5 --facing 90", "--facing has no effect here"),
        ("view --from 5,5 --target-height 0", "the target height is 0"),
        ("view --from 5,5 --cliff-height -1", "the cliff height is -1"),
        ("clearance --from 5,5", "--from has no effect here"),
        ("cover --facing 10", "a multiple of 45"),
        ("exposure --samples 0", "sampled watchers is 0"),
        ("exposure --samples 9 --exposure exact", "leave out one"),
        ("exposure --from 5,5 --weights 1,2", "2 weight(s) for 1 --from"),
        ("exposure --from 5,5 --weights -1", "weight is -1"),
        ("exposure --from 5,5 --from 6,5 --weights 3e38,3e38", "the sum of the weights is inf"),
        ("exposure --per-side 0", "--per-side must be 1 to 16"),
        ("exposure --watch-range 2 --best-range 12", "past --watch-range"),
        ("height --heightmap", "--heightmap needs a .png"),
    ] {
        sandbox.assert_refused(&format!("layer ravine.txt {arguments} -o x.npy"), expected);
    }
    assert!(!sandbox.path("x.npy").exists());
}
