//! Finds the chokes whose loss would cut the map in two.
//!
//! Half of the chokes are opened, the other half is searched, and then the halves swap, down to
//! one choke with all others open. That takes n log n merges, and unlike a search for bridges it
//! is right for a merged choke, which is several edges of the graph at once.

use super::{Choke, ChokeId, Region};

pub(super) fn mark(chokes: &mut [Choke], region_count: usize) {
    let mut verdicts = Vec::with_capacity(chokes.len());
    let mut sets = UndoableSets { parents: vec![-1; region_count], history: Vec::new() };
    close_each(chokes, &mut sets, &mut |choke, joined| {
        let is_cut = |[a, b]: [usize; 2]| joined.root(a) != joined.root(b);
        verdicts.push(choke.region_pairs().any(|pair| is_cut(pair.map(|region| region.index()))));
    });
    for (choke, is_critical) in chokes.iter_mut().zip(verdicts) {
        choke.critical = is_critical;
    }
}

/// The number of cells on either side of each critical choke that joins just two regions.
pub(super) fn sides(chokes: &[Choke], regions: &[Region]) -> Vec<(ChokeId, [u32; 2])> {
    let parents = regions.iter().map(|region| -(region.cell_count() as i32)).collect();
    let mut sides = Vec::new();
    close_each(chokes, &mut UndoableSets { parents, history: Vec::new() }, &mut |choke, joined| {
        if choke.critical && choke.region_pairs().count() == 1 {
            let roots = choke.regions().map(|region| joined.root(region.index()));
            sides.push((choke.id, roots.map(|root| joined.parents[root].unsigned_abs())));
        }
    });
    sides
}

/// Visits each choke in turn, while all others are open. `joined` has every choke open but these.
fn close_each(
    chokes: &[Choke],
    joined: &mut UndoableSets,
    visit: &mut impl FnMut(&Choke, &UndoableSets),
) {
    if let [choke] = chokes {
        visit(choke, joined);
    } else if !chokes.is_empty() {
        let (first, second) = chokes.split_at(chokes.len() / 2);
        joined.with_open(second, |joined| close_each(first, joined, visit));
        joined.with_open(first, |joined| close_each(second, joined, visit));
    }
}

/// A union-find by size, with no path compression, so that merges can be taken back.
struct UndoableSets {
    /// For a root, minus the size of its set.
    parents: Vec<i32>,
    /// Each absorbed root, with what its entry was.
    history: Vec<(u32, i32)>,
}

impl UndoableSets {
    fn root(&self, mut member: usize) -> usize {
        while let Ok(parent) = usize::try_from(self.parents[member]) {
            member = parent;
        }
        member
    }

    fn with_open(&mut self, chokes: &[Choke], work: impl FnOnce(&mut Self)) {
        let before = self.history.len();
        for pair in chokes.iter().flat_map(Choke::region_pairs) {
            let [a, b] = pair.map(|region| self.root(region.index()));
            let (larger, smaller) =
                if self.parents[a] <= self.parents[b] { (a, b) } else { (b, a) };
            if a != b {
                self.history.push((smaller as u32, self.parents[smaller]));
                self.parents[larger] += self.parents[smaller];
                self.parents[smaller] = larger as i32;
            }
        }
        work(self);
        for (smaller, entry) in self.history.drain(before..).rev() {
            let larger = std::mem::replace(&mut self.parents[smaller as usize], entry);
            self.parents[larger as usize] -= entry;
        }
    }
}
