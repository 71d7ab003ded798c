//! The ground that traffic is counted on.
//!
//! A sample draws cells by their order. So that it draws the same floors however they are dealt, a level of several
//! storeys is counted on its standard sheets.

use super::TrafficOptions;
use crate::{
    Result,
    grid::{BitGrid, Cell, Layer, Redealt, Storeys},
    route::{CostLayer, Link},
    space::Partition,
    terrain::{Terrain, Tile},
};
use std::borrow::Cow;

pub(super) struct Site<'a> {
    pub free: Cow<'a, BitGrid>,
    pub cell_size: f32,
    pub options: Cow<'a, TrafficOptions>,
    /// The terrain, if its cells have costs.
    priced: Option<&'a Terrain>,
    storeys: &'a Storeys,
    redealt: Option<Redealt>,
}

impl<'a> Site<'a> {
    /// Without a terrain, every free cell costs the same. Fails if a point is not free.
    pub(super) fn new(
        terrain: Option<&'a Terrain>,
        (free, cell_size): (&'a BitGrid, f32),
        storeys: &'a Storeys,
        options: &'a TrafficOptions,
    ) -> Result<Self> {
        for &point in &options.points {
            storeys.require_free(point, |cell| free.get(cell))?;
        }
        let priced = terrain.filter(|terrain| terrain.has_costs());
        let mut site = Self {
            free: Cow::Borrowed(free),
            cell_size,
            options: Cow::Borrowed(options),
            priced,
            storeys,
            redealt: Redealt::standard(storeys, free)?,
        };
        if let Some(terrain) = terrain.filter(|terrain| !terrain.links().is_empty()) {
            site.options.to_mut().links.extend(terrain.links_for_point());
        }
        if let Some(redealt) = &site.redealt {
            site.free = Cow::Owned(redealt.free.clone());
            site.options = Cow::Owned(redealt_options(&site.options, redealt, free)?);
        }
        Ok(site)
    }

    pub(super) fn storeys(&self) -> &Storeys {
        self.redealt.as_ref().map_or(self.storeys, |redealt| &redealt.storeys)
    }

    pub(super) fn is_plain(&self) -> bool {
        self.priced.is_none() && self.options.links.is_empty() && self.options.costs.is_none()
    }

    /// With its costs.
    pub(super) fn terrain(&self) -> Result<Cow<'a, Terrain>> {
        if let Some(terrain) = self
            .priced
            .filter(|terrain| terrain.links().is_empty() && terrain.doors().is_empty())
            .filter(|terrain| *terrain.walkable() == *self.free && self.redealt.is_none())
        {
            return Ok(Cow::Borrowed(terrain));
        }
        let mut terrain = Terrain::from_walkable(self.free.as_ref().clone());
        terrain.set_cell_size(self.cell_size)?;
        terrain.take_storeys(self.storeys().clone(), Vec::new());
        if let Some(priced) = self.priced {
            for cell in self.free.cells() {
                terrain.set_tile(cell, Tile::GROUND.with_cost(priced.cost(self.own_cell(cell))))?;
            }
        }
        Ok(Cow::Owned(terrain))
    }

    /// The region of each of its cells.
    pub(super) fn labels(&self, partition: &'a Partition) -> Cow<'a, Layer<u32>> {
        match &self.redealt {
            Some(redealt) => Cow::Owned(redealt.layer(partition.labels(), 0)),
            None => Cow::Borrowed(partition.labels()),
        }
    }

    /// The level's own cell for a free one.
    #[inline]
    pub(super) fn own_cell(&self, cell: Cell) -> Cell {
        self.redealt.as_ref().map_or(cell, |redealt| redealt.old_cell(cell))
    }

    /// The same for a whole route.
    pub(super) fn make_own(&self, route: &mut [Cell]) {
        if let Some(redealt) = &self.redealt {
            route.iter_mut().for_each(|cell| *cell = redealt.old_cell(*cell));
        }
    }
}

/// A link with an end that is not free is closed, and so is left out.
fn redealt_options(
    options: &TrafficOptions,
    redealt: &Redealt,
    free: &BitGrid,
) -> Result<TrafficOptions> {
    let costs = options.costs.as_ref().map(|costs| {
        let costs = costs.to_layer();
        costs.require_size(free.size())?;
        CostLayer::new(&redealt.layer(&costs, 0.0), 1.0)
    });
    let link = |link: &Link| {
        Some(Link { from: redealt.cell(link.from)?, to: redealt.cell(link.to)?, ..*link })
    };
    Ok(TrafficOptions {
        points: options.points.iter().filter_map(|&point| redealt.cell(point)).collect(),
        links: options.links.iter().filter_map(link).collect(),
        costs: costs.transpose()?,
        ..*options
    })
}
