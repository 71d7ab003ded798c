//! The `genpathmaps` program.

use crate::sandbox::Sandbox;
use std::process::Command;

/// The exit status, and what it wrote to standard error.
fn run(sandbox: &Sandbox, line: &str) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_genpathmaps"));
    let output =
        command.args(line.split_whitespace()).current_dir(sandbox.path(".")).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

fn with_a_tank() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.paint("Tank0Level0Map.bmp", 1024, |x, z| x != 100 || z >= 200);
    assert_eq!(run(&sandbox, "Tank0Level0Map.bmp set"), (Some(0), String::new()));
    sandbox
}

#[test]
fn each_source_and_option_writes_the_old_tools_names() {
    let sandbox = with_a_tank();
    sandbox.stdout("bf1942 generate Tank0Level0Map.bmp -o same");
    assert_eq!(sandbox.files_in("set"), sandbox.files_in("same"));
    sandbox.write("InfanteryInfo.raw", sandbox.read("set/TankInfo.raw"));
    let cases = [
        ("/S -I Tank0Level0Map.bmp", "Tank.raw TankInfo.raw"),
        ("/M Tank0Level0Map.bmp", "Tank0Level0Map.raw Tank0Level1Map.raw Tank0Level2Map.raw"),
        ("set/Tank0Level0Map.raw", "Tank.bmp Tank0Level0Map.bmp TankInfo.bmp"),
        ("/D set/Tank0Level0Map.raw", "Tank.bmp Tank0Level0Map.bmp TankInfo.bmp"),
        ("/R /S set/Tank0Level0Map.raw", "Tank.raw"),
        ("/T set/Tank0Level0Map.raw", "Tank.txt"),
        ("/8 /M set/Tank0Level0Map.raw", "Tank0Level0Map8Bit.raw"),
        ("set/Tank0Level2Map.raw", "Tank0Level2Map.bmp"),
        ("set/Tank.raw", "Tank.bmp"),
        ("InfanteryInfo.raw", "InfanteryInfo.bmp"),
    ];
    for (number, (line, names)) in cases.into_iter().enumerate() {
        assert_eq!(
            run(&sandbox, &format!("{line} out{number}")),
            (Some(0), String::new()),
            "{line}"
        );
        assert_eq!(sandbox.names_in(&format!("out{number}")), names, "{line}");
    }
    let depth = |name| sandbox.read(name)[28];
    assert_eq!(
        ["out2/Tank0Level0Map.bmp", "out2/Tank.bmp", "out3/Tank0Level0Map.bmp"].map(depth),
        [1, 4, 4]
    );
    let open = |name| image::open(sandbox.path(name)).unwrap().to_luma8();
    assert_eq!(open("out2/Tank0Level0Map.bmp"), open("Tank0Level0Map.bmp"));
    assert_ne!(open("out2/Tank.bmp"), open("out3/Tank.bmp"));
    for (source, folder) in [("out5/Tank.txt", "text"), ("/S out6/Tank0Level0Map8Bit.raw", "grey")]
    {
        run(&sandbox, &format!("{source} {folder}"));
        assert_eq!(sandbox.files_in(folder), sandbox.files_in("out4"));
    }
}

#[test]
fn a_boat_is_edited_through_its_level_2() {
    let sandbox = Sandbox::new();
    sandbox.paint("landingcraft3Level0Map.bmp", 2048, |x, z| x + 2 * z > 900);
    run(&sandbox, "landingcraft3Level0Map.bmp first");
    assert_eq!(sandbox.files_in("first").len(), 8);
    run(&sandbox, "first/LandingCraft3Level2Map.raw .");
    sandbox.write("LandingCraft3Level0Map.bmp", sandbox.read("LandingCraft3Level2Map.bmp"));
    run(&sandbox, "LandingCraft3Level0Map.bmp second");
    for name in ["LandingCraft3Level2Map.raw", "LandingCraft3Level5Map.raw", "LandingCraftInfo.raw"]
    {
        assert_eq!(sandbox.read(&format!("first/{name}")), sandbox.read(&format!("second/{name}")));
    }
    assert_eq!(sandbox.json("bf1942 inspect second")["findings"], serde_json::json!([]));
}

#[test]
fn the_old_tools_faults_are_gone() {
    let sandbox = with_a_tank();
    run(&sandbox, "-A Tank0Level0Map.bmp long");
    assert_eq!(sandbox.read("long/Tank0Level0Map.raw").len(), 24 + 256 * 516);
    sandbox.stdout("bf1942 generate long/Tank0Level0Map.raw -o short");
    assert_eq!(sandbox.files_in("short"), sandbox.files_in("set"));

    let mut blue_for_free = sandbox.read("Tank0Level0Map.bmp");
    blue_for_free[54] = 255;
    sandbox.write("Car0Level0Map.bmp", blue_for_free);
    assert!(run(&sandbox, "Car0Level0Map.bmp car").1.contains("Car0 is written as Car4"));
    assert_eq!(sandbox.read("car/Car.raw"), sandbox.read("set/Tank.raw"));
    for line in [
        "-x Tank0Level0Map.bmp out",
        "/m Tank0Level0Map.bmp out",
        "Tank0Level0Map.bmp",
        "none.raw out",
    ] {
        assert_eq!(run(&sandbox, line).0, Some(2), "{line}");
    }
    assert!(!sandbox.path("out").exists());
}
