//! Opens the viewer in the user's browser without showing its token to anyone else.
//!
//! Every user of a machine can read a program's arguments. So the browser is given a file that only
//! its owner can read, which leads on to the address, as Jupyter does.

use std::{
    io::{self, Write},
    thread,
    time::Duration,
};

/// Enough for a browser to start.
const FILE_LIFE: Duration = Duration::from_secs(60);

pub fn open_in_browser(url: &str) -> io::Result<()> {
    let mut file = tempfile::Builder::new().prefix("defilade-").suffix(".html").tempfile()?;
    writeln!(
        file,
        r#"<!doctype html><meta http-equiv="refresh" content="0; url={url}"><a href="{url}">Open the viewer</a>"#
    )?;
    open::that_detached(file.path())?;
    thread::spawn(move || {
        thread::sleep(FILE_LIFE);
        drop(file);
    });
    Ok(())
}
