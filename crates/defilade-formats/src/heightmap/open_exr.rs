//! OpenEXR heightmaps.
//!
//! The channel with the heights may be in any layer.

use super::from_floats;
use crate::{Error, ReadOptions, Result, file::Cancellable};
use defilade_core::{Layer, Size};
use exr::{
    meta::MetaData,
    prelude::{AnyChannel, FlatSamples, ReadChannels, ReadLayers, read},
};
use std::{fmt::Display, io::Cursor};

/// The channels that may hold heights, the likeliest first. With none of them, the first other than alpha does.
const CHANNELS: [&str; 4] = ["height", "Y", "R", "Z"];
/// Deflate packs no more bytes into one. The lossy kinds do not reach it on ground.
const MOST_PACKED: usize = 4096;

pub(crate) fn parse(
    bytes: &[u8],
    options: &ReadOptions,
    warnings: &mut Vec<String>,
) -> Result<Layer> {
    let mut unpacked = 0_usize;
    for header in MetaData::read_from_buffered(bytes, false).map_err(damaged)?.headers {
        let size = Size::new(header.layer_size.x(), header.layer_size.y())?;
        let block = header.max_block_pixel_size();
        let pixels = size.cell_count().max(block.x().saturating_mul(block.y()));
        unpacked = unpacked.saturating_add(pixels.saturating_mul(header.channels.bytes_per_pixel));
    }
    if unpacked / MOST_PACKED > bytes.len() {
        return Err(damaged("it is too short for its size"));
    }
    defilade_core::require_memory("reading the heightmap", 4 * unpacked)?;
    let reader =
        read().no_deep_data().largest_resolution_level().all_channels().first_valid_layer();
    let image =
        reader.all_attributes().non_parallel().from_buffered(Cancellable(Cursor::new(bytes)));
    let layer = image.map_err(damaged)?.layer_data;
    let channels = &layer.channel_data.list;
    // A layer's name may come before a dot.
    let is_named = |channel: &&AnyChannel<FlatSamples>, name: &str| {
        channel
            .name
            .to_string()
            .rsplit('.')
            .next()
            .is_some_and(|own| own.eq_ignore_ascii_case(name))
    };
    let named = |name: &str| channels.iter().find(|channel| is_named(channel, name));
    let other = channels.iter().find(|channel| !is_named(channel, "A")).or(channels.first());
    let channel = CHANNELS
        .into_iter()
        .find_map(named)
        .or(other)
        .ok_or_else(|| damaged("it has no channel"))?;
    let mut heights = Vec::from_iter(channel.sample_data.values_as_f32());
    let alpha =
        named("A").filter(|alpha| alpha.name != channel.name).map(|alpha| &alpha.sample_data);
    // Some tools leave an unused alpha channel all 0.
    if let Some(alpha) = alpha.filter(|alpha| alpha.values_as_f32().any(|share| share > 0.0)) {
        let clear =
            heights.iter_mut().zip(alpha.values_as_f32()).filter(|(_, share)| *share == 0.0);
        clear.for_each(|(height, _)| *height = f32::NAN);
    }
    let values = Layer::from_vec(Size::new(layer.size.x(), layer.size.y())?, heights)?;
    from_floats(&values, options, warnings)
}

fn damaged(cause: impl Display) -> Error {
    Error::new(format!(
        "cannot read this EXR file ({cause}); export it again, with ZIP or no compression"
    ))
}
