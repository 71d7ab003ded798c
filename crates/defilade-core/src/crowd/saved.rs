//! A crowd as `serde` stores it: an enum with a variant for each version.

use super::{Agents, Goal, State, place_of, walker::Walker};
use crate::{Result, error::ensure, grid::Cell};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::borrow::Cow;

#[derive(Serialize, Deserialize)]
enum Saved<'a> {
    V1(Cow<'a, State>),
}

impl Serialize for Agents {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved::V1(Cow::Borrowed(&self.state)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Agents {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved::V1(state) = Saved::deserialize(deserializer)?;
        load(state.into_owned()).map_err(D::Error::custom)
    }
}

fn load(mut state: State) -> Result<Agents> {
    let [width, height] = state.grid.unwrap_or_default();
    let is_on_grid = |cell: Cell| (cell.x as usize) < width && (cell.y as usize) < height;
    let is_sound = |walker: &Walker| {
        let has_its_goal = match walker.goal {
            Goal::Stay => true,
            Goal::Spot(spot) => is_on_grid(spot.cell),
            Goal::Agent(id) => place_of(&state.walkers, id).is_some(),
            Goal::Flow(id) => state.flows.contains_key(&id),
        };
        has_its_goal
            && [walker.cell, walker.foothold].into_iter().all(is_on_grid)
            && walker.at.abs().max_element() < 1e9
            && walker.pusher != Some(walker.id)
            && walker.id.0 < state.next_id
            && walker.corridor.is_sound()
    };
    let are_in_order = state.walkers.is_sorted_by(|a, b| a.id < b.id);
    ensure(are_in_order && state.walkers.iter().all(is_sound), "the saved crowd is damaged")?;

    let mut agents = Agents::new(&state.options)?;
    for walker in &mut state.walkers {
        walker.kind = agents.kind_for(&walker.options, &walker.filter)?;
        agents.state.walkers.push(walker.clone());
    }
    agents.state = state;
    Ok(agents)
}
