//! `.rfa` archives.

use crate::{assert_fails, write};
use defilade_formats::bf1942::{Archive, Bundle, Layout, LevelFolder};
use proptest::prelude::*;
use std::{collections::BTreeMap, io::Cursor, path::PathBuf};
use tempfile::TempDir;

/// An archive that is not packed, written apart from the product, with its data in reverse order.
fn stored(signature: &str, files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = [signature.as_bytes(), &[0; 8], b"a head"].concat();
    let mut rows = Vec::new();
    for (place, (name, content)) in files.iter().enumerate().rev() {
        let numbers = [content.len(), content.len(), bytes.len(), 7, 8, place]
            .map(|number| (number as u32).to_le_bytes());
        rows.insert(
            0,
            [&(name.len() as u32).to_le_bytes(), name.as_bytes(), numbers.as_flattened()].concat(),
        );
        bytes.extend(*content);
    }
    let table_at = (bytes.len() as u32).to_le_bytes();
    bytes[signature.len()..][..4].copy_from_slice(&table_at);
    [&bytes, &(files.len() as u32).to_le_bytes()[..], &rows.concat(), b"a tail"].concat()
}

fn contents(bundle: &Bundle) -> BTreeMap<String, Vec<u8>> {
    bundle.files().map(|file| (file.name().to_owned(), file.read().unwrap())).collect()
}

fn pack(layout: &Layout, files: &BTreeMap<String, Vec<u8>>) -> defilade_formats::Result<Vec<u8>> {
    let names = Vec::from_iter(files.keys().cloned());
    let mut bytes = Cursor::new(Vec::new());
    layout.write(&mut bytes, &names, |place| Ok(files[&names[place]].clone()))?;
    Ok(bytes.into_inner())
}

fn parse(bytes: Vec<u8>) -> Bundle {
    Archive::parse(bytes).unwrap().into()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn what_is_packed_comes_back(runs in prop::collection::btree_map("d/[xyzé ]{0,6}x", prop::collection::vec((any::<u8>(), prop_oneof![1..4_usize, 1..20_000_usize]), 0..12), 0..4)) {
        let expand = |runs: Vec<(u8, usize)>| runs.into_iter().flat_map(|(byte, count)| std::iter::repeat_n(byte, count)).collect();
        let files = BTreeMap::from_iter(runs.into_iter().map(|(name, runs)| (name, expand(runs))));
        prop_assert_eq!(contents(&parse(pack(&Layout::default(), &files).unwrap())), files);
    }
}

#[test]
fn a_rewrite_keeps_every_byte_even_through_the_record_of_its_layout() {
    for signature in ["", "Refractor2 FlatArchive 1.1  "] {
        let original = stored(signature, &[("Z\\b.con", b"one"), ("a/c.con", b"three")]);
        let bundle = parse(original.clone());
        let recorded = parse(bundle.layout().to_bytes().unwrap()).layout();
        assert_eq!(pack(&recorded, &contents(&bundle)).unwrap(), original);
    }
}

#[test]
fn no_name_leads_out_of_the_folder_on_any_system() {
    for name in [
        "../a",
        "a/../../b",
        "a\\..\\..\\b",
        "/etc/a",
        "\\\\host\\a",
        "C:\\a",
        "a:stream",
        "a/.. /b",
        "a/NUL.con",
        "com1",
        "a\0b",
        "",
    ] {
        assert_fails(
            parse(stored("", &[("sound", b"1"), (name, b"2")])).places(),
            "is not unpacked",
        );
    }
    assert_fails(parse(stored("", &[("a", b"1"), ("A/b", b"2")])).places(), "also a file");
    let bundle = parse(stored("", &[("Menu/a", b"1"), ("menu\\.\\B", b"2"), ("menu/", b"")]));
    let places = Vec::from_iter(bundle.places().unwrap().into_iter().map(|(place, _)| place));
    assert_eq!(places, ["Menu/a", "Menu/B"].map(PathBuf::from));

    let named = |names: &[&str]| {
        BTreeMap::from_iter(names.iter().map(|name| (name.to_string(), Vec::new())))
    };
    assert_fails(pack(&Layout::default(), &named(&["a", "A"])), "the same file");
    assert_fails(pack(&Layout::default(), &named(&["карта"])), "Western Europe");
}

#[test]
fn sizes_that_cannot_be_true_are_refused_before_anything_is_unpacked() {
    let sound =
        pack(&Layout::default(), &BTreeMap::from([("a".to_owned(), vec![7; 1000])])).unwrap();
    let entry = sound.len() - 28;
    let with = |at: usize, number: u32| {
        let mut bytes = sound.clone();
        bytes[at..at + 4].copy_from_slice(&number.to_le_bytes());
        Archive::parse(bytes)
    };
    assert_fails(with(0, 9999), "its table is said to be at byte 9999");
    assert_fails(with(4, 2), "not an archive");
    assert_fails(with(entry - 9, u32::MAX), "in its table");
    assert_fails(with(entry, 9999), "lies outside its data");
    assert_fails(with(entry + 4, u32::MAX), "cannot have 4294967295 bytes");
    let read = |at, number| Bundle::from(with(at, number).unwrap()).files().next().unwrap().read();
    assert_fails(read(entry + 4, 1001), "have 1000 bytes, and not 1001");
    assert_fails(read(160, 3), "cannot be unpacked");
    assert!((0..sound.len() - 4).all(|len| Archive::parse(sound[..len].to_vec()).is_err()));
}

#[test]
fn patches_lie_over_a_level_in_the_order_of_their_numbers() {
    let folder = TempDir::new().unwrap();
    let size = |metres: u32| format!("aiSettings.setWorldMapSize {metres} {metres}").into_bytes();
    let archives = [
        ("Bay.rfa", "bf1942/levels/Bay/AI.con", 256),
        ("bay_002.RFA", "BF1942\\Levels\\BAY\\ai.con", 1024),
        ("Bay_001.rfa", "bf1942/levels/Bay/AI.con", 512),
        ("Bay_night.rfa", "bf1942/levels/Bay_night/AI.con", 2048),
    ];
    let paths = archives
        .map(|(name, entry, metres)| write(&folder, name, stored("", &[(entry, &size(metres))])));
    let sizes = paths
        .each_ref()
        .map(|path| LevelFolder::open(path).unwrap().world_size().unwrap().unwrap());
    assert_eq!(sizes, [1024, 1024, 512, 2048]);
    assert_eq!(Bundle::next_patch(&paths[0]), folder.path().join("Bay_003.rfa"));
    assert_fails(
        LevelFolder::open(write(&folder, "objects.rfa", stored("", &[("objects/a/b.con", b"")]))),
        "no level in this archive",
    );
}
