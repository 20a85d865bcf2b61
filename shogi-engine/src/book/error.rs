//! Why a book cannot be read.

use std::{fmt, io};

use serde::{Serialize, Serializer};
use shogi_core::{IllegalMove, Move, ParsePositionError};
use shogi_notation::training::UnpackError;

use super::Format;

/// Where and why a book could not be read.
#[derive(Debug, thiserror::Error, Serialize)]
#[non_exhaustive]
pub struct BookError {
    /// The number of the line, from 1. It is 0 in a binary book, and in one that is searched on disk.
    pub line: u64,
    /// The place in bytes from the start of the file, where there is no line number.
    pub offset: Option<u64>,
    /// What is wrong.
    #[serde(flatten)]
    pub cause: Cause,
}

/// What is wrong with a book, or with one part of it.
#[derive(Debug, thiserror::Error, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum Cause {
    /// The reader failed.
    #[error(transparent)]
    #[serde(serialize_with = "message")]
    Io(#[from] io::Error),
    /// The input is empty, or has something else before its first position.
    #[error("expected a book in YaneuraOu's text format, where moves follow an `sfen` line")]
    NotABook,
    /// The line is too long.
    #[error("the line is longer than the limit of {limit} characters")]
    LongLine { limit: usize },
    /// A field on a move's line cannot be parsed.
    #[error("expected {expected}, found {found:?}")]
    Field { expected: &'static str, found: String },
    /// The move cannot be played in its position.
    #[error("{mv} is illegal: {why}")]
    IllegalMove { mv: Move, why: IllegalMove },
    /// The bytes do not have the structure of a binary format.
    #[error("the file is damaged, or is not a .{} book", format.extension())]
    Malformed { format: Format },
    /// A binary book ends too soon.
    #[error("the file is cut off")]
    CutOff,
    /// A `.ybb` book uses a later version's features.
    #[error("the header has unknown flags: {flags:#x}")]
    UnknownFlags { flags: u64 },
    /// The bits are not a move.
    #[error("{bits} is not the code of a move")]
    BadMoveCode { bits: u32 },
    /// A binary book lists more moves for one position than any position has.
    #[error("a position has more than the limit of {limit} moves")]
    TooManyMoves { limit: usize },
    /// The keys of an Apery book are out of order.
    #[error("the entries are not sorted by key")]
    Unsorted,
    /// An Apery or ShogiGUI book has moves whose positions cannot be worked out.
    #[error("{moves} moves are in positions that cannot be reached from a known start")]
    Unreachable { moves: u64 },
    /// The book needs more memory than it is allowed.
    #[error("the book needs more than the limit of {megabytes} MB of memory")]
    TooLarge { megabytes: u64 },
    /// The system has no more memory to give.
    #[error("the book does not fit in memory")]
    OutOfMemory,
    /// The crate was built without the feature that reads ShogiGUI's books.
    #[error("reading a .sbk book needs the `sbk` feature of shogi-engine")]
    SbkDisabled,
    /// An `sfen` line does not give a position.
    #[error("in the SFEN, {0}")]
    #[serde(untagged)]
    Position(#[from] ParsePositionError),
    /// A position of a `.ybb` book is damaged.
    #[error("the packed position is damaged: {0}")]
    #[serde(untagged)]
    PackedPosition(UnpackError),
}

fn message<S: Serializer>(why: &io::Error, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map([("message", why.to_string())])
}

impl BookError {
    /// The [code](Cause::code) of the cause.
    pub fn code(&self) -> &'static str {
        self.cause.code()
    }
}

impl Cause {
    /// A stable name for the kind of error, for programs: `cut-off`.
    pub fn code(&self) -> &'static str {
        match self {
            Cause::Io(_) => "io",
            Cause::NotABook => "not-a-book",
            Cause::LongLine { .. } => "long-line",
            Cause::Field { .. } => "field",
            Cause::IllegalMove { .. } => "illegal-move",
            Cause::Malformed { .. } => "malformed",
            Cause::CutOff => "cut-off",
            Cause::UnknownFlags { .. } => "unknown-flags",
            Cause::BadMoveCode { .. } => "bad-move-code",
            Cause::TooManyMoves { .. } => "too-many-moves",
            Cause::Unsorted => "unsorted",
            Cause::Unreachable { .. } => "unreachable",
            Cause::TooLarge { .. } => "too-large",
            Cause::OutOfMemory => "out-of-memory",
            Cause::SbkDisabled => "sbk-disabled",
            Cause::Position(why) => why.code(),
            Cause::PackedPosition(why) => why.code(),
        }
    }

    pub(super) fn at_line(self, line: u64) -> BookError {
        BookError { line, offset: None, cause: self }
    }

    pub(super) fn at_byte(self, offset: u64) -> BookError {
        BookError { line: 0, offset: Some(offset), cause: self }
    }

    /// An error about the book as a whole.
    pub(super) fn anywhere(self) -> BookError {
        self.at_line(0)
    }

    /// The cause for a failed read of a binary book.
    pub(super) fn of_read(why: io::Error) -> Cause {
        if why.kind() == io::ErrorKind::UnexpectedEof { Cause::CutOff } else { Cause::Io(why) }
    }
}

impl fmt::Display for BookError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.offset) {
            (0, None) => write!(f, "{}", self.cause),
            (0, Some(offset)) => write!(f, "byte {offset}: {}", self.cause),
            (line, _) => write!(f, "line {line}: {}", self.cause),
        }
    }
}
