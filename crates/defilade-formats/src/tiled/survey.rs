//! One pass over a map's layers that collects what blocks, the start points and the extent.

use super::{
    document::Object,
    layers::FlatLayer,
    library::Library,
    marks::{Candidates, Mark, Thing},
    shapes,
    tile_kind::Label,
};
use crate::{
    Error, Result,
    plan::{Bounds, Figure, Plan, Point, Sheet, names, source::within},
};
use defilade_core::Size;
use std::{
    collections::{BTreeMap, BTreeSet},
    mem::take,
};

/// No editor puts a shape this many pixels away.
const FARTHEST: f64 = 1e12;

pub(super) struct Survey<'a> {
    library: Library<'a>,
    picks: &'a [String],
    is_infinite: bool,
    plan: Plan,
    /// Marked tiles where the game does not show them, and the layers that they are on.
    backstage: Plan,
    backstage_layers: BTreeSet<String>,
    /// Around all that an infinite map holds.
    extent: Bounds,
    candidates: Candidates,
}

impl<'a> Survey<'a> {
    pub(super) fn new(
        plan: Plan,
        library: Library<'a>,
        picks: &'a [String],
        is_infinite: bool,
    ) -> Self {
        let (backstage, backstage_layers, extent, candidates) = Default::default();
        Self { library, picks, is_infinite, plan, backstage, backstage_layers, extent, candidates }
    }

    pub(super) fn add_layer(&mut self, mut layer: FlatLayer) -> Result<()> {
        self.candidates.add(&layer.labels[0]);
        self.add_tiles(&mut layer).map_err(within(format_args!("layer {:?}", layer.name())))?;
        layer.objects.iter().try_for_each(|object| {
            self.add_object(object, &layer).map_err(|error| within(describe(object, &layer))(error))
        })
    }

    fn add_tiles(&mut self, layer: &mut FlatLayer) -> Result<()> {
        let step = self.plan.tile;
        let patches = take(&mut layer.patches);
        let mut gids = BTreeSet::new();
        for (gid, corner, len) in patches.iter().flat_map(|patch| patch.runs(step)) {
            gids.insert(gid);
            self.extend(Bounds::new(corner, [len as f64 * step[0], step[1]]))?;
        }
        let mut stamps = BTreeMap::new();
        let mut strongest = None;
        for gid in gids {
            let Some(tile) = self.library.tile(gid)? else { continue };
            self.candidates.add(&tile.label);
            let thing = Thing { object: None, tile: Some(&tile), layers: &layer.labels };
            if let Some(mark) = thing.mark(self.picks) {
                let figures = finish(shapes::tile_in_layer(&tile, gid, step), [0.0; 2], thing)?;
                stamps.insert(gid, figures);
                strongest = strongest.max(Some(mark));
            }
        }
        if let Some(mark) = strongest {
            let sheet = Sheet { step, stamps, patches, within: None };
            self.destination(layer, layer.is_backstage, mark).sheets.push(sheet);
        }
        Ok(())
    }

    fn add_object(&mut self, object: &Object, layer: &FlatLayer) -> Result<()> {
        let (mut object, tile) = self.library.complete(object)?;
        let class = take(&mut object.class);
        let properties = take(&mut object.properties);
        let label = Label { class, properties, ..Label::default() };
        let thing = Thing { object: Some(&label), tile: tile.as_deref(), layers: &layer.labels };
        self.candidates.add(&label);
        let figures = match &tile {
            Some(tile) => {
                self.candidates.add(&tile.label);
                shapes::tile_as_object(tile, &object)
            }
            None => Vec::from_iter(shapes::outline(&object)),
        };
        let figures = finish(figures, layer.offset, thing)?;
        let bounds = figures.iter().map(Figure::bounds).reduce(Bounds::joined);

        let tile_class = tile.as_ref().map_or("", |tile| &tile.label.class);
        let is_start = [&object.name, &label.class, tile_class].into_iter().any(names::is_start);
        // A wall may be named for the start that it encloses, but a player's sprite is no wall.
        let mark = thing.mark(self.picks).filter(|&mark| !is_start || mark == Mark::InPlace);
        if let (Some(mark), Some(bounds)) = (mark, bounds) {
            self.extend(bounds)?;
            let is_backstage = layer.is_backstage || object.visible == Some(false);
            self.destination(layer, is_backstage, mark).figures.extend(figures);
        } else if is_start {
            let position = [layer.offset[0] + object.x, layer.offset[1] + object.y];
            let point = bounds.map_or(position, Bounds::centre);
            self.extend(Bounds::new(point, [1.0; 2]))?;
            self.plan.starts.push((describe(&object, layer), point));
        }
        Ok(())
    }

