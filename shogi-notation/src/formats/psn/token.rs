//! The tokens of PSN and PGN.

use std::time::Duration;

use shogi_core::Color;

use crate::formats::{Fault, Parsed, fault_at};
use crate::moves::western::Western;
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
    /// What follows `;`. It is never taken for an ending or a time.
    LineComment(&'t str),
    Open,
    Close,
    Number {
        number: u32,
        has_ellipsis: bool,
    },
    Ellipsis,
    Times(Duration, Option<Duration>),
    Result(GameResult),
    /// A move, or whatever else stands between spaces.
    Word,
}

const RESULTS: [(&str, GameResult); 7] = [
    ("1-0", Some(Some(Color::Black))),
    ("0-1", Some(Some(Color::White))),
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
    !matches!(character, ' ' | '\n' | '{' | '}' | '(' | ')' | '[' | ',' | ';')
}

/// Reads the next token, and returns it with its text.
pub(super) fn next<'t>(scanner: &mut Scanner<'t>) -> Parsed<'t, Option<(Token<'t>, &'t str)>> {
    scanner.take_while(|character| matches!(character, ' ' | '\n' | ','));
    let start = *scanner;
    let token = match scanner.peek() {
        None => return Ok(None),
        Some('[') => {
            scan_tag(scanner).ok_or_else(|| fault_at(start, "a tag such as [Key \"value\"]"))?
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
            Token::LineComment(comment)
        }
        Some('(') => match scanner.times() {
            Some((spent, total)) => Token::Times(spent, total),
            None => {
                scanner.eat('(');
                Token::Open
            }
        },
        Some(')') => {
            scanner.eat(')');
            Token::Close
        }
        Some('}') => return Err(fault_at(start, "a move; no comment is open")),
        Some(_) => scan_word(scanner),
    };
    let text = scanner.since(start);
    // Straight after a move a semicolon is punctuation, and must not hide the rest of the line.
    if token == Token::Word {
        scanner.eat(';');
    }
    Ok(Some((token, text)))
}

pub(super) fn is_move(word: &str) -> bool {
    word.parse::<Western>().is_ok() || word.parse::<San>().is_ok()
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
    let mut numbered = *scanner;
    let number = numbered.number();
    let dots = numbered.take_while(|character| matches!(character, '.' | '…'));
    if number.is_some() && dots.is_empty() {
        numbered.eat(')');
    }
    // `7g7f` is a move, and `1P7f` a number before one.
    let is_parted = !dots.is_empty() || numbered.peek().is_none_or(|it| !it.is_ascii_lowercase());
    let (token, end) = match number {
        Some(number) if is_parted => {
            (Token::Number { number, has_ellipsis: !matches!(dots, "" | "." | "．") }, numbered)
        }
        None if !dots.is_empty() => (Token::Ellipsis, numbered),
        _ => {
            scanner.take_while(is_in_word);
            return Token::Word;
        }
    };
    *scanner = end;
    token
}

/// Reads `[Key "value"]`. A quote that is not escaped ends the value only before the bracket.
pub(super) fn scan_tag<'t>(scanner: &mut Scanner<'t>) -> Option<Token<'t>> {
    let mut ahead = *scanner;
    ahead.eat('[').then_some(())?;
    let name = trim(ahead.take_while(|character| !matches!(character, '"' | '[' | ']' | '\n')));
    (!name.is_empty() && ahead.eat('"')).then_some(())?;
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
