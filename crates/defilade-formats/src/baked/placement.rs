//! The sections of a level that was baked: where its grid lies, and why each cell is blocked.

use super::{
    container::{Sections, SectionsWriter, Tag},
    runs,
};
use crate::{Error, Result};
use defilade_core::{BlockedBy, Frame, Layer, Size, Stagger, TileShape, Tiling, Up};
use serde::{Deserialize, Serialize};
use std::io::{self, Write};

const FRAME: Tag = *b"FRAM";
const TILES: Tag = *b"TLNG";
const REASONS: Tag = *b"BLKD";

#[derive(Serialize, Deserialize)]
struct FrameRecord {
    origin: [f64; 2],
    step: [f64; 2],
    axes: Axes,
    scale: f64,
}

#[derive(Serialize, Deserialize)]
enum Axes {
    Flat,
    YUp,
    ZUp,
}

#[derive(Serialize, Deserialize)]
struct TilingRecord {
    shape: Shape,
    size: [f64; 2],
    origin: [f64; 2],
}

#[derive(Serialize, Deserialize)]
enum Shape {
    Rectangle,
    Diamond,
    Staggered(#[serde(with = "StaggerRecord")] Stagger),
    Hexagon(#[serde(with = "StaggerRecord")] Stagger),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Stagger")]
struct StaggerRecord {
    shifts_columns: bool,
    shifts_even: bool,
    pitch: f64,
}

pub(super) fn write(
    out: &mut SectionsWriter<impl Write>,
    frame: Option<&Frame>,
    reasons: Option<&Layer<BlockedBy>>,
) -> io::Result<()> {
    if let Some(frame) = frame {
        let axes =
            frame.up().map_or(Axes::Flat, |up| if up == Up::Z { Axes::ZUp } else { Axes::YUp });
        out.put(
            FRAME,
            &FrameRecord { origin: frame.origin(), step: frame.step(), axes, scale: frame.scale() },
        )?;
    }
    if let Some(tiling) = frame.and_then(Frame::tiling) {
        let shape = match tiling.shape() {
            TileShape::Diamond => Shape::Diamond,
            TileShape::Staggered(stagger) => Shape::Staggered(stagger),
            TileShape::Hexagon(stagger) => Shape::Hexagon(stagger),
            _ => Shape::Rectangle,
        };
        out.put(TILES, &TilingRecord { shape, size: tiling.size(), origin: tiling.origin() })?;
    }
    match reasons {
        Some(reasons) => {
            out.put(REASONS, &runs::pack(reasons.values().iter().map(|&reason| reason as u8))?)
        }
        None => Ok(()),
    }
}

pub(super) fn read_frame(sections: &Sections) -> Result<Option<Frame>> {
    if !sections.has(FRAME) {
        return Ok(None);
    }
    let FrameRecord { origin, step, axes, scale } = sections.get(FRAME)?;
    let up = match axes {
        Axes::Flat => None,
        Axes::YUp => Some(Up::Y),
        Axes::ZUp => Some(Up::Z),
    };
    let frame = Frame::from_parts(origin, step, up, scale)?;
    if !sections.has(TILES) {
        return Ok(Some(frame));
    }
    let TilingRecord { shape, size, origin } = sections.get(TILES)?;
    let shape = match shape {
        Shape::Rectangle => TileShape::Rectangle,
        Shape::Diamond => TileShape::Diamond,
        Shape::Staggered(stagger) => TileShape::Staggered(stagger),
        Shape::Hexagon(stagger) => TileShape::Hexagon(stagger),
    };
    Ok(Some(frame.with_tiling(Tiling::new(shape, size, origin)?)))
}

pub(super) fn read_reasons(sections: &Sections, size: Size) -> Result<Option<Layer<BlockedBy>>> {
    let reason = |number: u8| {
        BlockedBy::ALL
            .get(usize::from(number))
            .copied()
            .ok_or_else(|| Error::new("a cell is blocked for an unknown reason"))
    };
    sections
        .has(REASONS)
        .then(|| runs::unpack_layer(sections.get(REASONS)?, size, reason))
        .transpose()
}
