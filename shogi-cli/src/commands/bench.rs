//! `shogi bench`: a fixed search, whose node count is a fingerprint and whose speed is a yardstick.

use std::io::{self, Write};
use std::time::Duration;

use shogi_core::Game;
use shogi_engine::matches::random_openings;
use shogi_engine::{Engine, Limits, Options};
use shogi_variants::AnyPosition;

use super::evaluate::NetworkArg;
use super::search::{hash_parser, threads_parser};
use crate::arguments::VariantArg;
use crate::failure::Failure;

/// Openings, middle games and endings of standard shogi, an SFEN a line.
const POSITIONS: &str = include_str!("bench.sfen");
const STANDARD_DEPTH: u32 = 10;
/// Some variants have far more moves in a position.
const VARIANT_DEPTH: u32 = 6;
const VARIANT_POSITIONS: usize = 8;
const VARIANT_PLIES: u32 = 12;
const HASH_MEGABYTES: usize = 16;

/// Search a fixed set of positions, and report the nodes and the speed
///
/// On one thread the count of nodes is the same on every machine, and changes with the search.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    variant: VariantArg,
    /// The plies to search in each position [default: 10, or 6 in a variant]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// The number of threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = threads_parser())]
    threads: usize,
    /// The size of the table
    #[arg(long, value_name = "MB", default_value_t = HASH_MEGABYTES, value_parser = hash_parser())]
    hash: usize,
    #[command(flatten)]
    network: NetworkArg,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let start = args.variant.start()?;
    let (games, depth): (Vec<_>, _) = if let AnyPosition::Standard(_) = start {
        let read = |sfen| start.variant().position(sfen).expect("the positions are valid");
        (POSITIONS.lines().map(read).map(Game::from).collect(), STANDARD_DEPTH)
    } else {
        let start = Game::from(start);
        (random_openings(&start, VARIANT_PLIES, 0).take(VARIANT_POSITIONS).collect(), VARIANT_DEPTH)
    };
    let mut options = Options::default();
    (options.threads, options.hash_megabytes, options.book) = (args.threads, args.hash, None);
    options.network = args.network.read()?;
    let mut engine = Engine::with_options(options);

    let mut out = io::stdout().lock();
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for (number, game) in (1..).zip(&games) {
        engine.new_game();
        let analysis = engine.search(game, Limits::depth(args.depth.unwrap_or(depth)));
        nodes += analysis.nodes;
        elapsed += analysis.elapsed;
        let best = analysis.best_move.map(|mv| mv.to_string()).unwrap_or_default();
        let score = analysis.score().map(|score| score.to_string()).unwrap_or_default();
        writeln!(out, "{number:>2}  {best:<9} {score:>10} {:>10}", analysis.nodes)?;
    }
    writeln!(out, "nodes {nodes}")?;
    writeln!(out, "seconds {:.6}", elapsed.as_secs_f64())?;
    writeln!(out, "nps {}", u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1))?;
    Ok(())
}
