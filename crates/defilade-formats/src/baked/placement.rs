//! The sections of a level that was baked: where its grid lies, and why each cell is blocked.

use super::{
    container::{Sections, SectionsWriter, Tag},
    runs,
};
use crate::{Error, Result};
use defilade_core::{BlockedBy, Frame, Layer, Size, Up};
use serde::{Deserialize, Serialize};
use std::io::{self, Write};

const FRAME: Tag = *b"FRAM";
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
    Ok(Some(Frame::from_parts(origin, step, up, scale)?))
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
