//! A level's review, as `check`, the report and the viewer give it.

use crate::json::{World, cell, cells};
use defilade::Finding;
use defilade_formats::Level;
use serde_json::{Value, json};

pub fn severity(finding: &Finding) -> &'static str {
    if finding.is_error { "error" } else { "warning" }
}

pub fn entry(level: &Level, finding: &Finding) -> Value {
    json!({
        "rule": finding.rule.name(),
        "severity": severity(finding),
        "cell": cell(level.terrain.storeys(), finding.cell),
        "world": World::new(level).at(finding.cell),
        "line": cells(level.terrain.storeys(), &finding.line),
        "message": finding.to_string(),
    })
}

/// For a page: the first few of each rule, and how many there are in all.
pub fn listing(level: &Level, findings: &[Finding]) -> Value {
    const OF_EACH_RULE: usize = 50;
    let listed = findings
        .chunk_by(|a, b| a.rule == b.rule)
        .flat_map(|alike| alike.iter().take(OF_EACH_RULE));
    let mut listed = Vec::from_iter(listed);
    listed.sort_by_key(|finding| !finding.is_error);
    json!({ "count": findings.len(), "listed": Value::from_iter(listed.into_iter().map(|finding| entry(level, finding))) })
}
