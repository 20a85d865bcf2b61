//! Mini's move policy: a network like the standard policy's reranker, which scores every move.
//!
//! `style` is the face of a piece that moves, 10 more for a drop, and 15 more for a promotion.
//! `side` is 0 for the mover and 1 for the opponent. A destination's `risk` is 0 if it is not
//! attacked, 1 if only the king attacks it and it is defended, 2 if it is otherwise defended, and
//! 3 if it is not.

use shogi_core::raw::Face;

use super::view::{View, face_index};
use crate::boards::SearchBoard;
use crate::boards::mini::squares::{self, Bitboard, has};
use crate::boards::mini::{AttackMap, Checks, HELD, MiniBoard, MiniMove, attacks};
use crate::evaluation::layout::tables;
use crate::evaluation::network::policy::reranker::RerankerInputs;

/// The hidden units.
pub const UNITS: usize = 16;

tables! {
    /// By colour, and whether the mover is in check.
    TURN [2, 2];
    /// By side, face, and the pieces in hand.
    HAND [2, 5, 3];
    /// By side, and its king's place.
    KING [2, 25];
    /// By side, the attacked squares next to its king, and those that only the king defends.
    KING_DANGER [2, 5, 3];
    /// An attacked piece: by side, face, and whether it is defended.
    THREATENED [2, 10, 2];

    /// By style and destination.
    PLACE [20, 25];
    /// By side, style, and the destination's offset from that side's king.
    OFFSET [2, 20, 81];
    /// By style, and the destination's defenders, its attackers, and whether a pawn or only the
    /// king is among those.
    CONTEST [20, 3, 3, 3];
    /// By style, whether it checks, the flights that it leaves the enemy king, and the risk.
    CHECK [20, 2, 3, 4];
    /// By style, the squares next to the enemy king that the piece attacks, and those of them that
    /// only the king defends and that were not attacked, and were.
    SIEGE [20, 4, 3, 2];
    /// By style, the attacked squares next to the own king that the piece guards, the unguarded
    /// ones that it guards, and whether it blocks a slider.
    SHELTER [20, 3, 3, 2];
    /// A piece that it attacks or guards: by style, side, face, and whether that is attacked and defended.
    CONTACT [20, 2, 10, 2, 2];
    /// A way out of check: by style, the risk, and whether it lands next to the king.
    EVASION [20, 4, 2];
    /// A capture: by the mover's face, the victim's, and whether the destination is defended.
    SACRIFICE [10, 10, 2];

    /// A move on the board, by face and origin.
    ORIGIN [10, 25];
    /// By face, and the origin's attackers, its defenders, and whether a pawn attacks it.
    ORIGIN_CONTEST [10, 3, 3, 2];
    /// By face, the attacked pieces and the squares next to the king that lose their one guard, and
    /// whether it uncovers a slider of its own side.
    NEGLECT [10, 2, 3, 2];
    /// By face, and the squares that it attacks before and after, in twos.
    MOBILITY [10, 5, 5];
}

/// What is worked out once for all the moves of a position.
#[allow(missing_debug_implementations, reason = "it is public for the trainer alone")]
pub struct PolicyInputs<'a> {
    board: &'a MiniBoard,
    map: AttackMap,
    checks: Checks,
    view: View,
    /// By side, the squares that its sliders attack.
    lines: [Bitboard; 2],
}

impl<'a> PolicyInputs<'a> {
    /// The inputs for the side to move on `board`.
    #[inline(always)]
    pub fn new(board: &'a MiniBoard) -> PolicyInputs<'a> {
        let (map, us) = (AttackMap::new(board), board.turn());
        let mut lines = [0; 2];
        for from in squares::each(board.bishops() | board.rooks()) {
            lines[has(board.side(!us), from)] |= map.reach[from];
        }
        let view = View::new(us, map.forces[0].king);
        PolicyInputs { board, checks: board.checks(), view, lines, map }
    }
}

impl RerankerInputs for PolicyInputs<'_> {
    type Move = MiniMove;

