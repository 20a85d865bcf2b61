//! Reading a position line, word by word.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use shogi_core::{Move, SyntaxError};

use super::{Closing, PositionLine, Start};
use crate::text::typed;

/// Text that is not a position line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ParseLineError {
    span: Range<usize>,
    /// Counts characters from 1.
    column: usize,
    expected: String,
    found: Option<char>,
}

impl ParseLineError {
    /// The bytes from the error to the end of its word.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// What was expected there, in words.
    pub fn expected(&self) -> &str {
        &self.expected
    }
}

impl fmt::Display for ParseLineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {} at character {}, ", self.expected, self.column)?;
        match self.found {
            Some(found) => write!(f, "found {found:?}"),
            None => f.write_str("found the end of the text"),
        }
    }
}

impl FromStr for PositionLine {
    type Err = ParseLineError;

    fn from_str(text: &str) -> Result<PositionLine, ParseLineError> {
        let mut words = Words::new(text);
        words.eat("position");
        let mut line = PositionLine { start: read_start(&mut words)?, ..PositionLine::default() };
        words.eat("moves");
        while !words.is_done() {
            line.closing = words.closing();
            if line.closing.is_some() {
                words.advance();
                break;
            }
            line.moves.push(words.word.parse().map_err(|why| words.syntax_error(0, &why))?);
            line.spans.push(words.span.clone());
            words.advance();
        }
        if words.is_done() { Ok(line) } else { Err(words.error(0, "nothing more")) }
    }
}

fn read_start(words: &mut Words<'_>) -> Result<Option<Start>, ParseLineError> {
    let has_keyword = words.eat("sfen");
    if words.eat("startpos") {
        Ok(None)
    } else if has_keyword || words.word.contains('/') {
        read_sfen(words).map(Some)
    } else if words.is("moves") || words.is_move() {
        Ok(None)
    } else {
        Err(words.error(0, "`startpos` or an SFEN"))
    }
}

fn read_sfen(words: &mut Words<'_>) -> Result<Start, ParseLineError> {
    /// The default of each field that may be left out.
    const DEFAULTS: [&str; 4] = ["", "", " -", " 1"];

    let mut sfen = String::new();
    // Each field with its offset in `sfen`, to trace an error back to the text.
    let mut fields = Vec::with_capacity(DEFAULTS.len());
    for (index, default) in DEFAULTS.into_iter().enumerate() {
        // Hands such as `2p3l` are spelt like a move, so only the number may be replaced by one.
        let is_absent = words.is_done()
            || words.is("moves")
            || words.closing().is_some()
            || (index == DEFAULTS.len() - 1 && words.is_move());
        if is_absent && !default.is_empty() {
            sfen.push_str(default);
            continue;
        }
        if index > 0 {
            sfen.push(' ');
        }
        fields.push((sfen.len(), words.clone()));
        sfen.push_str(&words.word);
        if words.is_done() {
            break;
        }
        words.advance();
    }
    match sfen.parse() {
        Ok(setup) => Ok(Start { setup, sfen }),
        Err(why) => {
            let index = fields.partition_point(|&(offset, _)| offset <= why.offset()) - 1;
            let (offset, field) = &fields[index];
            Err(field.syntax_error(*offset, &why))
        }
    }
}

/// A cursor over the words of a line.
#[derive(Clone)]
struct Words<'a> {
    text: &'a str,
    span: Range<usize>,
    /// The word at `span` in plain ASCII. It is empty at the end of the line.
    word: Cow<'a, str>,
}

impl<'a> Words<'a> {
    fn new(text: &'a str) -> Words<'a> {
        let mut words = Words { text, span: 0..0, word: Cow::Borrowed("") };
        words.advance();
        words
    }

    fn advance(&mut self) {
        let rest = self.text[self.span.end..].trim_start_matches(typed::is_blank);
        let start = self.text.len() - rest.len();
        let length = rest.find(typed::is_blank).unwrap_or(rest.len());
        self.span = start..start + length;
        self.word = typed::plain(&rest[..length]);
    }

    fn is_done(&self) -> bool {
        self.word.is_empty()
    }

    fn is(&self, keyword: &str) -> bool {
        self.word.eq_ignore_ascii_case(keyword)
    }

    fn is_move(&self) -> bool {
        self.word.parse::<Move>().is_ok()
    }

    fn closing(&self) -> Option<Closing> {
        let closings = [("resign", Closing::Resign), ("win", Closing::Win)];
        closings.into_iter().find_map(|(word, closing)| self.is(word).then_some(closing))
    }

    fn eat(&mut self, keyword: &str) -> bool {
        let is_there = self.is(keyword);
        if is_there {
            self.advance();
        }
        is_there
    }

    /// Converts an error in a text in which this word began at `offset`.
    fn syntax_error(&self, offset: usize, why: &SyntaxError) -> ParseLineError {
        self.error(why.offset() - offset, why.expected())
    }

    /// An error after `skipped` characters of this word.
    fn error(&self, skipped: usize, expected: &str) -> ParseLineError {
        let start = self.span.start + typed::offset_of(&self.text[self.span.clone()], skipped);
        ParseLineError {
            span: start..self.span.end,
            column: self.text[..start].chars().count() + 1,
            expected: expected.to_owned(),
            found: self.text[start..].chars().next(),
        }
    }
}
