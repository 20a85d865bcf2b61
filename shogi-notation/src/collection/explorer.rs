//! Counts the moves that were played from a position, and how those games ended.

use std::cmp::Reverse;
use std::collections::HashMap;

use shogi_core::{Color, Move};

use super::GameResult;

/// What one game did from the position searched for. It comes from
/// [`Match::continuation`](super::Match::continuation), and is small enough to send between threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Continuation {
    /// The move that was played, or `None` if the game stopped there.
    pub mv: Option<Move>,
    /// How the game ended.
    pub result: GameResult,
}

/// How a number of games ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Results {
    /// All the games, with those that have no result.
    pub games: u64,
    /// The drawn games.
    pub draws: u64,
    wins: [u64; 2],
}

impl Results {
    /// The games that `color` won.
    pub fn wins(&self, color: Color) -> u64 {
        self.wins[color.index()]
    }

    fn add(&mut self, result: GameResult) {
        self.games += 1;
        match result {
            GameResult::Win(winner) => self.wins[winner.index()] += 1,
            GameResult::Draw => self.draws += 1,
            GameResult::Unknown => {}
        }
    }
}

/// An opening explorer: the moves played from one position, each with its results.
#[derive(Clone, Debug, Default)]
pub struct Explorer {
    moves: HashMap<Move, Results>,
    total: Results,
}

impl Explorer {
    /// An explorer that has seen no games.
    pub fn new() -> Explorer {
        Explorer::default()
    }

    /// Counts one game.
    pub fn add(&mut self, Continuation { mv, result }: Continuation) {
        self.total.add(result);
        if let Some(mv) = mv {
            self.moves.entry(mv).or_default().add(result);
        }
    }

    /// Each move that was played, the commonest first.
    pub fn moves(&self) -> Vec<(Move, Results)> {
        let mut moves: Vec<_> = self.moves.iter().map(|(&mv, &results)| (mv, results)).collect();
        moves.sort_by_key(|&(mv, results)| (Reverse(results.games), mv));
        moves
    }

    /// The results of all the games, with those that stopped in the position.
    pub fn total(&self) -> Results {
        self.total
    }
}
