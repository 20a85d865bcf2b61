//! The program `shogi-usi`: the engine, for a GUI that speaks USI.

use std::io;

use clap::Parser;
use shogi_engine::usi::{Session, Stdio};

/// A shogi engine that speaks USI on standard input and output. Register it with a GUI.
#[derive(Parser)]
#[command(name = "shogi-usi", version)]
struct Cli {}

fn main() -> io::Result<()> {
    Cli::parse();
    Session::new(Stdio)?.run(io::stdin().lock());
    Ok(())
}
