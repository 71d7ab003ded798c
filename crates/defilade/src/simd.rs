//! The only place that chooses an instruction set.

use fearless_simd::Level;

#[cfg(test)]
thread_local! {
    /// Lets a test run a whole pipeline on a lesser set.
    pub(crate) static FORCED: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

/// The best that this processor has.
#[inline]
pub(crate) fn best() -> Level {
    #[cfg(test)]
    if let Some(forced) = FORCED.get() {
        return forced;
    }
    Level::new()
}
