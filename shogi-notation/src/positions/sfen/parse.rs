//! Reading a position line, word by word.

use std::borrow::Cow;
use std::ops::Range;
use std::str::FromStr;

use shogi_core::{Move, Rules, Setup, SyntaxError};
use shogi_variants::Variant;

use super::link::Link;
use super::{Closing, ParseLineError, PositionLine, Start, usen};
use crate::moves::xboard::{Coordinates, Ranks};
use crate::positions::fen::read_fen;
use crate::text::typed;

impl FromStr for PositionLine {
    type Err = ParseLineError;

    fn from_str(text: &str) -> Result<PositionLine, ParseLineError> {
        let mut words = Words::new(text);
        if let Some(line) = read_link(&words) {
            words.advance();
            return if words.is_done() { line } else { Err(words.error(0, "nothing more")) };
        }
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

impl PositionLine {
    /// Reads a line for the variant of `like`. In the shogi family that is what `parse` does. In the
    /// chess family the line is UCI's: `[position] startpos|[fen] FEN [moves] e2e4 e7e5`.
    ///
    /// # Errors
    ///
    /// If the text is no such line. The start and the moves are not yet checked.
    pub fn parse_in(text: &str, like: &impl Rules) -> Result<PositionLine, ParseLineError> {
        match text.parse() {
            read if !like.is_chess_family() => read,
            // An XBoard FEN of shogi has no castling, and would be read without it.
            Ok(line) if !text.contains('/') || text.contains("sfen") => Ok(line),
            _ => read_uci(Words::new(text), like),
        }
    }
}

fn read_uci(mut words: Words<'_>, like: &impl Rules) -> Result<PositionLine, ParseLineError> {
    words.eat("position");
    let mut line = PositionLine::default();
    let has_keyword = words.eat("fen");
    if !words.eat("startpos") && (has_keyword || words.word.contains('/')) {
        line.start = Some(read_chess_fen(&mut words, &Variant::of(like))?.into());
    }
    words.eat("moves");
    // A promotion's letter needs the board. A bad start or move is reported when the line is played.
    let mut position = line.start(like).unwrap_or_else(|_| like.initial());
    while !words.is_done() && words.closing().is_none() {
        let text = words.word.parse::<Coordinates>();
        let text = text.map_err(|why| words.error(why.offset(), why.expected()))?;
        let mv = text.intended(&position, Ranks::Own);
        let mv = mv.map_err(|_| words.error(0, "squares of this board"))?;
        let _ = position.play(mv);
        line.moves.push(mv);
        line.spans.push(words.span.clone());
        words.advance();
    }
    line.closing = words.closing().inspect(|_| words.advance());
    if words.is_done() { Ok(line) } else { Err(words.error(0, "nothing more")) }
}

fn read_chess_fen(words: &mut Words<'_>, variant: &Variant) -> Result<Setup, ParseLineError> {
    let (first, mut end) = (words.clone(), words.span.end);
    let is_move = |words: &Words<'_>| words.word.parse::<Coordinates>().is_ok();
    while !words.is_done() && !words.is("moves") && words.closing().is_none() && !is_move(words) {
        end = words.span.end;
        words.advance();
    }
    let fen = Words { span: first.span.start..end, ..first };
    variant
        .read_fen(&typed::plain(&fen.text[fen.span.clone()]))
        .map_err(|why| fen.syntax_error(0, &why))
}

/// Reads the word at `words`, if it is a link to lishogi or USEN.
fn read_link(words: &Words<'_>) -> Option<Result<PositionLine, ParseLineError>> {
    if let Some(Link { variant, line }) = Link::parse(&words.word) {
        let variant = Some(variant.name().to_owned());
        let line = line.parse().map_err(|why: ParseLineError| words.error(0, why.expected()));
        return Some(line.map(|line| PositionLine { variant, spans: Vec::new(), ..line }));
    }
    let in_link = usen::in_link(&words.word);
    let text = in_link.as_deref().or(Some(&*words.word).filter(|it| usen::is_usen(it)))?;
    let main_line = || {
        let (setup, mut sections) = usen::read(text)?;
        let section = sections.next().expect("USEN has a line of play")?;
        Ok(PositionLine {
            start: Some(Start::from(setup)),
            moves: section.moves().map(|item| item.map(|it| it.0)).collect::<Result<_, _>>()?,
            closing: (section.ending == "r").then_some(Closing::Resign),
            ..PositionLine::default()
        })
    };
    Some(main_line().map_err(|(_, expected): usen::Unreadable<'_>| words.error(0, expected)))
}

impl From<Setup> for Start {
    fn from(setup: Setup) -> Start {
        Start { sfen: setup.to_string(), setup }
    }
}

/// Reads an XBoard FEN. It is told from an SFEN by its brackets, or by ending in two counters.
fn read_xboard_fen(words: &mut Words<'_>) -> Option<Result<Start, ParseLineError>> {
    /// The board, the hands, the side to move, two unused fields of chess, and two counters.
    const MOST_FIELDS: usize = 7;

    let (mut ahead, mut fields) = (words.clone(), Vec::new());
    while fields.len() < MOST_FIELDS
        && !ahead.is_done()
        && !ahead.is("moves")
        && ahead.closing().is_none()
        && !ahead.is_move()
    {
        fields.push(ahead.word.clone());
        ahead.advance();
    }
    let counters = fields.iter().rev().take_while(|field| field.parse::<u32>().is_ok()).count();
    // In `b - 1 7`, the second number is a mistyped move.
    let has_counters = counters == 2 && fields[fields.len() - 2] == "0";
    (has_counters || fields.iter().take(2).any(|field| field.contains('['))).then_some(())?;
    let setup = read_fen(&fields.join(" ")).map_err(|why| words.error(0, why.expected()));
    *words = ahead;
    Some(setup.map(Start::from))
}

fn read_start(words: &mut Words<'_>) -> Result<Option<Start>, ParseLineError> {
    let has_keyword = words.eat("sfen") || words.eat("fen");
    if words.eat("startpos") {
        Ok(None)
    } else if has_keyword || words.word.contains('/') {
        read_xboard_fen(words).unwrap_or_else(|| read_sfen(words)).map(Some)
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
