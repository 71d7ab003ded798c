//! The time that OMPL's PRM* takes to serve some trips as well, with a collision check in C++.

use anyhow::Result;
use defilade::BitGrid;
use defilade_bench::NativePeer;
use defilade_formats::Trip;
use std::fmt::Write;

pub struct Ompl(NativePeer);

impl Ompl {
    pub fn compile() -> Result<Self> {
        let flags = ["-I/usr/include/ompl-1.5", "-I/usr/include/eigen3", "-lompl"];
        Ok(Self(NativePeer::compile("ompl_roadmap", "libompl-dev", &flags)?))
    }

    /// `excess` is the mean of our lengths over the trips' own, less 1.
    pub fn seconds(&self, free: &BitGrid, trips: &[&Trip], excess: f64) -> Result<f64> {
        let size = free.size();
        let cells =
            String::from_iter(size.cells().map(|cell| if free.get(cell) { '1' } else { '0' }));
        let mut input = format!("{} {} {cells} {}\n", size.width(), size.height(), 1.0 + excess);
        for Trip { start, goal, length, .. } in trips {
            writeln!(input, "{}.5 {}.5 {}.5 {}.5 {length}", start.x, start.y, goal.x, goal.y)?;
        }
        Ok(self.0.run(&[], &input)?[0])
    }
}
