//! Playing a move straight from its text.

use std::fmt;

use serde::{Deserialize, Serialize};
use shogi_core::{Game, Glossary, IllegalMove, Localize, Move, Rules, SyntaxError};

use super::western::Western;
use super::{Notation, ParseMoveError, ResolveError, read_move};
use crate::text::typed;

/// Lets a [`Game`] play moves from text. Each method returns the move that it played, and leaves
/// the game unchanged on an error.
///
/// ```
/// use shogi_core::Game;
/// use shogi_notation::PlayText;
///
/// let mut game = Game::new();
/// game.play_western("P-7f")?;
/// let why = game.play_western("P*5e").unwrap_err();
/// assert_eq!(why.to_string(), "White has no pawn in hand");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait PlayText: sealed::Sealed {
    /// Plays a [`Western`] move in any style.
    ///
    /// # Errors
    ///
    /// Unless `text` means exactly one legal move.
    fn play_western(&mut self, text: &str) -> Result<Move, PlayError>;

    /// Plays a USI move.
    ///
    /// # Errors
    ///
    /// Unless `text` is a legal move.
    fn play_usi(&mut self, text: &str) -> Result<Move, PlayError>;

    /// Plays a move in any notation that [`read_move`](crate::read_move) takes: `７六歩`, `p76`,
    /// `+7776FU`, `7g7f`, or in the chess family `Nf3` and `g1f3`.
    ///
    /// # Errors
    ///
    /// Unless `text` means exactly one legal move.
    fn play_text(&mut self, text: &str) -> Result<Move, PlayError>;
}

mod sealed {
    pub trait Sealed {}

    impl<P> Sealed for shogi_core::Game<P> {}
}

/// Why a text was not played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum PlayError {
    /// The text looks like Japanese, CSA or algebraic notation, but is not a move in it.
    #[error("{why}")]
    NotAMove {
        /// The notation that the text looks like.
        notation: Notation,
        /// What is wrong, and where.
        #[serde(flatten)]
        why: ParseMoveError,
    },
    /// The text is not a Western move.
    #[error(transparent)]
    Western(#[from] ParseMoveError),
    /// The text is not a USI move.
    #[error(transparent)]
    Usi(#[from] SyntaxError),
    /// The move breaks a rule, or the game is over.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The text is ambiguous, or does not describe the board.
    #[error(transparent)]
    Unresolved(ResolveError),
}

impl PlayError {
    /// The stable word of the error inside.
    pub fn code(&self) -> &'static str {
        match self {
            PlayError::NotAMove { why, .. } | PlayError::Western(why) => why.code(),
            PlayError::Usi(why) => why.code(),
            PlayError::Illegal(why) => why.code(),
            PlayError::Unresolved(why) => why.code(),
        }
    }
}

impl Localize for PlayError {
    fn fmt_english(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            PlayError::Illegal(why) => why.fmt_english(f, glossary),
            PlayError::Unresolved(why) => why.fmt_english(f, glossary),
            _ => write!(f, "{self}"),
        }
    }

    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            PlayError::NotAMove { why, .. } | PlayError::Western(why) => {
                why.fmt_japanese(f, glossary)
            }
            PlayError::Usi(why) => why.fmt_japanese(f, glossary),
            PlayError::Illegal(why) => why.fmt_japanese(f, glossary),
            PlayError::Unresolved(why) => why.fmt_japanese(f, glossary),
        }
    }
}

impl From<ResolveError> for PlayError {
    fn from(why: ResolveError) -> PlayError {
        match why {
            ResolveError::Illegal(reason) | ResolveError::Foul { reason, .. } => reason.into(),
            why => PlayError::Unresolved(why),
        }
    }
}

impl<P: Rules> PlayText for Game<P> {
    fn play_western(&mut self, text: &str) -> Result<Move, PlayError> {
        let western: Western = text.parse()?;
        if let Some(outcome) = self.outcome() {
            return Err(IllegalMove::GameOver { outcome }.into());
        }
        let mv = western.to_move_after(self.position(), self.moves().last().copied())?;
        self.play(mv)?;
        Ok(mv)
    }

    fn play_usi(&mut self, text: &str) -> Result<Move, PlayError> {
        let mv = typed::plain(text.trim()).parse()?;
        self.play(mv)?;
        Ok(mv)
    }

    fn play_text(&mut self, text: &str) -> Result<Move, PlayError> {
        let read = read_move(text, self.position(), self.moves().last().copied());
        let mv = match (read, self.outcome()) {
            (Err(PlayError::Illegal(_) | PlayError::Unresolved(_)), Some(outcome)) => {
                return Err(IllegalMove::GameOver { outcome }.into());
            }
            (read, _) => read?,
        };
        self.play(mv)?;
        Ok(mv)
    }
}
