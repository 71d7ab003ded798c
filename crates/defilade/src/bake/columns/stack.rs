//! The floors among the pieces of one cell, and what stands on each.
//!
//! Every answer is a minimum, a maximum or a fixed point over the pieces, so their order does not
//! matter.

use super::{
    Floor,
    piece::{
        BLOCKS_SIGHT, BOTTOM, DECAL, FACES_UP, LEFT, NONE, OBSTACLE, Piece, RIGHT, STEEP, TOP,
        UPRIGHT,
    },
};
use crate::bake::{
    BlockedBy, Role, Sampling,
    rules::{HAIR, Rules},
};

/// Whether [`plain`] gives the floor of a cell that has only this piece.
#[inline]
pub(super) fn is_plain(piece: &Piece, rules: &Rules) -> bool {
    (piece.is_tread(FACES_UP) | (piece.face == NONE))
        & piece.has_centre()
        & rules.hull.is_none()
        & (rules.sampling == Sampling::WholeCell)
}

#[inline]
pub(super) fn plain(piece: &Piece, rules: &Rules) -> Floor {
    flooded(Floor::new(piece.centre, [piece.low, piece.high], piece.has(STEEP)), rules)
}

/// After the rules that go by its height alone.
#[inline]
fn flooded(mut floor: Floor, rules: &Rules) -> Floor {
    if (floor.height < rules.band[0]) | (floor.height > rules.band[1]) {
        floor.blocked_by = BlockedBy::Storey;
    } else if floor.height < rules.wading_floor && floor.blocked_by != BlockedBy::Object {
        floor.blocked_by = BlockedBy::Water;
    }
    floor
}

pub(super) struct Stack<'a, F> {
    pieces: &'a [Piece],
    /// The pieces that cover the centre, from the top down.
    hits: &'a [Piece],
    rules: &'a Rules,
    is_closed: &'a F,
}

impl<'a, F: Fn(&Piece) -> bool> Stack<'a, F> {
    #[inline]
    pub(super) fn new(
        pieces: &'a [Piece],
        hits: &'a mut Vec<Piece>,
        rules: &'a Rules,
        is_closed: &'a F,
    ) -> Self {
        hits.clear();
        hits.extend(pieces.iter().filter(|piece| piece.has_centre()));
        if rules.sampling == Sampling::WholeCell && pieces.len() > hits.len() + 1 {
            bridge_gaps(pieces, hits, rules);
        }
        // Of two faces back to back, the ray meets the front of one first.
        let level = |hit: &Piece| hit.centre + if hit.has(FACES_UP) { HAIR } else { 0.0 };
        hits.sort_unstable_by(|a, b| {
            level(b).total_cmp(&level(a)).then_with(|| {
                let rest = |hit: &Piece| {
                    (
                        hit.flags & !(LEFT | RIGHT | TOP | BOTTOM),
                        hit.centre.to_bits(),
                        hit.low.to_bits(),
                        hit.high.to_bits(),
                    )
                };
                rest(a).cmp(&rest(b))
            })
        });
        Self { pieces, hits, rules, is_closed }
    }

    /// Adds them from the bottom up.
    #[inline]
    pub(super) fn floors(&self, floors: &mut Vec<Floor>) {
        if let Some(hull) = self.rules.hull {
            return floors.push(self.afloat(hull));
        }
        if self.rules.sampling == Sampling::CentreRay {
            return floors.extend(self.first_hit());
        }
        let start = floors.len();
        let surfaces = self.hits.iter().filter(|hit| hit.is_walk_on());
        for (number, hit) in surfaces.clone().enumerate().filter(|(_, hit)| hit.has(FACES_UP)) {
            // An underside within a step of the floor is its back, or the bottom of a solid.
            let overhead = surfaces
                .clone()
                .take(number)
                .filter(|above| above.has(FACES_UP) || above.centre > hit.centre + self.rules.step)
                .last();
            let has_headroom =
                overhead.is_none_or(|above| above.centre >= hit.centre + self.rules.headroom);
            if has_headroom
                && (overhead.is_none() || self.lid_over(hit.centre, Role::WalkOn).is_none())
            {
                floors.push(self.floor_on(hit));
            }
        }
        floors[start..].reverse();
        if floors.len() == start {
            floors.extend(self.without_upward_floor());
        }
    }

