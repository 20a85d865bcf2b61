//! Splitting the input into tasks of about equal size.

use std::cell::Cell;
use std::iter;
use std::path::Path;
use std::sync::Arc;

use shogi_notation::training::{self, ScoredGame};
use shogi_notation::{ReadError, Record, Unparsed};

use super::{Batch, InputGame, Verdict};
use crate::failure::Failure;
use crate::input::{self, Member};

/// A task takes parts until it has this many bytes.
const TASK_BYTES: u64 = 64 << 10;
/// The most games in a part of a large file, and the most parts in a task. Short games grow the
/// most when written.
pub const TASK_GAMES: usize = 128;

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
    /// Consecutive games or samples of training data, which are quick to decode.
    Training(Vec<Result<ScoredGame, training::ReadError>>),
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
            && task.parts.len() < batch.task_games
            && let Some((origin, bytes, part)) = parts.next()
        {
            let is_full = matches!(part, Part::Games(_) | Part::Training(_));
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
    let task_games = batch.task_games;
    if let Some(format) = batch.reading.training_format(&member.name) {
        let mut reader = training::Reader::new(member, format);
        return Box::new(iter::from_fn(move || {
            let (mut games, start) = (Vec::new(), reader.offset());
            while reader.offset() - start < TASK_BYTES
                && games.len() < task_games
                && let Some(game) = reader.next()
            {
                games.push(game);
            }
            let bytes = reader.offset() - start;
            (!games.is_empty()).then(|| (origin.clone(), bytes, Part::Training(games)))
        }));
    }
    if let Some(bytes) = member.small_size().filter(|_| task_games > 1) {
        return Box::new(iter::once((origin, bytes, Part::SmallFile(member))));
    }
    let mut texts = batch.reading.read(member).unparsed().fuse();
    Box::new(iter::from_fn(move || {
        let (mut games, mut bytes) = (Vec::new(), 0);
        while bytes < TASK_BYTES
            && games.len() < task_games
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
        judge: impl Fn(InputGame) -> Verdict<T>,
    ) -> Vec<(Origin, Verdict<T>)> {
        let judge_record = |game: Result<Record, ReadError>| {
            game.map_or_else(Verdict::Unreadable, |record| judge(InputGame::Record(record)))
        };
        let judge_text =
            |game: Result<Unparsed, ReadError>| judge_record(game.and_then(|it| parse(batch, &it)));
        let judge_training = |game: Result<ScoredGame, training::ReadError>| {
            game.map_or_else(Verdict::Damaged, |game| judge(InputGame::Training(game)))
        };
        let mut verdicts = Vec::new();
        for (origin, part) in self.parts {
            let mut add = |verdict| verdicts.push((origin.clone(), verdict));
            match part {
                Part::SmallFile(member) if batch.allows_other_variants => {
                    batch.reading.read(member).unparsed().map(judge_text).for_each(add);
                }
                Part::SmallFile(member) => {
                    batch.reading.read(member).map(judge_record).for_each(add)
                }
                Part::Games(games) => games.into_iter().map(judge_text).for_each(add),
                Part::Training(games) => games.into_iter().map(judge_training).for_each(add),
                Part::Unopened(why) => add(Verdict::Unopened(why)),
            }
        }
        verdicts
    }
}

/// A game that is illegal in the `--variant` may be a good game of another variant.
fn parse(batch: &Batch, game: &Unparsed) -> Result<Record, ReadError> {
    match game.parse() {
        Err(why) if batch.allows_other_variants => game.text().parse().or(Err(why)),
        parsed => parsed,
    }
}
