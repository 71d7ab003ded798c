//! Makes links of the leaps that shorten a way, for bodies of each size.
//!
//! A bake knows no radius, so each link tells those that it is for. Its ends move back to where that body fits, and the
//! body is swept along it: level over the higher floor, and then straight down.

use super::{
    centre,
    leaps::{LEAST_RADIUS, Leap},
    triangles::Triangles,
};
use crate::{
    Result,
    bake::{Agent, rules::HAIR},
    cancel,
    grid::Cell,
    parallel,
    route::{Outcome, Path, PathFinder, PathOptions, RouteMap, RouteOptions, follow_towards},
    terrain::{HOP, Link, Terrain, Unit},
};
use glam::{DVec2, Vec3Swizzles};
use std::collections::BTreeMap;

/// The radii in metres that are tried, the widest first. A link also serves the thinner bodies of its family, down to
/// the first number. Others have their own, which start and end nearer to the edge.
const FAMILIES: [(f32, &[f32]); 3] = [
    (0.0, &[0.5, 0.4, 0.3, LEAST_RADIUS]),
    (0.5_f32.next_up(), &[1.0, 0.7]),
    (1.0_f32.next_up(), &[2.0]),
];
/// In metres. A link must save more than this over a walk, or over another link nearby.
const LEAST_SAVING: f32 = 4.0;
/// In metres. A leap whose ends are so near to those of one that saves nothing is not searched for.
const ALIKE: f32 = 0.5;
/// In metres, for the run-up.
const JUMP_COST: f32 = 0.5;
/// A link is longer than its gap by the body's width, this many metres and cells for the rims, and this share of its fall.
const OVERRUN: [f64; 3] = [0.6, 2.0, 0.5];
/// An end moves by the radius and so many cells at most.
const ELBOW_ROOM: i32 = 4;

pub(super) fn links(
    leaps: &[Leap],
    terrain: &Terrain,
    triangles: &Triangles,
    agent: Agent,
) -> Result<Vec<Link>> {
    let families = parallel::map(if leaps.is_empty() { 0 } else { FAMILIES.len() }, |family| {
        let (least, radii) = FAMILIES[family];
        let mut links = Vec::new();
        let mut kept = Nearby::default();
        for &radius in radii {
            let map =
                RouteMap::new(terrain, &RouteOptions::default().with_unit(Unit::disc(radius)?))?;
            let body = Body { terrain, triangles, agent, radius, map };
            let found = body.choose(leaps, &mut kept)?;
            links.extend(found.into_iter().map(|link| link.with_radii(Some([least, radius]))));
        }
        Ok(links)
    });
    Ok(families.into_iter().collect::<Result<Vec<_>>>()?.concat())
}

/// One-way links, by the square of the plan that they start in.
#[derive(Default)]
struct Nearby(BTreeMap<Cell, Vec<Link>>);

impl Nearby {
    fn square(terrain: &Terrain, cell: Cell) -> Cell {
        let square = (centre(terrain, cell).xy() / f64::from(LEAST_SAVING)).as_ivec2();
        Cell::new(square.x, square.y)
    }

    fn add(&mut self, terrain: &Terrain, link: Link) {
        for [from, to] in link.ways() {
            self.0.entry(Self::square(terrain, from)).or_default().push(Link { from, to, ..link });
        }
    }

    fn round(&self, terrain: &Terrain, cell: Cell) -> impl Iterator<Item = &Link> {
        let square = Self::square(terrain, cell);
        (-1..=1)
            .flat_map(move |dy| self.0.range(square.offset(-1, dy)..=square.offset(1, dy)))
            .flat_map(|(_, links)| links)
    }
}

struct Body<'a> {
    terrain: &'a Terrain,
    triangles: &'a Triangles<'a>,
    agent: Agent,
    radius: f32,
    map: RouteMap,
}

