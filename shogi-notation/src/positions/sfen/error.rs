//! Why a position line cannot be read or played.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use shogi_core::{Glossary, IllegalMove, InvalidSetup, Localize, Move};

use crate::{moves, positions};

/// Text that is not a position line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(tag = "code", rename = "position-line-syntax")]
pub struct ParseLineError {
    pub(super) span: Range<usize>,
    /// Counts characters from 1.
    pub(super) column: usize,
    pub(super) expected: String,
    pub(super) found: Option<char>,
}

impl ParseLineError {
    /// A stable name for the error: `position-line-syntax`.
    pub fn code(&self) -> &'static str {
        "position-line-syntax"
    }

    /// The bytes from the error to the end of its word.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// What was expected there, in words.
    pub fn expected(&self) -> &str {
        &self.expected
    }
}

impl fmt::Display for ParseLineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {} at character {}, ", self.expected, self.column)?;
        match self.found {
            Some(found) => write!(f, "found {found:?}"),
            None => f.write_str("found the end of the text"),
        }
    }
}

impl Localize for ParseLineError {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        let expected = positions::in_japanese(&self.expected)
            .or_else(|| moves::error::in_japanese(&self.expected))
            .unwrap_or(&self.expected);
        write!(f, "{}文字目に{expected}が必要です", self.column)?;
        self.found.map_or(Ok(()), |found| write!(f, "（実際は「{}」）", found.escape_debug()))
    }
}

/// Why a [`PositionLine`](super::PositionLine) cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ReplayError {
    /// The start is not a position of the variant.
    #[error(transparent)]
    #[serde(rename = "invalid-start", with = "cause")]
    Setup(#[from] InvalidSetup),
    /// A move is illegal.
    #[serde(rename = "illegal-move")]
    #[error("move {ply}, {mv}, is illegal: {reason}")]
    Move {
        /// The place of the move in the line, from 1.
        ply: usize,
        /// The move.
        mv: Move,
        /// The rule that it breaks.
        reason: IllegalMove,
    },
    /// The line ends in `win`, but the rules have no declarations.
    #[error("the line ends in `win`, but these rules have no entering-king declaration")]
    NoDeclaration,
    /// The line is a link to a game of another variant.
    #[error("the link is to a game of {variant}, which is not the variant in use")]
    OtherVariant {
        /// The name of the link's variant.
        variant: String,
    },
}

/// The form of [`ReplayError::Setup`]. Its cause has a `code` of its own, so it is nested.
mod cause {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use shogi_core::InvalidSetup;

    #[derive(Serialize, Deserialize)]
    struct Nested<T> {
        reason: T,
    }

    pub fn serialize<S: Serializer>(reason: &InvalidSetup, to: S) -> Result<S::Ok, S::Error> {
        Nested { reason }.serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<InvalidSetup, D::Error> {
        Ok(Nested::deserialize(from)?.reason)
    }
}

impl ReplayError {
    /// A stable name for the kind of error, such as `illegal-move`.
    pub fn code(&self) -> &'static str {
        match self {
            ReplayError::Setup(_) => "invalid-start",
            ReplayError::Move { .. } => "illegal-move",
            ReplayError::NoDeclaration => "no-declaration",
            ReplayError::OtherVariant { .. } => "other-variant",
        }
    }
}

impl Localize for ReplayError {
    fn fmt_english(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            ReplayError::Setup(why) => why.fmt_english(f, glossary),
            ReplayError::Move { ply, mv, reason } => {
                write!(
                    f,
                    "move {ply}, {}, is illegal: {}",
                    glossary.show(mv),
                    glossary.show(reason)
                )
            }
            _ => write!(f, "{self}"),
        }
    }

    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            ReplayError::Setup(why) => why.fmt_japanese(f, glossary),
            ReplayError::Move { ply, mv, reason } => {
                write!(
                    f,
                    "{ply}手目の {} は指せません: {}",
                    glossary.show(mv),
                    glossary.show(reason)
                )
            }
            ReplayError::NoDeclaration => f.write_str("このルールには入玉宣言がありません"),
            ReplayError::OtherVariant { variant } => {
                write!(f, "このリンクは別の将棋（{variant}）の局面です")
            }
        }
    }
}
