//! Writing KIF, KI2 and BOD.

use shogi_core::{Handicap, Move, Rules};

use super::chu::{self, Leg};
use super::ending::{self, Summary, SummaryStyle};
use super::line::Line;
use super::{HANDICAP_KEY, VARIANTS, diagram};
use crate::formats::handicap::{HANDICAPS, is_well_known};
use crate::formats::{Draft, Format, Loss, Totals, WriteError, remark};
use crate::moves::candidates::declines;
use crate::moves::japanese::{Action, Japanese};
use crate::record::headers::{PLAYERS, japanese_name, japanese_value};
use crate::record::{Ending, Node, Path, Record};

/// The width, in half-width columns, to which a move is padded.
const KIF_MOVE_WIDTH: usize = 13;
const KI2_MOVE_WIDTH: usize = 12;

const KI2_MOVES_A_LINE: usize = 6;

pub(crate) fn write(record: &Record, format: Format, out: &mut Draft) -> Result<(), WriteError> {
    let start = record.start();
    let is_numbered = matches!(format, Format::Kif | Format::Kifu);
    let is_chu = chu::is_chu(start);
    let unfit = || WriteError::variant(record, format);
    let variant = match record.start.as_standard() {
        Some(_) => None,
        None if is_chu && matches!(format, Format::Ki2 | Format::Ki2u) => return Err(unfit()),
        None => {
            Some(VARIANTS.iter().find(|it| it.0 == start.variant_name()).ok_or_else(unfit)?.1[0])
        }
    };
    let handicap =
        record.start.as_standard().and_then(Handicap::of).filter(|_| start.move_number() == 1);
    let sides = if handicap.is_some() { ["下手", "上手"] } else { ["先手", "後手"] };

    // KI2 can have such a line too, but json-kifu-format refuses it.
    if format == Format::Kifu {
        writeln!(out, "#KIF version=2.0 encoding=UTF-8");
    }
    write_headers(record, sides, out);
    let is_initial = *start == start.initial() && start.move_number() == 1;
    // With no 手合割 line, chu is known by its diagram or by its moves.
    let is_named = format != Format::Bod
        && (is_initial || handicap.is_some())
        && (!is_chu || record.moves().next().is_some());
    let name = HANDICAPS.iter().find(|it| Some(it.0) == handicap).map_or("平手", |it| it.1);
    if let Some(name) = variant.or(is_named.then_some(name)).filter(|_| !is_chu) {
        writeln!(out, "{HANDICAP_KEY}：{name}");
    }
    if !is_named || handicap.is_some_and(|it| !is_well_known(it)) {
        diagram::write(start, sides, out);
    }
    out.losses.lacks(record, &[Loss::CounterStrike]);
    if format == Format::Bod {
        out.losses.lacks(record, &[Loss::Moves, Loss::Comments, Loss::Bookmarks]);
        return Ok(());
    }
    out.losses.lacks(record, &[if is_numbered { Loss::Fractions } else { Loss::Times }]);
    writeln!(out, "{}", if is_numbered { "手数----指手---------消費時間--" } else { "" });
    let (path, totals) = (Path::new(record), Totals::new(record));
    let is_variant = variant.is_some();
    let style = match is_numbered {
        true => SummaryStyle::Kif,
        false if record.nodes().any(|it| it.next_sibling().is_some()) => {
            SummaryStyle::Ki2WithVariations
        }
        false => SummaryStyle::Ki2,
    };
    MoveWriter { out, path, totals, sides, style, is_numbered, is_variant, is_chu, in_row: 0 }
        .write(record);
    Ok(())
}

fn write_headers(record: &Record, sides: [&str; 2], out: &mut Draft) {
    for (key, value) in record.headers() {
        let side = PLAYERS.iter().position(|&player| player == key).map(|index| sides[index]);
        let name = side.unwrap_or(japanese_name(key));
        let value = out.losses.flattened(key, &japanese_value(key, value));
        let line = format!("{name}：{value}");
        if !name.contains('\n') && Line::of(&line) == Line::Header(name, &value) {
            writeln!(out, "{line}");
        } else {
            out.losses.add(Loss::Header(key.to_owned()));
        }
    }
}

struct MoveWriter<'a> {
    out: &'a mut Draft,
    path: Path,
    totals: Totals,
    sides: [&'a str; 2],
    style: SummaryStyle,
    is_numbered: bool,
    is_variant: bool,
    is_chu: bool,
    /// How many moves of KI2 the unfinished line has.
    in_row: usize,
}

