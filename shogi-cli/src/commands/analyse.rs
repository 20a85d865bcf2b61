//! `shogi analyse`: the best lines in a position, or a review of a game.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use indicatif::ProgressBar;
use shogi_core::{Color, Game, Language, Rules};
use shogi_engine::review::{Assessment, Mistake, Review};
use shogi_engine::{Limits, Purpose, Request, Search};
use shogi_notation::{Format, Record, opening};
use shogi_variants::AnyPosition;

use super::convert::stream::Stream;
use super::search::{EngineArgs, read_seconds};
use crate::arguments::{self, GameArg, format_of};
use crate::failure::Failure;
use crate::language::{self, localized, localized_in};
use crate::output::AtomicFile;
use crate::{family, input, output, report};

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
    #[command(flatten)]
    engine: EngineArgs,
    /// The format of a reviewed game [default: by the name of the output or the input, or psn,
    /// or pgn in the chess family]
    #[arg(long, value_name = "FORMAT", value_parser = arguments::formats(), ignore_case = true)]
    #[arg(conflicts_with = "ply")]
    to: Option<Format>,
    /// A file for a reviewed game [default: standard output]
    #[arg(long, short, value_name = "FILE", conflicts_with = "ply")]
    output: Option<PathBuf>,
    /// Also draw a reviewed game's scores and mistakes as an SVG graph
    #[arg(long, value_name = "FILE", conflicts_with = "ply")]
    graph: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let wants_review = args.to.is_some() || args.output.is_some() || args.graph.is_some();
    let game = if args.game.file.is_some() || wants_review {
        let record = args.game.record()?;
        if wants_review || (args.game.ply.is_none() && record.moves().next().is_some()) {
            return review(&args, record);
        }
        args.game.game_in(&record)?
    } else {
        args.game.game()?
    };
    analyse(&args, &game)
}

impl Args {
    fn limits(&self, default_time: Duration) -> Limits {
        let mut limits = Limits::infinite();
        (limits.time, limits.depth, limits.nodes) = (self.time, self.depth, self.nodes);
        if limits.is_infinite() { Limits::time(default_time) } else { limits }
    }
}

fn analyse(args: &Args, game: &Game<AnyPosition>) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    if let Some(outcome) = game.outcome() {
        return Ok(writeln!(out, "{}", localized_in(&outcome, game.position()))?);
    }
    let mut engine = args.engine.start(&[])?;
    let mut request = Request::new(game, args.limits(POSITION_TIME));
    (request.multi_pv, request.purpose) = (args.lines.into(), Purpose::Analyse);
    let spinner = ProgressBar::new_spinner();
    let analysis =
        engine.think(&request, &mut |it| spinner.set_message(format!("depth {}", it.depth)));
    spinner.finish_and_clear();
    let analysis = analysis?;

    write_names(&mut out, &Record::from(game))?;
    let (position, language) = (game.position(), language::current());
    let (mover, previous) =
        (position.side_name(position.side_to_move(), language), game.moves().last().copied());
    match language {
        Language::Japanese => writeln!(out, "{mover}番")?,
        _ => writeln!(out, "{mover} to move")?,
    }
    for (rank, line) in (1..).zip(&analysis.lines) {
        let moves = family::notation(position).spell_line(position, previous, line.moves.clone());
        let moves =
            moves.map_or_else(|_| family::line_code(position, &line.moves), |it| it.join(" "));
        writeln!(out, "{rank}. {:>7}  {moves}", localized(&line.score))?;
    }
    writeln!(out, "depth {}\nnodes {}", analysis.depth, analysis.nodes)?;
    writeln!(out, "seconds {:.3}", analysis.elapsed.as_secs_f64())?;
    let best = match analysis.best_move {
        _ if analysis.declaration_wins => "win".to_owned(),
        Some(mv) => family::move_code(position, mv),
        None => "resign".to_owned(),
    };
    Ok(writeln!(out, "bestmove {best}")?)
}

fn review(args: &Args, mut record: Record) -> Result<(), Failure> {
    let path = args.output.as_deref().filter(|path| !input::is_stdin(path));
    let like_input = args.game.file.as_deref().and_then(format_of);
    let like_input = like_input.filter(|it| !matches!(it, Format::Usi | Format::Bod));
    let format = args
        .to
        .or(path.and_then(format_of))
        .or(like_input)
        .unwrap_or(family::default_format(record.start()));
    // A long review must not end in finding that it cannot be saved.
    record.write(format).map_err(|why| Failure::input(localized(&why)))?;
    if path.is_some() && path == args.graph.as_deref() {
        return Err(Failure::usage("--graph and --output name the same file"));
    }
    for path in path.into_iter().chain(args.graph.as_deref()) {
        output::refuse_to_overwrite(path, args.game.file.as_slice())?;
        AtomicFile::create(path)?;
    }

    let mut engine = args.engine.start(&[])?;
    let plies = record.moves().count();
    let bar = ProgressBar::new(plies as u64);
    let show = |it: &Assessment| bar.set_position(it.ply as u64 + 1);
    let review = Review::with_search(&mut engine, &record, &args.limits(REVIEW_TIME), show);
    bar.finish_and_clear();
    let review = review?;
    if let unscored @ 1.. = plies - review.moves().len() {
        report::warning(format_args!("the engine gave no score for {unscored} of {plies} moves"));
    }

    review.annotate_in(&mut record, language::current());
    let written = record.write(format).map_err(|why| Failure::input(localized(&why)))?;
    written.losses().iter().for_each(|loss| report::warning(localized(loss)));
    if let Some(path) = &args.graph {
        let mut file = AtomicFile::create(path)?;
        file.write_all(review.to_svg(language::current()).as_bytes())?;
        file.commit()?;
    }
    Stream::starting_with(&written, path, format)?.finish()?;
    let _ = write_names(&mut io::stderr(), &record);
    Color::ALL.into_iter().for_each(|color| summarise(&review, color, record.start()));
    Ok(())
}

/// Writes a line for each side that has named openings or castles.
fn write_names(out: &mut impl Write, record: &Record) -> io::Result<()> {
    let names = opening::classify(record);
    for color in Color::ALL {
        let found = [names.openings(color), names.castles(color)].concat();
        let found: Vec<_> = found.iter().map(|it| it.name.to_string()).collect();
        if !found.is_empty() {
            writeln!(out, "{}: {}", localized(&color), found.join(", "))?;
        }
    }
    Ok(())
}

/// Counts the mistakes of `color` on standard error.
fn summarise(review: &Review, color: Color, like: &AnyPosition) {
    let counts = [Mistake::Inaccuracy, Mistake::Error, Mistake::Blunder].map(|kind| {
        let made = review.moves().iter().filter(|it| (it.mover, it.mistake) == (color, Some(kind)));
        format!("{} {}", localized(&kind), made.count())
    });
    let _ = writeln!(io::stderr(), "{}: {}", localized_in(&color, like), counts.join(", "));
}
