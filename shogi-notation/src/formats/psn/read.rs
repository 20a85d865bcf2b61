//! Reading one game of PSN or PGN, or a bare list of moves.

use shogi_core::{Color, Move};
use shogi_variants::AnyPosition;

use super::numbering::Numbering;
use super::split::begins_game;
use super::tags::Tags;
use super::token::{self, GameResult, Token, result_of};
use crate::formats::{Builder, Cause, Fault, Format, Parsed};
use crate::moves::candidates::checked;
use crate::moves::western::Western;
use crate::moves::xboard::San;
use crate::record::{NodeId, Record, ending_words};
use crate::text::limits;
use crate::text::scan::{Scanner, lines, narrow, narrowed, offset_in, trim};

/// How XBoard's diagram of the start begins. It only repeats the FEN.
const DIAGRAM_BORDER: &str = "--------------\n";

/// The marks that `$1` to `$6` stand for.
const GLYPHS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

pub(crate) fn read<'t>(
    text: &'t str,
    named: Option<Format>,
    given: Option<&AnyPosition>,
) -> Parsed<'t, Record> {
    let first = lines(text).find(|line| begins_game(trim(line)));
    let scanner = Scanner::new(&text[first.map_or(0, |line| offset_in(text, line))..]);
    let Preamble { tags, first_word, first_mover } = Preamble::scan(scanner)?;
    let format = named.unwrap_or_else(|| format_of(&tags, first_word));
    let is_marked =
        named.is_some() || given.is_some() || tags.variant().is_some() || tags.has("FEN");
    if let Some(word) = first_word.filter(|_| format == Format::Pgn && !is_marked) {
        return Err(Fault::expected(word, "[Variant \"shogi\"] above moves that could be chess"));
    }
    let mut builder = Builder::new(tags.start(format, first_mover, given)?);
    tags.add_headers(format, &mut builder)?;
    let mut reader = Reader {
        numbering: Numbering::new(builder.position()),
        builder,
        scanner,
        format,
        open: Vec::new(),
        number: None,
        early_comment: None,
        is_line_empty: false,
        next_move_at: usize::MAX,
    };
    let stated = reader.read_moves()?;
    if let Some(winner) = stated.or_else(|| result_of(tags.get("Result")?)?) {
        reader.builder.settle(reader.scanner.rest, winner)?;
    }
    reader.read_trailer()?;
    Ok(reader.builder.finish())
}

/// What comes before the first move.
struct Preamble<'t> {
    tags: Tags<'t>,
    first_word: Option<&'t str>,
    /// White if dots stand for a missing first move.
    first_mover: Color,
}

impl<'t> Preamble<'t> {
    fn scan(mut scanner: Scanner<'t>) -> Parsed<'t, Preamble<'t>> {
        let mut preamble =
            Preamble { tags: Tags::default(), first_word: None, first_mover: Color::Black };
        while let Some((token, text)) = token::next(&mut scanner)? {
            match token {
                Token::Tag(..) if preamble.tags.0.len() == limits::HEADERS => {
                    return Err(Fault::past_limit(text, limits::HEADERS, "headers"));
                }
                Token::Tag(name, value) => preamble.tags.0.push((name, value)),
                Token::Number { has_ellipsis: true, .. } | Token::Ellipsis => {
                    preamble.first_mover = Color::White
                }
                Token::Word => return Ok(Preamble { first_word: Some(text), ..preamble }),
                _ => {}
            }
        }
        Ok(preamble)
    }
}

/// Either format can have a `Variant` tag, so the first move tells more.
fn format_of(tags: &Tags<'_>, first_word: Option<&str>) -> Format {
    let is_pgn = match first_word {
        _ if ["Sente", "Gote", "SFEN"].iter().any(|name| tags.has(name)) => false,
        Some(word) if word.parse::<San>().is_ok_and(|san| san.is_unlike_western()) => true,
        Some(word) if word.parse::<Western>().is_ok() => false,
        _ => tags.has("Variant") || tags.has("FEN"),
    };
    if is_pgn { Format::Pgn } else { Format::Psn }
}

