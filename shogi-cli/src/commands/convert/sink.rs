//! Sends encoded games to standard output, a file or a folder. `shogi find` uses it too.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::path::Path;

use shogi_notation::training::Loss;

use super::encode::{Content, Encoded, Encoder};
use super::folder::Folder;
use super::mix::{MixArgs, Mixer};
use super::stream::Stream;
use crate::batch::{Batch, Journal, Progress, Tally};
use crate::failure::Failure;
use crate::file_format::FileFormat;
use crate::language::localized;
use crate::output::{self, Protected};
use crate::{input, report};

pub struct Sink<'a> {
    path: Option<&'a Path>,
    format: FileFormat,
    batch: &'a Batch,
    state: State,
    /// How many games had each loss. Nearly all games share these, so each is reported once.
    losses: BTreeMap<Loss, u64>,
}

enum State {
    Empty,
    /// The first game in a single-game format. It is held back because a second needs a folder.
    FirstGame(Converted),
    Stream(Stream),
    Folder(Box<Folder>),
    Mixing(Box<Mixer>),
}

/// A game in the output format, and where it came from.
pub(super) struct Converted {
    pub content: Content,
    /// The index of its file in the batch.
    pub file: usize,
    /// Its number in that file, from 1.
    pub game: u64,
}

impl<'a> Sink<'a> {
    /// No `path`, or `-`, means standard output.
    pub fn new(
        path: Option<&'a Path>,
        encoder: &Encoder,
        batch: &'a Batch,
    ) -> Result<Sink<'a>, Failure> {
        let (path, format) = (path.filter(|path| !input::is_stdin(path)), encoder.format);
        let mut sink = Sink { path, format, batch, state: State::Empty, losses: BTreeMap::new() };
        match path {
            Some(path) if output::is_folder(path) => sink.state = State::Folder(sink.folder(path)?),
            Some(path) => sink.protected().check(path)?,
            None if matches!(format, FileFormat::Training(_)) && io::stdout().is_terminal() => {
                let why = format_args!("{format} is binary: name a file with -o, or use a pipe");
                return Err(Failure::usage(why));
            }
            None => {}
        }
        Ok(sink)
    }

    /// Passes the samples through `--unique` and `--shuffle`, if either was given.
    pub(super) fn mix(&mut self, args: &MixArgs) -> Result<(), Failure> {
        let Some(mixer) = Mixer::new(args, self.format, self.path)? else { return Ok(()) };
        if matches!(self.state, State::Folder(_)) {
            return Err(Failure::usage("--unique and --shuffle write one file, not a folder"));
        }
        self.state = State::Mixing(Box::new(mixer));
        Ok(())
    }

    /// A progress bar is shown unless the games go to the same screen.
    pub fn progress(&self) -> Progress {
        let is_on_screen = self.path.is_none() && io::stdout().is_terminal();
        if is_on_screen { Progress::Hidden } else { Progress::Shown }
    }

    /// Adds the journal's current game.
    pub fn add(&mut self, encoded: Encoded, journal: &mut Journal<'_>) -> Result<(), Failure> {
        let Encoded { content, losses } = encoded;
        losses.into_iter().for_each(|loss| *self.losses.entry(loss).or_default() += 1);
        if let Content::Record(written) = &content {
            written.losses().iter().for_each(|loss| journal.loss(localized(loss)));
        }
        let converted = Converted { content, file: journal.file(), game: journal.game() };
        match (&mut self.state, &converted.content) {
            (State::Stream(stream), content) => return stream.append(content),
            (State::Folder(folder), _) => return folder.add(converted, journal.tally()),
            (State::Mixing(mixer), Content::Training(samples)) => return mixer.add(samples),
            _ => {}
        }
        self.state = match std::mem::replace(&mut self.state, State::Empty) {
            State::FirstGame(first) => {
                let mut folder = self.new_folder()?;
                folder.add(first, journal.tally())?;
                folder.add(converted, journal.tally())?;
                State::Folder(folder)
            }
            _ if self.format.holds_many_games() => {
                State::Stream(Stream::with_content(&converted.content, self.path, self.format)?)
            }
            _ => State::FirstGame(converted),
        };
        Ok(())
    }

    /// With no games and no errors, a file that can hold many games is left empty.
    pub fn finish(self, tally: &Tally) -> Result<(), Failure> {
        for (loss, &games) in &self.losses {
            match games {
                1 => report::warning(localized(loss)),
                _ => report::warning(format_args!("{} ({games} games)", localized(loss))),
            }
        }
        let stream = match self.state {
            State::Folder(folder) => return folder.finish(tally),
            State::Empty | State::Mixing(_) if tally.games == 0 && tally.errors > 0 => {
                return Ok(());
            }
            State::Empty if !self.format.holds_many_games() => return Ok(()),
            State::Empty => Stream::create(self.path, self.format)?,
            State::FirstGame(only) => Stream::with_content(&only.content, self.path, self.format)?,
            State::Stream(stream) => stream,
            State::Mixing(mixer) => {
                let mut stream = Stream::create(self.path, self.format)?;
                mixer.finish(|samples| stream.append(&Content::Training(samples)))?;
                stream
            }
        };
        if tally.errors == 0 { stream.finish() } else { stream.finish_incomplete() }
    }

    /// Takes `-o` as a new folder, once a single-game format has been given a second game.
    fn new_folder(&self) -> Result<Box<Folder>, Failure> {
        match self.path.filter(|path| output::can_be_new_folder(path)) {
            Some(path) => self.folder(path),
            None => Err(Failure::usage(format_args!(
                "there are several games, but a {} file holds only one: name a folder with -o",
                self.format
            ))),
        }
    }

    fn folder(&self, path: &Path) -> Result<Box<Folder>, Failure> {
        Folder::new(path, self.format, self.batch.files(), self.protected()).map(Box::new)
    }

    fn protected(&self) -> Protected {
        Protected::new(self.batch.files().iter().map(|file| file.path()))
    }
}
