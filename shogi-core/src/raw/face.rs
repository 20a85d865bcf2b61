//! The fourteen faces of standard shogi as table indexes, with and without an owner.

use core::fmt;
use core::num::NonZeroU8;

use super::Bitboard;
use crate::{Color, Piece, PieceKind};

/// A [`PieceKind`] of standard shogi as a small number. The seven that a hand holds come first.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Face(u8);

const PROMOTED: u8 = 8;

const KINDS: [PieceKind; 14] = [
    PieceKind::PAWN,
    PieceKind::LANCE,
    PieceKind::KNIGHT,
    PieceKind::SILVER,
    PieceKind::BISHOP,
    PieceKind::ROOK,
    PieceKind::GOLD,
    PieceKind::KING,
    PieceKind::TOKIN,
    PieceKind::PROMOTED_LANCE,
    PieceKind::PROMOTED_KNIGHT,
    PieceKind::PROMOTED_SILVER,
    PieceKind::HORSE,
    PieceKind::DRAGON,
];

#[allow(missing_docs, reason = "each is the `PieceKind` of the same name")]
impl Face {
    pub const PAWN: Face = Face(0);
    pub const LANCE: Face = Face(1);
    pub const KNIGHT: Face = Face(2);
    pub const SILVER: Face = Face(3);
    pub const BISHOP: Face = Face(4);
    pub const ROOK: Face = Face(5);
    pub const GOLD: Face = Face(6);
    pub const KING: Face = Face(7);
    pub const TOKIN: Face = Face(8);
    pub const PROMOTED_LANCE: Face = Face(9);
    pub const PROMOTED_KNIGHT: Face = Face(10);
    pub const PROMOTED_SILVER: Face = Face(11);
    pub const HORSE: Face = Face(12);
    pub const DRAGON: Face = Face(13);
}

impl Face {
    /// The faces that a hand holds, in the order of their indexes.
    pub const IN_HAND: [Face; 7] = [Face(0), Face(1), Face(2), Face(3), Face(4), Face(5), Face(6)];

    /// `kind`, if standard shogi has it.
    #[inline]
    pub const fn new(kind: PieceKind) -> Option<Face> {
        const BY_KIND: [Option<Face>; 256] = {
            let mut table = [None; 256];
            let mut index = 0;
            while index < KINDS.len() {
                table[KINDS[index].index()] = Some(Face(index as u8));
                index += 1;
            }
            table
        };
        BY_KIND[kind.index()]
    }

    /// The face whose [`index`](Face::index) this is, if there is one.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Face> {
        if index < KINDS.len() { Some(Face(index as u8)) } else { None }
    }

    /// The face in the low three bits of `bits`, which is an unpromoted one.
    #[inline]
    pub(super) const fn from_low_bits(bits: u8) -> Face {
        Face(bits & 7)
    }

    /// A number below 14. Indexing a table of 16 with it needs no bounds check.
    #[inline]
    pub const fn index(self) -> usize {
        (self.0 & 15) as usize
    }

    /// Whether it can promote.
    #[inline]
    pub const fn can_promote(self) -> bool {
        self.0 < Face::GOLD.0
    }

    /// The promoted face, or this one if there is none.
    #[inline]
    #[must_use]
    pub const fn promoted(self) -> Face {
        if self.can_promote() { Face(self.0 | PROMOTED) } else { self }
    }

    /// The face that the piece has in a hand.
    #[inline]
    #[must_use]
    pub const fn unpromoted(self) -> Face {
        Face(self.0 & !PROMOTED)
    }

    /// The squares from which this face of `color` could never move.
    #[inline]
    pub const fn dead_squares(self, color: Color) -> Bitboard {
        match self {
            Face::PAWN | Face::LANCE => Bitboard::far_ranks(color, 1),
            Face::KNIGHT => Bitboard::far_ranks(color, 2),
            _ => Bitboard::EMPTY,
        }
    }

    /// A number below [`MOVE_CLASSES`], shared by the faces that move alike.
    #[inline(always)]
    pub(super) const fn move_class(self) -> usize {
        const BY_FACE: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 6, 6, 6, 6, 8, 9, 6, 6];
        let class = BY_FACE[self.index()] as usize;
        if class < MOVE_CLASSES { class } else { 0 }
    }
}

/// The number of distinct ways to move. The gold and four promoted faces share one.
pub(super) const MOVE_CLASSES: usize = 10;

impl From<Face> for PieceKind {
    #[inline]
    fn from(face: Face) -> PieceKind {
        KINDS[face.index()]
    }
}

impl fmt::Debug for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&PieceKind::from(*self), f)
    }
}

/// A [`Piece`] of standard shogi in one byte.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PackedPiece(NonZeroU8);

const WHITE: u8 = 16;
/// Set in every piece, so that an empty square can be zero.
const PRESENT: u8 = 32;

impl PackedPiece {
    /// A piece with `face` up that `color` owns.
    #[inline]
    pub const fn new(color: Color, face: Face) -> PackedPiece {
        PackedPiece(NonZeroU8::new(PRESENT | (color as u8 * WHITE) | face.0).expect("a bit is set"))
    }

    /// The owner.
    #[inline]
    pub const fn color(self) -> Color {
        if self.0.get() & WHITE == 0 { Color::Black } else { Color::White }
    }

    /// The face that is up.
    #[inline]
    pub const fn face(self) -> Face {
        Face(self.0.get() & 15)
    }

    /// A number below 32: the face's index, and 16 more for White.
    #[inline]
    pub const fn index(self) -> usize {
        (self.0.get() & 31) as usize
    }
}

impl From<PackedPiece> for Piece {
    #[inline]
    fn from(piece: PackedPiece) -> Piece {
        Piece::new(piece.color(), piece.face().into())
    }
}

impl fmt::Debug for PackedPiece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&Piece::from(*self), f)
    }
}
