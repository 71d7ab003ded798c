//! Defilade in a Bevy app: the analysed [`Level`] as a resource, and [`Agent`]s, [`Obstacle`]s,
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
//! The ground is x and z, unless the level is on another [`Plane`].

mod agents;
#[cfg(feature = "assets")]
mod asset;
#[cfg(feature = "gizmos")]
mod gizmos;
mod level;
#[cfg(feature = "assets")]
mod meshes;
mod obstacles;
mod plane;
mod routes;
mod seekers;

pub use agents::{Agent, AgentStatus};
#[cfg(feature = "assets")]
pub use asset::{BakedLevel, LevelAsset};
pub use defilade;
pub use defilade_formats;
#[cfg(feature = "gizmos")]
pub use gizmos::DrawLevel;
pub use level::{BakeError, Level, LevelSource};
#[cfg(feature = "assets")]
pub use meshes::{BakeMeshes, LevelMesh};
pub use obstacles::Obstacle;
pub use plane::Plane;
pub use routes::{NoRoute, PathRequest, Route};
pub use seekers::{Seeker, Target};

use bevy_app::{App, Plugin, PostUpdate};
use bevy_ecs::prelude::*;
use bevy_transform::TransformSystems;

/// Needs Bevy's task pools, time and transforms, as in `DefaultPlugins`.
pub struct DefiladePlugin;

/// The plugin's systems. They run in `PostUpdate`, once transforms have been propagated. Agents move just before that.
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
        app.add_systems(
            PostUpdate,
            agents::walk.run_if(resource_exists::<Level>).before(TransformSystems::Propagate),
        );
        #[cfg(feature = "gizmos")]
        app.add_systems(
            PostUpdate,
            gizmos::draw
                .run_if(resource_exists::<Level>)
                .run_if(resource_exists::<DrawLevel>)
                .after(DefiladeSystems),
        );
    }

    /// The asset server may be added after this plugin, or not at all.
    #[cfg(feature = "assets")]
    fn finish(&self, app: &mut App) {
        use bevy_asset::{AssetApp, AssetServer};
        if app.world().contains_resource::<AssetServer>() {
            app.init_asset::<BakedLevel>().register_asset_loader(asset::Loader);
            let sources = (
                asset::take_up.run_if(resource_exists::<LevelAsset>),
                meshes::collect.run_if(resource_exists::<BakeMeshes>),
            );
            app.add_systems(
                PostUpdate,
                sources.after(TransformSystems::Propagate).before(DefiladeSystems),
            );
        }
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
#[doc = include_str!("../../../released-examples/bevy.md")]
struct Manual;
