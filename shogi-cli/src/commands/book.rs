//! `shogi book`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use shogi_core::{Move, Position, Rules};
use shogi_engine::book::Book;
use shogi_notation::Record;
use shogi_variants::AnyPosition;

use crate::arguments::GameArg;
use crate::batch::{Batch, BatchArg, Progress};
use crate::failure::Failure;
use crate::output::{AtomicFile, Protected};
use crate::{input, report};

/// Build and query opening books
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    Build(BuildArgs),
    Show(ShowArgs),
}

/// Count the opening moves of games, and write a book in YaneuraOu's text format
#[derive(clap::Args)]
struct BuildArgs {
    /// Files and folders of game records, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How many moves to take from each game
    #[arg(long, value_name = "N", default_value_t = 30)]
    plies: usize,
    /// Leave out moves that were played fewer than N times
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_count: u64,
    #[command(flatten)]
    batch: BatchArg,
}

/// List a book's moves for a position
#[derive(clap::Args)]
struct ShowArgs {
    /// A book in YaneuraOu's text format [default: the built-in book]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    #[command(flatten)]
    game: GameArg,
}

pub fn run(args: Args) -> Result<(), Failure> {
    match args.action {
        Action::Build(args) => build(&args),
        Action::Show(args) => show(&args),
    }
}

fn build(args: &BuildArgs) -> Result<(), Failure> {
    let batch = Batch::new(&args.paths, &args.batch)?;
    let file = args.output.as_deref().filter(|path| !input::is_stdin(path)).map(|path| {
        Protected::new(batch.files().iter().map(|file| file.path())).check(path)?;
        AtomicFile::create(path)
    });
    let file = file.transpose()?;

    let mut book = Book::new();
    let opening = |record: Record| {
        let moves: Vec<Move> = record.moves().take(args.plies).collect();
        Ok((standard_position(record.start())?, moves))
    };
    let tally = batch.run(Progress::Shown, opening, |(start, moves), _| {
        book.add_line(&start, &moves, 1).map_err(Failure::input)
    })?;
    if tally.games == 0 {
        return tally.status();
    }
    book.retain(|entry| entry.count >= args.min_count);

    match file {
        Some(mut file) => {
            write!(file, "{book}")?;
            file.commit()?;
            writeln!(io::stdout(), "{} games, {} positions", tally.games, book.len())?;
        }
        None => {
            let mut out = BufWriter::new(io::stdout());
            write!(out, "{book}")?;
            out.flush()?;
        }
    }
    tally.status()
}

fn show(args: &ShowArgs) -> Result<(), Failure> {
    let position = standard_position(args.game.game()?.position()).map_err(Failure::Input)?;
    let book = args.book.as_deref().map_or_else(|| Ok(Book::built_in()), load)?;
    let entries = book.entries(&position);
    let mut out = io::stdout();
    if entries.is_empty() {
        return Ok(writeln!(out, "out of book")?);
    }
    let total: f64 = entries.iter().map(|entry| entry.count as f64).sum();
    writeln!(out, "move   reply     count   share   score  depth")?;
    for entry in entries {
        let (mv, score, depth, count) =
            (entry.mv.to_string(), entry.score, entry.depth, entry.count);
        let reply = entry.reply.map_or("none".to_owned(), |reply| reply.to_string());
        let share = 100.0 * count as f64 / total.max(1.0);
        writeln!(out, "{mv:6} {reply:6} {count:8} {share:6.1}% {score:7} {depth:6}")?;
    }
    Ok(())
}

fn load(path: &Path) -> Result<Book, Failure> {
    let warn = |why| report::warning(format_args!("{}: {why}", input::name(path)));
    Book::read_skipping(input::open(path)?, warn).map_err(|why| Failure::file(path, why))
}

fn standard_position(position: &AnyPosition) -> Result<Position, String> {
    match position {
        AnyPosition::Standard(position) => Ok(position.clone()),
        other => Err(format!("a book holds standard shogi only, not {}", other.variant_name())),
    }
}
