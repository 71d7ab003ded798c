//! A vehicle's search map, areas, tile grid and links over the shaded terrain, with north up.

use super::{
    Colour,
    canvas::{self, Strip},
    palette::{self, blend},
    panels::Panels,
};
use crate::output::warn;
use anyhow::Result;
use defilade::{
    Cell, Layer, Size,
    bf1942::{AreaId, InfoMap, Route, SearchMap, SmallOnes, TILE_METRES},
};
use defilade_formats::bf1942::{Ground, LevelFolder, VehicleFiles};
use std::io::Write;
use tiny_skia::{LineCap, Stroke};

/// What a pixel can be: its name, its colour, and how much of the terrain that hides.
pub const CLASSES: [(&str, Colour, f32); 6] = [
    ("blocked", palette::BLOCKED, 0.62),
    ("area 0", [255, 250, 230], 0.3),
    ("area 1", [230, 159, 0], 0.85),
    ("area 2", [0, 158, 115], 0.85),
    ("area 3, or dropped", [204, 121, 167], 0.9),
    ("free, in no area", [240, 228, 66], 0.85),
];
const NO_AREA: u8 = 5;
pub const LINK: Colour = [0, 84, 168];
pub const GRID: Colour = [128, 134, 146];
const LAND: Colour = [196, 192, 176];
const WATER: Colour = [96, 150, 200];

/// The terrain's colour at each sample, lit from the north-west, with z = 0 in the first row.
pub struct Backdrop {
    pub colours: Layer<Colour>,
    /// The metres between samples.
    pub spacing: f64,
}

impl Backdrop {
    /// Plain if the level has no terrain that can be read.
    pub fn of(folder: &LevelFolder) -> Self {
        let ground = folder
            .ground()
            .inspect_err(|error| warn(format_args!("{error}; the terrain is not drawn")));
        ground.ok().flatten().map_or_else(Self::plain, |ground| Self::shaded(&ground))
    }

    fn plain() -> Self {
        let size = Size::new(1, 1).expect("one cell is a size");
        Self { colours: Layer::filled(size, LAND), spacing: 1.0 }
    }

    pub(super) fn shaded(ground: &Ground) -> Self {
        let heights = ground.heights();
        let spacing = ground.spacing();
        let colours = Layer::from_fn(heights.size(), |at| {
            let height =
                |dx, dz| heights.get(Cell::new(at.x + dx, at.y + dz)).unwrap_or(heights[at]);
            let rise = (height(1, 0) - height(-1, 0) + height(0, -1) - height(0, 1))
                / (2.0 * spacing as f32);
            let lit = blend(
                LAND,
                [if rise > 0.0 { u8::MAX } else { 0 }; 3],
                0.8 * rise.abs() / (0.6 + rise.abs()),
            );
            match ground.water_level.map(|level| level as f32 - heights[at]) {
                Some(depth) if depth > 0.0 => blend(lit, WATER, (0.6 + depth / 20.0).min(0.95)),
                _ => lit,
            }
        });
        Self { colours, spacing }
    }

    /// Blended between the four samples round a position.
    pub(super) fn at(&self, position: [f64; 2]) -> Colour {
        let [x, z] = position.map(|metres| metres / self.spacing);
        let last = self.colours.size().width() as i32 - 1;
        let sample = |dx: i32, dz: i32| {
            self.colours[Cell::new((x as i32 + dx).min(last), (z as i32 + dz).min(last))]
        };
        let [south, north] = [0, 1].map(|dz| blend(sample(0, dz), sample(1, dz), x.fract() as f32));
        blend(south, north, z.fract() as f32)
    }
}

pub struct Chart<'a> {
    pub backdrop: &'a Backdrop,
    pub map: &'a SearchMap,
    pub info: Option<&'a InfoMap>,
    pub small_ones: Option<&'a SmallOnes>,
}

impl<'a> Chart<'a> {
    /// None with no search map.
    pub fn of(backdrop: &'a Backdrop, files: &'a VehicleFiles) -> Option<Self> {
        let info = files.info.as_ref();
        let small_ones = files.small_ones.as_ref();
        Some(Self { backdrop, map: files.base_map.as_ref()?, info, small_ones })
    }

