//! `defilade view`: the live viewer.

use crate::{
    flags::{AnalysisFlags, CommonFlags, LevelFlags, LinkFlags},
    json,
    output::{self, warn},
    viewer::{Gate, Viewer, open_in_browser},
};
use anyhow::{Context, Result};
use clap::Args;
use serde_json::json;
use std::{
    io::IsTerminal,
    net::{Ipv4Addr, TcpListener},
};

#[derive(Args)]
pub struct Arguments {
    /// The port, on this machine alone [default: any that is free]
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    port: u16,
    /// Print the address, and do not open a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    level: LevelFlags,
    #[command(flatten)]
    analysis: AnalysisFlags,
    #[command(flatten)]
    links: LinkFlags,
}

pub fn run(arguments: &Arguments, common: &CommonFlags) -> Result<()> {
    let viewer = Viewer::open(&arguments.level, (&arguments.analysis, &arguments.links), common)?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, arguments.port)).with_context(|| {
        format!("cannot listen on port {}; choose another, or leave out --port", arguments.port)
    })?;
    let gate = Gate::new(listener.local_addr()?.port())?;
    let url = gate.url();
    if let count @ 1.. = viewer.offered_edits() {
        warn(format_args!(
            "an earlier run left {count} unsaved edit(s) in a draft, which the page offers back"
        ));
    }
    output::print(|out| match common.json {
        true => json::write(out, &json!({ "url": url, "port": gate.port, "token": gate.token })),
        false => {
            writeln!(
                out,
                "{url}\nCtrl+C ends the viewer. Paint that is not saved is offered again next time."
            )
        }
    })?;
    if !arguments.no_open && std::io::stdout().is_terminal() && open_in_browser(&url).is_err() {
        warn(format_args!("no browser could be started; open the address yourself"));
    }
    viewer.serve(&listener, &gate);
    Ok(())
}
