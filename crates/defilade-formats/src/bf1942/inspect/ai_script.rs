//! Whether `AI.con` has the game load the maps, and for the right world.

use super::Inspector;
use crate::{
    Result,
    bf1942::{LandmarkKind, Script, folder::AI_SCRIPT},
};
use std::collections::BTreeSet;

const RULE: &str = "ai-script";

impl Inspector<'_> {
    pub(super) fn ai_script(&mut self) -> Result<()> {
        let root = &self.folder.root;
        let Some(script) = root.find(AI_SCRIPT) else {
            if root.find("Init.con").is_some() {
                let message = format!(
                    "there is no {AI_SCRIPT}, so the game starts no bots and loads no maps"
                );
                self.note(RULE, message, Vec::new());
            }
            return Ok(());
        };
        let mut sizes = None;
        let mut starts_ai = false;
        let ran = root.run(&script, |command, _| {
            starts_ai |= command.is("ai.init");
            if command.is("aiSettings.setWorldMapSize") {
                sizes = Some([0, 1].map(|place| command.number(place, "").ok().flatten()));
            }
        })?;
        match sizes {
            Some([Some(x), Some(z)]) if x != z => {
                self.report(
                    RULE,
                    true,
                    format!("{AI_SCRIPT} makes the world {x} x {z} m, but maps are square"),
                );
            }
            Some([Some(_), Some(_)]) => {}
            _ => self.report(
                RULE,
                false,
                format!("{AI_SCRIPT} needs aiSettings.setWorldMapSize with the maps' side, twice"),
            ),
        }
        if self.folder.script().is_some() && !ran.scripts.contains(&self.folder.script_path()) {
            let name = Script::FILE_NAME;
            // An AI.con that starts no AI is a stub, and stops no bot.
            self.report(
                RULE,
                starts_ai,
                format!("{AI_SCRIPT} never runs {name}, so no map is loaded; add \"run {name}\""),
            );
        }
        for missing in ran.missing {
            self.note(RULE, missing.to_string(), Vec::new());
        }
        self.orders_for_no_type();
        Ok(())
    }

    fn orders_for_no_type(&mut self) {
        let Some(script) = self.folder.script() else { return };
        let ordered = self.landmarks.iter().filter_map(|landmark| match &landmark.kind {
            LandmarkKind::Order(name, _) if !script.has_type(name) => Some(name.clone()),
            _ => None,
        });
        for name in BTreeSet::from_iter(ordered) {
            let message = format!(
                "strategic areas have order positions for {name}, which {} does not declare",
                Script::FILE_NAME
            );
            self.report(RULE, false, message);
        }
    }
}
