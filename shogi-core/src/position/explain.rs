//! Putting the rule that a move breaks into words.

use super::Position;
use crate::raw::{Bitboard, PackedMove, Violation, attacks};
use crate::{IllegalMove, Move, Rules, Size, standard};

impl Position {
    #[cold]
    pub(super) fn explain(&self, packed: PackedMove, violation: Violation) -> IllegalMove {
        let mv = Move::from(packed);
        let to = mv.destination();
        let from = mv.origin().unwrap_or(to);
        match violation {
            Violation::NoPiece => IllegalMove::NoPiece { from },
            Violation::OpponentsPiece => {
                IllegalMove::OpponentsPiece { from, owner: !self.side_to_move() }
            }
            Violation::OutOfReach => self.explain_block(packed).unwrap_or_else(|| {
                IllegalMove::Unreachable { piece: self.mover_name(mv), from, to }
            }),
            Violation::OwnPiece => IllegalMove::OwnPiece { to },
            Violation::Unpromotable => IllegalMove::Unpromotable { piece: self.mover_name(mv) },
            Violation::CannotPromote => IllegalMove::CannotPromote,
            Violation::MustPromote => IllegalMove::MustPromote,
            Violation::NotInHand => self.not_in_hand(mv),
            Violation::Occupied => IllegalMove::Occupied { to },
            Violation::DeadSquare => IllegalMove::DeadSquare { to },
            Violation::TwoPawns => IllegalMove::TwoPawnsOnFile { file: to.file() },
            Violation::PawnDropMate => IllegalMove::PawnDropMate,
            Violation::InCheckFrom(by) => IllegalMove::LeavesKingInCheck { by: by.into() },
        }
    }

    /// Explains a move with a square, a piece, a second leg or a promotion that standard shogi lacks.
    #[cold]
    pub(super) fn explain_non_standard(&self, mv: Move) -> IllegalMove {
        let mut squares = [mv.origin(), mv.via(), Some(mv.destination())].into_iter().flatten();
        if let Some(square) = squares.find(|&square| !Size::STANDARD.contains(square)) {
            return IllegalMove::OffBoard { square };
        }
        match (mv.origin(), mv.via()) {
            (None, _) => self.not_in_hand(mv),
            (Some(from), _) if self.piece_at(from).is_none() => IllegalMove::NoPiece { from },
            (Some(from), Some(via)) => {
                IllegalMove::NoSecondLeg { piece: self.mover_name(mv), from, via }
            }
            (Some(_), None) => IllegalMove::NoPromotionChoice { piece: self.mover_name(mv) },
        }
    }

    /// Names the first piece in the way, if the move would be possible on an empty board.
    fn explain_block(&self, mv: PackedMove) -> Option<IllegalMove> {
        let (from, to) = (mv.origin()?, mv.destination());
        let piece = self.board.piece_at(from)?;
        if !attacks::of(piece, from, Bitboard::EMPTY).contains(to) {
            return None;
        }
        let occupied = self.board.occupied();
        let blocker = attacks::of(piece, from, occupied) & attacks::between(from, to) & occupied;
        Some(IllegalMove::Blocked { by: blocker.first()?.into() })
    }

    fn not_in_hand(&self, mv: Move) -> IllegalMove {
        IllegalMove::NotInHand { color: self.side_to_move(), piece: self.mover_name(mv) }
    }

    fn mover_name(&self, mv: Move) -> alloc::string::String {
        let kind = match mv {
            Move::Drop { kind, .. } => Some(kind),
            _ => mv.origin().and_then(|from| self.piece_at(from)).map(|piece| piece.kind),
        };
        kind.map(standard::english).unwrap_or_default()
    }
}
