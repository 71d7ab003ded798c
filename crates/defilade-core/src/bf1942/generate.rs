//! A whole set from one search map, by the rules that the game's own files follow.
//!
//! All work is on words of 64 pixels, and tiles that are all blocked or all free are done once.
//!
//! # The rules
//!
//! 1. A pixel of the next level is blocked if any of its four is.
//! 2. A tile's areas are the pixels of the base level that are joined by their sides. The largest comes first, and of
//!    two as large, the one that a scan meets later. Beyond four they are dropped, and the tile is flagged.
//! 3. An info pixel has the area of any free pixel among its four, or else 3. If two areas touch there, the larger
//!    wins.
//! 4. An area's point is the centre of one of its largest whole pixels, up to the map's top level: the nearest to 32,32
//!    by `|dx| + |dz|`. Ties go to the one with more coordinates above 32, as if the middle were 32.5, and then to the
//!    lower z.
//! 5. Two areas of neighbouring tiles are linked if they are connected inside those two tiles, even through a third.
//!
//! # Where real files differ
//!
//! The rules were worked out from community levels, five of whose sets appear to be the game's own work. From those
//! sets' base maps they give every area and flag, every link between areas that face each other, and no link that is
//! not stored.
//!
//! Twelve stored links join areas that do not face each other, and rule 5 gives five of them. The other seven lead to
//! two pockets of two pixels, which are joined through the pixel just beyond the two tiles. A margin of one pixel
//! everywhere would add eight links that are not stored, so it is not used.
//!
//! Two points of 1,764 differ. Both are ties, which may depend on the order of the game's flood fill.

use super::{
    Dropped, InfoMap, MAX_AREAS, PathSet, SearchMap, SmallOnes, TILE_METRES,
    areas::{Areas, TileAreas, for_tiles},
    set::check_base_level,
};
use crate::{
    Result,
    error::ensure,
    grid::{BitGrid, Size, UnionFind},
    route::pairs,
};
use std::ops::RangeInclusive;

const LOW_BITS: u64 = 0x5555_5555_5555_5555;
const MIDDLE: u32 = TILE_METRES as u32 / 2;

/// What the files hold of one tile, apart from its links.
struct Contents {
    info_rows: [u64; 32],
    points: [[u8; 2]; MAX_AREAS],
}

impl PathSet {
    /// The set with search maps of these levels and areas found on `base_level`, and what it had no
    /// room for. Levels above [`SearchMap::top_level`] get no map.
    ///
    /// Fails unless the base level is among the levels, at most 3, and within the top level.
    pub fn generate(
        source: &SearchMap,
        levels: RangeInclusive<u32>,
        base_level: u32,
    ) -> Result<(Self, Dropped)> {
        check_base_level(base_level)?;
        ensure(levels.contains(&base_level), "the base level must be one of the map's levels")?;
        let top = SearchMap::top_level(source.world_size()).max(base_level);
        let mut maps: Vec<SearchMap> = Vec::new();
        for level in *levels.start()..=top.min(*levels.end()) {
            maps.push(maps.last().unwrap_or(source).at_level(level)?);
        }
        let base = &maps[(base_level - levels.start()) as usize];
        let areas = Areas::new(base, false);
        let point_levels = base_level..=TILE_METRES.ilog2().min(*levels.end());
        let contents = for_tiles(
            areas.distinct.len(),
            #[inline(always)]
            |place| Contents::new(&areas.distinct[place], point_levels.clone()),
        );
        let info = info(base, &areas, &contents)?;
        let small_ones = small_ones(&areas, &contents)?;
        let dropped = Dropped::new(base, &areas, &small_ones);
        Ok((Self::new(maps, info, small_ones)?, dropped))
    }
}

impl Contents {
    #[inline(always)]
    fn new(tile: &TileAreas, levels: RangeInclusive<u32>) -> Self {
        let mut contents = Self { info_rows: [u64::MAX; 32], points: [[0; 2]; MAX_AREAS] };
        // From the last, so that of two areas that touch at a corner, the larger gets the pixel.
        for (number, mask) in tile.kept().iter_mut().enumerate().rev() {
            for (row, [lower, upper]) in contents.info_rows.iter_mut().zip(mask.as_chunks().0) {
                let held = (lower | upper | (lower | upper) >> 1) & LOW_BITS;
                *row = *row & !(held * 3) | (held * number as u64);
            }
            contents.points[number] = point(mask, levels.clone());
        }
        contents
    }
}

