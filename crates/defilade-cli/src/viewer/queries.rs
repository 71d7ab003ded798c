//! A position query, and what it made of one place.

use super::{reply::Reply, sight_lines, snapshot::Study};
use crate::{
    commands::query::{points_in, results, why_empty},
    json::{self, Address, number},
};
use anyhow::{Result, bail, ensure};
use defilade::{
    Answer, Candidates, Cell, Eye, Measure, Preference, Query, Selection, Test, world::Request,
};
use defilade_formats::QueryFile;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

const MAX_THREATS: usize = 64;
const UNIT: &str = "self";
/// The points that stand for the place that is explained. No file's would have this name.
const PLACE: &str = "the place to explain";

#[derive(Deserialize)]
pub struct Enquiry {
    /// The text of a query file.
    text: String,
    unit: Address,
    threats: Vec<Address>,
    /// The place to explain. By default that is the best.
    place: Option<Address>,
}

/// Points that the text does not give are the page's: `self` is the unit, and every other name stands for
/// the threats. A query's own files are not read.
pub fn query(study: &Study, enquiry: Enquiry) -> Result<Reply> {
    let file = QueryFile::parse(&enquiry.text)?;
    ensure!(file.layers.is_empty(), "the viewer reads no [layers]; only \"exposure\" is known");
    ensure!(enquiry.threats.len() <= MAX_THREATS, "place at most {MAX_THREATS} threats");
    let typed = points_in(&file, &study.world, study.snapshot.shared.is_world)?;
    let mut trial = Trial { study, points: typed.clone() };
    for name in file.query.point_names().filter(|&name| !typed.contains_key(name)) {
        let placed = if name == UNIT { &[enquiry.unit][..] } else { &enquiry.threats };
        ensure!(!placed.is_empty(), "There is no threat yet. Click the map to place one.");
        let cells = placed.iter().map(|&cell| study.cell(cell)).collect::<Result<_>>()?;
        trial.points.insert(name.to_owned(), cells);
    }
    let query = &file.query;
    let answer = trial.run(query).or_else(|problem| trial.require_room(query).and(Err(problem)))?;
    let place = enquiry.place.map(|place| study.cell(place)).transpose()?.or(answer.best());
    let names = query.tests.iter().map(|test| &test.name);
    let typed = typed
        .into_iter()
        .map(|(name, cells)| (name, json!(json::cells(study.world.storeys(), &cells))));
    Ok(json!({
        "results": results(study.level(), query, &answer),
        "candidates": answer.candidate_count(),
        "removed": Vec::from_iter(names.zip(answer.removed())),
        "reason": answer.best().is_none().then(|| format!("no place passes: {}", why_empty(query, &answer))),
        "typed": Map::from_iter(typed),
        "explained": place.map(|cell| trial.explain(query, cell)).transpose()?,
    })
    .into())
}

struct Trial<'a> {
    study: &'a Study,
    points: BTreeMap<String, Vec<Cell>>,
}

