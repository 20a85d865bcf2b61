//! The double step, and capturing en passant.

use std::ops::ControlFlow::Continue;

use shogi_core::{Move, Square, SquareList};

use super::Turn;
use super::sink::{First, Flow, Sink};
use super::view::{Path, View};
use crate::tables::{Index, PromotionContext};

impl Turn<'_> {
    /// The square of the piece that `mv` captures en passant, if it does.
    #[inline]
    pub fn passed_piece(&self, mv: Move) -> Option<Square> {
        self.board.marks.crossed()?;
        Some(self.square(self.en_passant_victim(Path::of(&self.tables.grid, mv)?)?))
    }

    /// The square that a move along `path` crosses, if it is a double step.
    #[inline]
    pub(super) fn crossed_by(&self, path: Path) -> Option<Index> {
        let [forward, ..] = self.tables.side(self.us).steps;
        let crossed = path.from.wrapping_add_signed(forward);
        let is_double_step = path == Path::direct(path.from, crossed.wrapping_add_signed(forward))
            && self
                .moves_of(path.from, self.cells.at(path.from), self.us)
                .has_double_step(path.from)
            && self.cells.at(crossed).is_empty()
            && self.cells.at(path.to).is_empty();
        is_double_step.then_some(crossed)
    }

    /// Where the opponent's double step over `crossed` ended.
    pub(super) fn beyond(&self, crossed: Index) -> Index {
        crossed.wrapping_add_signed(self.tables.side(!self.us).steps[0])
    }

    /// The squares of the pieces that stand ready to capture on `crossed`, pinned or not.
    pub(super) fn en_passant_captors(&self, crossed: Index) -> SquareList {
        let grid = &self.tables.grid;
        let mut squares = self.attackers(grid.square(crossed), self.us);
        squares.retain(|&it| self.tables.face(self.cells.at(grid.index(it))).definition.en_passant);
        squares
    }

    /// The piece that a move along `path` captures en passant. If a move can be such a capture, it
    /// is one.
    #[inline]
    pub(super) fn en_passant_victim(&self, path: Path) -> Option<Index> {
        let crossed =
            self.board.marks.crossed().filter(|&it| it == path.to && !path.has_two_legs())?;
        let is_captor =
            self.en_passant_captors(crossed).contains(&self.tables.grid.square(path.from));
        is_captor.then(|| self.beyond(crossed))
    }

    /// `path`, by way of the piece that it captures en passant if it does.
    #[inline]
    pub(super) fn with_victim(&self, path: Path) -> Path {
        Path { via: self.en_passant_victim(path).unwrap_or(path.via), ..path }
    }

    pub(super) fn en_passant_moves(&self, sink: &mut impl Sink) -> Flow {
        let Some(to) = self.board.marks.crossed() else { return Continue(()) };
        for &captor in &self.en_passant_captors(to) {
            let from = self.tables.grid.index(captor);
            let piece = self.tables.mover(self.cells.at(from));
            let starts_in_zone = self.tables.side(self.us).zone.contains(from);
            let choice = piece.choice(to, PromotionContext { starts_in_zone, captures: true });
            let effect = Path { from, via: self.beyond(to), to };
            self.emit_tested(Path::direct(from, to), effect, piece, choice, sink)?;
        }
        Continue(())
    }

    pub(super) fn can_capture_en_passant(&self) -> bool {
        self.en_passant_moves(&mut First).is_break()
    }
}
