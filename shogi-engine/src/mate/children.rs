//! Move generation and ordering for the mate search.

use shogi_core::raw::{Bitboard, Board, MoveSet, PackedMove, Square81};
use smallvec::SmallVec;

use super::status::{ProofNumbers, Role};

/// A move that is neither proven nor disproven yet.
#[derive(Clone, Copy)]
pub struct Child {
    pub mv: PackedMove,
    pub state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    /// The move is much like the one before it, and is not evaluated until that one has failed.
    Deferred,
    /// The move is to be evaluated next.
    Pending,
    Open(ProofNumbers),
}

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

/// Appends the moves of the side to move. `sets` is scratch space.
#[inline(always)]
pub fn generate(board: &Board, role: Role, sets: &mut Vec<MoveSet>, children: &mut Vec<Child>) {
    move_sets(board, role, sets);
    let mut gap = Bitboard::EMPTY;
    for &set in sets.iter() {
        match set {
            MoveSet::Drops { to, .. } if role == Role::Defender => gap |= to,
            MoveSet::Drops { .. } => {
                set.for_each(|mv| children.push(Child { mv, state: State::Pending }))
            }
            _ => board_moves(set, set.needless_non_promotions(board.side_to_move()), children),
        }
    }
    if !gap.is_empty()
        && let Some(king) = board.king(board.side_to_move())
    {
        interpositions(king, gap, sets, children);
    }
}

/// On the squares of `paired`, the non-promotion is deferred until the promotion has failed. It
/// only matters for pawn-drop mate.
#[inline]
fn board_moves(set: MoveSet, paired: Bitboard, children: &mut Vec<Child>) {
    set.for_each(|mv| match mv.origin().filter(|_| paired.contains(mv.destination())) {
        None => children.push(Child { mv, state: State::Pending }),
        Some(from) if mv.is_promotion() => {
            let plain = PackedMove::plain(from, mv.destination());
            children.push(Child { mv, state: State::Pending });
            children.push(Child { mv: plain, state: State::Deferred });
        }
        Some(_) => {}
    });
}

/// Each interposing drop is deferred until the one before has failed, since the proof against one
/// mostly serves for the next.
fn interpositions(king: Square81, gap: Bitboard, sets: &[MoveSet], children: &mut Vec<Child>) {
    let mut squares: SmallVec<[Square81; 8]> = gap.into_iter().collect();
    squares.sort_unstable_by_key(|square| square.index().abs_diff(king.index()));
    let mut state = State::Pending;
    for square in squares {
        for &set in sets {
            if let MoveSet::Drops { face, to } = set
                && to.contains(square)
            {
                children.push(Child { mv: PackedMove::drop(face, square), state });
                state = State::Deferred;
            }
        }
    }
}
