//! One node on the df-pn stack: its proof numbers, and which child to search next.

use shogi_core::raw::Hand;

use super::edge::Edge;
use crate::mate::board::MateBoard;
use crate::mate::status::{ANY_LENGTH, Disproof, Key, Proof, ProofNumbers, Role, Status};

/// The 1 + epsilon trick: by how many sixteenths a child's number may exceed the second best
/// before the search switches. Switching back and forth costs more than staying a little too long.
const ATTACKER_EPSILON: u64 = 6;
const DEFENDER_EPSILON: u64 = 8;
/// A constant margin on top of epsilon.
const SWITCH_MARGIN: u64 = 6;
/// Numbers up to this are summed in full. See [`damped`].
const UNDAMPED_LIMIT: u32 = 2000;
/// The rest of a larger number is divided by this.
const DAMPING_DIVISOR: u32 = 8;
/// This many deferred moves add one to the sum.
const DEFERRED_PER_UNIT: u64 = 4;

pub struct Node {
    pub key: Key,
    pub role: Role,
    /// The plies left to mate in.
    pub remaining: u16,
    /// The node is left when either of its numbers reaches these.
    pub thresholds: ProofNumbers,
    /// Whether to search one child even though the thresholds are reached, as in the threshold
    /// controlling algorithm (TCA). In a cycle the numbers would otherwise keep growing without
    /// any new position being searched.
    pub extends_thresholds: bool,
    /// The result of a move that wins for the side to move.
    win: Option<Status>,
    /// The combined result of the moves that have failed.
    loss: Status,
}

/// An edge to a node that is neither proven nor disproven yet.
#[derive(Clone, Copy)]
pub struct Child<M> {
    pub edge: Edge<M>,
    pub state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    /// The child is not evaluated until the one before it has failed.
    Deferred,
    /// The child is to be evaluated next.
    Pending,
    Open(ProofNumbers),
}

/// What to do next at a node.
pub enum Step {
    Search { child: usize, thresholds: ProofNumbers },
    Leave(Status),
}

impl Node {
    /// The node for `board`, with no child evaluated yet.
    #[inline]
    pub fn new(
        board: &impl MateBoard,
        key: Key,
        role: Role,
        remaining: u16,
        thresholds: ProofNumbers,
    ) -> Node {
        let loss = match role {
            Role::Attacker => Status::disproven(ANY_LENGTH, board.both_hands()),
            Role::Defender => Status::Proven(Proof::strict(0, Hand::EMPTY)),
        };
        Node { key, role, remaining, thresholds, extends_thresholds: false, win: None, loss }
    }

    /// Whether a move wins, so that the others no longer matter.
    #[inline]
    pub fn is_won(&self) -> bool {
        self.win.is_some()
    }

    /// Backs up the proof or disproof of the child behind `edge`. `board` is the node's own position.
    #[inline]
    pub fn back_up<B: MateBoard>(&mut self, board: &B, edge: Edge<B::Move>, after: Status) {
        let before = |hand: Hand| match (self.role, edge) {
            (Role::Attacker, Edge::Play(mv)) => board.hand_before(mv, hand),
            _ => hand.intersection(board.both_hands()),
        };
        let status = match after {
            Status::Proven(Proof { plies, strict_plies, hand }) => Status::Proven(Proof {
                plies: plies + edge.plies(),
                strict_plies: strict_plies.saturating_add(edge.strict_plies()),
                hand: before(hand),
            }),
            Status::Disproven(Disproof { within, hand, cycle }) => {
                let within = within.saturating_add(edge.plies());
                Status::Disproven(Disproof { within, hand: before(hand), cycle })
            }
            Status::Unknown(_) => return,
        };
        match (&mut self.loss, status) {
            (Status::Proven(all), Status::Proven(mate)) => *all = all.and(mate),
            (Status::Disproven(all), Status::Disproven(disproof)) => *all = all.and(disproof),
            _ => self.win = Some(status),
        }
    }

    /// The side to move needs one move to win and loses only if all fail, so the node's numbers
    /// are the minimum over its children for a win, and the sum for a loss.
    #[inline(always)]
    pub fn step<B: MateBoard>(&self, board: &B, children: &[Child<B::Move>]) -> Step {
        if let Some(win) = self.win {
            return Step::Leave(win);
        }
        let mut best = None;
        let (mut least, mut second) = (ProofNumbers::INFINITE, ProofNumbers::INFINITE);
        let (mut sum, mut excess, mut deferred) = (0, 0, 0);
        for (index, child) in children.iter().enumerate() {
            let State::Open(numbers) = child.state else {
                deferred += 1;
                continue;
            };
            let (win, loss) = numbers.for_role(self.role);
            sum += u64::from(damped(loss));
            excess = excess.max(loss - damped(loss));
            second = second.min(win.max(least));
            if win < least {
                (least, best) = (win, Some((index, loss)));
            }
        }
        let Some((child, its_loss)) = best else { return Step::Leave(self.lost(board)) };
        sum += deferred / DEFERRED_PER_UNIT;
        let loss = (sum + u64::from(excess)).min((ProofNumbers::INFINITE - 1).into()) as u32;

        let (mut win_limit, mut loss_limit) = self.thresholds.for_role(self.role);
        if self.extends_thresholds {
            (win_limit, loss_limit) = (win_limit.max(least + 1), loss_limit.max(loss + 1));
        }
        if least >= win_limit || loss >= loss_limit {
            return Step::Leave(Status::Unknown(ProofNumbers::of_role(self.role, least, loss)));
        }
        let others = sum - u64::from(damped(its_loss));
        let loss_limit = (u64::from(loss_limit).saturating_sub(others) as u32).max(its_loss + 1);
        let win_limit = self.switch_threshold(second).min(win_limit.into()) as u32;
        Step::Search { child, thresholds: ProofNumbers::of_role(self.role, win_limit, loss_limit) }
    }

    /// The number at which the search switches from the best child to one with the number `second`.
    #[inline]
    fn switch_threshold(&self, second: u32) -> u64 {
        let epsilon = match self.role {
            Role::Attacker => ATTACKER_EPSILON,
            Role::Defender => DEFENDER_EPSILON,
        };
        u64::from(second) * (16 + epsilon) / 16 + SWITCH_MARGIN
    }

    /// The result once every move has failed. It holds for other hands only while they give the
    /// side to move no new drop.
    fn lost(&self, board: &impl MateBoard) -> Status {
        let limited = |hand| board.without_new_drops(self.role, hand);
        match self.loss {
            Status::Proven(it) => Status::Proven(Proof { hand: limited(it.hand), ..it }),
            Status::Disproven(it) => Status::Disproven(Disproof { hand: limited(it.hand), ..it }),
            open => open,
        }
    }
}

/// What a child adds to its node's sum. The child with the largest number counts in full.
///
/// This limits double counting: lines that transpose count the same work twice, so over a long
/// problem a plain sum would double at every transposition. Large numbers are mostly such work.
#[inline]
fn damped(number: u32) -> u32 {
    number.min(UNDAMPED_LIMIT) + number.saturating_sub(UNDAMPED_LIMIT) / DAMPING_DIVISOR
}
