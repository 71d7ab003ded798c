//! The WebAssembly module of the npm package. Only numbers and typed arrays cross; `engines/web` gives them names.
//!
//! A position is two numbers or three. An empty array stands for none.

mod crowd;
mod sources;
mod world;

use defilade::Position;
use wasm_bindgen::JsError;

type Result<T = ()> = std::result::Result<T, JsError>;

fn position(numbers: &[f64]) -> Result<Position> {
    match *numbers {
        [a, b] => Ok([a, b].into()),
        [x, y, z] => Ok([x, y, z].into()),
        _ => Err(JsError::new("a position is an array of two or three numbers")),
    }
}

/// Positions of `width` numbers each.
fn positions(numbers: &[f64], width: usize) -> Result<Vec<Position>> {
    numbers.chunks(width.max(1)).map(position).collect()
}

fn numbers<'a>(positions: impl IntoIterator<Item = &'a Position>) -> Vec<f64> {
    positions.into_iter().flat_map(|position| position.iter().copied()).collect()
}

fn named<T>(what: &str, name: &str, found: Option<T>) -> Result<T> {
    found.ok_or_else(|| JsError::new(&format!("there is no {what} {name:?}")))
}
