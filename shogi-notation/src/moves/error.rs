//! Why text is not a move, and why a move has no text.

use shogi_core::{Color, IllegalMove, Move, Size, Square};

use crate::text::scan::{Scanner, offset_in, trim};

/// Text that is not a move in the notation, whatever the position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected} at character {column}")]
pub struct ParseMoveError {
    offset: usize,
    column: usize,
    expected: &'static str,
}

impl ParseMoveError {
    pub(crate) fn at(text: &str, offset: usize, expected: Expected) -> ParseMoveError {
        ParseMoveError { offset, column: text[..offset].chars().count() + 1, expected }
    }

    /// The byte offset of the fault in the text.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// What should have stood there, in words.
    pub fn expected(&self) -> &str {
        self.expected
    }
}

/// Why a text is not exactly one legal move. Each `piece` field is the piece's English name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum ResolveError {
    /// Several legal moves fit. `spellings` has each of the `candidates` with its origin.
    #[error("more than one move fits: {}", spellings.join(", "))]
    Ambiguous { candidates: Vec<Move>, spellings: Vec<String> },
    /// No legal move fits, but exactly one [foul](IllegalMove::is_foul) does. A record may end with
    /// such a move.
    #[error("{reason}")]
    Foul { mv: Move, reason: IllegalMove },
    /// Neither a legal move nor a single foul fits. It holds the reason why the most likely piece
    /// cannot make the move.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The variant has no such abbreviation.
    #[error("this game has no piece {abbreviation}")]
    UnknownPiece { abbreviation: String },
    /// The text names a file or a rank that the board lacks.
    #[error("the move does not fit a board of {size}")]
    OtherBoard { size: Size },
    /// The mover has no such piece. `place` is in words: `on file 4`, `on the board`.
    #[error("{color} has no {piece} {place}")]
    NoSuchPiece { color: Color, piece: String, place: String },
    /// The text has `x` where nothing is captured.
    #[error("there is nothing to capture on {on}")]
    NothingToCapture { on: Square },
    /// The text has `-` where a piece is captured.
    #[error("the move captures on {on}, so it takes `x` in place of `-`")]
    UnmarkedCapture { on: Square },
    /// The text refers to the previous move, as `xP` and `同` do, but there is none.
    #[error("the move names no square, and there is no move before it to take one from")]
    NoPreviousMove,
    /// The text marks the move as the other player's, as Japanese and CSA text can.
    #[error("the move is marked as {}'s, but it is {to_move}'s turn", !*to_move)]
    OutOfTurn { to_move: Color },
    /// The text is `pass`, but no piece can step away and back.
    #[error("{color} has no piece that can pass")]
    NoPass { color: Color },
}

/// Why a move has no text in a notation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpellError {
    /// The piece cannot physically make the move. A [foul](IllegalMove::is_foul) can be written.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The notation knows only the pieces and squares of standard shogi.
    #[error("the notation has no way to write this move")]
    Unspellable,
}

/// What should have been at the scanner's place, for an error message.
pub(crate) type Expected = &'static str;

/// Runs `scan` and requires it to read all of `text`, apart from surrounding spaces.
pub(crate) fn parse_whole<T>(
    text: &str,
    scan: impl FnOnce(&mut Scanner<'_>) -> Result<T, Expected>,
) -> Result<T, ParseMoveError> {
    let mut scanner = Scanner::new(trim(text));
    let expected = match scan(&mut scanner) {
        Ok(value) if scanner.rest.is_empty() => return Ok(value),
        Ok(_) => "the end of the move",
        Err(expected) => expected,
    };
    Err(ParseMoveError::at(text, offset_in(text, scanner.rest), expected))
}
