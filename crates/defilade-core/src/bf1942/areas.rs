//! The connected areas of every 64 m tile of a search map, however many a tile has.

use super::{MAX_AREAS, ONWARD, SearchMap, TILE_METRES};
use crate::{
    grid::{Cell, Labels, Size, edges, stretches},
    parallel,
};
use fearless_simd::dispatch;
use std::cmp::Reverse;

/// Fewer tiles than this take less time than waking a thread.
const TILES_WORTH_THREADS: usize = 512;

/// One tile's areas, numbered from the largest. Of two as large, the later in cell order is first.
pub(super) struct TileAreas {
    rows: [u64; 64],
    labels: Labels,
    edges: [u64; 4],
    side: i32,
}

impl TileAreas {
    #[inline(always)]
    pub(super) fn new(rows: [u64; 64], side: i32, joins_corners: bool) -> Self {
        let mut labels = Labels::new(&rows, joins_corners);
        if labels.count() > 1 {
            let mut sizes = Vec::from_iter((0..labels.count()).map(|part| (0, part)));
            labels.each_run(&rows, |part, _, first, last| sizes[part].0 += last - first + 1);
            sizes.sort_unstable_by_key(|&size| Reverse(size));
            let mut ranks = vec![0; sizes.len()];
            (0..).zip(sizes).for_each(|(rank, (_, part))| ranks[part] = rank);
            labels.renumber(&ranks);
        }
        Self { edges: edges(&rows, side as usize), rows, labels, side }
    }

    pub(super) fn count(&self) -> usize {
        self.labels.count()
    }

    /// The area of a pixel of this tile, given by its place in the map, if it is free.
    #[inline(always)]
    pub(super) fn area_at(&self, pixel: Cell) -> Option<u32> {
        let [x, y] = [pixel.x, pixel.y].map(|at| (at & (self.side - 1)) as usize);
        (self.rows[y] >> x & 1 == 1).then(|| self.labels.part_at(x as u32, y))
    }

    /// Calls `visit` with the area, row, and first and last column of each run.
    #[inline(always)]
    pub(super) fn each_run(&self, visit: impl FnMut(usize, i32, i32, i32)) {
        self.labels.each_run(&self.rows, visit);
    }

    /// The pixels of each area that the files have room for.
    #[inline(always)]
    pub(super) fn kept(&self) -> Vec<[u64; 64]> {
        if self.count() == 1 {
            return vec![self.rows];
        }
        let mut masks = vec![[0; 64]; self.count().min(MAX_AREAS)];
        self.each_run(|area, y, first, last| {
            if let Some(mask) = masks.get_mut(area) {
                mask[y as usize] |= u64::MAX << first & u64::MAX >> (63 - last);
            }
        });
        masks
    }

    /// For each stretch where free pixels face each other across the border with the next tile
    /// along an axis, the area on each side.
    pub(super) fn facing<'a>(
        &'a self,
        next: &'a Self,
        axis: usize,
    ) -> impl Iterator<Item = [u32; 2]> + 'a {
        stretches(self.edges[axis] & next.edges[axis + 2]).map(move |(along, _)| {
            [(self, self.side - 1), (next, 0)].map(|(tile, across)| {
                let [x, y] = if axis == 0 { [across, along] } else { [along, across] };
                tile.labels.part_at(x as u32, y as usize)
            })
        })
    }
}

/// Most tiles are all blocked or all free, and these share one entry each.
pub(super) struct Areas {
    pub tiles: Size,
    pub distinct: Vec<TileAreas>,
    /// For each tile, its place in `distinct`.
    pub places: Vec<u32>,
}

impl Areas {
    pub(super) fn new(map: &SearchMap, joins_corners: bool) -> Self {
        let across = map.world_size() / TILE_METRES as usize;
        let side = map.tile_side();
        let tiles = Size::new(across, across).expect("there are fewer tiles than pixels");
        let mut firsts = Vec::new();
        let mut uniform = [None; 2];
        let whole = u64::MAX >> (64 - side);
        let mut places = Vec::new();
        for (y, band) in
            (0..).zip(map.free_cells().words().chunks(across * (side * side) as usize / 64))
        {
            let [any, all] = columns(band, side as usize);
            places.extend((0..across).map(|x| {
                let bit = x * side as usize;
                let [any, all] = [&any, &all].map(|words| words[bit / 64] >> (bit % 64) & whole);
                let mut add = || {
                    firsts.push(Cell::new(x as i32, y));
                    firsts.len() as u32 - 1
                };
                match any == 0 || all == whole {
                    true => *uniform[usize::from(any == 0)].get_or_insert_with(add),
                    false => add(),
                }
            }));
        }
        let distinct = for_tiles(
            firsts.len(),
            #[inline(always)]
            |place| TileAreas::new(map.tile_rows(firsts[place]), side, joins_corners),
        );
        Self { tiles, distinct, places }
    }

    pub(super) fn tile(&self, tile: Cell) -> &TileAreas {
        &self.distinct[self.places[self.tiles.index(tile)] as usize]
    }

    /// The next tile along an axis, if there is one.
    pub(super) fn next(&self, tile: Cell, axis: usize) -> Option<Cell> {
        Some(tile.offset(ONWARD[axis].0, ONWARD[axis].1)).filter(|&next| self.tiles.contains(next))
    }

    /// Each two tiles that share a side, with the axis from the first to the second.
    pub(super) fn borders(&self) -> impl Iterator<Item = ([Cell; 2], usize)> + '_ {
        self.tiles.cells().flat_map(move |tile| {
            (0..2).filter_map(move |axis| Some(([tile, self.next(tile, axis)?], axis)))
        })
    }
}

/// The columns of some rows in which any pixel is set, and those in which all are.
fn columns(words: &[u64], rows: usize) -> [Vec<u64>; 2] {
    let stride = words.len() / rows;
    let mut any = vec![0; stride];
    let mut all = vec![u64::MAX; stride];
    for row in words.chunks_exact(stride) {
        for ((any, all), word) in any.iter_mut().zip(&mut all).zip(row) {
            (*any, *all) = (*any | word, *all & word);
        }
    }
    [any, all]
}

/// `work` for each number below `count`, with the best instructions and, if it pays, threads.
pub(super) fn for_tiles<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let level = crate::simd::best();
    let tuned = |number| dispatch!(level, _ => work(number));
    match count < TILES_WORTH_THREADS {
        true => (0..count).map(tuned).collect(),
        false => parallel::map(count, tuned),
    }
}
