//! A whole game with a score for each move.

use shogi_core::{Color, IllegalMove, Move, Position, Rules};

use super::{Candidate, Sample};
use crate::moves::packed::Choice;
use crate::record::Ending;

/// A game of standard shogi as training data has it: a start, moves with scores, and a result.
///
/// Every move is legal, with one exception. A game that was read from a file can end in a ply that
/// cannot be played: a foul, a resignation, or whatever a lone [`Sample`] holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoredGame {
    start: Position,
    plies: Vec<Ply>,
    /// The position after the plies that can be played.
    end: Position,
    /// A last ply that cannot be played.
    unplayable: Option<Ply>,
    /// Whether the start's move number is real.
    pub(super) is_numbered: bool,
    /// How the game ended. The formats write a game with no result as a draw.
    pub ending: Option<Ending>,
    /// The side that another engine played, or `None` for self-play. Only HCPE3 has it.
    pub opponent: Option<Color>,
}

/// One move of a [`ScoredGame`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply {
    /// The move.
    pub choice: Choice,
    /// The score of the position before the move, for the mover. A missing one is written as 0.
    pub score: Option<i16>,
    /// The moves that the search considered, if they were recorded.
    ///
    /// An empty list is HCPE3's mark for a move that was played without a search, as from a book.
    /// With `None`, HCPE3 gets the move itself with one visit.
    pub candidates: Option<Vec<Candidate>>,
}

impl Ply {
    /// Whether a search stands behind the move: it has a score, and no empty list of candidates.
    pub fn is_searched(&self) -> bool {
        self.score.is_some() && self.candidates.as_ref().is_none_or(|list| !list.is_empty())
    }
}

impl ScoredGame {
    /// A game with no moves and no result.
    pub fn new(start: Position) -> ScoredGame {
        ScoredGame {
            end: start.clone(),
            is_numbered: start.move_number() > 0,
            start,
            plies: Vec::new(),
            unplayable: None,
            ending: None,
            opponent: None,
        }
    }

    /// The first position.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last legal move.
    pub fn position(&self) -> &Position {
        &self.end
    }

    /// The legal moves, in order.
    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// The ply after the legal moves, if the game ends in one that cannot be played.
    pub fn unplayable_ply(&self) -> Option<&Ply> {
        self.unplayable.as_ref()
    }

    /// Adds a move, with the fields of a [`Ply`]. It replaces an unplayable last ply.
    ///
    /// # Errors
    ///
    /// If the move is illegal.
    pub fn play(
        &mut self,
        mv: Move,
        score: Option<i16>,
        candidates: Option<Vec<Candidate>>,
    ) -> Result<(), IllegalMove> {
        self.end.play(mv)?;
        self.plies.push(Ply { choice: Choice::Move(mv), score, candidates });
        self.unplayable = None;
        Ok(())
    }

    /// A sample for each ply, whether or not it [was searched](Ply::is_searched).
    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        self.plies_and_samples().map(|(_, sample)| sample)
    }

    pub(super) fn plies_and_samples(&self) -> impl Iterator<Item = (&Ply, Sample)> {
        let winner = self.ending.as_ref().and_then(Ending::winner);
        let mut next = self.start.clone();
        self.plies.iter().chain(&self.unplayable).map(move |ply| {
            let position = next.clone();
            // Only the last ply can be unplayable, and no position after it is needed.
            let _ = ply.choice.mv().map(|mv| next.play(mv));
            let sample = Sample {
                position,
                choice: ply.choice,
                score: ply.score.unwrap_or(0),
                winner,
                candidates: ply.candidates.clone().unwrap_or_default(),
                is_numbered: self.is_numbered,
            };
            (ply, sample)
        })
    }

    /// Adds any ply. One that cannot be played must be the last.
    pub(super) fn push(&mut self, ply: Ply) {
        match ply.choice.mv().map(|mv| self.end.play(mv)) {
            Some(Ok(_)) => self.plies.push(ply),
            _ => self.unplayable = Some(ply),
        }
    }
}

impl From<Sample> for ScoredGame {
    /// A game of one move.
    fn from(sample: Sample) -> ScoredGame {
        let mut game = ScoredGame::new(sample.position);
        let candidates = Some(sample.candidates).filter(|list| !list.is_empty());
        game.push(Ply { choice: sample.choice, score: Some(sample.score), candidates });
        game.is_numbered &= sample.is_numbered;
        game.ending = Some(sample.winner.map_or(Ending::Draw, Ending::Win));
        game
    }
}