impl Body<'_> {
    fn choose(&self, leaps: &[Leap], kept: &mut Nearby) -> Result<Vec<Link>> {
        let mut links = Vec::new();
        let mut needless = Nearby::default();
        let mut finder = PathFinder::new();
        let mut path = Path::new();
        for leap in cancel::checked(leaps.iter()) {
            let Some(from) = self.room_along(leap.edge, -leap.heading).next() else { continue };
            let mut tries = self
                .room_along(leap.landing, leap.heading)
                .map(|to| self.link(leap, from, to))
                .peekable();
            let Some(&first) = tries.peek() else { continue };
            let serves = |other: &Link| {
                other.kind == first.kind
                    && self.joins(&first, other, first.cost + LEAST_SAVING - other.cost)
            };
            if kept.round(self.terrain, from).any(serves)
                || needless
                    .round(self.terrain, from)
                    .any(|other| self.joins(&first, other, 2.0 * ALIKE))
            {
                continue;
            }
            let Some(link) = tries.find(|link| self.is_clear(leap, link)) else { continue };
            let within = PathOptions::default().with_max_cost(link.cost + LEAST_SAVING);
            if finder.find_with(&self.map, from, &[link.to], &within, &mut path)? == Outcome::Found
            {
                needless.add(self.terrain, link);
            } else {
                kept.add(self.terrain, link);
                links.push(link);
            }
        }
        Ok(links)
    }

    /// The cells that it fits on, on a line over the floor from one.
    fn room_along(&self, cell: Cell, heading: DVec2) -> impl Iterator<Item = Cell> {
        let start = self.terrain.storeys().plan_cell(cell);
        let line = (0..=self.map.unit_reach() + ELBOW_ROOM).map_while(move |cells| {
            let offset = (heading * f64::from(cells)).round().as_ivec2();
            self.walk(cell, start.offset(offset.x, offset.y))
        });
        line.filter(|&cell| self.map.centred_cells().get(cell))
    }

    fn walk(&self, from: Cell, in_plan: Cell) -> Option<Cell> {
        follow_towards(&self.map, self.map.walkable(), from, in_plan, |_| true)
    }

    /// It costs more than a walk over as much open ground, so that no search's estimate has to allow for it.
    fn link(&self, leap: &Leap, from: Cell, to: Cell) -> Link {
        let way = (centre(self.terrain, to) - centre(self.terrain, from)).abs();
        let octile = way.x.max(way.y) + (std::f64::consts::SQRT_2 - 1.0) * way.x.min(way.y);
        let cost = (octile + way.z) as f32 + leap.peak.map_or(0.0, |_| JUMP_COST);
        let is_two_way = leap.peak.is_some() && way.z <= f64::from(self.agent.step + HAIR);
        Link { is_two_way, ..Link::one_way(from, to, cost).with_kind(leap.kind) }
    }

    /// Whether two straight walks of so many metres in all lead from the ends of one link to those of another.
    fn joins(&self, link: &Link, other: &Link, metres: f32) -> bool {
        let storeys = self.terrain.storeys();
        let walks = [[link.from, other.from], [other.to, link.to]];
        let cells: f32 = walks.iter().map(|&[from, to]| storeys.distance(from, to)).sum();
        cells * self.terrain.cell_size() <= metres
            && walks.into_iter().all(|[from, to]| {
                self.map.component(from) == self.map.component(to)
                    && self.walk(from, storeys.plan_cell(to)) == Some(to)
            })
    }

    fn is_clear(&self, leap: &Leap, link: &Link) -> bool {
        let Agent { step, drop, height, .. } = self.agent;
        let [from, to] = [link.from, link.to].map(|end| centre(self.terrain, end));
        let [step, deepest] = [step, drop.max(step)].map(|metres| f64::from(metres + HAIR));
        let top = from.z.max(to.z);
        let head = top + f64::from(height - HAIR);
        let is_clear = |line, heights| self.triangles.is_clear(line, self.radius.into(), heights);
        let [metres, cells, share] = OVERRUN;
        let longest = leap.gap
            + 2.0 * f64::from(self.radius)
            + metres
            + cells * f64::from(self.terrain.cell_size())
            + share * (from.z - to.z).abs();
        (-step..=deepest).contains(&(from.z - to.z))
            && from.xy().distance(to.xy()) <= longest
            && is_clear([to.xy(); 2], [to.z + step, head])
            && is_clear([from.xy(), to.xy()], [top + step, head])
            && leap.peak.is_none_or(|peak| is_clear([peak; 2], [head, head + f64::from(HOP)]))
    }
}
