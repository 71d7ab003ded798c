//! An answer to the page: JSON, and perhaps bytes after it. `assets/server.js` reads them.

use super::http::Response;
use defilade::BitGrid;
use serde_json::Value;

pub struct Reply {
    pub facts: Value,
    pub bytes: Vec<u8>,
}

impl From<Value> for Reply {
    fn from(facts: Value) -> Self {
        Self { facts, bytes: Vec::new() }
    }
}

impl From<Reply> for Response {
    /// Bytes follow the JSON after a line break, which it has none of.
    fn from(Reply { facts, bytes }: Reply) -> Self {
        let facts = facts.to_string().into_bytes();
        match bytes.is_empty() {
            true => Self { status: 200, content_type: "application/json", body: facts },
            false => Self {
                status: 200,
                content_type: "application/octet-stream",
                body: [&facts[..], b"\n", &bytes].concat(),
            },
        }
    }
}

/// Each run of a set as its first column, its row and its length, one after another.
pub fn runs(cells: &BitGrid) -> Vec<u32> {
    let mut runs = Vec::new();
    let stride = cells.size().width().div_ceil(64);
    for (y, row) in (0..).zip(cells.words().chunks(stride)) {
        let mut carry = 0;
        let mut start = None;
        for (first, &word) in (0..).step_by(64).zip(row.iter().chain([&0])) {
            let mut borders = word ^ (word << 1 | carry);
            carry = word >> 63;
            while borders != 0 {
                let x = first + borders.trailing_zeros();
                borders &= borders - 1;
                match start.take() {
                    Some(start) => runs.extend([start, y, x - start]),
                    None => start = Some(x),
                }
            }
        }
    }
    runs
}
