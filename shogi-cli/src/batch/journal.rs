//! What a batch tells the user as it goes: errors, warnings and a progress bar.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use shogi_notation::{ReadError, training};

use super::tasks::Origin;
use super::{InputFile, Progress};
use crate::failure::Failure;
use crate::language::localized;
use crate::{input, report};

/// Work that ends sooner shows no progress bar.
const QUIET_TIME: Duration = Duration::from_millis(500);
/// After this many unreadable games in a row, a file is assumed to hold no more records.
const MAX_UNREADABLE_GAMES: u64 = 100_000;
/// The same for the members of an archive, each of which can be slow to refuse.
const MAX_UNREADABLE_MEMBERS: u64 = 1000;

/// A kind of message. Each kind has its own quota, so that many of one kind do not hide the rest.
#[derive(Clone, Copy)]
enum Kind {
    Error,
    Foul,
    Loss,
}

/// For each [`Kind`], how many messages are shown for one file, and the name of the kind.
const QUOTAS: [(u64, &str); 3] =
    [(1000, "errors"), (1000, "final fouls"), (50, "losses in conversion")];

#[derive(Default)]
pub struct Tally {
    /// The games that were read.
    pub games: u64,
    pub errors: u64,
    /// The indices of the files in which a game failed.
    pub failed_files: BTreeSet<usize>,
}

impl Tally {
    pub fn status(&self) -> Result<(), Failure> {
        if self.errors == 0 { Ok(()) } else { Err(Failure::Reported) }
    }
}

pub struct Journal<'a> {
    files: &'a [InputFile],
    origin: Origin,
    /// The number of the current game in its file, from 1.
    game: u64,
    /// Its number in its member of an archive, from 1. In any other file it equals `game`.
    game_in_member: u64,
    /// How many games in a row, up to the current one, could not be read.
    unreadable_run: u64,
    /// How many members of an archive have begun since the last game that was read.
    members_in_run: u64,
    /// The number of messages of each [`Kind`] in the current file.
    counts: [u64; QUOTAS.len()],
    tally: Tally,
    /// `None` if no progress is to be shown.
    started: Option<Instant>,
    bytes: u64,
    bar: Option<ProgressBar>,
}

