//! Steps all the agents of a level, and keeps their nodes in step with them.
//!
//! This loop is native, so that a frame costs no script call for an agent that nothing happens to.

use crate::{
    level::DefiladeLevel,
    values::{Result, position, reported, vector, vector_or_null, vector2, vector3},
};
use defilade::{
    AgentId, AgentOptions, AgentState, Crowd, CrowdAgent, DoorId, Filter, Position, World,
};
use godot::{
    classes::{Node2D, Node3D},
    prelude::*,
};
use std::collections::BTreeMap;

/// What [DefiladeCrowd::step] tells of an agent, as in `DefiladeAgent.Event`.
const STATE_CHANGED: i64 = 0;
const LINK_REACHED: i64 = 1;
const DOOR_REACHED: i64 = 2;

/// A body that makes less than this share of its way is held up.
const HELD_UP: f32 = 0.3;
/// In metres: where a riser is looked for beyond the body, the highest that it is lifted onto, and how far over that.
const RISER_REACHES: [f32; 2] = [0.1, 0.3];
const HIGHEST_RISER: f32 = 0.65;
const OVER_RISER: f32 = 0.03;

/// The agents on one level. [DefiladeAgent3D] and [DefiladeAgent2D] use it.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct DefiladeCrowd {
    level: Gd<DefiladeLevel>,
    crowd: Crowd,
    members: BTreeMap<u32, Member>,
}

struct Member {
    body: Body,
    moves_body: bool,
    /// From its feet to the body's origin.
    lift: f32,
    /// The body's position after the last step, by which a move of the game's is told.
    left_at: Position,
    state: AgentState,
    door: Option<DoorId>,
    /// For a [CharacterBody3D], which stops at the lowest riser.
    climber: Option<Climber>,
}

#[derive(Default)]
struct Climber {
    /// Where it was before the last step, and how it was then told to move.
    was_at: Vector3,
    velocity: Vector3,
    radius: f32,
}

enum Body {
    Spatial(Gd<Node3D>),
    Flat(Gd<Node2D>),
}

impl Body {
    fn position(&self) -> Position {
        match self {
            Self::Spatial(node) => node.get_global_position().to_array().into(),
            Self::Flat(node) => node.get_global_position().to_array().into(),
        }
    }

    fn put(&mut self, feet: Position, lift: f32) {
        match self {
            Self::Spatial(node) => node.set_global_position(vector3(feet) + Vector3::UP * lift),
            Self::Flat(node) => node.set_global_position(vector2(feet)),
        }
    }
}

#[godot_api]
impl DefiladeCrowd {
    /// With no agents.
    #[func]
    fn on(level: Gd<DefiladeLevel>) -> Gd<Self> {
        Gd::from_object(Self { level, crowd: Crowd::default(), members: BTreeMap::new() })
    }

    /// Adds an agent where a [Node3D] or a [Node2D] is, and returns its id, or -1. Remove it before the node leaves the tree.
    #[func]
    fn add(&mut self, body: Gd<Node>, radius: f32) -> i64 {
        let id = reported(|| {
            let body = match body.try_cast::<Node3D>() {
                Ok(node) => Body::Spatial(node),
                Err(node) => Body::Flat(
                    node.try_cast()
                        .map_err(|_| "an agent's parent must be a Node3D or a Node2D")?,
                ),
            };
            let level = self.level.bind();
            let options = AgentOptions::default().with_radius(radius);
            let origin = body.position();
            let feet = level.snapped(&vector(origin), options.unit()?)?;
            let id = self.crowd.add(&level.world, feet, &options)?;
            let lift = (origin[1] - feet[1]).max(0.0) as f32;
            let is_character =
                matches!(&body, Body::Spatial(node) if node.is_class("CharacterBody3D"));
            let member = Member {
                climber: is_character.then(Climber::default),
                body,
                moves_body: false,
                lift,
                left_at: origin,
                state: AgentState::Arrived,
                door: None,
            };
            self.members.insert(id.0, member);
            Ok(Some(id))
        });
        id.map_or(-1, |id| id.0.into())
    }

    /// Takes an agent out.
    #[func]
    fn remove(&mut self, id: u32) {
        self.members.remove(&id);
        reported(|| Ok(self.crowd.remove(AgentId(id))?));
    }

    /// In metres and seconds. With `moves_body`, each step puts the node where the agent is.
    #[func]
    fn set_options(
        &mut self,
        id: u32,
        radius: f32,
        speed: f32,
        acceleration: f32,
        moves_body: bool,
    ) {
        if let Some(member) = self.members.get_mut(&id) {
            member.moves_body = moves_body;
            member.climber.iter_mut().for_each(|climber| climber.radius = radius);
        }
        let options = AgentOptions::default()
            .with_radius(radius)
            .with_speed(speed)
            .with_acceleration(acceleration);
        reported(|| Ok(self.crowd.set_options(AgentId(id), &options)?));
    }

    /// What an agent may use. `area_costs` has the cost of a metre for each area's name, and INF forbids.
    #[func]
    fn set_filter(
        &mut self,
        id: u32,
        crouches: bool,
        opens_doors: bool,
        area_costs: VarDictionary,
    ) {
        reported(|| {
            let mut filter = Filter::default().with_crouch(crouches).with_opens_doors(opens_doors);
            for (name, cost) in area_costs.iter_shared() {
                let cost = cost
                    .try_to_relaxed::<f32>()
                    .map_err(|_| format!("the cost of {name} is no number"))?;
                filter = filter.with_area_cost(&name.to_string(), cost);
            }
            Ok(self.crowd.set_filter(AgentId(id), &filter)?)
        });
    }

