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

/// What a word of an English sentence says about the ending.
#[derive(Clone, Copy)]
enum Meaning {
    Wins,
    Loses,
    Draw,
    Interrupted,
    Default,
    /// A reason that says by itself who lost: the side named before it, or else the side to move.
    LosesBy(Reason),
    /// A reason that says by itself who won: the side named before it, or else the side to move.
    WinsBy(Reason),
    /// A reason that needs another word to make an ending.
    By(Reason),
    Filler,
}

const VOCABULARY: [(&str, Meaning); 18] = [
    ("win wins won victory winner", Meaning::Wins),
    ("lose loses lost loss forfeits forfeited", Meaning::Loses),
    ("draw drawn tie tied", Meaning::Draw),
    ("interrupted adjourned suspended aborted unfinished chudan", Meaning::Interrupted),
    ("default walkover", Meaning::Default),
    ("resign resigns resigned resignation toryo 投了", Meaning::LosesBy(Reason::Resignation)),
    ("mate mated checkmate checkmated tsumi", Meaning::LosesBy(Reason::Checkmate)),
    ("mates checkmates", Meaning::WinsBy(Reason::Checkmate)),
    ("timeout flagged", Meaning::LosesBy(Reason::Time)),
    ("time", Meaning::By(Reason::Time)),
    ("up out forfeit exceeded", Meaning::Filler),
    ("illegal foul nifu", Meaning::LosesBy(Reason::Foul)),
    ("declares declared declaration", Meaning::WinsBy(Reason::Declaration)),
    ("repetition sennichite", Meaning::By(Reason::Repetition)),
    ("impasse jishogi", Meaning::By(Reason::Impasse)),
    ("perpetual", Meaning::By(Reason::PerpetualCheck)),
    ("agreed agreement", Meaning::By(Reason::Agreement)),
    (
        "a after an and at by check due ended ends for game has here in is move moves now of on ran \
         result so the then to was",
        Meaning::Filler,
    ),
];

/// Phrases of the [`VOCABULARY`] that make a sentence a remark or a caption: `Black to move and win`.
const IDIOMS: [&str; 6] =
    ["to move", " a move", "lost time", "loses time", "wins time", "won time"];

/// No sentence that only states an ending is longer, in bytes.
const LONGEST_SENTENCE: usize = 100;

/// The side that `word` names, where Black is sente. The word must be in lower case.
pub(crate) fn side_named(word: &str) -> Option<Color> {
    match word {
        "black" | "sente" | "shitate" => Some(Color::Black),
        "white" | "gote" | "uwate" => Some(Color::White),
        _ => None,
    }
}

fn meaning_of(word: &str) -> Option<Meaning> {
    VOCABULARY.iter().find(|it| it.0.split(' ').any(|known| known == word)).map(|it| it.1)
}

/// The ending that `sentence` states, if it says nothing else: `Black resigns`, `--White Won--`,
/// `Gote lost on time`, `Draw by repetition`. `side` tells whom a word in lower case names.
pub(crate) fn of_sentence(
    sentence: &str,
    turn: Turn,
    side: impl Fn(&str) -> Option<Color>,
) -> Option<Ending> {
    let sentence = (sentence.len() <= LONGEST_SENTENCE).then(|| sentence.to_lowercase())?;
    let words = || sentence.split(|it: char| !it.is_alphabetic()).filter(|it| !it.is_empty());
    if IDIOMS.iter().any(|idiom| sentence.contains(idiom)) {
        return None;
    }
    // A side can be named last: `Illegal move by White`, `Winner: Habu`.
    let after_link = words().skip_while(|word| !matches!(*word, "by" | "for" | "winner")).skip(1);
    let agent = after_link.filter(|word| meaning_of(word).is_none()).find_map(&side);
    let following = words().skip(1).map(Some).chain([None]);
    let (mut subject, mut stated, mut implied, mut reason) = (None, None, None, None);
    let mut is_default = false;
    for (word, next) in words().zip(following) {
        let Some(meaning) = meaning_of(word) else {
            subject = Some(side(word)?);
            continue;
        };
        let actor = subject.or(agent);
        let named = actor.unwrap_or(turn.to_move);
        match meaning {
            Meaning::Wins => stated = Some(Ending::Win(actor?)),
            Meaning::Loses => stated = Some(Ending::Win(!named)),
            Meaning::Draw => stated = Some(Ending::Draw),
            Meaning::Interrupted => return Some(Ending::Interrupted),
            Meaning::Default => is_default = true,
            // `Mate in 3` is a forecast.
            Meaning::LosesBy(Reason::Checkmate) | Meaning::WinsBy(Reason::Checkmate)
                if next == Some("in") && stated.is_none() =>
            {
                return None;
            }
            // `Mate by Black`, `Black mated White`.
            Meaning::LosesBy(Reason::Checkmate)
                if agent.is_some() || subject.is_some() && next.and_then(&side).is_some() =>
            {
                (implied, reason) = (agent.or(subject), Some(Reason::Checkmate));
            }
            Meaning::LosesBy(Reason::Foul) if actor.is_none() => {
                (implied, reason) = (turn.lost_by_foul().winner(), Some(Reason::Foul));
            }
            Meaning::LosesBy(why) => (implied, reason) = (Some(!named), Some(why)),
            Meaning::WinsBy(why) => (implied, reason) = (Some(named), Some(why)),
            Meaning::By(why) => reason = Some(why),
            Meaning::Filler => {}
        }
    }
    // `Time` alone is a heading, but `Time up` and `out of time` are losses.
    let is_time_up = reason == Some(Reason::Time)
        && words().any(|word| matches!(word, "up" | "out" | "forfeit" | "exceeded"));
    let implied = implied.or(is_time_up.then(|| !subject.unwrap_or(turn.to_move)));
    match (stated.or(implied.map(Ending::Win)), reason) {
        (Some(Ending::Win(winner)), _) if is_default => Some(Ending::WinByDefault(winner)),
        (Some(result), Some(reason)) => Some(Outcome { winner: result.winner(), reason }.into()),
        (None, Some(reason @ (Reason::Repetition | Reason::Impasse))) => Some(Ending::draw(reason)),
        (result, _) => result,
    }
}
