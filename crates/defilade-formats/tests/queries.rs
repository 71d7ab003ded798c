//! Query files, and what is wrong with them.

use defilade_core::{Blend, Candidates, Curve, Eye, Measure, Place, Preference, Query, Test, Unit};
use defilade_formats::QueryFile;

const TAKE_COVER: &str = r#"
spacing = 2
[candidates]
kind = "Reachable"
range = 20
[[test]]
name = "cover"
kind = "cover_from"
points = "threats"
min = 0.5
prefer = "high"
weight = 0.5
[[test]]
name = "walk"
kind = "path distance"
points = "Self"
prefer = "LOW"
weight = 3
[[test]]
kind = "distance"
points = "threats"
curve = "linear"
between = [0, 10]
"#;

#[test]
fn a_file_says_what_code_does_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cover.toml");
    let text =
        format!("\u{feff}{TAKE_COVER}[layers]\nFire = 'maps\\fire.npy'").replace('\n', "\r\n");
    std::fs::write(&path, text).unwrap();
    let file = QueryFile::read(&path).unwrap();
    assert_eq!(file.query, Query::take_cover(20.0));
    assert_eq!(file.layers["fire"], folder.path().join("maps/fire.npy"));
    assert_eq!(QueryFile::ready("Take_Cover", None, None).unwrap().query, file.query);
}

#[test]
fn a_ready_query_can_be_changed() {
    let file = QueryFile::parse(
        r#"ready = "take-cover"
        count = 2
        combine = "mean"
        points = { self = [1, 2], threats = [[3, 4], [5, 6, 7]] }
        candidates = { kind = "ring", inner = 2, range = 9 }
        test = [
            { name = "Cover", kind = "hidden", points = "threats", stance = "crouching", min = 1 },
            { kind = "distance", points = "self", curve = "power", between = [9, 0], exponent = 3 },
            { kind = "fits", footprint = 2, min = 1 },
        ]"#,
    )
    .unwrap();
    let mut expected = Query::take_cover(8.0)
        .with(
            Test::new("distance 2", Measure::Distance("self".into()))
                .prefer(Preference::Curve(Curve::power(9.0, 0.0, 3.0).unwrap()), 1.0),
        )
        .with(Test::new("fits", Measure::Fits(Unit::square(2).unwrap())).at_least(1.0));
    expected.tests[0] =
        Test::new("Cover", Measure::Hidden("threats".into(), Eye::CROUCHING)).at_least(1.0);
    (expected.count, expected.blend, expected.candidates) =
        (2, Blend::Mean, Candidates::Ring("self".into(), 2.0, 9.0));
    assert_eq!(file.query, expected);
    assert_eq!(
        file.points["threats"],
        [Place::Position([3.0, 4.0]), Place::Point([5.0, 6.0, 7.0])]
    );
}

#[test]
fn a_fault_gives_its_line_and_a_remedy() {
    for (old, new, line, words) in [
        ("path distance", "path-distnace", 15, "did you mean \"path-distance\""),
        ("Reachable", "reachble", 4, "did you mean \"reachable\""),
        ("weight = 3", "wieght = 3", 18, "the nearest is `weight`"),
        ("weight = 3", "weight = -3", 13, "a weight is -3"),
        ("weight = 3", "count = 3", 18, "move this line above"),
        ("weight = 3", "stance = 'crouching'", 13, "`stance` does nothing"),
        ("weight = 3", "curve = 'bell'", 13, "`curve` does nothing"),
        ("prefer = \"LOW\"\nweight = 3", "", 13, "neither filters nor scores"),
        ("prefer = \"LOW\"", "curve = 'bell'", 13, "between = [from, to]"),
        ("points = \"Self\"", "", 13, "needs `points`"),
        ("min = 0.5", "min = nan", 6, "least and greatest"),
        ("\"walk\"", "'cover'", 13, "two tests are named"),
        ("range = 20", "", 3, "needs `range`"),
        ("spacing = 2", "spacing = -2", 2, "spacing"),
        ("spacing = 2", "range = 2", 2, "does nothing here"),
        ("spacing = 2", "ready = 'wall-off'\ncount = 2", 3, "does nothing here"),
        ("weight = 3", "weight = '3'", 18, "expected a number"),
        ("spacing = 2", "points.self = [1]", 2, "write [x, y]"),
        ("spacing = 2", "ready = 'ambsuh'", 2, "did you mean \"ambush\""),
    ] {
        let error = QueryFile::parse(&TAKE_COVER.replace(old, new)).unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains(words), "{new}: {error}");
    }
    assert!(QueryFile::parse("").unwrap_err().to_string().contains("no candidates"));
}
