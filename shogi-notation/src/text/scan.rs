//! A scanner that reads full-width and half-width characters alike.

use std::borrow::Cow;
use std::time::Duration;

/// The most characters of the input that a cause quotes.
const QUOTE_CHARACTERS: usize = 40;

/// The half-width form of `character`, or itself if it has none. Every blank becomes a space.
#[inline]
pub(crate) fn narrow(character: char) -> char {
    match character {
        ' '..='~' | '\n' | '\u{3001}'..='\u{9fff}' => character,
        '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
        '−' | '‐' | '‑' | '–' | '—' => '-',
        '’' | '‘' => '\'',
        '“' | '”' => '"',
        _ if is_blank(character) => ' ',
        _ => character,
    }
}

/// White space, and the invisible leftovers in joined files: byte order marks, DOS's EOF, NUL.
#[inline]
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\x1a' | '\0')
}

pub(crate) fn narrowed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().map(narrow).collect() }
}

#[inline]
pub(crate) fn trim(text: &str) -> &str {
    let text = text.trim_ascii();
    match text.as_bytes() {
        // The usual case is ASCII or a kanji at each end. A kanji begins with one of these bytes.
        [b'!'..=b'~' | 0xe4..=0xe9, .., b'!'..=b'~']
        | [b'!'..=b'~' | 0xe4..=0xe9, .., 0xe4..=0xe9, _, _] => text,
        _ => text.trim_matches(is_blank),
    }
}

/// The first line of `text` and what follows its end. The decoder has made every line end LF.
#[inline]
pub(crate) fn first_line(text: &str) -> (&str, &str) {
    match memchr::memchr(b'\n', text.as_bytes()) {
        Some(end) => (&text[..end], &text[end + 1..]),
        None => text.split_at(text.len()),
    }
}

pub(crate) fn lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let line;
        (line, text) = (!text.is_empty()).then(|| first_line(text))?;
        Some(line)
    })
}

/// Skips the first line, and the following lines whose first byte `is_skipped`. Returns the offset
/// of the next line. Near the end of `text` it may stop at an earlier line, or return 0.
#[inline]
pub(crate) fn skip_lines(text: &str, is_skipped: impl Fn(u8) -> bool) -> usize {
    /// Looking at this many bytes with no early exit lets the compiler use vectors.
    const STRIDE: usize = 32;
    let bytes = text.as_bytes();
    let mut start = 0;
    while let Some(window) = bytes[start..].first_chunk::<{ STRIDE + 1 }>() {
        let stops = |index: usize| (window[index] == b'\n') & !is_skipped(window[index + 1]);
        if (0..STRIDE).fold(false, |found, index| found | stops(index)) {
            return start + (0..STRIDE).position(stops).unwrap_or(0) + 1;
        }
        start += STRIDE;
    }
    memchr::memrchr(b'\n', &bytes[..start]).map_or(0, |end| end + 1)
}

/// Where `part` begins in `whole`, of which it must be a slice.
pub(crate) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr().saturating_sub(whole.as_ptr().addr()).min(whole.len())
}

/// As much of `text` as a message should quote.
pub(crate) fn quoted(text: &str) -> String {
    text.chars().take(QUOTE_CHARACTERS).collect()
}

fn first_narrowed(text: &str) -> Option<(char, &str)> {
    let mut characters = text.chars();
    Some((narrow(characters.next()?), characters.as_str()))
}

/// The text that is still to be read. A method that fails reads nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scanner<'t> {
    pub rest: &'t str,
}

impl<'t> Scanner<'t> {
    pub fn new(text: &'t str) -> Self {
        Scanner { rest: text }
    }

    #[inline(always)]
    pub fn peek(&self) -> Option<char> {
        { *self }.take(Some)
    }

    /// Reads the next character if `meaning` returns a value for it.
    #[inline(always)]
    pub fn take<T>(&mut self, meaning: impl FnOnce(char) -> Option<T>) -> Option<T> {
        let (character, rest) = match *self.rest.as_bytes().first()? {
            byte @ (b' '..=b'~' | b'\n') => (char::from(byte), &self.rest[1..]),
            _ => first_narrowed(self.rest)?,
        };
        let value = meaning(character)?;
        self.rest = rest;
        Some(value)
    }

    #[inline(always)]
    pub fn eat(&mut self, wanted: char) -> bool {
        self.take(|character| (character == wanted).then_some(())).is_some()
    }

    #[inline]
    pub fn eat_word(&mut self, word: &str) -> bool {
        self.attempt(|scanner| word.chars().all(|it| scanner.eat(it)).then_some(())).is_some()
    }

    /// Runs `scan`, and goes back if it finds nothing.
    #[inline(always)]
    pub fn attempt<T>(&mut self, scan: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = scan(&mut ahead)?;
        *self = ahead;
        Some(value)
    }

    #[inline(always)]
    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'t str {
        let start = *self;
        while self.take(|character| wanted(character).then_some(())).is_some() {}
        self.since(start)
    }

    #[inline(always)]
    pub fn spaces(&mut self) {
        self.take_while(|character| character == ' ');
    }

    /// Reads `wanted` with any spaces on either side.
    pub fn eat_spaced(&mut self, wanted: char) -> bool {
        self.spaces();
        let found = self.eat(wanted);
        self.spaces();
        found
    }

    /// The text read since the scanner was `start`.
    #[inline]
    pub fn since(&self, start: Self) -> &'t str {
        &start.rest[..start.rest.len() - self.rest.len()]
    }

    #[inline(always)]
    pub fn digit(&mut self) -> Option<u8> {
        self.take(|character| character.to_digit(10)).map(|digit| digit as u8)
    }

    #[inline]
    pub fn number(&mut self) -> Option<u32> {
        self.attempt(|scanner| {
            let mut value = u32::from(scanner.digit()?);
            while let Some(digit) = scanner.digit() {
                value = value.checked_mul(10)?.checked_add(digit.into())?;
            }
            Some(value)
        })
    }

    /// Reads seconds with an optional fraction: `12.345`.
    #[inline]
    pub fn seconds(&mut self) -> Option<Duration> {
        let whole = self.number()?;
        let mut nanoseconds = 0;
        if self.eat('.') {
            let mut unit = 100_000_000;
            while let Some(digit) = self.digit() {
                nanoseconds += u32::from(digit) * unit;
                unit /= 10;
            }
        }
        Some(Duration::new(whole.into(), nanoseconds))
    }

    /// Reads `m:ss` or `h:mm:ss`, padded or not.
    pub fn clock(&mut self) -> Option<Duration> {
        self.attempt(|scanner| {
            let mut minutes = u64::from(scanner.number()?);
            scanner.eat_spaced(':').then_some(())?;
            let mut seconds = scanner.seconds()?;
            if scanner.eat_spaced(':') {
                minutes = minutes * 60 + seconds.as_secs();
                seconds = scanner.seconds()?;
            }
            Some(Duration::from_secs(minutes * 60) + seconds)
        })
    }

    /// Reads a move's time and the player's total, which may be missing: `( 0:03/00:00:03)`.
    pub fn times(&mut self) -> Option<(Duration, Option<Duration>)> {
        self.attempt(|scanner| {
            scanner.eat_spaced('(').then_some(())?;
            let spent = scanner.clock()?;
            let total = if scanner.eat_spaced('/') { scanner.clock() } else { None };
            scanner.eat_spaced(')').then_some((spent, total))
        })
    }
}
