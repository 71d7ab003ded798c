//! Doors, and the parts that follow them.

use super::{Position, World};
use defilade_core::{
    Cancel, Result,
    bake::DoorPlan,
    grid::Cell,
    terrain::{self, DoorId, DoorState},
};
use std::sync::Arc;

/// A door as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Door<'a> {
    /// Its handle.
    pub id: DoorId,
    /// That of its object or its plan. It may be empty, and several may share one.
    pub name: &'a str,
    /// At its foot, on each side.
    pub posts: [Position; 2],
    /// Who gets through.
    pub state: DoorState,
}

impl World {
    /// Those of the level's file, and then those that were added.
    pub fn doors(&self) -> impl ExactSizeIterator<Item = Door<'_>> {
        self.terrain()
            .doors()
            .iter()
            .enumerate()
            .map(|(number, door)| self.placed_door(DoorId(number as u32), door))
    }

    /// Fails if the level has no such door.
    pub fn door(&self, id: DoorId) -> Result<Door<'_>> {
        Ok(self.placed_door(id, self.terrain().door(id)?))
    }

    /// Hangs an open door between two posts, one at each side of a doorway. Fails if it stands on no floor.
    ///
    /// ```
    /// use defilade::{DoorState, Filter, Traveller, Unit, World};
    ///
    /// let rooms = "......#......\n.............\n......#......";
    /// let mut world = World::from_bytes(rooms.as_bytes(), "rooms.txt")?;
    /// let (guard, thief) = ([0.5, 1.5], [12.5, 1.5]);
    /// let door = world.add_door([6.5, 1.0], [6.5, 2.0])?;
    /// world.set_door(door, DoorState::Shut)?;
    /// assert!(!world.sees(guard, thief)? && world.path(guard, thief, Unit::default())?.is_none());
    ///
    /// let with_hands = Traveller::new(Unit::default(), Filter::default().with_opens_doors(true));
    /// assert!(world.path(guard, thief, &with_hands)?.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_door(
        &mut self,
        post: impl Into<Position>,
        other_post: impl Into<Position>,
    ) -> Result<DoorId> {
        self.add_door_with(&DoorPlan::new(post.into().into(), other_post.into().into()))
    }

    /// The same with a name, a height and a state.
    pub fn add_door_with(&mut self, plan: &DoorPlan) -> Result<DoorId> {
        let obstacles = self.obstacles.clone();
        let is_floor = |terrain: &terrain::Terrain, cell| {
            terrain.walkable().get(cell) || obstacles.cover_floor(cell)
        };
        let id = plan.add_to(&mut Arc::make_mut(&mut self.level).terrain, &self.frame, is_floor)?;
        self.follow_door(id, true)?;
        Ok(id)
    }

    /// Opens, shuts or locks a door. Routes, sight and hearing follow at once; regions, chokes and traffic are always those
    /// of the level with its doors open. Fails if there is no such door.
    ///
    /// Exposure, watch posts and cover spots are built again when next asked for. A route index is not used while a
    /// door changes where its unit can go, and serves again once the door is as it was. So a shut door never disturbs
    /// the index of a unit that opens doors.
    pub fn set_door(&mut self, id: DoorId, state: DoorState) -> Result<()> {
        let old = self.terrain().door(id)?.state;
        if old == state {
            return Ok(());
        }
        Arc::make_mut(&mut self.level).terrain.set_door(id, state)?;
        self.follow_door(id, old == DoorState::Open || state == DoorState::Open)
    }

    fn follow_door(&mut self, id: DoorId, changes_sight: bool) -> Result<()> {
        if changes_sight {
            self.parts.analysis.forget();
            self.parts.forget_views();
        }
        let terrain = &self.level.terrain;
        let follow = |corners: [Cell; 2]| {
            if changes_sight && let Some(sight) = self.parts.sight.get_mut() {
                sight.update(terrain, corners)?;
            }
            self.route_maps.repair(terrain, corners)
        };
        Cancel::shield(|| terrain.door(id)?.corners().try_for_each(follow))
    }

    fn placed_door<'a>(&self, id: DoorId, door: &'a terrain::Door) -> Door<'a> {
        let posts = door.posts.map(|post| {
            let ground = self.frame.position_at(post);
            let foot =
                door.cells().first().map_or(door.heights[0], |&cell| self.ground_height(cell));
            self.frame.point_over(ground, foot).map_or(ground.into(), Position::from)
        });
        Door { id, name: &door.name, posts, state: door.state }
    }
}
