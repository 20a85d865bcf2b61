//! Recognising KIF and KI2, and finding where one of several joined files ends.

use super::line::{Line, is_move_line, is_standard, looks_like_move_line};
use crate::formats::{Sign, Splitter};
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
    has_moves: bool,
    players: usize,
    /// Where the lines begin that follow the moves and may be the next game's header.
    tail: Option<usize>,
    tail_has_header: bool,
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
        let is_start = matches!(kind, Line::Handicap(_) | Line::Hand(..) | Line::Row(_));
        if !self.has_moves {
            self.has_sign |= is_start || looks_like_move_line(line, kind);
            self.players += usize::from(matches!(kind, Line::Header(key, _) if is_player(key)));
            self.has_moves = kind == Line::Heading || is_move_line(line, kind);
            return None;
        }
        match kind {
            Line::Heading | Line::Handicap(_) | Line::Hand(..) => {
                return Some(self.tail.unwrap_or(offset));
            }
            Line::Numbered(1, _) | Line::Moves if self.tail_has_header => return self.tail,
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
        self.has_moves || self.has_sign || self.players >= 2
    }
}
