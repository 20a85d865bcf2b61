//! Work on every game of many files: in parallel, in bounded memory, and reported in input order.

mod journal;
mod ordered;
mod tasks;

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;

use shogi_core::Rules;
use shogi_notation::training::{self, ScoredGame};
use shogi_notation::{ReadError, Record};

pub use self::journal::{Journal, Tally};
use self::tasks::{TASK_GAMES, Task};
use crate::arguments::{Reading, ReadingArg};
use crate::failure::Failure;
pub use crate::input::InputFile;
use crate::language::localized;
use crate::{input, report};

/// More threads than this only cost memory.
const MAX_JOBS: usize = 256;

#[derive(clap::Args)]
pub struct BatchArg {
    #[command(flatten)]
    pub reading: ReadingArg,
    /// How many threads to use [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub struct Batch {
    files: Vec<InputFile>,
    /// The folders that could not be listed.
    unlisted: Vec<Failure>,
    reading: Reading,
    jobs: usize,
    /// The most games in one task.
    task_games: usize,
    /// Whether a game that is illegal in the `--variant` is tried again in the variant it shows.
    pub allows_other_variants: bool,
}

/// A game as its file has it.
#[allow(clippy::large_enum_variant, reason = "one exists at a time, as an argument")]
pub enum InputGame {
    Record(Record),
    Training(ScoredGame),
}

/// Whether long work has a progress bar.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Shown,
    Hidden,
}

/// The result of reading one game and working on it.
enum Verdict<T> {
    Done { value: T, foul: Option<String> },
    Unreadable(ReadError),
    Damaged(training::ReadError),
    Refused(String),
    Unopened(Failure),
}

impl Batch {
    pub fn new(paths: &[PathBuf], args: &BatchArg) -> Result<Batch, Failure> {
        Ok(Batch::with_task_size(paths, args.reading.reading()?, args.jobs, TASK_GAMES))
    }

    /// A batch for work that takes seconds a game, in which each game is a task of its own.
    pub fn slow(paths: &[PathBuf], reading: Reading, jobs: Option<NonZeroUsize>) -> Batch {
        Batch::with_task_size(paths, reading, jobs, 1)
    }

    fn with_task_size(
        paths: &[PathBuf],
        reading: Reading,
        jobs: Option<NonZeroUsize>,
        task_games: usize,
    ) -> Batch {
        let jobs = jobs.or_else(|| thread::available_parallelism().ok());
        let jobs = jobs.map_or(1, NonZeroUsize::get).min(MAX_JOBS);
        let (mut files, mut unlisted) = (Vec::new(), Vec::new());
        for named in paths {
            input::walk(named, &mut |found| match found {
                Ok(file) => files.push(file),
                Err(why) => unlisted.push(why),
            });
        }
        Batch { files, unlisted, reading, jobs, task_games, allows_other_variants: false }
    }

    /// The number of threads.
    pub fn jobs(&self) -> usize {
        self.jobs
    }

    pub fn files(&self) -> &[InputFile] {
        &self.files
    }

    /// Runs `work` on each game on any thread, and hands the results to `take` in input order.
    ///
    /// A game that cannot be read, or on which `work` fails, is reported and counted. A failure of
    /// `take` stops the batch.
    pub fn run<T: Send>(
        &self,
        progress: Progress,
        work: impl Fn(Record) -> Result<T, String> + Sync,
        take: impl FnMut(T, &mut Journal<'_>) -> Result<(), Failure>,
    ) -> Result<Tally, Failure> {
        let work = |game| match game {
            InputGame::Record(record) => work(record),
            InputGame::Training(game) => {
                work(game.to_record().map_err(|why| localized(&why).to_string())?)
            }
        };
        self.run_mixed(progress, work, take)
    }

    /// Like [`run`](Batch::run), but does not turn training data into records.
    pub fn run_mixed<T: Send>(
        &self,
        progress: Progress,
        work: impl Fn(InputGame) -> Result<T, String> + Sync,
        mut take: impl FnMut(T, &mut Journal<'_>) -> Result<(), Failure>,
    ) -> Result<Tally, Failure> {
        let judge = |game: InputGame| {
            let foul = match &game {
                InputGame::Record(record) => report::final_foul(record),
                InputGame::Training(game) => match training_foul(game) {
                    Ok(foul) => foul,
                    Err(impossible) => return Verdict::Refused(impossible),
                },
            };
            work(game).map_or_else(Verdict::Refused, |value| Verdict::Done { value, foul })
        };
        let run_task = |task: Task| (task.bytes, task.run(self, judge));

        let mut journal = Journal::new(&self.files, progress);
        self.unlisted.iter().for_each(|why| journal.unlisted(why));
        let abandoned = Cell::new(None);
        let tasks = tasks::cut(self, &abandoned).map(|task| (task.bytes, task));
        ordered::map(self.jobs, tasks, run_task, |(bytes, verdicts)| {
            for (origin, verdict) in verdicts {
                let file = origin.file;
                if abandoned.get() == Some(file) {
                    continue;
                }
                journal.next_game(origin);
                match verdict {
                    Verdict::Done { value, foul } => {
                        journal.done(foul);
                        take(value, &mut journal)?;
                    }
                    Verdict::Unreadable(why) => journal.unreadable(&why),
                    Verdict::Damaged(why) => journal.damaged(&why),
                    Verdict::Refused(why) => journal.refused(&why),
                    Verdict::Unopened(why) => journal.unopened(&why),
                }
                if journal.gives_up() {
                    abandoned.set(Some(file));
                }
            }
            journal.advance(bytes);
            Ok(())
        })?;
        Ok(journal.finish())
    }
}

/// A warning if the last move is a foul, and an error if no piece can make it.
fn training_foul(game: &ScoredGame) -> Result<Option<String>, String> {
    let Some(mv) = game.unplayable_ply().and_then(|ply| ply.choice.mv()) else { return Ok(None) };
    let Err(why) = game.position().validate(mv) else { return Ok(None) };
    let is_foul = why.is_foul();
    let cause = training::Cause::IllegalMove { ply: game.plies().len() + 1, mv, why };
    let message = localized(&cause).to_string();
    if is_foul { Ok(Some(message)) } else { Err(message) }
}
