//! Reading the moves, endings and variations of KIF and KI2.

use shogi_core::{IllegalMove, Move, Reason, Rules, Square};

use super::chu::{self, Leg};
use super::ending::{self, Summary};
use super::head::{self, Start};
use super::line::{Line, has_move, is_standard, skip_separators};
use crate::formats::{BeginsRecord, Builder, Cause, Fault, Parsed, fault_at};
use crate::moves::ResolveError;
use crate::moves::error::Expected;
use crate::moves::japanese::Japanese;
use crate::moves::japanese::words::side_of;
use crate::record::{Ending, NodeId, Record};
use crate::text::scan::{Scanner, lines, trim};

pub(crate) fn read(text: &str, begins_record: BeginsRecord) -> Parsed<'_, Record> {
    let (head, body) = head::split(text);
    let start = Start::in_head(head);
    let position = start.position(body)?;
    let mut reader = MoveReader {
        is_chu: chu::is_chu(&position),
        is_variant: position.variant_name() != "shogi",
        played_before: position.move_number().saturating_sub(1),
        skipped: None,
        last_destination: start.last_destination(),
        builder: Builder::new(position),
        line: None,
        outer: Vec::new(),
        first_leg: None,
        begins_record,
    };
    for line in lines(head) {
        reader.note(line, Line::of(line))?;
    }
    for line in lines(body) {
        reader.body_line(line)?;
    }
    reader.require_whole_move()?;
    Ok(reader.builder.finish())
}

/// The nodes of one line of play, whose ids are consecutive.
#[derive(Clone, Copy)]
struct LineOfPlay {
    first: NodeId,
    first_ply: u32,
    last_ply: u32,
}

struct MoveReader<'t> {
    builder: Builder<'t>,
    is_chu: bool,
    is_variant: bool,
    /// How many moves the diagram says were played before it.
    played_before: u32,
    /// How many of those the file's numbers count, once that is known: all or none.
    skipped: Option<u32>,
    last_destination: Option<Square>,
    /// The line being read, once it has a node.
    line: Option<LineOfPlay>,
    /// The lines that it hangs on, the main line first.
    outer: Vec<LineOfPlay>,
    first_leg: Option<(&'t str, Leg<'t>)>,
    begins_record: BeginsRecord,
}

