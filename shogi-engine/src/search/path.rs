//! The positions of the game and of the line under search, for finding repetitions.

use shogi_core::{Color, RepetitionRule};

use super::node::Identity;
use super::value::{CYCLE_WIN, DRAW};

const FILTER_SIZE: usize = 1 << 12;

#[derive(Clone, Copy)]
pub struct Visit {
    pub identity: Identity,
    pub in_check: bool,
    /// Whether a null move led here, so that no cycle may pass through.
    pub after_pass: bool,
}

#[derive(Clone)]
pub struct Path {
    rule: RepetitionRule,
    visits: Vec<Visit>,
    /// How many visits have each value of the board hash's low bits. It spares most scans.
    filter: Box<[u32; FILTER_SIZE]>,
}

impl Path {
    pub fn new(rule: RepetitionRule) -> Path {
        Path { rule, visits: Vec::new(), filter: Box::new([0; FILTER_SIZE]) }
    }

    #[inline]
    pub fn push(&mut self, visit: Visit) {
        self.filter[visit.identity.board as usize % FILTER_SIZE] += 1;
        self.visits.push(visit);
    }

    #[inline]
    pub fn pop(&mut self) {
        if let Some(visit) = self.visits.pop() {
            self.filter[visit.identity.board as usize % FILTER_SIZE] -= 1;
        }
    }

    #[inline]
    pub fn in_check(&self) -> bool {
        self.visits.last().is_some_and(|visit| visit.in_check)
    }

    /// The value of the last position for `mover`, if it closes a cycle. It is `ply` from the root.
    ///
    /// A cycle that one side wants can be repeated, so the first counts as the rule's last. The same
    /// board with a better hand means that the opponent has given pieces away since the root.
    #[inline]
    pub fn cycle_value(&self, mover: Color, ply: usize) -> Option<i32> {
        let now = self.visits.last()?.identity;
        if self.filter[now.board as usize % FILTER_SIZE] < 2 {
            return None;
        }
        let last = self.visits.len() - 1;
        for index in (0..last).rev().take_while(|&index| !self.visits[index + 1].after_pass) {
            let then = self.visits[index].identity;
            if then.board != now.board {
                continue;
            }
            if then.hand == now.hand {
                return Some(self.repetition_value(mover, index));
            }
            if last - index <= ply && now.hand.covers(then.hand) {
                return Some(CYCLE_WIN);
            }
            if last - index <= ply && then.hand.covers(now.hand) {
                return Some(-CYCLE_WIN);
            }
        }
        None
    }

    fn repetition_value(&self, mover: Color, first: usize) -> i32 {
        let always_checked = |color| {
            let cycle = self.visits[first + 1..].iter().skip(usize::from(color != mover));
            cycle.step_by(2).all(|visit| visit.in_check)
        };
        match self.rule.outcome(!mover, always_checked).winner {
            Some(winner) if winner == mover => CYCLE_WIN,
            Some(_) => -CYCLE_WIN,
            None => DRAW,
        }
    }
}