    /// A face that points down is a floor if it is alone. Otherwise walls may fill the cell.
    fn without_upward_floor(&self) -> Option<Floor> {
        let mut surfaces = self.hits.iter().filter(|hit| hit.is_walk_on());
        let top = surfaces.next();
        if let Some(top) = top.filter(|top| surfaces.all(|hit| hit.centre > top.centre - HAIR)) {
            return Some(self.floor_on(top));
        }
        let walls = self.pieces.iter().filter(|piece| piece.has(STEEP) | piece.has_centre());
        let solid = walls.clone().filter(|piece| piece.role() != Role::WalkThrough);
        let foot = solid.map(|piece| piece.low).reduce(f32::min)?;
        let opaque = walls.filter(|piece| piece.has(BLOCKS_SIGHT));
        let top = opaque.fold(foot, |top, piece| top.max(piece.high));
        Some(Floor { blocker: top - foot, ..Floor::closed(foot, BlockedBy::Object) })
    }

    #[inline]
    fn floor_on(&self, hit: &Piece) -> Floor {
        let mut floor = Floor::new(hit.centre, self.stairs_from(hit), hit.has(STEEP));
        let (mut is_walled, mut is_banked, mut top) = (false, false, floor.height);
        let mut has_other_roles = false;
        for piece in self.pieces {
            has_other_roles |= !piece.is_walk_on();
            if self.stands_on(piece, &floor) {
                let is_bank = piece.is_walk_on()
                    && piece.flags & (STEEP | UPRIGHT | FACES_UP) == STEEP | FACES_UP;
                is_banked |= is_bank;
                is_walled |= !is_bank && piece.role() != Role::WalkThrough;
                if !is_bank && piece.has(BLOCKS_SIGHT) {
                    top = top.max(piece.high);
                }
            }
        }
        for role in [Role::Obstacle, Role::WalkThrough].into_iter().filter(|_| has_other_roles) {
            if let Some(lid) = self.lid_over(floor.height, role) {
                is_walled |= role == Role::Obstacle;
                top = if lid.has(BLOCKS_SIGHT) { top.max(lid.high) } else { top };
            }
        }
        if top > floor.height {
            floor.blocker = self.top_of_pile(top) - floor.height;
        }
        if is_walled | is_banked {
            floor.blocked_by = if is_walled { BlockedBy::Object } else { BlockedBy::Slope };
        }
        flooded(floor, self.rules)
    }

    /// The heights that can be walked to from a hit without leaving the cell.
    #[inline]
    fn stairs_from(&self, hit: &Piece) -> [f32; 2] {
        let Rules { step, climb, .. } = *self.rules;
        let is_cliff = hit.has(STEEP) && hit.face != NONE;
        let mut range = if is_cliff { [hit.centre; 2] } else { [hit.low, hit.high] };
        let (lowest, highest, facing) =
            (hit.centre - climb, hit.centre + climb, hit.flags & FACES_UP);
        loop {
            let before = range;
            for tread in self.pieces.iter().filter(|piece| piece.is_tread(facing)) {
                if (tread.low <= (range[1] + step).min(highest))
                    & (tread.high >= (range[0] - step).max(lowest))
                {
                    range = [
                        range[0].min(tread.low.max(lowest)),
                        range[1].max(tread.high.min(highest)),
                    ];
                }
            }
            if range == before {
                return range;
            }
        }
    }

    /// Whether a piece is in the room that the agent takes on a floor.
    #[inline]
    pub(super) fn stands_on(&self, piece: &Piece, floor: &Floor) -> bool {
        let rises = if piece.is_walk_on() {
            piece.high
                > (floor.high + self.rules.step)
                    .min(floor.height + self.rules.climb + self.rules.slack)
        } else {
            let margin = if piece.has(DECAL) { -HAIR } else { HAIR };
            (piece.high > floor.high + margin) | (piece.centre > floor.height + margin)
        };
        rises & (piece.low < floor.height + self.rules.headroom)
    }

    /// How high what blocks sight goes on from `top` with no gap.
    fn top_of_pile(&self, mut top: f32) -> f32 {
        loop {
            let touching = self
                .pieces
                .iter()
                .filter(|piece| piece.has(BLOCKS_SIGHT) && piece.low <= top + HAIR);
            let higher = touching.fold(top, |top, piece| top.max(piece.high));
            if std::mem::replace(&mut top, higher) == higher {
                return top;
            }
        }
    }

