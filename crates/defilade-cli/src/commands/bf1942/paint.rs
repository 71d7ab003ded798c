//! Keeps a modder's paint when a level is baked again.
//!
//! Paint is wherever the map in the level differs from the bake that it began as. So that bake is kept
//! beside the level, and each run is a three-way merge: the old bake, the modder's map, the new bake.
//! The paint itself is kept too, since a bake that happens to agree with it would otherwise erase it.
//!
//! Each kept layer is a search map in the game's own format, whose free pixels are the layer's.

use crate::output::NewFile;
use anyhow::{Context, Result};
use defilade::{BitGrid, Brush, Paint, bf1942::SearchMap};
use defilade_formats::bf1942::{Content, Finish, GameFile, PaintLayer};
use std::path::{Path, PathBuf};

const BAKED: &str = "baked";
const BLOCKED: &str = "blocked";
const FREED: &str = "freed";
/// The last `--paint` and `--paint-walkable`, in the order that they apply.
const MASKS: [(&str, Brush); 2] = [("mask-blocked", Brush::Block), ("mask-freed", Brush::Walkable)];

/// What is kept for one map.
pub struct PaintStore<'a> {
    /// To read from, and to write to.
    folders: &'a [PathBuf; 2],
    map_name: &'a str,
    /// Whether to forget what was kept.
    is_fresh: bool,
    /// Where the modder has painted in a picture beside the level.
    pictured: Option<BitGrid>,
    /// The layers to write with the new set.
    pub files: Vec<NewFile>,
}

/// The modder's map, merged with a new bake.
pub struct Merged {
    pub map: SearchMap,
    /// Square metres in which paint overrules the bake.
    pub painted_area: usize,
}

impl<'a> PaintStore<'a> {
    pub fn new(folders: &'a [PathBuf; 2], map_name: &'a str, is_fresh: bool) -> Self {
        Self { folders, map_name, is_fresh, pictured: None, files: Vec::new() }
    }

    /// The masks for a bake: for each brush, those given or else those of the last run.
    pub fn masks(&mut self, given: &[Paint], bake: &SearchMap) -> Result<Vec<Paint>> {
        let mut masks = Vec::new();
        for (layer, brush) in MASKS {
            let given = Vec::from_iter(given.iter().filter(|mask| mask.brush() == brush).cloned());
            let pixels = match given.is_empty() {
                true => self.read(layer, bake)?,
                false => Some(pixels_under(given, brush, bake)?),
            };
            self.keep(layer, pixels.clone(), bake)?;
            masks
                .extend(pixels.map(|pixels| Paint::mask(pixels.flipped(), None).with_brush(brush)));
        }
        Ok(masks)
    }

    /// The pictures are part of the bake, and newer than any paint in the old map, so that paint ends under them.
    pub fn give_way_to(&mut self, layers: &[PaintLayer], bake: &SearchMap) -> Result<()> {
        let strokes = layers.iter().flat_map(|layer| [&layer.blocked, &layer.freed]);
        for stroke in strokes.filter(|stroke| stroke.count() > 0) {
            let bare = SearchMap::new(stroke.flipped().inverted(), 0)?.at_level(bake.level())?;
            let painted = bare.free_cells().inverted();
            let earlier = self.pictured.as_ref().unwrap_or(&painted);
            self.pictured =
                Some(combine([earlier, &painted], |[earlier, painted]| earlier | painted)?);
        }
        Ok(())
    }

    /// The bake that the level's map began as, if this program made it.
    pub fn old_bake(&self, new_bake: &SearchMap) -> Result<Option<BitGrid>> {
        self.read(BAKED, new_bake)
    }

