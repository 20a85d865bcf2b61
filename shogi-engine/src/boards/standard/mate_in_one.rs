//! A quick look for a mate by a piece next to the king, or by a knight.

use shogi_core::raw::{Bitboard, Board, Face, PackedMove, PackedPiece, Square81, attacks};

use super::AttackMap;

/// A move that mates at once. What it returns is always right, but it misses mates from afar and
/// those that rest on a pin. The side to move is not in check.
#[inline(always)]
pub fn find(board: &Board, attack_maps: &[AttackMap; 2]) -> Option<PackedMove> {
    let us = board.side_to_move();
    let king = board.king(!us)?;
    let (ours, theirs) = (&attack_maps[us.index()], &attack_maps[(!us).index()]);
    let flights = attacks::king(king) - board.side(!us) - ours.once;
    let mut targets = attacks::king(king) & ours.once;
    if flights.is_empty() {
        targets |= attacks::steps(PackedPiece::new(!us, Face::KNIGHT), king);
    }
    let targets = targets - theirs.once - board.side(us);
    if targets.is_empty() { None } else { try_targets(board, king, targets, flights) }
}

/// Tries each check on `targets` that takes all the king's `flights`.
#[inline(never)]
fn try_targets(
    board: &Board,
    king: Square81,
    targets: Bitboard,
    flights: Bitboard,
) -> Option<PackedMove> {
    let us = board.side_to_move();
    let occupied = board.occupied() - king.into();
    let mates = |face: Face, mv: PackedMove| {
        let reach = attacks::of(PackedPiece::new(us, face), mv.destination(), occupied);
        reach.contains(king) && (flights - reach).is_empty() && board.is_legal(mv) && {
            let mut after = *board;
            after.make(mv);
            !after.has_moves()
        }
    };
    for to in targets {
        for &face in &Face::IN_HAND[1..] {
            if board.hand(us).count(face) > 0 && mates(face, PackedMove::drop(face, to)) {
                return Some(PackedMove::drop(face, to));
            }
        }
        for from in board.attackers(to, us, board.occupied()) {
            let face = board.piece_at(from)?.face();
            let choices = [
                (face.promoted(), PackedMove::promoting(from, to)),
                (face, PackedMove::plain(from, to)),
            ];
            if let Some(&(_, mv)) = choices.iter().find(|&&(face, mv)| mates(face, mv)) {
                return Some(mv);
            }
        }
    }
    None
}
