//! Mesh files as objects with roles.

#[cfg(feature = "gltf")]
pub(crate) mod gltf;
#[cfg(feature = "obj")]
pub(crate) mod obj;
#[cfg(feature = "obj")]
mod obj_count;
mod roles;

pub use roles::Roles;
pub(crate) use roles::{Casting, role_named};
