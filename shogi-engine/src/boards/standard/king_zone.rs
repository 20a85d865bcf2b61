//! The king zone: the squares within two steps of a king.

use shogi_core::raw::{Bitboard, Square81};

static WITHIN_TWO_STEPS: [Bitboard; 81] = {
    let mut table = [Bitboard::EMPTY; 81];
    let mut pair = 0_usize;
    while pair < 81 * 81 {
        let (from, to) = (pair / 81, pair % 81);
        if (from / 9).abs_diff(to / 9) <= 2 && (from % 9).abs_diff(to % 9) <= 2 {
            table[from] = Bitboard::from_bits(table[from].bits() | 1 << to);
        }
        pair += 1;
    }
    table
};

/// The squares at most two steps from `centre`, which is among them.
#[inline(always)]
pub fn within_two_steps(centre: Square81) -> Bitboard {
    WITHIN_TWO_STEPS[centre.index()]
}
