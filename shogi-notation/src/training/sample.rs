//! One position with its training targets.

use shogi_core::{Color, Move, Position, Rules};

use crate::moves::packed::Choice;

/// A position, what an engine made of it, and how the game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// The position. Its move number is 1 if the file gives none.
    pub position: Position,
    /// The best move, or the move played. A file's word is taken for it, so it may be illegal.
    pub choice: Choice,
    /// The score for the side to move, in the units of the program that made it.
    pub score: i16,
    /// The winner of the game, or `None` for a draw.
    pub winner: Option<Color>,
    /// The moves that the search considered. Only HCPE3 has them.
    pub candidates: Vec<Candidate>,
    /// Whether the position's move number is real. If not, PSV gets 0 for it.
    pub(super) is_numbered: bool,
}

/// A move that a Monte Carlo tree search considered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Candidate {
    /// The move.
    pub mv: Move,
    /// How often the search visited it. Its share of the visits is the policy's target.
    pub visits: u16,
}

impl Sample {
    /// A sample with no candidates.
    pub fn new(position: Position, mv: Move, score: i16, winner: Option<Color>) -> Sample {
        let choice = Choice::Move(mv);
        Sample { position, choice, score, winner, candidates: Vec::new(), is_numbered: true }
    }

    /// The result for the side to move: 1 for a win, 0 for a draw and -1 for a loss.
    pub fn result(&self) -> i8 {
        match self.winner {
            None => 0,
            Some(winner) if winner == self.position.side_to_move() => 1,
            Some(_) => -1,
        }
    }
}
