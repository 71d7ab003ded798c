use crate::sandbox::{Sandbox, each};
use serde_json::json;

fn fort() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("fort.obj", include_str!("../../../../samples/fort.obj"));
    sandbox.write("fort.toml", include_str!("../../../../samples/fort.toml"));
    sandbox
}

#[test]
fn a_path_tells_what_it_passes_and_flags_filter_it() {
    let sandbox = fort();
    sandbox.stdout("bake fort.toml -o fort.dfl");
    for level in ["fort.toml", "fort.dfl"] {
        let line = |flags: &str| {
            format!("path {level} --world --from=-10,0,0 --to=10,2,-5 --radius 0.3 {flags}")
        };
        let types = |flags| each(&sandbox.json(&line(flags))["passages"], "type");
        assert_eq!(types(""), json!(["crouch", "link", "link"]));
        assert_eq!(types("--opens-doors --price mud=1"), json!(["area", "door", "link", "link"]));
        assert_eq!(sandbox.answer(&line("--avoid crouch")).0, Some(1));
        assert_eq!(sandbox.answer(&line("--avoid jump")).0, Some(1));
        assert!(sandbox.stdout(&line("")).contains("(ladder, 2.00 m up, tag 7)"));
        assert!(
            String::from_utf8(sandbox.run(&line("--avoid lava")).stderr)
                .unwrap()
                .contains("no area \"lava\"")
        );
        sandbox.assert_refused(&line("--price mud=-1"), "an area's cost");
    }
}

#[test]
fn flags_find_links_that_an_index_stores_and_every_command_takes() {
    let sandbox = fort();
    let baked = sandbox.json("bake fort.obj --drop 2.5 --jump 2 --door gate --index -o fort.dfl");
    assert!(each(&baked["links"], "kind").as_array().unwrap().contains(&json!("jump")));
    assert_eq!(each(&baked["doors"], "state"), json!(["open"]));
    let path = sandbox.json("path fort.dfl --world --from=10,2,-5 --to=-10,0,0");
    assert_eq!((&path["method"], &path["passages"][0]["kind"]), (&json!("index"), &json!("drop")));
    for line in [
        "analyze fort.toml -o report",
        "roadmap fort.toml",
        "layer fort.toml components -o parts.npy",
        "seek fort.toml --rounds 2",
    ] {
        sandbox.stdout(line);
    }
    sandbox.assert_refused("bake fort.obj --drop -1 -o out.dfl", "the drop");
    sandbox.assert_refused("bake fort.obj --crouch-height 2 -o out.dfl", "the crouching height");
    sandbox.assert_refused("bake fort.obj --cost mud -o out.dfl", "such as mud=3");
}

#[test]
fn a_crowd_opens_doors_if_it_may() {
    let sandbox = fort();
    sandbox.write(
        "trips.csv",
        "from_x,from_y,from_z,to_x,to_y,to_z\n-10,0,0,10,2,-5\n10,2,-6,-10,0,1\n",
    );
    let arrived = |flags: &str| {
        sandbox.json(&format!("crowd fort.toml --agents trips.csv --avoid crouch {flags}"))["arrived"].clone()
    };
    assert_eq!([arrived(""), arrived("--opens-doors")], [0, 2]);
}
