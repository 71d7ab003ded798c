//! A priority queue for keys that never fall below the last one taken.
//!
//! A radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, 1990) with digits of six bits. An entry waits in
//! the list for the highest digit in which its key differs from the last. It is exact at any scale
//! of keys, compares almost nothing, and gives equal keys newest first, which sends a search
//! straight on over open ground.

use crate::grid::set_bits;

const DIGIT_BITS: u32 = 6;
/// Eleven would do; a power of two spares the checks of bounds.
const DIGITS: usize = 16;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Entry {
    key: u64,
    item: u32,
    next: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Queue {
    entries: Vec<Entry>,
    /// The first of the entries that can be used again.
    spare: u32,
    lists: Box<[[u32; 64]; DIGITS]>,
    /// For each digit, a bit for each of its lists that has entries.
    filled: [u64; DIGITS],
    filled_digits: u32,
    last: u64,
}

impl Default for Queue {
    fn default() -> Self {
        let (lists, filled) = (Box::new([[NONE; 64]; DIGITS]), [0; DIGITS]);
        Self { entries: Vec::new(), spare: NONE, lists, filled, filled_digits: 0, last: 0 }
    }
}

impl Queue {
    pub(super) fn clear(&mut self) {
        for digit in set_bits(std::mem::take(&mut self.filled_digits)) {
            let filled = std::mem::take(&mut self.filled[digit as usize]);
            set_bits(filled).for_each(|value| self.lists[digit as usize][value as usize] = NONE);
        }
        self.entries.clear();
        (self.spare, self.last) = (NONE, 0);
    }

    /// A key below the last one taken counts as equal to it.
    #[inline(always)]
    pub(super) fn push(&mut self, key: u64, item: u32) {
        let (key, mut place) = (key.max(self.last), self.spare);
        let list = self.list_for(key);
        match self.entries.get_mut(place as usize) {
            Some(entry) => {
                self.spare = entry.next;
                *entry = Entry { key, item, next: self.lists[list.0][list.1] };
            }
            None => {
                place = self.entries.len() as u32;
                self.entries.push(Entry { key, item, next: self.lists[list.0][list.1] });
            }
        }
        self.lists[list.0][list.1] = place;
    }

    /// The least key, and its item.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(u64, u32)> {
        while self.filled_digits != 0 {
            let digit = self.filled_digits.trailing_zeros() as usize % DIGITS;
            let value = self.filled[digit].trailing_zeros() as usize % 64;
            let place = self.lists[digit][value];
            let Entry { key, item, next } = self.entries[place as usize];
            let is_least = (digit == 0) | (next == NONE);
            let rest = if is_least { next } else { NONE };
            self.lists[digit][value] = rest;
            self.filled[digit] ^= u64::from(rest == NONE) << value;
            self.filled_digits ^= u32::from(self.filled[digit] == 0) << digit;
            if is_least {
                self.entries[place as usize].next = std::mem::replace(&mut self.spare, place);
                self.last = key;
                return Some((key, item));
            }
            self.spread(place);
        }
        None
    }

    /// Makes the least key of a list the last, which sends every entry to a lower digit.
    #[inline(always)]
    fn spread(&mut self, first: u32) {
        let (mut place, mut least) = (first, u64::MAX);
        while let Some(entry) = self.entries.get(place as usize) {
            (place, least) = (entry.next, least.min(entry.key));
        }
        (place, self.last) = (first, least);
        while let Some(&Entry { key, next, .. }) = self.entries.get(place as usize) {
            let (digit, value) = self.list_for(key);
            self.entries[place as usize].next =
                std::mem::replace(&mut self.lists[digit][value], place);
            place = next;
        }
    }

    /// Also marks the list as filled.
    #[inline(always)]
    fn list_for(&mut self, key: u64) -> (usize, usize) {
        let digit = ((key ^ self.last) | 1).ilog2() / DIGIT_BITS;
        let value = (key >> (digit * DIGIT_BITS)) as usize % 64;
        self.filled[digit as usize % DIGITS] |= 1 << value;
        self.filled_digits |= 1 << digit;
        (digit as usize % DIGITS, value)
    }
}
