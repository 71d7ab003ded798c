//! The Moving AI maps, where `../shared` is beside the repository.

use crate::sandbox::Sandbox;
use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

fn maps_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { maps_in(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "map")).collect()
}

/// Every map, or none if they are not here.
fn maps() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/movingai");
    if !folder.is_dir() {
        // Not `eprintln`, which the test runner hides.
        std::io::stderr().write_all(b"skipped: ../shared/data/movingai is not here\n").unwrap();
        return Vec::new();
    }
    let maps = maps_in(&folder);
    assert!(maps.len() > 30);
    maps
}

/// `bench/scenarios.py` runs every row; that takes minutes.
#[test]
fn optimal_methods_match_rows_from_all_over_every_scenario() {
    let sandbox = Sandbox::new();
    for map in maps() {
        let Ok(scenario) = fs::read_to_string(map.with_extension("map.scen")) else { continue };
        let rows = scenario.lines().skip(1).filter(|row| !row.trim().is_empty());
        let rows = Vec::from_iter(rows.clone().step_by(rows.count() / 25));
        sandbox.write("level.map", fs::read(&map).unwrap());
        sandbox.write("rows.scen", rows.join("\n"));
        let is_stale = map.parent().unwrap().ends_with("wc3_stale_scen");
        let is_slow_to_index =
            map.parent().unwrap().ends_with("random") || map.to_str().unwrap().contains("1024");
        for method in ["astar", "jps", "index"].iter().take(if is_slow_to_index { 2 } else { 3 }) {
            let found = sandbox
                .json(&format!("path level.map --scenario rows.scen --method {method} --snap"));
            let agrees =
                rows.iter().zip(found["lengths"].as_array().unwrap()).all(|(row, length)| {
                    let stated: f64 = row.split_whitespace().last().unwrap().parse().unwrap();
                    (length.as_f64().unwrap_or(0.0) - stated).abs() <= 0.0051 + 1e-5 * stated
                });
            assert_eq!(
                [agrees, found["mismatches"] == 0],
                [!is_stale; 2],
                "{method} {}",
                map.display()
            );
        }
    }
}

#[test]
fn every_map_is_analysed_and_only_the_other_format_is_refused() {
    let sandbox = Sandbox::new();
    for map in maps() {
        let text = fs::read_to_string(&map).unwrap();
        sandbox.write("level.map", &text);
        let command = "analyze level.map -o out --sources 4";
        if text.starts_with("type octile-corner") {
            sandbox.assert_refused(command, "level.map:1: the map type is \"octile-corner\"");
            continue;
        }
        let result = sandbox.json(command);
        let ground = text.split_once("map").unwrap().1.matches(['.', 'G', 'S', 'g', 's']).count();
        let cells = result["regions"]
            .as_array()
            .unwrap()
            .iter()
            .map(|region| region["cells"].as_u64().unwrap());
        assert_eq!(cells.sum::<u64>(), ground as u64, "{}", map.display());
        assert_eq!(sandbox.json("analyze out/level.dfl -o out")["chokes"], result["chokes"]);
    }
}
