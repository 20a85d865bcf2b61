//! Small indexes for squares and what stands on them, which the evaluation and the policy share.

use shogi_core::Color;
use shogi_core::raw::{Bitboard, Board, Face, PackedPiece, Square81};

use super::MOVEMENTS;

#[inline(always)]
pub fn count(squares: Bitboard) -> usize {
    squares.count() as usize
}

/// The index of the face on an occupied `square`.
#[inline(always)]
pub fn face_at(board: &Board, square: Square81) -> usize {
    board.piece_at(square).map_or(0, |it| it.face().index())
}

/// The way of moving of the piece on an occupied `square`.
#[inline(always)]
pub fn movement_at(board: &Board, square: Square81) -> usize {
    MOVEMENTS[face_at(board, square)]
}

/// Numbers a square's occupant as one side sees it: 0 for none, then its own kinds of piece, and
/// then the opponent's.
pub struct Occupants([[u8; Occupants::EMPTY + 1]; 2]);

impl Occupants {
    /// The place after those of the pieces.
    const EMPTY: usize = 32;

    /// The first `kinds` movements are told apart, and the later ones count as the last of those.
    pub const fn new(kinds: usize) -> Occupants {
        let (mut table, mut index) = ([[0; Occupants::EMPTY + 1]; 2], 0);
        while let Some(face) = Face::from_index(index / 2) {
            let (owner, movement) = (index % 2, MOVEMENTS[face.index()]);
            let own = if movement < kinds { movement + 1 } else { kinds };
            let piece = PackedPiece::new(Color::ALL[owner], face).index();
            (table[owner][piece], table[1 - owner][piece]) = (own as u8, (own + kinds) as u8);
            index += 1;
        }
        Occupants(table)
    }

    #[inline(always)]
    pub fn at(&self, board: &Board, square: Square81, us: Color) -> usize {
        self.0[us.index()][board.piece_at(square).map_or(Occupants::EMPTY, |it| it.index())].into()
    }
}
