use crate::sandbox::{Sandbox, each};
use serde_json::json;

#[test]
fn a_probe_gives_a_cells_rays_and_the_chokes_on_the_way() {
    let probe = Sandbox::new().json("probe ravine.txt --at 3,13 --to 60,22");
    assert_eq!(
        [&probe["clearance"], &probe["nearest_blocked"], &probe["region"]],
        [&json!(3.0), &json!([0, 13]), &json!(1)]
    );
    assert_eq!(probe["rays"].as_array().unwrap().len(), 32);
    // Over the bridge to the far wall.
    assert_eq!(probe["rays"][0], json!({ "direction": [1.0, 0.0], "length": 44.5 }));
    assert_eq!(each(&probe["chokes"], "cell"), json!([[30, 13], [48, 20]]));
}

#[test]
fn a_probe_in_a_wall_says_so_in_words() {
    let listing = Sandbox::new().stdout("probe ravine.txt --at 0,0");
    let lines: Vec<String> =
        listing.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect();
    for expected in ["walkable false", "region none", "shape blocked"] {
        assert!(lines.iter().any(|line| line == expected), "{listing}");
    }
}