impl MoveWriter<'_> {
    /// A variation is written after the line that it leaves, the latest first. It then always
    /// hangs on the line just written or on one of that line's ancestors.
    fn write(&mut self, record: &Record) {
        self.notes(record.root());
        let mut pending: Vec<_> = record.main_line().take(1).collect();
        let main = pending.first().map(|first| first.id());
        while let Some(first) = pending.pop() {
            if Some(first.id()) != main {
                writeln!(self.out, "\n変化：{}手", first.ply());
            }
            for node in first.line() {
                pending.extend(node.next_sibling());
                let parent = node.parent().unwrap_or(node);
                self.path.go_to(&record.tree, parent.id());
                match (node.mv(), node.ending()) {
                    (Some(mv), _) if self.is_numbered => self.numbered_move(node, mv, parent.mv()),
                    (Some(mv), _) => self.marked_move(mv, parent.mv()),
                    (_, ending) => ending.into_iter().for_each(|ending| self.ending(node, ending)),
                }
                if node.ending().is_none() {
                    self.notes(node);
                }
            }
            self.end_row();
        }
    }

    fn numbered_move(&mut self, node: Node<'_>, mv: Move, previous: Option<Move>) {
        let position = &self.path.position;
        if !self.is_chu {
            let mut text =
                Japanese::with_origin(position, mv, previous).expect("KIF holds this variant");
            // Kyoto's promotions are implied, so a foul that omits one must be marked 不成.
            if self.is_variant && node.is_foul() && declines(position, mv) {
                text.action = Some(Action::Decline);
            }
            return self.numbered(node, "", &text.to_string());
        }
        match Leg::of_move(position, mv, previous)[..] {
            [first, second] => {
                writeln!(self.out, "{:4}手目一歩目 {first}", node.ply());
                self.numbered(node, "二歩目", &second.to_string());
            }
            ref legs => self.numbered(node, "", &legs[0].to_string()),
        }
    }

    fn numbered(&mut self, node: Node<'_>, leg: &str, text: &str) {
        let counter = match leg {
            _ if !self.is_chu => "",
            "" => "手目  ",
            _ => "手目",
        };
        write!(self.out, "{:4}{counter}{leg} {text}", node.ply());
        let padding = " ".repeat(KIF_MOVE_WIDTH.saturating_sub(width(text)).max(1));
        let times = self.totals.times(node);
        match times {
            Some(times) if self.is_variant => write!(self.out, "{padding}{times:#}"),
            Some(times) => write!(self.out, "{padding}{times}"),
            None => {}
        }
        if node.next_sibling().is_some() && !self.is_variant {
            write!(self.out, "{}+", if times.is_some() { "" } else { &padding });
        }
        writeln!(self.out);
    }

    fn marked_move(&mut self, mv: Move, previous: Option<Move>) {
        let text = Japanese::from_move_after(&self.path.position, mv, previous);
        let text = text.expect("KI2 holds this variant").to_string();
        write!(self.out, "{text}{}", " ".repeat(KI2_MOVE_WIDTH.saturating_sub(width(&text))));
        self.in_row += 1;
        if self.in_row == KI2_MOVES_A_LINE {
            self.end_row();
        }
    }

    fn end_row(&mut self) {
        if std::mem::take(&mut self.in_row) > 0 {
            self.out.text.truncate(self.out.text.trim_end_matches(' ').len());
            writeln!(self.out);
        }
    }

    fn ending(&mut self, node: Node<'_>, ending: &Ending) {
        let turn = node.turn_at_end();
        let (word, said) = ending::word_for(ending, turn);
        let summary = ending::summary_for((word, &said), turn, self.sides, self.style);
        self.end_row();
        let needs_remark = if self.is_numbered {
            self.numbered(node, "", word);
            remark::is_needed(ending, &said)
        } else {
            // Nothing may follow a summary, so the remark also marks where the ending's notes begin.
            let has_notes = node.comment().is_some() || node.bookmarks().next().is_some();
            let said = Summary::parse(&summary, turn).ending;
            has_notes || said.is_none_or(|said| remark::is_needed(ending, &said))
        };
        if needs_remark {
            let exact = remark::write(ending, turn, &mut self.out.losses);
            let remark = exact.or_else(|| remark::write(&said, turn, &mut self.out.losses));
            remark.into_iter().for_each(|remark| writeln!(self.out, "#{remark}"));
        }
        self.notes(node);
        writeln!(self.out, "まで{}手で{summary}", node.ply() - 1);
    }

    fn notes(&mut self, node: Node<'_>) {
        let space = if self.is_variant { " " } else { "" };
        for line in node.comment().into_iter().flat_map(|comment| comment.split('\n')) {
            self.end_row();
            writeln!(self.out, "*{space}{line}");
        }
        for name in node.bookmarks() {
            self.end_row();
            writeln!(self.out, "&{name}");
        }
    }
}

fn width(text: &str) -> usize {
    text.chars().map(|character| if character.is_ascii() { 1 } else { 2 }).sum()
}
