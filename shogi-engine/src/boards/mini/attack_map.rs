//! The squares that each side attacks.

use shogi_core::Color;
use shogi_core::raw::Face;

use super::attacks;
use super::board::MiniBoard;
use super::squares::{self, Bitboard};

/// Squares that are attacked at least once, and at least twice.
#[derive(Clone, Copy, Default)]
pub struct Cover {
    pub once: Bitboard,
    pub twice: Bitboard,
}

impl Cover {
    /// The same with one more piece, which attacks `reach`.
    #[inline(always)]
    pub fn and(self, reach: Bitboard) -> Cover {
        Cover { once: self.once | reach, twice: self.twice | self.once & reach }
    }

    /// The attacks on `square`, up to two.
    #[inline(always)]
    pub fn count(self, square: usize) -> usize {
        squares::has(self.once, square) + squares::has(self.twice, square)
    }
}

/// What one side attacks.
pub struct Force {
    pub king: usize,
    /// The squares next to the king.
    pub ring: Bitboard,
    pub without_king: Cover,
    pub with_king: Cover,
    pub by_pawns: Bitboard,
}

pub struct AttackMap {
    /// The side to move, and then the other.
    pub forces: [Force; 2],
    /// What the piece on each square attacks.
    pub reach: [Bitboard; 32],
}

impl AttackMap {
    #[inline(always)]
    pub fn new(board: &MiniBoard) -> AttackMap {
        let mut reach = [0; 32];
        let forces =
            [force(board, board.turn(), &mut reach), force(board, !board.turn(), &mut reach)];
        AttackMap { forces, reach }
    }
}

#[inline(always)]
fn force(board: &MiniBoard, color: Color, reach: &mut [Bitboard; 32]) -> Force {
    let (king, mut cover) = (board.king(color), Cover::default());
    for from in squares::each(board.side(color) ^ 1 << king) {
        reach[from] = attacks::of(color, board.face(from), from, board.occupied());
        cover = cover.and(reach[from]);
    }
    let (ring, pawns) = (attacks::king(king), board.like(Face::PAWN) & board.side(color));
    reach[king] = ring;
    let by_pawns = if color == Color::Black { pawns >> 5 } else { pawns << 5 & squares::ALL };
    Force { king, ring, without_king: cover, with_king: cover.and(ring), by_pawns }
}
