//! Data blocks of the report: deflated, then Base64, so that nothing in them can be markup.
//! `assets/data.js` reads them.

use base64::{engine::general_purpose::STANDARD, write::EncoderWriter};
use flate2::{Compression, write::DeflateEncoder};
use serde::Serialize;
use std::io::{self, BufWriter, Write};

const BLOCK_BYTES: usize = 1 << 16;

/// What a number is expected to be from those before it. Only the difference is stored.
#[derive(Clone, Copy)]
pub enum Prediction {
    Zero = 0,
    Same = 1,
    /// Squared distances along a row are parabolas, so this leaves mostly 0 and 2.
    SameStep = 2,
}

pub fn write_json(out: &mut impl Write, id: &str, value: &impl Serialize) -> io::Result<()> {
    write_block(out, id, "", |block| Ok(serde_json::to_writer(block, value)?))
}

/// Each difference is zigzag coded, then written seven bits to a byte, lowest first.
pub fn write_numbers(
    out: &mut impl Write,
    id: &str,
    prediction: Prediction,
    mut numbers: impl Iterator<Item = u32>,
) -> io::Result<()> {
    let attributes = format!(r#" data-prediction="{}""#, prediction as u8);
    write_block(out, id, &attributes, |block| {
        let mut last = 0_i32;
        let mut step = 0_i32;
        let mut bytes = Vec::with_capacity(BLOCK_BYTES + 8);
        numbers.try_for_each(|number| {
            let number = number as i32;
            let miss = number.wrapping_sub([0, last, last.wrapping_add(step)][prediction as usize]);
            (last, step) = (number, number.wrapping_sub(last));
            let mut code = (miss << 1 ^ miss >> 31) as u32;
            while code >= 0x80 {
                bytes.push(code as u8 | 0x80);
                code >>= 7;
            }
            bytes.push(code as u8);
            if bytes.len() >= BLOCK_BYTES {
                block.write_all(&bytes)?;
                bytes.clear();
            }
            io::Result::Ok(())
        })?;
        block.write_all(&bytes)
    })
}

fn write_block(
    out: &mut impl Write,
    id: &str,
    attributes: &str,
    fill: impl FnOnce(&mut BufWriter<&mut dyn Write>) -> io::Result<()>,
) -> io::Result<()> {
    write!(out, r#"<script type="application/octet-stream" id="data-{id}"{attributes}>"#)?;
    let mut deflater = DeflateEncoder::new(EncoderWriter::new(out, &STANDARD), Compression::new(2));
    let mut block = BufWriter::with_capacity(BLOCK_BYTES, &mut deflater as &mut dyn Write);
    fill(&mut block)?;
    block.into_inner().map_err(io::IntoInnerError::into_error)?;
    writeln!(deflater.finish()?.finish()?, "</script>")
}
