//! Classifying one line of KIF or KI2.

use shogi_core::Color;

use super::HANDICAP_KEY;
use crate::formats::remark;
use crate::moves::japanese::{Japanese, words};
use crate::record::headers::standard_key;
use crate::text::scan::{Scanner, is_blank, lines, narrow, trim};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Line<'t> {
    /// Blank, a `#` line, 盤面反転, or the border of a diagram.
    Ignored,
    /// Our own `#` line with the exact ending, without the `#`.
    Remark(&'t str),
    /// The numbers above a diagram.
    FileNumbers,
    Comment(&'t str),
    Bookmark(&'t str),
    Header(&'t str, &'t str),
    Handicap(&'t str),
    Hand(Color, &'t str),
    /// A line about a hand that does not say whose. Skipping it would lose pieces.
    BrokenHand,
    /// A row of a diagram, after its first bar.
    Row(&'t str),
    Turn(Color),
    /// What follows `手数＝`.
    MovesPlayed(&'t str),
    /// `手数----指手--`.
    Heading,
    /// A move or an ending after its number.
    Numbered(u32, &'t str),
    /// Moves as in KI2.
    Moves,
    /// What follows `まで`.
    Summary(&'t str),
    /// What follows `変化：`.
    Variation(&'t str),
    Other,
}

/// Reads the name of a side: `先手`, `上手`.
pub(super) fn scan_side(scanner: &mut Scanner<'_>) -> Option<Color> {
    let side = |initial| match initial {
        '先' | '下' => Some(Color::Black),
        '後' | '上' => Some(Color::White),
        _ => None,
    };
    scanner.attempt(|it| it.take(side).filter(|_| it.eat('手')))
}

impl<'t> Line<'t> {
    pub fn of(line: &'t str) -> Line<'t> {
        let mut scanner = Scanner::new(line);
        scanner.spaces();
        let whole = scanner.rest;
        match scanner.peek() {
            Some('#')
                if whole.strip_prefix('#').is_some_and(|it| it.starts_with(remark::PREFIX)) =>
            {
                return Line::Remark(&whole[1..]);
            }
            None | Some('#') => return Line::Ignored,
            Some('0'..='9') => return Line::after_digit(trim(whole)),
            Some(mark) if words::side_of(mark).is_some() && begins_like_move(whole) => {
                return Line::Moves;
            }
            _ => {}
        }
        if scanner.eat('*') {
            Line::Comment(scanner.rest)
        } else if scanner.eat('&') {
            Line::Bookmark(scanner.rest)
        } else if scanner.eat('|') && whole.contains(is_diagram_character) {
            Line::Row(scanner.rest)
        } else {
            Line::after_word(trim(whole))
        }
    }

    fn after_digit(whole: &'t str) -> Line<'t> {
        // In `1７六歩` the number ends where the width changes.
        let is_wide = !whole.starts_with(|it: char| it.is_ascii_digit());
        let digits = if is_wide { '０'..='９' } else { '0'..='9' };
        let (number, rest) =
            whole.split_at(whole.find(|it| !digits.contains(&it)).unwrap_or(whole.len()));
        let mut scanner = Scanner::new(rest);
        let is_separated =
            scanner.eat('.') || rest.starts_with("手目") || scanner.peek() == Some(' ');
        if !is_separated && Japanese::scan(&mut Scanner::new(whole)).is_ok() {
            return Line::Moves;
        }
        scanner.spaces();
        if scanner.rest.chars().all(|it| matches!(narrow(it), '0'..='9' | ' '))
            && scanner.rest.contains(is_blank)
        {
            return if is_countdown(whole) { Line::FileNumbers } else { Line::Ignored };
        }
        match Scanner::new(number).number() {
            Some(number) if is_separated || !whole.contains('：') => {
                Line::Numbered(number, scanner.rest)
            }
            _ => Line::after_word(whole),
        }
    }

    fn after_word(whole: &'t str) -> Line<'t> {
        let mut scanner = Scanner::new(whole);
        if scanner.eat_word("まで") {
            let is_counted = scanner
                .rest
                .trim_start_matches(|it| is_blank(it) || it == '、')
                .starts_with(char::is_numeric);
            if is_counted || whole.ends_with("勝ち") {
                return Line::Summary(scanner.rest);
            }
        } else if scanner.eat_word("手数") {
            if scanner.eat_spaced('=') {
                return Line::MovesPlayed(scanner.rest);
            } else if scanner.eat('-') || scanner.rest.contains("指手") && !whole.contains('：')
            {
                return Line::Heading;
            }
        } else if let Some(color) = scan_side(&mut scanner).filter(|_| scanner.rest == "番") {
            return Line::Turn(color);
        } else if matches!(whole, "盤面反転" | "盤面回転")
            || whole.chars().all(|it| matches!(narrow(it), '+' | '-'))
        {
            return Line::Ignored;
        } else if whole.starts_with('同')
            && Japanese::scan(&mut scanner).is_ok()
            && !whole.contains('：')
        {
            return Line::Moves;
        }
        // A half-width colon is common in prose, so it counts only after a key that is known.
        let wide = whole.split_once('：');
        let first = match wide {
            Some((key, _)) if !key.as_bytes().contains(&b':') => wide,
            _ => whole.split_once(':'),
        };
        let known = first.and_then(|(key, value)| Line::keyed(key, value));
        let other = || wide.map(|(key, value)| Line::Header(trim(key), trim(value)));
        known.or_else(other).unwrap_or(Line::Other)
    }

    fn keyed(key: &'t str, value: &'t str) -> Option<Line<'t>> {
        let (key, value) = (trim(key), trim(value));
        let mut scanner = Scanner::new(key);
        Some(match (scan_side(&mut scanner), scanner.rest) {
            (Some(color), "の持駒" | "の持ち駒" | "持駒") => Line::Hand(color, value),
            (None, HANDICAP_KEY | "手合" | "手合い" | "手合い割") => Line::Handicap(value),
            (None, "変化") => Line::Variation(value),
            _ if is_standard(key) => Line::Header(key, value),
            _ if key.contains("の持駒") => Line::BrokenHand,
            _ => return None,
        })
    }
}

/// Whether `text` counts down by ones, as the files of a board do.
fn is_countdown(text: &str) -> bool {
    let numbers = text.split_whitespace().map(|word| Scanner::new(word).number());
    numbers
        .clone()
        .zip(numbers.skip(1))
        .all(|(one, next)| one == next.map(|it| it.saturating_add(1)))
}

/// Whether `text` begins with a summary, after any comments and bookmarks.
pub(super) fn summary_follows(text: &str) -> bool {
    let is_note =
        |kind: &Line<'_>| matches!(kind, Line::Comment(_) | Line::Bookmark(_) | Line::Ignored);
    matches!(lines(text).map(Line::of).find(|kind| !is_note(kind)), Some(Line::Summary(_)))
}

/// An empty square or a rank's number, which a row of a table in a mail would lack.
fn is_diagram_character(character: char) -> bool {
    matches!(character, '・' | '･' | '十') || words::numeral_of(character).is_some()
}

/// Whether `key` is a standard header in Japanese. The English keys also head mails.
pub(super) fn is_standard(key: &str) -> bool {
    !key.is_ascii() && standard_key(key).is_some()
}

/// Whether a line that begins with a side's mark goes on with a move, and not with a name.
fn begins_like_move(line: &str) -> bool {
    let mut scanner = Scanner::new(line);
    scanner.take(words::side_of);
    scanner.spaces();
    matches!(scanner.peek(), Some('0'..='9' | '同' | '仝'))
}

/// Whether `text` has a move anywhere in it.
pub(super) fn has_move(text: &str) -> bool {
    let starts = text.match_indices(|it| matches!(narrow(it), '1'..='9' | '同' | '仝'));
    starts.into_iter().any(|(start, _)| Japanese::scan(&mut Scanner::new(&text[start..])).is_ok())
}

/// Skips what stands between the moves of KI2.
pub(super) fn skip_separators(scanner: &mut Scanner<'_>) {
    scanner.take_while(|character| matches!(character, ' ' | '、' | ','));
}

/// Whether `line`, of the kind `kind`, is a move or moves beyond doubt.
pub(super) fn is_move_line(line: &str, kind: Line<'_>) -> bool {
    match kind {
        Line::Numbered(_, text) => {
            let mut scanner = Scanner::new(text);
            let is_chu = scanner.eat_word("手目") && text.contains('←');
            scanner.spaces();
            is_chu || Japanese::scan(&mut scanner).is_ok() && !scanner.rest.contains(is_prose)
        }
        Line::Moves => {
            let mut scanner = Scanner::new(trim(line));
            while Japanese::scan(&mut scanner).is_ok() {
                skip_separators(&mut scanner);
                if scanner.rest.is_empty() || scanner.rest.starts_with("まで") {
                    return true;
                }
            }
            false
        }
        _ => false,
    }
}

/// Whether `line`, of the kind `kind`, is laid out as moves, though it may not read as them.
pub(super) fn looks_like_move_line(line: &str, kind: Line<'_>) -> bool {
    match kind {
        Line::Numbered(_, text) => {
            let is_square =
                |(start, _)| words::scan_square(&mut Scanner::new(&text[start..])).is_some();
            text.char_indices().take(2).any(is_square) && text.contains(['(', '（'])
        }
        Line::Moves => {
            line.matches(|mark| words::side_of(mark).is_some()).nth(1).is_some()
                && !line.contains(is_prose)
        }
        _ => false,
    }
}

fn is_prose(character: char) -> bool {
    matches!(character, 'ぁ'..='ん') && character != 'と'
}
