//! One player's pieces in hand.

use core::fmt;

use super::Face;

/// The counts of a hand, a byte for each face.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Hand(u64);

const TOP_BITS: u64 = 0x8080_8080_8080_8080;

impl Hand {
    /// A hand that holds nothing.
    pub const EMPTY: Hand = Hand(0);

    /// The most pieces of one face. The top bit of each byte stays free for [`covers`](Hand::covers).
    pub const MAX_COUNT: u8 = 127;

    /// How many pieces of `face` it holds. A promoted face counts as its unpromoted one.
    #[inline]
    pub const fn count(self, face: Face) -> u8 {
        (self.0 >> shift(face)) as u8
    }

    /// Whether it holds nothing.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds at least as many of every face as `other`.
    #[inline]
    pub const fn covers(self, other: Hand) -> bool {
        self.0.wrapping_sub(other.0) & TOP_BITS == 0
    }

    /// The hand with `count` pieces of `face`, or with [`MAX_COUNT`](Hand::MAX_COUNT) if that is less.
    #[inline]
    #[must_use]
    pub const fn with(self, face: Face, count: u8) -> Hand {
        let count = if count > Hand::MAX_COUNT { Hand::MAX_COUNT } else { count };
        Hand(self.0 & !(0xff << shift(face)) | (count as u64) << shift(face))
    }

    /// The hand with one more piece of `face`. It must hold fewer than
    /// [`MAX_COUNT`](Hand::MAX_COUNT) of them.
    #[inline]
    #[must_use]
    pub const fn plus(mut self, face: Face) -> Hand {
        self.add(face);
        self
    }

    /// The hand with one piece fewer of `face`, or the same hand if it holds none.
    #[inline]
    #[must_use]
    pub const fn minus(self, face: Face) -> Hand {
        Hand(self.0 - (((self.count(face) != 0) as u64) << shift(face)))
    }

    /// The hand with the larger of the two counts of each face.
    #[inline]
    #[must_use]
    pub const fn union(self, other: Hand) -> Hand {
        let ours = self.faces_covering(other);
        Hand(self.0 & ours | other.0 & !ours)
    }

    /// The hand with the smaller of the two counts of each face.
    #[inline]
    #[must_use]
    pub const fn intersection(self, other: Hand) -> Hand {
        let theirs = self.faces_covering(other);
        Hand(other.0 & theirs | self.0 & !theirs)
    }

    /// The pieces of both hands. A board never has more than `MAX_COUNT` pieces of one face, so the
    /// sum of its two hands fits.
    #[inline]
    pub(super) const fn sum(self, other: Hand) -> Hand {
        Hand(self.0.wrapping_add(other.0))
    }

    /// A mask of the bytes in which this hand's count is at least the other's.
    #[inline]
    const fn faces_covering(self, other: Hand) -> u64 {
        (((self.0 | TOP_BITS).wrapping_sub(other.0) & TOP_BITS) >> 7) * 0xff
    }

    /// The counts, each in the byte at its face's index.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    #[inline]
    pub(super) const fn add(&mut self, face: Face) {
        self.0 = self.0.wrapping_add(1 << shift(face));
    }

    #[inline]
    pub(super) const fn remove(&mut self, face: Face) {
        self.0 = self.0.wrapping_sub(1 << shift(face));
    }
}

#[inline]
const fn shift(face: Face) -> usize {
    8 * face.unpromoted().index()
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = Face::IN_HAND.map(|face| (face, self.count(face)));
        f.debug_map().entries(counts.into_iter().filter(|&(_, count)| count > 0)).finish()
    }
}
