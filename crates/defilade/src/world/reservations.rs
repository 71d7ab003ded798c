//! Positions that members of a squad have taken, so that no two choose the same cover.

use super::{Position, Request, World, require_not_negative};
use defilade_core::{Result, tactics::Query, terrain::Unit};

/// One position for each owner. Its queries leave out what is near the others' positions, and reserve their best answer.
///
/// ```
/// use defilade::{Reservations, Unit, World};
///
/// let world = World::from_bytes(b"...........\n....#......\n....#......\n...........", "yard.txt")?;
/// let mut taken = Reservations::new(1.5)?;
/// let mut cover = |soldier| taken.take_cover(&world, soldier, [6.5, 0.5], &[[0.5, 2.0]], Unit::default(), 10.0);
/// assert_ne!(cover(1)?, cover(2)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Reservations {
    spacing: f32,
    /// In the order of their owners.
    held: Vec<(u32, Position)>,
}

impl Reservations {
    /// No answer is within `spacing` metres of another owner's position. Fails if that is below 0.
    pub fn new(spacing: f32) -> Result<Self> {
        require_not_negative("the spacing of reservations", spacing, "metres")?;
        Ok(Self { spacing: spacing.min(f32::MAX), held: Vec::new() })
    }

    /// Gives an owner a position in place of its last one. An owner is any number, such as an agent's.
    pub fn reserve(&mut self, owner: u32, position: impl Into<Position>) {
        self.release(owner);
        let place = self.held.partition_point(|held| held.0 < owner);
        self.held.insert(place, (owner, position.into()));
    }

    /// Frees an owner's position, if it has one.
    pub fn release(&mut self, owner: u32) {
        self.held.retain(|held| held.0 != owner);
    }

    /// Each owner with its position, in order.
    pub fn all(&self) -> &[(u32, Position)] {
        &self.held
    }

    /// The best position of a query, which the owner then holds. With none, it keeps what it held.
    /// Fails as [`World::query`] does.
    pub fn query<P: Into<Position> + Copy>(
        &mut self,
        world: &World,
        owner: u32,
        query: &Query,
        request: &Request<P>,
    ) -> Result<Option<Position>> {
        let others = self.held.iter().filter(|held| held.0 != owner);
        let cells = others.map(|held| world.cell_to_leave(held.1)).collect::<Result<Vec<_>>>()?;
        let best =
            world.query(query, &request.with_reserved(&cells, self.spacing))?.first().copied();
        if let Some(position) = best {
            self.reserve(owner, position);
        }
        Ok(best)
    }

    /// The same for [`World::take_cover`].
    pub fn take_cover<P: Into<Position> + Copy>(
        &mut self,
        world: &World,
        owner: u32,
        from: P,
        threats: &[P],
        unit: Unit,
        range: f32,
    ) -> Result<Option<Position>> {
        if threats.is_empty() {
            return world.nearest(from, unit);
        }
        let points = [("self", &[from][..]), ("threats", threats)];
        self.query(world, owner, &Query::take_cover(range), &Request::new(&points).with_unit(unit))
    }
}
