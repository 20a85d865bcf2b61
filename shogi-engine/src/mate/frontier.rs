//! The first look at a position: a result within one move, or else an estimate.

use shogi_core::raw::{Board, MoveSet, PackedMove};

use super::children;
use super::estimate;
use super::finding::{Escape, FOREVER, Finding, Mate, Numbers, Role};
use super::hands;
use super::net::Net;
use super::stock::Stock;

/// The plies that a position must have left for its first look not to settle it.
pub const HORIZON: u16 = 3;
const RECENT_ESTIMATES: usize = 1 << 14;

pub struct Frontier {
    /// Estimates by the position's hash. The search comes back to a node many times, and each time
    /// looks at all of its moves.
    recent: Vec<Option<(u64, Numbers)>>,
    checks: Vec<MoveSet>,
}

impl Frontier {
    pub fn new() -> Frontier {
        Frontier { recent: vec![None; RECENT_ESTIMATES], checks: Vec::new() }
    }

    /// Looks at `board`, which is left as it was, with `remaining` plies to mate in.
    #[inline(always)]
    pub fn look(&mut self, board: &mut Board, role: Role, remaining: u16) -> Finding {
        let hash = board.key();
        let slot = hash as usize % RECENT_ESTIMATES;
        if let Some((known, numbers)) = self.recent[slot]
            && known == hash
            && remaining >= HORIZON
        {
            return Finding::Open(numbers);
        }
        let finding = match role {
            Role::Attacker => self.attack(board, remaining),
            Role::Defender => defence(board, remaining),
        };
        if let Finding::Open(numbers) = finding {
            self.recent[slot] = Some((hash, numbers));
        }
        finding
    }

    /// It misses no mate in one.
    #[inline(always)]
    fn attack(&mut self, board: &mut Board, remaining: u16) -> Finding {
        let net = match Net::new(board, board.side_to_move()) {
            None => return escape(FOREVER, Stock::off_board(board)),
            Some(_) if remaining == 0 => return escape(0, Stock::off_board(board)),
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
                    if mate.is_none() && net.may_close(board, mv) {
                        mate = mate_by(board, mv);
                    }
                },
            );
        }
        match mate {
            Some(mate) => Finding::Mate(mate),
            None if checks == 0 => escape(FOREVER, hands::allowing_no_new_drops(board)),
            None if remaining < HORIZON => {
                let hand = hands::allowing_no_new_drops(board);
                escape(HORIZON - 1, hand.intersection(hands::leaving_old_drops(board)))
            }
            None => Finding::Open(estimate::attack(board, &net, checks, captures)),
        }
    }
}

#[inline(always)]
fn defence(board: &Board, remaining: u16) -> Finding {
    let attacker = !board.side_to_move();
    let Some(net) = Net::new(board, attacker) else {
        return escape(FOREVER, Stock::off_board(board));
    };
    if net.flights.is_empty() && !board.has_moves() {
        return Finding::Mate(Mate { plies: 0, hand: hands::denying_new_drops(board) });
    }
    if remaining < 2 {
        return escape(1, board.hand(attacker).into());
    }
    let checkers = board.checkers();
    Finding::Open(estimate::defence(board, &net, checkers, hands::gap(net.king, checkers)))
}

#[inline]
fn mate_by(board: &mut Board, mv: PackedMove) -> Option<Mate> {
    let captured = board.make(mv);
    let hand = (!board.has_moves()).then(|| hands::denying_new_drops(board));
    board.unmake(mv, captured);
    hand.map(|hand| Mate { plies: 1, hand: hands::before_attack(hand, mv, captured) })
}

#[inline]
fn escape(within: u16, hand: Stock) -> Finding {
    Finding::Escape(Escape { within, hand, cycle: None })
}
