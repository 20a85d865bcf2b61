//! What can go wrong between a client and a CSA server.

use std::fmt;

use serde::{Deserialize, Serialize};
use shogi_core::{Glossary, Localize, Move};

use crate::SearchError;

/// Why a [`Client`](super::Client) cannot go on. No error contains the password.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum Error {
    /// The name cannot be sent to a server.
    #[error("a login name must be letters, digits, `_`, `-`, `@` or `.`, all in ASCII")]
    InvalidName,
    /// The password cannot be sent to a server.
    #[error("a password must be printable ASCII with no space, and not empty")]
    InvalidPassword,
    /// The server answered `LOGIN:incorrect`.
    #[error(
        "the server refused the login: the name or the password is wrong, or the name is in use"
    )]
    LoginRefused,
    /// The server closed the connection, or it broke.
    #[error("the connection is closed")]
    Closed,
    /// The server did not send a line that was due.
    #[error("the server did not answer in time")]
    ServerTimeout,
    /// The opponent or the server rejected the game before it started.
    #[error("the game was rejected by {by}")]
    Rejected { by: String },
    /// The game summary lacks a key or a block that a game needs.
    #[error("the game summary has no `{key}`")]
    MissingKey { key: String },
    /// A line of the game summary is malformed, or asks for something that is not supported.
    #[error("line {line} of the game summary is not valid or not supported: `{text}`")]
    InvalidLine { line: usize, text: String },
    /// The position in the game summary cannot be played from.
    #[error("the position in the game summary is not valid: {reason}")]
    InvalidPosition { reason: String },
    /// The game summary is larger than the limit.
    #[error("the game summary is longer than {limit} bytes")]
    SummaryTooLong { limit: usize },
    /// The game is longer than the limit.
    #[error("the game is longer than {limit} plies")]
    GameTooLong { limit: usize },
    /// The server sent a malformed or illegal move, and then did not end the game.
    #[error("the server sent the move `{text}`, which cannot be played")]
    ServerMove { text: String },
    /// The engine chose an illegal move. The client resigned.
    #[error("the engine chose the illegal move {mv}")]
    EngineMove {
        #[serde(rename = "move")]
        mv: Move,
    },
    /// The engine failed. If a game had started, the client resigned.
    #[error(transparent)]
    #[serde(untagged)]
    Engine(#[from] SearchError),
}

impl Error {
    /// A stable name for the kind of error, such as `login-refused`.
    pub fn code(&self) -> &'static str {
        match self {
            Error::InvalidName => "invalid-name",
            Error::InvalidPassword => "invalid-password",
            Error::LoginRefused => "login-refused",
            Error::Closed => "closed",
            Error::ServerTimeout => "server-timeout",
            Error::Rejected { .. } => "rejected",
            Error::MissingKey { .. } => "missing-key",
            Error::InvalidLine { .. } => "invalid-line",
            Error::InvalidPosition { .. } => "invalid-position",
            Error::SummaryTooLong { .. } => "summary-too-long",
            Error::GameTooLong { .. } => "game-too-long",
            Error::ServerMove { .. } => "server-move",
            Error::EngineMove { .. } => "engine-move",
            Error::Engine(why) => why.code(),
        }
    }
}

impl Localize for Error {
    fn fmt_japanese(&self, f: &mut fmt::Formatter<'_>, glossary: Glossary<'_>) -> fmt::Result {
        match self {
            Error::InvalidName => {
                f.write_str("ログイン名に使えるのは半角の英数字と `_-@.` だけです")
            }
            Error::InvalidPassword => f.write_str("パスワードは空白のない半角文字にしてください"),
            Error::LoginRefused => {
                f.write_str("ログインを拒否されました。名前かパスワードが違うか、名前が使用中です")
            }
            Error::Closed => f.write_str("接続が切れました"),
            Error::ServerTimeout => f.write_str("サーバーから時間内に応答がありません"),
            Error::Rejected { by } => write!(f, "{by}が対局を拒否しました"),
            Error::MissingKey { key } => write!(f, "対局条件に `{key}` がありません"),
            Error::InvalidLine { line, text } => {
                write!(f, "対局条件の{line}行目が不正か未対応です: `{text}`")
            }
            Error::InvalidPosition { reason } => write!(f, "対局条件の局面が不正です: {reason}"),
            Error::SummaryTooLong { limit } => write!(f, "対局条件が{limit}バイトを超えています"),
            Error::GameTooLong { limit } => write!(f, "対局が{limit}手を超えています"),
            Error::ServerMove { text } => write!(f, "サーバーから届いた `{text}` は指せない手です"),
            Error::EngineMove { mv } => write!(f, "エンジンが反則手 {mv} を選びました"),
            Error::Engine(why) => why.fmt_japanese(f, glossary),
        }
    }
}
