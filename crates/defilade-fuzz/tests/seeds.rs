//! The fuzzer's seeds are sound files, and extreme numbers in them do no harm.

use defilade_fuzz::{TARGETS, damage};
use std::{fs, path::Path};

#[test]
fn each_target_takes_its_seeds_and_refuses_some_damage() {
    for (name, target) in TARGETS {
        let mut refused = 0;
        for entry in
            fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(name)).unwrap()
        {
            let path = entry.unwrap().path();
            let mut choice = 0_usize;
            let seed = fs::read(&path).unwrap();
            target(&seed).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
            for _ in 0..60 {
                choice += 7919;
                let damaged = match *name {
                    "baked" => damage::with_changed_section(&seed, choice, |bytes| {
                        let place = choice % bytes.len();
                        bytes[place] ^= 1 << (choice % 8);
                    }),
                    _ => damage::with_extreme_number(&seed, choice),
                };
                let damaged = damaged.unwrap_or_else(|| seed[..choice % seed.len()].to_vec());
                refused += usize::from(target(&damaged).is_err());
            }
        }
        assert!(refused > 0, "{name} takes anything");
    }
}
