//! The `sealbook` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    let words = std::env::args_os().collect();
    ExitCode::from(sealbook_cli::run_command_line(words))
}
