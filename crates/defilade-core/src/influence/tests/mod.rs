mod layers;
mod ready;
mod spread;

use super::*;
use crate::{testing::*, *};
use proptest::prelude::*;

fn row(values: &[f32]) -> Layer {
    Layer::from_vec(Size::new(values.len(), 1).unwrap(), values.to_vec()).unwrap()
}

fn is_near(found: f32, expected: f64) -> bool {
    (f64::from(found) - expected).abs() <= 2e-5 * expected.abs() + 1e-18
}
