//! Two sides' influence, set against each other.

use crate::{
    Result,
    grid::{BitGrid, Cell, Layer, Size, Storeys},
};

/// Who holds each cell, how hard it is contested, and where the two sides meet. The terms are Dave
/// Mark's.
#[derive(Clone, Debug, PartialEq)]
pub struct Front {
    balance: Layer,
    tension: Layer,
    line: BitGrid,
    storeys: Storeys,
}

impl Front {
    /// All zeros, for a level of one storey.
    pub fn new(size: Size) -> Self {
        Self::on_storeys(&Storeys::one(size))
    }

    /// All zeros, for a level with these storeys.
    pub fn on_storeys(storeys: &Storeys) -> Self {
        let size = storeys.size();
        let zeros = Layer::filled(size, 0.0);
        Self {
            balance: zeros.clone(),
            tension: zeros,
            line: BitGrid::filled(size, false),
            storeys: storeys.clone(),
        }
    }

    /// Works it out again. With more than two teams, `enemy` is the sum of the others.
    /// Fails, and changes nothing, if the sizes differ or a value is negative or not finite.
    pub fn update(&mut self, own: &Layer, enemy: &Layer) -> Result<()> {
        for side in [own, enemy] {
            self.balance.require_size(side.size())?;
            side.require_not_negative()?;
        }
        for (layer, sign) in [(&mut self.balance, -1.0), (&mut self.tension, 1.0)] {
            layer.values_mut().copy_from_slice(own.values());
            layer.add(enemy, sign)?;
        }
        self.line.clear();
        let is_behind = |side: Cell| self.balance.get(side).is_some_and(|balance| balance < 0.0);
        for (y, (own, enemy)) in (0..).zip(own.rows().zip(enemy.rows())) {
            for (x, (&own, &enemy)) in (0..).zip(own.iter().zip(enemy)) {
                let cell = Cell::new(x, y);
                if (own > 0.0) & (own >= enemy)
                    && self.storeys.sides(cell).into_iter().any(is_behind)
                {
                    self.line.set(cell, true);
                }
            }
        }
        Ok(())
    }

    /// Own influence less the enemy's.
    pub fn balance(&self) -> &Layer {
        &self.balance
    }

    /// Own influence plus the enemy's.
    pub fn tension(&self) -> &Layer {
        &self.tension
    }

    /// The front line: the cells that the own side reaches and is not behind on, beside one where it is.
    pub fn line(&self) -> &BitGrid {
        &self.line
    }
}
