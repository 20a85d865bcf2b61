//! The lines that a GUI sends.

use std::fmt;
use std::str::FromStr;

use shogi_core::{Color, Outcome};

use super::words::{OneLine, Words, write_field};
use super::{Go, ParseUsiError};
use crate::positions::sfen::{ParseLineError, PositionLine};

/// The fields of an SFEN before the move number.
const SFEN_FIELDS: usize = 3;

/// A line from a GUI to an engine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// `usi`: asks for the engine's name and options.
    Usi,
    /// `debug on` or `debug off`.
    Debug {
        /// Whether the engine should send extra `info string` lines.
        on: bool,
    },
    /// `isready`: asks the engine to load its files and answer `readyok`.
    IsReady,
    /// `setoption name N [value V]`.
    SetOption {
        /// The option's name.
        name: String,
        /// Its value as text, which [`EngineOption::read_value`](super::EngineOption::read_value)
        /// checks. A button has none.
        value: Option<String>,
    },
    /// `register`, with the rest of the line: `later`, or `name N code C`.
    Register(String),
    /// `usinewgame`.
    NewGame,
    /// `position`: the game to search next.
    Position(PositionLine),
    /// `go`: starts a search.
    Go(Go),
    /// `ponderhit`: the opponent played the expected move. Some GUIs send the clocks with it.
    PonderHit(Go),
    /// `stop`: asks for the answer now.
    Stop,
    /// `gameover`, with the result if the line has one.
    GameOver(Option<GameResult>),
    /// `quit`.
    Quit,
}

/// How a game ended for the engine that is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// `win`.
    Win,
    /// `lose`.
    Lose,
    /// `draw`.
    Draw,
}

impl GameResult {
    /// The result of `outcome` for `player`.
    pub fn new(outcome: Outcome, player: Color) -> GameResult {
        match outcome.winner {
            Some(winner) if winner == player => GameResult::Win,
            Some(_) => GameResult::Lose,
            None => GameResult::Draw,
        }
    }

    fn named(word: &str) -> Option<GameResult> {
        let results = [GameResult::Win, GameResult::Lose, GameResult::Draw];
        results.into_iter().find(|result| result.to_string() == word)
    }
}

impl FromStr for Command {
    type Err = ParseUsiError;

    /// Skips unknown words before the command, as the protocol requires.
    fn from_str(line: &str) -> Result<Command, ParseUsiError> {
        let mut words = Words::new(line);
        loop {
            return Ok(match words.next().ok_or(ParseUsiError::UnknownKeyword)? {
                "usi" => Command::Usi,
                "debug" => Command::Debug { on: !words.eat("off") },
                "isready" => Command::IsReady,
                "setoption" => read_set_option(words),
                "register" => Command::Register(words.rest().to_owned()),
                "usinewgame" => Command::NewGame,
                "position" => Command::Position(read_position(words)?),
                "go" => Command::Go(Go::read(words)),
                "ponderhit" => Command::PonderHit(Go::read(words)),
                "stop" => Command::Stop,
                "gameover" => Command::GameOver(words.find_map(GameResult::named)),
                "quit" => Command::Quit,
                _ => continue,
            });
        }
    }
}

fn read_set_option(mut words: Words<'_>) -> Command {
    words.until("name");
    let (name, value) = match words.until("value") {
        Some(name) => (name, Some(words.rest().to_owned())),
        None => (words.rest(), None),
    };
    Command::SetOption { name: name.to_owned(), value }
}

fn read_position(words: Words<'_>) -> Result<PositionLine, ParseLineError> {
    words.rest().parse().or_else(|why| without_unknown_words(words).parse().map_err(|_| why))
}

/// A word that may be a mistyped move is kept and then refused, because skipping it would give the
/// turn to the wrong side.
fn without_unknown_words(mut words: Words<'_>) -> String {
    let mut kept = Vec::new();
    while let Some(word) = words.next() {
        let is_keyword = matches!(word, "startpos" | "sfen" | "moves");
        let may_be_move = matches!(word, "pass" | "null")
            || word.contains(|it: char| !it.is_ascii_alphabetic() && it != '_');
        if is_keyword || may_be_move {
            kept.push(word);
        }
        if word == "sfen" {
            kept.extend(words.by_ref().take(SFEN_FIELDS));
        }
    }
    kept.join(" ")
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Command::Usi => f.write_str("usi"),
            Command::Debug { on } => write!(f, "debug {}", if *on { "on" } else { "off" }),
            Command::IsReady => f.write_str("isready"),
            Command::SetOption { name, value } => {
                write!(f, "setoption name {}", OneLine(name))?;
                write_field(f, "value", value.as_deref().map(OneLine))
            }
            Command::Register(text) => write!(f, "register {}", OneLine(text)),
            Command::NewGame => f.write_str("usinewgame"),
            Command::Position(line) => line.fmt(f),
            Command::Go(go) => go.write("go", f),
            Command::PonderHit(go) => go.write("ponderhit", f),
            Command::Stop => f.write_str("stop"),
            Command::GameOver(Some(result)) => write!(f, "gameover {result}"),
            Command::GameOver(None) => f.write_str("gameover"),
            Command::Quit => f.write_str("quit"),
        }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            GameResult::Win => "win",
            GameResult::Lose => "lose",
            GameResult::Draw => "draw",
        })
    }
}
