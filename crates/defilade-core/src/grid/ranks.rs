//! Numbers the set bits of a long row of bits, so that a dense array can hold something for each.

/// Each word of bits, with how many are set in the words before it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ranks(Vec<(u64, u32)>);

impl Ranks {
    /// The lowest bit of a word is its first.
    pub fn new(words: &[u64]) -> Self {
        let mut count = 0;
        Self(Vec::from_iter(words.iter().map(|&word| {
            let before = count;
            count += word.count_ones();
            (word, before)
        })))
    }

    /// How many set bits come before one, or `None` if it is clear or past the end.
    #[inline(always)]
    pub fn of(&self, bit: usize) -> Option<u32> {
        let &(word, before) = self.0.get(bit / 64)?;
        let up_to = word << (63 - bit % 64);
        (up_to >> 63 == 1).then(|| before + up_to.count_ones() - 1)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.0.as_slice())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::cases;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(cases(100))]

        #[test]
        fn a_rank_counts_the_set_bits_before_it(words in prop::collection::vec(any::<u64>(), 0..4)) {
            let ranks = Ranks::new(&words);
            let mut before = 0;
            for bit in 0..64 * (words.len() + 1) {
                let is_set = words.get(bit / 64).is_some_and(|word| word >> (bit % 64) & 1 == 1);
                prop_assert_eq!(ranks.of(bit), is_set.then_some(before));
                before += u32::from(is_set);
            }
        }
    }
}
