//! Position queries, with every part that they need supplied by the world.

use super::{Position, Stage, World};
use defilade_core::{
    Error, Result,
    grid::{Cell, Layer},
    route::{Filter, PathFinder, RouteMap, Traveller},
    sight::Eye,
    tactics::{Answer, Measure, Querier, Query, Situation},
    terrain::Unit,
};
use smallvec::SmallVec;

/// The name of the layer that every world has.
const EXPOSURE: &str = "exposure";
/// Up to so many names of points or layers take no allocation.
const FEW: usize = 8;

/// Who asks a query, and the points and layers that it names.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Request<'a, P = Position> {
    /// Sets of positions by name, such as `self` and `threats`.
    pub points: &'a [(&'a str, &'a [P])],
    /// Default a point.
    pub unit: Unit,
    /// What it may use on its way. Default `None`, which is the default filter.
    pub filter: Option<&'a Filter>,
    /// Layers by name. `exposure` needs none. Default none.
    pub layers: &'a [(&'a str, &'a Layer)],
    /// For points that are cells, the [true eyes](World::eye) of those that have a position. Default none.
    pub eyes: &'a [Eye],
    /// Cells that others have taken, and the metres round each in which there is no answer. [`Reservations`](super::Reservations) keeps
    /// those for a squad. Default none.
    pub reserved: (&'a [Cell], f32),
}

impl<'a, P> Request<'a, P> {
    /// For a point, with no layers.
    pub fn new(points: &'a [(&'a str, &'a [P])]) -> Self {
        Self {
            points,
            unit: Unit::default(),
            filter: None,
            layers: &[],
            eyes: &[],
            reserved: (&[], 0.0),
        }
    }

    /// The same for this unit.
    #[must_use]
    pub fn with_unit(self, unit: Unit) -> Self {
        Self { unit, ..self }
    }

    /// The same with this filter.
    #[must_use]
    pub fn with_filter(self, filter: &'a Filter) -> Self {
        Self { filter: Some(filter), ..self }
    }

    fn traveller(&self) -> Traveller {
        Traveller::new(self.unit, self.filter.cloned().unwrap_or_default())
    }

    /// The same with these layers.
    #[must_use]
    pub fn with_layers(self, layers: &'a [(&'a str, &'a Layer)]) -> Self {
        Self { layers, ..self }
    }

    /// The same, away from these cells.
    #[must_use]
    pub fn with_reserved(self, cells: &'a [Cell], spacing: f32) -> Self {
        Self { reserved: (cells, spacing), ..self }
    }

    /// The same with these eyes.
    #[must_use]
    pub fn with_eyes(self, eyes: &'a [Eye]) -> Self {
        Self { eyes, ..self }
    }
}

impl World {
    /// The best position within a walk of `range` metres that hides a crouching unit from all the threats.
    /// With none, that is the [nearest](World::nearest).
    pub fn take_cover<P: Into<Position> + Copy>(
        &self,
        from: P,
        threats: &[P],
        unit: impl Into<Traveller>,
        range: f32,
    ) -> Result<Option<Position>> {
        if threats.is_empty() {
            return self.nearest(from, unit);
        }
        let points = [("self", &[from][..]), ("threats", threats)];
        let Traveller { unit, filter, .. } = unit.into();
        let request = Request::new(&points).with_unit(unit).with_filter(&filter);
        Ok(self.query(&Query::take_cover(range), &request)?.first().copied())
    }

    /// The positions that a query chooses, best first.
    pub fn query<P: Into<Position> + Copy>(
        &self,
        query: &Query,
        request: &Request<P>,
    ) -> Result<Vec<Position>> {
        let mut answer = Answer::new();
        self.query_into(query, request, &mut answer)?;
        let map = self.route_map(request.traveller())?;
        Ok(answer.positions().map(|choice| self.stand(&map, choice.cell)).collect())
    }

    /// As [`World::query`], in cells and with what each test made of them. Once warm, it allocates nothing.
    pub fn query_into<P: Into<Position> + Copy>(
        &self,
        query: &Query,
        request: &Request<P>,
        answer: &mut Answer,
    ) -> Result<()> {
        let map = self.route_map(request.traveller())?;
        let sight = self.sight()?;
        self.scratch.lend(|scratch| {
            scratch.cells.clear();
            scratch.eyes.clear();
            for &(name, positions) in request.points {
                let is_walked_from = query.walks_from(name);
                let explain = |error| Error::Position(format!("in the points {name:?}, {error}"));
                for &position in positions {
                    let cell =
                        self.query_cell(&mut scratch.finder, &map, is_walked_from, position.into());
                    let cell = cell.map_err(explain)?;
                    scratch.cells.push(cell);
                    if sight.is_by_triangles() {
                        scratch.eyes.push(self.eye_on(
                            sight,
                            cell,
                            position.into(),
                            Eye::STANDING,
                        )?);
                    }
                }
            }
            let mut rest = &scratch.cells[..];
            let points =
                SmallVec::<[_; FEW]>::from_iter(request.points.iter().map(|&(name, positions)| {
                    (name, rest.split_off(..positions.len()).expect("each position has a cell"))
                }));
            let in_cells = Request {
                reserved: request.reserved,
                ..Request::new(&points).with_layers(request.layers).with_eyes(&scratch.eyes)
            };
            self.answer(&mut scratch.querier, &map, query, &in_cells, answer)
        })
    }

    /// As [`World::query_into`], with points that are cells. The unit must fit on those that it walks from.
    pub fn query_cells(
        &self,
        query: &Query,
        request: &Request<Cell>,
        answer: &mut Answer,
    ) -> Result<()> {
        let map = self.route_map(request.traveller())?;
        self.scratch.lend(|scratch| self.answer(&mut scratch.querier, &map, query, request, answer))
    }

    /// Builds only the parts that the query looks at.
    fn answer(
        &self,
        querier: &mut Querier,
        map: &RouteMap,
        query: &Query,
        request: &Request<Cell>,
        answer: &mut Answer,
    ) -> Result<()> {
        let mut layers = SmallVec::<[_; FEW]>::from_slice(request.layers);
        let reads_exposure = query
            .tests
            .iter()
            .any(|test| matches!(&test.measure, Measure::Layer(name) if name == EXPOSURE));
        if reads_exposure && layers.iter().all(|&(name, _)| name != EXPOSURE) {
            let convert = || Ok(self.exposure()?.counts().map(|count| count as f32));
            layers.push((EXPOSURE, self.parts.exposure_layer.get_or_build(convert)?));
        }
        let needs = query.needs();
        let mut situation = Situation::new(self.terrain(), map, self.sight()?, request.points);
        situation.layers = &layers;
        situation.eyes = request.eyes;
        situation.reserved = request.reserved;
        situation.clearance = needs.clearance.then(|| self.build_clearance()).transpose()?;
        situation.partition = needs.partition.then(|| self.partition()).transpose()?;
        situation.cover_spots = needs.cover_spots.then(|| self.cover_spots()).transpose()?;
        self.run(Stage::Query, |_| querier.run(query, &situation, answer))
    }

    /// A point that the unit walks from needs room for it. Any other stays where it is, even if it is blocked,
    /// as a resource is.
    fn query_cell(
        &self,
        finder: &mut PathFinder,
        map: &RouteMap,
        is_walked_from: bool,
        position: Position,
    ) -> Result<Cell> {
        if !is_walked_from {
            return self.footing_or_cell(position);
        }
        let room = finder.standing_room(map, self.footing(position)?);
        room.ok_or_else(|| Error::Position(format!("there is no room for the unit at {position}")))
    }
}
