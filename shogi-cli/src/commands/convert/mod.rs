//! `shogi convert`.

mod encode;
mod folder;
mod mix;
mod names;
mod sink;
mod sorter;
pub mod stream;

use std::path::PathBuf;

use shogi_notation::{Format, Record, opening, training};

pub use self::encode::Encoder;
use self::mix::MixArgs;
pub use self::sink::Sink;
use crate::batch::{Batch, BatchArg, InputGame};
use crate::failure::Failure;
use crate::file_format::{FileFormat, file_formats};

/// Convert game records and training data from any format to another
#[derive(clap::Args)]
pub struct Args {
    /// Files and folders of game records or training data, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The format to write. csa is CSA V3.0, and csa22 is V2.2 for older programs
    #[arg(long, value_name = "FORMAT", value_parser = file_formats(), ignore_case = true)]
    to: FileFormat,
    /// A file or a folder to write to [default: standard output]
    #[arg(long, short, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Give each game that lacks an Opening header (戦型) the name of its opening
    #[arg(long)]
    name_openings: bool,
    /// Make training samples only of the moves that an engine searched and scored
    #[arg(long)]
    searched_only: bool,
    #[command(flatten)]
    batch: BatchArg,
    #[command(flatten)]
    mix: MixArgs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let has_samples =
        matches!(args.to, FileFormat::Training(format) if format != training::Format::Pack);
    if args.searched_only && !has_samples {
        return Err(Failure::usage("--searched-only needs --to psv, hcpe or hcpe3"));
    }
    let batch = Batch::new(&args.files, &args.batch)?;
    let encoder = Encoder { is_searched_only: args.searched_only, ..Encoder::new(args.to) };
    let mut sink = Sink::new(args.output.as_deref(), &encoder, &batch)?;
    sink.mix(&args.mix)?;
    let amend = |record: &mut Record| {
        if args.name_openings {
            name_opening(record, args.to);
        }
    };
    let encode = |game| match game {
        InputGame::Record(mut record) => {
            amend(&mut record);
            encoder.encode(&record)
        }
        InputGame::Training(game) => encoder.encode_scored(&game, amend),
    };
    let tally =
        batch.run_mixed(sink.progress(), encode, |game, journal| sink.add(game, journal))?;
    sink.finish(&tally)?;
    tally.status()
}

fn name_opening(record: &mut Record, format: FileFormat) {
    let is_western =
        matches!(format, FileFormat::Record(Format::Psn | Format::Pgn | Format::Forum));
    if record.header("Opening").is_none()
        && let Some(name) = opening::classify(record).header()
    {
        record.set_header("Opening", if is_western { name.english() } else { name.japanese() });
    }
}
