use crate::sandbox::{Sandbox, each};
use serde_json::{Value, json};

#[test]
fn seek_reports_both_rates_alike_on_any_threads_and_draws_a_round() {
    let sandbox = Sandbox::new();
    let play = |flags: &str| {
        let mut report = sandbox.json(&format!("seek outpost.txt --rounds 40 {flags}"));
        (report["timings_ms"], report["tick_us_mean"]) = (Value::Null, Value::Null);
        report
    };
    let report = play("--threads 1 -o one.gif");
    let [found, baseline] = ["found", "found_baseline"].map(|key| report[key].as_f64().unwrap());
    assert!(found > 0.8 && found > baseline + 0.15 && baseline > 0.0, "{report}");
    assert!(report["ticks_median"].as_u64().unwrap() > 0);
    assert_eq!(report, play("--threads 3 -o three.gif"));
    assert_ne!(report, play("--seed 1 -o other.gif"));
    let film = sandbox.read("one.gif");
    let frames =
        gif::DecodeOptions::new().read_info(&film[..]).unwrap().into_iter().map(Result::unwrap);
    let frames = Vec::from_iter(frames.map(|frame| frame.buffer));
    assert!(frames.len() > 5 && frames[0] != frames[5] && film == sandbox.read("three.gif"));
}

#[test]
fn seek_refuses_what_cannot_be_played() {
    let sandbox = Sandbox::new();
    sandbox.write("bare.txt", "....\n....\n");
    sandbox.assert_refused("seek bare.txt --rounds 1 --cone 360", "never got out of sight");
    for (flags, words) in [
        ("--tick 0", "--tick"),
        ("--cone 400", "cone"),
        ("--time-limit 1e9", "million"),
        ("--hider-speed -1", "speed"),
        ("-o a.png", ".gif"),
        ("-o a.gif --draw 101", "--draw"),
    ] {
        sandbox.assert_refused(&format!("seek outpost.txt {flags}"), words);
    }
}

#[test]
fn a_query_gives_each_tests_value_and_score() {
    let sandbox = Sandbox::new();
    sandbox.write("room.txt", "........\n.....#..\n........\n");
    sandbox.write(
        "cover.toml",
        "ready = 'take-cover'\ncount = 1\n[points]\nself = [7, 0]\nthreats = [0, 1]",
    );
    let report = sandbox.json("query room.txt cover.toml -o cover.png");
    let best = &report["results"][0];
    assert_eq!(
        (&best["cell"], &best["tests"]["walk"]),
        (&json!([7, 1]), &json!({ "value": 1.0, "score": 1.0 }))
    );
    assert_eq!((&report["candidates"], &report["removed"]["cover"]), (&json!(23), &json!(20)));
    assert!(sandbox.read("cover.png").starts_with(b"\x89PNG"));
    let by_flags = sandbox.json(
        "query room.txt take-cover --count 1 --world --point self=7.5,0.5 --point threats=0.5,1.5",
    );
    assert_eq!(by_flags["results"], report["results"]);
    let from_the_east = sandbox.json("query room.txt cover.toml --point threats=7,1");
    assert_eq!(from_the_east["results"][0]["cell"], json!([4, 0]));
    assert!(sandbox.stdout("query room.txt cover.toml").contains("1.00 (1.00)"));
}

#[test]
fn the_sample_query_finds_posts_and_an_empty_answer_names_its_filter() {
    let sandbox = Sandbox::new();
    let sniper = include_str!("../../../../samples/sniper.toml");
    sandbox.write("sniper.toml", sniper);
    let results = &sandbox.json("query outpost.txt sniper.toml")["results"];
    assert_eq!(each(results, "cell").as_array().unwrap().len(), 3);
    sandbox.write("sniper.toml", sniper.replace("prefer = \"low\"", "max = 0"));
    let output = sandbox.run("query outpost.txt sniper.toml --json");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), &report["results"], &report["emptied_by"]),
        (Some(1), &json!([]), &json!("exposure"))
    );
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("the test \"exposure\" removed the last")
    );

    sandbox.write("sniper.toml", sniper.replace("\"sees\"", "\"seees\""));
    sandbox.assert_refused(
        "query outpost.txt sniper.toml",
        "sniper.toml:15: \"seees\" is no test; did you mean \"sees\"",
    );
    sandbox.assert_refused("query outpost.txt flank --point self=110,51", "--point NAME=X,Y");
    sandbox.assert_refused("query outpost.txt flank --point slef=110,51", "no use for \"slef\"");
    sandbox.assert_refused("query outpost.txt guards --eye-height 9", "do nothing");
    let near = "query outpost.txt retreat --point self=110,51 --point threats=99,51 --range 1";
    assert_eq!(sandbox.json(near)["candidates"], 5);
    sandbox.assert_refused("query outpost.txt flnak", "did you mean \"flank\"");
}
