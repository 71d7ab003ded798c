//! Finds the chokes whose loss would cut the map in two.
//!
//! Half of the chokes are opened, the other half is searched, and then the halves swap, down to
//! one choke with all others open. That takes n log n merges, and unlike a search for bridges it
//! is right for a merged choke, which is several edges of the graph at once.

use super::Choke;

pub(super) fn mark(chokes: &mut [Choke], region_count: usize) {
    search(chokes, &mut UndoableSets { parents: vec![-1; region_count], history: Vec::new() });
}

/// `joined` has every choke open but these.
fn search(chokes: &mut [Choke], joined: &mut UndoableSets) {
    if let [choke] = chokes {
        let critical =
            choke.region_pairs().any(|[a, b]| joined.root(a.index()) != joined.root(b.index()));
        choke.critical = critical;
    } else if !chokes.is_empty() {
        let (first, second) = chokes.split_at_mut(chokes.len() / 2);
        joined.with_open(second, |joined| search(first, joined));
        joined.with_open(first, |joined| search(second, joined));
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
