//! Corners of the Tiled, LDtk and NumPy formats that their editors seldom write.

use crate::*;

fn wall_with(inside: &str) -> Read {
    let object = format!(r#"<object x="16" y="0" width="16" height="16">{inside}</object>"#);
    tiled(&tmx(3, 1, &format!(r#"<objectgroup name="Collision">{object}</objectgroup>"#)), &plain())
}

#[test]
fn only_a_flag_or_a_kind_of_body_opens_a_wall() {
    for (attributes, expected) in [
        (r#"name="trigger" type="object" value="2""#, ".#."),
        (r#"name="body" value="Keep out!""#, ".#."),
        (r#"name="body" value="dynamic""#, "..."),
        (r#"name="solid" type="bool""#, "..."),
    ] {
        let read = wall_with(&format!("<properties><property {attributes}/></properties>"));
        assert_eq!(read.grid, expected, "{attributes}");
    }
}

#[test]
fn an_objects_class_replaces_its_tiles() {
    let objects = r#"<object gid="1" x="0" y="16"/><object type="door" gid="1" x="16" y="16"/>"#;
    let map = tmx(
        2,
        1,
        &format!(
            "{}<objectgroup>{objects}</objectgroup>",
            tileset("", r#"<tile id="0" type="wall"/>"#)
        ),
    );
    assert_eq!(
        [plain(), picking(&["wall"])].map(|options| tiled(&map, &options).grid),
        ["#.", "#."]
    );
}

#[test]
fn a_layers_place_in_tiles_and_a_negative_size_count() {
    let moved = tileset("", "") + &layer(r#"name="Collision" x="2""#, "1,0,0");
    assert_eq!(tiled(&tmx(3, 1, &moved), &plain()).grid, "..#");
    let ellipse = r#"<objectgroup name="Collision"><object x="32" y="16" width="-32" height="-16"><ellipse/></object></objectgroup>"#;
    assert_eq!(tiled(&tmx(3, 1, ellipse), &plain()).grid, "##.");
}

#[test]
fn a_stale_count_and_an_unused_missing_tileset_stop_nothing() {
    let sets =
        tileset(r#"tilecount="1""#, "") + r#"<tileset firstgid="9" source=":/automap-tiles.tsx"/>"#;
    let map = |tiles| tmx(2, 1, &(sets.clone() + &layer(r#"name="Collision""#, tiles)));
    let read = read_files(&[("map.tmx", &map("0,5"))], &plain()).unwrap();
    assert_eq!(read.grid, ".#");
    assert_says(&read.warnings, &["past its count"]);
    assert_says(&read_files(&[("map.tmx", &map("0,9"))], &plain()).unwrap_err(), &["is missing"]);
}

#[test]
fn a_cell_that_overhangs_its_level_leaves_the_next_alone() {
    let level = |name: &str, x: i32, cells: &str| {
        format!(
            r#"{{"identifier": "{name}", "worldX": {x}, "worldY": 0, "pxWid": 24, "pxHei": 8, "layerInstances": [
            {{"__identifier": "Collisions", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 16, "intGridCsv": [{cells}]}}]}}"#
        )
    };
    let (a, b) = (level("A", 0, "0,1"), level("B", 24, "0,0"));
    let project = format!(r#"{{"worldLayout": "Free", "defs": {{}}, "levels": [{a}, {b}]}}"#);
    let mut options = cells_per_tile(2.0);
    options.tiles.level = Some("all".to_owned());
    assert_eq!(read(project, Format::Ldtk, &options).unwrap().grid, "..#...");
}

#[test]
fn any_byte_but_zero_is_true_in_an_array_of_booleans() {
    let header = "{'descr': '|b1', 'fortran_order': False, 'shape': (1, 3), }\n";
    let file =
        [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), &[255, 0, 1]]
            .concat();
    assert_eq!(read(&file, Format::Npy, &plain()).unwrap().grid, ".#.");
    assert_says(
        &read(&file[..file.len() - 1], Format::Npy, &plain()).unwrap_err(),
        &["not a whole"],
    );
}
