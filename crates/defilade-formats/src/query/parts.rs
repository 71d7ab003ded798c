//! From a file's tables to a query's candidates and tests. A key that would do nothing is refused.

use super::file::{CandidatesEntry, TestEntry, Text};
use crate::Result;
use defilade_core::{Candidates, Curve, Eye, Measure, Preference, Query, Test, Unit};
use toml::Spanned;

const CANDIDATES: [&str; 8] =
    ["everywhere", "points", "radius", "ring", "reachable", "region", "cover-spots", "near-choke"];

const TESTS: [&str; 13] = [
    "distance",
    "room",
    "path-distance",
    "seen",
    "hidden",
    "sees",
    "cover-from",
    "cover",
    "clearance",
    "height",
    "fits",
    "angle",
    "layer",
];

pub(super) fn candidates(text: Text, mut entry: Spanned<CandidatesEntry>) -> Result<Candidates> {
    let at = Spanned::new(entry.span(), ());
    let CandidatesEntry { kind, around, range, inner } = entry.get_mut();
    let kind = text.choose(kind, "kind of candidates", &CANDIDATES)?;
    let need = |value: &mut Option<f32>, key: &str| {
        value
            .take()
            .ok_or_else(|| text.fault(&at, format!("{kind:?} needs `{key}`; add it, in metres")))
    };
    let mut points = || around.take().map_or("self".to_owned(), |name| name.to_lowercase());
    let candidates = match kind {
        "everywhere" => Candidates::Everywhere,
        "points" => Candidates::Points(points()),
        "region" => Candidates::Region(points()),
        "radius" => Candidates::Radius(points(), need(range, "range")?),
        "ring" => Candidates::Ring(points(), need(inner, "inner")?, need(range, "range")?),
        "reachable" => Candidates::Reachable(points(), need(range, "range")?),
        "cover-spots" => Candidates::CoverSpots(points(), need(range, "range")?),
        _ => Candidates::NearChoke(points(), need(range, "range")?),
    };
    let left =
        [("around", around.is_some()), ("range", range.is_some()), ("inner", inner.is_some())];
    refuse_unused(&left, kind).map_err(|message| text.fault(&at, message))?;
    Query::new(candidates.clone()).check().map_err(|error| text.fault(&at, error))?;
    Ok(candidates)
}

pub(super) fn test(text: Text, entry: Spanned<TestEntry>) -> Result<Test> {
    let at = Spanned::new(entry.span(), ());
    let mut entry = entry.into_inner();
    let fault = |message: &dyn std::fmt::Display| text.fault(&at, message);
    let kind = text.choose(&entry.kind, "test", &TESTS)?;
    let measure = measure(text, kind, &mut entry, &fault)?;
    let mut test = Test::new(
        entry.name.take().filter(|name| !name.trim().is_empty()).unwrap_or(kind.to_owned()),
        measure,
    );
    (test.min, test.max) = (entry.min.unwrap_or(test.min), entry.max.unwrap_or(test.max));
    test.preference = preference(text, &mut entry, &fault)?;
    test.weight = test.preference.and_then(|_| entry.weight.take()).unwrap_or(test.weight);
    let left = [
        ("points", entry.points.is_some()),
        ("from", entry.from.is_some()),
        ("layer", entry.layer.is_some()),
        ("stance", entry.stance.is_some()),
        ("eye_height", entry.eye_height.is_some()),
        ("radius", entry.radius.is_some()),
        ("footprint", entry.footprint.is_some()),
        ("curve", entry.curve.is_some()),
        ("between", entry.between.is_some()),
        ("exponent", entry.exponent.is_some()),
        ("weight", entry.weight.is_some()),
    ];
    refuse_unused(&left, kind).map_err(|message| fault(&message))?;
    if (entry.min, entry.max, test.preference) == (None, None, None) {
        return Err(fault(&format!(
            "this {kind:?} test neither filters nor scores; give it `min`, `max`, `prefer` or `curve`"
        )));
    }
    test.check().map_err(|error| fault(&error))?;
    Ok(test)
}

type Fault<'a> = &'a dyn Fn(&dyn std::fmt::Display) -> crate::Error;

/// Takes the keys that it uses, as does the next function.
fn measure(text: Text, kind: &str, entry: &mut TestEntry, fault: Fault) -> Result<Measure> {
    let need = |name: &mut Option<String>, key: &str| {
        let missing =
            || fault(&format!("the test {kind:?} needs `{key}`; add it, with a name in quotes"));
        name.take().map(|name| name.to_lowercase()).ok_or_else(missing)
    };
    let mut height = || match entry.stance.take() {
        Some(stance)
            if text.choose(&stance, "stance", &["standing", "crouching"])? == "crouching" =>
        {
            Ok(Eye::CROUCHING)
        }
        Some(_) => Ok(Eye::STANDING),
        None => crate::Result::<f32>::Ok(entry.eye_height.take().unwrap_or(Eye::STANDING)),
    };
    let points = &mut entry.points;
    Ok(match kind {
        "distance" => Measure::Distance(need(points, "points")?),
        "room" => Measure::Room(need(points, "points")?),
        "path-distance" => Measure::PathDistance(need(points, "points")?),
        "seen" => Measure::Seen(need(points, "points")?, height()?),
        "hidden" => Measure::Hidden(need(points, "points")?, height()?),
        "sees" => Measure::Sees(need(points, "points")?, height()?),
        "cover-from" => Measure::CoverFrom(need(points, "points")?),
        "cover" if points.is_some() => Measure::CoverTowards(need(points, "points")?),
        "cover" => Measure::Cover,
        "clearance" => Measure::Clearance,
        "height" => Measure::Height,
        "angle" => Measure::Angle(need(points, "points")?, need(&mut entry.from, "from")?),
        "layer" => Measure::Layer(need(&mut entry.layer, "layer")?),
        _ => {
            let unit = entry
                .radius
                .take()
                .map(Unit::disc)
                .or_else(|| entry.footprint.take().map(Unit::square));
            let unit = unit.ok_or_else(|| {
                fault(&"the test \"fits\" needs `radius` or `footprint`; add one")
            })?;
            Measure::Fits(unit.map_err(|error| fault(&error))?)
        }
    })
}

fn preference(text: Text, entry: &mut TestEntry, fault: Fault) -> Result<Option<Preference>> {
    if let Some(word) = &entry.prefer {
        let is_high = text.choose(word, "preference", &["high", "low"])? == "high";
        return Ok(Some(if is_high { Preference::High } else { Preference::Low }));
    }
    let Some(word) = entry.curve.take() else { return Ok(None) };
    let form = text.choose(&word, "curve", &["linear", "power", "smooth", "bell"])?;
    let Some(&[from, to]) = entry.between.take().as_deref() else {
        return Err(fault(&"a curve needs its two ends; add `between = [from, to]`"));
    };
    let curve = match form {
        "linear" => Curve::linear(from, to),
        "power" => Curve::power(from, to, entry.exponent.take().unwrap_or(2.0)),
        "smooth" => Curve::smooth(from, to),
        _ => Curve::bell(from, to),
    };
    Ok(Some(Preference::Curve(curve.map_err(|error| fault(&error))?)))
}

fn refuse_unused(left: &[(&str, bool)], kind: &str) -> Result<(), String> {
    match left.iter().find(|(_, is_left)| *is_left) {
        Some((key, _)) => {
            Err(format!("`{key}` does nothing for {kind:?} with these other keys; remove it"))
        }
        None => Ok(()),
    }
}
