//! The program `shogi-usi`: the engine, for a GUI that speaks USI.

#[path = "../console.rs"]
mod console;

use std::io;

use clap::Parser;
use shogi_engine::usi::Session;

/// A shogi engine that speaks USI on standard input and output. Register it with a GUI.
#[derive(Parser)]
#[command(name = "shogi-usi", version)]
struct Cli {}

fn main() -> io::Result<()> {
    Cli::parse();
    let mut session = Session::new(console::Console)?;
    if console::lines(io::stdin().lock()).try_for_each(|line| session.handle(&line)).is_continue() {
        session.finish();
    }
    Ok(())
}
