//! A project's settings, with the flags over them.

use super::{
    file::{Corners, Cost, ProjectFile},
    place::PlaceEntry,
};
use crate::{
    Error, ReadOptions, Result, Roles,
    plan::names::{list, same},
};
use defilade_core::DoorState;

pub(super) fn settings(project: &ProjectFile, flags: &ReadOptions) -> Result<ReadOptions> {
    let only = project.agents.keys().next().filter(|_| project.agents.len() == 1);
    let names = || list(project.agents.keys());
    let profile = match flags.profile.as_ref().or(project.agent.as_ref()).or(only) {
        None if project.agents.is_empty() => Default::default(),
        None => {
            return Err(Error::new(format!(
                "there are several agents: {}; choose one with --agent NAME, or agent = \"NAME\" at the top",
                names()
            )));
        }
        Some(name) => {
            let found = project.agents.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
            let others = if project.agents.is_empty() {
                String::new()
            } else {
                format!(", or choose one of {}", names())
            };
            *found
                .ok_or_else(|| {
                    Error::new(format!("there is no agent {name:?}; add [agents.{name}]{others}"))
                })?
                .1
        }
    };
    let in_project = &project.roles;
    let given = &flags.roles;
    let role_flags = [&given.walk_on[..], &given.walk_through, &given.obstacle].concat();
    let sight_flags = [&given.see_through[..], &given.blocks_sight].concat();
    // A flag takes over the project's pattern of the same text.
    let both = |in_project: &[String], given: &[String], taken: &[String]| {
        let kept = in_project.iter().filter(|text| !taken.iter().any(|flag| same(flag, text)));
        given.iter().chain(kept).cloned().collect()
    };
    let places = |in_project: &[PlaceEntry], given: &[defilade_core::Place]| {
        in_project.iter().map(|place| place.0).chain(given.iter().copied()).collect()
    };
    let costs = project.costs.iter().map(|(text, &Cost::Number(cost))| (text.clone(), cost));
    let doors = [&in_project.door, &in_project.shut_door, &in_project.locked_door]
        .into_iter()
        .zip(DoorState::ALL);
    let doors =
        doors.flat_map(|(texts, &state)| texts.iter().map(move |text| (text.clone(), state)));
    Ok(ReadOptions {
        roles: Roles {
            default: given.default.or(in_project.default.map(|role| role.0)),
            walk_on: both(&in_project.walk_on, &given.walk_on, &role_flags),
            walk_through: both(&in_project.walk_through, &given.walk_through, &role_flags),
            obstacle: both(&in_project.obstacle, &given.obstacle, &role_flags),
            see_through: both(&in_project.see_through, &given.see_through, &sight_flags),
            blocks_sight: both(&in_project.blocks_sight, &given.blocks_sight, &sight_flags),
            // Of two patterns that are as long, the first wins.
            costs: given.costs.iter().cloned().chain(costs).collect(),
            doors: given.doors.iter().cloned().chain(doors).collect(),
        },
        scale: flags.scale.or(project.scale),
        up: flags.up.or(project.up.map(|up| up.0)),
        cell_size: flags.cell_size.or(project.cell_size),
        centre_ray: flags.centre_ray || project.centre_ray,
        agent: flags.agent.or(profile),
        bounds: flags.bounds.or(project.bounds.map(Corners::positions)),
        band: flags.band.or(project.band.map(|band| band.0)),
        water_level: flags.water_level.or(project.water_level),
        seeders: places(&project.seeders, &flags.seeders),
        start_points: places(&project.start_points, &flags.start_points),
        profile: None,
        ..flags.clone()
    })
}