    fn destination(&mut self, layer: &FlatLayer, is_backstage: bool, mark: Mark) -> &mut Plan {
        if is_backstage && mark == Mark::OnTile {
            self.backstage_layers.insert(layer.name().to_owned());
            return &mut self.backstage;
        }
        &mut self.plan
    }

    fn extend(&mut self, bounds: Bounds) -> Result<()> {
        if !self.is_infinite {
            return Ok(());
        }
        self.extent = self.extent.joined(bounds);
        let in_tiles = |[x, y]: Point| [x / self.plan.tile[0], y / self.plan.tile[1]];
        if in_tiles(self.extent.size()).iter().all(|&side| side <= Size::MAX_SIDE as f64) {
            return Ok(());
        }
        let [[x, y], [left, top], [right, bottom]] =
            [bounds.low, self.extent.low, self.extent.high].map(in_tiles);
        Err(Error::new(format!(
            "with what is at tile {x:.0},{y:.0} the map runs from {left:.0},{top:.0} to \
             {right:.0},{bottom:.0}, but a side may have {} tiles; erase what lies far away",
            Size::MAX_SIDE
        )))
    }

    pub(super) fn into_plan(self) -> Result<Plan> {
        self.picks.iter().try_for_each(|pick| self.candidates.check(pick))?;
        let mut plan = self.plan;
        plan.warnings.extend(self.library.warnings);
        let is_open = plan.sheets.is_empty() && plan.figures.is_empty();
        let hidden = names::list(&self.backstage_layers);
        match (is_open, self.backstage_layers.is_empty()) {
            (false, true) => {}
            (false, false) => plan.warnings.push(format!(
                "marked tiles that are hidden or have parallax do not block (layers: {hidden}); \
                 show them, or name every layer that blocks with `--collision NAME`"
            )),
            // With nothing else marked, the hidden layer is the collision layer.
            (true, false) => {
                (plan.sheets, plan.figures) = (self.backstage.sheets, self.backstage.figures);
            }
            (true, true) => plan.warnings.push(format!(
                "nothing is marked as blocking, so every cell is walkable; {}",
                self.candidates.advice()
            )),
        }
        if !self.extent.is_empty() {
            let whole_tiles = |point: Point, round: fn(f64) -> f64| {
                [0, 1].map(|axis| round(point[axis] / plan.tile[axis]) * plan.tile[axis])
            };
            let low = whole_tiles(self.extent.low, |tiles| (tiles + 1e-6).floor());
            let high = whole_tiles(self.extent.high, |tiles| (tiles - 1e-6).ceil());
            plan.bounds = Bounds { low, high };
        }
        Ok(plan)
    }
}

fn finish(figures: Vec<Figure>, offset: Point, thing: Thing) -> Result<Vec<Figure>> {
    let blocks_sight = thing.blocks_sight();
    let figures = figures.into_iter().map(|figure| Figure { blocks_sight, ..figure.moved(offset) });
    let figures = Vec::from_iter(figures);
    if figures.iter().flat_map(|figure| figure.points.as_flattened()).all(|at| at.abs() < FARTHEST)
    {
        return Ok(figures);
    }
    Err(Error::new(format!("a shape reaches past {FARTHEST:e} pixels; move or delete it")))
}

fn describe(object: &Object, layer: &FlatLayer) -> String {
    let name = if object.name.is_empty() { String::new() } else { format!(" {:?}", object.name) };
    format!("object {}{name} of layer {:?}", object.id, layer.name())
}
