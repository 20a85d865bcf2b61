//! The mate search on the generic board of any variant.

use shogi_core::backend::{Backend, Unchecked};
use shogi_core::raw::Hand;
use shogi_core::{Color, Move, PieceKind, Rules, Square};
use shogi_variants::{AnyPosition, VariantPosition};

use super::{Gap, MateBoard, Order};
use crate::mate::status::{ANY_LENGTH, Counting, Proof, ProofNumbers, Role, Status};

/// What each move adds to an initial proof or disproof number.
const MOVE_COST: u32 = 8;

impl MateBoard for VariantPosition {
    type Move = Move;
    /// The board's own trace, and the kind that the move put in hand.
    type Undo = (u64, Option<PieceKind>);
    type Scratch = ();

    fn of(position: &AnyPosition) -> Option<&VariantPosition> {
        match position {
            AnyPosition::Variant(position) => Some(position),
            AnyPosition::Standard(_) => None,
        }
    }

    fn side_to_move(&self) -> Color {
        Rules::side_to_move(self)
    }

    fn hash(&self) -> u64 {
        self.key()
    }

    fn hand_size(&self, color: Color) -> usize {
        self.hand(color).map(|(_, count)| usize::from(count)).sum()
    }

    fn is_check(&self) -> bool {
        Rules::is_check(self)
    }

    fn is_checker(&self, square: Square) -> bool {
        let us = Rules::side_to_move(self);
        self.king(us).is_some_and(|king| self.attackers(king, !us).contains(&square))
    }

    fn gap(&self) -> Gap {
        let us = Rules::side_to_move(self);
        let Some(king) = self.king(us) else { return Gap::new() };
        let [checker] = self.attackers(king, !us)[..] else { return Gap::new() };
        let ((files, ranks), steps) = direction(king, checker);
        let along = |from: u8, step: i16| (i16::from(from) + step) as u8;
        let square =
            |it| Square::new(along(king.file(), it * files), along(king.rank(), it * ranks));
        (1..steps).filter_map(square).filter(|&it| self.piece_at(it).is_none()).collect()
    }

    fn legal_moves(&self) -> Vec<Move> {
        promotions_first(&Rules::legal_moves(self))
    }

    fn checks(&self) -> Vec<Move> {
        promotions_first(&Rules::checks(self))
    }

    fn make(&mut self, mv: Move) -> Self::Undo {
        let target = self.en_passant_victim(mv).unwrap_or(mv.destination());
        let captured = self.piece_at(target).filter(|_| self.is_capture(mv));
        let held = captured.and_then(|piece| self.variant().piece(piece.kind)?.held_as());
        (self.apply(mv, Unchecked), held)
    }

    fn unmake(&mut self, mv: Move, (trace, _): Self::Undo) {
        self.revert(mv, trace, Unchecked);
    }

    fn hand_over(&mut self, (_, held): Self::Undo, to: Color) {
        let Some(kind) = held else { return };
        self.set_in_hand(!to, kind, self.in_hand(!to, kind) - 1, Unchecked);
        self.set_in_hand(to, kind, self.in_hand(to, kind) + 1, Unchecked);
    }

    fn pass(&mut self) {
        VariantPosition::pass(self, Unchecked);
    }

    fn visit_moves(&self, role: Role, (): &mut (), mut visit: impl FnMut(Move, Order)) {
        if role == Role::Attacker {
            return MateBoard::checks(self).into_iter().for_each(|mv| visit(mv, Order::Now));
        }
        let gap = self.gap();
        let mut moves = MateBoard::legal_moves(self);
        let distance = |mv: &Move| gap.iter().position(|&it| it == mv.destination());
        moves.sort_by_key(|mv| mv.origin().is_none().then(|| distance(mv)));
        let first_drop = moves.iter().take_while(|mv| mv.origin().is_some()).count();
        for (index, mv) in moves.into_iter().enumerate() {
            visit(mv, if index > first_drop { Order::Deferred } else { Order::Now });
        }
    }

    fn evaluate(&mut self, role: Role, remaining: u16, counting: Counting, (): &mut ()) -> Status {
        match role {
            Role::Attacker if remaining == 0 => Status::disproven(0, Hand::EMPTY),
            Role::Attacker => match Rules::checks(self).len() as u32 {
                0 => Status::disproven(ANY_LENGTH, Hand::EMPTY),
                checks => {
                    Status::Unknown(ProofNumbers { proof: MOVE_COST, disproof: checks * MOVE_COST })
                }
            },
            Role::Defender => defence(self, remaining, counting),
        }
    }
}

fn defence(position: &VariantPosition, remaining: u16, counting: Counting) -> Status {
    let replies = Rules::legal_moves(position);
    if replies.is_empty() {
        // A game that has ended in some other way has no moves either.
        let winner = position.outcome().and_then(|outcome| outcome.winner);
        return if winner == Some(!Rules::side_to_move(position)) {
            Status::Proven(Proof::strict(0, Hand::EMPTY))
        } else {
            Status::disproven(ANY_LENGTH, Hand::EMPTY)
        };
    }
    let gap = position.gap();
    let evasions = replies.iter().filter(|mv| !gap.contains(&mv.destination())).count();
    if remaining < 2 && (evasions > 0 || counting == Counting::Strict) {
        return Status::disproven(1, Hand::EMPTY);
    }
    let blocks = gap.len().min(replies.len() - evasions);
    let proof = (evasions + blocks) as u32 * MOVE_COST;
    Status::Unknown(ProofNumbers { proof, disproof: MOVE_COST })
}

fn promotions_first(moves: &[Move]) -> Vec<Move> {
    let mut moves = moves.to_vec();
    moves.sort_by_key(|mv| !mv.is_promotion());
    moves
}

/// The step from `from` towards `to`, and how many such steps apart they are.
fn direction(from: Square, to: Square) -> ((i16, i16), i16) {
    let files = i16::from(to.file()) - i16::from(from.file());
    let ranks = i16::from(to.rank()) - i16::from(from.rank());
    let mut divisors = (1..=files.abs().max(ranks.abs())).rev();
    let steps = divisors.find(|steps| files % steps == 0 && ranks % steps == 0).unwrap_or(1);
    ((files / steps, ranks / steps), steps)
}
