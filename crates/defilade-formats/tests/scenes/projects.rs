use crate::*;

const FLOOR: &str = "[[source]]\nfile = 'floor.obj'\n";

/// A floor of 5 x 3 m from x = -2, with a plate of 1 m² in a file of its own.
fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("floor.obj", slab("floor", [-2.0, 0.0, 3.0, 3.0], 0.0));
    folder.write("props/plate.obj", slab("plate", [0.0, 0.0, 1.0, 1.0], 0.25));
    folder
}

fn project(folder: &Folder, text: &str, options: &ReadOptions) -> Result<Level, String> {
    folder.write("level.toml", text).read("level.toml", options)
}

#[test]
fn each_source_has_its_own_place_axes_and_role() {
    let folder = folder();
    folder.write("cm.obj", "v 0 0 25\nv 100 0 25\nv 100 100 25\nv 0 100 25\nf 1 2 3 4");
    let text = format!(
        r"cell_size = 1
        {FLOOR}
        [[source]]
        file = 'props\plate.obj'
        role = 'obstacle'
        [[source]]
        file = 'cm.obj'
        up = 'z'
        scale = 0.01
        offset = [2, 0, 3]"
    );
    let level = project(&folder, &text, &ReadOptions::default()).unwrap();
    assert_eq!((&*drawn(&level), heights(&level)[14]), ("..#.. ..... .....", 0.25));
}

#[test]
fn a_heightmap_lies_under_meshes() {
    let folder = folder();
    folder.write("ground.png", grey_png(3, &[255; 6]));
    let text =
        "[[source]]\nfile = 'ground.png'\nheight_scale = 10\nscale = 2\noffset = [-1, -10, 0]
        [[source]]\nfile = 'props/plate.obj'
        [[source]]\nfile = 'props/plate.obj'\nrole = 'obstacle'\noffset = [2, 0, 1]";
    let level = project(&folder, text, &plain()).unwrap();
    assert_eq!((&*drawn(&level), origin(&level)), (".... ...#", [-1.0, 0.0]));
    assert_eq!(heights(&level)[..4], [0.0, 0.25, 0.0, 0.0]);
}

#[test]
fn a_project_of_one_file_equals_its_flags() {
    let folder = folder();
    folder.write("hill.png", grey_png(3, &[0, 9, 200, 0, 9, 30])).write("plan.txt", ".#.\n.#.");
    let none = ReadOptions::default;
    let mut hill = none();
    let mut plan = none();
    (hill.scale, hill.height_scale) = (Some(4.0), Some(50.0));
    (plan.cell_size, plan.seeders) = (Some(2.0), vec![Place::Position([1.0, 1.0])]);
    for (name, top, in_entry, flags) in [
        ("floor.obj", "", "", none()),
        ("hill.png", "", "scale = 4\nheight_scale = 50", hill.clone()),
        ("plan.txt", "cell_size = 2\nseeders = [[1, 1]]", "", plan),
    ] {
        let text = format!("{top}\n[[source]]\nfile = '{name}'\n{in_entry}");
        assert!(
            project(&folder, &text, &none()) == Ok(folder.read(name, &flags).unwrap()),
            "{name}"
        );
    }
}

#[test]
fn profiles_and_roles_give_way_to_flags() {
    let text = format!(
        "agent = 'scout'\n{FLOOR}[[source]]\nfile = 'props/plate.obj'\noffset = [0, 1.25, 0]
        [roles]\nobstacle = ['pla*']\n[agents.scout]\nheight = 1\n[agents.Giant]\nheight = 3"
    );
    let under_plate = |change: fn(&mut ReadOptions)| {
        project(&folder(), &text, &with(change)).map(|level| drawn(&level)[2..3].to_owned())
    };
    assert_eq!(under_plate(|_| {}).unwrap(), ".");
    assert_eq!(under_plate(|flags| flags.profile = Some("giant".into())).unwrap(), "#");
    assert_eq!(under_plate(|flags| flags.agent.height = Some(2.0)).unwrap(), "#");
    let same_pattern = under_plate(|flags| {
        (flags.agent.height, flags.roles.walk_through) = (Some(2.0), patterns(&["pla*"]));
    });
    assert_eq!(same_pattern.unwrap(), ".");
    let unknown = under_plate(|flags| flags.profile = Some("tank".into())).unwrap_err();
    assert_says(&unknown, &["no agent \"tank\"", "\"Giant\", \"scout\""]);
    let undecided = project(&folder(), &text.replace("agent = 'scout'", ""), &plain());
    assert_says(&undecided.unwrap_err(), &["several agents", "--agent NAME"]);
}

