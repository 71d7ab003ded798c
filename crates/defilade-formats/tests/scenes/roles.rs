use crate::*;

/// A row of five cells, with a plate over each of the middle three.
fn row() -> String {
    let plates = [("Crate.001", 1.0), ("crate_lid", 2.0), ("fern", 3.0)];
    let plates = plates.map(|(name, x)| slab(name, [x, 0.0, x + 1.0, 1.0], 0.25));
    slab("ground", [0.0, 0.0, 5.0, 1.0], 0.0) + &plates.concat()
}

fn baked(change: impl FnOnce(&mut defilade_formats::Roles)) -> Result<Level, String> {
    read(row(), Format::Obj, &with(|options| change(&mut options.roles)))
}

#[test]
fn all_is_walk_on_until_a_pattern_says_otherwise_and_the_longest_wins() {
    assert_eq!(heights(&baked(|_| {}).unwrap()), [0.0, 0.25, 0.25, 0.25, 0.0]);
    let level = baked(|roles| {
        roles.obstacle = patterns(&["CRATE*"]);
        roles.walk_on = patterns(&["crate?lid"]);
        roles.walk_through = patterns(&["fern"]);
    });
    let level = level.unwrap();
    assert_eq!((&*drawn(&level), heights(&level)), (".#...", vec![0.0, 0.0, 0.25, 0.0, 0.0]));
}

#[test]
fn a_default_role_or_a_lone_star_takes_the_rest() {
    let by_default = baked(|roles| {
        (roles.default, roles.walk_on) = (Some(Role::Obstacle), patterns(&["g*"]));
    });
    let by_star = baked(|roles| {
        (roles.obstacle, roles.walk_on) = (patterns(&["*"]), patterns(&["g*"]));
    });
    assert_eq!([by_default, by_star].map(|level| drawn(&level.unwrap())), [".###."; 2]);
    let error = baked(|roles| roles.default = Some(Role::Obstacle)).unwrap_err();
    assert_says(&error, &["nothing to walk on", "check the roles"]);
}

#[test]
fn sight_is_apart_from_the_role() {
    let level = baked(|roles| {
        (roles.obstacle, roles.see_through) = (patterns(&["crate*"]), patterns(&["*lid"]));
        (roles.walk_through, roles.blocks_sight) = (patterns(&["fern"]), patterns(&["fern"]));
    });
    let terrain = level.unwrap().terrain;
    let blockers = [1, 2, 3].map(|x| terrain.tile(Cell::new(x, 0)).unwrap().blocker_height);
    assert_eq!(blockers, [0.25, 0.0, 0.25]);
}

#[test]
fn a_pattern_that_matches_nothing_lists_the_names() {
    let level = baked(|roles| roles.obstacle = patterns(&["crate"])).unwrap();
    assert_warns(&level, &["\"crate\" matches no object", "\"Crate.001\", \"crate_lid\""]);
}

#[test]
fn a_navigation_mesh_is_left_out_unless_it_is_given_a_role() {
    let navmesh = slab("Level_NavMesh", [0.0, 0.0, 2.0, 1.0], 0.25);
    let text = slab("ground", [0.0, 0.0, 2.0, 1.0], 0.0) + &navmesh;
    let level = read(&text, Format::Obj, &plain()).unwrap();
    assert_eq!(heights(&level), [0.0; 2]);
    assert_warns(&level, &["left out \"Level_NavMesh\"", "--walk-on"]);
    let kept = with(|options| options.roles.walk_on = patterns(&["*navmesh"]));
    assert_eq!(heights(&read(&text, Format::Obj, &kept).unwrap()), [0.25; 2]);
    let alone = read(navmesh, Format::Obj, &plain()).unwrap_err();
    assert_says(&alone, &["nothing to walk on", "left out \"Level_NavMesh\""]);
}

#[test]
fn a_name_that_is_not_utf_8_is_explained_once_it_matters() {
    let text = format!(
        "# Tür\n{}{}",
        slab("floor", [0.0, 0.0, 2.0, 1.0], 0.0),
        slab("Tür", [0.0, 0.0, 1.0, 1.0], 0.1)
    );
    let latin1 = Vec::from_iter(text.chars().map(|letter| letter as u8));
    let utf16 =
        "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let door = with(|options| options.roles.obstacle = patterns(&["Tür"]));
    assert_says(
        &read(&latin1, Format::Obj, &door).unwrap_err(),
        &["line 8", "not UTF-8", "Latin-1"],
    );
    assert!(!read(&latin1, Format::Obj, &plain()).unwrap().warnings.concat().contains("UTF-8"));
    for bytes in [text.clone().into_bytes(), utf16] {
        assert_eq!(drawn(&read(bytes, Format::Obj, &door).unwrap()), "#.");
    }
}
