//! Isometric, staggered and hexagonal maps.

use crate::*;
use defilade_formats::BakedFile;

/// Five by five tiles of 32 by 16 pixels, of which the one at 2,1 blocks.
fn map(attributes: &str, more: &str) -> Level {
    let numbers = Vec::from_iter((0..25).map(|place| if place == 7 { "2" } else { "1" })).join(",");
    let body = tiles_with(&[("collides", "true")]) + &layer("", &numbers) + more;
    level(&format!(
        r#"<map {attributes} width="5" height="5" tilewidth="32" tileheight="16">{body}</map>"#
    ))
}

#[test]
fn each_tile_is_where_tiled_draws_it_and_its_neighbours_are_a_metre_away() {
    // With the middle of the tile 1,1, and one of its neighbours.
    for (attributes, middle, next) in [
        (r#"orientation="isometric""#, [80.0, 24.0], [1, 2]),
        (r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#, [64.0, 16.0], [2, 2]),
        (r#"orientation="staggered" staggeraxis="x" staggerindex="even""#, [32.0, 24.0], [0, 1]),
        (
            r#"orientation="hexagonal" staggeraxis="y" staggerindex="even" hexsidelength="8""#,
            [48.0, 20.0],
            [0, 1],
        ),
        (
            r#"orientation="hexagonal" staggeraxis="x" staggerindex="odd" hexsidelength="16""#,
            [40.0, 32.0],
            [1, 2],
        ),
    ] {
        let level = map(attributes, "");
        let frame = level.frame.unwrap();
        let tiling = frame.tiling().unwrap();
        assert_eq!(tiling.centre([1, 1]), middle, "{attributes}");
        for tile in (-1..6).flat_map(|column| (-1..6).map(move |row| [column, row])) {
            let is_free = tile != [2, 1] && tile.iter().all(|place| (0..5).contains(place));
            for [dx, dy] in [[0.0, 0.0], [7.0, 0.0], [-7.0, 0.0], [0.0, 4.0], [0.0, -4.0]] {
                let [x, y] = tiling.centre(tile);
                assert_eq!(tiling.tile([x + dx, y + dy]), tile, "{attributes}");
                let cell = frame.cell(Place::Position([x + dx, y + dy]));
                assert_eq!(level.terrain.walkable().get(cell), is_free, "{attributes} {tile:?}");
            }
        }
        assert_eq!(way(&level, [middle, tiling.centre(next)]), Some(1.0), "{attributes}");

        let mut bytes = Vec::new();
        BakedFile::new(&level.terrain).frame(&level.frame).write(&mut bytes).unwrap();
        assert_eq!(parse_level(&bytes, Format::Baked, &plain()).unwrap().frame, level.frame);
    }
}

#[test]
fn isometric_objects_are_counted_along_the_tiles_in_tile_heights() {
    let wall = r#"<object x="0" y="48" width="48" height="16"/><object gid="2" x="80" y="16" width="32" height="64"/>"#;
    let more = format!(
        r#"<objectgroup name="Collisions">{wall}<object name="start" x="72" y="72"/></objectgroup>"#
    );
    assert_eq!(
        drawn(Ok(map(r#"orientation="isometric""#, &more))).unwrap().grid,
        "....# ..#.. ..... ###.. ....*"
    );
}

#[test]
fn the_shapes_of_an_isometric_tile_lie_where_they_are_drawn() {
    let diamond = r#"<object x="16" y="32"><polygon points="0,0 16,8 0,16 -16,8"/></object>"#;
    let on_grid = r#"<object x="0" y="0" width="16" height="16"/>"#;
    for (grid, shape) in
        [("", diamond), (r#"<grid orientation="isometric" width="32" height="16"/>"#, on_grid)]
    {
        let set = format!(
            r#"<tileset firstgid="1" tilewidth="32" tileheight="48">{grid}<tile id="0"><objectgroup>{shape}</objectgroup></tile></tileset>"#
        );
        let map = format!(
            r#"<map orientation="isometric" width="3" height="2" tilewidth="32" tileheight="16">{set}{}</map>"#,
            layer("", "0,0,0,0,1,0")
        );
        assert_eq!(tiled(&map, &plain()).grid, "... .#.");
    }
}
