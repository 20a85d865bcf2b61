//! Splitting the input into tasks of about equal size.

use std::cell::Cell;
use std::iter;
use std::path::Path;
use std::sync::Arc;

use shogi_notation::{ReadError, Record, Unparsed};

use super::{Batch, Verdict};
use crate::failure::Failure;
use crate::input::{self, Member};

/// A task takes parts until it has this many bytes.
const TASK_BYTES: u64 = 64 << 10;
/// The most games in a part of a large file, and the most parts in a task. Short games grow the
/// most when written.
const TASK_GAMES: usize = 128;

/// Where some games come from.
#[derive(Clone, Default)]
pub struct Origin {
    /// The index of the file in the batch.
    pub file: usize,
    /// If that file is an archive, the path of the member in it.
    pub member: Option<Arc<Path>>,
}

pub struct Task {
    pub bytes: u64,
    parts: Vec<(Origin, Part)>,
}

enum Part {
    SmallFile(Member),
    /// Consecutive games of a large file.
    Games(Vec<Result<Unparsed, ReadError>>),
    Unopened(Failure),
}

/// The tasks of `batch`, in order. A file is read no further once `abandoned` holds its index.
pub fn cut(batch: &Batch, abandoned: &Cell<Option<usize>>) -> impl Iterator<Item = Task> {
    let cut_file = move |file: usize| {
        let members = input::members(&batch.files[file].path());
        let parts = members.flat_map(move |member| cut_member(batch, file, member));
        parts.take_while(move |_| abandoned.get() != Some(file))
    };
    let mut parts = (0..batch.files.len()).flat_map(cut_file).fuse();
    iter::from_fn(move || {
        let mut task = Task { bytes: 0, parts: Vec::new() };
        while task.bytes < TASK_BYTES
            && task.parts.len() < TASK_GAMES
            && let Some((origin, bytes, part)) = parts.next()
        {
            let is_full = matches!(part, Part::Games(_));
            task.bytes += bytes;
            task.parts.push((origin, part));
            if is_full {
                break;
            }
        }
        (!task.parts.is_empty()).then_some(task)
    })
}

/// The parts of one member of `file`, each with its size in bytes.
fn cut_member(
    batch: &Batch,
    file: usize,
    member: Result<Member, Failure>,
) -> Box<dyn Iterator<Item = (Origin, u64, Part)>> {
    let inner = member.as_ref().ok().and_then(|member| member.inner.as_deref());
    let origin = Origin { file, member: inner.map(Arc::from) };
    let member = match member {
        Ok(member) => member,
        Err(why) => return Box::new(iter::once((origin, 0, Part::Unopened(why)))),
    };
    if let Some(bytes) = member.small_size() {
        return Box::new(iter::once((origin, bytes, Part::SmallFile(member))));
    }
    let mut texts = batch.reading.read(member).unparsed().fuse();
    Box::new(iter::from_fn(move || {
        let (mut games, mut bytes) = (Vec::new(), 0);
        while bytes < TASK_BYTES
            && games.len() < TASK_GAMES
            && let Some(game) = texts.next()
        {
            bytes += game.as_ref().map_or(0, |game| game.text().len() as u64);
            games.push(game);
        }
        (!games.is_empty()).then(|| (origin.clone(), bytes, Part::Games(games)))
    }))
}

impl Task {
    /// Reads the games, and gives `judge` each one.
    pub(super) fn run<T>(
        self,
        batch: &Batch,
        judge: impl Fn(Result<Record, ReadError>) -> Verdict<T>,
    ) -> Vec<(Origin, Verdict<T>)> {
        let mut verdicts = Vec::new();
        for (origin, part) in self.parts {
            let mut add = |verdict| verdicts.push((origin.clone(), verdict));
            match part {
                Part::SmallFile(member) => batch.reading.read(member).map(&judge).for_each(add),
                Part::Games(games) => {
                    games.into_iter().for_each(|game| add(judge(game.and_then(|it| it.parse()))));
                }
                Part::Unopened(why) => add(Verdict::Unopened(why)),
            }
        }
        verdicts
    }
}
