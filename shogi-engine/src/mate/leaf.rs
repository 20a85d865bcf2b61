//! Evaluation of a leaf: mate in one, no check, or else initial proof numbers.

use shogi_core::raw::{Board, Hand, MoveSet, PackedMove};

use super::children;
use super::estimate;
use super::hands;
use super::net::MatingNet;
use super::status::{ANY_LENGTH, Disproof, Proof, ProofNumbers, Role, Status};

/// With fewer plies left than this, evaluating a leaf always proves or disproves it.
pub const HORIZON: u16 = 3;
const CACHE_SIZE: usize = 1 << 14;

pub struct LeafEvaluator {
    /// A cache of estimates by the position's hash. The search re-enters a node many times, and
    /// evaluates all of its children each time.
    cache: Vec<Option<(u64, ProofNumbers)>>,
    checks: Vec<MoveSet>,
}

impl LeafEvaluator {
    pub fn new() -> LeafEvaluator {
        LeafEvaluator { cache: vec![None; CACHE_SIZE], checks: Vec::new() }
    }

    /// Evaluates `board`, which is left as it was, with `remaining` plies to mate in.
    #[inline(always)]
    pub fn evaluate(&mut self, board: &mut Board, role: Role, remaining: u16) -> Status {
        let hash = board.key();
        let slot = hash as usize % CACHE_SIZE;
        if let Some((known, numbers)) = self.cache[slot]
            && known == hash
            && remaining >= HORIZON
        {
            return Status::Unknown(numbers);
        }
        let status = match role {
            Role::Attacker => self.attack(board, remaining),
            Role::Defender => defence(board, remaining),
        };
        if let Status::Unknown(numbers) = status {
            self.cache[slot] = Some((hash, numbers));
        }
        status
    }

    /// Evaluates a position with the attacker to move. It finds every mate in one.
    #[inline(always)]
    fn attack(&mut self, board: &mut Board, remaining: u16) -> Status {
        let net = match MatingNet::new(board, board.side_to_move()) {
            None => return disproof(ANY_LENGTH, board.both_hands()),
            Some(_) if remaining == 0 => return disproof(0, board.both_hands()),
            Some(net) => net,
        };
        children::move_sets(board, Role::Attacker, &mut self.checks);
        let (mut checks, mut captures, mut mate) = (0, 0, None);
        for set in &self.checks {
            set.for_each(
                #[inline(always)]
                |mv| {
                    checks += 1;
                    captures += u32::from(board.piece_at(mv.destination()).is_some());
                    if mate.is_none() && net.may_mate(board, mv) {
                        mate = mate_by(board, mv);
                    }
                },
            );
        }
        match mate {
            Some(mate) => Status::Proven(mate),
            None if checks == 0 => disproof(ANY_LENGTH, hands::allowing_no_new_drops(board)),
            None if remaining < HORIZON => {
                let hand = hands::allowing_no_new_drops(board);
                disproof(HORIZON - 1, hand.intersection(hands::leaving_old_drops(board)))
            }
            None => Status::Unknown(estimate::attack(board, &net, checks, captures)),
        }
    }
}

#[inline(always)]
fn defence(board: &Board, remaining: u16) -> Status {
    let attacker = !board.side_to_move();
    let Some(net) = MatingNet::new(board, attacker) else {
        return disproof(ANY_LENGTH, board.both_hands());
    };
    if net.flights.is_empty() && !board.has_moves() {
        return Status::Proven(Proof { plies: 0, hand: hands::denying_new_drops(board) });
    }
    if remaining < 2 {
        return disproof(1, board.hand(attacker));
    }
    let checkers = board.checkers();
    Status::Unknown(estimate::defence(board, &net, checkers, hands::gap(net.king, checkers)))
}

#[inline]
fn mate_by(board: &mut Board, mv: PackedMove) -> Option<Proof> {
    let captured = board.make(mv);
    let hand = (!board.has_moves()).then(|| hands::denying_new_drops(board));
    board.unmake(mv, captured);
    hand.map(|hand| Proof { plies: 1, hand: hands::before_attack(hand, mv, captured) })
}

#[inline]
fn disproof(within: u16, hand: Hand) -> Status {
    Status::Disproven(Disproof { within, hand, cycle: None })
}
