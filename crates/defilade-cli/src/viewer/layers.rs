//! Each layer as a byte for each cell, with the colours of those bytes and their legend.

use super::{reply::Reply, snapshot::Study, trials::Observer};
use crate::{
    json,
    picture::{Colour, palette},
    report::kinds,
};
use anyhow::{Context, Result, bail};
use defilade::{BlockedBy, Cell, CoverOptions, Field, FieldOptions, Partition, Shape, Space};
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::json;

pub const NAMES: [&str; 15] = [
    "Regions",
    "Terrain",
    "Blocked by",
    "Height",
    "Clearance",
    "Openness",
    "Fits",
    "Traffic",
    "Shape",
    "Exposure",
    "Cover",
    "Areas",
    "Peek",
    "Defilade",
    "Distance",
];

/// After the kinds of terrain, which every layer shows where it has nothing to say.
const FIRST_OWN: u8 = kinds::COUNT;
const RAMP_STEPS: u8 = u8::MAX - FIRST_OWN;
/// Okabe and Ito's colours, by the numbers of the reasons.
const REASONS: [Colour; BlockedBy::ALL.len()] = [
    palette::KINDS[0].1,
    palette::BLOCKED,
    [230, 159, 0],
    kinds::PAINTED_COLOUR,
    kinds::UNREACHED_COLOUR,
    [0, 90, 160],
    [150, 150, 150],
    [240, 228, 66],
];

#[derive(Deserialize)]
pub struct Wanted {
    name: String,
    observer: Option<Observer>,
}

pub fn layer(study: &Study, wanted: Wanted) -> Result<Reply> {
    let terrain = study.terrain();
    let eye_height = study.settings.eye_height;
    let observer = || wanted.observer.as_ref().context("this layer needs an observer");
    let is_walkable = |cell| terrain.is_free(Space::Move, cell);
    Ok(match &*wanted.name {
        "Regions" => regions(
            study,
            study.world.partition()?,
            "Areas that are wider than the ways between them.",
            |_| true,
        ),
        "Terrain" => classes(study, "What is on each cell.", &[], |_| None),
        "Blocked by" => {
            let names =
                Vec::from_iter(BlockedBy::ALL.iter().map(|reason| reason.name()).zip(REASONS));
            classes(study, "Why each cell cannot be walked on.", &names, |cell| {
                Some(study.world.blocked_by(cell) as u8)
            })
        }
        "Height" => {
            let heights = terrain.ground_heights();
            Scale::even("m").draw(study, "The height of the floor.", |cell| {
                is_walkable(cell).then(|| heights[cell])
            })
        }
        "Clearance" => {
            let clearance = study.world.build_clearance()?;
            let about = "The distance to the nearest blocked cell.";
            Scale::even("m").draw(study, about, |cell| above_zero(clearance.at(cell)))
        }
        "Openness" => {
            let openness = study.world.build_clearance()?.openness();
            let about = "1/d² of the clearance d: high beside walls.";
            Scale::by_root("/m²").draw(study, about, |cell| above_zero(openness[cell]))
        }
        "Fits" => {
            let map = study.routes()?;
            let names = [("fits", palette::KINDS[0].1), ("too tight", palette::CHOKE)];
            let about = format!("Where a unit of radius {} m can stand.", study.settings.radius);
            classes(study, &about, &names, |cell| {
                is_walkable(cell).then(|| u8::from(!map.free_cells().get(cell)))
            })
        }
        "Traffic" => {
            let traffic = study.world.traffic()?.to_layer();
            let clearance = study.world.build_clearance()?;
            let value = |cell| clearance.free_cells().get(cell).then(|| 100.0 * traffic[cell]);
            Scale::by_root("%").draw(
                study,
                "The share of shortest routes that cross each cell.",
                value,
            )
        }
        "Shape" => {
            let shapes = study.world.shapes()?;
            let names =
                Vec::from_iter(Shape::ALL.iter().map(|shape| shape.name()).zip(palette::SHAPES));
            let about = format!("From a ring of rays at {eye_height} m.");
            classes(study, &about, &names[1..], |cell| (shapes[cell] as u8).checked_sub(1))
        }
        "Exposure" => {
            let exposure = study.world.exposure()?;
            let about = format!(
                "How many walkable cells see each cell: {}.",
                json::exposure_in_words(&json::exposure(exposure))
            );
            let value = |cell| above_zero(exposure.counts()[cell] as f32);
            Scale::by_root("cells").draw(study, &about, value)
        }
        "Cover" => {
            let rings = study.world.sight()?.cover_layer(&CoverOptions::default())?;
            let names = [
                ("none", palette::HIDDEN),
                ("low", palette::COVER[0]),
                ("full", palette::COVER[1]),
            ];
            let about = "The most cover beside each cell. Low cover hides a crouching unit.";
            classes(study, about, &names, |cell| {
                is_walkable(cell).then(|| rings[cell].best() as u8)
            })
        }
        "Areas" => {
            let map = study.routes()?;
            let tints = Vec::from_iter(palette::REGIONS[2..].iter().map(|&colour| ("", colour)));
            let tint = |area: usize| ((area + area / 8 * 3) % tints.len()) as u8;
            let about = "What the unit can reach inside each tile of 64 × 64 cells.";
            let mut reply = classes(study, about, &tints, |cell| map.area_at(cell).map(tint));
            reply.facts["tints"] = "one area each".into();
            reply
        }
        "Peek" => {
            let peek = study.world.sight()?.peek(&observer()?.view(study)?)?;
            let names = [
                ("hidden", palette::HIDDEN),
                ("one step out", palette::PEEK),
                ("seen", palette::SEEN),
            ];
            let about = "The observer's view, and the hidden cells one step out of it.";
            classes(study, about, &names, |cell| {
                is_walkable(cell).then(|| (2.0 * peek[cell]) as u8)
            })
        }
        "Defilade" => {
            let hidden = study.world.sight()?.defilade(&observer()?.view(study)?)?;
            let about = "Ground in the observer's cone and range that it does not see.";
            classes(study, about, &[("in defilade", palette::DEFILADE)], |cell| {
                hidden.get(cell).then_some(0)
            })
        }
        "Distance" => {
            let mut field = Field::new();
            let from = [study.cell(observer()?.cell)?];
            study.finder().distances_from(
                &*study.routes()?,
                &from,
                &FieldOptions::default(),
                &mut field,
            )?;
            Scale::even("m")
                .draw(study, "The unit's walk from the observer.", |cell| field.cost(cell))
        }
        other => bail!("there is no layer {other:?}"),
    })
}

