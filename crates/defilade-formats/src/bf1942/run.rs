//! Goes through a script and those that it runs.

use super::{
    con::{Command, Con},
    listing::Listing,
};
use crate::{Error, Result};
use std::path::{Path, PathBuf};

/// Far more than any level has. A script that runs itself would never end.
const MAX_DEPTH: usize = 16;
const MAX_RUNS: usize = 1000;

/// What a script ran, itself included.
#[derive(Default)]
pub(super) struct Ran {
    pub scripts: Vec<PathBuf>,
    /// A fault for each `run` of a script that the level lacks.
    pub missing: Vec<Error>,
}

impl Listing {
    /// Calls `visit` with each command of a script in this level, and its file.
    pub(super) fn run(&self, script: &Path, mut visit: impl FnMut(&Command, &Path)) -> Result<Ran> {
        let mut ran = Ran::default();
        self.run_within(script, 0, &mut ran, &mut visit)?;
        Ok(ran)
    }

    fn run_within(
        &self,
        script: &Path,
        depth: usize,
        ran: &mut Ran,
        visit: &mut dyn FnMut(&Command, &Path),
    ) -> Result<()> {
        ran.scripts.push(script.to_owned());
        let con = self.read_with(script, |bytes| Ok(Con::parse(bytes)))?;
        for command in con.commands() {
            let Some(name) = command.word(0).filter(|_| command.is("run") || command.is("include"))
            else {
                visit(&command, script);
                continue;
            };
            let fault = |message: &str| command.fault(message).in_file(script);
            if depth == MAX_DEPTH || ran.scripts.len() == MAX_RUNS {
                return Err(fault("scripts run each other without end; remove this line"));
            }
            match self.script_beside(script, name) {
                Some(next) => self.run_within(&next, depth + 1, ran, visit)?,
                None => ran.missing.push(fault(&format!("the level has no script {name:?}"))),
            }
        }
        Ok(())
    }

    /// Never one outside the level.
    fn script_beside(&self, script: &Path, name: &str) -> Option<PathBuf> {
        let has_extension = Path::new(name).extension().is_some();
        let name = if has_extension { name.to_owned() } else { format!("{name}.con") };
        let mut path = script.parent()?.to_owned();
        for part in name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
            path = match part {
                ".." => path.parent().filter(|_| path != self.folder)?.to_owned(),
                _ => self.at(&path).find(part)?,
            };
        }
        (!self.is_folder(&path)).then_some(path)
    }
}
