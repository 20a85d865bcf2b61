//! Reading prose that stands between moves without braces, and endings in words.
//!
//! Prose must never swallow a move that was played. The move numbers decide: if the number that is
//! due begins a later line, then whatever comes before that line is commentary. Where they cannot
//! decide, a line that may hold moves is read as moves, so that a mistake is an error.

use shogi_core::Color;

use super::header_lines;
use super::moves::MoveReader;
use super::prose::{self, Line, Look, can_begin_prose, ends_sentence, must_go_on};
use super::token::{self, Number, Token, result_of};
use crate::formats::{Fault, Format, Parsed};
use crate::record::{Ending, NodeId, ending_words};
use crate::text::scan::{Scanner, first_line, is_blank, offset_in, trim};

/// How many tokens after a word are looked at to tell whether it begins a remark.
const SAMPLE_TOKENS: usize = 8;
/// How many bytes after a word are looked at to tell whether it begins an ending.
const SAMPLE_BYTES: usize = 256;

/// The headings of a table's columns, which are not kept as a comment.
const COLUMN_TITLES: [&str; 10] =
    ["black", "white", "sente", "gote", "no", "move", "moves", "time", "comment", "comments"];

/// The most characters of a player's name in which a word of an ending is looked for.
const LONGEST_NAME: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// At the start of a line.
    OwnLine,
    /// On a line that carries on a sentence.
    Wrapped,
    /// After a move on the same line.
    AfterMove,
}

