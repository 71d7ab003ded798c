//! Response curves: from a measure in its own unit to a score from 0 to 1.

use super::portable::{exp2, log2};
use crate::{
    Result,
    error::{check_range, ensure},
};
use fearless_simd::dispatch;

/// It runs between two values, and is level beyond them. If the first is the higher, it falls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve {
    from: f32,
    span: f32,
    form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Linear,
    Power(f32),
    Smooth,
    Bell,
}

impl Curve {
    /// A straight line from 0 to 1. Fails unless the two values are finite and differ, as do the others.
    pub fn linear(from: f32, to: f32) -> Result<Self> {
        ensure((to - from).is_normal(), "a curve needs two finite ends that differ")?;
        Ok(Self { from, span: to - from, form: Form::Linear })
    }

    /// The straight line to a power, from 0.01 to 100. Above 1 it starts slowly.
    pub fn power(from: f32, to: f32, exponent: f32) -> Result<Self> {
        check_range("a curve's exponent", exponent, 0.01..=100.0, "from 0.01 to 100")?;
        Ok(Self { form: Form::Power(exponent), ..Self::linear(from, to)? })
    }

    /// An S from 0 to 1.
    pub fn smooth(from: f32, to: f32) -> Result<Self> {
        Ok(Self { form: Form::Smooth, ..Self::linear(from, to)? })
    }

    /// 0 at both ends, and 1 halfway.
    pub fn bell(from: f32, to: f32) -> Result<Self> {
        Ok(Self { form: Form::Bell, ..Self::linear(from, to)? })
    }

    /// The score of a value, which may be infinite.
    #[inline(always)]
    pub fn at(&self, value: f32) -> f32 {
        let share = ((value - self.from) / self.span).clamp(0.0, 1.0) + 0.0;
        let smooth = |share: f32| share * share * (3.0 - 2.0 * share);
        match self.form {
            Form::Linear => share,
            Form::Power(exponent) => exp2(log2(share) * exponent),
            Form::Smooth => smooth(share),
            Form::Bell => smooth(1.0 - (2.0 * share - 1.0).abs()),
        }
    }

    pub(crate) fn apply(&self, values: &mut [f32]) {
        #[inline(always)]
        fn each(curve: Curve, values: &mut [f32]) {
            values.iter_mut().for_each(|value| *value = curve.at(*value));
        }
        // A loop for each form, so that none has a branch in it.
        dispatch!(crate::simd::best(), _ => match self.form {
            Form::Linear => each(*self, values),
            Form::Power(_) => each(*self, values),
            Form::Smooth => each(*self, values),
            Form::Bell => each(*self, values),
        });
    }
}
