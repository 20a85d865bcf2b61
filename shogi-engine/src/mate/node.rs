//! One position on the search's stack: how its moves add up, and which to search next.

use shogi_core::raw::{Board, PackedMove};

use super::children::{Child, State};
use super::finding::{Escape, FOREVER, Finding, Key, Mate, Numbers, Role};
use super::hands;
use super::stock::Stock;

/// How far, in sixteenths, a move's number may pass the second best before the search turns to
/// that one. Turning back and forth costs more than staying a little too long.
const ATTACKER_PATIENCE: u64 = 6;
const DEFENDER_PATIENCE: u64 = 8;
/// How far it may pass in any case.
const LEAST_PATIENCE: u64 = 6;
/// Numbers up to this are summed in full. See [`share`].
const FULL_SHARE: u32 = 2000;
/// The part of the rest that is summed: one in this many.
const SHARE_DIVISOR: u32 = 8;
/// How many waiting moves add one to the sum.
const WAITING_PER_UNIT: u64 = 4;

pub struct Node {
    pub key: Key,
    pub role: Role,
    /// The plies left to mate in.
    pub remaining: u16,
    /// The node is left when either of its numbers reaches these.
    pub thresholds: Numbers,
    /// Whether to search one move even though the thresholds are reached. Around a cycle the
    /// numbers feed on themselves, and would otherwise grow with no new position ever searched.
    pub insists: bool,
    /// The result of a move that wins for the side to move.
    win: Option<Finding>,
    /// What the moves that have failed add up to.
    loss: Finding,
}

/// What to do next at a node.
pub enum Step {
    Search { child: usize, thresholds: Numbers },
    Leave(Finding),
}

impl Node {
    /// The node for `board`, with no move looked at yet.
    #[inline]
    pub fn new(board: &Board, key: Key, role: Role, remaining: u16, thresholds: Numbers) -> Node {
        let loss = match role {
            Role::Attacker => {
                let hand = Stock::off_board(board);
                Finding::Escape(Escape { within: FOREVER, hand, cycle: None })
            }
            Role::Defender => Finding::Mate(Mate { plies: 0, hand: Stock::EMPTY }),
        };
        Node { key, role, remaining, thresholds, insists: false, win: None, loss }
    }

    /// Whether a move wins, so that the others no longer matter.
    #[inline]
    pub fn is_won(&self) -> bool {
        self.win.is_some()
    }

    /// Takes in the mate or escape that follows `mv`. `board` is the node's own.
    #[inline]
    pub fn settle(&mut self, board: &Board, mv: PackedMove, after: Finding) {
        let before = |hand| match self.role {
            Role::Attacker => hands::before_attack(hand, mv, board.piece_at(mv.destination())),
            Role::Defender => hand.intersection(Stock::off_board(board)),
        };
        let finding = match after {
            Finding::Mate(Mate { plies, hand }) => {
                Finding::Mate(Mate { plies: plies + 1, hand: before(hand) })
            }
            Finding::Escape(Escape { within, hand, cycle }) => {
                let within = within.saturating_add(1);
                Finding::Escape(Escape { within, hand: before(hand), cycle })
            }
            Finding::Open(_) => return,
        };
        match (&mut self.loss, finding) {
            (Finding::Mate(all), Finding::Mate(mate)) => *all = all.and(mate),
            (Finding::Escape(all), Finding::Escape(escape)) => *all = all.and(escape),
            _ => self.win = Some(finding),
        }
    }

    /// The side to move needs one move to win and loses only if all fail, so the node's numbers
    /// are the least of its moves' for a win and the sum for a loss.
    #[inline(always)]
    pub fn step(&self, board: &Board, children: &[Child]) -> Step {
        if let Some(win) = self.win {
            return Step::Leave(win);
        }
        let mut best = None;
        let (mut least, mut second) = (Numbers::INFINITE, Numbers::INFINITE);
        let (mut shares, mut excess, mut waiting) = (0, 0, 0);
        for (index, child) in children.iter().enumerate() {
            let State::Open(numbers) = child.state else {
                waiting += 1;
                continue;
            };
            let (win, loss) = numbers.for_role(self.role);
            shares += u64::from(share(loss));
            excess = excess.max(loss - share(loss));
            second = second.min(win.max(least));
            if win < least {
                (least, best) = (win, Some((index, loss)));
            }
        }
        let Some((child, its_loss)) = best else { return Step::Leave(self.lost(board)) };
        shares += waiting / WAITING_PER_UNIT;
        let loss = (shares + u64::from(excess)).min((Numbers::INFINITE - 1).into()) as u32;

        let (mut win_limit, mut loss_limit) = self.thresholds.for_role(self.role);
        if self.insists {
            (win_limit, loss_limit) = (win_limit.max(least + 1), loss_limit.max(loss + 1));
        }
        if least >= win_limit || loss >= loss_limit {
            return Step::Leave(Finding::Open(Numbers::of_role(self.role, least, loss)));
        }
        let others = shares - u64::from(share(its_loss));
        let loss_limit = (u64::from(loss_limit).saturating_sub(others) as u32).max(its_loss + 1);
        let win_limit = self.turning_point(second).min(win_limit.into()) as u32;
        Step::Search { child, thresholds: Numbers::of_role(self.role, win_limit, loss_limit) }
    }

    /// The number at which the best move gives way to one whose number is `second`.
    #[inline]
    fn turning_point(&self, second: u32) -> u64 {
        let patience = match self.role {
            Role::Attacker => ATTACKER_PATIENCE,
            Role::Defender => DEFENDER_PATIENCE,
        };
        u64::from(second) * (16 + patience) / 16 + LEAST_PATIENCE
    }

    /// The result once every move has failed. It holds for other hands only while they give the
    /// side to move no new drop.
    fn lost(&self, board: &Board) -> Finding {
        match self.loss {
            Finding::Mate(mate) => Finding::Mate(Mate {
                hand: mate.hand.union(hands::denying_new_drops(board)),
                ..mate
            }),
            Finding::Escape(escape) => {
                let hand = escape.hand.intersection(hands::allowing_no_new_drops(board));
                Finding::Escape(Escape { hand, ..escape })
            }
            open => open,
        }
    }
}

/// What a move adds to its node's sum, unless its number is the greatest.
///
/// Lines that part and meet again count the same work twice, and over a long problem a plain sum
/// would double at every meeting. Large numbers are mostly such shared work.
#[inline]
fn share(number: u32) -> u32 {
    number.min(FULL_SHARE) + number.saturating_sub(FULL_SHARE) / SHARE_DIVISOR
}
