//! The moves of a position, in the order in which they are taken up.

use shogi_core::raw::{Bitboard, Board, Face, MoveSet, PackedMove, Square81};
use smallvec::SmallVec;

use super::finding::{Numbers, Role};

/// A move that is not settled yet.
#[derive(Clone, Copy)]
pub struct Child {
    pub mv: PackedMove,
    pub state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    /// It is much like the move before it, and is left alone until that one has failed.
    Waiting,
    /// It has yet to be looked at.
    Due,
    Open(Numbers),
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
                set.for_each(|mv| children.push(Child { mv, state: State::Due }))
            }
            MoveSet::Piece { like, plain, promoting, .. } => {
                board_moves(set, plain & promoting & needless_refusals(board, like), children);
            }
            MoveSet::Pawns { plain, promoting, .. } => {
                board_moves(set, plain & promoting, children)
            }
        }
    }
    if !gap.is_empty()
        && let Some(king) = board.king(board.side_to_move())
    {
        interpositions(king, gap, sets, children);
    }
}

/// Where `face` loses nothing by promoting. Declining there matters only to pawn-drop mate.
#[inline]
fn needless_refusals(board: &Board, face: Face) -> Bitboard {
    match face {
        Face::BISHOP | Face::ROOK => Bitboard::FULL,
        Face::LANCE => Bitboard::far_ranks(board.side_to_move(), 2),
        _ => Bitboard::EMPTY,
    }
}

/// On the squares of `paired`, declining to promote waits for promoting.
#[inline]
fn board_moves(set: MoveSet, paired: Bitboard, children: &mut Vec<Child>) {
    set.for_each(|mv| match mv.origin().filter(|_| paired.contains(mv.destination())) {
        None => children.push(Child { mv, state: State::Due }),
        Some(from) if mv.is_promotion() => {
            let plain = PackedMove::plain(from, mv.destination());
            children.push(Child { mv, state: State::Due });
            children.push(Child { mv: plain, state: State::Waiting });
        }
        Some(_) => {}
    });
}

/// Drops into the gap wait for one another, since the proof against one mostly serves for the next.
fn interpositions(king: Square81, gap: Bitboard, sets: &[MoveSet], children: &mut Vec<Child>) {
    let mut squares: SmallVec<[Square81; 8]> = gap.into_iter().collect();
    squares.sort_unstable_by_key(|square| square.index().abs_diff(king.index()));
    let mut state = State::Due;
    for square in squares {
        for &set in sets {
            if let MoveSet::Drops { face, to } = set
                && to.contains(square)
            {
                children.push(Child { mv: PackedMove::drop(face, square), state });
                state = State::Waiting;
            }
        }
    }
}
