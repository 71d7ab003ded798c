//! Discs of danger, summed into a cost layer that is used again each frame.

use super::{CostLayer, costs::mark_rough, moves::Layout};
use crate::{
    Result,
    error::{check_not_negative, check_range},
    grid::{Cell, Rect, Size},
    memory,
};
use fearless_simd::dispatch;
use std::sync::Arc;

/// No sum of weights up to this overflows.
const MAX_WEIGHT: f32 = 1e9;

/// Something that makes the ground round it dearer. It covers each cell whose centre is within its range.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Threat {
    /// In metres from the top left corner. It may be outside the level.
    pub position: [f32; 2],
    /// In metres.
    pub range: f32,
    /// What it adds to the cost of a metre.
    pub weight: f32,
}

impl Threat {
    /// The numbers are checked where it is used.
    pub fn new(position: [f32; 2], range: f32, weight: f32) -> Self {
        Self { position, range, weight }
    }

    pub(crate) fn check(&self) -> Result<()> {
        for at in self.position {
            check_range("a threat's position", at, f32::MIN..=f32::MAX, "finite")?;
        }
        check_not_negative("a threat's range", self.range)?;
        check_range("a threat's weight", self.weight, 0.0..=MAX_WEIGHT, "from 0 to 1e9")
    }
}

impl CostLayer {
    /// No extra cost anywhere. Fails if there is not enough memory.
    pub fn zeros(size: Size) -> Result<Self> {
        memory::require_for_cells("the costs", size, size_of::<f32>())?;
        let layout = Layout::new(size);
        Ok(Self { layout, values: Arc::new(vec![0.0; layout.len()]), least: 0.0 })
    }

    /// Replaces the costs with the sum of some threats, on cells of so many metres. It allocates nothing unless a clone
    /// shares the values. Fails, and changes nothing, if a number is out of range.
    pub fn set_threats(&mut self, threats: &[Threat], cell_size: f32) -> Result<()> {
        check_range("the cell size", cell_size, f32::MIN_POSITIVE..=f32::MAX, "above 0")?;
        threats.iter().try_for_each(Threat::check)?;
        self.least = 0.0;
        let layout = self.layout;
        let costs = Arc::make_mut(&mut self.values).as_mut_slice();
        costs.fill(0.0);
        dispatch!(crate::simd::best(), _ => {
            let mut covered: Option<Rect> = None;
            for threat in threats {
                if let Some(rect) = add_disc(costs, layout, threat, cell_size) {
                    covered = Some(covered.map_or(rect, |all| all.union(rect)));
                }
            }
            if let Some(rect) = covered {
                mark_rough(costs, layout, rect.grown(1, layout.size));
            }
        });
        Ok(())
    }
}

/// Returns a rectangle round the cells that it covers.
#[inline(always)]
fn add_disc(costs: &mut [f32], layout: Layout, threat: &Threat, cell_size: f32) -> Option<Rect> {
    let in_cells = |metres: f32| f64::from(metres) / f64::from(cell_size);
    let [x, y] = [in_cells(threat.position[0]) - 0.5, in_cells(threat.position[1]) - 0.5];
    let range = in_cells(threat.range);
    let within = |middle: f64, reach: f64, side: usize| {
        ((middle - reach).ceil() as i32).max(0)
            ..((middle + reach).floor() as i32).min(side as i32 - 1) + 1
    };
    let columns = within(x, range, layout.size.width());
    let rows = within(y, range, layout.size.height());
    if columns.is_empty() || rows.is_empty() {
        return None;
    }
    for row in rows.clone() {
        let down = f64::from(row) - y;
        let span = within(x, (range * range - down * down).max(0.0).sqrt(), layout.size.width());
        if !span.is_empty() {
            let first = layout.index(Cell::new(span.start, row));
            costs[first..][..span.len()].iter_mut().for_each(|cost| *cost += threat.weight);
        }
    }
    Some(Rect {
        first: Cell::new(columns.start, rows.start),
        last: Cell::new(columns.end - 1, rows.end - 1),
    })
}
