//! LDtk projects.

use crate::*;
use serde_json::{Value, json};

fn int_grid(name: &str, grid_size: usize, columns: usize, values: &[u32]) -> Value {
    json!({"__identifier": name, "__type": "IntGrid", "__gridSize": grid_size, "__cWid": columns,
        "__cHei": values.len() / columns, "intGridCsv": values})
}

/// 64 x 16 pixels.
fn level(name: &str, [x, y]: [i32; 2], layers: Value) -> Value {
    json!({"identifier": name, "worldX": x, "worldY": y, "pxWid": 64, "pxHei": 16, "layerInstances": layers})
}

fn project(layers: &[(&str, &[&str])], levels: Value) -> Value {
    let define = |(name, values): &(&str, &[&str])| {
        let values =
            (1..).zip(*values).map(|(value, name)| json!({"value": value, "identifier": name}));
        json!({"identifier": name, "intGridValues": Vec::from_iter(values)})
    };
    let layers = Vec::from_iter(layers.iter().map(define));
    json!({"defaultGridSize": 16, "worldLayout": "Free", "defs": {"layers": layers}, "levels": levels})
}

/// One level, with the values 0 to 3 of one layer in a row.
fn row(layer: &str, values: &[&str]) -> Value {
    project(
        &[(layer, values)],
        json!([level("A", [0, 0], json!([int_grid(layer, 16, 4, &[0, 1, 2, 3])]))]),
    )
}

fn two_levels() -> Value {
    let walls = |values: &[u32]| json!([int_grid("Walls", 16, 4, values)]);
    project(
        &[],
        json!([
            level("Hall", [0, 0], walls(&[1, 0, 0, 0])),
            level("Loft", [-16, -16], walls(&[0, 0, 1, 0]))
        ]),
    )
}

fn ldtk(project: &Value, options: &ReadOptions) -> Result<Read, String> {
    read(project.to_string(), Format::Ldtk, options)
}

fn at_level(name: &str) -> ReadOptions {
    let mut options = plain();
    options.tiles.level = Some(name.to_owned());
    options
}

#[test]
fn names_decide_which_values_block_and_a_guess_is_reported() {
    for (layer, values, expected, is_guess) in [
        ("Collisions", ["dirt", "stone", "water"], ".##~", false),
        ("Collisions", ["dirt", "ladder", "stone"], ".#.#", true),
        ("Terrain", ["carpet", "walls", "lava"], "..#~", true),
        ("IntGrid", ["rock", "grass", "floor"], ".#..", true),
    ] {
        let read = ldtk(&row(layer, &values), &plain()).unwrap();
        assert_eq!((&*read.grid, read.warnings.contains("--collision NAME")), (expected, is_guess));
    }
}

#[test]
fn a_group_of_values_counts_as_their_name() {
    let mut project = row("Terrain", &["oak", "pine", "moss"]);
    project["defs"]["layers"][0]["intGridValuesGroups"] =
        json!([{"uid": 1, "identifier": "walls"}]);
    project["defs"]["layers"][0]["intGridValues"][1]["groupUid"] = json!(1);
    assert_eq!(ldtk(&project, &plain()).unwrap().grid, "..#.");
}

#[test]
fn the_user_picks_a_layer_or_a_value() {
    let project = row("Terrain", &["dirt", "ladder", "stone"]);
    for (picks, expected) in [
        (&["terrain"][..], ".#.#"),
        (&["terrain", "Ladder"], ".###"),
        (&["3"], "...#"),
        (&["Terrain=1"], ".#.."),
    ] {
        assert_eq!(ldtk(&project, &picking(picks)).unwrap().grid, expected);
    }
    let message = ldtk(&project, &picking(&["Other=1"])).unwrap_err();
    assert_says(&message, &["\"Other=1\"", "\"Terrain=ladder\""]);
}

#[test]
fn a_tile_is_that_of_the_finest_layer_that_blocks() {
    let mut coarse = int_grid("Coarse", 16, 4, &[0, 1, 0, 0]);
    coarse["__pxTotalOffsetX"] = json!(16);
    let fine =
        int_grid("Fine", 8, 8, &[[1, 0, 0, 0, 0, 0, 0, 0], [0, 1, 0, 0, 0, 0, 0, 0]].concat());
    let project = project(&[], json!([level("A", [0, 0], json!([coarse, fine]))]));
    assert_eq!(ldtk(&project, &picking(&["Coarse"])).unwrap().grid, "..#.");
    assert_eq!(ldtk(&project, &picking(&["Coarse", "Fine"])).unwrap().grid, "#...##.. .#..##..");
    let unclear = ldtk(&project, &plain()).unwrap();
    assert_eq!(unclear.grid, "....");
    assert_says(&unclear.warnings, &["--collision NAME", "\"Coarse\", \"Fine\""]);
}

