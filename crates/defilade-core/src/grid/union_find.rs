//! Disjoint sets of small integers.

/// Disjoint sets with path halving. The caller chooses which root survives a merge.
#[derive(Clone, Default)]
pub(crate) struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    pub(crate) fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    /// Starts a set of its own and returns it.
    pub(crate) fn push(&mut self) -> u32 {
        let member = self.parents.len() as u32;
        self.parents.push(member);
        member
    }

    #[inline]
    pub(crate) fn root(&mut self, mut member: u32) -> u32 {
        loop {
            let parent = self.parents[member as usize];
            let grandparent = self.parents[parent as usize];
            if parent == grandparent {
                return parent;
            }
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
    }

    /// Makes the set with root `absorbed` part of the set with root `survivor`.
    #[inline]
    pub(crate) fn absorb(&mut self, survivor: u32, absorbed: u32) {
        self.parents[absorbed as usize] = survivor;
    }

    /// Merges the sets of two members under the lower root, and returns that root.
    #[inline]
    pub(crate) fn join(&mut self, a: u32, b: u32) -> u32 {
        let (a, b) = (self.root(a), self.root(b));
        self.absorb(a.min(b), a.max(b));
        a.min(b)
    }

    /// Numbers the sets from 0 in order of their lowest members, and counts them.
    /// Every merge must have gone through [`UnionFind::join`].
    pub(crate) fn into_numbers(self) -> (Vec<u32>, usize) {
        let mut numbers = self.parents;
        let mut count = 0;
        for member in 0..numbers.len() {
            let parent = numbers[member] as usize;
            numbers[member] = if parent == member { count } else { numbers[parent] };
            count += u32::from(parent == member);
        }
        (numbers, count as usize)
    }
}
