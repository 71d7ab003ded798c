//! Takes one measure of all the candidates at once.

use super::{Measure, Querier, Situation, openings::openings, situation::given};
use crate::{
    Error, Result, cancel,
    grid::{BitGrid, Cell, Layer, Rect},
    memory,
    sight::{CoverOptions, Direction, Eye, Sight, View, ViewOptions},
};

/// Up to so many lines of sight cost less than a view.
const FEW_LINES: usize = 48;

const NO_SLOT: u32 = u32::MAX;

impl Querier {
    /// Appends a value for each candidate. One above `most` may be given as infinite.
    pub(super) fn measure(
        &mut self,
        measure: &Measure,
        most: f32,
        situation: &Situation,
        values: &mut Vec<f32>,
    ) -> Result<()> {
        let cells = &self.cells;
        let Situation { terrain, sight, .. } = *situation;
        match measure {
            Measure::Distance(name) | Measure::Room(name) => {
                values.resize(cells.len(), f32::INFINITY);
                for point in situation.points(name)? {
                    cancel::check();
                    if terrain.storeys().are_several() {
                        for (least, &cell) in values.iter_mut().zip(cells) {
                            *least = least.min(situation.distance_squared(cell, *point) as f32);
                        }
                        continue;
                    }
                    for (least, cell) in values.iter_mut().zip(cells) {
                        let (dx, dy) = (cell.x - point.x, cell.y - point.y);
                        let squared = (dx * dx + dy * dy) as f32;
                        *least = if squared < *least { squared } else { *least };
                    }
                }
                values.iter_mut().for_each(|value| *value = value.sqrt() * terrain.cell_size());
                if matches!(measure, Measure::Room(_)) {
                    let openings = openings(situation.map, situation.points(name)?)?;
                    let in_openings =
                        values.iter_mut().zip(cells).filter(|&(_, &cell)| openings.get(cell));
                    in_openings.for_each(|(value, _)| *value = f32::INFINITY);
                }
            }
            Measure::PathDistance(name) => {
                self.path_distances(situation, situation.points(name)?, most, values)?
            }
            Measure::Seen(name, height)
            | Measure::Hidden(name, height)
            | Measure::Sees(name, height) => {
                let points = situation.points(name)?;
                let stance = Eye::new(Cell::default(), *height)?;
                let mut lines = Lines::new(sight, cells, &mut self.view);
                values.resize(cells.len(), 0.0);
                for &point in points {
                    cancel::check();
                    let count = |value: &mut f32, is_seen| *value += f32::from(is_seen);
                    match measure {
                        Measure::Sees(..) => {
                            lines.towards(situation.eye(point), stance, values, count)?
                        }
                        _ => lines.from(situation.eye(point), stance, values, count)?,
                    }
                }
                let all = points.len() as f32;
                let is_hidden = matches!(measure, Measure::Hidden(..));
                values
                    .iter_mut()
                    .for_each(|seen| *seen = if is_hidden { all - *seen } else { *seen } / all);
            }
            Measure::CoverFrom(name) if sight.is_by_triangles() => {
                let hidden =
                    self.hidden.get_or_insert_with(|| BitGrid::filled(sight.size(), false));
                cover_of_bodies(situation, situation.points(name)?, cells, hidden, values)?
            }
            Measure::CoverFrom(name) => {
                let mut lines = Lines::new(sight, cells, &mut self.view);
                values.resize(cells.len(), 1.0);
                let stances =
                    [(Eye::standing(Cell::default()), 0.5), (Eye::crouching(Cell::default()), 0.0)];
                for &(stance, left) in &stances[usize::from(!sight.has_heights())..] {
                    for &point in situation.points(name)? {
                        lines.from(situation.eye(point), stance, values, |cover, is_seen| {
                            *cover = if is_seen { left } else { *cover }
                        })?;
                    }
                }
            }
            Measure::Cover => {
                for &cell in cancel::checked(cells) {
                    values.push(
                        f32::from(sight.cover(cell, &CoverOptions::default())?.best() as u8) / 2.0,
                    );
                }
            }
            Measure::CoverTowards(name) => {
                let points = situation.points(name)?;
                let reach = sight.reach_in_cells(CoverOptions::default().reach);
                values.extend(cancel::checked(cells).map(|&cell| {
                    let each = points.iter().map(|&point| {
                        sight.cover_towards(
                            cell,
                            Direction::between(situation.in_plan(cell), situation.in_plan(point)),
                            reach,
                        )
                    });
                    each.map(|cover| f32::from(cover as u8)).sum::<f32>()
                        / (2 * points.len()) as f32
                }));
            }
            Measure::Clearance => {
                let clearance = given(situation.clearance, "clearance")?;
                values.extend(cells.iter().map(|&cell| clearance.at(cell)));
            }
            Measure::Fits(unit) if !terrain.ground().is_drawn() => {
                let fitting = terrain.fitting_cells(*unit);
                values.extend(cells.iter().map(|&cell| f32::from(fitting.get(cell))));
            }
            Measure::Fits(unit) => {
                let clearance = given(situation.clearance, "clearance")?;
                values.extend(cells.iter().map(|&cell| f32::from(clearance.fits(*unit, cell))));
            }
            Measure::Height => values.extend(
                cells.iter().map(|&cell| terrain.tile(cell).unwrap_or_default().ground_height),
            ),
            Measure::Angle(at, from) => {
                let [x, y] = middle(situation, situation.points(at)?);
                let [from_x, from_y] = middle(situation, situation.points(from)?);
                let ahead_x = from_x - x;
                let ahead_y = from_y - y;
                values.extend(cells.iter().map(|&cell| {
                    let cell = situation.in_plan(cell);
                    let (dx, dy) = (cell.x as f32 - x, cell.y as f32 - y);
                    libm::atan2f(
                        (ahead_x * dy - ahead_y * dx).abs(),
                        ahead_x * dx + ahead_y * dy + 0.0,
                    )
                    .to_degrees()
                }));
            }
            Measure::Layer(name) => {
                let layer = situation.layer(name)?;
                values.extend(cells.iter().map(|&cell| layer[cell]));
                if let Some(&cell) = cells.iter().find(|&&cell| layer[cell].is_nan()) {
                    return Err(Error::Value { cell, value: f32::NAN, expected: "a number" });
                }
            }
        }
        Ok(())
    }

