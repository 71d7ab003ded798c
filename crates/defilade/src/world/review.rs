//! The review of a level, with every part that it needs supplied by the world.

use super::{Stage, World};
use defilade_core::{
    Result,
    review::{Finding, Review, ReviewOptions},
    terrain::Space,
};

impl World {
    /// What `defilade check` reports. It is always of movement, whichever space the options have.
    pub fn review(&self, options: &ReviewOptions) -> Result<Vec<Finding>> {
        let mut wanted = self.options().clone().with_space(Space::Move);
        if self.parts.traffic.get().is_none() && wanted.traffic.points.is_empty() {
            // The review draws its own sample, and needs only the traffic's options.
            wanted.traffic.sources = 1;
        }
        let mut moving = self.clone();
        moving.set_options(&wanted)?;
        let mut review =
            Review::new(self.terrain(), moving.sight()?, moving.partition()?, moving.traffic()?);
        let reasons = self.reasons();
        review.reasons = reasons.as_deref();
        self.run(Stage::Review, |_| review.findings(options))
    }
}
