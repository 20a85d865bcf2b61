//! The Computer Shogi Association's format, up to version 3.

mod read;
mod split;
mod start;
mod write;

use shogi_core::{Color, Reason};

pub(crate) use self::read::read;
pub(crate) use self::split::{Split, sign};
pub(crate) use self::write::{FIRST_LINES, write};
use crate::record::{Ending, Turn};

/// Each `$` key with its standard header. Where a header has two keys, the first is written.
const KEYS: [(&str, &str); 12] = [
    ("EVENT", "Event"),
    ("SITE", "Site"),
    ("OPENING", "Opening"),
    ("START_TIME", "Date"),
    ("END_TIME", "EndDate"),
    ("TIME", "TimeControl"),
    ("TIME_LIMIT", "TimeControl"),
    ("TIME+", "SenteTimeControl"),
    ("TIME-", "GoteTimeControl"),
    ("MAX_MOVES", "MaxMoves"),
    ("JISHOGI", "Jishogi"),
    ("NOTE", "Note"),
];

/// The endings of version 2.2, which JKF shares, with their meanings.
pub(crate) fn endings(turn: Turn) -> [(&'static str, Ending); 12] {
    let by_mover = ["-ILLEGAL_ACTION", "+ILLEGAL_ACTION"][turn.to_move.index()];
    [
        ("TORYO", turn.lost_by(Reason::Resignation)),
        ("CHUDAN", Ending::Interrupted),
        ("SENNICHITE", Ending::draw(Reason::Repetition)),
        ("JISHOGI", Ending::draw(Reason::Impasse)),
        ("TSUMI", turn.lost_by(Reason::Checkmate)),
        ("FUZUMI", Ending::NoMate),
        ("TIME_UP", turn.lost_by(Reason::Time)),
        ("KACHI", turn.won_by(Reason::Declaration)),
        ("HIKIWAKE", Ending::draw(Reason::Declaration)),
        // Programs disagree on who loses by `ILLEGAL_MOVE` after a foul, so it is not written there.
        (if turn.follows_foul { by_mover } else { "ILLEGAL_MOVE" }, turn.lost_by_foul()),
        ("+ILLEGAL_ACTION", Ending::win(Color::White, Reason::Foul)),
        ("-ILLEGAL_ACTION", Ending::win(Color::Black, Reason::Foul)),
    ]
}

/// The meaning of an ending's `word`, without its `%`.
pub(crate) fn ending_of(word: &str, turn: Turn) -> Ending {
    match word {
        "ILLEGAL_MOVE" => turn.lost_by_foul(),
        "MAX_MOVES" => Ending::draw(Reason::MoveLimit),
        "OUTE_SENNICHITE" => turn.won_by(Reason::PerpetualCheck),
        _ => match endings(turn).into_iter().find(|it| it.0 == word) {
            Some((_, ending)) => ending,
            None => Ending::Other(word.to_owned()),
        },
    }
}