#[test]
fn seeders_and_start_points_keep_their_side_of_a_stroke() {
    let wall = format!("{FLOOR}[[paint]]\nstroke = [[0.5, 0], [0.5, 3]]");
    let baked = |top: &str| project(&folder(), &format!("{top}\n{wall}"), &plain()).unwrap();
    assert_warns(&baked(""), &["no seeder"]);
    assert_eq!(drawn(&baked("seeders = [[-2, 0]]")), "..prr ..prr ..prr");
    let level = baked("start_points = [[2, 0, 1]]");
    assert_eq!(drawn(&level), "rrp.. rrp.. rrp..");
    assert_eq!((level.terrain.start_points(), level.warnings.len()), (&[Cell::new(4, 1)][..], 0));
}

#[test]
fn paint_stays_in_place_when_the_level_and_its_cells_change() {
    let folder = folder();
    folder.write("mask.png", grey_png(2, &[255, 0]));
    let text = format!(
        "{FLOOR}[[paint]]\npolygon = [[-2, 0], [0, 0], [0, 2], [-2, 2]]
        [[paint]]\nstroke = [[-1.5, 0.5]]\nwidth = 0.9\nwalkable = true
        [[paint]]\nmask = 'mask.png'\ncorners = [[1, 2], [3, 3]]"
    );
    assert_eq!(drawn(&project(&folder, &text, &plain()).unwrap()), ".p... pp... ....p");
    folder.write("floor.obj", slab("floor", [-3.0, -1.0, 3.0, 3.0], 0.0));
    assert_eq!(drawn(&project(&folder, &text, &plain()).unwrap()), "...... ..p... .pp... .....p");
    let finer = project(&folder, &text, &with(|flags| flags.cell_size = Some(0.5))).unwrap();
    assert_eq!(drawn(&finer).matches('p').count(), 4 * 4);
}

#[test]
fn what_has_no_effect_gets_a_warning() {
    let folder = folder();
    folder.write("white.png", grey_png(5, &[255; 15]));
    let text = format!(
        "{FLOOR}collision = ['walls']\n[[source]]\nfile = 'white.png'\nheightmap = true\nup = 'z'
        [[paint]]\nmask = 'white.png'"
    );
    assert_warns(
        &project(&folder, &text, &with(|flags| flags.height_scale = Some(1.0))).unwrap(),
        &[
            "floor.obj: --collision applies to Tiled",
            "white.png: roles, --cost, --door and --up apply to meshes",
            "white.png: this mask paints nothing",
            "--height-scale and the other flags for one file do not apply",
        ],
    );
}

#[test]
fn a_fault_names_its_line_and_the_remedy() {
    let folder = folder();
    folder.write("plan.txt", "..").write("bad.obj", "\nv 1 2").write("h.r8", [0; 4]);
    for (rest, expected) in [
        ("fiel = 'a'", &[":3: unknown field `fiel`", "`file`"][..]),
        ("cell_size = 1", &[":3: ", "`cell_size`", "above the first [table]"]),
        ("role = 'wall'", &[":3: ", "\"wall\" is no role", "\"obstacle\""]),
        ("role = “obstacle”", &[":3: ", "plain spaces, quotes"]),
        ("up = 'x'", &[":3: ", "\"x\" is no up axis"]),
        ("scale = 0", &[":1: floor.obj", "scale must be"]),
        ("offset = [0, nan, 0]", &[":1: floor.obj", "offset must be"]),
        ("[[source]]\nfile = \"a\\level.obj\"", &[":4: ", "single quotes"]),
        ("[[source]]\nfile = 'gone.obj'", &[":3: ", "gone.obj: cannot read"]),
        ("[[source]]\nfile = 'bad.obj'", &[":3: ", "bad.obj:2: this vertex"]),
        ("[[source]]\nfile = 'level.toml'", &[":3: ", "cannot be the source of another"]),
        ("[[source]]\nfile = 'plan.txt'", &[":3: plan.txt", "only source"]),
        ("[[source]]\nfile = 'h.r8'\n[[source]]\nfile = 'h.r8'", &[":5: ", "one heightmap"]),
        ("[[paint]]\nwidth = 2", &[":3: ", "one stroke"]),
        ("[[paint]]\nmask = 'gone.png'", &[":3: ", "gone.png: cannot read"]),
        ("[[paint]]\npolygon = [[0, 0], [1, 1]]", &["paint number 1", "three points"]),
        ("[[paint]]\nstroke = [[0, 0, 1], [1, 0, 1]]", &[":4: ", "[x, z]"]),
        ("[agents.a]\nradius = 1", &[":4: ", "`radius`", "`height`"]),
    ] {
        let error = project(&folder, &format!("{FLOOR}{rest}"), &plain()).unwrap_err();
        assert_says(&error, &[&["level.toml:"], expected].concat());
    }
    for (top, expected) in [
        ("seeders = [[1]]", "two or three numbers"),
        ("seeders = [[9, 9]]", "seeder at 9,9 is outside the level"),
        ("band = [0, 1, 2]", "level.toml:1: "),
    ] {
        assert_says(
            &project(&folder, &format!("{top}\n{FLOOR}"), &plain()).unwrap_err(),
            &[expected],
        );
    }
    assert_says(&project(&folder, "", &plain()).unwrap_err(), &["no source", "[[source]]"]);
}
