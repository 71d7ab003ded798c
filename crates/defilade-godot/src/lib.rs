//! The native classes of the Godot addon. Its nodes are scripts in `engines/godot`, which call these.
//!
//! A position is a `Vector3` or, in a 2D level, a `Vector2`. A call that fails reports the cause to Godot's
//! debugger, and gives null or nothing.

mod baker;
mod crowd;
mod level;
mod values;

use godot::prelude::*;

struct Defilade;

#[gdextension]
unsafe impl ExtensionLibrary for Defilade {}
