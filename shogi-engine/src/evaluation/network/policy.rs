//! How promising a quiet move looks before any search: a sum of weights, fitted to the moves that
//! the engine chose in its own games.
//!
//! A position has a hundred quiet moves, most of them drops that the histories have never seen.
//! `manner` is 0 for a plain move, 1 for a promotion and 2 for a drop, and `gait` is the way that
//! the piece moves before it. `peril` is 0 on a square that the opponent does not attack, and then
//! 1 to 3 as the cheapest attacker is a major piece or the king, a minor piece or a pawn.

use shogi_core::raw::{Bitboard, Board, Face, PackedMove, PackedPiece, Square81, attacks};

use super::inputs::GAITS;
use super::inputs::pieces::View;
use crate::boards::standard::Coverage;
use crate::evaluation::layout::tables;

tables! {
    /// By manner, gait, and the destination's file and rank.
    ARRIVAL [3, 10, 9, 9];
    /// By manner, gait, and the destination's files from the enemy king, and ranks plus 8.
    ATTACK [3, 10, 9, 17];
    /// The same from the own king.
    DEFENCE [3, 10, 9, 17];
    /// By manner, gait, peril, whether there are several attackers, defenders, and whether it checks.
    SAFETY [3, 10, 4, 2, 3, 2];
    /// By manner, gait, whether the destination is in peril, and whether the piece then attacks a
    /// major piece, attacks a gold or silver, and guards a piece that hangs; and by the undefended
    /// pieces that it attacks.
    THREAT [3, 10, 2, 2, 2, 2, 3];
    /// By gait, the origin's peril, whether it is defended, and whether the destination is in peril.
    ESCAPE [10, 4, 2, 2];
    /// By gait, and the origin's file and rank.
    DEPARTURE [10, 9, 9];
    /// By gait, and the origin's files from the own king, and ranks plus 8.
    DESERTION [10, 9, 17];
    /// A drop, by face and by how many are held.
    SPENDING [7, 4];
}

/// The weights that multiply a move's odds of being the best by e.
pub const ONE: i32 = 256;

/// What is worked out once for all the moves of a position.
#[allow(missing_debug_implementations, reason = "it is public for the trainer alone")]
pub struct Outlook<'a> {
    board: &'a Board,
    view: View,
    /// As the mover sees them, the own king and the enemy's.
    kings: [[usize; 2]; 2],
    their_king: Bitboard,
    /// With the kings' attacks.
    ours: Coverage,
    theirs: Coverage,
    their_majors: Bitboard,
    their_generals: Bitboard,
    their_loose: Bitboard,
    hanging: Bitboard,
}

impl<'a> Outlook<'a> {
    /// What the side to move sees on `board`.
    #[inline(always)]
    pub fn new(board: &'a Board) -> Outlook<'a> {
        let us = board.side_to_move();
        let (view, their_king) = (View::new(board, us), View::new(board, !us).king);
        let ours = Coverage::of(board, us).with_king(view.king);
        let theirs = Coverage::of(board, !us).with_king(their_king);
        let enemies = board.side(!us) - board.like(Face::KING);
        let diagonal = board.like(Face::BISHOP) | board.like(Face::HORSE);
        Outlook {
            board,
            view,
            kings: [view.see(view.king), view.see(their_king)],
            their_king: their_king.into(),
            ours,
            theirs,
            their_majors: enemies & (diagonal | board.like(Face::ROOK) | board.like(Face::DRAGON)),
            their_generals: enemies & (board.like(Face::GOLD) | board.like(Face::SILVER)),
            their_loose: enemies - theirs.once,
            hanging: (board.side(us) & theirs.once) - ours.once,
        }
    }

    /// Calls `note` with the place of each weight that counts for `mv`.
    #[inline(always)]
    pub fn visit(&self, mv: PackedMove, mut note: impl FnMut(usize)) {
        let Outlook { board, view, kings: [own_king, their_king], ref ours, ref theirs, .. } =
            *self;
        let has = |squares: Bitboard, square| usize::from(squares.contains(square));
        let peril = |square: Square81| {
            has(theirs.once, square) + has(theirs.by_minors, square) + has(theirs.by_pawns, square)
        };
        let to = mv.destination();
        let (danger, defenders) = (peril(to), has(ours.once, to) + has(ours.twice, to));
        let in_peril = usize::from(danger > 0);

        let (face, manner) = match mv.origin().and_then(|from| Some((board.piece_at(from)?, from)))
        {
            Some((piece, from)) => {
                let (gait, [file, rank]) = (GAITS[piece.face().index()], view.see(from));
                note(ESCAPE.within([gait, peril(from), has(ours.once, from), in_peril]));
                note(DEPARTURE.within([gait, file, rank]));
                note(DESERTION.within([gait, file.abs_diff(own_king[0]), 8 + rank - own_king[1]]));
                (piece.face(), usize::from(mv.is_promotion()))
            }
            None => {
                let face = mv.dropped().unwrap_or(Face::PAWN);
                note(SPENDING.at([face.index(), board.hand(view.us).count(face).into()]));
                (face, 2)
            }
        };
        let (gait, [file, rank]) = (GAITS[face.index()], view.see(to));
        note(ARRIVAL.within([manner, gait, file, rank]));
        for (table, king) in [(ATTACK, their_king), (DEFENCE, own_king)] {
            note(table.within([manner, gait, file.abs_diff(king[0]), 8 + rank - king[1]]));
        }

        let arriving = PackedPiece::new(view.us, if manner == 1 { face.promoted() } else { face });
        let reach = attacks::of(arriving, to, board.occupied());
        let hits = |squares| usize::from(reach.meets(squares));
        let (several, checks) = (has(theirs.twice, to), hits(self.their_king));
        note(SAFETY.within([manner, gait, danger, several, defenders, checks]));
        let loose = hits(self.their_loose) + usize::from((reach & self.their_loose).has_several());
        let (major, general) = (hits(self.their_majors), hits(self.their_generals));
        note(THREAT.within([manner, gait, in_peril, major, general, hits(self.hanging), loose]));
    }
}
