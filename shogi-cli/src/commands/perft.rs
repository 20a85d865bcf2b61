//! `shogi perft`.

use std::io::{self, Write};
use std::time::Instant;

use shogi_core::{Leaves, Rules};

use crate::arguments::PositionArg;
use crate::failure::Failure;
use crate::family::move_code;

/// Count the sequences of legal moves, to test and time the move generator
#[derive(clap::Args)]
pub struct Args {
    /// How many moves a sequence has
    depth: u8,
    #[command(flatten)]
    position: PositionArg,
    /// Make every leaf move on the board, in place of counting the last moves in bulk
    #[arg(long)]
    no_bulk: bool,
    /// Also give the count after each first move
    #[arg(long)]
    divide: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let position = args.position.position()?;
    let leaves = if args.no_bulk { Leaves::Make } else { Leaves::Count };

    let started = Instant::now();
    let (nodes, mut parts) = match args.depth.checked_sub(1).filter(|_| args.divide) {
        Some(depth) => {
            let parts = divide(&position, depth, leaves);
            (parts.iter().map(|(_, nodes)| nodes).sum(), parts)
        }
        None => (position.perft(args.depth, leaves), Vec::new()),
    };
    let seconds = started.elapsed().as_secs_f64();

    let mut out = io::stdout().lock();
    parts.sort_unstable();
    for (mv, nodes) in parts {
        writeln!(out, "{mv} {nodes}")?;
    }
    Ok(writeln!(out, "nodes {nodes}\nseconds {seconds:.6}")?)
}

/// Each legal move with the count to `depth` after it.
fn divide(position: &impl Rules, depth: u8, leaves: Leaves) -> Vec<(String, u64)> {
    let count = |mv| {
        let mut after = position.clone();
        after.play(mv).expect("a generated move is legal");
        (move_code(position, mv), after.perft(depth, leaves))
    };
    position.legal_moves().into_iter().map(count).collect()
}
