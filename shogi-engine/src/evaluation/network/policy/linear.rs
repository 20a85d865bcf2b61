//! The inputs of the policy's linear model.
//!
//! A move's `style` is the way that the piece moves before it (its `movement`), plus 10 for a promotion
//! or 20 for a drop. `danger` is 0 on a square that the opponent does not attack, and then 1 to 3 as
//! the cheapest attacker is a major piece or the king, a minor piece or a pawn.

use shogi_core::raw::{Bitboard, Board, Face, PackedMove, PackedPiece, Square81, attacks};

use super::geometry::{OFFSETS, Offsets};
use crate::boards::standard::{AttackMap, Attackers, Contests, majors};
use crate::evaluation::layout::tables;
use crate::evaluation::network::inputs::MOVEMENTS;
use crate::evaluation::network::inputs::pieces::Perspective;

tables! {
    /// By style, and the destination's file and rank.
    ARRIVAL [30, 9, 9];
    /// By style, and the destination's offset from the enemy king.
    ATTACK [30, OFFSETS];
    /// The same from the own king.
    DEFENCE [30, OFFSETS];
    /// By style, the destination's [safety](SAFETIES), and whether it checks.
    SAFETY [30, 24, 2];
    /// By style, whether the destination is attacked, and whether the piece then attacks a
    /// major piece, attacks a gold or silver, and guards a piece that hangs; and by the undefended
    /// pieces that it attacks.
    THREAT [30, 2, 2, 2, 2, 3];
    /// By movement, the origin's danger, whether it is defended, and whether the destination is attacked.
    ESCAPE [10, 4, 2, 2];
    /// By movement, and the origin's file and rank.
    DEPARTURE [10, 9, 9];
    /// By movement, and the origin's offset from the own king.
    DESERTION [10, OFFSETS];
    /// A drop, by face and by how many are held.
    SPENDING [7, 4];
    /// By style, and the movement of the captured piece. A file from before version 3 lacks this table.
    CAPTURE [20, 10];
}

/// A logit of 1.0, which makes a move e times as likely to be the best.
pub const ONE: i32 = 256;

/// For each packed contest: six times the danger, plus 3 for several attackers, plus the defenders.
static SAFETIES: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 256 {
        let [ours, theirs] = Attackers::unpack(byte as u8);
        table[byte] = (6 * danger(theirs) + 3 * (theirs.count / 2) + ours.count) as u8;
        byte += 1;
    }
    table
};

#[inline(always)]
const fn danger(theirs: Attackers) -> usize {
    (theirs.count > 0) as usize + theirs.cheapness
}

/// What the moves of one piece share, if they all promote or none does.
#[derive(Clone, Copy)]
pub(super) struct Mover {
    pub style: usize,
    pub movement: usize,
    pub from: Option<Square81>,
    pub arriving: PackedPiece,
    /// Its entry of [`ESCAPE`] or [`SPENDING`], by whether the destination is attacked.
    pub leaving: [usize; 2],
}

/// What is worked out once for all the moves of a position. In each pair, the mover's is first.
#[allow(missing_debug_implementations, reason = "it is public for the trainer alone")]
pub struct LinearInputs<'a> {
    pub(super) board: &'a Board,
    pub(super) view: Perspective,
    pub(super) kings: [Square81; 2],
    from_kings: [Offsets; 2],
    pub(super) without_kings: [AttackMap; 2],
    pub(super) with_kings: [AttackMap; 2],
    /// With the kings' attacks.
    pub(super) contests: Contests,
    their_king: Bitboard,
    their_majors: Bitboard,
    their_generals: Bitboard,
    their_loose: Bitboard,
    hanging: Bitboard,
}

