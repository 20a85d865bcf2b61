//! Whether a player may castle.

use std::ops::ControlFlow::Continue;

use shogi_core::{IllegalMove, Move, Square};

use super::Turn;
use super::sink::{Flow, Sink};
use super::view::{After, Path, View, Without};
use crate::tables::{Castle, Cell, Index, PromotionChoice};

impl<'a> Turn<'a> {
    /// Where the rook starts and ends, if `mv` castles.
    pub fn castling_rook(&self, mv: Move) -> Option<(Square, Square)> {
        let Castle { king, rook, .. } =
            self.board.castle_along(self.tables, Path::of(&self.tables.grid, mv)?)?;
        king.cell.is(self.us).then(|| (self.square(rook.from), self.square(rook.to)))
    }

    pub(super) fn castling_moves(&self, sink: &mut impl Sink) -> Flow {
        for castle in self.board.castles(self.tables).filter(|it| it.king.cell.is(self.us)) {
            if self.castling_blocker(castle).is_none() && self.validate_castling(castle).is_ok() {
                sink.moves(Path::direct(castle.king.from, castle.king.to), PromotionChoice::KEEP)?;
            }
        }
        Continue(())
    }

    /// Judges a move along `path` if it is one that a king makes to castle.
    pub(super) fn judge_castling(&self, path: Path) -> Option<Result<(), IllegalMove>> {
        if let Some(castle) = self.board.castle_along(self.tables, path) {
            return Some(match self.castling_blocker(castle) {
                Some(by) => Err(IllegalMove::Blocked { by: self.square(by) }),
                None => self.validate_castling(castle),
            });
        }
        let mut kings = self.tables.castles.iter().filter(|it| it.is_of_start).map(|it| it.king);
        let had_right = kings
            .any(|it| it.cell == self.cells.at(path.from) && Path::direct(it.from, it.to) == path);
        had_right.then_some(Err(IllegalMove::NoCastlingRight { color: self.us }))
    }

    /// The same turn with the rook of `castle` already in its new place.
    pub(super) fn with_rook_moved(&self, castle: &Castle) -> Turn<'a, After<&'a [Cell]>> {
        let path = Path::direct(castle.rook.from, castle.rook.to);
        self.with_cells(After { before: self.cells, path, placed: castle.rook.cell })
    }

    #[inline]
    fn castling_blocker(&self, castle: &Castle) -> Option<Index> {
        castle.squares_before(castle.rook.from).skip(1).find(|&it| !self.cells.at(it).is_empty())
    }

    fn validate_castling(&self, castle: &Castle) -> Result<(), IllegalMove> {
        let Castle { king, .. } = *castle;
        if self.checkable_royal().is_some() {
            let lifted = self.with_cells(Without { before: self.cells, emptied: king.from });
            for index in castle.squares_before(king.to) {
                if let Some(by) = lifted.attacker(index, !self.us) {
                    let (square, by) = (self.square(index), self.square(by));
                    return Err(IllegalMove::CastlingThroughCheck { square, by });
                }
            }
        }
        self.with_rook_moved(castle).validate_safety(Path::direct(king.from, king.to), king.cell)
    }
}
