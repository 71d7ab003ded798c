//! The numbers of a layer's tiles, from each of Tiled's encodings.

use crate::{Error, Result};
use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use serde::{
    Deserialize, Deserializer,
    de::{self, SeqAccess, Visitor, value::SeqAccessDeserializer},
};
use std::{
    fmt::{self, Display},
    io::Read,
};

const REMEDY: &str = "save the map again from Tiled";
/// Tiles are unpacked in blocks, so that a large layer is not held twice.
const BLOCK_BYTES: u64 = 1 << 16;

pub(super) enum Data {
    Numbers(Vec<u32>),
    /// CSV or base64.
    Text(String),
}

impl Data {
    pub(super) fn is_empty(&self) -> bool {
        match self {
            Self::Numbers(tiles) => tiles.is_empty(),
            Self::Text(text) => text.is_empty(),
        }
    }

    /// Fails unless there are `count` tiles, and never unpacks more.
    pub(super) fn decode(
        self,
        encoding: &str,
        compression: &str,
        count: usize,
    ) -> Result<Vec<u32>> {
        let tiles = match (self, encoding) {
            (Self::Numbers(tiles), _) => tiles,
            (Self::Text(text), "csv") => from_csv(&text)?,
            (Self::Text(text), "base64") => from_base64(text, compression, count)?,
            (Self::Text(_), other) => {
                return Err(Error::new(format!(
                    "the encoding {other:?} is not supported; set the map's Tile Layer Format to CSV"
                )));
            }
        };
        let found = match tiles.len() {
            found if found == count => return Ok(tiles),
            found if found < count => format!("only {found}"),
            _ => "more".to_owned(),
        };
        Err(Error::new(format!("its size calls for {count} tiles, but it has {found}; {REMEDY}")))
    }
}

fn from_csv(text: &str) -> Result<Vec<u32>> {
    let fields = text.split([',', '\n', '\r']).map(str::trim).filter(|field| !field.is_empty());
    let number = |(index, field): (usize, &str)| {
        field.parse().map_err(|_| {
            let field = String::from_iter(field.chars().take(20));
            Error::new(format!("entry {} is {field:?}, not a tile's number; {REMEDY}", index + 1))
        })
    };
    fields.enumerate().map(number).collect()
}

fn from_base64(mut text: String, compression: &str, count: usize) -> Result<Vec<u32>> {
    text.retain(|letter| !letter.is_ascii_whitespace());
    let packed = STANDARD.decode(text).map_err(damaged)?;
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(damaged)?),
        other => {
            return Err(Error::new(format!(
                "the compression {other:?} is not supported; save the map with zlib, gzip, zstd or none"
            )));
        }
    };
    // One tile too many is enough to tell that there are more.
    let mut reader = reader.take(4 * (count as u64 + 1));
    let mut tiles = Vec::<u32>::new();
    let mut block = Vec::new();
    while reader.by_ref().take(BLOCK_BYTES).read_to_end(&mut block).map_err(damaged)? > 0 {
        let (whole, []) = block.as_chunks() else { return Err(damaged("it ends within a tile")) };
        defilade_core::Cancel::check_here();
        if tiles.len() + whole.len() > tiles.capacity() {
            defilade_core::require_memory("unpacking the tiles", 2 * size_of_val(&tiles[..]))?;
        }
        tiles.extend(whole.iter().map(|&tile| u32::from_le_bytes(tile)));
        block.clear();
    }
    Ok(tiles)
}

fn damaged(cause: impl Display) -> Error {
    Error::new(format!("the tile data is damaged ({cause}); {REMEDY}"))
}

/// By hand, since an untagged enum would first copy each number into 32 bytes.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list of tiles, or base64")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Data, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list)).map(Data::Numbers)
    }
}
