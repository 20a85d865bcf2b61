//! The program `shogi-usi`: the engine, for a GUI that speaks USI.

use std::io;

use clap::Parser;
use shogi_core::Language;
use shogi_engine::usi::{Session, Stdio};

/// A shogi engine that speaks USI on standard input and output. Register it with a GUI.
#[derive(Parser)]
#[command(name = "shogi-usi", version)]
struct Cli {
    /// The language of error messages: english (en) or japanese (ja)
    #[arg(long, value_name = "NAME", default_value_t)]
    language: Language,
}

fn main() -> io::Result<()> {
    let host = Stdio.with_language(Cli::parse().language);
    Session::new(host)?.run(io::stdin().lock());
    Ok(())
}
