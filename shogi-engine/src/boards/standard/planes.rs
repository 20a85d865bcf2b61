//! Eight sets of squares as a byte for each square, which takes one load to read.

use shogi_core::raw::{Bitboard, Square81};

/// Square `8 * a + b` is at `[b][a]`.
pub struct Planes([[u8; 16]; 8]);

impl Planes {
    #[inline(always)]
    pub fn new(sets: [Bitboard; 8]) -> Planes {
        let mut planes = [[0; 2]; 8];
        for (plane, set) in planes.iter_mut().zip(sets) {
            *plane = [set.bits() as u64, (set.bits() >> 64) as u64];
        }
        // The same byte of all eight planes is a matrix of bits, which three rounds transpose.
        swap_bits::<1>(&mut planes, 0x55);
        swap_bits::<2>(&mut planes, 0x33);
        swap_bits::<4>(&mut planes, 0x0f);
        let mut rows = [[0; 16]; 8];
        for (row, [low, high]) in rows.iter_mut().zip(planes) {
            row[..8].copy_from_slice(&low.to_le_bytes());
            row[8..].copy_from_slice(&high.to_le_bytes());
        }
        Planes(rows)
    }

    /// A bit for each set that has `square`. The first set's is the lowest.
    #[inline(always)]
    pub fn at(&self, square: Square81) -> u8 {
        self.0[square.index() % 8][square.index() / 8]
    }
}

/// Swaps blocks of bits between the planes that are `STEP` apart.
#[inline(always)]
fn swap_bits<const STEP: usize>(planes: &mut [[u64; 2]; 8], mask: u8) {
    for pair in 0..4 {
        let first = pair / STEP * 2 * STEP + pair % STEP;
        for half in [0, 1] {
            let differing = (planes[first][half] >> STEP) ^ planes[first + STEP][half];
            let differing = differing & u64::from_le_bytes([mask; 8]);
            planes[first][half] ^= differing << STEP;
            planes[first + STEP][half] ^= differing;
        }
    }
}
