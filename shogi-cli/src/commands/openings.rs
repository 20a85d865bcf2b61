//! `shogi openings`.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use serde_json::{Value, json};
use shogi_core::Color;
use shogi_notation::Record;
use shogi_notation::opening::{Appearance, Catalogue, Classification, Kind, Name};
use shogi_variants::AnyPosition;

use crate::batch::{Batch, BatchArg, Progress};
use crate::failure::Failure;
use crate::language::localized;
use crate::{input, position_text};

/// Name each side's castles and openings
#[derive(clap::Args)]
pub struct Args {
    /// Files and folders of game records, or `-` for standard input
    #[arg(required_unless_present_any = ["position", "list"], value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A position to name instead: an SFEN, or `[position] startpos|sfen SFEN [moves M...]`
    #[arg(long, value_name = "POS", conflicts_with = "files")]
    position: Option<String>,
    /// List all the known names instead
    #[arg(long, conflicts_with_all = ["files", "position"])]
    list: bool,
    /// Print one line of JSON for each game, or for each name of the list
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    names: NamesArg,
    #[command(flatten)]
    batch: BatchArg,
}

#[derive(clap::Args)]
pub struct NamesArg {
    /// A TOML file with castles and openings to add to the built-in ones
    #[arg(long = "names", value_name = "FILE")]
    name_files: Vec<PathBuf>,
}

impl NamesArg {
    /// The built-in catalogue with the user's files added, or `None` if there are no files.
    pub fn extended(&self) -> Result<Option<Catalogue>, Failure> {
        self.name_files.iter().try_fold(None, |so_far: Option<Catalogue>, path| {
            let base = so_far.as_ref().unwrap_or_else(|| Catalogue::built_in());
            let extended = base.extended(&input::read_text(path)?);
            extended.map(Some).map_err(|why| Failure::file(path, localized(&why)))
        })
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let extended = args.names.extended()?;
    let catalogue = extended.as_ref().unwrap_or_else(|| Catalogue::built_in());
    let describe = |record: &Record| {
        let names = catalogue.classify(record);
        if args.json { format!("{}\n", game_json(&names)) } else { game_text(&names) }
    };
    let mut out = BufWriter::new(io::stdout());
    let mut status = Ok(());
    if args.list {
        for name in catalogue.names() {
            let line = if args.json { name_json(name).to_string() } else { name_text(name) };
            writeln!(out, "{line}")?;
        }
    } else if let Some(text) = &args.position {
        let start = args.batch.reading.variant.start()?;
        write!(out, "{}", describe(&position_record(text, &start)?))?;
    } else {
        let progress = if io::stdout().is_terminal() { Progress::Hidden } else { Progress::Shown };
        let batch = Batch::new(&args.files, &args.batch)?;
        let work = |record: Record| Ok(describe(&record));
        let tally = batch.run(progress, work, |description, journal| {
            if !args.json {
                writeln!(out, "{}", journal.place())?;
            }
            Ok(write!(out, "{description}")?)
        })?;
        status = tally.status();
    }
    out.flush()?;
    status
}

/// The line of a `--position` as a record. Its moves may go on past a repetition.
pub fn position_record(text: &str, like: &AnyPosition) -> Result<Record, Failure> {
    let (mut record, moves) = position_text::replay(text, like, |line, like| {
        line.to_position(like)?;
        Ok((Record::new(line.start(like)?), line.moves().to_vec()))
    })?;
    let mut editor = record.edit();
    moves.into_iter().try_for_each(|mv| editor.play(mv).map(drop)).map_err(Failure::input)?;
    Ok(record)
}

fn game_text(names: &Classification<'_>) -> String {
    let mut text = String::new();
    for color in Color::ALL {
        for Appearance { name, ply, .. } in [names.openings(color), names.castles(color)].concat() {
            text += &format!("  {}  {:7}  ply {ply:<3} {name}\n", localized(&color), kind(name));
        }
    }
    if text.is_empty() { "  no known castle or opening\n".to_owned() } else { text }
}

fn game_json(names: &Classification<'_>) -> Value {
    let item = |it: Appearance<'_>| {
        let mut item = name_json(it.name);
        item["ply"] = it.ply.into();
        item
    };
    let list = |list: Vec<Appearance<'_>>| list.into_iter().map(item).collect::<Value>();
    let [black, white] = Color::ALL.map(|color| {
        json!({ "castles": list(names.castles(color)), "openings": list(names.openings(color)) })
    });
    json!({ "black": black, "white": white })
}

fn name_text(name: Name<'_>) -> String {
    match name.ancestors().last() {
        Some(parent) => format!("{:7}  {name}  (a kind of {})", kind(name), parent.english()),
        None => format!("{:7}  {name}", kind(name)),
    }
}

pub fn name_json(name: Name<'_>) -> Value {
    json!({
        "japanese": name.japanese(),
        "english": name.english(),
        "kind": kind(name),
        "implies": name.ancestors().map(Name::japanese).collect::<Value>(),
    })
}

fn kind(name: Name<'_>) -> &'static str {
    if name.kind() == Kind::Castle { "castle" } else { "opening" }
}
