//! Why a line is not USI.

use super::words::OneLine;
use crate::positions::sfen::ParseLineError;

/// The most characters of a word that an error repeats.
const EXCERPT_CHARS: usize = 40;

/// A line that is not a USI command or reply.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseUsiError {
    /// The line is empty or has no keyword of the protocol. USI says to ignore such a line.
    #[error("the line has no USI keyword")]
    UnknownKeyword,
    /// The text after `position` is not a start and moves.
    #[error(transparent)]
    Position(#[from] ParseLineError),
    /// A keyword is not followed by a value that it takes.
    #[error("`{keyword}` cannot be followed by `{found}`")]
    Value {
        /// The keyword, such as `bestmove`.
        keyword: &'static str,
        /// The start of the word after it. It is empty at the end of the line.
        found: String,
    },
}

impl ParseUsiError {
    pub(super) fn value(keyword: &'static str, found: Option<&str>) -> ParseUsiError {
        let start: String = found.unwrap_or_default().chars().take(EXCERPT_CHARS).collect();
        ParseUsiError::Value { keyword, found: OneLine(&start).to_string() }
    }
}
