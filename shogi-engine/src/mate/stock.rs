//! Sets of pieces in hand, with the arithmetic that proofs need.

use shogi_core::Color;
use shogi_core::raw::{Board, Face, Hand};

const TOP_BITS: u64 = 0x8080_8080_8080_8080;

/// A count below 128 for each face, laid out as in a [`Hand`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stock(u64);

impl Stock {
    pub const EMPTY: Stock = Stock(0);

    /// Both hands together. Within one problem the board decides it, so a board and the attacker's
    /// hand make a position.
    #[inline]
    pub fn off_board(board: &Board) -> Stock {
        Stock(board.hand(Color::Black).bits() + board.hand(Color::White).bits())
    }

    /// Whether it has at least as many of every face as `other`.
    #[inline]
    pub fn covers(self, other: Stock) -> bool {
        self.0.wrapping_sub(other.0) & TOP_BITS == 0
    }

    /// The greater count of each face.
    #[inline]
    pub fn union(self, other: Stock) -> Stock {
        let ours = self.faces_covering(other);
        Stock(self.0 & ours | other.0 & !ours)
    }

    /// The lesser count of each face.
    #[inline]
    pub fn intersection(self, other: Stock) -> Stock {
        let theirs = self.faces_covering(other);
        Stock(other.0 & theirs | self.0 & !theirs)
    }

    #[inline]
    pub fn plus(self, face: Face) -> Stock {
        Stock(self.0 + (1 << shift(face)))
    }

    /// One fewer of `face`, if there is any.
    #[inline]
    pub fn minus(self, face: Face) -> Stock {
        Stock(self.0 - (u64::from(self.0 >> shift(face) & 0xff != 0) << shift(face)))
    }

    /// None of `face`.
    #[inline]
    pub fn without(self, face: Face) -> Stock {
        Stock(self.0 & !(0xff << shift(face)))
    }

    /// A mask of the bytes in which this count is not less than the other.
    #[inline]
    fn faces_covering(self, other: Stock) -> u64 {
        ((((self.0 | TOP_BITS) - other.0) & TOP_BITS) >> 7) * 0xff
    }
}

impl From<Hand> for Stock {
    #[inline]
    fn from(hand: Hand) -> Stock {
        Stock(hand.bits())
    }
}

#[inline]
fn shift(face: Face) -> usize {
    8 * face.unpromoted().index()
}
