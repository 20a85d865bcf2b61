//! Who attacks each square, as a byte that takes one load to read.

use shogi_core::Color;
use shogi_core::raw::Square81;

use super::{AttackMap, Planes};

/// Both sides' attack maps, transposed.
pub struct Contests(Planes);

/// One side's attacks on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attackers {
    /// Up to two.
    pub count: usize,
    /// 2 if a pawn is among them, or else 1 if a minor piece is.
    pub cheapness: usize,
}

impl Attackers {
    /// Both sides' attackers, from a byte of [`Contests::packed`].
    #[inline(always)]
    pub const fn unpack(byte: u8) -> [Attackers; 2] {
        let bits = byte as usize;
        [
            Attackers { count: bits & 3, cheapness: bits >> 2 & 3 },
            Attackers { count: bits >> 4 & 3, cheapness: bits >> 6 },
        ]
    }
}

impl Contests {
    /// From the maps of two sides.
    #[inline(always)]
    pub fn new([first, second]: [&AttackMap; 2]) -> Contests {
        let sets = |map: &AttackMap| {
            [map.once ^ map.twice, map.twice, map.by_minors ^ map.by_pawns, map.by_pawns]
        };
        let ([a, b, c, d], [e, f, g, h]) = (sets(first), sets(second));
        Contests(Planes::new([a, b, c, d, e, f, g, h]))
    }

    /// The attacks on `square` by the first side in the low half, and by the second in the high
    /// half. Each is the count plus four times the cheapness.
    #[inline(always)]
    pub fn packed(&self, square: Square81) -> u8 {
        self.0.at(square)
    }

    /// The attacks on `square` by `us` and by the opponent, if Black is the first side.
    #[inline(always)]
    pub fn at(&self, square: Square81, us: Color) -> [Attackers; 2] {
        Attackers::unpack(self.packed(square).rotate_left(4 * us.index() as u32))
    }
}

#[test]
fn each_square_has_what_the_maps_say_of_it() {
    use shogi_core::raw::Bitboard;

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
