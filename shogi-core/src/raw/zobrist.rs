//! The numbers that a position's hash is made of. Stored hashes rely on them never changing.

use super::{Hand, PackedPiece, Square81};

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

pub const WHITE_TO_MOVE: u64 = mix(!0);

#[inline(always)]
pub const fn piece(piece: PackedPiece, square: Square81) -> u64 {
    static KEYS: [[u64; 32]; 81] = {
        let mut keys = [[0; 32]; 81];
        let mut index = 0;
        while index < 81 * 32 {
            keys[index / 32][index % 32] = mix(GOLDEN_RATIO.wrapping_mul(index as u64 + 1));
            index += 1;
        }
        keys
    };
    KEYS[square.index()][piece.index()]
}

/// A hand is one word, so mixing it is as cheap as keeping a hash of it up to date.
#[inline]
pub const fn hands([black, white]: [Hand; 2]) -> u64 {
    mix(black.bits()) ^ mix(white.bits() ^ GOLDEN_RATIO)
}

/// The finaliser of SplitMix64.
#[inline]
const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
