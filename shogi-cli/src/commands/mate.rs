//! `shogi mate`.

use std::io::{self, Write};
use std::time::Duration;

use shogi_core::{Move, Position, Rules};
use shogi_engine::mate::{Goal, Solver, Verdict};
use shogi_engine::{Control, Limits};
use shogi_notation::western::{Style, Western};
use shogi_variants::AnyPosition;

use super::search::hash_parser;
use crate::arguments::GameArg;
use crate::failure::Failure;

/// Solve a mate problem
///
/// The side to move attacks, with a check at every move. The output ends with `mate N` and the N
/// moves, with `nomate`, or with `timeout`. A record that starts from a diagram is solved from
/// that diagram, and an even game from its final position.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    problem: GameArg,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time: Duration,
    /// Give up after this many positions
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The most memory for the table, in megabytes
    #[arg(long, value_name = "MB", default_value_t = 512, value_parser = hash_parser())]
    hash: usize,
    /// Stop at the first mate found, however long it is
    #[arg(long, conflicts_with = "shortest")]
    any: bool,
    /// Go on until the mate is proved to be the shortest
    #[arg(long)]
    shortest: bool,
    /// List the other first moves that mate, in a second search with the same limits
    #[arg(long)]
    others: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let position = problem(args.problem)?;
    let goal = match (args.any, args.shortest) {
        (true, _) => Goal::Any,
        (_, true) => Goal::Shortest,
        _ => Goal::Short,
    };
    let solver = Solver::with_hash_megabytes(args.hash).with_goal(goal);
    let mut limits = Limits::time(args.time);
    limits.nodes = args.nodes;

    let solution = solver.solve(&position, limits.clone());
    let mut out = io::stdout();
    writeln!(out, "nodes {}\nseconds {:.3}", solution.nodes, solution.elapsed.as_secs_f64())?;
    match solution.verdict {
        Verdict::NoMate => writeln!(out, "nomate")?,
        Verdict::Unknown => writeln!(out, "timeout")?,
        Verdict::Mate(line) => {
            writeln!(out, "shortest {}", if solution.is_shortest { "yes" } else { "unproved" })?;
            writeln!(out, "line {}", in_western(&position, &line)?)?;
            if args.others {
                let mut first = solver.first_moves(&position, limits, &Control::new());
                first.mating.retain(|mv| Some(mv) != line.first());
                first.undecided.retain(|mv| Some(mv) != line.first());
                writeln!(out, "others {}", in_usi(&first.mating))?;
                writeln!(out, "undecided {}", in_usi(&first.undecided))?;
            }
            writeln!(out, "mate {} {}", line.len(), in_usi(&line))?;
        }
    }
    Ok(())
}

fn problem(mut arg: GameArg) -> Result<Position, Failure> {
    let record = arg.record()?;
    if arg.file.is_some() && *record.start() != record.start().initial() {
        arg.ply.get_or_insert(0);
    }
    match arg.game_in(&record)?.position() {
        AnyPosition::Standard(position) => Ok(position.clone()),
        other => Err(Failure::input(format_args!(
            "the mate solver takes standard shogi only, not {}",
            other.variant_name()
        ))),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds, such as 10 or 0.5")
}

fn in_usi(moves: &[Move]) -> String {
    let words: Vec<_> = moves.iter().map(Move::to_string).collect();
    if words.is_empty() { "none".to_owned() } else { words.join(" ") }
}

fn in_western(start: &Position, line: &[Move]) -> Result<String, Failure> {
    let mut position = start.clone();
    let mut words = Vec::new();
    for &mv in line {
        let word = Western::from_move(&position, mv, Style::Hodges).map_err(Failure::input)?;
        words.push(word.to_string());
        position.play(mv).map_err(Failure::input)?;
    }
    Ok(words.join(" "))
}
