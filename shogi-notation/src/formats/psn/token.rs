//! The tokens of PSN and PGN.

use std::time::Duration;

use shogi_core::Color;

use super::prose::{Look, can_begin_prose, look_of};
use crate::formats::{Fault, Parsed, fault_at};
use crate::moves::western::{Typed, Western};
use crate::moves::xboard::San;
use crate::text::scan::{Scanner, first_line, narrow, narrowed, trim};

/// A result: `Some(Some(winner))`, `Some(None)` for a draw, or `None` for `*`.
pub(super) type GameResult = Option<Option<Color>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'t> {
    /// A name, and a value that still has its escapes.
    Tag(&'t str, &'t str),
    /// What stands between braces.
    Comment(&'t str),
    /// A comment after `;`, in square brackets, or in round ones that hold prose.
    Remark(&'t str),
    Open,
    Close,
    Number(Number),
    /// A number in round brackets: the minutes that a move took, or its number.
    Bracketed(u32),
    /// `☗` or `☖`.
    SideMark(Color),
    /// The start or end of a wiki's table.
    Markup,
    /// A time without brackets.
    Clock(Duration),
    Ellipsis,
    Times(Duration, Option<Duration>),
    Result(GameResult),
    /// A move, or whatever else stands between spaces.
    Word,
}

/// A move number as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Number {
    pub value: u32,
    pub has_ellipsis: bool,
}

/// How a wiki's table begins. Its brace opens no comment.
pub(super) const WIKI_TABLE: &str = "{| class=";

/// The units of a time in brackets, each with its seconds. The longer spellings come first.
const UNITS: [(&str, u64); 7] =
    [("minutes", 60), ("mins", 60), ("min", 60), ("m", 60), ("'", 60), ("sec", 1), ("s", 1)];

/// How far a remark in round brackets may run, in bytes.
const LONGEST_ASIDE: usize = 4 << 10;

const RESULTS: [(&str, GameResult); 9] = [
    ("1-0", Some(Some(Color::Black))),
    ("0-1", Some(Some(Color::White))),
    ("1:0", Some(Some(Color::Black))),
    ("0:1", Some(Some(Color::White))),
    ("1/2-1/2", Some(None)),
    ("½-½", Some(None)),
    ("1/2", Some(None)),
    ("0.5-0.5", Some(None)),
    ("*", None),
];

pub(super) fn result_of(word: &str) -> Option<GameResult> {
    let word = narrowed(word);
    RESULTS.iter().find(|it| it.0 == word).map(|it| it.1)
}

fn is_in_word(character: char) -> bool {
    !matches!(character, ' ' | '\n' | '{' | '}' | '(' | ')' | '[' | ',' | ';' | '|')
        && side_of_mark(character).is_none()
}

fn side_of_mark(character: char) -> Option<Color> {
    match character {
        '☗' | '▲' | '▼' => Some(Color::Black),
        '☖' | '△' | '▽' => Some(Color::White),
        _ => None,
    }
}

/// Reads the next token, and returns it with its text.
pub(super) fn next<'t>(scanner: &mut Scanner<'t>) -> Parsed<'t, Option<(Token<'t>, &'t str)>> {
    while !scanner.rest.starts_with("|}")
        && scanner.take(|it| matches!(it, ' ' | '\n' | ',' | '|').then_some(())).is_some()
    {}
    let start = *scanner;
    let token = match scanner.peek() {
        None => return Ok(None),
        Some('[') => match scan_tag(scanner) {
            Some(tag) => tag,
            None => scan_bracketed_remark(scanner)?,
        },
        Some('{' | '|') if scanner.rest.starts_with(WIKI_TABLE) || scanner.eat_word("|}") => {
            scanner.rest = first_line(scanner.rest).1;
            Token::Markup
        }
        Some('{') => {
            scanner.eat('{');
            let opening = scanner.since(start);
            let end = scanner.rest.find(closer_of(opening));
            let end = end.ok_or_else(|| Fault::expected(opening, "`}` to close this comment"))?;
            let comment;
            (comment, scanner.rest) = scanner.rest.split_at(end);
            if hides_moves(comment) {
                return Err(Fault::expected(
                    opening,
                    "`}` to close this comment before the next one",
                ));
            }
            scanner.eat('}');
            Token::Comment(trim(comment))
        }
        Some(';') => {
            scanner.eat(';');
            let comment;
            (comment, scanner.rest) = first_line(scanner.rest);
            Token::Remark(comment)
        }
        Some('(') => scan_round_bracket(scanner),
        Some(')') => {
            scanner.eat(')');
            Token::Close
        }
        Some('}') => return Err(fault_at(start, "a move; no comment is open")),
        Some(_) => scanner.take(side_of_mark).map_or_else(|| scan_word(scanner), Token::SideMark),
    };
    let text = scanner.since(start);
    // Straight after a move a semicolon is punctuation, and must not hide the rest of the line.
    if token == Token::Word || matches!(token, Token::Number(_)) && !text.ends_with('.') {
        scanner.eat(';');
    }
    Ok(Some((token, text)))
}

