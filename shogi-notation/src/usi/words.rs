//! Reading and writing the words of a USI line.

use std::fmt::{self, Display, Write};
use std::num::IntErrorKind;
use std::time::Duration;

use shogi_core::Move;

/// A cursor over the words of a line. As an iterator it takes one word at a time.
#[derive(Clone, Copy)]
pub(super) struct Words<'a>(&'a str);

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = self.0.trim_start();
        let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        self.0 = rest;
        Some(word).filter(|word| !word.is_empty())
    }
}

impl<'a> Words<'a> {
    pub fn new(line: &'a str) -> Words<'a> {
        Words(line.trim_start_matches('\u{feff}'))
    }

    /// The text that has not been taken, trimmed.
    pub fn rest(self) -> &'a str {
        self.0.trim()
    }

    /// Takes the next word only if `read` accepts it.
    pub fn read<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = read(ahead.next()?)?;
        *self = ahead;
        Some(value)
    }

    /// Takes the next word if it is `keyword`.
    pub fn eat(&mut self, keyword: &str) -> bool {
        self.read(|word| (word == keyword).then_some(())).is_some()
    }

    /// Takes everything up to and including `keyword`, and returns the text before it.
    /// If the keyword is missing, nothing is taken.
    pub fn until(&mut self, keyword: &str) -> Option<&'a str> {
        let mut ahead = *self;
        ahead.find(|&word| word == keyword)?;
        let before = &self.0[..self.0.len() - ahead.0.len() - keyword.len()];
        *self = ahead;
        Some(before.trim())
    }

    /// Takes a number. A fraction is cut off, and a number out of range saturates.
    pub fn integer(&mut self) -> Option<i64> {
        self.read(|word| match word.split('.').next()?.parse::<i64>() {
            Ok(number) => Some(number),
            Err(why) if *why.kind() == IntErrorKind::PosOverflow => Some(i64::MAX),
            Err(why) if *why.kind() == IntErrorKind::NegOverflow => Some(i64::MIN),
            Err(_) => None,
        })
    }

    /// Takes a number. A negative one, such as an overrun clock, counts as zero.
    pub fn large_number(&mut self) -> Option<u64> {
        let exact = self.read(|word| word.parse().ok());
        exact.or_else(|| Some(self.integer()?.max(0).unsigned_abs()))
    }

    pub fn number(&mut self) -> Option<u32> {
        self.large_number().map(|number| u32::try_from(number).unwrap_or(u32::MAX))
    }

    /// Takes a time in milliseconds. It is at most 49 days, so arithmetic on it cannot overflow.
    pub fn time(&mut self) -> Option<Duration> {
        self.number().map(|milliseconds| Duration::from_millis(milliseconds.into()))
    }

    pub fn mv(&mut self) -> Option<Move> {
        self.read(|word| word.parse().ok())
    }

    /// Takes moves up to the first word that is not one.
    pub fn moves(&mut self) -> Vec<Move> {
        std::iter::from_fn(|| self.mv()).collect()
    }
}

/// Writes ` keyword value`, or nothing if there is no value.
pub(super) fn write_field(
    f: &mut fmt::Formatter<'_>,
    keyword: &str,
    value: Option<impl Display>,
) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(f, " {keyword} {value}"))
}

pub(super) fn write_time(
    f: &mut fmt::Formatter<'_>,
    keyword: &str,
    time: Option<Duration>,
) -> fmt::Result {
    write_field(f, keyword, time.map(|time| time.as_millis()))
}

/// Writes ` keyword` and the moves, or nothing if there are none.
pub(super) fn write_moves(
    f: &mut fmt::Formatter<'_>,
    keyword: &str,
    moves: &[Move],
) -> fmt::Result {
    write_field(f, keyword, moves.first())?;
    moves.iter().skip(1).try_for_each(|mv| write!(f, " {mv}"))
}

/// Free text with its control characters as spaces, so that it cannot start another line.
pub(super) struct OneLine<'a>(pub &'a str);

impl Display for OneLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|it| f.write_char(if it.is_control() { ' ' } else { it }))
    }
}