    #[inline(always)]
    fn visit_position(&self, mut visit: impl FnMut(usize)) {
        let (board, us) = (self.board, self.board.turn());
        visit(TURN.within([us.index(), board.in_check().into()]));
        for (side, color) in [us, !us].into_iter().enumerate() {
            let (ours, attacked) =
                (&self.map.forces[side], self.map.forces[1 - side].with_king.once);
            for (index, face) in HELD.into_iter().enumerate() {
                visit(HAND.at([side, index, board.hand(color).count(face).into()]));
            }
            visit(KING.within([side, self.view.place(ours.king)]));
            let danger = ours.ring & attacked;
            visit(KING_DANGER.at([side, count(danger), count(danger & !ours.without_king.once)]));
            for square in squares::each(board.side(color) & attacked) {
                let face = face_index(board.face(square));
                visit(THREATENED.within([side, face, has(ours.with_king.once, square)]));
            }
        }
    }

    #[inline(always)]
    fn visit(&self, mv: MiniMove, mut visit: impl FnMut(usize)) {
        let PolicyInputs { board, view, map: AttackMap { forces: [ours, theirs], .. }, .. } = self;
        let (us, to, face) = (board.turn(), mv.destination(), face_index(board.face(mv.source())));
        let style = face + 10 * usize::from(mv.is_drop()) + 15 * usize::from(mv.is_promotion());
        let occupied = board.occupied() ^ mv.origin() ^ 1 << theirs.king;
        let reach = attacks::of(us, board.arriving(mv), to, occupied);

        let attackers = theirs.with_king.count(to);
        let defenders = ours.with_king.count(to) - usize::from(!mv.is_drop());
        let weak = theirs.ring & !theirs.without_king.once;
        let by_king_alone = has(weak, to);
        let risk = attackers.min(1) * if defenders == 0 { 3 } else { 2 - by_king_alone };
        visit(PLACE.within([style, view.place(to)]));
        visit(OFFSET.within([0, style, view.offset(ours.king, to)]));
        visit(OFFSET.within([1, style, view.offset(theirs.king, to)]));
        let cheapest = has(theirs.by_pawns, to) + 2 * by_king_alone;
        visit(CONTEST.within([style, defenders, attackers, cheapest]));

        let flights = theirs.ring & !board.side(!us) & !ours.with_king.once & !reach;
        visit(CHECK.at([style, board.is_forcing(&self.checks, mv).into(), count(flights), risk]));
        let before = if mv.is_drop() { 0 } else { self.map.reach[mv.source()] };
        let gained = reach & !before;
        let (new, more) =
            (gained & weak & !ours.with_king.once, gained & weak & ours.with_king.once);
        visit(SIEGE.at([style, count(reach & theirs.ring), count(new), count(more)]));
        let guarded = gained & ours.ring;
        let (attacked, bare) = (guarded & theirs.with_king.once, guarded & !ours.without_king.once);
        visit(SHELTER.at([style, count(attacked), count(bare), has(self.lines[1], to)]));
        for square in squares::each(gained & occupied & !board.like(Face::KING)) {
            let (side, face) = (has(board.side(!us), square), face_index(board.face(square)));
            let [by_us, by_them] = [ours, theirs].map(|it| has(it.with_king.once, square));
            visit(CONTACT.within([style, side, face, by_us, by_them]));
        }
        if board.in_check() {
            visit(EVASION.within([style, risk, has(ours.ring, to)]));
        }
        if mv.is_drop() {
            return;
        }

        let from = mv.source();
        if let Some(victim) = board.victim(mv) {
            visit(SACRIFICE.at([face, face_index(victim), defenders]));
        }
        visit(ORIGIN.within([face, view.place(from)]));
        let [attackers, defenders] = [theirs, ours].map(|it| it.with_king.count(from));
        visit(ORIGIN_CONTEST.within([face, attackers, defenders, has(theirs.by_pawns, from)]));
        let left = before & !reach;
        let pieces = left & board.side(us) & theirs.with_king.once & !ours.with_king.twice;
        let ring = left & ours.ring & !ours.without_king.twice;
        visit(NEGLECT.at([face, count(pieces), count(ring), has(self.lines[0], from)]));
        visit(MOBILITY.at([face, count(before) / 2, count(reach) / 2]));
    }
}

#[inline(always)]
fn count(squares: Bitboard) -> usize {
    squares.count_ones() as usize
}