/// Whether `word` has the syntax of a move in any of the notations.
pub(super) fn is_move(word: &str) -> bool {
    // In lower case, any short word before a square would pass: `game12`.
    let is_typed = || {
        let piece = word.trim_start_matches('+').chars().take_while(|it| it.is_alphabetic());
        piece.filter(|it| !matches!(it, 'x' | 'X')).count() <= 2
            && word.contains(char::is_numeric)
            && Typed::parse(word).is_ok()
    };
    word.parse::<Western>().is_ok() || word.parse::<San>().is_ok() || is_typed()
}

/// Whether `text` begins as `O-O` and `0-0-0` do.
pub(super) fn is_castling(text: &str) -> bool {
    matches!(text.as_bytes(), [ring @ (b'O' | b'o' | b'0'), b'-', second, ..] if ring == second)
}

/// Reads `[any text]`. What begins like a tag is a mistyped one.
fn scan_bracketed_remark<'t>(scanner: &mut Scanner<'t>) -> Parsed<'t, Token<'t>> {
    let start = *scanner;
    scanner.eat('[');
    let mut name = *scanner;
    name.take_while(char::is_alphanumeric);
    if name.eat_spaced('"') && !scanner.rest.starts_with([' ', '"']) {
        return Err(fault_at(start, "a tag such as [Key \"value\"]"));
    }
    let remark = scanner.take_while(|character| !matches!(character, '[' | ']'));
    if !scanner.eat(']') {
        return Err(fault_at(start, "`]` to close this comment"));
    }
    Ok(Token::Remark(trim(remark)))
}

/// Reads a time or a remark in round brackets, or else the `(` of a variation.
fn scan_round_bracket<'t>(scanner: &mut Scanner<'t>) -> Token<'t> {
    if let Some((spent, total)) = scanner.times() {
        return Token::Times(spent, total);
    }
    scanner.eat('(');
    let time = scanner.attempt(|it| {
        it.spaces();
        let count = it.number()?;
        it.spaces();
        let unit = UNITS.iter().find(|(unit, _)| it.eat_word(unit));
        it.spaces();
        it.eat(')').then_some(match unit {
            Some((_, seconds)) => {
                Token::Times(Duration::from_secs(u64::from(count) * seconds), None)
            }
            None => Token::Bracketed(count),
        })
    });
    let remark = || {
        scanner.attempt(|it| {
            let window = &it.rest[..it.rest.floor_char_boundary(LONGEST_ASIDE)];
            let text = &window[..window.find(['(', ')', '{'])?];
            it.rest = it.rest[text.len()..].strip_prefix(')')?;
            let mut words = text.split([' ', '\n']).filter(|word| !word.is_empty());
            let first = words.next()?;
            let is_prose = look_of(first) == Look::Prose
                || can_begin_prose(first)
                    && !first.contains('.')
                    && words.next().is_some_and(|it| look_of(it) == Look::Prose);
            is_prose.then_some(Token::Remark(trim(text)))
        })
    };
    time.or_else(remark).unwrap_or(Token::Open)
}

/// Whether `comment` lacks its `}`, and so has swallowed moves and the start of the next comment.
fn hides_moves(comment: &str) -> bool {
    comment.rsplit_once('{').is_some_and(|(before, _)| {
        let mut words = before.rsplit([' ', '\n', '.']).filter(|word| !word.is_empty());
        words.next().is_some_and(|word| {
            word.contains(char::is_numeric) && is_move(word)
                || word.ends_with(')') && word.contains('/')
        })
    })
}

/// A full-width brace is closed by another, and is text inside a half-width pair.
pub(super) fn closer_of(opening: &str) -> char {
    if opening.starts_with('{') { '}' } else { '｝' }
}

