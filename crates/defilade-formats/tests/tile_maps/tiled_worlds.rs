//! What editors keep beside a map: worlds, projects and exported CSV. And LDtk's tags.

use crate::*;

fn room(numbers: &str) -> String {
    tmx(2, 1, &(tiles_with(&[("collides", "true")]) + &layer(r#"name="a""#, numbers)))
}

#[test]
fn a_world_joins_the_maps_that_it_lists_and_those_that_match() {
    let world = r#"{"maps": [{"fileName": "maps\\first.tmx", "x": -32, "y": 0}],
        "patterns": [{"regexp": "r(\\d+)-(\\d+)\\.tmx", "multiplierX": 32, "multiplierY": 16}], "type": "world"}"#;
    let rooms = ["2,1", "1,1", "1,2"].map(room);
    for world in [world.to_owned(), format!("\u{feff}{}", world.replace('\n', "\r\n"))] {
        let files = [
            ("a.World", &*world),
            ("maps/first.tmx", &rooms[0]),
            ("r0-0.tmx", &rooms[1]),
            ("r0-1.tmx", &rooms[2]),
        ];
        assert_eq!(read_files(&files, &plain()).unwrap().grid, "#... ##.#");
        let mut one = plain();
        one.tiles.level = Some("R0-1".into());
        assert_eq!(read_files(&files, &one).unwrap().grid, ".#");
        assert_says(&read_files(&files[..1], &plain()).unwrap_err(), &["first.tmx", "missing"]);
    }
}

#[test]
fn classes_have_the_defaults_of_the_project_that_holds_the_map() {
    let project = |folder: &str| {
        format!(
            r#"{{"folders": ["{folder}"], "propertyTypes": [
        {{"type": "enum", "name": "Mood", "values": ["a"]}},
        {{"type": "class", "name": "Tree", "members": [{{"name": "body", "type": "class", "propertyType": "Trunk", "value": {{}}}}]}},
        {{"type": "class", "name": "Trunk", "members": [{{"name": "solid", "type": "bool", "value": true}}]}}]}}"#
        )
    };
    let nested =
        r#"<properties><property name="b" type="class" propertytype="Trunk"/></properties>"#;
    let tiles = format!(
        r#"<tile id="0" type="Tree"/><tile id="1" type="Tree">{}</tile><tile id="2">{nested}</tile>"#,
        property("solid", "false")
    );
    let map = tmx(4, 1, &(tileset("", &tiles) + &layer("", "1,2,3,4")));
    let grid = |folder| {
        read_files(&[("maps/a.tmx", &map), ("game.tiled-project", &project(folder))], &plain())
            .unwrap()
            .grid
    };
    assert_eq!([grid("."), grid("elsewhere")], ["#.#.", "...."]);
}

#[test]
fn the_csv_of_each_editor_is_read_its_own_way() {
    let tiled = read("4,-1,0\r\n-1,-1,7\r\n", Format::Csv, &plain()).unwrap();
    assert_eq!(tiled.grid, "#.# ..#");
    assert_says(&tiled.warnings, &["Tiled", "-1 is walkable"]);
    assert_eq!(
        read("4,-1,0\n-1,-1,7\n", Format::Csv, &picking(&["7", "0"])).unwrap().grid,
        "..# ..#"
    );
    let ldtk = read("1,0,2,\r\n0,0,1\r\n", Format::Csv, &plain()).unwrap();
    assert_eq!(ldtk.grid, "#.# ..#");
    assert_says(&ldtk.warnings, &["LDtk", "0 is walkable"]);
    assert_eq!(read("1,0,1,\n0,0,1,\n", Format::Csv, &plain()).unwrap().grid, ".#. ##.");
    assert_says(
        &read("1,0\n0,0\n", Format::Csv, &picking(&["5"])).unwrap_err(),
        &["no cell is \"5\""],
    );
}

#[test]
fn tiles_block_by_their_enum_tags() {
    let project = r#"{"defs": {"tilesets": [{"uid": 2, "enumTags": [{"enumValueId": "Solid", "tileIds": [1]},
        {"enumValueId": "Water", "tileIds": [2]}, {"enumValueId": "Bridge", "tileIds": [3]}, {"enumValueId": "Fern", "tileIds": [4]}]}]},
        "levels": [{"pxWid": 64, "pxHei": 16, "layerInstances": [
        {"__identifier": "B", "__type": "Tiles", "__cWid": 4, "__cHei": 1, "__gridSize": 16, "__tilesetDefUid": 2,
         "gridTiles": [{"px": [32, 0], "t": 3}, {"px": [48, 0], "t": 4}]},
        {"__identifier": "A", "__type": "AutoLayer", "__cWid": 4, "__cHei": 1, "__gridSize": 16, "__tilesetDefUid": 2,
         "autoLayerTiles": [{"px": [0, 0], "t": 1}, {"px": [16, 0], "t": 2}, {"px": [32, 0], "t": 2}]}]}]}"#;
    assert_eq!(
        read(project, Format::Ldtk, &plain()).unwrap(),
        Read { grid: "#~..".into(), warnings: String::new() }
    );
    assert_eq!(read(project, Format::Ldtk, &picking(&["fern"])).unwrap().grid, "...#");
    assert_says(
        &read(project, Format::Ldtk, &picking(&["rock"])).unwrap_err(),
        &["tags", "\"Fern\""],
    );
}
