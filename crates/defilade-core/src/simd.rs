//! The only place that chooses an instruction set.

pub(crate) use fearless_simd::Level as InstructionSet;

#[cfg(test)]
thread_local! {
    /// Lets a test run a whole pipeline on a lesser set.
    pub(crate) static FORCED: std::cell::Cell<Option<InstructionSet>> = const { std::cell::Cell::new(None) };
}

/// The best that this processor has.
#[inline]
pub(crate) fn best() -> InstructionSet {
    #[cfg(test)]
    if let Some(forced) = FORCED.get() {
        return forced;
    }
    InstructionSet::new()
}
