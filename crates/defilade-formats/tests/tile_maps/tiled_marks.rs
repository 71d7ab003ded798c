//! What blocks in a Tiled map, by the author's marks and by the user's names.

use crate::*;

/// Tile 1 is plain, 2 collides, 3 says that it does not, and 4 is a crate of wood.
fn map(layers: &str) -> String {
    let yes = property("collides", "true");
    let no = property("collides", "false");
    let wood = property("stuff", "Wood");
    let tiles = format!(
        r#"<tile id="1">{yes}</tile><tile id="2">{no}</tile><tile id="3" type="Crate">{wood}</tile>"#
    );
    tmx(4, 1, &(tileset("", &tiles) + layers))
}

fn square(column: usize, attributes: &str, body: &str) -> String {
    format!(r#"<object x="{}" width="16" height="16" {attributes}>{body}</object>"#, 16 * column)
}

#[test]
fn a_layers_name_decides_what_its_unmarked_tiles_do() {
    for (name, expected) in [
        ("Ground", ".#.."),
        ("Wall shadows", ".#.."),
        ("NoCollision", ".#.."),
        ("wallpaper", ".#.."),
        ("outerWalls2", "##.#"),
        ("OBSTACLES", "##.#"),
        ("tile_colliders", "####"),
    ] {
        let map = map(&layer(&format!(r#"name="{name}""#), "1,2,3,4"));
        assert_eq!(tiled(&map, &plain()).grid, expected, "{name}");
    }
}

#[test]
fn the_usual_properties_mark_objects_and_layers() {
    for (name, value, expected) in [
        ("Solid", "true", "#..."),
        ("is_blocked", "1", "#..."),
        ("walkable", "false", "#..."),
        ("bodyType", "static", "#..."),
        ("bodyType", "dynamic", "...."),
        ("walkable", "true", "...."),
        ("solid", "false", "...."),
    ] {
        let mark = property(name, value);
        for body in [square(0, "", &mark), mark.clone() + &square(0, "", "")] {
            let map = map(&format!("<objectgroup>{body}</objectgroup>"));
            assert_eq!(tiled(&map, &plain()).grid, expected, "{body}");
        }
    }
}

#[test]
fn an_object_overrules_its_layer() {
    let objects = square(0, "", "") + &square(1, "", &property("isSensor", "true"));
    let others = square(2, r#"class="Wall""#, "") + &square(3, "", "");
    let map = map(&format!(
        r#"<objectgroup name="Collision">{objects}</objectgroup><objectgroup>{others}</objectgroup>"#
    ));
    assert_eq!(tiled(&map, &plain()).grid, "#.#.");
}

#[test]
fn a_hidden_layer_blocks_if_it_is_made_to_or_nothing_else_does() {
    let draft = format!(r#"<group visible="0">{}</group>"#, layer(r#"name="Draft""#, "2,0,0,0"));
    assert_eq!(tiled(&map(&draft), &plain()).grid, "#...");
    let others = layer(r#"name="Walls" visible="0""#, "0,1,0,0")
        + &layer(r#"name="Far" parallaxx="0.5""#, "0,0,2,0");
    let read = tiled(&map(&(draft + &others)), &plain());
    assert_eq!(read.grid, ".#..");
    assert_says(&read.warnings, &["\"Draft\", \"Far\"", "--collision"]);
}

#[test]
fn the_user_picks_layers_groups_classes_and_properties() {
    let map = map(&format!(
        r#"<group name="Town">{}</group>{}"#,
        layer(r#"name="Trees" visible="0""#, "1,0,0,0"),
        layer(r#"name="Rest""#, "0,2,3,4")
    ));
    for (picks, expected) in [
        (&["trees"][..], "#..."),
        (&["TOWN"], "#..."),
        (&["Rest"], ".###"),
        (&["Collides"], ".#.."),
        (&["collides=false"], "..#."),
        (&["stuff=wood"], "...#"),
        (&["crate", "trees"], "#..#"),
    ] {
        assert_eq!(tiled(&map, &picking(picks)).grid, expected, "{picks:?}");
    }
    for pick in ["tree", "stuff=iron", ""] {
        let message = read(&map, Format::Tiled, &picking(&["Rest", pick])).unwrap_err();
        assert_says(&message, &[&format!("{pick:?}"), "\"Trees\"", "\"Crate\"", "\"stuff=Wood\""]);
    }
}

#[test]
fn a_map_without_marks_is_open_and_lists_the_candidates() {
    let read = tiled(&map(&layer(r#"name="Trees""#, "1,1,0,0")), &plain());
    assert_eq!(read.grid, "....");
    assert_says(&read.warnings, &["--collision NAME", "\"Trees\""]);
}

#[test]
fn water_and_what_is_transparent_block_movement_only() {
    let objects = square(2, "", &property("transparent", "true")) + &square(3, "", "");
    let layers = layer(r#"name="Water""#, "2,1,0,2")
        + &format!(r#"<objectgroup name="Walls">{objects}</objectgroup>"#);
    assert_eq!(tiled(&map(&layers), &plain()).grid, "~.~#");
}

#[test]
fn start_objects_on_open_ground_become_start_points() {
    let objects = r#"<objectgroup><object name="Spawn Point" x="3" y="3"><point/></object>
        <object type="player-start" x="16" width="48" height="16"/><object name="restart" x="20"/>
        <object id="7" name="start" x="50"/><object id="8" name="start" x="-1"/></objectgroup>"#;
    let read = tiled(&map(&(layer("", "0,0,0,2") + objects)), &plain());
    assert_eq!(read.grid, "*.*#");
    assert_says(&read.warnings, &["object 7", "3,0 is blocked", "object 8", "outside"]);
}
