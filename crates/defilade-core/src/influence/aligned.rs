//! Numbers that start on a cache line, so that no whole vector of them straddles two.

use std::ops::{Deref, DerefMut, Range};

/// The numbers in a cache line.
const LINE: usize = 16;

#[derive(Debug)]
pub(super) struct Aligned {
    padded: Vec<f32>,
    used: Range<usize>,
}

impl Aligned {
    pub(super) fn filled(len: usize, value: f32) -> Self {
        let padded = vec![value; len + LINE];
        let start = padded.as_ptr().align_offset(LINE * size_of::<f32>()).min(LINE);
        Self { padded, used: start..start + len }
    }
}

impl Clone for Aligned {
    fn clone(&self) -> Self {
        let mut copy = Self::filled(self.len(), 0.0);
        copy.copy_from_slice(self);
        copy
    }
}

impl Deref for Aligned {
    type Target = [f32];

    #[inline]
    fn deref(&self) -> &[f32] {
        &self.padded[self.used.clone()]
    }
}

impl DerefMut for Aligned {
    #[inline]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.padded[self.used.clone()]
    }
}
