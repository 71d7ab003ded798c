//! The links and the cost layer that a stored traffic was counted with.

use super::{
    container::{Sections, SectionsWriter, Tag},
    runs,
};
use crate::Result;
use defilade_core::{CostLayer, Link, Terrain, TrafficOptions};
use serde::{Deserialize, Serialize};
use std::io::{self, Write};

const WAYS: Tag = *b"WAYS";

#[derive(Serialize, Deserialize)]
struct WaysRecord<'a> {
    links: Vec<LinkRecord>,
    #[serde(borrow)]
    costs: Option<&'a [u8]>,
}

#[derive(Serialize, Deserialize)]
struct LinkRecord {
    ends: [[i32; 2]; 2],
    cost: f32,
    is_two_way: bool,
}

pub(super) fn write(
    out: &mut SectionsWriter<impl Write>,
    options: &TrafficOptions,
) -> io::Result<()> {
    let links = options.links.iter().map(|link| LinkRecord {
        ends: [link.from.into(), link.to.into()],
        cost: link.cost,
        is_two_way: link.is_two_way,
    });
    let pack =
        |costs: &CostLayer| runs::pack(costs.to_layer().values().iter().map(|cost| cost.to_bits()));
    let costs = options.costs.as_ref().map(pack).transpose()?;
    out.put(WAYS, &WaysRecord { links: links.collect(), costs: costs.as_deref() })
}

/// Returns whether the stored traffic still holds. A file without this section counted it by length
/// alone, whatever the terrain's costs.
pub(super) fn read(
    sections: &Sections,
    terrain: &Terrain,
    options: &mut TrafficOptions,
) -> Result<bool> {
    if !sections.has(WAYS) {
        return Ok(!terrain.has_costs());
    }
    let WaysRecord { links, costs } = sections.get(WAYS)?;
    options.links = Vec::from_iter(links.into_iter().map(
        |LinkRecord { ends: [from, to], cost, is_two_way }| {
            let make = if is_two_way { Link::two_way } else { Link::one_way };
            make(from.into(), to.into(), cost)
        },
    ));
    if let Some(packed) = costs {
        let layer =
            runs::unpack_layer(packed, terrain.size(), |bits: u32| Ok(f32::from_bits(bits)))?;
        options.costs = Some(CostLayer::new(&layer, 1.0)?);
    }
    Ok(true)
}
