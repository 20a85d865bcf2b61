//! `shogi find`.

mod conditions;
mod explorer;

use std::collections::HashSet;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use shogi_core::{Color, Rules};
use shogi_notation::collection::{Explorer, Filter, Fingerprint, GameResult, Match};
use shogi_notation::opening::Catalogue;
use shogi_notation::{Format, Record, training};

use self::conditions::Conditions;
use super::convert::{Encoder, Sink};
use super::openings::{NamesArg, position_record};
use crate::batch::{Batch, BatchArg, Journal, Progress, Tally};
use crate::failure::Failure;
use crate::family;
use crate::file_format::{FileFormat, file_formats};

/// Search game records by position, opening, player and more
#[derive(clap::Args)]
pub struct Args {
    /// Files and folders of game records, or `-` for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Keep only the first of the games that have the same start and moves
    #[arg(long)]
    unique: bool,
    /// The format in which to write the games [default: by the extension of -o, or else psn, or
    /// pgn if --variant is of the chess family]
    #[arg(long, value_name = "FORMAT", value_parser = file_formats(), ignore_case = true)]
    to: Option<FileFormat>,
    /// A file or a folder to write the games to [default: standard output]
    #[arg(long, short, value_name = "PATH", group = "report")]
    output: Option<PathBuf>,
    /// Print only the number of games found
    #[arg(long, group = "report")]
    count: bool,
    /// Print a line about each game found
    #[arg(long, group = "report", conflicts_with = "to")]
    list: bool,
    /// Print the moves played from the position, with their results and names
    #[arg(long, group = "report", conflicts_with = "to")]
    moves: bool,
    /// With --moves, print one line of JSON for each move
    #[arg(long, requires = "moves", conflicts_with_all = ["output", "count", "list"])]
    json: bool,
    #[command(flatten)]
    names: NamesArg,
    #[command(flatten)]
    batch: BatchArg,
    #[command(flatten)]
    conditions: Conditions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let extended = args.names.extended()?;
    let catalogue = || extended.as_ref().unwrap_or_else(|| Catalogue::built_in());
    let variant = args.batch.reading.variant.given()?;
    let start = variant.clone().unwrap_or_default().start();
    let line = match &args.conditions.position {
        Some(text) => position_record(text, &start)?,
        None => Record::new(start.clone()),
    };
    let position = line.positions().last().unwrap_or_else(|| start.clone());

    let mut filter = variant.iter().cloned().fold(Filter::new(), Filter::variant);
    if args.moves || args.conditions.position.is_some() {
        filter = filter.position(position.clone());
    }
    let with_black = |color| args.conditions.add_to(filter.clone(), &start, color, catalogue);
    let filters = [with_black(Color::Black)?, with_black(Color::White)?];
    let mut batch = Batch::new(&args.paths, &args.batch)?;
    batch.allows_other_variants = variant.is_some();
    let search = Search { batch: &batch, filters, is_unique: args.unique };

    let mut out = BufWriter::new(io::stdout());
    let tally = if args.count {
        let mut games = 0_u64;
        let count = |(), _: &mut Journal<'_>| {
            games += 1;
            Ok(())
        };
        let tally = search.run(Progress::Shown, |_, _| Ok(()), count)?;
        writeln!(out, "{games} games")?;
        tally
    } else if args.list {
        let progress = if io::stdout().is_terminal() { Progress::Hidden } else { Progress::Shown };
        let print =
            |text, journal: &mut Journal<'_>| Ok(writeln!(out, "{}\t{text}", journal.place())?);
        search.run(progress, |record, found| Ok(summary(record, found)), print)?
    } else if args.moves {
        let mut explorer = Explorer::new();
        let add = |continuation, _: &mut Journal<'_>| {
            explorer.add(continuation);
            Ok(())
        };
        let tally = search.run(Progress::Shown, |_, found| Ok(found.continuation()), add)?;
        let rows = explorer::rows(&explorer, &line, &position, catalogue());
        if args.json {
            explorer::print_json(&mut out, &rows)?;
        } else {
            explorer::print_table(&mut out, &rows)?;
            writeln!(out, "{} games", explorer.total().games)?;
        }
        tally
    } else {
        let implied = args.output.as_deref().and_then(format_of);
        let encoder =
            Encoder::new(args.to.or(implied).unwrap_or(family::default_format(&start).into()));
        let mut sink = Sink::new(args.output.as_deref(), &encoder, &batch)?;
        let encode = |record: &Record, _: Match<'_>| encoder.encode(record);
        let tally = search.run(sink.progress(), encode, |game, journal| sink.add(game, journal))?;
        sink.finish(&tally)?;
        tally
    };
    out.flush()?;
    tally.status()
}

struct Search<'a> {
    batch: &'a Batch,
    /// For the shogi family and for the chess family, where Black is the other player.
    filters: [Filter<'a>; 2],
    is_unique: bool,
}

impl Search<'_> {
    /// Like [`Batch::run`], but only for the games that are found.
    fn run<T: Send>(
        &self,
        progress: Progress,
        work: impl Fn(&Record, Match<'_>) -> Result<T, String> + Sync,
        mut take: impl FnMut(T, &mut Journal<'_>) -> Result<(), Failure>,
    ) -> Result<Tally, Failure> {
        let search = |record: Record| {
            let filter = &self.filters[usize::from(record.start().is_chess_family())];
            let Some(found) = filter.find(&record) else { return Ok(None) };
            Ok(Some((self.is_unique.then(|| Fingerprint::of(&record)), work(&record, found)?)))
        };
        let mut seen = HashSet::new();
        self.batch.run(progress, search, |found, journal| match found {
            Some((fingerprint, value)) if fingerprint.is_none_or(|it| seen.insert(it)) => {
                take(value, journal)
            }
            _ => Ok(()),
        })
    }
}

fn format_of(path: &Path) -> Option<FileFormat> {
    let extension = path.extension()?.to_str()?;
    let training = extension.parse::<training::Format>().ok().map(FileFormat::Training);
    training.or_else(|| Format::from_extension(extension).map(FileFormat::Record))
}

/// The columns of `--list` after the first, separated by tabs.
fn summary(record: &Record, found: Match<'_>) -> String {
    let [black, white] =
        Color::ALL.map(|color| record.player(color).unwrap_or("?").replace(char::is_control, " "));
    let date = record.date().map_or("?".to_owned(), |date| date.to_string());
    let (result, plies) = (GameResult::of(record), record.moves().count());
    format!("{date}\t{black}\t{white}\t{result}\t{plies}\t{}", found.ply())
}
