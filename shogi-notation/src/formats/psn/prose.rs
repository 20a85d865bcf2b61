//! Telling prose from moves by the look of a word or a line, without a board.

use super::token::{self, Number, Token, is_castling, is_move};
use crate::moves::western::Western;
use crate::text::scan::{Scanner, first_line, lines, narrow, trim};

/// The most characters in a move, even a mistyped one.
const LONGEST_MOVE: usize = 16;

/// A line of prose that is this long, and does not end a sentence, has been wrapped.
const WRAPPED_LENGTH: usize = 50;

/// The most lines in a row that a variation inside a paragraph can fill.
const LONGEST_VARIATION: usize = 8;

/// Words that can begin a sentence, but are too short to count as prose by themselves.
const SHORT_WORDS: [&str; 24] = [
    "a", "i", "an", "as", "at", "be", "by", "do", "he", "if", "in", "is", "it", "my", "no", "of",
    "oh", "ok", "on", "or", "so", "to", "up", "we",
];

/// Words after which a sentence must go on.
const LINKING_WORDS: [&str; 14] = [
    "after", "and", "as", "by", "if", "is", "of", "or", "play", "played", "than", "to", "was",
    "with",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    /// A move, or something that may be a mistyped one.
    Move,
    /// A word of three letters or more.
    Prose,
    /// Punctuation, or one or two letters.
    Other,
}

pub(super) fn look_of(word: &str) -> Look {
    if is_castling(word) {
        return Look::Move;
    }
    let letters = word.chars().filter(|it| it.is_alphabetic()).count();
    if word.contains(char::is_numeric) {
        let suffix = word.trim_start_matches(char::is_numeric).trim_end_matches(['.', ':']);
        return match letters {
            0 => Look::Other,
            _ if matches!(suffix, "st" | "nd" | "rd" | "th") => Look::Other,
            _ if word.chars().count() <= LONGEST_MOVE => Look::Move,
            _ => Look::Prose,
        };
    }
    // `Alex` has the syntax of a recapture too, but no piece has so long a name.
    let is_recapture = letters <= 4 && word.parse::<Western>().is_ok() && !word.ends_with("ex");
    let lacks_file = letters == 3 && word.trim_start_matches('+').find('x') == Some(1);
    match letters {
        _ if is_recapture || lacks_file => Look::Move,
        3.. => Look::Prose,
        _ => Look::Other,
    }
}

/// Whether a sentence can begin with `word`. A stray `P` cannot: it is half of a move.
pub(super) fn can_begin_prose(word: &str) -> bool {
    let letters = word.trim_matches(|it: char| !it.is_alphabetic());
    match look_of(word) {
        Look::Prose => true,
        Look::Move => false,
        Look::Other if letters.is_empty() => !matches!(word, "+" | "="),
        Look::Other => {
            word.starts_with(char::is_numeric)
                || SHORT_WORDS.iter().any(|it| it.eq_ignore_ascii_case(letters))
        }
    }
}

/// Whether `word` is a dash in an empty cell, or a rule such as `|---|` or `=====`.
pub(super) fn is_rule(word: &str) -> bool {
    word.chars().all(|it| matches!(narrow(it), '-' | '_' | ':'))
        || word.len() >= 3 && word.chars().all(|it| matches!(it, '-' | '+' | '=' | '~' | '*' | '#'))
}

/// A quick test that most lines of moves fail: they have no three letters in a row.
pub(super) fn may_have_prose(line: &str) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    line.as_bytes().windows(3).any(|run| run.iter().all(is_letter))
}

pub(super) fn ends_sentence(text: &str) -> bool {
    trim(text).trim_end_matches([')', '"', '\'', '”', '|', ' ']).ends_with(['.', '!', '?', '。'])
}

/// What a line holds outside its comments.
#[derive(Clone, Copy, Default)]
pub(super) struct Line<'t> {
    pub text: &'t str,
    /// The number that begins it.
    pub number: Option<Number>,
    pub first_word: Option<&'t str>,
    pub last_word: Option<&'t str>,
    pub moves: usize,
    pub prose_words: usize,
    /// Short words, punctuation and numbers.
    pub others: usize,
}

