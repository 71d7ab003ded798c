//! The header is what cbindgen makes of the source. `UPDATE_HEADER=1 cargo test -p defilade-c` writes it.

use std::{env, fs, path::Path};

#[test]
fn the_header_is_up_to_date() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let mut made = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(root.join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut made);
    let path = root.join("include/defilade.h");
    let made = String::from_utf8(made).unwrap();
    if env::var_os("UPDATE_HEADER").is_some() {
        fs::write(&path, &made).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap().lines().eq(made.lines()),
        "run it with UPDATE_HEADER=1"
    );
}
