//! The viewer's edits, their saving and their drafts.

use crate::{sandbox::Sandbox, view_server::Server};
use serde_json::{Value, json};

#[test]
fn a_saved_project_bakes_to_the_grid_that_was_shown_whatever_the_flags() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "hills.pgm",
        format!(
            "P2 12 12 255 {}",
            String::from_iter((0..144).map(|at| format!("{} ", at % 12 * at / 12)))
        ),
    );
    sandbox.paint("mask.png", 24, |x, z| x == 20 && z == 20);
    for (level, flags) in [
        ("ravine.txt", "--cell-size 0.1 --seeder 3,3"),
        (
            "hills.pgm",
            "--height-scale 30 --scale 2 --cell-size 1 --max-slope 25 --water-level 1.5 --paint mask.png",
        ),
        (
            "yard.obj",
            "--scale 1.5 --obstacle fence --walk-through bush* --agent-height 3.5 --world --start -12,0",
        ),
    ] {
        let server = Server::start(&sandbox, &format!("{level} {flags}"));
        let source = sandbox.read(level);
        let shown = || {
            let (facts, bytes) = server.call_for_bytes("layer", json!({ "name": "Blocked by" }));
            let height = server.call("state", json!({}))["height"].as_u64().unwrap() as usize;
            let rows = bytes.chunks(facts["width"].as_u64().unwrap() as usize);
            // The reasons' colours are the last.
            let first = facts["colours"].as_array().unwrap().len() - defilade::BlockedBy::ALL.len();
            let row = |row: &[u8]| {
                Vec::from_iter(row.iter().map(|&byte| (usize::from(byte) - first).to_string()))
                    .join(",")
            };
            Vec::from_iter(rows.take(height).map(row)).join(" ")
        };
        let before = shown();
        assert_eq!(before, sandbox.layer(&format!("{level} blocked-by {flags}")), "{level}");
        server.stroke("low-wall", json!([[9.5, 0.5], [12.5, 20.5]]));
        server.stroke("erase", json!([[10.5, 6.5]]));
        assert_eq!(server.call("save", json!({}))["isUnsaved"], false);
        assert!(shown() != before && sandbox.read(level) == source);
        assert_eq!(shown(), sandbox.layer(&format!("{level}.toml blocked-by")), "{level}");
    }
    let again = Server::start(&sandbox, "ravine.txt --cell-size 0.1 --seeder 3,3");
    assert_eq!(
        (again.blocked_by([11, 13]), &again.call("state", json!({}))["seeders"]),
        (json!("paint"), &json!([[3, 3]]))
    );
}

#[test]
fn a_project_keeps_its_comments_and_the_changes_of_another_editor() {
    let sandbox = Sandbox::new();
    let text = "# Mine.\r\nseeders = [[3, 3]] # here\r\npaint = []\r\n\r\n[[source]]\r\nfile = 'ravine.txt'\r\n";
    sandbox.write("mine.toml", text);
    let server = Server::start(&sandbox, "mine.toml");
    assert!(
        server.stroke("wall", json!([[3.5, 3.5]]))["problem"].as_str().unwrap().contains("seeder")
    );
    server.stroke("wall", json!([[5.5, 5.5]]));
    server.call("edit", json!({ "kind": "remove-seeder", "cell": [3, 3] }));
    server.call("save", json!({}));
    let stroke = "[{ stroke = [[5.5, 5.5]], width = 1.0, brush = \"wall\" }]";
    let saved = text.replace("= []", &format!("= {stroke}")).replace("[[3, 3]]", "[]");
    assert_eq!(sandbox.text("mine.toml"), saved);

    std::fs::remove_file(sandbox.path("mine.toml")).unwrap();
    assert_eq!(server.call("state", json!({}))["isUnsaved"], true);
    sandbox.write("mine.toml", &saved);
    server.stroke("block", json!([[7.5, 5.5]]));
    sandbox.write("mine.toml", "[[source]\n");
    assert!(
        server.call("state", json!({}))["fileProblem"].as_str().unwrap().contains("mine.toml:1")
    );
    assert!(
        server.call("save", json!({}))["problem"].is_string()
            && sandbox.text("mine.toml") == "[[source]\n"
    );
    sandbox.write("mine.toml", saved.replace("5.5, 5.5", "6.5, 5.50"));
    assert_eq!(server.call("save", json!({}))["fileProblem"], Value::Null);
    assert_eq!(
        [5, 6, 7].map(|x| server.blocked_by([x, 5])),
        [Value::Null, json!("paint"), json!("paint")]
    );
    assert_eq!(sandbox.text("mine.toml").matches("stroke").count(), 2);
}

