use crate::*;

const CORNERS: &str = "v 0 0 0\nv 0 0 2\nv 3 0 2\nv 3 0 0\n";

fn obj(text: impl AsRef<[u8]>) -> Result<Level, String> {
    read(text, Format::Obj, &plain())
}

#[test]
fn every_spelling_of_a_rectangle_gives_one_grid() {
    let quad = format!("{CORNERS}f 1 2 3 4\n");
    let expected = obj(&quad).unwrap();
    assert_eq!(drawn(&expected), "... ...");
    for text in [
        format!("{CORNERS}f 1 2 3\nf 1 3 4"),
        format!("{CORNERS}f -4 -3 -2 -1\nv 90 90 90"),
        format!("f 1 2 3 4\n{CORNERS}"),
        format!("mtllib gone.mtl\n{CORNERS}vt 0 0\nvn 0 1 0\ns off\nf 1/1 2//1 3/1/1 4 # floor"),
        format!("{CORNERS}l 1 3\np 2\nf 1 2 \\\n 3\\\r\n4"),
        format!("# from C:\\levels\\\n{quad}"),
        format!("\u{feff}{}", quad.replace('\n', "\r\n")),
        quad.replace('\n', " \r\t"),
        quad.replace(' ', "\t "),
        quad.replace("v 3 0 2", "v 3,0 -0 +0.2e1 1 0.5 0.5"),
    ] {
        assert!(obj(&text).as_ref() == Ok(&expected), "{text:?}");
    }
    let utf16 = format!("\u{feff}{quad}");
    assert!(obj(Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes))) == Ok(expected));
}

#[test]
fn a_concave_face_leaves_its_notch_open_from_any_first_corner() {
    let vertices = "v 0 0 0\nv 0 0 3\nv 3 0 3\nv 3 0 0\nv 2 0 0\nv 2 0 2\nv 1 0 2\nv 1 0 0\n";
    for first in 0..8 {
        let corners = String::from_iter((0..8).map(|i| format!(" {}", (first + i) % 8 + 1)));
        assert_eq!(drawn(&obj(format!("{vertices}f{corners}")).unwrap()), "._. ._. ...");
    }
}

#[test]
fn objects_groups_and_materials_all_take_roles() {
    let face = "f 1 2 3\n";
    let text = format!(
        "{CORNERS}{face}g props crates\n{face}o old oak\nusemtl Bark\n{face}usemtl Leaves\n{face}\
         o lawn\nusemtl Grass\n{face}usemtl Soil\n{face}"
    );
    let options = with(|options| {
        options.roles.obstacle = patterns(&["crates", "old oak"]);
        options.roles.walk_through = patterns(&["leaves"]);
        options.roles.see_through = patterns(&["leaves"]);
    });
    assert_eq!(
        cast(text, Format::Obj, &options),
        [
            "unnamed WalkOn true",
            "props crates Obstacle true",
            "old oak Obstacle true",
            "old oak Obstacle false",
            "lawn WalkOn true"
        ]
    );
}

#[test]
fn scale_and_up_axis_leave_positions_in_the_levels_own_units() {
    let text = "v 100 0 50\nv 400 0 50\nv 400 200 50\nv 200 200 50\nv 200 100 50\nv 100 100 50\n\
                f 1 2 3 4 5 6";
    let options = with(|options| (options.up, options.scale) = (Some(Up::Z), Some(0.01)));
    let level = read(text, Format::Obj, &options).unwrap();
    assert_eq!(drawn(&level), "_.. ...");
    assert_eq!((origin(&level), heights(&level)[1]), ([100.0, 200.0], 0.5));
    assert_eq!(level.frame.unwrap().point(Cell::new(1, 0), 0.5), Some([250.0, 150.0, 50.0]));
}

#[test]
fn a_level_far_from_the_origin_keeps_its_detail() {
    let text = slab("survey", [50_000_001.0, 0.0, 50_000_004.0, 1.0], 0.25);
    let level = obj(text).unwrap();
    assert_eq!((origin(&level), heights(&level)), ([50_000_001.0, 0.0], vec![0.25; 3]));
}

#[test]
fn degenerate_triangles_are_skipped_and_counted() {
    let level = obj(format!("{CORNERS}v 99 0 0\nf 1 2 3 4\nf 1 1 2\nf 1 4 5\nf 1 2")).unwrap();
    assert_eq!(drawn(&level), "... ...");
    assert_warns(&level, &["skipped 3 degenerate"]);
}

#[test]
fn a_fault_names_its_line_its_object_and_the_remedy() {
    for (line, expected) in [
        ("f 1 2 5", "index 5, which is out of range for vertices 1 to 4"),
        ("f 0 1 2", "index 0"),
        ("f -5 1 2", "index -5"),
        ("f 1 2 -9223372036854775808", "out of range"),
        ("f 1 2 x", "\"x\", which is not a vertex index"),
        ("f", "no corners"),
        ("v 1 nan 2", "\"nan\", which is not a finite number"),
        ("v 1 -1.#IND 2", "\"-1.#IND\", which is not a finite number"),
        ("v 1 2 1.#INF00", "\"1.#INF00\", which is not a finite number"),
        ("v 1 2 1e60", "not a finite number"),
        ("v 1 2", "fewer than three numbers"),
    ] {
        for end in ["\n", "\r\n", "\r"] {
            let text = format!("o deck\n{CORNERS}f 1 2 \\\n3\n{line}\n").replace('\n', end);
            assert_says(&obj(text).unwrap_err(), &["line 8: in \"deck\", ", expected, "export"]);
        }
    }
    assert_says(&obj(CORNERS).unwrap_err(), &["has no faces", "export"]);
}

#[test]
fn a_stray_vertex_is_named_and_bounds_get_round_it() {
    let text = format!("{CORNERS}f 1 2 3 4\no spike\nv 1e6 0 1\nf 3 5 4");
    assert_says(&obj(&text).unwrap_err(), &["1000000.0,0.0,1.0", "\"spike\"", "delete any stray"]);
    let cropped = with(|options| options.bounds = Some([[0.0, 0.0], [2.0, 2.0]]));
    assert_eq!(drawn(&read(text, Format::Obj, &cropped).unwrap()), ".. ..");
}

#[test]
fn a_file_that_git_has_not_fetched_is_told_apart() {
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n";
    for format in [Format::Obj, Format::Gltf, Format::Image, Format::Raw] {
        assert_says(&read(pointer, format, &plain()).unwrap_err(), &["git lfs pull"]);
    }
}
