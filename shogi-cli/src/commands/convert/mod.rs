//! `shogi convert`.

mod folder;
mod names;
pub mod stream;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use shogi_notation::{Format, Record, Written};

use self::folder::Folder;
use self::stream::Stream;
use crate::arguments;
use crate::batch::{Batch, BatchArg, Journal, Progress, Tally};
use crate::failure::Failure;
use crate::input;
use crate::output::{self, Protected};

/// Convert game records from any format to another
#[derive(clap::Args)]
pub struct Args {
    /// Files and folders of game records, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The format to write
    #[arg(long, value_name = "FORMAT", value_parser = arguments::formats(), ignore_case = true)]
    to: Format,
    /// A file or a folder to write to [default: standard output]
    #[arg(long, short, value_name = "PATH")]
    output: Option<PathBuf>,
    #[command(flatten)]
    batch: BatchArg,
}

/// A game in the target format, and where it came from.
struct Converted {
    written: Written,
    /// The index of its file in the batch.
    file: usize,
    /// Its number in that file, from 1.
    game: u64,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let batch = Batch::new(&args.files, &args.batch)?;
    let output = args.output.as_deref().filter(|path| !input::is_stdin(path));
    let is_on_screen = output.is_none() && io::stdout().is_terminal();
    let progress = if is_on_screen { Progress::Hidden } else { Progress::Shown };
    let protected = match output {
        Some(_) => Protected::new(batch.files().iter().map(|file| file.path())),
        None => Protected::default(),
    };
    let mut target = Target::new(output, args.to, &batch, &protected)?;

    let write = |record: Record| record.write(args.to).map_err(|why| why.to_string());
    let take = |written: Written, journal: &mut Journal<'_>| {
        written.losses().iter().for_each(|loss| journal.loss(loss));
        let converted = Converted { written, file: journal.file(), game: journal.game() };
        target.add(converted, journal.tally())
    };
    let tally = batch.run(progress, write, take)?;
    target.finish(&tally)?;
    tally.status()
}

/// Where the games go.
struct Target<'a> {
    path: Option<&'a Path>,
    format: Format,
    batch: &'a Batch,
    protected: &'a Protected,
    state: State<'a>,
}

enum State<'a> {
    Empty,
    /// The first game in a single-game format. It is held back because a second needs a folder.
    FirstGame(Converted),
    Stream(Stream),
    Folder(Folder<'a>),
}

impl<'a> Target<'a> {
    fn new(
        path: Option<&'a Path>,
        format: Format,
        batch: &'a Batch,
        protected: &'a Protected,
    ) -> Result<Target<'a>, Failure> {
        let state = match path {
            Some(path) if output::is_folder(path) => {
                State::Folder(Folder::new(path, format, batch.files(), protected)?)
            }
            Some(path) => protected.check(path).map(|()| State::Empty)?,
            None => State::Empty,
        };
        Ok(Target { path, format, batch, protected, state })
    }

    fn add(&mut self, converted: Converted, tally: &Tally) -> Result<(), Failure> {
        match &mut self.state {
            State::Stream(stream) => return stream.append(&converted.written),
            State::Folder(folder) => return folder.add(converted, tally),
            State::Empty | State::FirstGame(_) => {}
        }
        self.state = match std::mem::replace(&mut self.state, State::Empty) {
            State::FirstGame(first) => {
                let mut folder = self.new_folder()?;
                folder.add(first, tally)?;
                folder.add(converted, tally)?;
                State::Folder(folder)
            }
            _ if self.format.holds_many_games() => {
                State::Stream(Stream::starting_with(&converted.written, self.path, self.format)?)
            }
            _ => State::FirstGame(converted),
        };
        Ok(())
    }

    /// Takes `-o` as a new folder, once a single-game format has been given a second game.
    fn new_folder(&self) -> Result<Folder<'a>, Failure> {
        match self.path.filter(|path| output::can_be_new_folder(path)) {
            Some(path) => Folder::new(path, self.format, self.batch.files(), self.protected),
            None => Err(Failure::usage(format_args!(
                "there are several games, but a {} file holds only one: name a folder with -o",
                self.format
            ))),
        }
    }

    fn finish(self, tally: &Tally) -> Result<(), Failure> {
        let stream = match self.state {
            State::Empty => return Ok(()),
            State::Folder(folder) => return folder.finish(tally),
            State::FirstGame(only) => Stream::starting_with(&only.written, self.path, self.format)?,
            State::Stream(stream) => stream,
        };
        if tally.errors == 0 { stream.finish() } else { stream.finish_incomplete() }
    }
}
