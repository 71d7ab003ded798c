//! `genpathmaps`: the arguments, file names and images of William Murphy's tool of 2004, so that
//! batch files keep working. The files follow the same rules as `defilade bf1942 generate`.

mod options;

use crate::{
    commands::bf1942::remarks,
    output::{self, Outputs, PathmapFolder, warn},
    picture::sketch::{Marks, Sketch},
};
use anyhow::{Result, bail, ensure};
use defilade::bf1942::{InfoMap, SearchMap, SmallOnes};
use defilade_formats::bf1942::{
    Content, FileKind, FileName, GameFile, LevelFolder, PaintedOptions, Vehicle, eight_bit_bytes,
    read_search_map, read_small_ones_text, small_ones_text, write_bitmap,
};
use options::{HELP, Options};
use std::{ffi::OsString, path::Path};

/// A name that starts with one of these gets that word's place as its digit.
const WORDS: [&str; 7] = ["Tank", "Infantry", "Boat", "LandingCraft", "Car", "Heli", "Amphibius"];
/// The old tool takes no smaller image, and enlarges every `8Bit.raw` to a pixel a metre.
const SMALLEST_IMAGE: u64 = 1024;

pub fn run(arguments: impl Iterator<Item = OsString>) -> Result<()> {
    let options = Options::parse(arguments)?;
    let [source, folder] = match &options.paths[..] {
        _ if options.has("h") => return output::print(|out| out.write_all(HELP.as_bytes())),
        _ if options.has("V") => {
            return output::print(|out| {
                writeln!(out, "genpathmaps (Defilade) {}", env!("CARGO_PKG_VERSION"))
            });
        }
        [source, folder] => [source, folder],
        _ => bail!("give one source file and one output folder\n\n{HELP}"),
    };
    let outputs = Outputs::new();
    let written = PathmapFolder::open(folder)?;
    let name = FileName::of(source);
    let (content, is_game_file) = read(source, &name)?;
    let mut writer = Writer {
        vehicle: vehicle(&name)?,
        as_game_files: options.has("R")
            || (!options.has("B8GNLDP") && (!is_game_file || options.has("A"))),
        as_bitmaps: options.has("B")
            || (!options.has("8R")
                && (options.has("GNLDP") || (is_game_file && !options.has("A")))),
        options: &options,
        files: Vec::new(),
    };
    match &content {
        Content::SearchMap(map) => writer.set(map, is_game_file)?,
        Content::Info(info) => writer.info(info)?,
        Content::SmallOnes(small_ones) => writer.small_ones(small_ones, None)?,
    }
    let target = LevelFolder::plain(folder);
    let mut files = Vec::from_iter(
        writer.files.into_iter().map(|(name, bytes)| (target.set_path(&name), bytes)),
    );
    if !is_game_file {
        // An image or a text is the modder's own, and a copy made from it has only some of its content.
        files.retain(|(path, _)| !same_file::is_same_file(path, source).unwrap_or(false));
    }
    let backup = written.write(&outputs, &files, &[])?;
    output::print(|out| {
        let mut listed = files.iter().filter(|_| options.has("v"));
        listed.try_for_each(|(path, _)| writeln!(out, "wrote {}", path.display()))?;
        backup.map_or(Ok(()), |backup| writeln!(out, "the old files are in {}", backup.display()))
    })
}

/// With whether it came from one of the game's own files.
fn read(source: &Path, name: &FileName) -> Result<(Content, bool)> {
    let extension = source.extension().unwrap_or_default().to_ascii_lowercase();
    if extension == "txt" {
        return Ok((Content::SmallOnes(read_small_ones_text(source)?), false));
    } else if extension == "raw" && !name.is_eight_bit {
        return Ok((GameFile::read(source)?.content, true));
    }
    ensure!(
        name.level().is_some(),
        "{}: the name tells what a file is; name an image as in Tank0Level0Map.bmp",
        source.display()
    );
    let mut options = PaintedOptions::default();
    (options.threshold, options.first_colour_is_free) = (1, true);
    if name.is_eight_bit {
        let side = source.metadata().map_or(0, |file| file.len().isqrt());
        options.world_size = (side >= SMALLEST_IMAGE).then_some(side as usize);
    }
    let (map, warnings) = read_search_map(source, &options)?;
    warnings.iter().for_each(|warning| warn(format_args!("{}: {warning}", source.display())));
    Ok((Content::SearchMap(map), false))
}

