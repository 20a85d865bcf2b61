//! Writing one game as PSN or PGN.

use shogi_core::{Color, Move, Rules};
use shogi_variants::AnyPosition;

use super::comments::DIAGRAM_BORDER;
use super::moves::GLYPHS;
use super::{chess, tags};
use crate::formats::{Draft, Format, Loss, Totals, Visit, clock_face, nested};
use crate::moves::western::{Style, Western};
use crate::moves::xboard::San;
use crate::positions::fen::pair_number;
use crate::record::{Ending, Node, Path, Record, ending_words};
use crate::text::scan::trim;

const LINE_WIDTH: usize = 79;

pub(crate) fn write(record: &Record, format: Format, out: &mut Draft) {
    let result = match record.ending().filter(|ending| ending.has_result()).map(Ending::winner) {
        Some(Some(Color::Black)) => "1-0",
        Some(Some(Color::White)) => "0-1",
        Some(None) => "1/2-1/2",
        None => "*",
    };
    tags::write(record, format, result, out);
    writeln!(out);
    let lacking = if format == Format::Pgn { Loss::TotalTimes } else { Loss::Fractions };
    out.losses.lacks(record, &[Loss::Bookmarks, lacking]);

    let first_number = if format == Format::Pgn { pair_number(record.start()) } else { 1 };
    let (mut path, totals) = (Path::new(record), Totals::new(record));
    let is_chess = record.start().is_chess_family();
    let mut writer = MoveWriter {
        out,
        format,
        is_chess,
        totals,
        first_number,
        column: 0,
        depth: 0,
        is_after_move: false,
    };
    writer.comment(record.root());
    for visit in nested(record) {
        match visit {
            Visit::Node(node) => {
                path.go_to(&record.tree, node.parent().unwrap_or(node).id());
                writer.node(node, &path.position);
            }
            Visit::Open => {
                writer.put("(");
                writer.depth += 1;
            }
            Visit::Close => {
                write!(writer.out, ")");
                (writer.column, writer.depth) = (writer.column + 1, writer.depth - 1);
                writer.is_after_move = false;
            }
        }
    }
    writer.put(result);
    writeln!(out);
}

struct MoveWriter<'a> {
    out: &'a mut Draft,
    format: Format,
    is_chess: bool,
    totals: Totals,
    first_number: u32,
    column: usize,
    depth: usize,
    /// Whether the last thing written was a move, so that White's needs no number.
    is_after_move: bool,
}

impl MoveWriter<'_> {
    fn put(&mut self, word: &str) {
        if self.column > 0 && !self.out.text.ends_with('(') {
            let is_full = self.column + 1 + word.len() > LINE_WIDTH;
            self.out.text.push(if is_full { '\n' } else { ' ' });
            self.column = if is_full { 0 } else { self.column + 1 };
        }
        self.out.text.push_str(word);
        self.column += word.len();
        self.is_after_move = false;
    }

    /// The number before `node`, with its space.
    fn number(&self, node: Node<'_>) -> String {
        let number = self.first_number + (node.ply() - u32::from(node.mover() == Color::White)) / 2;
        format!("{number}{} ", [".", "..."][node.mover().index()])
    }

    fn node(&mut self, node: Node<'_>, position: &AnyPosition) {
        if let Some(mv) = node.mv() {
            let has_number = node.mover() == Color::Black || !self.is_after_move;
            let number = if has_number { self.number(node) } else { String::new() };
            self.put(&(number + &self.move_text(position, mv)));
            self.is_after_move = true;
        }
        if let Some(ending) = node.ending() {
            self.ending(node, ending);
        }
        match self.totals.times(node) {
            Some(times) if self.format == Format::Pgn => {
                let [h, m, s] = clock_face(times.spent);
                let fraction = format!(".{:03}", times.spent.subsec_millis());
                let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
                self.put(&format!("{{[%emt {h}:{m:02}:{s:02}{fraction}]}}"));
            }
            Some(times) => self.put(&times.to_string()),
            None => {}
        }
        self.comment(node);
    }

    fn move_text(&self, position: &AnyPosition, mv: Move) -> String {
        let text = match self.format {
            Format::Pgn => San::from_move(position, mv).map(|it| it.to_string()).ok(),
            _ => Western::from_move(position, mv, Style::Hodges).map(|it| it.to_string()).ok(),
        };
        text.expect("the record's moves are possible")
    }

    fn ending(&mut self, node: Node<'_>, ending: &Ending) {
        let has_rivals =
            self.depth > 0 && self.out.text.ends_with('(') || node.next_sibling().is_some();
        let is_bare = node.comment().is_none() && node.time().is_none() && !has_rivals;
        if matches!(ending, Ending::Win(_) | Ending::Draw) && is_bare && self.depth == 0 {
            return;
        }
        let turn = node.turn_at_end();
        let mut words = ending_words::words_for(ending, turn);
        if words.contains(['{', '}', '\n', '\r'])
            || ending_words::of_words(trim(&words), turn).as_ref() != Some(ending)
        {
            self.out.losses.add(Loss::Ending(ending.clone()));
            words = ending_words::words_for(&Ending::Interrupted, turn);
        }
        let words = if self.is_chess { chess::with_colors(&words) } else { words.as_str().into() };
        let number = if has_rivals { self.number(node) } else { String::new() };
        self.put(&format!("{number}{{{words}}}"));
    }

    /// In the chess family, a line of the comment that is a glyph is written as its NAG.
    fn comment(&mut self, node: Node<'_>) {
        let Some(comment) = node.comment() else { return };
        let has_nags = self.is_chess && node.mv().is_some();
        let nag_of = |line: &&str| has_nags.then(|| nag_of(line))?;
        let lines: Vec<_> = comment.split('\n').collect();
        for run in lines.chunk_by(|a, b| nag_of(a).is_none() && nag_of(b).is_none()) {
            match nag_of(&run[0]) {
                Some(nag) => {
                    let is_after_move = self.is_after_move;
                    self.put(&format!("${nag}"));
                    self.is_after_move = is_after_move;
                }
                None => self.text(&run.join("\n"), node),
            }
        }
    }

    /// A comment that would be misread in braces is written as lines that begin with `;`.
    fn text(&mut self, comment: &str, node: Node<'_>) {
        let may_be_tag = |line: &str| {
            let is_command =
                line.starts_with("[%") && !line.contains('"') && !line.starts_with("[%emt");
            line.starts_with(['[', '［']) && !(is_command && self.format == Format::Pgn)
        };
        let words = if self.is_chess { chess::with_players(comment) } else { comment.into() };
        let is_plain = !comment.is_empty()
            && trim(comment) == comment
            && !comment.contains(['{', '}'])
            && !comment.starts_with(DIAGRAM_BORDER)
            && !comment.split('\n').map(trim).any(may_be_tag)
            && ending_words::of_words(&words, node.turn_at_end()).is_none();
        if is_plain {
            return self.put(&format!("{{{comment}}}"));
        }
        if self.column > 0 {
            writeln!(self.out);
        }
        comment.split('\n').for_each(|line| writeln!(self.out, ";{line}"));
        (self.column, self.is_after_move) = (0, false);
    }
}

/// The number of the NAG that the reader makes into the comment `line`.
fn nag_of(line: &str) -> Option<usize> {
    let number = || line.strip_prefix('$')?.parse::<u8>().ok().map(usize::from);
    let plain = || number().filter(|&it| it > GLYPHS.len() && line == format!("${it}"));
    GLYPHS.iter().position(|&glyph| glyph == line).map(|index| index + 1).or_else(plain)
}
