//! `shogi mate`, and what `shogi tsume` shares with it.

use std::io::{self, Write};
use std::time::Duration;

use shogi_core::{Move, Rules};
use shogi_engine::mate::{Goal, NoCheckRule, Solver, Verdict};
use shogi_engine::{Control, Limits};
use shogi_notation::Record;
use shogi_variants::AnyPosition;

use super::search::hash_parser;
use crate::arguments::GameArg;
use crate::failure::Failure;
use crate::family::{self, line_code};
use crate::language::localized;
use crate::report;

/// The nodes for finding out whether a line has a futile interposition.
const FUTILITY_NODES: u64 = 20_000;

/// Find a mate, counting every interposition
///
/// The side to move attacks, with a check at every move. The output ends with `mate N` and the N
/// moves, with `nomate`, or with `timeout`. A record that starts from a diagram is solved from
/// that diagram, and an even game from its final position. For a composed problem, see `tsume`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    problem: GameArg,
    #[command(flatten)]
    limits: LimitsArg,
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

#[derive(clap::Args)]
pub struct LimitsArg {
    /// Give up on a problem after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time: Duration,
    /// Give up on a problem after this many positions
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The most memory for the tables, in megabytes
    #[arg(long, value_name = "MB", default_value_t = 512, value_parser = hash_parser())]
    pub hash: usize,
}

impl LimitsArg {
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::time(self.time);
        limits.nodes = self.nodes;
        limits
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let position = position_in(&args.problem, &args.problem.record()?)?;
    let goal = match (args.any, args.shortest) {
        (true, _) => Goal::Any,
        (_, true) => Goal::Shortest,
        _ => Goal::Short,
    };
    let solver = Solver::with_hash_megabytes(args.limits.hash).with_goal(goal);
    let (limits, control) = (args.limits.limits(), Control::new());
    let refusal = |why: NoCheckRule| Failure::input(localized(&why));

    let solution = solver.solve_any(&position, limits.clone(), &control).map_err(refusal)?;
    let mut out = io::stdout();
    writeln!(out, "nodes {}\nseconds {:.3}", solution.nodes, solution.elapsed.as_secs_f64())?;
    if let Some(line) = solution.verdict.line() {
        writeln!(out, "shortest {}", if solution.is_shortest { "yes" } else { "unproved" })?;
        let words = family::notation(&position).spell_line(&position, None, line.to_vec());
        writeln!(
            out,
            "line {}",
            words.map_or_else(|_| line_code(&position, line), |words| words.join(" "))
        )?;
        if args.others {
            let mut first = solver.first_moves_any(&position, limits, &control).map_err(refusal)?;
            first.mating.retain(|mv| Some(mv) != line.first());
            first.undecided.retain(|mv| Some(mv) != line.first());
            writeln!(out, "others {}", list(&position, &first.mating))?;
            writeln!(out, "undecided {}", list(&position, &first.undecided))?;
        }
        let limits = Limits::nodes(FUTILITY_NODES);
        if let Some(ply) = solver.futile_interposition(&position, line, limits, &control) {
            report::note(format_args!(
                "move {} is a futile interposition; `shogi tsume` solves by the composers' rules",
                ply + 1
            ));
        }
    }
    Ok(writeln!(out, "{}", verdict_line(&position, &solution.verdict))?)
}

/// Whether `record` starts from a position of its own, and not as an even game.
pub fn is_diagram(record: &Record) -> bool {
    *record.start() != record.start().initial()
}

/// The position to solve in `record`, which `arg` names.
pub fn position_in(arg: &GameArg, record: &Record) -> Result<AnyPosition, Failure> {
    if arg.file.is_some() && arg.ply.is_none() && is_diagram(record) {
        return Ok(record.start().clone());
    }
    Ok(arg.game_in(record)?.position().clone())
}

/// The last line of the output.
pub fn verdict_line(position: &AnyPosition, verdict: &Verdict) -> String {
    match verdict {
        Verdict::Mate(line) => format!("mate {} {}", line.len(), line_code(position, line)),
        Verdict::NoMate => "nomate".to_owned(),
        Verdict::Unknown => "timeout".to_owned(),
    }
}

fn list(position: &AnyPosition, moves: &[Move]) -> String {
    let words: Vec<_> = moves.iter().map(|&mv| family::move_code(position, mv)).collect();
    if words.is_empty() { "none".to_owned() } else { words.join(" ") }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds, such as 10 or 0.5")
}
