//! Sets of squares that the evaluation and the policy both ask for.

use shogi_core::Color;
use shogi_core::raw::{Bitboard, Board, Face};

/// Both sides' bishops and rooks, promoted or not.
#[inline(always)]
pub fn majors(board: &Board) -> Bitboard {
    let like = |face| board.like(face);
    like(Face::BISHOP) | like(Face::ROOK) | like(Face::HORSE) | like(Face::DRAGON)
}

/// The squares on which `color` can drop a pawn, and the empty ones of its last rank.
#[inline(always)]
pub fn pawn_drops(board: &Board, color: Color) -> Bitboard {
    let open = !(board.like(Face::PAWN) & board.side(color)).files() - board.occupied();
    if board.hand(color).count(Face::PAWN) > 0 { open } else { Bitboard::EMPTY }
}
