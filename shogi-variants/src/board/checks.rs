//! What a piece attacks, and whether a move gives check, without making it.

use std::ops::ControlFlow::Continue;

use shogi_core::{Move, Square};

use super::Turn;
use super::view::{After, Path, View};
use crate::tables::{Cell, Index};

impl Turn<'_> {
    /// Calls `visit` once with each square that the piece on `square` attacks or defends.
    #[inline]
    pub fn visit_attacks(&self, square: Square, mut visit: impl FnMut(Square)) {
        let grid = &self.tables.grid;
        let Some(from) = grid.find(square).filter(|&it| !self.cells.at(it).is_empty()) else {
            return;
        };
        let piece = self.tables.mover(self.cells.at(from));
        let moves = self.moves_of(from, piece.cell, piece.piece.color);
        let mut found = |to, _| {
            visit(grid.square(to));
            Continue(())
        };
        let _ = match moves.ways.is_empty() {
            true => self.follow_plain(from, moves, |cell| cell != Cell::WALL, &mut found),
            false => self.follow_ways(from, [piece, moves], |way, _| way.suits(true), found),
        };
    }

    /// Whether `mv`, which is legal, gives check.
    pub fn gives_check(&self, mv: Move) -> bool {
        let to = self.tables.grid.index(mv.destination());
        let path = Path::of(&self.tables.grid, mv);
        let moved = path.map_or(Cell::EMPTY, |path| self.cells.at(path.from));
        let placed = self.tables.placed(mv, self.us, moved);
        let path = path.map_or(Path::direct(to, to), |path| self.with_victim(path));
        if moved.is_royal()
            && let Some(castle) = self.board.castle_along(self.tables, path)
        {
            return self.with_rook_moved(castle).attacks_royal_after(path, placed);
        }
        self.may_give_check(path, placed) && self.attacks_royal_after(path, placed)
    }

    /// False if the move is too far out of line with the opponent's king to give check.
    #[inline]
    fn may_give_check(&self, path: Path, placed: Cell) -> bool {
        // Any other king may be attacked already, or be exposed by a change in borrowed moves.
        let king = Turn { us: !self.us, ..*self }.checkable_royal();
        let Some(king) = king.filter(|_| !self.tables.borrowed_moves) else { return true };
        let side = self.tables.side(self.us);
        let is_in_line = |index: Index| side.lines.links(index, king);
        self.tables.mover(placed).reach.links(path.to, king)
            || (path.from != path.to && is_in_line(path.from))
            || (path.has_two_legs() && is_in_line(path.via))
            || (side.has_hoppers && is_in_line(path.to))
    }
}

impl<V: View> Turn<'_, V> {
    fn attacks_royal_after(&self, path: Path, placed: Cell) -> bool {
        self.with_cells(After { before: self.cells, path, placed }).is_royal_attacked(!self.us)
    }
}
