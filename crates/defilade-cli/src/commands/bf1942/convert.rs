//! `defilade bf1942 convert`: one file in another form. The two names tell the forms.

use super::parse_world_size;
use crate::{
    flags::CommonFlags,
    json,
    output::{self, Outputs, warn},
    picture::sketch::{self, Marks, Sketch},
};
use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use defilade::bf1942::SearchMap;
use defilade_formats::bf1942::{
    Content, FileKind, FileName, GameFile, LevelFolder, PaintedOptions, Vehicle, eight_bit_bytes,
    is_archive, read_search_map, read_small_ones_text, small_ones_text, write_bitmap,
};
use serde_json::json;
use std::{
    io::Write,
    path::{Path, PathBuf},
};

#[derive(Args)]
pub struct Arguments {
    /// A search map, info file or smallOnes file (.raw), an 8Bit.raw, an image (.bmp, .png), text (.txt), or a level that has the file which the output is named after
    file: PathBuf,
    /// The file to write. A search map gets the level in this name, if it has one
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Pixels at least this light are blocked, from 0 to 255 at any bit depth
    #[arg(long, value_name = "GREY", default_value_t = 128)]
    threshold: u8,
    /// The world's side, if the image does not have a pixel for each metre
    #[arg(long, value_name = "M", value_parser = parse_world_size)]
    world_size: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Game,
    EightBit,
    Bitmap,
    Png,
    Text,
}

impl Form {
    fn of(path: &Path) -> Result<Self> {
        Ok(match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("raw") if FileName::of(path).is_eight_bit => Self::EightBit,
            Some("raw") => Self::Game,
            Some("bmp") => Self::Bitmap,
            Some("png") => Self::Png,
            Some("txt") => Self::Text,
            _ => {
                bail!("{}: the name must end in .raw, 8Bit.raw, .bmp, .png or .txt", path.display())
            }
        })
    }
}

pub fn run(arguments: &Arguments, common: &CommonFlags, outputs: &Outputs) -> Result<()> {
    let path = &arguments.output;
    let form = Form::of(&arguments.output)?;

    let mut file = read(arguments)?;
    if matches!(form, Form::Game | Form::EightBit) {
        suit_name(&mut file, &FileName::of(path)).with_context(|| path.display().to_string())?;
    }
    let destination = outputs.create(path)?;
    // A game's file that is there may hold a modder's paint.
    let destination =
        if destination.exists() { destination.holding_users_work() } else { destination };
    destination.write(|out| write(out, &file, form))?;
    let kind = file.content.describe();
    let size = file.content.world_size();
    output::print(|out| match common.json {
        true => json::write(
            out,
            &json!({ "file": path.to_string_lossy(), "content": kind, "world_size": size }),
        ),
        false => writeln!(out, "{}: {kind} of a {size} m world", path.display()),
    })
}

fn read(arguments: &Arguments) -> Result<GameFile> {
    let path = &arguments.file;
    let name = FileName::of(&arguments.file);
    if path.is_dir() || is_archive(path) {
        let stem = arguments.output.file_stem().unwrap_or_default().to_string_lossy();
        let wanted = format!("{}.raw", stem.strip_suffix("8Bit").unwrap_or(&stem));
        let level = LevelFolder::open(path)?;
        ensure!(
            level.has_file(&wanted),
            "{} has no {wanted}; name the output after one of its files, such as Tank0Level0Map.png",
            path.display()
        );
        return Ok(level.read_file(&wanted)?);
    }
    Ok(match Form::of(path)? {
        Form::Game if name.stem.eq_ignore_ascii_case("heightmap") => {
            bail!(
                "{}: this is the terrain; `bf1942 generate` takes its level's folder",
                path.display()
            )
        }
        Form::Game => GameFile::read(path)?,
        Form::Text => GameFile::new(Content::SmallOnes(read_small_ones_text(path)?)),
        _ => {
            let mut options = PaintedOptions::default();
            (options.threshold, options.world_size) = (arguments.threshold, arguments.world_size);
            let (map, warnings) = read_search_map(path, &options)?;
            warnings.iter().for_each(|warning| warn(format_args!("{}: {warning}", path.display())));
            let level = name
                .level()
                .unwrap_or(0)
                .clamp(map.level(), SearchMap::top_level(map.world_size()));
            // An image of a coarser map is enlarged, and goes back to its own level if nothing is lost.
            let coarse = map.at_level(level)?;
            let is_whole = coarse.at_level(map.level())? == map;
            GameFile::new(Content::SearchMap(if is_whole { coarse } else { map }))
        }
    })
}

/// The game goes by a file's name, so the content must be what the name says.
fn suit_name(file: &mut GameFile, name: &FileName) -> Result<()> {
    match (&file.content, name.kind) {
        (Content::SearchMap(map), FileKind::SearchMap(level)) if level != map.level() => {
            *file = GameFile::new(Content::SearchMap(map.at_level(level)?));
        }
        (Content::SearchMap(_), FileKind::SearchMap(_))
        | (Content::Info(_), FileKind::Info)
        | (Content::SmallOnes(_), FileKind::SmallOnes) => {}
        (_, FileKind::SmallOnes)
            if !Vehicle::all_standard().any(|standard| standard.name == name.stem) => {}
        (content, _) => bail!(
            "the game takes this name for another kind of file than {}; `bf1942 generate` makes a whole set",
            content.describe()
        ),
    }
    Ok(())
}

fn write(out: &mut impl Write, file: &GameFile, form: Form) -> Result<()> {
    let write_sketch = |out, sketch: Sketch| match form {
        Form::Png => sketch.write_png(out),
        _ => sketch.write_bitmap(out),
    };
    match (&file.content, form) {
        (_, Form::Game) => out.write_all(&file.to_bytes())?,
        (Content::SmallOnes(small_ones), Form::Text) => {
            out.write_all(small_ones_text(small_ones).as_bytes())?
        }
        (other, Form::Text) => {
            bail!("only a smallOnes file has a text form, and this is {}", other.describe())
        }
        (Content::SearchMap(map), Form::EightBit) => out.write_all(&eight_bit_bytes(map))?,
        (other, Form::EightBit) => {
            bail!("only a search map has an 8Bit copy, and this is {}", other.describe())
        }
        (Content::SearchMap(map), Form::Bitmap) => write_bitmap(out, &map.at_level(0)?)?,
        (Content::SearchMap(map), Form::Png) => {
            sketch::write_search_map_png(out, &map.at_level(0)?)?
        }
        (Content::Info(info), _) => write_sketch(out, Sketch::of_info(info, Marks::default())?)?,
        (Content::SmallOnes(small_ones), _) => {
            write_sketch(out, Sketch::of_small_ones(small_ones, None, Marks::ALL)?)?
        }
    }
    Ok(())
}
