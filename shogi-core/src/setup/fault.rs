//! Why a setup is not a position.

use alloc::string::String;
use core::fmt;

use crate::{Color, Glossary, Localize, PieceKind, Setup, Size, Square, SyntaxError};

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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "code", rename_all = "kebab-case"))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
#[cfg_attr(feature = "serde", serde(rename_all_fields = "kebab-case"))]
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
        }
    }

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

impl Localize for InvalidSetup {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        let (at, side) = (|square| glossary.show(square), |color| glossary.show(color));
        let name = |piece| glossary.piece(piece);
        match self {
            Self::WrongSize { expected, found } => {
                write!(f, "盤の大きさが{found}ですが、この将棋の盤は{expected}です")
            }
            Self::OffBoard { square } => write!(f, "{}は盤の外です", at(square)),
            Self::UnknownPiece { kind, square } => {
                write!(f, "{}の駒 {kind} は、この将棋にはありません", at(square))
            }
            Self::CannotBeHeld { color, kind } => {
                write!(f, "{}は{}を持駒にできません", side(color), glossary.show(kind))
            }
            Self::TooManyKings { color } => write!(f, "{}の玉が2枚以上あります", side(color)),
            Self::OpponentInCheck { color, by } => {
                write!(f, "手番でない{}の玉に、{}の駒の王手がかかっています", side(color), at(by))
            }
            Self::PastPieceLimit { piece, count, limit } => {
                write!(f, "{}が{count}枚ありますが、上限は{limit}枚です", name(piece))
            }
            Self::PastMoveLimit { number } => {
                write!(f, "手数{number}が上限の{}を超えています", Setup::MAX_MOVE_NUMBER)
            }
            Self::NeedlessLionSquare { square } => {
                write!(f, "この将棋に先獅子の規則はないので、持駒の欄に {square} は書けません")
            }
            Self::TooManyPieces { piece, count, in_set } => write!(
                f,
                "{}が{count}枚ありますが、駒一式には{in_set}枚しかありません",
                name(piece)
            ),
            Self::CrowdedFile { color, piece, file, limit } => {
                write!(f, "{file}筋に置ける{}の{}は{limit}枚までです", side(color), name(piece))
            }
            Self::DeadPiece { piece, square } => {
                write!(f, "{}の{}は行き所のない駒です", at(square), name(piece))
            }
        }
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
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            ParsePositionError::Syntax(why) => why.fmt_japanese(f, glossary),
            ParsePositionError::Invalid(why) => why.fmt_japanese(f, glossary),
        }
    }
}
