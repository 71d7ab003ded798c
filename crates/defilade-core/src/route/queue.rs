//! A priority queue for keys that never fall much below the last one taken.
//!
//! A calendar queue (Brown, 1988). The caller gives each entry a slot, which never falls as the key
//! rises, and picks slots so narrow that few keys share one. The next 4,096 slots are a wheel of
//! lists; entries beyond it wait in a heap. A slot is sorted when its turn comes, so the order is
//! exact at any scale. Of equal keys the newest comes first, which sends a search straight on over
//! open ground.

use crate::{cancel, grid::set_bits};
use std::{cmp::Reverse, collections::BinaryHeap};

const SLOTS: usize = 64 * 64;
const NONE: u32 = u32::MAX;
/// Up to this many entries are sorted as they are taken from their list.
const FEW: usize = 8;

#[derive(Clone, Copy, Debug)]
struct Entry {
    key: u64,
    item: u32,
    next: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Queue {
    /// The slot whose turn it is, and its entries with the least key last.
    slot: u64,
    due: Vec<(u64, u32)>,
    entries: Vec<Entry>,
    /// The first of the entries that can be used again.
    spare: u32,
    lists: Box<[u32; SLOTS]>,
    /// A bit for each list that has entries, and one for each word of those that has any.
    filled: [u64; 64],
    filled_words: u64,
    later: BinaryHeap<Reverse<(u64, u64, u32)>>,
}

impl Default for Queue {
    fn default() -> Self {
        let (due, entries, later) = Default::default();
        let lists = Box::new([NONE; SLOTS]);
        Self { slot: 0, due, entries, spare: NONE, lists, filled: [0; 64], filled_words: 0, later }
    }
}

impl Queue {
    pub(super) fn clear(&mut self) {
        for word in set_bits(std::mem::take(&mut self.filled_words)).map(|word| word as usize) {
            let filled = std::mem::take(&mut self.filled[word]);
            set_bits(filled).for_each(|bit| self.lists[64 * word + bit as usize] = NONE);
        }
        self.due.clear();
        self.entries.clear();
        self.later.clear();
        (self.spare, self.slot) = (NONE, 0);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, slot: u64, key: u64, item: u32) {
        if slot <= self.slot {
            self.make_due(key, item);
        } else if slot - self.slot < SLOTS as u64 {
            self.link(slot as usize % SLOTS, key, item);
        } else {
            self.put_off(slot, key, item);
        }
    }

    /// No entry was given a lower slot, but for those that were late.
    pub(super) fn slot(&self) -> u64 {
        self.slot
    }

    /// The item with the least key.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<u32> {
        if let Some((_, item)) = self.due.pop() {
            return Some(item);
        }
        if self.filled_words == 0 {
            self.slot = self.later.peek()?.0.0;
            self.bring_forward();
            return self.due.pop().map(|(_, item)| item);
        }
        let list = self.next_list();
        self.slot += (list.wrapping_sub(self.slot as usize) % SLOTS) as u64;
        if self.later.peek().is_some_and(|first| first.0.0 - self.slot < SLOTS as u64) {
            self.bring_forward();
        }
        self.filled[list / 64] ^= 1 << (list % 64);
        self.filled_words ^= u64::from(self.filled[list / 64] == 0) << (list / 64);

        let first = std::mem::replace(&mut self.lists[list], NONE);
        let mut place = first;
        let mut entry = self.entries[first as usize];
        if entry.next != NONE {
            let mut is_sorted = true;
            self.due.push((entry.key, entry.item));
            while entry.next != NONE {
                let before = entry.key;
                (place, entry) = (entry.next, self.entries[entry.next as usize]);
                is_sorted &= entry.key <= before;
                self.due.push((entry.key, entry.item));
            }
            if !is_sorted {
                self.sort_due();
            }
            entry.item = self.due.pop()?.1;
        }
        self.entries[place as usize].next = std::mem::replace(&mut self.spare, first);
        Some(entry.item)
    }

    #[inline(always)]
    fn sort_due(&mut self) {
        if self.due.len() > FEW {
            return self.due.sort_unstable_by_key(|&entry| Reverse(entry));
        }
        for end in 1..self.due.len() {
            let mut carried = self.due[end];
            for entry in &mut self.due[..end] {
                let held = *entry;
                let is_in_order = entry.0 >= carried.0;
                *entry = std::hint::select_unpredictable(is_in_order, held, carried);
                carried = std::hint::select_unpredictable(is_in_order, carried, held);
            }
            self.due[end] = carried;
        }
    }

    /// The first list with entries, round the wheel from the slot whose turn it was.
    #[inline(always)]
    fn next_list(&self) -> usize {
        let word = self.slot as usize / 64 % 64;
        let bit = self.slot % 64;
        if let ahead @ 1.. = self.filled[word] & u64::MAX << bit {
            return 64 * word + ahead.trailing_zeros() as usize % 64;
        }
        let words_on = self.filled_words.rotate_right(word as u32 + 1).trailing_zeros() as usize;
        let word = (word + 1 + words_on) % 64;
        64 * word + self.filled[word].trailing_zeros() as usize % 64
    }

    #[inline(always)]
    fn make_due(&mut self, key: u64, item: u32) {
        match self.due.last() {
            Some(&(least, _)) if least < key => {
                let place = self.due.partition_point(|entry| entry.0 >= key);
                self.due.insert(place, (key, item));
            }
            _ => self.due.push((key, item)),
        }
    }

    #[inline(always)]
    fn link(&mut self, list: usize, key: u64, item: u32) {
        let new = Entry { key, item, next: self.lists[list] };
        let mut place = self.spare;
        match self.entries.get_mut(place as usize) {
            Some(entry) => self.spare = std::mem::replace(entry, new).next,
            None => {
                place = self.entries.len() as u32;
                self.entries.push(new);
            }
        }
        self.lists[list] = place;
        self.filled[list / 64] |= 1 << (list % 64);
        self.filled_words |= 1 << (list / 64);
    }

    #[inline(never)]
    fn put_off(&mut self, slot: u64, key: u64, item: u32) {
        self.later.push(Reverse((slot, key, item)));
    }

    /// Moves onto the wheel the entries that it has come round to.
    #[inline(never)]
    fn bring_forward(&mut self) {
        while let Some(&Reverse((slot, key, item))) = self.later.peek() {
            if slot - self.slot >= SLOTS as u64 {
                return;
            }
            self.later.pop();
            cancel::check_now_and_then(self.later.len());
            self.push(slot, key, item);
        }
    }
}
