//! Who won a game, whatever the reason.

use std::fmt;

use shogi_core::Color;

use crate::record::Record;

/// The result of a game. It displays as in PSN: `1-0` is a win for Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// That side won.
    Win(Color),
    /// The game was drawn.
    Draw,
    /// The game is unfinished, or the record does not say how it ended.
    Unknown,
}

impl GameResult {
    /// The result that `record` states, or else the one that its last move shows, such as a mate.
    pub fn of(record: &Record) -> GameResult {
        let winner = match record.ending().filter(|ending| ending.has_result()) {
            Some(ending) => Some(ending.winner()),
            None => record.outcome().map(|outcome| outcome.winner),
        };
        winner.map_or(GameResult::Unknown, |it| it.map_or(GameResult::Draw, GameResult::Win))
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            GameResult::Win(Color::Black) => "1-0",
            GameResult::Win(Color::White) => "0-1",
            GameResult::Draw => "1/2-1/2",
            GameResult::Unknown => "*",
        })
    }
}
