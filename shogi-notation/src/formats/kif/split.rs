//! Recognising KIF and KI2, and finding where one of several joined files ends.

use super::line::{Line, is_move_line, is_standard, looks_like_move_line};
use crate::formats::{Sign, Splitter};
use crate::record::headers::{PLAYERS, standard_key};
use crate::text::scan::skip_lines;

pub(crate) fn sign(line: &str) -> Option<Sign> {
    match Line::of(line) {
        _ if line.starts_with("#KI") => Some(Sign::Certain),
        Line::Heading | Line::Handicap(_) | Line::Hand(..) => Some(Sign::Certain),
        Line::Row(row) if row.contains('・') => Some(Sign::Likely),
        Line::Header(key, _) if is_player(key) => Some(Sign::Likely),
        Line::Header(key, _) if !key.contains(['[', '{', '［', '｛']) => Some(Sign::Possible),
        Line::Comment(_) | Line::Bookmark(_) => Some(Sign::Possible),
        _ if line.starts_with('#') => Some(Sign::Possible),
        kind => {
            (is_move_line(line, kind) || looks_like_move_line(line, kind)).then_some(Sign::Likely)
        }
    }
}

/// Whether `line` is a move or moves beyond doubt.
pub(crate) fn is_moves(line: &str) -> bool {
    is_move_line(line, Line::of(line))
}

fn is_player(key: &str) -> bool {
    matches!(key, "先手" | "後手" | "下手" | "上手")
}

#[derive(Default)]
pub(crate) struct Split {
    /// Whether there is a start, or what may be mistyped moves.
    has_sign: bool,
    has_heading: bool,
    has_moves: bool,
    /// The standard headers above the moves, each once.
    keys: Vec<&'static str>,
    /// Where the lines begin that follow the heading or the moves, and may be the next game's head.
    tail: Option<usize>,
    tail_has_header: bool,
}

impl Split {
    /// Some programs put headers below the heading, or write it twice. Only a header that this game
    /// already has shows that it had no moves, and that another begins.
    fn before_moves(&mut self, line: &str, kind: Line<'_>, offset: usize) -> Option<usize> {
        let key = match kind {
            Line::Header(key, _) if !key.is_ascii() => standard_key(key),
            Line::Handicap(_) => Some("Handicap"),
            Line::Hand(color, _) => Some(["SenteHand", "GoteHand"][color.index()]),
            _ => None,
        };
        if self.has_heading && (key.is_some() || matches!(kind, Line::Header(..))) {
            self.tail.get_or_insert(offset);
        }
        match key {
            Some(key) if !self.keys.contains(&key) => self.keys.push(key),
            Some(key) if self.has_heading && key != "Note" => return self.tail,
            _ => {}
        }
        self.has_sign |= matches!(kind, Line::Handicap(_) | Line::Hand(..) | Line::Row(_))
            || looks_like_move_line(line, kind);
        self.has_heading |= kind == Line::Heading;
        self.has_moves = match kind {
            Line::Numbered(..) | Line::Moves | Line::Summary(_) if self.has_heading => true,
            _ => is_move_line(line, kind),
        };
        if self.has_moves || kind == Line::Heading {
            self.tail = None;
        }
        None
    }
}

impl Splitter for Split {
    fn passable(&self, text: &str) -> usize {
        let is_move_byte = |byte: u8| (byte == b' ') | (byte == b'*') | byte.is_ascii_digit();
        let is_in_moves = self.has_moves && self.tail.is_none();
        if is_in_moves && text.bytes().next().is_some_and(is_move_byte) {
            skip_lines(text, is_move_byte)
        } else {
            0
        }
    }

    fn cut(&mut self, line: &str, offset: usize, _: &str) -> Option<usize> {
        let kind = Line::of(line);
        if !self.has_moves {
            return self.before_moves(line, kind, offset);
        }
        match kind {
            // A heading alone may be repeated in the middle of a game.
            Line::Heading if self.tail.is_none() => {
                (self.tail, self.tail_has_header) = (Some(offset), true);
            }
            Line::Heading | Line::Handicap(_) | Line::Hand(..) => {
                return Some(self.tail.unwrap_or(offset));
            }
            Line::Numbered(1, _) if self.tail_has_header => return self.tail,
            Line::Moves if self.tail_has_header && !line.starts_with(['△', '☖']) => {
                return self.tail;
            }
            Line::Header("終了日時" | "備考", _) if self.tail.is_none() => {}
            Line::Header(key, _) => {
                self.tail.get_or_insert(offset);
                self.tail_has_header |= is_standard(key) && key != "終了日時";
            }
            Line::Numbered(..) | Line::Moves | Line::Summary(_) | Line::Variation(_) => {
                (self.tail, self.tail_has_header) = (None, false);
            }
            _ => {}
        }
        None
    }

    fn has_game(&self) -> bool {
        // A notice of a meeting can have a date and a place too, but it names no player.
        let players = self.keys.iter().filter(|key| PLAYERS.contains(key)).count();
        let has_headers = players == 2 || players == 1 && self.keys.len() >= 3;
        self.has_moves || self.has_heading || self.has_sign || has_headers
    }
}
