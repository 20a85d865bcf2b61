//! Why a pattern or a file of names is refused.

use std::fmt;

use serde::Serialize;
use shogi_core::{Glossary, Localize};

/// The most characters of the user's text that an error repeats.
const MAX_EXCERPT_CHARS: usize = 200;

/// Why a text is not a [`Pattern`](super::Pattern).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, serde::Deserialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum ParsePatternError {
    /// The text has no conditions.
    #[error("the pattern is empty")]
    EmptyPattern,
    /// The text has more than [`Pattern::MAX_TERMS`](super::Pattern::MAX_TERMS) conditions.
    #[error("the pattern has more than {limit} conditions")]
    TooManyConditions { limit: usize },
    /// A word is not a condition.
    #[error("`{word}` is not a condition such as S3h, R9a-5i, .4h, B* or !P2g")]
    BadCondition { word: String },
}

impl ParsePatternError {
    /// One fixed word for programs, such as `bad-condition`.
    pub fn code(&self) -> &'static str {
        match self {
            ParsePatternError::EmptyPattern => "empty-pattern",
            ParsePatternError::TooManyConditions { .. } => "too-many-conditions",
            ParsePatternError::BadCondition { .. } => "bad-condition",
        }
    }
}

impl Localize for ParsePatternError {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, _: Glossary<'_>) -> fmt::Result {
        match self {
            ParsePatternError::EmptyPattern => f.write_str("パターンが空です"),
            ParsePatternError::TooManyConditions { limit } => {
                write!(f, "パターンの条件が{limit}個を超えています")
            }
            ParsePatternError::BadCondition { word } => {
                write!(f, "`{word}` は条件として読めません（例: S3h, R9a-5i, .4h, B*, !P2g）")
            }
        }
    }
}

/// Why [`Catalogue::extended`](super::Catalogue::extended) refused a file. Each `name` is the
/// Japanese name of the entry at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum CatalogueError {
    /// The text is longer than [`Catalogue::MAX_TOML_BYTES`](super::Catalogue::MAX_TOML_BYTES).
    #[error("the file has more than {limit} bytes")]
    TooLong { limit: usize },
    /// The catalogue would pass [`Catalogue::MAX_NAMES`](super::Catalogue::MAX_NAMES).
    #[error("the catalogue would have more than {limit} names")]
    TooManyNames { limit: usize },
    /// A list has more than [`Catalogue::MAX_LIST_ITEMS`](super::Catalogue::MAX_LIST_ITEMS) items.
    #[error("{name}, `{field}`: the list has more than {limit} items")]
    ListTooLong { name: String, field: &'static str, limit: usize },
    /// The text is not TOML, or a field is unknown, missing or of the wrong type.
    #[error("line {line}, column {column}: {problem}")]
    Toml { line: usize, column: usize, problem: String },
    /// A name or an alias is blank, or has a control character such as a line break.
    #[error("{name:?}: a name must be one line of text, and not blank")]
    BadName { name: String },
    /// A name or an alias already belongs to another entry.
    #[error("{name}: `{spelling}` is already the name of another entry")]
    Duplicate { name: String, spelling: String },
    /// A field refers to a name that does not exist.
    #[error("{name}, `{field}`: no entry has the Japanese name `{missing}`")]
    UnknownName { name: String, field: &'static str, missing: String },
    /// A parent comes later in the catalogue, or is of the other kind.
    #[error("{name}, `parents`: `{parent}` must be an earlier entry of the same kind")]
    BadParent { name: String, parent: String },
    /// A pattern cannot be read.
    #[error("{name}, `{field}`: {cause}")]
    Pattern { name: String, field: &'static str, cause: ParsePatternError },
    /// A pattern has a piece or a square that standard shogi lacks.
    #[error("{name}, `{field}`: the pattern has a piece or a square that standard shogi lacks")]
    NotStandard { name: String, field: &'static str },
}

impl CatalogueError {
    /// One fixed word for programs, such as `unknown-name`.
    pub fn code(&self) -> &'static str {
        match self {
            CatalogueError::TooLong { .. } => "too-long",
            CatalogueError::TooManyNames { .. } => "too-many-names",
            CatalogueError::ListTooLong { .. } => "list-too-long",
            CatalogueError::Toml { .. } => "toml",
            CatalogueError::BadName { .. } => "bad-name",
            CatalogueError::Duplicate { .. } => "duplicate",
            CatalogueError::UnknownName { .. } => "unknown-name",
            CatalogueError::BadParent { .. } => "bad-parent",
            CatalogueError::Pattern { .. } => "pattern",
            CatalogueError::NotStandard { .. } => "not-standard",
        }
    }
}

impl Localize for CatalogueError {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            CatalogueError::TooLong { limit } => write!(f, "ファイルが{limit}バイトを超えています"),
            CatalogueError::TooManyNames { limit } => write!(f, "名前が{limit}個を超えています"),
            CatalogueError::ListTooLong { name, field, limit } => {
                write!(f, "{name}の `{field}`: 項目が{limit}個を超えています")
            }
            CatalogueError::Toml { line, column, problem } => {
                write!(f, "{line}行{column}列: {problem}")
            }
            CatalogueError::BadName { name } => {
                write!(f, "{name:?}: 名前は空でない一行にしてください")
            }
            CatalogueError::Duplicate { name, spelling } => {
                write!(f, "{name}: `{spelling}` はすでに別の項目の名前です")
            }
            CatalogueError::UnknownName { name, field, missing } => {
                write!(f, "{name}の `{field}`: `{missing}` という名前の項目はありません")
            }
            CatalogueError::BadParent { name, parent } => write!(
                f,
                "{name}の `parents`: `{parent}` は同じ種類で、先に定義した項目にしてください"
            ),
            CatalogueError::Pattern { name, field, cause } => {
                write!(f, "{name}の `{field}`: {}", glossary.show(cause))
            }
            CatalogueError::NotStandard { name, field } => {
                write!(f, "{name}の `{field}`: 本将棋にない駒か升があります")
            }
        }
    }
}

/// The start of `text`, on one line.
pub(super) fn excerpt(text: &str) -> String {
    let mut chars = text.chars().map(|it| if it.is_control() { ' ' } else { it });
    let start: String = chars.by_ref().take(MAX_EXCERPT_CHARS).collect();
    start + if chars.next().is_some() { "..." } else { "" }
}
