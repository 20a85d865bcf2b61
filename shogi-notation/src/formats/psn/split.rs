//! Detecting PSN and PGN, and finding where one game ends.

use shogi_core::Color;

use super::header_lines;
use super::prose::{Line, Look, is_rule, look_of, may_have_prose};
use super::token::{self, Number, Token, WIKI_TABLE, closer_of, result_of, scan_tag};
use crate::formats::{LOOKAHEAD_BYTES, Sign, Splitter};
use crate::record::{Turn, ending_words};
use crate::text::scan::{Scanner, is_blank, lines, narrow, trim};

/// How many words of a line are looked at to tell moves from prose.
const SAMPLE_WORDS: usize = 12;

/// The most bytes in a move, even one in full-width characters.
const LONGEST_MOVE: usize = 32;

/// The starts of important tags. A mistyped one is an error, and is not skipped as a title.
const IMPORTANT_TAGS: [&str; 10] = [
    "[SFEN",
    "[FEN",
    "[Handicap",
    "[Variant",
    "[Sente ",
    "[Gote ",
    "[Black ",
    "[White ",
    "[Date ",
    "[Event ",
];

pub(crate) fn sign(line: &str) -> Option<Sign> {
    // `[quote="..."]` is a forum's markup.
    if matches!(scan_tag(&mut Scanner::new(line)), Some(Token::Tag(name, _)) if !name.contains('='))
    {
        return Some(Sign::Certain);
    }
    is_moves(line).then_some(Sign::Likely)
}

/// Whether `line` is a tag, or is a broken one that must not be passed over as a title.
fn is_tag(line: &str) -> bool {
    is_important_tag(line) || scan_tag(&mut Scanner::new(line)).is_some()
}

pub(super) fn is_important_tag(text: &str) -> bool {
    IMPORTANT_TAGS.iter().any(|name| Scanner::new(text).eat_word(name))
}

/// Whether `line`, which follows moves, is a tag and not a comment such as `[Black is better]`.
fn is_later_tag(line: &str) -> bool {
    let has_quoted_value =
        line.split_once('"').is_some_and(|it| trim(it.0).split(' ').count() == 1);
    is_important_tag(line) && has_quoted_value || scan_tag(&mut Scanner::new(line)).is_some()
}

/// Whether `line` begins with the first move of a game.
fn is_first_move(line: &str) -> bool {
    let line = Line::sample(line, 2);
    line.number.is_some_and(|number| number.value == 1) && line.opens_with_move()
}

/// Whether the next moves in `ahead` are those of a new game.
fn is_new_game_next(ahead: &str) -> bool {
    let lines = lines(&ahead[..ahead.floor_char_boundary(LOOKAHEAD_BYTES)]);
    let mut starts =
        lines.map(trim).filter(|it| is_later_tag(it) || Line::sample(it, 2).opens_with_move());
    starts.next().is_some_and(|line| is_later_tag(line) || is_first_move(line))
}

/// Whether `line` ends with an ending in words, such as `Black resigns` or `Resigns 1-0`.
fn ends_in_words(line: &Line<'_>) -> bool {
    let words = line.text.rsplit(is_blank).take_while(|word| look_of(word) != Look::Move);
    let length = words.map(|word| word.len() + 1).sum::<usize>().min(line.text.len());
    let tail = &line.text[line.text.floor_char_boundary(line.text.len() - length)..];
    let turn = Turn { to_move: Color::Black, follows_foul: false };
    // Any other word in a short sentence may be a player's name.
    let is_short = tail.split(is_blank).filter(|it| look_of(it) == Look::Prose).count() <= 2;
    let side = |word: &str| ending_words::side_named(word).or(is_short.then_some(Color::Black));
    line.prose_words > 0 && ending_words::of_sentence(tail, turn, side).is_some()
}

/// Whether `line` is mostly moves, of which some may be mistyped.
fn is_moves(line: &str) -> bool {
    let mut scanner = Scanner::new(line);
    let (mut moves, mut near_misses, mut others, mut is_numbered) = (0, 0, 0, false);
    let mut opens_with_move = false;
    while moves + near_misses + others < SAMPLE_WORDS
        && let Ok(Some((token, word))) = token::next(&mut scanner)
    {
        match token {
            Token::Number(Number { value: 1, .. }) => {
                is_numbered = moves + near_misses + others == 0
            }
            Token::Word if is_rule(word) => {}
            Token::Word if token::is_castling(word) => moves += 1,
            Token::Word if !word.contains(char::is_numeric) && !word.contains('x') => others += 1,
            Token::Word if token::is_move(word) => {
                opens_with_move |= moves + near_misses + others == 0;
                moves += 1;
            }
            Token::Word if word.contains(char::is_numeric) && word.len() <= LONGEST_MOVE => {
                near_misses += 1
            }
            Token::Word => others += 1,
            _ => {}
        }
    }
    match (moves, others) {
        (0, _) => is_numbered && near_misses > 0 && others == 0,
        (_, 0) => true,
        _ if is_numbered => opens_with_move || moves + near_misses >= others,
        _ => moves > 1 && (opens_with_move || moves + near_misses >= 2 * others),
    }
}

