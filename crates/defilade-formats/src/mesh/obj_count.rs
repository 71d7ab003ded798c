//! Counts an OBJ file's triangles without reading them.

use crate::{Error, Result};
use defilade_core::Scene;

/// Before anything is stored. A corner takes two bytes at least, so most files need no counting.
pub(super) fn check_triangle_count(text: &str) -> Result<()> {
    let most = Scene::MAX_TRIANGLES;
    if text.len() > 2 * most && triangle_count(text.as_bytes()) > most {
        let remedy = "export its collision meshes alone";
        return Err(Error::new(format!("the file has over {most} triangles; {remedy}")));
    }
    Ok(())
}

/// Works on masks of 64 bytes, as a refusal must be quick. It misses faces that are indented or
/// continued; the scene counts those once they are read.
fn triangle_count(bytes: &[u8]) -> usize {
    let mut words = 0;
    let mut faces = 0;
    let mut after_end = 1;
    let mut after_space = 1;
    let mut in_face = false;
    for chunk in bytes.chunks(64) {
        let mut block = [b' '; 64];
        block[..chunk.len()].copy_from_slice(chunk);
        let ends = mask(&block, |byte| byte == b'\n' || byte == b'\r');
        let spaces = mask(&block, |byte| byte <= b' ');
        let starts = mask(&block, |byte| byte | 0x20 == b'f') & (ends << 1 | after_end);
        // Adding a face's start to the run of ones that it is in clears the rest of that run.
        let runs = !(ends | mask(&block, |byte| byte == b'#' || byte == b'\\'));
        let (sum, carry) = runs.overflowing_add(starts | u64::from(in_face));
        words += (runs & !sum & !spaces & (spaces << 1 | after_space)).count_ones() as usize;
        faces += starts.count_ones() as usize;
        (after_end, after_space, in_face) = (ends >> 63, spaces >> 63, carry);
    }
    words.saturating_sub(3 * faces)
}

/// A bit for each byte that passes, from the lowest.
fn mask(block: &[u8; 64], test: impl Fn(u8) -> bool) -> u64 {
    let flags = block.map(|byte| u8::from(test(byte)));
    let gathered =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rfold(0, |mask, eight| mask << 8 | gathered(eight))
}

#[cfg(test)]
#[test]
fn triangles_are_counted_wherever_a_block_ends() {
    let part = "v 1 2 3\r\nf 1/1  2/2\t3/3 4/4 # 5 6\r\ng f f f f f\nF 1 2 3\n# f 1 2 3 4\n";
    let long = format!("f{}", " 10".repeat(60));
    for shift in 0..130 {
        let text = format!("{}\n{}{long}", "#".repeat(shift), part.repeat(7));
        assert_eq!(triangle_count(text.as_bytes()), 7 * 3 + 58, "{shift}");
    }
}
