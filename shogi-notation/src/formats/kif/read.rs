//! Reading the moves and variations of KIF and KI2.

use shogi_core::{IllegalMove, Move, Rules, Square};
use shogi_variants::AnyPosition;

use super::chu::{self, Leg};
use super::ending;
use super::head::Head;
use super::line::{Line, has_move, is_standard, skip_separators};
use super::plain::PlainMove;
use crate::formats::{BeginsRecord, Builder, Cause, Fault, Parsed, fault_at, start};
use crate::moves::ResolveError;
use crate::moves::error::Expected;
use crate::moves::japanese::Japanese;
use crate::moves::japanese::words::side_of;
use crate::record::{Ending, NodeId, Record};
use crate::text::scan::{Scanner, first_line, lines, trim};

pub(crate) fn read(text: &str, begins_record: BeginsRecord) -> Parsed<'_, Record> {
    let head = Head::of(text);
    let is_foreign = |line: &&str| {
        matches!(Line::of(line), Line::Numbered(..) | Line::Other) && begins_record(line)
    };
    if head.is_only_headers()
        && let Some(line) = lines(text).find(is_foreign)
    {
        return Err(Fault::expected(line, "moves in Japanese under these headers"));
    }
    // Where the head can mean several starts, the moves decide.
    let starts = head.starts()?;
    let read = |start| read_from(start, &head, begins_record);
    read(starts[0].clone()).or_else(|fault| {
        let others = starts[1..].iter().cloned().chain(start::with_spare_pieces(&starts[0]));
        others.map(read).find_map(Result::ok).ok_or(fault)
    })
}

fn read_from<'t>(
    start: AnyPosition,
    head: &Head<'t>,
    begins_record: BeginsRecord,
) -> Parsed<'t, Record> {
    let mut reader = MoveReader {
        is_chu: chu::is_chu(&start),
        is_variant: start.as_standard().is_none(),
        is_numbered: false,
        site: head.site,
        played_before: start.move_number().saturating_sub(1),
        skipped: head.skipped_by_lishogi(&start),
        last_destination: head.last_destination(),
        builder: Builder::new(start),
        line: None,
        outer: Vec::new(),
        first_leg: None,
        closing_word: None,
        begins_record,
    };
    lines(head.text).try_for_each(|line| reader.note(line, Line::of(line)))?;
    let read = reader.body(head.body);
    reader.builder.finish_after(read)
}

/// The nodes of one line of play, whose ids are consecutive.
#[derive(Clone, Copy)]
struct LineOfPlay {
    first: NodeId,
    first_ply: u32,
    last_ply: u32,
}

pub(super) struct MoveReader<'t> {
    pub builder: Builder<'t>,
    is_chu: bool,
    is_variant: bool,
    /// Whether a numbered line has been read, so that this is KIF and not KI2.
    pub is_numbered: bool,
    pub site: &'t str,
    /// How many moves the diagram says were played before it.
    pub played_before: u32,
    /// How many of those the file's numbers count, once that is known: all or none.
    pub skipped: Option<u32>,
    last_destination: Option<Square>,
    /// The line being read, once it has a node.
    line: Option<LineOfPlay>,
    /// The lines that it hangs on, the main line first.
    outer: Vec<LineOfPlay>,
    first_leg: Option<(&'t str, Leg<'t>)>,
    /// What stands before にて終局 in a comment on the last move.
    pub closing_word: Option<&'t str>,
    begins_record: BeginsRecord,
}

