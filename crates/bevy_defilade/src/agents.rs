//! Entities that walk to a goal, and keep off the walls and each other.

use crate::Level;
use bevy_ecs::{entity::EntityHashMap, prelude::*};
use bevy_math::Vec3;
use bevy_time::Time;
use bevy_transform::prelude::*;
use defilade::{AgentId, AgentOptions, AgentState, Crowd, CrowdAgent, DoorId, Filter, LinkKind};
use std::sync::Arc;

/// Walks its entity to a goal. Put the entity anywhere, and it goes on from there.
#[derive(Component, Clone, Debug)]
#[require(Transform, AgentStatus)]
#[non_exhaustive]
pub struct Agent {
    /// Where to. It moves to the nearest floor. Default `None`, which stands.
    pub goal: Option<Vec3>,
    /// Its radius, speed and acceleration, in metres.
    pub options: AgentOptions,
    /// The links, areas and doors that it may use. It opens the doors that this lets it.
    pub filter: Filter,
    /// Default true. Otherwise the game moves the entity by [`AgentStatus::velocity`], as with physics.
    pub moves_entity: bool,
}

impl Default for Agent {
    fn default() -> Self {
        Self {
            goal: None,
            options: AgentOptions::default(),
            filter: Filter::default(),
            moves_entity: true,
        }
    }
}

impl Agent {
    /// With the default options.
    pub fn to(goal: Vec3) -> Self {
        Self { goal: Some(goal), ..Self::default() }
    }
}

/// What an [`Agent`] is doing.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AgentStatus {
    /// `None` until there is a level.
    pub state: Option<AgentState>,
    /// In the game's units a second.
    pub velocity: Vec3,
    /// The kind and the tag of the link that it is on.
    pub link: Option<(LinkKind, u32)>,
    /// The shut door that it has come to.
    pub door: Option<DoorId>,
    /// Whether it is in a low passage.
    pub is_crouched: bool,
}

/// The crowd on the current level.
#[derive(Default)]
pub(crate) struct Walkers {
    level: Arc<()>,
    crowd: Crowd,
    members: EntityHashMap<Member>,
}

struct Member {
    id: AgentId,
    goal: Option<Vec3>,
    /// From its feet to the entity's origin.
    lift: Vec3,
    /// Its translation after the last step, by which a move of the game's is told.
    left_at: Vec3,
}

type Walker<'a> =
    (Entity, Ref<'a, Agent>, &'a mut Transform, &'a mut AgentStatus, Option<&'a ChildOf>);

pub(crate) fn walk(
    mut level: ResMut<Level>,
    time: Option<Res<Time>>,
    mut agents: Query<Walker>,
    parents: Query<&GlobalTransform>,
    mut removed: RemovedComponents<Agent>,
    mut walkers: Local<Walkers>,
) -> Result {
    if !Arc::ptr_eq(&walkers.level, &level.identity) {
        *walkers = Walkers { level: level.identity.clone(), ..Walkers::default() };
    }
    for entity in removed.read() {
        if let Some(member) = walkers.members.remove(&entity) {
            walkers.crowd.remove(member.id)?;
        }
    }
    let space_of = |parent: Option<&ChildOf>| {
        parent
            .and_then(|parent| parents.get(parent.parent()).ok())
            .copied()
            .unwrap_or_default()
            .affine()
    };
    for (entity, agent, transform, _, parent) in &agents {
        let place = space_of(parent).transform_point3(transform.translation);
        walkers.follow(&level, entity, &agent, [place, transform.translation])?;
    }

    let Walkers { crowd, members, .. } = &mut *walkers;
    crowd.step(&level.world, time.map_or(0.0, |time| time.delta_secs().min(1.0)))?;
    for (entity, agent, mut transform, mut status, parent) in &mut agents {
        let Some(member) = members.get_mut(&entity) else { continue };
        let CrowdAgent { position, velocity, state, link, door, is_crouched, .. } =
            crowd.agent(&level.world, member.id)?;
        if agent.moves_entity {
            let translation =
                space_of(parent).inverse().transform_point3(level.lifted(position) + member.lift);
            transform
                .reborrow()
                .map_unchanged(|transform| &mut transform.translation)
                .set_if_neq(translation);
        }
        member.left_at = transform.translation;
        let [x, z] = level.world.frame().ground(velocity.into()).map(|speed| speed as f32);
        let velocity = level.plane.laid(Vec3::new(x, 0.0, z));
        status.set_if_neq(AgentStatus { state: Some(state), velocity, link, door, is_crouched });
    }
    // Routes are checked whenever the level counts as changed.
    if crowd.open_doors(&mut level.bypass_change_detection().world)? > 0 {
        level.set_changed();
    }
    Ok(())
}

impl Walkers {
    /// Gives the crowd what the game has changed.
    fn follow(
        &mut self,
        level: &Level,
        entity: Entity,
        agent: &Ref<Agent>,
        [place, translation]: [Vec3; 2],
    ) -> defilade::Result<()> {
        let world = &level.world;
        let is_new = !self.members.contains_key(&entity);
        if is_new {
            let Some(feet) = level.snap(place, agent.options.unit()?) else { return Ok(()) };
            let id = self.crowd.add(world, feet, &agent.options)?;
            let lift = (place - level.lifted(feet)).project_onto_normalized(level.plane.normal());
            self.members.insert(entity, Member { id, goal: None, lift, left_at: translation });
        }
        let member = self.members.get_mut(&entity).expect("it has joined");
        if is_new || agent.is_changed() {
            self.crowd.set_options(member.id, &agent.options)?;
            if self.crowd.traveller(member.id)?.filter != agent.filter {
                self.crowd.set_filter(member.id, &agent.filter)?;
            }
        }
        let is_carried = self.crowd.agent(world, member.id)?.state == AgentState::OnLink;
        let was_moved = translation != member.left_at || !agent.moves_entity && !is_carried;
        if let Some(feet) = was_moved.then(|| world.floor_below(level.position(place))).flatten() {
            self.crowd.set_position(world, member.id, feet)?;
        }
        if member.goal != agent.goal {
            member.goal = agent.goal;
            let unit = agent.options.unit()?;
            match agent.goal.and_then(|goal| level.snap(goal, unit)) {
                Some(goal) => self.crowd.go_to(world, member.id, goal)?,
                None => self.crowd.stop(world, member.id)?,
            }
        }
        Ok(())
    }
}