struct Reader<'t> {
    builder: Builder<'t>,
    scanner: Scanner<'t>,
    format: Format,
    numbering: Numbering,
    /// Each open variation's bracket, and the node to go back to after it.
    open: Vec<(&'t str, NodeId)>,
    /// The number that awaits its move.
    number: Option<(&'t str, u32)>,
    /// A comment at the head of a variation, which goes with its first move.
    early_comment: Option<String>,
    is_line_empty: bool,
    /// The length of the text that is left after a move which is known to come.
    next_move_at: usize,
}

impl<'t> Reader<'t> {
    /// Reads up to the end or the result, and returns that result.
    fn read_moves(&mut self) -> Parsed<'t, GameResult> {
        while let Some((token, text)) = token::next(&mut self.scanner)? {
            match token {
                Token::Tag(..) if self.builder.node().id() == NodeId::ROOT => {}
                Token::Tag(..) => {
                    return Err(Fault::expected(text, "the next game's tags on a new line"));
                }
                Token::Comment(comment) => self.braced(text, comment)?,
                Token::LineComment(comment) => self.comment(comment),
                // Two numbers in a row are a move that was typed as bare digits.
                Token::Number { .. }
                    if self.number.is_some() && text.ends_with(char::is_numeric) =>
                {
                    return Err(Fault::expected(text, "a move after the number"));
                }
                Token::Number { number, .. } => self.number = Some((text, number)),
                Token::Ellipsis => {}
                Token::Times(spent, total) => self.builder.time((spent, total)),
                Token::Word => self.word(text)?,
                Token::Open => self.open(text)?,
                Token::Close => self.close(text)?,
                Token::Result(result) if self.open.is_empty() => return Ok(result),
                Token::Result(result) => {
                    result.map_or(Ok(()), |it| self.builder.settle(text, it))?
                }
            }
        }
        self.open
            .last()
            .map_or(Ok(None), |(at, _)| Err(Fault::expected(at, "`)` to close this variation")))
    }

    /// After the result there can be comments, and words that are not moves.
    fn read_trailer(&mut self) -> Parsed<'t> {
        while let Some((token, text)) = token::next(&mut self.scanner)? {
            match token {
                Token::Comment(comment) | Token::LineComment(comment) => {
                    self.builder.comment(comment)
                }
                Token::Word if text.contains(char::is_numeric) => {
                    return Err(Fault::new(text, Cause::AfterEnding));
                }
                Token::Tag(..) => {
                    return Err(Fault::expected(text, "the next game's tags on a new line"));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn word(&mut self, word: &'t str) -> Parsed<'t> {
        let bare = word.trim_end_matches(|glyph| matches!(narrow(glyph), '!' | '?'));
        if let Some(number) = word.strip_prefix('$').and_then(|it| it.parse::<usize>().ok()) {
            self.comment(GLYPHS.get(number.wrapping_sub(1)).unwrap_or(&word));
            return Ok(());
        }
        if self.names_who_resigns(bare) {
            return Ok(());
        }
        if !bare.is_empty() {
            if !bare.contains(char::is_numeric) && self.try_ending(word, bare)? {
                return Ok(());
            }
            self.check_number()?;
            self.play(bare)?;
            self.begin_line();
        }
        if bare.len() < word.len() {
            self.comment(&word[bare.len()..]);
        }
        Ok(())
    }

    /// Whether `word` is the side to move, as in `White resigns`. PGN has the colours reversed.
    fn names_who_resigns(&self, word: &str) -> bool {
        let names = [["Black", "Sente"], ["White", "Gote"]][self.builder.turn().to_move.index()];
        self.format != Format::Pgn
            && names.contains(&word)
            && self.scanner.rest.trim_start().starts_with("resign")
    }

    fn play(&mut self, word: &'t str) -> Parsed<'t> {
        if self.format == Format::Pgn {
            let san = word
                .parse::<San>()
                .map_err(|why| Fault::expected(&word[why.offset()..], why.expected()))?;
            return self.builder.play(word, |position, _| san.to_move(position));
        }
        match (word.parse::<Western>(), narrowed(word).parse::<Move>()) {
            (Ok(text), _) => {
                self.builder.play(word, |position, last| text.to_move_after(position, last))
            }
            (_, Ok(usi)) => self.builder.play(word, |position, _| checked(position, usi)),
            (Err(why), _) => Err(Fault::expected(&word[why.offset()..], why.expected())),
        }
    }

    fn check_number(&mut self) -> Parsed<'t> {
        let Some((at, number)) = self.number.take() else { return Ok(()) };
        self.numbering.check(number, self.builder.node().ply()).map_err(|why| Fault::new(at, why))
    }

    fn begin_line(&mut self) {
        self.is_line_empty = false;
        if let Some(comment) = self.early_comment.take() {
            self.builder.comment(&comment);
        }
    }

    fn braced(&mut self, at: &'t str, mut comment: &'t str) -> Parsed<'t> {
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
            self.comment(comment);
        }
        Ok(())
    }

    fn comment(&mut self, comment: &str) {
        match &mut self.early_comment {
            _ if !self.is_line_empty => self.builder.comment(comment),
            Some(early) => early.extend(["\n", comment]),
            None => self.early_comment = Some(comment.to_owned()),
        }
    }

    /// Ends the line if `words` are an ending and nothing is played after them.
    fn try_ending(&mut self, at: &'t str, words: &str) -> Parsed<'t, bool> {
        let Some(ending) = ending_words::of_words(words, self.builder.turn()) else {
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
                Ok(Some((Token::Word | Token::Open, _))) => self.next_move_at = ahead.rest.len(),
                Ok(Some((Token::Close | Token::Result(_), _)) | None) | Err(_) => return false,
                Ok(Some(_)) => {}
            }
        }
        true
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
