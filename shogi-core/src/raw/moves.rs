//! A move in two bytes, and moves in bulk.

use core::fmt;
use core::num::NonZeroU16;

use super::{Bitboard, Face, Square81};
use crate::{Color, Move};

/// A move of standard shogi in 16 bits.
// Bits 0-6 are the destination. Bits 7-13 are the origin, or `DROPS` plus the face.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PackedMove(NonZeroU16);

const DROPS: usize = 88;
const PROMOTES: u16 = 1 << 14;
/// Set in every move, so that no move can be zero.
const PRESENT: u16 = 1 << 15;

impl PackedMove {
    /// A board move that does not promote.
    #[inline]
    pub const fn plain(from: Square81, to: Square81) -> PackedMove {
        PackedMove::pack(from.index(), to, 0)
    }

    /// A board move that promotes.
    #[inline]
    pub const fn promoting(from: Square81, to: Square81) -> PackedMove {
        PackedMove::pack(from.index(), to, PROMOTES)
    }

    /// A drop of `face`. A promoted face counts as its unpromoted one.
    #[inline]
    pub const fn drop(face: Face, to: Square81) -> PackedMove {
        PackedMove::pack(DROPS + face.unpromoted().index(), to, 0)
    }

    /// `mv`, if it is made of squares and pieces of standard shogi.
    #[inline]
    pub fn new(mv: Move) -> Option<PackedMove> {
        let to = Square81::new(mv.destination())?;
        match mv {
            Move::Board { from, promote, .. } => {
                let flag = if promote { PROMOTES } else { 0 };
                Some(PackedMove::pack(Square81::new(from)?.index(), to, flag))
            }
            Move::Drop { kind, .. } if !kind.is_promoted() => {
                Some(PackedMove::drop(Face::new(kind)?, to))
            }
            _ => None,
        }
    }

    /// The move whose [`bits`](PackedMove::bits) these are, if there is one. Zero is none.
    #[inline]
    pub fn from_bits(bits: u16) -> Option<PackedMove> {
        let to = Square81::from_index(usize::from(bits & 127))?;
        let origin = usize::from(bits >> 7 & 127);
        let is_drop = (DROPS..DROPS + 8).contains(&origin) && bits & PROMOTES == 0;
        (bits & PRESENT != 0 && (origin < 81 || is_drop))
            .then(|| PackedMove::pack(origin, to, bits & PROMOTES))
    }

    /// The move as a number, for a transposition table.
    #[inline]
    pub const fn bits(self) -> u16 {
        self.0.get()
    }

    /// The square that the piece leaves, or `None` for a drop.
    #[inline]
    pub const fn origin(self) -> Option<Square81> {
        Square81::from_index((self.bits() >> 7 & 127) as usize)
    }

    /// The square on which the piece ends.
    #[allow(unsafe_code)]
    #[inline]
    pub const fn destination(self) -> Square81 {
        // SAFETY: only `pack` makes a move, and it puts a square's index in these bits.
        unsafe { Square81::from_index_unchecked(self.bits() as u8 & 127) }
    }

    /// The face that is dropped, or `None` for a board move.
    #[inline]
    pub const fn dropped(self) -> Option<Face> {
        if self.origin().is_none() { Some(self.face_of_drop()) } else { None }
    }

    /// Whether the piece promotes.
    #[inline]
    pub const fn is_promotion(self) -> bool {
        self.bits() & PROMOTES != 0
    }

    #[inline]
    pub(super) const fn face_of_drop(self) -> Face {
        Face::from_low_bits((self.bits() >> 7) as u8)
    }

    #[inline(always)]
    const fn pack(origin: usize, to: Square81, flag: u16) -> PackedMove {
        let bits = PRESENT | flag | (origin as u16) << 7 | to.index() as u16;
        PackedMove(NonZeroU16::new(bits).expect("a bit is set"))
    }
}

impl From<PackedMove> for Move {
    #[inline]
    fn from(mv: PackedMove) -> Move {
        let to = mv.destination().into();
        match mv.origin() {
            Some(from) => Move::Board { from: from.into(), to, promote: mv.is_promotion() },
            None => Move::Drop { kind: mv.face_of_drop().into(), to },
        }
    }
}

impl fmt::Display for PackedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&Move::from(*self), f)
    }
}

impl fmt::Debug for PackedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Moves that differ only in their destination, so that they can be counted or masked at once.
///
/// `plain` has the destinations without promotion and `promoting` those with it. Any may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the type's comment covers the fields")]
pub enum MoveSet {
    /// The moves of the piece on `from`, which is not a pawn and moves as `like` does.
    Piece { like: Face, from: Square81, plain: Bitboard, promoting: Bitboard },
    /// The moves of `color`'s pawns.
    Pawns { color: Color, plain: Bitboard, promoting: Bitboard },
    /// The drops of one face.
    Drops { face: Face, to: Bitboard },
}

impl MoveSet {
    /// The number of moves.
    #[inline(always)]
    pub const fn count(self) -> u32 {
        match self {
            MoveSet::Piece { plain, promoting, .. } | MoveSet::Pawns { plain, promoting, .. } => {
                plain.count() + promoting.count()
            }
            MoveSet::Drops { to, .. } => to.count(),
        }
    }

    /// The destinations where a piece of `mover` has the choice to promote, and loses no move by
    /// promoting. That holds for a pawn, a bishop and a rook, and for a lance on the second rank.
    ///
    /// Declining there (narazu) only helps to avoid a pawn-drop mate later, so engines skip it.
    #[doc(alias = "narazu")]
    #[inline(always)]
    pub fn needless_non_promotions(self, mover: Color) -> Bitboard {
        match self {
            MoveSet::Pawns { plain, promoting, .. }
            | MoveSet::Piece { like: Face::BISHOP | Face::ROOK, plain, promoting, .. } => {
                plain & promoting
            }
            MoveSet::Piece { like: Face::LANCE, plain, promoting, .. } => {
                plain & promoting & Bitboard::far_ranks(mover, 2)
            }
            MoveSet::Piece { .. } | MoveSet::Drops { .. } => Bitboard::EMPTY,
        }
    }

    /// The set without its [needless non-promotions](MoveSet::needless_non_promotions).
    #[inline(always)]
    #[must_use]
    pub fn without_needless_non_promotions(mut self, mover: Color) -> MoveSet {
        let needless = self.needless_non_promotions(mover);
        if let MoveSet::Piece { plain, .. } | MoveSet::Pawns { plain, .. } = &mut self {
            *plain -= needless;
        }
        self
    }

    /// Calls `visit` with each move, promotions first.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(PackedMove)) {
        match self {
            MoveSet::Piece { from, plain, promoting, .. } => {
                for to in promoting {
                    visit(PackedMove::promoting(from, to));
                }
                for to in plain {
                    visit(PackedMove::plain(from, to));
                }
            }
            MoveSet::Pawns { color, plain, promoting } => {
                // The mask keeps an invalid set from overflowing into the other fields of the move.
                let step_back = [1, 127][color.index()];
                let origin = |to: Square81| (to.index() + step_back) & 127;
                for to in promoting {
                    visit(PackedMove::pack(origin(to), to, PROMOTES));
                }
                for to in plain {
                    visit(PackedMove::pack(origin(to), to, 0));
                }
            }
            MoveSet::Drops { face, to } => {
                for to in to {
                    visit(PackedMove::drop(face, to));
                }
            }
        }
    }
}
