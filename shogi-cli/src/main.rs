//! The program `shogi`.

mod arguments;
mod batch;
mod commands;
mod console;
mod failure;
mod file_name;
mod input;
mod output;
mod report;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;

/// Shogi and its variants: positions, game records and an engine.
#[derive(Parser)]
#[command(name = "shogi", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    match Cli::parse().command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            report::failure(&failure);
            failure.exit_code()
        }
    }
}