    /// The top of the closed solid of this role that someone at this height would be inside.
    pub(super) fn lid_over(&self, height: f32, role: Role) -> Option<&'a Piece> {
        let split =
            self.hits.iter().take_while(|hit| hit.centre > height + self.rules.step).count();
        let (above, below) = self.hits.split_at(split);
        let has = |hits: &[Piece], facing| {
            hits.iter().any(|hit| hit.role() == role && hit.flags & FACES_UP == facing)
        };
        if !(has(above, FACES_UP) && has(below, 0)) {
            return None;
        }
        // A ray counts the solids that it enters and leaves. A shell that faces inwards is no solid.
        let entered = |hits: &mut dyn Iterator<Item = &'a Piece>, front: u16| {
            let (mut depth, mut outermost) = (0_u32, None);
            for hit in hits.filter(|hit| hit.role() == role && (self.is_closed)(hit)) {
                outermost = if depth == 0 { Some(hit) } else { outermost };
                depth =
                    if hit.flags & FACES_UP == front { depth + 1 } else { depth.saturating_sub(1) };
            }
            outermost.filter(|_| depth > 0)
        };
        entered(&mut below.iter().rev(), 0).and_then(|_| entered(&mut above.iter(), FACES_UP))
    }

    /// The plain ray. What is above the band is passed over, which takes a roof off.
    fn first_hit(&self) -> Option<Floor> {
        let hits = self.hits.iter().filter(|hit| hit.centre <= self.rules.band[1]);
        let hit = hits.clone().find(|hit| hit.is_walk_on())?;
        let (height, slack) = (hit.centre, self.rules.slack);
        let mut floor = Floor::new(height, [height - slack, height + slack], hit.has(STEEP));
        for above in
            hits.filter(|above| above.centre > height + if above.has(DECAL) { -HAIR } else { HAIR })
        {
            if above.has(OBSTACLE) {
                floor.blocked_by = BlockedBy::Object;
            }
            if above.has(BLOCKS_SIGHT) {
                floor.blocker = floor.blocker.max(above.centre - height);
            }
        }
        Some(flooded(floor, self.rules))
    }

    /// A boat's one floor is the water, or the land that rises out of it.
    fn afloat(&self, [keel, water]: [f32; 2]) -> Floor {
        let mast = water + self.rules.headroom;
        let surfaces = self.hits.iter().filter(|hit| hit.is_walk_on());
        let bed = surfaces.clone().find(|hit| hit.centre < mast);
        let hill =
            surfaces.clone().find(|hit| hit.centre >= mast && (hit.face == NONE || bed.is_none()));
        let land =
            hill.filter(|hit| hit.has(FACES_UP)).or_else(|| self.lid_over(water, Role::WalkOn));
        if let Some(land) = land.or(bed.filter(|bed| bed.centre > keel)) {
            let height = land.centre.max(water);
            return Floor {
                blocker: (self.floor_on(land).blocker + land.centre - height).max(0.0),
                ..Floor::closed(height, BlockedBy::Water)
            };
        }
        let mut floor = Floor::new(water, [water; 2], false);
        let pieces =
            if self.rules.sampling == Sampling::CentreRay { self.hits } else { self.pieces };
        let beside = pieces
            .iter()
            .filter(|piece| piece.face != NONE && piece.high > keel && piece.low < mast);
        for piece in beside.chain(self.lid_over(water, Role::Obstacle)) {
            floor.blocked_by = match piece.role() {
                Role::WalkThrough => floor.blocked_by,
                Role::WalkOn if !piece.has(UPRIGHT) && floor.blocked_by != BlockedBy::Object => {
                    BlockedBy::Water
                }
                _ => BlockedBy::Object,
            };
            if piece.has(BLOCKS_SIGHT) {
                floor.blocker = floor.blocker.max(piece.high - water);
            }
        }
        floor
    }
}

/// Adds a hit where the centre falls between two planks: treads at one level that cover the middles
/// of opposite sides.
#[inline]
fn bridge_gaps(pieces: &[Piece], hits: &mut Vec<Piece>, rules: &Rules) {
    let real = hits.len();
    let is_level =
        |a: &Piece, b: &Piece| (a.low <= b.high + rules.step) & (b.low <= a.high + rules.step);
    let planks = pieces.iter().filter(|piece| piece.is_tread(FACES_UP) && !piece.has_centre());
    for near in planks.clone().filter(|plank| plank.has(LEFT | TOP)) {
        if hits[..real]
            .iter()
            .any(|hit| hit.is_walk_on() && hit.has(FACES_UP) && is_level(hit, near))
        {
            continue;
        }
        let opposite = (near.flags & (LEFT | TOP)) << 1;
        let fars = planks.clone().filter(|far| far.has(opposite) && is_level(near, far));
        if let Some(centre) =
            fars.map(|far| (near.low + near.high + (far.low + far.high)) / 4.0).reduce(f32::max)
        {
            // It is marked as the heightmap is, since it is part of no solid.
            hits.push(Piece {
                centre,
                low: near.low.min(centre),
                high: near.high.max(centre),
                face: NONE,
                ..*near
            });
        }
    }
}
