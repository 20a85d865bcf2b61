//! Work on every game of many files: in parallel, in bounded memory, and reported in input order.

mod journal;
mod ordered;
mod tasks;

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;

use shogi_notation::{ReadError, Record};

pub use self::journal::{Journal, Tally};
use self::tasks::Task;
use crate::arguments::{Reading, ReadingArg};
use crate::failure::Failure;
pub use crate::input::InputFile;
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
    Refused(String),
    Unopened(Failure),
}

impl Batch {
    pub fn new(paths: &[PathBuf], args: &BatchArg) -> Result<Batch, Failure> {
        let reading = args.reading.reading()?;
        let jobs = args.jobs.or_else(|| thread::available_parallelism().ok());
        let jobs = jobs.map_or(1, NonZeroUsize::get).min(MAX_JOBS);
        let (mut files, mut unlisted) = (Vec::new(), Vec::new());
        for named in paths {
            input::walk(named, &mut |found| match found {
                Ok(file) => files.push(file),
                Err(why) => unlisted.push(why),
            });
        }
        Ok(Batch { files, unlisted, reading, jobs })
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
        mut take: impl FnMut(T, &mut Journal<'_>) -> Result<(), Failure>,
    ) -> Result<Tally, Failure> {
        let judge = |game: Result<Record, ReadError>| match game {
            Ok(record) => {
                let foul = report::final_foul(&record);
                work(record).map_or_else(Verdict::Refused, |value| Verdict::Done { value, foul })
            }
            Err(why) => Verdict::Unreadable(why),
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
