//! The peers that are C++ libraries, each behind a small program in `bench`.

use anyhow::{Result, ensure};
use std::{
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

/// A compiled program.
pub struct NativePeer(PathBuf);

impl NativePeer {
    /// Compiles `bench/NAME.cpp` against a Debian package.
    pub fn compile(name: &str, package: &str, flags: &[&str]) -> Result<Self> {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../bench/{name}.cpp"));
        let program = std::env::current_exe()?.with_file_name(name);
        let status = Command::new("c++")
            .arg(source)
            .args(["-O2", "-o"])
            .arg(&program)
            .args(flags)
            .status()?;
        ensure!(status.success(), "{name}.cpp did not compile; install {package}");
        Ok(Self(program))
    }

    /// Returns the numbers that it prints.
    pub fn run(&self, arguments: &[String], input: &str) -> Result<Vec<f64>> {
        let mut child = Command::new(&self.0)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        child.stdin.take().map(|mut pipe| pipe.write_all(input.as_bytes())).transpose()?;
        let output = child.wait_with_output()?;
        ensure!(output.status.success(), "{} failed", self.0.display());
        Ok(String::from_utf8(output.stdout)?
            .split_whitespace()
            .map(str::parse)
            .collect::<Result<_, _>>()?)
    }
}
