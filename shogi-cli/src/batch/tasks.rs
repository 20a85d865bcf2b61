//! Splitting the input into tasks of about equal size.

use std::cell::Cell;
use std::iter;

use shogi_notation::{ReadError, Record, Unparsed};

use super::{Batch, Verdict};
use crate::failure::Failure;

/// A file of up to this many bytes is one task, and a larger one is cut into tasks of this size.
const TASK_BYTES: u64 = 64 << 10;
/// The most games in a task that is cut from a file. Short games grow the most when written.
const TASK_GAMES: usize = 128;

pub struct Task {
    /// The index of the file in the batch.
    pub file: usize,
    pub bytes: u64,
    share: Share,
}

enum Share {
    /// The thread that takes the task opens the file too.
    WholeFile,
    Games(Vec<Result<Unparsed, ReadError>>),
    Unopened(Failure),
}

/// The tasks of `batch`, in order. A file is read no further once `abandoned` holds its index.
pub fn cut(batch: &Batch, abandoned: &Cell<Option<usize>>) -> impl Iterator<Item = Task> {
    let wanted = move |task: &Task| abandoned.get() != Some(task.file);
    (0..batch.files.len()).flat_map(move |file| cut_file(batch, file).take_while(wanted))
}

fn cut_file(batch: &Batch, file: usize) -> Box<dyn Iterator<Item = Task> + '_> {
    let only = |bytes, share| Box::new(iter::once(Task { file, bytes, share }));
    if let Some(bytes @ ..=TASK_BYTES) = batch.files[file].bytes {
        return only(bytes, Share::WholeFile);
    }
    let mut texts = match batch.reading.open(&batch.files[file].path) {
        Ok(reader) => reader.unparsed().fuse(),
        Err(why) => return only(0, Share::Unopened(why)),
    };
    Box::new(iter::from_fn(move || {
        let (mut games, mut bytes) = (Vec::new(), 0);
        while bytes < TASK_BYTES
            && games.len() < TASK_GAMES
            && let Some(game) = texts.next()
        {
            bytes += game.as_ref().map_or(0, |game| game.text().len() as u64);
            games.push(game);
        }
        (!games.is_empty()).then_some(Task { file, bytes, share: Share::Games(games) })
    }))
}

impl Task {
    /// Reads the games, and gives `judge` each one.
    pub(super) fn run<T>(
        self,
        batch: &Batch,
        judge: impl Fn(Result<Record, ReadError>) -> Verdict<T>,
    ) -> Vec<Verdict<T>> {
        match self.share {
            Share::WholeFile => match batch.reading.open(&batch.files[self.file].path) {
                Ok(reader) => reader.map(judge).collect(),
                Err(why) => vec![Verdict::Unopened(why)],
            },
            Share::Games(games) => {
                games.into_iter().map(|game| judge(game.and_then(|text| text.parse()))).collect()
            }
            Share::Unopened(why) => vec![Verdict::Unopened(why)],
        }
    }
}
