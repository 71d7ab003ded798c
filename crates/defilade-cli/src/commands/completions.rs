//! `defilade completions`: the script for a shell.

use crate::{Program, output};
use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

#[derive(Args)]
pub struct Arguments {
    /// The shell that is to read it
    shell: Shell,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    // Into memory first, since the generator panics if a reader stops early.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Program::command(), "defilade", &mut script);
    output::print(|out| out.write_all(&script))
}
