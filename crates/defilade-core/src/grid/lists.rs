//! Many short lists in two allocations.

/// Lists that lie one after another in one array.
#[derive(Debug)]
pub(crate) struct Lists<T> {
    starts: Vec<u32>,
    pub items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// From items with the numbers of their lists. Each list keeps their order.
    pub fn new(count: usize, items: impl Iterator<Item = (u32, T)> + Clone) -> Self {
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

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.starts.as_slice()) + size_of_val(self.items.as_slice())
    }
}
