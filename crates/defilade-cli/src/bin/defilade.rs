//! The `defilade` program.

/// It asks for huge pages. With small ones, page faults cost a large level more than its clearance.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    defilade_cli::defilade(std::env::args_os()).into()
}
