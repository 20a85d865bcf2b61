//! `shogi check`.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::batch::{Batch, BatchArg, Progress};
use crate::failure::Failure;

/// Read and replay every game, and show what is wrong
#[derive(clap::Args)]
pub struct Args {
    /// Files and folders of game records, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    batch: BatchArg,
}

pub fn run(args: Args) -> Result<(), Failure> {
    // Reading a game replays all its lines, so nothing is left to do with it.
    let tally =
        Batch::new(&args.paths, &args.batch)?.run(Progress::Shown, |_| Ok(()), |_, _| Ok(()))?;
    writeln!(io::stdout(), "{} games, {} errors", tally.games, tally.errors)?;
    tally.status()
}
