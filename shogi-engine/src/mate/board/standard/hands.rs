//! Proof hands and disproof hands: the pieces in hand that a result depends on.
//!
//! A proof still holds if the attacker has more in hand, and a disproof if it has less. So a proof
//! is stored with the smallest hand that it needs, and a disproof with the largest that it allows.

use shogi_core::raw::{Bitboard, Board, Face, Hand, PackedMove, PackedPiece, Square81, attacks};

/// The smallest attacker's hand that gives the defender, who is to move, no new kind of piece to
/// interpose.
#[inline]
pub fn denying_new_drops(board: &Board) -> Hand {
    let defender = board.side_to_move();
    let gap = board.king(defender).map_or(Bitboard::EMPTY, |king| gap(king, board.checkers()));
    if gap.is_empty() {
        return Hand::EMPTY;
    }
    let is_new = |face| board.hand(defender).count(face) == 0 && can_drop(board, face, gap);
    let old = Face::IN_HAND.into_iter().filter(|&face| !is_new(face));
    old.fold(board.hand(!defender), without)
}

/// The largest hand that gives the attacker, who is to move, no new kind of piece to check with.
#[inline]
pub fn allowing_no_new_drops(board: &Board) -> Hand {
    let (hand, checks) = (board.hand(board.side_to_move()), board.check_squares());
    let is_new = |&face: &Face| {
        hand.count(face) == 0 && can_drop(board, face, checks.of(face) - board.occupied())
    };
    Face::IN_HAND.into_iter().filter(is_new).fold(board.both_hands(), without)
}

/// The largest hand for the attacker, who is to move, that leaves the defender one of each kind of
/// piece that it holds now.
#[inline]
pub fn leaving_old_drops(board: &Board) -> Hand {
    let hand = board.hand(!board.side_to_move());
    let held = Face::IN_HAND.into_iter().filter(|&face| hand.count(face) > 0);
    held.fold(board.both_hands(), Hand::minus)
}

/// The hand that the attacker needs before playing `mv` in order to hold `after` afterwards.
#[inline]
pub fn before_attack(after: Hand, mv: PackedMove, captured: Option<PackedPiece>) -> Hand {
    match (mv.dropped(), captured) {
        (Some(face), _) => after.plus(face),
        (None, Some(piece)) => after.minus(piece.face()),
        (None, None) => after,
    }
}

/// The squares on which a check can be blocked.
#[inline]
pub fn gap(king: Square81, checkers: Bitboard) -> Bitboard {
    let only = checkers.first().filter(|_| !checkers.has_several());
    only.map_or(Bitboard::EMPTY, |checker| attacks::between(king, checker))
}

#[inline]
fn without(hand: Hand, face: Face) -> Hand {
    hand.with(face, 0)
}

/// Whether the side to move might drop `face` on one of `squares`, if it had one.
#[inline]
fn can_drop(board: &Board, face: Face, squares: Bitboard) -> bool {
    let us = board.side_to_move();
    let mut squares = squares - face.dead_squares(us);
    if face == Face::PAWN {
        squares -= (board.like(Face::PAWN) & board.side(us)).files();
    }
    !squares.is_empty()
}
