//! A point in a project file: two or three numbers.

use defilade_core::Place;
use serde::Deserialize;

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<f64>")]
pub(super) struct PlaceEntry(pub Place);

impl TryFrom<Vec<f64>> for PlaceEntry {
    type Error = &'static str;

    fn try_from(numbers: Vec<f64>) -> Result<Self, Self::Error> {
        match numbers[..] {
            [a, b] => Ok(Self(Place::Position([a, b]))),
            [x, y, z] => Ok(Self(Place::Point([x, y, z]))),
            _ => Err("a point has two or three numbers; write [x, z] or [x, y, z]"),
        }
    }
}