impl<'t> MoveReader<'t> {
    /// Keeps a header, a comment or a bookmark, which can stand anywhere.
    fn note(&mut self, line: &'t str, kind: Line<'t>) -> Parsed<'t> {
        match kind {
            Line::Header(key, value) => self.builder.header(line, key, value)?,
            Line::Bookmark(name) => self.builder.bookmark(line, name)?,
            Line::Comment(text) => self.comment(text),
            _ => {}
        }
        Ok(())
    }

    fn comment(&mut self, text: &'t str) {
        self.closing_word = text.trim_ascii().strip_suffix("にて終局").or(self.closing_word);
        let is_spaced = self.is_variant && text.starts_with(' ');
        self.builder.comment(&text[usize::from(is_spaced)..]);
    }

    fn body(&mut self, mut text: &'t str) -> Parsed<'t> {
        while !text.is_empty() {
            text = match PlainMove::read(text) {
                Some((plain, rest)) if !self.is_variant && plain.number == self.due() => {
                    self.plain_move(&plain)?;
                    rest
                }
                _ => {
                    let (line, rest) = first_line(text);
                    match line.strip_prefix('*') {
                        Some(comment) => self.comment(comment),
                        None => self.body_line(line, rest)?,
                    }
                    rest
                }
            };
        }
        self.finish_line()
    }

    #[inline]
    fn plain_move(&mut self, plain: &PlainMove<'t>) -> Parsed<'t> {
        let before_start = self.last_destination;
        self.builder.play_or_hold(plain.text, |position, previous| {
            plain.intended(position, previous.map(Move::destination).or(before_start))
        })?;
        self.is_numbered = true;
        self.skipped.get_or_insert(0);
        self.extend_line();
        plain.times.into_iter().for_each(|times| self.builder.time(times));
        Ok(())
    }

    /// The number that the next move should have.
    #[inline]
    fn due(&self) -> u32 {
        let ply = self.builder.node().ply() + 1 + u32::from(self.builder.holds_move());
        ply.saturating_add(self.skipped.unwrap_or(0))
    }

    fn body_line(&mut self, line: &'t str, ahead: &str) -> Parsed<'t> {
        match Line::of(line) {
            Line::Ignored | Line::FileNumbers | Line::Heading => Ok(()),
            Line::Remark(text) => self.remark(text, ahead),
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
                let ending = ending::scan(&mut Scanner::new(text), self.builder.turn());
                ending.is_some_and(|it| !matches!(it, Ending::Other(_)))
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
        self.is_numbered = true;
        let is_from_one = number == self.due();
        self.skipped.get_or_insert(if is_from_one { 0 } else { self.played_before });
        let expected = self.due();
        // Variations get edited by hand, and real files repeat a number there.
        let is_repeated = !self.outer.is_empty() && self.line.is_some() && number == expected - 1;
        if number != expected && !is_repeated {
            return Err(Fault::new(trim(line), Cause::Numbering { expected, found: number }));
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
            let word = scanner;
            let ending = ending::scan(&mut scanner, self.builder.turn());
            self.end(scanner.since(word), ending.ok_or_else(|| fault_at(unread, expected))?)?;
        }
        scanner.eat_spaced('+');
        if let Some(times) = scanner.times().filter(|_| self.first_leg.is_none()) {
            self.builder.time(times);
        }
        // Shogi Club 24 sometimes writes the times twice.
        scanner.times();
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
        self.builder.play_or_hold(scanner.since(start), |position, previous| {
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

    pub fn require_whole_move(&self) -> Parsed<'t> {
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
                let ending = ending::known(start.rest, self.builder.turn());
                return self.end(start.rest, ending.ok_or_else(|| fault_at(scanner, expected))?);
            }
            skip_separators(&mut scanner);
        }
        Ok(())
    }

    /// Counts the node that was just added as a part of the line being read.
    #[inline]
    pub fn extend_line(&mut self) {
        self.closing_word = None;
        if self.builder.holds_move() {
            return;
        }
        let node = self.builder.node();
        let first = LineOfPlay { first: node.id(), first_ply: node.ply(), last_ply: 0 };
        self.line.get_or_insert(first).last_ply = node.ply();
    }

    fn variation(&mut self, line: &'t str, text: &'t str) -> Parsed<'t> {
        self.finish_line()?;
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
