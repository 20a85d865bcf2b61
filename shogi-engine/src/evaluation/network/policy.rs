//! The move policy, which orders quiet moves: a linear model, fitted to the moves that the engine
//! chose in its own games.
//!
//! A position has a hundred quiet moves, most of them drops that the histories have never seen.
//! `kind` is 0 for a plain move, 1 for a promotion and 2 for a drop, and `movement` is the way
//! that the piece moves before it. `danger` is 0 on a square that the opponent does not attack, and then
//! 1 to 3 as the cheapest attacker is a major piece or the king, a minor piece or a pawn.

use shogi_core::Color;
use shogi_core::raw::{Bitboard, Board, Face, PackedMove, PackedPiece, attacks};

use super::inputs::MOVEMENTS;
use super::inputs::pieces::Perspective;
use crate::boards::standard::{AttackMap, Attackers, Contests};
use crate::evaluation::layout::tables;

tables! {
    /// By kind, movement, and the destination's file and rank.
    ARRIVAL [3, 10, 9, 9];
    /// By kind, movement, and the destination's files from the enemy king, and ranks plus 8.
    ATTACK [3, 10, 9, 17];
    /// The same from the own king.
    DEFENCE [3, 10, 9, 17];
    /// By kind, movement, danger, whether there are several attackers, defenders, and whether it checks.
    SAFETY [3, 10, 4, 2, 3, 2];
    /// By kind, movement, whether the destination is attacked, and whether the piece then attacks a
    /// major piece, attacks a gold or silver, and guards a piece that hangs; and by the undefended
    /// pieces that it attacks.
    THREAT [3, 10, 2, 2, 2, 2, 3];
    /// By movement, the origin's danger, whether it is defended, and whether the destination is attacked.
    ESCAPE [10, 4, 2, 2];
    /// By movement, and the origin's file and rank.
    DEPARTURE [10, 9, 9];
    /// By movement, and the origin's files from the own king, and ranks plus 8.
    DESERTION [10, 9, 17];
    /// A drop, by face and by how many are held.
    SPENDING [7, 4];
}

/// A logit of 1.0, which makes a move e times as likely to be the best.
pub const ONE: i32 = 256;

/// What is worked out once for all the moves of a position.
#[allow(missing_debug_implementations, reason = "it is public for the trainer alone")]
pub struct PolicyInputs<'a> {
    board: &'a Board,
    view: Perspective,
    /// As the mover sees them, the own king and the enemy's.
    kings: [[usize; 2]; 2],
    their_king: Bitboard,
    /// With the kings' attacks.
    contests: Contests,
    their_majors: Bitboard,
    their_generals: Bitboard,
    their_loose: Bitboard,
    hanging: Bitboard,
}

impl<'a> PolicyInputs<'a> {
    /// The inputs for the side to move on `board`.
    #[inline(always)]
    pub(crate) fn new(board: &'a Board, maps: &[AttackMap; 2]) -> PolicyInputs<'a> {
        let us = board.side_to_move();
        let (view, their_king) = (Perspective::new(board, us), Perspective::new(board, !us).king);
        let ours = maps[us.index()].with_king(view.king);
        let theirs = maps[(!us).index()].with_king(their_king);
        let enemies = board.side(!us) - board.like(Face::KING);
        let diagonal = board.like(Face::BISHOP) | board.like(Face::HORSE);
        PolicyInputs {
            board,
            view,
            kings: [view.see(view.king), view.see(their_king)],
            their_king: their_king.into(),
            contests: Contests::new(match us {
                Color::Black => [&ours, &theirs],
                Color::White => [&theirs, &ours],
            }),
            their_majors: enemies & (diagonal | board.like(Face::ROOK) | board.like(Face::DRAGON)),
            their_generals: enemies & (board.like(Face::GOLD) | board.like(Face::SILVER)),
            their_loose: enemies - theirs.once,
            hanging: (board.side(us) & theirs.once) - ours.once,
        }
    }

    /// Calls `note` with the index of each weight that applies for `mv`.
    #[inline(always)]
    pub fn visit(&self, mv: PackedMove, mut note: impl FnMut(usize)) {
        let PolicyInputs { board, view, kings: [own_king, their_king], ref contests, .. } = *self;
        let danger_of = |theirs: Attackers| theirs.count.min(1) + theirs.cheapness;
        let to = mv.destination();
        let [ours, theirs] = contests.at(to, view.us);
        let (danger, defenders, several) = (danger_of(theirs), ours.count, theirs.count / 2);
        let in_danger = usize::from(danger > 0);

        let (face, kind) = match mv.origin().and_then(|from| Some((board.piece_at(from)?, from))) {
            Some((piece, from)) => {
                let (movement, [file, rank]) = (MOVEMENTS[piece.face().index()], view.see(from));
                let [ours, theirs] = contests.at(from, view.us);
                note(ESCAPE.within([movement, danger_of(theirs), ours.count.min(1), in_danger]));
                note(DEPARTURE.within([movement, file, rank]));
                note(DESERTION.within([
                    movement,
                    file.abs_diff(own_king[0]),
                    8 + rank - own_king[1],
                ]));
                (piece.face(), usize::from(mv.is_promotion()))
            }
            None => {
                let face = mv.dropped().unwrap_or(Face::PAWN);
                note(SPENDING.at([face.index(), board.hand(view.us).count(face).into()]));
                (face, 2)
            }
        };
        let (movement, [file, rank]) = (MOVEMENTS[face.index()], view.see(to));
        note(ARRIVAL.within([kind, movement, file, rank]));
        for (table, king) in [(ATTACK, their_king), (DEFENCE, own_king)] {
            note(table.within([kind, movement, file.abs_diff(king[0]), 8 + rank - king[1]]));
        }

        let arriving = PackedPiece::new(view.us, if kind == 1 { face.promoted() } else { face });
        let reach = attacks::of(arriving, to, board.occupied());
        let hits = |squares| usize::from(reach.meets(squares));
        let checks = hits(self.their_king);
        note(SAFETY.within([kind, movement, danger, several, defenders, checks]));
        let loose = hits(self.their_loose) + usize::from((reach & self.their_loose).has_several());
        let (major, general) = (hits(self.their_majors), hits(self.their_generals));
        note(THREAT.within([kind, movement, in_danger, major, general, hits(self.hanging), loose]));
    }
}
