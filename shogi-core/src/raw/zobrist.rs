//! The Zobrist keys. Users store hashes, so these numbers must never change.

use super::{Hand, PackedPiece, Square81};
use crate::backend::{GOLDEN_RATIO, scramble};

pub const WHITE_TO_MOVE: u64 = scramble(!0);

#[inline(always)]
pub const fn piece(piece: PackedPiece, square: Square81) -> u64 {
    static KEYS: [[u64; 32]; 81] = {
        let mut keys = [[0; 32]; 81];
        let mut index = 0;
        while index < 81 * 32 {
            keys[index / 32][index % 32] = scramble(GOLDEN_RATIO.wrapping_mul(index as u64 + 1));
            index += 1;
        }
        keys
    };
    KEYS[square.index()][piece.index()]
}

/// A hand is one word, so mixing it is as cheap as keeping a hash of it up to date.
#[inline]
pub const fn hands([black, white]: [Hand; 2]) -> u64 {
    scramble(black.bits()) ^ scramble(white.bits() ^ GOLDEN_RATIO)
}
