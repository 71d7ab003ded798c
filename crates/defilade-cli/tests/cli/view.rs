//! The viewer's server. Its page is tested in `tests/browser`.

use crate::sandbox::Sandbox;
use serde_json::{Value, json};
use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{Ipv4Addr, TcpStream},
    process::{Child, Command, Stdio},
};

struct Server {
    child: Child,
    port: u16,
    token: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Server {
    fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_defilade"));
        command.args(["view", "--json"]).args(arguments.split(' ')).current_dir(sandbox.path("."));
        let (mut child, mut line) =
            (command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap(), String::new());
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address: Value = serde_json::from_str(&line).unwrap_or_default();
        let (port, token) = (
            address["port"].as_u64().unwrap_or(0) as u16,
            address["token"].as_str().unwrap_or("").to_owned(),
        );
        Self { child, port, token }
    }

    /// The status and the body.
    fn send(&self, request: &str) -> (u16, Vec<u8>) {
        let (mut stream, mut response) =
            (TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap(), Vec::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_end(&mut response).unwrap();
        let body = response.windows(4).position(|four| four == b"\r\n\r\n").unwrap() + 4;
        (String::from_utf8_lossy(&response[9..12]).parse().unwrap(), response[body..].to_vec())
    }

    fn post(&self, name: &str, headers: &str, body: &str) -> (u16, Vec<u8>) {
        let (port, length) = (self.port, body.len());
        self.send(&format!("POST /api/{name} HTTP/1.1\r\nHost: localhost:{port}\r\n{headers}Content-Length: {length}\r\n\r\n{body}"))
    }

    /// The JSON, and the bytes after it.
    fn call_for_bytes(&self, name: &str, body: Value) -> (Value, Vec<u8>) {
        let (status, body) =
            self.post(name, &format!("X-Token: {}\r\n", self.token), &body.to_string());
        let mut parts = body.splitn(2, |&byte| byte == b'\n');
        let facts = serde_json::from_slice(parts.next().unwrap()).unwrap();
        assert_eq!(status, 200, "{facts}");
        (facts, parts.next().unwrap_or_default().to_vec())
    }

    fn call(&self, name: &str, body: Value) -> Value {
        self.call_for_bytes(name, body).0
    }

    fn stroke(&self, brush: &str, points: Value) -> Value {
        self.call("edit", json!({ "kind": "stroke", "points": points, "width": 1, "brush": brush }))
    }

    fn blocked_by(&self, cell: [i32; 2]) -> Value {
        self.call("probe", json!({ "cell": cell }))["blockedBy"].clone()
    }
}

#[test]
fn other_hosts_and_origins_are_refused_and_writing_needs_the_token() {
    let sandbox = Sandbox::new();
    let (server, other) =
        (Server::start(&sandbox, "ravine.txt"), Server::start(&sandbox, "ravine.txt"));
    let (port, token) = (server.port, format!("X-Token: {}\r\n", server.token));
    let get = |path: &str, host: &str| server.send(&format!("GET {path} HTTP/1.1\r\n{host}\r\n"));
    let own = format!("Host: 127.0.0.1:{port}\r\n");
    let (status, page) = get("/", &own);
    assert!(status == 200 && !String::from_utf8(page).unwrap().contains(&server.token));
    for host in [
        format!("Host: elsewhere.example:{port}\r\n"),
        "Host: localhost:1\r\n".into(),
        String::new(),
        format!("{own}Host: a\r\n"),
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
    for name in ["edit", "undo", "redo", "save", "play", "tick"] {
        for header in ["", "X-Token: \r\n", &format!("X-Token: {}\r\n", other.token)] {
            assert_eq!(server.post(name, header, "{}").0, 403, "{name} {header}");
        }
    }
    assert_eq!(
        [get("/ravine.txt", &own).0, get("/../ravine.txt", &own).0, get("/api/save", &own).0],
        [404, 404, 405]
    );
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
        assert_eq!(server.post(name, "", body).0, status, "{body}");
    }
    let settings = |ratio: f64, eye: f64| json!({ "isSight": true, "mergeRatio": ratio, "radius": 0, "eyeHeight": eye });
    let (far, near) = ([i32::MAX, i32::MIN], [3, 3]);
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
        let (server, source) =
            (Server::start(&sandbox, &format!("{level} {flags}")), sandbox.read(level));
        let shown = || {
            let (facts, bytes) = server.call_for_bytes("layer", json!({ "name": "Blocked by" }));
            let rows = bytes.chunks(facts["width"].as_u64().unwrap() as usize);
            let row = |row: &[u8]| {
                Vec::from_iter(row.iter().map(|byte| (byte - 7).to_string())).join(",")
            };
            Vec::from_iter(rows.map(row)).join(" ")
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
    server.call("edit", json!({ "kind": "remove", "cell": [3, 3] }));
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
