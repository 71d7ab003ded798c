//! Defilade in a Bevy app: the analysed [`Level`] as a resource, [`Obstacle`]s that it follows, and
//! [`PathRequest`]s and [`Seeker`]s as components. `docs/bevy.md` is the guide.
//!
//! ```
//! use bevy_app::{App, TaskPoolPlugin};
//! use bevy_defilade::{DefiladePlugin, LevelSource, defilade::{Size, Terrain}};
//!
//! let mut app = App::new();
//! app.add_plugins((TaskPoolPlugin::default(), DefiladePlugin));
//! app.insert_resource(LevelSource::terrain(Terrain::new(Size::new(64, 32)?)));
//! # Ok::<(), defilade::Error>(())
//! ```
//!
//! The ground is the x and z of each entity's `GlobalTransform`.

mod level;
mod obstacles;
mod routes;
mod seekers;

pub use defilade;
pub use defilade_formats;
pub use level::{BakeError, Level, LevelSource};
pub use obstacles::Obstacle;
pub use routes::{NoRoute, PathRequest, Route};
pub use seekers::{Seeker, Target};

use bevy_app::{App, Plugin, PostUpdate};
use bevy_ecs::prelude::*;
use bevy_transform::TransformSystems;

/// Needs Bevy's task pools, time and transforms, as in `DefaultPlugins`.
pub struct DefiladePlugin;

/// The plugin's systems. They run in `PostUpdate`, once transforms have been propagated.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct DefiladeSystems;

impl Plugin for DefiladePlugin {
    fn build(&self, app: &mut App) {
        let queries = (obstacles::follow, routes::answer, seekers::tick).chain();
        let systems = (level::bake, queries.run_if(resource_exists::<Level>)).chain();
        app.add_systems(
            PostUpdate,
            systems.in_set(DefiladeSystems).after(TransformSystems::Propagate),
        );
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
#[doc = include_str!("../../../released-examples/bevy.md")]
struct Manual;
