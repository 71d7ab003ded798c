//! A temporary folder to run the program in.

use serde_json::Value;
use std::{
    fs,
    path::PathBuf,
    process::{Command, Output},
};
use tempfile::TempDir;

pub struct Sandbox(TempDir);

impl Sandbox {
    /// It starts with a copy of each sample level.
    pub fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write("ravine.txt", include_str!("../../../../samples/ravine.txt"));
        sandbox.write("outpost.txt", include_str!("../../../../samples/outpost.txt"));
        sandbox.write("yard.obj", include_str!("../../../../samples/yard.obj"));
        sandbox.write("yard.toml", include_str!("../../../../samples/yard.toml"));
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The name and contents of every file in a folder.
    pub fn files_in(&self, folder: &str) -> Vec<(String, Vec<u8>)> {
        let entries = fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap);
        let mut files: Vec<_> = (entries.filter(|entry| entry.path().is_file()))
            .map(|entry| {
                (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())
            })
            .collect();
        files.sort();
        files
    }

    pub fn names_in(&self, folder: &str) -> String {
        Vec::from_iter(self.files_in(folder).into_iter().map(|(name, _)| name)).join(" ")
    }

    /// A Battlefield 1942 map: black is free, and `is_free` takes x and z.
    pub fn paint(&self, name: &str, side: u32, is_free: impl Fn(u32, u32) -> bool) {
        let pixel = |x, y| image::Luma([if is_free(x, side - 1 - y) { 0 } else { 255 }]);
        image::GrayImage::from_fn(side, side, pixel).save(self.path(name)).unwrap();
    }

    pub fn run(&self, line: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_defilade"));
        command.args(line.split_whitespace()).current_dir(self.0.path()).output().unwrap()
    }

    /// Runs a script in which `defilade` and `genpathmaps` are these programs. It stops at a failure.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Output {
        let programs = std::path::Path::new(env!("CARGO_BIN_EXE_defilade")).parent().unwrap();
        let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
        Command::new("bash")
            .args(["-ec", script])
            .env("PATH", path)
            .current_dir(self.0.path())
            .output()
            .unwrap()
    }

    pub fn stdout(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The exit status and the JSON of a command that may give a negative answer.
    pub fn answer(&self, line: &str) -> (Option<i32>, Value) {
        let output = self.run(&format!("{line} --json"));
        (output.status.code(), serde_json::from_slice(&output.stdout).unwrap())
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.stdout(&format!("{line} --json"))).unwrap()
    }

    /// A layer as CSV, with a space between rows.
    pub fn layer(&self, arguments: &str) -> String {
        self.stdout(&format!("layer {arguments} -o layer.csv"));
        self.text("layer.csv").trim().replace('\n', " ")
    }

    /// Asserts exit status 2, nothing on standard output, and after any warnings an error with this text.
    pub fn assert_refused(&self, line: &str, expected: &str) {
        let output = self.run(line);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{line}: {message}");
        let (warnings, error) = message.split_once("error: ").unwrap_or_default();
        assert!(warnings.lines().all(|line| line.starts_with("warning: ")), "{line}: {message}");
        assert!(error.contains(expected), "{line}: {message}");
    }
}

/// One field of each entry of a JSON list.
pub fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|entry| entry[field].clone()).collect()
}
