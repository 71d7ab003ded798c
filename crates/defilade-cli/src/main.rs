//! The `defilade` program.

mod commands;
mod flags;
mod job;
mod json;
mod output;
mod picture;
mod report;
mod stopwatch;

use clap::Parser;
use std::{io::Write, process::ExitCode};

/// It asks for huge pages. With small ones, page faults cost a large level more than its clearance.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Reads a game level: its clearance, regions, chokes, traffic, shape, sight, cover and routes.
///
/// Exit status: 0 done, 1 no path or no position, 2 bad input or usage.
#[derive(Parser)]
#[command(name = "defilade", version, max_term_width = 100)]
struct Program {
    #[command(subcommand)]
    command: commands::Command,
    #[command(flatten)]
    common: flags::CommonFlags,
}

fn main() -> ExitCode {
    let Program { command, common } = Program::parse();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(common.threads.unwrap_or(0).into());
    let run = || pool.build()?.install(|| command.run(&common));
    match run() {
        Ok(commands::Answer::Yes) => ExitCode::SUCCESS,
        Ok(commands::Answer::No) => ExitCode::FAILURE,
        Err(error) => {
            // With standard error gone there is nobody left to tell.
            let _ = writeln!(std::io::stderr(), "error: {error:#}");
            ExitCode::from(2)
        }
    }
}
