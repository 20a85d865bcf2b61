//! Why a setup is not a position.

use alloc::string::String;

use crate::{Color, PieceKind, Setup, Size, Square, SyntaxError};

/// Whether to refuse a setup whose faults do not stop play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Strictness {
    /// Refuse every fault.
    #[default]
    Strict,
    /// Accept the faults for which [`InvalidSetup::is_waivable`] is true. Real files have them.
    Lenient,
}

/// The fault that keeps a [`Setup`] from being a position.
///
/// A missing king or missing material is no fault. Each `piece` field is the piece's English name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum InvalidSetup {
    /// The board is not the variant's.
    #[error("the board is {found}, but this game is played on {expected}")]
    WrongSize { expected: Size, found: Size },
    /// The board has no such square.
    #[error("{square} is not on the board")]
    OffBoard { square: Square },
    /// The variant has no such piece.
    #[error("this game has no piece {kind}, as stands on {square}")]
    UnknownPiece { kind: PieceKind, square: Square },
    /// A hand holds a king, a promoted piece, or anything else that cannot be dropped.
    #[error("{color} cannot hold {kind} in hand")]
    CannotBeHeld { color: Color, kind: PieceKind },
    /// A player has more kings than the variant can play with.
    #[error("{color} has more than one king")]
    TooManyKings { color: Color },
    /// The player to move could capture the king.
    #[error("{color} is in check from {by}, but it is not {color}'s turn")]
    OpponentInCheck { color: Color, by: Square },
    /// There are so many pieces of one kind that a hand could not hold them all.
    #[error("too many pieces: {count} x {piece}, and the limit is {limit}")]
    PastPieceLimit { piece: String, count: u32, limit: u32 },
    /// The move number is past [`Setup::MAX_MOVE_NUMBER`].
    #[error("move number {number} is past the limit of {}", Setup::MAX_MOVE_NUMBER)]
    PastMoveLimit { number: u32 },
    /// The setup has a [`lion_square`](Setup::lion_square), but the variant has no counter-strike
    /// rule.
    #[error("this game has no counter-strike rule, so {square} cannot stand in place of the hands")]
    NeedlessLionSquare { square: Square },
    /// There are more pieces of one kind than a set has. Waivable.
    #[error("too many pieces: {count} x {piece}, and a set has {in_set}")]
    TooManyPieces { piece: String, count: u32, in_set: u32 },
    /// A file has more of one player's pawns (in tori, swallows) than the rules allow. Waivable.
    #[error("file {file} is too full: the limit for {color}'s unpromoted {piece} is {limit}")]
    CrowdedFile { color: Color, piece: String, file: u8, limit: u8 },
    /// A piece stands where it can never move. Waivable.
    #[error("the {piece} on {square} can never move")]
    DeadPiece { piece: String, square: Square },
}

impl InvalidSetup {
    /// Whether play can go on in spite of the fault, so that [`Strictness::Lenient`] accepts it.
    pub fn is_waivable(&self) -> bool {
        matches!(
            self,
            InvalidSetup::TooManyPieces { .. }
                | InvalidSetup::CrowdedFile { .. }
                | InvalidSetup::DeadPiece { .. }
        )
    }
}

/// Text that is not the SFEN of a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePositionError {
    /// The text is not SFEN.
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    /// The text is SFEN, but its setup has a fault.
    #[error(transparent)]
    Invalid(#[from] InvalidSetup),
}
