//! Several weighted factors into one value.

use super::portable::{exp2, log2, tidy};
use crate::{
    Result,
    error::{check_range, ensure},
    grid::Layer,
};
use fearless_simd::dispatch;

/// How layers, or the scores of a query's tests, are combined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blend {
    /// One zero vetoes, and the result keeps its scale however many factors there are. It is worked
    /// out in logarithms, so small factors do not underflow.
    #[default]
    GeometricMean,
    /// Each factor to the power of its weight. One zero vetoes.
    Product,
    /// One factor can make up for another, and may be negative.
    Mean,
}

impl Blend {
    pub(crate) fn check_weight(weight: f32) -> Result<()> {
        check_range("a weight", weight, 0.0..=1e6, "from 0 to a million")
    }

    /// What a sum over no factor starts from.
    pub(crate) fn start(self) -> f32 {
        f32::from(self == Self::Product)
    }

    /// Takes in one factor, whose weight is a part of `total`.
    pub(crate) fn add(self, sums: &mut [f32], factors: &[f32], weight: f32, total: f32) {
        let pairs = sums.iter_mut().zip(factors);
        let share = weight / total;
        dispatch!(crate::simd::best(), _ => match self {
            _ if weight == 0.0 || share == 0.0 => {}
            Self::GeometricMean => pairs.for_each(|(sum, &factor)| *sum += log2(factor) * share),
            Self::Mean => pairs.for_each(|(sum, &factor)| *sum = tidy(*sum + factor * share)),
            Self::Product if weight == 1.0 => pairs.for_each(|(sum, &factor)| *sum = tidy(*sum * factor)),
            Self::Product => pairs.for_each(|(sum, &factor)| *sum = tidy(*sum * exp2(log2(factor) * weight))),
        });
    }

    pub(crate) fn finish(self, sums: &mut [f32]) {
        if self == Self::GeometricMean {
            dispatch!(crate::simd::best(), _ => sums.iter_mut().for_each(|sum| *sum = exp2(*sum)));
        }
    }
}

impl Layer {
    /// Replaces it by a blend of layers, each with a weight. A weight of 0 leaves a layer out.
    ///
    /// Fails, and changes nothing, if the sizes differ, no weight is above 0, or a value is not finite
    /// or, for any blend but the mean, is negative.
    pub fn combine(&mut self, layers: &[(&Layer, f32)], blend: Blend) -> Result<()> {
        /// So many sums stay in the nearest cache while every layer is added.
        const CHUNK: usize = 2048;
        for &(layer, weight) in layers {
            Blend::check_weight(weight)?;
            self.require_size(layer.size())?;
            if blend == Blend::Mean {
                layer.require_finite()?
            } else {
                layer.require_not_negative()?
            }
        }
        let total: f32 = layers.iter().map(|&(_, weight)| weight).sum();
        ensure(total > 0.0, "there is nothing to combine; give a layer a weight above 0")?;
        for (start, sums) in (0..).step_by(CHUNK).zip(self.values_mut().chunks_mut(CHUNK)) {
            sums.fill(blend.start());
            for &(layer, weight) in layers {
                blend.add(sums, &layer.values()[start..], weight, total);
            }
            blend.finish(sums);
        }
        Ok(())
    }
}
