//! Who the viewer's server answers. Its page is tested in `tests/browser`.

use crate::{sandbox::Sandbox, view_server::Server};
use serde_json::json;
use std::net::{Ipv4Addr, TcpStream};

#[test]
fn other_hosts_and_origins_are_refused_and_all_but_the_bare_page_needs_the_token() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "ravine.txt");
    let other = Server::start(&sandbox, "ravine.txt");
    let port = server.port;
    let token = format!("X-Token: {}\r\n", server.token);
    let get = |path: &str, host: &str| server.send(&format!("GET {path} HTTP/1.1\r\n{host}\r\n"));
    let right_host = format!("Host: 127.0.0.1:{port}\r\n");
    let (status, page) = get("/", &right_host);
    let page = String::from_utf8(page).unwrap();
    assert!(status == 200 && !page.contains(&server.token) && !page.contains("ravine.txt"));
    for host in [
        format!("Host: elsewhere.example:{port}\r\n"),
        "Host: localhost:1\r\n".into(),
        String::new(),
        format!("{right_host}Host: a\r\n"),
    ] {
        assert_eq!(get("/", &host).0, 403, "{host}");
    }
    for origin in [
        "http://elsewhere.example",
        "null",
        "http://localhost:1",
        &format!("https://localhost:{port}"),
    ] {
        assert_eq!(
            server.post("state", &format!("{token}Origin: {origin}\r\n"), "").0,
            403,
            "{origin}"
        );
    }
    let names = "state edit undo redo save restore discard layer step chokes roadmap tiles findings \
                 obstacles door model floors baking links cover line crowd \
                 watch places probe view routes query play tick unknown";
    for name in names.split_whitespace() {
        for header in ["", "X-Token: \r\n", &format!("X-Token: {}\r\n", other.token)] {
            assert_eq!(server.post(name, header, "{}").0, 403, "{name} {header}");
        }
    }
    for (path, with_token) in [("/ravine.txt", 404), ("/../ravine.txt", 404), ("/api/save", 405)] {
        assert_eq!(
            [get(path, &right_host).0, get(path, &format!("{right_host}{token}")).0],
            [403, with_token]
        );
    }
    assert!(!sandbox.path("ravine.txt.toml").exists());
    assert_eq!(
        server.post("save", &format!("{token}Origin: http://localhost:{port}\r\n"), "").0,
        200
    );
    sandbox.assert_refused(&format!("view ravine.txt --port {port}"), "cannot listen on port");
}

#[test]
fn a_bad_request_gets_an_error_and_the_server_goes_on() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "ravine.txt");
    let _idle = TcpStream::connect((Ipv4Addr::LOCALHOST, server.port)).unwrap();
    assert_eq!(server.send("\u{1}nonsense\r\n\r\n").0, 400);
    assert_eq!(
        server.send("POST /api/state HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n").0,
        413
    );
    assert_eq!(server.post("state", "", &" ".repeat((1 << 20) + 1)).0, 413);
    assert_eq!(server.post("state", &format!("X: {}\r\n", "x".repeat(40_000)), "").0, 431);
    for (name, body, status) in
        [("probe", "{", 400), ("probe", "{\"cell\": [1]}", 400), ("nothing", "{}", 404)]
    {
        let token = format!("X-Token: {}\r\n", server.token);
        assert_eq!(server.post(name, &token, body).0, status, "{body}");
    }
    let settings = |ratio: f64, eye: f64| json!({ "isSight": true, "mergeRatio": ratio, "radius": 0, "eyeHeight": eye });
    let far = [i32::MAX, i32::MIN];
    let near = [3, 3];
    for (name, body) in [
        ("probe", json!({ "cell": far })),
        ("view", json!({ "cell": far, "facing": 0, "cone": 90, "range": 5 })),
        ("view", json!({ "cell": near, "facing": 1e300, "cone": -1, "range": 5 })),
        ("routes", json!({ "ends": [near, far] })),
        ("layer", json!({ "name": "Peek" })),
        (
            "layer",
            json!({ "name": "Distance", "observer": { "cell": far, "facing": 0, "cone": 9, "range": 5 } }),
        ),
        ("chokes", json!({ "settings": settings(7.0, 1.7) })),
        ("chokes", json!({ "settings": settings(0.5, -1.0) })),
        ("watch", json!({ "id": 0 })),
        ("door", json!({ "id": 0 })),
        (
            "obstacles",
            json!({ "obstacles": [{ "cell": far, "size": [1, 1], "height": 1, "angle": 0 }] }),
        ),
        (
            "obstacles",
            json!({ "obstacles": [{ "cell": near, "size": [-1, 1e300], "height": 1, "angle": 0 }] }),
        ),
        ("crowd", json!({ "order": "drop", "cell": near, "count": u64::MAX })),
        ("crowd", json!({ "order": "drop", "cell": far, "count": 1 })),
        ("crowd", json!({ "order": "step", "seconds": 1e9 })),
        (
            "line",
            json!({ "observer": { "cell": near, "facing": 0, "cone": 9, "range": 5 }, "target": far }),
        ),
        ("step", json!({ "work": "flood", "progress": 9 })),
        ("query", json!({ "text": "ready = 'flank'", "unit": far, "threats": [far] })),
        (
            "query",
            json!({ "text": "ready = 'flank'\n[layers]\na = 'other.npy'", "unit": near, "threats": [near] }),
        ),
        ("play", json!({ "player": near, "seekers": 1000 })),
        ("tick", json!({ "heading": far })),
        ("edit", json!({ "kind": "seeder", "cell": far })),
        ("edit", json!({ "kind": "stroke", "points": [[1e300, 0]], "width": 1, "brush": "wall" })),
        ("undo", json!({})),
    ] {
        assert!(server.call(name, body.clone())["problem"].is_string(), "{name} {body}");
    }
    assert_eq!(server.call("state", json!({}))["revision"], 0);
}