impl<'a> LinearInputs<'a> {
    /// The inputs for the side to move on `board`.
    #[inline(always)]
    pub(crate) fn new(board: &'a Board, maps: &[AttackMap; 2]) -> LinearInputs<'a> {
        let us = board.side_to_move();
        let (view, their_king) = (Perspective::new(board, us), Perspective::new(board, !us).king);
        let ours = maps[us.index()].with_king(view.king);
        let theirs = maps[(!us).index()].with_king(their_king);
        let enemies = board.side(!us) - board.like(Face::KING);
        LinearInputs {
            board,
            view,
            kings: [view.king, their_king],
            from_kings: [Offsets::from(view.king, us), Offsets::from(their_king, us)],
            without_kings: [maps[us.index()], maps[(!us).index()]],
            with_kings: [ours, theirs],
            their_king: their_king.into(),
            contests: Contests::new([&ours, &theirs]),
            their_majors: enemies & majors(board),
            their_generals: enemies & (board.like(Face::GOLD) | board.like(Face::SILVER)),
            their_loose: enemies - theirs.once,
            hanging: (board.side(us) & theirs.once) - ours.once,
        }
    }

    /// Calls `note` with the index of each weight that applies for `mv`.
    #[cfg(any(test, feature = "tuning"))]
    #[inline(always)]
    pub fn visit(&self, mv: PackedMove, mut note: impl FnMut(usize)) {
        let mover = self.visit_mover(mv, &mut note);
        self.visit_arrival(&mover, mv.destination(), &mut note);
    }

    /// Calls `note` with the indexes for `mv` that do not depend on its destination.
    #[inline(always)]
    pub(super) fn visit_mover(&self, mv: PackedMove, note: &mut impl FnMut(usize)) -> Mover {
        let LinearInputs { board, view, .. } = *self;
        let Some((piece, from)) = mv.origin().and_then(|from| Some((board.piece_at(from)?, from)))
        else {
            let face = mv.dropped().unwrap_or(Face::PAWN);
            let (movement, arriving) = (MOVEMENTS[face.index()], PackedPiece::new(view.us, face));
            let leaving = [SPENDING.at([face.index(), board.hand(view.us).count(face).into()]); 2];
            return Mover { style: 20 + movement, movement, from: None, arriving, leaving };
        };
        let (face, promotes) = (piece.face(), mv.is_promotion());
        let (movement, [file, rank]) = (MOVEMENTS[face.index()], view.see(from));
        note(DEPARTURE.within([movement, file, rank]));
        note(DESERTION.within([movement, self.from_kings[0].of(from)]));
        let [ours, theirs] = Attackers::unpack(self.contests.packed(from));
        let escape = ESCAPE.within([movement, danger(theirs), ours.count.min(1), 0]);
        Mover {
            style: 10 * usize::from(promotes) + movement,
            movement,
            from: Some(from),
            arriving: PackedPiece::new(view.us, if promotes { face.promoted() } else { face }),
            leaving: [escape, escape + 1],
        }
    }

    /// The same for the other indexes. Returns the squares that the piece attacks from `to`.
    #[inline(always)]
    pub(super) fn visit_arrival(
        &self,
        mover: &Mover,
        to: Square81,
        note: &mut impl FnMut(usize),
    ) -> Bitboard {
        // The limit changes nothing, but lets the compiler drop the bounds checks.
        let (style, [file, rank]) = (mover.style.min(29), self.view.see(to));
        let contest = self.contests.packed(to);
        let in_danger = usize::from(contest >= 16);
        note(mover.leaving[in_danger]);
        note(ARRIVAL.within([style, file, rank]));
        note(DEFENCE.within([style, self.from_kings[0].of(to)]));
        note(ATTACK.within([style, self.from_kings[1].of(to)]));
        if let Some(victim) = self.board.piece_at(to) {
            note(CAPTURE.within([style, MOVEMENTS[victim.face().index()]]));
        }

        let reach = attacks::of(mover.arriving, to, self.board.occupied());
        let hits = |squares| usize::from(reach.meets(squares));
        note(SAFETY.within([style, SAFETIES[usize::from(contest)].into(), hits(self.their_king)]));
        let loose = (reach & self.their_loose).count().min(2) as usize;
        let (major, general) = (hits(self.their_majors), hits(self.their_generals));
        note(THREAT.within([style, in_danger, major, general, hits(self.hanging), loose]));
        reach
    }
}
