use crate::sandbox::Sandbox;
use serde_json::json;

fn village() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("village.toml", include_str!("../../../../samples/village.toml"));
    sandbox
}

#[test]
fn a_world_of_shapes_gets_a_roadmap_that_covers_and_routes() {
    let sandbox = village();
    let report =
        sandbox.json("roadmap village.toml --world --pin 3,3 --from 3,3 --to 97,3 -o map.png");
    assert_eq!(
        [&report["coverage"], &report["answered"], &report["components"]],
        [&json!(1.0), &json!(1.0), &json!(1)]
    );
    assert_eq!(
        (&report["nodes"][0], &report["world_nodes"][0]),
        (&json!([6, 6]), &json!([3.25, 3.25]))
    );
    let count = |key: &str| report[key].as_array().unwrap().len();
    assert!(
        ["clearance", "region", "exposure", "cover"].iter().all(|key| count(key) == count("nodes"))
    );
    assert!(count("edges") < 3 * count("nodes") && report["stretch_mean"].as_f64() < Some(1.0));
    assert!((110.0..125.0).contains(&report["length"].as_f64().unwrap()), "{}", report["length"]);
    assert!(sandbox.read("map.png").starts_with(b"\x89PNG"));
    assert_ne!(
        sandbox.json("roadmap village.toml --seed 1")["nodes"],
        sandbox.json("roadmap village.toml")["nodes"]
    );

    let wide = sandbox.run("roadmap village.toml --radius 0.8 --from 6,6 --to 190,6");
    assert_eq!(wide.status.code(), Some(1), "the gate is a metre wide");
    let large = sandbox.json("roadmap village.toml --radius 1");
    assert!(large["cover"].as_array().unwrap().contains(&json!("full")));
    let classic = sandbox.json("roadmap village.toml --classic 12 --max-edges 2");
    assert!(
        classic["nodes"].as_array().unwrap().len() == 12
            && classic["coverage"].as_f64() < Some(1.0)
    );
}

#[test]
fn shapes_block_the_cells_that_they_overlap() {
    let sandbox = Sandbox::new();
    let world = "bounds = [[-2, 0], [3, 2]]\n[[building]]\nrectangle = [[-1, 0], [0.2, 1]]\n[[building]]\npolygon = [[2, 1], [3, 1], [3, 2]]";
    sandbox.write("world.toml", world);
    assert_eq!(sandbox.layer("world.toml transparent"), "1,0,0,1,1 1,1,1,1,0");
    sandbox.write("world.toml", world.replace("0.2", "-1"));
    assert!(
        sandbox.json("bake world.toml -o world.dfl")["warnings"]
            .to_string()
            .contains("line 2 has no width")
    );
    sandbox.write("world.toml", world.replace("[3, 1], ", ""));
    sandbox.assert_refused("roadmap world.toml", "world.toml:4: each [[building]]");
    sandbox.write("world.toml", world.replace("bounds", "#"));
    sandbox.assert_refused("roadmap world.toml", "add bounds");
}

#[test]
fn what_cannot_be_built_is_refused_with_its_figure() {
    let sandbox = village();
    sandbox.assert_refused(
        "roadmap village.toml --radius 50",
        "the widest place takes a radius of about",
    );
    sandbox.assert_refused("roadmap village.toml --max-nodes 5", "% of the level");
    sandbox.assert_refused("roadmap village.toml --spacing 0", "from 2 to 24");
    sandbox.assert_refused("roadmap village.toml --classic 9 --spacing 5", "cannot be used with");
}
