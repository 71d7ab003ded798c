//! What each agent shows to the others in a tick, and who is near whom.
//!
//! A counting sort deals the bodies into square buckets. The buckets wrap round, so the table follows the number
//! of agents and not the size of the level.

use super::{AgentId, right_of_way::Claim};
use glam::{IVec2, Vec2};

/// In metres, beyond the widest agent.
const BUCKET_MARGIN: f32 = 1.2;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Body {
    pub at: Vec2,
    pub velocity: Vec2,

    pub radius: f32,
    pub height: f32,
    /// Its place in the crowd's list.
    pub place: u32,
    /// Whether it leaves all the avoiding to others.
    pub is_standing: bool,
    /// Where it has stopped for good, the goal that it came for.
    pub rests_for: Option<Vec2>,
    pub id: u32,
    pub follows: Option<AgentId>,
    pub claim: Option<Claim>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Neighbours {
    /// In the order of their buckets.
    pub bodies: Vec<Body>,
    pub widest_radius: f32,
    /// Those of `bodies` again, close together for the scan.
    places: Vec<Vec2>,
    unsorted: Vec<Body>,
    /// Where each bucket begins in `bodies`, and the last ends.
    starts: Vec<u32>,
    /// The buckets in a row or column, a power of two.
    side: i32,
    buckets_in_metre: f32,
}

impl Neighbours {
    pub fn refill(&mut self, bodies: impl Iterator<Item = Body>) {
        self.unsorted.clear();
        self.unsorted.extend(bodies);
        let count = self.unsorted.len();
        self.widest_radius = self.unsorted.iter().fold(0.0, |widest, body| body.radius.max(widest));
        self.buckets_in_metre = 1.0 / (2.0 * self.widest_radius + BUCKET_MARGIN);
        self.side = (2 * count).isqrt().next_power_of_two().max(8) as i32;

        self.starts.clear();
        self.starts.resize((self.side * self.side) as usize + 2, 0);
        for body in &self.unsorted {
            let bucket = self.index(self.bucket(body.at));
            self.starts[bucket + 2] += 1;
        }
        for bucket in 1..self.starts.len() {
            self.starts[bucket] += self.starts[bucket - 1];
        }
        self.bodies.resize(count, Body::default());
        self.places.resize(count, Vec2::ZERO);
        for body in &self.unsorted {
            let bucket = self.index(self.bucket(body.at));
            let place = self.starts[bucket + 1] as usize;
            self.starts[bucket + 1] += 1;
            self.bodies[place] = *body;
            self.places[place] = body.at;
        }
    }

    /// Lists the places in `bodies` of all whose centre is within `range` metres, on any storey.
    #[inline]
    pub fn within(&self, at: Vec2, range: f32, found: &mut Vec<u32>) -> usize {
        if found.len() <= self.bodies.len() {
            found.resize(self.bodies.len() + 1, 0);
        }
        let first = self.bucket(at - range);
        let counts = (self.bucket(at + range) - first + 1).min(IVec2::splat(self.side));
        let first_column = first.x & (self.side - 1);
        let end_column = first_column + counts.x;
        let mut count = 0;
        for y in first.y..first.y + counts.y {
            let starts = &self.starts[self.index(IVec2::new(0, y))..];
            for [from, to] in
                [[first_column, end_column.min(self.side)], [0, (end_column - self.side).max(0)]]
            {
                for place in starts[from as usize]..starts[to as usize] {
                    // Written either way, since no branch could foretell the test.
                    found[count] = place;
                    count += usize::from(
                        self.places[place as usize].distance_squared(at) <= range * range,
                    );
                }
            }
        }
        count
    }

    #[inline(always)]
    fn bucket(&self, at: Vec2) -> IVec2 {
        (at * self.buckets_in_metre).as_ivec2()
    }

    #[inline(always)]
    fn index(&self, bucket: IVec2) -> usize {
        let wrapped = bucket & (self.side - 1);
        (wrapped.y * self.side + wrapped.x) as usize
    }
}
