//! Why training data cannot be read or written.

use std::io;

use serde::{Serialize, Serializer};
use shogi_core::{IllegalMove, Move};

use crate::positions::packed::{PackError, UnpackError};

/// Where and why a sample or a game could not be read.
#[derive(Debug, thiserror::Error, Serialize)]
#[error("byte {offset}: {cause}")]
#[non_exhaustive]
pub struct ReadError {
    /// Where the sample or the game begins, in bytes from the start of the input.
    pub offset: u64,
    /// What is wrong with it.
    #[serde(flatten)]
    pub cause: Cause,
}

/// What is wrong with a sample or a game. A `ply` counts from 1 within its game.
#[derive(Debug, thiserror::Error, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum Cause {
    /// The input failed.
    #[error(transparent)]
    #[serde(serialize_with = "message")]
    Io(io::Error),
    /// The input has no bytes.
    #[error("the file is empty")]
    Empty,
    /// The input ends inside a sample or a game.
    #[error("the file is cut off: its last {bytes} bytes are not a whole sample or game")]
    CutOff { bytes: u64 },
    /// The 16 bits are not a move.
    #[error("at ply {ply}, {bits} is not the code of a move")]
    BadMoveCode { ply: usize, bits: u16 },
    /// A move of a game cannot be played.
    #[error("at ply {ply}, {mv} is illegal: {why}")]
    IllegalMove { ply: usize, mv: Move, why: IllegalMove },
    /// A game goes on after a resignation or another value that is not a move.
    #[error("ply {ply} has no move, but the game goes on")]
    MissingMove { ply: usize },
    /// The result's byte has no meaning.
    #[error("{byte} is not a game's result")]
    BadResult { byte: u8 },
    /// HCPE3's byte for the opponent has no meaning.
    #[error("the opponent's side is {byte}, but must be 0, 1 or 2")]
    BadOpponent { byte: u8 },
    /// The first byte of a `.pack` game has no meaning.
    #[error("a game begins with the byte {byte}, but must begin with 0 or 1")]
    BadStartMark { byte: u8 },
    /// A game has more than [`MAX_MOVES`](super::MAX_MOVES).
    #[error("the game has more than the limit of {} moves", super::MAX_MOVES)]
    TooManyMoves,
    /// A move has more than [`MAX_CANDIDATES`](super::MAX_CANDIDATES).
    #[error("ply {ply} has {count} candidates, but the limit is {}", super::MAX_CANDIDATES)]
    TooManyCandidates { ply: usize, count: usize },
    /// The packed position is damaged, or is in the other format's code.
    #[error("the packed position is damaged or in another format: {0}")]
    #[serde(untagged)]
    Position(UnpackError),
}

/// Why a sample or a game was not written.
#[derive(Debug, thiserror::Error, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum WriteError {
    /// The output failed.
    #[error(transparent)]
    #[serde(serialize_with = "message")]
    Io(#[from] io::Error),
    /// The record is of a variant.
    #[error("training data holds standard shogi only, not {variant}")]
    Variant { variant: String },
    /// The move has a square or a piece that standard shogi lacks.
    #[error("{mv} is not a move of standard shogi")]
    ForeignMove { mv: Move },
    /// A game has more than [`MAX_MOVES`](super::MAX_MOVES).
    #[error("the game has more than the limit of {} moves", super::MAX_MOVES)]
    TooManyMoves,
    /// A move has more than [`MAX_CANDIDATES`](super::MAX_CANDIDATES).
    #[error("a move has more than the limit of {} candidates", super::MAX_CANDIDATES)]
    TooManyCandidates,
    /// The position cannot be packed.
    #[error(transparent)]
    #[serde(untagged)]
    Position(#[from] PackError),
}

fn message<S: Serializer>(why: &io::Error, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map([("message", why.to_string())])
}

impl ReadError {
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
            Cause::Empty => "empty",
            Cause::CutOff { .. } => "cut-off",
            Cause::Position(why) => why.code(),
            Cause::BadMoveCode { .. } => "bad-move-code",
            Cause::IllegalMove { .. } => "illegal-move",
            Cause::MissingMove { .. } => "missing-move",
            Cause::BadResult { .. } => "bad-result",
            Cause::BadOpponent { .. } => "bad-opponent",
            Cause::BadStartMark { .. } => "bad-start-mark",
            Cause::TooManyMoves => "too-many-moves",
            Cause::TooManyCandidates { .. } => "too-many-candidates",
        }
    }
}

impl WriteError {
    /// A stable name for the kind of error, for programs: `variant`.
    pub fn code(&self) -> &'static str {
        match self {
            WriteError::Io(_) => "io",
            WriteError::Variant { .. } => "variant",
            WriteError::Position(why) => why.code(),
            WriteError::ForeignMove { .. } => "foreign-move",
            WriteError::TooManyMoves => "too-many-moves",
            WriteError::TooManyCandidates => "too-many-candidates",
        }
    }
}
