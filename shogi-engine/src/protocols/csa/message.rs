//! The lines that a CSA server sends, outside a game summary.

use shogi_core::Reason;

/// One line from the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Message<'a> {
    LoginAccepted,
    LoginRefused,
    LoggedOut,
    BeginSummary,
    EndSummary,
    Start {
        id: &'a str,
    },
    Rejected {
        by: &'a str,
    },
    /// A move of either side, and what follows its first comma. Neither has been checked.
    Move {
        text: &'a str,
        fields: &'a str,
    },
    /// `%TORYO`, `%KACHI` or the like, without the `%`.
    Action {
        word: &'a str,
        fields: &'a str,
    },
    /// Why the game ends. The result follows.
    Reason(Reason),
    Result(GameResult),
    /// Anything else. The protocol asks clients to skip it.
    Unknown,
}

/// The last line of a game, from the client's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    Win,
    Lose,
    Draw,
    /// The server cut the game off, usually at the move limit.
    Censored,
    /// The server stopped the game, and may resume it later.
    Interrupted,
}

impl Message<'_> {
    pub fn parse(line: &str) -> Message<'_> {
        let line = line.trim();
        let (head, fields) = line.split_once(',').unwrap_or((line, ""));
        match (line, line.split_once(':')) {
            ("LOGIN:incorrect", _) => Message::LoginRefused,
            (_, Some(("LOGIN", rest))) if rest.ends_with(" OK") => Message::LoginAccepted,
            (_, Some(("LOGOUT", _))) => Message::LoggedOut,
            (_, Some(("START", id))) => Message::Start { id },
            (_, Some(("REJECT", rest))) => {
                Message::Rejected { by: rest.split_once(" by ").map_or("the server", |it| it.1) }
            }
            ("BEGIN Game_Summary", _) => Message::BeginSummary,
            ("END Game_Summary", _) => Message::EndSummary,
            ("#RESIGN", _) => Message::Reason(Reason::Resignation),
            ("#JISHOGI", _) => Message::Reason(Reason::Declaration),
            ("#ILLEGAL_MOVE" | "#ILLEGAL_ACTION", _) => Message::Reason(Reason::Foul),
            ("#TIME_UP", _) => Message::Reason(Reason::Time),
            ("#SENNICHITE", _) => Message::Reason(Reason::Repetition),
            ("#OUTE_SENNICHITE", _) => Message::Reason(Reason::PerpetualCheck),
            ("#MAX_MOVES", _) => Message::Reason(Reason::MoveLimit),
            ("#WIN", _) => Message::Result(GameResult::Win),
            ("#LOSE", _) => Message::Result(GameResult::Lose),
            ("#DRAW", _) => Message::Result(GameResult::Draw),
            ("#CENSORED", _) => Message::Result(GameResult::Censored),
            ("#CHUDAN", _) => Message::Result(GameResult::Interrupted),
            _ => match head.as_bytes() {
                [b'+' | b'-', b'0'..=b'9', ..] => Message::Move { text: head, fields },
                [b'%', b'A'..=b'Z', ..] => Message::Action { word: &head[1..], fields },
                _ => Message::Unknown,
            },
        }
    }
}
