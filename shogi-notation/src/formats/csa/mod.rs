//! The Computer Shogi Association's format, up to version 3.

pub(super) mod ending;
mod read;
mod split;
mod start;
mod write;

pub(crate) use self::read::read;
pub(crate) use self::split::{Split, sign};
pub(crate) use self::write::{FIRST_LINES, write};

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

/// The version to write. JKF has the endings of 2.2.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Version {
    V2,
    V3,
}
