use crate::sandbox::Sandbox;

#[test]
fn a_bad_level_gets_one_line_and_leaves_the_old_output() {
    let sandbox = Sandbox::new();
    sandbox.stdout("analyze ravine.txt -o out");
    let before = sandbox.files_in("out");
    let mut damaged = sandbox.read("out/level.dfl");
    damaged[40] ^= 1;
    let header = "type octile\nheight 2\nwidth 3\nmap\n";
    for (name, contents, expected) in [
        ("a.map", format!("{header}...\n..").into_bytes(), "a.map:6: this row has 2 cells"),
        ("b.map", format!("{header}...").into(), "b.map:5: the file ends at row 1"),
        ("c.txt", "..\n.x".into(), "c.txt:2: 'x' in column 2"),
        ("d.txt", Vec::new(), "d.txt: this file is empty"),
        ("e.dfl", damaged, "e.dfl: this baked file is damaged"),
        ("f.pgm", "P5 20000 9 255\n".into(), "f.pgm: a level of 20000 x 9 cells is not supported"),
        ("g.docx", "..".into(), "g.docx: this is not a level file"),
    ] {
        sandbox.write(name, contents);
        let line = format!("analyze {name} -o out --json");
        sandbox.assert_refused(&line, expected);
        assert_eq!(sandbox.run(&line).stderr.iter().filter(|&&byte| byte == b'\n').count(), 1);
        sandbox.assert_refused(&format!("analyze {name} -o fresh"), expected);
    }
    sandbox.assert_refused("analyze missing.map -o out", "missing.map: cannot read this file");
    assert!(sandbox.files_in("out") == before && !sandbox.path("fresh").exists());
}

#[test]
fn a_bad_flag_is_named() {
    let sandbox = Sandbox::new();
    for (flags, expected) in [
        ("--cell-size 0", "the cell size is 0"),
        ("--cell-size -1", "the cell size is -1"),
        ("--merge-ratio 60", "the merge ratio is 60, but it must be from 0 to 1"),
        ("--clutter-size nan", "the clutter size is NaN"),
        ("--eye-height -2", "the eye height is -2"),
        ("--sources 0", "the number of traffic sources is 0"),
        ("--narrow 99", "the length called narrow is 99"),
        ("--between 5,5", "the number of traffic points is 1"),
        ("--between 5,5 --between 0,3", "0,3 is blocked; the nearest free cell is 1,3"),
        ("--between 5,5 --between -1,3", "-1,3 is outside the level"),
        ("--between 5;5", "two whole numbers"),
        ("--threads 0", "--threads"),
    ] {
        sandbox.assert_refused(&format!("analyze ravine.txt -o out {flags}"), expected);
    }
    sandbox.assert_refused("layer ravine.txt clearence -o x.npy", "clearance");
    sandbox.assert_refused("layer ravine.txt regions -o x.tiff", "must end in .npy, .csv or .png");
    sandbox.assert_refused("layer ravine.txt fits -o x.npy", "needs --radius or --footprint");
    sandbox.assert_refused("probe ravine.txt --at 64,0", "64,0 is outside the level");
    assert!(!sandbox.path("out").exists());
}

#[test]
fn if_one_file_cannot_be_written_none_is_replaced() {
    let sandbox = Sandbox::new();
    sandbox.stdout("analyze ravine.txt -o out");
    std::fs::remove_file(sandbox.path("out/analysis.json")).unwrap();
    std::fs::create_dir(sandbox.path("out/analysis.json")).unwrap();
    let before = sandbox.files_in("out");
    sandbox.assert_refused("analyze outpost.txt -o out", "analysis.json: it is a folder");
    assert!(sandbox.files_in("out") == before);
}

#[test]
fn the_level_itself_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.stdout("layer ravine.txt walkable -o map.png");
    sandbox.assert_refused("analyze map.png -o .", "which this command reads");
    sandbox.assert_refused("layer map.png regions -o ./map.png", "which this command reads");
    sandbox.assert_refused("analyze ravine.txt -o map.png", "is a file");
}
