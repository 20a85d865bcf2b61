//! Why a setup is not a position.

use alloc::string::String;
use core::fmt;

use crate::{Color, Glossary, Localize, PieceKind, Size, Square, SyntaxError};

/// Whether to refuse a setup whose faults do not stop play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Strictness {
    /// Refuse every fault.
    #[default]
    Strict,
    /// Accept the faults for which [`InvalidSetup::is_waivable`] is true. Real files have them.
    Lenient,
}

/// The fault that keeps a [`Setup`](crate::Setup) from being a position.
///
/// A missing king or missing material is no fault. Each `piece` field is the piece's English name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "code", rename_all = "kebab-case"))]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are named for what they hold")]
#[cfg_attr(feature = "serde", serde(rename_all_fields = "kebab-case"))]
pub enum InvalidSetup {
    /// The board is not the variant's.
    WrongSize { expected: Size, found: Size },
    /// The board has no such square.
    OffBoard { square: Square },
    /// The variant has no such piece.
    UnknownPiece { kind: PieceKind, square: Square },
    /// A hand holds a king, a promoted piece, or anything else that cannot be dropped.
    CannotBeHeld { color: Color, kind: PieceKind },
    /// A player has more kings than the variant can play with.
    TooManyKings { color: Color },
    /// The player to move could capture the king.
    OpponentInCheck { color: Color, by: Square },
    /// There are so many pieces of one kind that a hand could not hold them all.
    PastPieceLimit { piece: String, count: u32, limit: u32 },
    /// The move number is past [`Setup::MAX_MOVE_NUMBER`](crate::Setup::MAX_MOVE_NUMBER).
    PastMoveLimit { number: u32 },
    /// The setup has a [`lion_square`](crate::Setup::lion_square), but the variant has no
    /// counter-strike rule.
    NeedlessLionSquare { square: Square },
    /// There are more pieces of one kind than a set has. Waivable.
    TooManyPieces { piece: String, count: u32, in_set: u32 },
    /// A file has more of one player's pawns (in tori, swallows) than the rules allow. Waivable.
    CrowdedFile { color: Color, piece: String, file: u8, limit: u8 },
    /// A piece stands where it can never move. Waivable.
    DeadPiece { piece: String, square: Square },
    /// Two opposing kings stand on one file with nothing between them, which the variant forbids.
    FacingKings { file: u8 },
    /// The halfmove clock is past [`Setup::MAX_HALFMOVE_CLOCK`](crate::Setup::MAX_HALFMOVE_CLOCK).
    PastClockLimit { plies: u16, limit: u16 },
    /// A piece stands outside the region that it is confined to. Waivable.
    OutsideRegion { piece: String, square: Square, region: String },
    /// A right to castle lacks its king or its rook. Waivable: the right is dropped.
    FalseCastling { square: Square },
    /// No double step can just have crossed the en passant square. Waivable: the square is dropped.
    FalseEnPassant { square: Square },
    /// The setup has a halfmove clock, but the variant keeps none. Waivable: the clock is dropped.
    NeedlessClock { plies: u16 },
}

impl InvalidSetup {
    /// A stable word for programs, such as `wrong-size`.
    pub fn code(&self) -> &'static str {
        match self {
            InvalidSetup::WrongSize { .. } => "wrong-size",
            InvalidSetup::OffBoard { .. } => "off-board",
            InvalidSetup::UnknownPiece { .. } => "unknown-piece",
            InvalidSetup::CannotBeHeld { .. } => "cannot-be-held",
            InvalidSetup::TooManyKings { .. } => "too-many-kings",
            InvalidSetup::OpponentInCheck { .. } => "opponent-in-check",
            InvalidSetup::PastPieceLimit { .. } => "past-piece-limit",
            InvalidSetup::PastMoveLimit { .. } => "past-move-limit",
            InvalidSetup::NeedlessLionSquare { .. } => "needless-lion-square",
            InvalidSetup::TooManyPieces { .. } => "too-many-pieces",
            InvalidSetup::CrowdedFile { .. } => "crowded-file",
            InvalidSetup::DeadPiece { .. } => "dead-piece",
            InvalidSetup::FacingKings { .. } => "facing-kings",
            InvalidSetup::PastClockLimit { .. } => "past-clock-limit",
            InvalidSetup::OutsideRegion { .. } => "outside-region",
            InvalidSetup::FalseCastling { .. } => "false-castling",
            InvalidSetup::FalseEnPassant { .. } => "false-en-passant",
            InvalidSetup::NeedlessClock { .. } => "needless-clock",
        }
    }

    /// Whether play can go on in spite of the fault, so that [`Strictness::Lenient`] accepts it.
    pub fn is_waivable(&self) -> bool {
        matches!(
            self,
            InvalidSetup::TooManyPieces { .. }
                | InvalidSetup::CrowdedFile { .. }
                | InvalidSetup::DeadPiece { .. }
                | InvalidSetup::OutsideRegion { .. }
                | InvalidSetup::FalseCastling { .. }
                | InvalidSetup::FalseEnPassant { .. }
                | InvalidSetup::NeedlessClock { .. }
        )
    }
}

/// Text that is not the SFEN of a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(untagged))]
#[non_exhaustive]
pub enum ParsePositionError {
    /// The text is not SFEN.
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    /// The text is SFEN, but its setup has a fault.
    #[error(transparent)]
    Invalid(#[from] InvalidSetup),
}

impl ParsePositionError {
    /// The stable word of the error inside.
    pub fn code(&self) -> &'static str {
        match self {
            ParsePositionError::Syntax(why) => why.code(),
            ParsePositionError::Invalid(why) => why.code(),
        }
    }
}

impl Localize for ParsePositionError {
    fn fmt_english(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            ParsePositionError::Syntax(why) => why.fmt_english(f, glossary),
            ParsePositionError::Invalid(why) => why.fmt_english(f, glossary),
        }
    }

    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            ParsePositionError::Syntax(why) => why.fmt_japanese(f, glossary),
            ParsePositionError::Invalid(why) => why.fmt_japanese(f, glossary),
        }
    }
}
