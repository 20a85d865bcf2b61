//! A move in eleven bits.

use shogi_core::Move;
use shogi_core::raw::Face;

use super::squares::{self, Bitboard};

/// The source of a drop is this plus the index of the face.
pub const HAND: usize = 25;

/// From the lowest bit: the destination (5 bits), the source (5) and promotion (1). It is never zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MiniMove(pub(super) u16);

impl MiniMove {
    #[inline(always)]
    pub(crate) fn new(source: usize, to: usize, promotes: bool) -> MiniMove {
        MiniMove((to | source << 5 | usize::from(promotes) << 10) as u16)
    }

    #[inline(always)]
    pub(crate) fn drop(face: Face, to: usize) -> MiniMove {
        MiniMove::new(HAND + face.index(), to, false)
    }

    /// `mv`, if it could be a move of mini.
    pub fn import(mv: Move) -> Option<MiniMove> {
        let to = squares::number(mv.destination())?;
        match mv {
            Move::Board { from, promote, .. } => {
                Some(MiniMove::new(squares::number(from)?, to, promote))
            }
            Move::Drop { kind, .. } => {
                Some(MiniMove::drop(Face::new(kind).filter(|it| Face::IN_HAND.contains(it))?, to))
            }
            _ => None,
        }
    }

    pub(crate) fn export(self) -> Move {
        let (to, promote) = (squares::square(self.destination()), self.is_promotion());
        match self.source().checked_sub(HAND) {
            Some(face) => Move::Drop { kind: Face::IN_HAND[face].into(), to },
            None => Move::Board { from: squares::square(self.source()), to, promote },
        }
    }

    #[inline(always)]
    pub(crate) fn destination(self) -> usize {
        usize::from(self.0) % 32
    }

    /// The square that the piece leaves, or its place in the [`HAND`].
    #[inline(always)]
    pub(crate) fn source(self) -> usize {
        usize::from(self.0 >> 5) % 32
    }

    /// The square that the piece leaves, or none for a drop.
    #[inline(always)]
    pub(crate) fn origin(self) -> Bitboard {
        1 << self.source() & squares::ALL
    }

    #[inline(always)]
    pub(crate) fn is_drop(self) -> bool {
        self.source() >= HAND
    }

    #[inline(always)]
    pub(crate) fn is_promotion(self) -> bool {
        self.0 >> 10 != 0
    }
}