    /// The search stops once it has reached every candidate.
    pub(super) fn path_distances(
        &mut self,
        situation: &Situation,
        points: &[Cell],
        most: f32,
        values: &mut Vec<f32>,
    ) -> Result<()> {
        let Self { cells, scanner, slots: kept_slots, sources, .. } = self;
        let map = situation.map;
        sources.clear();
        sources.extend(points.iter().filter_map(|&point| scanner.snap(map, point)));
        if sources.is_empty() {
            values.resize(cells.len(), f32::INFINITY);
            return Ok(());
        }
        if cells.is_empty() {
            return Ok(());
        }
        // Taken, so that a search that is cancelled leaves no marks behind.
        let mut slots = match kept_slots.take().filter(|slots| slots.size() == map.size()) {
            Some(slots) => slots,
            None => {
                memory::require_for_cells("a query", map.size(), size_of::<u32>())?;
                Layer::filled(map.size(), NO_SLOT)
            }
        };
        (0..).zip(&*cells).for_each(|(slot, &cell)| slots[cell] = slot);
        values.resize(cells.len(), f32::INFINITY);
        let mut left = cells.len();
        // With a margin, so that the filter and not the search decides a cost that is on the limit.
        let searched = scanner.scan(map, sources, most.max(0.0) * 1.001, |cell, cost| {
            if let Some(value) = values.get_mut(slots[cell] as usize) {
                (*value, left) = (cost, left - 1);
            }
            left == 0
        });
        cells.iter().for_each(|&cell| slots[cell] = NO_SLOT);
        *kept_slots = Some(slots);
        searched
    }
}

fn middle(situation: &Situation, points: &[Cell]) -> [f32; 2] {
    let sums = points
        .iter()
        .map(|&point| situation.in_plan(point))
        .fold([0_i64; 2], |[x, y], point| [x + i64::from(point.x), y + i64::from(point.y)]);
    sums.map(|sum| (sum as f64 / points.len() as f64) as f32)
}