    /// A pixel's place in [`CLASSES`].
    pub fn class(&self, pixel: Cell) -> u8 {
        if !self.map.free_cells().get(pixel) {
            return 0;
        }
        let spot = [pixel.x, pixel.y].map(|at| at << self.map.level());
        let area = || {
            let tile = spot.map(|at| at / TILE_METRES).into();
            let number = self.info?.get(spot)?;
            self.small_ones?.point(AreaId { tile, number }).map(|_| number + 1)
        };
        area().unwrap_or(NO_AREA)
    }

    /// The two points of each link that has both.
    pub fn links(&self) -> impl Iterator<Item = [[i32; 2]; 2]> + 'a {
        self.small_ones.into_iter().flat_map(|graph| {
            graph.links().filter_map(|[near, far]| Some([graph.point(near)?, graph.point(far)?]))
        })
    }

    pub fn points(&self) -> impl Iterator<Item = (AreaId, [i32; 2])> + 'a {
        self.small_ones.into_iter().flat_map(SmallOnes::points)
    }

    pub fn write_faults(
        &self,
        out: impl Write,
        faults: &[[i32; 2]],
        spawn_points: &[[f64; 2]],
    ) -> Result<()> {
        self.write(out, 220, |strip| {
            spawn_points
                .iter()
                .for_each(|&at| strip.circle(self.cell(at), 8.0, palette::START_POINT, u8::MAX));
            faults
                .iter()
                .for_each(|&at| strip.circle(self.cell(at), 5.0, palette::CRITICAL_CHOKE, 230));
        })
    }

    pub fn write_route(
        &self,
        out: impl Write,
        route: &Route,
        [start, goal]: [[f64; 2]; 2],
    ) -> Result<()> {
        let chain = Vec::from_iter(
            route.chain.iter().filter_map(|&area| Some(self.cell(self.small_ones?.point(area)?))),
        );
        let path = Vec::from_iter(route.points.iter().map(|&at| self.cell(at)));
        self.write(out, 70, |strip| {
            for (points, width, colour) in [(&chain, 2.5, LINK), (&path, 4.0, palette::ROUTE)] {
                let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
                strip.lines(
                    points.windows(2).map(|ends| [ends[0], ends[1]]),
                    &stroke,
                    colour,
                    u8::MAX,
                );
            }
            strip.circle(self.cell(start), 8.0, palette::START_POINT, u8::MAX);
            strip.circle(self.cell(goal), 8.0, palette::AMBUSH, u8::MAX);
            if let Some(failure) = &route.failure {
                strip.circle(self.cell(failure.spot), 12.0, palette::CRITICAL_CHOKE, 200);
            }
        })
    }

    fn write(&self, out: impl Write, mesh_opacity: u8, draw: impl Fn(&mut Strip)) -> Result<()> {
        let side = self.map.world_size();
        let level = self.map.level();
        let colour_of = |cell: Cell| {
            let spot = [cell.x, side as i32 - 1 - cell.y];
            let (_, colour, share) =
                CLASSES[usize::from(self.class(spot.map(|at| at >> level).into()))];
            let blended =
                blend(self.backdrop.at(spot.map(|at| f64::from(at) + 0.5)), colour, share);
            if spot.iter().any(|at| at % TILE_METRES == 0) {
                blend(blended, GRID, 0.6)
            } else {
                blended
            }
        };
        let links = Vec::from_iter(self.links().map(|ends| ends.map(|end| self.cell(end))));
        let points = Vec::from_iter(self.points().map(|(_, point)| self.cell(point)));
        canvas::write(out, &Panels::one(Size::new(side, side)?), colour_of, |strip| {
            strip.lines(
                links.iter().copied(),
                &Stroke { width: 1.5, ..Stroke::default() },
                LINK,
                mesh_opacity,
            );
            points.iter().for_each(|&point| strip.circle(point, 3.0, LINK, mesh_opacity));
            draw(strip);
        })
    }

    fn cell<T: Into<f64>>(&self, position: [T; 2]) -> Cell {
        let [x, z] = position.map(|at| at.into().clamp(-1e6, 1e6).floor() as i32);
        Cell::new(x, self.map.world_size() as i32 - 1 - z)
    }
}
