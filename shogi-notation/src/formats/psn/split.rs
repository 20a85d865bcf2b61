//! Detecting PSN and PGN, and finding where one game ends.

use super::token::{self, Token, closer_of, result_of, scan_tag};
use crate::formats::{LOOKAHEAD_BYTES, Sign, Splitter};
use crate::text::scan::{Scanner, is_blank, narrow, trim};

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
    let mut scanner = Scanner::new(line);
    let is_vital = |name: &&str| Scanner::eat_word(&mut { scanner }, name);
    IMPORTANT_TAGS.iter().any(is_vital) || scan_tag(&mut scanner).is_some()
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
            Token::Number { number: 1, .. } => is_numbered = moves + near_misses + others == 0,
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
        _ if is_numbered => moves + near_misses >= others,
        _ => moves > 1 && (opens_with_move || moves + near_misses >= 2 * others),
    }
}

/// Whether a game can begin with `line`. The lines before it are a title or a mail.
pub(super) fn begins_game(line: &str) -> bool {
    is_tag(line) || Scanner::new(line).eat('{') || is_moves(line)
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

/// Whether `text` has more than tags, comments and stray punctuation.
fn has_play(text: &str) -> bool {
    let mut scanner = Scanner::new(text);
    let mut tokens = std::iter::from_fn(|| token::next(&mut scanner).ok()?);
    tokens.any(|(token, _)| matches!(token, Token::Word | Token::Result(_)))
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
    closer: Option<char>,
    /// Whether the open comment has been seen to close further on.
    is_closed_ahead: bool,
    /// Whether the last line could have been a game's last.
    follows_gap: bool,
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
        } else if self.has_result && !matches!(scanner.peek(), Some('{' | ';' | ')')) {
            return Some(offset);
        } else if is_tag(line) {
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
            self.has_result = ends_with_result(outside);
        }
        None
    }

    fn has_game(&self) -> bool {
        self.has_moves || self.first_tag.is_some()
    }
}
