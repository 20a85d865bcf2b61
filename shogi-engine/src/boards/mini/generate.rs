//! Legal moves.

use shogi_core::Color;
use shogi_core::raw::Face;

use super::attacks;
use super::board::{HELD, MiniBoard};
use super::moves::MiniMove;
use super::squares::{self, ALL, Bitboard, FILE, LAST_RANK};

impl MiniBoard {
    /// Calls `visit` with the legal moves to `targets`. A pawn, bishop or rook always promotes.
    #[inline(always)]
    pub(crate) fn visit_moves(&self, targets: Bitboard, mut visit: impl FnMut(MiniMove)) {
        let (us, occupied) = (self.turn(), self.occupied());
        let (king, targets) = (self.king(us), targets & ALL & !self.side(us));
        for to in squares::each(attacks::king(king) & targets) {
            if self.is_safe_for_king(to) {
                visit(MiniMove::new(king, to, false));
            }
        }
        let (targets, pinned) = (targets & self.parrying_squares(), self.blockers(us));
        for from in squares::each(self.side(us) ^ 1 << king) {
            let face = self.face(from);
            let line =
                if squares::has(pinned, from) == 0 { ALL } else { attacks::towards(king, from) };
            let reach = attacks::of(us, face, from, occupied) & targets & line;
            let promotions = reach & self.promotion_squares(us, from);
            for to in squares::each(if face == Face::SILVER { reach } else { reach ^ promotions }) {
                visit(MiniMove::new(from, to, false));
            }
            for to in squares::each(promotions) {
                visit(MiniMove::new(from, to, true));
            }
        }
        let empty = targets & !occupied;
        if empty == 0 {
            return;
        }
        for face in HELD {
            if self.hand(us).count(face) > 0 {
                let allowed = if face == Face::PAWN { self.pawn_drops(empty) } else { empty };
                for to in squares::each(allowed) {
                    visit(MiniMove::drop(face, to));
                }
            }
        }
    }

    /// Whether `mv`, which may be any eleven bits, is legal.
    #[inline]
    pub(super) fn is_legal(&self, mv: MiniMove) -> bool {
        let (us, from, face) = (self.turn(), mv.source(), self.face(mv.source()));
        let to = 1 << mv.destination() & ALL & !self.side(us);
        if mv.is_drop() {
            let empty = to & !self.occupied() & self.parrying_squares();
            return !mv.is_promotion()
                && self.hand(us).count(face) > 0
                && 0 != if face == Face::PAWN { self.pawn_drops(empty) } else { empty };
        }
        let allowed = match (mv.is_promotion(), face) {
            (true, _) => self.promotion_squares(us, from),
            (false, Face::PAWN) => !LAST_RANK[us.index()],
            (false, _) => ALL,
        };
        let reach = attacks::of(us, face, from, self.occupied());
        if mv.origin() & self.side(us) == 0 || to & allowed & reach == 0 {
            return false;
        }
        let king = if face == Face::KING { mv.destination() } else { self.king(us) };
        self.attackers(king, !us, self.occupied() ^ mv.origin() | to) & !to == 0
    }

    /// Whether the side to move has a legal move.
    #[inline(never)]
    pub(super) fn has_moves(&self) -> bool {
        let mut any = false;
        self.visit_moves(ALL, |_| any = true);
        any
    }

    #[inline(always)]
    fn is_safe_for_king(&self, square: usize) -> bool {
        let others = self.occupied() ^ 1 << self.king(self.turn());
        self.attackers(square, !self.turn(), others) == 0
    }

    /// Where a piece other than the king ends the check. Out of check, that is everywhere.
    #[inline(always)]
    fn parrying_squares(&self) -> Bitboard {
        match self.checkers() {
            0 => ALL,
            one if one & (one - 1) == 0 => {
                one | attacks::between(self.king(self.turn()), squares::first(one))
            }
            _ => 0,
        }
    }

    /// The destinations at which the piece of `color` on `from` may promote.
    #[inline(always)]
    pub(crate) fn promotion_squares(&self, color: Color, from: usize) -> Bitboard {
        let zone = LAST_RANK[color.index()];
        u32::from(self.face(from).can_promote()) * (zone | (ALL * squares::has(zone, from) as u32))
    }

    /// Those of the `empty` squares on which a pawn may be dropped.
    #[inline]
    fn pawn_drops(&self, empty: Bitboard) -> Bitboard {
        let us = self.turn();
        let pawns = squares::each(self.like(Face::PAWN) & self.side(us));
        let barred = pawns.fold(LAST_RANK[us.index()], |barred, pawn| barred | FILE << (pawn % 5));
        let allowed = empty & !barred;
        let check = allowed & attacks::steps(!us, Face::PAWN, self.king(!us));
        let mates = || !self.after(MiniMove::drop(Face::PAWN, squares::first(check))).has_moves();
        if check != 0 && mates() { allowed ^ check } else { allowed }
    }
}
