//! A level from the meshes of entities.

use crate::{BakeError, LevelSource};
use bevy_asset::{AssetId, Assets};
use bevy_ecs::prelude::*;
use bevy_mesh::{Mesh, Mesh3d};
use bevy_transform::prelude::*;
use defilade::{Object, Role, Scene, World, formats::ReadOptions};
use std::{collections::HashMap, error::Error, sync::Arc};

/// Makes the meshes of an entity and of its descendants part of the level. The nearest one above a mesh counts.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[require(Transform)]
pub struct LevelMesh(pub Role);

/// Insert this, and the [`LevelMesh`]es are baked once they have loaded. They are baked again when one comes, and
/// when this changes.
#[derive(Resource, Clone, Debug, Default)]
pub struct BakeMeshes(pub ReadOptions);

type Placed<'a> = (Entity, Ref<'a, Mesh3d>, &'a GlobalTransform, Option<&'a Name>);

pub(crate) fn collect(
    mut commands: Commands,
    (request, assets): (Res<BakeMeshes>, Res<Assets<Mesh>>),
    meshes: Query<Placed>,
    (marks, parents): (Query<Ref<LevelMesh>>, Query<&ChildOf>),
    mut is_due: Local<bool>,
) {
    let mark_of = |entity| {
        std::iter::once(entity)
            .chain(parents.iter_ancestors(entity))
            .find_map(|above| marks.get(above).ok())
    };
    *is_due |= request.is_changed()
        || marks.iter().any(|mark| mark.is_changed())
        || meshes.iter().any(|(entity, mesh, ..)| mesh.is_changed() && mark_of(entity).is_some());
    if !*is_due {
        return;
    }
    let marked =
        Vec::from_iter(meshes.iter().filter_map(|placed| Some((mark_of(placed.0)?.0, placed))));
    if marked.is_empty() || !marked.iter().all(|(_, (_, mesh, ..))| assets.contains(&mesh.0)) {
        return;
    }
    *is_due = false;
    match scene_of(&marked, &assets) {
        Ok(scene) => {
            let options = request.0.clone();
            commands.insert_resource(LevelSource::new(move || {
                Ok(World::from_scene(&scene, &options)?)
            }));
        }
        Err(error) => commands.insert_resource(BakeError(error)),
    }
}

fn scene_of(marked: &[(Role, Placed)], assets: &Assets<Mesh>) -> Result<Scene, String> {
    let mut converted: HashMap<AssetId<Mesh>, Arc<defilade::Mesh>> = HashMap::new();
    let mut scene = Scene::default();
    for (role, (entity, mesh, transform, name)) in marked {
        let name = name.map_or_else(|| entity.to_string(), Name::to_string);
        if let (false, Some(asset)) = (converted.contains_key(&mesh.id()), assets.get(&mesh.0)) {
            let explain = |error| {
                format!(
                    "cannot read the mesh of {name}: {error}; it needs triangles, and RenderAssetUsages::MAIN_WORLD"
                )
            };
            converted.insert(mesh.id(), triangles_of(asset).map_err(explain)?.into());
        }
        let mut object = Object::new(name, converted[&mesh.id()].clone(), *role);
        object.transform = transform.to_matrix().as_dmat4().to_cols_array_2d();
        scene.objects.push(object);
    }
    Ok(scene)
}

fn triangles_of(mesh: &Mesh) -> Result<defilade::Mesh, Box<dyn Error>> {
    let positions = mesh
        .try_attribute(Mesh::ATTRIBUTE_POSITION)?
        .as_float3()
        .ok_or("its positions are not three floats")?;
    if mesh.primitive_topology() != bevy_mesh::PrimitiveTopology::TriangleList {
        return Err("it is not a list of triangles".into());
    }
    let indices: Vec<u32> = match mesh.try_indices_option()? {
        Some(indices) => indices.iter().map(|index| index as u32).collect(),
        None => (0..positions.len() as u32).collect(),
    };
    Ok(defilade::Mesh::new(positions, indices.as_chunks().0)?)
}
