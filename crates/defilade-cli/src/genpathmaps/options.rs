//! The old tool's command line: single letters after `/` or `-`, a source file and a folder.

use crate::picture::sketch::Marks;
use anyhow::{Result, bail};
use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

pub const HELP: &str = "\
Makes Battlefield 1942 pathfinding files from an image, and images from them.

Usage: genpathmaps [options] <source file> <output folder>

Source                      Output with no options
  Tank0Level0Map.bmp          the search maps, Tank.raw and TankInfo.raw
  Tank0Level0Map8Bit.raw      the same
  Tank0Level0Map.raw          Tank0Level0Map.bmp, Tank.bmp and TankInfo.bmp
  Tank0Level1Map.raw          Tank0Level1Map.bmp
  TankInfo.raw                TankInfo.bmp
  Tank.raw                    Tank.bmp
  Tank.txt                    Tank.raw

Options, each after / or -
  M S I   only the search maps, the smallOnes file, the info file; they combine
  T       the smallOnes as text
  B 8 R   BMP images, 8Bit.raw images, game files
  G N L   draw the tile grid, tile numbers, links; D draws all three
  P       search map images of 4 bits, not 1
  A       game files with no fill words, and the pixels of every tile
  v V h   name the files written, show the version, show this help

Black is free. Files that are replaced are kept in a folder backup-N.
";

#[derive(Default)]
pub struct Options {
    letters: String,
    pub paths: Vec<PathBuf>,
}

impl Options {
    pub fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Self> {
        let mut options = Self::default();
        for argument in arguments {
            match argument.as_encoded_bytes() {
                b"--help" | [b'/' | b'-', b'?'] => options.letters.push('h'),
                b"--version" => options.letters.push('V'),
                &[b'/' | b'-', letter] if b"MSITB8RGNLDPAvVh".contains(&letter) => {
                    options.letters.push(letter.into())
                }
                [b'-', ..] | [b'/', _] if !Path::new(&argument).exists() => {
                    bail!(
                        "{} is not an option; each is one letter, in its own case, and -h lists them",
                        argument.display()
                    )
                }
                _ => options.paths.push(argument.into()),
            }
        }
        Ok(options)
    }

    /// Whether any of these letters was given.
    pub fn has(&self, letters: &str) -> bool {
        self.letters.contains(|letter| letters.contains(letter))
    }

    pub fn marks(&self) -> Marks {
        Marks { grid: self.has("GD"), numbers: self.has("ND"), links: self.has("LD") }
    }
}
