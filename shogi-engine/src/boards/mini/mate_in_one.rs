//! A quick look for a mate by a piece next to the king.

use super::attack_map::AttackMap;
use super::attacks;
use super::board::{HELD, MiniBoard};
use super::moves::MiniMove;
use super::squares::{self, Bitboard};

/// A move that mates at once. What it returns is always right, but it misses mates from afar and
/// those that rest on a pin. The side to move is not in check.
#[inline(always)]
pub fn find(board: &MiniBoard, map: &AttackMap) -> Option<MiniMove> {
    let (us, [ours, theirs]) = (board.turn(), &map.forces);
    let flights = theirs.ring & !board.side(!us) & !ours.with_king.once;
    let targets = theirs.ring & ours.with_king.once & !theirs.without_king.once & !board.side(us);
    if targets == 0 { None } else { try_targets(board, targets, flights) }
}

/// Tries each check on `targets` that takes all the king's `flights`.
#[inline(never)]
fn try_targets(board: &MiniBoard, targets: Bitboard, flights: Bitboard) -> Option<MiniMove> {
    let us = board.turn();
    let king = 1 << board.king(!us);
    let mates = |mv: MiniMove| {
        let reach = attacks::of(us, board.arriving(mv), mv.destination(), board.occupied() ^ king);
        (king | flights) & !reach == 0 && board.is_legal(mv) && !board.after(mv).has_moves()
    };
    for to in squares::each(targets) {
        for &face in &HELD[1..] {
            if board.hand(us).count(face) > 0 && mates(MiniMove::drop(face, to)) {
                return Some(MiniMove::drop(face, to));
            }
        }
        for from in squares::each(board.attackers(to, us, board.occupied())) {
            let choices = [true, false].map(|promotes| MiniMove::new(from, to, promotes));
            if let Some(mv) = choices.into_iter().find(|&mv| mates(mv)) {
                return Some(mv);
            }
        }
    }
    None
}
