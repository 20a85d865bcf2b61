//! Who attacks each square, as a byte that takes one load to read.

use shogi_core::Color;
use shogi_core::raw::{Bitboard, Square81};

use super::AttackMap;

/// Both sides' attack maps, transposed. Square `8 * a + b` is at `[b][a]`.
pub struct Contests([[u8; 16]; 8]);

/// One side's attacks on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attackers {
    /// Up to two.
    pub count: usize,
    /// 2 if a pawn is among them, or else 1 if a minor piece is.
    pub cheapness: usize,
}

impl Contests {
    /// From Black's map and White's.
    #[inline(always)]
    pub fn new([black, white]: [&AttackMap; 2]) -> Contests {
        let halves = |squares: Bitboard| [squares.bits() as u64, (squares.bits() >> 64) as u64];
        let mut planes = [[0; 2]; 8];
        for (planes, map) in planes.as_chunks_mut().0.iter_mut().zip([black, white]) {
            let (single, no_pawn) = (map.once ^ map.twice, map.by_minors ^ map.by_pawns);
            *planes = [halves(single), halves(map.twice), halves(no_pawn), halves(map.by_pawns)];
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
        Contests(rows)
    }

    /// The attacks on `square` by `us`, and by the opponent.
    #[inline(always)]
    pub fn at(&self, square: Square81, us: Color) -> [Attackers; 2] {
        let byte = self.0[square.index() % 8][square.index() / 8];
        let byte = usize::from(byte.rotate_left(4 * us.index() as u32));
        let attackers = |bits: usize| Attackers { count: bits & 3, cheapness: bits >> 2 & 3 };
        [attackers(byte), attackers(byte >> 4)]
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

#[test]
fn each_square_has_what_the_maps_say_of_it() {
    for super::StandardBoard { board, .. } in super::random_boards(8, 3) {
        let maps = AttackMap::of_both(&board);
        let contests = Contests::new(maps.each_ref());
        for square in Bitboard::FULL {
            let has = |squares: Bitboard| usize::from(squares.contains(square));
            let [black, white] = maps.map(|map| Attackers {
                count: has(map.once) + has(map.twice),
                cheapness: has(map.by_minors) + has(map.by_pawns),
            });
            assert_eq!(contests.at(square, Color::Black), [black, white]);
            assert_eq!(contests.at(square, Color::White), [white, black]);
        }
    }
}
