//! Why a line is not USI.

use std::fmt::{self, Formatter};

use serde::Serialize;
use shogi_core::{Glossary, Localize};

use super::words::OneLine;
use crate::positions::sfen::ParseLineError;

/// The most characters of a word that an error repeats.
const EXCERPT_CHARS: usize = 40;

/// A line that is not a USI command or reply.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ParseUsiError {
    /// The line is empty or has no keyword of the protocol. USI says to ignore such a line.
    #[error("the line has no USI keyword")]
    UnknownKeyword,
    /// A keyword is not followed by a value that it takes.
    #[error("`{keyword}` cannot be followed by `{found}`")]
    BadValue {
        /// The keyword, such as `bestmove`.
        keyword: &'static str,
        /// The start of the word after it. It is empty at the end of the line.
        found: String,
    },
    /// The text after `position` is not a start and moves.
    #[error(transparent)]
    #[serde(untagged)]
    Position(#[from] ParseLineError),
}

impl ParseUsiError {
    /// A stable word for programs, such as `bad-value`. A bad position gives its own.
    pub fn code(&self) -> &'static str {
        match self {
            ParseUsiError::UnknownKeyword => "unknown-keyword",
            ParseUsiError::BadValue { .. } => "bad-value",
            ParseUsiError::Position(why) => why.code(),
        }
    }

    pub(super) fn value(keyword: &'static str, found: Option<&str>) -> ParseUsiError {
        let start: String = found.unwrap_or_default().chars().take(EXCERPT_CHARS).collect();
        ParseUsiError::BadValue { keyword, found: OneLine(&start).to_string() }
    }
}

impl Localize for ParseUsiError {
    fn fmt_japanese(&self, f: &mut Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            ParseUsiError::UnknownKeyword => f.write_str("USI のキーワードがない行です"),
            ParseUsiError::BadValue { keyword, found } => {
                write!(f, "{keyword} の後に「{found}」は置けません")
            }
            ParseUsiError::Position(why) => why.fmt_japanese(f, glossary),
        }
    }
}