/// The centre of an area's largest whole pixel; of several, the nearest to the tile's middle.
#[inline(always)]
fn point(mask: &mut [u64; 64], levels: RangeInclusive<u32>) -> [u8; 2] {
    let mut level = *levels.start();
    while level < *levels.end() {
        let rows = mask[..64 >> level].as_chunks().0;
        if rows.iter().all(|[lower, upper]| lower & upper & (lower & upper) >> 1 & LOW_BITS == 0) {
            break;
        }
        level += 1;
        (0..64 >> level).for_each(|y| mask[y] = pairs(mask[2 * y] & mask[2 * y + 1]));
    }
    let centre = |pixel: u32| (2 * pixel + 1) << level >> 1;
    let split = MIDDLE >> level;
    let candidates = (0..).zip(&mask[..64 >> level]).flat_map(|(y, &row)| {
        let before = row & !(u64::MAX << split);
        let after = row & u64::MAX << split;
        let nearest = [before.checked_ilog2(), (after != 0).then(|| after.trailing_zeros())];
        nearest.into_iter().flatten().map(move |x| [centre(x), centre(y)])
    });
    // Real files break ties as if the middle were half a metre further on, and then by z.
    let rank = |&[x, z]: &[u32; 2]| {
        let behind = u32::from(x <= MIDDLE) + u32::from(z <= MIDDLE);
        (x.abs_diff(MIDDLE) + z.abs_diff(MIDDLE), behind, z)
    };
    candidates.min_by_key(rank).expect("an area has a pixel").map(|at| at as u8)
}

/// A row of a tile has as many bits here as in the base map: half the pixels, with two bits each.
fn info(base: &SearchMap, areas: &Areas, contents: &[Contents]) -> Result<InfoMap> {
    let width = base.free_cells().size().width();
    let side = base.tile_side() as usize;
    let mut bits = BitGrid::filled(Size::new(width, width / 2)?, false);
    let bands = areas.places.chunks(areas.tiles.width());
    let rows = bands.flat_map(|places| (0..side / 2).map(move |dy| (places, dy)));
    for (words, (places, dy)) in bits.rows_mut().zip(rows) {
        let row = |&place: &u32| contents[place as usize].info_rows[dy] & u64::MAX >> (64 - side);
        for (word, places) in words.iter_mut().zip(places.chunks_exact(64 / side)) {
            *word = places
                .iter()
                .rev()
                .fold(0, |word: u64, place| word.unbounded_shl(side as u32) | row(place));
        }
    }
    InfoMap::from_bits(bits, base.level() + 1)
}

fn small_ones(areas: &Areas, contents: &[Contents]) -> Result<SmallOnes> {
    let mut small_ones = SmallOnes::new(areas.tiles.width() * TILE_METRES as usize)?;
    let tiles = areas.tiles.cells().zip(&areas.places);
    for (record, (tile, &place)) in small_ones.records_mut().iter_mut().zip(tiles) {
        let here = areas.tile(tile);
        let onward = [0, 1].map(|axis| {
            areas.next(tile, axis).map_or(0, |next| links(here, areas.tile(next), axis))
        });
        let points = &contents[place as usize].points[..here.count().min(MAX_AREAS)];
        *record = SmallOnes::pack(points, here.count() > MAX_AREAS, onward);
    }
    Ok(small_ones)
}

/// Bit 4i + k is set if area i and the next tile's area k are connected inside the two tiles.
fn links(before: &TileAreas, next: &TileAreas, axis: usize) -> u16 {
    if before.count() < 2 || next.count() < 2 {
        // With one area on a side, those that it reaches are those that it faces.
        let kept = before.facing(next, axis).filter(|ends| ends.iter().all(|&end| end < 4));
        return kept.fold(0, |bits, [near, far]| bits | 1 << (4 * near + far));
    }
    let mut sets = UnionFind::new(before.count() + next.count());
    let first = before.count() as u32;
    for [near, far] in before.facing(next, axis) {
        sets.join(near, first + far);
    }
    let exists = |bit: &u32| bit / 4 < first && bit % 4 < next.count() as u32;
    let linked =
        (0..16).filter(exists).filter(|bit| sets.root(bit / 4) == sets.root(first + bit % 4));
    linked.fold(0, |bits, bit| bits | 1 << bit)
}