fn offered(server: &Server) -> Value {
    server.call("state", json!({}))["offeredEdits"].clone()
}

#[test]
fn unsaved_paint_outlives_a_kill_until_it_is_saved_or_discarded() {
    let sandbox = Sandbox::new();
    let start = || Server::start(&sandbox, "ravine.txt");
    let first = start();
    first.stroke("wall", json!([[5.5, 5.5]]));
    assert_eq!(offered(&start()), 0, "a draft in use is not on offer");
    drop(first);

    assert_eq!(offered(&start()), 1);
    let second = start();
    assert_eq!((offered(&second), second.blocked_by([5, 5])), (json!(1), Value::Null));
    assert_eq!(second.call("restore", json!({}))["isUnsaved"], true);
    assert_eq!(second.blocked_by([5, 5]), "paint");
    second.call("save", json!({}));
    second.stroke("wall", json!([[7.5, 5.5]]));
    drop(second);

    let third = start();
    assert_eq!((offered(&third), third.blocked_by([5, 5])), (json!(1), json!("paint")));
    third.call("discard", json!({}));
    assert!(!sandbox.names_in(".").contains("draft"));
}

#[test]
fn a_saved_stroke_that_was_undone_stays_undone_when_the_project_is_edited() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "ravine.txt");
    server.stroke("wall", json!([[5.5, 5.5]]));
    server.call("save", json!({}));
    server.call("undo", json!({}));
    sandbox.write("ravine.txt.toml", format!("# Mine.\n{}", sandbox.text("ravine.txt.toml")));
    assert_eq!(server.call("state", json!({}))["isUnsaved"], true);
    assert_eq!(server.blocked_by([5, 5]), Value::Null);
    server.call("save", json!({}));
    let saved = sandbox.text("ravine.txt.toml");
    assert!(saved.starts_with("# Mine.") && !saved.contains("stroke"), "{saved}");
}

#[test]
fn a_seeder_is_removed_without_the_start_point_on_its_place() {
    let sandbox = Sandbox::new();
    sandbox.write("plain.txt", ".....\n".repeat(5));
    sandbox.write(
        "a.toml",
        "seeders = [[3.5, 3.5]]\nstart_points = [[3.5, 3.5]]\n[[source]]\nfile = 'plain.txt'",
    );
    let server = Server::start(&sandbox, "a.toml");
    let state = server.call("edit", json!({ "kind": "remove-seeder", "cell": [3, 3] }));
    assert_eq!([&state["seeders"], &state["startPoints"]], [&json!([]), &json!([[3, 3]])]);
    server.call("save", json!({}));
    assert!(sandbox.text("a.toml").starts_with("seeders = []\nstart_points = [[3.5, 3.5]]"));
}

#[test]
fn a_seeder_that_a_new_export_buried_can_be_moved() {
    let sandbox = Sandbox::new();
    sandbox.write("plain.txt", "..#..");
    sandbox.write("a.toml", "seeders = [[2.5, 0.5], [40, 0.5]]\n[[source]]\nfile = 'plain.txt'");
    sandbox.assert_refused("bake a.toml -o a.dfl", "seeder");
    let server = Server::start(&sandbox, "a.toml");
    assert_eq!(server.call("state", json!({}))["buried"].as_array().unwrap().len(), 2);
    server.call("edit", json!({ "kind": "remove-seeder", "cell": [2, 0] }));
    server.call("edit", json!({ "kind": "remove-buried", "number": 0 }));
    server.call("edit", json!({ "kind": "seeder", "cell": [4, 0] }));
    server.call("save", json!({}));
    assert_eq!(sandbox.layer("a.toml walkable"), "0,0,0,1,1");
}
