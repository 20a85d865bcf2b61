//! Whether one given move is legal.

use super::{Bitboard, Board, Face, PackedMove, PackedPiece, Square81, attacks};
use crate::Color;

/// The dead squares of each piece, by its index. A lookup is faster than a branch on the piece,
/// which the processor cannot predict when a record is replayed.
static DEAD: [Bitboard; 32] = {
    let mut table = [Bitboard::EMPTY; 32];
    let mut index = 0;
    while let Some(face) = Face::from_index(index / 2) {
        let color = Color::ALL[index % 2];
        table[PackedPiece::new(color, face).index()] = face.dead_squares(color);
        index += 1;
    }
    table
};

/// The rule that a move breaks. `Position` turns it into an `IllegalMove`.
#[derive(Clone, Copy)]
pub(crate) enum Violation {
    NoPiece,
    OpponentsPiece,
    OutOfReach,
    OwnPiece,
    Unpromotable,
    CannotPromote,
    MustPromote,
    NotInHand,
    Occupied,
    DeadSquare,
    TwoPawns,
    PawnDropMate,
    InCheckFrom(Square81),
}

impl Board {
    /// Whether `mv` is legal here. It can be any move, such as one from a transposition table.
    #[inline]
    pub fn is_legal(&self, mv: PackedMove) -> bool {
        self.validate(mv).is_ok()
    }

    #[inline]
    pub(crate) fn validate(&self, mv: PackedMove) -> Result<(), Violation> {
        let to = mv.destination();
        match mv.origin() {
            Some(from) => self.validate_board_move(mv, from)?,
            None => self.validate_drop(mv.face_of_drop(), to)?,
        }
        let us = self.side_to_move();
        if let Some(king) = self.king(us) {
            let king = if mv.origin() == Some(king) { to } else { king };
            let vacated = mv.origin().map_or(Bitboard::EMPTY, Bitboard::from);
            let occupied = (self.occupied() - vacated) | to.into();
            if let Some(by) = (self.attackers(king, !us, occupied) - to.into()).first() {
                return Err(Violation::InCheckFrom(by));
            }
        }
        let facing_king = (self.like(Face::KING) & self.side(!us)).forward(!us);
        let drops_check = facing_king.contains(to) && mv.dropped() == Some(Face::PAWN);
        require(!(drops_check && self.pawn_drop_mates(to)), Violation::PawnDropMate)
    }

    #[inline]
    fn validate_board_move(&self, mv: PackedMove, from: Square81) -> Result<(), Violation> {
        let (us, to) = (self.side_to_move(), mv.destination());
        let piece = self.piece_at(from).ok_or(Violation::NoPiece)?;
        require(piece.color() == us, Violation::OpponentsPiece)?;
        require(attacks::reaches(piece, from, to, self.occupied()), Violation::OutOfReach)?;
        require(!self.side(us).contains(to), Violation::OwnPiece)?;
        if mv.is_promotion() {
            require(piece.face().can_promote(), Violation::Unpromotable)?;
            let zone = Bitboard::far_ranks(us, 3);
            require(zone.contains(from) || zone.contains(to), Violation::CannotPromote)
        } else {
            require(!DEAD[piece.index()].contains(to), Violation::MustPromote)
        }
    }

    #[inline]
    fn validate_drop(&self, face: Face, to: Square81) -> Result<(), Violation> {
        let us = self.side_to_move();
        require(self.hand(us).count(face) > 0, Violation::NotInHand)?;
        require(self.piece_at(to).is_none(), Violation::Occupied)?;
        require(!DEAD[PackedPiece::new(us, face).index()].contains(to), Violation::DeadSquare)?;
        let taken_files = (self.like(Face::PAWN) & self.side(us)).files();
        require((face != Face::PAWN) | !taken_files.contains(to), Violation::TwoPawns)
    }

    /// Whether a pawn dropped on `to`, right in front of the enemy king, would mate.
    #[inline(never)]
    pub(super) fn pawn_drop_mates(&self, to: Square81) -> bool {
        let us = self.side_to_move();
        let Some(king) = self.king(!us) else { return false };
        let occupied = self.occupied() | to.into();
        if self.attackers(to, us, occupied).is_empty() {
            return false;
        }
        let mut defenders = (self.attackers(to, !us, occupied) - king.into()).into_iter();
        let is_free =
            |from| self.slide_attackers(king, us, occupied - Bitboard::from(from)).is_empty();
        let flights = attacks::king(king) - self.side(!us);
        !defenders.any(is_free) && self.safe_squares(king, us, flights, occupied).is_empty()
    }
}

#[inline(always)]
fn require(holds: bool, otherwise: Violation) -> Result<(), Violation> {
    if holds { Ok(()) } else { Err(otherwise) }
}
