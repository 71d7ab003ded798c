//! `defilade check` and `defilade diff`.

use crate::sandbox::{Sandbox, each};
use serde_json::{Value, json};

/// Two rooms of 20 × 20 with a start point in each, and a wall between that is open on these rows.
fn rooms(doors: &[usize]) -> String {
    let row = |y: usize| {
        let half = if y == 10 { ".....*.............." } else { "...................." };
        let wall = if doors.contains(&y) { '.' } else { '#' };
        format!("{half}{wall}{}\n", String::from_iter(half.chars().rev()))
    };
    (0..20).map(row).collect()
}

fn rules(sandbox: &Sandbox, arguments: &str) -> (Option<i32>, Value) {
    let (status, review) = sandbox.answer(&format!("check {arguments}"));
    (status, each(&review["findings"], "rule"))
}

#[test]
fn findings_have_a_place_and_set_the_exit_status() {
    let sandbox = Sandbox::new();
    sandbox.write("sound.txt", rooms(&[3, 4, 15, 16]));
    assert_eq!(rules(&sandbox, "sound.txt"), (Some(0), json!([])));
    assert_eq!(
        rules(&sandbox, "sound.txt --radius 1.1"),
        (Some(1), json!(["narrow-opening", "narrow-opening"]))
    );
    assert_eq!(
        rules(&sandbox, "sound.txt --objective 9,9 --warn Unequal_Distance"),
        (Some(0), json!(["unequal-distance"]))
    );
    sandbox.write("apart.txt", rooms(&[]));
    let (status, review) = sandbox.answer("check apart.txt");
    assert_eq!((status, each(&review["findings"], "cell")), (Some(1), json!([[35, 10]])));
    let text = String::from_utf8(sandbox.run("check apart.txt").stdout).unwrap();
    assert!(text.starts_with(
        "error: 35,10: this start point cannot reach the one at 5,10 [unreachable-start]"
    ));
    sandbox.assert_refused("check sound.txt --off busy-chokes", "the nearest is \"busy-choke\"");
    sandbox.assert_refused("check sound.txt --objective 99,9", "99,9 is outside");
}

#[test]
fn the_project_holds_the_rules_and_thresholds() {
    let sandbox = Sandbox::new();
    sandbox.write("rooms.txt", rooms(&[3, 4]));
    let project = |check: &str| {
        sandbox.write("rooms.toml", format!("[[source]]\nfile = 'rooms.txt'\n\n[check]\n{check}\n"))
    };
    for (check, status, expected) in [
        ("", 1, json!(["busy-choke"])),
        ("max_choke_share = 0.7", 0, json!([])),
        ("warn = ['busy-choke']", 0, json!(["busy-choke"])),
        (
            "off = ['busy-choke']\nmax_sight_line = 40.1\nobjectives = [[9.5, 9.5]]",
            1,
            json!(["unequal-distance", "long-sight-line"]),
        ),
        (
            "off = ['busy-choke']\nmax_exposed_stretch = 9\ncover_distance = 1",
            1,
            json!(["exposed-route", "exposed-route"]),
        ),
    ] {
        project(check);
        assert_eq!(rules(&sandbox, "rooms.toml"), (Some(status), expected), "{check}");
    }
    for (check, expected) in [
        ("max_sightline = 3", "rooms.toml:5: unknown field `max_sightline`"),
        ("max_choke_share = 40", "rooms.toml:4: a choke's share is 40"),
        ("off = ['islands']", "is no rule"),
        ("objectives = [[50, 3]]", "the objective at 50,3 is outside"),
    ] {
        project(check);
        sandbox.assert_refused("check rooms.toml", expected);
    }
}

