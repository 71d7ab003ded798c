//! A number for each cell that takes no memory while all cells share it.

use crate::{
    cancel,
    grid::{Cell, Layer, Size},
    parallel,
};
use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct MostlyUniform {
    size: Size,
    usual: f32,
    /// Present exactly while `unusual_count` is above 0, so that equal contents compare equal.
    values: Option<Arc<Layer>>,
    unusual_count: usize,
}

impl MostlyUniform {
    pub(super) fn new(size: Size, usual: f32) -> Self {
        Self { size, usual, values: None, unusual_count: 0 }
    }

    pub(super) fn from_layer(values: Arc<Layer>, usual: f32) -> Self {
        let parts = Vec::from_iter(values.values().chunks(1 << 18));
        let count = |part: usize| {
            parts[part].iter().map(|&value| u32::from(value != usual)).sum::<u32>() as usize
        };
        let unusual_count = parallel::map(parts.len(), count).into_iter().sum();
        Self {
            size: values.size(),
            usual,
            values: (unusual_count > 0).then_some(values),
            unusual_count,
        }
    }

    pub(super) fn is_uniform(&self) -> bool {
        self.values.is_none()
    }

    #[inline]
    pub(super) fn would_allocate(&self, value: f32) -> bool {
        self.is_uniform() && value != self.usual
    }

    #[inline]
    pub(super) fn get(&self, cell: Cell) -> f32 {
        self.values.as_ref().map_or(self.usual, |values| values[cell])
    }

    #[inline]
    pub(super) fn set(&mut self, cell: Cell, value: f32) {
        let old = self.get(cell);
        if old == value {
            return;
        }
        let values = self.values.get_or_insert_with(|| Layer::filled(self.size, self.usual).into());
        Arc::make_mut(values)[cell] = value;
        self.unusual_count += usize::from(old == self.usual);
        self.unusual_count -= usize::from(value == self.usual);
        if self.unusual_count == 0 {
            self.values = None;
        }
    }
}

impl Hash for MostlyUniform {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.unusual_count.hash(hasher);
        for (y, row) in self.values.iter().flat_map(|values| values.rows()).enumerate() {
            cancel::check_at_row(y);
            // Adding 0 turns -0 into 0, which is equal to it.
            Vec::from_iter(row.iter().map(|value| (value + 0.0).to_bits())).hash(hasher);
        }
    }
}