    /// `old` is the level's map and the bake that it began as, if there is a map to keep paint from.
    pub fn merge(&mut self, new_bake: &SearchMap, old: Option<[&BitGrid; 2]>) -> Result<Merged> {
        let nothing = BitGrid::filled(new_bake.free_cells().size(), false);
        let mut blocked = self.read(BLOCKED, new_bake)?.unwrap_or(nothing.clone());
        let mut freed = self.read(FREED, new_bake)?.unwrap_or(nothing);
        if let Some([map, old_bake]) = old {
            blocked = combine([map, old_bake, &blocked], |[map, bake, was]| !map & (bake | was))?;
            freed = combine([map, old_bake, &freed], |[map, bake, was]| map & (!bake | was))?;
        }
        if let Some(pictured) = &self.pictured {
            for paint in [&mut blocked, &mut freed] {
                *paint = combine([paint, pictured], |[paint, pictured]| paint & !pictured)?;
            }
        }
        let baked = new_bake.free_cells();
        let free =
            combine([baked, &blocked, &freed], |[bake, blocked, freed]| bake & !blocked | freed)?;
        let overruled = combine([baked, &free], |[bake, free]| bake ^ free)?.count();

        self.keep(BAKED, Some(baked.clone()), new_bake)?;
        for (layer, pixels) in [(BLOCKED, blocked), (FREED, freed)] {
            self.keep(layer, Some(pixels).filter(|pixels| pixels.count() > 0), new_bake)?;
        }
        let level = new_bake.level();
        Ok(Merged { map: SearchMap::new(free, level)?, painted_area: overruled << (2 * level) })
    }

    /// Whether a map is a bake of this program's, with no paint or mask in it.
    pub fn is_bare_bake(&self, file: &GameFile) -> bool {
        let Content::SearchMap(map) = &file.content else { return false };
        let layer = |name| self.read(name, map).ok().flatten();
        let mut paint = [BLOCKED, FREED, MASKS[0].0, MASKS[1].0].into_iter().filter_map(layer);
        layer(BAKED).as_ref() == Some(map.free_cells()) && paint.all(|pixels| pixels.count() == 0)
    }

    fn file_name(&self, layer: &str) -> String {
        format!("{}-{layer}.raw", self.map_name.to_lowercase())
    }

    /// At the level of `like`. A layer from a world of another size has no place in this one.
    fn read(&self, layer: &str, like: &SearchMap) -> Result<Option<BitGrid>> {
        let path = self.folders[0].join(self.file_name(layer));
        if self.is_fresh || !path.exists() {
            return Ok(None);
        }
        let read = || as_map(GameFile::read(&path)?, &path);
        let kept = read().context("the kept paint is damaged; delete that file")?;
        let suits = kept.world_size() == like.world_size();
        let scaled = suits.then(|| kept.at_level(like.level())).transpose()?;
        Ok(scaled.map(|kept| kept.free_cells().clone()))
    }

    /// An empty layer needs a file only to replace an older one.
    fn keep(&mut self, layer: &str, pixels: Option<BitGrid>, like: &SearchMap) -> Result<()> {
        let path = self.folders[1].join(self.file_name(layer));
        let empty = || path.exists().then(|| BitGrid::filled(like.free_cells().size(), false));
        if let Some(pixels) = pixels.or_else(empty) {
            let map = SearchMap::new(pixels, like.level())?;
            self.files.push((path, GameFile::new(Content::SearchMap(map)).to_bytes()));
        }
        Ok(())
    }
}

/// Those of its two colours that it has.
pub fn masks_of(layer: &PaintLayer) -> impl Iterator<Item = Paint> {
    let strokes = [(&layer.blocked, Brush::Block), (&layer.freed, Brush::Walkable)].into_iter();
    let used = strokes.filter(|(pixels, _)| pixels.count() > 0);
    used.map(|(pixels, brush)| Paint::mask(pixels.clone(), None).with_brush(brush))
}

pub fn as_map(file: GameFile, path: &Path) -> Result<SearchMap> {
    match file.content {
        Content::SearchMap(map) => Ok(map),
        other => anyhow::bail!("{}: this is {}", path.display(), other.describe()),
    }
}

/// The pixels of a map such as `like` that masks of one brush cover.
fn pixels_under(masks: Vec<Paint>, brush: Brush, like: &SearchMap) -> Result<BitGrid> {
    let blocks = brush == Brush::Block;
    let blank = SearchMap::new(BitGrid::filled(like.free_cells().size(), blocks), like.level())?;
    let mut finish = Finish::default();
    finish.paint = masks;
    let (painted, _) = finish.apply(blank, like.level())?;
    Ok(if blocks { painted.free_cells().inverted() } else { painted.free_cells().clone() })
}

fn combine<const N: usize>(grids: [&BitGrid; N], rule: fn([u64; N]) -> u64) -> Result<BitGrid> {
    let words = (0..grids[0].words().len()).map(|at| rule(grids.map(|grid| grid.words()[at])));
    Ok(BitGrid::from_words(grids[0].size(), words.collect())?)
}
