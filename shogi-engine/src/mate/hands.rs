//! Which pieces in hand a result depends on.
//!
//! A mate holds with more in the attacker's hand and an escape with less, so each is stored with
//! the most general hand for which it is known to hold.

use shogi_core::raw::{Bitboard, Board, Face, PackedMove, PackedPiece, Square81, attacks};

use super::stock::Stock;

/// The least that the attacker must hold so that the defender, who is to move, gains no new kind
/// of piece to interpose.
#[inline]
pub fn denying_new_drops(board: &Board) -> Stock {
    let defender = board.side_to_move();
    let gap = board.king(defender).map_or(Bitboard::EMPTY, |king| gap(king, board.checkers()));
    if gap.is_empty() {
        return Stock::EMPTY;
    }
    let is_new = |face| board.hand(defender).count(face) == 0 && can_drop(board, face, gap);
    let old = Face::IN_HAND.into_iter().filter(|&face| !is_new(face));
    old.fold(board.hand(!defender).into(), Stock::without)
}

/// The most that the attacker, who is to move, can hold without a new kind of piece to check with.
#[inline]
pub fn allowing_no_new_drops(board: &Board) -> Stock {
    let (hand, checks) = (board.hand(board.side_to_move()), board.check_squares());
    let is_new = |&face: &Face| {
        hand.count(face) == 0 && can_drop(board, face, checks.of(face) - board.occupied())
    };
    Face::IN_HAND.into_iter().filter(is_new).fold(Stock::off_board(board), Stock::without)
}

/// The most that the attacker, who is to move, can hold while the defender keeps every kind of
/// piece to interpose.
#[inline]
pub fn leaving_old_drops(board: &Board) -> Stock {
    let hand = board.hand(!board.side_to_move());
    let held = Face::IN_HAND.into_iter().filter(|&face| hand.count(face) > 0);
    held.fold(Stock::off_board(board), Stock::minus)
}

/// What the attacker holds before playing `mv` to hold `after` then.
#[inline]
pub fn before_attack(after: Stock, mv: PackedMove, captured: Option<PackedPiece>) -> Stock {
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
