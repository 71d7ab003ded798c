//! Between Godot's values and Defilade's.

use defilade::Position;
use godot::prelude::*;
use std::error::Error;

pub type Result<T = ()> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

/// The value or, after a report of the failure, the type's default.
pub fn reported<T: Default>(work: impl FnOnce() -> Result<T>) -> T {
    work().unwrap_or_else(|error| {
        godot_error!("Defilade: {error}");
        T::default()
    })
}

pub fn position(value: &Variant) -> Result<Position> {
    match (value.try_to::<Vector3>(), value.try_to::<Vector2>()) {
        (Ok(point), _) => Ok(point.to_array().into()),
        (_, Ok(point)) => Ok(point.to_array().into()),
        _ => Err(format!("{value} is no position; give a Vector3 or a Vector2").into()),
    }
}

pub fn vector3(position: Position) -> Vector3 {
    Vector3::new(position[0] as f32, position[1] as f32, position.get(2).map_or(0.0, |&z| z as f32))
}

pub fn vector2(position: Position) -> Vector2 {
    Vector2::new(position[0] as f32, position[1] as f32)
}

pub fn vector(position: Position) -> Variant {
    match position.len() {
        3 => vector3(position).to_variant(),
        _ => vector2(position).to_variant(),
    }
}

pub fn vector_or_null(position: Option<Position>) -> Variant {
    position.map_or_else(Variant::nil, vector)
}

/// A packed array of the level's kind of vector.
pub fn packed(positions: &[Position], is_3d: bool) -> Variant {
    let positions = positions.iter().copied();
    match is_3d {
        true => PackedVector3Array::from_iter(positions.map(vector3)).to_variant(),
        false => PackedVector2Array::from_iter(positions.map(vector2)).to_variant(),
    }
}

pub fn corners(points: &PackedVector2Array) -> Vec<[f64; 2]> {
    points.as_slice().iter().map(|point| point.to_array().map(f64::from)).collect()
}

pub fn record<const LEN: usize>(fields: [(&str, Variant); LEN]) -> Variant {
    let mut record = VarDictionary::new();
    fields.iter().for_each(|(name, value)| record.set(*name, value));
    record.to_variant()
}

/// One of some choices, by the number of a script's enum.
pub fn pick<T: Copy>(what: &str, number: i64, choices: &[T]) -> Result<T> {
    let choice = usize::try_from(number).ok().and_then(|number| choices.get(number));
    Ok(*choice.ok_or_else(|| format!("there is no {what} {number}"))?)
}