impl<'t> MoveReader<'t> {
    /// Keeps a header, a comment or a bookmark, which can stand anywhere.
    fn note(&mut self, line: &'t str, kind: Line<'t>) -> Parsed<'t> {
        match kind {
            Line::Header(key, value) => self.builder.header(line, key, value)?,
            Line::Bookmark(name) => self.builder.bookmark(line, name)?,
            Line::Comment(text) if self.is_variant => {
                self.builder.comment(text.strip_prefix(' ').unwrap_or(text));
            }
            Line::Comment(text) => self.builder.comment(text),
            _ => {}
        }
        Ok(())
    }

    fn body_line(&mut self, line: &'t str) -> Parsed<'t> {
        match Line::of(line) {
            Line::Ignored => Ok(()),
            kind @ (Line::Comment(_) | Line::Bookmark(_)) => self.note(line, kind),
            Line::Numbered(number, text) if !self.is_signature(line) => {
                self.numbered(line, number, text)
            }
            Line::Moves => self.moves(trim(line)),
            Line::Summary(text) => self.summary(trim(line), text),
            Line::Variation(text) => self.variation(trim(line), text),
            kind @ Line::Header(key, _) if is_standard(key) || self.is_signature(line) => {
                self.note(line, kind)
            }
            _ if self.is_signature(line) => Ok(()),
            _ if line.starts_with(|it| side_of(it).is_some()) => self.moves(trim(line)),
            _ => Err(Fault::expected(trim(line), "a move, a comment or an ending")),
        }
    }

    /// Whether `line` is prose after an ending, as at the foot of a mail.
    fn is_signature(&self, line: &str) -> bool {
        let is_second_ending = || match Line::of(line) {
            Line::Numbered(_, text) => {
                ending::words(self.builder.turn()).iter().any(|it| text.starts_with(it.0))
            }
            _ => false,
        };
        self.builder.is_ended()
            && !has_move(line)
            && !line.contains('←')
            && !is_second_ending()
            && !(self.begins_record)(line)
    }

    fn numbered(&mut self, line: &'t str, number: u32, text: &'t str) -> Parsed<'t> {
        let due = self.builder.node().ply() + 1;
        let skipped =
            *self.skipped.get_or_insert(if number == due { 0 } else { self.played_before });
        // Variations get edited by hand, and real files repeat a number there.
        let is_repeated =
            !self.outer.is_empty() && self.line.is_some() && number == due + skipped - 1;
        if number != due + skipped && !is_repeated {
            let cause = Cause::Numbering { expected: due + skipped, found: number };
            return Err(Fault::new(trim(line), cause));
        }
        let mut scanner = Scanner::new(text);
        if scanner.eat_word("手目") {
            scanner.spaces();
        }
        let start = scanner;
        let played =
            if self.is_chu { self.chu_move(&mut scanner) } else { self.one_move(&mut scanner) };
        if let Err(expected) = played? {
            let unread = std::mem::replace(&mut scanner, start);
            scanner.take(side_of);
            let word = scanner.take_while(|character| !matches!(character, ' ' | '(' | '+'));
            let ending = ending::of_word(word, self.builder.turn());
            self.require_whole_move()?;
            self.builder.end(word, ending.ok_or_else(|| fault_at(unread, expected))?)?;
            self.extend_line();
        }
        scanner.eat_spaced('+');
        if let Some(times) = scanner.times().filter(|_| self.first_leg.is_none()) {
            self.builder.time(times);
        }
        scanner.eat_spaced('+');
        match scanner.peek() {
            None | Some('#') => Ok(()),
            Some(_) => Err(fault_at(scanner, "the times or the end of the line")),
        }
    }

    /// Plays the move at `scanner`. The inner error says that there is none, whereas the outer
    /// one is a move that cannot be played.
    fn one_move(&mut self, scanner: &mut Scanner<'t>) -> Parsed<'t, Result<(), Expected>> {
        let start = *scanner;
        let text = match Japanese::scan(scanner) {
            Ok(text) => text,
            Err(expected) => return Ok(Err(expected)),
        };
        let (before_start, is_variant) = (self.last_destination, self.is_variant);
        self.builder.play(scanner.since(start), |position, previous| {
            let mv = text.intended(position, previous.map(Move::destination).or(before_start));
            let is_implied =
                is_variant && text.action.is_none() && position.variant_name() == "kyoto";
            if is_implied { turned_over(position, mv) } else { mv }
        })?;
        self.extend_line();
        Ok(Ok(()))
    }

    fn chu_move(&mut self, scanner: &mut Scanner<'t>) -> Parsed<'t, Result<(), Expected>> {
        let start = *scanner;
        let (is_first, is_second) = (scanner.eat_word("一歩目"), scanner.eat_word("二歩目"));
        let leg = match Leg::scan(scanner) {
            Ok(leg) => leg,
            Err(expected) => return Ok(Err(expected)),
        };
        let at = scanner.since(start);
        if !is_second {
            self.require_whole_move()?;
        }
        if is_first {
            self.first_leg = Some((at, leg));
            return Ok(Ok(()));
        }
        let first = self.first_leg.take().map(|(_, first)| first);
        if is_second && !first.is_some_and(|first| first.leads_to(leg)) {
            return Err(Fault::expected(at, "a first step that ends where this one begins"));
        }
        self.builder.play(at, |position, previous| leg.to_move(first, position, previous))?;
        self.extend_line();
        Ok(Ok(()))
    }

    fn require_whole_move(&self) -> Parsed<'t> {
        self.first_leg
            .map_or(Ok(()), |(at, _)| Err(Fault::expected(at, "a second step after this")))
    }

    fn moves(&mut self, line: &'t str) -> Parsed<'t> {
        let mut scanner = Scanner::new(line);
        while !scanner.rest.is_empty() {
            let start = scanner;
            if scanner.eat_word("まで") {
                return self.summary(start.rest, scanner.rest);
            }
            if let Err(expected) = self.one_move(&mut scanner)? {
                let is_ending = |word: &str| {
                    ending::words(self.builder.turn()).into_iter().find(|it| it.0 == word)
                };
                let (_, ending) =
                    is_ending(scanner.rest).ok_or_else(|| fault_at(scanner, expected))?;
                self.builder.end(scanner.rest, ending)?;
                self.extend_line();
                break;
            }
            skip_separators(&mut scanner);
        }
        Ok(())
    }

    fn summary(&mut self, line: &'t str, text: &str) -> Parsed<'t> {
        self.require_whole_move()?;
        if text.contains(|mark| side_of(mark).is_some()) && has_move(text) {
            return Err(Fault::new(line, Cause::AfterEnding));
        }
        let Summary { moves, ending, has_reason } = Summary::parse(text, self.builder.turn());
        let Some(numbered) = self.builder.node().ending() else {
            let is_foul = ending.as_ref().and_then(Ending::reason) == Some(Reason::Foul);
            moves.map_or(Ok(()), |stated| self.check_count(line, stated, u32::from(is_foul)))?;
            if let Some(ending) = ending {
                self.builder.end(line, ending)?;
                self.extend_line();
            }
            return Ok(());
        };
        match ending.filter(Ending::has_result) {
            Some(ending) if has_reason || *numbered == Ending::Interrupted => {
                self.builder.amend(ending)
            }
            Some(ending) if numbered.has_result() && ending.winner().is_some() => {
                self.builder.settle(line, ending.winner())?;
            }
            _ => {}
        }
        Ok(())
    }

    /// In KI2 only the summary shows that a line of moves has gone missing.
    /// Writers differ on whether a foul counts, which `leeway` allows for.
    fn check_count(&mut self, line: &'t str, stated: u32, leeway: u32) -> Parsed<'t> {
        let found = self.builder.node().ply();
        let mut bases = [0, self.played_before].into_iter();
        let base = bases.find(|&base| stated.abs_diff(found + base) <= leeway);
        let base = base.ok_or_else(|| Fault::new(line, Cause::MoveCount { stated, found }))?;
        self.skipped.get_or_insert(base);
        Ok(())
    }

    fn extend_line(&mut self) {
        let node = self.builder.node();
        let first = LineOfPlay { first: node.id(), first_ply: node.ply(), last_ply: 0 };
        self.line.get_or_insert(first).last_ply = node.ply();
    }

    fn variation(&mut self, line: &'t str, text: &'t str) -> Parsed<'t> {
        self.require_whole_move()?;
        let mut scanner = Scanner::new(text);
        let number = scanner.number().ok_or_else(|| fault_at(scanner, "the number of a move"))?;
        self.outer.extend(self.line.take());
        let longest = self.outer.first().map_or(0, |main| main.last_ply);
        let guess = if number > longest { self.played_before } else { 0 };
        let ply = number.saturating_sub(*self.skipped.get_or_insert(guess));
        while let Some(&span) = self.outer.last() {
            if (span.first_ply..=span.last_ply).contains(&ply) {
                return self.builder.branch(
                    line,
                    span.first.later(ply - span.first_ply),
                    self.outer.len(),
                );
            }
            self.outer.pop();
        }
        Err(Fault::new(line, Cause::NothingToReplace))
    }
}

/// Every move in kyoto turns the piece over, and files do not say so.
fn turned_over(
    position: &impl Rules,
    found: Result<Move, ResolveError>,
) -> Result<Move, ResolveError> {
    match found {
        Ok(mv @ Move::Board { from, to, .. })
        | Err(ResolveError::Foul { mv: mv @ Move::Board { from, to, .. }, .. })
            if position.validate(mv) == Err(IllegalMove::MustPromote) =>
        {
            Ok(Move::Board { from, to, promote: true })
        }
        other => other,
    }
}
