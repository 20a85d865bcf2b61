//! The error type and the basic parsers that tags, boards and turns share.

use nom::bytes::complete::take_while;
use nom::error::{ErrorKind, ParseError};
use nom::{IResult, Parser};

use super::error::{Fault, excerpt};
use crate::diagram::scene::is_shown;
pub use crate::text::typed::is_blank as is_space;

pub type Parsed<'a, T> = IResult<&'a str, T, RawError<'a>>;

/// An error at the start of a slice of the post. Its line and column are worked out later.
#[derive(Debug)]
pub struct RawError<'a> {
    pub at: &'a str,
    /// `None` while another alternative may yet match.
    fault: Option<Box<Fault>>,
}

impl<'a> RawError<'a> {
    pub fn new(at: &'a str, fault: Fault) -> RawError<'a> {
        RawError { at, fault: Some(Box::new(fault)) }
    }

    pub fn expected(at: &'a str, expected: &'static str) -> RawError<'a> {
        RawError::new(at, syntax_fault(at, expected))
    }

    pub fn past_limit(at: &'a str, limit: usize, what: &'static str) -> RawError<'a> {
        RawError::new(at, Fault::PastLimit { what, limit })
    }

    pub fn unclosed(at: &'a str, opening: &'static str, closing: &'static str) -> RawError<'a> {
        RawError::new(at, Fault::Unclosed { opening, closing })
    }

    /// Ends the parse, with no other alternative tried.
    pub fn fail<T>(self) -> Parsed<'a, T> {
        Err(nom::Err::Failure(self))
    }

    pub fn into_fault(self) -> Fault {
        self.fault.map_or_else(|| syntax_fault(self.at, "something else"), |fault| *fault)
    }
}

fn syntax_fault(at: &str, expected: &'static str) -> Fault {
    let word: String = at.chars().take_while(|&it| !is_space(it)).take(64).collect();
    let found = match at.chars().next() {
        None => "nothing".to_owned(),
        Some(_) if word.is_empty() => "white space".to_owned(),
        Some(_) => format!("`{}`", excerpt(word)),
    };
    Fault::Syntax { expected, found }
}

impl<'a> ParseError<&'a str> for RawError<'a> {
    fn from_error_kind(at: &'a str, _: ErrorKind) -> RawError<'a> {
        RawError { at, fault: None }
    }

    fn append(_: &'a str, _: ErrorKind, other: RawError<'a>) -> RawError<'a> {
        other
    }
}

impl<'a> From<nom::Err<RawError<'a>>> for RawError<'a> {
    fn from(error: nom::Err<RawError<'a>>) -> RawError<'a> {
        match error {
            nom::Err::Error(error) | nom::Err::Failure(error) => error,
            nom::Err::Incomplete(_) => unreachable!("the parsers work on complete input"),
        }
    }
}

/// Runs `parser`. If it does not match, parsing stops with an error that names `expected`.
pub fn expect<'a, T>(
    expected: &'static str,
    mut parser: impl Parser<&'a str, Output = T, Error = RawError<'a>>,
) -> impl FnMut(&'a str) -> Parsed<'a, T> {
    move |input| match parser.parse(input) {
        Err(nom::Err::Error(_)) => RawError::expected(input, expected).fail(),
        other => other,
    }
}

pub fn spaces(input: &str) -> Parsed<'_, &str> {
    take_while(is_space).parse(input)
}

/// The words of `text` with one plain space between them.
pub fn single_spaced(text: &str) -> String {
    text.split(is_space).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Whether a piece's name or an alias can hold `character`. Neither ever needs an escape.
pub fn is_plain(character: char) -> bool {
    is_shown(character) && !"()[]{}\"\\".contains(character)
}

/// `text` after `prefix`, which may be in any case.
pub fn strip_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
