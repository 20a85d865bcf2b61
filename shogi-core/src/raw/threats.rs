//! Who attacks a square: attackers, checks and pins.

use super::{Bitboard, Board, Face, PackedPiece, Square81, attacks};
use crate::Color;

/// The checks and pins of one side's sliders against a king.
pub(super) struct SliderThreats {
    /// The sliders that attack it.
    pub checkers: Bitboard,
    /// The pieces of either side that alone stand between a slider and it.
    pub blockers: Bitboard,
}

impl Board {
    /// The pieces of `by` that attack `square` when only the squares of `occupied` block a slide.
    #[inline]
    pub fn attackers(&self, square: Square81, by: Color, occupied: Bitboard) -> Bitboard {
        self.step_attackers(square, by) | self.slide_attackers(square, by, occupied)
    }

    /// The pieces that give check to the side to move.
    #[inline]
    pub fn checkers(&self) -> Bitboard {
        let us = self.side_to_move();
        self.king(us).map_or(Bitboard::EMPTY, |king| self.attackers(king, !us, self.occupied()))
    }

    /// The pieces of either side that alone stand between `color`'s king and an enemy slider.
    /// Those of `color` are pinned; the others can give a discovered check.
    #[inline]
    pub fn shields(&self, color: Color) -> Bitboard {
        self.king(color).map_or(Bitboard::EMPTY, |king| self.slider_threats(king, !color).blockers)
    }

    #[inline(always)]
    pub(super) fn diagonal_sliders(&self) -> Bitboard {
        self.like(Face::BISHOP) | self.like(Face::HORSE)
    }

    #[inline(always)]
    pub(super) fn orthogonal_sliders(&self) -> Bitboard {
        self.like(Face::ROOK) | self.like(Face::DRAGON)
    }

    #[inline(always)]
    pub(super) fn step_attackers(&self, square: Square81, by: Color) -> Bitboard {
        // Attacks are symmetric: the attackers stand on the squares that the same piece of the
        // other colour would attack from `square`.
        let sources = |face| attacks::steps(PackedPiece::new(!by, face), square) & self.like(face);
        let all_round = self.like(Face::KING) | self.like(Face::HORSE) | self.like(Face::DRAGON);
        let forward = sources(Face::PAWN) | sources(Face::KNIGHT);
        let generals = sources(Face::SILVER) | sources(Face::GOLD);
        (forward | generals | (attacks::king(square) & all_round)) & self.side(by)
    }

    #[inline(always)]
    pub(super) fn slide_attackers(
        &self,
        square: Square81,
        by: Color,
        occupied: Bitboard,
    ) -> Bitboard {
        let lances = self.like(Face::LANCE) & attacks::ahead(!by, square);
        let straight = attacks::rook(square, occupied) & (self.orthogonal_sliders() | lances);
        let diagonal = attacks::bishop(square, occupied) & self.diagonal_sliders();
        (straight | diagonal) & self.side(by)
    }

    #[inline(always)]
    pub(super) fn slider_threats(&self, king: Square81, by: Color) -> SliderThreats {
        let in_line = (self.orthogonal_sliders() & attacks::orthogonals(king))
            | (self.diagonal_sliders() & attacks::diagonals(king))
            | (self.like(Face::LANCE) & attacks::ahead(!by, king));
        let mut lines = SliderThreats { checkers: Bitboard::EMPTY, blockers: Bitboard::EMPTY };
        for slider in in_line & self.side(by) {
            let blockers = attacks::between(king, slider) & self.occupied();
            if blockers.is_empty() {
                lines.checkers |= slider.into();
            } else if !blockers.has_several() {
                lines.blockers |= blockers;
            }
        }
        lines
    }

    /// The squares of `wanted` that `by` does not attack once the king has left its square. They
    /// must all be next to `king`.
    #[inline(always)]
    pub(super) fn safe_squares(
        &self,
        king: Square81,
        by: Color,
        wanted: Bitboard,
        occupied: Bitboard,
    ) -> Bitboard {
        let (enemies, occupied) = (self.side(by), occupied - king.into());
        let pawns = self.like(Face::PAWN) & enemies;
        let mut safe = wanted - pawns.forward(by);
        for from in (attacks::surroundings(king) & enemies) - pawns {
            if let Some(piece) = self.piece_at(from) {
                safe -= attacks::steps(piece, from);
            }
        }
        for from in self.like(Face::LANCE) & enemies & safe.files() {
            safe -= attacks::lance(by, from, occupied);
        }
        for from in self.diagonal_sliders() & enemies {
            safe -= attacks::bishop(from, occupied);
        }
        for from in self.orthogonal_sliders() & enemies {
            safe -= attacks::rook(from, occupied);
        }
        safe
    }
}