fn scan_word<'t>(scanner: &mut Scanner<'t>) -> Token<'t> {
    for (text, result) in RESULTS {
        if scanner
            .attempt(|it| (it.eat_word(text) && !it.peek().is_some_and(is_in_word)).then_some(()))
            .is_some()
        {
            return Token::Result(result);
        }
    }
    if let Some(clock) = scanner.attempt(scan_clock) {
        return clock;
    }
    let mut numbered = *scanner;
    let number = if is_castling(scanner.rest) { None } else { numbered.number() };
    let dots = numbered.take_while(|character| matches!(character, '.' | '…'));
    if number.is_some() && dots.is_empty() {
        let _has_mark = numbered.eat(')') || numbered.eat(':');
    }
    // `7g7f` is a move, and `1P7f` a number before one.
    let is_parted = !dots.is_empty() || numbered.peek().is_none_or(|it| !it.is_ascii_lowercase());
    let (token, end) = match number {
        Some(value) if is_parted => {
            // `1. ... P-3d` is `1... P-3d`.
            let mut spaced = numbered;
            spaced.spaces();
            let has_ellipsis =
                !matches!(dots, "" | "." | "．") || matches!(spaced.peek(), Some('.' | '…'));
            (Token::Number(Number { value, has_ellipsis }), numbered)
        }
        None if !dots.is_empty() => (Token::Ellipsis, numbered),
        _ => {
            let word = scan_up_to_nag(scanner);
            if word.len() <= 3 && !word.contains(char::is_numeric) {
                scanner.attempt(scan_bracketed_origin);
            }
            return Token::Word;
        }
    };
    *scanner = end;
    token
}

/// Reads a word, without any NAG that is joined to it as in `e4$1`.
fn scan_up_to_nag<'t>(scanner: &mut Scanner<'t>) -> &'t str {
    let start = *scanner;
    scanner.eat('$');
    scanner.take_while(|it| it != '$' && is_in_word(it));
    let head = scanner.since(start);
    if scanner.peek() == Some('$') && !head.contains(char::is_numeric) && !is_castling(head) {
        scanner.take_while(is_in_word);
    }
    scanner.since(start)
}

/// Reads `0:03:00`, or `0:03/00:00:03`.
fn scan_clock<'t>(scanner: &mut Scanner<'t>) -> Option<Token<'t>> {
    let text = scanner.take_while(|it| it.is_ascii_digit() || matches!(it, ':' | '/'));
    let mut times = Scanner::new(text);
    let first = times.clock()?;
    let token =
        if times.eat('/') { Token::Times(first, times.clock()) } else { Token::Clock(first) };
    times.rest.is_empty().then_some(token)
}

/// Reads the rest of `G(6i)5h` after its piece.
fn scan_bracketed_origin(scanner: &mut Scanner<'_>) -> Option<()> {
    scanner.eat('(').then_some(())?;
    let origin = scanner.take_while(|it| it.is_ascii_alphanumeric());
    (origin.len() <= 3 && scanner.eat(')') && !scanner.take_while(is_in_word).is_empty())
        .then_some(())
}

/// Reads `[Key "value"]`. A quote that is not escaped ends the value only before the bracket.
pub(super) fn scan_tag<'t>(scanner: &mut Scanner<'t>) -> Option<Token<'t>> {
    let mut ahead = *scanner;
    ahead.eat('[').then_some(())?;
    let name = trim(ahead.take_while(|character| !matches!(character, '"' | '[' | ']' | '\n')));
    // `[ He has a "tsume" ]` is a comment.
    let most_words = if scanner.rest.starts_with("[ ") { 1 } else { 3 };
    (!name.is_empty() && name.split(' ').count() <= most_words && ahead.eat('"')).then_some(())?;
    let (start, mut found) = (ahead, None);
    let mut is_escaped = false;
    while ahead.peek().is_some_and(|character| character != '\n') {
        let (value, raw) = (ahead.since(start), ahead.rest.chars().next()?);
        ahead.take(Some);
        let mut end = ahead;
        if narrow(raw) == '"' && end.eat_spaced(']') {
            // In `"C:\"]` the backslash is no escape, so an escaped quote is the fallback.
            found = Some((value, end));
            if raw == '"' && !is_escaped {
                break;
            }
        }
        is_escaped = raw == '\\' && !is_escaped;
    }
    let value;
    (value, *scanner) = found?;
    Some(Token::Tag(name, value))
}

pub(super) fn unescaped(value: &str) -> String {
    value.split(r"\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join(r"\")
}

pub(super) fn escaped(value: &str) -> String {
    value.replace('\\', r"\\").replace('"', "\\\"")
}
