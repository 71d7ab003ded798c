//! What an output may replace, and how.

use crate::sandbox::Sandbox;
use std::{
    fs::{self, Permissions},
    os::unix::fs::{PermissionsExt, symlink},
};

fn mode(sandbox: &Sandbox, name: &str) -> u32 {
    sandbox.path(name).metadata().unwrap().permissions().mode() & 0o777
}

fn set_mode(sandbox: &Sandbox, name: &str, mode: u32) {
    fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap();
}

#[test]
fn no_output_replaces_a_file_that_the_run_read_under_any_name() {
    let sandbox = Sandbox::new();
    sandbox.stdout("layer ravine.txt clearance -o c.npy");
    sandbox.stdout("layer ravine.txt walkable -o plan.png");
    sandbox.stdout("layer ravine.txt walkable -o mask.png");
    sandbox.stdout("layer ravine.txt blocked-by -o map.png");
    sandbox.write("painted.toml", "[[source]]\nfile = 'plan.png'\n[[paint]]\nmask = 'map.png'");
    symlink("c.npy", sandbox.path("soft.npy")).unwrap();
    symlink(".", sandbox.path("here")).unwrap();
    fs::hard_link(sandbox.path("c.npy"), sandbox.path("hard.npy")).unwrap();
    let before = sandbox.files_in(".");
    let distance = "layer ravine.txt distance --from 3,3 --costs";
    for line in [
        &format!("{distance} c.npy -o c.npy"),
        &format!("{distance} c.npy -o soft.npy"),
        &format!("{distance} soft.npy -o c.npy"),
        &format!("{distance} c.npy -o hard.npy"),
        &format!("{distance} c.npy -o here/c.npy"),
        "layer ravine.txt walkable --paint-walkable mask.png -o mask.png",
        "roadmap painted.toml -o plan.png",
        "query painted.toml guards -o map.png",
        "analyze painted.toml -o .",
    ] {
        sandbox.assert_refused(line, "which this command reads");
        assert!(sandbox.files_in(".") == before, "{line}");
    }
}

#[test]
fn a_baked_file_is_updated_in_place_only_if_it_keeps_its_content() {
    let sandbox = Sandbox::new();
    sandbox.stdout("bake ravine.txt -o a.dfl");
    let walkable = sandbox.layer("a.dfl walkable");
    sandbox.stdout("bake a.dfl --index -o a.dfl");
    assert_eq!(sandbox.layer("a.dfl walkable"), walkable);
    sandbox.assert_refused("bake a.dfl --cell-size 3 -o a.dfl", "which this command reads");
    sandbox.stdout("layer ravine.txt walkable -o mask.png");
    sandbox.assert_refused("bake a.dfl --paint mask.png -o a.dfl", "which this command reads");
    assert_eq!(sandbox.layer("a.dfl walkable"), walkable);
}

#[test]
fn an_output_goes_through_a_link_keeps_its_mode_and_spares_a_read_only_file() {
    let sandbox = Sandbox::new();
    for (command, name) in [
        ("layer ravine.txt clearance -o out/a.csv", "a.csv"),
        ("bake ravine.txt -o out/a.dfl", "a.dfl"),
        ("analyze ravine.txt -o out", "analysis.json"),
        ("bf1942 generate ravine.txt --vehicle Tank -o out", "Pathfinding/TankInfo.raw"),
    ] {
        let link = sandbox.path(&format!("out/{name}"));
        sandbox.write("store/real", "old");
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        symlink(sandbox.path("store/real"), &link).unwrap();

        set_mode(&sandbox, "store/real", 0o444);
        sandbox.assert_refused(command, "read-only");
        assert_eq!(sandbox.text("store/real"), "old");

        set_mode(&sandbox, "store/real", 0o640);
        sandbox.stdout(command);
        assert!(link.is_symlink() && sandbox.read("store/real") != b"old", "{command}");
        assert_eq!(mode(&sandbox, "store/real"), 0o640);
        fs::remove_dir_all(sandbox.path("out")).unwrap();
    }
}

#[test]
fn runs_into_one_folder_leave_the_whole_set_of_one() {
    let sandbox = Sandbox::new();
    sandbox.paint("a.png", 256, |x, z| x != 100 || z > 200);
    sandbox.paint("b.png", 256, |x, z| z != 70 || x < 20);
    let generate = |source, folder| format!("bf1942 generate {source}.png -o {folder}");
    let sets = ["a", "b"].map(|name| {
        sandbox.stdout(&generate(name, name));
        sandbox.files_in(name)
    });
    for _ in 0..8 {
        std::thread::scope(|scope| {
            for source in ["a", "b", "a", "b"] {
                let sandbox = &sandbox;
                let line = generate(source, "out");
                scope.spawn(move || sandbox.stdout(&line));
            }
        });
        assert!(sets.contains(&sandbox.files_in("out")));
    }
}

#[test]
fn a_set_that_a_kill_left_unfinished_says_so_and_the_next_run_completes_it() {
    let sandbox = Sandbox::new();
    sandbox.paint("Tank.png", 256, |x, z| x != 100 || z > 200);
    sandbox.stdout("bf1942 generate Tank.png -o out");
    let whole = sandbox.files_in("out");
    let rename = |from, to| fs::rename(sandbox.path(from), sandbox.path(to)).unwrap();
    rename("out/TankInfo.raw", "out/.defilade-new-TankInfo.raw");
    sandbox.write("out/.defilade-old-TankInfo.raw", "old");
    sandbox.write("out/UNFINISHED.txt", "");
    let (status, inspection) = sandbox.answer("bf1942 inspect out");
    assert!(status == Some(1) && inspection["findings"][0]["rule"] == "unfinished-set");

    sandbox.stdout("bf1942 generate Tank.png --vehicle Car -o out");
    let mut now = sandbox.files_in("out");
    now.retain(|(name, _)| !name.starts_with("Car"));
    assert!(now == whole);
}
