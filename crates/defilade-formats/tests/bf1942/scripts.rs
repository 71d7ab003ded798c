//! Reading and editing `AIpathFinding.con`.

use crate::assert_fails;
use defilade_formats::bf1942::{Script, Vehicle};

const SCRIPT: &str = "\
if v_arg1 == host
rem ai.addSearchMap Old9 0 0 1 1 1 1 0
  ai.addSearchMap Tank0 0 0 25 3.0 0.3 2.5 0 0 1.0/3.0/7.0
ai.addSearchType Tank 0 0
ai.setMapSpawnPoints 0 156/240 , 147.5/245,
ai.addSearchMap Infantry1 0 1.5 40 rem the rest as usual
ai.addSearchType Infantery 1 0
ai.setMapSpawnPoints 1
beginrem
ai.addSearchMap Amphibius4 0 1000 30 4.0 0.3 2.5 0
endrem
ai.addSearchType Boat
ai.addSearchType LandingCraft
ai.addSearchMap Car4 0 0 20 4.0 0.3 2.5 0
ai.addSearchType Car  2 0
ai.setMapSpawnPoints 2 8/9
ai.setSmoothin 2 6
ai.loadMaps
else
ai.addSearchMap Client5 0 0 1 1 1 2 0
endIf";

fn parse(text: &str) -> Script {
    Script::parse(text.as_bytes()).unwrap()
}

fn text(script: &Script) -> String {
    String::from_utf8(script.to_bytes()).unwrap()
}

#[test]
fn remarks_wrappers_and_missing_arguments_are_read_as_the_game_does() {
    let script = parse(SCRIPT);
    let [tank, infantry, car] = script.vehicles() else { panic!("{:?}", script.vehicles()) };
    assert_eq!((tank.map.slope, &tank.map.levels), (25.0, &(0..=2)));
    assert_eq!(tank.map.spawn_points, [[156.0, 240.0], [147.5, 245.0]]);
    assert_eq!((infantry.info_name(), infantry.map.clip), ("InfanteryInfo.raw".into(), [0.4, 2.0]));
    assert_eq!(car.search_map_name(1), "Car4Level1Map.raw");
    assert!(script.loads_maps() && script.mistakes().is_empty());
}

#[test]
fn a_script_reads_the_same_however_it_is_saved_and_comes_back_as_it_was() {
    let variants = [
        SCRIPT.replace('\n', "\r\n\r\n").into_bytes(),
        SCRIPT.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{}", SCRIPT.replace(' ', "\t").replace("ai.add", "AI.ADD")).into_bytes(),
        format!("\u{feff}\u{feff}rem Straße\n{SCRIPT}").into_bytes(),
        [b"rem Stra\xdfe \x81\xff\n", SCRIPT.as_bytes()].concat(),
    ];
    for bytes in variants {
        let script = Script::parse(&bytes).unwrap();
        assert_eq!((script.vehicles(), script.to_bytes()), (parse(SCRIPT).vehicles(), bytes));
    }
}

#[test]
fn an_edit_changes_only_its_own_lines_and_the_numbers_of_later_maps() {
    let mut script = parse(&SCRIPT.replace('\n', "\r\n"));
    script.set_spawn_points("infantry1", &[[1.5, 2.0]]).unwrap();
    script.add_vehicle(&Vehicle::standard("Boat").unwrap()).unwrap();
    script.set_spawn_points("Boat2", &[[3.0, 4.0]]).unwrap();
    let boat = "ai.addSearchMap Boat2 1 8 30 125.0 0.3 2.5 0 2 5\nai.setMapSpawnPoints 2 3/4\nai.addSearchType Boat 2 2";
    let expected = SCRIPT
        .replace("Points 1", "Points 1 1.5/2")
        .replace("Car  2", "Car  3")
        .replace("Points 2", "Points 3")
        .replace("Smoothin 2", "Smoothin 3")
        .replace("ai.addSearchType Boat", boat);
    assert_eq!(text(&script), expected.replace('\n', "\r\n"));
    assert_fails(script.add_vehicle(&Vehicle::standard("Car").unwrap()), "already");
}

#[test]
fn with_no_boats_the_car_is_map_2_and_still_the_fifth_type() {
    let mut script = Script::default();
    for name in ["Car", "Tank", "Infantry"] {
        script.add_vehicle(&Vehicle::standard(name).unwrap()).unwrap();
    }
    let text = text(&script);
    let types =
        Vec::from_iter(text.lines().filter_map(|line| line.strip_prefix("ai.addSearchType ")));
    assert_eq!(types, ["Tank 0 0", "Infantry 1 0", "Boat", "LandingCraft", "Car 2 0"]);
    assert_eq!(
        script.vehicles(),
        Vec::from_iter(Vehicle::all_standard().filter(|vehicle| !vehicle.map.is_water))
    );
    assert!(text.ends_with("ai.loadMaps\r\n"));
}

#[test]
fn a_line_that_cannot_work_is_a_mistake_and_one_that_cannot_be_read_is_refused() {
    let mistake = |from, to| parse(&SCRIPT.replace(from, to)).mistakes()[0].to_string();
    assert!(
        mistake("Car  2 0", "Car 4 0").starts_with("line 15: ai.addSearchType: there is no map 4")
    );
    assert!(mistake("Car  2 0", "Car 2 3").contains("Car4 has no level 3"));
    assert!(mistake("Map Car4", "Map TANK0").contains("an earlier line has this name"));
    assert!(mistake("endrem", "").starts_with("line 9: this beginrem hides"));
    assert!(
        mistake("ai.loadMaps", "ai.loadMaps\nai.addSearchMap Heli5").contains("loaded already")
    );
    for (from, to, expected) in [
        ("0 1.5 40", "0 1,5 40", "line 6: ai.addSearchMap: the depth is \"1,5\""),
        ("8/9", "8 9", "line 16: ai.setMapSpawnPoints: \"8 9\" is not a point"),
        ("Map Car4", "Map ../Car4", "cannot name a map"),
        ("Car  2 0", "Car -1 0", "a whole number"),
    ] {
        assert_fails(Script::parse(SCRIPT.replace(from, to).as_bytes()), expected);
    }
}

#[test]
fn a_remark_in_another_encoding_survives_behind_a_byte_order_mark() {
    let bytes = b"\xef\xbb\xbfrem caf\xe9 and caf\xc3\xa9\r\n";
    assert_eq!(Script::parse(bytes).unwrap().to_bytes(), bytes);
}