fn above_zero(value: f32) -> Option<f32> {
    (value > 0.0).then_some(value)
}

/// The regions, on the cells that are to be shown.
pub fn regions(
    study: &Study,
    partition: &Partition,
    about: &str,
    is_shown: impl Fn(Cell) -> bool + Sync,
) -> Reply {
    let colours = palette::region_colours(partition);
    let labels = partition.labels();
    let mut names = Vec::from_iter(palette::REGIONS[1..].iter().map(|&colour| ("", colour)));
    names[0].0 = "pocket that no floor joins to the rest";
    let mut reply = classes(study, about, &names, |cell| {
        colours[labels[cell] as usize].checked_sub(1).filter(|_| is_shown(cell))
    });
    reply.facts["tints"] = "one region each".into();
    reply.facts["regions"] = partition.regions().len().into();
    reply
}

/// `class` is a place in `names`. The legend has those that are named and occur.
fn classes(
    study: &Study,
    about: &str,
    names: &[(&str, Colour)],
    class: impl Fn(Cell) -> Option<u8> + Sync,
) -> Reply {
    let level = study.level();
    let size = study.terrain().size();
    let plan = study.world.storeys().plan();
    let mut bytes = vec![0; size.cell_count()];
    let rows = bytes.par_chunks_mut(size.width()).enumerate().with_min_len(64);
    let occurs = rows.fold(
        || [false; 256],
        |mut occurs, (y, row)| {
            for (x, byte) in (0..).zip(row) {
                let cell = Cell::new(x, y as i32);
                let is_void =
                    y >= plan.height() && palette::kind(&level.terrain, cell) == palette::NO_FLOOR;
                let own = class(cell).filter(|_| !is_void);
                *byte =
                    own.map_or_else(|| kinds::of(&study.world, cell), |number| FIRST_OWN + number);
                occurs[usize::from(*byte)] = true;
            }
            occurs
        },
    );
    let occurs =
        occurs.reduce(|| [false; 256], |a, b| std::array::from_fn(|byte| a[byte] | b[byte]));
    let all = [&kinds::entries(&level.terrain), names].concat();
    let legend = all.iter().zip(occurs).filter(|((name, _), occurs)| *occurs && !name.is_empty());
    let facts = json!({
        "width": size.width(),
        "about": about,
        "colours": Vec::from_iter(all.iter().map(|(_, colour)| colour)),
        "legend": Vec::from_iter(legend.map(|(entry, _)| entry)),
    });
    Reply { facts, bytes }
}

/// How amounts are spread over the ramp of colours.
pub struct Scale {
    /// By default from the least amount to the greatest.
    range: Option<(f32, f32)>,
    unit: &'static str,
    /// For amounts of which most are low.
    is_by_root: bool,
}

impl Scale {
    pub fn even(unit: &'static str) -> Self {
        Self { range: None, unit, is_by_root: false }
    }

    pub fn by_root(unit: &'static str) -> Self {
        Self { range: None, unit, is_by_root: true }
    }

    pub fn up_to(self, most: f32) -> Self {
        Self { range: Some((0.0, most)), ..self }
    }

    pub fn draw(
        &self,
        study: &Study,
        about: &str,
        value: impl Fn(Cell) -> Option<f32> + Sync,
    ) -> Reply {
        let (low, high) = self.range.unwrap_or_else(|| extremes(study, &value));
        let ramp = palette::ramp_steps();
        let steps = usize::from(RAMP_STEPS);
        let names = Vec::from_iter((0..=steps).map(|step| ("", ramp[step * 255 / steps])));
        let mut reply = classes(study, about, &names, |cell| {
            let share = (value(cell)? - low) / (high - low);
            Some(
                ((if self.is_by_root { share.sqrt() } else { share } * f32::from(RAMP_STEPS))
                    as u8)
                    .min(RAMP_STEPS),
            )
        });
        let middle = low + (high - low) * if self.is_by_root { 0.25 } else { 0.5 };
        reply.facts["scale"] = json!({ "values": [low, middle, high], "unit": self.unit });
        reply
    }
}

fn extremes(study: &Study, value: &(impl Fn(Cell) -> Option<f32> + Sync)) -> (f32, f32) {
    let size = study.terrain().size();
    let widen = |a: (f32, f32), b: (f32, f32)| (a.0.min(b.0), a.1.max(b.1));
    let of_row = |y| {
        let values = (0..size.width() as i32).filter_map(|x| value(Cell::new(x, y)));
        values.map(|value| (value, value)).reduce(widen)
    };
    (0..size.height() as i32)
        .into_par_iter()
        .filter_map(of_row)
        .reduce_with(widen)
        .unwrap_or_default()
}
