//! The objects that a map sends bots into.

use super::Inspector;
use crate::{
    Result,
    bf1942::{Known, StaticObject, Vehicle, objects::tally},
};
use defilade_core::bf1942::SearchMap;
use glam::DVec2;

const NAMES_LISTED: usize = 4;
/// The most places that are tried on one line of an outline.
const MAX_SAMPLES: f64 = 256.0;

impl Inspector<'_> {
    /// An object whose shape is known stands on free ground if most of its walls do, where a bake blocks
    /// them. Any other does if its position is free.
    pub(super) fn objects(&mut self, vehicle: &Vehicle, map: &SearchMap) -> Result<()> {
        let objects = &self.statics.objects;
        let has_shapes = objects.iter().any(|object| object.known() != Known::Not);
        let bake = self.site.as_ref().filter(|_| has_shapes).and_then(|site| {
            // A script whose numbers cannot be baked has other findings, or none.
            let terrain = site.ground.bake(&vehicle.map, &[], site.world_size).ok()?;
            Some(site.with_objects(&terrain, vehicle, vehicle.map.brush))
        });
        let bake = bake.transpose()?;
        let stands_free = |object: &&StaticObject| match (&self.site, &bake) {
            (Some(site), Some(bake)) if object.known() != Known::Not => {
                let outline =
                    site.outline(object, Some(vehicle), f64::from(vehicle.map.clip[0]) + 0.1);
                let walls =
                    outline.into_iter().flat_map(samples).filter(|&(at, _)| !bake.is_free(at));
                walls
                    .map(|(at, metres)| if map.is_free(at) { metres } else { -metres })
                    .sum::<f64>()
                    > 0.0
            }
            (Some(site), _) => site.may_block(object) && map.is_free(object.position()),
            (None, _) => object.known() == Known::Not && map.is_free(object.position()),
        };
        let (unknown, known): (Vec<_>, Vec<_>) =
            objects.iter().filter(stands_free).partition(|object| object.known() == Known::Not);
        let kinds = [
            (known, "stand on free ground"),
            (unknown, "are of unknown shape, and stand on free ground"),
        ];
        let found = Vec::from_iter(kinds.iter().filter(|(free, _)| !free.is_empty()).map(
            |(free, fault)| {
                let names = tally(free.iter().map(|object| &*object.name));
                let listed =
                    names.iter().take(NAMES_LISTED).map(|(name, count)| format!("{count} {name}"));
                let more = if names.len() > NAMES_LISTED { " and others" } else { "" };
                let listed = Vec::from_iter(listed).join(", ");
                let message =
                    format!("{} of {} objects {fault}: {listed}{more}", free.len(), objects.len());
                (message, Vec::from_iter(free.iter().map(|object| object.position())))
            },
        ));
        for (message, places) in found {
            self.warn_at("object-on-free-ground", message, places.into_iter());
        }
        Ok(())
    }
}

/// Places along a line, about a metre apart, each with the length that it stands for.
fn samples(line: [[f64; 2]; 2]) -> impl Iterator<Item = ([f64; 2], f64)> {
    let [from, to] = line.map(DVec2::from);
    let length = from.distance(to);
    let count = length.ceil().min(MAX_SAMPLES);
    (0..count as u32)
        .map(move |place| (from.lerp(to, (f64::from(place) + 0.5) / count).into(), length / count))
}
