//! The program `shogi`.

mod arguments;
mod batch;
mod commands;
mod failure;
mod family;
mod file_format;
mod file_name;
mod input;
mod interrupt;
mod language;
mod output;
mod picture;
mod position_text;
mod report;

use std::process::ExitCode;

use clap::Parser;
use shogi_core::Language;

use crate::commands::Command;

/// Shogi and its variants: positions, game records and an engine.
#[derive(Parser)]
#[command(name = "shogi", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The language of errors, endings and comments: english (en) or japanese (ja)
    #[arg(long, global = true, value_name = "NAME", default_value_t)]
    language: Language,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    language::choose(cli.language);
    match cli.command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            report::failure(&failure);
            failure.exit_code()
        }
    }
}
