//! Mesh files as objects with roles.

#[cfg(feature = "gltf")]
pub(crate) mod gltf;
mod marks;
#[cfg(feature = "obj")]
pub(crate) mod obj;
#[cfg(feature = "obj")]
mod obj_count;
mod patterns;
mod roles;

#[cfg(feature = "projects")]
pub(crate) use marks::check_cost;
pub use roles::Roles;
pub(crate) use roles::{Casting, role_named};