impl Trial<'_> {
    fn run(&self, query: &Query) -> Result<Answer> {
        let points = Vec::from_iter(self.points.iter().map(|(name, cells)| (&**name, &**cells)));
        let mut answer = Answer::new();
        self.study.world.query_cells(
            query,
            &Request::new(&points).with_unit(self.study.unit).with_filter(&self.study.filter),
            &mut answer,
        )?;
        Ok(answer)
    }

    /// Says in the page's terms what is most often wrong with a query that has failed.
    fn require_room(&self, query: &Query) -> Result<()> {
        let map = self.study.routes()?;
        for (name, cells) in &self.points {
            let room = if query.walks_from(name) {
                map.free_cells()
            } else {
                self.study.terrain().walkable()
            };
            if let Some(&cell) = cells.iter().find(|&&cell| !room.get(cell)) {
                let who = if name == UNIT { "the unit" } else { "a threat" };
                bail!(
                    "there is no room for {who} at {}; drag it onto open floor",
                    self.study.address(cell)
                );
            }
        }
        Ok(())
    }

    /// Every candidate that passes, from the best.
    fn ranked(&self, mut query: Query) -> Result<Answer> {
        query.selection = Selection::Best;
        query.count = usize::MAX;
        query.spacing = 0.0;
        self.run(&query)
    }

    fn explain(&mut self, query: &Query, cell: Cell) -> Result<Value> {
        let lines = self.lines_to(cell);
        self.points.insert(PLACE.to_owned(), vec![cell]);
        let ranked = self.ranked(query.clone())?;
        let mut facts = match ranked.positions().enumerate().find(|(_, choice)| choice.cell == cell)
        {
            Some((rank, choice)) => {
                let readings = query.tests.iter().zip(choice.tests);
                let tests =
                    readings.map(|(test, reading)| row(test, reading.value, reading.score, true));
                json!({ "rank": rank + 1, "score": number(choice.score), "tests": Value::from_iter(tests) })
            }
            None => self.explain_loss(query, cell)?,
        };
        facts["cell"] = json!(self.study.address(cell));
        facts["passed"] = ranked.positions().len().into();
        facts["lines"] = lines;
        Ok(facts)
    }

    /// A query stops measuring a place once a test removes it, so each test is run on it alone.
    fn explain_loss(&self, query: &Query, cell: Cell) -> Result<Value> {
        if !self.study.routes()?.free_cells().get(cell) {
            return Ok(json!({ "hasNoRoom": true, "tests": [] }));
        }
        let alone = |test: Test| {
            let mut single = Query::new(Candidates::Points(PLACE.to_owned())).with(test);
            single.blend = query.blend;
            self.run(&single)
        };
        let mut tests = Vec::new();
        for test in &query.tests {
            let measured = alone(Test::new(&test.name, test.measure.clone()))?;
            let value =
                measured.positions().next().map_or(f32::NAN, |choice| choice.tests[0].value);
            tests.push(row(test, value, None, alone(test.clone())?.best().is_some()));
        }
        let candidates = self.ranked(Query::new(query.candidates.clone()))?;
        let is_candidate = candidates.positions().any(|choice| choice.cell == cell);
        Ok(json!({ "isCandidate": is_candidate, "tests": tests }))
    }

    /// From each threat's eyes to a unit on a cell, standing and crouching. A threat that cannot look has none.
    fn lines_to(&self, cell: Cell) -> Value {
        let threats =
            self.points.iter().filter(|(name, _)| *name != UNIT).flat_map(|(_, cells)| cells);
        let mut threats = Vec::from_iter(threats.copied());
        threats.sort_unstable();
        threats.dedup();
        Value::from_iter(threats.into_iter().take(MAX_THREATS).filter_map(|threat| {
            let line =
                |target| sight_lines::between(self.study, Eye::standing(threat), target).ok();
            let stances = [line(Eye::standing(cell))?, line(Eye::crouching(cell))?];
            Some(json!({ "threat": self.study.address(threat), "stances": stances }))
        }))
    }
}

/// An infinite number is null.
fn row(test: &Test, value: f32, score: Option<f32>, passes: bool) -> Value {
    json!({
        "name": test.name,
        "value": number(value),
        "unit": unit_of(&test.measure),
        "hasCurve": matches!(test.preference, Some(Preference::Curve(_))),
        "score": score.map(number),
        "limits": [number(test.min), number(test.max)],
        "weight": test.preference.map(|_| number(test.weight)),
        "passes": passes,
    })
}

fn unit_of(measure: &Measure) -> &'static str {
    match measure {
        Measure::Distance(_)
        | Measure::Room(_)
        | Measure::PathDistance(_)
        | Measure::Clearance
        | Measure::Height => " m",
        Measure::Angle(..) => "°",
        _ => "",
    }
}
