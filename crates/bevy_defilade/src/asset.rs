//! Baked files as assets.

use crate::{BakeError, LevelSource, Plane};
use bevy_asset::{
    Asset, AssetEvent, AssetLoadFailedEvent, AssetLoader, Assets, Handle, LoadContext, io::Reader,
};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use defilade::World;

/// The world in a `.dfl` file.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct BakedLevel(pub World);

/// Insert this, and its asset becomes the level once it has loaded, and again whenever it is reloaded.
#[derive(Resource, Clone, Debug)]
#[non_exhaustive]
pub struct LevelAsset {
    /// From the asset server.
    pub handle: Handle<BakedLevel>,
    /// Default x and z.
    pub plane: Plane,
}

impl LevelAsset {
    /// On the default plane.
    pub fn new(handle: Handle<BakedLevel>) -> Self {
        Self { handle, plane: Plane::default() }
    }
}

#[derive(TypePath)]
pub(crate) struct Loader;

impl AssetLoader for Loader {
    type Asset = BakedLevel;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<BakedLevel> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(BakedLevel(World::from_bytes(&bytes, &context.path().path().to_string_lossy())?))
    }

    fn extensions(&self) -> &[&str] {
        &["dfl"]
    }
}

pub(crate) fn take_up(
    mut commands: Commands,
    (wanted, assets): (Res<LevelAsset>, Res<Assets<BakedLevel>>),
    mut events: MessageReader<AssetEvent<BakedLevel>>,
    mut failures: MessageReader<AssetLoadFailedEvent<BakedLevel>>,
) {
    let id = wanted.handle.id();
    let arrivals =
        events.read().filter(|event| event.is_added(id) || event.is_modified(id)).count();
    if let Some(level) = assets.get(id).filter(|_| arrivals > 0 || wanted.is_changed()) {
        commands.insert_resource(LevelSource::world(level.0.clone()).with_plane(wanted.plane));
    }
    for failure in failures.read().filter(|failure| failure.id == id) {
        commands.insert_resource(BakeError(failure.error.to_string()));
    }
}
