//! Boxes that block the cells under them, wherever they go.

use crate::Level;
use bevy_ecs::{entity::EntityHashMap, prelude::*};
use bevy_math::{Vec2, Vec3};
use bevy_transform::prelude::*;
use defilade::Cell;
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

/// An upright box round the entity's origin, turned and scaled with it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct Obstacle {
    /// Along its own x and z.
    pub half_size: Vec2,
    /// How far up it blocks sight, in metres.
    pub height: f32,
}

impl Obstacle {
    /// Of this whole size along x and z.
    pub fn new(size: Vec2, height: f32) -> Self {
        Self { half_size: size / 2.0, height }
    }

    /// The cells whose centres it covers. Each side counts as at least a cell long, so a thin one has no gaps.
    fn cells(&self, transform: &GlobalTransform, level: &Level) -> Vec<Cell> {
        let axes =
            [Vec3::X, Vec3::Z].map(|axis| transform.affine().transform_vector3(axis).with_y(0.0));
        let least =
            |axis: Vec3| axis.normalize_or_zero().abs().max_element() * level.cell_side() / 2.0;
        let reach =
            [0, 1].map(|own| (self.half_size[own] * axes[own].length()).max(least(axes[own])));
        let (middle, size) = (transform.translation(), level.bare.size());
        let [a, b] =
            [-1.0, 1.0].map(|sign| level.cell(middle + sign * Vec3::splat(reach[0] + reach[1])));
        let span = |a: i32, b: i32, count: usize| a.min(b).max(0)..=a.max(b).min(count as i32 - 1);
        let near = span(a.y, b.y, size.height())
            .flat_map(|y| span(a.x, b.x, size.width()).map(move |x| Cell::new(x, y)));
        let is_inside = |&cell: &Cell| {
            (0..2).all(|own| {
                (level.point(cell) - middle).dot(axes[own].normalize()).abs() <= reach[own]
            })
        };
        near.filter(is_inside).collect()
    }
}

/// What is on the grid now.
#[derive(Default)]
pub(crate) struct Stamps {
    level: Arc<()>,
    footprints: EntityHashMap<(Vec<Cell>, f32)>,
    /// The obstacles on each cell that has any.
    piles: BTreeMap<Cell, BTreeSet<Entity>>,
}

pub(crate) fn follow(
    mut level: ResMut<Level>,
    obstacles: Query<(Entity, Ref<Obstacle>, Ref<GlobalTransform>)>,
    mut removed: RemovedComponents<Obstacle>,
    mut stamps: Local<Stamps>,
) -> Result {
    let is_new_level = !Arc::ptr_eq(&stamps.level, &level.identity);
    if is_new_level {
        *stamps = Stamps { level: level.identity.clone(), ..Stamps::default() };
    }
    let mut changes = Vec::from_iter(removed.read().map(|entity| (entity, None)));
    for (entity, obstacle, transform) in &obstacles {
        if is_new_level || obstacle.is_changed() || transform.is_changed() {
            changes.push((
                entity,
                Some((obstacle.cells(&transform, &level), obstacle.height.max(0.0))),
            ));
        }
    }
    for (entity, new) in changes {
        if stamps.footprints.get(&entity) != new.as_ref() {
            let touched = stamps.replace(entity, new);
            touched.iter().try_for_each(|cells| stamps.redraw(&mut level, cells))?;
        }
    }
    Ok(())
}

impl Stamps {
    /// Returns the cells that it has left, and those that it is on.
    fn replace(&mut self, entity: Entity, new: Option<(Vec<Cell>, f32)>) -> [Vec<Cell>; 2] {
        let (old, cells) = (
            self.footprints.remove(&entity).unwrap_or_default().0,
            new.clone().unwrap_or_default().0,
        );
        for cell in &old {
            if self.piles.get_mut(cell).is_some_and(|pile| pile.remove(&entity) && pile.is_empty())
            {
                self.piles.remove(cell);
            }
        }
        cells.iter().for_each(|&cell| _ = self.piles.entry(cell).or_default().insert(entity));
        self.footprints.extend(new.map(|new| (entity, new)));
        [old, cells]
    }

    fn redraw(&self, level: &mut Level, cells: &[Cell]) -> defilade::Result<()> {
        let corner = |pick: fn(i32, i32) -> i32| {
            cells.iter().copied().reduce(|a, b| Cell::new(pick(a.x, b.x), pick(a.y, b.y)))
        };
        let Some(corners) = corner(i32::min).zip(corner(i32::max)) else { return Ok(()) };
        let Level { world, bare, .. } = level;
        world.edit(corners.into(), |cell, _| {
            let mut tile = bare.tile(cell).unwrap_or_default();
            for entity in self.piles.get(&cell).into_iter().flatten() {
                (tile.walkable, tile.blocker_height) =
                    (false, tile.blocker_height.max(self.footprints[entity].1));
            }
            tile
        })
    }
}
