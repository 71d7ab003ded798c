//! Where shapes, tiles and tile objects block.

use crate::*;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;

/// A tile whose shape is the left half of its top quarter.
const CORNER: &str =
    r#"<tile id="0"><objectgroup><object width="8" height="4"/></objectgroup></tile>"#;

fn objects(side: usize, tilesets: &str, objects: &str) -> String {
    tmx(side, side, &format!(r#"{tilesets}<objectgroup name="Collision">{objects}</objectgroup>"#))
}

fn blocked_by(shapes: &str) -> String {
    tiled(&objects(4, "", shapes), &cells_per_tile(1.0)).grid
}

#[test]
fn a_tiles_shapes_follow_all_eight_flips() {
    for (flips, expected) in [
        (0, "##.. .... .... ...."),
        (FLIP_X, "..## .... .... ...."),
        (FLIP_Y, ".... .... .... ##.."),
        (FLIP_X | FLIP_Y, ".... .... .... ..##"),
        (FLIP_DIAGONAL, "#... #... .... ...."),
        (FLIP_DIAGONAL | FLIP_X, "...# ...# .... ...."),
        (FLIP_DIAGONAL | FLIP_Y, ".... .... #... #..."),
        (FLIP_DIAGONAL | FLIP_X | FLIP_Y, ".... .... ...# ...#"),
    ] {
        let set = tileset("", CORNER);
        let gid = flips | 1;
        let in_layer = tmx(1, 1, &(set.clone() + &layer("", &gid.to_string())));
        assert_eq!(tiled(&in_layer, &cells_per_tile(4.0)).grid, expected);
        let scaled =
            objects(4, &set, &format!(r#"<object gid="{gid}" y="64" width="64" height="64"/>"#));
        assert_eq!(tiled(&scaled, &plain()).grid, expected);
    }
}

#[test]
fn a_large_tile_stands_on_its_bottom_left_corner() {
    let grid = |attributes: &str, body: &str, gid: u32| {
        let set = format!(
            r#"<tileset firstgid="1" tilewidth="16" tileheight="32" {attributes}>{body}</tileset>"#
        );
        tiled(&tmx(2, 2, &(set + &layer(r#"name="Walls""#, &format!("0,0,{gid},0")))), &plain())
            .grid
    };
    assert_eq!(grid("", "", 1), "#. #.");
    assert_eq!(grid("", "", 1 | FLIP_DIAGONAL), ".. ##");
    assert_eq!(grid("", r#"<tileoffset x="16" y="16"/>"#, 1), ".. .#");
    assert_eq!(grid(r#"tilerendersize="grid""#, "", 1), ".. #.");
    assert_eq!(grid("", r#"<tile id="0"><image width="32" height="32"/></tile>"#, 1), "## ##");
}

#[test]
fn a_tile_object_is_aligned_and_then_turned_about_its_position() {
    for (alignment, rotation, expected) in [
        ("unspecified", 0, ".... ..## .... ...."),
        ("unspecified", 90, ".... .... ..#. ..#."),
        ("topleft", 0, ".... .... ..## ...."),
        ("topright", 0, ".... .... ##.. ...."),
        ("bottom", 0, ".... .##. .... ...."),
        ("bottom", 90, ".... ..#. ..#. ...."),
    ] {
        let set = tileset(&format!(r#"objectalignment="{alignment}""#), "");
        let object = format!(
            r#"<object gid="1" x="32" y="32" width="32" height="16" rotation="{rotation}"/>"#
        );
        assert_eq!(tiled(&objects(4, &set, &object), &plain()).grid, expected, "{alignment}");
    }
}

#[test]
fn the_offsets_of_groups_and_layers_add_up() {
    let tiles = layer(r#"offsetx="16""#, "1,0,0,0,0,0");
    let shapes = r#"<objectgroup offsety="-16"><object width="16" height="16"/></objectgroup>"#;
    let group = format!(
        r#"<group name="Walls" offsetx="16"><group offsety="16">{tiles}{shapes}</group></group>"#
    );
    let map = tmx(3, 2, &(tileset("", "") + &group));
    assert_eq!(tiled(&map, &plain()), Read { grid: ".#. ..#".into(), warnings: String::new() });
    let halfway = map.replace(r#"<layer offsetx="16""#, r#"<layer offsetx="8""#);
    assert_says(&tiled(&halfway, &plain()).warnings, &["across cells"]);
}

#[test]
fn each_kind_of_object_has_its_outline() {
    let mut by_centres = plain();
    by_centres.centre_ray = true;
    let grid = |shape: &str| {
        tiled(
            &objects(8, "", &format!(r#"<object width="128" height="64">{shape}</object>"#)),
            &by_centres,
        )
        .grid
    };
    assert!(grid("").starts_with("######## ######## ######## ######## ........"));
    assert!(grid("<capsule/>").starts_with(".######. ######## ######## .######. ........"));
    assert!(grid(r#"<polygon points="0,0 36,0 0,36"/>"#).starts_with("##...... #....... ........"));
    assert!(!grid("<text>Hello</text>").contains('#') && !grid("<point/>").contains('#'));
    let ellipse = objects(8, "", r#"<object width="128" height="128"><ellipse/></object>"#);
    assert!(tiled(&ellipse, &by_centres).grid.starts_with("..####.. .######. ########"));
}

#[test]
fn a_shape_blocks_what_it_overlaps_but_not_what_it_spills_into() {
    assert_eq!(
        blocked_by(r#"<object x="15.4" y="15.2" width="17.5" height="17.3"/>"#),
        ".... .#.. .... ...."
    );
    assert_eq!(
        blocked_by(r#"<object x="16" y="16" width="18" height="16"/>"#),
        ".... .##. .... ...."
    );
    let bent =
        r#"<object><polygon points="0,0 16.6,0 16.4,15.5 32,15.7 32.3,32.4 0,32"/></object>"#;
    assert_eq!(blocked_by(bent), "#... ##.. .... ....");
}

#[test]
fn the_thinnest_wall_blocks_one_line_of_cells() {
    let column = ".#.. .#.. .#.. .#..";
    assert_eq!(blocked_by(r#"<object x="20" width="1" height="64"/>"#), column);
    assert_eq!(blocked_by(r#"<object x="31.2" width="1" height="64"/>"#), column);
    assert_eq!(blocked_by(r#"<object x="20" height="64"/>"#), column);
    assert_eq!(
        blocked_by(r#"<object x="16"><polyline points="0.3,0 -0.2,30 0,64"/></object>"#),
        column
    );
    let diagonal = r#"<object><polygon points="0,0 0.8,0 64,63.2 64,64"/></object>"#;
    assert_eq!(blocked_by(diagonal), "#... .#.. ..#. ...#");
    let fence = r#"<object x="16" y="16"><polyline points="0,0 32,0 32,32 0,32 0,0"/></object>"#;
    assert_eq!(blocked_by(fence), ".... .##. .##. ....");
}

#[test]
fn a_line_along_a_wall_adds_nothing_in_either_order() {
    let wall = r#"<object width="16" height="64"/>"#;
    let line = r#"<object x="16"><polyline points="0,0 0,64"/></object>"#;
    assert_eq!(blocked_by(&format!("{wall}{line}")), "#... #... #... #...");
    assert_eq!(blocked_by(&format!("{line}{wall}")), "#... #... #... #...");
}

#[test]
fn small_shapes_suggest_finer_cells() {
    let map = tmx(1, 1, &(tileset("", CORNER) + &layer("", "1")));
    assert_says(&tiled(&map, &plain()).warnings, &["--scale 1 --cell-size 0.25"]);
    assert_eq!(tiled(&map, &cells_per_tile(4.0)).warnings, "");
}

#[test]
fn a_cell_is_a_tile_unless_both_scale_and_cell_size_are_given() {
    let map = tmx(30, 30, "");
    for (scale, cell_size, expected) in [
        (None, None, (30, 1.0)),
        (Some(2.0), None, (30, 2.0)),
        (None, Some(0.5), (30, 0.5)),
        (Some(0.3), Some(0.1), (90, 0.1)),
        (Some(1.0), Some(4.0), (8, 4.0)),
    ] {
        let mut options = plain();
        (options.scale, options.cell_size) = (scale, cell_size);
        let terrain = parse_level(map.as_bytes(), Format::Tiled, &options).unwrap().terrain;
        assert_eq!((terrain.size().width(), terrain.cell_size()), expected);
    }
}
