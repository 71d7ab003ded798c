//! The spawn points, flags, vehicles and strategic areas that a vehicle type cannot get to.
//!
//! Flags and spawns are those of `SinglePlayer`, or else of `Coop` or `Conquest`. The soldiers' places are checked too.
//! What is at sea is held against the boats, and the rest against every land type, since a spawner does not say which
//! type its vehicle uses.

use super::Inspector;
use crate::bf1942::{Landmark, LandmarkKind, Vehicle};
use defilade_core::bf1942::SearchMap;

/// A soldier boards a vehicle from so many metres, and a vehicle gets going with free ground so near.
const BOARDING: f64 = 4.0;
/// A place under so many metres of water is for boats.
const AFLOAT: f64 = 1.5;

impl Inspector<'_> {
    /// A vehicle gets to the ground of its spawn points. If none is free, that is the ground with most flags
    /// and spawns, or else the largest.
    pub(super) fn reach(&mut self, vehicle: &Vehicle, map: &SearchMap) {
        self.report_all(map.check_spawn_points(&vehicle.map.spawn_points), |_| ());
        if self.landmarks.is_empty() || !vehicle.has_type {
            return;
        }
        let landmarks = Vec::from_iter(
            self.landmarks.iter().filter(|landmark| self.is_meant_for(landmark, vehicle)),
        );
        let mut starts = vehicle.map.spawn_points.clone();
        starts.retain(|&start| map.is_free(start));
        if starts.is_empty() {
            let positions = Vec::from_iter(landmarks.iter().map(|landmark| landmark.position));
            starts.extend(map.on_busiest_ground(&positions).or_else(|| map.on_largest_ground()));
        }
        if starts.is_empty() {
            return;
        }
        let reached = map.reached_from(&starts);
        let mut missed: Vec<(&str, String, Vec<[f64; 2]>)> = Vec::new();
        for landmark in landmarks {
            let Some((rule, what, corners)) = goal(landmark) else { continue };
            if reached.has_free_within(corners) {
                continue;
            }
            let cause = if map.has_free_within(corners) {
                "its ground is cut off"
            } else {
                "its ground is blocked"
            };
            let message = format!("cannot reach {what} {}: {cause}", landmark.name);
            match missed.iter_mut().find(|(_, same, _)| *same == message) {
                Some((.., places)) => places.push(landmark.position),
                None => missed.push((rule, message, vec![landmark.position])),
            }
        }
        for (rule, message, places) in missed {
            let [x, z] = places[0].map(f64::floor);
            let more = if places.len() > 1 {
                format!(" and {} more", places.len() - 1)
            } else {
                String::new()
            };
            self.warn_at(rule, format!("{message}, at {x},{z}{more}"), places.into_iter());
        }
        if vehicle.map.is_on_foot() {
            self.soldier_spawns(map, &reached);
        }
    }

    /// These are warnings, since a soldier may start on a ship or a tower, which no search map shows.
    fn soldier_spawns(&mut self, map: &SearchMap, reached: &SearchMap) {
        let spawns =
            self.landmarks.iter().filter(|landmark| landmark.kind == LandmarkKind::SoldierSpawn);
        let positions = Vec::from_iter(spawns.map(|spawn| spawn.position));
        let missed = positions.iter().copied().filter(|&at| !reached.is_free(at));
        let (cut_off, blocked): (Vec<_>, Vec<_>) = missed.partition(|&at| map.is_free(at));
        for (rule, places, fault) in [
            ("blocked-spawn", blocked, "on blocked ground or outside the world"),
            ("cut-off-spawn", cut_off, "cut off from the main ground"),
        ] {
            let Some([x, z]) = places.first().map(|at| at.map(f64::floor)) else { continue };
            let message = format!(
                "in SoldierSpawns.con, {} of {} spawn point(s) are {fault}, first at {x},{z}",
                places.len(),
                positions.len()
            );
            self.warn_at(rule, message, places.into_iter());
        }
    }

    /// What is at sea is for boats, and the rest for land vehicles. Aircraft in flight are for neither.
    fn is_meant_for(&self, landmark: &Landmark, vehicle: &Vehicle) -> bool {
        let [x, z] = landmark.position;
        let position = match &landmark.kind {
            LandmarkKind::Order(name, _) if !vehicle.is_called(name) => return false,
            LandmarkKind::Order(_, area) => *area,
            _ => landmark.position,
        };
        let Some(site) = &self.site else { return !vehicle.map.is_water };
        let is_vehicle = landmark.kind == LandmarkKind::VehicleSpawn;
        if is_vehicle && landmark.height.is_some_and(|y| site.is_airborne([x, y, z])) {
            return false;
        }
        // A flag on a bridge is over water, and soldiers take it all the same.
        let is_flag = matches!(landmark.kind, LandmarkKind::Flag(_));
        vehicle.map.is_water == (!is_flag && site.depth_at(position) > AFLOAT)
    }
}

/// The rule, the words for the landmark, and the corners between which some ground must be reached.
fn goal(landmark: &Landmark) -> Option<(&'static str, &'static str, [[f64; 2]; 2])> {
    let square =
        |half: f64| [-half, half].map(|shift| landmark.position.map(|metres| metres + shift));
    Some(match landmark.kind {
        // A square of the circle's area.
        LandmarkKind::Flag(radius) => ("unreachable-flag", "the flag", square(0.886 * radius)),
        LandmarkKind::VehicleSpawn => {
            ("unreachable-vehicle", "the vehicle spawn", square(BOARDING))
        }
        LandmarkKind::Area(corners) => ("unreachable-area", "the strategic area", corners),
        LandmarkKind::Order(..) => ("unreachable-area", "its order position in", square(0.0)),
        LandmarkKind::SoldierSpawn => return None,
    })
}
