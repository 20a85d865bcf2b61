//! A board together with its rules, from the side of the player to move.

use shogi_core::{Color, Square};

use super::view::View;
use super::{Board, Royals};
use crate::CheckRule;
use crate::tables::{Cell, Index, Mover, Tables};

/// Answers every question about a position, without changing the board.
///
/// `cells` are the board's own, or a view of them after a candidate move. Only the cells change:
/// the squares, royal pieces and hands of each side are still read from `board`.
#[derive(Clone, Copy)]
pub struct Turn<'a, V = &'a [Cell]> {
    pub(super) tables: &'a Tables,
    pub(super) board: &'a Board,
    pub(super) cells: V,
    pub(super) us: Color,
}

impl<'a> Turn<'a> {
    #[inline]
    pub fn new(tables: &'a Tables, board: &'a Board) -> Turn<'a> {
        Turn { tables, board, cells: &board.cells, us: board.side_to_move }
    }
}

impl<'a, V: View> Turn<'a, V> {
    /// The same turn with other cells.
    #[inline(always)]
    pub(super) fn with_cells<W>(&self, cells: W) -> Turn<'a, W> {
        Turn { tables: self.tables, board: self.board, cells, us: self.us }
    }

    #[inline(always)]
    pub(super) fn squares_of(&self, color: Color) -> impl Iterator<Item = Index> + use<'a, V> {
        self.board.occupied[color.index()].iter()
    }

    /// The squares of the royal pieces of `color`.
    pub(super) fn royals_of(&self, color: Color) -> impl Iterator<Item = Index> {
        let count = self.board.royals[color.index()].count.into();
        self.squares_of(color).filter(|&index| self.cells.at(index).is_royal()).take(count)
    }

    /// A royal piece of `color` for which `holds`, among those that are still where the board has
    /// them.
    #[inline]
    pub(super) fn find_royal(&self, color: Color, holds: impl Fn(Index) -> bool) -> Option<Index> {
        let is_it = |&index: &Index| {
            self.cells.at(index).is_royal() && self.cells.at(index).is(color) && holds(index)
        };
        match self.board.royals[color.index()] {
            Royals { count: 0, .. } => None,
            Royals { count: 1, squares } => Some(squares.into()).filter(is_it),
            _ => self.squares_of(color).find(is_it),
        }
    }

    pub(super) fn square(&self, index: Index) -> Square {
        self.tables.grid.square(index)
    }

    /// The moves of `owner`'s piece `cell` on `index`. With borrowed moves they are those of the
    /// friendly piece behind it.
    #[inline(always)]
    pub(super) fn moves_of(&self, index: Index, cell: Cell, owner: Color) -> &'a Mover {
        if self.tables.borrowed_moves {
            let [forward, ..] = self.tables.side(owner).steps;
            let behind = self.cells.at(index.wrapping_add_signed(-forward));
            if behind.is(owner) {
                return self.tables.mover(behind);
            }
        }
        self.tables.mover(cell)
    }

    pub(super) fn are_adjacent(&self, one: Index, other: Index) -> bool {
        self.tables.side(self.us).steps.iter().any(|&step| one.wrapping_add_signed(step) == other)
    }

    #[inline(always)]
    pub(super) fn has_check_rule(&self) -> bool {
        self.tables.endings.check != CheckRule::MayIgnore
    }

    /// The royal piece that the side to move may not leave attacked.
    #[inline(always)]
    pub(super) fn checkable_royal(&self) -> Option<Index> {
        self.board.royals[self.us.index()].sole().filter(|_| self.has_check_rule())
    }
}
