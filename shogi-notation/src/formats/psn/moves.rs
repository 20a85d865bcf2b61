//! Reading the moves of PSN and PGN, with their numbers, times, comments and variations.

use std::time::Duration;

use shogi_core::{Color, Rules};

use super::commentary::is_word_next;
use super::numbering::Numbering;
use super::prose::{Line, Look, Lookahead, is_rule, look_of};
use super::token::{self, GameResult, Number, Token, result_of};
use super::{chess, fairy};
use crate::formats::{Builder, Cause, Fault, Format, Parsed};
use crate::moves::error::ResolveError;
use crate::moves::xboard::Ranks;
use crate::record::{Ending, NodeId, Record};
use crate::text::scan::{Scanner, first_line, is_blank, narrow, offset_in, trim};

/// The marks that `$1` to `$6` stand for.
pub(super) const GLYPHS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// The notation of a game's moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MoveSyntax {
    Western,
    Xboard,
    /// That of Fairy-Stockfish and pychess.
    Fairy,
    /// SAN in the chess family.
    Chess(Ranks),
}

pub(super) struct MoveReader<'t> {
    pub builder: Builder<'t>,
    pub scanner: Scanner<'t>,
    pub format: Format,
    pub numbering: Numbering,
    /// Each open variation's bracket, and the node to go back to after it.
    pub open: Vec<(&'t str, NodeId)>,
    /// The number that awaits its move.
    pub number: Option<(&'t str, u32)>,
    /// The players' names, by [`Color::index`].
    pub players: [Option<String>; 2],
    pub lookahead: Lookahead<'t>,
    /// The last line of prose, unless a move has come since.
    pub last_prose: Option<&'t str>,
    /// An ending that a comment mentions. It counts if the game stops there and states no other.
    pub mentioned_ending: Option<Ending>,
    /// The words that end the main line and their winner, if they name a side: `Black resigns`.
    pub named_winner: Option<(&'t str, Color)>,
    text: &'t str,
    pub syntax: MoveSyntax,
    /// The offset of the end of the current line.
    line_end: usize,
    /// The mark, such as `☗`, that awaits its move.
    side_mark: Option<(&'t str, Color)>,
    /// Both players' clocks as they were last given.
    clocks: [Duration; 2],
    /// A comment at the head of a variation, which goes with its first move.
    pub early_comment: Option<String>,
    pub is_line_empty: bool,
    /// The length of the text that is left after a move which is known to come.
    pub next_move_at: usize,
    /// How many more moves may be tried to settle ambiguous drops.
    pub trial_moves: usize,
    /// Whether the game begins `(1) P-7f`, so that a number in brackets is not a time.
    has_bracketed_numbers: bool,
    /// Whether any move has had a number.
    pub has_numbers: bool,
}

impl<'t> MoveReader<'t> {
    pub fn new(builder: Builder<'t>, text: &'t str, format: Format, syntax: MoveSyntax) -> Self {
        MoveReader {
            numbering: Numbering::new(builder.position()),
            players: Color::ALL.map(|it| builder.node().record.player(it).map(str::to_owned)),
            builder,
            scanner: Scanner::new(text),
            format,
            open: Vec::new(),
            number: None,
            lookahead: Lookahead::new(text),
            last_prose: None,
            mentioned_ending: None,
            named_winner: None,
            text,
            syntax,
            line_end: 0,
            side_mark: None,
            clocks: [Duration::ZERO; 2],
            early_comment: None,
            is_line_empty: false,
            next_move_at: usize::MAX,
            trial_moves: fairy::TRIAL_MOVES,
            has_bracketed_numbers: false,
            has_numbers: false,
        }
    }

    /// Reads the whole game. `result_tag` counts if the moves do not end with a result.
    pub fn read(mut self, result_tag: Option<&'t str>) -> Parsed<'t, Record> {
        let written = self.read_moves()?;
        let tagged = result_tag.and_then(result_of);
        if let (Some(tag), Some(tagged), Some(written)) =
            (result_tag, tagged.flatten(), written.flatten())
            && tagged != written
        {
            return Err(Fault::expected(tag, "the same result as after the moves"));
        }
        let at = self.scanner.rest;
        // A file that has a result, even `*`, is taken at its word.
        let in_words = (self.mentioned_ending.take().filter(|_| written.is_none()))
            .or_else(|| self.ending_in(result_tag?));
        if let Some(ending) = in_words.filter(|_| !self.builder.is_ended() && tagged != Some(None))
        {
            self.builder.end(at, ending)?;
        }
        if let Some(winner) = written.flatten().or(tagged.flatten()) {
            // Chess players take `1-0` for a win by White, so neither one can be trusted.
            if let Some((words, _)) = self.named_winner.filter(|it| winner == Some(!it.1)) {
                let what = match self.is_chess() {
                    true => "words that agree with the result",
                    false => "words that agree with the result, where 1-0 is a win for Sente",
                };
                return Err(Fault::expected(words, what));
            }
            self.builder.settle(at, winner)?;
        }
        self.read_trailer()?;
        Ok(self.builder.finish())
    }

    /// Reads up to the end or the result, and returns that result.
    fn read_moves(&mut self) -> Parsed<'t, Option<GameResult>> {
        loop {
            self.scanner.take_while(|character| matches!(character, ' ' | '\n'));
            let rest = self.scanner.rest;
            let is_new_line = self.line_end == 0 || offset_in(self.text, rest) > self.line_end;
            let starts_line = is_new_line && self.enter_line();
            if starts_line && self.number.is_none() && self.prose_line(rest)? {
                continue;
            }
            let Some((token, text)) = token::next(&mut self.scanner)? else { break };
            match token {
                Token::Tag(..) if self.builder.node().id() == NodeId::ROOT => {}
                Token::Tag(..) => {
                    return Err(Fault::expected(text, "the next game's tags on a new line"));
                }
                Token::Comment(comment) => self.braced(text, comment)?,
                Token::Remark(comment) => self.remark(comment),
                // Two numbers in a row are a move that was typed as bare digits.
                Token::Number(_) if self.number.is_some() && text.ends_with(char::is_numeric) => {
                    return Err(Fault::expected(text, "a move after the number"));
                }
                Token::Number(Number { value, .. }) => self.number = Some((text, value)),
                Token::Bracketed(value) if self.has_bracketed_numbers || self.played() == 0 => {
                    self.number = Some((text, value));
                }
                Token::Bracketed(minutes) => {
                    self.builder.time((Duration::from_secs(u64::from(minutes) * 60), None));
                }
                Token::Ellipsis | Token::Markup => {}
                Token::SideMark(side) => self.side_mark = Some((text, side)),
                Token::Times(spent, total) => self.builder.time((spent, total)),
                Token::Clock(first) => self.clock_columns(text, first),
                Token::Word => self.word(text)?,
                Token::Open => self.open(text)?,
                Token::Close => self.close(text)?,
                Token::Result(result) if self.open.is_empty() => return Ok(Some(result)),
                Token::Result(result) => {
                    result.map_or(Ok(()), |it| self.builder.settle(text, it))?
                }
            }
        }
        self.open
            .last()
            .map_or(Ok(None), |(at, _)| Err(Fault::expected(at, "`)` to close this variation")))
    }

    /// Notes the line that the scanner has reached, and returns whether it is at its start.
    fn enter_line(&mut self) -> bool {
        let (before, rest) = self.text.split_at(offset_in(self.text, self.scanner.rest));
        self.line_end = before.len() + first_line(rest).0.len();
        before
            .trim_end_matches(|it| it != '\n' && is_blank(it))
            .chars()
            .next_back()
            .is_none_or(|it| it == '\n')
    }

    /// The text from the start of `part` to the end of the game.
    pub fn from(&self, part: &'t str) -> &'t str {
        &self.text[offset_in(self.text, part)..]
    }

    /// The text from the start of `word` to the end of its line.
    pub fn rest_of_line(&self, word: &'t str) -> &'t str {
        let start = offset_in(self.text, word);
        self.text.get(start..self.line_end).unwrap_or_else(|| first_line(self.from(word)).0)
    }

    pub fn is_chess(&self) -> bool {
        matches!(self.syntax, MoveSyntax::Chess(_))
    }

    pub fn played(&self) -> u32 {
        self.builder.node().ply()
    }

    /// After the result there can be comments and prose, but no moves.
    fn read_trailer(&mut self) -> Parsed<'t> {
        while let Some((token, text)) = token::next(&mut self.scanner)? {
            match token {
                Token::Comment(comment) | Token::Remark(comment) => self.builder.comment(comment),
                Token::Word if look_of(text) == Look::Move => {
                    return Err(Fault::new(text, Cause::AfterEnding));
                }
                Token::Word if look_of(text) == Look::Prose => {
                    let line;
                    (line, self.scanner.rest) = first_line(self.from(text));
                    match self.ending_in(line).filter(|_| self.builder.is_ended()) {
                        _ if Line::of(line).ends_with_move() => {
                            return Err(Fault::new(line, Cause::AfterEnding));
                        }
                        Some(ending) => self.end_in_words(line, ending)?,
                        None => self.builder.comment(trim(line)),
                    }
                }
                Token::Tag(..) => {
                    return Err(Fault::expected(text, "the next game's tags on a new line"));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Two clocks after a move are both players' total times, if only the mover's has run. Any other
    /// clock is kept as a comment.
    fn clock_columns(&mut self, at: &'t str, first: Duration) {
        let mut ahead = self.scanner;
        let Ok(Some((Token::Clock(second), last))) = token::next(&mut ahead) else {
            return self.comment(at);
        };
        self.scanner = ahead;
        let (old, new) = (std::mem::replace(&mut self.clocks, [first, second]), [first, second]);
        let mover = self.builder.node().mover();
        let has_hours = [at, last].iter().all(|text| text.matches([':', '：']).count() == 2);
        let is_still = new[(!mover).index()] == old[(!mover).index()];
        match new[mover.index()].checked_sub(old[mover.index()]) {
            Some(spent) if has_hours && is_still => {
                self.builder.time((spent, Some(new[mover.index()])));
            }
            _ => self.comment(&format!("{at} {last}")),
        }
    }

    fn word(&mut self, word: &'t str) -> Parsed<'t> {
        if let Some(number) = word.strip_prefix('$').and_then(|it| it.parse::<usize>().ok()) {
            self.comment(GLYPHS.get(number.wrapping_sub(1)).unwrap_or(&word));
            return Ok(());
        }
        if self.is_chess() && word.trim_end_matches(['+', '#']) == "e.p." {
            return Ok(());
        } else if self.is_chess() && chess::is_null_move(word) {
            return Err(Fault::expected(word, "a move; null moves are not supported"));
        } else if self.is_chess() && chess::is_symbol(word) {
            self.comment(word);
            return Ok(());
        }
        let sentence = word.strip_suffix('.').unwrap_or(word);
        let bare = sentence.trim_end_matches(|glyph| matches!(narrow(glyph), '!' | '?'));
        if !bare.is_empty() {
            if look_of(bare) != Look::Move
                && (is_rule(word)
                    || !is_word_next(self.scanner) && self.try_ending(word, bare)?
                    || self.prose_after_move(word)?)
            {
                return Ok(());
            }
            self.check_number_and_side()?;
            self.play(bare)?;
            self.begin_line();
            (self.last_prose, self.mentioned_ending) = (None, None);
        }
        if bare.len() < sentence.len() {
            self.comment(&sentence[bare.len()..]);
        }
        Ok(())
    }

    fn check_number_and_side(&mut self) -> Parsed<'t> {
        let to_move = self.builder.position().side_to_move();
        if let Some((at, _)) = self.side_mark.take().filter(|&(_, side)| side != to_move) {
            return Err(Fault::new(at, ResolveError::OutOfTurn { to_move }));
        }
        let Some((at, number)) = self.number.take() else { return Ok(()) };
        self.has_numbers = true;
        self.has_bracketed_numbers |= self.played() == 0 && at.starts_with('(');
        self.numbering.check(number, self.played()).map_err(|why| Fault::new(at, why))
    }

    pub fn begin_line(&mut self) {
        self.is_line_empty = false;
        if let Some(comment) = self.early_comment.take() {
            self.builder.comment(&comment);
        }
    }

    fn open(&mut self, at: &'t str) -> Parsed<'t> {
        if self.is_line_empty {
            return Err(Fault::new(at, Cause::NothingToReplace));
        }
        let node = self.builder.node();
        self.open.push((at, node.id()));
        (self.is_line_empty, self.number) = (true, None);
        self.builder.branch(at, node.id(), self.open.len())
    }

    fn close(&mut self, at: &'t str) -> Parsed<'t> {
        let (_, id) =
            self.open.pop().ok_or_else(|| Fault::expected(at, "a move; no variation is open"))?;
        self.number = None;
        self.builder.go_to(at, id)?;
        self.begin_line();
        Ok(())
    }
}