    /// Sends an agent to the floor that is nearest to a point, and returns that, or null.
    #[func]
    fn go_to(&mut self, id: u32, goal: Variant) -> Variant {
        let goal = self.order(id, |crowd, level| {
            let goal = level.world.snap(position(&goal)?, crowd.traveller(AgentId(id))?)?;
            let goal = goal.ok_or("the level has no floor that is wide enough")?;
            crowd.go_to(&level.world, AgentId(id), goal)?;
            Ok(Some(goal))
        });
        vector_or_null(goal)
    }

    /// Keeps an agent beside another.
    #[func]
    fn follow(&mut self, id: u32, target: u32) {
        self.order(id, |crowd, level| {
            Ok(crowd.follow(&level.world, AgentId(id), AgentId(target))?)
        });
    }

    /// Takes an agent's goal away.
    #[func]
    fn stop(&mut self, id: u32) {
        reported(|| Ok(self.crowd.stop(&self.level.bind().world, AgentId(id))?));
    }

    /// In the game's own units a second.
    #[func]
    fn velocity(&self, id: u32) -> Variant {
        self.agent(id).map_or_else(Variant::nil, |agent| vector(agent.velocity))
    }

    /// Whether an agent is in a low passage.
    #[func]
    fn is_crouched(&self, id: u32) -> bool {
        self.agent(id).is_some_and(|agent| agent.is_crouched)
    }

    /// Moves every agent on. It returns four numbers for each thing that happened: the agent, an
    /// [enum DefiladeAgent.Event], and its new state, the link's kind and tag, or the door's id.
    #[func]
    fn step(&mut self, seconds: f32) -> PackedInt64Array {
        let level = self.level.bind();
        let world = &level.world;
        let (crowd, members) = (&mut self.crowd, &mut self.members);
        let mut events = Vec::new();
        reported(|| {
            for (&id, member) in members.iter_mut() {
                let origin = member.body.position();
                let is_carried = member.state == AgentState::OnLink;
                let was_moved = !is_carried && (!member.moves_body || origin != member.left_at);
                if let Some(feet) = was_moved.then(|| world.floor_below(origin)).flatten() {
                    crowd.set_position(world, AgentId(id), feet)?;
                    member.climb_riser(world, origin, feet, seconds);
                }
            }
            crowd.step(world, seconds)?;
            for agent in crowd.agents(world) {
                if let Some(member) = members.get_mut(&agent.id.0) {
                    member.follow(&agent, &mut events);
                }
            }
            Ok(())
        });
        events.into_iter().flatten().collect()
    }
}

impl DefiladeCrowd {
    fn agent(&self, id: u32) -> Option<CrowdAgent> {
        reported(|| Ok(Some(self.crowd.agent(&self.level.bind().world, AgentId(id))?)))
    }

    /// An agent that has an order counts as moving, so that it is told when it arrives, even if it is there already.
    fn order<T: Default>(
        &mut self,
        id: u32,
        give: impl FnOnce(&mut Crowd, &DefiladeLevel) -> Result<T>,
    ) -> T {
        if let Some(member) = self
            .members
            .get_mut(&id)
            .filter(|member| matches!(member.state, AgentState::Arrived | AgentState::NoWay))
        {
            member.state = AgentState::Moving;
        }
        reported(|| give(&mut self.crowd, &self.level.bind()))
    }
}

impl Member {
    /// Lifts a body that pushes against a step on its way, and gets nowhere.
    fn climb_riser(&mut self, world: &World, origin: Position, feet: Position, seconds: f32) {
        let (Some(climber), Body::Spatial(node)) = (&mut self.climber, &self.body) else { return };
        let origin = vector3(origin);
        let moved = origin - std::mem::replace(&mut climber.was_at, origin);
        let Some(way) = climber.velocity.try_normalized().filter(|_| !self.moves_body) else {
            return;
        };
        if moved.dot(way) > HELD_UP * climber.velocity.length() * seconds {
            return;
        }
        let is_pushing = node.clone().call("is_on_wall", &[]).booleanize();
        let feet = vector3(feet);
        let rise_at = |reach: f32| {
            let ahead = feet + way * (climber.radius + reach);
            let floor = world.floor_below((ahead + Vector3::UP * HIGHEST_RISER).to_array())?;
            Some(floor[1] as f32 - feet.y).filter(|rise| (0.0..=HIGHEST_RISER).contains(rise))
        };
        if let Some(rise) = RISER_REACHES
            .into_iter()
            .filter(|_| is_pushing)
            .filter_map(rise_at)
            .find(|&rise| rise > OVER_RISER)
        {
            node.clone().set_global_position(Vector3 {
                y: feet.y + rise + self.lift + OVER_RISER,
                ..origin
            });
        }
    }

    fn follow(&mut self, agent: &CrowdAgent, events: &mut Vec<[i64; 4]>) {
        let id = agent.id.0.into();
        // No body can climb a ladder or jump a gap by its velocity along the ground.
        if self.moves_body || [self.state, agent.state].contains(&AgentState::OnLink) {
            self.body.put(agent.position, self.lift);
            self.left_at = self.body.position();
        }
        if agent.state != self.state {
            events.push([id, STATE_CHANGED, agent.state as i64, 0]);
            events
                .extend(agent.link.map(|(kind, tag)| [id, LINK_REACHED, kind as i64, tag.into()]));
        }
        if agent.door != self.door {
            events.extend(agent.door.map(|door| [id, DOOR_REACHED, door.0.into(), 0]));
        }
        if let Some(climber) = &mut self.climber {
            climber.velocity = vector3(agent.velocity);
        }
        self.state = agent.state;
        self.door = agent.door;
    }
}
