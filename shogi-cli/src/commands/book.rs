//! `shogi book`.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use shogi_core::{Move, Position, Rules};
use shogi_engine::book::{Book, BookError, Entry, Format, Loader, MemoryLimit};
use shogi_notation::Record;
use shogi_notation::opening::Catalogue;
use shogi_variants::AnyPosition;

use crate::arguments::GameArg;
use crate::batch::{Batch, BatchArg, Progress};
use crate::failure::Failure;
use crate::language::localized;
use crate::output::{AtomicFile, Protected};
use crate::{input, report};

/// Build, convert, merge and query opening books
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    Build(BuildArgs),
    #[command(visible_alias = "merge")]
    Convert(ConvertArgs),
    Show(ShowArgs),
}

/// Count the opening moves of games, and write them as a book
#[derive(clap::Args)]
struct BuildArgs {
    /// Files and folders of game records, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    /// How many moves to take from each game
    #[arg(long, value_name = "N", default_value_t = 30)]
    plies: usize,
    /// Leave out moves that were played fewer than N times
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_count: u64,
    #[command(flatten)]
    memory: MemoryArg,
    #[command(flatten)]
    batch: BatchArg,
}

/// Merge one or more books of any format into a sorted .db or .ybb
#[derive(clap::Args)]
struct ConvertArgs {
    /// Books (.db, .ybb, .bin or .sbk), or `-` for standard input
    #[arg(required = true, value_name = "BOOK")]
    books: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    memory: MemoryArg,
}

/// List a book's moves for a position
#[derive(clap::Args)]
struct ShowArgs {
    /// A book (.db, .ybb, .bin or .sbk) [default: the built-in book]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    #[command(flatten)]
    memory: MemoryArg,
    #[command(flatten)]
    game: GameArg,
}

#[derive(clap::Args)]
struct OutputArgs {
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format to write [default: ybb for a file named .ybb, or else db]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<WrittenFormat>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum WrittenFormat {
    Db,
    Ybb,
}

#[derive(clap::Args)]
struct MemoryArg {
    /// Refuse a book that needs more memory than this
    #[arg(long, value_name = "MB", default_value_t = MemoryLimit::DEFAULT_MEGABYTES)]
    memory: u64,
}

/// Where a book will be written. It is opened first, so that a bad path fails before long work.
struct Output {
    file: Option<AtomicFile>,
    format: WrittenFormat,
}

pub fn run(args: Args) -> Result<(), Failure> {
    match args.action {
        Action::Build(args) => build(&args),
        Action::Convert(args) => convert(&args),
        Action::Show(args) => show(&args),
    }
}

fn build(args: &BuildArgs) -> Result<(), Failure> {
    let batch = Batch::new(&args.paths, &args.batch)?;
    let output = args.output.open(batch.files().iter().map(|file| file.path()))?;

    let (mut book, mut memory) = (Book::new(), args.memory.limit());
    let opening = |record: Record| {
        let moves: Vec<Move> = record.moves().take(args.plies).collect();
        Ok((standard_position(record.start())?, moves))
    };
    let tally = batch.run(Progress::Shown, opening, |(start, moves), _| {
        book.add_line(&start, &moves, 1).map_err(|why| Failure::input(localized(&why)))?;
        memory.check(&book).map_err(|why| Failure::input(localized(&why)))
    })?;
    if tally.games == 0 {
        return tally.status();
    }
    book.retain(|entry| entry.count >= args.min_count);
    output.write(&book, &format!("{} games, ", tally.games))?;
    tally.status()
}

fn convert(args: &ConvertArgs) -> Result<(), Failure> {
    let output = args.output.open(&args.books)?;
    let mut book = Book::new();
    for path in &args.books {
        let loaded = args.memory.loader(path).load_into(&mut book, input::open(path)?);
        for loss in loaded.map_err(|why| Failure::file(path, localized(&why)))? {
            report::warning(format_args!("{}: {}", input::name(path), localized(&loss)));
        }
    }
    output.write(&book, "")
}

fn show(args: &ShowArgs) -> Result<(), Failure> {
    let game = args.game.game()?;
    let position = standard_position(game.position()).map_err(Failure::Input)?;
    let entries = match &args.book {
        Some(path) => look_up(path, &position, &args.memory)?,
        None => Book::built_in().entries(&position),
    };
    let mut out = io::stdout();
    if entries.is_empty() {
        return Ok(writeln!(out, "out of book")?);
    }
    let line = Record::from(&game);
    let total: f64 = entries.iter().map(|entry| entry.count as f64).sum();
    writeln!(out, "move   reply     count   share   score  depth")?;
    for Entry { mv, reply, score, depth, count, .. } in entries {
        let reply = reply.map_or("none".to_owned(), |reply| reply.to_string());
        let share = 100.0 * count as f64 / total.max(1.0);
        let names = Catalogue::built_in().names_of_move(&line, mv);
        let names: String = names.iter().map(|name| format!("  {name}")).collect();
        writeln!(out, "{mv:6} {reply:6} {count:8} {share:6.1}% {score:7} {depth:6}{names}")?;
    }
    Ok(())
}

/// A plain file is searched on disk. A pipe or a compressed file has to be read whole.
fn look_up(path: &Path, position: &Position, memory: &MemoryArg) -> Result<Vec<Entry>, Failure> {
    let mut loader = memory.loader(path);
    let entries = if path.is_file() && !input::is_stdin(path) && !input::has_packed_extension(path)
    {
        let file = File::open(path).map_err(|why| Failure::file(path, why))?;
        loader.open(file).and_then(|mut book| book.entries(position))
    } else {
        loader.load(input::open(path)?).map(|book| book.entries(position))
    };
    entries.map_err(|why| Failure::file(path, localized(&why)))
}

impl MemoryArg {
    fn limit(&self) -> MemoryLimit {
        MemoryLimit::megabytes(self.memory)
    }

