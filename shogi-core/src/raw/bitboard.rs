//! Sets of squares.

use core::fmt;
use core::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign,
};

use super::Square81;
use crate::Color;

/// A set of squares of the 9x9 board. `a - b` is the squares of `a` that are not in `b`.
// Bits from 81 up are always clear, which iteration relies on.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(u128);

const ALL: u128 = (1 << 81) - 1;
const RANK_A: u128 = ALL / 0x1ff;
const RANK_I: u128 = RANK_A << 8;

/// The bitboard of each single square. A load is cheaper than a 128-bit shift.
static SINGLE: [Bitboard; 81] = {
    let mut table = [Bitboard::EMPTY; 81];
    let mut index = 0;
    while index < 81 {
        table[index] = Bitboard(1 << index);
        index += 1;
    }
    table
};

impl Bitboard {
    /// No square.
    pub const EMPTY: Bitboard = Bitboard(0);
    /// Every square.
    pub const FULL: Bitboard = Bitboard(ALL);

    /// The squares whose [index](Square81::index) is a set bit. Higher bits are ignored.
    #[inline]
    pub const fn from_bits(bits: u128) -> Bitboard {
        Bitboard(bits & ALL)
    }

    /// One bit for each square, by its [index](Square81::index).
    #[inline]
    pub const fn bits(self) -> u128 {
        self.0
    }

    /// The `ranks` ranks farthest from `color`. With `ranks` = 3 this is the promotion zone.
    #[inline]
    pub const fn far_ranks(color: Color, ranks: u8) -> Bitboard {
        let ranks = if ranks > 9 { 9 } else { ranks };
        let nearest_white = RANK_A * ((1 << ranks) - 1);
        match color {
            Color::Black => Bitboard(nearest_white),
            Color::White => Bitboard(nearest_white << (9 - ranks)),
        }
    }

    /// Whether there is no square in the set.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the sets share a square.
    #[inline]
    pub const fn meets(self, other: Bitboard) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether there are two squares or more.
    #[inline]
    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The number of squares.
    #[inline]
    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether `square` is in the set.
    #[inline]
    pub fn contains(self, square: Square81) -> bool {
        self.meets(square.into())
    }

    #[inline(always)]
    pub(super) const fn toggle(&mut self, square: Square81) {
        self.0 ^= SINGLE[square.index()].0;
    }

    /// The square with the lowest index.
    #[allow(unsafe_code)]
    #[inline(always)]
    pub const fn first(self) -> Option<Square81> {
        if self.0 == 0 {
            return None;
        }
        // SAFETY: some bit is set, and no constructor or operator sets one from 81 up.
        Some(unsafe { Square81::from_index_unchecked(self.0.trailing_zeros() as u8) })
    }

    /// Each square moved one rank forward for `color`. Those on the last rank drop out.
    #[inline]
    #[must_use]
    pub const fn forward(self, color: Color) -> Bitboard {
        match color {
            Color::Black => Bitboard((self.0 & !RANK_A) >> 1),
            Color::White => Bitboard((self.0 & !RANK_I) << 1),
        }
    }

    /// The whole of each file that has a square of the set.
    #[inline]
    #[must_use]
    pub const fn files(self) -> Bitboard {
        // Adding 255 to a file's low eight bits carries into the ninth unless all are clear.
        const LOW: u128 = ALL & !RANK_I;
        let top = (((self.0 & LOW) + LOW) | self.0) & RANK_I;
        Bitboard(top | (top - (top >> 8)))
    }
}

impl From<Square81> for Bitboard {
    #[inline]
    fn from(square: Square81) -> Bitboard {
        SINGLE[square.index()]
    }
}

macro_rules! operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $trait for Bitboard {
            type Output = Bitboard;

            #[inline(always)]
            fn $method(self, other: Bitboard) -> Bitboard {
                let ($a, $b) = (self.0, other.0);
                Bitboard($bits)
            }
        }

        impl $assign_trait for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: Bitboard) {
                *self = $trait::$method(*self, other);
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
operator!(BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl Not for Bitboard {
    type Output = Bitboard;

    #[inline]
    fn not(self) -> Bitboard {
        Bitboard(self.0 ^ ALL)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square81;
    type IntoIter = Squares;

    #[inline]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// The squares of a [`Bitboard`], from the lowest index.
#[derive(Clone, Debug)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square81;

    #[inline(always)]
    fn next(&mut self) -> Option<Square81> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }
}
