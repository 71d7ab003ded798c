//! What bars the way from one tile to the next and leaves both open: lines, thin strips, and tiles that are shut on a side.
//!
//! A side that is shut either way is a wall, and blocks sight unless the tile is `transparent`. A way through it that
//! stays open is a one-way link between the middles of the two tiles. A tile with an empty `enter_from` and no exits
//! blocks as a whole.

use super::{Effect, Figure, Point, canvas::THIN};
use defilade_core::{BitGrid, Cell, Rect};
use std::collections::BTreeMap;

/// Up, right, down and left.
const SIDES: [[i32; 2]; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];
/// In tiles: a wall is at most so far from the edge that it is on, and runs at least so far along it.
const NEAR: f64 = 0.25;
const LONG: f64 = 0.75;

/// For each side of a tile, from the top and clockwise, whether nothing enters there and whether nothing leaves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Gate {
    pub no_entry: [bool; 4],
    pub no_exit: [bool; 4],
}

/// Where a figure, given in tiles, runs along an edge as a thin wall: the axis across the edge, its number, and the ends.
pub(super) fn thin_walls(
    figure: &Figure,
    centres_only: bool,
) -> impl Iterator<Item = (usize, f64, Point)> + '_ {
    let is_thin = figure.effect == Effect::Blocks
        && (!figure.is_closed || !centres_only && figure.thickness() < THIN);
    figure.edges().filter(move |_| is_thin).filter_map(|[a, b]| {
        (0..2).find_map(|across| {
            let line = a[across].round();
            let [from, to] = [a[1 - across], b[1 - across]];
            let is_on = (a[across] - line).abs().max((b[across] - line).abs()) <= NEAR;
            (is_on && (to - from).abs() >= LONG).then_some((
                across,
                line,
                [from.min(to), from.max(to)],
            ))
        })
    })
}

/// Whether such a wall has a free tile on both sides anywhere.
pub(super) fn parts_free_tiles(
    free: &BitGrid,
    (across, line, [from, to]): (usize, f64, Point),
) -> bool {
    let longest = free.size().width().max(free.size().height()) as f64;
    let [first, end] = [from, to].map(|at| at.round().clamp(0.0, longest) as i32);
    (first..end).any(|along| {
        let tile = |lane: f64| {
            Cell::from(if across == 0 { [lane as i32, along] } else { [along, lane as i32] })
        };
        free.get(tile(line - 1.0)) && free.get(tile(line))
    })
}

/// The gates of a grid's tiles, each with whether it blocks sight.
#[derive(Default)]
pub(super) struct Gates(BTreeMap<[i32; 2], (Gate, bool)>);

impl Gates {
    /// With fewer, a tile's middle is on its border.
    pub(super) const LEAST_CELLS: f64 = 3.0;

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn add(&mut self, tile: [i32; 2], gate: Gate, blocks_sight: bool) {
        let (known, is_opaque) = self.0.entry(tile).or_default();
        *is_opaque |= blocks_sight;
        for side in 0..4 {
            known.no_entry[side] |= gate.no_entry[side];
            known.no_exit[side] |= gate.no_exit[side];
        }
    }

    /// Walls up each side that is shut either way. Returns the ends of a link for each way through that stays open.
    pub(super) fn build(
        &self,
        cells_per_tile: f64,
        walkable: &mut BitGrid,
        transparent: &mut BitGrid,
    ) -> Vec<[Cell; 2]> {
        let at = |tile: [i32; 2], share: f64| {
            Cell::from(
                tile.map(|place| ((f64::from(place) + share) * cells_per_tile + 1e-3) as i32),
            )
        };
        let mut walls = Vec::new();
        let mut links = Vec::new();
        for (&tile, &(gate, blocks_sight)) in &self.0 {
            for (side, [dx, dy]) in SIDES.into_iter().enumerate() {
                let next = [tile[0] + dx, tile[1] + dy];
                let other = self.0.get(&next).map(|entry| entry.0).unwrap_or_default();
                let [bars_entry, bars_exit] = [gate.no_entry[side], gate.no_exit[side]];
                let [other_bars_entry, other_bars_exit] =
                    [other.no_entry[side ^ 2], other.no_exit[side ^ 2]];
                let is_others = (other_bars_entry || other_bars_exit) && next < tile;
                if !(bars_entry || bars_exit) || is_others || next[0].min(next[1]) < 0 {
                    continue;
                }
                let [middle, beyond] = [at(tile, 0.5), at(next, 0.5)];
                if Rect::between(middle, beyond).cells().all(|cell| walkable.get(cell)) {
                    links.extend((!bars_exit && !other_bars_entry).then_some([middle, beyond]));
                    links.extend((!bars_entry && !other_bars_exit).then_some([beyond, middle]));
                }
                // The wall is in the later tile, as a line's is, so that no tile loses two opposite rows.
                let first = at(tile.max(next), 0.0);
                let last = at(tile.max(next), 1.0).offset(-1, -1);
                let end =
                    if dx == 0 { Cell::new(last.x, first.y) } else { Cell::new(first.x, last.y) };
                let is_open = |cell: &Cell| {
                    walkable.get(*cell) && walkable.get(cell.offset(-dx.abs(), -dy.abs()))
                };
                walls.extend(
                    Rect::between(first, end)
                        .cells()
                        .filter(is_open)
                        .map(|cell| (cell, blocks_sight)),
                );
            }
        }
        for (cell, blocks_sight) in walls {
            walkable.set(cell, false);
            transparent.set(cell, transparent.get(cell) && !blocks_sight);
        }
        links
    }
}
