//! Who won a game, whatever the reason.

use std::fmt;

use shogi_core::{Color, Rules};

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
        let decided = |winner: Option<Color>| winner.map_or(GameResult::Draw, GameResult::Win);
        if let Some(ending) = record.ending().filter(|ending| ending.has_result()) {
            return decided(ending.winner());
        }
        // This is one unchecked pass, whereas `Record::outcome` would check every move again.
        let mut position = record.start().clone();
        for node in record.main_line() {
            if node.is_foul() {
                return GameResult::Win(!position.side_to_move());
            }
            if let Some(mv) = node.mv() {
                let _ = position.make_unchecked(mv);
            }
        }
        position.outcome().map_or(GameResult::Unknown, |outcome| decided(outcome.winner))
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
