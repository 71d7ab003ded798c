//! Arithmetic on a whole layer, in place. Each loop is compiled for every instruction set.

use super::{Curve, portable::tidy};
use crate::{
    Error, Result,
    error::{check_range, ensure},
    grid::{BitGrid, Cell, Layer, Rect, Run, Size},
};
use fearless_simd::dispatch;

/// Each of these fails, and changes nothing, if a value is not a finite number or two sizes differ.
/// Results under 10⁻¹⁹ become 0, and none overflows.
impl Layer {
    /// Multiplies every value.
    pub fn scale(&mut self, factor: f32) -> Result<()> {
        check_finite("the factor", factor)?;
        self.require_finite()?;
        self.change(|value| tidy(value * factor));
        Ok(())
    }

    /// Adds one number to every value.
    pub fn offset(&mut self, amount: f32) -> Result<()> {
        check_finite("the offset", amount)?;
        self.require_finite()?;
        self.change(|value| tidy(value + amount));
        Ok(())
    }

    /// Adds another layer times a weight, which may be negative.
    pub fn add(&mut self, other: &Layer, weight: f32) -> Result<()> {
        check_finite("the weight", weight)?;
        self.change_by(other, |value, other| tidy(value + other * weight))
    }

    /// Multiplies it by another layer.
    pub fn multiply(&mut self, other: &Layer) -> Result<()> {
        self.change_by(other, |value, other| tidy(value * other))
    }

    /// Raises each value to that of another layer.
    pub fn raise_to(&mut self, other: &Layer) -> Result<()> {
        self.change_by(other, |value, other| if other > value { other } else { value })
    }

    /// Brings every value into a range. It takes infinite values, as a distance field has.
    pub fn clamp(&mut self, low: f32, high: f32) -> Result<()> {
        ensure(low <= high, "a clamp needs two numbers, the lower first")?;
        self.require_numbers()?;
        self.change(|value| value.clamp(low, high));
        Ok(())
    }

    /// Scales it so that the value furthest from 0 is 1 or -1. A layer of zeros stays.
    pub fn normalise(&mut self) -> Result<()> {
        self.require_finite()?;
        let magnitudes = self.values().iter().map(|value| value.abs().to_bits());
        let most =
            f32::from_bits(dispatch!(crate::simd::best(), _ => magnitudes.fold(0, u32::max)));
        if most > 0.0 {
            self.change(|value| tidy(value / most));
        }
        Ok(())
    }

    /// Replaces each value by its score. It takes infinite values.
    pub fn apply(&mut self, curve: &Curve) -> Result<()> {
        self.require_numbers()?;
        curve.apply(self.values_mut());
        Ok(())
    }

    /// Sets every cell that is not in a set to 0, whatever its value was.
    pub fn mask(&mut self, keep: &BitGrid) -> Result<()> {
        self.require_size(keep.size())?;
        for y in 0..self.size().height() {
            let row = self.row_mut(y);
            keep.gaps_within(Run::new(y, 0..row.len()))
                .for_each(|gap| row[gap.columns()].fill(0.0));
        }
        Ok(())
    }

    /// The highest value between two corner cells, and the first cell that has it. The window may reach
    /// past the layer, and is `None` if it is all outside. It takes infinite values.
    pub fn best_in(&self, [a, b]: [Cell; 2]) -> Result<Option<(Cell, f32)>> {
        let window = Rect::between(a, b);
        let whole = Rect::whole(self.size());
        let first = Cell::new(window.first.x.max(0), window.first.y.max(0));
        let last = Cell::new(window.last.x.min(whole.last.x), window.last.y.min(whole.last.y));
        if first.x > last.x || first.y > last.y {
            return Ok(None);
        }
        let window = Rect { first, last };
        let mut best = (first, self[first]);
        for y in window.rows() {
            let row = &self.row(y)[window.columns()];
            let to_beat = best.1;
            if !all(row, |value| value <= to_beat) {
                for (x, &value) in (first.x..).zip(row) {
                    let cell = Cell::new(x, y as i32);
                    if value.is_nan() {
                        return Err(Error::Value { cell, value, expected: "a number" });
                    }
                    best = if value > best.1 { (cell, value) } else { best };
                }
            }
        }
        Ok(Some(best))
    }

    fn change(&mut self, new: impl Fn(f32) -> f32) {
        let values = self.values_mut().iter_mut();
        dispatch!(crate::simd::best(), _ => values.for_each(|value| *value = new(*value)));
    }

    fn change_by(&mut self, other: &Layer, new: impl Fn(f32, f32) -> f32) -> Result<()> {
        self.require_size(other.size())?;
        self.require_finite()?;
        other.require_finite()?;
        let pairs = self.values_mut().iter_mut().zip(other.values());
        dispatch!(crate::simd::best(), _ => pairs.for_each(|(value, &other)| *value = new(*value, other)));
        Ok(())
    }

    pub(crate) fn require_size(&self, size: Size) -> Result<()> {
        if self.size() == size { Ok(()) } else { Err(Error::Sizes { sizes: [self.size(), size] }) }
    }

    fn require_numbers(&self) -> Result<()> {
        self.require(|value| !value.is_nan(), "a number")
    }

    pub(super) fn require_finite(&self) -> Result<()> {
        self.require(f32::is_finite, "a finite number")
    }

    pub(super) fn require_not_negative(&self) -> Result<()> {
        self.require(|value| (0.0..=f32::MAX).contains(&value), "a finite number, 0 or more")
    }

    pub(super) fn require(
        &self,
        holds: impl Fn(f32) -> bool + Copy,
        expected: &'static str,
    ) -> Result<()> {
        if all(self.values(), holds) {
            return Ok(());
        }
        let cell = self.size().cells().find(|&cell| !holds(self[cell])).unwrap_or_default();
        Err(Error::Value { cell, value: self[cell], expected })
    }
}

/// With no early exit, which would keep it from being vector code.
fn all(values: &[f32], holds: impl Fn(f32) -> bool) -> bool {
    let misses = values.iter().map(|&value| u32::from(!holds(value)));
    dispatch!(crate::simd::best(), _ => misses.fold(0, |any, miss| any | miss)) == 0
}

pub(super) fn check_finite(name: &'static str, value: f32) -> Result<()> {
    check_range(name, value, f32::MIN..=f32::MAX, "a finite number")
}