fn vehicle(name: &FileName) -> Result<Vehicle> {
    let starts_with = |word: &&str| {
        name.stem.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
    };
    let mut vehicle = match WORDS.iter().position(starts_with) {
        Some(place) => Vehicle::for_map(&format!("{}{place}", WORDS[place]))?,
        None => Vehicle::for_map(&name.stem)?,
    };
    let written =
        if matches!(name.kind, FileKind::SearchMap(_)) { &vehicle.map.name } else { &vehicle.name };
    if !written.eq_ignore_ascii_case(&name.stem) {
        warn(format_args!("{} is written as {written}; the script must have that name", name.stem));
    }
    vehicle.map.levels = 0..=*vehicle.map.levels.end();
    Ok(vehicle)
}

struct Writer<'a> {
    options: &'a Options,
    vehicle: Vehicle,
    as_game_files: bool,
    as_bitmaps: bool,
    files: Vec<(String, Vec<u8>)>,
}

impl Writer<'_> {
    fn set(&mut self, source: &SearchMap, is_game_file: bool) -> Result<()> {
        let options = self.options;
        let is_alone = is_game_file && source.level() > 0 && !options.has("SIT");
        if is_alone {
            return self.search_map(source);
        }
        let (set, dropped) = self.vehicle.generate(source)?;
        remarks(&self.vehicle, &set, &dropped)
            .iter()
            .for_each(|remark| warn(format_args!("{remark}")));
        if self.as_game_files && !options.has("MSITAB8") {
            self.files = self.vehicle.files(&set);
            return Ok(());
        }
        let wants = |letters| options.has(letters) || !options.has("MSIT");
        if wants("M") {
            let maps = if is_game_file && !self.as_game_files {
                std::slice::from_ref(source)
            } else {
                set.maps()
            };
            maps.iter().try_for_each(|map| self.search_map(map))?;
        }
        if wants("ST") {
            self.small_ones(set.small_ones(), Some(set.base_map()))?;
        }
        if wants("I") { self.info(set.info()) } else { Ok(()) }
    }

    fn search_map(&mut self, map: &SearchMap) -> Result<()> {
        let name = self.vehicle.search_map_name(map.level());
        self.game_file(&name, || Content::SearchMap(map.clone()));
        if self.options.has("GNDP") {
            self.sketch(&name, |marks| Sketch::of_search_map(map, marks))
        } else {
            self.images(
                &name,
                |out| Ok(write_bitmap(out, &map.at_level(0)?)?),
                || Ok(eight_bit_bytes(&map.at_level(0)?)),
            )
        }
    }

    fn info(&mut self, info: &InfoMap) -> Result<()> {
        let name = self.vehicle.info_name();
        self.game_file(&name, || Content::Info(info.clone()));
        self.sketch(&name, |marks| Sketch::of_info(info, marks))
    }

    fn small_ones(&mut self, small_ones: &SmallOnes, map: Option<&SearchMap>) -> Result<()> {
        if self.options.has("T") {
            self.files.push((
                format!("{}.txt", self.vehicle.name),
                small_ones_text(small_ones).into_bytes(),
            ));
            return Ok(());
        }
        let name = self.vehicle.small_ones_name();
        self.game_file(&name, || Content::SmallOnes(small_ones.clone()));
        // With no map under them, points alone would say little.
        self.sketch(&name, |marks| {
            Sketch::of_small_ones(small_ones, map, map.map_or(Marks::ALL, |_| marks))
        })
    }

    fn game_file(&mut self, name: &str, content: impl FnOnce() -> Content) {
        if self.as_game_files {
            let file = if self.options.has("A") {
                GameFile::uncompressed(content())
            } else {
                GameFile::new(content())
            };
            self.files.push((name.to_owned(), file.to_bytes()));
        }
    }

    fn sketch(&mut self, name: &str, draw: impl Fn(Marks) -> Result<Sketch>) -> Result<()> {
        let marks = self.options.marks();
        self.images(name, |out| draw(marks)?.write_bitmap(out), || Ok(draw(marks)?.greys()))
    }

    /// `name` is the game file's.
    fn images(
        &mut self,
        name: &str,
        bitmap: impl FnOnce(&mut Vec<u8>) -> Result<()>,
        greys: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Result<()> {
        let stem = name.trim_end_matches(".raw");
        if self.as_bitmaps {
            let mut bytes = Vec::new();
            bitmap(&mut bytes)?;
            self.files.push((format!("{stem}.bmp"), bytes));
        }
        if self.options.has("8") {
            self.files.push((format!("{stem}8Bit.raw"), greys()?));
        }
        Ok(())
    }
}
