//! How an engine can fail.

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use shogi_core::{IllegalMove, Language, Localize, Move, Rules};
use shogi_notation::usi::{EngineOption, OptionKind};

/// The most characters of a bad line that an error repeats.
const EXCERPT_CHARS: usize = 80;
/// The most characters of another error's message, which may itself quote a line.
const CAUSE_CHARS: usize = 300;

/// Why an engine did not do what it was asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum SearchError {
    /// The engine's program could not be started.
    #[error("cannot run {program}: {cause}")]
    Spawn { program: String, cause: String },
    /// The engine does not play the variant.
    #[error("the engine does not play the variant {name}")]
    UnsupportedVariant { name: String },
    /// The engine's protocol has no way to limit its nodes.
    #[error("the engine takes no limit on nodes")]
    UnsupportedNodeLimit,
    /// The engine has no option of this name.
    #[error("there is no option {name}")]
    UnknownOption { name: String },
    /// The option does not take the value.
    #[error("{name} takes {}, not `{found}`", values_of(.kind))]
    BadValue { name: String, kind: OptionKind, found: String },
    /// A file that an option names cannot be opened, or is damaged.
    #[error("cannot use {path}: {cause}")]
    File { path: String, cause: String },
    /// Any other failure, for an engine of your own.
    #[error("{message}")]
    Other { message: String },
    /// The engine misbehaved.
    #[error("the engine failed: {0}")]
    #[serde(untagged)]
    Fault(#[from] Fault),
}

/// How an engine misbehaved. In a match, each fault loses the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum Fault {
    /// The engine exited, or closed its output.
    #[error("it crashed")]
    Crash,
    /// The engine overran its clock, or stopped answering.
    #[error("it did not answer in time")]
    Timeout,
    /// The engine played an illegal move, or sent text that is not a move.
    #[error("its move `{text}` is illegal: {reason}")]
    IllegalMove { text: String, reason: String },
    /// The engine declared an entering king or claimed a result, and the rules do not agree.
    #[error("its claim `{claim}` is false: {reason}")]
    FalseClaim { claim: String, reason: String },
    /// The engine rejected a legal move or position.
    #[error("it refused the game with `{complaint}`")]
    Refusal { complaint: String },
    /// The engine sent a line of more than a megabyte, or a million lines without an answer.
    #[error("it flooded its output")]
    Flood,
}

impl SearchError {
    /// An error with the message of `why`, for an engine of your own.
    pub fn other(why: impl Display) -> SearchError {
        SearchError::Other { message: why.to_string() }
    }

    /// A stable word for programs, such as `unknown-option`. A fault gives its own.
    pub fn code(&self) -> &'static str {
        match self {
            SearchError::Spawn { .. } => "spawn",
            SearchError::UnsupportedVariant { .. } => "unsupported-variant",
            SearchError::UnsupportedNodeLimit => "unsupported-node-limit",
            SearchError::UnknownOption { .. } => "unknown-option",
            SearchError::BadValue { .. } => "bad-value",
            SearchError::File { .. } => "file",
            SearchError::Other { .. } => "other",
            SearchError::Fault(fault) => fault.code(),
        }
    }

    pub(crate) fn unknown_option(name: &str) -> SearchError {
        SearchError::UnknownOption { name: excerpt(name) }
    }

    pub(crate) fn bad_value(option: &EngineOption, text: &str) -> SearchError {
        let EngineOption { name, kind, .. } = option.clone();
        SearchError::BadValue { name, kind, found: excerpt(text) }
    }

    pub(crate) fn file(path: &str, cause: impl Display) -> SearchError {
        SearchError::File { path: excerpt(path), cause: clipped(&cause.to_string(), CAUSE_CHARS) }
    }
}

impl Fault {
    /// A stable word for programs, such as `timeout`.
    pub fn code(&self) -> &'static str {
        match self {
            Fault::Crash => "crash",
            Fault::Timeout => "timeout",
            Fault::IllegalMove { .. } => "illegal-move",
            Fault::FalseClaim { .. } => "false-claim",
            Fault::Refusal { .. } => "refusal",
            Fault::Flood => "flood",
        }
    }

    pub(crate) fn illegal(text: &str, reason: impl Display) -> Fault {
        Fault::IllegalMove { text: excerpt(text), reason: reason.to_string() }
    }

    /// The fault of playing `mv` in `position`, where it breaks the rule `why`.
    pub(crate) fn refused(position: &impl Rules, mv: Move, why: &IllegalMove) -> Fault {
        let text = mv.display_in(Language::English, position).to_string();
        Fault::illegal(&text, why.display_in(Language::English, position))
    }

    pub(crate) fn false_claim(claim: &str, reason: impl Display) -> Fault {
        Fault::FalseClaim { claim: excerpt(claim), reason: reason.to_string() }
    }
}

fn values_of(kind: &OptionKind) -> String {
    match kind {
        OptionKind::Check { .. } => "true or false".to_owned(),
        OptionKind::Spin { min, max, .. } => format!("a number from {min} to {max}"),
        OptionKind::Combo { choices, .. } => format!("one of {}", choices.join(", ")),
        _ => "text".to_owned(),
    }
}

/// The start of `text`, with control characters as spaces, to quote within one line.
pub(crate) fn excerpt(text: &str) -> String {
    clipped(text, EXCERPT_CHARS)
}

fn clipped(text: &str, chars: usize) -> String {
    let mut kept = text.trim().chars().map(|it| if it.is_control() { ' ' } else { it });
    let start: String = kept.by_ref().take(chars).collect();
    if kept.next().is_some() { start + "..." } else { start }
}
