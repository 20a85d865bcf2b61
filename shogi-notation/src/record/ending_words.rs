//! An ending as the last comment of its line: `{resign}`, `{Gote wins: time}`.
//!
//! The sides are Sente and Gote, since Black and White change places in PGN.

use shogi_core::{Color, Outcome, Reason};

use super::{Ending, REASONS, Turn};
use crate::record::headers::PLAYERS;

const OTHER_PREFIX: &str = "Ending: ";

/// The longest text of an ending, except for [`Ending::Other`].
const LONGEST_WORDS: usize = 40;

pub(crate) fn words_for(ending: &Ending, turn: Turn) -> String {
    let result =
        ending.winner().map_or("Draw".to_owned(), |it| format!("{} wins", PLAYERS[it.index()]));
    match ending {
        _ if *ending == turn.lost_by(Reason::Resignation) => "resign".to_owned(),
        Ending::Outcome(outcome) => format!("{result}: {}", outcome.reason),
        Ending::WinByDefault(_) => format!("{result}: default"),
        Ending::Win(_) | Ending::Draw => result,
        Ending::Interrupted | Ending::NoMate => ending.to_string(),
        Ending::Other(words) => format!("{OTHER_PREFIX}{words}"),
    }
}

pub(crate) fn of_words(words: &str, turn: Turn) -> Option<Ending> {
    if let Some(other) = words.strip_prefix(OTHER_PREFIX) {
        return Some(Ending::Other(other.to_owned()));
    }
    let words = (words.len() <= LONGEST_WORDS).then(|| words.to_ascii_lowercase())?;
    let (result, reason) = words.split_once(": ").map_or((&*words, None), |it| (it.0, Some(it.1)));
    let winner = match (result.trim_end_matches('.'), reason) {
        ("sente wins", _) => Some(Color::Black),
        ("gote wins", _) => Some(Color::White),
        ("draw", _) => None,
        ("resign" | "resigns" | "resigned", None) => {
            return Some(turn.lost_by(Reason::Resignation));
        }
        ("mate" | "checkmate", None) => return Some(turn.lost_by(Reason::Checkmate)),
        ("sennichite", None) => return Some(Ending::draw(Reason::Repetition)),
        ("jishogi", None) => return Some(Ending::draw(Reason::Impasse)),
        ("interrupted", None) => return Some(Ending::Interrupted),
        ("no mate", None) => return Some(Ending::NoMate),
        _ => return None,
    };
    match reason {
        None => Some(winner.map_or(Ending::Draw, Ending::Win)),
        Some("default") => winner.map(Ending::WinByDefault),
        Some(word) => {
            let reason = REASONS.iter().find(|it| it.0.to_string() == word)?.0;
            Some(Outcome { winner, reason }.into())
        }
    }
}
