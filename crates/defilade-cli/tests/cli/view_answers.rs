//! What the viewer shows equals what the commands print.

use crate::{sandbox::Sandbox, view_server::Server};
use serde_json::json;

#[test]
fn a_raised_eye_sees_what_the_command_says() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "outpost.txt");
    let mut settings = server.call("state", json!({}))["settings"].clone();
    for height in [0.9, 1.7, 5.0] {
        settings["eyeHeight"] = json!(height);
        let observer = json!({ "settings": settings, "cell": [110, 51], "facing": 0, "cone": 360, "range": 999 });
        let printed =
            sandbox.layer(&format!("outpost.txt view --from 110,51 --eye-height {height}"));
        assert_eq!(server.call("view", observer)["count"], printed.matches('1').count());

        let exposure = sandbox.layer(&format!("outpost.txt exposure --eye-height {height}"));
        let printed = exposure.split(' ').nth(51).unwrap().split(',').nth(110).unwrap().to_owned();
        let probe = server.call("probe", json!({ "settings": settings, "cell": [110, 51] }));
        assert_eq!(probe["exposure"].to_string(), printed);
    }
}

#[test]
fn a_typed_query_gives_the_positions_of_the_command() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "outpost.txt");
    let placed = "--point self=18,20 --point threats=30,22";
    for (text, flags) in [
        ("ready = 'take-cover'", placed),
        ("ready = 'retreat'\ncount = 2", placed),
        ("ready = 'guards'", ""),
        ("ready = 'overwatch'\ncount = 9\n[points]\nself = [[110, 51]]\ntargets = [[100, 51]]", ""),
    ] {
        sandbox.write("query.toml", text);
        let mut printed = sandbox.json(&format!("query outpost.txt query.toml {flags}"));
        for result in printed["results"].as_array_mut().unwrap() {
            result.as_object_mut().unwrap().remove("shots");
        }
        let shown =
            server.call("query", json!({ "text": text, "unit": [18, 20], "threats": [[30, 22]] }));
        assert_eq!(shown["results"], printed["results"], "{text}");
    }
}

#[test]
fn no_seeker_catches_the_player_through_a_barrier() {
    let sandbox = Sandbox::new();
    // A hairpin: the seeker starts across the ravine from the player, and must walk all the way round.
    let lane = ".".repeat(26);
    sandbox.write("hairpin.txt", format!("{lane}\n{}.\n{lane}", "~".repeat(25)));
    let server = Server::start(&sandbox, "hairpin.txt --cell-size 0.5");
    let mut scene = server.call("play", json!({ "player": [0, 0], "seekers": 1 }));
    for _ in 0..600 {
        if scene["isCaught"] == true {
            break;
        }
        scene = server.call("tick", json!({ "heading": [0, 0] }));
    }
    assert_eq!([&scene["isCaught"], &scene["seekers"][0]["cell"][1]], [&json!(true), &json!(0)]);
}
