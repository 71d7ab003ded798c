//! Mesh files as objects with roles.

#[cfg(any(feature = "gltf", feature = "obj"))]
mod colliders;
#[cfg(feature = "gltf")]
pub(crate) mod gltf;
mod hints;
mod marks;
#[cfg(feature = "obj")]
pub(crate) mod obj;
#[cfg(feature = "obj")]
mod obj_count;
mod patterns;
mod roles;
mod units;

pub(crate) use marks::check_cost;
pub use roles::Roles;
pub(crate) use roles::{Casting, role_named};
pub(crate) use units::doubts;
