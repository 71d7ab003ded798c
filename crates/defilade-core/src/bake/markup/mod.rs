//! Links, areas and doors, on a grid that is otherwise finished.
//!
//! | file | job |
//! |---|---|
//! | `plans` | what a designer gives |
//! | `given_links`, `areas`, `doors` | those, on cells |
//! | `leaps`, `choice` | the drops and jumps that can be made, and those that are worth a link |
//! | `triangles` | what is in the way of a body |
//! | `reach` | the floors that links lead to |

mod areas;
mod choice;
mod doors;
mod given_links;
mod leaps;
mod plans;
mod reach;
mod triangles;

pub use plans::{AreaPlan, DoorPlan, LinkPlan, Mark};
pub(super) use reach::{carry_links, extend_play_area, floor_nearest, landings};

use super::{
    BakeOptions, BakeWarning, Baked, Object, Scene,
    extent::{Extent, Lattice},
};
use crate::{Result, grid::Cell, terrain::Link};
use glam::{DVec2, DVec3};
use triangles::Triangles;

/// A scene, and where its grid lies.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub scene: &'a Scene,
    pub options: &'a BakeOptions,
    pub lattice: Lattice,
    pub extent: Extent,
}

impl<'a> Site<'a> {
    pub(super) fn has_links(self) -> bool {
        leaps::are_asked_for(self.options)
            || !self.options.links.is_empty()
            || self.marked().any(|(_, mark)| matches!(mark, Mark::Link(_)))
    }

    /// Those that were given, and then those that are found. `seeded` has the floors of any seeders.
    pub(super) fn links(
        self,
        baked: &Baked,
        seeded: &[Cell],
        warnings: &mut Vec<BakeWarning>,
    ) -> Result<Vec<Link>> {
        let triangles = Triangles::new(self)?;
        let plans = given_links::of_objects(self).chain(given_links::of_options(self.options));
        let given = given_links::place(plans, baked, Some(&triangles), warnings)?;
        if !leaps::are_asked_for(self.options) {
            return Ok(given);
        }
        let agent = self.options.agent;
        let mut leaps = leaps::find(baked, &triangles, agent);
        reach::keep_reached(&mut leaps, |leap| leap.link(), &baked.terrain, (&given, seeded));
        let mut found = choice::links(&leaps, &baked.terrain, &triangles, agent)?;
        reach::keep_reached(&mut found, |&link| link, &baked.terrain, (&given, seeded));
        Ok([given, found].concat())
    }

    pub(super) fn add_areas_and_doors(self, baked: &mut Baked) -> Result<()> {
        areas::add_objects(self, &mut baked.terrain)?;
        doors::add_objects(self, &mut baked.terrain)?;
        add_planned(baked, self.options)
    }

    fn marked(self) -> impl Iterator<Item = (&'a Object, &'a Mark)> {
        self.scene.objects.iter().filter_map(|object| Some((object, object.mark.as_deref()?)))
    }

    /// A point of the level in metres: from the top left corner of the plan, and up.
    fn in_metres(self, point: [f64; 3]) -> DVec3 {
        let (at, height) = self.lattice.place(point);
        ((DVec2::from(at) - DVec2::from(self.extent.first)) * f64::from(self.options.cell_size))
            .extend(height)
    }

    /// An object's triangles in those metres, if they are finite.
    fn triangles_of(self, object: &'a Object) -> impl Iterator<Item = [DVec3; 3]> {
        let points = Vec::from_iter(object.points().map(|point| self.in_metres(point)));
        let triangles = object
            .mesh
            .triangles()
            .iter()
            .map(move |corners| corners.map(|index| points[index as usize]));
        triangles.filter(|corners| {
            corners.iter().all(|corner| corner.abs().cmplt(DVec3::splat(1e12)).all())
        })
    }
}

/// Whether a bake has any of this to do, or low passages to find.
pub(super) fn is_asked_for(scene: &Scene, options: &BakeOptions) -> bool {
    options.has_markup()
        || options.agent.crouch.is_some()
        || leaps::are_asked_for(options)
        || scene.objects.iter().any(|object| object.mark.is_some())
}

/// The links of the options, for a level with no triangles.
pub(super) fn add_links_to_grid(baked: &mut Baked, options: &BakeOptions) -> Result<()> {
    let mut warnings = Vec::new();
    let given = given_links::place(given_links::of_options(options), baked, None, &mut warnings)?;
    baked.warnings.extend(warnings);
    baked.terrain.set_links([baked.terrain.links(), &given].concat())
}

/// The areas and the doors of the options.
pub(super) fn add_planned(baked: &mut Baked, options: &BakeOptions) -> Result<()> {
    areas::add_polygons(&options.areas, baked)?;
    doors::add_planned(&options.doors, baked)
}

/// In the metres of [`Site::in_metres`].
fn centre(terrain: &crate::Terrain, cell: Cell) -> DVec3 {
    let Cell { x, y } = terrain.storeys().plan_cell(cell);
    let height = terrain.ground_height(cell).unwrap_or(0.0);
    ((DVec2::new(x.into(), y.into()) + 0.5) * f64::from(terrain.cell_size())).extend(height.into())
}
