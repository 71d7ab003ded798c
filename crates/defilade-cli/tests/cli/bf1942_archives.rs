//! `bf1942 unpack` and `pack`, and archives as levels.

use crate::{bf1942_sample::crossing, sandbox::Sandbox};

const LEVEL: &str = "out/bf1942/levels/Crossing";

fn packed() -> Sandbox {
    let sandbox = Sandbox::new();
    crossing(&sandbox);
    sandbox.stdout("bf1942 pack Crossing -o game/Crossing.rfa");
    sandbox
}

#[test]
fn an_unpacked_level_is_packed_as_it_was_and_never_over_its_original() {
    let sandbox = packed();
    let mut original = sandbox.read("game/Crossing.rfa");
    let last = original.len() - 1;
    [9, last - 6, last].into_iter().for_each(|unknown| original[unknown] = 77);
    sandbox.write("game/Crossing.rfa", &original);
    sandbox.stdout("bf1942 unpack game/Crossing.rfa -o out");
    assert_eq!(sandbox.files_in(LEVEL), sandbox.files_in("Crossing"));
    sandbox.write("out/.git/config", "private");
    for folder in ["out", LEVEL] {
        sandbox.stdout(&format!("bf1942 pack {folder} -o again.rfa"));
        assert!(sandbox.read("again.rfa") == original);
        sandbox.assert_refused(
            &format!("bf1942 pack {folder} -o game/Crossing.rfa"),
            "stays as it is",
        );
    }

    sandbox.stdout("bf1942 generate out -o out --vehicle Tank");
    assert_eq!(sandbox.json("bf1942 pack out -o again.rfa")["files"], 14 + 6);
    assert_eq!(sandbox.answer("bf1942 inspect again.rfa").0, Some(0));
}

#[test]
fn unpacking_replaces_nothing_and_a_damaged_archive_leaves_nothing() {
    let sandbox = packed();
    sandbox.write(&format!("{LEVEL}/Init.con"), "my work");
    sandbox.assert_refused("bf1942 unpack game/Crossing.rfa -o out", "Init.con differs");
    assert_eq!(sandbox.files_in(LEVEL), [("Init.con".to_owned(), b"my work".to_vec())]);

    let mut damaged = sandbox.read("game/Crossing.rfa");
    let middle = damaged.len() / 2;
    damaged[middle..middle + 300].fill(0);
    sandbox.write("damaged.rfa", damaged);
    sandbox.assert_refused("bf1942 unpack damaged.rfa -o new", "truncated or damaged");
    assert!(!sandbox.path("new").exists() && !sandbox.path("new.defilade").exists());
}

#[cfg(unix)]
#[test]
fn no_link_is_followed_into_an_archive_or_out_of_one() {
    let sandbox = packed();
    sandbox.write("out/keep", "");
    std::os::unix::fs::symlink(sandbox.path("game"), sandbox.path("out/bf1942")).unwrap();
    sandbox.assert_refused("bf1942 unpack game/Crossing.rfa -o out", "is a link");
    sandbox.assert_refused("bf1942 pack out -o out.rfa", "is a link");
    assert!(!sandbox.path("game/levels").exists());
}

#[test]
fn a_patch_has_the_maps_of_the_folder_and_keeps_paint() {
    let sandbox = packed();
    let original = sandbox.read("game/Crossing.rfa");
    let bake = "bf1942 generate game/Crossing.rfa -o game/Crossing_001.rfa --vehicle Tank";
    sandbox.stdout(bake);
    sandbox.stdout("bf1942 generate Crossing -o Crossing --vehicle Tank");
    assert_eq!(sandbox.json("bf1942 unpack game/Crossing_001.rfa -o out")["files"], 6);
    assert_eq!(
        sandbox.files_in(&format!("{LEVEL}/Pathfinding")),
        sandbox.files_in("Crossing/Pathfinding")
    );
    assert_eq!(sandbox.json("bf1942 unpack game/Crossing.rfa -o whole")["files"], 14 + 6);

    let crosses = || {
        sandbox
            .answer("bf1942 route game/Crossing.rfa --vehicle Tank --from 130,256 --to 325,250")
            .0
            == Some(0)
    };
    assert!(crosses());
    sandbox.stdout("bf1942 convert game/Crossing.rfa -o Tank0Level0Map.png");
    let mut picture = image::open(sandbox.path("Tank0Level0Map.png")).unwrap().into_luma8();
    (0..512).for_each(|y| picture[(280, y)].0 = [255]);
    picture.save(sandbox.path("Tank0Level0Map.png")).unwrap();
    sandbox.stdout("bf1942 generate Tank0Level0Map.png -o game/Crossing_001.rfa");
    sandbox.stdout(bake);
    assert!(!crosses());
    sandbox.stdout(&format!("{bake} --fresh"));
    assert!(crosses());

    sandbox
        .assert_refused("bf1942 generate game/Crossing.rfa -o game/Crossing.rfa", "stays as it is");
    assert!(sandbox.read("game/Crossing.rfa") == original);
}

#[test]
fn an_old_bake_is_no_paint_after_the_level_is_unpacked_or_packed() {
    let sandbox = packed();
    sandbox.stdout("bf1942 generate game/Crossing.rfa -o game/Crossing_001.rfa --vehicle Tank");
    sandbox.write("game/Crossing.defilade/footprints.csv", "name,width\ncrates,2");
    let elsewhere = sandbox.json("bf1942 generate game/Crossing.rfa -o trial --vehicle Tank");
    assert!(!elsewhere["warnings"].to_string().contains("paint"));
    sandbox.assert_refused(
        "bf1942 generate game/Crossing.rfa -o game/Crossing.rfa",
        "Crossing_001.rfa",
    );

    sandbox.stdout("bf1942 unpack game/Crossing.rfa -o out");
    let objects = format!("{LEVEL}/StaticObjects.con");
    sandbox.write(&objects, sandbox.text(&objects).replace("bridge", "birdsong"));
    sandbox.stdout("bf1942 pack out/bf1942 -o release/Crossing.rfa");
    for (source, output) in [
        ("out", "alone/Crossing_001.rfa"),
        ("out", "out"),
        ("release/Crossing.rfa", "release/Crossing_001.rfa"),
    ] {
        let made = sandbox.json(&format!("bf1942 generate {source} -o {output} --vehicle Tank"));
        assert_eq!(
            (&made["vehicles"][0]["painted"], &made["objects"]["guessed"]),
            (&0.into(), &2.into()),
            "{output}"
        );
        assert_eq!(
            sandbox
                .answer(&format!(
                    "bf1942 route {output} --vehicle Tank --from 130,256 --to 325,250"
                ))
                .0,
            Some(1)
        );
    }
}

#[test]
fn a_patch_says_when_its_script_hides_a_change_to_the_levels() {
    let sandbox = packed();
    let warnings = |brush: u32| {
        sandbox.write(
            "Crossing/AIpathFinding.con",
            format!(
                "ai.addSearchMap Tank0 0 0 30 {brush}\nai.addSearchType Tank 0 0\nai.loadMaps\n"
            ),
        );
        sandbox.stdout("bf1942 pack Crossing -o game/Crossing.rfa");
        sandbox.json("bf1942 generate game/Crossing.rfa -o game/Crossing_001.rfa --spawn 130,256")["warnings"].to_string()
    };
    assert_eq!(
        [3, 3, 9].map(|brush| warnings(brush).contains("other settings for Tank")),
        [false, false, true]
    );
}
