//! Where the grid goes. Its cells are those of one lattice through the level's origin, so that
//! adding geometry elsewhere moves no cell.
//!
//! The grid covers all that is walk-on, or the bounds. Vertices are rounded to 1/1024 of a cell along the ground, and
//! heights are not rounded. With y up, a cell's y follows z. With z up, it follows -y.

use super::{BakeOptions, Frame, Heightmap, Object, Place, Role, Scene, frame::decimal};
use crate::{
    Error, Result,
    error::{check_range, ensure},
    grid::Size,
    parallel,
};

/// Positions are rounded to this many parts of a cell.
pub(super) const PARTS: i32 = 1024;

/// Heights beyond this many metres are refused, so that no sum of them overflows.
const MAX_HEIGHT: f64 = 1e12;

/// The lowest and the highest coordinates along the ground, in cells of the lattice.
pub(super) type Span = [[f64; 2]; 2];

const NOWHERE: Span = [[f64::INFINITY; 2], [f64::NEG_INFINITY; 2]];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Extent {
    pub frame: Frame,
    pub size: Size,
    /// The grid's first column and row in the lattice.
    pub first: [f64; 2],
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice {
    up: super::Up,
    scale: f64,
    /// As [`Frame::step`].
    step: [f64; 2],
    cells_in_unit: [f64; 2],
}

impl Lattice {
    pub(super) fn new(scene: &Scene, options: &BakeOptions) -> Result<Self> {
        check_range("the scale", scene.scale, 1e-9..=1e9, "a number of metres above 0")?;
        let scale = decimal(scene.scale);
        let side = decimal(options.cell_size) / scale;
        let step = [side, side * scene.up.row_sign()];
        Ok(Self { up: scene.up, scale, step, cells_in_unit: step.map(|step| 1.0 / step) })
    }

    /// A point in cells of the lattice, and its height in metres.
    #[inline]
    pub(super) fn place(&self, point: [f64; 3]) -> ([f64; 2], f64) {
        let (position, height) = self.up.split(point);
        (self.in_cells(position), height * self.scale)
    }

    #[inline]
    pub(super) fn in_cells(&self, position: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| position[axis] * self.cells_in_unit[axis])
    }

    /// The reverse.
    pub(super) fn position(&self, in_cells: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| in_cells[axis] * self.step[axis])
    }

    /// `None` for a cell of some grid.
    pub(super) fn place_in_cells(&self, place: Place) -> Option<[f64; 2]> {
        match place {
            Place::Cell(_) => None,
            Place::Position(position) => Some(self.in_cells(position)),
            Place::Point(point) => Some(self.place(point).0),
        }
    }

    /// The side of a heightmap's square in cells.
    pub(super) fn cells_in(&self, spacing: f32) -> f64 {
        decimal(spacing) * self.cells_in_unit[0]
    }

    /// Fails if a vertex lands nowhere.
    pub(super) fn span(&self, object: &Object) -> Result<Span> {
        if object.is_ignored() {
            return Ok(NOWHERE);
        }
        let mut span = NOWHERE;
        let mut is_sound = true;
        for (at, height) in object.points().map(|point| self.place(point)) {
            span = join(span, [at, at]);
            is_sound &= (at[0] + at[1]).is_finite() & (height.abs() < MAX_HEIGHT);
        }
        if !is_sound {
            return Err(Error::Bake(format!(
                "{:?} has a vertex that is not a number, or is enormously far away; check its \
                 transform, and delete any stray vertex",
                object.name
            )));
        }
        Ok(span)
    }

    /// For each object.
    pub(super) fn spans(&self, scene: &Scene) -> Result<Vec<Span>> {
        scene.check_triangle_count()?;
        scene.heightmap.iter().try_for_each(|map| self.check_heightmap(map))?;
        parallel::map(scene.objects.len(), |number| self.span(&scene.objects[number]))
            .into_iter()
            .collect()
    }

    fn check_heightmap(&self, map: &Heightmap) -> Result<()> {
        check_range("the heightmap's spacing", map.spacing, 1e-9..=1e9, "above 0")?;
        let (first, base) = self.place(map.corner);
        let most = ((MAX_HEIGHT - base.abs()) / self.scale) as f32;
        let size = map.heights.size();
        ensure(
            size.width().min(size.height()) >= 2,
            "a heightmap needs two rows of two samples at least, since its ground lies between them",
        )?;
        let heights = || map.heights.values().iter();
        let is_too_far = heights().fold(false, |any, height| any | (height.abs() >= most));
        ensure(
            !is_too_far
                && most > 0.0
                && (first[0] + first[1]).is_finite()
                && heights().any(|height| !height.is_nan()),
            "the heightmap needs a finite corner, and finite heights that are not all holes; mark a hole with NaN",
        )
    }

    fn heightmap_span(&self, map: &Heightmap) -> Span {
        let first = self.place(map.corner).0;
        let side = self.cells_in(map.spacing);
        let size = map.heights.size();
        let [width, depth] =
            [size.width(), size.height()].map(|samples| (samples - 1) as f64 * side);
        [first, [first[0] + width, first[1] + depth]]
    }

    /// Round all that can be walked on.
    pub(super) fn walk_on_span(&self, scene: &Scene, spans: &[Span]) -> Span {
        let floors =
            scene.objects.iter().zip(spans).filter(|(object, _)| object.role == Role::WalkOn);
        let ground = scene.heightmap.as_ref().map(|map| self.heightmap_span(map));
        floors.map(|(_, &span)| span).chain(ground).fold(NOWHERE, join)
    }

    pub(super) fn extent(
        &self,
        scene: &Scene,
        spans: &[Span],
        options: &BakeOptions,
    ) -> Result<Extent> {
        let whole = self.walk_on_span(scene, spans);
        ensure(
            whole != NOWHERE,
            "there is nothing to walk on: no heightmap, and no walk-on object with a triangle; \
             check the roles",
        )?;
        let [low, high] = options.bounds.map_or(whole, |corners| {
            corners.map(|corner| [self.in_cells(corner); 2]).into_iter().fold(NOWHERE, join)
        });
        let snapped = |value: f64| (value * f64::from(PARTS)).round_ties_even() / f64::from(PARTS);
        let first = low.map(|value| snapped(value).floor());
        let [width, height] =
            [0, 1].map(|axis| (snapped(high[axis]).ceil() - first[axis]).max(1.0));
        let size = Size::new(width as usize, height as usize).map_err(|_| {
            let count =
                |cells: f64| if cells < 1e9 { cells.to_string() } else { format!("{cells:.1e}") };
            let stray = self.furthest(scene).filter(|_| options.bounds.is_none()).map(
                |(object, [x, y, z])| {
                    let [x, y, z] = [x, y, z].map(|value| value as f32);
                    format!(" (the furthest vertex is {x:?},{y:?},{z:?}, in {:?})", object.name)
                },
            );
            Error::Bake(format!(
                "the grid would have {} x {} cells, over the limit of {} a side{}; delete any \
                 stray vertex, or give the scale, bounds or a larger cell size",
                count(width),
                count(height),
                Size::MAX_SIDE,
                stray.unwrap_or_default()
            ))
        })?;
        // Adding 0 turns -0 into 0.
        let origin = [0, 1].map(|axis| first[axis] * self.step[axis] + 0.0);
        Ok(Extent {
            frame: Frame::from_parts(origin, self.step, Some(self.up), self.scale)?,
            size,
            first,
        })
    }

    /// The walk-on vertex that is furthest along the ground from the median of them all.
    pub(super) fn furthest<'a>(&self, scene: &'a Scene) -> Option<(&'a Object, [f64; 3])> {
        let floors = scene.objects.iter().filter(|object| object.role == Role::WalkOn);
        let points =
            || floors.clone().flat_map(|object| object.points().map(move |point| (object, point)));
        let along = |point| self.up.split(point).0;
        points().next()?;
        let median = [0, 1].map(|axis| {
            let mut values = Vec::from_iter(points().map(|(_, point)| along(point)[axis]));
            let middle = values.len() / 2;
            *values.select_nth_unstable_by(middle, f64::total_cmp).1
        });
        let distance =
            |point| (along(point)[0] - median[0]).abs() + (along(point)[1] - median[1]).abs();
        points().max_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))
    }
}

#[inline]
pub(super) fn join(a: Span, b: Span) -> Span {
    [[0, 1].map(|axis| a[0][axis].min(b[0][axis])), [0, 1].map(|axis| a[1][axis].max(b[1][axis]))]
}
