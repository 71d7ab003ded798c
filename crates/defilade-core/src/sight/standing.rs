//! Where a unit stands among triangles: the true place of its eyes, and the cells that it fits on and can get to.

use super::{Eye, Sight, solid::Solids};
use crate::{
    Result,
    grid::{BitGrid, Runs},
    terrain::{Ground, Unit},
};

/// In metres. A position this near to the height of its cell's centre is on a slope or a step in that cell.
const ON_FLOOR: f32 = 0.45;
/// In a cell of more metres, the floor may be further than that from its centre's height.
const WIDEST_LEVEL_CELL: f32 = 0.5;
/// Room for a unit is a pocket if it has less than this share of the largest on the same floor.
const POCKET: usize = 10;

impl Sight {
    /// The same eyes over a position, where triangles decide sight. That is so many cells right of and down from
    /// their cell's centre, and if it has a height, so many metres over that cell's ground.
    #[inline]
    pub fn place_eye(&self, eye: Eye, cells: [f64; 2], over: Option<f32>) -> Eye {
        match &self.solids {
            None => eye,
            Some(solids) if self.cell_size > WIDEST_LEVEL_CELL => {
                eye.shifted(cells, self.floor_near(solids, eye, cells, over))
            }
            Some(_) => {
                eye.shifted(cells, over.filter(|over| over.abs() <= ON_FLOOR).unwrap_or(0.0))
            }
        }
    }

    /// The metres from a cell's ground to the triangle that is nearest above or below a position.
    fn floor_near(&self, solids: &Solids, eye: Eye, cells: [f64; 2], over: Option<f32>) -> f32 {
        let start = over.unwrap_or(0.0);
        let [x, y, z] = self.spot(Eye { height: 0, ..eye }.shifted(cells, start));
        let reach = (2000.0 * self.cell_size).min(1e8).round();
        let gaps = [reach, -reach].into_iter().filter_map(|way| {
            // From just behind, so that a floor right at the position counts.
            let ([part, whole], ..) =
                solids.first_hit([[x, y, z - way.signum()], [x, y, z + way]])?;
            Some((part as f64 / whole as f64) as f32 * (way + way.signum()) - way.signum())
        });
        start + gaps.min_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0) / 1000.0
    }

    /// The cells of the play area that a disc of this radius in metres fits on, but for pockets that it cannot get
    /// into. A drawn cell is a unit's place, so there it is `None`.
    pub(crate) fn standing_room(&self, radius: f32) -> Result<Option<BitGrid>> {
        let Self { walkable, storeys, walls, cell_size, .. } = self;
        let ground = Ground { walkable, storeys, walls, cell_size: *cell_size };
        let unit = Unit::disc(radius)?;
        Ok(self.is_by_triangles().then(|| self.without_pockets(&ground.fitting_cells(unit))))
    }

    /// Of the cells that a unit fits on, those in the play area and in no pocket.
    pub(crate) fn without_pockets(&self, fitting: &BitGrid) -> BitGrid {
        let fitting = fitting.zip(self.play_area(), |fits, is_played| fits & is_played);
        let [rooms, floors] = [&fitting, self.play_area()]
            .map(|cells| Runs::side_components(cells).over_seams(&self.storeys));
        let mut areas = vec![0; rooms.count()];
        let mut largest = vec![0; floors.count()];
        let runs = || {
            rooms.runs().filter_map(|(run, room)| Some((run, room, floors.part_at(run.cell(0))?)))
        };
        for (run, room, floor) in runs() {
            areas[room] += run.len() as usize;
            largest[floor] = areas[room].max(largest[floor]);
        }
        let mut kept = BitGrid::filled(self.size(), false);
        for (run, ..) in runs().filter(|&(_, room, floor)| POCKET * areas[room] >= largest[floor]) {
            kept.insert_span(run.row(), run.columns());
        }
        kept
    }
}
