//! One request for each connection, with a limit on everything that the other side chooses.
//!
//! A request may have 32 KiB of headers and 1 MiB of body, and ten seconds to arrive. Sixty-four may be open.

use std::{
    io::{self, Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::atomic::{AtomicUsize, Ordering},
    thread,
    time::{Duration, Instant},
};

const MAX_HEAD_BYTES: usize = 32 << 10;
const MAX_BODY_BYTES: usize = 1 << 20;
const MAX_HEADERS: usize = 64;
const MAX_CONNECTIONS: usize = 64;
/// For a whole request to arrive, and for each part of an answer to be taken.
const PATIENCE: Duration = Duration::from_secs(10);
const LINGER: Duration = Duration::from_millis(500);

pub struct Request {
    pub method: String,
    /// Without its query.
    pub path: String,
    headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Request {
    /// Every value of a header.
    pub fn header<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.headers
            .iter()
            .filter(move |(key, _)| key.eq_ignore_ascii_case(name))
            .map(|(_, value)| &**value)
    }
}

pub struct Response {
    pub status: u16,
    pub content_type: &'static str,
    pub body: Vec<u8>,
}

impl Response {
    pub fn refusal(status: u16, reason: impl ToString) -> Self {
        let body = serde_json::json!({ "problem": reason.to_string() }).to_string().into_bytes();
        Self { status, content_type: "application/json", body }
    }

    fn write(&self, mut stream: &TcpStream) -> io::Result<()> {
        let Self { status, content_type, body } = self;
        let head = format!(
            "HTTP/1.1 {status} {}\r\nContent-Type: {content_type}\r\nContent-Length: {}\r\n\
             Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\nX-Frame-Options: DENY\r\n\
             Cross-Origin-Resource-Policy: same-origin\r\nConnection: close\r\n\r\n",
            if *status == 200 { "OK" } else { "Refused" },
            body.len()
        );
        stream.write_all(head.as_bytes())?;
        stream.write_all(body)
    }
}

/// Answers each connection on a thread of its own, for as long as the program runs.
pub fn serve(listener: &TcpListener, answer: impl Fn(&Request) -> Response + Sync) {
    let open = AtomicUsize::new(0);
    thread::scope(|scope| {
        for stream in listener.incoming() {
            // Out of file handles, say. That passes as connections end.
            let Ok(stream) = stream.inspect_err(|_| thread::sleep(LINGER)) else { continue };
            let answer = &answer;
            let slot = Slot::take(&open);
            let _ = match slot {
                Some(slot) => {
                    let work = move || (converse(&stream, answer), slot).0;
                    thread::Builder::new().spawn_scoped(scope, work).map(drop)
                }
                None => Response::refusal(503, "too many connections are open").write(&stream),
            };
        }
    });
}

/// One of the connections that may be open at once.
struct Slot<'a>(&'a AtomicUsize);

impl<'a> Slot<'a> {
    fn take(open: &'a AtomicUsize) -> Option<Self> {
        let before = open.fetch_add(1, Ordering::Relaxed);
        let slot = Self(open);
        (before < MAX_CONNECTIONS).then_some(slot)
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

fn converse(stream: &TcpStream, answer: impl Fn(&Request) -> Response) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(PATIENCE))?;
    match read(Timed { stream, deadline: Instant::now() + PATIENCE })? {
        Ok(request) => answer(&request).write(stream),
        Err(refusal) => {
            refusal.write(stream)?;
            // Closing on unread bytes would reset the connection, and the refusal could be lost.
            stream.shutdown(Shutdown::Write)?;
            io::copy(&mut Timed { stream, deadline: Instant::now() + LINGER }, &mut io::sink())
                .map(drop)
        }
    }
}

struct Timed<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A time of zero is an error, which ends the connection.
        self.stream
            .set_read_timeout(Some(self.deadline.saturating_duration_since(Instant::now())))?;
        self.stream.read(buffer)
    }
}

fn read(mut stream: impl Read) -> io::Result<Result<Request, Response>> {
    let mut bytes = vec![0; MAX_HEAD_BYTES];
    let mut len = 0;
    let mut request = loop {
        match stream.read(&mut bytes[len..])? {
            0 if len == 0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            0 => return Ok(Err(Response::refusal(400, "the request ends inside its headers"))),
            more => len += more,
        }
        match parse_head(&bytes[..len]) {
            Ok(Some(request)) => break request,
            Ok(None) if len < MAX_HEAD_BYTES => {}
            Ok(None) => {
                return Ok(Err(Response::refusal(431, "the headers are over the limit of 32 KiB")));
            }
            Err(error) => {
                return Ok(Err(Response::refusal(400, format!("this is not HTTP: {error}"))));
            }
        }
    };
    let lengths = Vec::from_iter(request.header("content-length").map(str::parse::<usize>));
    let length = match lengths[..] {
        _ if request.header("transfer-encoding").next().is_some() => None,
        [] => Some(0),
        [Ok(length)] => Some(length),
        _ => None,
    };
    let Some(length) = length else {
        return Ok(Err(Response::refusal(400, "give one Content-Length")));
    };
    if length > MAX_BODY_BYTES {
        return Ok(Err(Response::refusal(413, "the request is over the limit of 1 MiB")));
    }
    let arrived = request.body.len().min(length);
    request.body.resize(length, 0);
    stream.read_exact(&mut request.body[arrived..])?;
    Ok(Ok(request))
}

/// With as much of the body as has arrived.
fn parse_head(bytes: &[u8]) -> Result<Option<Request>, httparse::Error> {
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut head = httparse::Request::new(&mut headers);
    let httparse::Status::Complete(end) = head.parse(bytes)? else { return Ok(None) };
    let headers = head
        .headers
        .iter()
        .map(|header| (header.name.to_owned(), String::from_utf8_lossy(header.value).into()));
    Ok(Some(Request {
        method: head.method.unwrap_or_default().to_owned(),
        path: head.path.and_then(|path| path.split('?').next()).unwrap_or_default().to_owned(),
        headers: headers.collect(),
        body: bytes[end..].to_vec(),
    }))
}