impl<'t> MoveReader<'t> {
    /// Reads the line that `text` begins with, if it is prose.
    pub(super) fn prose_line(&mut self, text: &'t str) -> Parsed<'t, bool> {
        let (text, below) = first_line(text);
        if trim(text).starts_with(['{', '[', ';', '(', ')']) {
            return Ok(false);
        }
        let above = self.prose_above(text);
        if above.is_none()
            && !prose::may_have_prose(text)
            && Line::sample(text, 2).opens_with_move()
        {
            return Ok(false);
        }
        let line = Line::of(text);
        if self.builder.node().id() == NodeId::ROOT && is_heading(text) {
            self.scanner.rest = below;
            return Ok(true);
        }
        let is_wrapped = above.is_some_and(|above| {
            line.continues(above, below) && (must_go_on(above) || !self.may_be_played(&line, below))
        });
        if !is_wrapped && !self.is_prose(&line, below) {
            return Ok(false);
        }
        self.prose(text, if is_wrapped { Place::Wrapped } else { Place::OwnLine })?;
        Ok(true)
    }

    /// Whether `line` may hold the next move. If so, a long title above it does not make it prose.
    fn may_be_played(&mut self, line: &Line<'t>, below: &'t str) -> bool {
        let is_next = match line.number {
            Some(number) => {
                self.is_due(number) && self.next_number(line.text, below) != Some(number)
            }
            None => line.prose_words == 0 && !self.is_confirmed(line.text, below),
        };
        is_next && line.opens_with_move() && !self.builder.is_ended()
    }

    fn is_prose(&mut self, line: &Line<'t>, below: &'t str) -> bool {
        if line.prose_words == 0 {
            let is_due = line.number.is_some_and(|number| self.is_due(number));
            return line.is_plain_text() && !(is_due && line.text.contains('.'));
        }
        let first = line.first_word.unwrap_or_default();
        match line.number {
            _ if self.builder.is_ended() => true,
            Some(number) if self.is_due(number) => {
                let is_count = first.starts_with(char::is_lowercase)
                    && !line.opens_with_move()
                    && !trim(line.text).trim_start_matches(char::is_numeric).starts_with('.');
                is_count || self.next_number(line.text, below) == Some(number)
            }
            Some(number) if line.opens_with_move() => {
                self.open.is_empty() && self.numbering.is_past(number, self.played())
                    || self.is_confirmed(line.text, below)
            }
            Some(_) => true,
            None => can_begin_prose(first) || self.is_confirmed(line.text, below),
        }
    }

    /// Reads prose that begins with `word` after a move on the same line, if it does begin there.
    pub(super) fn prose_after_move(&mut self, word: &'t str) -> Parsed<'t, bool> {
        if !can_begin_prose(word) {
            return Ok(false);
        }
        let text = self.rest_of_line(word);
        let line = Line::sample(text, SAMPLE_TOKENS);
        let clipped = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
        let ending = self.ending_in(without_result(until(clipped, &['{', '|'])));
        // One bare word could be a mistyped move, and so could anything that has a move's number.
        let is_sentence = line.prose_words + line.others > 1 || ends_sentence(word);
        if ending.is_none() && (line.prose_words == 0 || !is_sentence || self.number.is_some()) {
            return Ok(false);
        }
        self.prose(text, Place::AfterMove)?;
        Ok(true)
    }

    /// Reads as much of `line` as is prose. `line` runs to the end of a line of the text.
    fn prose(&mut self, line: &'t str, place: Place) -> Parsed<'t> {
        let below = self.from(&line[line.len()..]).strip_prefix('\n').unwrap_or_default();
        let mut text = line;
        let mut ending = None;
        if !self.is_confirmed(line, below) {
            text = self.prose_part(line, place);
            ending = self.ending_in(without_result(text)).filter(|_| place != Place::Wrapped);
            let before_result = without_result(text);
            if ending.is_some()
                || place == Place::AfterMove
                || before_result.ends_with(['.', '!', ':'])
            {
                text = before_result;
            }
            let (next, after) = first_line(if text.len() == line.len() { below } else { "" });
            let is_open_ended = Line::of(next).continues(trim(text), after);
            let has_ended = self.builder.is_ended() || self.resignation_in(text).is_some();
            let own = Line::of(text);
            if own.ends_with_move() && !is_open_ended && !has_ended {
                let at = own.first_word.unwrap_or(text);
                return Err(Fault::expected(at, "a move, or braces around this comment"));
            }
            if let Some(at) = self.playable_move_in(text).filter(|_| !has_ended) {
                return Err(Fault::expected(at, "a move, or braces around this comment"));
            }
        }
        self.scanner.rest = self.from(&text[text.len()..]);
        self.keep_prose(trim(text), ending)
    }

    /// In a score without numbers, nothing shows whether a legal move in a sentence was played.
    fn playable_move_in(&self, prose: &'t str) -> Option<&'t str> {
        let words = prose.split(is_blank).map(|it| it.trim_end_matches(['.', ',', '!', '?']));
        let mut moves = words.filter(|word| prose::look_of(word) == Look::Move);
        moves.next().filter(|word| !self.has_numbers && self.can_play(word))
    }

    fn keep_prose(&mut self, text: &'t str, ending: Option<Ending>) -> Parsed<'t> {
        if let Some(ending) = ending {
            return self.end_in_words(text, ending);
        }
        if self.last_prose.is_some_and(|last| self.line_breaks(last, text) > Some(1)) {
            self.comment("");
        }
        self.last_prose = Some(text);
        if !text.eq_ignore_ascii_case("result:") {
            self.comment(text);
        }
        let mentioned = self.resignation_in(text);
        self.mentioned_ending = self.mentioned_ending.take().or(mentioned);
        Ok(())
    }

    /// Ends the line, or adds a reason to a bare result. Words that disagree stay as a comment.
    pub(super) fn end_in_words(&mut self, words: &'t str, ending: Ending) -> Parsed<'t> {
        self.number = None;
        match self.builder.node().ending() {
            Some(Ending::Win(_) | Ending::Draw)
                if self.builder.node().ending().is_some_and(|it| it.has_result_of(&ending)) =>
            {
                self.builder.amend(ending);
            }
            Some(known) if known.has_result_of(&ending) && ending.reason().is_none() => {}
            _ => {
                let names_a_side = words.split(|it: char| !it.is_alphabetic()).any(|word| {
                    !word.is_empty() && self.side_named(&word.to_lowercase()).is_some()
                });
                if names_a_side && self.open.is_empty() && !self.builder.is_ended() {
                    self.named_winner = ending.winner().map(|winner| (words, winner));
                }
                self.builder.end(words, ending)?;
            }
        }
        self.begin_line();
        Ok(())
    }

    /// `line` up to a comment in braces, the end of a cell or variation, or the next move.
    fn prose_part(&self, line: &'t str, place: Place) -> &'t str {
        let (mut depth, mut is_word_start) = (0, false);
        for (offset, character) in line.char_indices() {
            depth += i32::from(character == '(') - i32::from(character == ')');
            let (prose, rest) = line.split_at(offset);
            let is_end = match character {
                '{' => true,
                '|' => place == Place::AfterMove,
                ')' => depth < 0 && !self.open.is_empty(),
                '0'..='9' if is_word_start && !self.builder.is_ended() => {
                    let is_first_move = self.played() == 0 && place != Place::Wrapped;
                    (is_first_move || ends_sentence(prose)) && self.begins_new_move(rest)
                }
                _ if is_word_start && !self.has_numbers && !self.builder.is_ended() => {
                    ends_sentence(prose) && opens_with_played_move(rest)
                }
                _ => false,
            };
            if is_end && !trim(prose).is_empty() {
                return prose;
            }
            is_word_start = is_blank(character);
        }
        line
    }

    /// Whether `text` begins with the move that is due or a later one.
    fn begins_new_move(&self, text: &str) -> bool {
        let number = Line::sample(text, 1).number;
        number.is_some_and(|number| !self.numbering.is_past(number, self.played()))
            && opens_with_played_move(text)
    }

    /// The ending that `text` states, if it says nothing else.
    pub(super) fn ending_in(&self, text: &str) -> Option<Ending> {
        ending_words::of_sentence(text, self.builder.turn(), |word| self.side_named(word))
    }

    /// The ending, if `text` says somewhere that a named side resigns: `so Habu resigned`.
    fn resignation_in(&self, text: &str) -> Option<Ending> {
        let words = || text.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty());
        let before = std::iter::once("").chain(words());
        let ((_, who), _) =
            before.zip(words()).zip(words().skip(1)).find(|((before, _), verb)| {
                matches!(*verb, "resigns" | "resigned") && !before.eq_ignore_ascii_case("if")
            })?;
        self.side_named(&who.to_lowercase()).and(self.ending_in(&format!("{who} resigns")))
    }

    /// The side that `word` names by its colour, or by a part of one player's name.
    fn side_named(&self, word: &str) -> Option<Color> {
        if self.is_chess() && word == "red" {
            return Some(Color::Black);
        }
        if let Some(side) = ending_words::side_named(word) {
            let is_reversed = self.format == Format::Pgn && matches!(word, "black" | "white");
            return Some(if is_reversed { !side } else { side });
        }
        let has_word = |&side: &Color| {
            let name = self.players[side.index()].as_deref().unwrap_or_default();
            let name = name[..name.floor_char_boundary(LONGEST_NAME)].to_lowercase();
            name.split(|it: char| !it.is_alphabetic()).any(|part| part == word)
        };
        let mut sides = Color::ALL.into_iter().filter(has_word);
        sides.next().filter(|_| sides.next().is_none())
    }

    fn is_due(&self, number: Number) -> bool {
        self.numbering.is_due(number, self.played())
    }

    /// Whether the move that is due begins a line in `below`, so that `line` cannot hold it.
    pub(super) fn is_confirmed(&mut self, line: &'t str, below: &'t str) -> bool {
        self.next_number(line, below).is_some_and(|number| self.is_due(number))
    }

    fn next_number(&mut self, line: &'t str, below: &'t str) -> Option<Number> {
        let least = self.numbering.least_due(self.played());
        let above = if Line::sample(line, 2).opens_with_move() { "" } else { trim(line) };
        self.open.is_empty().then(|| self.lookahead.next_number(above, below, least))?
    }

    /// The line of prose directly above `line`.
    fn prose_above(&self, line: &'t str) -> Option<&'t str> {
        self.last_prose.filter(|last| self.line_breaks(last, line) == Some(1))
    }

    /// The line breaks from the end of `earlier` to `later`, if there are only blanks between them.
    fn line_breaks(&self, earlier: &'t str, later: &'t str) -> Option<usize> {
        let after = self.from(&earlier[earlier.len()..]);
        let between = &after[..offset_in(after, later)];
        between.chars().all(is_blank).then(|| between.matches('\n').count())
    }
}

/// Whether `text` begins with a move, and not as a sentence does: `4. P-2f was better`.
fn opens_with_played_move(text: &str) -> bool {
    let line = Line::sample(text, 2 + Line::sample(text, 1).others);
    let is_sentence = line.last_word.is_some_and(|word| {
        word.starts_with(char::is_lowercase) && prose::look_of(word) != Look::Move
    });
    line.opens_with_move() && !is_sentence
}

/// Whether `line`, above the first move, holds headers or the titles of a table's columns.
fn is_heading(line: &str) -> bool {
    let mut words = line.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    !header_lines::parse(line).is_empty()
        || line.contains(char::is_alphabetic)
            && words.all(|word| COLUMN_TITLES.iter().any(|it| it.eq_ignore_ascii_case(word)))
}

fn until<'t>(text: &'t str, ends: &[char]) -> &'t str {
    &text[..text.find(ends).filter(|&end| end > 0).unwrap_or(text.len())]
}

/// `text` without a final result such as `1-0`.
fn without_result(text: &str) -> &str {
    match trim(text).rsplit_once(is_blank) {
        Some((before, last)) if result_of(last).is_some() => trim(before),
        _ => text,
    }
}

/// Whether the next token is a word, on any line.
pub(super) fn is_word_next(mut scanner: Scanner<'_>) -> bool {
    matches!(token::next(&mut scanner), Ok(Some((Token::Word, _))))
}
