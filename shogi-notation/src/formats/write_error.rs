//! Why a game could not be written.

use std::io;

use serde::Serialize;
use shogi_core::Rules;
use shogi_variants::Variant;

use super::Format;
use crate::record::Record;

/// Why nothing was written.
#[derive(Debug, thiserror::Error, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum WriteError {
    /// The format has no way to write the variant's board or pieces.
    #[error("{format} cannot hold a game of {variant}; {} can", Self::format_that_holds(variant))]
    Variant { format: Format, variant: String },
    /// The game is too large to be read back from the format.
    #[error("{format} cannot hold more than {limit} {what}")]
    PastLimit { format: Format, what: &'static str, limit: usize },
    /// A [`Writer`](crate::Writer) was given a second game.
    #[error("a {format} file holds only one game")]
    OneGameAFile { format: Format },
    /// A [`Writer`](crate::Writer) was given a game that was written in another format.
    #[error("a game in {found} cannot go in a {expected} file")]
    OtherFormat { expected: Format, found: Format },
    /// Writing to the stream failed.
    #[error(transparent)]
    #[serde(serialize_with = "super::error::serialize_io")]
    Io(#[from] io::Error),
}

impl WriteError {
    /// A stable word for programs, such as `one-game-a-file`.
    pub fn code(&self) -> &'static str {
        match self {
            WriteError::Variant { .. } => "variant",
            WriteError::PastLimit { .. } => "past-limit",
            WriteError::OneGameAFile { .. } => "one-game-a-file",
            WriteError::OtherFormat { .. } => "other-format",
            WriteError::Io(_) => "io",
        }
    }

    /// PGN holds every variant, and PSN is the better choice in the shogi family.
    pub(super) fn format_that_holds(variant: &str) -> Format {
        let is_shogi = variant.parse().is_ok_and(|it: Variant| !it.start().is_chess_family());
        if is_shogi { Format::Psn } else { Format::Pgn }
    }

    pub(crate) fn variant(record: &Record, format: Format) -> WriteError {
        WriteError::Variant { format, variant: record.start().variant_name().to_owned() }
    }
}