    /// A loader that warns of each bad part of the book at `path`.
    fn loader(&self, path: &Path) -> Loader<impl FnMut(BookError)> {
        let warn =
            |why| report::warning(format_args!("{}: {}", input::name(path), localized(&why)));
        let loader = Loader::new().with_format_hint(Format::from_path(path));
        loader.with_memory_limit(self.limit()).skipping(warn)
    }
}

impl OutputArgs {
    fn open(&self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Output, Failure> {
        let path = self.output.as_deref().filter(|path| !input::is_stdin(path));
        let format = match (self.to, path.and_then(Format::from_path)) {
            (Some(format), _) => format,
            (_, Some(Format::Ybb)) => WrittenFormat::Ybb,
            (_, Some(Format::Apery | Format::Sbk)) => {
                return Err(Failure::usage("only .db and .ybb books can be written"));
            }
            _ => WrittenFormat::Db,
        };
        match path {
            Some(path) => Protected::new(inputs).check(path)?,
            None if format == WrittenFormat::Ybb && io::stdout().is_terminal() => {
                return Err(Failure::usage("ybb is binary: name a file with -o, or use a pipe"));
            }
            None => {}
        }
        Ok(Output { file: path.map(AtomicFile::create).transpose()?, format })
    }
}

impl Output {
    /// After a file is written, standard output gets `summary` and the number of positions.
    fn write(mut self, book: &Book, summary: &str) -> Result<(), Failure> {
        let mut stdout = BufWriter::new(io::stdout());
        let out: &mut dyn Write = match &mut self.file {
            Some(file) => file,
            None => &mut stdout,
        };
        match self.format {
            WrittenFormat::Db => write!(out, "{book}")?,
            WrittenFormat::Ybb => {
                book.write_ybb(out)?.iter().map(localized).for_each(report::warning)
            }
        }
        if let Some(file) = self.file {
            file.commit()?;
            writeln!(stdout, "{summary}{} positions", book.len())?;
        }
        Ok(stdout.flush()?)
    }
}

fn standard_position(position: &AnyPosition) -> Result<Position, String> {
    match position {
        AnyPosition::Standard(position) => Ok(position.clone()),
        other => Err(format!("a book holds standard shogi only, not {}", other.variant_name())),
    }
}
