//! Mesh files as objects with roles.

pub(crate) mod gltf;
pub(crate) mod obj;
mod obj_count;
mod roles;

pub use roles::Roles;
pub(crate) use roles::{Casting, role_named};
