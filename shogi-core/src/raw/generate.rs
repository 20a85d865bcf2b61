//! Legal moves, made directly from checks and pins.

use super::{
    Bitboard, Board, Face, MoveSet, PackedMove, PackedPiece, Square81, accelerated, attacks,
};
use crate::list::MOVE_CAPACITY;
use crate::{Color, List};

impl Board {
    /// Calls `visit` with the legal moves that end on `targets`, in one set for each piece or kind
    /// of drop.
    ///
    /// [`Bitboard::FULL`] gives every move, and the opponent's [side](Board::side) the captures.
    /// Mark `visit` with `#[inline(always)]` where speed matters.
    #[inline]
    pub fn generate(&self, targets: Bitboard, visit: impl FnMut(MoveSet)) {
        accelerated(
            #[inline(always)]
            || self.generate_inline(targets, visit),
        );
    }

    /// The moves that [`generate`](Board::generate) visits, as a list.
    #[inline]
    pub fn legal_moves(&self, targets: Bitboard) -> List<PackedMove, MOVE_CAPACITY> {
        let mut list = List::new();
        self.generate(
            targets,
            #[inline(always)]
            |moves| moves.for_each(|mv| list.push(mv)),
        );
        list
    }

    /// Whether the side to move has a legal move.
    pub fn has_moves(&self) -> bool {
        let mut count = 0;
        self.generate(
            Bitboard::FULL,
            #[inline(always)]
            |moves| count += moves.count(),
        );
        count > 0
    }

    /// `generate` without the run-time dispatch: it uses the instruction set of its caller.
    #[inline(always)]
    pub(super) fn generate_inline(&self, targets: Bitboard, mut visit: impl FnMut(MoveSet)) {
        // A copy for each colour turns every mask and shift that depends on it into a constant.
        match self.side_to_move() {
            Color::Black => self.generate_for(Color::Black, targets, &mut visit),
            Color::White => self.generate_for(Color::White, targets, &mut visit),
        }
    }

    #[inline(always)]
    fn generate_for(&self, us: Color, targets: Bitboard, visit: &mut impl FnMut(MoveSet)) {
        let mut targets = targets - self.side(us);
        let mut movers = self.side(us);
        if let Some(king) = self.king(us) {
            let steps = attacks::king(king) & targets;
            if !steps.is_empty() {
                let plain = self.safe_squares(king, !us, steps, self.occupied());
                visit(MoveSet::Piece {
                    like: Face::KING,
                    from: king,
                    plain,
                    promoting: Bitboard::EMPTY,
                });
            }
            let lines = self.slider_threats(king, !us);
            let checkers = lines.checkers | self.step_attackers(king, !us);
            let pinned = lines.blockers & movers;
            movers -= pinned;
            match checkers.first() {
                Some(_) if checkers.has_several() => return,
                Some(checker) => targets &= checkers | attacks::between(king, checker),
                // A pinned piece can never answer a check, so it moves only when there is none.
                None => self.pinned_moves(us, king, pinned, targets, visit),
            }
        }
        visit(pawn_moves(us, (self.like(Face::PAWN) & movers).forward(us) & targets));
        self.piece_moves(us, Face::LANCE, movers, targets, visit);
        self.piece_moves(us, Face::KNIGHT, movers, targets, visit);
        self.piece_moves(us, Face::SILVER, movers, targets, visit);
        self.piece_moves(us, Face::GOLD, movers, targets, visit);
        self.piece_moves(us, Face::BISHOP, movers, targets, visit);
        self.piece_moves(us, Face::ROOK, movers, targets, visit);
        self.piece_moves(us, Face::HORSE, movers, targets, visit);
        self.piece_moves(us, Face::DRAGON, movers, targets, visit);
        self.drops(us, targets - self.occupied(), visit);
    }

    #[inline(always)]
    fn piece_moves(
        &self,
        us: Color,
        face: Face,
        movers: Bitboard,
        targets: Bitboard,
        visit: &mut impl FnMut(MoveSet),
    ) {
        for from in self.like(face) & movers {
            let reach = attacks::of(PackedPiece::new(us, face), from, self.occupied());
            visit(moves_to(us, face, from, reach & targets));
        }
    }

    #[inline(always)]
    fn pinned_moves(
        &self,
        us: Color,
        king: Square81,
        pinned: Bitboard,
        targets: Bitboard,
        visit: &mut impl FnMut(MoveSet),
    ) {
        for from in pinned {
            let Some(piece) = self.piece_at(from) else { continue };
            let to = attacks::of(piece, from, self.occupied()) & attacks::ray(king, from) & targets;
            visit(match piece.face() {
                Face::PAWN => pawn_moves(us, to),
                face => moves_to(us, face, from, to),
            });
        }
    }

    #[inline(always)]
    fn drops(&self, us: Color, empty: Bitboard, visit: &mut impl FnMut(MoveSet)) {
        let hand = self.hand(us);
        if hand.is_empty() || empty.is_empty() {
            return;
        }
        if hand.count(Face::PAWN) > 0 {
            let taken_files = (self.like(Face::PAWN) & self.side(us)).files();
            let mut to = empty - Face::PAWN.dead_squares(us) - taken_files;
            let checking = to & (self.like(Face::KING) & self.side(!us)).forward(!us);
            if checking.first().is_some_and(|square| self.pawn_drop_mates(square)) {
                to -= checking;
            }
            visit(MoveSet::Drops { face: Face::PAWN, to });
        }
        for &face in &Face::IN_HAND[1..] {
            if hand.count(face) > 0 {
                visit(MoveSet::Drops { face, to: empty - face.dead_squares(us) });
            }
        }
    }
}

#[inline(always)]
fn pawn_moves(us: Color, to: Bitboard) -> MoveSet {
    let (plain, promoting) = (to - Face::PAWN.dead_squares(us), to & Bitboard::far_ranks(us, 3));
    MoveSet::Pawns { color: us, plain, promoting }
}

#[inline(always)]
fn moves_to(us: Color, like: Face, from: Square81, to: Bitboard) -> MoveSet {
    let zone = Bitboard::far_ranks(us, 3);
    let promoting = match like {
        // These only go forward, so they cannot leave the zone.
        Face::LANCE | Face::KNIGHT => to & zone,
        _ if !like.can_promote() => Bitboard::EMPTY,
        _ if zone.contains(from) => to,
        _ => to & zone,
    };
    MoveSet::Piece { like, from, plain: to - like.dead_squares(us), promoting }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::{Bitboard, Board};
    use crate::Position;

    fn compare(board: &Board, depth: u8) {
        let (mut portable, mut chosen) = (Vec::new(), Vec::new());
        board.generate_inline(Bitboard::FULL, |set| set.for_each(|mv| portable.push(mv)));
        board.generate(Bitboard::FULL, |set| set.for_each(|mv| chosen.push(mv)));
        assert_eq!(portable, chosen);
        for mv in portable.into_iter().filter(|_| depth > 0) {
            let mut next = *board;
            next.make(mv);
            compare(&next, depth - 1);
        }
    }

    #[test]
    fn the_portable_code_agrees_with_the_code_chosen_at_run_time() {
        let sfen = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";
        compare(sfen.parse::<Position>().unwrap().board(), 2);
    }
}
