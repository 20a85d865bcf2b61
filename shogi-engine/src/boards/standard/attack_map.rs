//! The squares that each side's pieces attack.

use shogi_core::Color;
use shogi_core::raw::{Bitboard, Board, Face, PackedPiece, Square81, attacks};

pub const MAJORS: [Face; 4] = [Face::BISHOP, Face::ROOK, Face::HORSE, Face::DRAGON];

/// The squares that one side attacks, not counting its king.
#[derive(Clone, Copy)]
pub struct AttackMap {
    pub by_pawns: Bitboard,
    /// By any piece but a bishop or a rook, promoted or not.
    pub by_minors: Bitboard,
    pub once: Bitboard,
    pub twice: Bitboard,
}

impl AttackMap {
    /// Black's map and White's.
    #[inline(always)]
    pub fn of_both(board: &Board) -> [AttackMap; 2] {
        [AttackMap::of(board, Color::Black), AttackMap::of(board, Color::White)]
    }

    #[inline(always)]
    pub fn of(board: &Board, color: Color) -> AttackMap {
        let (own, occupied) = (board.side(color), board.occupied());
        let by_pawns = (board.like(Face::PAWN) & own).forward(color);
        let mut attack_maps =
            AttackMap { by_pawns, by_minors: by_pawns, once: by_pawns, twice: Bitboard::EMPTY };
        let steppers = board.like(Face::KNIGHT) | board.like(Face::SILVER) | board.like(Face::GOLD);
        for from in steppers & own {
            if let Some(piece) = board.piece_at(from) {
                attack_maps.add(attacks::steps(piece, from));
            }
        }
        for from in board.like(Face::LANCE) & own {
            attack_maps.add(attacks::lance(color, from, occupied));
        }
        attack_maps.by_minors = attack_maps.once;
        for face in MAJORS {
            for from in board.like(face) & own {
                attack_maps.add(attacks::of(PackedPiece::new(color, face), from, occupied));
            }
        }
        attack_maps
    }

    /// With what the side's `king` attacks too.
    #[inline(always)]
    pub fn with_king(mut self, king: Square81) -> AttackMap {
        self.add(attacks::king(king));
        self
    }

    #[inline(always)]
    fn add(&mut self, squares: Bitboard) {
        self.twice |= self.once & squares;
        self.once |= squares;
    }
}
