//! libFuzzer, on the target that `DEFILADE_FUZZ` names. `scripts/fuzz` builds and runs it.

#![no_main]
#![allow(missing_docs, reason = "the macros make public functions")]

use defilade_fuzz::{TARGETS, Target, damage};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use std::sync::LazyLock;

static CHOSEN: LazyLock<(&str, Target)> = LazyLock::new(|| {
    let name = std::env::var("DEFILADE_FUZZ").unwrap_or_default();
    *TARGETS.iter().find(|target| target.0 == name).expect("DEFILADE_FUZZ names a target")
});

fuzz_target!(|bytes: &[u8]| drop(CHOSEN.1(bytes)));

fuzz_mutator!(|bytes: &mut [u8], len: usize, most: usize, seed: u32| {
    let file = &bytes[..len];
    let choice = seed as usize / 8;
    let changed = match (CHOSEN.0, seed % 8) {
        ("baked", 1..) => damage::with_changed_section(file, choice, |payload| {
            // Most lengths inside a section must stay as they are.
            let len = payload.len();
            let room = payload.len() + if seed % 8 < 3 { 8 } else { 0 };
            payload.resize(room.max(1), 0);
            let len = fuzzer_mutate(payload, len, room.max(1));
            payload.truncate(len);
        }),
        (_, 0..3) => damage::with_extreme_number(file, choice),
        _ => None,
    };
    match changed.filter(|changed| changed.len() <= most) {
        Some(changed) => {
            bytes[..changed.len()].copy_from_slice(&changed);
            changed.len()
        }
        None => fuzzer_mutate(bytes, len, most),
    }
});
