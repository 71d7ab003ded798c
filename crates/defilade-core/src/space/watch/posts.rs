//! Ranks the cells that see a choke's crossing, from one view for each cell of it.
//!
//! On meshes and heightmaps, a post's share of a wide choke is counted at 16 of its cells.

use super::{WatchOptions, WatchPost, picker::Picker, room::Room, window::Window};
use crate::{
    grid::{Cell, Run},
    sight::{Cover, CoverOptions, Direction, Exposure, Eye, Sight, View},
    space::Choke,
    terrain::range_in_cells,
};

const MOST_AMONG_TRIANGLES: usize = 16;

pub(super) struct PostFinder<'a> {
    sight: &'a Sight,
    exposure: &'a Exposure,
    /// The stances of a watcher and of a unit that crosses.
    eyes: [Eye; 2],
    /// In cells.
    range: f64,
    best_range: f32,
    cover_reach: i32,
    view: View,
    /// How many more cells of the crossing each cell sees than the one to its left.
    steps: Window,
    /// The stretch of each row of the window that has any steps.
    rows: Vec<Run>,
    candidates: Vec<WatchPost>,
    picker: Picker<'a>,
    radius: f32,
    best: Vec<WatchPost>,
}

impl<'a> PostFinder<'a> {
    pub(super) fn new(
        sight: &'a Sight,
        room: Option<&'a Room>,
        exposure: &'a Exposure,
        options: &WatchOptions,
        eyes: [Eye; 2],
    ) -> Self {
        Self {
            sight,
            exposure,
            eyes,
            range: range_in_cells(options.range, sight.cell_size()),
            best_range: options.best_range,
            cover_reach: sight.reach_in_cells(CoverOptions::default().reach),
            view: View::runs_only(),
            steps: Window::default(),
            rows: Vec::new(),
            candidates: Vec::new(),
            picker: Picker::new(sight, room, options),
            radius: options.unit_radius,
            best: Vec::new(),
        }
    }

    pub(super) fn find(&mut self, choke: &Choke) -> &[WatchPost] {
        self.picker.start(choke);
        self.look_from_crossing(choke);
        self.list_candidates(choke);
        self.score(choke);

        self.best.clear();
        loop {
            // Candidates are in cell order, and the first of equal ones wins.
            let best = self.candidates.iter().fold(None, |best: Option<&WatchPost>, post| {
                let is_better =
                    best.is_none_or(|best| post.score > best.score) && self.picker.wants(post.cell);
                if is_better { Some(post) } else { best }
            });
            let Some(&best) = best else { break };
            self.picker.keep(best.cell);
            self.best.push(best);
            if self.picker.is_full() {
                break;
            }
        }
        &self.best
    }

    fn look_from_crossing(&mut self, choke: &Choke) {
        let middle = choke.cell();
        let [watcher, crossing] = self.eyes;
        self.steps.place(self.sight.storeys(), &[middle], self.range);
        let [first, last] = self.steps.corners;
        self.rows.clear();
        self.rows.extend((first.y..=last.y).map(|y| Run { y: y as u16, start: u16::MAX, end: 0 }));
        for cell in crossing_cells(self.sight, choke) {
            let reach = self.range + f64::from(self.sight.storeys().distance(cell, middle)).ceil();
            self.sight.look_for_watchers(crossing.moved_to(cell), watcher, reach, &mut self.view);
            for run in self.view.runs() {
                let (start, end) = (run.start.max(first.x as u16), run.end.min(last.x as u16 + 1));
                let Some(row) = self
                    .rows
                    .get_mut(run.row().wrapping_sub(first.y as usize))
                    .filter(|_| start < end)
                else {
                    continue;
                };
                (row.start, row.end) = (row.start.min(start), row.end.max(end));
                for (x, change) in [(start, 1), (end, -1)] {
                    let step = self.steps.at(Cell::new(x.into(), run.y.into()));
                    *step = step.wrapping_add_signed(change);
                }
            }
        }
    }

    fn list_candidates(&mut self, choke: &Choke) {
        self.candidates.clear();
        for row in &self.rows {
            let mut seen = 0_u32;
            for cell in (row.start..=row.end).map(|x| Cell::new(x.into(), row.y.into())) {
                seen = seen.wrapping_add(std::mem::take(self.steps.at(cell)));
                let squared = self.sight.storeys().distance_squared(cell, choke.cell());
                if seen > 0
                    && squared as f64 <= self.range * self.range
                    && self.sight.play_area().get(cell)
                    && self.picker.is_reached(cell)
                {
                    let range = (squared as f32).sqrt() * self.sight.cell_size();
                    if range >= self.best_range / 4.0 && !choke.frontier().contains(&cell) {
                        let share = seen as f32 / crossing_cells(self.sight, choke).len() as f32;
                        self.candidates.push(WatchPost {
                            cell,
                            share,
                            range,
                            cover: Cover::None,
                            score: 0.0,
                        });
                    }
                }
            }
        }
    }

    fn score(&mut self, choke: &Choke) {
        let exposure = self.exposure.counts();
        let most = self.candidates.iter().map(|post| exposure[post.cell]).fold(1, u32::max) as f32;
        for post in &mut self.candidates {
            let storeys = self.sight.storeys();
            let towards =
                Direction::between(storeys.plan_cell(post.cell), storeys.plan_cell(choke.cell()));
            post.cover = self.sight.cover_towards(post.cell, towards, self.cover_reach);
            if post.cover > Cover::None {
                let crossing =
                    crossing_cells(self.sight, choke).map(|cell| self.eyes[1].moved_to(cell));
                let places = storeys.sides(post.cell).into_iter().chain([post.cell]);
                let places = places.filter(|&cell| self.sight.walkable().get(cell));
                let hidden =
                    places.map(|cell| self.sight.cover_from(cell, self.radius, crossing.clone()));
                post.cover = post.cover.min(hidden.max().unwrap_or_default());
            }
            let range = post.range.min(self.best_range) / post.range.max(self.best_range);
            let cover = f32::from(post.cover > Cover::None);
            let concealment = 1.0 - exposure[post.cell] as f32 / most;
            post.score = post.share * (1.0 + range + cover + concealment) / 4.0;
        }
    }
}

/// The cells of a choke that are looked from. Views among triangles are dear, so there they are spread evenly.
fn crossing_cells<'a>(
    sight: &Sight,
    choke: &'a Choke,
) -> impl ExactSizeIterator<Item = Cell> + Clone + use<'a> {
    let frontier = choke.frontier();
    let gap = if sight.is_by_triangles() {
        frontier.len().div_ceil(MOST_AMONG_TRIANGLES).max(1)
    } else {
        1
    };
    frontier.iter().copied().skip((gap - 1) / 2).step_by(gap)
}
