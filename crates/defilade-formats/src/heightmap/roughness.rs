//! Tells whether samples were read in a layout other than their own.
//!
//! Roughness alone proves nothing: a town is rough, and so is a test pattern. Each sign here is a
//! roughness that another layout would explain.

use std::collections::BTreeSet;

/// Smaller maps have too few samples to judge.
const LEAST_SIDE: usize = 16;
/// About so many places are tried for each mean.
const TRIALS: usize = 20_000;

pub(super) fn has_swapped_bytes(samples: &[u16]) -> bool {
    let roughness = |read: fn(u16) -> u16| {
        samples.windows(2).map(|pair| u64::from(read(pair[0]).abs_diff(read(pair[1])))).sum::<u64>()
    };
    let as_read = roughness(|sample| sample);
    // Flat ground and sea look the same in both orders, so only the steps that change are counted. But the walls
    // of a town are large steps too, and those leave the low byte with few values.
    let low_bytes = BTreeSet::from_iter(places(samples.len()).map(|at| samples[at] as u8));
    let steps = match low_bytes.len() > 2 {
        true => samples.windows(2).filter(|pair| pair[0] != pair[1]).count(),
        false => samples.len(),
    };
    as_read > 4096 * steps as u64 && as_read > 4 * roughness(u16::swap_bytes)
}

/// What the samples look like instead, if they are no square of this side.
pub(super) fn other_layout(samples: &[u16], side: usize) -> Option<String> {
    let changes = samples.windows(2).filter(|pair| pair[0] != pair[1]).count();
    if side < LEAST_SIDE || changes < LEAST_SIDE {
        return None;
    } else if has_wider_samples(samples) {
        return Some("its samples seem to be wider, or floats".to_owned());
    }
    let widths = (4..=samples.len() / 4).filter(|&width| samples.len().is_multiple_of(width));
    let likely = widths.filter(|&width| width != side && has_rows_of(samples, side, width));
    let width = likely.min_by(|&a, &b| change(samples, a).total_cmp(&change(samples, b)))?;
    Some(format!("it seems to be {width} x {}", samples.len() / width))
}

/// The parts of wider samples differ at nearly every step, yet the highest part of each is like that
/// of the next.
fn has_wider_samples(samples: &[u16]) -> bool {
    let changes_at = |at: usize| samples[at] != samples[at + 1];
    let changes = Vec::from_iter(places(samples.len() - 2).filter(|&at| changes_at(at)));
    let in_a_row = changes.iter().filter(|&&at| changes_at(at + 1)).count();
    let is_smooth = |parts: usize, part: usize| {
        let starts = places(samples.len() / parts - 1).map(|sample| sample * parts + part);
        4.0 * mean_change(samples, starts, parts) < change(samples, 1)
    };
    10 * in_a_row > 6 * changes.len()
        && [2, 4].into_iter().any(|parts| (0..parts).any(|part| is_smooth(parts, part)))
}

fn has_rows_of(samples: &[u16], side: usize, width: usize) -> bool {
    let along = change(samples, 1);
    let down = change(samples, side);
    // The step from the last sample of each row to the next, for the rows of one layout alone.
    let row_ends = |width: usize, other: usize| {
        let ends = places(samples.len() / width - 1).map(|row| (row + 1) * width);
        mean_change(samples, ends.filter(|end| !end.is_multiple_of(other)).map(|end| end - 1), 1)
    };
    if side.is_multiple_of(width) {
        // Whole rows lie side by side, so the square is smooth downwards, but has seams.
        let seam = row_ends(width, side);
        // A town's streets may repeat as evenly, but its walls are not all on one column.
        let column = |x: usize| {
            mean_change(samples, places(samples.len() / width - 1).map(|row| row * width + x), 1)
        };
        change(samples, width) < 0.75 * down
            && seam > 4.0 * along
            && (0..width - 1).all(|x| seam > 2.0 * column(x))
    } else {
        // Rows are cut anywhere, so they run on over the square's edge, and do not line up.
        3.0 * change(samples, width).max(along).max(row_ends(side, width)) < down
    }
}

/// The mean difference between samples that are `lag` apart.
fn change(samples: &[u16], lag: usize) -> f64 {
    mean_change(samples, places(samples.len() - lag), lag)
}

fn mean_change(samples: &[u16], starts: impl Iterator<Item = usize>, lag: usize) -> f64 {
    let differences = starts.map(|at| u64::from(samples[at].abs_diff(samples[at + lag])));
    let (sum, count) = differences.fold((0, 0_u32), |(sum, count), more| (sum + more, count + 1));
    sum as f64 / f64::from(count.max(1))
}

/// All numbers below `len`, or if they are many an even sample that falls in step with no row.
fn places(len: usize) -> impl Iterator<Item = usize> {
    const GOLDEN: u64 = 0x9e37_79b9;
    let scattered =
        move |trial: usize| (((trial as u64 * GOLDEN) as u32 as u64 * len as u64) >> 32) as usize;
    (0..len.min(TRIALS)).map(move |trial| if len <= TRIALS { trial } else { scattered(trial) })
}
