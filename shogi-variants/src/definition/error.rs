//! Why a definition is not a variant.

use std::fmt;

use serde::Serialize;
use shogi_core::{Glossary, InvalidSetup, Localize, PieceKind};

/// The most characters of the user's text that an error repeats.
const EXCERPT: usize = 240;

/// The fault that keeps a definition from being a variant. Fields are spelt as in a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum InvalidDefinition {
    /// The text is longer than [`Variant::MAX_TOML_BYTES`](crate::Variant::MAX_TOML_BYTES).
    #[error("the definition has {bytes} bytes, and the limit is {limit}")]
    TooLong { bytes: usize, limit: usize },
    /// The text is not TOML, or a field is unknown, missing or of the wrong type.
    #[error("line {line}, column {column}: {problem}")]
    Toml { line: usize, column: usize, problem: String },
    /// A field of the variant has a value that cannot be played.
    #[error("`{field}`: {problem}")]
    Field { field: &'static str, problem: String },
    /// A field of one piece has a value that cannot be played.
    #[error("piece {kind} ({name}), `{field}`: {problem}")]
    Piece { kind: PieceKind, name: String, field: &'static str, problem: String },
    /// The start is not a position of the variant.
    #[error("`start`: {fault}")]
    Start { fault: InvalidSetup },
}

/// A `problem` stays in English, like the names of the fields that it is about.
impl Localize for InvalidDefinition {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            Self::TooLong { bytes, limit } => {
                write!(f, "定義が{bytes}バイトありますが、上限は{limit}バイトです")
            }
            Self::Toml { line, column, problem } => write!(f, "{line}行{column}列：{problem}"),
            Self::Field { field, problem } => write!(f, "`{field}` の値が不正です：{problem}"),
            Self::Piece { kind, name, field, problem } => {
                write!(f, "駒 {kind} ({name}) の `{field}` の値が不正です：{problem}")
            }
            Self::Start { fault } => write!(f, "`start`：{}", glossary.show(fault)),
        }
    }
}

impl InvalidDefinition {
    /// A stable word for programs, such as `too-long`.
    pub fn code(&self) -> &'static str {
        match self {
            InvalidDefinition::TooLong { .. } => "too-long",
            InvalidDefinition::Toml { .. } => "toml",
            InvalidDefinition::Field { .. } => "field",
            InvalidDefinition::Piece { .. } => "piece",
            InvalidDefinition::Start { .. } => "start",
        }
    }

    pub(crate) fn field(field: &'static str, problem: impl Into<String>) -> InvalidDefinition {
        InvalidDefinition::Field { field, problem: problem.into() }
    }
}

impl super::PieceDefinition {
    pub(crate) fn fault(&self, field: &'static str, problem: impl ToString) -> InvalidDefinition {
        let (kind, name) = (self.kind, clipped(&self.name));
        InvalidDefinition::Piece { kind, name, field, problem: problem.to_string() }
    }
}

/// `text` on one line and of a length that suits a message. A long text loses its middle.
pub(crate) fn clipped(text: &str) -> String {
    let printable = text.chars().map(|it| if it.is_control() { ' ' } else { it });
    let length = printable.clone().count();
    if length <= EXCERPT {
        return printable.collect();
    }
    let (head, tail) = (printable.clone().take(EXCERPT / 2), printable.skip(length - EXCERPT / 2));
    head.chain("...".chars()).chain(tail).collect()
}
