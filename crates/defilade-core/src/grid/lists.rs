//! Many short lists in two allocations.

/// Lists that lie one after another in one array.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lists<T> {
    starts: Vec<u32>,
    pub items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl<T> Lists<T> {
    /// From items that are already in the order of their lists. The last item's list is the last.
    pub fn from_sorted(items: Vec<T>, list_of: impl Fn(&T) -> usize) -> Self {
        let mut starts = Vec::new();
        for (place, item) in (0..).zip(&items) {
            starts.resize(list_of(item) + 1, place);
        }
        starts.push(items.len() as u32);
        Self { starts, items }
    }

    /// From items with the numbers of their lists. Each list keeps their order.
    pub fn new(count: usize, items: impl Iterator<Item = (u32, T)> + Clone) -> Self
    where
        T: Copy + Default,
    {
        let mut starts = vec![0; count + 1];
        items.clone().for_each(|(list, _)| starts[list as usize + 1] += 1);
        (0..count).for_each(|list| starts[list + 1] += starts[list]);
        let mut ends = starts.clone();
        let mut placed = vec![T::default(); starts[count] as usize];
        for (list, item) in items {
            placed[ends[list as usize] as usize] = item;
            ends[list as usize] += 1;
        }
        Self { starts, items: placed }
    }

    #[inline(always)]
    pub fn range(&self, list: u32) -> std::ops::Range<usize> {
        self.starts[list as usize] as usize..self.starts[list as usize + 1] as usize
    }

    #[inline(always)]
    pub fn of(&self, list: u32) -> &[T] {
        &self.items[self.range(list)]
    }

    /// As [`Lists::of`], but empty for a number that no list has.
    #[inline(always)]
    pub fn get(&self, list: i32) -> &[T] {
        if (list as usize) < self.count() { self.of(list as u32) } else { &[] }
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.starts.as_slice()) + size_of_val(self.items.as_slice())
    }
}