/// Appends for each candidate 0.5 if the unit is hidden crouching there, and 1 if it is standing too.
fn cover_of_bodies(
    situation: &Situation,
    threats: &[Cell],
    cells: &[Cell],
    hidden: &mut BitGrid,
    values: &mut Vec<f32>,
) -> Result<()> {
    let sight = situation.sight;
    threats
        .iter()
        .try_for_each(|&threat| sight.check_view(threat.into(), &ViewOptions::default()))?;
    let Some(within) = cells.iter().map(|&cell| Rect::between(cell, cell)).reduce(Rect::union)
    else {
        return Ok(());
    };
    if hidden.size() != sight.size() {
        *hidden = BitGrid::filled(sight.size(), false);
    }
    let _whole = cancel::hold();
    let radius = situation.map.unit().half_width(sight.cell_size());
    values.resize(cells.len(), 0.0);
    cells.iter().for_each(|&cell| hidden.set(cell, true));
    for stance in [Eye::crouching(Cell::default()), Eye::standing(Cell::default())] {
        for &threat in threats {
            sight.keep_hidden(hidden, within, situation.eye(threat), (stance, radius));
        }
        values
            .iter_mut()
            .zip(cells)
            .for_each(|(value, &cell)| *value += 0.5 * f32::from(hidden.get(cell)));
    }
    within.rows().for_each(|row| hidden.clear_words(row, within.columns()));
    Ok(())
}

/// Lines of sight between single points and all the candidates.
struct Lines<'a> {
    sight: &'a Sight,
    cells: &'a [Cell],
    view: &'a mut View,
    /// A circle that holds the candidates, in cells.
    centre: [f32; 2],
    radius: f32,
}

impl<'a> Lines<'a> {
    fn new(sight: &'a Sight, cells: &'a [Cell], view: &'a mut View) -> Self {
        let in_plan = || cells.iter().map(|&cell| sight.storeys().plan_cell(cell));
        let any = in_plan().next().unwrap_or_default();
        let Rect { first, last } = in_plan().fold(Rect::between(any, any), Rect::with);
        let centre = Cell::new(first.x.midpoint(last.x), first.y.midpoint(last.y));
        let squared = in_plan()
            .map(|cell| (cell.x - centre.x).pow(2) + (cell.y - centre.y).pow(2))
            .fold(0, i32::max);
        Self {
            sight,
            cells,
            view,
            centre: [centre.x as f32, centre.y as f32],
            radius: (squared as f32).sqrt() + 0.5,
        }
    }

    /// Tells each value whether a unit standing on a point sees its cell at a stance.
    #[inline]
    fn from(
        &mut self,
        observer: Eye,
        stance: Eye,
        values: &mut [f32],
        tell: impl Fn(&mut f32, bool),
    ) -> Result<()> {
        let pairs = values.iter_mut().zip(self.cells);

        if self.cells.len() <= FEW_LINES {
            self.sight.check_view(observer, &ViewOptions::default())?;
            pairs.for_each(|(value, &cell)| {
                tell(value, self.sight.is_in_line(observer, stance.moved_to(cell)))
            });
        } else {
            self.sight.view(observer, &self.covering(observer.cell, stance), self.view)?;
            pairs.for_each(|(value, &cell)| tell(value, self.view.contains(cell)));
        }
        Ok(())
    }

    /// Tells each value whether a unit on its cell, at a stance, sees one standing on a point.
    #[inline]
    fn towards(
        &mut self,
        target: Eye,
        stance: Eye,
        values: &mut [f32],
        tell: impl Fn(&mut f32, bool),
    ) -> Result<()> {
        if self.sight.is_symmetric() && self.sight.walkable().get(target.cell) {
            return self.from(target, stance, values, tell);
        }
        for (value, &cell) in values.iter_mut().zip(self.cells) {
            tell(value, self.sight.is_in_line(stance.moved_to(cell), target));
        }
        Ok(())
    }

    /// A view from a point that takes in the candidates and little else.
    fn covering(&self, point: Cell, stance: Eye) -> ViewOptions {
        let point = self.sight.storeys().plan_cell(point);
        let (dx, dy) = (self.centre[0] - point.x as f32, self.centre[1] - point.y as f32);
        let distance = (dx * dx + dy * dy).sqrt();
        let range = (distance + self.radius + 0.5) * self.sight.cell_size();
        let mut options =
            ViewOptions { range, target_height: stance.height(), ..ViewOptions::default() };
        if distance > 1.2 * self.radius {
            options.facing = libm::atan2f(dy, dx).to_degrees();
            options.cone = 2.0 * libm::asinf(self.radius / distance).to_degrees() + 0.5;
        }
        options
    }
}
