//! The mating net: the squares that the attacker controls, and the king's flight squares.

use shogi_core::Color;
use shogi_core::raw::{Bitboard, Board, Face, PackedMove, PackedPiece, Square81, attacks};

use crate::boards::standard::within_two_steps;

pub struct MatingNet {
    pub attacker: Color,
    /// The defender's king.
    pub king: Square81,
    /// The squares that the attacker controls, with sliders seeing through the king.
    pub guarded: Bitboard,
    /// Where the king can step.
    pub flights: Bitboard,
    /// The squares that the attacker's sliders reach. A piece that leaves one may open a line.
    lines: Bitboard,
}

impl MatingNet {
    /// Returns `None` if the defender has no king.
    #[inline(always)]
    pub fn new(board: &Board, attacker: Color) -> Option<MatingNet> {
        let king = board.king(!attacker)?;
        let (ours, occupied) = (board.side(attacker), board.occupied() - king.into());
        let pawns = board.like(Face::PAWN) & ours;
        let mut lines = Bitboard::EMPTY;
        for from in board.like(Face::LANCE) & ours {
            lines |= attacks::lance(attacker, from, occupied);
        }
        for from in (board.like(Face::BISHOP) | board.like(Face::HORSE)) & ours {
            lines |= attacks::bishop(from, occupied);
        }
        for from in (board.like(Face::ROOK) | board.like(Face::DRAGON)) & ours {
            lines |= attacks::rook(from, occupied);
        }
        let mut guarded = lines | pawns.forward(attacker);
        for from in ours - pawns {
            if let Some(piece) = board.piece_at(from) {
                guarded |= attacks::steps(piece, from);
            }
        }
        let flights = attacks::king(king) - board.side(!attacker) - guarded;
        Some(MatingNet { attacker, king, guarded, flights, lines })
    }

    #[inline(always)]
    pub fn neighbours(&self) -> Bitboard {
        attacks::king(self.king)
    }

    #[inline(always)]
    pub fn within_two_steps(&self) -> Bitboard {
        within_two_steps(self.king)
    }

    /// Whether the check `mv` might mate. It is false only if the king certainly has a flight.
    #[inline(always)]
    pub fn may_mate(&self, board: &Board, mv: PackedMove) -> bool {
        let mut occupied = board.occupied() - self.king.into();
        let face = match mv.origin() {
            Some(from) if self.lines.contains(from) => return true,
            Some(from) => {
                occupied -= from.into();
                board.piece_at(from).map(PackedPiece::face)
            }
            None => mv.dropped(),
        };
        let Some(face) = face else { return false };
        let face = if mv.is_promotion() { face.promoted() } else { face };
        let reach = attacks::of(PackedPiece::new(self.attacker, face), mv.destination(), occupied);
        (self.flights - reach).is_empty()
    }
}
