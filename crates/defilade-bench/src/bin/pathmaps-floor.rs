//! The least that a generator must do: start, read a bitmap, and write files of the right lengths.
//! `bench/pathmaps.py` runs it as `pathmaps-floor BITMAP FOLDER LENGTH...`.

use std::{
    error::Error,
    fs::{self, File},
    io::Read,
    path::Path,
};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [bitmap, folder, lengths @ ..] = &arguments[..] else {
        return Err("give a bitmap, a folder and the length of each file".into());
    };
    // A small buffer is the fastest way to read: it stays in the cache.
    let mut file = File::open(bitmap)?;
    let mut buffer = [0; 1 << 16];
    while file.read(&mut buffer)? > 0 {}
    for (number, length) in lengths.iter().enumerate() {
        fs::write(Path::new(folder).join(format!("{number}.raw")), vec![1; length.parse()?])?;
    }
    Ok(())
}
