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
    plan::{Bounds, Effect, Figure, Plan, Point, Sheet, names, source::within},
};
use defilade_core::{NamedArea, Size};
use std::{
    collections::{BTreeMap, BTreeSet},
    mem::take,
    rc::Rc,
};

/// No editor puts a shape this many pixels away.
const FARTHEST: f64 = 1e12;

pub(super) struct Survey<'a> {
    library: Library<'a>,
    picks: &'a [String],
    is_infinite: bool,
    plan: Plan,
    /// Marked tiles where the game does not show them, and the layers that they are on.
    backstage: Vec<Sheet>,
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
        // Those that count, and those that are backstage.
        let mut figures = [Vec::new(), Vec::new()];
        for object in &layer.objects {
            self.add_object(object, &layer, &mut figures)
                .map_err(|error| within(describe(object, &layer))(error))?;
        }
        for (figures, is_backstage) in
            figures.into_iter().zip([false, true]).filter(|(figures, _)| !figures.is_empty())
        {
            self.add_sheet(&layer, Sheet { figures, ..Sheet::default() }, is_backstage);
        }
        Ok(())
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
            let (shapes, place) = match &self.plan.projection {
                Some(projection) => (
                    shapes::tile_on_ground(&tile, gid, projection, layer.offset),
                    projection.whole_tile(layer.offset),
                ),
                None => (shapes::tile_in_layer(&tile, gid, step), Figure::rectangle(step)),
            };
            if let Some((mark, figures)) = self.effects(thing, "", shapes, &[place]) {
                check_reach(&figures)?;
                stamps.insert(gid, figures);
                strongest = strongest.max(Some(mark));
            }
        }
        if let Some(mark) = strongest {
            let sheet = Sheet { step, stamps, patches, ..Sheet::default() };
            self.add_sheet(layer, sheet, layer.is_backstage && mark == Mark::OnTile);
        }
        Ok(())
    }

    fn add_object(
        &mut self,
        object: &Object,
        layer: &FlatLayer,
        lists: &mut [Vec<Figure>; 2],
    ) -> Result<()> {
        let (mut object, tile) = self.library.complete(object)?;
        let class = take(&mut object.class);
        let mut properties = take(&mut object.properties);
        self.library.classes.complete(&class, &mut properties);
        let label = Label { class, properties, ..Label::default() };
        let thing = Thing { object: Some(&label), tile: tile.as_deref(), layers: &layer.labels };
        self.candidates.add(&label);
        tile.iter().for_each(|tile| self.candidates.add(&tile.label));
        let (figures, position) = shapes::object_on_ground(
            &object,
            tile.as_deref(),
            self.plan.projection.as_ref(),
            layer.offset,
        );
        check_reach(&figures)?;
        let bounds = figures.iter().map(Figure::bounds).reduce(Bounds::joined);

        let tile_class = tile.as_ref().map_or("", |tile| &tile.label.class);
        let is_start = [&object.name, &label.class, tile_class].into_iter().any(names::is_start);
        // A wall may be named for the start that it encloses, but a player's sprite is no wall.
        let is_start =
            is_start && (bounds.is_none() || thing.mark(self.picks) != Some(Mark::InPlace));
        let mut covered = None;
        if is_start {
            let point = bounds.map_or(position, Bounds::centre);
            covered = Some(Bounds::new(point, [1.0; 2]));
            self.plan.starts.push((describe(&object, layer), point));
        } else if let Some((mark, figures)) =
            self.effects(thing, &object.name, figures.clone(), &figures)
        {
            covered = bounds;
            let is_hidden = layer.is_backstage || object.visible == Some(false);
            lists[usize::from(is_hidden && mark == Mark::OnTile)].extend(figures);
        }
        covered
            .filter(|_| self.plan.projection.is_none())
            .map_or(Ok(()), |bounds| self.extend(bounds))
    }

    /// What something does, if anything. It blocks with its `shapes`, and does the rest to its whole `place`.
    fn effects(
        &mut self,
        thing: Thing,
        name: &str,
        shapes: Vec<Figure>,
        place: &[Figure],
    ) -> Option<(Mark, Vec<Figure>)> {
        let mut mark = thing.mark(self.picks);
        let mut effects = Vec::new();
        match thing.gate() {
            Some(_) if self.plan.projection.is_some_and(|projection| projection.has_hexagons()) => {
                self.library.warnings.insert(
                    "hexagons that are shut on a side are open; draw a line on that side"
                        .to_owned(),
                );
            }
            Some(gate) => {
                effects.push(Effect::Gates(gate));
                mark = mark.or(thing.tile.is_none().then_some(Mark::InPlace));
            }
            None if mark.is_none() && thing.is_bridge(name) => effects.push(Effect::Opens),
            None => {}
        }
        let mut figures = if mark.is_some() && effects.is_empty() { shapes } else { Vec::new() };
        if let Some((text, owner, own_mark)) = thing.cost() {
            match text
                .trim()
                .replace(',', ".")
                .parse()
                .ok()
                .filter(|cost| (1e-6..=1e6).contains(cost))
            {
                Some(cost) => {
                    let name = [owner, name]
                        .into_iter()
                        .find(|name| !name.is_empty())
                        .map_or_else(|| format!("cost {cost}"), str::to_owned);
                    effects.push(Effect::Costs(Rc::new(NamedArea::new(name, cost))));
                    mark = mark.or(Some(own_mark));
                }
                None => {
                    _ = self.library.warnings.insert(format!(
                        "ignored the cost {text:?}; a cost is a number from 0.000001 to 1000000"
                    ))
                }
            }
        }
        figures.extend(
            effects
                .iter()
                .flat_map(|effect| place.iter().map(|figure| figure.with_effect(effect.clone()))),
        );
        let blocks_sight = thing.blocks_sight();
        figures.iter_mut().for_each(|figure| figure.blocks_sight = blocks_sight);
        (!figures.is_empty()).then_some((mark.unwrap_or(Mark::OnTile), figures))
    }

    fn add_sheet(&mut self, layer: &FlatLayer, mut sheet: Sheet, is_backstage: bool) {
        let is_for_collision = layer.labels.iter().any(|label| names::is_collision(&label.name));
        sheet.is_firm = is_for_collision || layer.is_backstage && blocks(&sheet);
        if !is_backstage {
            self.plan.sheets.push(sheet);
        } else if blocks(&sheet) {
            self.backstage_layers.insert(layer.name().to_owned());
            self.backstage.push(sheet);
        } else {
            // Costs are mostly painted on a hidden layer. A hidden bridge is a draft.
            let lists = sheet.stamps.values_mut().chain([&mut sheet.figures]);
            lists.for_each(|figures| figures.retain(|figure| figure.effect != Effect::Opens));
            self.plan.sheets.push(sheet);
        }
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

    pub(super) fn into_plan(mut self) -> (Plan, Candidates) {
        let mut plan = self.plan;
        plan.warnings.extend(self.library.warnings);
        if self.candidates.has_floors() {
            plan.warnings.push("the floors of `ge_charLayer` are read as one; pick the layers of one with `--collision NAME`".to_owned());
        }
        if self.candidates.has_costs_by_side() {
            plan.warnings.push(
                "costs for one side, such as `ge_cost_left`, are not read; give the tile a `cost`"
                    .to_owned(),
            );
        }
        let is_open = !plan.sheets.iter().any(blocks);
        let hidden = names::list(&self.backstage_layers);
        match (is_open, self.backstage_layers.is_empty()) {
            (false, true) => {}
            (false, false) => plan.warnings.push(format!(
                "marked tiles that are hidden or have parallax do not block (layers: {hidden}); \
                 show them, or name every layer that blocks with `--collision NAME`"
            )),
            // With nothing else marked, the hidden layer is the collision layer.
            (true, false) => plan.sheets.append(&mut self.backstage),
            (true, true) if !self.picks.is_empty() => {
                plan.warnings.push(
                    "nothing that --collision names blocks here, so every cell is walkable"
                        .to_owned(),
                );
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
        if let Some(projection) = &mut plan.projection {
            let [first, end] = [plan.bounds.low, plan.bounds.high].map(|at| {
                [0, 1].map(|axis| (at[axis] / plan.tile[axis]).round().clamp(-1e9, 1e9) as i32)
            });
            projection.tiles = [first, [0, 1].map(|axis| (end[axis] - 1).max(first[axis]))];
            plan.bounds = projection.bounds();
        }
        (plan, self.candidates)
    }
}

fn blocks(sheet: &Sheet) -> bool {
    let mut figures = sheet.stamps.values().flatten().chain(&sheet.figures);
    figures.any(|figure| matches!(figure.effect, Effect::Blocks | Effect::Gates(_)))
}

fn check_reach(figures: &[Figure]) -> Result<()> {
    match figures
        .iter()
        .flat_map(|figure| figure.points.as_flattened())
        .all(|at| at.abs() < FARTHEST)
    {
        true => Ok(()),
        false => {
            Err(Error::new(format!("a shape reaches past {FARTHEST:e} pixels; move or delete it")))
        }
    }
}

fn describe(object: &Object, layer: &FlatLayer) -> String {
    let name = if object.name.is_empty() { String::new() } else { format!(" {:?}", object.name) };
    format!("object {}{name} of layer {:?}", object.id, layer.name())
}
