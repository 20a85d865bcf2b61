//! Evaluation of a leaf: mate in one, no check, or else initial proof numbers.

use shogi_core::raw::{Bitboard, Board, PackedMove};

use super::estimate::{self, Weights};
use super::net::MatingNet;
use super::{Scratch, hands, moves};
use crate::mate::board::HORIZON;
use crate::mate::status::{ANY_LENGTH, Counting, Proof, Role, Status};

/// Evaluates a position with the attacker to move. It finds every mate in one that leaves the
/// defender no move.
#[inline(always)]
pub fn attack(
    board: &mut Board,
    remaining: u16,
    counting: Counting,
    Scratch { sets, weights }: &mut Scratch,
) -> Status {
    let net = match MatingNet::new(board, board.side_to_move()) {
        None => return Status::disproven(ANY_LENGTH, board.both_hands()),
        Some(_) if remaining == 0 => return Status::disproven(0, board.both_hands()),
        Some(net) => net,
    };
    moves::move_sets(board, Role::Attacker, sets);
    let (mut checks, mut captures, mut mate) = (0, 0, None);
    let mut needs_search = remaining >= HORIZON;
    for set in sets.iter() {
        set.for_each(
            #[inline(always)]
            |mv| {
                checks += 1;
                captures += u32::from(board.piece_at(mv.destination()).is_some());
                if mate.is_none() && net.may_mate(board, mv) {
                    mate = mate_by(board, mv, counting, &mut needs_search);
                }
            },
        );
    }
    match mate {
        Some(mate) => Status::Proven(mate),
        None if checks == 0 => Status::disproven(ANY_LENGTH, hands::allowing_no_new_drops(board)),
        None if needs_search => {
            Status::Unknown(estimate::attack(weights, board, &net, checks, captures))
        }
        None => {
            let hand = hands::allowing_no_new_drops(board);
            Status::disproven(HORIZON - 1, hand.intersection(hands::leaving_old_drops(board)))
        }
    }
}

#[inline(always)]
pub fn defence(board: &Board, remaining: u16, counting: Counting, weights: &Weights) -> Status {
    let attacker = !board.side_to_move();
    let Some(net) = MatingNet::new(board, attacker) else {
        return Status::disproven(ANY_LENGTH, board.both_hands());
    };
    if net.flights.is_empty() && !board.has_moves() {
        return Status::Proven(Proof::strict(0, hands::denying_new_drops(board)));
    }
    if remaining < 2 && !may_be_mated(board, counting) {
        return Status::disproven(1, board.hand(attacker));
    }
    Status::Unknown(estimate::defence(weights, board, &net))
}

/// The proof that `mv` leaves no reply. If it leaves only replies that may be futile, this sets
/// `needs_search`.
#[inline]
fn mate_by(
    board: &mut Board,
    mv: PackedMove,
    counting: Counting,
    needs_search: &mut bool,
) -> Option<Proof> {
    let captured = board.make(mv);
    let hand = (!board.has_moves()).then(|| hands::denying_new_drops(board));
    *needs_search = *needs_search || may_be_mated(board, counting);
    board.unmake(mv, captured);
    hand.map(|hand| Proof::strict(1, hands::before_attack(hand, mv, captured)))
}

/// Whether all of the defender's replies are interpositions that might not count.
#[inline]
fn may_be_mated(board: &Board, counting: Counting) -> bool {
    counting == Counting::Relaxed
        && board.king(board.side_to_move()).is_some_and(|king| {
            let gap = hands::gap(king, board.checkers());
            !gap.is_empty() && board.legal_moves(Bitboard::FULL - gap).is_empty()
        })
}
