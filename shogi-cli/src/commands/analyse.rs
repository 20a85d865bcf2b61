//! `shogi analyse`: the best lines in a position, or a review of a game.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use indicatif::ProgressBar;
use shogi_core::{Color, Game, Rules};
use shogi_engine::review::{Mistake, Review, describe_line};
use shogi_engine::{Analysis, Control, Engine, Limits, Options};
use shogi_notation::{Format, Record};
use shogi_variants::AnyPosition;

use super::convert::stream::Stream;
use super::search::{hash_parser, threads_parser};
use crate::arguments::{self, GameArg, format_of};
use crate::failure::Failure;
use crate::{input, output, report};

const POSITION_TIME: Duration = Duration::from_secs(1);
const REVIEW_TIME: Duration = Duration::from_millis(200);

/// Find the best lines in a position, or score a game and mark its mistakes
///
/// A record with moves is written back with a comment on each, unless --ply picks one position.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArg,
    /// The time for each search [default, with no other limit: 1 in a position, 0.2 in a game]
    #[arg(long, value_name = "SECONDS", value_parser = read_seconds)]
    time: Option<Duration>,
    /// The most plies to look ahead
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// The most nodes for each search
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// How many of the best moves to show in a position
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    lines: u16,
    /// The number of threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = threads_parser())]
    threads: usize,
    /// The size of the table
    #[arg(long, value_name = "MB", default_value_t = 64, value_parser = hash_parser())]
    hash: usize,
    /// The format of a reviewed game [default: by the name of the output or the input, or psn]
    #[arg(long, value_name = "FORMAT", value_parser = arguments::formats(), ignore_case = true)]
    #[arg(conflicts_with = "ply")]
    to: Option<Format>,
    /// A file for a reviewed game [default: standard output]
    #[arg(long, short, value_name = "FILE", conflicts_with = "ply")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut options = Options::default();
    (options.threads, options.hash_megabytes) = (args.threads, args.hash);
    options.multi_pv = args.lines.into();
    let wants_record = args.to.is_some() || args.output.is_some();
    let game = if args.game.file.is_some() || wants_record {
        let record = args.game.record()?;
        if wants_record || (args.game.ply.is_none() && record.moves().next().is_some()) {
            return review(&args, options, record);
        }
        args.game.game_in(&record)?
    } else {
        args.game.game()?
    };
    analyse(&game, options, args.limits(POSITION_TIME))
}

impl Args {
    fn limits(&self, default_time: Duration) -> Limits {
        let mut limits = Limits::infinite();
        (limits.time, limits.depth, limits.nodes) = (self.time, self.depth, self.nodes);
        if limits == Limits::infinite() { Limits::time(default_time) } else { limits }
    }
}

fn analyse(game: &Game<AnyPosition>, options: Options, limits: Limits) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    if let Some(outcome) = game.outcome() {
        return Ok(writeln!(out, "{outcome}")?);
    }
    let spinner = ProgressBar::new_spinner();
    let show = |it: &Analysis| spinner.set_message(format!("depth {}", it.depth));
    let analysis = Engine::with_options(options).search_with(game, limits, &Control::new(), show);
    spinner.finish_and_clear();

    writeln!(out, "{} to move", game.position().side_to_move())?;
    for (rank, line) in (1..).zip(&analysis.lines) {
        writeln!(
            out,
            "{rank}. {:>7}  {}",
            line.score,
            describe_line(game.position(), &line.moves)
        )?;
    }
    writeln!(out, "depth {}\nnodes {}", analysis.depth, analysis.nodes)?;
    writeln!(out, "seconds {:.3}", analysis.elapsed.as_secs_f64())?;
    match analysis.best_move {
        Some(mv) if !analysis.declaration_wins => Ok(writeln!(out, "bestmove {mv}")?),
        _ => Ok(writeln!(out, "bestmove win")?),
    }
}

fn review(args: &Args, options: Options, mut record: Record) -> Result<(), Failure> {
    let path = args.output.as_deref().filter(|path| !input::is_stdin(path));
    let like_input = args.game.file.as_deref().and_then(format_of);
    let like_input = like_input.filter(|it| !matches!(it, Format::Usi | Format::Bod));
    let format = args.to.or(path.and_then(format_of)).or(like_input).unwrap_or(Format::Psn);
    // A long review must not end in finding that it cannot be saved.
    record.write(format).map_err(Failure::input)?;
    if let Some(path) = path {
        output::refuse_to_overwrite(path, args.game.file.as_slice())?;
        output::AtomicFile::create(path)?;
    }

    let bar = ProgressBar::new(record.moves().count() as u64);
    let mut engine = Engine::with_options(options);
    let review = Review::new(&mut engine, &record, &args.limits(REVIEW_TIME), |_| bar.inc(1));
    bar.finish_and_clear();

    review.annotate(&mut record);
    let written = record.write(format).map_err(Failure::input)?;
    written.losses().iter().for_each(report::warning);
    Stream::starting_with(&written, path, format)?.finish()?;
    for color in Color::ALL {
        let counts = [Mistake::Inaccuracy, Mistake::Error, Mistake::Blunder].map(|kind| {
            let made =
                review.moves().iter().filter(|it| (it.mover, it.mistake) == (color, Some(kind)));
            format!("{kind} {}", made.count())
        });
        let _ = writeln!(io::stderr(), "{color}: {}", counts.join(", "));
    }
    Ok(())
}

fn read_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}
