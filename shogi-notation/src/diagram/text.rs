//! A diagram as aligned text.

use std::fmt::{self, Write};

use shogi_core::Square;
use unicode_width::UnicodeWidthStr;

use super::face::Face;
use super::look::Look;
use super::scene::{Cell, DrawnPiece, Seat, is_shown};
use super::side::Side;
use super::{Diagram, PieceStyle};

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layout = TextLayout::new(self);
        let (far, near): (Vec<_>, _) = self.scene.seats.iter().partition(|it| self.is_far(it.side));
        far.iter().rev().try_for_each(|seat| layout.write_seat(seat, f))?;
        layout.write_board(f)?;
        near.iter().try_for_each(|seat| layout.write_seat(seat, f))
    }
}

/// How a cell shows who owns its piece.
#[derive(Clone, Copy, PartialEq)]
enum Ownership {
    /// Upper case for Black and lower case for White, as in SFEN.
    Case,
    /// A `v` before the far player's pieces, as in KIF.
    Arrow,
    /// The side's letter before every piece.
    Letter,
    /// Each side has figures of its own.
    Figure,
}

struct TextLayout<'a> {
    diagram: &'a Diagram,
    ownership: Ownership,
    /// The width of a cell in terminal columns, without the gap between cells.
    width: usize,
}

impl<'a> TextLayout<'a> {
    fn new(diagram: &'a Diagram) -> TextLayout<'a> {
        let scene = &diagram.scene;
        let has_case = |face: &Face| face.abbreviation.chars().any(|it| it.is_ascii_alphabetic());
        let ownership = if !scene.is_two_sided() {
            Ownership::Letter
        } else if diagram.has_figures() {
            Ownership::Figure
        } else if diagram.style != PieceStyle::Japanese && scene.faces.iter().all(|it| has_case(it))
        {
            Ownership::Case
        } else {
            Ownership::Arrow
        };
        let mut layout = TextLayout { diagram, ownership, width: 0 };
        let labels = scene
            .faces
            .iter()
            .flat_map(|it| [Side::Black, Side::White].map(|side| layout.label(it, side)));
        let widest = labels.map(|label| label.width()).max().unwrap_or(0);
        let has_prefix = matches!(ownership, Ownership::Arrow | Ownership::Letter);
        layout.width = (widest + usize::from(has_prefix)).max(2);
        layout
    }

    fn is_japanese(&self) -> bool {
        self.diagram.style == PieceStyle::Japanese && !self.diagram.has_figures()
    }

    fn label(&self, face: &Face, side: Side) -> String {
        let label = match (self.ownership, self.is_japanese()) {
            (Ownership::Figure, _) if face.figures[0] != face.figures[1] => face.figure(side),
            // A piece that has no figure of each colour goes by its letter, in its owner's case.
            (Ownership::Figure, _) if side == Side::White => {
                &face.abbreviation.to_ascii_lowercase()
            }
            (_, true) => &face.symbol,
            _ => &face.abbreviation,
        };
        let plus =
            (self.is_japanese() && face.needs_plus && !label.starts_with('+')).then_some('+');
        plus.into_iter().chain(label.chars().filter(|&it| is_shown(it))).collect()
    }

    fn piece(&self, drawn: &DrawnPiece) -> String {
        let label = self.label(&drawn.face, drawn.side);
        match self.ownership {
            Ownership::Case if drawn.side == Side::Black => label.to_ascii_uppercase(),
            Ownership::Case => label.to_ascii_lowercase(),
            Ownership::Arrow if drawn.side == self.diagram.viewpoint.into() => label,
            Ownership::Arrow => format!("v{label}"),
            Ownership::Figure => label,
            Ownership::Letter => format!("{}{label}", drawn.side.letter()),
        }
    }

    fn cell(&self, square: Square, cell: &Cell) -> String {
        let was_left = self.diagram.scene.marks.left.contains(&square);
        match cell {
            Cell::Piece(drawn) => self.piece(drawn),
            Cell::Missing => "#".repeat(self.width),
            Cell::Empty if was_left => if self.is_japanese() { "＊" } else { "*" }.to_owned(),
            Cell::Empty if self.diagram.scene.is_dark(square) => ":".to_owned(),
            Cell::Empty if self.diagram.scene.look.is_in_palace(square) => "+".to_owned(),
            Cell::Empty => if self.is_japanese() { "・" } else { "." }.to_owned(),
        }
    }

    fn write_padded(&self, text: &str, out: &mut impl Write) -> fmt::Result {
        write!(out, "{:1$}{text}", "", self.width.saturating_sub(text.width()))
    }

    fn write_board(&self, out: &mut impl Write) -> fmt::Result {
        let rows = self.diagram.rows();
        let mut files = " ".to_owned();
        for (square, _) in &rows[0] {
            files.push(' ');
            self.write_padded(&self.diagram.file_label(square.file()), &mut files)?;
        }
        let look = &self.diagram.scene.look;
        let width = rows[0].len() * (self.width + 1) + 1;
        let edge = "-".repeat(width);
        if *look == Look::Shogi {
            writeln!(out, "{files}")?;
        }
        writeln!(out, "+{edge}+")?;
        for (index, row) in rows.iter().enumerate() {
            if index > 0 && look.has_river_between(rows[index - 1][0].0, row[0].0) {
                writeln!(out, "|{}|", "~".repeat(width))?;
            }
            self.write_row(row, out)?;
        }
        writeln!(out, "+{edge}+")?;
        if *look == Look::Shogi { Ok(()) } else { writeln!(out, "{files}") }
    }

    /// The brackets around the last move go in the gaps between cells, so the columns stay aligned.
    fn write_row(&self, row: &[(Square, &Cell)], out: &mut impl Write) -> fmt::Result {
        let mut after_mark = false;
        out.write_char('|')?;
        for &(square, cell) in row {
            let is_marked = self.diagram.scene.marks.reached.contains(&square);
            out.write_char(match (after_mark, is_marked) {
                (false, false) => ' ',
                (false, true) => '[',
                (true, false) => ']',
                (true, true) => '|',
            })?;
            self.write_padded(&self.cell(square, cell), out)?;
            after_mark = is_marked;
        }
        let gap = if after_mark { ']' } else { ' ' };
        writeln!(out, "{gap}| {}", self.diagram.rank_label(row[0].0.rank()))
    }

    fn write_seat(&self, seat: &Seat, out: &mut impl Write) -> fmt::Result {
        out.write_str(&seat.side_name)?;
        let name = seat.shown_name();
        if !name.is_empty() {
            write!(out, " ({name})")?;
        }
        if self.diagram.scene.to_move == Some(seat.side) {
            out.write_str(" to move")?;
        }
        if let Some(hand) = &seat.hand {
            out.write_str(if hand.is_empty() { ", in hand: -" } else { ", in hand:" })?;
            for (face, count) in hand {
                match (self.label(face, seat.side), count) {
                    (label, 1) => write!(out, " {label}")?,
                    (label, _) if self.is_japanese() => write!(out, " {label}{count}")?,
                    (label, _) => write!(out, " {count}{label}")?,
                }
            }
        }
        out.write_char('\n')
    }
}
