//! Routes on request, planned again when the level breaks them.

use crate::Level;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::prelude::*;
use defilade::{Outcome, PathOptions, world};
use std::sync::Arc;

/// Asks for a [`Route`] from where the entity is. Both ends move to the nearest cell that the unit fits on.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct PathRequest {
    /// Where to.
    pub goal: Vec3,
    /// The method, costs and limits.
    pub options: PathOptions,
}

impl PathRequest {
    /// With the default options.
    pub fn to(goal: Vec3) -> Self {
        Self { goal, options: PathOptions::default() }
    }
}

/// The answer to a [`PathRequest`]. It is replaced when the request changes or an obstacle cuts it.
#[derive(Component, Clone, Debug)]
#[non_exhaustive]
pub struct Route {
    /// The corners, from the start. The game may take away those that it has passed.
    pub points: Vec<Vec3>,
    planned: world::Route,
    level: Arc<()>,
}

/// Why a request has no route. It is tried again whenever the level changes.
#[derive(Component, Clone, Debug)]
#[non_exhaustive]
pub struct NoRoute(pub String);

type Traveller<'a> = (Entity, Ref<'a, PathRequest>, &'a GlobalTransform, Option<&'a Route>);

pub(crate) fn answer(mut commands: Commands, level: Res<Level>, travellers: Query<Traveller>) {
    for (entity, request, transform, route) in &travellers {
        let is_sound = |route: &Route| {
            Arc::ptr_eq(&route.level, &level.identity)
                && level.world.holds(&route.planned) == Ok(true)
        };
        if request.is_changed() || (level.is_changed() && !route.is_some_and(is_sound)) {
            let mut entity = commands.entity(entity);
            match plan(&level, transform.translation(), &request) {
                Ok(route) => entity.try_insert(route).try_remove::<NoRoute>(),
                Err(cause) => entity.try_insert(NoRoute(cause)).try_remove::<Route>(),
            };
        }
    }
}

fn plan(level: &Level, start: Vec3, request: &PathRequest) -> Result<Route, String> {
    let nearest = |point| {
        level
            .nearest(point)
            .ok_or_else(|| format!("{point} is outside the level, or the unit fits nowhere"))
    };
    let [from, to] = [nearest(start)?, nearest(request.goal)?];
    let mut planned = world::Route::new();
    let outcome = level.world.path_with(from, to, level.unit, &request.options, &mut planned);
    if outcome.map_err(|error| error.to_string())? == Outcome::NoPath {
        return Err(format!("there is no path from {from} to {to}"));
    }
    let points = planned.positions().iter().map(|&position| level.lifted(position)).collect();
    Ok(Route { points, planned, level: level.identity.clone() })
}
