//! A running viewer, and the calls that its page makes. Dropping it kills the program.

use crate::sandbox::Sandbox;
use serde_json::{Value, json};
use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{Ipv4Addr, TcpStream},
    process::{Child, Command, Stdio},
};

pub struct Server {
    child: Child,
    pub port: u16,
    pub token: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Server {
    pub fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_defilade"));
        command.args(["view", "--json"]).args(arguments.split(' ')).current_dir(sandbox.path("."));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address: Value = serde_json::from_str(&line).unwrap_or_default();
        let port = address["port"].as_u64().unwrap_or(0) as u16;
        let token = address["token"].as_str().unwrap_or("").to_owned();
        Self { child, port, token }
    }

    /// The status and the body.
    pub fn send(&self, request: &str) -> (u16, Vec<u8>) {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        let mut response = Vec::new();
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_end(&mut response).unwrap();
        let body = response.windows(4).position(|four| four == b"\r\n\r\n").unwrap() + 4;
        (String::from_utf8_lossy(&response[9..12]).parse().unwrap(), response[body..].to_vec())
    }

    pub fn post(&self, name: &str, headers: &str, body: &str) -> (u16, Vec<u8>) {
        let port = self.port;
        let length = body.len();
        self.send(&format!("POST /api/{name} HTTP/1.1\r\nHost: localhost:{port}\r\n{headers}Content-Length: {length}\r\n\r\n{body}"))
    }

    /// The JSON, and the bytes after it.
    pub fn call_for_bytes(&self, name: &str, body: Value) -> (Value, Vec<u8>) {
        let (status, body) =
            self.post(name, &format!("X-Token: {}\r\n", self.token), &body.to_string());
        let mut parts = body.splitn(2, |&byte| byte == b'\n');
        let facts = serde_json::from_slice(parts.next().unwrap()).unwrap();
        assert_eq!(status, 200, "{facts}");
        (facts, parts.next().unwrap_or_default().to_vec())
    }

    pub fn call(&self, name: &str, body: Value) -> Value {
        self.call_for_bytes(name, body).0
    }

    pub fn stroke(&self, brush: &str, points: Value) -> Value {
        self.call("edit", json!({ "kind": "stroke", "points": points, "width": 1, "brush": brush }))
    }

    pub fn blocked_by(&self, cell: [i32; 2]) -> Value {
        self.call("probe", json!({ "cell": cell }))["blockedBy"].clone()
    }
}