impl<'a> Journal<'a> {
    pub(super) fn new(files: &'a [InputFile], progress: Progress) -> Journal<'a> {
        Journal {
            files,
            origin: Origin::default(),
            game: 0,
            game_in_member: 0,
            unreadable_run: 0,
            members_in_run: 0,
            counts: Default::default(),
            tally: Tally::default(),
            started: (progress == Progress::Shown && io::stderr().is_terminal()).then(Instant::now),
            bytes: 0,
            bar: None,
        }
    }

    /// The index of the current game's file in the batch.
    pub fn file(&self) -> usize {
        self.origin.file
    }

    /// The number of the current game in its file, from 1. It counts through a whole archive.
    pub fn game(&self) -> u64 {
        self.game
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// Warns of something in the current game that the output format cannot hold.
    pub fn loss(&mut self, what: impl Display) {
        if self.admit(Kind::Loss) {
            self.say(|| report::warning(format_args!("{}: {what}", self.place())));
        }
    }

    /// Hides the progress bar while `print` runs.
    pub fn say<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub(super) fn next_game(&mut self, origin: Origin) {
        if origin.file != self.origin.file {
            self.close_file();
            (self.game, self.game_in_member) = (0, 0);
            (self.unreadable_run, self.members_in_run) = (0, 0);
        } else if origin.member != self.origin.member {
            self.game_in_member = 0;
            self.members_in_run += 1;
        }
        self.origin = origin;
        self.game += 1;
        self.game_in_member += 1;
    }

    pub(super) fn done(&mut self, foul: Option<String>) {
        self.tally.games += 1;
        (self.unreadable_run, self.members_in_run) = (0, 0);
        if let Some(foul) = foul
            && self.admit(Kind::Foul)
        {
            self.say(|| report::warning(format_args!("{}: {foul}", self.place())));
        }
    }

    pub(super) fn unreadable(&mut self, why: &ReadError) {
        self.unreadable_run += 1;
        if self.admit_error() {
            self.say(|| report::unreadable(&self.path(), why));
        }
    }

    pub(super) fn damaged(&mut self, why: &training::ReadError) {
        self.unreadable_run += 1;
        if self.admit_error() {
            self.say(|| report::error(format_args!("{}: {}", self.place(), localized(why))));
        }
    }

    /// Whether the rest of the current file should be skipped. If so, it tells the user.
    pub(super) fn gives_up(&self) -> bool {
        let gives_up = self.unreadable_run == MAX_UNREADABLE_GAMES
            || self.members_in_run == MAX_UNREADABLE_MEMBERS;
        if gives_up {
            let why = format!("gave up after {} unreadable games in a row", self.unreadable_run);
            self.say(|| report::error(format_args!("{}: {why}", self.place())));
        }
        gives_up
    }

    pub(super) fn refused(&mut self, why: &str) {
        (self.unreadable_run, self.members_in_run) = (0, 0);
        if self.admit_error() {
            self.say(|| report::error(format_args!("{}: {why}", self.place())));
        }
    }

    /// The current file, or a member of it, cannot be opened.
    pub(super) fn unopened(&mut self, why: &Failure) {
        if self.admit_error() {
            self.say(|| report::error(why));
        }
    }

    pub(super) fn unlisted(&mut self, why: &Failure) {
        self.tally.errors += 1;
        self.say(|| report::error(why));
    }

    pub(super) fn advance(&mut self, bytes: u64) {
        self.bytes += bytes;
        if self.bar.is_none() && self.started.is_some_and(|it| it.elapsed() > QUIET_TIME) {
            self.bar = Some(progress_bar(self.files.iter().map(text_size).sum()));
        }
        if let Some(bar) = &self.bar {
            bar.set_message(self.tally.games.to_string());
            bar.set_position(self.bytes);
        }
    }

    pub(super) fn finish(mut self) -> Tally {
        self.close_file();
        self.tally
    }

    fn admit_error(&mut self) -> bool {
        self.tally.errors += 1;
        self.tally.failed_files.insert(self.file());
        self.admit(Kind::Error)
    }

    fn admit(&mut self, kind: Kind) -> bool {
        self.counts[kind as usize] += 1;
        self.counts[kind as usize] <= QUOTAS[kind as usize].0
    }

    fn close_file(&mut self) {
        for (count, (quota, what)) in std::mem::take(&mut self.counts).into_iter().zip(QUOTAS) {
            if let Some(more @ 1..) = count.checked_sub(quota) {
                let name = input::name(&self.files[self.file()].path());
                self.say(|| report::warning(format_args!("{name}: {more} more {what} not shown")));
            }
        }
    }

    fn path(&self) -> PathBuf {
        let mut path = self.files[self.file()].path();
        path.extend(self.origin.member.as_deref());
        path
    }

    /// The current game as messages name it: `a.csa, game 2`.
    pub fn place(&self) -> String {
        match (input::name(&self.path()), self.game_in_member) {
            (name, 1) => name,
            (name, game) => format!("{name}, game {game}"),
        }
    }
}

/// Unknown for a pipe, a compressed file or an archive.
fn text_size(file: &InputFile) -> Option<u64> {
    let path =
        Some(file.path()).filter(|it| !input::is_stdin(it) && !input::has_packed_extension(it))?;
    path.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len())
}

fn progress_bar(total_bytes: Option<u64>) -> ProgressBar {
    let (bar, template) = match total_bytes {
        Some(total) => (ProgressBar::new(total), "{wide_bar} {percent:>3}%  {msg} games"),
        None => (ProgressBar::no_length(), "{spinner} {msg} games"),
    };
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
