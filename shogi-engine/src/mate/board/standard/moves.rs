//! Move generation and ordering for the mate search.

use shogi_core::raw::{Bitboard, Board, MoveSet, PackedMove, Square81};
use smallvec::SmallVec;

use crate::mate::board::Order;
use crate::mate::status::Role;

/// Fills `sets` with the checks of the attacker or the replies of the defender.
#[inline(always)]
pub fn move_sets(board: &Board, role: Role, sets: &mut Vec<MoveSet>) {
    sets.clear();
    match role {
        Role::Attacker => board.generate_checks(
            #[inline(always)]
            |set| sets.extend((set.count() > 0).then_some(set)),
        ),
        Role::Defender => board.generate(
            Bitboard::FULL,
            #[inline(always)]
            |set| sets.extend((set.count() > 0).then_some(set)),
        ),
    }
}

/// Calls `visit` with the moves of the side to move. `sets` is scratch space.
#[inline(always)]
pub fn visit_in_order(
    board: &Board,
    role: Role,
    sets: &mut Vec<MoveSet>,
    mut visit: impl FnMut(PackedMove, Order),
) {
    move_sets(board, role, sets);
    let mut gap = Bitboard::EMPTY;
    for &set in sets.iter() {
        match set {
            MoveSet::Drops { to, .. } if role == Role::Defender => gap |= to,
            MoveSet::Drops { .. } => set.for_each(|mv| visit(mv, Order::Now)),
            _ => board_moves(set, set.needless_non_promotions(board.side_to_move()), &mut visit),
        }
    }
    if !gap.is_empty()
        && let Some(king) = board.king(board.side_to_move())
    {
        interpositions(king, gap, sets, visit);
    }
}

/// On the squares of `paired`, the non-promotion is deferred until the promotion has failed. It
/// only matters for pawn-drop mate.
#[inline]
fn board_moves(set: MoveSet, paired: Bitboard, mut visit: impl FnMut(PackedMove, Order)) {
    set.for_each(|mv| match mv.origin().filter(|_| paired.contains(mv.destination())) {
        None => visit(mv, Order::Now),
        Some(from) if mv.is_promotion() => {
            visit(mv, Order::Now);
            visit(PackedMove::plain(from, mv.destination()), Order::Deferred);
        }
        Some(_) => {}
    });
}

/// Each interposing drop is deferred until the one before has failed, since the proof against one
/// mostly serves for the next.
fn interpositions(
    king: Square81,
    gap: Bitboard,
    sets: &[MoveSet],
    mut visit: impl FnMut(PackedMove, Order),
) {
    let mut order = Order::Now;
    for square in nearest_first(king, gap) {
        for &set in sets {
            if let MoveSet::Drops { face, to } = set
                && to.contains(square)
            {
                visit(PackedMove::drop(face, square), order);
                order = Order::Deferred;
            }
        }
    }
}

/// The squares of `gap`, which lie on one line from `king`, by their distance from it.
#[inline]
pub fn nearest_first(king: Square81, gap: Bitboard) -> SmallVec<[Square81; 8]> {
    let mut squares: SmallVec<[Square81; 8]> = gap.into_iter().collect();
    squares.sort_unstable_by_key(|square| square.index().abs_diff(king.index()));
    squares
}
