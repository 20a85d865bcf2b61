//! Comments in braces or brackets, which may also give a time or an ending.

use super::chess;
use super::moves::MoveReader;
use super::prose::{Line, Look, is_rule, look_of};
use super::token::{self, Token};
use crate::formats::Parsed;
use crate::record::{NodeId, ending_words};
use crate::text::scan::{Scanner, first_line, trim};

/// How XBoard's diagram of the start begins. It only repeats the FEN.
pub(super) const DIAGRAM_BORDER: &str = "--------------\n";

impl<'t> MoveReader<'t> {
    pub fn braced(&mut self, at: &'t str, mut comment: &'t str) -> Parsed<'t> {
        let mut scanner = Scanner::new(comment);
        if scanner.eat_word("[%emt ")
            && let Some(spent) = scanner.clock().filter(|_| scanner.eat(']'))
        {
            self.builder.time((spent, None));
            comment = trim(scanner.rest);
        }
        let is_diagram =
            self.builder.node().id() == NodeId::ROOT && comment.starts_with(DIAGRAM_BORDER);
        if !comment.is_empty() && !is_diagram && !self.try_ending(at, comment)? {
            self.remark(comment);
        }
        Ok(())
    }

    pub fn remark(&mut self, comment: &str) {
        self.mentioned_ending = self.ending_in(comment).or(self.mentioned_ending.take());
        self.comment(comment);
    }

    pub fn comment(&mut self, comment: &str) {
        match &mut self.early_comment {
            _ if !self.is_line_empty => self.builder.comment(comment),
            Some(early) => early.extend(["\n", comment]),
            None => self.early_comment = Some(comment.to_owned()),
        }
    }

    /// Ends the line if `words` are an ending and nothing is played after them.
    pub fn try_ending(&mut self, at: &'t str, words: &str) -> Parsed<'t, bool> {
        let words = if self.is_chess() { chess::with_players(words) } else { words.into() };
        let Some(ending) = ending_words::of_words(&words, self.builder.turn()) else {
            return Ok(false);
        };
        if self.builder.is_ended() || self.is_move_ahead() {
            return Ok(false);
        }
        self.number = None;
        self.builder.end(at, ending)?;
        self.begin_line();
        Ok(true)
    }

    /// A variation replaces an ending only if that has a number of its own. Otherwise it replaces
    /// the move before, and the words between them are a comment.
    fn is_move_ahead(&mut self) -> bool {
        let mut ahead = self.scanner;
        while self.next_move_at >= self.scanner.rest.len() {
            match token::next(&mut ahead) {
                Ok(Some((Token::Open, _))) if self.number.is_some() => return false,
                Ok(Some((Token::Word, word))) if look_of(word) != Look::Move && !is_rule(word) => {
                    // Prose: only a move number further on can tell.
                    let (line, below) = first_line(self.from(word));
                    if !self.is_confirmed(line, below) && !Line::of(line).ends_with_move() {
                        return false;
                    }
                    self.next_move_at = ahead.rest.len();
                }
                Ok(Some((Token::Word | Token::Open, _))) => self.next_move_at = ahead.rest.len(),
                Ok(Some((Token::Close | Token::Result(_), _)) | None) | Err(_) => return false,
                Ok(Some(_)) => {}
            }
        }
        true
    }
}
