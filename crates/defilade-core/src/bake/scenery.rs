//! Hands the triangles that block sight, and the painted walls, on to the terrain.

use super::{Baked, BlockedBy, Role, Scene, columns::Geometry, paint::Coat};
use crate::{
    grid::Cell,
    terrain::{Heightfield, Occluder, Occluders, Scenery, whole_point},
};

pub(super) fn scenery(scene: &Scene, geometry: &Geometry, coat: &Coat, baked: &Baked) -> Scenery {
    let terrain = &baked.terrain;
    let scene = scene.clone();
    let (lattice, extent) = (geometry.lattice, geometry.extent);
    let mut scenery = Scenery::gathered_by(move || {
        let on_grid = |point| {
            let (at, height) = lattice.place(point);
            ([0, 1].map(|axis| at[axis] - extent.first[axis]), height)
        };
        let sides =
            [extent.size.width(), extent.size.height()].map(|cells| cells as i32 * Scenery::PARTS);
        let objects =
            scene.objects.iter().filter(|object| object.blocks_sight).filter_map(|object| {
                let vertices = Vec::from_iter(
                    object.points().map(on_grid).map(|(at, height)| whole_point(at, height)),
                );
                let reaches_grid = |axis: usize| {
                    vertices.iter().any(|at| at[axis] >= 0)
                        && vertices.iter().any(|at| at[axis] <= sides[axis])
                };
                (reaches_grid(0) && reaches_grid(1)).then(|| Occluder {
                    name: object.name.clone(),
                    is_bush: object.role == Role::WalkThrough && !object.has_collider,
                    vertices,
                    triangles: object.mesh.triangles().to_vec(),
                })
            });
        let ground = scene.heightmap.as_ref().map(|map| {
            let (corner, base) = on_grid(map.corner);
            let heights = map.heights.map(|height| height * scene.scale + base as f32);
            Heightfield { heights, corner, side: lattice.cells_in(map.spacing) }
        });
        Occluders { objects: objects.collect(), ground }
    });

    if coat.has_bands() || !coat.walls.is_empty() {
        for cell in
            terrain.size().cells().filter(|&cell| baked.blocked_by[cell] != BlockedBy::Nothing)
        {
            let tile = terrain.tile(cell).unwrap_or_default();
            let is_floor =
                terrain.storeys().storey(cell) == 0 || baked.blocked_by[cell] == BlockedBy::Paint;
            if let Some(height) =
                painted_wall(coat, terrain.storeys().plan_cell(cell), tile.ground_height)
                    .filter(|_| is_floor)
            {
                scenery
                    .rebuild(cell, [0.0, height].map(|blocker| tile.with_blocker_height(blocker)));
            }
        }
    }
    scenery
}

fn painted_wall(coat: &Coat, plan_cell: Cell, ground: f32) -> Option<f32> {
    match coat.has_bands() {
        true => coat.brush_at(plan_cell, ground).wall_height(),
        false => coat.walls.iter().find(|(_, cells)| cells.get(plan_cell)).map(|wall| wall.0),
    }
}
