//! A finished game between engines.

use std::fmt;

use shogi_core::{Color, Game, Glossary, Language, Localize, Outcome, Rules};
use shogi_variants::AnyPosition;

use crate::Fault;
use crate::protocols::Thought;

/// A game that [`play`](super::play) has refereed. It displays as how it ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// The game, with its opening. It is over: a fault is a loss on time or by a foul, and a loss
    /// by the score threshold is a resignation.
    pub game: Game<AnyPosition>,
    /// How `game` ended.
    pub outcome: Outcome,
    /// Why the referee stopped the game.
    pub verdict: Verdict,
    /// The players' names, Black's first.
    pub names: [String; 2],
    /// How many of the moves belong to the opening.
    pub opening_plies: usize,
    /// What the engine reported for each move after the opening.
    pub thoughts: Vec<Thought>,
}

/// Why the referee stopped a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The game ended under its rules, or a player resigned or declared an entering king.
    Rules,
    /// Both engines gave scores past the [`Threshold`](super::Threshold).
    Score,
    /// The loser misbehaved.
    Fault(Fault),
}

impl Played {
    /// What `color`'s engine reported for each of its moves.
    pub fn thoughts_of(&self, color: Color) -> impl Iterator<Item = &Thought> {
        let before = self.game.positions().iter().skip(self.opening_plies);
        let moves = before.zip(&self.thoughts);
        moves.filter(move |(before, _)| before.side_to_move() == color).map(|(_, thought)| thought)
    }
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display_in(Language::English, self.game.position()).fmt(f)
    }
}

impl Localize for Played {
    fn fmt_english(&self, f: &mut fmt::Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        let position = self.game.position();
        let name = |color| position.side_name(color, Language::English);
        match (&self.verdict, self.outcome.winner) {
            (Verdict::Score, Some(winner)) => {
                write!(f, "{} wins by the score threshold", name(winner))
            }
            (Verdict::Fault(fault), Some(winner)) => {
                write!(f, "{} forfeits, as {fault}", name(!winner))
            }
            _ => write!(f, "{}", self.outcome.display_in(Language::English, position)),
        }
    }

    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        let position = self.game.position();
        let name = |color| position.side_name(color, Language::Japanese);
        match (&self.verdict, self.outcome.winner) {
            (Verdict::Score, Some(winner)) => write!(f, "評価値による判定で{}の勝ち", name(winner)),
            (Verdict::Fault(fault), Some(winner)) => {
                write!(f, "{}の負け（{}）", name(!winner), glossary.show(fault))
            }
            _ => write!(f, "{}", self.outcome.display_in(Language::Japanese, position)),
        }
    }
}