#[test]
fn the_first_level_is_read_unless_another_or_all_are_named() {
    let mut project = two_levels();
    let first = ldtk(&project, &plain()).unwrap();
    assert_eq!(first.grid, "#...");
    assert_says(&first.warnings, &["--level NAME", "\"Loft\"", "--level all"]);
    assert_eq!(ldtk(&project, &at_level("loft")).unwrap().grid, "..#.");
    assert_eq!(ldtk(&project, &at_level("all")).unwrap().grid, "..#.# ##...");
    assert_says(
        &ldtk(&project, &at_level("Attic")).unwrap_err(),
        &["\"Attic\"", "\"Hall\", \"Loft\""],
    );

    project["levels"][1]["worldDepth"] = json!(1);
    assert_says(&ldtk(&project, &at_level("all")).unwrap().warnings, &["depths", "\"Loft\""]);
    project["worldLayout"] = json!("LinearHorizontal");
    assert_says(&ldtk(&project, &at_level("all")).unwrap_err(), &["cannot be joined"]);
}

#[test]
fn a_world_is_named_before_its_level_or_alone() {
    let world = |name| json!({"identifier": name, "worldLayout": "GridVania", "levels": two_levels()["levels"]});
    let mut project = project(&[], json!([]));
    project["worlds"] = json!([world("Day"), world("Night")]);
    assert_eq!(ldtk(&project, &at_level("Night/Loft")).unwrap().grid, "..#.");
    assert_eq!(ldtk(&project, &at_level("night")).unwrap().grid, "..#.# ##...");
    assert_says(&ldtk(&project, &at_level("Loft")).unwrap_err(), &["\"Day/Loft\", \"Night/Loft\""]);
    assert_says(&ldtk(&project, &at_level("all")).unwrap_err(), &["\"Day\", \"Night\""]);
}

#[test]
fn a_level_may_have_a_file_of_its_own() {
    let mut project = two_levels();
    let hall = project["levels"][0].to_string();
    project["levels"][0]["layerInstances"] = Value::Null;
    project["levels"][0]["externalRelPath"] = json!("world/Hall.ldtkl");
    let files = [("world.json", &*project.to_string()), ("world/Hall.ldtkl", &hall)];
    assert_eq!(read_files(&files, &plain()).unwrap().grid, "#...");
    assert_says(
        &read_files(&files[..1], &plain()).unwrap_err(),
        &["level \"Hall\"", "Hall.ldtkl\" is missing"],
    );
}

#[test]
fn early_versions_list_only_the_places_with_a_value() {
    let mut project = row("Collisions", &["rock", "ladder"]);
    let layer = &mut project["levels"][0]["layerInstances"][0];
    layer["intGridCsv"] = Value::Null;
    layer["intGrid"] = json!([{"coordId": 0, "v": 1}, {"coordId": 2, "v": 0}]);
    project["defs"]["layers"][0]["intGridValues"] =
        json!([{"identifier": "rock"}, {"identifier": "ladder"}]);
    assert_eq!(ldtk(&project, &plain()).unwrap().grid, "..#.");
}

#[test]
fn a_player_starts_at_its_centre() {
    let player = json!({"__identifier": "Player", "px": [24, 16], "__pivot": [0.5, 1], "width": 16, "height": 16});
    let mut entities = int_grid("Entities", 16, 4, &[0; 4]);
    (entities["__type"], entities["entityInstances"]) = (json!("Entities"), json!([player]));
    let project = project(&[], json!([level("A", [160, 32], json!([entities]))]));
    assert_eq!(ldtk(&project, &plain()).unwrap().grid, ".*..");
}

#[test]
fn a_faulty_layer_is_named() {
    for (key, value, expected) in [
        ("__cWid", json!(5), "5 values, but it has 4"),
        ("__cHei", json!(1 << 30), "16384"),
        ("__gridSize", json!(0), "grid size"),
        ("intGridCsv", Value::Null, "no intGridCsv"),
    ] {
        let mut project = row("Rock", &[]);
        project["levels"][0]["layerInstances"][0][key] = value;
        assert_says(
            &ldtk(&project, &plain()).unwrap_err(),
            &["level \"A\"", "layer \"Rock\"", expected],
        );
    }
    assert_says(&ldtk(&project(&[], json!([])), &plain()).unwrap_err(), &["no level"]);
}
