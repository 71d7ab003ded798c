//! Every route of a scenario, over threads, and how they compare with the lengths that it states.
//!
//! A row with no path has the length `null`, and a mismatch gives a warning. `build_ms` covers the map, and the index
//! if it was built. `query_us_mean` is the batch's time, times its threads, over its rows.

use super::Request;
use crate::{
    flags::with_snap_hint,
    json,
    output::{self, warn},
};
use anyhow::{Context, Result};
use defilade::{Cell, Method, Outcome, Path};
use defilade_formats::{Trip, read_scenario};
use serde_json::json;

/// More routes than this would hide the map, so the picture has an even sample.
const MOST_DRAWN: usize = 200;
/// The library hands a thread no fewer.
const ROWS_FOR_A_THREAD: usize = 16;

pub fn run(request: &mut Request, file: &std::path::Path) -> Result<()> {
    let trips = read_scenario(file, request.map.storeys().plan())?;
    let snap = |end| request.arguments.routes.snap.then(|| request.map.snap(end)).flatten();
    let pairs = Vec::from_iter(
        trips.iter().map(|trip| [trip.start, trip.goal].map(|end| snap(end).unwrap_or(end))),
    );
    let is_misplaced =
        |ends: &[Cell; 2]| !ends.iter().all(|&end| request.map.free_cells().get(end));
    // An end that --snap cannot move is on ground with no room for the unit, so its row has no path.
    if let Some(first) =
        pairs.iter().position(is_misplaced).filter(|_| !request.arguments.routes.snap)
    {
        let [start, goal] = pairs[first];
        let count = pairs.iter().filter(|ends| is_misplaced(ends)).count();
        let file = file.display();
        let line = trips[first].line;
        let rows = pairs.len();
        request.map.check_ends(start, &[goal], &request.options).map_err(with_snap_hint).context(format!(
            "{file}:{line}: {count} of {rows} rows have an end that the unit does not fit on; is it for this map? In this row"
        ))?;
    }
    let moved =
        trips.iter().zip(&pairs).filter(|&(trip, ends)| *ends != [trip.start, trip.goal]).count();
    if moved > 0 {
        warn(format_args!("{}: --snap moved an end of {moved} row(s)", file.display()));
    }

    let is_searched = Vec::from_iter(pairs.iter().map(|ends| !is_misplaced(ends)));
    let pairs = Vec::from_iter(pairs.into_iter().filter(|ends| !is_misplaced(ends)));
    let method = request.prepare(1)?;
    let Request { arguments, map, options, stopwatch, .. } = &*request;
    let length = |outcome, path: &Path| (outcome == Outcome::Found).then(|| path.length());
    let mut found =
        stopwatch.stage("path", |_| map.find_each(&pairs, options, length))?.into_iter();
    let lengths = Vec::from_iter(
        is_searched
            .iter()
            .map(|&is_searched| if is_searched { found.next().flatten() } else { None }),
    );
    if arguments.output.is_some() {
        let drawn =
            Vec::from_iter(pairs.iter().copied().step_by(pairs.len().div_ceil(MOST_DRAWN).max(1)));
        request.draw(&map.find_each(&drawn, options, |_, path| path.clone())?, &[])?;
    }

    let mismatches = mismatches(request, method, &trips, &lengths);
    if let Some(lines @ [first, ..]) = mismatches.as_deref() {
        let file = file.display();
        let count = lines.len();
        warn(format_args!(
            "{file}:{first}: {count} row(s) from this one on state another length; is it for this map?"
        ));
    }
    let timings = stopwatch.timings_ms();
    let ms = |stage: &str| timings[stage].as_f64().unwrap_or(0.0);
    // The time of one query, and not of the batch over its rows.
    let threads = rayon::current_num_threads().min(pairs.len().div_ceil(ROWS_FOR_A_THREAD));
    let query_us = 1000.0 * ms("path") * threads as f64 / pairs.len().max(1) as f64;
    let build_ms = ms("routes") + ms("index");
    output::print(|out| {
        if request.is_json {
            let document = json!({
                "method": method.name(), "lengths": lengths, "mismatches": mismatches.as_ref().map(Vec::len),
                "build_ms": build_ms, "query_us_mean": query_us, "timings_ms": timings,
            });
            return json::write(out, &document);
        }
        let missing = lengths.iter().filter(|length| length.is_none()).count();
        writeln!(out, "routes:  {} by {}, {missing} with no path", lengths.len(), method.name())?;
        if let Some(lines) = &mismatches {
            writeln!(
                out,
                "lengths: {} as the file states, {} not",
                lengths.len() - lines.len(),
                lines.len()
            )?;
        }
        writeln!(out, "time:    {build_ms:.1} ms to prepare, {query_us:.1} µs a route")
    })
}

/// The lines whose lengths differ, if the request is the one that scenarios state lengths for.
fn mismatches(
    request: &Request,
    method: Method,
    trips: &[Trip],
    lengths: &[Option<f64>],
) -> Option<Vec<usize>> {
    let is_usual =
        !(request.arguments.unit.is_given() || request.arguments.routes.changes_routes());
    let is_optimal = matches!(method, Method::AStar | Method::Jps | Method::Index);
    let differs = |(trip, length): &(&Trip, &Option<f64>)| {
        // Files round to two decimals or six digits, and give 0 for no path.
        let cells = length.unwrap_or(0.0) / f64::from(request.level.terrain.cell_size());
        (cells - trip.length).abs() > 0.0051 + 1e-5 * trip.length
    };
    (is_usual && is_optimal)
        .then(|| trips.iter().zip(lengths).filter(differs).map(|(trip, _)| trip.line).collect())
}
