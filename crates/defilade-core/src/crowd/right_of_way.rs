//! Who gives way to whom.
//!
//! An agent that is held up claims its way, and those of lower rank clear it. One that must move for that passes the
//! claim on, so room opens up through a whole crowd (after Okumura and others, "Priority Inheritance with
//! Backtracking", 2019).
//!
//! The agent with the least way left ranks first. So whoever wins a meeting gains by it, and wins the next tick too.

use super::AgentId;
use glam::Vec2;

/// A claim is passed on so many times at most. That also ends one that goes round a ring.
const MOST_HOPS: u8 = 12;

/// From the most urgent on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Errand {
    Travelling,
    /// It has arrived once, and was pushed off.
    Returning,
    /// It is stuck, and lets the others try.
    Deferring,
    Standing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Rank {
    pub errand: Errand,
    /// The metres that the leader has left to go.
    pub left: f32,
    /// The agent for whose sake the claim is made.
    pub leader: AgentId,
    pub hops: u8,
}

impl Rank {
    #[inline]
    pub fn is_above(self, other: Self) -> bool {
        match self.leader == other.leader {
            true => self.hops < other.hops,
            false => {
                (self.errand, self.left, self.leader) < (other.errand, other.left, other.leader)
            }
        }
    }

    pub fn passed_on(self) -> Option<Self> {
        (self.hops < MOST_HOPS).then(|| Self { hops: self.hops + 1, ..self })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Claim {
    pub rank: Rank,
    /// The velocity that the others are to make room for.
    pub wish: Vec2,
}
