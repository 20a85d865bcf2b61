//! Reading a board as it is, or as a move would leave it.

use shogi_core::Move;

use crate::tables::{Cell, Grid, Index, Shift};

/// Read access to the cells of a board.
pub trait View: Copy {
    fn at(self, index: Index) -> Cell;

    /// The first piece or wall past `from` in the direction of `step`, and how far away it is.
    #[inline(always)]
    fn first_obstacle(self, from: Index, step: Shift) -> (Index, Cell, u8) {
        let (mut index, mut distance) = (from, 0);
        loop {
            index = index.wrapping_add_signed(step);
            distance += 1;
            let cell = self.at(index);
            if !cell.is_empty() {
                return (index, cell, distance);
            }
        }
    }
}

impl View for &[Cell] {
    #[inline(always)]
    fn at(self, index: Index) -> Cell {
        self[index]
    }
}

/// The squares that a move touches. With one leg `via` is `from`, and for a drop all are `to`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Path {
    pub from: Index,
    pub via: Index,
    pub to: Index,
}

impl Path {
    /// The path of `mv`, unless it is a drop or leaves the board.
    #[inline]
    pub fn of(grid: &Grid, mv: Move) -> Option<Path> {
        let from = grid.find(mv.origin()?)?;
        let via = mv.via().map_or(Some(from), |via| grid.find(via))?;
        Some(Path { from, via, to: grid.find(mv.destination())? })
    }

    #[inline(always)]
    pub fn direct(from: Index, to: Index) -> Path {
        Path { from, via: from, to }
    }

    #[inline(always)]
    pub fn has_two_legs(self) -> bool {
        self.via != self.from
    }

    /// The squares other than its start on which a piece lands, and so may capture.
    #[inline]
    pub fn landings(self) -> impl Iterator<Item = Index> {
        [self.via, self.to].into_iter().filter(move |&index| index != self.from)
    }
}

/// Another view, once a piece has gone along `path` and stands at its end as `placed`.
#[derive(Clone, Copy)]
pub struct After<V> {
    pub before: V,
    pub path: Path,
    pub placed: Cell,
}

impl<V: View> View for After<V> {
    #[inline(always)]
    fn at(self, index: Index) -> Cell {
        let cell = self.before.at(index);
        let cell =
            if index == self.path.from || index == self.path.via { Cell::EMPTY } else { cell };
        if index == self.path.to { self.placed } else { cell }
    }
}

/// Another view, with one square emptied.
#[derive(Clone, Copy)]
pub struct Without<V> {
    pub before: V,
    pub emptied: Index,
}

impl<V: View> View for Without<V> {
    #[inline(always)]
    fn at(self, index: Index) -> Cell {
        let cell = self.before.at(index);
        if index == self.emptied { Cell::EMPTY } else { cell }
    }
}
