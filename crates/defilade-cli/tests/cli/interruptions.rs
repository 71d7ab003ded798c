//! A command that is killed as it writes, or finds the disk full, leaves the old output whole.
//!
//! A limit on the size of files does both: its signal kills, and with that ignored the write fails.

use crate::sandbox::Sandbox;

#[test]
fn the_old_output_outlives_a_kill_and_a_full_disk() {
    let sandbox = Sandbox::new();
    sandbox.paint("Tank0Level0Map.bmp", 256, |x, z| x % 40 > 3 || z % 50 < 9);
    for (command, file) in [
        ("defilade analyze outpost.txt -o out", "report.html"),
        ("defilade bake outpost.txt -o out/a.dfl", "a.dfl"),
        ("defilade layer outpost.txt clearance -o out/a.npy", "a.npy"),
        ("defilade layer outpost.txt clearance -o out/a.csv", "a.csv"),
        ("defilade path outpost.txt --from 18,20 --to 150,86 -o out/a.png", "a.png"),
        ("defilade roadmap outpost.txt -o out/a.png", "a.png"),
        ("defilade seek ravine.txt --rounds 2 -o out/a.gif", "a.gif"),
        ("defilade query outpost.txt guards -o out/a.png", "a.png"),
        ("defilade bf1942 generate Tank0Level0Map.bmp -o out", "Tank0Level0Map.raw"),
        (
            "defilade bf1942 convert Tank0Level0Map.bmp -o out/Tank0Level0Map.raw",
            "Tank0Level0Map.raw",
        ),
        ("genpathmaps Tank0Level0Map.bmp out", "Tank0Level0Map.raw"),
    ] {
        for (prelude, status) in [("trap '' XFSZ", Some(2)), ("ulimit -c 0", None)] {
            let _ = std::fs::remove_dir_all(sandbox.path("out"));
            sandbox.write(&format!("out/{file}"), "old");
            let output = sandbox.shell(&format!("{prelude}; ulimit -f 1; exec {command}"));
            let message = String::from_utf8_lossy(&output.stderr);
            assert_eq!(output.status.code(), status, "{command}: {message}");
            assert!(status.is_none() || message.contains("cannot write"), "{command}: {message}");
            // Only a kill may leave a temporary file.
            let mut files = sandbox.files_in("out");
            files.retain(|(name, _)| status.is_some() || !name.starts_with(".defilade-"));
            assert_eq!(files, [(file.to_owned(), b"old".to_vec())], "{command}");
        }
    }
}
