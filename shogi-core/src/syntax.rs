//! The scanner that reads USI and SFEN text, and its error.

use core::fmt;
use core::ops::RangeInclusive;

/// Text that is not a square, a piece, a USI move or an SFEN.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct SyntaxError {
    offset: usize,
    expected: &'static str,
    found: Option<char>,
}

impl SyntaxError {
    /// The byte offset of the fault in the text.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// What should have stood there, in words.
    pub fn expected(&self) -> &str {
        self.expected
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {} at character {}, ", self.expected, self.offset + 1)?;
        match self.found {
            Some(found) => write!(f, "found {found:?}"),
            None => f.write_str("found the end of the text"),
        }
    }
}

/// A place in a text. It only steps over ASCII, so it is always on a character boundary.
#[derive(Clone, Copy)]
pub(crate) struct Scanner<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Scanner<'a> {
    /// Runs `scan` and requires it to use up `text`.
    pub fn whole<T>(
        text: &'a str,
        scan: impl FnOnce(&mut Scanner<'a>) -> Result<T, SyntaxError>,
    ) -> Result<T, SyntaxError> {
        let mut scanner = Scanner { text, offset: 0 };
        let value = scan(&mut scanner)?;
        match scanner.peek() {
            None => Ok(value),
            Some(_) => Err(scanner.expected("nothing more")),
        }
    }

    #[inline]
    pub fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.offset).copied()
    }

    #[inline]
    pub fn at_digit(&self) -> bool {
        self.peek().is_some_and(|byte| byte.is_ascii_digit())
    }

    #[inline]
    pub fn take(&mut self, wanted: impl FnOnce(u8) -> bool) -> Option<u8> {
        let byte = self.peek().filter(|&byte| wanted(byte))?;
        self.offset += 1;
        Some(byte)
    }

    #[inline]
    pub fn eat(&mut self, wanted: u8) -> bool {
        self.take(|byte| byte == wanted).is_some()
    }

    pub fn require(&mut self, wanted: u8, expected: &'static str) -> Result<(), SyntaxError> {
        if self.eat(wanted) { Ok(()) } else { Err(self.expected(expected)) }
    }

    /// Skips white space, and says whether there was any.
    pub fn spaces(&mut self) -> bool {
        let start = self.offset;
        while self.take(|byte| byte.is_ascii_whitespace()).is_some() {}
        self.offset > start
    }

    /// Reads a number in `range` that has no leading zero.
    #[inline]
    pub fn number(
        &mut self,
        range: RangeInclusive<u32>,
        expected: &'static str,
    ) -> Result<u32, SyntaxError> {
        let start = *self;
        let mut value = None;
        while let Some(digit) = self.take(|byte| byte.is_ascii_digit()) {
            let longer = value.map_or(0, u64::from) * 10 + u64::from(digit - b'0');
            if value == Some(0) || longer > u64::from(*range.end()) {
                return Err(start.expected(expected));
            }
            value = Some(longer as u32);
        }
        value.filter(|value| range.contains(value)).ok_or_else(|| start.expected(expected))
    }

    #[cold]
    pub fn expected(&self, expected: &'static str) -> SyntaxError {
        let found = self.text.get(self.offset..).and_then(|rest| rest.chars().next());
        SyntaxError { offset: self.offset, expected, found }
    }
}