#[test]
fn diff_tells_the_regions_chokes_and_routes_that_changed() {
    let sandbox = Sandbox::new();
    for (name, doors) in [("two", &[9, 10, 18][..]), ("one", &[18]), ("none", &[])] {
        sandbox.write(&format!("{name}.txt"), rooms(doors));
    }
    assert_eq!(sandbox.json("diff two.txt two.txt --exit-code")["changed"], false);
    sandbox.write("moved.txt", rooms(&[18]).replacen("*.", ".*", 1));
    assert_eq!(
        sandbox.json("diff one.txt moved.txt")["start_points"],
        json!({ "removed": [[5, 10]], "added": [[6, 10]] })
    );
    let closed = sandbox.json("diff two.txt one.txt");
    assert_eq!((&closed["blocked"], &closed["bounds"]), (&json!(2), &json!([[20, 9], [20, 10]])));
    assert_eq!(
        (each(&closed["chokes"], "change"), &closed["chokes"][0]["old"]["cell"]),
        (json!(["removed"]), &json!([20, 9]))
    );
    assert!(
        closed["routes"][0]["old"] == 30.0 && closed["routes"][0]["new"].as_f64().unwrap() > 36.0
    );
    assert!(sandbox.stdout("diff two.txt none.txt").contains("5,10 to 35,10: 30.0 m -> no path"));
    assert_eq!(sandbox.run("diff two.txt one.txt --exit-code").status.code(), Some(1));
}

#[test]
fn diff_lines_up_two_grids_by_their_own_coordinates() {
    let sandbox = Sandbox::new();
    for (name, left, cell_size) in [("old", 0, 1.0), ("new", -3, 1.0), ("fine", 0, 0.5)] {
        let settings = format!("cell_size = {cell_size}\nbounds = [[{left}, 0], [20, 10]]");
        sandbox.write(
            &format!("{name}.toml"),
            format!("{settings}\nbuilding = [{{ rectangle = [[-3, 0], [2, 10]] }}]"),
        );
    }
    assert_eq!(sandbox.json("diff old.toml new.toml")["changed"], false);
    sandbox.assert_refused("diff old.toml fine.toml", "cells differ in size");
}

#[test]
fn no_verdict_depends_on_the_seed() {
    let sandbox = Sandbox::new();
    sandbox.write("rooms.txt", rooms(&[3, 4]));
    for limit in [0.44, 0.48, 0.5, 0.52] {
        let project = format!("[[source]]\nfile = 'rooms.txt'\n[check]\nmax_choke_share = {limit}");
        sandbox.write("rooms.toml", project);
        let findings =
            |seed| sandbox.answer(&format!("check rooms.toml --seed {seed}")).1["findings"].clone();
        let first = findings(0);
        assert!((1..6).all(|seed| findings(seed) == first), "{limit}");
    }
}

#[test]
fn a_far_edit_hides_no_long_line_of_sight() {
    let sandbox = Sandbox::new();
    let lines = |level: &str| {
        let review = sandbox.answer(&format!("check {level}")).1;
        let findings = review["findings"].as_array().unwrap().iter();
        let long = findings.filter(|finding| finding["rule"] == "long-sight-line");
        Vec::from_iter(long.map(|finding| finding["cell"].clone()))
    };
    let mut rows = Vec::from_iter(sandbox.text("outpost.txt").lines().map(str::to_owned));
    rows[10].replace_range(150..151, "#");
    sandbox.write("edited.txt", rows.join("\n"));
    assert!(!lines("outpost.txt").is_empty());
    assert_eq!(lines("edited.txt"), lines("outpost.txt"));
}

#[test]
fn links_join_ground_for_check_and_analyze() {
    let sandbox = Sandbox::new();
    sandbox.write("apart.txt", rooms(&[]));
    assert_eq!(rules(&sandbox, "apart.txt --link 19,1:21,1"), (Some(0), json!([])));
    sandbox.stdout("analyze apart.txt --link 19,1:21,1 --between 5,10 --between 35,10 -o out");
    assert_eq!(rules(&sandbox, "out/level.dfl"), (Some(0), json!([])));
    let traffic =
        sandbox.layer("apart.txt traffic --link 19,1:21,1 --between 5,10 --between 35,10");
    assert_eq!(traffic.split(' ').nth(1).unwrap().split(',').nth(19), Some("1"));
}
