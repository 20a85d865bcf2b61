//! The squares that each side's pieces attack.

use shogi_core::Color;
use shogi_core::raw::{Bitboard, Board, Face, PackedPiece, Square81, attacks};

pub const MAJORS: [Face; 4] = [Face::BISHOP, Face::ROOK, Face::HORSE, Face::DRAGON];

/// What one side attacks, its king apart.
#[derive(Clone, Copy)]
pub struct Coverage {
    pub by_pawns: Bitboard,
    /// By any piece but a bishop or a rook, promoted or not.
    pub by_minors: Bitboard,
    pub once: Bitboard,
    pub twice: Bitboard,
}

impl Coverage {
    /// Black's coverage and White's.
    #[inline(always)]
    pub fn of_both(board: &Board) -> [Coverage; 2] {
        [Coverage::of(board, Color::Black), Coverage::of(board, Color::White)]
    }

    #[inline(always)]
    pub fn of(board: &Board, color: Color) -> Coverage {
        let (own, occupied) = (board.side(color), board.occupied());
        let by_pawns = (board.like(Face::PAWN) & own).forward(color);
        let mut coverage =
            Coverage { by_pawns, by_minors: by_pawns, once: by_pawns, twice: Bitboard::EMPTY };
        let steppers = board.like(Face::KNIGHT) | board.like(Face::SILVER) | board.like(Face::GOLD);
        for from in steppers & own {
            if let Some(piece) = board.piece_at(from) {
                coverage.add(attacks::steps(piece, from));
            }
        }
        for from in board.like(Face::LANCE) & own {
            coverage.add(attacks::lance(color, from, occupied));
        }
        coverage.by_minors = coverage.once;
        for face in MAJORS {
            for from in board.like(face) & own {
                coverage.add(attacks::of(PackedPiece::new(color, face), from, occupied));
            }
        }
        coverage
    }

    /// With what the side's `king` attacks too.
    #[inline(always)]
    pub fn with_king(mut self, king: Square81) -> Coverage {
        self.add(attacks::king(king));
        self
    }

    #[inline(always)]
    fn add(&mut self, squares: Bitboard) {
        self.twice |= self.once & squares;
        self.once |= squares;
    }
}
