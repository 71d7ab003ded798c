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

#[test]
fn every_map_is_analysed_and_only_the_other_format_is_refused() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/movingai");
    if !folder.is_dir() {
        // Not `eprintln`, which the test runner hides.
        return writeln!(std::io::stderr(), "skipped: ../shared/data/movingai is not here")
            .unwrap();
    }
    let (sandbox, maps) = (Sandbox::new(), maps_in(&folder));
    assert!(maps.len() > 30);
    for map in maps {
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
