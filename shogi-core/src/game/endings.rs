//! The endings that come from a player or the clock, and not from a legal move.

use core::fmt;

use super::{Ending, FalseDeclaration, Game};
use crate::{Color, Glossary, IllegalMove, Localize, Move, Outcome, Reason, Rules};

/// Why a game cannot be ended as asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "code", rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum CannotEnd {
    /// It has ended already.
    #[error("the game is over: {outcome}")]
    GameOver {
        /// How it ended.
        outcome: Outcome,
    },
    /// The variant or the regulations have no such ending.
    #[error("these rules have no such ending")]
    NotInTheRules,
}

impl CannotEnd {
    /// A stable word for programs, such as `game-over`.
    pub fn code(&self) -> &'static str {
        match self {
            CannotEnd::GameOver { .. } => "game-over",
            CannotEnd::NotInTheRules => "not-in-the-rules",
        }
    }
}

impl Localize for CannotEnd {
    fn fmt_english(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match *self {
            CannotEnd::GameOver { outcome } => {
                IllegalMove::GameOver { outcome }.fmt_english(f, glossary)
            }
            CannotEnd::NotInTheRules => write!(f, "{self}"),
        }
    }

    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match *self {
            CannotEnd::GameOver { outcome } => {
                IllegalMove::GameOver { outcome }.fmt_japanese(f, glossary)
            }
            CannotEnd::NotInTheRules => f.write_str("このルールでは、その方法で終局できません"),
        }
    }
}

/// Each of these ends the game and returns its outcome, or fails if the game is already over.
impl<P: Rules> Game<P> {
    /// `loser` resigns, whoever is to move.
    pub fn resign(&mut self, loser: Color) -> Result<Outcome, CannotEnd> {
        self.end(Some(Outcome::win(!loser, Reason::Resignation)))
    }

    /// `loser` has run out of time.
    pub fn lose_on_time(&mut self, loser: Color) -> Result<Outcome, CannotEnd> {
        self.end(Some(Outcome::win(!loser, Reason::Time)))
    }

    /// `loser` has committed a foul that is not a move, such as playing twice.
    pub fn lose_by_foul(&mut self, loser: Color) -> Result<Outcome, CannotEnd> {
        self.end(Some(Outcome::win(!loser, Reason::Foul)))
    }

    /// The players agree to a draw.
    pub fn agree_draw(&mut self) -> Result<Outcome, CannotEnd> {
        self.end(Some(Outcome::draw(Reason::Agreement)))
    }

    /// The players agree that neither can be mated, and the points decide (jishogi).
    #[doc(alias = "jishogi")]
    pub fn agree_impasse(&mut self) -> Result<Outcome, CannotEnd> {
        self.end(self.regulations.impasse_outcome(self.position()))
    }

    /// The side to move declares an entering king. A false declaration loses, so ask
    /// [`declaration`](Game::declaration) first.
    #[doc(alias = "nyugyoku")]
    pub fn declare(&mut self) -> Result<Outcome, CannotEnd> {
        let opponent = !self.position().side_to_move();
        self.end(match self.declaration() {
            Ok(outcome) => Some(outcome),
            Err(FalseDeclaration::NotInTheRules) => None,
            Err(_) => Some(Outcome::win(opponent, Reason::FalseDeclaration)),
        })
    }

    /// Ends the game with `outcome`, which is `None` if the rules lack the ending.
    fn end(&mut self, outcome: Option<Outcome>) -> Result<Outcome, CannotEnd> {
        if let Some(outcome) = self.outcome() {
            return Err(CannotEnd::GameOver { outcome });
        }
        let outcome = outcome.ok_or(CannotEnd::NotInTheRules)?;
        self.ending = Some(Ending::Called(outcome, None));
        Ok(outcome)
    }
}

impl<P: Rules> Game<P> {
    /// What a declaration by the side to move would lead to.
    ///
    /// # Errors
    ///
    /// The condition that it would fail.
    pub fn declaration(&self) -> Result<Outcome, FalseDeclaration> {
        self.regulations.declaration_in(self.position())
    }

    /// Plays `mv` by tournament rules: a [foul](IllegalMove::is_foul) is accepted, and loses the
    /// game.
    ///
    /// # Errors
    ///
    /// If the piece cannot physically make the move, or the game is over.
    pub fn play_or_foul(&mut self, mv: Move) -> Result<(), IllegalMove> {
        match self.play(mv) {
            Err(why) if why.is_foul() => {
                let outcome = Outcome::win(!self.position().side_to_move(), Reason::Foul);
                self.ending = Some(Ending::Called(outcome, Some(mv)));
                Ok(())
            }
            result => result,
        }
    }

    /// The illegal move that lost the game, if one did.
    pub fn foul(&self) -> Option<Move> {
        match self.ending? {
            Ending::Called(_, foul) => foul,
            Ending::Reached(_) => None,
        }
    }
}
