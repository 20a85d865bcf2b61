//! Why a position cannot be packed, unpacked or written as planes.

use std::fmt;

use serde::{Deserialize, Serialize};
use shogi_core::{Color, Glossary, InvalidSetup, Localize};

/// Why a position does not fit in 32 bytes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum PackError {
    /// A side has no king, as in most mate problems.
    #[error("a packed position needs both kings, and {color} has none")]
    MissingKing { color: Color },
    /// The position was only accepted leniently: it has more pieces than a set, two pawns on a
    /// file, or a piece that can never move.
    #[error("the position cannot be packed: {0}")]
    #[serde(untagged)]
    Invalid(InvalidSetup),
}

/// Why 32 bytes are not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum UnpackError {
    /// A king's square is not on the board.
    #[error("{color}'s king is on square number {number}, but the last is 80")]
    KingOffBoard { color: Color, number: u8 },
    /// The kings have the same square.
    #[error("both kings are on one square")]
    KingsOnOneSquare,
    /// The bits are not the code of any piece in hand or out of play.
    #[error("no piece has the code at bit {bit}")]
    UnknownCode { bit: usize },
    /// A code does not end within the 32 bytes.
    #[error("the pieces' codes run past bit 256")]
    Overrun,
    /// The pieces on the board, in hand and out of play are not one set. Handicap positions that
    /// were packed before 2024 have this fault.
    #[error("the pieces do not add up to a full set")]
    WrongTotals,
    /// The bytes decode, but to an illegal position.
    #[error("the position is illegal: {0}")]
    #[serde(untagged)]
    Invalid(InvalidSetup),
}

impl PackError {
    /// A stable name for the kind of error, for programs: `missing-king`.
    pub fn code(&self) -> &'static str {
        match self {
            PackError::MissingKing { .. } => "missing-king",
            PackError::Invalid(why) => why.code(),
        }
    }
}

impl UnpackError {
    /// A stable name for the kind of error, for programs: `wrong-totals`.
    pub fn code(&self) -> &'static str {
        match self {
            UnpackError::KingOffBoard { .. } => "king-off-board",
            UnpackError::KingsOnOneSquare => "kings-on-one-square",
            UnpackError::UnknownCode { .. } => "unknown-code",
            UnpackError::Overrun => "overrun",
            UnpackError::WrongTotals => "wrong-totals",
            UnpackError::Invalid(why) => why.code(),
        }
    }
}

impl Localize for PackError {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            PackError::MissingKing { color } => {
                write!(f, "{}の玉がない局面は圧縮できません", glossary.show(color))
            }
            PackError::Invalid(why) => write!(f, "局面を圧縮できません: {}", glossary.show(why)),
        }
    }
}

impl Localize for UnpackError {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            UnpackError::KingOffBoard { color, number } => {
                write!(f, "{}の玉の升番号 {number} が 80 を超えています", glossary.show(color))
            }
            UnpackError::KingsOnOneSquare => f.write_str("双方の玉が同じ升にあります"),
            UnpackError::UnknownCode { bit } => {
                write!(f, "ビット {bit} の符号に当たる駒がありません")
            }
            UnpackError::Overrun => f.write_str("駒の符号が 256 ビットを超えています"),
            UnpackError::WrongTotals => f.write_str("駒の枚数が一組分と合いません"),
            UnpackError::Invalid(why) => write!(f, "不正な局面です: {}", glossary.show(why)),
        }
    }
}

/// A buffer does not have the length that the planes need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(tag = "code", rename = "wrong-length")]
#[error("the planes need a buffer of {expected} values, not {found}")]
#[non_exhaustive]
pub struct WrongLength {
    /// The length that is needed.
    pub expected: usize,
    /// The length of the buffer.
    pub found: usize,
}

impl WrongLength {
    /// A stable name for the error, for programs.
    pub fn code(&self) -> &'static str {
        "wrong-length"
    }

    pub(super) fn check(buffer: &[f32], expected: usize) -> Result<(), WrongLength> {
        let found = buffer.len();
        if found == expected { Ok(()) } else { Err(WrongLength { expected, found }) }
    }
}

impl Localize for WrongLength {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        write!(
            f,
            "入力特徴量には長さ {} のバッファが必要ですが、{} です",
            self.expected, self.found
        )
    }
}
