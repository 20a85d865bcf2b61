//! The inputs for pieces that are attacked, or soon could be.

use shogi_core::Color;
use shogi_core::raw::{Bitboard, Face, PackedPiece, Square81, attacks};

use super::{Inputs, Side, count};
use crate::boards::standard::{Reach, beside, joined, majors, pawn_drops};
use crate::evaluation::network::inputs::squares::{face_at, movement_at};
use crate::evaluation::network::inputs::{
    FORK, LOOSE, MAJOR, PAWN_ATTACK, PAWN_ATTACK_AT, PINNED, THREATENED,
};

#[inline(always)]
fn knights_reach(knights: Bitboard, color: Color) -> Reach {
    let [left, right] = beside(knights.forward(color).forward(color));
    [left | right, left & right]
}

#[inline(always)]
fn silvers_reach(silvers: Bitboard, color: Color) -> Reach {
    let (ahead, behind) = (silvers.forward(color), silvers.forward(!color));
    let ([left, right], both) = (beside(ahead | behind), beside(ahead & behind));
    joined(joined([left, both[0] | both[1]], right), ahead)
}

impl Side<'_> {
    #[inline(always)]
    pub(super) fn tactics(&self, inputs: &mut impl Inputs) {
        self.targets(inputs);
        self.pawn_attacks(inputs);
        self.forks(inputs);
        self.majors(inputs, Face::BISHOP, attacks::bishop);
        self.majors(inputs, Face::ROOK, attacks::rook);
    }

    #[inline(always)]
    fn targets(&self, inputs: &mut impl Inputs) {
        let Side { board, view, turn, own, all_ours, .. } = *self;
        let us = self.view.us;
        let pieces = own - board.like(Face::KING);
        // A problem may lack a king, which then defends from its starting square but does not attack.
        let has_king = board.king(!us).is_some();
        let theirs = if has_king { self.all_theirs } else { self.theirs };
        for square in pieces & theirs.once {
            let [defenders, attackers] = self.contests.at(square, us);
            let (face, cheapest) = (face_at(board, square), 2 - attackers.cheapness);
            let several = theirs.twice.contains(square).into();
            inputs.push(THREATENED.within([turn, face, defenders.count, cheapest, several]));
        }
        for square in pieces - all_ours.once - board.like(Face::PAWN) - board.like(Face::LANCE) {
            let [file, rank] = view.see(square);
            inputs.push(LOOSE.within([movement_at(board, square) - 2, file, rank]));
        }
        for square in board.shields(us) & pieces {
            inputs.push(PINNED.within([turn, movement_at(board, square)]));
        }
    }

    #[inline(always)]
    fn pawn_attacks(&self, inputs: &mut impl Inputs) {
        let Side { board, view, turn, own, theirs, .. } = *self;
        let us = self.view.us;
        let squares = (pawn_drops(board, !us) | theirs.by_pawns) - board.side(!us);
        // The pieces come in the order of the squares in front of them.
        let heads = squares & own.forward(us);
        for (head, piece) in heads.into_iter().zip(heads.forward(!us)) {
            let ([ours, theirs], [file, rank]) = (self.contests.at(head, us), view.see(head));
            let (is_push, movement) = (theirs.cheapness / 2, movement_at(board, piece));
            inputs.push(PAWN_ATTACK.within([is_push, turn, movement, theirs.count, ours.count]));
            inputs.push(PAWN_ATTACK_AT.within([is_push, file, rank, theirs.count, ours.count]));
        }
    }

    /// A piece attacks a target from the squares that the same piece of ours would attack from it.
    #[inline(always)]
    fn forks(&self, inputs: &mut impl Inputs) {
        let Side { board, turn, own, all_ours: ours, all_theirs: theirs, .. } = *self;
        let us = self.view.us;
        let like = |face| board.like(face);
        let holds = |face| board.hand(!us).count(face) > 0;
        let loose = !ours.once - like(Face::PAWN);
        let for_silver = own & (like(Face::KING) | majors(board) | like(Face::GOLD) | loose);
        let for_knight = for_silver | own & like(Face::SILVER);

        let for_drops = !board.occupied() - ours.once;
        let for_moves =
            (!ours.once | (theirs.twice - ours.twice - ours.by_pawns)) - board.side(!us);
        let mut fork = |way: usize, is_possible: bool, landings: Bitboard, [once, twice]: Reach| {
            let place = FORK.within([turn, way, landings.meets(twice).into()]);
            inputs.push_if(is_possible & landings.meets(once), place);
        };
        let (knights, silvers) = (knights_reach(for_knight, us), silvers_reach(for_silver, us));
        fork(0, true, for_moves & knights_reach(like(Face::KNIGHT) - own, !us)[0], knights);
        fork(1, true, for_moves & silvers_reach(like(Face::SILVER) - own, !us)[0], silvers);
        fork(2, holds(Face::KNIGHT), for_drops, knights);
        fork(3, holds(Face::SILVER), for_drops, silvers);
    }

    /// The inputs of our bishops or our rooks, promoted or not.
    #[inline(always)]
    fn majors(
        &self,
        inputs: &mut impl Inputs,
        face: Face,
        slides: impl Fn(Square81, Bitboard) -> Bitboard,
    ) {
        let Side { board, their_king, turn, own, all_theirs, .. } = *self;
        let us = self.view.us;
        let (occupied, is_rook) = (board.occupied(), usize::from(face == Face::ROOK));
        let (safe, to_king) = (!own - all_theirs.once, slides(their_king, occupied));
        for from in (board.like(face) | board.like(face.promoted())) & own {
            let is_promoted = !board.like(face).contains(from);
            let piece = PackedPiece::new(us, if is_promoted { face.promoted() } else { face });
            let moves = (slides(from, occupied) | attacks::steps(piece, from)) & safe;
            let (enters, checks) = (moves.meets(Bitboard::far_ranks(us, 3)), moves.meets(to_king));
            let which = is_rook + 2 * usize::from(is_promoted);
            inputs.push(MAJOR.at([turn, which, enters.into(), checks.into(), count(moves)]));
        }
    }
}
