//! What is said about a level's objects: how many were baked, guessed and left out.

use defilade_formats::bf1942::{Known, Statics};
use serde_json::{Value, json};
use std::path::Path;

const NAMES_LISTED: usize = 4;

pub struct Census<'a> {
    pub statics: &'a Statics,
    /// The table of footprints.
    pub table: &'a Path,
}

impl Census<'_> {
    fn counts(&self) -> [usize; 4] {
        [Known::Exactly, Known::ByName, Known::ByFootprint, Known::Not]
            .map(|known| self.statics.count(known))
    }

    pub fn line(&self) -> String {
        let [baked, by_name, by_footprint, left_out] = self.counts();
        let guessed = by_name + by_footprint;
        let how = match guessed {
            0 => String::new(),
            _ => format!(
                " ({by_name} from a mesh of the same name, {by_footprint} from a footprint)"
            ),
        };
        let placed = baked + guessed + left_out;
        format!("{placed} objects: {baked} baked, {guessed} guessed{how}, {left_out} left out")
    }

    pub fn warning(&self) -> Option<String> {
        let names = self.statics.names(Known::Not);
        let count: usize = names.iter().map(|(_, count)| count).sum();
        let listed = names.iter().take(NAMES_LISTED).map(|(name, count)| format!("{count} {name}"));
        let listed = Vec::from_iter(listed).join(", ");
        let more = if names.len() > NAMES_LISTED { " and others" } else { "" };
        (count > 0).then(|| {
            format!(
                "{count} object(s) have no mesh and block nothing: {listed}{more}; give their mod with --mod, or their sizes in {}",
                self.table.display()
            )
        })
    }

    pub fn document(&self) -> Value {
        let [baked, by_name, by_footprint, left_out] = self.counts();
        let listed = |names: Vec<(String, usize)>| {
            Vec::from_iter(
                names.into_iter().map(|(name, count)| json!({ "name": name, "count": count })),
            )
        };
        json!({
            "placed": baked + by_name + by_footprint + left_out,
            "baked": baked,
            "guessed": by_name + by_footprint,
            "left_out": left_out,
            "by_name": listed(self.statics.names(Known::ByName)),
            "by_footprint": listed(self.statics.names(Known::ByFootprint)),
            "unknown": listed(self.statics.unknown_names()),
            "footprints": self.table.to_string_lossy(),
        })
    }
}
