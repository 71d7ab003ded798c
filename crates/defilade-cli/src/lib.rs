//! The `defilade` and `genpathmaps` programs, each as a function of its arguments. Both take the
//! program's name first, and return its exit status.

mod commands;
mod flags;
mod genpathmaps;
mod job;
mod json;
mod output;
mod picture;
mod players;
mod report;
mod review;
mod sampler;
mod stopwatch;
mod viewer;

pub use picture::Figure;

use clap::Parser;
use commands::Answer;
use std::{ffi::OsString, io::Write};

/// Reads a game level: its clearance, regions, chokes, traffic, shape, sight, cover and routes.
///
/// Exit status: 0 done, 1 no path, no position or a failed check, 2 bad input or usage.
#[derive(Parser)]
#[command(name = "defilade", version, max_term_width = 100)]
#[command(after_help = "Example:\n  defilade analyze arena.map -o out")]
struct Program {
    #[command(subcommand)]
    command: commands::Command,
    #[command(flatten)]
    common: flags::CommonFlags,
}

/// Runs `defilade`.
pub fn defilade(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let Program { command, common } = match Program::try_parse_from(arguments) {
        Ok(program) => program,
        Err(usage) => {
            let _ = usage.print();
            return usage.exit_code() as u8;
        }
    };
    if !command.needs_pool(&common) {
        return status(command.run(&common));
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(common.threads.unwrap_or(0).into());
    let run = || pool.build()?.install(|| command.run(&common));
    status(run())
}

/// Runs `genpathmaps`.
pub fn genpathmaps(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    status(genpathmaps::run(arguments.into_iter().skip(1)).map(|()| Answer::Yes))
}

fn status(result: anyhow::Result<Answer>) -> u8 {
    match result {
        Ok(Answer::Yes) => 0,
        Ok(Answer::No) => 1,
        Err(error) => {
            // With standard error gone there is nobody left to tell.
            let _ = writeln!(std::io::stderr(), "error: {error:#}");
            2
        }
    }
}
