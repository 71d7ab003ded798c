use crate::{gltf_writer::Gltf, *};
use defilade_core::{DoorState, LinkKind};
use serde_json::{Value, json};

/// Two floors of 4 x 4 m, 2 m apart, and more nodes.
fn islands(more: Value) -> Level {
    let floor =
        |name, x| json!({ "name": name, "mesh": 0, "scale": [4, 1, 4], "translation": [x, 0, 0] });
    let nodes =
        [floor("west", 0), floor("east", 6)].into_iter().chain(more.as_array().unwrap().clone());
    read(Gltf::new(nodes.collect()).glb(), Format::Gltf, &plain()).unwrap()
}

fn areas(level: &Level) -> Vec<(&str, f32)> {
    level.terrain.areas().iter().map(|area| (&*area.name, area.cost)).collect()
}

#[test]
fn extras_make_links_between_nodes() {
    for to in [json!("exit"), json!({ "name": "exit", "type": "Object" })] {
        let level = islands(json!([
            { "name": "pad", "translation": [1.5, 0, 1.5], "extras": { "link": "Teleport", "to": to, "tag": 3.0, "one_way": true, "cost": 0 } },
            { "name": "exit", "translation": [8.5, 0.3, 2.5] },
        ]));
        let [link] = level.terrain.links() else { panic!("{:?}", level.warnings) };
        assert_eq!((link.from, link.to), (Cell::new(1, 1), Cell::new(8, 2)));
        assert_eq!(
            (link.kind, link.tag, link.cost, link.is_two_way),
            (LinkKind::Teleport, 3, 0.0, false)
        );
    }
}

#[test]
fn faulty_extras_are_told() {
    let level = islands(json!([
        { "name": "a", "extras": { "link": "ladder", "to": "nowhere" } },
        { "name": "b", "extras": { "link": "lift" } },
        { "name": "c", "extras": { "link": "rope", "to": "a" } },
        { "name": "d", "mesh": 0, "extras": { "cost": -1 } },
        { "name": "e", "translation": [1, 50, 1], "extras": { "link": "lift", "to": "a" } },
    ]));
    assert_eq!((level.terrain.links().len(), level.terrain.areas().len()), (0, 0));
    assert_warns(
        &level,
        &[
            "no single node is named \"nowhere\"",
            "\"b\", which has no other end",
            "link=rope",
            "cost=-1",
            "no floor can be walked on at 1,50,1",
        ],
    );
}

#[test]
fn extras_make_areas_and_doors() {
    let upright = [0.5, 0.5, 0.5, 0.5];
    let level = islands(json!([
        { "name": "puddle", "mesh": 0, "translation": [0, 0.01, 0], "extras": { "cost": 2.5 } },
        { "name": "patch", "mesh": 0, "translation": [6, 0.01, 0], "extras": { "area": "Fire" } },
        { "name": "hatch", "mesh": 0, "translation": [2, 0, 2.5], "rotation": upright, "extras": { "role": "door", "state": "locked" } },
    ]));
    assert_eq!(areas(&level), [("Fire", 1.0), ("puddle", 2.5)]);
    assert_eq!(level.terrain.tile(Cell::new(0, 0)).unwrap().cost, 2.5);
    assert_eq!(
        Vec::from_iter(level.terrain.doors().iter().map(|door| (&*door.name, door.state))),
        [("hatch", DoorState::Locked)]
    );
    assert!(
        level.warnings.iter().all(|warning| warning.contains("seeder")),
        "{:?}",
        level.warnings
    );
}

#[test]
fn the_longest_pattern_prices_an_object_or_its_material() {
    let text = [
        slab("ground", [0.0, 0.0, 3.0, 1.0], 0.0),
        "usemtl Wet_Mud\n".to_owned(),
        slab("patch", [1.0, 0.0, 2.0, 1.0], 0.1),
    ]
    .concat();
    let costs = |list: &[(&str, f32)]| {
        with(|options| {
            options.roles.costs = list.iter().map(|&(text, cost)| (text.to_owned(), cost)).collect()
        })
    };
    let level =
        read(&text, Format::Obj, &costs(&[("*", 2.0), ("*mud*", 4.0), ("lava", 9.0)])).unwrap();
    assert_eq!(
        [0, 1, 2].map(|x| level.terrain.tile(Cell::new(x, 0)).unwrap().cost),
        [2.0, 4.0, 2.0]
    );
    assert_warns(&level, &["\"lava\" matches no object"]);
    assert_says(
        &read(&text, Format::Obj, &costs(&[("patch", 0.0)])).unwrap_err(),
        &["the cost of \"patch\" is 0"],
    );
}

#[test]
fn a_project_marks_a_drawn_grid_and_its_links_carry_reach() {
    let folder = Folder::new();
    folder.write("rooms.txt", "..#..#..\n..#..#..\n");
    let text = "seeders = [[0.5, 0.5]]\n[[source]]\nfile = 'rooms.txt'
        [[link]]\nfrom = [1.5, 0.5]\nto = [3.5, 0.5]\nkind = 'LIFT'
        [[area]]\nname = 'ice'\ncost = 0.5\npolygon = [[0, 0], [1, 0], [1, 2], [0, 2]]
        [[door]]\nposts = [[4.5, 0], [4.5, 2]]\nstate = 'closed'";
    let read =
        |text: &str| folder.write("level.toml", text).read("level.toml", &ReadOptions::default());
    let level = read(text).unwrap();
    assert_eq!((&*drawn(&level), areas(&level)), ("..#..#rr ..#..#rr", vec![("ice", 0.5)]));
    assert_eq!(
        (level.terrain.links()[0].kind, level.terrain.links()[0].cost),
        (LinkKind::Lift, 2.0)
    );
    assert_eq!(level.terrain.shut_cells().unwrap().count(), 2);

    assert_says(
        &read(&text.replace("LIFT", "rope")).unwrap_err(),
        &["level.toml:4", "\"rope\" is no kind of link"],
    );
    assert_says(
        &read(&text.replace("closed", "ajar")).unwrap_err(),
        &["\"ajar\" is no state of a door"],
    );
    assert_says(
        &read(&text.replace("0.5\npolygon", "-1\npolygon")).unwrap_err(),
        &["the cost of \"ice\" is -1"],
    );
    assert_warns(
        &read(&text.replace("[3.5, 0.5]", "[2.5, 0.5]")).unwrap(),
        &["left out link number 1", "2.5,0.5"],
    );
}

#[test]
fn a_role_by_pattern_wins_over_an_extra_and_a_dotted_name_is_explained() {
    let file = Gltf::new(
        json!([{ "mesh": 0 }, { "name": "leaf", "mesh": 0, "extras": { "role": "door" } }]),
    )
    .glb();
    let roles =
        cast(&file, Format::Gltf, &with(|options| options.roles.obstacle = patterns(&["leaf"])));
    assert_eq!(roles[1], "leaf Obstacle true");
    let folder = Folder::new();
    assert_says(
        &folder
            .write("level.toml", "[costs]\nMud.001 = 3")
            .read("level.toml", &plain())
            .unwrap_err(),
        &["needs quotes"],
    );
}
