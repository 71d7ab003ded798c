//! Lists the cells that a query tries.

use super::{Candidates, Querier, Situation, situation::given};
use crate::{
    Result, cancel,
    grid::{Cell, Rect, Run},
    memory,
    terrain::range_in_cells,
};

/// With the spare room of growing lists, and the selection's own.
const BYTES_FOR_A_CANDIDATE: usize = 48;
const BYTES_FOR_A_TEST: usize = 8;

impl Querier {
    pub(super) fn leave_out_reserved(&mut self, situation: &Situation) {
        let (reserved, spacing) = situation.reserved;
        if reserved.is_empty() {
            return;
        }
        let least =
            (f64::from(spacing / situation.map.cell_size()).powi(2) * (1.0 - 4e-7)).max(1.0);
        let is_open = |cell: &Cell| {
            reserved.iter().all(|&taken| situation.distance_squared(*cell, taken) as f64 >= least)
        };
        let mut cells = self.cells.iter();
        self.costs.retain(|_| cells.next().is_some_and(is_open));
        self.cells.retain(is_open);
    }

    /// Fills `cells` and, if they are the reachable ones, `costs`.
    pub(super) fn generate(
        &mut self,
        candidates: &Candidates,
        situation: &Situation,
        test_count: usize,
    ) -> Result<()> {
        let Self { cells, costs, scanner, .. } = self;
        let map = situation.map;
        let free = situation.map.free_cells();
        let squared = |metres: f32| range_in_cells(metres, map.cell_size()).powi(2) as i64;
        let most = most_cells(candidates, situation)?;
        if most > cells.capacity() {
            memory::require(
                "a query",
                most * (BYTES_FOR_A_CANDIDATE + BYTES_FOR_A_TEST * test_count),
            )?;
        }
        cells.clear();
        costs.clear();
        match candidates {
            Candidates::Everywhere if situation.sight.is_by_triangles() => {
                cells.extend(situation.sight.without_pockets(free).cells())
            }
            Candidates::Everywhere => {
                cells.extend(free.cells().filter(|&cell| !situation.terrain.is_aside(cell)))
            }
            Candidates::Points(name) => {
                cells.extend(situation.points(name)?.iter().filter(|&&cell| free.get(cell)))
            }
            Candidates::Reachable(name, range) => {
                return scanner.scan(map, situation.points(name)?, *range, |cell, cost| {
                    cells.push(cell);
                    costs.push(cost);
                    false
                });
            }
            Candidates::Radius(name, range) | Candidates::Ring(name, _, range) => {
                let points = situation.points(name)?;
                points.iter().for_each(|&point| add_disc(situation, point, squared(*range), cells));
                if let Candidates::Ring(_, inner, _) = candidates {
                    let least =
                        (f64::from(*inner) / f64::from(map.cell_size())).powi(2) * (1.0 - 4e-7);
                    cells.retain(|cell| {
                        points
                            .iter()
                            .all(|&point| situation.distance_squared(*cell, point) as f64 >= least)
                    });
                }
            }
            Candidates::Region(name) => {
                let regions = given(situation.partition, "partition")?;
                let points = situation.points(name)?;
                points.iter().try_for_each(|&point| regions.require_region(point).map(drop))?;
                let labels = regions.labels();
                cells.extend(
                    free.cells()
                        .filter(|&cell| points.iter().any(|&point| labels[point] == labels[cell])),
                );
            }
            Candidates::CoverSpots(name, range) => {
                let spots = given(situation.cover_spots, "cover_spots")?;
                let points = situation.points(name)?;
                let is_aside = |cell: Cell| situation.terrain.is_aside(cell);
                let is_in_reach =
                    |cell: Cell| !is_aside(cell) || points.iter().copied().any(is_aside);
                let is_near = |cell: &Cell| {
                    points
                        .iter()
                        .any(|&point| situation.distance_squared(*cell, point) <= squared(*range))
                };
                cells.extend(
                    spots
                        .iter()
                        .map(|spot| spot.cell)
                        .filter(|&cell| free.get(cell) && is_in_reach(cell))
                        .filter(is_near),
                );
            }
            Candidates::NearChoke(name, range) => {
                let chokes = given(situation.partition, "partition")?
                    .chokes()
                    .iter()
                    .map(|choke| choke.cell());
                for &point in situation.points(name)? {
                    if let Some(choke) =
                        chokes.clone().min_by_key(|choke| situation.distance_squared(*choke, point))
                    {
                        add_disc(situation, choke, squared(*range), cells);
                    }
                }
            }
        }
        if !cells.is_sorted() {
            cancel::sort_by_key(cells, |&cell| cell);
        }
        cells.dedup();
        Ok(())
    }
}

fn add_disc(situation: &Situation, centre: Cell, radius_squared: i64, cells: &mut Vec<Cell>) {
    let free = situation.map.free_cells();
    let size = situation.map.size();
    let half_width = |dy: i64| (radius_squared - dy * dy).isqrt().min(1 << 15) as i32;
    let middle = situation.in_plan(centre);
    let first = cells.len();
    for (row, y) in
        situation.map.storeys().rows_over(middle.y - half_width(0)..middle.y + half_width(0) + 1)
    {
        let reach = half_width(i64::from(y - middle.y));
        let columns = Rect::between(centre, centre).grown(reach, size).columns();
        cells.extend(free.runs_within(Run::new(row, columns)).flat_map(Run::cells));
    }
    if situation.map.storeys().are_several() || !situation.terrain.is_all_played() {
        let is_aside =
            |cell: Cell| situation.terrain.is_aside(cell) && !situation.terrain.is_aside(centre);
        let is_out = |cell: &mut Cell| {
            situation.distance_squared(*cell, centre) > radius_squared || is_aside(*cell)
        };
        cells.extract_if(first.., is_out).for_each(drop);
    }
    // Many large discs must not take more memory than the level does.
    if cells.len() > 2 * size.cell_count() {
        cells.sort_unstable();
        cells.dedup();
    }
}

/// About as many candidates as there can be.
fn most_cells(candidates: &Candidates, situation: &Situation) -> Result<usize> {
    let all = situation.map.size().cell_count();
    let around = |name: &str, range: f32| {
        let side = 2.0 * range_in_cells(range, situation.map.cell_size()) + 1.0;
        Ok(all.min(((side * side) as usize).saturating_mul(situation.points(name)?.len())))
    };
    match candidates {
        Candidates::Everywhere | Candidates::Region(_) => Ok(all),
        Candidates::Points(_) | Candidates::CoverSpots(..) => Ok(0),
        Candidates::Reachable(name, range)
        | Candidates::Radius(name, range)
        | Candidates::Ring(name, _, range)
        | Candidates::NearChoke(name, range) => around(name, *range),
    }
}