/// Whether a game can begin with `line`. The lines before it are a title or a mail.
pub(super) fn begins_game(line: &str) -> bool {
    let is_comment = Scanner::new(line).eat('{') && !line.starts_with(WIKI_TABLE);
    is_tag(line) || is_comment || is_moves(line) && header_lines::parse(line).is_empty()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Braces {
    #[default]
    Closed,
    Open,
}

pub(crate) fn leaves_comment_open(line: &str, braces: Braces) -> bool {
    let mut closer = (braces == Braces::Open).then_some('}');
    last_outside_comments(line, &mut closer);
    closer.is_some()
}

/// The last part of `line` that is in no comment. `closer` is what would end the open comment.
fn last_outside_comments<'t>(mut line: &'t str, closer: &mut Option<char>) -> &'t str {
    let mut last = "";
    if closer.is_none() && line.starts_with(WIKI_TABLE) {
        return last;
    }
    loop {
        if let Some(wanted) = *closer {
            let Some((_, after)) = line.split_once(wanted) else { return last };
            (line, *closer) = (after, None);
        }
        let opens = |&(index, character): &(usize, char)| match narrow(character) {
            ';' => line[..index].chars().next_back().is_none_or(is_blank),
            character => character == '{',
        };
        let (outside, comment) =
            line.split_at(line.char_indices().find(opens).map_or(line.len(), |it| it.0));
        last = if trim(outside).is_empty() { last } else { trim(outside) };
        let mut scanner = Scanner::new(comment);
        if !scanner.eat('{') {
            return last;
        }
        (line, *closer) = (scanner.rest, Some(closer_of(comment)));
    }
}

/// Whether `text` has a move or a result.
fn has_play(text: &str) -> bool {
    let mut scanner = Scanner::new(text);
    let mut tokens = std::iter::from_fn(|| token::next(&mut scanner).ok()?);
    tokens.any(|(token, word)| {
        matches!(token, Token::Result(_)) || token == Token::Word && look_of(word) == Look::Move
    })
}

fn ends_with_result(text: &str) -> bool {
    text.rsplit(is_blank).next().and_then(result_of).is_some()
}

#[derive(Default)]
pub(crate) struct Split {
    has_begun: bool,
    /// The name of the first tag. After a blank line it begins another game, even with no moves.
    first_tag: Option<String>,
    has_moves: bool,
    has_result: bool,
    /// Whether an ending in words has come. Prose can follow it, but the next first move cannot.
    has_ending: bool,
    /// Whether plain header lines here are known not to begin another game.
    has_checked_headers: bool,
    closer: Option<char>,
    /// Whether the open comment has been seen to close further on.
    is_closed_ahead: bool,
    /// Whether the last line could have been a game's last.
    follows_gap: bool,
}

impl Split {
    /// Whether `line`, which follows moves, begins another game without a tag.
    fn begins_untagged_game(&mut self, line: &str, ahead: &str) -> bool {
        if self.has_ending && is_first_move(line) {
            return Line::of(line).prose_words == 0 || ends_in_words(&Line::of(line));
        }
        let is_header = |(tag, _): &(&str, &str)| *tag != "Result";
        may_have_prose(line)
            && header_lines::parse(line).iter().any(is_header)
            && !std::mem::replace(&mut self.has_checked_headers, true)
            && is_new_game_next(ahead)
    }
}

impl Splitter for Split {
    fn cut(&mut self, line: &str, offset: usize, ahead: &str) -> Option<usize> {
        let line = trim(line);
        let follows_gap =
            std::mem::replace(&mut self.follows_gap, line.is_empty() || ends_with_result(line));
        let mut scanner = Scanner::new(line);
        if let Some(closer) = self.closer {
            // A comment can quote a whole game, but one left open must not swallow the next.
            if follows_gap && !self.is_closed_ahead && is_tag(line) && !line.contains(closer) {
                let braces =
                    ahead[..ahead.floor_char_boundary(LOOKAHEAD_BYTES)].matches(['{', closer]);
                self.is_closed_ahead = braces.take(1).any(|brace| brace != "{");
                if !self.is_closed_ahead {
                    self.has_moves = true;
                    return Some(offset);
                }
            }
        } else if line.is_empty() || !self.has_begun && !begins_game(line) {
            return None;
        } else if self.has_result && !matches!(scanner.peek(), Some('{' | ';' | ')'))
            || self.has_moves && self.begins_untagged_game(line, ahead)
        {
            return Some(offset);
        } else if is_later_tag(line) || !self.has_moves && is_tag(line) {
            let name = line.split('"').next().unwrap_or(line);
            if self.has_moves || follows_gap && self.first_tag.as_deref() == Some(name) {
                return Some(offset);
            }
            self.first_tag.get_or_insert_with(|| name.to_owned());
            while scan_tag(&mut scanner).is_some() {}
        }
        self.has_begun = true;
        let outside = last_outside_comments(scanner.rest, &mut self.closer);
        self.is_closed_ahead &= self.closer.is_some();
        self.follows_gap |= self.closer.is_some() && is_moves(line);
        if !outside.is_empty() && !outside.starts_with('[') {
            self.has_moves = self.has_moves || has_play(outside) || has_play(line);
            let words = Line::of(if may_have_prose(outside) { outside } else { "" });
            let is_ending = ends_in_words(&words);
            self.has_moves |= is_ending;
            self.has_ending |= is_ending;
            self.has_checked_headers &= words.prose_words > 0;
            // Prose can end in the score of a match.
            let is_play = words.prose_words == 0 || words.opens_with_move() || is_ending;
            self.has_result = ends_with_result(outside) && is_play;
        }
        None
    }

    fn has_game(&self) -> bool {
        self.has_moves || self.first_tag.is_some()
    }
}
