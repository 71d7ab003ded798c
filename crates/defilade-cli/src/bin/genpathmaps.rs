//! The `genpathmaps` program.

fn main() -> std::process::ExitCode {
    defilade_cli::genpathmaps(std::env::args_os()).into()
}
