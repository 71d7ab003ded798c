use crate::sandbox::{Sandbox, each};
use serde_json::{Value, json};

fn stages(document: &Value) -> Vec<&str> {
    document["timings_ms"].as_object().unwrap().keys().map(String::as_str).collect()
}

#[test]
fn the_bridge_is_the_busiest_movement_choke_and_no_sight_choke() {
    let sandbox = Sandbox::new();
    let moving = &sandbox.json("analyze ravine.txt -o out")["chokes"];
    assert_eq!(each(moving, "cell"), json!([[48, 5], [30, 13], [48, 20]]));
    assert_eq!(each(moving, "width"), json!([2.0, 3.0, 3.0]));
    assert_eq!(each(moving, "critical"), json!([false, true, false]));
    let traffic = |number: usize| moving[number]["traffic"].as_f64().unwrap();
    assert!(traffic(1) > traffic(0) && traffic(1) > traffic(2));

    let seeing = &sandbox.json("analyze ravine.txt -o out --space sight")["chokes"];
    assert_eq!(each(seeing, "cell"), json!([[48, 5], [48, 20]]));
}

#[test]
fn it_writes_four_files_and_the_documented_json() {
    let sandbox = Sandbox::new();
    let printed = sandbox.json("analyze ravine.txt -o new/folder --cell-size 2 --between-starts");
    let names = Vec::from_iter(sandbox.files_in("new/folder").into_iter().map(|file| file.0));
    assert_eq!(names, ["analysis.json", "level.dfl", "map.png", "report.html"]);
    assert_eq!(
        serde_json::from_slice::<Value>(&sandbox.read("new/folder/analysis.json")).unwrap(),
        printed
    );

    assert_eq!(
        ["width", "height", "cell_size", "routes"].map(|key| printed[key].as_f64().unwrap()),
        [64.0, 27.0, 2.0, 1.0]
    );
    assert_eq!(
        stages(&printed),
        [
            "read",
            "clearance",
            "regions",
            "traffic",
            "sight",
            "review",
            "shape",
            "exposure",
            "watch",
            "cover",
            "write"
        ]
    );
    let unused_door = json!({
        "id": 1, "cell": [48, 5], "ends": [[48, 4], [48, 7]], "width": 4.0, "regions": [2, 3],
        "traffic": 0.0, "unused": true, "critical": false, "frontier": [[48, 5], [48, 6]],
    });
    for (key, value) in unused_door.as_object().unwrap() {
        assert_eq!(&printed["chokes"][0][key], value, "{key}");
    }
    let east = &printed["regions"][2];
    assert_eq!(
        [&east["cells"], &east["area"], &east["neighbours"]],
        [&json!(350), &json!(1400.0), &json!([2])]
    );
    assert_eq!(east["outline"][1], json!([63, 1]));

    let picture = image::open(sandbox.path("new/folder/map.png")).unwrap();
    assert_eq!(picture.width() * 27, picture.height() * 64);
}

#[test]
fn the_files_are_the_same_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let on = |threads: u32| {
        sandbox
            .stdout(&format!("analyze outpost.txt -o out --threads {threads} --repeat {threads}"));
        sandbox.files_in("out").split_off(1)
    };
    assert!(on(1) == on(3));
}

#[test]
fn a_baked_file_is_reused_until_an_option_changes() {
    let sandbox = Sandbox::new();
    let first = sandbox.json("analyze outpost.txt -o out --preset rts --cell-size 0.5 --seed 3");
    let again = sandbox.json("analyze out/level.dfl -o out");
    assert_eq!(stages(&again), ["read", "sight", "review", "cover", "write"]);
    for key in ["regions", "chokes", "cell_size", "options", "exposure"] {
        assert_eq!(again[key], first[key]);
    }
    assert_eq!(stages(&sandbox.json("layer out/level.dfl traffic -o t.npy")), ["read"]);
    for change in [
        "--preset indoor",
        "--cell-size 1",
        "--space sight",
        "--seed 4",
        "--range 5",
        "--per-side 1",
    ] {
        let changed = sandbox.json(&format!("analyze out/level.dfl -o other {change}"));
        assert_ne!(changed["chokes"], first["chokes"], "{change}");
    }
}

#[test]
fn levels_that_are_all_wall_all_free_or_one_cell_wide_are_valid() {
    let sandbox = Sandbox::new();
    for (text, regions) in
        [("###\n###", 0), ("...\n...", 1), (".", 1), ("#", 0), (".\n.\n#\n.", 2), ("..#.", 2)]
    {
        sandbox.write("level.TXT", text);
        let result = sandbox.json("analyze level.TXT -o out");
        assert_eq!(result["regions"].as_array().unwrap().len(), regions, "{text}");
        assert_eq!(sandbox.json("analyze out/level.dfl -o out")["regions"], result["regions"]);
        for name in [
            "clearance",
            "traffic",
            "openness",
            "regions",
            "shape",
            "height",
            "exposure",
            "cover",
            "cover-spots",
        ] {
            assert!(sandbox.json(&format!("layer level.TXT {name} -o x.png"))["max"].is_number());
        }
    }
}

#[cfg(unix)]
#[test]
fn a_levels_name_stays_text_in_the_report() {
    let sandbox = Sandbox::new();
    sandbox.write("<b>&§data§.txt", "..");
    sandbox.stdout("analyze <b>&§data§.txt -o out");
    let report = sandbox.text("out/report.html");
    assert!(report.contains("<h1>&lt;b&gt;&amp;§data§.txt</h1>") && !report.contains("<b>"));
}