impl<'t> Line<'t> {
    pub fn of(text: &'t str) -> Line<'t> {
        Line::sample(text, usize::MAX)
    }

    /// The same for only the first `tokens` of `text`.
    pub fn sample(text: &'t str, tokens: usize) -> Line<'t> {
        let mut line = Line { text, ..Line::default() };
        let mut scanner = Scanner::new(text);
        let tokens = std::iter::from_fn(|| token::next(&mut scanner).ok()?).take(tokens);
        for (token, word) in tokens {
            match token {
                Token::Number(number) if line.first_word.is_none() && line.others == 0 => {
                    (line.number, line.others) = (Some(number), 1);
                }
                Token::Number(_) => line.others += 1,
                Token::Word if !is_rule(word) => {
                    line.first_word.get_or_insert(word);
                    line.last_word = Some(word);
                    match look_of(word) {
                        Look::Move => line.moves += 1,
                        Look::Prose => line.prose_words += 1,
                        Look::Other => line.others += 1,
                    }
                }
                _ => {}
            }
        }
        line
    }

    pub fn opens_with_move(&self) -> bool {
        self.first_word.is_some_and(|word| look_of(word) == Look::Move)
    }

    /// Whether its last word is a move, with no full stop or comma to make it part of a sentence.
    pub fn ends_with_move(&self) -> bool {
        self.last_word.is_some_and(|word| look_of(word) == Look::Move && is_move(word))
            && !trim(self.text).ends_with([',', '.', ')'])
    }

    /// Whether it has words but no moves, or is a row of a drawn board.
    pub fn is_plain_text(&self) -> bool {
        self.moves == 0 && (self.prose_words > 0 || self.others > 3)
    }

    /// Whether it carries on a sentence of the prose line `above`. `below` is the text after it.
    pub fn continues(&self, above: &str, below: &str) -> bool {
        let is_unfinished = must_go_on(above) || is_full(above) && !above.ends_with(':');
        let next_is_mid_sentence = || {
            let next = Line::sample(first_line(below).0, 1);
            next.number.is_none()
                && next.first_word.is_some_and(|word| {
                    word.starts_with(char::is_lowercase) && can_begin_prose(word)
                })
        };
        // A long variation in a paragraph fills whole lines before the next word comes.
        let leads_to_words = || {
            let mut rest = lines(below).take(LONGEST_VARIATION).map(trim);
            let last = rest.find(|line| !is_full(line) || Line::of(line).prose_words > 0);
            last.is_some_and(|line| ends_sentence(line) || Line::of(line).prose_words > 0)
        };
        let text = trim(self.text);
        is_unfinished
            && (self.prose_words > 0
                || text.ends_with(['.', ','])
                || next_is_mid_sentence()
                || is_full(text) && leads_to_words())
    }
}

/// Whether `line` ends in a word or a comma that cannot end a sentence.
pub(super) fn must_go_on(line: &str) -> bool {
    line.ends_with(',') || line.rsplit(' ').next().is_some_and(|it| LINKING_WORDS.contains(&it))
}

/// Whether `line` looks as if it was wrapped in the middle of a sentence.
fn is_full(line: &str) -> bool {
    line.len() >= WRAPPED_LENGTH && !ends_sentence(line)
}

/// Looks for the next line of numbered moves. It never goes back, so all its searches together take
/// time in proportion to the text.
pub(super) struct Lookahead<'t> {
    rest: &'t str,
    /// The line before `rest`, if it is prose.
    above: &'t str,
    /// The number that begins `rest`, once it is known to be a line of moves.
    found: Option<Number>,
}

impl<'t> Lookahead<'t> {
    pub fn new(text: &'t str) -> Self {
        Lookahead { rest: text, above: "", found: None }
    }

    /// The first number from `least` up that begins a line of moves in `below`, which follows the
    /// prose `above`.
    pub fn next_number(&mut self, above: &'t str, below: &'t str, least: u32) -> Option<Number> {
        if self.rest.len() > below.len() {
            *self = Lookahead { rest: below, above, found: None };
        }
        while !self.rest.is_empty() && self.found.is_none_or(|number| number.value < least) {
            let (text, below) = first_line(self.rest);
            let line = Line::of(text);
            let is_moves = line.opens_with_move() && !line.continues(self.above, below);
            self.found = line.number.filter(|number| is_moves && number.value >= least);
            if self.found.is_none() {
                (self.rest, self.above) = (below, if is_moves { "" } else { trim(text) });
            }
        }
        self.found
    }
}
