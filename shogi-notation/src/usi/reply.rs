//! The lines that an engine sends.

use std::fmt;
use std::str::FromStr;

use shogi_core::Move;

use super::words::{OneLine, Words, write_field};
use super::{EngineOption, Info, ParseUsiError};

/// A line from an engine to a GUI.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "nearly every line is the large one")]
pub enum Reply {
    /// `id name`.
    Name(String),
    /// `id author`.
    Author(String),
    /// `option`.
    Option(EngineOption),
    /// `usiok`: the last line of the answer to `usi`.
    UsiOk,
    /// `readyok`: the answer to `isready`.
    ReadyOk,
    /// `info`.
    Info(Info),
    /// `bestmove`: the answer to `go`.
    BestMove(BestMove),
    /// `checkmate`: the answer to `go mate`.
    Checkmate(Checkmate),
    /// `copyprotection`.
    CopyProtection(Status),
    /// `registration`.
    Registration(Status),
}

/// What an engine does on its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BestMove {
    /// `bestmove M [ponder M2]`.
    Move {
        /// The move to play.
        mv: Move,
        /// The reply that the engine expects.
        ponder: Option<Move>,
    },
    /// `bestmove resign`.
    Resign,
    /// `bestmove win`: an entering-king declaration.
    Win,
}

/// The result of a mate search.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Checkmate {
    /// The moves of a mate. There is at least one.
    Mate(Vec<Move>),
    /// `nomate`: there is no mate.
    NoMate,
    /// `timeout`: the search ended undecided.
    Timeout,
    /// `notimplemented`: the engine has no mate search for this position.
    NotImplemented,
}

/// The state of an engine's copy protection or registration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// `checking`.
    Checking,
    /// `ok`.
    Ok,
    /// `error`.
    Error,
}

impl FromStr for Reply {
    type Err = ParseUsiError;

    /// The keyword must come first, because engines also print banners and logs.
    fn from_str(line: &str) -> Result<Reply, ParseUsiError> {
        let mut words = Words::new(line);
        Ok(match words.next().unwrap_or_default() {
            "id" if words.eat("name") => Reply::Name(words.rest().to_owned()),
            "id" if words.eat("author") => Reply::Author(words.rest().to_owned()),
            "id" => return Err(ParseUsiError::value("id", words.next())),
            "option" => Reply::Option(EngineOption::read(words)?),
            "usiok" => Reply::UsiOk,
            "readyok" => Reply::ReadyOk,
            "info" => Reply::Info(Info::read(words)),
            "bestmove" => Reply::BestMove(read_best_move(words)?),
            "checkmate" => Reply::Checkmate(read_checkmate(words)?),
            "copyprotection" => Reply::CopyProtection(read_status("copyprotection", words)?),
            "registration" => Reply::Registration(read_status("registration", words)?),
            _ => return Err(ParseUsiError::UnknownKeyword),
        })
    }
}

/// The move to ponder on is only advice, so a bad one is dropped.
fn read_best_move(mut words: Words<'_>) -> Result<BestMove, ParseUsiError> {
    if let Some(mv) = words.mv() {
        return Ok(BestMove::Move { mv, ponder: words.until("ponder").and_then(|_| words.mv()) });
    }
    match words.next() {
        Some("resign") => Ok(BestMove::Resign),
        Some("win") => Ok(BestMove::Win),
        other => Err(ParseUsiError::value("bestmove", other)),
    }
}

fn read_checkmate(mut words: Words<'_>) -> Result<Checkmate, ParseUsiError> {
    let moves = words.moves();
    match (moves.is_empty(), words.next()) {
        (false, None) => Ok(Checkmate::Mate(moves)),
        (true, Some("nomate")) => Ok(Checkmate::NoMate),
        (true, Some("timeout")) => Ok(Checkmate::Timeout),
        (true, Some("notimplemented")) => Ok(Checkmate::NotImplemented),
        (_, other) => Err(ParseUsiError::value("checkmate", other)),
    }
}

fn read_status(keyword: &'static str, mut words: Words<'_>) -> Result<Status, ParseUsiError> {
    match words.next() {
        Some("checking") => Ok(Status::Checking),
        Some("ok") => Ok(Status::Ok),
        Some("error") => Ok(Status::Error),
        other => Err(ParseUsiError::value(keyword, other)),
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reply::Name(name) => write!(f, "id name {}", OneLine(name)),
            Reply::Author(author) => write!(f, "id author {}", OneLine(author)),
            Reply::Option(option) => option.fmt(f),
            Reply::UsiOk => f.write_str("usiok"),
            Reply::ReadyOk => f.write_str("readyok"),
            Reply::Info(info) => info.fmt(f),
            Reply::BestMove(BestMove::Move { mv, ponder }) => {
                write!(f, "bestmove {mv}")?;
                write_field(f, "ponder", *ponder)
            }
            Reply::BestMove(BestMove::Resign) => f.write_str("bestmove resign"),
            Reply::BestMove(BestMove::Win) => f.write_str("bestmove win"),
            Reply::Checkmate(Checkmate::Mate(moves)) => {
                f.write_str("checkmate")?;
                moves.iter().try_for_each(|mv| write!(f, " {mv}"))
            }
            Reply::Checkmate(Checkmate::NoMate) => f.write_str("checkmate nomate"),
            Reply::Checkmate(Checkmate::Timeout) => f.write_str("checkmate timeout"),
            Reply::Checkmate(Checkmate::NotImplemented) => f.write_str("checkmate notimplemented"),
            Reply::CopyProtection(status) => write!(f, "copyprotection {status}"),
            Reply::Registration(status) => write!(f, "registration {status}"),
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Status::Checking => "checking",
            Status::Ok => "ok",
            Status::Error => "error",
        })
    }
}
