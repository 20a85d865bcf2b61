//! Playing a move straight from its text.

use shogi_core::{Game, IllegalMove, Move, Rules, SyntaxError};

use super::{ResolveError, Western};
use crate::moves::ParseMoveError;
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

    /// Plays a move in either notation, as a person might type it.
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
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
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
        if text.trim_start().starts_with(char::is_numeric) {
            return self.play_usi(text);
        }
        // A drop is spelt alike in both, but in a variant USI may have another letter for the piece.
        match self.play_western(text) {
            Err(PlayError::Unresolved(ResolveError::UnknownPiece { .. }))
                if is_usi_drop_in(self.position(), text) =>
            {
                self.play_usi(text)
            }
            result => result,
        }
    }
}

fn is_usi_drop_in(position: &impl Rules, text: &str) -> bool {
    matches!(text.trim().parse(), Ok(Move::Drop { kind, .. }) if position.kinds().contains(&kind))
}
