//! The three kinds of pathfinding file.

use super::{
    FileKind, FileName, read_with,
    tiled::{self, Layout, Spelling},
};
use crate::{Error, Result};
use defilade_core::bf1942::{InfoMap, SearchMap, SmallOnes, TILE_METRES};
use std::path::Path;

/// A search map, an info file or a smallOnes file. One that was read is written back byte for byte.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameFile {
    /// What it holds.
    pub content: Content,
    spelling: Spelling,
}

/// What a pathfinding file holds. The game has no other kinds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named for its type")]
pub enum Content {
    SearchMap(SearchMap),
    Info(InfoMap),
    SmallOnes(SmallOnes),
}

impl Content {
    /// The world's side in metres.
    pub fn world_size(&self) -> usize {
        match self {
            Self::SearchMap(map) => map.world_size(),
            Self::Info(info) => info.world_size(),
            Self::SmallOnes(small_ones) => small_ones.world_size(),
        }
    }

    /// Its kind in words, such as "a level 2 search map".
    pub fn describe(&self) -> String {
        match self {
            Self::SearchMap(map) => format!("a level {} search map", map.level()),
            Self::Info(info) => format!("a level {} info file", info.level()),
            Self::SmallOnes(_) => "a smallOnes file".to_owned(),
        }
    }
}

impl GameFile {
    /// To be written as the game writes it, with each uniform tile as a tag.
    pub fn new(content: Content) -> Self {
        Self { content, spelling: Spelling::shortest() }
    }

    /// To be written with no fill words, and with the pixels of every tile.
    pub fn uncompressed(content: Content) -> Self {
        Self { content, spelling: Spelling::without_fills() }
    }

    /// Reads a file of any of the three kinds, whatever its name.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        read_with(path, |bytes| Self::parse_named(path, bytes))
    }

    /// The name settles which kind a damaged file is taken for.
    pub(super) fn parse_named(path: &Path, bytes: &[u8]) -> Result<Self> {
        match FileName::of(path).kind {
            FileKind::SmallOnes => Self::parse(bytes),
            _ if is_small_ones(bytes) => Self::parse(bytes),
            _ => Self::parse_tiled(bytes),
        }
    }

    /// The same from its bytes.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        // A smallOnes file has links and points where the others have the sizes of tile and pixel.
        let looks_tiled = matches!(bytes.get(8..16), Some([6..=13, 0, 0, 0, 0..=7, 0, 0, 0]));
        match looks_tiled && !is_small_ones(bytes) {
            true => Self::parse_tiled(bytes),
            false => Ok(Self::new(Content::SmallOnes(parse_small_ones(bytes)?))),
        }
    }

    pub(super) fn parse_tiled(bytes: &[u8]) -> Result<Self> {
        let (layout, bits, spelling) = tiled::parse(bytes)?;
        let content = match layout.is_info {
            true => Content::Info(InfoMap::from_bits(bits, layout.level)?),
            false => Content::SearchMap(SearchMap::new(bits, layout.level)?),
        };
        Ok(Self { content, spelling })
    }

    /// The file's bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        match &self.content {
            Content::SearchMap(map) => search_map_bytes(map, &self.spelling),
            Content::Info(info) => info_bytes(info, &self.spelling),
            Content::SmallOnes(small_ones) => small_ones_bytes(small_ones),
        }
    }
}

pub(super) fn search_map_bytes(map: &SearchMap, spelling: &Spelling) -> Vec<u8> {
    let layout = Layout { world_size: map.world_size(), level: map.level(), is_info: false };
    tiled::to_bytes(layout, map.free_cells(), spelling)
}

pub(super) fn info_bytes(info: &InfoMap, spelling: &Spelling) -> Vec<u8> {
    let layout = Layout { world_size: info.world_size(), level: info.level(), is_info: true };
    tiled::to_bytes(layout, info.bits(), spelling)
}

pub(super) fn small_ones_bytes(small_ones: &SmallOnes) -> Vec<u8> {
    let count = (small_ones.tiles().width() as u32).to_le_bytes();
    [&count, &count, small_ones.records().as_flattened()].concat()
}

fn tile_counts(bytes: &[u8]) -> Option<[i32; 2]> {
    Some(bytes.as_chunks().0.first_chunk()?.map(i32::from_le_bytes))
}

/// No tiled file has the length that its first two words would give a smallOnes file.
fn is_small_ones(bytes: &[u8]) -> bool {
    let len = |[x, z]: [i32; 2]| 8 + 16 * i128::from(x) * i128::from(z);
    tile_counts(bytes).map(len) == Some(bytes.len() as i128)
}

fn parse_small_ones(bytes: &[u8]) -> Result<SmallOnes> {
    let fault =
        |fault: String| Error::new(format!("{fault}; copy it again, or generate the set anew"));
    let len = bytes.len();
    let [x, z] = tile_counts(bytes).ok_or_else(|| {
        fault(format!("this file is truncated: it ends after {len} bytes, in its header"))
    })?;
    let world_size = (x.max(0) as usize).saturating_mul(TILE_METRES as usize);
    let mut small_ones = SmallOnes::new(world_size).ok().filter(|_| x == z).ok_or_else(|| {
        fault(format!(
            "its header is impossible for a smallOnes file: {x} x {z} tiles are not a square whose \
             side is a power of two up to {}",
            SearchMap::MAX_WORLD_SIZE / TILE_METRES as usize
        ))
    })?;
    let records = small_ones.records_mut().as_flattened_mut();
    if len != 8 + records.len() {
        let state = if len < 8 + records.len() { "truncated" } else { "too long" };
        let needed = 8 + records.len();
        return Err(fault(format!(
            "this file is {state}: {x} x {z} tiles take {needed} bytes, and it has {len}"
        )));
    }
    records.copy_from_slice(&bytes[8..]);
    Ok(small_ones)
}
